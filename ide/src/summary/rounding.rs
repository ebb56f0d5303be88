//! Rounds the summary's numbers, so that its JSON has no floating-point noise.

use maplint_formats::geometry::Point;

/// Rounds `value` to two decimal places. The result is never negative zero.
pub(super) fn round_number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// Rounds `fraction` to a hundredth of a percent.
pub(super) fn round_fraction(fraction: f64) -> f64 {
    (fraction * 10_000.0).round() / 10_000.0
}

pub(super) fn round_point(point: Point) -> [f64; 2] {
    [point.x, point.y].map(round_number)
}
