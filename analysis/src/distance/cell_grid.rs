//! A uniform grid of wall edges that may wrap, and the clearance tests that use it.

use std::ops::RangeInclusive;

use maplint_formats::geometry::{Point, Rect, Segment, intersect_segments};

use crate::budget::{Budget, Budgeted, OverBudget};

const MAX_CELLS_PER_AXIS: f64 = 1024.0;
const STEPS_PER_INDEXED_EDGE: usize = 32;
/// The fraction of its radius by which a ship may overlap a wall, which absorbs rounding errors.
pub(super) const RELATIVE_TOLERANCE: f64 = 1e-6;

/// A cell of a [`CellLayout`].
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) index: usize,
    /// The translation from the world's bounds to the copy of the world that contains the cell.
    pub(super) offset: Point,
}

/// The division of a rectangle into cells. Columns and rows outside it repeat if the world wraps.
#[derive(Clone, Copy)]
pub(super) struct CellLayout {
    pub(super) bounds: Rect,
    pub(super) wraps: bool,
    pub(super) cell_size: Point,
    pub(super) column_count: i64,
    pub(super) row_count: i64,
}

impl CellLayout {
    fn new(bounds: Rect, wraps: bool, preferred_cell_size: f64) -> Self {
        let size = bounds.size();
        let count_cells = |length: f64| (length / preferred_cell_size).ceil().clamp(1.0, MAX_CELLS_PER_AXIS);
        let column_count = count_cells(size.x);
        let row_count = count_cells(size.y);
        let cell_size = Point::new(size.x / column_count, size.y / row_count);
        Self { bounds, wraps, cell_size, column_count: column_count as i64, row_count: row_count as i64 }
    }

    pub(super) fn x_to_column(&self, x: f64) -> i64 {
        floor_to_integer((x - self.bounds.min.x) / self.cell_size.x)
    }

    pub(super) fn y_to_row(&self, y: f64) -> i64 {
        floor_to_integer((y - self.bounds.min.y) / self.cell_size.y)
    }

    /// Returns `None` outside a world that does not wrap.
    pub(super) fn get_cell(&self, column: i64, row: i64) -> Option<Cell> {
        if (0..self.column_count).contains(&column) && (0..self.row_count).contains(&row) {
            return Some(Cell { index: (row * self.column_count + column) as usize, offset: Point::default() });
        }
        if !self.wraps {
            return None;
        }
        let index = row.rem_euclid(self.row_count) * self.column_count + column.rem_euclid(self.column_count);
        let size = self.bounds.max - self.bounds.min;
        let offset = Point::new(
            column.div_euclid(self.column_count) as f64 * size.x,
            row.div_euclid(self.row_count) as f64 * size.y,
        );
        Some(Cell { index: index as usize, offset })
    }

    pub(super) fn find_cell(&self, point: Point) -> Option<Cell> {
        self.get_cell(self.x_to_column(point.x), self.y_to_row(point.y))
    }

    /// Iterates over the cells within `margin` of `segment`, in order from its start.
    fn iter_cells(&self, (start, end): Segment, margin: f64) -> impl Iterator<Item = Cell> {
        let direction = end - start;
        let columns = self.x_to_column(start.x.min(end.x) - margin)..=self.x_to_column(start.x.max(end.x) + margin);
        iter_directed(columns, direction.x).flat_map(move |column| {
            let left = self.bounds.min.x + column as f64 * self.cell_size.x;
            let mut fractions = [0.0, 1.0];
            if direction.x != 0.0 {
                let sides = [left - margin, left + self.cell_size.x + margin];
                fractions = sides.map(|x| ((x - start.x) / direction.x).clamp(0.0, 1.0));
            }
            let [first_y, last_y] = fractions.map(|fraction| start.y + direction.y * fraction);
            let rows = self.y_to_row(first_y.min(last_y) - margin)..=self.y_to_row(first_y.max(last_y) + margin);
            iter_directed(rows, direction.y).filter_map(move |row| self.get_cell(column, row))
        })
    }
}

/// Equals `value.floor() as i64`, but needs no library call on baseline x86-64.
fn floor_to_integer(value: f64) -> i64 {
    let truncated = value as i64;
    truncated.saturating_sub(i64::from(truncated as f64 > value))
}

/// Iterates over `range`, in descending order if `direction` is negative.
fn iter_directed(range: RangeInclusive<i64>, direction: f64) -> impl Iterator<Item = i64> {
    let first = *range.start();
    let last = *range.end();
    (0..last - first + 1).map(move |step| if direction < 0.0 { last - step } else { first + step })
}

