//! Spreads teams over a wrapping world, so that one translation maps each team onto the next.
//!
//! Under gravity a rotation is no symmetry, so this is the only fair arrangement of more than two XPilot teams.

use maplint_formats::geometry::{Point, Rect};

use super::Size;

/// The multiples of one translation, which returns to its start after `point_count` steps.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    size: Size,
    point_count: u32,
    /// The translation, in units of the world's size divided by `point_count`.
    step: [u32; 2],
}

impl Lattice {
    /// Returns the lattice of `point_count` points that are farthest apart.
    pub(super) fn find_widest(size: Size, point_count: usize) -> Self {
        Self::select_widest(Self::iter_candidates(size, point_count)).expect("`point_count` must not be 0")
    }

    /// Like [`Lattice::find_widest`], but with an integer translation and at least `min_spacing` between points.
    pub(super) fn find_integral(size: Size, point_count: usize, min_spacing: f64) -> Option<Self> {
        let candidates = Self::iter_candidates(size, point_count);
        Self::select_widest(
            candidates.filter(|lattice| lattice.is_integral() && lattice.compute_spacing() >= min_spacing),
        )
    }

    fn iter_candidates(size: Size, point_count: usize) -> impl Iterator<Item = Self> {
        let point_count = point_count as u32;
        (0..point_count).flat_map(move |x| (0..point_count).map(move |y| Self { size, point_count, step: [x, y] }))
    }

    fn select_widest(candidates: impl Iterator<Item = Self>) -> Option<Self> {
        candidates.min_by(|left, right| right.compute_spacing().total_cmp(&left.compute_spacing()))
    }

    fn is_integral(self) -> bool {
        let [x, y] = self.step;
        (x * self.size.width).is_multiple_of(self.point_count)
            && (y * self.size.height).is_multiple_of(self.point_count)
    }

    /// Computes the distance between neighboring points.
    pub(super) fn compute_spacing(self) -> f64 {
        self.find_neighbor_offset().length()
    }

    /// Returns the offset from any point to its nearest neighbor.
    pub(super) fn find_neighbor_offset(self) -> Point {
        let size = self.size.to_point();
        let shorten = |offset: f64, length: f64| if 2.0 * offset > length { offset - length } else { offset };
        let offsets = (1..self.point_count).map(|index| self.get_offset(index));
        let shortest_offsets = offsets.map(|offset| Point::new(shorten(offset.x, size.x), shorten(offset.y, size.y)));
        shortest_offsets.min_by(|left, right| left.length().total_cmp(&right.length())).unwrap_or(size)
    }

    /// Lists the points, relative to a corner of the world. Their bounding box is centered in the world.
    pub(super) fn list_points(self) -> Vec<Point> {
        let offsets: Vec<Point> = (0..self.point_count).map(|index| self.get_offset(index)).collect();
        let origin = (self.size.to_point() - Rect::from_points(offsets.iter().copied()).size()) * 0.5;
        offsets.into_iter().map(|offset| origin + offset).collect()
    }

    /// Returns the offset of the point at `index` from the first point, within the size of the world.
    fn get_offset(self, index: u32) -> Point {
        let get_coordinate =
            |step: u32, length: u32| f64::from(index * step % self.point_count * length) / f64::from(self.point_count);
        Point::new(get_coordinate(self.step[0], self.size.width), get_coordinate(self.step[1], self.size.height))
    }
}
