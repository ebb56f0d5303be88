//! Estimates the cost of rasterizing a canvas. The unit is the cost of one pixel of stroke length.

use std::f64::consts::PI;

use foldhash::HashMap;
use maplint_formats::geometry::{Rect, iter_edges};

use crate::display_list::{Canvas, DisplayList, Label, Shape};
use crate::path::Path;

/// The limit for an image of up to [`REFERENCE_SIDE_PX`], which takes about one second to rasterize.
const MAX_REFERENCE_COST: f64 = 5e6;
const REFERENCE_SIDE_PX: f64 = 1600.0;
const COST_PER_VERTEX: f64 = 3.0;
const COST_PER_FILLED_PIXEL: f64 = 0.01;
const COST_PER_INTERSECTION: f64 = 0.07;
const TILE_COUNT_PER_SIDE: f64 = 200.0;

/// Returns the cost limit of `canvas`, which is proportional to its longer side above [`REFERENCE_SIDE_PX`].
pub(crate) fn compute_max_cost(canvas: &Canvas) -> f64 {
    MAX_REFERENCE_COST * (get_longer_side(canvas) / REFERENCE_SIDE_PX).max(1.0)
}

pub(crate) fn estimate_cost(canvas: &Canvas) -> f64 {
    canvas.layers.iter().map(|layer| estimate_layer_cost(layer, get_longer_side(canvas))).sum()
}

/// Whether `label` is large enough to be rasterized.
pub(crate) fn is_legible(label: &Label) -> bool {
    label.font_size >= 1.0
}

fn get_longer_side(canvas: &Canvas) -> f64 {
    f64::from(canvas.width.max(canvas.height))
}

/// Lengths are capped at `side_px`, because geometry outside the image is clipped.
fn estimate_layer_cost(layer: &DisplayList, side_px: f64) -> f64 {
    let mut cost = 0.0;
    for shape in &layer.shapes {
        cost += estimate_shape_cost(shape, side_px);
        if shape.fill.is_some() {
            cost += estimate_intersection_count(&shape.path, side_px / TILE_COUNT_PER_SIDE) * COST_PER_INTERSECTION;
        }
    }
    for symbol in &layer.symbols {
        let instance_cost: f64 = symbol.shapes.iter().map(|shape| estimate_shape_cost(shape, side_px)).sum();
        cost += instance_cost * symbol.positions.len() as f64;
    }
    for label in layer.labels.iter().filter(|label| is_legible(label)) {
        // A typical glyph outline has 20 vertices and a length of 4 times the font size.
        let glyph_cost = 4.0 * label.font_size.min(side_px) + 20.0 * COST_PER_VERTEX;
        cost += label.text.len() as f64 * glyph_cost;
    }
    cost
}

fn estimate_shape_cost(shape: &Shape, side_px: f64) -> f64 {
    let mut cost = 0.0;
    for (start, end) in shape.path.subpaths.iter().flat_map(|subpath| iter_edges(subpath)) {
        cost += start.distance(end).min(side_px) + COST_PER_VERTEX;
    }
    if shape.fill.is_some() {
        let size = Rect::from_points(shape.path.iter_points()).size();
        cost += size.x.min(side_px) * size.y.min(side_px) * COST_PER_FILLED_PIXEL;
    }
    cost
}

/// Estimates the self-intersections of `path` from its length in each tile. A fill reorders its edges at each one.
fn estimate_intersection_count(path: &Path, tile_side_px: f64) -> f64 {
    let mut length_by_tile: HashMap<[i32; 2], f64> = HashMap::default();
    for (start, end) in path.subpaths.iter().flat_map(|subpath| iter_edges(subpath)) {
        let midpoint = (start + end) * (0.5 / tile_side_px);
        let tile = [midpoint.x as i32, midpoint.y as i32];
        *length_by_tile.entry(tile).or_default() += (start.distance(end) / tile_side_px).min(2.0);
    }
    length_by_tile.values().map(|length| length * length / PI).sum()
}
