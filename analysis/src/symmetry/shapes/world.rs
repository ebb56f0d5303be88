//! Distances and spatial queries in a world that may wrap.

use maplint_formats::geometry::{BoxIndex, Point, Rect};
use maplint_formats::scene::{Boundary, Scene};

use crate::symmetry::isometry::Isometry;

/// The topology and the tolerances of a scene.
#[derive(Clone, Copy)]
pub(super) struct World {
    /// The size of the world, if it wraps.
    pub(super) period: Option<Point>,
    pub(super) center: Point,
    /// The maximum distance between an object and the image of its counterpart.
    pub(super) object_tolerance: f64,
    /// The maximum distance between a wall's boundary and the image of its counterpart's.
    pub(super) wall_tolerance: f64,
}

impl World {
    pub(super) fn new(scene: &Scene) -> Self {
        let size = scene.bounds.size();
        let wraps = scene.boundary == Boundary::Wraps && size.x > 0.0 && size.y > 0.0;
        Self {
            period: wraps.then_some(size),
            center: scene.bounds.center(),
            object_tolerance: scene.ship_radius,
            wall_tolerance: scene.ship_radius / 2.0,
        }
    }

    /// Returns the shortest vector that is equivalent to `vector`.
    pub(super) fn reduce_vector(&self, vector: Point) -> Point {
        let Some(period) = self.period else { return vector };
        let reduce = |value: f64, size: f64| value - size * (value / size).round();
        Point::new(reduce(vector.x, period.x), reduce(vector.y, period.y))
    }

    /// Returns the point within the bounds that is equivalent to `point`.
    pub(super) fn wrap_point(&self, point: Point) -> Point {
        let Some(period) = self.period else { return point };
        Point::new(point.x.rem_euclid(period.x), point.y.rem_euclid(period.y))
    }

    pub(super) fn is_within(&self, first: Point, second: Point, max_distance: f64) -> bool {
        let offset = self.reduce_vector(first - second);
        offset.dot(offset) <= max_distance * max_distance
    }

    pub(super) fn measure_distance(&self, first: Point, second: Point) -> f64 {
        self.reduce_vector(first - second).length()
    }

    /// Whether the world wraps, and `isometry` maps equivalent points to equivalent points.
    pub(super) fn wraps_under(&self, isometry: Isometry) -> bool {
        let Some(period) = self.period else { return false };
        let is_period = |vector: Point| self.is_within(isometry.map_vector(vector), Point::default(), 1.0);
        is_period(Point::new(period.x, 0.0)) && is_period(Point::new(0.0, period.y))
    }
}

/// A spatial index of boxes that may extend past the edges of a wrapping world.
pub(super) struct WrappingIndex {
    world: World,
    boxes: BoxIndex,
    bounds: Rect,
}

impl WrappingIndex {
    pub(super) fn new(world: World, boxes: &[Rect]) -> Self {
        let bounds = boxes.iter().copied().fold(Rect::EMPTY, Rect::union);
        Self { world, boxes: BoxIndex::new(boxes.iter().copied()), bounds }
    }

    /// Calls `visit` with the index of each box within `radius` of `point`, and the equivalent of `point` near that box.
    pub(super) fn visit_near(&self, point: Point, radius: f64, mut visit: impl FnMut(usize, Point)) {
        let mut query = |center: Point| {
            let area = Rect { min: center, max: center }.inflate(radius);
            if area.overlaps(self.bounds) {
                self.boxes.visit(area, |index| visit(index, center));
            }
        };
        let Some(period) = self.world.period else { return query(point) };
        let point = self.world.wrap_point(point);
        for x in [0.0, -period.x, period.x] {
            for y in [0.0, -period.y, period.y] {
                query(point + Point::new(x, y));
            }
        }
    }
}

/// Returns the distance from `point` to the segment from `start` to `end`.
pub(super) fn measure_to_segment(point: Point, start: Point, end: Point) -> f64 {
    let direction = end - start;
    let fraction = (point - start).dot(direction) / direction.dot(direction).max(f64::MIN_POSITIVE);
    let offset = start + direction * fraction.clamp(0.0, 1.0) - point;
    offset.dot(offset).sqrt()
}

/// Returns the mean of `points`, or the origin if there are none.
pub(super) fn compute_mean(points: impl IntoIterator<Item = Point>) -> Point {
    let mut sum = Point::default();
    let mut count = 0.0_f64;
    for point in points {
        sum = sum + point;
        count += 1.0;
    }
    sum * count.max(1.0).recip()
}
