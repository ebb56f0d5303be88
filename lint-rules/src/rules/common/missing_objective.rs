//! The `missing-objective` rule.

use maplint_analysis::{ObjectiveRole, OwnerFilter, list_objectives};
use maplint_formats::GameMode;
use maplint_formats::bitfighter::{Class, Level, ParameterId};
use maplint_formats::options::OptionId;
use maplint_formats::scene::ObjectKind;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xpilot::BlockMap;

use crate::rules::bitfighter::{get_level_span, get_team_span};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "missing-objective",
    summary: "A game mode without what it takes to score",
    explanation: "Capture the Flag needs a flag for each team. Hold the Flag and Retrieve need a flag and each team's \
        own goal zone, Zone Control a flag and a goal zone, Rabbit a flag, Nexus a nexus, Soccer a ball and a goal, \
        and Core a core for each team. A `FlagSpawn` is no flag. A level whose script may exist is not checked.\n\n\
        An XPilot race needs checkpoints, and in a ball game each team needs a treasure to bring balls to.\n\n\
        In a polygon map with team play, balls need a `BallTarget` to be scored in.",
    examples: &[
        Example::xpilot("timing: yes\n", "timing: no\n"),
        Example::bitfighter(
            "LevelFormat 2\nRabbitGameType 10 100 30 12\nTeam Blue 0 0 1\nSpawn 0 300 0\nFlagSpawn -1 0 0\n",
            "LevelFormat 2\nRabbitGameType 10 100 30 12\nTeam Blue 0 0 1\nSpawn 0 300 0\nFlagItem -1 0 0\n",
        ),
        Example::xp2(
            "<Option name=\"timing\" value=\"yes\"/>\n",
            "<Option name=\"timing\" value=\"yes\"/>\n<Check x=\"6400\" y=\"32000\"/>\n\
            <Check x=\"64000\" y=\"32000\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check_block_map), Check::Bitfighter(check_level), Check::Xp2(check_polygon_map)],
};

/// A base's team is one decimal digit.
const XPILOT_TEAM_COUNT: usize = 10;

fn check_block_map(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if map.options.get_bool(OptionId::Timing)
        && !map.timing
        && map.grid.width > 0
        && let Some(timing) = map.options.find_setting(OptionId::Timing)
    {
        let message = "the grid has no checkpoints (`A`, `B`, …), so the game turns timing off and there is no race";
        sink.add_warning(timing.span, message);
    }
    if !context.taint().is_terrain_tainted {
        check_treasures(map, sink);
    }
}

/// Reports each team that has no treasure to deliver balls to, if the map has a ball.
fn check_treasures(map: &BlockMap, sink: &mut FindingSink) {
    let mut has_treasure = [false; XPILOT_TEAM_COUNT];
    let mut has_ball = false;
    for goal in map.iter_owned_goals() {
        let nearest = goal.nearest;
        let kind = goal.cell.block().to_object_kind();
        if !has_team_play_role(kind, ObjectiveRole::Deliver) {
            continue;
        }
        // `ambiguous-owner` reports the tie, which may be the cause.
        if nearest.tied_base.is_some() {
            return;
        }
        has_treasure[usize::from(map.get_base_team(nearest.base.byte).unwrap_or_default())] = true;
        has_ball |= has_team_play_role(kind, ObjectiveRole::Fetch);
    }
    if !has_ball {
        return;
    }
    let complete_team_count = has_treasure.iter().filter(|&&is_complete| is_complete).count();
    for (team, base) in map.list_teams() {
        if has_treasure[usize::from(team)] || is_reserved_for_robots(map, team) {
            continue;
        }
        // Next to two complete teams, team 0 is often for spectators.
        let severity = if team == 0 && complete_team_count >= 2 { Severity::Info } else { Severity::Error };
        let message =
            format_args!("team {team} has no treasure (`*` or `^`) nearest to its bases, so it can never cash a ball");
        sink.add_finding(severity, base.span(), message);
    }
}

fn has_team_play_role(kind: Option<ObjectKind>, role: ObjectiveRole) -> bool {
    list_objectives(GameMode::Team).iter().any(|objective| Some(objective.kind) == kind && objective.role == role)
}

fn is_reserved_for_robots(map: &BlockMap, team: u8) -> bool {
    map.options.get_bool(OptionId::ReserveRobotTeam) && map.options.get_number(OptionId::RobotTeam) == f64::from(team)
}

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    if context.may_run_script() {
        return;
    }
    check_nexus_schedule(level, sink);
    let taint = context.taint();
    for objective in list_objectives(level.game_mode()) {
        let Some(required_owner) = objective.required else { continue };
        let class = get_objective_class(objective.kind);
        if taint.is_class_tainted(class) {
            continue;
        }
        if level.iter_statements_of(class).len() == 0 {
            report_missing_class(level, class, sink);
        } else if !taint.are_teams_tainted() {
            check_team_objectives(level, class, required_owner, sink);
        }
    }
}

