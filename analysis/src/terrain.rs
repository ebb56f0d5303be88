//! The free space and walls of a scene, and the queries that locate ships and objects in them.

use std::sync::{Arc, OnceLock};

use maplint_formats::geometry::Point;
use maplint_formats::scene::{Geometry, ObjectKind, Scene, SceneObject, Solid, WallId, WallKind};

use crate::budget::{Budget, Budgeted, FINE_STEP_LIMIT};
use crate::space::block_space::build_block_space;
use crate::space::free_space::{FreeSpace, RegionId, RunPoint};
use crate::space::raster_grid::RasterGrid;
use crate::space::resolution::Resolution;
use crate::space::sweep::{Sweep, compute_free_space};
use crate::space::wall_index::WallIndex;

const STEPS_PER_LOOKUP: usize = 4;
/// Enlarges a ship's hull slightly, because the game counts contact as a collision.
const HULL_SCALE: f64 = 1.0 + 1e-9;

/// Which walls are obstacles. Destructible walls never are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passability {
    /// Ball areas are obstacles.
    Ship,
    /// Ball areas are passable: they stop ships but not towed balls, so they cannot prevent scoring.
    Scoring,
}

impl Passability {
    fn is_obstacle(self, kind: WallKind) -> bool {
        match kind {
            WallKind::Permanent => true,
            WallKind::Destructible => false,
            WallKind::BallArea => self == Self::Ship,
        }
    }

    fn iter_obstacles(self, scene: &Scene) -> impl Iterator<Item = &Solid> {
        scene.solids.iter().filter(move |solid| self.is_obstacle(scene[solid.wall].kind))
    }
}

/// A position that a ship's center can occupy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FreePoint {
    pub(crate) position: Point,
    pub(crate) region: RegionId,
}

/// The state of a ship that appears at a spawn or a teleporter exit.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Placement {
    /// The ship is at this point, or can move to it.
    Free(FreePoint),
    /// The surrounding walls leave no room for the ship.
    NoClearance,
    /// The ship's center is inside a wall, which it can leave on any side.
    InsideWall,
}

impl Placement {
    pub(crate) fn free_point(self) -> Option<FreePoint> {
        if let Self::Free(point) = self { Some(point) } else { None }
    }
}

/// The obstacles of a scene at one resolution.
pub(crate) struct Terrain {
    pub(crate) scene: Arc<Scene>,
    pub(crate) space: FreeSpace,
    passability: Passability,
    /// Subtracted from each search radius, so that a conservative result does not rely on the whole height of a row.
    radius_reduction: f64,
    wall_index: OnceLock<Budgeted<WallIndex>>,
}

impl Terrain {
    pub(crate) fn new(
        scene: &Arc<Scene>,
        resolution: Resolution,
        passability: Passability,
        budget: &Budget,
    ) -> Budgeted<Self> {
        let space = if let Some(grid) = &scene.grid {
            build_block_space(grid, scene.boundary)
        } else {
            let grid = RasterGrid::from_scene(scene, resolution)?;
            let offset_distance = resolution.get_offset_distance(scene.ship_radius);
            compute_free_space(grid, passability.iter_obstacles(scene), offset_distance, budget)?
        };
        let radius_reduction = if resolution == Resolution::Conservative { space.grid.row_height / 2.0 } else { 0.0 };
        Ok(Self { scene: Arc::clone(scene), space, passability, radius_reduction, wall_index: OnceLock::new() })
    }

    /// Returns a copy in which `segments` are obstacles too. `resolution` must be the one of this terrain.
    pub(crate) fn with_barriers(
        &self,
        segments: &[[Point; 2]],
        resolution: Resolution,
        budget: &Budget,
    ) -> Budgeted<Self> {
        let mut sweep = Sweep::new(self.space.grid, resolution.get_offset_distance(self.scene.ship_radius), budget);
        for segment in segments {
            sweep.add_outline(segment)?;
        }
        let space = sweep.subtract_from(&self.space)?;
        Ok(Self { scene: Arc::clone(&self.scene), space, wall_index: OnceLock::new(), ..*self })
    }

    /// Iterates over the solids that bound the free space.
    pub(crate) fn iter_obstacles(&self) -> impl Iterator<Item = &Solid> {
        self.passability.iter_obstacles(&self.scene)
    }

    /// Iterates over the solids that the free space omits.
    pub(crate) fn iter_passable_solids(&self) -> impl Iterator<Item = &Solid> {
        self.scene.solids.iter().filter(|solid| !self.passability.is_obstacle(self.scene[solid.wall].kind))
    }

    /// Returns the index of the obstacles, and builds it on first use.
    pub(crate) fn get_wall_index(&self) -> Budgeted<&WallIndex> {
        // All queries share the index, so none is charged for it. It costs less than the sweep of the same obstacles.
        let build_index = || WallIndex::new(self.space.grid, self.iter_obstacles(), &Budget::new(FINE_STEP_LIMIT));
        self.wall_index.get_or_init(build_index).as_ref().map_err(|&error| error)
    }

    /// Returns the first obstacle that contains `position`.
    pub(crate) fn find_enclosing_wall(&self, position: Point, budget: &Budget) -> Budgeted<Option<WallId>> {
        if self.space.find_region(position).is_some() {
            return Ok(None);
        }
        self.get_wall_index()?.find_enclosing_wall(position, budget)
    }

