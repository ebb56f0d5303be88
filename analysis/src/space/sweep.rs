//! Computes the free space between polygons with a scanline sweep.
//!
//! Each outline is offset by the ship's radius, and a point is free if its winding number is zero. Unlike a polygon
//! union, the sweep never intersects walls with each other, so its cost is linear however much they overlap.

use std::ops::Range;

use maplint_formats::geometry::{Point, Rect};
use maplint_formats::scene::Solid;

use super::bucket_queue::BucketQueue;
use super::free_space::FreeSpace;
use super::offset::{PolygonOffsetter, ScanlineEdge};
use super::raster_grid::RasterGrid;
use super::run::{Run, RunTable};
use crate::budget::{Budget, Budgeted};

const STEPS_PER_ROW: usize = 8;
const STEPS_PER_RUN: usize = 3;
const STEPS_PER_VERTEX: usize = 48;
const MAX_RESERVED_RUN_COUNT: usize = 1 << 22;

/// Computes the part of `grid` that is farther than `offset_distance` from all `solids`.
pub(crate) fn compute_free_space<'a>(
    grid: RasterGrid,
    solids: impl Iterator<Item = &'a Solid>,
    offset_distance: f64,
    budget: &Budget,
) -> Budgeted<FreeSpace> {
    let mut sweep = Sweep::new(grid, offset_distance, budget);
    for solid in solids {
        sweep.add_outline(&solid.outline)?;
    }
    let mut table = RunTable::with_capacity(sweep.estimated_run_count.min(MAX_RESERVED_RUN_COUNT));
    sweep.scan_rows(0..grid.row_count, |_, covered_ranges| {
        table.push_uncovered(Run::new(0, grid.column_count), covered_ranges);
        table.finish_row();
        Ok(())
    })?;
    Ok(FreeSpace::new(grid, table, |_| true))
}

/// One copy of an outline. A wrapping world needs a copy for each tile that the outline overlaps.
struct OutlineInstance<'a> {
    outline: &'a [Point],
    translation: Point,
    rows: Range<usize>,
}

