//! Integer vectors in the server's unit of length.

use std::fmt;
use std::ops::{Add, Sub};

use super::CLICKS_PER_PIXEL;
use crate::geometry::Point;

/// The server splits an edge that exceeds this many clicks on either axis.
const MAX_EDGE_LENGTH: u64 = 30_000;

/// A position or an offset in clicks, the server's unit of length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clicks {
    /// The horizontal component, positive to the right.
    pub x: i64,
    /// The vertical component, positive upward.
    pub y: i64,
}

impl Clicks {
    /// The origin, or the zero offset.
    pub const ZERO: Self = Self { x: 0, y: 0 };

    /// Converts to pixels.
    pub fn to_pixels(self) -> Point {
        Point::new(self.x as f64, self.y as f64) * (1.0 / CLICKS_PER_PIXEL as f64)
    }

    /// The number of edges into which the server splits this offset.
    pub fn count_edges(self) -> u64 {
        self.x.unsigned_abs().max(self.y.unsigned_abs()).div_ceil(MAX_EDGE_LENGTH)
    }

    /// The edges into which the server splits this offset.
    pub fn split_edges(self) -> impl Iterator<Item = Self> {
        (1..=self.count_edges() as i64).rev().scan(self, |remainder, part_count| {
            let part = if part_count == 1 {
                *remainder
            } else {
                Self { x: remainder.x / part_count, y: remainder.y / part_count }
            };
            *remainder = *remainder - part;
            Some(part)
        })
    }
}

impl Add for Clicks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Clicks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl fmt::Display for Clicks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
