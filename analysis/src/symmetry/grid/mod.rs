//! The symmetry of a map that is made of blocks.

mod detection;
mod differences;
mod pattern;

pub use differences::{CellChange, GridDifference};
use maplint_formats::scene::Grid;

use super::group::{MAX_DIFFERENCE_COUNT, Symmetry, select_symmetries};

/// The symmetries of a grid, and the places that break the intended ones.
pub(super) struct GridResult {
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) differences: Vec<GridDifference>,
}

/// Analyzes `grid`, in which `teams` play.
pub(super) fn analyze_grid(grid: &Grid, wraps: bool, teams: &[i32]) -> GridResult {
    let pattern = pattern::Pattern::new(grid, wraps);
    let found = detection::find_symmetries(&pattern);
    let symmetries: Vec<Symmetry> = found.iter().map(|found| found.symmetry.clone()).collect();
    let selection = select_symmetries(&symmetries, teams);
    let selected: Vec<_> = found.iter().filter(|found| selection.symmetries.contains(&&found.symmetry)).collect();
    let mut differences = differences::find_differences(&pattern, &selected);
    let may_be_deliberate =
        selection.requires_majority && differences.iter().any(|difference| !difference.has_majority);
    if may_be_deliberate || differences.len() > MAX_DIFFERENCE_COUNT {
        differences.clear();
    }
    GridResult { symmetries, differences }
}
