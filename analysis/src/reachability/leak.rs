//! Classifies the ways in which ships can leave the arena of an unbounded world.

use maplint_formats::geometry::Point;

use super::hole_search::HoleSearch;
use super::result::{Leak, ObjectRef};
use super::start::Start;
use crate::budget::{Budget, Budgeted};
use crate::region_graph::RegionGraph;
use crate::space::free_space::FreeSpace;
use crate::space::resolution::Resolution;
use crate::space::route::find_route_to_border;
use crate::space::sweep::compute_free_space;
use crate::space::wall_index::WallIndex;

/// After this many origins without an arena around them, the remaining origins are assumed to have none either.
const MAX_FAILED_SEARCH_COUNT: usize = 3;

/// A spawn or teleporter exit at which ships appear.
#[derive(Clone, Copy)]
struct Origin {
    object: ObjectRef,
    position: Point,
}

/// The search for holes is charged to `detail_budget`. If that is exceeded, the leak is reported without its holes.
pub(super) fn find_leaks(
    graph: &RegionGraph,
    starts: &[Start],
    budget: &Budget,
    detail_budget: &Budget,
) -> Budgeted<Vec<Leak>> {
    let terrain = &*graph.terrain;
    let scene = &*terrain.scene;
    if terrain.space.outside_region().is_none() || starts.is_empty() {
        return Ok(Vec::new());
    }
    if scene.solids.is_empty() {
        return Ok(vec![Leak::NoWalls { origin: ObjectRef::Object(starts[0].spawn) }]);
    }
    let mut origins = list_outside_origins(graph, starts);
    let Some(&first_origin) = origins.first() else { return Ok(Vec::new()) };
    let classifier = LeakClassifier { starts, ship_radius: scene.ship_radius, budget, detail_budget };
    if terrain.iter_passable_solids().next().is_none() {
        return Ok(classifier.classify_origins(&origins, &terrain.space, terrain.get_wall_index()?));
    }

    // Check the arena as it is at the start of the game, before any wall is destroyed.
    let grid = terrain.space.grid;
    let offset_distance = Resolution::Fine.get_offset_distance(scene.ship_radius);
    let initial_space = compute_free_space(grid, scene.solids.iter(), offset_distance, budget)?;
    origins.retain(|origin| initial_space.is_outside(origin.position));
    if origins.is_empty() {
        let route = find_escape_route(&terrain.space, first_origin.position, budget);
        return Ok(vec![Leak::Destructible { origin: first_origin.object, route }]);
    }
    let wall_index = WallIndex::new(grid, scene.solids.iter(), budget)?;
    Ok(classifier.classify_origins(&origins, &initial_space, &wall_index))
}

/// Returns the spawns and the reachable exits that are in the outside region.
fn list_outside_origins(graph: &RegionGraph, starts: &[Start]) -> Vec<Origin> {
    let outside_region = graph.terrain.space.outside_region();
    let mut origins = Vec::new();
    for start in starts.iter().filter(|start| Some(start.point.region) == outside_region) {
        origins.push(Origin { object: ObjectRef::Object(start.spawn), position: start.point.position });
    }
    let reachable = graph.find_reachable_from(starts.iter().map(|start| start.point.region));
    for exit in graph.iter_exits(&reachable).filter(|exit| Some(exit.point.region) == outside_region) {
        origins.push(Origin { object: ObjectRef::Exit(exit.link), position: exit.point.position });
    }
    origins
}

/// Returns an empty route if `budget` is exceeded.
fn find_escape_route(space: &FreeSpace, start: Point, budget: &Budget) -> Vec<Point> {
    find_route_to_border(space, start, budget).ok().flatten().unwrap_or_default()
}

struct LeakClassifier<'a> {
    starts: &'a [Start],
    ship_radius: f64,
    budget: &'a Budget,
    detail_budget: &'a Budget,
}

impl LeakClassifier<'_> {
    /// Closes the holes around each of `origins` in turn, so that each hole is reported once.
    fn classify_origins(&self, origins: &[Origin], space: &FreeSpace, wall_index: &WallIndex) -> Vec<Leak> {
        let search = HoleSearch { wall_index, ship_radius: self.ship_radius, budget: self.detail_budget };
        let mut leaks = Vec::new();
        let mut unenclosed_origins = Vec::new();
        let mut closed_space = None;
        for &origin in origins {
            let current_space = closed_space.as_ref().unwrap_or(space);
            if !current_space.is_outside(origin.position) {
                continue;
            }
            if unenclosed_origins.len() < MAX_FAILED_SEARCH_COUNT
                && let Ok(Some(enclosure)) = search.find_enclosure(current_space, origin.position)
            {
                let mut holes = enclosure.holes;
                // Scanlines can pass through a gap that is barely too narrow, so its exact width takes precedence.
                holes.retain(|hole| hole.gap.is_passable(self.ship_radius));
                leaks.push(Leak::Holes { holes, origin: origin.object });
                closed_space = Some(enclosure.space);
            } else {
                unenclosed_origins.push(origin);
            }
        }
        let final_space = closed_space.as_ref().unwrap_or(space);
        unenclosed_origins.retain(|origin| final_space.is_outside(origin.position));
        leaks.extend(self.classify_unenclosed_origins(&unenclosed_origins, final_space));
        leaks
    }

    fn classify_unenclosed_origins(&self, origins: &[Origin], space: &FreeSpace) -> Option<Leak> {
        let first_position = origins.first()?.position;
        let origins = origins.iter().map(|origin| origin.object).collect();
        let enclosed_count = self.starts.iter().filter(|start| !space.is_outside(start.point.position)).count();
        if 2 * enclosed_count >= self.starts.len() {
            Some(Leak::Outside { origins })
        } else {
            Some(Leak::Unenclosed { origins, route: find_escape_route(space, first_position, self.budget) })
        }
    }
}
