//! Finds the Soccer goals that the ball cannot reach. The ball is wider than a ship, and cannot use teleporters.

use std::sync::Arc;

use foldhash::HashSet;
use indexmap::IndexMap;
use maplint_formats::geometry::Point;
use maplint_formats::scene::{ObjectId, ObjectKind, Scene, SceneObject};

use super::bottleneck::BottleneckFinder;
use super::result::{ObjectRef, ReachabilityResult};
use crate::budget::{Budget, Budgeted, COARSE_STEP_LIMIT, DETAIL_STEP_LIMIT, FINE_STEP_LIMIT};
use crate::gameplay::{Gameplay, TeamId, iter_teams};
use crate::space::free_space::RegionId;
use crate::space::gap::Gap;
use crate::space::resolution::Resolution;
use crate::terrain::{FreePoint, Passability, Terrain};

/// The goals of one region that ships can reach and the ball cannot.
#[derive(Clone, Debug, PartialEq)]
pub struct UnreachableGoals {
    /// Not empty.
    pub goals: Vec<ObjectId>,
    /// The first ball.
    pub ball: ObjectId,
    /// The numbers of the teams that attack one of `goals`, and have no other goal that the ball can reach.
    pub blocked_teams: Vec<i32>,
    /// Whether some team has no other goal that the ball can reach. A game without teams counts as one team.
    pub prevents_scoring: bool,
    /// The narrowest gap on the best route, if a smaller ball could pass it.
    pub bottleneck: Option<Gap>,
}

/// A goal that the ball cannot touch.
struct MissedGoal {
    id: ObjectId,
    /// The nearest point from which a ball would touch the goal.
    contact_point: Option<FreePoint>,
}

/// The balls and goals that `reachability` reports are skipped.
pub(crate) fn find_unreachable_goals(
    gameplay: Gameplay,
    reachability: &ReachabilityResult,
) -> Budgeted<Vec<UnreachableGoals>> {
    let scene = gameplay.scene;
    let mut reported: HashSet<ObjectRef> = reachability.inside_walls.iter().map(|defect| defect.object).collect();
    for defect in &reachability.unreachable_objectives {
        reported.extend(defect.objectives.iter().copied().map(ObjectRef::Object));
    }
    let objects = || gameplay.iter_objects().filter(|object| !reported.contains(&ObjectRef::Object(object.id)));
    let Some(ball) = objects().find(|object| object.kind == ObjectKind::Ball) else { return Ok(Vec::new()) };
    let is_origin = |object: &&SceneObject| matches!(object.kind, ObjectKind::Ball | ObjectKind::FlagSpawn);
    let origins: Vec<Point> = objects().filter(is_origin).map(|object| object.position).collect();
    let is_attacked = |goal: &&SceneObject| iter_teams(scene).any(|team| gameplay.find_goal(team, goal).is_some());
    let goals: Vec<&SceneObject> =
        objects().filter(|object| object.kind == ObjectKind::GoalZone).filter(is_attacked).collect();

    // The free space of the ball is that of a ship of the same radius.
    let ball_radius = ball.geometry.body_radius();
    let ball_scene = Arc::new(Scene { ship_radius: ball_radius, ..scene.clone() });
    if passes_coarse_check(&ball_scene, &origins, &goals) == Ok(true) {
        return Ok(Vec::new());
    }
    let budget = Budget::new(FINE_STEP_LIMIT);
    let terrain = Terrain::new(&ball_scene, Resolution::Fine, Passability::Scoring, &budget)?;
    let mut goals_by_region: IndexMap<Option<RegionId>, Vec<MissedGoal>> = IndexMap::new();
    for goal in find_missed_goals(&terrain, &origins, &goals, &budget)? {
        goals_by_region.entry(goal.contact_point.map(|point| point.region)).or_default().push(goal);
    }

    let detail_budget = Budget::new(DETAIL_STEP_LIMIT);
    let bottleneck_finder = BottleneckFinder::new(&terrain, &detail_budget);
    let mut defects = Vec::new();
    for missed_goals in goals_by_region.values() {
        let first = &missed_goals[0];
        let destination = first.contact_point.map_or(scene[first.id].position, |point| point.position);
        let bottleneck = bottleneck_finder.find_bottleneck(&origins, destination);
        // Scanlines can miss a gap that is barely wide enough, so its exact width takes precedence.
        if !bottleneck.is_some_and(|gap| gap.is_passable(ball_radius)) {
            defects.push(UnreachableGoals {
                goals: missed_goals.iter().map(|goal| goal.id).collect(),
                ball: ball.id,
                blocked_teams: Vec::new(),
                prevents_scoring: false,
                bottleneck,
            });
        }
    }
    mark_blocked_teams(gameplay, &goals, &mut defects);
    Ok(defects)
}

/// Whether even a larger ball can reach all `goals`. False is not certain.
fn passes_coarse_check(ball_scene: &Arc<Scene>, origins: &[Point], goals: &[&SceneObject]) -> Budgeted<bool> {
    let budget = Budget::new(COARSE_STEP_LIMIT);
    let terrain = Terrain::new(ball_scene, Resolution::Conservative, Passability::Scoring, &budget)?;
    let mut free_origins = origins.to_vec();
    free_origins.retain(|&origin| terrain.space.find_region(origin).is_some());
    Ok(find_missed_goals(&terrain, &free_origins, goals, &budget)?.is_empty())
}

fn find_missed_goals(
    terrain: &Terrain,
    origins: &[Point],
    goals: &[&SceneObject],
    budget: &Budget,
) -> Budgeted<Vec<MissedGoal>> {
    let mut regions: HashSet<RegionId> = HashSet::default();
    for &origin in origins {
        regions.extend(terrain.place_ship(origin, budget)?.free_point().map(|point| point.region));
    }
    let mut missed_goals = Vec::new();
    for goal in goals {
        let Some(outline) = goal.geometry.outline() else { continue };
        let points = terrain.find_points_in_polygon(goal.position, outline, terrain.scene.ship_radius, budget)?;
        if !points.iter().any(|point| regions.contains(&point.region)) {
            missed_goals.push(MissedGoal { id: goal.id, contact_point: points.first().copied() });
        }
    }
    Ok(missed_goals)
}

/// Sets `blocked_teams` and `prevents_scoring` for the teams that attack only those of `goals` that are in `defects`.
fn mark_blocked_teams(gameplay: Gameplay, goals: &[&SceneObject], defects: &mut [UnreachableGoals]) {
    let scene = gameplay.scene;
    let missed: HashSet<ObjectId> = defects.iter().flat_map(|defect| defect.goals.iter().copied()).collect();
    let attacks = |team: TeamId, goal: ObjectId| gameplay.find_goal(team, &scene[goal]).is_some();
    for team in iter_teams(scene) {
        if goals.iter().any(|goal| attacks(team, goal.id) && !missed.contains(&goal.id)) {
            continue;
        }
        for defect in defects.iter_mut() {
            if defect.goals.iter().any(|&goal| attacks(team, goal)) {
                defect.blocked_teams.extend(team);
                defect.prevents_scoring = true;
            }
        }
    }
}
