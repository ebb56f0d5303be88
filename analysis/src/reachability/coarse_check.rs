//! A low-resolution check that proves most maps free of defects at a fraction of the cost of the full analysis.
//!
//! Each test has a one-sided error: true is certain, and false means that the full analysis must decide.

use std::sync::Arc;

use foldhash::HashSet;
use maplint_formats::geometry::Point;
use maplint_formats::scene::{Boundary, ObjectKind, Scene, WormholeKind};

use super::bottleneck::BottleneckFinder;
use super::facilities::are_facilities_usable;
use super::inside_wall::find_objects_inside_walls;
use super::start::Start;
use super::unreachable::find_unreachable_objectives;
use crate::budget::{Budget, Budgeted, COARSE_STEP_LIMIT};
use crate::gameplay::Gameplay;
use crate::region_graph::RegionGraph;
use crate::space::resolution::Resolution;
use crate::terrain::{FreePoint, Passability, Terrain};

/// Returns the conservative graph if the full analysis is certain to find no defect.
pub(crate) fn run_coarse_check(scene: &Arc<Scene>, gameplay: Gameplay) -> Option<RegionGraph> {
    // A block grid has only one resolution.
    if scene.grid.is_some() {
        return None;
    }
    let budget = Budget::new(COARSE_STEP_LIMIT);
    let terrain = Terrain::new(scene, Resolution::Conservative, Passability::Scoring, &budget).ok()?;
    let graph = RegionGraph::new(Arc::new(terrain), gameplay, &budget).ok()?;
    if is_fully_reachable(gameplay, &graph, &budget) != Ok(true) {
        return None;
    }
    let can_leak = scene.boundary == Boundary::Open && gameplay.assumptions.is_complete;
    (!can_leak || is_enclosed(scene, gameplay, Passability::Scoring)).then_some(graph)
}

/// Whether nothing is inside a wall, and even a larger ship can fly from each spawn to all spawns and objectives.
fn is_fully_reachable(gameplay: Gameplay, graph: &RegionGraph, budget: &Budget) -> Budgeted<bool> {
    let space = &graph.terrain.space;
    if !find_objects_inside_walls(gameplay, &graph.terrain, budget)?.is_empty() {
        return Ok(false);
    }
    if !gameplay.assumptions.is_complete {
        return Ok(true);
    }
    if iter_exit_positions(gameplay).any(|position| space.find_region(position).is_none()) {
        return Ok(false);
    }
    let mut starts = Vec::new();
    for spawn in gameplay.iter_spawns() {
        let Some(region) = space.find_region(spawn.position) else { return Ok(false) };
        starts.push(Start { spawn: spawn.id, point: FreePoint { position: spawn.position, region } });
    }
    if !are_strongly_connected(graph, &starts) || !are_facilities_usable(gameplay, graph, &starts, budget)? {
        return Ok(false);
    }
    // An empty budget disables the search for bottlenecks.
    let detail_budget = Budget::new(0);
    let bottleneck_finder = BottleneckFinder::new(&graph.terrain, &detail_budget);
    Ok(find_unreachable_objectives(gameplay, graph, &starts, &[], &bottleneck_finder, budget)?.is_empty())
}

fn are_strongly_connected(graph: &RegionGraph, starts: &[Start]) -> bool {
    let Some(first) = starts.first() else { return true };
    let successors = graph.find_reachable_from([first.point.region]);
    let predecessors = graph.find_leading_to([first.point.region]);
    starts.iter().all(|start| successors.contains(start.point.region) && predecessors.contains(start.point.region))
}

/// Whether walls keep even a smaller ship from the edge of the world, wherever it appears.
pub(crate) fn is_enclosed(scene: &Arc<Scene>, gameplay: Gameplay, passability: Passability) -> bool {
    let budget = Budget::new(COARSE_STEP_LIMIT);
    let Ok(Terrain { space, .. }) = Terrain::new(scene, Resolution::Optimistic, passability, &budget) else {
        return false;
    };
    let border_regions: HashSet<_> = space.iter_border_runs().map(|point| space.get_region(point.run_index)).collect();
    let mut positions = gameplay.iter_spawns().map(|spawn| spawn.position).chain(iter_exit_positions(gameplay));
    positions.all(|position| space.find_region(position).is_some_and(|region| !border_regions.contains(&region)))
}

/// Iterates over the positions at which ships leave teleporters and wormholes.
fn iter_exit_positions(gameplay: Gameplay) -> impl Iterator<Item = Point> {
    let wormholes = gameplay
        .iter_objects()
        .filter(|object| matches!(object.kind, ObjectKind::Wormhole(WormholeKind::Normal | WormholeKind::Out)));
    gameplay.scene.links.iter().map(|link| link.destination).chain(wormholes.map(|wormhole| wormhole.position))
}

#[cfg(test)]
mod tests {
    use maplint_formats::scene::SceneDetail;
    use maplint_formats::{Compression, Document, Format, LoadMode};
    use proptest::prelude::*;
    use proptest::strategy::ValueTree;
    use proptest::test_runner::TestRunner;

    use super::*;
    use crate::budget::FINE_STEP_LIMIT;
    use crate::reachability::check_reachability;
    use crate::{Assumptions, ReachabilityResult};

    fn generate_point() -> impl Strategy<Value = String> {
        (-280..280, -280..280).prop_map(|(x, y)| format!("{x} {y}"))
    }

    fn generate_wall() -> impl Strategy<Value = String> {
        (1..60, generate_point(), generate_point())
            .prop_map(|(width, start, end)| format!("BarrierMaker {width} {start} {end}\n"))
    }

    fn generate_level() -> impl Strategy<Value = String> {
        let walls = prop::collection::vec(generate_wall(), 0..5);
        (0..70, walls, prop::array::uniform5(generate_point())).prop_map(|(gap_width, walls, points)| {
            let [first_spawn, second_spawn, flag, entrance, exit] = points;
            format!(
                "LevelFormat 2\nRabbitGameType 10 100 30 12\n\
                BarrierMaker 10 {gap_width} -330 330 -330 330 330 -330 330 -330 -330 0 -330\n{}\
                Spawn -1 {first_spawn}\nSpawn -1 {second_spawn}\nFlagItem -1 {flag}\nTeleporter {entrance} {exit}\n",
                walls.concat()
            )
        })
    }

    #[test]
    fn a_level_that_passes_the_coarse_check_has_no_defects() {
        let levels = generate_level();
        let mut runner = TestRunner::deterministic();
        let mut passed_count = 0;
        for _ in 0..1500 {
            let source = levels.new_tree(&mut runner).unwrap().current();
            let document =
                Document::parse(source.clone().into(), Format::Bitfighter, None, Compression::Plain).unwrap();
            let scene = Arc::new(document.map(LoadMode::Recovered).build_scene(SceneDetail::Analysis));
            let assumptions = Assumptions::from_scene(&scene);
            let gameplay = Gameplay::new(&scene, &assumptions);
            if run_coarse_check(&scene, gameplay).is_none() {
                continue;
            }
            let budget = Budget::new(FINE_STEP_LIMIT);
            let terrain = Terrain::new(&scene, Resolution::Fine, Passability::Scoring, &budget).unwrap();
            let graph = RegionGraph::new(Arc::new(terrain), gameplay, &budget).unwrap();
            assert_eq!(check_reachability(gameplay, &graph, &budget), Ok(ReachabilityResult::default()), "{source}");
            passed_count += 1;
        }
        assert!(passed_count > 100, "only {passed_count} levels passed the coarse check");
    }
}
