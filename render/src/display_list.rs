//! Drawing primitives that are independent of both the map format and the output format.

use maplint_formats::geometry::Point;
use maplint_formats::text::escape_control_chars;
use serde::{Serialize, Serializer};

use crate::color::Rgba;
use crate::path::{Path, flatten_points};

/// The advance width of a character, as a fraction of the font size.
pub(crate) const CHARACTER_WIDTH: f64 = 0.602;
/// The distance from the center of a capital letter to the baseline, as a fraction of the font size.
pub(crate) const BASELINE_OFFSET: f64 = 0.36;
/// The length of each dash, and of each gap, in a dashed stroke.
pub(crate) const DASH_LENGTH_PX: f64 = 5.0;
/// The length, in the coordinates of a symbol's shapes, that is scaled to the symbol's radius.
pub(crate) const SYMBOL_UNIT: f64 = 100.0;
pub(crate) const DEFAULT_STROKE_WIDTH_PX: f64 = 1.4;

/// A path with a fill, a stroke or both.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Shape {
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    pub(crate) path: Path,
    /// Applied with the nonzero winding rule.
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub(crate) fill: Option<Rgba>,
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub(crate) stroke: Option<Rgba>,
    /// In pixels, independent of the scale.
    pub(crate) stroke_width: f64,
    pub(crate) stroke_style: StrokeStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum StrokeStyle {
    Solid,
    Dashed,
    /// The fill is painted over the stroke, so that adjacent or overlapping subpaths have one outline.
    BehindFill,
}

impl Shape {
    pub(crate) fn from_stroke(path: Path, color: Rgba) -> Self {
        let stroke_width = DEFAULT_STROKE_WIDTH_PX;
        Self { path, fill: None, stroke: Some(color), stroke_width, stroke_style: StrokeStyle::Solid }
    }

    pub(crate) fn from_fill(path: Path, color: Rgba) -> Self {
        Self { fill: Some(color), stroke: None, ..Self::from_stroke(path, color) }
    }

    pub(crate) fn with_fill(self, color: Rgba) -> Self {
        Self { fill: Some(color), ..self }
    }

    pub(crate) fn with_width(self, stroke_width: f64) -> Self {
        Self { stroke_width, ..self }
    }

    pub(crate) fn with_style(self, stroke_style: StrokeStyle) -> Self {
        Self { stroke_style, ..self }
    }
}

/// A symbol that is defined once and drawn at each of several positions.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct InstancedSymbol {
    /// The y axis points down, and a length of `SYMBOL_UNIT` is scaled to `radius`.
    pub(crate) shapes: Vec<Shape>,
    pub(crate) radius: f64,
    /// The lower bound of the projected radius.
    pub(crate) min_radius_px: f64,
    /// The color of the dot that replaces the shapes at small scales.
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    pub(crate) color: Rgba,
    /// Serialized as `[x0, y0, x1, y1, ...]`.
    #[serde(serialize_with = "serialize_points")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<f32>"))]
    pub(crate) positions: Vec<Point>,
}

fn serialize_points<S: Serializer>(points: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
    flatten_points(points).serialize(serializer)
}

/// One line of monospaced text. `x` and `y` are the midpoint of its left edge.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Label {
    pub(crate) text: String,
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) font_size: f64,
    /// In radians, clockwise on the screen.
    pub(crate) angle: f64,
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    pub(crate) color: Rgba,
}

impl Label {
    pub(crate) fn new(text: &str, position: Point, font_size: f64, color: Rgba) -> Self {
        Self { text: escape_control_chars(text).into(), x: position.x, y: position.y, font_size, angle: 0.0, color }
    }

    pub(crate) fn measure_width(&self) -> f64 {
        self.text.chars().count() as f64 * self.font_size * CHARACTER_WIDTH
    }

    /// Moves the label left by half of its width.
    pub(crate) fn center_horizontally(self) -> Self {
        Self { x: self.x - self.measure_width() / 2.0, ..self }
    }
}

/// Drawing primitives in paint order: shapes, then symbols, then labels.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DisplayList {
    pub(crate) shapes: Vec<Shape>,
    pub(crate) symbols: Vec<InstancedSymbol>,
    pub(crate) labels: Vec<Label>,
}

/// An image that is laid out in pixels and ready to be encoded.
#[derive(Debug)]
pub struct Canvas {
    pub(crate) title: String,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) background: Rgba,
    /// In paint order.
    pub(crate) layers: Vec<DisplayList>,
}
