//! Polygon offsetting: converts an outline to a closed curve of lines and exact arcs at a given distance from it.

use std::mem;
use std::ops::Range;

use maplint_formats::geometry::{Point, Rect, iter_edges};

use super::raster_grid::RasterGrid;

/// Opposite normals whose cross product is above this value form a convex U-turn.
const U_TURN_THRESHOLD: f64 = -1e-9;

/// A line or arc of an offset curve that crosses each row in a range once.
///
/// One formula evaluates both kinds, which avoids a branch in the sweep's inner loop.
#[derive(Clone, Copy)]
pub(super) struct ScanlineEdge {
    pub(super) start_row: u32,
    pub(super) end_row: u32,
    /// The column at which a line crosses the current row, or the column of an arc's center.
    pub(super) column: f64,
    /// Columns per row. 0 for an arc.
    pub(super) slope: f64,
    /// The number of rows from an arc's center to the current row.
    pub(super) rows_from_center: f32,
    /// -1 for the left half of a circle, 1 for the right half, and 0 for a line.
    pub(super) arc_sign: i8,
    /// Whether the solid is to the left of the edge.
    pub(super) is_closing: bool,
}

/// A point in grid coordinates.
#[derive(Clone, Copy)]
struct GridPoint {
    column: f64,
    /// Measured from the middle of the first row.
    row: f64,
    /// The first row whose middle is past the point.
    next_row: u32,
}

/// An edge of nonzero length.
struct OutlineEdge {
    start: Point,
    end: Point,
    normal: Point,
}

/// Offsets outlines. In each method, `translation` makes the outline relative to the grid's origin.
pub(super) struct PolygonOffsetter {
    /// Columns and rows per scene unit.
    pub(super) scale: Point,
    pub(super) distance: f64,
    row_count: u32,
}

impl PolygonOffsetter {
    pub(super) fn new(grid: &RasterGrid, distance: f64) -> Self {
        let scale = Point::new(1.0 / grid.column_width, 1.0 / grid.row_height);
        Self { scale, distance, row_count: grid.row_count as u32 }
    }

    /// Returns a range of rows that contains the offset curve of any outline within `extent`.
    pub(super) fn compute_row_range(&self, extent: Rect, translation: Point) -> Range<usize> {
        // Rounding can make a normal slightly longer than 1.
        let Rect { min, max } = extent.translate(translation).inflate(self.distance * 1.001);
        self.to_grid_point(min).next_row as usize..self.to_grid_point(max).next_row as usize
    }

    /// Counts the crossings of `outline` with rows. The offset curve has a few more at each vertex.
    pub(super) fn count_crossings(&self, outline: &[Point], translation: Point) -> usize {
        let get_row = |&vertex: &Point| self.to_grid_point(vertex + translation).next_row;
        let mut previous_row = outline.last().map_or(0, get_row);
        let mut crossing_count = 0;
        for row in outline.iter().map(get_row) {
            crossing_count += previous_row.abs_diff(row) as usize;
            previous_row = row;
        }
        crossing_count
    }

    /// Calls `emit` with each edge of the offset curve of `outline` that crosses a row.
    pub(super) fn offset_outline(&self, outline: &[Point], translation: Point, emit: impl FnMut(ScanlineEdge)) {
        let distance = self.distance;
        let mut edges = iter_edges(outline).filter_map(|(start, end)| {
            let normal = (end - start).normalize().outward_normal();
            normal.is_finite().then(|| OutlineEdge { start: start + translation, end: end + translation, normal })
        });
        let Some(last_edge) = edges.next_back() else { return };
        let mut vertex = last_edge.end;
        let mut previous_normal = last_edge.normal;
        let current = self.to_grid_point(vertex + previous_normal * distance);
        let mut curve = CurveBuilder { offsetter: self, current, emit };
        for OutlineEdge { start, end, normal } in edges.chain([last_edge]) {
            let turn = previous_normal.cross(normal);
            let offset_start = start + normal * distance;
            let is_convex = turn > 0.0 || (turn > U_TURN_THRESHOLD && previous_normal.dot(normal) < 0.0);
            if is_convex {
                // An arc that passes the top or bottom of its circle is split there.
                if previous_normal.x * normal.x < 0.0 {
                    curve.arc_to(vertex + Point::new(0.0, distance.copysign(previous_normal.x)), vertex);
                }
                curve.arc_to(offset_start, vertex);
            } else {
                // Passing through a concave vertex keeps the winding number positive, however short the edges are.
                curve.line_to(vertex);
                curve.line_to(offset_start);
            }
            curve.line_to(end + normal * distance);
            vertex = end;
            previous_normal = normal;
        }
    }

    fn to_grid_point(&self, point: Point) -> GridPoint {
        let row = point.y * self.scale.y - 0.5;
        GridPoint { column: point.x * self.scale.x, row, next_row: ((row + 1.0) as u32).min(self.row_count) }
    }
}

/// Converts path commands to scanline edges.
struct CurveBuilder<'a, F> {
    offsetter: &'a PolygonOffsetter,
    current: GridPoint,
    emit: F,
}

impl<F: FnMut(ScanlineEdge)> CurveBuilder<'_, F> {
    /// Moves to `end`. If that crosses any rows, returns an edge with its row range and direction set.
    fn move_to(&mut self, end: Point) -> Option<ScanlineEdge> {
        let previous_row = mem::replace(&mut self.current, self.offsetter.to_grid_point(end)).next_row;
        let next_row = self.current.next_row;
        (previous_row != next_row).then_some(ScanlineEdge {
            start_row: previous_row.min(next_row),
            end_row: previous_row.max(next_row),
            column: 0.0,
            slope: 0.0,
            rows_from_center: 0.0,
            arc_sign: 0,
            is_closing: previous_row < next_row,
        })
    }

    fn line_to(&mut self, end: Point) {
        let start = self.current;
        let Some(edge) = self.move_to(end) else { return };
        let slope = (self.current.column - start.column) / (self.current.row - start.row);
        let column = start.column + (f64::from(edge.start_row) - start.row) * slope;
        (self.emit)(ScanlineEdge { column, slope, ..edge });
    }

    /// Adds a counterclockwise arc around `center`. It must pass neither the top nor the bottom of the circle.
    fn arc_to(&mut self, end: Point, center: Point) {
        let Some(edge) = self.move_to(end) else { return };
        let center = self.offsetter.to_grid_point(center);
        let rows_from_center = (f64::from(edge.start_row) - center.row) as f32;
        let arc_sign = if edge.is_closing { 1 } else { -1 };
        (self.emit)(ScanlineEdge { column: center.column, rows_from_center, arc_sign, ..edge });
    }
}
