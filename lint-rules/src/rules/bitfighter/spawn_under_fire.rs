//! The `spawn-under-fire` rule: a spawn in the line of fire of an enemy turret.

use maplint_analysis::{Analysis, ObjectRef, SpawnUnderFire};
use maplint_formats::bitfighter::{Class, Level, MountFinder};
use maplint_formats::scene::{Geometry, Scene, SceneObject};

use super::helpers::{is_mounted, query_analysis};
use crate::rules::gameplay::aimed_cannon;
use crate::rules::gameplay::wording::describe_object;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "spawn-under-fire",
    summary: "A spawn in the line of fire of an enemy turret or cannon",
    explanation: "The spawn shield ends with the player's first move or shot, and a turret's default weapon then kills \
        in about 1.1 seconds. A turret covers a spawn that is in front of it, in its search box, and within 800 units \
        (500 with `Burst`, 467 with `Triple`), unless a wall or a force field is in between. The search box is aligned \
        with the axes, so a turret on a wall at 45 degrees sees only 566 units along each.\n\n\
        A hostile turret attacks everyone, and a team's turret attacks the other teams at a neutral spawn. A neutral \
        turret starts dead.\n\n\
        The finding is on the likelier cause: a turret that covers several spawns, a spawn that several turrets cover, \
        or else whichever is farther from the rest of its team. Nothing is said about a level whose script may \
        exist.\n\n\
        In XPilot, a cannon of another team or none that points straight at a base from at most 3 blocks (105 pixels), \
        with nothing solid in between, is an info, since ships start shielded.",
    examples: &[
        Example::bitfighter("Turret 0 -470 -100\n", "BarrierMaker 50 0 -500 0 0\nTurret 0 -470 -100\n"),
        aimed_cannon::BLOCK_EXAMPLE,
        aimed_cannon::POLYGON_EXAMPLE,
    ],
    phase: Phase::Geometry,
    checks: &[
        Check::Bitfighter(check_level),
        Check::Options(|context, _, sink| aimed_cannon::check(context, &RULE, sink)),
    ],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    if context.taint().are_teams_tainted() || context.taint().is_class_tainted(Class::ForceFieldProjector) {
        return;
    }
    let Some(hazards) = query_analysis(context, &RULE, Analysis::spawn_hazards) else { return };
    if hazards.under_fire.is_empty() {
        return;
    }
    let scene = context.analysis().scene();
    let mount_finder = MountFinder::new(level);
    let hazards_by_turret = hazards.under_fire.chunk_by(|left, right| left.turret == right.turret);
    let occurrences = hazards_by_turret.filter(|hazards| is_mounted(level, &mount_finder, &scene[hazards[0].turret]));
    for group in
        sink.group_occurrences_by(occurrences.flatten(), |hazard| scene[hazard.cause].span, |hazard| hazard.cause)
    {
        report_hazards(scene, &group, sink);
    }
}

/// Reports `hazards`, which have the same cause.
fn report_hazards(scene: &Scene, hazards: &Group<&SpawnUnderFire>, sink: &mut FindingSink) {
    let first = hazards[0];
    let spawn = describe_object(scene, ObjectRef::Object(first.spawn));
    let turret = describe_object(scene, ObjectRef::Object(first.turret));
    let distance = first.distance.round();
    let remaining_count = hazards.format_remaining_count();
    let consequence = describe_consequence(&scene[first.turret]);
    let span = scene[first.cause].span;
    let line_of_fire = [scene[first.turret].position, scene[first.spawn].position];
    if first.cause == first.turret {
        let message =
            format_args!("{turret} has a clear shot at {spawn}, {distance} units away{remaining_count}: {consequence}");
        let spawns = hazards.iter().map(|hazard| scene[hazard.spawn].span);
        sink.add_warning(span, message)
            .with_labels(spawns, "ships start here, under fire")
            .with_scene_path(line_of_fire);
    } else {
        let message = format_args!(
            "{spawn} is in the line of fire of {turret}, {distance} units away{remaining_count}: {consequence}"
        );
        let turrets = hazards.iter().map(|hazard| scene[hazard.turret].span);
        sink.add_warning(span, message)
            .with_labels(turrets, "this turret has a clear shot")
            .with_scene_path(line_of_fire);
    }
}

fn describe_consequence(turret: &SceneObject) -> &'static str {
    match turret.geometry {
        Geometry::Turret { weapon: None | Some("Turret"), .. } => {
            "a new ship is dead about 1.1 s after its first move ends the spawn shield"
        }
        _ => "a new ship is hit as soon as its first move ends the spawn shield",
    }
}