/// A list of items for each cell, stored contiguously.
pub(super) struct Buckets<T> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T: Copy + Default> Buckets<T> {
    /// Groups `entries`, which pair a cell index with an item, by counting sort.
    pub(super) fn new(layout: &CellLayout, entries: &[(usize, T)]) -> Self {
        let mut starts = vec![0; (layout.column_count * layout.row_count) as usize + 1];
        for &(cell_index, _) in entries {
            starts[cell_index] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut items = vec![T::default(); entries.len()];
        for &(cell_index, item) in entries.iter().rev() {
            starts[cell_index] -= 1;
            items[starts[cell_index]] = item;
        }
        Self { starts, items }
    }

    pub(super) fn get_items(&self, cell: Cell) -> &[T] {
        &self.items[self.starts[cell.index]..self.starts[cell.index + 1]]
    }
}

/// The wall edges within a ship's radius of each cell.
pub(super) struct EdgeGrid {
    pub(super) layout: CellLayout,
    pub(super) edges: Buckets<Segment>,
    pub(super) ship_radius: f64,
}

impl EdgeGrid {
    pub(super) fn new(
        edges: &[Segment],
        bounds: Rect,
        wraps: bool,
        ship_radius: f64,
        budget: &Budget,
    ) -> Budgeted<Self> {
        // Beyond this distance from the origin, rounding errors exceed the tolerance.
        let max_coordinate = 1e8 * ship_radius;
        let is_in_range = |point: Point| point.x.abs() < max_coordinate && point.y.abs() < max_coordinate;
        let size = bounds.size();
        let has_valid_bounds = is_in_range(bounds.min) && is_in_range(bounds.max) && size.x * size.y > 0.0;
        if !has_valid_bounds || !edges.iter().all(|&(start, end)| is_in_range(start) && is_in_range(end)) {
            return Err(OverBudget);
        }
        let edge_spacing = (size.x * size.y / edges.len().max(1) as f64).sqrt();
        let layout = CellLayout::new(bounds, wraps, (1.5 * edge_spacing).max(4.0 * ship_radius));
        let mut entries = Vec::new();
        for &(start, end) in edges {
            for cell in layout.iter_cells((start, end), ship_radius) {
                budget.spend(STEPS_PER_INDEXED_EDGE)?;
                entries.push((cell.index, (start - cell.offset, end - cell.offset)));
            }
        }
        Ok(Self { layout, edges: Buckets::new(&layout, &entries), ship_radius })
    }

    fn get_min_squared_clearance(&self) -> f64 {
        (self.ship_radius * (1.0 - RELATIVE_TOLERANCE)).powi(2)
    }

    /// Whether a ship at `point` overlaps no wall edge. That is also true deep inside a wall, where no path leads.
    pub(super) fn is_point_clear(&self, point: Point, budget: &Budget) -> Budgeted<bool> {
        let Some(cell) = self.layout.find_cell(point) else { return Ok(true) };
        let edges = self.edges.get_items(cell);
        budget.spend(1 + edges.len())?;
        let limit = self.get_min_squared_clearance();
        Ok(edges.iter().all(|&edge| compute_squared_distance(point - cell.offset, edge) >= limit))
    }

    /// Whether a ship can fly along `segment`.
    pub(super) fn is_segment_clear(&self, segment: Segment, budget: &Budget) -> Budgeted<bool> {
        let limit = self.get_min_squared_clearance();
        let is_blocked = self.has_matching_edge(segment, budget, |segment, edge| is_within(segment, edge, limit))?;
        Ok(!is_blocked)
    }

    /// Whether `segment` intersects a wall edge.
    pub(super) fn crosses_edge(&self, segment: Segment, budget: &Budget) -> Budgeted<bool> {
        self.has_matching_edge(segment, budget, |segment, edge| intersect_segments(segment, edge).is_some())
    }

    /// Whether `predicate` holds for `segment` and an edge near it, both translated to the same copy of the world.
    fn has_matching_edge(
        &self,
        segment: Segment,
        budget: &Budget,
        predicate: impl Fn(Segment, Segment) -> bool,
    ) -> Budgeted<bool> {
        for cell in self.layout.iter_cells(segment, 0.0) {
            let edges = self.edges.get_items(cell);
            budget.spend(1 + edges.len())?;
            let translated = (segment.0 - cell.offset, segment.1 - cell.offset);
            if edges.iter().any(|&edge| predicate(translated, edge)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether the squared distance between `segment` and `edge` is less than `squared_limit`.
fn is_within(segment: Segment, edge: Segment, squared_limit: f64) -> bool {
    let direction = segment.1 - segment.0;
    let start_side = direction.cross(edge.0 - segment.0);
    let end_side = direction.cross(edge.1 - segment.0);
    let is_on_one_side = start_side * end_side > 0.0;
    if is_on_one_side && start_side.abs().min(end_side.abs()).powi(2) >= squared_limit * direction.dot(direction) {
        return false;
    }
    let crosses = start_side * end_side < 0.0 && intersect_segments(segment, edge).is_some();
    crosses
        || [edge.0, edge.1].into_iter().any(|point| compute_squared_distance(point, segment) < squared_limit)
        || [segment.0, segment.1].into_iter().any(|point| compute_squared_distance(point, edge) < squared_limit)
}

fn compute_squared_distance(point: Point, segment: Segment) -> f64 {
    let difference = point - find_nearest_point(point, segment);
    difference.dot(difference)
}

/// Returns the point of a segment that is nearest to `point`.
pub(super) fn find_nearest_point(point: Point, (start, end): Segment) -> Point {
    let direction = end - start;
    let squared_length = direction.dot(direction).max(f64::MIN_POSITIVE);
    start + direction * ((point - start).dot(direction) / squared_length).clamp(0.0, 1.0)
}
