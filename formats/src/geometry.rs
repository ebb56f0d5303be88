//! Points, axis-aligned rectangles, and the polygon operations that every format needs.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use serde::Serialize;
use static_aabb2d_index::{Control, StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use crate::number::format_rounded;

/// A position or a vector. It is serialized as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(into = "[f64; 2]")]
pub struct Point {
    /// The horizontal coordinate.
    pub x: f64,
    /// The vertical coordinate.
    pub y: f64,
}

impl Point {
    /// Creates the point (`x`, `y`).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Creates the unit vector at `radians` from the x axis.
    pub fn from_angle(radians: f64) -> Self {
        Self::new(radians.cos(), radians.sin())
    }

    /// Returns the dot product with `other`.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Returns the z component of the cross product with `other`.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// Returns the Euclidean norm.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Returns the Euclidean distance to `other`.
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// Returns the unit vector with the same direction. The result for the zero vector is NaN.
    pub fn normalize(self) -> Self {
        self * (1.0 / self.length())
    }

    /// Returns the vector rotated by -90 degrees. For an edge of a polygon with positive area, that points outward.
    pub fn outward_normal(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// Whether neither coordinate is infinite or NaN.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", format_rounded(self.x), format_rounded(self.y))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1.0
    }
}

/// An axis-aligned rectangle that includes its boundary.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The corner with the smallest coordinates.
    pub min: Point,
    /// The corner with the largest coordinates.
    pub max: Point,
}

impl Rect {
    /// The rectangle that contains no point. It is the identity element of [`Rect::union`].
    pub const EMPTY: Self =
        Self { min: Point::new(f64::INFINITY, f64::INFINITY), max: Point::new(f64::NEG_INFINITY, f64::NEG_INFINITY) };

    /// Creates the bounding box of `points`.
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, point| rect.union(Self { min: point, max: point }))
    }

    /// Whether the rectangle contains no point. One with zero area is not empty.
    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x || self.min.y > self.max.y
    }

    /// Returns the bounding box of this rectangle and `other`.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// Returns the rectangle with each side moved outward by `margin`.
    pub fn inflate(self, margin: f64) -> Self {
        let margin = Point::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Returns the rectangle moved by `offset`.
    pub fn translate(self, offset: Point) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Returns the rectangle scaled by `factor` about the origin.
    pub fn scale(self, factor: f64) -> Self {
        if self.is_empty() { self } else { Self::from_points([self.min * factor, self.max * factor]) }
    }

    /// Returns the width and height, which are 0 for an empty rectangle.
    pub fn size(self) -> Point {
        if self.is_empty() { Point::default() } else { self.max - self.min }
    }

    /// Returns the larger of the width and the height.
    pub fn max_side_length(self) -> f64 {
        self.size().x.max(self.size().y)
    }

    /// Returns the midpoint of `min` and `max`.
    pub fn center(self) -> Point {
        (self.min + self.max) * 0.5
    }

    /// Returns the corners, counterclockwise with y up, starting at `min`.
    pub const fn corners(self) -> [Point; 4] {
        [self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }

    /// Whether this rectangle and `other` have a point in common, even if only on their boundaries.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x && other.min.x <= self.max.x && self.min.y <= other.max.y && other.min.y <= self.max.y
    }
}

/// A static spatial index of bounding boxes.
#[derive(Clone, Debug)]
pub struct BoxIndex(StaticAABB2DIndex<f64>);

impl BoxIndex {
    /// Indexes `boxes`. Queries identify each box by its index in that sequence.
    pub fn new(boxes: impl ExactSizeIterator<Item = Rect>) -> Self {
        const MAX_COORDINATE: f64 = 1e30;
        let clamp = |coordinate: f64| coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        let mut builder = StaticAABB2DIndexBuilder::new(boxes.len());
        for rect in boxes {
            if !rect.is_empty() && rect.min.is_finite() && rect.max.is_finite() {
                builder.add(clamp(rect.min.x), clamp(rect.min.y), clamp(rect.max.x), clamp(rect.max.y));
            } else {
                // The index cannot sort NaN, so an invalid box becomes a point outside the range of real queries.
                builder.add(MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE);
            }
        }
        Self(builder.build().expect("the builder should have received `boxes.len()` finite boxes"))
    }

