//! Formats attributes and elements as XML text.

use std::fmt::{Display, Write};

use super::Clicks;
use super::elements::{Element, Tag, ValueKind};
use crate::scene::Color;
use crate::text::decode_lossy;

/// The format version that new maps declare.
pub const VERSION: &str = "1.2";
const INDENTATION: &str = "  ";

/// Escapes `value` for use between an attribute's quotes.
pub fn escape_value(value: &[u8]) -> String {
    decode_lossy(value).replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;").replace('\'', "&apos;")
}

/// Formats `name="value"`. `value` must already be escaped.
pub fn format_attribute(name: &str, value: impl Display) -> String {
    format!("{name}=\"{value}\"")
}

/// Formats a `color` value as `RRGGBB`.
pub fn format_color([red, green, blue]: Color) -> String {
    format!("{red:02X}{green:02X}{blue:02X}")
}

/// Formats the end tag of an element called `name`.
pub fn format_end_tag(name: &str) -> String {
    format!("</{name}>")
}

/// Formats an LSP snippet for `element`, without the leading `<`, with a tab stop for each required value.
pub fn format_snippet(element: &Element) -> String {
    let mut snippet = element.name.to_owned();
    let attributes = element.attributes.iter().filter(|info| info.default.is_none() || info.name == "version");
    for (info, tab_stop) in attributes.zip(1..) {
        snippet.push(' ');
        snippet += &match info.kind {
            ValueKind::Word([(keyword, _)]) => format_attribute(info.name, keyword),
            _ if info.name == "version" => format_attribute(info.name, VERSION),
            _ => format_attribute(info.name, format_args!("${tab_stop}")),
        };
    }
    if !element.is_container() {
        return snippet + "/>";
    }
    let content = if element.tag == Tag::Polygon { "<Offset x=\"$4\" y=\"$5\"/>" } else { "" };
    format!("{snippet}>\n\t{content}$0\n{}", format_end_tag(element.name))
}

/// Builds the tag of an element.
#[derive(Clone, Debug)]
#[must_use]
pub struct TagBuilder {
    tag: Tag,
    /// Each attribute, preceded by a space.
    attributes: String,
}

impl TagBuilder {
    /// Starts a `tag` element without attributes.
    pub fn new(tag: Tag) -> Self {
        Self { tag, attributes: String::new() }
    }

    /// Starts a `tag` element with the `x` and `y` of `position`, which are written without scaling.
    pub fn from_position(tag: Tag, position: Clicks) -> Self {
        Self::new(tag).with_attribute("x", position.x).with_attribute("y", position.y)
    }

    /// Starts an `Option` element that sets `name` to the escaped `value`.
    pub fn from_option(name: &str, value: &str) -> Self {
        Self::new(Tag::Option).with_attribute("name", name).with_attribute("value", value)
    }

    /// Appends an attribute. `value` must already be escaped.
    pub fn with_attribute(mut self, name: &str, value: impl Display) -> Self {
        self.attributes.push(' ');
        self.attributes += &format_attribute(name, value);
        self
    }

    /// Formats an empty-element tag, such as `<Fuel x="1" y="2"/>`.
    pub fn format_empty_element(&self) -> String {
        format!("<{}{}/>", self.tag.name(), self.attributes)
    }
}

/// Writes a document with one tag per line, indented by nesting depth.
#[derive(Debug, Default)]
pub struct DocumentWriter {
    text: String,
    depth: usize,
}

impl DocumentWriter {
    /// Writes an element without children.
    pub fn write_element(&mut self, element: TagBuilder) {
        self.write_line(element.format_empty_element());
    }

    /// Writes an element whose content `write_children` produces.
    pub fn write_container(&mut self, element: TagBuilder, write_children: impl FnOnce(&mut Self)) {
        self.write_line(format_args!("<{}{}>", element.tag.name(), element.attributes));
        self.depth += 1;
        write_children(self);
        self.depth -= 1;
        self.write_line(format_end_tag(element.tag.name()));
    }

    /// Writes a closed `Polygon` with `vertices` and the escaped `style_id`. Writes nothing if `vertices` is empty.
    pub fn write_polygon(&mut self, vertices: &[Clicks], style_id: &str) {
        let Some(&start) = vertices.first() else { return };
        let polygon = TagBuilder::from_position(Tag::Polygon, start).with_attribute("style", style_id);
        self.write_container(polygon, |writer| {
            for (&from, &to) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
                writer.write_element(TagBuilder::from_position(Tag::Offset, to - from));
            }
        });
    }

    /// Writes a comment. `text` must not contain `--`.
    pub fn write_comment(&mut self, text: &str) {
        self.write_line(format_args!("<!-- {text} -->"));
    }

    /// Writes an empty line.
    pub fn write_blank_line(&mut self) {
        self.text.push('\n');
    }

    /// Returns the document.
    pub fn into_text(self) -> String {
        self.text
    }

    fn write_line(&mut self, line: impl Display) {
        writeln!(self.text, "{}{line}", INDENTATION.repeat(self.depth)).expect("writing to a String cannot fail");
    }
}
