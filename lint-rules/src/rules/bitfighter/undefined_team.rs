//! The `undefined-team` rule: a team number that no `Team` line defines.

use maplint_formats::bitfighter::{Class, HOSTILE, Level, Statement};
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{LoadErrorKind, PolygonMap, TEAMS};

use super::helpers::get_team_argument_span;
use crate::rules::prelude::*;
use crate::rules::xp2;

pub(crate) static RULE: Rule = Rule {
    name: "undefined-team",
    summary: "A team number that no `Team` line defines",
    explanation: "Teams are numbered from 0 in the order of their lines; -1 is neutral and -2 hostile. The game checks \
        nothing: the object belongs to nobody, and such a spawn is never used. A game without teams uses every spawn, \
        whatever its number.\n\n\
        A polygon map's teams are 0 to 9, and 65535 is no team. The server exits on a base of any other team, or of \
        none. Such a ball corrupts its memory.",
    examples: &[
        Example::bitfighter("Turret 3 0 470\n", "Turret 1 0 470\n"),
        Example::xp2("<Ball x=\"6400\" y=\"6400\" team=\"10\"/>\n", "<Ball x=\"6400\" y=\"6400\" team=\"1\"/>\n"),
    ],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level), Check::Xp2(check_polygons)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    if context.taint().are_teams_tainted() {
        return;
    }
    let statements = level.iter_statements_of(Class::TeamChange).chain(level.objects());
    let statements = statements.filter(|statement| has_undefined_team(level, statement));
    for group in sink.group_occurrences_by(statements, get_team_argument_span, Statement::team) {
        let first = group[0];
        let range = match level.teams.len() {
            1 => "the only team is 0".into(),
            team_count => format!("the teams are 0 to {}", team_count - 1),
        };
        let (severity, consequence) = if first.is(Class::TeamChange) {
            (Severity::Warning, "does nothing")
        } else if first.is(Class::Spawn) {
            (Severity::Error, "is never used")
        } else {
            (Severity::Error, "belongs to nobody")
        };
        let message = format_args!(
            "there is no team {}, as {range}: this {} {consequence}{}",
            first.team(),
            first.name(),
            group.format_remaining_count()
        );
        let other_spans = group[1..].iter().take(3).map(get_team_argument_span);
        sink.add_finding(severity, get_team_argument_span(&first), message).with_labels(other_spans, "here too");
    }
}

fn has_undefined_team(level: &Level, statement: &Statement) -> bool {
    let Some(team) = statement.written_team() else { return false };
    let min_team = if statement.is(Class::TeamChange) { 0 } else { HOSTILE };
    !(min_team..level.teams.len() as i32).contains(&team)
        && !statement.is_misparsed()
        && !statement.is(Class::Robot)
        && (level.is_team_game() || !statement.is(Class::Spawn))
}

/// An element of a polygon map whose `team` attribute is out of range.
#[derive(Clone, Copy)]
struct InvalidTeam {
    node: usize,
    team: i32,
    severity: Severity,
    consequence: &'static str,
}

fn check_polygons(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let fatal = xp2::iter_primary_errors(map).filter_map(|(node, error_kind)| {
        let LoadErrorKind::Team(team) = error_kind else { return None };
        let consequence = match map.tag(node) {
            Some(Tag::Base) => "the server exits",
            _ => "the server writes outside its table of teams, and may crash",
        };
        Some(InvalidTeam { node, team, severity: Severity::Error, consequence })
    });
    let unchecked =
        [Tag::Fuel, Tag::Cannon, Tag::Target, Tag::BallTarget].into_iter().flat_map(|tag| xp2::iter_objects(map, tag));
    let unchecked = unchecked.filter_map(|object| {
        let team = object.team.filter(|team| !TEAMS.contains(team))?;
        let consequence = "it belongs to nobody, and the server does not check";
        Some(InvalidTeam { node: object.node, team, severity: Severity::Warning, consequence })
    });
    let get_span = |element: &InvalidTeam| map.get_value_span(element.node, "team");
    for group in
        sink.group_occurrences_by(fatal.chain(unchecked), get_span, |element| (map.tag(element.node), element.team))
    {
        let InvalidTeam { node, team, severity, consequence } = group[0];
        let name = map.tag(node).map_or("", Tag::name);
        let message = format_args!(
            "this `{name}` is of team {team}, but the teams are 0 to 9: {consequence}{}",
            group.format_remaining_count()
        );
        sink.add_finding(severity, get_span(&group[0]), message);
    }
}
