//! The tangent graph: circles around convex corners, free points, and the segments that are tangent to both ends.

use std::f64::consts::FRAC_PI_2;
use std::sync::OnceLock;

use maplint_formats::geometry::Point;

use super::cell_grid::{Buckets, EdgeGrid, RELATIVE_TOLERANCE};
use super::obstacles::{Corner, rotate_vector};
use super::visibility::{BlindSector, IndexedPoint, Scan};
use crate::budget::{Budget, Budgeted};

const STEPS_PER_CANDIDATE: usize = 4;
/// Also limits the memory of the cached tangents.
const STEPS_PER_TANGENT: usize = 32;
const ARC_SAMPLE_COUNT: usize = 17;
/// In radians.
pub(super) const ANGLE_TOLERANCE: f64 = 1e-6;
/// In ship radii. Beyond it, a tangent deviates by less than [`MAX_FAR_DEVIATION`] from the line between its corners.
const FAR_DISTANCE: f64 = 12.0;
const MAX_FAR_DEVIATION: f64 = 0.17;

/// An index into [`Graph::nodes`].
pub(super) type NodeId = usize;

/// The direction in which a ship flies around a node: 1 for counterclockwise, -1 for clockwise, 0 at a free point.
pub(super) type Turn = i8;

/// A corner, or a free point, which has a radius of 0.
pub(super) struct Node {
    corner: Corner,
    pub(super) radius: f64,
    half_angle_cosine: f64,
    tangents: OnceLock<Vec<Tangent>>,
    /// One bit for each of [`ARC_SAMPLE_COUNT`] evenly spaced points of the arc, set if another wall is too near.
    blocked_samples: OnceLock<u32>,
}

impl Node {
    fn new(corner: Corner, radius: f64) -> Self {
        let half_angle_cosine = (corner.half_angle + ANGLE_TOLERANCE).cos();
        Self { corner, radius, half_angle_cosine, tangents: OnceLock::new(), blocked_samples: OnceLock::new() }
    }

    pub(super) fn from_point(position: Point) -> Self {
        Self::new(Corner { position, bisector: Point::default(), half_angle: 0.0 }, 0.0)
    }

    pub(super) fn position(&self) -> Point {
        self.corner.position
    }

    pub(super) fn is_corner(&self) -> bool {
        self.radius > 0.0
    }

    /// Returns the vector from the node's position to the point of its arc at `angle` from the bisector.
    pub(super) fn compute_arc_offset(&self, angle: f64) -> Point {
        rotate_vector(self.corner.bisector, angle) * self.radius
    }

    fn list_turns(&self) -> &'static [Turn] {
        if self.is_corner() { &[1, -1] } else { &[0] }
    }

    fn has_normal(&self, normal: Point) -> bool {
        !self.is_corner() || self.corner.bisector.dot(normal) >= self.half_angle_cosine
    }

    fn normal_to_angle(&self, normal: Point) -> f64 {
        if self.is_corner() { self.corner.bisector.cross(normal).atan2(self.corner.bisector.dot(normal)) } else { 0.0 }
    }

    /// Returns the directions in which no tangent leads to another node: into the wall, and directly away from it.
    fn list_blind_sectors(&self) -> Vec<BlindSector> {
        let build_sector = |axis: Point, half_angle: f64, min_distance: f64| BlindSector {
            sides: (rotate_vector(axis, -half_angle), rotate_vector(axis, half_angle)),
            min_distance,
        };
        let mut sectors = Vec::new();
        let wall_half_angle = FRAC_PI_2 - self.corner.half_angle - 10.0 * ANGLE_TOLERANCE;
        if self.is_corner() && wall_half_angle > 0.0 {
            sectors.push(build_sector(-self.corner.bisector, wall_half_angle, 0.0));
        }
        if self.is_corner() && wall_half_angle > MAX_FAR_DEVIATION {
            let half_angle = wall_half_angle - MAX_FAR_DEVIATION;
            sectors.push(build_sector(self.corner.bisector, half_angle, FAR_DISTANCE * self.radius));
        }
        sectors
    }
}

/// A directed segment between two nodes. Its angles are relative to the bisectors of those nodes.
pub(super) struct Tangent {
    pub(super) target: NodeId,
    pub(super) source_turn: Turn,
    pub(super) target_turn: Turn,
    pub(super) source_angle: f64,
    pub(super) target_angle: f64,
    pub(super) length: f64,
    /// The vector between the positions of the nodes, which may cross wrapping edges.
    pub(super) displacement: Point,
    is_clear: OnceLock<bool>,
}

/// The graph of one scene. Tangents and their clearance are computed on first use.
pub(super) struct Graph {
    pub(super) grid: EdgeGrid,
    /// The free points, followed by the corners.
    pub(super) nodes: Vec<Node>,
    node_buckets: Buckets<IndexedPoint>,
}

