//! Finds the spawns, pickups, objectives and exits that are inside walls.

use maplint_formats::geometry::Point;
use maplint_formats::scene::{ObjectKind, SceneObject, WallId, WormholeKind};

use super::result::{InsideWall, ObjectRef};
use crate::budget::{Budget, Budgeted};
use crate::gameplay::{Gameplay, iter_teams};
use crate::space::wall_index::WallIndex;
use crate::terrain::Terrain;

/// `prevents_scoring` is false in all results.
pub(super) fn find_objects_inside_walls(
    gameplay: Gameplay,
    terrain: &Terrain,
    budget: &Budget,
) -> Budgeted<Vec<InsideWall>> {
    let mut defects = Vec::new();
    if gameplay.scene.solids.is_empty() {
        return Ok(defects);
    }
    let passable_walls = WallIndex::new(terrain.space.grid, terrain.iter_passable_solids(), budget)?;
    let checker = PlacementChecker { terrain, passable_walls, budget };
    for object in gameplay.iter_objects() {
        if matches!(object.kind, ObjectKind::Spawn | ObjectKind::Wormhole(WormholeKind::Normal | WormholeKind::Out)) {
            defects.extend(checker.check_arrival(object)?);
        } else if is_collectible(gameplay, object) {
            defects.extend(checker.check_collectible(object)?);
        }
    }
    for link in &gameplay.scene.links {
        if let Some(wall) = checker.find_any_enclosing_wall(link.destination)? {
            defects.push(create_defect(ObjectRef::Exit(link.id), wall, false));
        }
    }
    Ok(defects)
}

/// Whether `object` is a pickup, or a flag, ball or core that the game mode uses.
fn is_collectible(gameplay: Gameplay, object: &SceneObject) -> bool {
    match object.kind {
        ObjectKind::Repair | ObjectKind::Energy | ObjectKind::Resource => true,
        ObjectKind::Flag | ObjectKind::Ball | ObjectKind::Core => {
            iter_teams(gameplay.scene).any(|team| gameplay.find_goal(team, object).is_some())
        }
        _ => false,
    }
}

fn create_defect(object: ObjectRef, wall: WallId, is_touchable: bool) -> InsideWall {
    InsideWall { object, wall, is_touchable, prevents_scoring: false }
}

struct PlacementChecker<'a> {
    terrain: &'a Terrain,
    /// The walls that `terrain` omits.
    passable_walls: WallIndex,
    budget: &'a Budget,
}

impl PlacementChecker<'_> {
    /// Checks an object at which ships appear. It must not be in any wall, even a destructible one.
    fn check_arrival(&self, object: &SceneObject) -> Budgeted<Option<InsideWall>> {
        let reference = ObjectRef::Object(object.id);
        if let Some(wall) = self.find_any_enclosing_wall(object.position)? {
            return Ok(Some(create_defect(reference, wall, false)));
        }
        let wall_at_hull = self.terrain.find_wall_at_hull(object, self.budget)?;
        Ok(wall_at_hull.map(|wall| create_defect(reference, wall, true)))
    }

    /// Checks an object that ships must touch. It may be hidden in a destructible wall.
    fn check_collectible(&self, object: &SceneObject) -> Budgeted<Option<InsideWall>> {
        let Some(wall) = self.terrain.find_enclosing_wall(object.position, self.budget)? else { return Ok(None) };
        let is_touchable = !self.terrain.find_contact_points(object, self.budget)?.is_empty();
        Ok(Some(create_defect(ObjectRef::Object(object.id), wall, is_touchable)))
    }

    fn find_any_enclosing_wall(&self, position: Point) -> Budgeted<Option<WallId>> {
        match self.terrain.find_enclosing_wall(position, self.budget)? {
            Some(wall) => Ok(Some(wall)),
            None => self.passable_walls.find_enclosing_wall(position, self.budget),
        }
    }
}
