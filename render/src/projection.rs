//! Projects a display list from scene units to pixels.
//!
//! The preview page projects on each zoom step, in `web/src/preview/painter.ts`, with the constants of this module.

use maplint_formats::geometry::{Point, Rect};
use maplint_formats::scene::Scene;

use crate::display_list::{DisplayList, InstancedSymbol, SYMBOL_UNIT, Shape};
use crate::path::{Path, build_square};

/// A symbol with a smaller projected radius is drawn as a dot.
pub(crate) const DOT_THRESHOLD_PX: f64 = 1.5;
pub(crate) const MIN_DOT_RADIUS_PX: f64 = 0.4;
/// Below this projected ship radius, [`Viewport::weight`] decreases proportionally, to [`MIN_SCENE_WEIGHT`].
pub(crate) const FULL_WEIGHT_SHIP_RADIUS_PX: f64 = 1.5;
pub(crate) const MIN_SCENE_WEIGHT: f64 = 0.6;
/// Below this projected radius, a symbol's stroke widths decrease proportionally, to [`MIN_SYMBOL_WEIGHT`].
pub(crate) const FULL_WEIGHT_SYMBOL_RADIUS_PX: f64 = 7.0;
pub(crate) const MIN_SYMBOL_WEIGHT: f64 = 0.5;

/// The transformation from scene units to pixels.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    /// The pixel position of the scene's origin.
    pub(crate) origin: Point,
    /// Pixels per scene unit.
    pub(crate) scale: f64,
    pub(crate) is_y_up: bool,
    /// A factor of at most 1 for stroke widths and minimum symbol radii, which keeps small images legible.
    pub(crate) weight: f64,
}

impl Viewport {
    /// Creates a viewport that centers `bounds` in an area of `size_px`.
    pub(crate) fn new(scene: &Scene, bounds: Rect, scale: f64, size_px: Point) -> Self {
        let weight = (scene.ship_radius * scale / FULL_WEIGHT_SHIP_RADIUS_PX).clamp(MIN_SCENE_WEIGHT, 1.0);
        let mut viewport = Self { origin: Point::default(), scale, is_y_up: scene.y_up, weight };
        viewport.origin = size_px * 0.5 - viewport.project_point(bounds.center());
        viewport
    }

    pub(crate) fn project_point(&self, point: Point) -> Point {
        let y = if self.is_y_up { -point.y } else { point.y };
        self.origin + Point::new(point.x, y) * self.scale
    }

    /// Converts all coordinates of `list` to pixels, including those of its symbols' shapes.
    pub(crate) fn project_list(&self, mut list: DisplayList) -> DisplayList {
        for shape in &mut list.shapes {
            shape.path.transform_points(|point| self.project_point(point));
            shape.stroke_width *= self.weight;
        }
        for symbol in &mut list.symbols {
            self.project_symbol(symbol);
        }
        for label in &mut list.labels {
            let position = self.project_point(Point::new(label.x, label.y));
            label.x = position.x;
            label.y = position.y;
            label.font_size *= self.scale;
        }
        list
    }

    fn project_symbol(&self, symbol: &mut InstancedSymbol) {
        let radius = (symbol.radius * self.scale).max(symbol.min_radius_px * self.weight);
        symbol.radius = radius;
        for position in &mut symbol.positions {
            *position = self.project_point(*position);
        }
        if radius < DOT_THRESHOLD_PX {
            let dot = Path::from_polygons([build_square(radius.max(MIN_DOT_RADIUS_PX))]);
            symbol.shapes = vec![Shape::from_fill(dot, symbol.color)];
            return;
        }
        for shape in &mut symbol.shapes {
            shape.path.transform_points(|point| point * (radius / SYMBOL_UNIT));
            shape.stroke_width *= (radius / FULL_WEIGHT_SYMBOL_RADIUS_PX).clamp(MIN_SYMBOL_WEIGHT, 1.0);
        }
    }
}
