//! Compares the scoring trips of teams.

use maplint_formats::Game;
use maplint_formats::geometry::Point;
use maplint_formats::scene::{Boundary, Scene};

use super::result::{Trip, Trips};
use super::trip::{Plan, list_objective_objects, select_itinerary};
use crate::budget::{Budget, Budgeted, OverBudget};
use crate::gameplay::{Gameplay, is_spawn_for, iter_teams};
use crate::symmetry::Symmetry;

/// In ship radii. Trips that differ by less are balanced, whatever their ratio.
const MIN_DIFFERENCE: f64 = 20.0;
/// Up to this size, a path search costs so little that no straight-line estimate precedes it.
const SMALL_MAP: MapSize = MapSize { block_count: 2_500, vertex_count: 400 };
/// Beyond this size, a path search is too slow to repeat after each edit.
const LARGE_MAP: MapSize = MapSize { block_count: 100_000, vertex_count: 10_000 };

/// A limit on the blocks of a grid and on the vertices of walls.
#[derive(Clone, Copy)]
struct MapSize {
    block_count: usize,
    vertex_count: usize,
}

impl MapSize {
    fn is_exceeded_by(self, scene: &Scene) -> bool {
        scene.grid.as_ref().is_some_and(|grid| grid.cells.len() > self.block_count)
            || scene.solids.iter().map(|solid| solid.outline.len()).sum::<usize>() > self.vertex_count
    }
}

/// Two teams of which one has a far shorter scoring trip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Imbalance<'a> {
    /// The trip of the favored team.
    pub shorter: &'a Trip,
    /// The trip of the other team.
    pub longer: &'a Trip,
}

/// Returns the ratio from which trips are unbalanced. XPilot maps are far less even than levels.
fn get_min_ratio(game: Game) -> f64 {
    match game {
        Game::Bitfighter => 1.3,
        Game::Xpilot => 1.5,
    }
}

/// Returns the most unequal pair of trips, if both their shortest and their mean lengths are unbalanced.
pub(crate) fn find_imbalance<'a>(scene: &Scene, trips: &'a Trips) -> Option<Imbalance<'a>> {
    let mut imbalance = None;
    let mut max_ratio = get_min_ratio(scene.game);
    for shorter in &trips.teams {
        for longer in &trips.teams {
            if let Some(ratio) = compute_ratio(shorter, longer, MIN_DIFFERENCE * scene.ship_radius)
                && ratio > max_ratio
            {
                max_ratio = ratio;
                imbalance = Some(Imbalance { shorter, longer });
            }
        }
    }
    imbalance
}

/// Returns the smaller of the ratios of the shortest and of the mean lengths.
///
/// Returns `None` if the shortest lengths differ by less than `min_difference`.
fn compute_ratio(shorter: &Trip, longer: &Trip, min_difference: f64) -> Option<f64> {
    let length = shorter.length?;
    if length == 0.0 || longer.length? - length < min_difference {
        return None;
    }
    Some((longer.length? / length).min(longer.mean_length? / shorter.mean_length?))
}

/// Whether the exact ones of `symmetries` map the first team onto every other.
pub(crate) fn are_teams_equivalent(scene: &Scene, symmetries: &[Symmetry]) -> bool {
    let mut orbit: Vec<i32> = scene.teams.iter().take(1).map(|team| team.number).collect();
    let mut index = 0;
    while let Some(&team) = orbit.get(index) {
        for symmetry in symmetries.iter().filter(|symmetry| symmetry.difference_count == 0) {
            let image = symmetry.transform.teams.map_team(team);
            if !orbit.contains(&image) {
                orbit.push(image);
            }
        }
        index += 1;
    }
    scene.teams.iter().all(|team| orbit.contains(&team.number))
}

/// Whether at least two teams can score, on a small map, or with unbalanced straight-line trips on a larger one.
/// Fails if the search is needed and the map exceeds [`LARGE_MAP`].
pub(crate) fn needs_path_search(gameplay: Gameplay, budget: &Budget) -> Budgeted<bool> {
    let scene = gameplay.scene;
    let objectives = list_objective_objects(gameplay);
    let mut estimates = Vec::new();
    for team in iter_teams(scene) {
        let Some(plan) = Plan::new(scene.mode, team, &objectives) else { continue };
        let measure_from = |start: Point, stop: usize| Some(measure_line(scene, start, objectives[stop].position));
        let measure = |origin: usize, stop: usize| measure_from(objectives[origin].position, stop);
        let itineraries = plan.list_itineraries(&measure, budget)?;
        let mut lengths = Vec::new();
        for spawn in gameplay.iter_objects().filter(|object| is_spawn_for(object, team)) {
            budget.spend(itineraries.len())?;
            let itinerary = select_itinerary(&itineraries, |stop| measure_from(spawn.position, stop));
            lengths.extend(itinerary.map(|itinerary| itinerary.length));
        }
        estimates.extend(lengths.into_iter().reduce(f64::min));
    }
    estimates.sort_by(f64::total_cmp);
    let [shortest, .., longest] = estimates[..] else { return Ok(false) };
    let is_needed = !SMALL_MAP.is_exceeded_by(scene) || longest > get_min_ratio(scene.game) * shortest;
    if is_needed && LARGE_MAP.is_exceeded_by(scene) { Err(OverBudget) } else { Ok(is_needed) }
}

/// Returns the straight-line distance from `start` to `end`, across the edges of a wrapping world if that is shorter.
fn measure_line(scene: &Scene, start: Point, end: Point) -> f64 {
    if scene.boundary != Boundary::Wraps {
        return start.distance(end);
    }
    let size = scene.bounds.size();
    let wrap = |difference: f64, period: f64| difference - period * (difference / period).round();
    Point::new(wrap(end.x - start.x, size.x), wrap(end.y - start.y, size.y)).length()
}
