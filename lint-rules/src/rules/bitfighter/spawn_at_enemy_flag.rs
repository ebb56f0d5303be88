//! The `spawn-at-enemy-flag` rule: a spawn next to the flag that its team must capture.

use maplint_analysis::{Analysis, ObjectRef, SpawnAtFlag};
use maplint_formats::bitfighter::{Level, SHIP_RADIUS};

use super::helpers::query_analysis;
use crate::rules::gameplay::wording::describe_object;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "spawn-at-enemy-flag",
    summary: "A team's spawn next to another team's flag",
    explanation: "In Capture the Flag a ship takes a flag within 48 units. If a team's spawn is within 100 units of \
        another team's flag, with no wall in between, its ships take that flag before anyone can defend it. The usual \
        cause is a wrong team number on the spawn or the flag.\n\n\
        Nothing is said about a level whose script may exist.",
    examples: &[Example::bitfighter(
        "LevelFormat 2\nCTFGameType 10 3\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
        BarrierMaker 50  -900 -500  900 -500  900 500  -900 500  -900 -500\n\
        FlagItem 0 -700 0\nFlagItem 1 700 0\nSpawn 0 -700 300\nSpawn 1 700 300\nSpawn 1 -700 80\n",
        "LevelFormat 2\nCTFGameType 10 3\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
        BarrierMaker 50  -900 -500  900 -500  900 500  -900 500  -900 -500\n\
        FlagItem 0 -700 0\nFlagItem 1 700 0\nSpawn 0 -700 300\nSpawn 1 700 300\nSpawn 0 -700 80\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, _: &Level, sink: &mut FindingSink) {
    let Some(hazards) = query_analysis(context, &RULE, Analysis::spawn_hazards) else { return };
    let scene = context.analysis().scene();
    let get_span = |hazard: &&SpawnAtFlag| scene[hazard.spawn].span;
    for group in sink.group_occurrences_by(&hazards.at_flags, get_span, |hazard| hazard.flag) {
        let spawn = &scene[group[0].spawn];
        let flag = &scene[group[0].flag];
        let message = format_args!(
            "{} is {} units from {}{}: a ship takes a flag within {}, so this one cannot be defended",
            describe_object(scene, ObjectRef::Object(spawn.id)),
            spawn.position.distance(flag.position).round(),
            describe_object(scene, ObjectRef::Object(flag.id)),
            group.format_remaining_count(),
            flag.geometry.body_radius() + SHIP_RADIUS
        );
        sink.add_warning(spawn.span, message)
            .with_label(flag.span, "the flag")
            .with_labels(group[1..].iter().map(get_span), "also next to the flag");
    }
}
