//! The positions that a ship's center can occupy, as runs of free columns that are labeled by connected region.

use std::ops::Range;

use maplint_formats::geometry::{Point, Rect};
use maplint_formats::scene::Boundary;

use super::disjoint_sets::DisjointSets;
use super::raster_grid::RasterGrid;
use super::run::{Run, RunTable, Side};

/// The number of runs on each side of the expected index that a neighbor search tries before the whole row.
const NEIGHBOR_WINDOW_RADIUS: usize = 3;

/// The index of a connected component of a [`FreeSpace`].
pub(crate) type RegionId = usize;

/// A position in a run.
#[derive(Clone, Copy)]
pub(crate) struct RunPoint {
    pub(crate) run_index: usize,
    pub(crate) position: Point,
}

/// The common representation of the free space of block grids and of polygons.
pub(crate) struct FreeSpace {
    pub(crate) grid: RasterGrid,
    pub(super) runs: Vec<Run>,
    row_starts: Vec<usize>,
    /// The region of each run.
    regions: Vec<u32>,
    /// The number of cells in each region.
    region_areas: Vec<u64>,
}

impl FreeSpace {
    /// Labels the regions of `table`.
    ///
    /// In a wrapping world, `can_wrap_row` returns whether a ship can move between a row's last and first columns.
    pub(super) fn new(grid: RasterGrid, table: RunTable, can_wrap_row: impl Fn(usize) -> bool) -> Self {
        let RunTable { runs, row_starts } = table;
        let mut space = Self { grid, runs, row_starts, regions: Vec::new(), region_areas: Vec::new() };
        let mut sets = DisjointSets::new(space.runs.len());
        for row in 1..grid.row_count {
            space.connect_rows(&mut sets, row - 1, row);
        }
        if grid.boundary == Boundary::Wraps && grid.row_count > 0 {
            space.connect_rows(&mut sets, grid.row_count - 1, 0);
            for row in 0..grid.row_count {
                let run_indices = space.get_row_runs(row as i64);
                if let [first, .., last] = space.runs[run_indices.clone()]
                    && first.start == 0
                    && last.end == grid.column_count
                    && can_wrap_row(row)
                {
                    sets.merge_sets(run_indices.start, run_indices.end - 1);
                }
            }
        }
        space.regions = sets.into_labels(|run_index, region| {
            if region == space.region_areas.len() {
                space.region_areas.push(0);
            }
            let run = space.runs[run_index];
            space.region_areas[region] += (run.end - run.start) as u64;
        });
        space
    }

    fn connect_rows(&self, sets: &mut DisjointSets, low_row: usize, high_row: usize) {
        let mut low_indices = self.get_row_runs(low_row as i64);
        let mut high_indices = self.get_row_runs(high_row as i64);
        while !low_indices.is_empty() && !high_indices.is_empty() {
            let low_run = self.runs[low_indices.start];
            let high_run = self.runs[high_indices.start];
            if low_run.connects_to(Side::High, high_run) {
                sets.merge_sets(low_indices.start, high_indices.start);
            }
            low_indices.start += usize::from(low_run.end <= high_run.end);
            high_indices.start += usize::from(high_run.end <= low_run.end);
        }
    }

    pub(crate) fn region_count(&self) -> usize {
        self.region_areas.len()
    }

    /// Returns the number of cells in `region`.
    pub(crate) fn get_region_area(&self, region: RegionId) -> u64 {
        self.region_areas[region]
    }

    /// The unbounded region around the walls of an open world. The grid has a free margin, so it has the first run.
    pub(crate) fn outside_region(&self) -> Option<RegionId> {
        (self.grid.boundary == Boundary::Open).then_some(0)
    }

    /// Whether `point` is in the outside region. The world must be open.
    pub(crate) fn is_outside(&self, point: Point) -> bool {
        self.find_region(point) == self.outside_region()
    }

    pub(crate) fn get_region(&self, run_index: usize) -> RegionId {
        self.regions[run_index] as RegionId
    }

    /// Returns the region that contains `point`, or `None` if a ship's center cannot be there.
    pub(crate) fn find_region(&self, point: Point) -> Option<RegionId> {
        if let Some(run_index) = self.find_run(point) {
            return Some(self.get_region(run_index));
        }
        let outside_region = self.outside_region()?;
        let interior = self.grid.bounds().inflate(-self.grid.row_height);
        if interior.overlaps(Rect::from_points([point])) { None } else { Some(outside_region) }
    }

    /// Returns the index of the run that contains `point`.
    pub(super) fn find_run(&self, point: Point) -> Option<usize> {
        let point = self.grid.wrap_point(point);
        let column = self.grid.x_to_column(point.x);
        self.find_overlapping_runs(self.grid.y_to_row(point.y), column..column.saturating_add(1)).next()
    }

    /// Returns the indices of the runs of `row`. The range is empty if `row` is outside the grid.
    pub(super) fn get_row_runs(&self, row: i64) -> Range<usize> {
        match usize::try_from(row) {
            Ok(row) if row < self.grid.row_count => self.row_starts[row]..self.row_starts[row + 1],
            _ => 0..0,
        }
    }

    pub(super) fn find_row_of_run(&self, run_index: usize) -> i64 {
        self.row_starts.partition_point(|&start| start <= run_index) as i64 - 1
    }

    /// Returns the indices of the runs of `row` that overlap `columns`.
    pub(crate) fn find_overlapping_runs(&self, row: i64, columns: Range<i32>) -> Range<usize> {
        self.narrow_to_overlapping(self.get_row_runs(row), columns)
    }

