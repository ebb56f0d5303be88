//! The `exposed-internal-edge` rule.

use maplint_formats::geometry::Point;
use maplint_formats::xp2::{Edge, PolygonMap, WallIndex};

use super::iter_valid_polygons;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "exposed-internal-edge",
    summary: "An `internal` edge that faces open space",
    explanation: "`internal` edges do not collide. They are meant for seams, where a wall meets another or itself. An \
        edge style holds for the rest of the polygon, so one that is not switched back leaves a gap in the wall. A \
        crack between two walls that is too narrow for a ship does not count.",
    examples: &[Example::xp2(
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"6400\" style=\"internal\"/>\n  <Offset x=\"-6400\" y=\"-6400\"/>\n</Polygon>\n",
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"6400\"/>\n  <Offset x=\"-6400\" y=\"-6400\"/>\n</Polygon>\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Xp2(check)],
};

/// The distance in pixels outside an edge at which another wall must be. Seams often have small gaps.
const SEAM_TOLERANCE_PX: f64 = 2.0;
/// The widest gap that the default ship cannot pass, in pixels.
const MAX_IMPASSABLE_WIDTH: f64 = 16.0;
/// The distance between the probes that measure an opening, in pixels.
const MEASURING_STEP: f64 = 0.5;

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let iter_walls_with_internal_edges = || {
        iter_valid_polygons(map)
            .filter(|(_, polygon)| polygon.is_wall() && polygon.edges.iter().any(|edge| edge.is_internal))
    };
    if context.taint().is_terrain_tainted || iter_walls_with_internal_edges().next().is_none() {
        return;
    }
    let walls = WallIndex::new(map);
    for (_, polygon) in iter_walls_with_internal_edges() {
        let exposed_edges = polygon
            .edges
            .iter()
            .filter(|edge| edge.is_internal)
            .filter_map(|edge| Some((edge, find_opening(&walls, edge)?)));
        let Some(group) = sink.group_occurrences(exposed_edges, |(edge, _)| map.node(edge.node()).span) else {
            continue;
        };
        let (first, position) = group[0];
        let preceding_edges = polygon.edges.iter().rev().skip_while(|edge| edge.node() > first.node());
        let style_attribute = preceding_edges.filter_map(|edge| map.find_attribute(edge.node(), "style")).next();
        let span = map.node(first.node()).span;
        sink.add_warning(
            span,
            format_args!(
                "this edge is `internal` but faces open space, so ships fly through it{}",
                group.format_remaining_count()
            ),
        )
        .with_labels(
            style_attribute.map(|style| style.value).filter(|style| !span.contains(style.start)),
            "`internal` holds from here on",
        )
        .with_scene_path([position]);
    }
    if walls.is_over_budget() {
        context.mark_over_budget(&RULE);
    }
}

/// Returns a point just outside `edge` in an opening that is wide enough for a ship, or that spans the whole edge.
fn find_opening(walls: &WallIndex, edge: &Edge) -> Option<Point> {
    let length = edge.offset().to_pixels().length();
    if length <= 2.0 * SEAM_TOLERANCE_PX {
        return None;
    }
    let direction = edge.offset().to_pixels().normalize();
    let to_probe =
        |distance: f64| edge.from.to_pixels() + direction * distance + direction.outward_normal() * SEAM_TOLERANCE_PX;
    let is_open = |distance: f64| !walls.is_solid(to_probe(distance)) && !walls.is_over_budget();
    // An opening can continue past the end of the edge, along the next one.
    let measure_opening = |start: f64, sign: f64| {
        let steps = (1..).map(|index| f64::from(index) * MEASURING_STEP);
        let open = steps.take_while(|&step| step <= MAX_IMPASSABLE_WIDTH && is_open(start + sign * step));
        open.last().unwrap_or(0.0)
    };
    let is_opening = |&distance: &f64| {
        let before = measure_opening(distance, -1.0);
        let after = measure_opening(distance, 1.0);
        let spans_edge = distance - before <= MEASURING_STEP && distance + after >= length - MEASURING_STEP;
        before + after >= MAX_IMPASSABLE_WIDTH || spans_edge
    };
    // At this spacing, every opening that admits a ship contains a probe.
    let probe_count = (length / MAX_IMPASSABLE_WIDTH).ceil();
    (0..probe_count as usize)
        .map(|index| (index as f64 + 0.5) * length / probe_count)
        .take_while(|_| !walls.is_over_budget())
        .filter(|&distance| is_open(distance))
        .find(is_opening)
        .map(to_probe)
}
