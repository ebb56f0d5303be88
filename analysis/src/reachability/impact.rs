//! Determines which defects keep a whole team from starting or scoring.

use foldhash::HashSet;
use maplint_formats::scene::ObjectId;

use super::result::{InsideWall, IsolatedSpawns, ObjectRef};
use crate::gameplay::{Gameplay, Goal, is_spawn_for, iter_teams};

/// Sets `prevents_scoring` on each untouchable objective for which some team has no substitute outside the walls.
pub(super) fn mark_required_objectives(gameplay: Gameplay, defects: &mut [InsideWall]) {
    let scene = gameplay.scene;
    let untouchable: HashSet<ObjectRef> =
        defects.iter().filter(|defect| !defect.is_touchable).map(|defect| defect.object).collect();
    if untouchable.is_empty() {
        return;
    }
    for team in iter_teams(scene).filter(|&team| gameplay.is_playing(team)) {
        let available_goals: HashSet<Goal> = gameplay
            .iter_objects()
            .filter(|object| !untouchable.contains(&ObjectRef::Object(object.id)))
            .filter_map(|object| gameplay.find_goal(team, object))
            .collect();
        for defect in defects.iter_mut() {
            if let ObjectRef::Object(id) = defect.object
                && let Some(goal) = gameplay.find_goal(team, &scene[id])
            {
                defect.prevents_scoring |= !available_goals.contains(&goal);
            }
        }
    }
}

/// Sets `excludes_team` on the defects of each team that cannot take part from any of its spawns.
///
/// A ship cannot take part if it cannot move, or if its team scores only by kills and no opponent is within range.
pub(super) fn mark_excluded_teams(gameplay: Gameplay, defects: &mut [IsolatedSpawns]) {
    let scene = gameplay.scene;
    if defects.is_empty() {
        return;
    }
    for team in iter_teams(scene).filter(|&team| gameplay.is_playing(team)) {
        let is_own = |&spawn: &ObjectId| is_spawn_for(&scene[spawn], team);
        let has_objective = gameplay.iter_objects().any(|object| gameplay.find_goal(team, object).is_some());
        let mut unusable_spawn_count = 0;
        for defect in defects.iter() {
            let lacks_clearance = defect.main_spawn.is_none();
            // Shots pass through a gap that is too narrow for a ship.
            let lacks_opponents = defect.bottleneck.is_none() && defect.spawns.iter().all(is_own);
            if lacks_clearance || (lacks_opponents && !has_objective) {
                unusable_spawn_count += defect.spawns.iter().copied().filter(is_own).count();
            }
        }
        if unusable_spawn_count == gameplay.iter_objects().filter(|object| is_spawn_for(object, team)).count() {
            for defect in defects.iter_mut() {
                defect.excludes_team |= defect.spawns.iter().any(is_own);
            }
        }
    }
}
