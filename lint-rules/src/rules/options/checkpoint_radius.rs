//! The part of `value-out-of-range` that compares `checkpointRadius` with the size of the race course.

use maplint_formats::geometry::Point;
use maplint_formats::number::{format_f32, format_rounded};
use maplint_formats::options::{OptionId, Options};
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xpilot::grid::Position;
use maplint_formats::xpilot::{BLOCK_PIXELS, BlockMap};

use crate::rules::prelude::*;

/// XPilot NG sends at most this many bases and checkpoints to a client, so no more are compared.
const MAX_OBJECT_COUNT: usize = 255;

/// The positions of the bases and checkpoints, in pixels.
struct Course {
    bases: Vec<Point>,
    checkpoints: Vec<Point>,
}

/// Checks the race course of a block map.
pub(crate) fn check_blocks(_: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if !map.timing {
        return;
    }
    let to_pixels = |position: Position, offset: f64| {
        Point::new(f64::from(position.x) + offset, f64::from(position.y) + offset) * BLOCK_PIXELS
    };
    // Version 4.5.5 measures from a checkpoint's lower left corner, and NG from its center.
    let checkpoint_offset = if map.is_ng() { 0.5 } else { 0.0 };
    let checkpoints = map
        .list_checkpoints()
        .into_iter()
        .map(|cell| cell.map_or(map.get_missing_checkpoint_position(), |cell| cell.position));
    let course = Course {
        bases: map.bases.iter().take(MAX_OBJECT_COUNT).map(|base| to_pixels(base.position, 0.5)).collect(),
        checkpoints: checkpoints.map(|position| to_pixels(position, checkpoint_offset)).collect(),
    };
    check_course(&map.options, &course, sink);
}

/// Checks the race course of a polygon map.
pub(crate) fn check_polygons(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if !map.timing || !map.is_structure_valid() {
        return;
    }
    let collect_positions =
        |tag| map.objects_of(tag).take(MAX_OBJECT_COUNT).map(|object| object.position.to_pixels()).collect();
    let course = Course { bases: collect_positions(Tag::Base), checkpoints: collect_positions(Tag::Check) };
    check_course(&map.options, &course, sink);
}

fn check_course(options: &Options, course: &Course, sink: &mut FindingSink) {
    let option = OptionId::CheckpointRadius.info();
    let Some(setting) = options.find_effective_setting(option) else { return };
    let radius = options.get_number(option.id);
    let default_radius = options.get_default_value(option).and_then(|value| value.as_number()).unwrap_or_default();
    if radius <= default_radius || course.checkpoints.is_empty() || options.is_misparsed(setting) {
        return;
    }
    let reaches_all_checkpoints = |base: &Point| {
        course
            .checkpoints
            .iter()
            .all(|&checkpoint| measure_distance(options, *base, checkpoint) < radius * BLOCK_PIXELS)
    };
    if !course.bases.iter().any(reaches_all_checkpoints) {
        return;
    }
    let message = format!(
        "checkpointRadius is in blocks, not pixels: {} blocks reach every checkpoint from a base, \
         so a ship wins without moving",
        format_f32(radius)
    );
    let finding = sink.add_warning(setting.value_span, message);
    if radius >= BLOCK_PIXELS {
        let blocks = format_rounded(radius / BLOCK_PIXELS);
        finding.with_fix(Applicability::Unsafe, format_args!("Convert from pixels to {blocks} blocks"), || {
            [Edit::replace(setting.value_span, &*blocks)]
        });
    }
}

/// Returns the straight-line distance in pixels, across the world's edge if `edgeWrap` is on and that is shorter.
fn measure_distance(options: &Options, from: Point, to: Point) -> f64 {
    let wraps = options.get_bool(OptionId::EdgeWrap);
    let wrap_delta = |delta: f64, size: f64| if wraps { delta.abs().min(size - delta.abs()) } else { delta };
    wrap_delta(to.x - from.x, options.world.width_px).hypot(wrap_delta(to.y - from.y, options.world.height_px))
}