/// A set of outlines to scan. Each is offset only when the scan reaches its first row.
pub(crate) struct Sweep<'a> {
    grid: RasterGrid,
    offsetter: PolygonOffsetter,
    budget: &'a Budget,
    instances: Vec<OutlineInstance<'a>>,
    /// Usually an overestimate, because many crossings are inside other walls.
    estimated_run_count: usize,
    /// The number of outlines that cover the whole of a wrapping world. They have no edges to offset.
    background_count: i32,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(grid: RasterGrid, offset_distance: f64, budget: &'a Budget) -> Self {
        let offsetter = PolygonOffsetter::new(&grid, offset_distance);
        Self {
            grid,
            offsetter,
            budget,
            instances: Vec::new(),
            estimated_run_count: grid.row_count,
            background_count: 0,
        }
    }

    /// Adds `outline`. It is a hole if its area is negative, and a wall of zero thickness if it has two points.
    pub(crate) fn add_outline(&mut self, outline: &'a [Point]) -> Budgeted<()> {
        if self.grid.is_background(outline) {
            self.background_count += 1;
            return Ok(());
        }
        let extent = Rect::from_points(outline.iter().copied());
        for tile_translation in self.grid.iter_translations(extent.inflate(self.offsetter.distance)) {
            let translation = tile_translation - self.grid.origin;
            let crossing_count = self.offsetter.count_crossings(outline, translation);
            self.budget.spend(STEPS_PER_VERTEX * (outline.len() + 1) + crossing_count)?;
            let rows = self.offsetter.compute_row_range(extent, translation);
            if !rows.is_empty() {
                self.estimated_run_count += rows.len() + crossing_count / 2;
                self.instances.push(OutlineInstance { outline, translation, rows });
            }
        }
        Ok(())
    }

    /// Returns a range of rows that contains all offset outlines.
    pub(crate) fn compute_row_range(&self) -> Range<usize> {
        let start = self.instances.iter().map(|instance| instance.rows.start).min().unwrap_or(0);
        let end = self.instances.iter().map(|instance| instance.rows.end).max().unwrap_or(0);
        start..end
    }

    /// Calls `visit` with each of `rows` and its covered column ranges, in ascending order.
    ///
    /// `rows` must contain [`Sweep::compute_row_range`].
    pub(crate) fn scan_rows(
        self,
        rows: Range<usize>,
        mut visit: impl FnMut(i64, &[Range<i32>]) -> Budgeted<()>,
    ) -> Budgeted<()> {
        self.budget.spend(STEPS_PER_ROW * rows.len())?;
        let mut pending_outlines = BucketQueue::new(rows.clone());
        for instance in &self.instances {
            pending_outlines.push(instance.rows.start, instance);
        }
        let mut pending_edges = BucketQueue::new(rows.clone());
        let mut active_edges = Vec::new();
        let mut crossings = Vec::new();
        let mut covered_ranges = Vec::new();
        // While all active edges are vertical, each row equals the previous one until an edge starts or ends.
        let mut next_changed_row = 0;
        for row in rows {
            while let Some(instance) = pending_outlines.pop(row) {
                let enqueue_edge = |edge: ScanlineEdge| pending_edges.push(edge.start_row as usize, edge);
                self.offsetter.offset_outline(instance.outline, instance.translation, enqueue_edge);
            }
            while let Some(edge) = pending_edges.pop(row) {
                active_edges.push(edge);
                next_changed_row = row;
            }
            if row >= next_changed_row {
                next_changed_row = self.advance_edges(row, &mut active_edges, &mut crossings);
                crossings.sort_unstable();
                self.apply_winding_rule(&crossings, &mut covered_ranges);
            }
            self.budget.spend(STEPS_PER_RUN * covered_ranges.len())?;
            visit(row as i64, &covered_ranges)?;
        }
        Ok(())
    }

    /// Replaces `crossings` with those of `edges` in `row`, steps `edges` to the next row, and removes those that end.
    ///
    /// A crossing is `column << 1 | is_closing`. Openings therefore sort first within a column, and abutting walls
    /// leave no gap. Returns a row before which the crossings stay the same, unless an edge is added.
    fn advance_edges(&self, row: usize, edges: &mut Vec<ScanlineEdge>, crossings: &mut Vec<i32>) -> usize {
        let PolygonOffsetter { scale, distance, .. } = self.offsetter;
        let squared_radius_in_rows = (distance * scale.y).powi(2) as f32;
        let columns_per_row = (scale.x / scale.y) as f32;
        let mut retained_count = 0;
        let mut next_changed_row = usize::MAX;
        crossings.clear();
        // This is the hottest loop of the analysis, so it avoids branches.
        for index in 0..edges.len() {
            let edge = edges[index];
            let half_chord = (squared_radius_in_rows - edge.rows_from_center * edge.rows_from_center).abs().sqrt();
            let arc_offset = f32::from(edge.arc_sign) * columns_per_row * half_chord;
            let column = ((edge.column + f64::from(arc_offset)) as i32).clamp(0, self.grid.column_count);
            crossings.push(column << 1 | i32::from(edge.is_closing));
            edges[retained_count] = ScanlineEdge {
                column: edge.column + edge.slope,
                rows_from_center: edge.rows_from_center + 1.0,
                ..edge
            };
            retained_count += usize::from(edge.end_row as usize > row + 1);
            let is_vertical = (edge.slope == 0.0) & (edge.arc_sign == 0);
            // A vertical edge must be processed in its last row, which removes it.
            next_changed_row = next_changed_row.min(if is_vertical { edge.end_row as usize - 1 } else { 0 });
        }
        edges.truncate(retained_count);
        next_changed_row
    }

    /// Replaces `covered_ranges` with the columns in which the sorted `crossings` give a positive winding number.
    fn apply_winding_rule(&self, crossings: &[i32], covered_ranges: &mut Vec<Range<i32>>) {
        covered_ranges.clear();
        let mut winding_number = self.background_count;
        let mut start = 0;
        for &crossing in crossings {
            let column = crossing >> 1;
            let closing_bit = crossing & 1;
            start = if winding_number == 0 { column } else { start };
            winding_number += 1 - 2 * closing_bit;
            if winding_number == 0 && closing_bit == 1 && start < column {
                covered_ranges.push(start..column);
            }
        }
        if winding_number > 0 {
            covered_ranges.push(start..self.grid.column_count);
        }
    }

    /// Returns the part of `space` that the offset outlines do not cover.
    pub(crate) fn subtract_from(self, space: &FreeSpace) -> Budgeted<FreeSpace> {
        self.budget.spend(2 * space.runs.len())?;
        let mut table = RunTable::with_capacity(0);
        self.scan_rows(0..space.grid.row_count, |row, covered_ranges| {
            for &run in &space.runs[space.get_row_runs(row)] {
                table.push_uncovered(run, covered_ranges);
            }
            table.finish_row();
            Ok(())
        })?;
        Ok(FreeSpace::new(space.grid, table, |_| true))
    }
}
