//! Converts regions of free space to simplified outlines.

use maplint_formats::geometry::Point;

use super::free_space::{FreeSpace, RegionId};
use super::run::Side;

/// Removes only collinear points.
const BLOCK_TOLERANCE: f64 = 1e-6;

/// What the rows of a free space represent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ContourStyle {
    /// Rows of blocks, which have exact corners.
    Blocks,
    /// Samples of a smooth curve.
    Smooth,
}

/// One end of a run. A contour keeps the free space on its left, so it passes a right end toward [`Side::High`] and a
/// left end toward [`Side::Low`].
#[derive(Clone, Copy)]
struct RunEnd {
    run_index: usize,
    row: i64,
    direction: Side,
}

/// Returns the outer and inner outlines of the regions that satisfy `predicate`.
pub(crate) fn trace_contours(
    space: &FreeSpace,
    style: ContourStyle,
    predicate: impl Fn(RegionId) -> bool,
) -> Vec<Vec<Point>> {
    let tolerance = if style == ContourStyle::Blocks { BLOCK_TOLERANCE } else { space.grid.row_height / 4.0 };
    let mut is_left_end_traced = vec![false; space.runs.len()];
    let mut outlines = Vec::new();
    for run_index in 0..space.runs.len() {
        if is_left_end_traced[run_index] || !predicate(space.get_region(run_index)) {
            continue;
        }
        let mut outline = Vec::new();
        let mut end = RunEnd { run_index, row: space.find_row_of_run(run_index), direction: Side::Low };
        while end.direction == Side::High || !is_left_end_traced[end.run_index] {
            is_left_end_traced[end.run_index] |= end.direction == Side::Low;
            match style {
                ContourStyle::Blocks => {
                    outline.push(compute_vertex(space, end, end.direction.opposite(), 0.5));
                    outline.push(compute_vertex(space, end, end.direction, 0.5));
                }
                ContourStyle::Smooth => outline.push(compute_vertex(space, end, end.direction, 0.0)),
            }
            end = find_next_end(space, end);
        }
        outlines.push(simplify_polyline(&outline, tolerance));
    }
    outlines
}

/// Returns the point of `end` that is `y_offset` from the middle of its row, toward `side`.
fn compute_vertex(space: &FreeSpace, end: RunEnd, side: Side, y_offset: f64) -> Point {
    let opening = space.runs[end.run_index].get_opening(side);
    let x = space.grid.column_to_x(if end.direction == Side::High { opening.end } else { opening.start });
    Point::new(x, space.grid.row_to_y(end.row) + if side == Side::High { y_offset } else { -y_offset })
}

/// Returns the run end that follows `end` on its contour.
fn find_next_end(space: &FreeSpace, end: RunEnd) -> RunEnd {
    let RunEnd { run_index, row, direction } = end;
    let mut neighbors = space.iter_neighbors(run_index, row, direction);
    let outermost_neighbor = if direction == Side::High { neighbors.next_back() } else { neighbors.next() };
    let Some(neighbor_index) = outermost_neighbor else {
        return RunEnd { direction: direction.opposite(), ..end };
    };
    // If another run of this row connects to the same neighbor, the contour reverses along that run.
    let neighbor = space.runs[neighbor_index];
    let overlaps = |&index: &usize| space.runs[index].start < neighbor.end && neighbor.start < space.runs[index].end;
    let connects = |&index: &usize| space.runs[index].connects_to(direction, neighbor);
    let row_runs = space.get_row_runs(row);
    let sibling_index = match direction {
        Side::High => (run_index + 1..row_runs.end).take_while(overlaps).find(connects),
        Side::Low => (row_runs.start..run_index).rev().take_while(overlaps).find(connects),
    };
    match sibling_index {
        Some(run_index) => RunEnd { run_index, row, direction: direction.opposite() },
        None => RunEnd { run_index: neighbor_index, row: direction.get_adjacent_row(row), direction },
    }
}

/// The directions between two vectors.
#[derive(Clone, Copy)]
struct Sector {
    right: Point,
    left: Point,
}

impl Sector {
    fn contains(self, direction: Point) -> bool {
        self.right.cross(direction) >= 0.0 && direction.cross(self.left) >= 0.0
    }

    fn intersect(self, other: Self) -> Self {
        Self {
            right: if self.right.cross(other.right) > 0.0 { other.right } else { self.right },
            left: if other.left.cross(self.left) > 0.0 { other.left } else { self.left },
        }
    }
}

/// Removes the points within `tolerance` of a segment between retained points, in one pass.
fn simplify_polyline(points: &[Point], tolerance: f64) -> Vec<Point> {
    let mut retained = vec![points[0]];
    let mut anchor = points[0];
    // The directions from `anchor` that pass within `tolerance` of all points after it.
    let mut sector: Option<Sector> = None;
    let mut squared_distance = 0.0;
    for &[previous, point] in points.array_windows() {
        let offset = point - anchor;
        if sector.is_some_and(|sector| !sector.contains(offset)) || offset.dot(offset) < squared_distance {
            retained.push(previous);
            anchor = previous;
            sector = None;
        }
        let offset = point - anchor;
        squared_distance = offset.dot(offset);
        if squared_distance > 0.0 {
            let margin = offset.outward_normal() * (tolerance / squared_distance.sqrt());
            let point_sector = Sector { right: offset + margin, left: offset - margin };
            sector = Some(sector.map_or(point_sector, |sector| sector.intersect(point_sector)));
        }
    }
    retained.extend(points[1..].last());
    retained
}
