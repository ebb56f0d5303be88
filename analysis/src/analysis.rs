//! The entry point: caches each result for one revision of a map.

mod fairness;
mod level_checks;

use std::sync::{Arc, OnceLock};

use maplint_formats::geometry::Point;
use maplint_formats::scene::{Scene, WallKind};

use crate::areas::{ReachableArea, compute_reachable_areas, find_border_crossing};
use crate::assumptions::Assumptions;
use crate::base_hazards::{BaseHazards, find_base_hazards};
use crate::budget::{Budget, Budgeted, FINE_STEP_LIMIT, FLIGHT_STEP_LIMIT};
use crate::distance::flights::Flights;
use crate::distance::result::{Route, Territory, Trips};
use crate::distance::territory::DistanceField;
use crate::gameplay::Gameplay;
use crate::reachability::check_reachability;
use crate::reachability::coarse_check::{is_enclosed, run_coarse_check};
use crate::reachability::result::ReachabilityResult;
use crate::region_graph::RegionGraph;
use crate::space::resolution::Resolution;
use crate::symmetry::{SymmetryResult, analyze_symmetry};
use crate::terrain::{Passability, Terrain};

/// The analysis of one revision of a map.
///
/// Each result is computed on first use and then cached, as are the free space and region graph that the results
/// share. No result depends on the order of the calls. The type is `Send` and `Sync`, so threads can share it.
pub struct Analysis {
    scene: Arc<Scene>,
    assumptions: Assumptions,
    coarse_graph: OnceLock<Option<RegionGraph>>,
    level_results: level_checks::LevelResults,
    ship_terrain: Cache<Metered<Arc<Terrain>>>,
    ship_graph: Cache<Metered<RegionGraph>>,
    /// Computed only if it differs from `ship_graph`.
    scoring_graph: Cache<Metered<RegionGraph>>,
    symmetry: Cache<SymmetryResult>,
    flights: Cache<Metered<Flights>>,
    distance_field: Cache<Metered<Option<DistanceField>>>,
    territory: Cache<Territory>,
    reachability: Cache<ReachabilityResult>,
    base_hazards: Cache<BaseHazards>,
    reachable_areas: Cache<Vec<ReachableArea>>,
    border_crossing: Cache<Option<Point>>,
}

impl Analysis {
    /// Creates an analysis without computing anything. `scene` may have any detail.
    pub fn new(scene: Scene, assumptions: Assumptions) -> Self {
        Self {
            scene: Arc::new(scene),
            assumptions,
            coarse_graph: OnceLock::new(),
            level_results: level_checks::LevelResults::new(),
            ship_terrain: Cache::new(),
            ship_graph: Cache::new(),
            scoring_graph: Cache::new(),
            symmetry: Cache::new(),
            flights: Cache::new(),
            distance_field: Cache::new(),
            territory: Cache::new(),
            reachability: Cache::new(),
            base_hazards: Cache::new(),
            reachable_areas: Cache::new(),
            border_crossing: Cache::new(),
        }
    }

    /// The analyzed scene. The ids in all results refer to it.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The assumptions under which [`Analysis::reachability`] is computed.
    pub fn assumptions(&self) -> &Assumptions {
        &self.assumptions
    }

    /// The symmetries of the map, and the differences from the intended ones. It ignores the assumptions.
    pub fn symmetry(&self) -> Budgeted<&SymmetryResult> {
        self.symmetry.get_or_compute(|| analyze_symmetry(&self.scene))
    }

    /// The objects inside walls, isolated spawns, unreachable objectives and arena leaks.
    pub fn reachability(&self) -> Budgeted<&ReachabilityResult> {
        self.reachability.get_or_compute(|| {
            let gameplay = Gameplay::new(&self.scene, &self.assumptions);
            if self.find_coarse_graph().is_some() {
                return Ok(ReachabilityResult::default());
            }
            let graph = self.get_scoring_graph()?;
            check_reachability(gameplay, &graph.value, &graph.resume_budget())
        })
    }

