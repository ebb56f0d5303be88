//! The `same-team-color` rule: two teams that players cannot tell apart.

use maplint_formats::bitfighter::{Class, Level, Team};

use super::helpers::get_team_span;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "same-team-color",
    summary: "Two teams with the same color, or nearly",
    explanation: "A team's color is all that marks its ships, flags, zones and defenses. Two colors count as the same \
        if they differ by less than 0.1 in each of red, green and blue, after any `TeamChange`.",
    examples: &[Example::bitfighter(
        "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nTeam Red 0 0 1\n",
        "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nTeam Red 1 0 0\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

/// The difference in one channel that distinguishes two colors: 0.1, less the rounding error of `f32`.
const MIN_CHANNEL_DIFFERENCE: f32 = 0.1 - 1e-6;

/// A team whose color is that of an earlier team. Both are indices into [`Level::teams`].
struct ColorConflict {
    team_index: usize,
    earlier_index: usize,
}

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    if context.taint().are_teams_tainted() || context.taint().is_class_tainted(Class::TeamChange) {
        return;
    }
    let teams = &level.teams;
    let mut conflicts = Vec::new();
    for (team_index, team) in teams.iter().enumerate() {
        if let Some(earlier_index) = teams[..team_index].iter().position(|earlier| have_same_color(earlier, team)) {
            conflicts.push(ColorConflict { team_index, earlier_index });
        }
    }
    let get_span = |conflict: &ColorConflict| get_color_span(level, conflict.team_index);
    for group in sink.group_occurrences_by(conflicts, get_span, |conflict| conflict.earlier_index) {
        let team = &teams[group[0].team_index];
        let earlier = &teams[group[0].earlier_index];
        let message = format_args!(
            "team {} has {} color as team {}{}, so players cannot tell their ships, flags and zones apart",
            team.name,
            if team.color == earlier.color { "the same" } else { "nearly the same" },
            earlier.name,
            group.format_remaining_count()
        );
        sink.add_warning(get_span(&group[0]), message)
            .with_label(get_color_span(level, group[0].earlier_index), "the first team with this color")
            .with_labels(group[1..].iter().map(get_span), "also has this color");
    }
}

fn have_same_color(first: &Team, second: &Team) -> bool {
    first.color.iter().zip(second.color).all(|(channel, other)| (channel - other).abs() < MIN_CHANNEL_DIFFERENCE)
}

/// Returns the span of the last statement that sets the color of the team at `team_index`.
fn get_color_span(level: &Level, team_index: usize) -> Span {
    let mut changes = level.iter_statements_of(Class::TeamChange);
    match changes.rfind(|change| change.team() == team_index as i32) {
        Some(change) if Some(change.line) > level.teams[team_index].line => change.span(),
        _ => get_team_span(level, team_index),
    }
}
