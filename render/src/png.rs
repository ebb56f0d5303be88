//! Rasterizes a canvas and encodes it as PNG.

use std::error::Error;
use std::{fmt, slice};

use maplint_formats::geometry::Point;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};
use ttf_parser::{Face, OutlineBuilder};

use crate::color::Rgba;
use crate::display_list::{BASELINE_OFFSET, CHARACTER_WIDTH, Canvas, DASH_LENGTH_PX, Label, Shape, StrokeStyle};
use crate::png_cost::{compute_max_cost, estimate_cost, is_legible};

/// The reason why [`encode_png`] failed.
#[derive(Debug)]
pub enum PngError {
    /// The canvas would take too long to rasterize. SVG has no such limit.
    CostLimit {
        /// The estimated cost, in pixels of stroke length.
        cost: f64,
        /// The limit for a canvas of this size.
        max_cost: f64,
    },
    /// The rasterizer or the encoder failed with this message.
    Encoding(String),
}

impl fmt::Display for PngError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CostLimit { cost, max_cost } => {
                write!(f, "estimated PNG rendering cost {cost:.0} exceeds the limit of {max_cost:.0}")
            }
            Self::Encoding(message) => write!(f, "cannot encode the PNG: {message}"),
        }
    }
}

impl Error for PngError {}

/// Encodes `canvas` as a PNG file. Labels use an embedded font, so the result does not depend on installed fonts.
pub fn encode_png(canvas: &Canvas) -> Result<Vec<u8>, PngError> {
    let cost = estimate_cost(canvas);
    let max_cost = compute_max_cost(canvas);
    if cost > max_cost || cost.is_nan() {
        return Err(PngError::CostLimit { cost, max_cost });
    }
    let font = Face::parse(epaint_default_fonts::HACK_REGULAR, 0).expect("the embedded font is valid");
    let Some(mut pixmap) = Pixmap::new(canvas.width, canvas.height) else {
        return Err(PngError::Encoding(format!("unsupported size {} × {}", canvas.width, canvas.height)));
    };
    pixmap.fill(convert_color(canvas.background));
    for layer in &canvas.layers {
        for shape in &layer.shapes {
            draw_shape(&mut pixmap, shape, &[Point::default()]);
        }
        for symbol in &layer.symbols {
            for shape in &symbol.shapes {
                draw_shape(&mut pixmap, shape, &symbol.positions);
            }
        }
        for label in layer.labels.iter().filter(|label| is_legible(label)) {
            draw_label(&mut pixmap, label, &font);
        }
    }
    pixmap.encode_png().map_err(|error| PngError::Encoding(error.to_string()))
}

fn convert_color(color: Rgba) -> Color {
    let [red, green, blue] = color.rgb;
    Color::from_rgba8(red, green, blue, color.to_alpha_byte())
}

fn create_paint(color: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(convert_color(color));
    paint
}

fn create_translation(offset: Point) -> Transform {
    Transform::from_translate(offset.x as f32, offset.y as f32)
}

fn build_path(subpaths: &[Vec<Point>], is_closed: bool) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for subpath in subpaths {
        let Some((first, rest)) = subpath.split_first() else { continue };
        builder.move_to(first.x as f32, first.y as f32);
        for point in rest {
            builder.line_to(point.x as f32, point.y as f32);
        }
        if is_closed {
            builder.close();
        }
    }
    builder.finish()
}

/// Draws `shape` once for each translation in `offsets`.
fn draw_shape(pixmap: &mut Pixmap, shape: &Shape, offsets: &[Point]) {
    if shape.stroke_style == StrokeStyle::BehindFill {
        stroke_shape(pixmap, shape, offsets);
        fill_shape(pixmap, shape, offsets);
    } else {
        fill_shape(pixmap, shape, offsets);
        stroke_shape(pixmap, shape, offsets);
    }
}

fn fill_shape(pixmap: &mut Pixmap, shape: &Shape, offsets: &[Point]) {
    let Some(paint) = shape.fill.map(create_paint) else { return };
    let Some(path) = build_path(&shape.path.subpaths, shape.path.is_closed) else { return };
    for &offset in offsets {
        pixmap.fill_path(&path, &paint, FillRule::Winding, create_translation(offset), None);
    }
}

fn stroke_shape(pixmap: &mut Pixmap, shape: &Shape, offsets: &[Point]) {
    let Some(paint) = shape.stroke.map(create_paint) else { return };
    let mut stroke = Stroke {
        width: shape.stroke_width as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    if shape.stroke_style == StrokeStyle::Dashed {
        stroke.dash = StrokeDash::new(vec![DASH_LENGTH_PX as f32; 2], 0.0);
    }
    // Subpaths are stroked separately, because the cost of a path grows with its number of self-intersections.
    for subpath in &shape.path.subpaths {
        let Some(path) = build_path(slice::from_ref(subpath), shape.path.is_closed) else { continue };
        for &offset in offsets {
            pixmap.stroke_path(&path, &paint, &stroke, create_translation(offset), None);
        }
    }
}

fn draw_label(pixmap: &mut Pixmap, label: &Label, font: &Face) {
    let scale = label.font_size as f32 / f32::from(font.units_per_em());
    let label_transform = create_translation(Point::new(label.x, label.y)).pre_rotate(label.angle.to_degrees() as f32);
    let paint = create_paint(label.color);
    for (index, character) in label.text.chars().enumerate() {
        let mut builder = GlyphPathBuilder(PathBuilder::new());
        font.outline_glyph(font.glyph_index(character).unwrap_or_default(), &mut builder);
        let Some(outline) = builder.0.finish() else { continue };
        let offset = Point::new(index as f64 * CHARACTER_WIDTH, BASELINE_OFFSET) * label.font_size;
        let transform = label_transform.pre_translate(offset.x as f32, offset.y as f32).pre_scale(scale, -scale);
        pixmap.fill_path(&outline, &paint, FillRule::Winding, transform, None);
    }
}

/// Adapts tiny-skia's path builder to ttf-parser's outline callbacks.
struct GlyphPathBuilder(PathBuilder);

impl OutlineBuilder for GlyphPathBuilder {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