fn get_objective_class(kind: ObjectKind) -> Class {
    match kind {
        ObjectKind::Flag => Class::FlagItem,
        ObjectKind::Ball => Class::SoccerBallItem,
        ObjectKind::Core => Class::CoreItem,
        ObjectKind::GoalZone => Class::GoalZone,
        ObjectKind::NexusZone => Class::NexusZone,
        _ => unreachable!("{kind:?} is not an objective of a Bitfighter mode"),
    }
}

/// Reports a nexus that first opens after the game has ended.
fn check_nexus_schedule(level: &Level, sink: &mut FindingSink) {
    let Some(statement) = level.find_game_statement() else { return };
    let Some(token) = statement.find_argument(ParameterId::MinutesClosed) else { return };
    let Some(closed_minutes) = level.get_game_argument(ParameterId::MinutesClosed) else { return };
    let Some(game_minutes) = level.get_game_argument(ParameterId::Minutes) else { return };
    if !statement.is_misparsed() && game_minutes > 0.0 && closed_minutes >= game_minutes {
        let message = format_args!(
            "the nexus stays closed for {closed_minutes} minutes of a game that lasts {game_minutes}, \
            so nobody can score; the score is the fourth value"
        );
        sink.add_error(statement.get_token_span(token), message);
    }
}

fn report_missing_class(level: &Level, class: Class, sink: &mut FindingSink) {
    let has_only_flag_spawns = class == Class::FlagItem && level.iter_statements_of(Class::FlagSpawn).len() > 0;
    let hint = if has_only_flag_spawns { "; a FlagSpawn makes flags only in Nexus" } else { "" };
    let message = format_args!(
        "{} needs a {} but the level has none, so nobody can score{hint}",
        level.game_mode().title(),
        class.directive().name
    );
    sink.add_error(get_level_span(level), message);
}

/// Reports each team for which no object of `class` passes `required_owner`.
fn check_team_objectives(level: &Level, class: Class, required_owner: OwnerFilter, sink: &mut FindingSink) {
    let qualifier = match required_owner {
        OwnerFilter::Any => return,
        OwnerFilter::Own => "of its own",
        OwnerFilter::OwnOrNeutral => "of its own or neutral one",
        _ if level.teams.len() == 1 => return,
        OwnerFilter::NotOwn | OwnerFilter::Opponent | OwnerFilter::OpponentOrNeutral => "to attack",
    };
    let class_name = class.directive().name;
    let consequence = if class == Class::CoreItem { "it is out from the start" } else { "it cannot score" };
    for (number, team) in level.teams.iter().enumerate() {
        if !level.iter_statements_of(class).any(|object| required_owner.matches(object.owner(), number as i32)) {
            let message =
                format_args!("team {number} ({}) has no {class_name} {qualifier}, so {consequence}", team.name);
            sink.add_error(get_team_span(level, number), message);
        }
    }
}

fn check_polygon_map(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if !map.is_structure_valid() {
        return;
    }
    let has_element = |tag: Tag| map.tree().full_nodes.iter().any(|node| node.tag(map.load_mode) == Some(tag));
    if map.options.get_bool(OptionId::Timing)
        && let Some(timing) = map.options.find_setting(OptionId::Timing)
        && !has_element(Tag::Check)
    {
        sink.add_warning(timing.span, "the map has no `Check`, so the game turns timing off and there is no race");
    }
    if map.team_play
        && let Some(ball) = map.objects_of(Tag::Ball).find(|ball| ball.team.is_some())
        && !has_element(Tag::BallTarget)
    {
        sink.add_warning(map.node(ball.node).start_tag, "the map has no `BallTarget`, so no ball can ever be scored");
    }
}
