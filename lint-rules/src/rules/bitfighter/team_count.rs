//! The `team-count` rule: too few or too many `Team` lines.

use maplint_formats::bitfighter::{Class, Level, MAX_TEAMS, ParameterId, edit};

use super::helpers::get_level_span;
use crate::message::format_count;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "team-count",
    summary: "Too few or too many `Team` lines",
    explanation: "With none, the game makes up a blue team called Missing Team. Capture the Flag, Hold the Flag, \
        Retrieve, Zone Control, Soccer and Core need two to be a contest. The game ignores teams after the ninth.\n\n\
        More teams than `MaxPlayers` is an info: level rotation then picks the level only when there are too few \
        players to put one on each team.",
    examples: &[Example::bitfighter(
        "LevelFormat 2\nSoccerGameType 10 3\nTeam Blue 0 0 1\n",
        "LevelFormat 2\nSoccerGameType 10 3\nTeam Blue 0 0 1\nTeam Red 1 0 0\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level), Check::Bitfighter(check_player_limit)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let teams = level.iter_statements_of(Class::Team);
    if let Some(surplus_team) = teams.clone().nth(MAX_TEAMS) {
        let message = format_args!("the game has room for {MAX_TEAMS} teams, so it ignores this one and any after it");
        sink.add_error(surplus_team.span(), message);
        return;
    }
    let Some(game_line) = level.rules.line else { return };
    if context.taint().are_teams_tainted() {
        return;
    }
    let mode = level.rules.mode;
    let requires_opponent = level.is_always_team_game() || matches!(mode.class, Class::Soccer | Class::Core);
    if teams.len() == 0 {
        let message = "there is no Team line, so the game makes up a single team called Missing Team";
        let build_edits = || [edit::insert_statement(level, game_line + 1, "Team Blue 0 0 1")];
        sink.add_warning(get_level_span(level), message).with_fix(Applicability::Unsafe, "Add a team", build_edits);
    } else if teams.len() == 1 && requires_opponent {
        let message = format_args!(
            "{} needs two teams, but there is only one Team line, so nobody has an opponent",
            mode.title()
        );
        sink.add_warning(get_level_span(level), message).with_labels(teams.map(|team| team.span()), "the only team");
    }
}

/// Reports a `MaxPlayers` that is less than the number of teams.
fn check_player_limit(context: &Context, level: &Level, sink: &mut FindingSink) {
    let Some(statement) = level
        .iter_statements_of(Class::MaxPlayers)
        .rfind(|statement| statement.find_argument(ParameterId::Players).is_some())
    else {
        return;
    };
    let max_count = level.get_player_limit(Class::MaxPlayers);
    let team_count = level.teams.len();
    if !(1..team_count as i32).contains(&max_count) || statement.is_misparsed() || context.taint().are_teams_tainted() {
        return;
    }
    // `conflicting-options` reports a `MaxPlayers` below `MinPlayers`.
    if max_count < level.get_player_limit(Class::MinPlayers) {
        return;
    }
    let message = format_args!(
        "level rotation picks this level for at most {}, too few for its {team_count} teams",
        format_count(max_count as usize, "player")
    );
    let surplus_teams = level.iter_statements_of(Class::Team).take(MAX_TEAMS).skip(max_count as usize);
    sink.add_info(statement.span(), message)
        .with_labels(surplus_teams.map(|team| team.span()), "this team has no player");
}
