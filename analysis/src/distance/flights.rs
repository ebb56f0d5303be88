//! Measures the flights between spawns and objectives, and combines them into routes and trips.

use std::collections::BTreeSet;
use std::sync::Arc;

use maplint_formats::GameMode;
use maplint_formats::geometry::polygon_contains;
use maplint_formats::scene::{Scene, SceneObject};

use super::network::{Network, Side, Terminal};
use super::path::Leg;
use super::result::{FlightPath, Route, RouteObjective, SpawnDistance, Trip, Trips};
use super::search::SearchTree;
use super::trip::{Itinerary, Plan, is_ball_holder, list_objective_objects, select_itinerary};
use crate::budget::{Budget, Budgeted};
use crate::gameplay::{Gameplay, TeamId, is_spawn_for, iter_teams};

const STEPS_PER_LEG: usize = 64;
const STEPS_PER_PATH_POINT: usize = 8;
/// A backward search leaves each portal through every sample of its entrances, so it is slower if they are many.
const MAX_BACKWARD_ENTRANCE_COUNT: usize = 100;

/// The routes and trips of a scene.
#[derive(Default)]
pub(crate) struct Flights {
    pub(crate) routes: Vec<Route>,
    pub(crate) trips: Trips,
    /// `None` if the scene has no objectives.
    pub(super) network: Option<Arc<Network>>,
}

impl Flights {
    pub(crate) fn new(gameplay: Gameplay, budget: &Budget) -> Budgeted<Self> {
        let scene = gameplay.scene;
        let objectives = list_objective_objects(gameplay);
        if objectives.is_empty() {
            return Ok(Self::default());
        }
        let network = Network::new(gameplay, &objectives, budget)?;
        let plans: Vec<Option<Plan>> = iter_teams(scene).map(|team| Plan::new(scene.mode, team, &objectives)).collect();
        let intermediate_stops = plans.iter().flatten().flat_map(Plan::iter_intermediate_stops).collect();
        let table = LegTable::new(scene, &network, &intermediate_stops, budget)?;
        let mut routes = Vec::new();
        let mut trips = Trips::default();
        for (team, plan) in iter_teams(scene).zip(&plans) {
            let is_used = |&index: &usize| is_spawn_for(&scene[network.spawns[index].object], team);
            let spawn_indices: Vec<usize> = (0..network.spawns.len()).filter(is_used).collect();
            for (stop, objective) in objectives.iter().enumerate() {
                if !is_ball_holder(scene.game, objective, &objectives) {
                    routes.push(table.build_route(team, &spawn_indices, stop, objective));
                }
            }
            if let Some(plan) = plan {
                let measure = |origin: usize, stop: usize| Some(table.get_onward_leg(origin, stop)?.length);
                trips.teams.push(table.build_trip(team, &spawn_indices, &plan.list_itineraries(&measure, budget)?));
            }
        }
        Ok(Self { routes, trips, network: Some(Arc::new(network)) })
    }
}

/// The shortest flight from each origin to each objective.
struct LegTable<'a> {
    network: &'a Network,
    /// One row for each spawn, then one for each objective. A row is empty if no trip continues from its objective.
    rows: Vec<Vec<Option<Leg>>>,
}

impl<'a> LegTable<'a> {
    fn new(
        scene: &Scene,
        network: &'a Network,
        intermediate_stops: &BTreeSet<usize>,
        budget: &Budget,
    ) -> Budgeted<Self> {
        let spawn_count = network.spawns.len();
        let terminals: Vec<&Terminal> = network.spawns.iter().chain(&network.objectives).collect();
        let origins: Vec<usize> =
            (0..spawn_count).chain(intermediate_stops.iter().map(|stop| spawn_count + stop)).collect();
        budget.spend(STEPS_PER_LEG * origins.len() * network.objectives.len())?;
        let mut rows = vec![Vec::new(); terminals.len()];
        if is_backward_search_faster(scene, network, origins.len()) {
            for objective in &network.objectives {
                let tree = SearchTree::new(network, &objective.endpoints, Some(Side::Exit), budget)?;
                for &origin in &origins {
                    let mut leg = trace_leg(scene, network, &tree, terminals[origin], budget)?;
                    leg.iter_mut().for_each(Leg::reverse);
                    rows[origin].push(leg);
                }
            }
            return Ok(Self { network, rows });
        }
        for origin in origins {
            // A soccer ball does not use teleporters.
            let is_ball = scene.mode == GameMode::Soccer && origin >= spawn_count;
            let entry_side = (!is_ball).then_some(Side::Entrance);
            let tree = SearchTree::new(network, &terminals[origin].endpoints, entry_side, budget)?;
            let start = &scene[terminals[origin].object];
            for objective in &network.objectives {
                let outline = scene[objective.object].geometry.outline().unwrap_or_default();
                if start.geometry.outline().is_none() && polygon_contains(outline, start.position) {
                    rows[origin].push(Some(Leg::from_point(start.position)));
                } else {
                    rows[origin].push(trace_leg(scene, network, &tree, objective, budget)?);
                }
            }
        }
        Ok(Self { network, rows })
    }

