//! The results that are particular to Bitfighter levels.
//!
//! Each is empty unless [`Assumptions::is_complete`](crate::Assumptions::is_complete) is true. The checks that need
//! free space run on the conservative graph first, and at full resolution only if that leaves a defect possible.

use maplint_formats::scene::ObjectKind;
use maplint_formats::{Game, GameMode};

use super::{Analysis, Cache};
use crate::budget::{Budget, Budgeted, COARSE_STEP_LIMIT, DETAIL_STEP_LIMIT, FINE_STEP_LIMIT};
use crate::combat::confinement::{Confinement, find_confinements, rules_out_confinement};
use crate::combat::spawn_hazards::{SpawnHazards, find_spawn_hazards};
use crate::gameplay::Gameplay;
use crate::reachability::access::{AccessResult, check_access, find_misplaced_spawns};
use crate::reachability::ball::{UnreachableGoals, find_unreachable_goals};

pub(super) struct LevelResults {
    access: Cache<AccessResult>,
    spawn_hazards: Cache<SpawnHazards>,
    confinements: Cache<Vec<Confinement>>,
    unreachable_goals: Cache<Vec<UnreachableGoals>>,
}

impl LevelResults {
    pub(super) fn new() -> Self {
        Self {
            access: Cache::new(),
            spawn_hazards: Cache::new(),
            confinements: Cache::new(),
            unreachable_goals: Cache::new(),
        }
    }
}

impl Analysis {
    /// The objects that ships cannot touch, and the turrets that cannot see them.
    pub fn access(&self) -> Budgeted<&AccessResult> {
        self.level_results.access.get_or_compute(|| {
            let Some(gameplay) = self.find_level_gameplay() else { return Ok(AccessResult::default()) };
            let reachability = self.reachability()?;
            if let Some(graph) = self.find_coarse_graph() {
                // An empty detail budget disables the search for bottlenecks.
                let budget = Budget::new(COARSE_STEP_LIMIT);
                let result = check_access(gameplay, graph, reachability, &budget, &Budget::new(0));
                if result == Ok(AccessResult::default()) {
                    return result;
                }
            }
            let graph = self.get_scoring_graph()?;
            check_access(gameplay, &graph.value, reachability, &graph.resume_budget(), &Budget::new(DETAIL_STEP_LIMIT))
        })
    }

    /// The spawns next to an opponent's flag or under the fire of a turret.
    pub fn spawn_hazards(&self) -> Budgeted<&SpawnHazards> {
        self.level_results.spawn_hazards.get_or_compute(|| {
            let Some(gameplay) = self.find_level_gameplay() else { return Ok(SpawnHazards::default()) };
            let misplaced_spawns = find_misplaced_spawns(gameplay, self.reachability()?);
            // Lines of sight use only the wall index, which is exact at any resolution.
            let graph = match self.find_coarse_graph() {
                Some(graph) => graph,
                None => &self.get_scoring_graph()?.value,
            };
            find_spawn_hazards(gameplay, &graph.terrain, &misplaced_spawns, &Budget::new(FINE_STEP_LIMIT))
        })
    }

    /// The teams that the beams of their opponents confine.
    pub fn confinements(&self) -> Budgeted<&[Confinement]> {
        let confinements = self.level_results.confinements.get_or_compute(|| {
            let Some(gameplay) = self.find_level_gameplay() else { return Ok(Vec::new()) };
            if self.scene.objects_of(ObjectKind::Projector).next().is_none() {
                return Ok(Vec::new());
            }
            if let Some(graph) = self.find_coarse_graph()
                && rules_out_confinement(gameplay, graph, &Budget::new(COARSE_STEP_LIMIT)) == Ok(true)
            {
                return Ok(Vec::new());
            }
            let graph = self.get_scoring_graph()?;
            find_confinements(gameplay, &graph.value, &graph.resume_budget())
        })?;
        Ok(confinements)
    }

    /// The Soccer goals that ships can reach and the ball cannot.
    pub fn unreachable_goals(&self) -> Budgeted<&[UnreachableGoals]> {
        let goals = self.level_results.unreachable_goals.get_or_compute(|| match self.find_level_gameplay() {
            Some(gameplay) if self.assumptions.mode == Some(GameMode::Soccer) => {
                find_unreachable_goals(gameplay, self.reachability()?)
            }
            _ => Ok(Vec::new()),
        })?;
        Ok(goals)
    }

    /// Returns `None` unless the scene is a level whose walls and objects are all known.
    fn find_level_gameplay(&self) -> Option<Gameplay<'_>> {
        let is_complete_level = self.scene.game == Game::Bitfighter && self.assumptions.is_complete;
        is_complete_level.then(|| Gameplay::new(&self.scene, &self.assumptions))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::OnceLock;

    use maplint_formats::scene::SceneDetail;
    use maplint_formats::{Compression, Document, Format, LoadMode};
    use proptest::prelude::*;
    use proptest::strategy::ValueTree;
    use proptest::test_runner::TestRunner;

    use super::*;
    use crate::Assumptions;

    fn analyze_level(source: &str) -> Analysis {
        let document = Document::parse(source.into(), Format::Bitfighter, None, Compression::Plain).unwrap();
        let scene = document.map(LoadMode::Recovered).build_scene(SceneDetail::Analysis);
        let assumptions = Assumptions::from_scene(&scene);
        Analysis::new(scene, assumptions)
    }

    /// Generates an arena whose right part is behind a gap of random width, with objects in and around it.
    fn generate_level() -> impl Strategy<Value = String> {
        let points = prop::array::uniform3((-345..345, -345..345).prop_map(|(x, y)| format!("{x} {y}")));
        (0..90, -260..100, points).prop_map(|(gap_width, beam_x, [pickup, entrance, turret])| {
            format!(
                "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
                BarrierMaker 10 -330 -330 330 -330 330 330 -330 330 -330 -330\n\
                BarrierMaker 10 150 -330 150 0\nBarrierMaker 10 150 {gap_width} 150 330\n\
                Spawn 0 -290 -200\nSpawn 1 -290 200\nRepairItem {pickup}\nTeleporter {entrance} -290 0\n\
                Turret 0 {turret}\nForceFieldProjector 1 {beam_x} -320\n"
            )
        })
    }

    #[test]
    fn the_conservative_graph_hides_no_defect() {
        let levels = generate_level();
        let mut runner = TestRunner::deterministic();
        let mut defect_count = 0;
        let mut shortcut_count = 0;
        for _ in 0..300 {
            let source = levels.new_tree(&mut runner).unwrap().current();
            let analysis = analyze_level(&source);
            let fine_only = Analysis { coarse_graph: OnceLock::from(None), ..analyze_level(&source) };
            assert_eq!(analysis.access(), fine_only.access(), "{source}");
            assert_eq!(analysis.confinements(), fine_only.confinements(), "{source}");
            defect_count += analysis.access().unwrap().unreachable_objects.len();
            shortcut_count += usize::from(analysis.ship_graph.0.get().is_none());
        }
        assert!(defect_count > 20 && shortcut_count > 20, "{defect_count} defects, {shortcut_count} shortcuts");
    }
}
