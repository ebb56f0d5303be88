//! Distance-preserving maps of the plane.

use std::f64::consts::TAU;

use maplint_formats::geometry::Point;

/// A sine or cosine that is this close to an integer equals it.
const EPSILON: f64 = 1e-6;
/// Unit vectors that are this close are equal. An oblique axis is estimated from rounded coordinates.
const DIRECTION_TOLERANCE: f64 = 0.02;

/// A reflection, rotation or translation, or a composition of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Isometry {
    /// The image of the vector (1, 0).
    x_axis: Point,
    /// The image of the vector (0, 1).
    y_axis: Point,
    /// The image of the origin.
    offset: Point,
}

/// The type of an [`Isometry`]. Angles are in radians, from the x axis toward the y axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SymmetryKind {
    /// A reflection in a line.
    Reflection {
        /// The direction of the line, from 0 up to π.
        axis_angle: f64,
    },
    /// A rotation about a point.
    Rotation {
        /// From 0 up to 2π.
        angle: f64,
    },
    /// A translation, which can be a symmetry only of a world that wraps.
    Translation,
}

impl Isometry {
    /// Maps each point to itself.
    pub const IDENTITY: Self =
        Self { x_axis: Point::new(1.0, 0.0), y_axis: Point::new(0.0, 1.0), offset: Point::new(0.0, 0.0) };

    /// The rotation by `angle` about the origin.
    pub fn from_rotation(angle: f64) -> Self {
        let x_axis = get_unit_vector(angle);
        Self { x_axis, y_axis: Point::new(-x_axis.y, x_axis.x), ..Self::IDENTITY }
    }

    /// The reflection in the line through the origin at `axis_angle`.
    pub fn from_reflection(axis_angle: f64) -> Self {
        let x_axis = get_unit_vector(2.0 * axis_angle);
        Self { x_axis, y_axis: Point::new(x_axis.y, -x_axis.x), ..Self::IDENTITY }
    }

    /// The isometry that turns vectors as this one does, and maps `source` to `image`.
    pub fn with_image(self, source: Point, image: Point) -> Self {
        Self { offset: image - self.map_vector(source), ..self }
    }

    /// The image of a direction, which no translation affects.
    pub fn map_vector(self, vector: Point) -> Point {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    /// The image of a position.
    pub fn map_point(self, point: Point) -> Point {
        self.map_vector(point) + self.offset
    }

    /// The isometry that applies this one, then `next`.
    pub fn then(self, next: Self) -> Self {
        Self {
            x_axis: next.map_vector(self.x_axis),
            y_axis: next.map_vector(self.y_axis),
            offset: next.map_point(self.offset),
        }
    }

    /// The isometry that undoes this one.
    pub fn invert(self) -> Self {
        let transposed = Self {
            x_axis: Point::new(self.x_axis.x, self.y_axis.x),
            y_axis: Point::new(self.x_axis.y, self.y_axis.y),
            ..Self::IDENTITY
        };
        transposed.with_image(self.offset, Point::default())
    }

    /// Whether the isometry turns clockwise into counterclockwise.
    pub fn is_reflection(self) -> bool {
        self.x_axis.cross(self.y_axis) < 0.0
    }

    /// Whether both isometries map vectors in the same way.
    pub fn has_same_orientation(self, other: Self) -> bool {
        self.x_axis.dot(other.x_axis).min(self.y_axis.dot(other.y_axis)) > 1.0 - DIRECTION_TOLERANCE.powi(2) / 2.0
    }

    /// Classifies the isometry by what it does to vectors.
    pub fn classify(self) -> SymmetryKind {
        let angle = self.x_axis.y.atan2(self.x_axis.x).rem_euclid(TAU);
        if self.is_reflection() {
            SymmetryKind::Reflection { axis_angle: angle / 2.0 }
        } else if self.has_same_orientation(Self::IDENTITY) {
            SymmetryKind::Translation
        } else {
            SymmetryKind::Rotation { angle }
        }
    }

    /// The center of a rotation, or the point of a reflection's axis that is nearest to `point`.
    /// For a translation, `point` itself.
    pub fn find_center(self, point: Point) -> Point {
        let image = self.map_point(point);
        let midpoint = (point + image) * 0.5;
        match self.classify() {
            SymmetryKind::Reflection { .. } => midpoint,
            SymmetryKind::Rotation { angle } => {
                let half_chord = image - midpoint;
                let direction = get_unit_vector(angle / 2.0);
                midpoint + Point::new(-half_chord.y, half_chord.x) * (direction.x / direction.y)
            }
            SymmetryKind::Translation => point,
        }
    }
}

/// Like [`Point::from_angle`], but exact for multiples of a quarter turn.
fn get_unit_vector(angle: f64) -> Point {
    let snap = |value: f64| if (value - value.round()).abs() < EPSILON { value.round() + 0.0 } else { value };
    Point::new(snap(angle.cos()), snap(angle.sin()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn center_and_inverse_are_recovered() {
        let center = Point::new(30.0, -7.0);
        let point = Point::new(-4.0, 11.0);
        for order in 2..=9 {
            let rotation = Isometry::from_rotation(TAU / f64::from(order)).with_image(center, center);
            assert!(rotation.find_center(point).distance(center) < 1e-9, "order {order}");
            assert!(rotation.then(rotation.invert()).map_point(point).distance(point) < 1e-9, "order {order}");
        }
        let reflection = Isometry::from_reflection(TAU / 4.0).with_image(center, center);
        assert_eq!(reflection.find_center(point), Point::new(30.0, 11.0));
        assert_eq!(reflection.classify(), SymmetryKind::Reflection { axis_angle: TAU / 4.0 });
    }
}
