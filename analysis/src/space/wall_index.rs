//! A spatial index of wall edges, for exact containment, intersection and distance queries.

use foldhash::HashMap;
use maplint_formats::geometry::{BoxIndex, Point, Rect, intersect_segments, iter_edges};
use maplint_formats::scene::{Solid, WallId};

use super::raster_grid::RasterGrid;
use crate::budget::{Budget, Budgeted};

const STEPS_PER_QUERY: usize = 16;
const STEPS_PER_INDEXED_EDGE: usize = 16;
const STEPS_PER_VISITED_EDGE: usize = 2;
const INITIAL_SEARCH_RADIUS_IN_ROWS: f64 = 16.0;

/// An edge of a collision polygon, of nonzero length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WallEdge {
    pub(super) start: Point,
    pub(super) end: Point,
    pub(super) wall: WallId,
}

impl WallEdge {
    pub(super) fn find_nearest_point(&self, point: Point) -> Point {
        let direction = self.end - self.start;
        self.start + direction * ((point - self.start).dot(direction) / direction.dot(direction)).clamp(0.0, 1.0)
    }
}

pub(crate) struct WallIndex {
    grid: RasterGrid,
    edges: Vec<WallEdge>,
    box_index: BoxIndex,
    /// The wall whose solid covers the whole of a wrapping world.
    background_wall: Option<WallId>,
}

impl WallIndex {
    pub(crate) fn new<'a>(
        grid: RasterGrid,
        solids: impl Iterator<Item = &'a Solid>,
        budget: &Budget,
    ) -> Budgeted<Self> {
        let mut edges = Vec::new();
        let mut background_wall = None;
        for &Solid { wall, ref outline, .. } in solids {
            if grid.is_background(outline) {
                background_wall = Some(wall);
                continue;
            }
            for translation in grid.iter_translations(Rect::from_points(outline.iter().copied())) {
                budget.spend(STEPS_PER_INDEXED_EDGE * outline.len())?;
                for (start, end) in iter_edges(outline).filter(|(start, end)| start != end) {
                    edges.push(WallEdge { start: start + translation, end: end + translation, wall });
                }
            }
        }
        let box_index = BoxIndex::new(edges.iter().map(|edge| Rect::from_points([edge.start, edge.end])));
        Ok(Self { grid, edges, box_index, background_wall })
    }

    /// Calls `visit` with each edge whose bounding box overlaps `area`.
    fn visit_edges(&self, area: Rect, budget: &Budget, mut visit: impl FnMut(&WallEdge)) -> Budgeted<()> {
        let mut step_count = STEPS_PER_QUERY;
        self.box_index.visit(area, |edge_index| {
            step_count += STEPS_PER_VISITED_EDGE;
            visit(&self.edges[edge_index]);
        });
        budget.spend(step_count)
    }

    /// Returns the first wall that contains `point`.
    pub(crate) fn find_enclosing_wall(&self, point: Point, budget: &Budget) -> Budgeted<Option<WallId>> {
        let point = self.grid.wrap_point(point);
        let mut winding_numbers: HashMap<WallId, i32> = HashMap::default();
        if let Some(wall) = self.background_wall {
            winding_numbers.insert(wall, 1);
        }
        let leftward_ray = Rect::from_points([Point::new(f64::MIN, point.y), point]);
        self.visit_edges(leftward_ray, budget, |&WallEdge { start, end, wall }| {
            let starts_above = start.y > point.y;
            let ends_above = end.y > point.y;
            if starts_above != ends_above && ((end - start).cross(point - start) > 0.0) == starts_above {
                *winding_numbers.entry(wall).or_default() += if starts_above { 1 } else { -1 };
            }
        })?;
        // A hole cancels the wall around it.
        if winding_numbers.values().sum::<i32>() <= 0 {
            return Ok(None);
        }
        winding_numbers.retain(|_, winding_number| *winding_number > 0);
        Ok(winding_numbers.into_keys().min())
    }

    /// Whether the short segment from `start` to `end` enters a wall. Leaving a wall does not count.
    pub(crate) fn is_segment_blocked(&self, start: Point, end: Point, budget: &Budget) -> Budgeted<bool> {
        let mut is_blocked = false;
        self.visit_edges(Rect::from_points([start, end]), budget, |edge| {
            let is_entering = (edge.end - edge.start).cross(end - start) > 0.0;
            is_blocked |= is_entering && intersect_segments((start, end), (edge.start, edge.end)).is_some();
        })?;
        Ok(is_blocked)
    }

    /// Returns the fraction of the way from `start` to `end` at which the segment first meets a wall edge.
    pub(crate) fn find_first_crossing(&self, start: Point, end: Point, budget: &Budget) -> Budgeted<Option<f64>> {
        let mut min_fraction: Option<f64> = None;
        self.visit_edges(Rect::from_points([start, end]), budget, |edge| {
            if let Some(fraction) = intersect_segments((start, end), (edge.start, edge.end)) {
                min_fraction = Some(min_fraction.map_or(fraction, |previous| previous.min(fraction)));
            }
        })?;
        Ok(min_fraction)
    }

    /// Returns the wall vertices in `area`, and some near it.
    pub(crate) fn list_vertices(&self, area: Rect, budget: &Budget) -> Budgeted<Vec<Point>> {
        let mut vertices = Vec::new();
        self.visit_edges(area, budget, |edge| vertices.push(edge.start))?;
        Ok(vertices)
    }

    /// Returns the first wall that touches or crosses an edge of `outline`.
    pub(crate) fn find_intersecting_wall(&self, outline: &[Point], budget: &Budget) -> Budgeted<Option<WallId>> {
        let mut first_wall: Option<WallId> = None;
        self.visit_edges(Rect::from_points(outline.iter().copied()), budget, |edge| {
            let intersects = iter_edges(outline).any(|side| intersect_segments(side, (edge.start, edge.end)).is_some());
            if intersects && first_wall.is_none_or(|wall| edge.wall < wall) {
                first_wall = Some(edge.wall);
            }
        })?;
        Ok(first_wall)
    }

    /// Returns the edge nearest to `point`, if its distance is less than `max_distance`.
    pub(super) fn find_nearest_edge(
        &self,
        point: Point,
        max_distance: f64,
        budget: &Budget,
    ) -> Budgeted<Option<WallEdge>> {
        let mut search_radius = INITIAL_SEARCH_RADIUS_IN_ROWS * self.grid.row_height;
        loop {
            let mut nearest_edge = None;
            let mut min_distance = search_radius.min(max_distance);
            self.visit_edges(Rect::from_points([point]).inflate(min_distance), budget, |edge| {
                let distance = edge.find_nearest_point(point).distance(point);
                if distance < min_distance {
                    nearest_edge = Some(*edge);
                    min_distance = distance;
                }
            })?;
            if nearest_edge.is_some() || search_radius >= max_distance {
                return Ok(nearest_edge);
            }
            search_radius *= 2.0;
        }
    }
}
