//! The `missing-loadout-zone` rule: players with no loadout zone.

use maplint_analysis::{Analysis, ObjectRef};
use maplint_formats::bitfighter::{Class, Level, NEUTRAL};

use super::helpers::{get_level_span, get_team_span, query_analysis};
use crate::rules::gameplay::wording::{describe_object, describe_obstruction, describe_teams, label_obstruction};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "missing-loadout-zone",
    summary: "Players with no loadout zone, or none within reach",
    explanation: "In a level with no loadout zones, ships change their loadout when they respawn, so that is an info. \
        But any zone, even a hostile one, switches that off: a team that then has no zone of its own or a neutral one \
        can never change.\n\n\
        It is a warning if a team has such zones and its ships can touch none of them, as when the only one is inside \
        a wall or outside the arena. One zone within reach is enough.",
    examples: &[
        Example::bitfighter("LoadoutZone 0 100 100 300 100 300 300\n", "LoadoutZone -1 100 100 300 100 300 300\n"),
        Example::bitfighter("LoadoutZone -1 600 100 800 100 800 300\n", "LoadoutZone -1 100 100 300 100 300 300\n"),
    ],
    phase: Phase::Geometry,
    checks: &[Check::Bitfighter(check_level), Check::Bitfighter(check_reach)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let zones = level.iter_statements_of(Class::LoadoutZone);
    let taint = context.taint();
    if context.may_run_script()
        || taint.is_class_tainted(Class::LoadoutZone)
        || taint.are_teams_tainted()
        || level.rules.line.is_none()
    {
        return;
    }
    if zones.len() == 0 {
        sink.add_info(
            get_level_span(level),
            "the level has no LoadoutZone, so ships change their loadout only when they respawn",
        );
    } else if zones.clone().all(|zone| zone.team() < level.teams.len() as i32) {
        for (number, team) in level.teams.iter().enumerate() {
            if !zones.clone().any(|zone| zone.team() == NEUTRAL || zone.team() == number as i32) {
                sink.add_info(
                    get_team_span(level, number),
                    format_args!(
                        "no LoadoutZone serves team {}, so its ships can never change their loadout",
                        team.name
                    ),
                );
            }
        }
    }
}

/// Reports the zones of each team that can reach none of them.
fn check_reach(context: &Context, _: &Level, sink: &mut FindingSink) {
    if context.taint().is_class_tainted(Class::LoadoutZone) || context.taint().are_teams_tainted() {
        return;
    }
    let Some(access) = query_analysis(context, &RULE, Analysis::access) else { return };
    let scene = context.analysis().scene();
    for defect in &access.unreachable_loadouts {
        let get_span = |&zone_index: &usize| scene[defect.zones[zone_index]].span;
        let Some(group) = sink.group_occurrences(0..defect.zones.len(), get_span) else { continue };
        let obstruction = defect.obstructions[group[0]];
        let message = format_args!(
            "{} change loadout, because {} is out of reach{}: {}",
            describe_teams(scene, &defect.teams),
            describe_object(scene, ObjectRef::Object(defect.zones[group[0]])),
            group.format_remaining_count(),
            describe_obstruction(scene, obstruction)
        );
        label_obstruction(sink.add_warning(get_span(&group[0]), message), scene, obstruction)
            .with_labels(group[1..].iter().map(get_span), "also out of reach");
    }
}
