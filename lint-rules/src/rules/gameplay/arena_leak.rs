//! The `arena-leak` rule.

use maplint_analysis::{Hole, Leak, ObjectRef};
use maplint_formats::geometry::Point;
use maplint_formats::scene::Scene;

use super::wording::{describe_gap, describe_object};
use crate::playability::Playability;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "arena-leak",
    summary: "Ships can fly out of the walls",
    explanation: "Space in Bitfighter has no edge, so a ship that gets out can fly away for ever, with the flag if it \
        has one. A ship is 48 units across and passes any gap of that width. The finding points at the walls beside \
        the hole, or at a spawn or teleporter exit that is outside them, and `maplint render` draws the way out.\n\n\
        A level with no walls at all, or one that holds until a destructible wall is shot away, gets only an info. \
        A level whose script may exist is not checked, as the script may add walls.",
    examples: &[Example::bitfighter(
        "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\n\
        BarrierMaker 50  100 -500  500 -500  500 500  -500 500  -500 -500  0 -500\nSpawn 0 0 0\n",
        "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\n\
        BarrierMaker 50  -500 -500  500 -500  500 500  -500 500  -500 -500\nSpawn 0 0 0\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Reachability(check)],
};

/// More holes than this have a common cause, such as a missing wall, and are reported as one finding.
const MAX_SEPARATE_HOLE_COUNT: usize = 3;

fn check(_: &Context, playability: &Playability, sink: &mut FindingSink) {
    let scene = playability.scene();
    let Some(result) = playability.result() else { return };
    for leak in &result.leaks {
        match leak {
            Leak::NoWalls { origin } => {
                sink.add_info(origin.get_span(scene), "the level has no walls, so ships can fly away for ever");
            }
            Leak::Holes { holes, origin } => report_holes(scene, holes, *origin, sink),
            Leak::Outside { origins } => report_outside_origins(scene, origins, sink),
            Leak::Unenclosed { origins, route } => report_unenclosed_origins(scene, origins, route, sink),
            Leak::Destructible { origin, route } => {
                let message = "ships from here can fly out of the arena once destructible walls are shot away";
                sink.add_info(origin.get_span(scene), message).with_scene_path(route.iter().copied());
            }
        }
    }
}

fn report_outside_origins(scene: &Scene, origins: &[ObjectRef], sink: &mut FindingSink) {
    let get_span = |origin: &ObjectRef| origin.get_span(scene);
    let Some(group) = sink.group_occurrences(origins.iter().copied(), get_span) else { return };
    let message = format_args!(
        "{} is outside the arena, so ships that appear there can fly away for ever{}",
        describe_object(scene, group[0]),
        group.format_remaining_count()
    );
    sink.add_warning(get_span(&group[0]), message).with_labels(group[1..].iter().map(get_span), "also outside");
}

fn report_unenclosed_origins(scene: &Scene, origins: &[ObjectRef], route: &[Point], sink: &mut FindingSink) {
    let Some(group) = sink.group_occurrences(origins.iter().copied(), |origin| origin.get_span(scene)) else { return };
    let message = format_args!(
        "the walls do not enclose {}, so ships can fly away for ever{}",
        describe_object(scene, group[0]),
        group.format_remaining_count()
    );
    let finding = sink.add_warning(group[0].get_span(scene), message);
    // `route` starts at the first origin, which may be suppressed.
    if group[0] == origins[0] {
        finding.with_scene_path(route.iter().copied());
    }
}

fn report_holes(scene: &Scene, holes: &[Hole], origin: ObjectRef, sink: &mut FindingSink) {
    let get_span = |hole: &&Hole| scene[hole.gap.walls[0].min(hole.gap.walls[1])].span;
    let mut holes: Vec<&Hole> = holes.iter().collect();
    holes.sort_by(|a, b| b.gap.compare_widths(&a.gap));
    let Some(holes) = sink.group_occurrences(holes, get_span) else { return };
    for group in holes.split_if_at_most(MAX_SEPARATE_HOLE_COUNT) {
        let Hole { gap, route } = group[0];
        let [first_wall, second_wall] = gap.walls;
        let opposite_span = (first_wall != second_wall).then(|| scene[first_wall.max(second_wall)].span);
        let message = format_args!(
            "ships can fly out of the arena for ever: the {}{}",
            describe_gap(scene, *gap),
            group.format_remaining_count()
        );
        sink.add_warning(get_span(&group[0]), message)
            .with_labels(opposite_span, "the other side of the gap")
            .with_label(origin.get_span(scene), "ships get out from here")
            .with_labels(group[1..].iter().map(get_span), "another gap is beside this wall")
            .with_scene_path(route.iter().copied());
    }
}
