//! Finds and exactly measures the gaps between walls that a route passes through.

use std::cmp::Ordering;

use maplint_formats::geometry::{Point, intersect_segments};
use maplint_formats::scene::WallId;

use super::free_space::FreeSpace;
use super::sweep::Sweep;
use super::wall_index::{WallEdge, WallIndex};
use crate::budget::{Budget, Budgeted};

/// The games store positions as 32-bit floats, so a gap that is written as 48 can measure slightly less.
const TOLERANCE: f64 = 0.01;
const MAX_SHRINK_ITERATION_COUNT: usize = 12;

/// The shortest segment between two wall edges. The circle that has it as a diameter contains no other wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The ends of the segment.
    pub endpoints: [Point; 2],
    /// The wall at each endpoint. The two can be equal.
    pub walls: [WallId; 2],
}

impl Gap {
    /// The length of the segment.
    pub fn width(&self) -> f64 {
        self.endpoints[0].distance(self.endpoints[1])
    }

    /// The midpoint of the segment.
    pub fn center(&self) -> Point {
        (self.endpoints[0] + self.endpoints[1]) * 0.5
    }

    /// Whether a ship of `ship_radius` fits through the gap.
    pub fn is_passable(&self, ship_radius: f64) -> bool {
        self.width() >= 2.0 * ship_radius - TOLERANCE
    }

    /// Orders gaps by ascending width.
    pub fn compare_widths(&self, other: &Self) -> Ordering {
        self.width().total_cmp(&other.width())
    }

    fn from_edges(first: WallEdge, second: WallEdge) -> Self {
        let candidates = [
            [first.start, second.find_nearest_point(first.start)],
            [first.end, second.find_nearest_point(first.end)],
            [first.find_nearest_point(second.start), second.start],
            [first.find_nearest_point(second.end), second.end],
        ];
        let gaps = candidates.map(|endpoints| Self { endpoints, walls: [first.wall, second.wall] });
        gaps.into_iter().min_by(Self::compare_widths).expect("the array is not empty")
    }
}

/// Returns a copy of `space` with a thin wall across each of `gaps`.
pub(crate) fn close_gaps<'a>(
    space: &FreeSpace,
    gaps: impl IntoIterator<Item = &'a Gap>,
    budget: &Budget,
) -> Budgeted<FreeSpace> {
    let mut sweep = Sweep::new(space.grid, space.grid.row_height, budget);
    for gap in gaps {
        sweep.add_outline(&gap.endpoints)?;
    }
    sweep.subtract_from(space)
}

/// Returns the gaps of at most `max_width` that `route` passes through, in route order.
///
/// The route is sampled at intervals of at least `min_spacing`, and at longer intervals far from walls.
pub(crate) fn find_gaps_on_route(
    route: &[Point],
    wall_index: &WallIndex,
    min_spacing: f64,
    max_width: f64,
    budget: &Budget,
) -> Budgeted<Vec<Gap>> {
    let mut gaps: Vec<Gap> = Vec::new();
    for &[start, end] in route.array_windows() {
        let mut distance = 0.0;
        while distance < start.distance(end) {
            let sample = start + (end - start).normalize() * distance;
            let Some(near_edge) = wall_index.find_nearest_edge(sample, max_width, budget)? else {
                distance += max_width / 2.0;
                continue;
            };
            distance += min_spacing.max(near_edge.find_nearest_point(sample).distance(sample) / 4.0);
            let Some(far_edge) = find_opposite_edge(near_edge, sample, wall_index, max_width / 2.0, budget)? else {
                continue;
            };
            let gap = Gap::from_edges(near_edge, far_edge);
            let is_duplicate = gaps.last().is_some_and(|last| last.center().distance(gap.center()) < min_spacing);
            if gap.width() >= TOLERANCE && !is_duplicate && is_gap_on_route(&gap, route, wall_index, budget)? {
                gaps.push(gap);
            }
        }
    }
    Ok(gaps)
}

/// Whether `route` crosses `gap`, and no other wall is inside the gap's circle.
fn is_gap_on_route(gap: &Gap, route: &[Point], wall_index: &WallIndex, budget: &Budget) -> Budgeted<bool> {
    budget.spend(route.len())?;
    let crosses_gap = |&[start, end]: &[Point; 2]| intersect_segments((start, end), gap.endpoints.into()).is_some();
    Ok(route.array_windows().any(crosses_gap)
        && wall_index.find_nearest_edge(gap.center(), gap.width() / 2.0 - TOLERANCE, budget)?.is_none())
}

/// Returns the edge that limits the largest empty circle which touches `near_edge` on the side of `sample`.
///
/// This is the shrinking ball algorithm, starting at `max_radius`.
fn find_opposite_edge(
    near_edge: WallEdge,
    sample: Point,
    wall_index: &WallIndex,
    max_radius: f64,
    budget: &Budget,
) -> Budgeted<Option<WallEdge>> {
    let contact = near_edge.find_nearest_point(sample);
    let normal = (sample - contact).normalize();
    let mut radius = max_radius;
    let mut opposite_edge = None;
    for _ in 0..MAX_SHRINK_ITERATION_COUNT {
        let center = contact + normal * radius;
        let Some(edge) = wall_index.find_nearest_edge(center, radius - TOLERANCE, budget)? else { break };
        let chord = edge.find_nearest_point(center) - contact;
        radius = chord.dot(chord) / (2.0 * chord.dot(normal));
        if !radius.is_finite() {
            return Ok(None);
        }
        opposite_edge = Some(edge);
    }
    Ok(opposite_edge)
}