    /// The cannons and ball areas that endanger ships on the bases of an XPilot map. It ignores the assumptions.
    pub fn base_hazards(&self) -> Budgeted<&BaseHazards> {
        self.base_hazards.get_or_compute(|| find_base_hazards(&self.scene))
    }

    /// The area that a ship's center can reach from the spawns of each team. It ignores the assumptions.
    pub fn reachable_areas(&self) -> Budgeted<&[ReachableArea]> {
        let areas = self.reachable_areas.get_or_compute(|| {
            let graph = self.get_ship_graph()?;
            compute_reachable_areas(&graph.value, &graph.resume_budget())
        })?;
        Ok(areas)
    }

    /// A point on the edge of the world that ships can reach, if there is one. It ignores the assumptions.
    pub fn border_crossing(&self) -> Budgeted<Option<Point>> {
        let crossing = self.border_crossing.get_or_compute(|| {
            let assumptions = Assumptions::from_scene(&self.scene);
            let gameplay = Gameplay::new(&self.scene, &assumptions);
            if is_enclosed(&self.scene, gameplay, Passability::Ship) {
                return Ok(None);
            }
            let graph = self.get_ship_graph()?;
            find_border_crossing(gameplay, &graph.value, &graph.resume_budget())
        })?;
        Ok(*crossing)
    }

    /// Returns the conservative graph, if the map passes the coarse check.
    fn find_coarse_graph(&self) -> Option<&RegionGraph> {
        let gameplay = Gameplay::new(&self.scene, &self.assumptions);
        self.coarse_graph.get_or_init(|| run_coarse_check(&self.scene, gameplay)).as_ref()
    }

    /// The shortest flights from the spawns of each team to each objective, ordered by team and then by objective.
    pub fn routes(&self) -> Budgeted<&[Route]> {
        Ok(&self.get_flights()?.value.routes)
    }

    /// The shortest flight with which each team scores in the scene's mode.
    pub fn trips(&self) -> Budgeted<&Trips> {
        Ok(&self.get_flights()?.value.trips)
    }

    /// The area that each team reaches before all others.
    pub fn territory(&self) -> Budgeted<&Territory> {
        self.territory.get_or_compute(|| {
            let field = self.get_distance_field()?;
            let Some(value) = &field.value else { return Ok(Territory::default()) };
            value.compute_territory(&self.scene, &field.resume_budget())
        })
    }

    /// Returns the team that reaches an object at `position` first. `None` for a tie, or if no team reaches it.
    pub fn find_first_team(&self, position: Point) -> Budgeted<Option<i32>> {
        let field = self.get_distance_field()?;
        let Some(value) = &field.value else { return Ok(None) };
        value.find_first_team(position, &field.resume_budget())
    }

    fn get_flights(&self) -> Budgeted<&Metered<Flights>> {
        self.flights.get_or_compute(|| {
            let budget = Budget::new(FLIGHT_STEP_LIMIT);
            let flights = Flights::new(Gameplay::new(&self.scene, &self.assumptions), &budget)?;
            Ok(Metered::new(flights, &budget))
        })
    }

    fn get_distance_field(&self) -> Budgeted<&Metered<Option<DistanceField>>> {
        self.distance_field.get_or_compute(|| {
            let flights = self.get_flights()?;
            let budget = flights.resume_budget();
            let field = DistanceField::new(Gameplay::new(&self.scene, &self.assumptions), &flights.value, &budget)?;
            Ok(Metered::new(field, &budget))
        })
    }

    fn build_terrain(&self, passability: Passability) -> Budgeted<Metered<Arc<Terrain>>> {
        let budget = Budget::new(FINE_STEP_LIMIT);
        let terrain = Terrain::new(&self.scene, Resolution::Fine, passability, &budget)?;
        Ok(Metered::new(Arc::new(terrain), &budget))
    }

    fn get_ship_terrain(&self) -> Budgeted<&Metered<Arc<Terrain>>> {
        self.ship_terrain.get_or_compute(|| self.build_terrain(Passability::Ship))
    }