    fn narrow_to_overlapping(&self, run_indices: Range<usize>, columns: Range<i32>) -> Range<usize> {
        let runs = &self.runs[run_indices.clone()];
        let skipped_count = runs.partition_point(|run| run.end <= columns.start);
        let overlapping_count = runs[skipped_count..].iter().take_while(|run| run.start < columns.end).count();
        let start = run_indices.start + skipped_count;
        start..start + overlapping_count
    }

    /// Iterates over the runs that a ship can enter through `side` of the run at `run_index`, which is in `row`.
    ///
    /// Runs across the edge of a wrapping world are not included.
    pub(super) fn iter_neighbors(
        &self,
        run_index: usize,
        row: i64,
        side: Side,
    ) -> impl DoubleEndedIterator<Item = usize> {
        let run = self.runs[run_index];
        let adjacent = self.get_row_runs(side.get_adjacent_row(row));
        // Adjacent rows are similar, so the neighbors usually have about the same index within their row.
        let expected_index = adjacent.start + run_index - self.get_row_runs(row).start;
        let window_start = expected_index.saturating_sub(NEIGHBOR_WINDOW_RADIUS).clamp(adjacent.start, adjacent.end);
        let window_end = (expected_index + NEIGHBOR_WINDOW_RADIUS).min(adjacent.end);
        let is_window_sufficient = (window_start == adjacent.start || self.runs[window_start - 1].end <= run.start)
            && (window_end == adjacent.end || self.runs[window_end].start >= run.end);
        let candidates = if is_window_sufficient { window_start..window_end } else { adjacent };
        let overlapping = self.narrow_to_overlapping(candidates, run.start..run.end);
        overlapping.filter(move |&other_index| run.connects_to(side, self.runs[other_index]))
    }

    /// Iterates over the points at which runs touch the edge of the grid: first and last row, then both sides.
    pub(crate) fn iter_border_runs(&self) -> impl Iterator<Item = RunPoint> {
        let bounds = self.grid.bounds();
        let last_row = self.grid.row_count as i64 - 1;
        self.iter_run_midpoints(0, bounds.min.y)
            .chain(self.iter_run_midpoints(last_row, bounds.max.y))
            .chain((0..=last_row).flat_map(move |row| self.find_side_contacts(row, bounds)).flatten())
    }

    fn iter_run_midpoints(&self, row: i64, y: f64) -> impl Iterator<Item = RunPoint> {
        self.get_row_runs(row).map(move |run_index| {
            let run = self.runs[run_index];
            RunPoint { run_index, position: Point::new(self.grid.column_to_x(run.start.midpoint(run.end)), y) }
        })
    }

    /// Returns the points at which `row` is free at the left and right edges of `bounds`.
    fn find_side_contacts(&self, row: i64, bounds: Rect) -> [Option<RunPoint>; 2] {
        let y = self.grid.row_to_y(row);
        let left = self.get_row_runs(row).next().filter(|&index| self.runs[index].start == 0);
        let right = self.get_row_runs(row).next_back().filter(|&index| self.runs[index].end == self.grid.column_count);
        [
            left.map(|run_index| RunPoint { run_index, position: Point::new(bounds.min.x, y) }),
            right.map(|run_index| RunPoint { run_index, position: Point::new(bounds.max.x, y) }),
        ]
    }

    /// Iterates over the nearest point of each run within `radius` of `center`.
    ///
    /// In a wrapping world the points are not wrapped, so their distance from `center` is the true distance.
    pub(crate) fn iter_runs_within(&self, center: Point, radius: f64) -> impl Iterator<Item = RunPoint> {
        let grid = &self.grid;
        let radius =
            if grid.boundary == Boundary::Wraps { radius.min(grid.bounds().max_side_length()) } else { radius };
        grid.iter_translations(Rect::from_points([center]).inflate(radius)).flat_map(move |translation| {
            let points = self.iter_runs_in_circle(center + translation, radius);
            points.map(move |point| RunPoint { position: point.position - translation, ..point })
        })
    }

    fn iter_runs_in_circle(&self, center: Point, radius: f64) -> impl Iterator<Item = RunPoint> {
        let first_row = self.grid.y_to_row(center.y - radius).max(0);
        let last_row = self.grid.y_to_row(center.y + radius).min(self.grid.row_count as i64);
        (first_row..=last_row).flat_map(move |row| self.iter_runs_in_chord(row, center, radius))
    }

    fn iter_runs_in_chord(&self, row: i64, center: Point, radius: f64) -> impl Iterator<Item = RunPoint> {
        let grid = &self.grid;
        let y = grid.row_to_y(row);
        let row_distance = ((y - center.y).abs() - grid.row_height / 2.0).max(0.0);
        let half_chord = (radius * radius - row_distance * row_distance).max(0.0).sqrt();
        let columns =
            grid.x_to_column(center.x - half_chord)..grid.x_to_column(center.x + half_chord).saturating_add(1);
        self.find_overlapping_runs(row, columns).map(move |run_index| RunPoint {
            run_index,
            position: Point::new(self.clamp_to_run(run_index, center.x), y),
        })
    }

    /// Clamps `x` to the range between the centers of a run's first and last columns.
    pub(crate) fn clamp_to_run(&self, run_index: usize, x: f64) -> f64 {
        let run = self.runs[run_index];
        let half_column = self.grid.column_width / 2.0;
        x.min(self.grid.column_to_x(run.end) - half_column).max(self.grid.column_to_x(run.start) + half_column)
    }
}
