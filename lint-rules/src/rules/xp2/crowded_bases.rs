//! The part of `stacked-objects` that finds bases so close together that their ships overlap.

use foldhash::HashMap;
use maplint_formats::number::format_rounded;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{CLICKS_PER_PIXEL, Clicks, Object, PolygonMap};

use super::iter_objects;
use crate::rules::prelude::*;

/// The width of the default ship, in clicks.
const SHIP_WIDTH: i64 = 16 * CLICKS_PER_PIXEL;

/// A base less than [`SHIP_WIDTH`] from an earlier one.
struct Overlap<'a> {
    base: &'a Object,
    earlier: &'a Object,
    /// In pixels.
    distance: f64,
}

pub(crate) fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if context.taint().is_terrain_tainted {
        return;
    }
    // The rule reports an exact repeat itself, with a fix.
    let is_duplicate = |Overlap { base, earlier, .. }: &Overlap| {
        base.position == earlier.position && base.team == earlier.team && base.direction == earlier.direction
    };
    let overlaps = find_overlaps(map).into_iter().filter(|overlap| !is_duplicate(overlap));
    let Some(group) = sink.group_occurrences(overlaps, |overlap| map.node(overlap.base.node).start_tag) else { return };
    let earlier = map.node(group[0].earlier.node).start_tag;
    let message = format!(
        "this `Base` is {} pixels from the one on line {}, so their ships start inside each other{}",
        format_rounded(group[0].distance),
        context.text.find_line_index(earlier.start) + 1,
        group.format_remaining_count()
    );
    sink.add_warning(map.node(group[0].base.node).start_tag, message).with_label(earlier, "the other base");
}

fn find_overlaps(map: &PolygonMap) -> Vec<Overlap<'_>> {
    // A spatial hash of the bases that overlap no earlier one, so each cell holds at most four.
    let mut cells: HashMap<Clicks, Vec<&Object>> = HashMap::default();
    let to_cell =
        |position: Clicks| Clicks { x: position.x.div_euclid(SHIP_WIDTH), y: position.y.div_euclid(SHIP_WIDTH) };
    let mut overlaps = Vec::new();
    for base in
        iter_objects(map, Tag::Base).filter(|base| map.contains(base.position) && map.get_scale(base.node) != 0.0)
    {
        let find_overlap_at = |position: Clicks| {
            let offsets = (-1..=1).flat_map(|x| (-1..=1).map(move |y| Clicks { x, y }));
            let candidates = offsets.filter_map(|offset| cells.get(&(to_cell(position) + offset))).flatten();
            candidates
                .map(|&earlier| Overlap { base, earlier, distance: (earlier.position - position).to_pixels().length() })
                .find(|overlap| overlap.distance < (SHIP_WIDTH / CLICKS_PER_PIXEL) as f64)
        };
        match map.iter_tile_offsets().find_map(|shift| find_overlap_at(base.position + shift)) {
            Some(overlap) => overlaps.push(overlap),
            None => cells.entry(to_cell(base.position)).or_default().push(base),
        }
    }
    overlaps
}
