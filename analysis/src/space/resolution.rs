//! The scanline spacing at which the space between polygons is sampled, and the direction of the sampling error.
//!
//! With rows `h` apart and walls offset by `d`, a gap at any angle is open if it is wider than `2d + h`, and closed if
//! it is narrower than `2√(d² − h²/4)`. The numbers in this file are for a ship of radius 24.

const REFERENCE_SHIP_RADIUS: f64 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resolution {
    /// A gap of 47 is closed, and a gap of 49.1 is open.
    Fine,
    /// Coarse. A gap is open only if it is open at [`Resolution::Fine`].
    Conservative,
    /// Coarse. A gap is closed only if it is closed at [`Resolution::Fine`].
    Optimistic,
}

impl Resolution {
    /// Returns the maximum distance between scanlines.
    pub(crate) fn get_row_height(self, ship_radius: f64) -> f64 {
        let reference_height = match self {
            Self::Fine => 2.0,
            Self::Conservative => 16.0,
            Self::Optimistic => 23.0,
        };
        reference_height / REFERENCE_SHIP_RADIUS * ship_radius
    }

    /// Returns the distance by which walls are offset.
    pub(crate) fn get_offset_distance(self, ship_radius: f64) -> f64 {
        let reference_distance = match self {
            Self::Fine => 23.53,
            Self::Conservative => 25.9,
            Self::Optimistic => 11.9,
        };
        reference_distance / REFERENCE_SHIP_RADIUS * ship_radius
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    /// Returns the gap widths for which the result depends on the gap's angle and position.
    fn compute_uncertain_widths(resolution: Resolution) -> Range<f64> {
        let height = resolution.get_row_height(REFERENCE_SHIP_RADIUS);
        let distance = resolution.get_offset_distance(REFERENCE_SHIP_RADIUS);
        2.0 * (distance * distance - height * height / 4.0).sqrt()..2.0 * distance + height
    }

    #[test]
    fn coarse_resolutions_bound_the_fine_resolution() {
        let fine = compute_uncertain_widths(Resolution::Fine);
        let conservative = compute_uncertain_widths(Resolution::Conservative);
        let optimistic = compute_uncertain_widths(Resolution::Optimistic);
        assert!(46.9 < fine.start && fine.end < 49.1);
        assert!(optimistic.start > 0.0 && optimistic.end < fine.start && fine.end < conservative.start);
    }
}
