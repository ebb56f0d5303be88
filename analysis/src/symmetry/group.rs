//! Decides which of a map's symmetries the author meant, and composes them.

use maplint_formats::geometry::Point;

use super::isometry::Isometry;
use super::teams::{TeamPermutation, find_team_orbit};

/// With more differences than this, a map is unfinished or was not meant to have the symmetry.
pub(super) const MAX_DIFFERENCE_COUNT: usize = 3;
/// Nine rotations with their reflections need 18 elements. Only a periodic pattern needs more than this.
const MAX_GROUP_SIZE: usize = 36;

/// A map of the world onto itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Transform {
    /// What happens to positions and directions. In a world that wraps, an image may lie outside the bounds.
    pub isometry: Isometry,
    /// What happens to owners.
    pub teams: TeamPermutation,
}

/// A transform that leaves the map unchanged, or nearly so.
#[derive(Clone, Debug, PartialEq)]
pub struct Symmetry {
    /// The transform. A rotation has the smallest angle of its order.
    pub transform: Transform,
    /// The center of a rotation, a point on the axis of a reflection, or for a translation the center of the world.
    pub center: Point,
    /// The number of differences. A difference and its counterparts count once.
    pub difference_count: usize,
    /// The extent of the differences, in a unit that is comparable only among the symmetries of one map.
    pub(super) difference_size: usize,
}

impl Transform {
    /// The transform that applies this one, then `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self { isometry: self.isometry.then(next.isometry), teams: self.teams.then(&next.teams) }
    }

    /// The transform that undoes this one.
    pub fn invert(&self) -> Self {
        Self { isometry: self.isometry.invert(), teams: self.teams.invert() }
    }
}

/// The symmetries to hold a map to.
pub(super) struct Selection<'a> {
    /// The exact symmetries, and the least broken of the others. Empty if none is broken.
    pub(super) symmetries: Vec<&'a Symmetry>,
    /// Whether the exact symmetries alone make the map fair. A difference may then be deliberate, and counts only if
    /// it contradicts a majority of its counterparts.
    pub(super) requires_majority: bool,
}

/// Selects the symmetries that the author most likely meant, in a map where `teams` play.
pub(super) fn select_symmetries<'a>(symmetries: &'a [Symmetry], teams: &[i32]) -> Selection<'a> {
    let (exact, mut broken): (Vec<&Symmetry>, Vec<&Symmetry>) =
        symmetries.iter().partition(|symmetry| symmetry.difference_count == 0);
    let min_size = broken.iter().map(|symmetry| symmetry.difference_size).min().unwrap_or(0);
    // One mistake breaks each symmetry to about the same extent.
    broken.retain(|symmetry| 2 * symmetry.difference_size <= 3 * min_size);

    let permutations: Vec<&TeamPermutation> = exact.iter().map(|symmetry| &symmetry.transform.teams).collect();
    let is_implied = |symmetry: &&Symmetry| {
        teams
            .iter()
            .all(|&team| find_team_orbit(team, &permutations).contains(&symmetry.transform.teams.map_team(team)))
    };
    let requires_majority = !exact.is_empty() && broken.iter().all(is_implied);
    if !broken.is_empty() {
        broken.extend(exact);
    }
    Selection { symmetries: broken, requires_majority }
}

/// The compositions of `generators`, the identity first. `is_same` compares two isometries of the same orientation.
///
/// A generator that would make the group larger than any map needs is left out.
pub(super) fn generate_group(generators: &[&Symmetry], is_same: impl Fn(Isometry, Isometry) -> bool) -> Vec<Transform> {
    let mut group = vec![Transform { isometry: Isometry::IDENTITY, teams: TeamPermutation::default() }];
    let mut accepted: Vec<&Transform> = Vec::new();
    for generator in generators {
        accepted.push(&generator.transform);
        let mut extended = group.clone();
        let mut index = 0;
        while index < extended.len() && extended.len() <= MAX_GROUP_SIZE {
            for factor in &accepted {
                let product = extended[index].then(factor);
                let is_equal = |other: &Transform| {
                    other.isometry.has_same_orientation(product.isometry) && is_same(other.isometry, product.isometry)
                };
                if !extended.iter().any(is_equal) {
                    extended.push(product);
                }
            }
            index += 1;
        }
        if extended.len() <= MAX_GROUP_SIZE {
            group = extended;
        } else {
            accepted.pop();
        }
    }
    group
}
