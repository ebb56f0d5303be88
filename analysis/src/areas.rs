//! The area that ships can reach from their spawns: its outlines, and its contact with the edge of the world.

use maplint_formats::geometry::Point;
use maplint_formats::scene::SceneObject;

use crate::budget::{Budget, Budgeted};
use crate::gameplay::{Gameplay, is_spawn_for, iter_teams};
use crate::region_graph::{NodeSet, RegionGraph};
use crate::space::contour::{ContourStyle, trace_contours};

/// The area that the center of one team's ships can reach.
#[derive(Clone, Debug, PartialEq)]
pub struct ReachableArea {
    /// The team's number, or `None` for all players of a game without teams.
    pub team: Option<i32>,
    /// In scene units. Fill them together with the even-odd rule.
    pub outlines: Vec<Vec<Point>>,
}

pub(crate) fn compute_reachable_areas(graph: &RegionGraph, budget: &Budget) -> Budgeted<Vec<ReachableArea>> {
    let scene = &*graph.terrain.scene;
    let space = &graph.terrain.space;
    let style = if scene.grid.is_some() { ContourStyle::Blocks } else { ContourStyle::Smooth };
    let mut areas = Vec::new();
    for team in iter_teams(scene) {
        let spawns = scene.spawns().filter(|spawn| is_spawn_for(spawn, team));
        let reachable = find_reachable_from_spawns(graph, spawns, budget)?;
        let mut outlines = trace_contours(space, style, |region| reachable.contains(region));
        if space.outside_region().is_some_and(|region| reachable.contains(region)) {
            // The first outline follows the edge of the raster grid, but the outside region extends beyond it.
            outlines[0] = space.grid.bounds().union(scene.bounds).corners().into();
        }
        areas.push(ReachableArea { team, outlines });
    }
    Ok(areas)
}

pub(crate) fn find_border_crossing(
    gameplay: Gameplay,
    graph: &RegionGraph,
    budget: &Budget,
) -> Budgeted<Option<Point>> {
    let space = &graph.terrain.space;
    let reachable = find_reachable_from_spawns(graph, gameplay.iter_spawns(), budget)?;
    let crossing = space.iter_border_runs().find(|point| reachable.contains(space.get_region(point.run_index)));
    Ok(crossing.map(|point| point.position))
}

fn find_reachable_from_spawns<'a>(
    graph: &RegionGraph,
    spawns: impl Iterator<Item = &'a SceneObject>,
    budget: &Budget,
) -> Budgeted<NodeSet> {
    let mut regions = Vec::new();
    for spawn in spawns {
        regions.extend(graph.terrain.place_ship(spawn.position, budget)?.free_point().map(|point| point.region));
    }
    Ok(graph.find_reachable_from(regions))
}