    /// Determines the state of a ship that appears at `position`.
    pub(crate) fn place_ship(&self, position: Point, budget: &Budget) -> Budgeted<Placement> {
        let position = self.space.grid.wrap_point(position);
        if let Some(region) = self.space.find_region(position) {
            return Ok(Placement::Free(FreePoint { position, region }));
        }
        let wall_index = self.get_wall_index()?;
        if wall_index.find_enclosing_wall(position, budget)?.is_some() {
            return Ok(Placement::InsideWall);
        }
        // The ship overlaps a wall, and moves away from it.
        for point in self.find_points_within(position, 2.0 * self.scene.ship_radius, budget)? {
            if !wall_index.is_segment_blocked(position, point.position, budget)? {
                return Ok(Placement::Free(point));
            }
        }
        Ok(Placement::NoClearance)
    }

    /// If `object` is a spawn, returns the first wall that the hull of a new ship intersects.
    pub(crate) fn find_wall_at_hull(&self, object: &SceneObject, budget: &Budget) -> Budgeted<Option<WallId>> {
        let (ObjectKind::Spawn, Some(facing)) = (object.kind, object.facing) else { return Ok(None) };
        let center = self.space.grid.wrap_point(object.position);
        let transform = |vertex: &Point| center + (facing * vertex.x - facing.outward_normal() * vertex.y) * HULL_SCALE;
        let hull: Vec<Point> = self.scene.ship_hull.iter().map(transform).collect();
        if hull.iter().all(|&vertex| self.space.find_region(vertex).is_some()) {
            return Ok(None);
        }
        self.get_wall_index()?.find_intersecting_wall(&hull, budget)
    }

    /// Returns the nearest point of each region from which a ship touches `object`, ordered by distance.
    pub(crate) fn find_contact_points(&self, object: &SceneObject, budget: &Budget) -> Budgeted<Vec<FreePoint>> {
        let ship_radius = self.scene.ship_radius;
        let body_radius = object.geometry.body_radius();
        let contact_radius = match (object.kind, &object.geometry) {
            (ObjectKind::Wormhole(_) | ObjectKind::Teleporter | ObjectKind::Target, Geometry::Polygon { outline }) => {
                return self.find_points_in_polygon(object.position, outline, 1.25 * ship_radius, budget);
            }
            (_, Geometry::Polygon { outline }) => {
                return self.find_points_in_polygon(object.position, outline, ship_radius / 2.0, budget);
            }
            (_, &Geometry::Checkpoint { trigger_radius, .. }) => trigger_radius,
            // A ship's center must be inside a wormhole or target block, and inside or next to a treasure block.
            (ObjectKind::Wormhole(_) | ObjectKind::Target, _) if self.scene.grid.is_some() => 0.0,
            (ObjectKind::Treasure | ObjectKind::EmptyTreasure, _) => 1.5 * body_radius,
            (ObjectKind::Teleporter, _) => body_radius,
            _ => body_radius + ship_radius,
        };
        self.find_points_within(object.position, contact_radius, budget)
    }

    /// Returns the nearest point of each region within `radius` of `center`, ordered by distance.
    pub(crate) fn find_points_within(&self, center: Point, radius: f64, budget: &Budget) -> Budgeted<Vec<FreePoint>> {
        let grid = &self.space.grid;
        let radius = (radius - self.radius_reduction).max(0.0);
        let row_count = (2.0 * radius / grid.row_height).min(grid.row_count as f64);
        budget.spend(STEPS_PER_LOOKUP * (row_count as usize + 1))?;
        self.select_nearest_per_region(center, self.space.iter_runs_within(center, radius).collect(), budget)
    }

    /// Returns the point nearest to `center` of each region that overlaps `outline` offset by `margin`.
    pub(crate) fn find_points_in_polygon(
        &self,
        center: Point,
        outline: &[Point],
        margin: f64,
        budget: &Budget,
    ) -> Budgeted<Vec<FreePoint>> {
        let space = &self.space;
        let mut candidates = Vec::new();
        // A zone may have either winding order or intersect itself, so both orders are swept.
        let reversed: Vec<Point> = outline.iter().rev().copied().collect();
        for outline in [outline, &reversed] {
            let mut sweep = Sweep::new(space.grid, margin, budget);
            sweep.add_outline(outline)?;
            let rows = sweep.compute_row_range();
            sweep.scan_rows(rows, |row, covered_ranges| {
                for columns in covered_ranges {
                    let run_indices = space.find_overlapping_runs(row, columns.clone());
                    budget.spend(STEPS_PER_LOOKUP * (run_indices.len() + 1))?;
                    for run_index in run_indices {
                        let position = Point::new(space.clamp_to_run(run_index, center.x), space.grid.row_to_y(row));
                        candidates.push(RunPoint { run_index, position });
                    }
                }
                Ok(())
            })?;
        }
        self.select_nearest_per_region(center, candidates, budget)
    }

    fn select_nearest_per_region(
        &self,
        center: Point,
        candidates: Vec<RunPoint>,
        budget: &Budget,
    ) -> Budgeted<Vec<FreePoint>> {
        budget.spend(STEPS_PER_LOOKUP * candidates.len())?;
        let to_free_point =
            |point: RunPoint| FreePoint { position: point.position, region: self.space.get_region(point.run_index) };
        let mut points: Vec<FreePoint> = candidates.into_iter().map(to_free_point).collect();
        if let Some(region) = self.space.find_region(center) {
            points.push(FreePoint { position: center, region });
        }
        let get_squared_distance = |point: &FreePoint| (point.position - center).dot(point.position - center);
        let compare_distances =
            |a: &FreePoint, b: &FreePoint| get_squared_distance(a).total_cmp(&get_squared_distance(b));
        points.sort_unstable_by(|a, b| a.region.cmp(&b.region).then(compare_distances(a, b)));
        points.dedup_by_key(|point| point.region);
        points.sort_by(compare_distances);
        Ok(points)
    }
}
