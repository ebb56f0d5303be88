//! Shadow casting: finds the points that may be visible from an origin, without visiting the cells behind walls.

use maplint_formats::geometry::{Point, Segment};

use super::cell_grid::{Buckets, Cell, EdgeGrid};
use crate::budget::{Budget, Budgeted};

/// Narrower ranges of slopes are rounding errors between adjacent shadows.
const MIN_SLOPE_RANGE: f64 = 1e-9;
/// Keeps a point visible if it is on the border of a shadow, as the ends of a wall are.
const SLOPE_TOLERANCE: f64 = 1e-7;

/// An indexed point, or its displacement from the origin of a scan.
#[derive(Clone, Copy, Default)]
pub(super) struct IndexedPoint {
    pub(super) index: usize,
    pub(super) position: Point,
}

/// Directions that a scan skips.
#[derive(Clone, Copy)]
pub(super) struct BlindSector {
    /// The two directions that bound the sector, which is narrower than 180 degrees.
    pub(super) sides: Segment,
    /// The distance from the origin at which the sector starts.
    pub(super) min_distance: f64,
}

/// The directions within 45 degrees of one half axis. In its local coordinates, that half axis is positive x.
#[derive(Clone, Copy)]
struct Quadrant {
    is_vertical: bool,
    sign: i64,
}

impl Quadrant {
    const ALL: [Self; 4] = [
        Self { is_vertical: false, sign: 1 },
        Self { is_vertical: false, sign: -1 },
        Self { is_vertical: true, sign: 1 },
        Self { is_vertical: true, sign: -1 },
    ];

    fn swap_axes(self, vector: Point) -> Point {
        if self.is_vertical { Point::new(vector.y, vector.x) } else { vector }
    }

    fn to_local(self, vector: Point) -> Point {
        let swapped = self.swap_axes(vector);
        Point::new(swapped.x * self.sign as f64, swapped.y)
    }
}

#[derive(Clone, Copy)]
struct SlopeRange {
    min: f64,
    max: f64,
}

/// The sorted, disjoint ranges of slopes that are not in shadow.
struct OpenSlopes(Vec<SlopeRange>);

impl OpenSlopes {
    fn contains(&self, point: Point) -> bool {
        let slope = point.y / point.x;
        let index = self.0.partition_point(|range| range.max + SLOPE_TOLERANCE < slope);
        point.x > 0.0 && self.0.get(index).is_some_and(|range| range.min - SLOPE_TOLERANCE <= slope)
    }

    /// Removes the shadow of the part of a segment whose x is from `min_x` to `max_x`.
    fn subtract_shadow(&mut self, (start, end): Segment, min_x: f64, max_x: f64) {
        let (Some(lowest), Some(highest)) = (self.0.first(), self.0.last()) else { return };
        // These tests reject most segments without a division.
        let is_below = start.y < lowest.min * start.x && end.y < lowest.min * end.x;
        let is_above = start.y > highest.max * start.x && end.y > highest.max * end.x;
        if is_below || is_above || (start.x < min_x && end.x < min_x) || (start.x > max_x && end.x > max_x) {
            return;
        }
        let [first, second] = [start, end].map(|point| {
            let x = point.x.max(min_x).min(max_x);
            if x == point.x {
                point.y / x
            } else {
                (point.y + (x - point.x) * (end.y - start.y) / (end.x - start.x)) / x
            }
        });
        let shadow = SlopeRange { min: first.min(second), max: first.max(second) };
        let start_index = self.0.partition_point(|range| range.max <= shadow.min);
        let end_index = self.0.partition_point(|range| range.min < shadow.max);
        if start_index >= end_index || shadow.max - shadow.min < MIN_SLOPE_RANGE {
            return;
        }
        let lower = SlopeRange { min: self.0[start_index].min, max: shadow.min };
        let upper = SlopeRange { min: shadow.max, max: self.0[end_index - 1].max };
        self.0.drain(start_index..end_index);
        for remainder in [upper, lower] {
            if remainder.max - remainder.min > MIN_SLOPE_RANGE {
                self.0.insert(start_index, remainder);
            }
        }
    }
}

/// A visibility query.
pub(super) struct Scan<'a> {
    pub(super) grid: &'a EdgeGrid,
    pub(super) points: &'a Buckets<IndexedPoint>,
    pub(super) origin: Point,
    pub(super) blind_sectors: &'a [BlindSector],
}

