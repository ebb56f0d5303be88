//! Finds the spawns that are next to an opponent's flag or in the line of fire of a turret.

use std::cmp::Ordering;

use foldhash::HashSet;
use maplint_formats::GameMode;
use maplint_formats::geometry::{BoxIndex, Rect};
use maplint_formats::scene::{ObjectId, ObjectKind, Owner, Scene, SceneObject};

use super::line_of_sight::LineOfSight;
use super::turret::TurretCoverage;
use crate::budget::{Budget, Budgeted, OverBudget};
use crate::gameplay::{Gameplay, is_spawn_for, iter_teams};
use crate::terrain::Terrain;

/// The distance from an opponent's flag within which a spawn is reported.
const MAX_FLAG_DISTANCE: f64 = 100.0;
/// The cost of testing and storing one pair of objects. It also bounds the size of the result.
const STEPS_PER_PAIR: usize = 64;

/// The defects in the surroundings of spawns. Each cause appears in only one of the lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpawnHazards {
    /// Ordered by flag, and then by spawn.
    pub at_flags: Vec<SpawnAtFlag>,
    /// Ordered by turret, and then by spawn.
    pub under_fire: Vec<SpawnUnderFire>,
}

/// A team's spawn next to the flag of another team, in Capture the Flag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpawnAtFlag {
    /// The spawn.
    pub spawn: ObjectId,
    /// The flag.
    pub flag: ObjectId,
}

/// A spawn whose ships a turret can shoot as they appear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpawnUnderFire {
    /// The spawn.
    pub spawn: ObjectId,
    /// The turret.
    pub turret: ObjectId,
    /// The distance from [`TurretCoverage::origin`] to the spawn.
    pub distance: f64,
    /// Whichever of `spawn` and `turret` is more likely to have the wrong position or team.
    pub cause: ObjectId,
}

/// `ignored_spawns` are skipped, because their positions are already reported.
pub(crate) fn find_spawn_hazards(
    gameplay: Gameplay,
    terrain: &Terrain,
    ignored_spawns: &HashSet<ObjectId>,
    budget: &Budget,
) -> Budgeted<SpawnHazards> {
    let spawns: Vec<&SceneObject> =
        gameplay.iter_spawns().filter(|spawn| !ignored_spawns.contains(&spawn.id)).collect();
    let finder = HazardFinder {
        gameplay,
        spawn_index: BoxIndex::new(spawns.iter().map(|spawn| Rect::from_points([spawn.position]))),
        spawns,
        line_of_sight: LineOfSight::new(gameplay, terrain, budget)?,
        budget,
    };
    let at_flags = finder.find_spawns_at_flags()?;
    let mut under_fire = finder.find_spawns_under_fire()?;
    assign_causes(gameplay, &mut under_fire, budget)?;
    let reported_spawns: HashSet<ObjectId> = at_flags.iter().map(|hazard| hazard.spawn).collect();
    under_fire.retain(|hazard| !reported_spawns.contains(&hazard.cause));
    Ok(SpawnHazards { at_flags, under_fire })
}

struct HazardFinder<'a> {
    gameplay: Gameplay<'a>,
    spawns: Vec<&'a SceneObject>,
    spawn_index: BoxIndex,
    line_of_sight: LineOfSight<'a>,
    budget: &'a Budget,
}

impl HazardFinder<'_> {
    /// Returns the spawns in `area`, in source order.
    fn list_spawns_in(&self, area: Rect) -> Budgeted<Vec<&SceneObject>> {
        let mut spawns = Vec::new();
        self.spawn_index.visit(area, |index| spawns.push(self.spawns[index]));
        self.budget.spend(STEPS_PER_PAIR * spawns.len())?;
        spawns.sort_unstable_by_key(|spawn| spawn.id);
        Ok(spawns)
    }

    fn find_spawns_at_flags(&self) -> Budgeted<Vec<SpawnAtFlag>> {
        let mut hazards = Vec::new();
        if self.gameplay.assumptions.mode != Some(GameMode::Ctf) {
            return Ok(hazards);
        }
        let scene = self.gameplay.scene;
        for flag in self.gameplay.iter_objects() {
            if flag.kind != ObjectKind::Flag || !is_defined_team(scene, flag.owner) {
                continue;
            }
            for spawn in self.list_spawns_in(Rect::from_points([flag.position]).inflate(MAX_FLAG_DISTANCE))? {
                if is_defined_team(scene, spawn.owner)
                    && spawn.owner != flag.owner
                    && spawn.position.distance(flag.position) <= MAX_FLAG_DISTANCE
                    && !self.line_of_sight.is_blocked_by_wall(spawn.position, flag.position)?
                {
                    hazards.push(SpawnAtFlag { spawn: spawn.id, flag: flag.id });
                }
            }
        }
        Ok(hazards)
    }

    /// `cause` is the spawn in all results.
    fn find_spawns_under_fire(&self) -> Budgeted<Vec<SpawnUnderFire>> {
        let scene = self.gameplay.scene;
        let mut hazards = Vec::new();
        for turret in self.gameplay.iter_objects() {
            let is_active = turret.owner == Owner::Hostile || is_defined_team(scene, turret.owner);
            if turret.kind != ObjectKind::Turret || !is_active {
                continue;
            }
            let coverage = TurretCoverage::from_object(turret).ok_or(OverBudget)?;
            for spawn in self.list_spawns_in(coverage.search_box)? {
                let is_target = |team| is_spawn_for(spawn, team) && team.map(Owner::Team) != Some(turret.owner);
                if iter_teams(scene).any(is_target)
                    && coverage.contains(spawn.position)
                    && !self.line_of_sight.is_shot_blocked(coverage.origin, spawn.position)?
                {
                    let distance = coverage.origin.distance(spawn.position);
                    hazards.push(SpawnUnderFire { spawn: spawn.id, turret: turret.id, distance, cause: spawn.id });
                }
            }
        }
        Ok(hazards)
    }
}

fn is_defined_team(scene: &Scene, owner: Owner) -> bool {
    matches!(owner, Owner::Team(number) if scene.find_team(number).is_some())
}

/// Sets each `cause` to the object that occurs in more `hazards`, or else to the one farther from its own team.
fn assign_causes(gameplay: Gameplay, hazards: &mut [SpawnUnderFire], budget: &Budget) -> Budgeted<()> {
    let scene = gameplay.scene;
    let mut hazard_counts = vec![0_usize; scene.objects.len()];
    for hazard in hazards.iter() {
        hazard_counts[hazard.spawn.index()] += 1;
        hazard_counts[hazard.turret.index()] += 1;
    }
    for hazard in hazards {
        let mut ordering = hazard_counts[hazard.turret.index()].cmp(&hazard_counts[hazard.spawn.index()]);
        if ordering == Ordering::Equal {
            budget.spend(scene.objects.len())?;
            if let Some(turret_distance) = measure_distance_to_team(gameplay, &scene[hazard.turret])
                && let Some(spawn_distance) = measure_distance_to_team(gameplay, &scene[hazard.spawn])
            {
                ordering = turret_distance.total_cmp(&spawn_distance);
            }
        }
        if ordering == Ordering::Greater {
            hazard.cause = hazard.turret;
        }
    }
    Ok(())
}

/// Returns the distance from `object` to the nearest other object of its team, if there is one.
fn measure_distance_to_team(gameplay: Gameplay, object: &SceneObject) -> Option<f64> {
    let Owner::Team(_) = object.owner else { return None };
    let others = gameplay.iter_objects().filter(|other| other.owner == object.owner && other.id != object.id);
    others.map(|other| other.position.distance(object.position)).min_by(f64::total_cmp)
}
