//! Maps findings to positions in the scene.

use std::cmp::Reverse;

use maplint_formats::Span;
use maplint_formats::geometry::{Point, Rect, polygon_contains};
use maplint_formats::scene::{Grid, Scene};
use maplint_rules::Finding;

use crate::color::Rgba;
use crate::palette;

/// A finding with the position and color of its marker.
#[derive(Debug)]
pub struct LocatedFinding<'a> {
    /// The finding that the marker represents.
    pub finding: &'a Finding,
    /// One point or a polyline, in scene units. Empty if the finding has no position in the scene.
    pub points: Vec<Point>,
    /// The color of the finding's severity.
    pub color: Rgba,
}

/// Locates each of `findings` in `scene`. The result is stably sorted by descending severity.
pub fn locate_findings<'a>(scene: &Scene, findings: &'a [Finding]) -> Vec<LocatedFinding<'a>> {
    let mut located = Vec::new();
    for finding in findings {
        let color = palette::get_severity_color(finding.severity);
        located.push(LocatedFinding { finding, points: find_marker_points(scene, finding), color });
    }
    located.sort_by_key(|entry| Reverse(entry.finding.severity));
    located
}

fn find_marker_points(scene: &Scene, finding: &Finding) -> Vec<Point> {
    if !finding.scene_path.is_empty() {
        return finding.scene_path.iter().copied().filter(|point| point.is_finite()).collect();
    }
    let position = match &scene.grid {
        Some(grid) => find_block_center(grid, finding.span),
        None => find_object_position(scene, finding.span),
    };
    Vec::from_iter(position)
}

/// Returns the position of the first object, wall or link destination whose source text contains `span`.
fn find_object_position(scene: &Scene, span: Span) -> Option<Point> {
    let contains_span = |outer: Span| !outer.is_empty() && outer.start <= span.start && span.end <= outer.end;
    if let Some(object) = scene.objects.iter().find(|object| contains_span(object.span)) {
        return Some(object.position);
    }
    if let Some(solid) = scene.solids.iter().find(|solid| contains_span(scene[solid.wall].span))
        && let Some(&first_vertex) = solid.outline.first()
    {
        let center = Rect::from_points(solid.outline.iter().copied()).center();
        return Some(if polygon_contains(&solid.outline, center) { center } else { first_vertex });
    }
    scene.links.iter().find(|link| contains_span(link.span)).map(|link| link.destination)
}

/// Returns the center of the first block of `span`.
///
/// A span that covers a whole row reports the row's length, so its position is the end of the row.
fn find_block_center(grid: &Grid, span: Span) -> Option<Point> {
    let row_index = grid.rows.iter().position(|row| row.end > 0 && (row.start..=row.end).contains(&span.start))?;
    let row = grid.rows[row_index];
    let covers_row = span.start == row.start && span.end >= row.end;
    let offset = if covers_row { row.end } else { span.start };
    let column = (grid.margin + offset - row.start).min(grid.width.saturating_sub(1));
    Some(Point::new(column as f64 + 0.5, (grid.height - row_index) as f64 - 0.5))
}
