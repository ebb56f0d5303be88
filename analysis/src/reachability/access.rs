//! Finds the pickups, speed zones, teleporters and loadout zones that ships cannot touch, and the turrets that cannot
//! see them.
//!
//! Once a defect explains why a region is out of reach, that region counts as reachable for the later checks. One
//! closed room therefore yields one defect, whatever it contains.

use foldhash::HashSet;
use indexmap::IndexMap;
use maplint_formats::geometry::{BoxIndex, Point, Rect};
use maplint_formats::scene::{ObjectId, ObjectKind, SceneObject, WallId};

use super::bottleneck::BottleneckFinder;
use super::result::{Leak, ObjectRef, ReachabilityResult};
use crate::budget::{Budget, Budgeted, OverBudget};
use crate::combat::turret::{TurretCoverage, can_see_regions};
use crate::gameplay::{Gameplay, TeamId, is_spawn_for, iter_teams};
use crate::objectives::OwnerFilter;
use crate::region_graph::{NodeSet, RegionGraph};
use crate::space::free_space::RegionId;
use crate::space::gap::Gap;
use crate::terrain::{FreePoint, Placement};

/// The distances from a speed zone's first point to its rear and front edges.
const SPEED_ZONE_EXTENT: [f64; 2] = [3.0, 92.0];
/// The distance within which a ship that appears inside a wall may leave it, in ship radii.
const WALL_EXIT_DISTANCE: f64 = 4.0;

/// The objects of a level that have no effect, because of where they are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AccessResult {
    /// Pickups, speed zones and teleporter entrances that no ship can touch.
    pub unreachable_objects: Vec<UnreachableObjects>,
    /// The loadout zones of the teams that can reach none.
    pub unreachable_loadouts: Vec<UnreachableLoadouts>,
    /// Turrets that have no line of sight to any position that a ship can reach.
    pub turrets_without_view: Vec<ObjectId>,
}

/// The reason why ships cannot reach an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstruction {
    /// The object is inside this wall.
    InsideWall(WallId),
    /// The object is outside the outer walls.
    OutsideArena,
    /// The best route leads through this gap, which is too narrow.
    Bottleneck(Gap),
    /// Walls close every route.
    Enclosed,
}

/// The unreachable objects of one region or wall.
#[derive(Clone, Debug, PartialEq)]
pub struct UnreachableObjects {
    /// Not empty.
    pub objects: Vec<ObjectId>,
    /// The reason for the first of `objects`.
    pub obstruction: Obstruction,
}

/// All loadout zones that serve some teams, none of which those teams can reach.
#[derive(Clone, Debug, PartialEq)]
pub struct UnreachableLoadouts {
    /// Not empty.
    pub zones: Vec<ObjectId>,
    /// The numbers of the affected teams. Empty in a game without teams.
    pub teams: Vec<i32>,
    /// The reason for each of `zones`.
    pub obstructions: Vec<Obstruction>,
}

/// Returns the spawns whose position `reachability` reports as inside a wall or outside the arena.
pub(crate) fn find_misplaced_spawns(gameplay: Gameplay, reachability: &ReachabilityResult) -> HashSet<ObjectId> {
    let mut references: Vec<ObjectRef> = reachability.inside_walls.iter().map(|defect| defect.object).collect();
    for leak in &reachability.leaks {
        if let Leak::Outside { origins } = leak {
            references.extend(origins);
        }
    }
    let find_spawn = |reference| match reference {
        ObjectRef::Object(id) if gameplay.scene[id].kind == ObjectKind::Spawn => Some(id),
        _ => None,
    };
    references.into_iter().filter_map(find_spawn).collect()
}

/// Runs all checks on `graph`, and omits the consequences of the defects in `reachability`.
///
/// The search for bottlenecks is charged to `detail_budget`. If that is exceeded, defects are reported without them.
pub(crate) fn check_access(
    gameplay: Gameplay,
    graph: &RegionGraph,
    reachability: &ReachabilityResult,
    budget: &Budget,
    detail_budget: &Budget,
) -> Budgeted<AccessResult> {
    let lacks_spawn = |team: TeamId| !gameplay.iter_objects().any(|object| is_spawn_for(object, team));
    let starts_outside = reachability.leaks.iter().any(|leak| matches!(leak, Leak::Unenclosed { .. }));
    if starts_outside || iter_teams(gameplay.scene).any(lacks_spawn) {
        return Ok(AccessResult::default());
    }
    let mut checker = AccessChecker {
        gameplay,
        graph,
        reachability,
        bottleneck_finder: BottleneckFinder::new(&graph.terrain, detail_budget),
        budget,
        starts: Vec::new(),
        assumed_regions: Vec::new(),
    };
    checker.locate_spawns()?;
    for defect in &reachability.unreachable_objectives {
        checker.assume_reachable(&gameplay.scene[defect.objectives[0]])?;
    }
    let candidates = checker.list_candidates();
    checker.assume_teleporters_work(&candidates)?;
    let unreachable_loadouts = checker.find_unreachable_loadouts()?;
    let unreachable_objects = checker.find_unreachable_objects(&candidates)?;
    let turrets_without_view = checker.find_turrets_without_view()?;
    Ok(AccessResult { unreachable_objects, unreachable_loadouts, turrets_without_view })
}