impl Graph {
    pub(super) fn new(grid: EdgeGrid, free_points: &[Point], corners: &[Corner]) -> Self {
        let mut nodes: Vec<Node> = free_points.iter().copied().map(Node::from_point).collect();
        nodes.extend(corners.iter().map(|&corner| Node::new(corner, grid.ship_radius)));
        let mut entries = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            if let Some(cell) = grid.layout.find_cell(node.position()) {
                entries.push((cell.index, IndexedPoint { index, position: node.position() - cell.offset }));
            }
        }
        Self { node_buckets: Buckets::new(&grid.layout, &entries), grid, nodes }
    }

    /// Returns the tangents that leave `source`, including some that [`Graph::is_tangent_clear`] rejects.
    pub(super) fn get_tangents<'a>(&self, source: &'a Node, budget: &Budget) -> Budgeted<&'a [Tangent]> {
        let tangents = get_or_compute(&source.tangents, || {
            let blind_sectors = &source.list_blind_sectors();
            let scan = Scan { grid: &self.grid, points: &self.node_buckets, origin: source.position(), blind_sectors };
            let mut tangents = Vec::new();
            let candidates = scan.find_visible_points(budget)?;
            for &candidate in &candidates {
                self.push_tangents(source, candidate, &mut tangents);
            }
            budget.spend(STEPS_PER_CANDIDATE * candidates.len() + STEPS_PER_TANGENT * tangents.len())?;
            Ok(tangents)
        })?;
        Ok(tangents)
    }

    /// Appends the common tangents of `source` and `candidate` that touch both within their arcs.
    fn push_tangents(&self, source: &Node, candidate: IndexedPoint, tangents: &mut Vec<Tangent>) {
        let target = &self.nodes[candidate.index];
        let displacement = candidate.position;
        let squared_distance = displacement.dot(displacement);
        let is_coincident = squared_distance < (RELATIVE_TOLERANCE * self.grid.ship_radius).powi(2);
        if is_coincident && (source.is_corner() || target.is_corner()) {
            return;
        }
        for &source_turn in source.list_turns() {
            for &target_turn in target.list_turns() {
                let lateral_shift = f64::from(target_turn) * target.radius - f64::from(source_turn) * source.radius;
                let squared_length = squared_distance - lateral_shift * lateral_shift;
                if squared_length < -4.0 * RELATIVE_TOLERANCE * squared_distance {
                    continue;
                }
                let length = squared_length.max(0.0).sqrt();
                let right_normal =
                    (displacement.outward_normal() * length - displacement * lateral_shift) * squared_distance.recip();
                let source_normal = right_normal * f64::from(source_turn);
                let target_normal = right_normal * f64::from(target_turn);
                if source.has_normal(source_normal) && target.has_normal(target_normal) {
                    tangents.push(Tangent {
                        target: candidate.index,
                        source_turn,
                        target_turn,
                        source_angle: source.normal_to_angle(source_normal),
                        target_angle: target.normal_to_angle(target_normal),
                        length,
                        displacement,
                        is_clear: OnceLock::new(),
                    });
                }
            }
        }
    }

    /// Whether a ship can fly along `tangent`, which leaves `source`.
    pub(super) fn is_tangent_clear(&self, source: &Node, tangent: &Tangent, budget: &Budget) -> Budgeted<bool> {
        let is_clear = get_or_compute(&tangent.is_clear, || {
            let start = source.position() + source.compute_arc_offset(tangent.source_angle);
            let target_offset = self.nodes[tangent.target].compute_arc_offset(tangent.target_angle);
            self.grid.is_segment_clear((start, source.position() + tangent.displacement + target_offset), budget)
        })?;
        Ok(*is_clear)
    }

    /// Whether a ship can fly along the arc of `node` between two angles at which it is clear of all walls.
    pub(super) fn is_arc_clear(&self, node: &Node, angles: [f64; 2], budget: &Budget) -> Budgeted<bool> {
        if !node.is_corner() {
            return Ok(true);
        }
        let get_angle =
            |index: usize| node.corner.half_angle * (2.0 * index as f64 / (ARC_SAMPLE_COUNT - 1) as f64 - 1.0);
        let blocked_samples = *get_or_compute(&node.blocked_samples, || {
            let mut mask = 0;
            for index in 0..ARC_SAMPLE_COUNT {
                let point = node.position() + node.compute_arc_offset(get_angle(index));
                mask |= u32::from(!self.grid.is_point_clear(point, budget)?) << index;
            }
            Ok(mask)
        })?;
        let range = angles[0].min(angles[1]) + ANGLE_TOLERANCE..angles[0].max(angles[1]) - ANGLE_TOLERANCE;
        let is_obstructed = |index: usize| blocked_samples >> index & 1 != 0 && range.contains(&get_angle(index));
        Ok(blocked_samples == 0 || !(0..ARC_SAMPLE_COUNT).any(is_obstructed))
    }
}

fn get_or_compute<T>(cache: &OnceLock<T>, compute: impl FnOnce() -> Budgeted<T>) -> Budgeted<&T> {
    if let Some(value) = cache.get() {
        return Ok(value);
    }
    let value = compute()?;
    Ok(cache.get_or_init(|| value))
}
