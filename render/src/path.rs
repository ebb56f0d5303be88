//! Polyline paths, and their serialization as SVG path data.

use std::f64::consts::TAU;
use std::fmt::{self, Write};

use maplint_formats::geometry::{Point, Rect};
use serde::{Serialize, Serializer};

const CIRCLE_VERTEX_COUNT: u32 = 40;

/// A list of polylines or polygons. It is displayed and serialized as SVG path data with two decimal places.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    pub(crate) subpaths: Vec<Vec<Point>>,
    pub(crate) is_closed: bool,
}

impl Path {
    /// Creates a path with one open subpath for each polyline.
    pub(crate) fn from_polylines(polylines: impl IntoIterator<Item = Vec<Point>>) -> Self {
        Self { subpaths: polylines.into_iter().collect(), is_closed: false }
    }

    /// Creates a path with one closed subpath for each polygon.
    pub fn from_polygons(polygons: impl IntoIterator<Item = Vec<Point>>) -> Self {
        Self { subpaths: polygons.into_iter().collect(), is_closed: true }
    }

    pub(crate) fn from_rect(rect: Rect) -> Self {
        Self::from_polygons([build_rectangle(rect)])
    }

    pub(crate) fn from_circle(center: Point, radius: f64) -> Self {
        Self::from_polygons([build_circle(center, radius)])
    }

    pub(crate) fn iter_points(&self) -> impl Iterator<Item = Point> {
        self.subpaths.iter().flatten().copied()
    }

    pub(crate) fn transform_points(&mut self, transform: impl Fn(Point) -> Point) {
        for point in self.subpaths.iter_mut().flatten() {
            *point = transform(*point);
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for subpath in &self.subpaths {
            let Some((first, rest)) = subpath.split_first() else { continue };
            let mut previous_x = FixedPoint::from(first.x);
            let mut previous_y = FixedPoint::from(first.y);
            write!(f, "M{previous_x} {previous_y}")?;
            for point in rest {
                let x = FixedPoint::from(point.x);
                let y = FixedPoint::from(point.y);
                let dx = x.saturating_sub(previous_x);
                let dy = y.saturating_sub(previous_y);
                if dy.hundredths == 0 {
                    write!(f, "h{dx}")?;
                } else if dx.hundredths == 0 {
                    write!(f, "v{dy}")?;
                } else {
                    write!(f, "l{dx} {dy}")?;
                }
                previous_x = x;
                previous_y = y;
            }
            if self.is_closed {
                f.write_char('z')?;
            }
        }
        Ok(())
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

/// A number rounded to two decimal places, which is displayed without trailing zeros.
#[derive(Clone, Copy)]
pub(crate) struct FixedPoint {
    hundredths: i64,
}

impl FixedPoint {
    fn saturating_sub(self, other: Self) -> Self {
        Self { hundredths: self.hundredths.saturating_sub(other.hundredths) }
    }
}

impl From<f64> for FixedPoint {
    fn from(number: f64) -> Self {
        Self { hundredths: (number * 100.0).round() as i64 }
    }
}

impl fmt::Display for FixedPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.hundredths < 0 {
            f.write_char('-')?;
        }
        let integer = self.hundredths.unsigned_abs() / 100;
        let fraction = self.hundredths.unsigned_abs() % 100;
        if fraction == 0 {
            integer.fmt(f)
        } else if fraction.is_multiple_of(10) {
            write!(f, "{integer}.{}", fraction / 10)
        } else {
            write!(f, "{integer}.{fraction:02}")
        }
    }
}

/// Returns the coordinates of `points` as `[x0, y0, x1, y1, ...]`, which is compact in JSON.
pub fn flatten_points(points: &[Point]) -> Vec<f32> {
    points.iter().flat_map(|point| [point.x as f32, point.y as f32]).collect()
}

pub(crate) fn build_circle(center: Point, radius: f64) -> Vec<Point> {
    build_regular_polygon(center, radius, CIRCLE_VERTEX_COUNT)
}

pub(crate) fn build_regular_polygon(center: Point, radius: f64, vertex_count: u32) -> Vec<Point> {
    let angles = (0..vertex_count).map(|index| TAU * f64::from(index) / f64::from(vertex_count));
    angles.map(|angle| center + Point::from_angle(angle) * radius).collect()
}

pub(crate) fn build_rectangle(Rect { min, max }: Rect) -> Vec<Point> {
    vec![min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
}

/// Builds an axis-aligned square centered on the origin.
pub(crate) fn build_square(half_side: f64) -> Vec<Point> {
    build_rectangle(Rect::from_points([Point::default()]).inflate(half_side))
}
