//! Finds the holes in an arena's outer walls, by closing a gap on each escape route until none remains.

use maplint_formats::geometry::Point;

use super::result::Hole;
use crate::budget::{Budget, Budgeted};
use crate::space::free_space::FreeSpace;
use crate::space::gap::{Gap, close_gaps, find_gaps_on_route};
use crate::space::route::find_route_to_border;
use crate::space::wall_index::WallIndex;

const MAX_HOLE_COUNT: usize = 8;
/// The number of gaps at the end of a route that are candidates for the hole.
const MAX_CANDIDATE_COUNT: usize = 4;
/// An inner gap replaces an outer one only if it is narrower by at least this many scene units.
const MIN_WIDTH_IMPROVEMENT: f64 = 1.0;
/// An alternative set of holes must enclose more than this fraction of the area.
const MIN_AREA_FRACTION: f64 = 0.75;
/// The limit of the squared total width of the holes, divided by the enclosed area.
const MAX_OPENING_RATIO: f64 = 3.0;

/// A set of holes, and the free space after closing them.
pub(super) struct Enclosure {
    pub(super) holes: Vec<Hole>,
    pub(super) space: FreeSpace,
}

/// A gap, and the free space after closing it.
struct ClosedGap {
    gap: Gap,
    space: FreeSpace,
}

pub(super) struct HoleSearch<'a> {
    pub(super) wall_index: &'a WallIndex,
    pub(super) ship_radius: f64,
    pub(super) budget: &'a Budget,
}

impl HoleSearch<'_> {
    /// Returns the holes that must be closed to contain a ship at `start`, or `None` if the walls form no arena.
    pub(super) fn find_enclosure(&self, open_space: &FreeSpace, start: Point) -> Budgeted<Option<Enclosure>> {
        let Some(mut enclosure) = self.close_all_routes(open_space, start)? else { return Ok(None) };
        self.remove_redundant_holes(&mut enclosure, open_space, start)?;
        if let Some(simpler_enclosure) = self.find_single_hole(&enclosure, open_space, start)? {
            enclosure = simpler_enclosure;
        }
        // Closing the gaps between a few pillars also encloses an area, but its perimeter is mostly gaps.
        let total_width: f64 = enclosure.holes.iter().map(|hole| hole.gap.width()).sum();
        let is_arena = total_width.powi(2) < MAX_OPENING_RATIO * compute_enclosed_area(open_space, &enclosure.space);
        Ok(is_arena.then_some(enclosure))
    }

    /// Returns `None` if a route has no gap, or more than `MAX_HOLE_COUNT` holes are necessary.
    fn close_all_routes(&self, open_space: &FreeSpace, start: Point) -> Budgeted<Option<Enclosure>> {
        let mut holes = Vec::new();
        let mut space = close_gaps(open_space, [], self.budget)?;
        while space.is_outside(start) {
            let Some(route) = find_route_to_border(&space, start, self.budget)? else { return Ok(None) };
            let Some(closed) = self.close_exit_gap(&space, &route)? else { return Ok(None) };
            if holes.len() == MAX_HOLE_COUNT {
                return Ok(None);
            }
            holes.push(Hole { gap: closed.gap, route });
            space = closed.space;
        }
        Ok(Some(Enclosure { holes, space }))
    }

    /// Removes each hole that later ones made unnecessary, such as a gap between two obstacles inside the arena.
    fn remove_redundant_holes(&self, enclosure: &mut Enclosure, open_space: &FreeSpace, start: Point) -> Budgeted<()> {
        for index in (0..enclosure.holes.len().saturating_sub(1)).rev() {
            let other_holes = enclosure.holes[..index].iter().chain(&enclosure.holes[index + 1..]);
            let space = close_gaps(open_space, other_holes.map(|hole| &hole.gap), self.budget)?;
            if !space.is_outside(start) {
                enclosure.holes.remove(index);
                enclosure.space = space;
            }
        }
        Ok(())
    }

    /// Returns one hole that replaces several, if those only lead around an obstacle in front of it.
    fn find_single_hole(
        &self,
        enclosure: &Enclosure,
        open_space: &FreeSpace,
        start: Point,
    ) -> Budgeted<Option<Enclosure>> {
        let [Hole { route, .. }, _, ..] = &enclosure.holes[..] else { return Ok(None) };
        for gap in self.list_candidate_gaps(open_space, route)? {
            let space = close_gaps(open_space, [&gap], self.budget)?;
            if !space.is_outside(start) && encloses_similar_area(open_space, &space, &enclosure.space) {
                return Ok(Some(Enclosure { holes: vec![Hole { gap, route: route.clone() }], space }));
            }
        }
        Ok(None)
    }

    /// Returns the last gaps of `route`, outermost first.
    fn list_candidate_gaps(&self, space: &FreeSpace, route: &[Point]) -> Budgeted<Vec<Gap>> {
        let max_width = 2.0 * space.grid.bounds().max_side_length();
        let mut gaps = find_gaps_on_route(route, self.wall_index, self.ship_radius / 4.0, max_width, self.budget)?;
        gaps.reverse();
        gaps.truncate(MAX_CANDIDATE_COUNT);
        Ok(gaps)
    }

    /// Closes the gap at which `route` leaves the arena: the narrowest candidate that is not the door of an inner room.
    fn close_exit_gap(&self, space: &FreeSpace, route: &[Point]) -> Budgeted<Option<ClosedGap>> {
        let mut candidates = self.list_candidate_gaps(space, route)?.into_iter();
        let Some(gap) = candidates.next() else { return Ok(None) };
        let mut best = ClosedGap { gap, space: close_gaps(space, [&gap], self.budget)? };
        for gap in candidates {
            if gap.width() > best.gap.width() - MIN_WIDTH_IMPROVEMENT {
                continue;
            }
            let closed_space = close_gaps(space, [&gap], self.budget)?;
            let is_same_hole = if best.space.is_outside(route[0]) {
                // Other holes are still open, so there is no enclosed area to compare.
                gap.center().distance(best.gap.center()) < best.gap.width()
            } else {
                encloses_similar_area(space, &closed_space, &best.space)
            };
            if is_same_hole {
                best = ClosedGap { gap, space: closed_space };
            }
        }
        Ok(Some(best))
    }
}

/// Whether `candidate` encloses most of the area that `reference` does. Both are `open_space` with gaps closed.
fn encloses_similar_area(open_space: &FreeSpace, candidate: &FreeSpace, reference: &FreeSpace) -> bool {
    compute_enclosed_area(open_space, candidate) > MIN_AREA_FRACTION * compute_enclosed_area(open_space, reference)
}

/// Returns the area that is outside in `open_space` but not in `closed_space`, in square scene units.
fn compute_enclosed_area(open_space: &FreeSpace, closed_space: &FreeSpace) -> f64 {
    let count_outside_cells =
        |space: &FreeSpace| space.outside_region().map_or(0.0, |region| space.get_region_area(region) as f64);
    let cell_count = count_outside_cells(open_space) - count_outside_cells(closed_space);
    cell_count * open_space.grid.column_width * open_space.grid.row_height
}
