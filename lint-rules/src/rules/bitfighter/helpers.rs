//! Spans, message fragments and analysis queries that several level rules share.

use maplint_analysis::{Analysis, Budgeted};
use maplint_formats::Span;
use maplint_formats::bitfighter::{Class, Level, MountFinder, ParameterId, Section, Statement};
use maplint_formats::scene::SceneObject;

use crate::engine::context::Context;
use crate::engine::rule::Rule;

/// Returns the span for a finding about the whole level: the keyword of its game type, or else of its first statement.
pub(crate) fn get_level_span(level: &Level) -> Span {
    let statement = level.find_game_statement().or_else(|| level.statements().next());
    statement.map_or(level.text().line_content_span(0), |statement| statement.keyword_span())
}

/// Returns the span for a finding about the team with index `team`.
pub(crate) fn get_team_span(level: &Level, team: usize) -> Span {
    level.teams[team].line.map_or_else(|| get_level_span(level), |line| level.statement(line).span())
}

/// Returns the span of the team argument, or of the whole `statement` if it has none.
pub(super) fn get_team_argument_span(statement: &Statement) -> Span {
    let token = statement.find_argument(ParameterId::Team).or_else(|| statement.find_argument(ParameterId::KeyedTeam));
    token.map_or(statement.span(), |token| statement.get_token_span(token))
}

/// Returns the message suffix for a `statement` that starts Bitmatch by preceding the game type, or the empty string.
pub(super) fn describe_game_type_loss(level: &Level, statement: &Statement) -> &'static str {
    if level.rules.line.is_some_and(|game_line| statement.line < game_line) {
        "; as it comes before the game type, default Bitmatch is played instead"
    } else {
        ""
    }
}

/// Describes the consequence of an argument count that the game rejects.
pub(crate) fn describe_rejection(statement: &Statement) -> &'static str {
    match statement.directive() {
        Some(directive) if directive.section == Section::GameType => "the game discards them all and uses the defaults",
        _ if statement.is(Class::Team) => "the game drops the line, and later teams move down one number",
        _ if statement.is(Class::LevelDatabaseId) => "the server crashes",
        _ => "the game drops the line",
    }
}

/// Whether the first `LevelFormat` declares world units but follows the game type, which causes a wrong scale.
pub(super) fn has_late_format(level: &Level) -> bool {
    level.iter_statements_of(Class::LevelFormat).next().is_some_and(|format| {
        level.rules.line.is_some_and(|game_line| game_line < format.line)
            && format.get_number(ParameterId::Version) != Some(1.0)
    })
}

/// Returns the result of `query`, or `None` if `rule` must be skipped because of taint or a work budget.
pub(super) fn query_analysis<'a, T: ?Sized>(
    context: &'a Context,
    rule: &'static Rule,
    query: impl FnOnce(&'a Analysis) -> Budgeted<&'a T>,
) -> Option<&'a T> {
    if context.playability()?.is_over_budget || context.taint().is_class_tainted(Class::Spawn) {
        return None;
    }
    let result = query(context.analysis());
    if result.is_err() {
        context.mark_over_budget(rule);
    }
    result.ok()
}

/// Whether the turret or projector `defense` snaps to a wall. `unmounted-defense` reports one that does not.
pub(super) fn is_mounted(level: &Level, mount_finder: &MountFinder, defense: &SceneObject) -> bool {
    let statement = level.statement(level.text().find_line_index(defense.span.start));
    !mount_finder.find_mount(&statement).is_ok_and(|mount| mount.wall.is_none())
}
