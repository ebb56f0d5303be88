//! The rows and columns at which a scene is sampled.

use std::ops::RangeInclusive;

use maplint_formats::geometry::{Point, Rect};
use maplint_formats::scene::{Boundary, Scene};

use super::resolution::Resolution;
use crate::budget::{Budgeted, OverBudget};

const COLUMNS_PER_SHIP_RADIUS: f64 = 1536.0;
/// The sweep packs a column and one flag bit into an `i32`.
const MAX_COLUMN_COUNT: f64 = (1 << 29) as f64;

/// Maps scene coordinates to rows and columns. Row indices increase with y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RasterGrid {
    pub(crate) origin: Point,
    pub(crate) column_width: f64,
    pub(crate) row_height: f64,
    pub(crate) column_count: i32,
    pub(crate) row_count: usize,
    pub(crate) boundary: Boundary,
}

impl RasterGrid {
    /// Creates a grid for the ships of `scene`. In an unbounded world, it covers the walls and a free margin.
    pub(crate) fn from_scene(scene: &Scene, resolution: Resolution) -> Budgeted<Self> {
        let bounds = match scene.boundary {
            Boundary::Open if scene.solids.is_empty() => {
                Rect::from_points([Point::default()]).inflate(scene.ship_radius)
            }
            Boundary::Open => {
                let vertices = scene.solids.iter().flat_map(|solid| solid.outline.iter().copied());
                Rect::from_points(vertices).inflate(4.0 * scene.ship_radius)
            }
            Boundary::Solid | Boundary::Wraps => scene.bounds,
        };
        let size = bounds.size();
        let column_count = (size.x * (1.0 / scene.ship_radius) * COLUMNS_PER_SHIP_RADIUS).ceil();
        let row_count = (size.y / resolution.get_row_height(scene.ship_radius)).ceil();
        // Beyond this distance from the origin, floats cannot distinguish adjacent columns.
        let lacks_precision = bounds.min.length() > MAX_COLUMN_COUNT * scene.ship_radius;
        let valid_counts = 1.0..MAX_COLUMN_COUNT;
        if lacks_precision || !valid_counts.contains(&column_count) || !valid_counts.contains(&row_count) {
            return Err(OverBudget);
        }
        Ok(Self {
            origin: bounds.min,
            column_width: size.x / column_count,
            row_height: size.y / row_count,
            column_count: column_count as i32,
            row_count: row_count as usize,
            boundary: scene.boundary,
        })
    }

    pub(crate) fn bounds(&self) -> Rect {
        let size =
            Point::new(f64::from(self.column_count) * self.column_width, self.row_count as f64 * self.row_height);
        Rect { min: self.origin, max: self.origin + size }
    }

    /// Returns the y of the middle of `row`.
    pub(crate) fn row_to_y(&self, row: i64) -> f64 {
        self.origin.y + (row as f64 + 0.5) * self.row_height
    }

    /// Returns the x of the left edge of `column`.
    pub(crate) fn column_to_x(&self, column: i32) -> f64 {
        self.origin.x + f64::from(column) * self.column_width
    }

    pub(crate) fn y_to_row(&self, y: f64) -> i64 {
        ((y - self.origin.y) / self.row_height).floor() as i64
    }

    pub(crate) fn x_to_column(&self, x: f64) -> i32 {
        ((x - self.origin.x) / self.column_width).floor() as i32
    }

    /// In a wrapping world, returns the equivalent point within the bounds. Otherwise returns `point`.
    pub(crate) fn wrap_point(&self, point: Point) -> Point {
        if self.boundary != Boundary::Wraps {
            return point;
        }
        let offset = point - self.origin;
        let size = self.bounds().size();
        self.origin + Point::new(offset.x.rem_euclid(size.x), offset.y.rem_euclid(size.y))
    }

    /// Returns one translation for each tile of a wrapping world that `extent` overlaps. Each maps its tile onto
    /// `bounds()`. If the world does not wrap, returns only the zero translation.
    pub(crate) fn iter_translations(&self, extent: Rect) -> impl Iterator<Item = Point> + use<> {
        let size = self.bounds().size();
        let min = extent.min - self.origin;
        let max = extent.max - self.origin;
        let tile_columns = self.compute_tile_range(min.x, max.x, size.x);
        let tile_rows = self.compute_tile_range(min.y, max.y, size.y);
        tile_columns.flat_map(move |column| {
            tile_rows.clone().map(move |row| -Point::new(f64::from(column) * size.x, f64::from(row) * size.y))
        })
    }

    fn compute_tile_range(&self, min: f64, max: f64, tile_size: f64) -> RangeInclusive<i32> {
        if self.boundary != Boundary::Wraps {
            return 0..=0;
        }
        (min / tile_size).floor() as i32..=(max / tile_size).floor() as i32
    }

    /// Whether `outline` covers exactly the whole of a wrapping world. Other outlines are then holes in it.
    pub(crate) fn is_background(&self, outline: &[Point]) -> bool {
        let has_vertex_at = |corner: &Point| outline.iter().any(|vertex| vertex.distance(*corner) < self.column_width);
        self.boundary == Boundary::Wraps && outline.len() == 4 && self.bounds().corners().iter().all(has_vertex_at)
    }
}
