//! The `runaway-beam` rule: a force field that runs through a wall, or meets none.

use maplint_formats::bitfighter::{BEAM_RANGE, Class, Level, Mount, MountFinder, edit};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "runaway-beam",
    summary: "A force field that runs through a wall, or meets none",
    explanation: "The game decides where a beam ends as it reads the projector's line, so the beam passes through any \
        wall from a later line. With no wall in its way it is 2500 units long.",
    examples: &[Example::bitfighter(
        "ForceFieldProjector 0 200 470\nBarrierMaker 50 100 200 300 200\n",
        "BarrierMaker 50 100 200 300 200\nForceFieldProjector 0 200 470\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let projectors = level.iter_statements_of(Class::ForceFieldProjector);
    if projectors.len() == 0 || context.taint().is_terrain_tainted {
        return;
    }
    let mount_finder = MountFinder::new(level);
    let last_wall_line = level.walls().next_back().map_or(0, |wall| wall.line);
    for projector in projectors.filter(|projector| !projector.is_misparsed()) {
        let Ok(mount) = mount_finder.find_mount(&projector) else { return context.mark_over_budget(&RULE) };
        // The mount that the projector would have if it followed all walls.
        let intended_mount = if projector.line < last_wall_line {
            mount_finder.find_mount_before(&projector, usize::MAX).unwrap_or(mount)
        } else {
            mount
        };
        // `unmounted-defense` reports a projector that snaps to no wall.
        if mount.wall.is_none() {
            continue;
        }
        let Some(wall_line) = intended_mount.beam_wall else {
            sink.add_warning(
                projector.span(),
                format_args!("this beam meets no wall, so it runs for {BEAM_RANGE} units"),
            );
            continue;
        };
        if wall_line > projector.line && measure_beam(&intended_mount) + 1.0 < measure_beam(&mount) {
            let message =
                format_args!("this beam runs through the wall on line {}, which comes after it", wall_line + 1);
            sink.add_warning(projector.span(), message)
                .with_label(level.statement(wall_line).keyword_span(), "this wall comes too late")
                .with_fix(Applicability::Unsafe, "Move it below the walls", || {
                    edit::move_statement(&projector, last_wall_line + 1)
                });
        }
    }
}

fn measure_beam(mount: &Mount) -> f64 {
    mount.beam.map_or(0.0, |[start, end]| start.distance(end))
}
