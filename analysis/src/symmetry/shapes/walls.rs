//! Compares walls by their boundaries, so that it does not matter how statements divide them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;

use maplint_formats::geometry::{Point, Rect, compute_signed_area, iter_edges, polygon_contains};
use maplint_formats::scene::{Scene, Solid, WallId};

use super::world::{World, WrappingIndex, measure_to_segment};
use crate::budget::{Budget, Budgeted};
use crate::symmetry::isometry::Isometry;

const STEPS_PER_QUERY: usize = 16;
/// Consecutive edges of a solid share one entry of the spatial index, which makes it faster to build.
const EDGES_PER_CHAIN: usize = 8;
const MAX_SAMPLES_PER_EDGE: f64 = 256.0;

/// An edge of a solid, of nonzero length.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) start: Point,
    pub(super) end: Point,
    pub(super) wall: WallId,
}

impl Edge {
    pub(super) fn midpoint(&self) -> Point {
        (self.start + self.end) * 0.5
    }

    pub(super) fn length(&self) -> f64 {
        let direction = self.end - self.start;
        direction.dot(direction).sqrt()
    }
}

pub(super) struct WallIndex<'a> {
    /// Sorted by wall.
    pub(super) edges: Vec<Edge>,
    scene: &'a Scene,
    world: World,
    /// Ranges of `edges`.
    chains: Vec<Range<usize>>,
    /// Lazy, because the objects alone refute the symmetry of most maps.
    chain_index: OnceCell<WrappingIndex>,
    solid_index: OnceCell<WrappingIndex>,
    budget: &'a Budget,
}

impl<'a> WallIndex<'a> {
    pub(super) fn new(scene: &'a Scene, world: World, budget: &'a Budget) -> Self {
        let mut edges = Vec::with_capacity(scene.solids.iter().map(|solid| solid.outline.len()).sum());
        let mut chains = Vec::with_capacity(scene.solids.len());
        // The solid that fills a wrapping world has no boundary.
        let is_background = |solid: &Solid| world.period.is_some() && solid.outline == scene.bounds.corners();
        for solid in scene.solids.iter().filter(|solid| !is_background(solid)) {
            let first_index = edges.len();
            for (start, end) in iter_edges(&solid.outline).filter(|(start, end)| start != end) {
                edges.push(Edge { start, end, wall: solid.wall });
            }
            for start in (first_index..edges.len()).step_by(EDGES_PER_CHAIN) {
                chains.push(start..edges.len().min(start + EDGES_PER_CHAIN));
            }
        }
        Self { edges, scene, world, chains, chain_index: OnceCell::new(), solid_index: OnceCell::new(), budget }
    }

    pub(super) fn get_edges(&self, wall: WallId) -> &[Edge] {
        let start = self.edges.partition_point(|edge| edge.wall < wall);
        &self.edges[start..self.edges.partition_point(|edge| edge.wall <= wall)]
    }

    /// Calls `visit` with the index of each edge that may be within `radius` of `point`, and the equivalent of `point`.
    pub(super) fn visit_edges(&self, point: Point, radius: f64, mut visit: impl FnMut(usize, Point)) -> Budgeted<()> {
        let index = self.chain_index.get_or_init(|| {
            let compute_bounds = |chain: &Range<usize>| {
                let edges = &self.edges[chain.clone()];
                Rect::from_points(edges.iter().map(|edge| edge.end).chain([edges[0].start]))
            };
            WrappingIndex::new(self.world, &self.chains.iter().map(compute_bounds).collect::<Vec<_>>())
        });
        let mut step_count = STEPS_PER_QUERY;
        index.visit_near(point, radius, |chain_index, point| {
            step_count += self.chains[chain_index].len();
            self.chains[chain_index].clone().for_each(|edge_index| visit(edge_index, point));
        });
        self.budget.spend(step_count)
    }

    fn is_same_kind(&self, first: &Edge, second: &Edge) -> bool {
        self.scene[first.wall].kind == self.scene[second.wall].kind
    }

    /// Whether `point` is within `tolerance` of an edge of the same kind of wall as `edge`.
    pub(super) fn is_near_boundary(&self, point: Point, edge: &Edge, tolerance: f64) -> Budgeted<bool> {
        let mut is_near = false;
        self.visit_edges(point, tolerance, |index, point| {
            let other = &self.edges[index];
            is_near = is_near
                || measure_to_segment(point, other.start, other.end) <= tolerance && self.is_same_kind(edge, other);
        })?;
        Ok(is_near)
    }

