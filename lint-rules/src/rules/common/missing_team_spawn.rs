//! Reports maps in which some players have no base or spawn.

use maplint_formats::bitfighter::edit::{format_statement, insert_statement};
use maplint_formats::bitfighter::{Class, Level};
use maplint_formats::geometry::Point;
use maplint_formats::number::format_f32;
use maplint_formats::options::{OptionId, Options};
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{PolygonMap, TEAMS};
use maplint_formats::xpilot::BlockMap;

use crate::rules::bitfighter::get_team_span;
use crate::rules::prelude::*;
use crate::rules::xpilot::get_grid_key_span;

pub(crate) static RULE: Rule = Rule {
    name: "missing-team-spawn",
    summary: "Players with nowhere to start",
    explanation: "A Bitfighter team uses its own spawns and neutral ones; with neither, its ships start at (0, 0), \
        wherever that is. An XPilot map without bases is always full. So is a team map whose bases are all reserved \
        for robots. A team map where only one team has bases is a warning.\n\n\
        The server exits on a polygon map without a `Base`.",
    examples: &[
        Example::xpilot(
            "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx      x\nxxxxxxxx\nEND\n",
            "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\n",
        ),
        Example::bitfighter(
            "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nTeam Red 1 0 0\nSpawn 0 -300 0\n",
            "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nTeam Red 1 0 0\nSpawn 0 -300 0\nSpawn 1 300 0\n",
        ),
        Example::xp2(
            "<XPilotMap version=\"1.2\">\n  <GeneralOptions/>\n</XPilotMap>\n",
            "<XPilotMap version=\"1.2\">\n  <GeneralOptions/>\n  <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n\
            </XPilotMap>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check_block_map), Check::Bitfighter(check_level), Check::Xp2(check_polygon_map)],
};

fn check_block_map(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if map.grid.width == 0 {
        return;
    }
    if map.bases.is_empty() {
        let consequence = if map.is_ng() || map.timing { "the server exits" } else { "nobody can join" };
        sink.add_error(
            get_grid_key_span(map),
            format_args!("the grid has no bases (`_` or a digit), so {consequence}"),
        );
    } else if let [(team, _)] = map.list_teams()[..] {
        report_only_team(context, &map.options, team.into(), sink);
    }
}

fn check_polygon_map(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if !map.is_structure_valid() {
        return;
    }
    let mut bases = map.objects_of(Tag::Base);
    let Some(first_base) = bases.next() else {
        sink.add_error(map.node(0).name, "the map has no `Base`, so the server exits");
        return;
    };
    if let Some(team) = first_base.team
        && TEAMS.contains(&team)
        && bases.all(|base| base.team == Some(team))
    {
        report_only_team(context, &map.options, team, sink);
    }
}

/// Reports a team map of either XPilot format in which all bases belong to `team`.
fn report_only_team(context: &Context, options: &Options, team: i32, sink: &mut FindingSink) {
    let Some(setting) = options.find_setting(OptionId::TeamPlay) else { return };
    if context.taint().is_option_tainted(OptionId::ReserveRobotTeam) {
        return;
    }
    if f64::from(team) == options.get_number(OptionId::RobotTeam) && options.get_bool(OptionId::ReserveRobotTeam) {
        let message = format_args!("all bases are of team {team}, which is reserved for robots, so no human can join");
        sink.add_error(setting.span, message);
    } else {
        sink.add_warning(setting.span, format_args!("only team {team} has bases, so there is nobody to play against"));
    }
}

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let taint = context.taint();
    if context.may_run_script()
        || taint.is_class_tainted(Class::Spawn)
        || taint.are_teams_tainted()
        || level.statements().next().is_none()
    {
        return;
    }
    for (team_index, team) in level.teams.iter().enumerate() {
        if level.iter_statements_of(Class::Spawn).any(|spawn| level.can_start_at(team_index as i32, spawn.team())) {
            continue;
        }
        let cause = if level.is_team_game() {
            format!("team {team_index} ({}) has no spawn of its own or neutral one", team.name)
        } else {
            "the level has no Spawn".into()
        };
        let finding =
            sink.add_error(get_team_span(level, team_index), format_args!("{cause}, so its ships start at (0, 0)"));
        finding.with_fix(Applicability::Unsafe, "Add a spawn", || [add_spawn(level, team_index)]);
    }
}

/// Returns an edit that adds a spawn after the last one, or at the end of a level that has none.
fn add_spawn(level: &Level, team_index: usize) -> Edit {
    let text = level.text();
    let last_spawn = level.iter_statements_of(Class::Spawn).next_back();
    let center = if level.bounds.is_empty() { Point::default() } else { level.bounds.center() };
    // Most arenas are symmetric, so the reflection of a spawn through the center is probably free space.
    let position = last_spawn.map_or(center, |spawn| center * 2.0 - spawn.position());
    let line = match last_spawn {
        Some(spawn) => spawn.line + 1,
        None => text.line_count() - usize::from(text.bytes().ends_with(b"\n")),
    };
    let Point { x, y } = position * (1.0 / f64::from(level.scale));
    insert_statement(level, line, format_statement(Class::Spawn, &[&team_index, &format_f32(x), &format_f32(y)], &[]))
}
