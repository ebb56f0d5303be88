//! The symmetry of a map that is made of polygons: a level or an XPilot NG map.

mod detection;
mod differences;
mod matcher;
mod object_differences;
mod objects;
mod result;
mod wall_differences;
mod walls;
mod world;

use maplint_formats::scene::Scene;
use matcher::{Matcher, ShapeSymmetry};
pub use result::{Counterpart, Element, Mismatch, ShapeDifference, Site, Vacancy};

use super::group::{MAX_DIFFERENCE_COUNT, Symmetry, generate_group, select_symmetries};
use crate::budget::{Budget, Budgeted};

/// Enough for the eight symmetries of a square arena with 16,000 walls.
const STEP_LIMIT: usize = 96_000_000;

/// The symmetries of a scene, and the differences from the intended ones.
pub(super) struct ShapeResult {
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) differences: Vec<ShapeDifference>,
}

/// Analyzes the walls and objects of `scene`, in which `teams` play.
pub(super) fn analyze_shapes(scene: &Scene, teams: &[i32]) -> Budgeted<ShapeResult> {
    let budget = Budget::new(STEP_LIMIT);
    let matcher = Matcher::new(scene, &budget);
    let mut found = detection::find_symmetries(&matcher)?;
    accept_implied_symmetries(&matcher, &mut found);
    let symmetries: Vec<Symmetry> = found.iter().map(|found| found.symmetry.clone()).collect();
    let selection = select_symmetries(&symmetries, teams);
    let selected: Vec<_> = found.iter().filter(|found| selection.symmetries.contains(&&found.symmetry)).collect();
    let mut differences = differences::find_differences(&matcher, &selected)?.unwrap_or_default();
    let may_be_deliberate =
        selection.requires_majority && differences.iter().any(|difference| !difference.has_majority);
    if may_be_deliberate || differences.len() > MAX_DIFFERENCE_COUNT {
        differences.clear();
    }
    Ok(ShapeResult { symmetries, differences })
}

/// Marks each product of exact symmetries as exact. Errors within the tolerance can add up to more in a product.
fn accept_implied_symmetries(matcher: &Matcher, found: &mut [ShapeSymmetry]) {
    let symmetries = found.iter().map(|found| &found.symmetry);
    let exact: Vec<&Symmetry> = symmetries.filter(|symmetry| symmetry.difference_count == 0).collect();
    let group = generate_group(&exact, |first, second| matcher.is_same_isometry(first, second));
    for ShapeSymmetry { symmetry, has_unmatched_objects, unmatched_edges } in found {
        if group.iter().any(|product| matcher.is_same_isometry(product.isometry, symmetry.transform.isometry)) {
            symmetry.difference_count = 0;
            symmetry.difference_size = 0;
            *has_unmatched_objects = false;
            unmatched_edges.clear();
        }
    }
}
