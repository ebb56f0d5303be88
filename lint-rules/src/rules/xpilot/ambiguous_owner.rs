//! Reports treasures and targets that are equidistant from the bases of two teams.

use maplint_formats::xpilot::blocks::get_block_info;
use maplint_formats::xpilot::{BlockMap, OwnedGoal};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "ambiguous-owner",
    summary: "A treasure or target just as near to two teams' bases",
    explanation: "Treasures and targets go to the team of the nearest base, measured straight through walls. In a \
        tie the base further left wins, and then the lower one, so something meant for the middle goes to one side.",
    examples: &[Example::xpilot(
        "teamPlay: yes\nmapWidth: 9\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxx\nx1  !  2x\nxxxxxxxxx\nEND\n",
        "teamPlay: yes\nmapWidth: 9\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxx\nx1 ! ! 2x\nxxxxxxxxx\nEND\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

fn check(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if context.taint().is_terrain_tainted {
        return;
    }
    let tied_goals = map.iter_owned_goals().filter(|goal| goal.nearest.tied_base.is_some());
    let Some(group) = sink.group_occurrences(tied_goals, |goal| goal.cell.span()) else { return };
    let OwnedGoal { cell, nearest } = group[0];
    let Some(tied_base) = nearest.tied_base else { return };
    let owner = map.get_base_team(nearest.base.byte).unwrap_or_default();
    let tied_team = map.get_base_team(tied_base.byte).unwrap_or_default();
    let name = get_block_info(cell.byte).name.to_lowercase();
    let remainder = group.format_remaining_count();
    let message = format_args!(
        "this {name} is as near to team {tied_team} as to team {owner}, \
        and the game gives it to team {owner}{remainder}"
    );
    sink.add_warning(cell.span(), message)
        .with_label(nearest.base.span(), "this base wins the tie")
        .with_label(tied_base.span(), "this one is just as near");
}
