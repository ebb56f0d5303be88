//! Finds the placement and reachability defects of a map.

pub(crate) mod access;
pub(crate) mod ball;
mod bottleneck;
pub(crate) mod coarse_check;
mod facilities;
mod hole_search;
mod impact;
mod inside_wall;
mod isolation;
mod leak;
pub(crate) mod result;
mod start;
mod unreachable;

use self::bottleneck::BottleneckFinder;
use self::isolation::SpawnPartition;
use self::result::{IsolatedSpawns, ReachabilityResult};
use self::start::Start;
use crate::budget::{Budget, Budgeted, DETAIL_STEP_LIMIT};
use crate::gameplay::Gameplay;
use crate::region_graph::RegionGraph;
use crate::terrain::Placement;

/// Runs all checks on the full-resolution `graph`.
pub(crate) fn check_reachability(
    gameplay: Gameplay,
    graph: &RegionGraph,
    budget: &Budget,
) -> Budgeted<ReachabilityResult> {
    let mut inside_walls = inside_wall::find_objects_inside_walls(gameplay, &graph.terrain, budget)?;
    if !gameplay.assumptions.is_complete {
        return Ok(ReachabilityResult { inside_walls, ..ReachabilityResult::default() });
    }
    impact::mark_required_objectives(gameplay, &mut inside_walls);

    let mut starts = Vec::new();
    let mut spawns_without_clearance = Vec::new();
    for spawn in gameplay.iter_spawns() {
        match graph.terrain.place_ship(spawn.position, budget)? {
            Placement::Free(point) => starts.push(Start { spawn: spawn.id, point }),
            Placement::NoClearance => spawns_without_clearance.push(spawn.id),
            Placement::InsideWall => {}
        }
    }

    let detail_budget = Budget::new(DETAIL_STEP_LIMIT);
    let leaks = leak::find_leaks(graph, &starts, budget, &detail_budget)?;

    let partition = SpawnPartition::new(graph, &starts);
    if let Some(partition) = &partition {
        // A spawn outside the arena is reported as a leak. What it cannot reach is only a consequence.
        starts.retain(|start| !partition.is_outside_arena(start));
    }
    let bottleneck_finder = BottleneckFinder::new(&graph.terrain, &detail_budget);
    let unreachable_objectives =
        unreachable::find_unreachable_objectives(gameplay, graph, &starts, &inside_walls, &bottleneck_finder, budget)?;

    let facilities = facilities::find_facility_defects(
        gameplay,
        graph,
        &starts,
        &unreachable_objectives,
        &bottleneck_finder,
        budget,
    )?;

    let mut isolated_spawns = match &partition {
        Some(partition) => {
            partition.find_isolated_spawns(gameplay, &starts, &unreachable_objectives, &bottleneck_finder)
        }
        None => Vec::new(),
    };
    for spawn in spawns_without_clearance {
        isolated_spawns.push(IsolatedSpawns {
            spawns: vec![spawn],
            main_spawn: None,
            is_for_spectators: false,
            excludes_team: false,
            bottleneck: None,
        });
    }
    impact::mark_excluded_teams(gameplay, &mut isolated_spawns);
    Ok(ReachabilityResult { inside_walls, isolated_spawns, unreachable_objectives, leaks, facilities })
}
