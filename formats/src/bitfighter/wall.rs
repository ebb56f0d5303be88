//! Builds the solids of a `BarrierMaker`: one for each segment, mitered at the joints.

use crate::Target;
use crate::geometry::Point;

/// Removes collinear inner points. The game compares 32-bit angles, so rounding affects the result.
pub(super) fn remove_collinear_points(points: Vec<Point>) -> Vec<Point> {
    let compute_angle = |from: Point, to: Point| {
        f64::from(to.y as f32 - from.y as f32).atan2(f64::from(to.x as f32 - from.x as f32)) as f32
    };
    // This test avoids two arctangents for most corners.
    let is_nearly_straight = |a: Point, b: Point| a.cross(b).abs() <= 1e-4 * a.dot(b).abs() || !a.cross(b).is_finite();
    let mut kept: Vec<Point> = Vec::with_capacity(points.len());
    for (index, &point) in points.iter().enumerate() {
        match kept.last().zip(points.get(index + 1)) {
            Some((&last, &next))
                if is_nearly_straight(point - last, next - point)
                    && compute_angle(last, point) == compute_angle(point, next) => {}
            _ => kept.push(point),
        }
    }
    kept
}

/// Builds the solids of the polyline `points` with thickness `width`. Each has a positive area.
pub(super) fn build_solids(points: Vec<Point>, width: f64, target: Target) -> Vec<Vec<Point>> {
    let points = remove_collinear_points(points);
    let half_width = width / 2.0;
    if let [first_point, second] = points[..]
        && first_point == second
    {
        // Only release 022 builds a wall of zero length.
        if target != Target::Bitfighter022 {
            return Vec::new();
        }
        let corners = [
            (-half_width, 0.0),
            (half_width, -half_width),
            (half_width, half_width + 0.5),
            (-half_width, half_width + 0.5),
        ];
        return vec![corners.map(|(x, y)| first_point + Point::new(x, y)).into()];
    }
    let count = points.len();
    let is_loop = count > 2 && points[0] == points[count - 1];
    let build_segment = |index: usize| {
        let start = points[index];
        let end = points[index + 1];
        let previous = if index > 0 { Some(points[index - 1]) } else { is_loop.then(|| points[count - 2]) };
        let next = points.get(index + 2).copied().or(is_loop.then(|| points[1]));
        let mut solid = Vec::with_capacity(6);
        append_end_corners(&mut solid, end, start, previous, half_width);
        append_end_corners(&mut solid, start, end, next, half_width);
        solid
    };
    (0..count.saturating_sub(1)).map(build_segment).collect()
}

/// Appends the corners at `vertex` of the segment from `from` to `vertex`. `next` is the following point.
fn append_end_corners(solid: &mut Vec<Point>, from: Point, vertex: Point, next: Option<Point>, half_width: f64) {
    let direction = (vertex - from).normalize();
    let side = direction.outward_normal() * half_width;
    let first_index = solid.len();
    let Some(next_direction) =
        next.map(|next| (next - vertex).normalize()).filter(|next_direction| next_direction.is_finite())
    else {
        return solid.extend([vertex + side, vertex - side]);
    };
    let turn_sign = if direction.cross(next_direction) >= 0.0 { 1.0 } else { -1.0 };
    let outer = side * turn_sign;
    let next_outer = next_direction.outward_normal() * half_width * turn_sign;
    let overshoot = half_width * direction.cross(next_direction).abs() / (1.0 + direction.dot(next_direction));
    if overshoot <= 2.0 * half_width && direction.dot(next_direction) > -0.9 {
        solid.extend([vertex + outer + direction * overshoot, vertex - outer]);
    } else {
        // The miter is beveled perpendicular to the bisector, `half_width` from `vertex`.
        let bisector = (direction - next_direction).normalize();
        let extension = (half_width - outer.dot(bisector)) / direction.dot(bisector);
        solid.extend([
            vertex + outer + direction * extension,
            vertex + next_outer - next_direction * extension,
            vertex - outer,
        ]);
    }
    if turn_sign < 0.0 {
        solid[first_index..].reverse();
    }
}