    /// Calls `visitor` with the index of each box that overlaps `area`, in unspecified order.
    pub fn visit(&self, area: Rect, mut visitor: impl FnMut(usize)) {
        self.0.visit_query(area.min.x, area.min.y, area.max.x, area.max.y, &mut |index| {
            visitor(index);
            Control::<()>::Continue
        });
    }
}

/// The start point and the end point of a line segment.
pub type Segment = (Point, Point);

/// Iterates over the edges of `polygon`, including the one from its last vertex to its first.
pub fn iter_edges(polygon: &[Point]) -> impl ExactSizeIterator<Item = Segment> + DoubleEndedIterator {
    (0..polygon.len()).map(|index| {
        let next_index = if index + 1 == polygon.len() { 0 } else { index + 1 };
        (polygon[index], polygon[next_index])
    })
}

/// Computes the area of `polygon` by the shoelace formula. It is positive for counterclockwise order with y up.
pub fn compute_signed_area(polygon: &[Point]) -> f64 {
    iter_edges(polygon).map(|(start, end)| start.cross(end)).sum::<f64>() / 2.0
}

/// Whether `point` is inside `polygon`, by the even-odd rule.
pub fn polygon_contains(polygon: &[Point], point: Point) -> bool {
    let crosses_ray = |&(start, end): &Segment| {
        (start.y > point.y) != (end.y > point.y)
            && point.x < start.x + (point.y - start.y) / (end.y - start.y) * (end.x - start.x)
    };
    iter_edges(polygon).filter(crosses_ray).count() % 2 == 1
}

/// Returns the fraction of the length of `first` at which it intersects `second`. Parallel segments give `None`.
pub fn intersect_segments(first: Segment, second: Segment) -> Option<f64> {
    let first_direction = first.1 - first.0;
    let second_direction = second.1 - second.0;
    let start_offset = second.0 - first.0;
    let determinant = first_direction.cross(second_direction);
    let first_fraction = start_offset.cross(second_direction) / determinant;
    let second_fraction = start_offset.cross(first_direction) / determinant;
    ((0.0..=1.0).contains(&first_fraction) && (0.0..=1.0).contains(&second_fraction)).then_some(first_fraction)
}

/// Finds a point at which two non-adjacent edges of `polygon` cross or touch.
///
/// Also returns `None` if the search exceeds its work budget, which is linear in the number of edges.
pub fn find_self_intersection(polygon: &[Point]) -> Option<Point> {
    const MAX_TESTS_PER_EDGE: usize = 200;
    /// Up to this number of edges, testing every pair is faster than building an index.
    const MAX_UNINDEXED_EDGE_COUNT: usize = 32;

    let edges: Vec<Segment> = iter_edges(polygon).collect();
    let compute_bounds = |&(start, end): &Segment| Rect::from_points([start, end]);
    let box_index = (edges.len() > MAX_UNINDEXED_EDGE_COUNT).then(|| BoxIndex::new(edges.iter().map(compute_bounds)));
    let mut test_count = 0;
    for (index, &edge) in edges.iter().enumerate() {
        let mut min_fraction: Option<f64> = None;
        let test_edge = |other_index: usize| {
            test_count += 1;
            let is_earlier_or_adjacent = other_index <= index + 1 || (index == 0 && other_index + 1 == edges.len());
            if !is_earlier_or_adjacent && let Some(fraction) = intersect_segments(edge, edges[other_index]) {
                min_fraction = Some(min_fraction.map_or(fraction, |previous| previous.min(fraction)));
            }
        };
        match &box_index {
            Some(box_index) => box_index.visit(compute_bounds(&edge), test_edge),
            None => (index + 2..edges.len()).for_each(test_edge),
        }
        if let Some(fraction) = min_fraction {
            let (start, end) = edge;
            return Some(start + (end - start) * fraction);
        }
        if test_count > MAX_TESTS_PER_EDGE * edges.len() {
            break;
        }
    }
    None
}
