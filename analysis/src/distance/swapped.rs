//! Finds teams that start next to an opponent's objective and far from the one that they defend.

use maplint_formats::GameMode;
use maplint_formats::scene::{ObjectId, ObjectKind, Owner, SceneObject};

use super::result::Route;
use crate::gameplay::{Gameplay, is_spawn_for};

/// The minimum ratio of the distances to a team's own objective and to an opponent's.
const MIN_DISTANCE_RATIO: f64 = 2.0;

/// A team all of whose spawns are at least twice as far from its own objective as from an opponent's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SwappedObjectives {
    /// The team's number.
    pub team: i32,
    /// The nearest flag, goal or core that the team defends.
    pub own: ObjectiveDistance,
    /// The nearest one of another team.
    pub opposing: ObjectiveDistance,
}

/// The distance from a spawn to an objective.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObjectiveDistance {
    /// The objective.
    pub object: ObjectId,
    /// In scene units.
    pub distance: f64,
}

/// Returns the teams that meet the condition by straight-line distance, which needs no path search.
pub(crate) fn find_swapped_in_line(gameplay: Gameplay) -> Vec<SwappedObjectives> {
    let teams = gameplay.scene.teams.iter().map(|team| team.number);
    let measure = |spawn: &SceneObject, objective: &SceneObject| Some(spawn.position.distance(objective.position));
    teams.filter_map(|team| check_team(gameplay, team, measure)).collect()
}

/// Tests the condition for `team` by the flight distances of `routes`.
pub(crate) fn find_swapped_in_flight(gameplay: Gameplay, team: i32, routes: &[Route]) -> Option<SwappedObjectives> {
    let team_routes = routes.iter().filter(|route| route.team == Some(team));
    let routes_by_object: foldhash::HashMap<ObjectId, &Route> =
        team_routes.map(|route| (route.objective.object, route)).collect();
    check_team(gameplay, team, |spawn, objective| {
        let distances = &routes_by_object.get(&objective.id)?.spawn_distances;
        distances[distances.binary_search_by_key(&spawn.id, |distance| distance.spawn).ok()?].distance
    })
}

/// If every spawn of `team` meets the condition, returns the distances from the one nearest to an opponent's objective.
fn check_team(
    gameplay: Gameplay,
    team: i32,
    measure: impl Fn(&SceneObject, &SceneObject) -> Option<f64>,
) -> Option<SwappedObjectives> {
    let kind = match gameplay.assumptions.mode? {
        GameMode::Ctf => ObjectKind::Flag,
        GameMode::Soccer => ObjectKind::GoalZone,
        GameMode::Core => ObjectKind::Core,
        _ => return None,
    };
    let is_defended = |object: &&SceneObject| object.kind == kind && matches!(object.owner, Owner::Team(_));
    let objectives: Vec<&SceneObject> = gameplay.iter_objects().filter(is_defended).collect();
    let mut result: Option<SwappedObjectives> = None;
    for spawn in gameplay.iter_objects().filter(|object| is_spawn_for(object, Some(team))) {
        let find_nearest = |is_own: bool| {
            let candidates = objectives.iter().filter(|object| (object.owner == Owner::Team(team)) == is_own);
            candidates
                .filter_map(|object| Some(ObjectiveDistance { object: object.id, distance: measure(spawn, object)? }))
                .min_by(|a, b| a.distance.total_cmp(&b.distance))
        };
        let own = find_nearest(true)?;
        let opposing = find_nearest(false)?;
        if own.distance == 0.0 || own.distance < MIN_DISTANCE_RATIO * opposing.distance {
            return None;
        }
        if result.is_none_or(|nearest| opposing.distance < nearest.opposing.distance) {
            result = Some(SwappedObjectives { team, own, opposing });
        }
    }
    result
}