    /// Whether another solid covers `edge` at `point`, as at a seam or an overlap.
    pub(super) fn is_covered(&self, edge: &Edge, point: Point) -> Budgeted<bool> {
        let solids = &self.scene.solids;
        let index = self.solid_index.get_or_init(|| {
            let boxes: Vec<Rect> =
                solids.iter().map(|solid| Rect::from_points(solid.outline.iter().copied())).collect();
            WrappingIndex::new(self.world, &boxes)
        });
        let probe = point + (edge.end - edge.start).normalize().outward_normal() * self.world.wall_tolerance;
        let mut winding_number = 0;
        let mut step_count = STEPS_PER_QUERY;
        index.visit_near(probe, 0.0, |solid_index, probe| {
            let outline = &solids[solid_index].outline;
            step_count += outline.len();
            if polygon_contains(outline, probe) {
                winding_number += if compute_signed_area(outline) > 0.0 { 1 } else { -1 };
            }
        });
        self.budget.spend(step_count)?;
        Ok(winding_number > 0)
    }

    /// Finds the edge whose ends are nearest to those of the image of `edge`, and within `tolerance` of them.
    /// Returns the offset from the image to that edge.
    pub(super) fn find_residual(&self, edge: &Edge, isometry: Isometry, tolerance: f64) -> Budgeted<Option<Point>> {
        // A reflection reverses the winding.
        let sign = if isometry.is_reflection() { -0.5 } else { 0.5 };
        let half_vector = isometry.map_vector(edge.end - edge.start) * sign;
        let mut residual = None;
        let mut min_error = tolerance * tolerance;
        self.visit_edges(isometry.map_point(edge.midpoint()), tolerance, |index, midpoint| {
            let other = &self.edges[index];
            let start_offset = other.start - (midpoint - half_vector);
            let end_offset = other.end - (midpoint + half_vector);
            let error = start_offset.dot(start_offset).max(end_offset.dot(end_offset));
            if error <= min_error && self.is_same_kind(edge, other) {
                min_error = error;
                residual = Some((start_offset + end_offset) * 0.5);
            }
        })?;
        Ok(residual)
    }

    /// Samples `edge`, and returns the exposed points whose images are not on a boundary.
    pub(super) fn list_unmatched_points(&self, edge: &Edge, isometry: Isometry) -> Budgeted<Vec<Point>> {
        let tolerance = self.world.wall_tolerance;
        let mut points = Vec::new();
        if self.find_residual(edge, isometry, tolerance)?.is_some() {
            return Ok(points);
        }
        let interval_count = (edge.length() / (2.0 * tolerance)).ceil().clamp(2.0, MAX_SAMPLES_PER_EDGE) as u32;
        // At a vertex itself, the test for a covering solid would be ambiguous.
        let inset = (0.1 * tolerance / edge.length()).min(0.25);
        for index in 0..=interval_count {
            let fraction = (f64::from(index) / f64::from(interval_count)).clamp(inset, 1.0 - inset);
            let point = edge.start + (edge.end - edge.start) * fraction;
            if !self.is_near_boundary(isometry.map_point(point), edge, tolerance)? && !self.is_covered(edge, point)? {
                points.push(point);
            }
        }
        Ok(points)
    }

    /// Counts, for each wall, the vertices of `wall` that `isometry` maps to one of its vertices.
    pub(super) fn count_shared_vertices(&self, wall: WallId, isometry: Isometry) -> Budgeted<BTreeMap<WallId, usize>> {
        let tolerance = self.world.wall_tolerance;
        let mut counts = BTreeMap::new();
        for edge in self.get_edges(wall) {
            let mut walls = Vec::new();
            self.visit_edges(isometry.map_point(edge.start), tolerance, |index, image| {
                let other = &self.edges[index];
                if other.start.distance(image) <= tolerance && walls.last() != Some(&other.wall) {
                    walls.push(other.wall);
                }
            })?;
            walls.sort_unstable();
            walls.dedup();
            for other in walls {
                *counts.entry(other).or_default() += 1;
            }
        }
        Ok(counts)
    }

    /// Returns the wall that equals the image of `wall`, vertex by vertex.
    pub(super) fn find_image(&self, wall: WallId, isometry: Isometry) -> Budgeted<Option<WallId>> {
        let vertex_count = self.get_edges(wall).len();
        let mut counts = self.count_shared_vertices(wall, isometry)?;
        counts.retain(|&other, &mut count| {
            count == vertex_count
                && self.get_edges(other).len() == vertex_count
                && self.scene[other].kind == self.scene[wall].kind
        });
        Ok(counts.into_keys().next())
    }
}
