//! The `overlapping-walls` rule.

use foldhash::HashSet;
use maplint_formats::geometry::{Point, compute_signed_area};
use maplint_formats::xp2::tree::NodeId;
use maplint_formats::xp2::{PolygonMap, WallIndex};

use super::iter_valid_polygons;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "overlapping-walls",
    summary: "Walls that overlap",
    explanation: "Collisions still work, but the server's test for whether a point is inside a wall goes wrong in \
        places, and it uses that test to place items and ships. Walls that merely meet are fine, and so is an island \
        in a hole.",
    examples: &[Example::xp2(
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"6400\"/>\n  <Offset x=\"-6400\" y=\"-6400\"/>\n</Polygon>\n\
        <Polygon x=\"35200\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"6400\"/>\n  <Offset x=\"-6400\" y=\"-6400\"/>\n</Polygon>\n",
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"6400\"/>\n  <Offset x=\"-6400\" y=\"-6400\"/>\n</Polygon>\n\
        <Polygon x=\"38400\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"6400\"/>\n  <Offset x=\"-6400\" y=\"-6400\"/>\n</Polygon>\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Xp2(check)],
};

/// The minimum depth of a reported overlap.
const MIN_DEPTH_PX: f64 = 1.0;

#[derive(Clone, Copy)]
struct Overlap {
    node: NodeId,
    other_node: NodeId,
    position: Point,
}

/// Probes just inside each edge of the polygon with `index` for a point that is also inside another wall.
fn find_overlap(map: &PolygonMap, walls: &WallIndex, is_solid: &[bool], index: usize) -> Option<Overlap> {
    let is_ungrouped = |index: usize| map.polygons[index].group.is_none();
    if !is_ungrouped(index) || !is_solid[index] || walls.is_isolated(index) {
        return None;
    }
    let is_other_wall = |other: usize| other != index && is_ungrouped(other) && is_solid[other];
    let polygon = &map.polygons[index];
    for edge in &polygon.edges {
        let offset = edge.offset().to_pixels();
        for fraction in [0.1, 0.5, 0.9] {
            let position =
                edge.from.to_pixels() + offset * fraction - offset.normalize().outward_normal() * MIN_DEPTH_PX;
            let Some(&other) = walls.find_enclosing(position, is_other_wall).first() else { continue };
            let enclosing = walls.find_enclosing(position, is_ungrouped);
            let solid_count = enclosing.iter().filter(|&&index| is_solid[index]).count();
            let hole_count = enclosing.len() - solid_count;
            if enclosing.contains(&index) && solid_count > hole_count + 1 {
                return Some(Overlap { node: polygon.node, other_node: map.polygons[other].node, position });
            }
        }
    }
    None
}

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if context.taint().is_terrain_tainted {
        return;
    }
    let walls = WallIndex::new(map);
    let is_solid: Vec<bool> = walls.outlines.iter().map(|outline| compute_signed_area(outline) > 0.0).collect();
    // Each wall of a pair finds the other, so deduplicate by the unordered pair.
    let mut pairs = HashSet::default();
    let overlaps = iter_valid_polygons(map)
        .filter_map(|(index, _)| find_overlap(map, &walls, &is_solid, index))
        .filter(|overlap| pairs.insert([overlap.node.min(overlap.other_node), overlap.node.max(overlap.other_node)]));
    if let Some(group) = sink.group_occurrences(overlaps, |overlap| map.node(overlap.node).start_tag) {
        let Overlap { node, other_node, position } = group[0];
        let remaining_count = group.format_remaining_count();
        sink.add_info(
            map.node(node).start_tag,
            format_args!(
                "this wall overlaps another at {position}, \
                    so the server misjudges what is inside a wall there{remaining_count}"
            ),
        )
        .with_label(map.node(other_node).start_tag, "the other wall")
        .with_scene_path([position]);
    }
    if walls.is_over_budget() {
        context.mark_over_budget(&RULE);
    }
}
