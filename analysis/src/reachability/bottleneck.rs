//! Finds the gap that keeps a ship from a goal that a smaller ship can reach.

use std::cell::OnceCell;

use maplint_formats::geometry::Point;

use crate::budget::{Budget, Budgeted};
use crate::space::free_space::FreeSpace;
use crate::space::gap::{Gap, close_gaps, find_gaps_on_route};
use crate::space::resolution::Resolution;
use crate::space::route::find_route;
use crate::space::sweep::compute_free_space;
use crate::terrain::Terrain;

/// The radius of the probe ship, as a fraction of the real radius.
const PROBE_SCALE: f64 = 0.25;
const MAX_ROUTE_COUNT: usize = 8;

pub(super) struct BottleneckFinder<'a> {
    terrain: &'a Terrain,
    pub(super) budget: &'a Budget,
    /// The free space of the probe ship.
    probe_space: OnceCell<Budgeted<FreeSpace>>,
}

impl<'a> BottleneckFinder<'a> {
    pub(super) fn new(terrain: &'a Terrain, budget: &'a Budget) -> Self {
        Self { terrain, budget, probe_space: OnceCell::new() }
    }

    /// Returns the narrowest gap on the widest route from any of `starts` to `goal`.
    ///
    /// Returns `None` in a block map, if the probe ship has no route, or if the budget is exceeded.
    pub(super) fn find_bottleneck(&self, starts: &[Point], goal: Point) -> Option<Gap> {
        if self.terrain.scene.grid.is_some() {
            return None;
        }
        self.list_route_bottlenecks(starts, goal).ok()?.into_iter().max_by(Gap::compare_widths)
    }

    /// Repeatedly finds a route and closes its narrowest gap. That cannot remove any wider route.
    fn list_route_bottlenecks(&self, starts: &[Point], goal: Point) -> Budgeted<Vec<Gap>> {
        let ship_radius = self.terrain.scene.ship_radius;
        let probe_space = self.get_probe_space()?;
        let wall_index = self.terrain.get_wall_index()?;
        let mut bottlenecks = Vec::new();
        let mut next_route = find_route(probe_space, starts, goal, self.budget)?;
        while let Some(route) = next_route
            && bottlenecks.len() < MAX_ROUTE_COUNT
        {
            let gaps = find_gaps_on_route(&route, wall_index, ship_radius / 8.0, 2.5 * ship_radius, self.budget)?;
            let Some(narrowest) = gaps.into_iter().min_by(Gap::compare_widths) else { break };
            bottlenecks.push(narrowest);
            next_route = find_route(&close_gaps(probe_space, &bottlenecks, self.budget)?, starts, goal, self.budget)?;
        }
        Ok(bottlenecks)
    }

    fn get_probe_space(&self) -> Budgeted<&FreeSpace> {
        let terrain = self.terrain;
        let offset_distance = Resolution::Fine.get_offset_distance(terrain.scene.ship_radius * PROBE_SCALE);
        let compute_space =
            || compute_free_space(terrain.space.grid, terrain.iter_obstacles(), offset_distance, self.budget);
        self.probe_space.get_or_init(compute_space).as_ref().map_err(|&error| error)
    }
}
