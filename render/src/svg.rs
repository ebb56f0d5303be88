//! Encodes a canvas as SVG.

use std::fmt::{self, Formatter, Write};

use maplint_formats::text::escape_control_chars;

use crate::color::Rgba;
use crate::display_list::{BASELINE_OFFSET, Canvas, DASH_LENGTH_PX, InstancedSymbol, Label, Shape, StrokeStyle};
use crate::path::FixedPoint;

const ROOT_ATTRIBUTES: &str = concat!(
    r#"fill="none" stroke-linejoin="round" stroke-linecap="round" "#,
    r#"font-family="Hack, 'DejaVu Sans Mono', Menlo, monospace" xml:space="preserve""#,
);

/// Encodes `canvas` as an SVG document. Labels become `text` elements.
pub fn encode_svg(canvas: &Canvas) -> String {
    fmt::from_fn(|f| write_canvas(f, canvas)).to_string()
}

fn write_canvas(f: &mut Formatter<'_>, canvas: &Canvas) -> fmt::Result {
    let Canvas { title, width, height, background, layers } = canvas;
    write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#)?;
    writeln!(f, r#" viewBox="0 0 {width} {height}" {ROOT_ATTRIBUTES}>"#)?;
    f.write_str("<title>")?;
    write_escaped_text(f, title)?;
    writeln!(f, "</title>")?;
    writeln!(f, r#"<rect width="{width}" height="{height}" fill="{background}"/>"#)?;
    let mut symbol_id = 0;
    for layer in layers {
        for shape in &layer.shapes {
            write_shape(f, shape)?;
        }
        for symbol in &layer.symbols {
            symbol_id += 1;
            write_symbol(f, symbol, symbol_id)?;
        }
        for label in &layer.labels {
            write_label(f, label)?;
        }
    }
    writeln!(f, "</svg>")
}

fn write_symbol(f: &mut Formatter<'_>, symbol: &InstancedSymbol, id: usize) -> fmt::Result {
    writeln!(f, r#"<defs><g id="s{id}">"#)?;
    for shape in &symbol.shapes {
        write_shape(f, shape)?;
    }
    writeln!(f, "</g></defs>")?;
    for position in &symbol.positions {
        let x = FixedPoint::from(position.x);
        let y = FixedPoint::from(position.y);
        writeln!(f, r##"<use href="#s{id}" x="{x}" y="{y}"/>"##)?;
    }
    Ok(())
}

/// Writes the opacity as a separate attribute, because some viewers do not support `#rrggbbaa`.
fn write_color(f: &mut Formatter<'_>, attribute: &str, color: Rgba) -> fmt::Result {
    write!(f, r#" {attribute}="{}""#, Rgba::from_rgb(color.rgb))?;
    if color.opacity < 1.0 {
        write!(f, r#" {attribute}-opacity="{}""#, FixedPoint::from(color.opacity))?;
    }
    Ok(())
}

fn write_shape(f: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    f.write_str("<path")?;
    if let Some(color) = shape.fill {
        write_color(f, "fill", color)?;
    }
    if let Some(color) = shape.stroke {
        write_color(f, "stroke", color)?;
        write!(f, r#" stroke-width="{}""#, FixedPoint::from(shape.stroke_width))?;
    }
    match shape.stroke_style {
        StrokeStyle::Solid => {}
        StrokeStyle::Dashed => write!(f, r#" stroke-dasharray="{DASH_LENGTH_PX} {DASH_LENGTH_PX}""#)?,
        StrokeStyle::BehindFill => f.write_str(r#" paint-order="stroke""#)?,
    }
    writeln!(f, r#" d="{}"/>"#, shape.path)
}

fn write_label(f: &mut Formatter<'_>, label: &Label) -> fmt::Result {
    let x = FixedPoint::from(label.x);
    let baseline = FixedPoint::from(label.y + label.font_size * BASELINE_OFFSET);
    write!(f, r#"<text x="{x}" y="{baseline}" font-size="{}""#, FixedPoint::from(label.font_size))?;
    if label.angle != 0.0 {
        let degrees = FixedPoint::from(label.angle.to_degrees());
        write!(f, r#" transform="rotate({degrees} {x} {})""#, FixedPoint::from(label.y))?;
    }
    write_color(f, "fill", label.color)?;
    f.write_char('>')?;
    write_escaped_text(f, &label.text)?;
    writeln!(f, "</text>")
}

/// Writes `text` as XML character data, and replaces the characters that XML 1.0 forbids.
fn write_escaped_text(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    for character in escape_control_chars(text).chars() {
        match character {
            '&' => f.write_str("&amp;")?,
            '<' => f.write_str("&lt;")?,
            '>' => f.write_str("&gt;")?,
            '"' => f.write_str("&quot;")?,
            '\'' => f.write_str("&#39;")?,
            '\u{FFFE}' | '\u{FFFF}' => f.write_char(char::REPLACEMENT_CHARACTER)?,
            _ => f.write_char(character)?,
        }
    }
    Ok(())
}
