//! Finds what endangers an XPilot ship on its base: a cannon that points at it, or a ball area straight ahead.

use std::cell::LazyCell;

use maplint_formats::Game;
use maplint_formats::geometry::Point;
use maplint_formats::scene::{Boundary, Grid, ObjectId, ObjectKind, Owner, Scene, SceneObject, WallKind, WormholeKind};
use maplint_formats::xpilot::BLOCK_PIXELS;
use maplint_formats::xpilot::blocks::{Block, Heading};

use crate::blocks::{Location, find_cell_index, get_block, get_location};
use crate::budget::{Budget, Budgeted, FINE_STEP_LIMIT};
use crate::space::raster_grid::RasterGrid;
use crate::space::resolution::Resolution;
use crate::space::wall_index::WallIndex;

/// The maximum distance of a reported cannon from a base, in blocks. Longer ranges are normal play.
const MAX_CANNON_DISTANCE: u8 = 3;

/// The hazards of the bases of an XPilot map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BaseHazards {
    /// In the order of the bases.
    pub aimed_cannons: Vec<AimedCannon>,
    /// The bases of a polygon map that have a ball area within one block straight ahead.
    pub bases_facing_ball_areas: Vec<ObjectId>,
}

/// A cannon that points straight at a nearby base, with nothing solid between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AimedCannon {
    /// The cannon.
    pub cannon: Location,
    /// The cannon's team. `None` in a block map, whose grid has no owners.
    pub owner: Option<Owner>,
    /// The base.
    pub base: ObjectId,
    /// The distance between the two, in scene units.
    pub distance: f64,
}

pub(crate) fn find_base_hazards(scene: &Scene) -> Budgeted<BaseHazards> {
    if scene.game != Game::Xpilot {
        return Ok(BaseHazards::default());
    }
    let Some(grid) = &scene.grid else { return find_polygon_hazards(scene) };
    let mut hazards = BaseHazards::default();
    for base in scene.spawns() {
        let cannons = Heading::ALL.into_iter().filter_map(|side| find_aimed_block(scene, grid, base, side));
        hazards.aimed_cannons.extend(cannons);
    }
    Ok(hazards)
}

/// Returns the cannon block on `side` of `base` that points at it.
fn find_aimed_block(scene: &Scene, grid: &Grid, base: &SceneObject, side: Heading) -> Option<AimedCannon> {
    for distance in (1..=MAX_CANNON_DISTANCE).map(f64::from) {
        let cell_index = find_cell_index(grid, wrap_position(scene, base.position + side.to_vector() * distance))?;
        let block = get_block(grid, cell_index);
        if block == Block::Cannon(side.to_opposite()) {
            return Some(AimedCannon { cannon: get_location(grid, cell_index), owner: None, base: base.id, distance });
        }
        if stops_shots(block) {
            break;
        }
    }
    None
}

fn stops_shots(block: Block) -> bool {
    let is_entrance = matches!(block.to_object_kind(), Some(ObjectKind::Wormhole(kind)) if kind != WormholeKind::Out);
    is_entrance
        || matches!(block, Block::Target | Block::Cannon(_))
        || !Heading::ALL.into_iter().all(|side| block.is_open(side))
}

/// In a wrapping world, returns the equivalent of `position` within the bounds, which start at the origin.
fn wrap_position(scene: &Scene, position: Point) -> Point {
    if scene.boundary != Boundary::Wraps {
        return position;
    }
    let size = scene.bounds.size();
    Point::new(position.x.rem_euclid(size.x), position.y.rem_euclid(size.y))
}

fn find_polygon_hazards(scene: &Scene) -> Budgeted<BaseHazards> {
    let budget = Budget::new(FINE_STEP_LIMIT);
    // Most maps need neither index.
    let walls = LazyCell::new(|| index_walls(scene, WallKind::Permanent, &budget));
    let ball_areas = LazyCell::new(|| index_walls(scene, WallKind::BallArea, &budget));
    let has_ball_areas = scene.walls.iter().any(|wall| wall.kind == WallKind::BallArea);
    let is_blocked = |index: &Budgeted<WallIndex>, start: Point, offset: Point| -> Budgeted<bool> {
        let index = index.as_ref().map_err(|&error| error)?;
        // The two segments differ only if they cross the edge of the world.
        let start = wrap_position(scene, start);
        let end = wrap_position(scene, start + offset);
        Ok(index.is_segment_blocked(start, start + offset, &budget)?
            || index.is_segment_blocked(end - offset, end, &budget)?)
    };

    let cannons: Vec<&SceneObject> =
        scene.objects_of(ObjectKind::Cannon).filter(|cannon| cannon.part_index == 0).collect();
    let mut hazards = BaseHazards::default();
    for base in scene.spawns() {
        budget.spend(cannons.len())?;
        for cannon in &cannons {
            if let Some(offset) = find_aimed_offset(scene, cannon, base)
                && !is_blocked(&walls, cannon.position, offset)?
                // A cannon inside a wall is out of view of the base, although its shots leave the wall.
                && !is_blocked(&walls, base.position, -offset)?
                && !is_blocked(&ball_areas, cannon.position, offset)?
            {
                hazards.aimed_cannons.push(AimedCannon {
                    cannon: Location { position: cannon.position, span: cannon.span },
                    owner: Some(cannon.owner),
                    base: base.id,
                    distance: offset.length(),
                });
            }
        }
        if has_ball_areas
            && let Some(facing) = base.facing
            && is_blocked(&ball_areas, base.position, facing * BLOCK_PIXELS)?
            && !is_blocked(&walls, base.position, facing * BLOCK_PIXELS)?
        {
            hazards.bases_facing_ball_areas.push(base.id);
        }
    }
    Ok(hazards)
}

fn index_walls(scene: &Scene, kind: WallKind, budget: &Budget) -> Budgeted<WallIndex> {
    let solids = scene.solids.iter().filter(|solid| scene[solid.wall].kind == kind);
    WallIndex::new(RasterGrid::from_scene(scene, Resolution::Conservative)?, solids, budget)
}

/// Returns the offset from `cannon` to `base` in a polygon map, if it is short and a straight shot hits the ship.
fn find_aimed_offset(scene: &Scene, cannon: &SceneObject, base: &SceneObject) -> Option<Point> {
    let facing = cannon.facing?;
    let half_size = scene.bounds.size() * 0.5;
    let offset = wrap_position(scene, base.position - cannon.position + half_size) - half_size;
    let range = 0.0..=f64::from(MAX_CANNON_DISTANCE) * BLOCK_PIXELS;
    let is_aimed = range.contains(&facing.dot(offset)) && facing.cross(offset).abs() <= scene.ship_radius;
    is_aimed.then_some(offset)
}
