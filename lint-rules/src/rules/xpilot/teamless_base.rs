//! Reports `_` bases in a map that has several teams.

use maplint_formats::options::OptionId;
use maplint_formats::xpilot::{BlockMap, edit};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "teamless-base",
    summary: "A `_` base among team bases",
    explanation: "With `teamPlay`, `_` is not neutral but team 0, which by default is reserved for robots. It also \
        claims the treasures, targets and fuel nearest to it. Write `0` if that is what you want.",
    examples: &[Example::xpilot(
        "teamPlay: yes\nmapWidth: 9\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxx\nx1  _  2x\nxxxxxxxxx\nEND\n",
        "teamPlay: yes\nmapWidth: 9\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxx\nx1  3  2x\nxxxxxxxxx\nEND\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

fn check(_: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if !map.team_play || map.list_teams().len() <= 1 {
        return;
    }
    let teamless_bases = map.iter_special_cells().filter(|cell| cell.byte == b'_');
    let Some(group) = sink.group_occurrences(teamless_bases, |cell| cell.span()) else { return };
    let is_reserved =
        map.options.get_number(OptionId::RobotTeam) == 0.0 && map.options.get_bool(OptionId::ReserveRobotTeam);
    let remark = if is_reserved { ", the robots' team, so no human can start here" } else { "" };
    let message = format_args!("with teamPlay, a `_` base goes to team 0{remark}{}", group.format_remaining_count());
    sink.add_warning(group[0].span(), message).with_fix(Applicability::Unsafe, "Write `0` for each `_`", || {
        group.iter().map(|&base| edit::set_cell(base, b'0'))
    });
}