impl Scan<'_> {
    /// Returns the displacements of a superset of the visible points.
    ///
    /// In a wrapping world, it includes copies of a point up to one world size away along each axis.
    pub(super) fn find_visible_points(&self, budget: &Budget) -> Budgeted<Vec<IndexedPoint>> {
        let mut visible_points = Vec::new();
        for quadrant in Quadrant::ALL {
            self.scan_quadrant(quadrant, &mut visible_points, budget)?;
        }
        Ok(visible_points)
    }

    /// Visits the cells of `quadrant` in slabs of increasing distance, until all slopes are in shadow.
    fn scan_quadrant(&self, quadrant: Quadrant, output: &mut Vec<IndexedPoint>, budget: &Budget) -> Budgeted<()> {
        let layout = &self.grid.layout;
        let slab_width = quadrant.swap_axes(layout.cell_size).x;
        let max_distance = quadrant.swap_axes(layout.bounds.size()).x;
        let origin_x = quadrant.swap_axes(self.origin - layout.bounds.min).x;
        // The edges that meet at the origin cast no shadow.
        let min_distance = 1e-3 * self.grid.ship_radius;
        let mut open_slopes = OpenSlopes(vec![SlopeRange { min: -1.0, max: 1.0 }]);
        let mut cells = Vec::new();
        let mut slab = (origin_x / slab_width).floor() as i64;
        let mut previous_near = -1.0;
        let mut near = 0.0;
        while near < max_distance && !open_slopes.0.is_empty() {
            let far = ((slab + i64::from(quadrant.sign > 0)) as f64 * slab_width - origin_x).abs();
            for sector in self.blind_sectors {
                if previous_near < sector.min_distance && sector.min_distance <= near {
                    let sides = (quadrant.to_local(sector.sides.0), quadrant.to_local(sector.sides.1));
                    open_slopes.subtract_shadow(sides, 1e-12, f64::INFINITY);
                }
            }
            self.collect_cells(quadrant, slab, [near, far], &open_slopes, &mut cells);
            if cells.is_empty() {
                break;
            }
            for &cell in &cells {
                for point in self.points.get_items(cell) {
                    let displacement = point.position + cell.offset - self.origin;
                    let is_at_origin = displacement.dot(displacement) < min_distance * min_distance;
                    if is_at_origin || open_slopes.contains(quadrant.to_local(displacement)) {
                        output.push(IndexedPoint { index: point.index, position: displacement });
                    }
                }
            }
            for &cell in &cells {
                let edges = self.grid.edges.get_items(cell);
                budget.spend(2 + 2 * edges.len() + self.points.get_items(cell).len())?;
                let to_local = |point: Point| quadrant.to_local(point + cell.offset - self.origin);
                for &(start, end) in edges {
                    open_slopes.subtract_shadow((to_local(start), to_local(end)), min_distance, far.max(min_distance));
                }
            }
            slab += quadrant.sign;
            previous_near = near;
            near = far;
        }
        Ok(())
    }

    /// Replaces `cells` with those of `slab` that overlap `open_slopes`. The slab spans the local x from `near` to `far`.
    fn collect_cells(
        &self,
        quadrant: Quadrant,
        slab: i64,
        [near, far]: [f64; 2],
        open_slopes: &OpenSlopes,
        cells: &mut Vec<Cell>,
    ) {
        let layout = &self.grid.layout;
        let max_offset = quadrant.swap_axes(layout.bounds.size()).y;
        let to_index = |offset: f64| {
            let offset = offset.clamp(-max_offset, max_offset);
            if quadrant.is_vertical {
                layout.x_to_column(self.origin.x + offset)
            } else {
                layout.y_to_row(self.origin.y + offset)
            }
        };
        cells.clear();
        let mut next_index = i64::MIN;
        for range in &open_slopes.0 {
            let first_index = to_index((range.min * near).min(range.min * far) - SLOPE_TOLERANCE * far);
            let last_index = to_index((range.max * near).max(range.max * far) + SLOPE_TOLERANCE * far);
            for index in first_index.max(next_index)..=last_index {
                let cell =
                    if quadrant.is_vertical { layout.get_cell(index, slab) } else { layout.get_cell(slab, index) };
                cells.extend(cell);
            }
            next_index = next_index.max(last_index + 1);
        }
    }
}
