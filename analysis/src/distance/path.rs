//! Converts the labels of a flight to polylines.

use maplint_formats::geometry::{Point, Rect, iter_edges};

use super::cell_grid::{CellLayout, find_nearest_point};
use super::graph::Graph;
use super::result::FlightPath;
use super::search::{Label, Step};
use crate::budget::{Budget, Budgeted};

/// The maximum angle between consecutive points of an arc, in radians.
const MAX_ARC_STEP: f64 = 0.3;

/// A flight between two terminals.
#[derive(Clone, Default)]
pub(super) struct Leg {
    pub(super) length: f64,
    /// Broken only at portals: in a wrapping world, they continue past the bounds.
    polylines: Vec<Vec<Point>>,
}

impl Leg {
    /// Creates a leg of length 0.
    pub(super) fn from_point(point: Point) -> Self {
        Self { length: 0.0, polylines: vec![vec![point, point]] }
    }

    pub(super) fn from_labels(graph: &Graph, labels: &[&Label]) -> Self {
        let mut leg = Self::default();
        let mut polyline = Vec::new();
        let mut center = Point::default();
        for (index, label) in labels.iter().enumerate() {
            let node = &graph.nodes[label.node];
            if let Step::Fly { source_angle, displacement } = label.step {
                let parent = labels[index - 1];
                let rotation = source_angle - parent.angle;
                let step_count = (rotation.abs() / MAX_ARC_STEP).ceil();
                for step_index in 1..=step_count as u32 {
                    let angle = parent.angle + rotation * f64::from(step_index) / step_count;
                    polyline.push(center + graph.nodes[parent.node].compute_arc_offset(angle));
                }
                center = center + displacement;
            } else {
                if index > 0 {
                    leg.polylines.push(std::mem::take(&mut polyline));
                }
                center = node.position();
            }
            polyline.push(center + node.compute_arc_offset(label.angle));
            leg.length = label.length;
        }
        leg.polylines.push(polyline);
        leg
    }

    pub(super) fn count_points(&self) -> usize {
        self.polylines.iter().map(Vec::len).sum()
    }

    pub(super) fn reverse(&mut self) {
        self.polylines.reverse();
        self.polylines.iter_mut().for_each(|polyline| polyline.reverse());
    }

    /// Moves the end of the leg from `sample`, a point of `outline`, to the nearest point of it that is in clear view.
    pub(super) fn shorten_to_outline(
        &mut self,
        graph: &Graph,
        outline: &[Point],
        sample: Point,
        budget: &Budget,
    ) -> Budgeted<()> {
        let Some([.., start, end]) = self.polylines.last_mut().map(Vec::as_mut_slice) else { return Ok(()) };
        let wrap_offset = *end - sample;
        budget.spend(outline.len())?;
        for edge in iter_edges(outline) {
            let nearest = find_nearest_point(*start - wrap_offset, edge) + wrap_offset;
            let saving = start.distance(*end) - start.distance(nearest);
            if saving > 0.0 && graph.grid.is_segment_clear((*start, nearest), budget)? {
                *end = nearest;
                self.length -= saving;
            }
        }
        Ok(())
    }

    /// Appends the leg to `path`, broken at the edges of a wrapping world.
    pub(super) fn append_to(&self, path: &mut FlightPath, layout: &CellLayout) {
        let tolerance = 1e-9 * layout.bounds.max_side_length();
        let mut push_segment = |start: Point, end: Point| match path.polylines.last_mut() {
            Some(polyline) if polyline[polyline.len() - 1].distance(start) <= tolerance => polyline.push(end),
            _ => path.polylines.push(vec![start, end]),
        };
        for &[start, end] in self.polylines.iter().flat_map(|polyline| polyline.array_windows()) {
            if !layout.wraps {
                push_segment(start, end);
                continue;
            }
            for fractions in list_tile_crossings(layout.bounds, start, end).array_windows::<2>() {
                let [first, last] = fractions.map(|fraction| start + (end - start) * fraction);
                let offset = layout.find_cell((first + last) * 0.5).map_or_default(|cell| cell.offset);
                push_segment(first - offset, last - offset);
            }
        }
    }
}

/// Returns 0, 1 and the fractions at which the segment from `start` to `end` enters another copy of `bounds`, sorted.
fn list_tile_crossings(bounds: Rect, start: Point, end: Point) -> Vec<f64> {
    let size = bounds.size();
    let [start, end] = [start, end].map(|point| point - bounds.min);
    let mut fractions = vec![0.0, 1.0];
    for [first, last] in [[start.x / size.x, end.x / size.x], [start.y / size.y, end.y / size.y]] {
        let borders = first.min(last).floor() as i64 + 1..first.max(last).ceil() as i64;
        fractions.extend(borders.map(|border| (border as f64 - first) / (last - first)));
    }
    fractions.sort_by(f64::total_cmp);
    fractions.dedup();
    fractions
}