    /// Returns the graph of the map as the game loads it.
    fn get_ship_graph(&self) -> Budgeted<&Metered<RegionGraph>> {
        self.ship_graph
            .get_or_compute(|| self.build_graph(self.get_ship_terrain()?, &Assumptions::from_scene(&self.scene)))
    }

    /// Returns the graph in which ball areas are passable and the ignored objects are absent.
    fn get_scoring_graph(&self) -> Budgeted<&Metered<RegionGraph>> {
        if self.scene.walls.iter().any(|wall| wall.kind == WallKind::BallArea) {
            self.scoring_graph
                .get_or_compute(|| self.build_graph(&self.build_terrain(Passability::Scoring)?, &self.assumptions))
        } else if self.assumptions.ignored_objects.is_empty() {
            self.get_ship_graph()
        } else {
            self.scoring_graph.get_or_compute(|| self.build_graph(self.get_ship_terrain()?, &self.assumptions))
        }
    }

    fn build_graph(
        &self,
        terrain: &Metered<Arc<Terrain>>,
        assumptions: &Assumptions,
    ) -> Budgeted<Metered<RegionGraph>> {
        let budget = terrain.resume_budget();
        let graph = RegionGraph::new(Arc::clone(&terrain.value), Gameplay::new(&self.scene, assumptions), &budget)?;
        Ok(Metered::new(graph, &budget))
    }
}

/// A result that is computed at most once, even if it exceeds its budget.
struct Cache<T>(OnceLock<Budgeted<T>>);

impl<T> Cache<T> {
    fn new() -> Self {
        Self(OnceLock::new())
    }

    fn get_or_compute(&self, compute: impl FnOnce() -> Budgeted<T>) -> Budgeted<&T> {
        self.0.get_or_init(compute).as_ref().map_err(|&error| error)
    }
}

/// An intermediate result, with the budget that remained after it.
///
/// Each dependent computation starts from that remainder, so a cache hit cannot change which results exceed the budget.
struct Metered<T> {
    value: T,
    remaining_steps: usize,
}

impl<T> Metered<T> {
    fn new(value: T, budget: &Budget) -> Self {
        Self { value, remaining_steps: budget.remaining_steps() }
    }

    fn resume_budget(&self) -> Budget {
        Budget::new(self.remaining_steps)
    }
}

#[cfg(test)]
mod tests {
    use maplint_formats::scene::SceneDetail;
    use maplint_formats::{Compression, Document, Format, LoadMode};

    use super::*;
    use crate::OverBudget;

    fn analyze_level(body: &str) -> Analysis {
        let source = format!("LevelFormat 2\nGameType 10 8\n{body}\nSpawn 0 0 0\n");
        let document = Document::parse(source.into(), Format::Bitfighter, None, Compression::Plain).unwrap();
        let scene = document.map(LoadMode::Recovered).build_scene(SceneDetail::Analysis);
        let assumptions = Assumptions::from_scene(&scene);
        Analysis::new(scene, assumptions)
    }

    #[test]
    fn threads_and_results_share_one_region_graph() {
        let analysis = analyze_level("BarrierMaker 50 -500 200 500 200");
        std::thread::scope(|scope| {
            scope.spawn(|| assert_eq!(analysis.reachability().unwrap().leaks.len(), 1));
            scope.spawn(|| assert_eq!(analysis.reachable_areas().unwrap().len(), 1));
        });
        assert!(std::ptr::eq(analysis.get_scoring_graph().unwrap(), analysis.get_ship_graph().unwrap()));
    }

    #[test]
    fn every_result_reports_an_exceeded_budget() {
        let analysis = analyze_level("BarrierMaker 50 0 0 1e30 0");
        assert_eq!(analysis.reachability().err(), Some(OverBudget));
        assert_eq!(analysis.reachable_areas().err(), Some(OverBudget));
        assert_eq!(analysis.border_crossing(), Err(OverBudget));
    }
}
