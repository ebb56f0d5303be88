//! The objectives of each game mode, and the best order in which a team visits them.

use maplint_formats::scene::{Geometry, ObjectKind, SceneObject};
use maplint_formats::{Game, GameMode};

use crate::budget::{Budget, Budgeted};
use crate::gameplay::{Gameplay, TeamId};
use crate::objectives::{ObjectiveRole, OwnerFilter, list_objectives};

/// Up to this number of stops, a tour is optimal. A longer one always continues to the nearest remaining stop.
const MAX_EXACT_TOUR_LENGTH: usize = 10;

/// Returns the objects that count in the scene's mode, in scene order.
pub(super) fn list_objective_objects(gameplay: Gameplay<'_>) -> Vec<&SceneObject> {
    let mode = gameplay.scene.mode;
    let is_objective = |kind: ObjectKind| {
        list_objectives(mode).iter().any(|objective| objective.kind == kind)
            || (mode == GameMode::Team && kind == ObjectKind::Target)
    };
    gameplay.iter_objects().filter(|object| object.part_index == 0 && is_objective(object.kind)).collect()
}

/// Whether `object` is the goal of a polygon map's treasure, which the ball inside it represents.
pub(super) fn is_ball_holder(game: Game, object: &SceneObject, objectives: &[&SceneObject]) -> bool {
    let is_held_ball = |ball: &&SceneObject| {
        ball.kind == ObjectKind::Ball
            && ball.owner == object.owner
            && ball.compute_bounds().overlaps(object.compute_bounds())
    };
    game == Game::Xpilot && object.kind == ObjectKind::GoalZone && objectives.iter().any(is_held_ball)
}

/// What a team must visit in order to score. Stops are indices into the list of objectives.
#[derive(Default)]
pub(super) struct Plan {
    /// The team visits any one stop of each stage, in order.
    stages: Vec<Vec<usize>>,
    /// It then visits all of these stops, in any order.
    tour: Vec<usize>,
}

/// A sequence of stops, and the flight distance from the first to the last.
#[derive(Clone)]
pub(super) struct Itinerary {
    pub(super) stops: Vec<usize>,
    pub(super) length: f64,
}

impl Plan {
    /// Returns `None` if `team` lacks the objectives to score with.
    pub(super) fn new(mode: GameMode, team: TeamId, objectives: &[&SceneObject]) -> Option<Self> {
        let select_stops = |kind: ObjectKind, filter: OwnerFilter| -> Vec<usize> {
            let is_selected =
                |object: &SceneObject| object.kind == kind && filter.matches(object.owner, team.unwrap_or(0));
            (0..objectives.len()).filter(|&index| is_selected(objectives[index])).collect()
        };
        let select_role = |role: ObjectiveRole| -> Vec<usize> {
            let matching = list_objectives(mode).iter().filter(|objective| objective.role == role);
            matching.flat_map(|objective| select_stops(objective.kind, objective.destinations)).collect()
        };
        let has_balls = objectives.iter().any(|object| matches!(object.kind, ObjectKind::Ball | ObjectKind::Treasure));
        let mut plan = Self::default();
        match mode {
            GameMode::FreeForAll | GameMode::Bitmatch => {}
            GameMode::Team if !has_balls => plan.stages = vec![select_stops(ObjectKind::Target, OwnerFilter::Opponent)],
            GameMode::Team | GameMode::Ctf | GameMode::Soccer | GameMode::Htf | GameMode::Retrieve => {
                plan.stages = vec![select_role(ObjectiveRole::Fetch), select_role(ObjectiveRole::Deliver)];
            }
            GameMode::Rabbit => plan.stages = vec![select_role(ObjectiveRole::Fetch)],
            GameMode::Nexus => plan.stages = vec![select_role(ObjectiveRole::Deliver)],
            GameMode::Core => plan.tour = select_role(ObjectiveRole::Visit),
            GameMode::ZoneControl => {
                plan.stages = vec![select_role(ObjectiveRole::Fetch)];
                plan.tour = select_stops(ObjectKind::GoalZone, OwnerFilter::NotOwn);
            }
            GameMode::Race => plan.stages = list_lap_stages(objectives),
        }
        let is_empty = plan.stages.is_empty() && plan.tour.is_empty();
        (!is_empty && !plan.stages.iter().any(Vec::is_empty)).then_some(plan)
    }

