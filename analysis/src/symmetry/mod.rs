//! Detects the symmetries of a map, and the few differences that break them.

mod grid;
mod group;
mod isometry;
mod shapes;
mod teams;

pub use grid::{CellChange, GridDifference};
pub use group::{Symmetry, Transform};
pub use isometry::{Isometry, SymmetryKind};
use maplint_formats::scene::{Boundary, Scene};
pub use shapes::{Counterpart, Element, Mismatch, ShapeDifference, Site, Vacancy};
pub use teams::TeamPermutation;

use crate::budget::Budgeted;

/// The symmetries of a map.
#[derive(Clone, Debug, Default)]
pub struct SymmetryResult {
    /// Every symmetry that the map has exactly or with a few differences.
    pub symmetries: Vec<Symmetry>,
    /// Where a block map breaks its intended symmetry. Empty if the map is fair as it is.
    pub grid_differences: Vec<GridDifference>,
    /// Where a level or polygon map breaks its intended symmetry. Empty if the map is fair as it is.
    pub shape_differences: Vec<ShapeDifference>,
}

/// Finds the symmetries of `scene`.
pub(crate) fn analyze_symmetry(scene: &Scene) -> Budgeted<SymmetryResult> {
    let teams: Vec<i32> = scene.teams.iter().map(|team| team.number).collect();
    if let Some(grid) = &scene.grid {
        let grid::GridResult { symmetries, differences } =
            grid::analyze_grid(grid, scene.boundary == Boundary::Wraps, &teams);
        return Ok(SymmetryResult { symmetries, grid_differences: differences, shape_differences: Vec::new() });
    }
    let shapes::ShapeResult { symmetries, differences } = shapes::analyze_shapes(scene, &teams)?;
    Ok(SymmetryResult { symmetries, grid_differences: Vec::new(), shape_differences: differences })
}
