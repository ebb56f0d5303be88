//! The area that a turret covers, and whether ships can enter its field of view.

use maplint_formats::geometry::{Point, Rect};
use maplint_formats::scene::{Geometry, SceneObject};

use crate::budget::{Budget, Budgeted};
use crate::region_graph::NodeSet;
use crate::terrain::Terrain;

/// The distance from a turret's mount point to the point from which it aims.
const AIM_OFFSET: f64 = 15.0;
/// The distance to the three points whose bounding box a turret searches for targets.
const SEARCH_DISTANCE: f64 = 800.0;
/// The distance to the farthest corner of the search box.
const MAX_VIEW_DISTANCE: f64 = 1131.0;
/// The angle that a turret can turn to each side of its normal, in radians.
const HALF_ARC: f64 = 95.7_f64.to_radians();
/// The number of evenly spaced rays on each side of the normal.
const RAY_COUNT_PER_SIDE: u32 = 96;
/// The angle by which a ray passes a wall vertex, in radians.
const VERTEX_CLEARANCE_ANGLE: f64 = 1e-4;
/// The distance between the points of a ray that are looked up in the free space.
const SAMPLE_SPACING: f64 = 4.0;
/// A distance that is less than a ship's radius, so no wall fits between the aim point and a ship this far ahead.
const NEAR_PROBE_DISTANCE: f64 = 20.0;

/// The area in which a Bitfighter turret hits ships, if no wall or beam is in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurretCoverage {
    /// The point from which the turret aims.
    pub origin: Point,
    /// The unit vector away from the turret's wall.
    pub facing: Point,
    /// The box in which the turret searches for targets. It is axis-aligned whatever `facing` is.
    pub search_box: Rect,
    /// The distance that the turret's shots fly.
    pub shot_range: f64,
}

impl TurretCoverage {
    /// Returns `None` if `object` is not a turret, or if its mount is unknown.
    pub fn from_object(object: &SceneObject) -> Option<Self> {
        let Geometry::Turret { weapon, .. } = object.geometry else { return None };
        let facing = object.facing?;
        let origin = object.position + facing * AIM_OFFSET;
        let tangent = facing.outward_normal();
        let extremes = [tangent, -tangent, facing].map(|direction| origin + direction * SEARCH_DISTANCE);
        let shot_range = match weapon {
            Some("Burst") => 500.0,
            Some("Triple") => 467.0,
            Some("Seeker") => 4800.0,
            _ => 960.0,
        };
        Some(Self { origin, facing, search_box: Rect::from_points(extremes), shot_range })
    }

    /// The distance up to which the turret both detects and hits a ship straight ahead.
    pub fn range(&self) -> f64 {
        self.shot_range.min(SEARCH_DISTANCE)
    }

    /// Whether `position` is in the search box, in front of the turret and within [`TurretCoverage::range`].
    pub fn contains(&self, position: Point) -> bool {
        let offset = position - self.origin;
        self.search_box.overlaps(Rect::from_points([position]))
            && offset.dot(self.facing) > 0.0
            && offset.length() <= self.range()
    }
}

/// Whether a ray within the arc of `coverage` meets one of the `reachable` regions before a permanent wall.
pub(crate) fn can_see_regions(
    coverage: &TurretCoverage,
    terrain: &Terrain,
    reachable: &NodeSet,
    budget: &Budget,
) -> Budgeted<bool> {
    let TurretCoverage { origin, facing, .. } = *coverage;
    let is_reachable = |point: Point| terrain.space.find_region(point).is_some_and(|region| reachable.contains(region));
    if is_reachable(origin + facing * NEAR_PROBE_DISTANCE) {
        return Ok(true);
    }

    let wall_index = terrain.get_wall_index()?;
    let facing_angle = facing.y.atan2(facing.x);
    let cast_ray = |angle: f64| -> Budgeted<bool> {
        let direction = Point::from_angle(facing_angle + angle);
        let fraction = wall_index.find_first_crossing(origin, origin + direction * MAX_VIEW_DISTANCE, budget)?;
        let sample_count = (fraction.unwrap_or(1.0) * MAX_VIEW_DISTANCE / SAMPLE_SPACING) as usize;
        budget.spend(sample_count)?;
        Ok((0..=sample_count).any(|index| is_reachable(origin + direction * (index as f64 * SAMPLE_SPACING))))
    };
    for index in 0..=RAY_COUNT_PER_SIDE {
        let angle = HALF_ARC * f64::from(index) / f64::from(RAY_COUNT_PER_SIDE);
        if cast_ray(angle)? || cast_ray(-angle)? {
            return Ok(true);
        }
    }
    // An opening between two of those rays is bounded by wall vertices.
    for vertex in wall_index.list_vertices(Rect::from_points([origin]).inflate(MAX_VIEW_DISTANCE), budget)? {
        let angle = facing.cross(vertex - origin).atan2(facing.dot(vertex - origin));
        if angle.abs() < HALF_ARC
            && (cast_ray(angle - VERTEX_CLEARANCE_ANGLE)? || cast_ray(angle + VERTEX_CLEARANCE_ANGLE)?)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
