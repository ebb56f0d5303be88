//! Reproduces the game's ear clipping, because the game drops a `PolyWall` that it cannot triangulate.

use super::wall::remove_collinear_points;
use crate::Target;
use crate::geometry::{Point, compute_signed_area, find_self_intersection, iter_edges};

/// The step budget per point, since ear clipping is cubic at worst. Past it, a simple polygon counts as valid.
const STEPS_PER_POINT: usize = 600;

/// The solid of a polygon that triangulates in `target`.
pub(super) fn build_outline(points: Vec<Point>, target: Target) -> Vec<Point> {
    orient_outline(remove_collinear_points(points), target)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PolygonValidity {
    Simple,
    /// It is simple, but release 022 drops it because of rounding in its 32-bit area.
    SimpleInDevOnly,
    /// It crosses or touches itself, but clipping happens to succeed.
    SelfIntersecting,
    NotTriangulable,
}

pub(super) fn check_validity(points: &[Point], target: Target) -> PolygonValidity {
    let solid = build_outline(points.to_vec(), target);
    // The game first clips the written points, which is redundant if no collinear point was removed.
    let has_ear = || {
        Some(
            solid.len() == points.len()
                || count_unclipped_vertices(&orient_outline(points.to_vec(), target), target)? < points.len(),
        )
    };
    let clip_outline = || Some(has_ear()? && solid.len() >= 3 && count_unclipped_vertices(&solid, target)? == 2);
    // The area comparison is cheap, and avoids a second clipping for nearly every polygon.
    let is_dropped_by_022 = || {
        has_positive_area(points, target) != has_positive_area(points, Target::Bitfighter022)
            && check_validity(points, Target::Bitfighter022) == PolygonValidity::NotTriangulable
    };
    let is_clipped = clip_outline();
    if is_clipped == Some(false) {
        PolygonValidity::NotTriangulable
    } else if find_self_intersection(&solid).is_some() {
        if is_clipped.is_some() { PolygonValidity::SelfIntersecting } else { PolygonValidity::NotTriangulable }
    } else if is_dropped_by_022() {
        PolygonValidity::SimpleInDevOnly
    } else {
        PolygonValidity::Simple
    }
}

/// Release 022 sums the shoelace area in 32 bits. The development version sums it in 64, and rounds the result.
fn has_positive_area(points: &[Point], target: Target) -> bool {
    let area = if target == Target::Bitfighter022 {
        iter_edges(points).fold(0.0, |sum, (p, q)| sum + (p.x as f32 * q.y as f32 - q.x as f32 * p.y as f32))
    } else {
        compute_signed_area(points) as f32
    };
    area > 0.0
}

fn orient_outline(mut points: Vec<Point>, target: Target) -> Vec<Point> {
    if !has_positive_area(&points, target) {
        points.reverse();
    }
    points
}

/// Returns the vertex count when clipping stops, which is 2 on success, or `None` past the step budget.
fn count_unclipped_vertices(points: &[Point], target: Target) -> Option<usize> {
    if target == Target::Bitfighter022 {
        clip_ears(points, |a, b, p| {
            let difference = |to: f64, from: f64| to as f32 - from as f32;
            f64::from(difference(b.x, a.x) * difference(p.y, a.y) - difference(b.y, a.y) * difference(p.x, a.x))
        })
    } else {
        clip_ears(points, |a, b, p| (b - a).cross(p - a))
    }
}

/// `cross_product(a, b, p)` is `(b - a) × (p - a)`, in the precision of one version of the game.
fn clip_ears(points: &[Point], cross_product: impl Fn(Point, Point, Point) -> f64) -> Option<usize> {
    let mut vertices = points.to_vec();
    let mut remaining_steps = STEPS_PER_POINT * vertices.len();
    let mut cursor = vertices.len().saturating_sub(1);
    let mut miss_count = 0;
    while vertices.len() > 2 && miss_count < 2 * vertices.len() {
        let count = vertices.len();
        let previous_index = if cursor >= count { 0 } else { cursor };
        let advance_index = |index: usize| if index + 1 == count { 0 } else { index + 1 };
        cursor = advance_index(previous_index);
        let next_index = advance_index(cursor);
        let [a, b, c] = [previous_index, cursor, next_index].map(|index| vertices[index]);
        let is_blocker = |(index, &p): (usize, &Point)| {
            cross_product(b, c, p) >= 0.0
                && cross_product(c, a, p) >= 0.0
                && cross_product(a, b, p) >= 0.0
                && ![previous_index, cursor, next_index].contains(&index)
        };
        let blocker_index =
            if cross_product(a, b, c) < 1e-10 { Some(0) } else { vertices.iter().enumerate().position(is_blocker) };
        remaining_steps = remaining_steps.checked_sub(1 + blocker_index.unwrap_or(count))?;
        if blocker_index.is_none() {
            vertices.remove(cursor);
            miss_count = 0;
        } else {
            miss_count += 1;
        }
    }
    Some(vertices.len())
}
