//! Moves and copies elements under a mapping of positions and teams.

use std::f64::consts::TAU;

use super::set_coordinates;
use crate::geometry::{Point, compute_signed_area, iter_edges};
use crate::xp2::tree::NodeId;
use crate::xp2::{CLICKS_PER_PIXEL, Clicks, DIRECTION_COUNT, Object, Polygon, PolygonMap};
use crate::{Edit, Span};

/// Converts `point`, in pixels, to the nearest coordinates in the scale of element `id`.
fn unscale_point(map: &PolygonMap, id: NodeId, point: Point) -> Clicks {
    let point = point * (CLICKS_PER_PIXEL as f64 / map.get_scale(id));
    Clicks { x: point.x.round() as i64, y: point.y.round() as i64 }
}

fn set_position(map: &PolygonMap, id: NodeId, position: Point) -> [Edit; 2] {
    let size = map.extent().to_pixels();
    // Without the margin, rounding could produce a position on the far edge, which is outside the world.
    let wrap = |value: f64, size: f64| (value + 1e-3).rem_euclid(size) - 1e-3;
    set_coordinates(map, id, unscale_point(map, id, Point::new(wrap(position.x, size.x), wrap(position.y, size.y))))
}

/// Moves the vertices of a closed `polygon` to `vertices`, which are in pixels and as many as its edges.
pub fn set_vertices(map: &PolygonMap, polygon: &Polygon, vertices: &[Point]) -> Vec<Edit> {
    let mut edits = Vec::new();
    edits.extend(vertices.first().into_iter().flat_map(|&start| set_position(map, polygon.node, start)));
    for (edge, (start, end)) in polygon.edges.iter().zip(iter_edges(vertices)) {
        // Rounding the vertices instead of the offsets keeps the polygon closed.
        let offset = unscale_point(map, edge.node(), end) - unscale_point(map, edge.node(), start);
        edits.extend(set_coordinates(map, edge.node(), offset));
    }
    edits.retain(|edit| map.text()[edit.span] != edit.text[..]);
    edits
}

/// Returns the markup of element `id` with its positions, direction and team mapped. Polygons keep their winding.
///
/// Returns `None` if that would move an edge's style to another edge.
pub fn copy_transformed_element(
    map: &PolygonMap,
    id: NodeId,
    map_point: impl Fn(Point) -> Point,
    map_team: impl Fn(i32) -> i32,
) -> Option<Vec<u8>> {
    let span = map.node(id).span;
    let is_inside = |id: NodeId| span.contains(map.node(id).span.start);
    let mut edits = Vec::new();
    for object in map.objects.iter().filter(|object| is_inside(object.node)) {
        edits.extend(transform_object(map, object, &map_point, &map_team));
    }
    for polygon in map.polygons.iter().filter(|polygon| is_inside(polygon.node)) {
        let outline = polygon.compute_outline();
        let mut image: Vec<Point> = outline.iter().copied().map(&map_point).collect();
        if compute_signed_area(&outline) * compute_signed_area(&image) < 0.0 {
            if polygon.edges.windows(2).any(|pair| pair[0].style() != pair[1].style()) {
                return None;
            }
            image[1..].reverse();
        }
        edits.extend(set_vertices(map, polygon, &image));
    }
    for edit in &mut edits {
        edit.span = Span::with_length(edit.span.start - span.start, edit.span.len());
    }
    Some(Edit::apply_all(&map.text()[span], &edits))
}

fn transform_object(
    map: &PolygonMap,
    object: &Object,
    map_point: impl Fn(Point) -> Point,
    map_team: impl Fn(i32) -> i32,
) -> Vec<Edit> {
    let find_value_span = |name: &str| map.find_attribute(object.node, name).map(|attribute| attribute.value);
    let position = object.position.to_pixels();
    let mut edits = Vec::new();
    if find_value_span("x").and(find_value_span("y")).is_some() {
        edits.extend(set_position(map, object.node, map_point(position)));
    }
    if let Some((span, team)) = find_value_span("team").zip(object.team) {
        edits.push(Edit::replace(span, map_team(team).to_string()));
    }
    if let Some(span) = find_value_span("dir") {
        let step = TAU / f64::from(DIRECTION_COUNT);
        let facing = map_point(position + Point::from_angle(f64::from(object.direction) * step)) - map_point(position);
        let direction = (facing.y.atan2(facing.x) / step).round() as i32;
        edits.push(Edit::replace(span, direction.rem_euclid(DIRECTION_COUNT).to_string()));
    }
    edits
}