/// A point from which the ships of a spawn can move.
struct SpawnPoint<'a> {
    spawn: &'a SceneObject,
    point: FreePoint,
}

/// Unreachable objects with equal keys are one defect.
#[derive(PartialEq, Eq, Hash)]
struct DefectKey {
    wall: Option<WallId>,
    region: Option<RegionId>,
}

struct AccessChecker<'a> {
    gameplay: Gameplay<'a>,
    graph: &'a RegionGraph,
    reachability: &'a ReachabilityResult,
    bottleneck_finder: BottleneckFinder<'a>,
    budget: &'a Budget,
    starts: Vec<SpawnPoint<'a>>,
    /// The regions that count as reachable for all teams, although `graph` may have no route to them.
    assumed_regions: Vec<RegionId>,
}

impl<'a> AccessChecker<'a> {
    fn locate_spawns(&mut self) -> Budgeted<()> {
        let terrain = &self.graph.terrain;
        for spawn in self.gameplay.iter_spawns() {
            if let Placement::Free(point) = terrain.place_ship(spawn.position, self.budget)? {
                self.starts.push(SpawnPoint { spawn, point });
            } else {
                let radius = WALL_EXIT_DISTANCE * terrain.scene.ship_radius;
                let points = terrain.find_points_within(spawn.position, radius, self.budget)?;
                self.starts.extend(points.into_iter().map(|point| SpawnPoint { spawn, point }));
            }
        }
        Ok(())
    }

    /// Returns the nodes that ships of `team` can reach, or those of all teams if it is `None`.
    fn find_reach(&self, team: TeamId) -> NodeSet {
        let starts = self.starts.iter().filter(|start| is_spawn_for(start.spawn, team));
        let regions = starts.map(|start| start.point.region).chain(self.assumed_regions.iter().copied());
        self.graph.find_reachable_from(regions)
    }

    /// Returns the nearest point of each region from which a ship touches `object`.
    fn find_contact_points(&self, object: &SceneObject) -> Budgeted<Vec<FreePoint>> {
        let terrain = &self.graph.terrain;
        let ship_radius = terrain.scene.ship_radius;
        if let Some(outline) = object.geometry.outline() {
            terrain.find_points_in_polygon(object.position, outline, ship_radius, self.budget)
        } else if let (ObjectKind::SpeedZone, Some(facing)) = (object.kind, object.facing) {
            let [rear, front] = SPEED_ZONE_EXTENT.map(|distance| object.position + facing * distance);
            let side = facing.outward_normal() * object.geometry.body_radius();
            let outline = [rear + side, front + side, front - side, rear - side];
            terrain.find_points_in_polygon(object.position, &outline, ship_radius, self.budget)
        } else {
            terrain.find_contact_points(object, self.budget)
        }
    }

    fn can_touch(&self, object: &SceneObject, reachable: &NodeSet) -> Budgeted<bool> {
        // Usually ships reach a point of the object itself, and the search for contact points is unnecessary.
        let own_points = object.geometry.outline().unwrap_or(std::slice::from_ref(&object.position));
        let mut regions = own_points.iter().filter_map(|&point| self.graph.terrain.space.find_region(point));
        Ok(regions.any(|region| reachable.contains(region))
            || self.find_contact_points(object)?.iter().any(|point| reachable.contains(point.region)))
    }

