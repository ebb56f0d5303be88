//! Finds the teams that the force fields of their opponents confine to a small part of the level.

use std::sync::Arc;

use maplint_formats::geometry::Point;
use maplint_formats::scene::{ObjectId, ObjectKind, Owner};

use super::line_of_sight::find_beam;
use crate::budget::{Budget, Budgeted, OverBudget};
use crate::gameplay::{Gameplay, is_spawn_for};
use crate::region_graph::{NodeSet, RegionGraph};
use crate::space::free_space::{FreeSpace, RegionId};
use crate::space::resolution::Resolution;

/// A team is confined if it reaches less than this fraction of the area that it reaches without the beams.
const MIN_AREA_FRACTION: f64 = 0.25;
/// The fraction that rules confinement out at low resolution. The excess allows for the error in both areas.
const COARSE_MIN_AREA_FRACTION: f64 = 0.35;
/// The distance from a beam within which a region borders on it, in ship radii.
const BEAM_MARGIN: f64 = 1.25;

/// A team that the beams of other teams keep from most of the level.
#[derive(Clone, Debug, PartialEq)]
pub struct Confinement {
    /// The team's number.
    pub team: i32,
    /// The projectors whose beams enclose the team. Not empty.
    pub projectors: Vec<ObjectId>,
    /// The area that the team reaches, divided by the area that it reaches without the beams.
    pub area_fraction: f64,
}

/// The active beams of a team's opponents.
#[derive(Default)]
struct OpposingBeams {
    projectors: Vec<ObjectId>,
    segments: Vec<[Point; 2]>,
}

impl OpposingBeams {
    fn collect(gameplay: Gameplay, team: i32) -> Budgeted<Self> {
        let mut beams = Self::default();
        for object in gameplay.iter_objects().filter(|object| object.kind == ObjectKind::Projector) {
            // A projector has no direction if snapping exceeded its budget.
            object.facing.ok_or(OverBudget)?;
            if let Owner::Team(number) = object.owner
                && number != team
                && gameplay.scene.find_team(number).is_some()
                && let Some(segment) = find_beam(object)
            {
                beams.projectors.push(object.id);
                beams.segments.push(segment);
            }
        }
        Ok(beams)
    }

    /// Returns a copy of `graph` in which the beams are obstacles.
    fn build_graph(
        &self,
        gameplay: Gameplay,
        graph: &RegionGraph,
        resolution: Resolution,
        budget: &Budget,
    ) -> Budgeted<RegionGraph> {
        let terrain = graph.terrain.with_barriers(&self.segments, resolution, budget)?;
        RegionGraph::new(Arc::new(terrain), gameplay, budget)
    }

    /// Returns the projectors whose beams separate `reachable` from another region of `graph`.
    ///
    /// If there are none, as between beams too close for a ship, returns those that border on `reachable`.
    fn list_enclosing_projectors(
        &self,
        graph: &RegionGraph,
        reachable: &NodeSet,
        budget: &Budget,
    ) -> Budgeted<Vec<ObjectId>> {
        let margin = BEAM_MARGIN * graph.terrain.scene.ship_radius;
        let mut bordering = Vec::new();
        let mut separating = Vec::new();
        for (&projector, segment) in self.projectors.iter().zip(&self.segments) {
            let points = graph.terrain.find_points_in_polygon(segment[0], segment, margin, budget)?;
            let reachable_count = points.iter().filter(|point| reachable.contains(point.region)).count();
            if reachable_count > 0 {
                bordering.push(projector);
                if reachable_count < points.len() {
                    separating.push(projector);
                }
            }
        }
        Ok(if separating.is_empty() { bordering } else { separating })
    }
}

/// Whether no team is confined, judging by the conservative `graph` of an enclosed level. False is not certain.
pub(crate) fn rules_out_confinement(gameplay: Gameplay, graph: &RegionGraph, budget: &Budget) -> Budgeted<bool> {
    let space = &graph.terrain.space;
    // A narrow gap that is closed at this resolution may lead to any region, so all of them count.
    let total_area = measure_area(space, 0..space.region_count());
    for team in &gameplay.scene.teams {
        let beams = OpposingBeams::collect(gameplay, team.number)?;
        if beams.segments.is_empty() {
            continue;
        }
        let closed_graph = beams.build_graph(gameplay, graph, Resolution::Conservative, budget)?;
        let reachable = find_team_reach(gameplay, &closed_graph, team.number, budget)?;
        let area = measure_area(&closed_graph.terrain.space, closed_graph.iter_regions(&reachable));
        if area < COARSE_MIN_AREA_FRACTION * total_area {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Returns the confined teams of the full-resolution `graph`.
pub(crate) fn find_confinements(
    gameplay: Gameplay,
    graph: &RegionGraph,
    budget: &Budget,
) -> Budgeted<Vec<Confinement>> {
    let mut confinements = Vec::new();
    for team in &gameplay.scene.teams {
        let beams = OpposingBeams::collect(gameplay, team.number)?;
        if beams.segments.is_empty() {
            continue;
        }
        let closed_graph = beams.build_graph(gameplay, graph, Resolution::Fine, budget)?;
        let closed_space = &closed_graph.terrain.space;
        let reachable = find_team_reach(gameplay, &closed_graph, team.number, budget)?;
        if closed_space.outside_region().is_some_and(|region| reachable.contains(region)) {
            continue;
        }
        let open_reach = find_team_reach(gameplay, graph, team.number, budget)?;
        let open_area = measure_area(&graph.terrain.space, graph.iter_regions(&open_reach));
        let area = measure_area(closed_space, closed_graph.iter_regions(&reachable));
        if area < MIN_AREA_FRACTION * open_area {
            let projectors = beams.list_enclosing_projectors(&closed_graph, &reachable, budget)?;
            if !projectors.is_empty() {
                confinements.push(Confinement { team: team.number, projectors, area_fraction: area / open_area });
            }
        }
    }
    Ok(confinements)
}

fn find_team_reach(gameplay: Gameplay, graph: &RegionGraph, team: i32, budget: &Budget) -> Budgeted<NodeSet> {
    let mut regions = Vec::new();
    for spawn in gameplay.iter_objects().filter(|object| is_spawn_for(object, Some(team))) {
        regions.extend(graph.terrain.place_ship(spawn.position, budget)?.free_point().map(|point| point.region));
    }
    Ok(graph.find_reachable_from(regions))
}

/// Returns the number of cells in `regions`, without the unbounded outside region.
fn measure_area(space: &FreeSpace, regions: impl Iterator<Item = RegionId>) -> f64 {
    let bounded_regions = regions.filter(|&region| Some(region) != space.outside_region());
    bounded_regions.map(|region| space.get_region_area(region) as f64).sum()
}
