//! Finds the teams none of whose targets a ship can reach.

use maplint_formats::GameMode;
use maplint_formats::geometry::Point;
use maplint_formats::scene::{ObjectId, ObjectKind, Owner, SceneObject};

use crate::budget::{Budget, Budgeted};
use crate::gameplay::Gameplay;
use crate::reachability::bottleneck::BottleneckFinder;
use crate::reachability::start::Start;
use crate::region_graph::{NodeSet, RegionGraph};

/// Returns the targets of each team that has targets, but none in `reachable`.
pub(super) fn find_unreachable_targets(
    gameplay: Gameplay,
    graph: &RegionGraph,
    reachable: &NodeSet,
    budget: &Budget,
) -> Budgeted<Vec<Vec<ObjectId>>> {
    let mut defects = Vec::new();
    if gameplay.assumptions.mode != Some(GameMode::Team) {
        return Ok(defects);
    }
    'teams: for team in &gameplay.scene.teams {
        let mut targets = Vec::new();
        for target in gameplay.scene.objects_of(ObjectKind::Target) {
            if target.owner != Owner::Team(team.number) {
                continue;
            }
            if is_reachable(graph, reachable, target, budget)? {
                continue 'teams;
            }
            targets.push(target.id);
        }
        if !targets.is_empty() {
            defects.push(targets);
        }
    }
    Ok(defects)
}

fn is_reachable(graph: &RegionGraph, reachable: &NodeSet, target: &SceneObject, budget: &Budget) -> Budgeted<bool> {
    let points = graph.terrain.find_contact_points(target, budget)?;
    Ok(points.iter().any(|point| reachable.contains(point.region)))
}

/// Whether a gap that is too narrow for a ship leads to one of `targets`. Shots pass through such a gap.
pub(super) fn has_opening(
    graph: &RegionGraph,
    starts: &[Start],
    targets: &[ObjectId],
    bottleneck_finder: &BottleneckFinder,
) -> bool {
    let terrain = &graph.terrain;
    let origins: Vec<Point> = starts.iter().map(|start| start.point.position).collect();
    targets.iter().map(|&id| &terrain.scene[id]).any(|target| {
        let contact_points = terrain.find_contact_points(target, bottleneck_finder.budget).unwrap_or_default();
        let goal = contact_points.first().map_or(target.position, |point| point.position);
        bottleneck_finder.find_bottleneck(&origins, goal).is_some()
    })
}