    /// Returns those of `objects` that no ship can touch.
    fn select_unreachable(&self, objects: impl IntoIterator<Item = &'a SceneObject>) -> Budgeted<Vec<&'a SceneObject>> {
        let reachable = self.find_reach(None);
        let mut unreachable = Vec::new();
        for object in objects {
            if !self.can_touch(object, &reachable)? {
                unreachable.push(object);
            }
        }
        Ok(unreachable)
    }

    /// Makes the region of `object` count as reachable. Objects outside the arena have unrelated causes, so that
    /// region never does.
    fn assume_reachable(&mut self, object: &SceneObject) -> Budgeted<()> {
        if let Some(point) = self.find_contact_points(object)?.first()
            && Some(point.region) != self.graph.terrain.space.outside_region()
        {
            self.assumed_regions.push(point.region);
        }
        Ok(())
    }

    /// Makes the exits of `teleporters` count as reachable.
    fn assume_exits_reachable(&mut self, teleporters: &[&SceneObject]) -> Budgeted<()> {
        let ids: HashSet<ObjectId> = teleporters.iter().map(|teleporter| teleporter.id).collect();
        for link in self.gameplay.scene.links.iter().filter(|link| ids.contains(&link.source)) {
            let point = self.graph.terrain.place_ship(link.destination, self.budget)?.free_point();
            self.assumed_regions.extend(point.map(|point| point.region));
        }
        Ok(())
    }

    /// Returns the objects that some ship should be able to touch, without those that are reported as inside a wall.
    fn list_candidates(&self) -> Vec<&'a SceneObject> {
        let links = &self.gameplay.scene.links;
        let exit_index = BoxIndex::new(links.iter().map(|link| Rect::from_points([link.destination])));
        // A ship keeps its offset from the entrance, so it can appear one trigger radius away from an exit.
        let is_near_exit = |entrance: &SceneObject| {
            let max_distance = 2.0 * entrance.geometry.body_radius();
            let mut is_near = false;
            exit_index.visit(Rect::from_points([entrance.position]).inflate(max_distance), |index| {
                is_near |= links[index].destination.distance(entrance.position) <= max_distance;
            });
            is_near
        };
        let reported: HashSet<ObjectRef> = self.reachability.inside_walls.iter().map(|defect| defect.object).collect();
        let is_candidate = |object: &&SceneObject| match object.kind {
            ObjectKind::Repair | ObjectKind::Energy | ObjectKind::Resource => {
                !reported.contains(&ObjectRef::Object(object.id))
            }
            ObjectKind::SpeedZone => true,
            ObjectKind::Teleporter => !is_near_exit(object),
            _ => false,
        };
        self.gameplay.iter_objects().filter(is_candidate).collect()
    }