    /// Iterates over the stops from which the trip may continue to another.
    pub(super) fn iter_intermediate_stops(&self) -> impl Iterator<Item = usize> {
        let stage_count = self.stages.len() - usize::from(self.tour.is_empty());
        self.stages[..stage_count].iter().flatten().chain(&self.tour).copied()
    }

    /// Returns the shortest itinerary from each possible first stop. `measure` gives the distance between two stops.
    pub(super) fn list_itineraries(
        &self,
        measure: &impl Fn(usize, usize) -> Option<f64>,
        budget: &Budget,
    ) -> Budgeted<Vec<Itinerary>> {
        let mut stages = self.stages.iter().rev();
        let mut itineraries = if self.tour.is_empty() {
            stages.next().into_iter().flatten().map(|&stop| Itinerary { stops: vec![stop], length: 0.0 }).collect()
        } else if self.tour.len() <= MAX_EXACT_TOUR_LENGTH {
            list_optimal_tours(&self.tour, measure)
        } else {
            budget.spend(self.tour.len().saturating_pow(3))?;
            self.tour.iter().filter_map(|&first_stop| build_greedy_tour(first_stop, &self.tour, measure)).collect()
        };
        for stage in stages {
            budget.spend(stage.len() * itineraries.len() + self.stages.len())?;
            let prepend_stop = |&stop: &usize| {
                let rest = select_itinerary(&itineraries, |next_stop| measure(stop, next_stop))?;
                Some(Itinerary { stops: [&[stop], &rest.stops[..]].concat(), length: rest.length })
            };
            itineraries = stage.iter().filter_map(prepend_stop).collect();
        }
        Ok(itineraries)
    }
}

/// Returns the shortest of `itineraries`, including the distance to its first stop that `measure_approach` gives.
pub(super) fn select_itinerary(
    itineraries: &[Itinerary],
    measure_approach: impl Fn(usize) -> Option<f64>,
) -> Option<Itinerary> {
    let totals = itineraries.iter().filter_map(|rest| Some((rest, measure_approach(rest.stops[0])? + rest.length)));
    let (best, length) = totals.min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Itinerary { stops: best.stops.clone(), length })
}

/// Returns one stage for each checkpoint in course order, and one for the return to the first.
fn list_lap_stages(checkpoints: &[&SceneObject]) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..checkpoints.len()).collect();
    // Labels are letters or decimal numbers.
    order.sort_by_key(|&index| match &checkpoints[index].geometry {
        Geometry::Checkpoint { label, .. } => Some((label.len(), label)),
        _ => None,
    });
    order.iter().chain(order.first()).map(|&stop| vec![stop]).collect()
}

/// Returns the shortest path through all `stops` from each of them, by the Held-Karp algorithm.
fn list_optimal_tours(stops: &[usize], measure: &impl Fn(usize, usize) -> Option<f64>) -> Vec<Itinerary> {
    // Indexed by a bit set of stops. Each element has the best itinerary from each of those stops.
    let mut tours: Vec<Vec<Itinerary>> = vec![Vec::new()];
    for subset in 1..1_usize << stops.len() {
        let mut itineraries = Vec::new();
        for (bit, &stop) in stops.iter().enumerate().filter(|&(bit, _)| subset >> bit & 1 != 0) {
            let remainder = subset ^ 1 << bit;
            if remainder == 0 {
                itineraries.push(Itinerary { stops: vec![stop], length: 0.0 });
            } else if let Some(mut itinerary) = select_itinerary(&tours[remainder], |next| measure(stop, next)) {
                itinerary.stops.insert(0, stop);
                itineraries.push(itinerary);
            }
        }
        tours.push(itineraries);
    }
    tours.pop().unwrap_or_default()
}

fn build_greedy_tour(
    first_stop: usize,
    stops: &[usize],
    measure: &impl Fn(usize, usize) -> Option<f64>,
) -> Option<Itinerary> {
    let mut remaining: Vec<usize> = stops.iter().copied().filter(|&stop| stop != first_stop).collect();
    let mut tour = Itinerary { stops: vec![first_stop], length: 0.0 };
    let mut current_stop = first_stop;
    while !remaining.is_empty() {
        let distances =
            (0..remaining.len()).filter_map(|index| Some((index, measure(current_stop, remaining[index])?)));
        let (index, distance) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
        current_stop = remaining.swap_remove(index);
        tour.stops.push(current_stop);
        tour.length += distance;
    }
    Some(tour)
}
