//! The `confining-beam` rule: a force field that shuts another team in.

use std::collections::BTreeSet;

use maplint_analysis::{Analysis, Confinement};
use maplint_formats::bitfighter::{Level, MountFinder};
use maplint_formats::scene::{ObjectId, Owner, Scene};

use super::helpers::{is_mounted, query_analysis};
use crate::message::format_list;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "confining-beam",
    summary: "A force field that shuts another team in",
    explanation: "A beam stops the ships of every team but its own, until its projector has taken 16 phaser hits. With \
        the beams of the other teams closed, this team can reach less than 25% of the area that it reaches with them \
        open. The usual cause is a wrong team number on the projector at a base's only door.\n\n\
        Hostile beams stop all teams alike and are not counted, and neutral ones start dead. Nothing is said about a \
        level whose script may exist.",
    examples: &[Example::bitfighter(
        "BarrierMaker 50 -500 -150 -150 -150\nForceFieldProjector 1 -200 -470\n",
        "BarrierMaker 50 -500 -150 -150 -150\nForceFieldProjector 0 -200 -470\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Bitfighter(check_level)],
};

/// One of the projectors of `confinement`.
struct Occurrence<'a> {
    projector: ObjectId,
    confinement: &'a Confinement,
}

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    if context.taint().are_teams_tainted() {
        return;
    }
    let Some(confinements) = query_analysis(context, &RULE, Analysis::confinements) else { return };
    if confinements.is_empty() {
        return;
    }
    let scene = context.analysis().scene();
    let mount_finder = MountFinder::new(level);
    let mut occurrences = Vec::new();
    for confinement in confinements {
        if confinement.projectors.iter().all(|&projector| is_mounted(level, &mount_finder, &scene[projector])) {
            occurrences.extend(confinement.projectors.iter().map(|&projector| Occurrence { projector, confinement }));
        }
    }
    let get_span = |occurrence: &Occurrence| scene[occurrence.projector].span;
    // Teams behind the same beam have one cause.
    for group in sink.group_occurrences_by(occurrences, get_span, |occurrence| occurrence.confinement.projectors[0]) {
        report_confinement(level, scene, &group, sink);
    }
}

fn report_confinement(level: &Level, scene: &Scene, occurrences: &[Occurrence], sink: &mut FindingSink) {
    let teams: BTreeSet<i32> = occurrences.iter().map(|occurrence| occurrence.confinement.team).collect();
    let area_fraction = occurrences.iter().map(|occurrence| occurrence.confinement.area_fraction).fold(0.0, f64::max);
    let first_projector = occurrences[0].projector;
    let mut other_projectors: BTreeSet<ObjectId> = occurrences.iter().map(|occurrence| occurrence.projector).collect();
    other_projectors.remove(&first_projector);

    let message = format_args!(
        "{} {} to {}% of the level, until 16 phaser hits disable {} projector",
        if other_projectors.is_empty() { "this enemy beam confines" } else { "enemy beams confine" },
        format_list(teams.iter().map(|&team| level.get_team_name(team))),
        (100.0 * area_fraction).floor().max(1.0),
        if other_projectors.is_empty() { "its" } else { "a" },
    );
    let spawns = scene.spawns().filter(|spawn| matches!(spawn.owner, Owner::Team(team) if teams.contains(&team)));
    sink.add_warning(scene[first_projector].span, message)
        .with_labels(other_projectors.iter().map(|&id| scene[id].span), "this beam closes another way out")
        .with_labels(spawns.map(|spawn| spawn.span), "ships start here, behind the beam");
}
