//! Run-length encoding of the free columns of each row.

use std::ops::Range;

/// One of the two horizontal edges of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    /// Adjacent to the previous row.
    Low,
    /// Adjacent to the next row.
    High,
}

impl Side {
    pub(super) fn opposite(self) -> Self {
        if self == Self::Low { Self::High } else { Self::Low }
    }

    /// Returns the index of the row on this side of `row`.
    pub(super) fn get_adjacent_row(self, row: i64) -> i64 {
        if self == Self::Low { row - 1 } else { row + 1 }
    }
}

/// Whether a slope block closes one side of a run in its first and last columns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ClosedEnds {
    pub(super) first: bool,
    pub(super) last: bool,
}

/// Consecutive free columns of one row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub(super) start: i32,
    pub(super) end: i32,
    /// Indexed by [`Side`].
    pub(super) closed_ends: [ClosedEnds; 2],
}

impl Run {
    pub(super) fn new(start: i32, end: i32) -> Self {
        Self { start, end, closed_ends: Default::default() }
    }

    /// Returns the columns in which a ship can leave the run through `side`.
    pub(super) fn get_opening(self, side: Side) -> Range<i32> {
        let closed = self.closed_ends[side as usize];
        self.start + i32::from(closed.first)..self.end - i32::from(closed.last)
    }

    /// Whether a ship can move through `side` into `other`, which is in the adjacent row on that side.
    pub(super) fn connects_to(self, side: Side, other: Self) -> bool {
        let opening = self.get_opening(side);
        let other_opening = other.get_opening(side.opposite());
        opening.start.max(other_opening.start) < opening.end.min(other_opening.end)
    }
}

/// Runs in row-major order.
pub(super) struct RunTable {
    pub(super) runs: Vec<Run>,
    /// The index in `runs` at which each row starts, followed by the end of the last row.
    pub(super) row_starts: Vec<usize>,
}

impl RunTable {
    pub(super) fn with_capacity(run_count: usize) -> Self {
        Self { runs: Vec::with_capacity(run_count), row_starts: vec![0] }
    }

    /// Appends the parts of `run` that are outside the sorted `covered_ranges` to the current row.
    pub(super) fn push_uncovered(&mut self, run: Run, covered_ranges: &[Range<i32>]) {
        let mut start = run.start;
        for columns in covered_ranges.iter().take_while(|columns| columns.start < run.end) {
            if start < columns.start {
                self.runs.push(Run::new(start, columns.start));
            }
            start = start.max(columns.end);
        }
        if start < run.end {
            self.runs.push(Run::new(start, run.end));
        }
    }

    pub(super) fn finish_row(&mut self) {
        self.row_starts.push(self.runs.len());
    }
}
