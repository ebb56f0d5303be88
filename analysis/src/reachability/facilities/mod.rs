//! Finds the targets, fuel stations and wormhole exits of an XPilot map that walls make unusable.

mod fuel;
mod targets;
mod wormholes;

use maplint_formats::Game;
use maplint_formats::scene::ObjectId;

use super::bottleneck::BottleneckFinder;
use super::result::{FacilityDefects, UnreachableObjectives};
use super::start::Start;
use crate::budget::{Budget, Budgeted};
use crate::gameplay::Gameplay;
use crate::region_graph::{NodeSet, RegionGraph};
use crate::space::free_space::RegionId;

/// Whether [`find_facility_defects`] is certain to find nothing, given the conservative `graph`.
pub(super) fn are_facilities_usable(
    gameplay: Gameplay,
    graph: &RegionGraph,
    starts: &[Start],
    budget: &Budget,
) -> Budgeted<bool> {
    if gameplay.scene.game != Game::Xpilot {
        return Ok(true);
    }
    // The exemptions for deliberate designs depend on the resolution, so none is applied here.
    let reachable = graph.find_reachable_from(iter_start_regions(starts));
    Ok(targets::find_unreachable_targets(gameplay, graph, &reachable, budget)?.is_empty()
        && fuel::find_buried_stations(graph, &reachable, budget)?.is_empty()
        && wormholes::classify_exits(gameplay, graph, starts, budget)?.dead_ends.is_empty())
}

/// Omits the facilities that share a closed room with one of the `unreachable_objectives`: they have the same cause.
pub(super) fn find_facility_defects(
    gameplay: Gameplay,
    graph: &RegionGraph,
    starts: &[Start],
    unreachable_objectives: &[UnreachableObjectives],
    bottleneck_finder: &BottleneckFinder,
    budget: &Budget,
) -> Budgeted<FacilityDefects> {
    let mut defects = FacilityDefects::default();
    // A base inside a wall is reported elsewhere, and leaves unknown what its ships were intended to reach.
    if gameplay.scene.game != Game::Xpilot || starts.is_empty() || starts.len() < gameplay.iter_spawns().count() {
        return Ok(defects);
    }
    let reachable = graph.find_reachable_from(iter_start_regions(starts));
    let exits = wormholes::classify_exits(gameplay, graph, starts, budget)?;
    if graph.contains_wormhole_entrance(&reachable) && exits.has_other_exit {
        defects.wormhole_traps = exits.dead_ends;
    }

    let mut reported_objects: Vec<ObjectId> =
        unreachable_objectives.iter().flat_map(|defect| defect.objectives.iter().copied()).collect();
    let explained = find_explained_nodes(graph, starts, &reported_objects, budget)?;
    defects.unreachable_targets = targets::find_unreachable_targets(gameplay, graph, &explained, budget)?;
    defects.unreachable_targets.retain(|targets| !targets::has_opening(graph, starts, targets, bottleneck_finder));
    reported_objects.extend(defects.unreachable_targets.iter().flatten());

    let stations = fuel::find_buried_stations(graph, &reachable, budget)?;
    if (1..=fuel::MAX_BURIED_STATION_COUNT).contains(&stations.len()) {
        let explained = find_explained_nodes(graph, starts, &reported_objects, budget)?;
        for station in stations {
            if !fuel::is_in_range(graph, &explained, station.position, budget)? {
                defects.buried_fuel.push(station);
            }
        }
    }
    Ok(defects)
}

fn iter_start_regions(starts: &[Start]) -> impl Iterator<Item = RegionId> {
    starts.iter().map(|start| start.point.region)
}

/// Returns the nodes that ships would reach if they could also fly to each of `reported_objects`.
fn find_explained_nodes(
    graph: &RegionGraph,
    starts: &[Start],
    reported_objects: &[ObjectId],
    budget: &Budget,
) -> Budgeted<NodeSet> {
    let mut regions: Vec<RegionId> = iter_start_regions(starts).collect();
    for &id in reported_objects {
        let points = graph.terrain.find_contact_points(&graph.terrain.scene[id], budget)?;
        regions.extend(points.iter().map(|point| point.region));
    }
    Ok(graph.find_reachable_from(regions))
}
