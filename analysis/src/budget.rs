//! A limit on geometric work. It counts steps instead of time, so results are the same on every machine.

use std::cell::Cell;
use std::error::Error;
use std::fmt;

/// The limit for a full-resolution result: several times the cost of 16,000 ordinary walls.
pub(crate) const FINE_STEP_LIMIT: usize = 64_000_000;
/// The limit for locating the gaps that explain a defect. If it is exceeded, the defect is reported without them.
pub(crate) const DETAIL_STEP_LIMIT: usize = 48_000_000;
/// The limit for all flight distances of a map.
pub(crate) const FLIGHT_STEP_LIMIT: usize = 256_000_000;
/// The limit for each low-resolution check.
pub(crate) const COARSE_STEP_LIMIT: usize = 24_000_000;

/// The error for a map whose walls are too many, too long or too far apart to analyze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OverBudget;

impl fmt::Display for OverBudget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the analysis exceeded its step limit")
    }
}

impl Error for OverBudget {}

/// The result of a computation that has a step limit.
pub type Budgeted<T> = Result<T, OverBudget>;

/// A step counter. One step is about the cost of sorting one wall crossing into its scanline.
pub(crate) struct Budget {
    remaining_steps: Cell<usize>,
}

impl Budget {
    pub(crate) fn new(step_limit: usize) -> Self {
        Self { remaining_steps: Cell::new(step_limit) }
    }

    pub(crate) fn remaining_steps(&self) -> usize {
        self.remaining_steps.get()
    }

    /// Subtracts `step_count`. If fewer steps remain, empties the budget and fails.
    pub(crate) fn spend(&self, step_count: usize) -> Budgeted<()> {
        let available = self.remaining_steps.get();
        self.remaining_steps.set(available.saturating_sub(step_count));
        if step_count <= available { Ok(()) } else { Err(OverBudget) }
    }
}
