//! Containment queries on a map's polygons, and their classification as solids, holes and arenas.

use std::cell::{Cell, OnceCell};

use super::elements::Tag;
use super::{Object, Polygon, PolygonMap};
use crate::geometry::{BoxIndex, Point, Rect, compute_signed_area, polygon_contains};

/// The maximum number of boxes and edges that all queries on one index may test.
const WORK_BUDGET: usize = 20_000_000;
/// The area in square pixels from which a clockwise polygon around all bases counts as intentional.
const MIN_ARENA_AREA: f64 = 300.0 * 300.0;

/// The role of a polygon, derived from its orientation and from the polygons that enclose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winding {
    /// Counterclockwise.
    Solid,
    /// Clockwise, inside a larger solid.
    Hole,
    /// Clockwise, large and around the bases, so that it confines ships.
    Arena,
    /// Clockwise in open space, so that ships can enter but not leave.
    Reversed,
}

/// A spatial index of a map's polygons, for containment queries in a wrapping world.
pub struct WallIndex<'a> {
    map: &'a PolygonMap,
    /// The vertices of each of the map's polygons, in pixels.
    pub outlines: Vec<Vec<Point>>,
    areas: Vec<f64>,
    boxes: Vec<Rect>,
    /// The bounding box of all polygons, which can extend beyond the world.
    bounds: Rect,
    index: OnceCell<BoxIndex>,
    work_count: Cell<usize>,
}

impl<'a> WallIndex<'a> {
    /// Computes the outlines of `map`. The box index is built on the first query.
    pub fn new(map: &'a PolygonMap) -> Self {
        let outlines: Vec<Vec<Point>> = map.polygons.iter().map(Polygon::compute_outline).collect();
        let areas = outlines.iter().map(|outline| compute_signed_area(outline)).collect();
        let boxes: Vec<Rect> = outlines.iter().map(|outline| Rect::from_points(outline.iter().copied())).collect();
        let bounds = boxes.iter().copied().fold(Rect::EMPTY, Rect::union);
        Self { map, outlines, areas, boxes, bounds, index: OnceCell::new(), work_count: 0.into() }
    }

    /// Whether queries have exhausted the work budget, after which they return empty results.
    pub fn is_over_budget(&self) -> bool {
        self.work_count.get() > WORK_BUDGET
    }

    /// Calls `visit` with each polygon whose box overlaps a periodic image of `area`, and with that image.
    /// `area.min` must be inside the world.
    fn visit_overlapping(&self, area: Rect, mut visit: impl FnMut(usize, Rect)) {
        let index = self.index.get_or_init(|| BoxIndex::new(self.boxes.iter().copied()));
        for image in self.map.iter_tile_offsets().map(|shift| area.translate(shift.to_pixels())) {
            if image.overlaps(self.bounds) && !self.is_over_budget() {
                index.visit(image, |other| {
                    self.work_count.set(self.work_count.get() + 1);
                    visit(other, image);
                });
            }
        }
    }

    fn wrap_point(&self, point: Point) -> Point {
        let size = self.map.extent().to_pixels();
        Point::new(point.x.rem_euclid(size.x), point.y.rem_euclid(size.y))
    }

    /// Whether the bounding box of `polygon` overlaps that of no other polygon.
    pub fn is_isolated(&self, polygon: usize) -> bool {
        let area = self.boxes[polygon];
        let mut is_isolated = true;
        self.visit_overlapping(area.translate(self.wrap_point(area.min) - area.min), |other, _| {
            is_isolated &= other == polygon
        });
        is_isolated
    }

    /// Returns the non-decor polygons that satisfy `predicate` and contain `point` or one of its periodic images.
    pub fn find_enclosing(&self, point: Point, predicate: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut enclosing = Vec::new();
        self.visit_overlapping(Rect::from_points([self.wrap_point(point)]), |other, image| {
            if !self.is_over_budget() && !self.map.polygons[other].is_decor && predicate(other) {
                self.work_count.set(self.work_count.get() + self.outlines[other].len());
                enclosing.extend(polygon_contains(&self.outlines[other], image.min).then_some(other));
            }
        });
        enclosing
    }

    /// Whether more walls than holes contain `point`.
    pub fn is_solid(&self, point: Point) -> bool {
        let walls = self.find_enclosing(point, |index| self.map.polygons[index].is_wall());
        walls.into_iter().map(|index| self.areas[index].signum()).sum::<f64>() > 0.0
    }

    /// Returns the winding of each of the map's polygons.
    pub fn classify_windings(&self) -> Vec<Winding> {
        let polygons = &self.map.polygons;
        let mut windings: Vec<Winding> = (0..polygons.len()).map(|index| self.classify_polygon(index)).collect();
        let is_arena_candidate = |index: usize| {
            windings[index] == Winding::Reversed && polygons[index].is_wall() && -self.areas[index] >= MIN_ARENA_AREA
        };
        if (0..polygons.len()).any(is_arena_candidate) {
            let find_arena =
                |base: &Object| self.find_enclosing(base.position.to_pixels(), is_arena_candidate).first().copied();
            let arenas: Option<Vec<usize>> = self.map.objects_of(Tag::Base).map(find_arena).collect();
            for index in arenas.unwrap_or_default() {
                windings[index] = Winding::Arena;
            }
        }
        windings
    }

    /// Classifies the polygon with `index` as solid, a hole or reversed.
    fn classify_polygon(&self, index: usize) -> Winding {
        if self.areas[index] >= 0.0 {
            return Winding::Solid;
        }
        let polygons = &self.map.polygons;
        let polygon = &polygons[index];
        let longest_edge = polygon.edges.iter().max_by_key(|edge| edge.offset().x.abs() + edge.offset().y.abs());
        let Some(edge) = longest_edge else { return Winding::Solid };
        let from = edge.from.to_pixels();
        let to = edge.to.to_pixels();
        // Probe slightly inside the polygon, since a hole can share an edge with its solid.
        let probe = (from + to) * 0.5 + (to - from).normalize().outward_normal() * 0.01;
        let is_peer = |other: &Polygon| other.group == polygon.group || (other.is_wall() && polygon.is_wall());
        let can_enclose = |other: usize| self.areas[other] > -self.areas[index] && is_peer(&polygons[other]);
        let is_hole = !self.find_enclosing(probe, can_enclose).is_empty() || self.is_over_budget();
        if is_hole { Winding::Hole } else { Winding::Reversed }
    }
}