    /// Makes the exits of unreachable teleporters count as reachable, so that only their entrances are reported.
    fn assume_teleporters_work(&mut self, candidates: &[&'a SceneObject]) -> Budgeted<()> {
        let teleporters = self.gameplay.iter_objects().filter(|object| object.kind == ObjectKind::Teleporter);
        let unreachable = self.select_unreachable(teleporters)?;
        let (candidate_entrances, exempt_entrances): (Vec<_>, Vec<_>) = unreachable
            .into_iter()
            .partition(|teleporter| candidates.binary_search_by_key(&teleporter.id, |object| object.id).is_ok());
        self.assume_exits_reachable(&exempt_entrances)?;

        // An entrance is a cause only if the other unreachable teleporters do not lead to it.
        let region_count = self.assumed_regions.len();
        self.assume_exits_reachable(&candidate_entrances)?;
        let causes = self.select_unreachable(candidate_entrances)?;
        self.assumed_regions.truncate(region_count);
        self.assume_exits_reachable(&causes)
    }

    /// Returns `None` if ships of `team` can reach `object` after all, through a gap that the scanlines miss.
    fn find_obstruction(&self, object: &SceneObject, team: TeamId) -> Budgeted<Option<Obstruction>> {
        let terrain = &self.graph.terrain;
        let contact_point = self.find_contact_points(object)?.first().copied();
        let bottleneck = self.find_bottleneck(contact_point.map_or(object.position, |point| point.position), team);
        if bottleneck.is_some_and(|gap| gap.is_passable(terrain.scene.ship_radius)) {
            return Ok(None);
        }
        let obstruction = if let Some(wall) = terrain.find_enclosing_wall(object.position, self.budget)? {
            Obstruction::InsideWall(wall)
        } else if contact_point.is_some_and(|point| Some(point.region) == terrain.space.outside_region()) {
            Obstruction::OutsideArena
        } else {
            bottleneck.map_or(Obstruction::Enclosed, Obstruction::Bottleneck)
        };
        Ok(Some(obstruction))
    }

    /// Returns the bottleneck between `destination` and the spawns and exits of `team`.
    fn find_bottleneck(&self, destination: Point, team: TeamId) -> Option<Gap> {
        self.bottleneck_finder.budget.spend(self.starts.len() + self.gameplay.scene.objects.len()).ok()?;
        let starts = self.starts.iter().filter(|start| is_spawn_for(start.spawn, team));
        let mut origins: Vec<Point> = starts.map(|start| start.point.position).collect();
        origins.extend(self.graph.iter_exits(&self.find_reach(team)).map(|exit| exit.point.position));
        self.bottleneck_finder.find_bottleneck(&origins, destination)
    }

    fn find_unreachable_loadouts(&mut self) -> Budgeted<Vec<UnreachableLoadouts>> {
        let scene = self.gameplay.scene;
        let mut reported_spawns = find_misplaced_spawns(self.gameplay, self.reachability);
        reported_spawns.extend(self.reachability.isolated_spawns.iter().flat_map(|defect| &defect.spawns));

        let mut defects: Vec<UnreachableLoadouts> = Vec::new();
        for team in iter_teams(scene) {
            let serves_team = |zone: &&SceneObject| {
                zone.kind == ObjectKind::LoadoutZone && OwnerFilter::OwnOrNeutral.matches(zone.owner, team.unwrap_or(0))
            };
            let zones: Vec<&SceneObject> = self.gameplay.iter_objects().filter(serves_team).collect();
            // The intended position of a reported spawn is unknown, so its team may start wherever others do.
            let has_reported_spawn = reported_spawns.iter().any(|&spawn| is_spawn_for(&scene[spawn], team));
            let reach_team = if has_reported_spawn { None } else { team };
            let obstructions = self.list_obstructions(&zones, reach_team)?;
            if obstructions.is_empty() {
                continue;
            }
            let zones: Vec<ObjectId> = zones.iter().map(|zone| zone.id).collect();
            match defects.iter_mut().find(|defect| defect.zones == zones) {
                Some(defect) => defect.teams.extend(team),
                None => defects.push(UnreachableLoadouts { zones, teams: Vec::from_iter(team), obstructions }),
            }
        }
        for &zone in defects.iter().flat_map(|defect| &defect.zones) {
            self.assume_reachable(&scene[zone])?;
        }
        Ok(defects)
    }

    /// Returns the obstruction of each of `zones`, or an empty list if `team` can reach one of them.
    fn list_obstructions(&self, zones: &[&SceneObject], team: TeamId) -> Budgeted<Vec<Obstruction>> {
        let reachable = self.find_reach(team);
        for zone in zones {
            if self.can_touch(zone, &reachable)? {
                return Ok(Vec::new());
            }
        }
        let mut obstructions = Vec::new();
        for zone in zones {
            let Some(obstruction) = self.find_obstruction(zone, team)? else { return Ok(Vec::new()) };
            obstructions.push(obstruction);
        }
        Ok(obstructions)
    }

    fn find_unreachable_objects(&mut self, candidates: &[&'a SceneObject]) -> Budgeted<Vec<UnreachableObjects>> {
        let mut groups: IndexMap<DefectKey, Vec<&SceneObject>> = IndexMap::new();
        for object in self.select_unreachable(candidates.iter().copied())? {
            let wall = self.graph.terrain.find_enclosing_wall(object.position, self.budget)?;
            let region = self.find_contact_points(object)?.first().map(|point| point.region);
            groups.entry(DefectKey { wall, region }).or_default().push(object);
        }
        let mut defects = Vec::new();
        for objects in groups.values() {
            if let Some(obstruction) = self.find_obstruction(objects[0], None)? {
                let objects = objects.iter().map(|object| object.id).collect();
                defects.push(UnreachableObjects { objects, obstruction });
            }
        }
        for objects in groups.values() {
            self.assume_reachable(objects[0])?;
        }
        Ok(defects)
    }

    fn find_turrets_without_view(&self) -> Budgeted<Vec<ObjectId>> {
        let reachable = self.find_reach(None);
        let mut turrets = Vec::new();
        for turret in self.gameplay.iter_objects().filter(|object| object.kind == ObjectKind::Turret) {
            let coverage = TurretCoverage::from_object(turret).ok_or(OverBudget)?;
            if can_see_regions(&coverage, &self.graph.terrain, &reachable, self.budget)? {
                continue;
            }
            // Scanlines can miss a gap that is barely wide enough, so its exact width takes precedence.
            let bottleneck = self.find_bottleneck(coverage.origin, None);
            if !bottleneck.is_some_and(|gap| gap.is_passable(self.gameplay.scene.ship_radius)) {
                turrets.push(turret.id);
            }
        }
        Ok(turrets)
    }
}