    fn get_spawn_leg(&self, spawn_index: usize, stop: usize) -> Option<&Leg> {
        self.rows[spawn_index][stop].as_ref()
    }

    fn get_onward_leg(&self, origin: usize, stop: usize) -> Option<&Leg> {
        self.rows[self.network.spawns.len() + origin][stop].as_ref()
    }

    fn build_path<'b>(&self, legs: impl IntoIterator<Item = &'b Leg>) -> FlightPath {
        let mut path = FlightPath::default();
        for leg in legs {
            leg.append_to(&mut path, &self.network.graph.grid.layout);
        }
        path
    }

    fn build_route(&self, team: TeamId, spawn_indices: &[usize], stop: usize, object: &SceneObject) -> Route {
        let legs = spawn_indices.iter().filter_map(|&index| self.get_spawn_leg(index, stop));
        let shortest_leg = legs.clone().min_by(|a, b| a.length.total_cmp(&b.length));
        let to_spawn_distance = |&index: &usize| SpawnDistance {
            spawn: self.network.spawns[index].object,
            distance: self.get_spawn_leg(index, stop).map(|leg| leg.length),
        };
        let &SceneObject { id, name, owner, span, position, .. } = object;
        Route {
            team,
            objective: RouteObjective { object: id, name, owner, span, position },
            shortest_distance: shortest_leg.map(|leg| leg.length),
            mean_distance: compute_mean(legs.map(|leg| leg.length)),
            path: self.build_path(shortest_leg),
            spawn_distances: spawn_indices.iter().map(to_spawn_distance).collect(),
        }
    }

    fn build_trip(&self, team: TeamId, spawn_indices: &[usize], itineraries: &[Itinerary]) -> Trip {
        let mut trip =
            Trip { team, length: None, mean_length: None, spawn: None, stops: Vec::new(), path: FlightPath::default() };
        let mut lengths = Vec::new();
        for &spawn_index in spawn_indices {
            let measure_approach = |stop: usize| Some(self.get_spawn_leg(spawn_index, stop)?.length);
            let Some(Itinerary { stops, length }) = select_itinerary(itineraries, measure_approach) else { continue };
            lengths.push(length);
            if trip.length.is_none_or(|min_length| length < min_length) {
                let onward_legs = stops.array_windows().filter_map(|&[origin, stop]| self.get_onward_leg(origin, stop));
                trip.length = Some(length);
                trip.spawn = Some(self.network.spawns[spawn_index].object);
                trip.path = self.build_path(self.get_spawn_leg(spawn_index, stops[0]).into_iter().chain(onward_legs));
                trip.stops = stops.iter().map(|&stop| self.network.objectives[stop].object).collect();
            }
        }
        trip.mean_length = compute_mean(lengths.into_iter());
        trip
    }
}

/// Whether one search from each objective costs less than one from each of `origin_count` origins.
fn is_backward_search_faster(scene: &Scene, network: &Network, origin_count: usize) -> bool {
    let has_zones = network.objectives.iter().any(|objective| scene[objective.object].geometry.outline().is_some());
    let entrance_count: usize = network.portals.iter().map(|portal| portal.entrances.len()).sum();
    !has_zones && entrance_count <= MAX_BACKWARD_ENTRANCE_COUNT && network.objectives.len() < origin_count
}

/// Returns the shortest flight from the sources of `tree` to `target`.
fn trace_leg(
    scene: &Scene,
    network: &Network,
    tree: &SearchTree,
    target: &Terminal,
    budget: &Budget,
) -> Budgeted<Option<Leg>> {
    let Some(label) = tree.find_best_label(network, &target.endpoints) else { return Ok(None) };
    let mut leg = Leg::from_labels(&network.graph, &tree.trace_labels(label));
    budget.spend(STEPS_PER_PATH_POINT * leg.count_points() + target.endpoints.len())?;
    if let Some(outline) = scene[target.object].geometry.outline() {
        leg.shorten_to_outline(&network.graph, outline, network.graph.nodes[label.node].position(), budget)?;
    }
    Ok(Some(leg))
}

fn compute_mean(values: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let count = values.clone().count();
    (count > 0).then(|| values.sum::<f64>() / count as f64)
}
