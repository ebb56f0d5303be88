//! The writer for polygon maps: edits that preserve the surrounding layout, and formatting of new markup.

mod transform;

pub use transform::{copy_transformed_element, set_vertices};

use super::elements::{StyleKind, Tag};
pub use super::markup::{
    DocumentWriter, TagBuilder, VERSION, escape_value, format_attribute, format_color, format_end_tag, format_snippet,
};
use super::styles::{INTERNAL, MAX_ID_LENGTH};
use super::tree::{Attribute, Node, NodeId};
use super::{Clicks, Edge, Polygon, PolygonMap};
use crate::number::atoi;
use crate::text::is_unprintable;
use crate::{Edit, Span, Text};

/// Returns the span from the start of the line to `offset`, if it contains only spaces and tabs.
fn find_indentation(text: &Text, offset: usize) -> Option<Span> {
    let blank_count = text.bytes()[..offset].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let start = offset - blank_count;
    (start == 0 || text.bytes()[start - 1] == b'\n').then_some(Span::new(start, offset))
}

/// Returns the line ending and indentation that precede the element at `offset`, or nothing if it is inline.
fn build_separator(text: &Text, offset: usize) -> Vec<u8> {
    find_indentation(text, offset)
        .map_or_else(Vec::new, |indent| [text.detect_line_ending().as_bytes(), &text[indent]].concat())
}

/// Inserts `markup` before `node`, on a separate line if `node` starts a line.
pub fn insert_before(text: &Text, node: Node, markup: impl AsRef<[u8]>) -> Edit {
    Edit::insert(node.span.start, [markup.as_ref(), &build_separator(text, node.span.start)].concat())
}

/// Inserts `markup` after `node`, on a separate line if `node` starts a line.
pub fn insert_after(text: &Text, node: Node, markup: impl AsRef<[u8]>) -> Edit {
    Edit::insert(node.span.end, [&build_separator(text, node.span.start), markup.as_ref()].concat())
}

/// Removes `span`, and its lines if they contain nothing else.
pub fn remove_markup(text: &Text, span: Span) -> Edit {
    let line = text.full_line_span(text.find_line_index(span.end));
    match find_indentation(text, span.start) {
        Some(indent) if text.trim(Span::new(span.end, line.end)).is_empty() => Edit::delete(indent.cover(line)),
        _ => Edit::delete(span),
    }
}

/// Moves the element `moved_id` before the child of the root that contains `dependent_id`.
pub fn hoist_element(map: &PolygonMap, moved_id: NodeId, dependent_id: NodeId) -> [Edit; 2] {
    let outermost = map
        .tree()
        .ancestors(dependent_id)
        .take_while(|&id| map.node(id).parent.is_some())
        .last()
        .unwrap_or(dependent_id);
    let text = map.text();
    let span = map.node(moved_id).span;
    [insert_before(text, map.node(outermost), &text[span]), remove_markup(text, span)]
}

/// Renames the start tag and the end tag of `node`.
pub fn rename_element(node: Node, name: &str) -> Vec<Edit> {
    [Some(node.name), node.end_name].into_iter().flatten().map(|span| Edit::replace(span, name)).collect()
}

/// Appends an attribute to the start tag of `node`. `value` must already be escaped.
pub fn add_attribute(map: &PolygonMap, node: Node, name: &str, value: &str) -> Edit {
    let end = map.tree().attributes(node).last().map_or(node.name.end, |last| last.end);
    Edit::insert(end, format!(" {}", format_attribute(name, value)))
}

/// Appends an `Option` to the first `GeneralOptions`. Returns `None` if that is missing or has no children.
pub fn add_option(map: &PolygonMap, name: &str, value: &str) -> Option<Edit> {
    let last = map.tree().iter_nodes_from(0).rfind(|node| node.parent.is_some() && node.parent == map.world)?;
    Some(insert_after(map.text(), last, TagBuilder::from_option(name, value).format_empty_element()))
}

/// Removes `attribute` and the whitespace before it.
pub fn remove_attribute(text: &Text, attribute: Attribute) -> Edit {
    remove_attribute_span(text, attribute.span())
}

/// Removes the attribute that occupies `span`, and the whitespace before it.
pub fn remove_attribute_span(text: &Text, span: Span) -> Edit {
    Edit::delete(Span::new(text.bytes()[..span.start].trim_ascii_end().len(), span.end))
}

/// Replaces the attribute value at `span`, which excludes the quotes, with `value`, escaping it.
pub fn replace_value(span: Span, value: &str) -> Edit {
    Edit::replace(span, escape_value(value.as_bytes()))
}

/// Rewrites an attribute such as `teamPlay="yes"` as `name="teamPlay" value="yes"`.
pub fn expand_option_attribute(text: &Text, attribute: Attribute) -> Edit {
    let assignment = &text[Span::new(attribute.name.end, attribute.end)];
    Edit::replace(attribute.span(), [b"name=\"", &text[attribute.name], b"\" value", assignment].concat())
}

/// Returns the unquoted value at `span` without any typographic quotes around it.
pub fn strip_typographic_quotes(text: &Text, span: Span) -> &[u8] {
    str::from_utf8(&text[span]).map_or(&text[span], |value| value.trim_matches(['“', '”', '‘', '’']).as_bytes())
}

/// Encloses the unquoted value at `span` in double quotes, replacing typographic quotes and a lone closing quote.
pub fn quote_value(text: &Text, span: Span) -> Edit {
    let has_closing_quote = matches!(text.bytes().get(span.end), Some(b'"' | b'\''));
    let quoted = [b"\"", strip_typographic_quotes(text, span), b"\""].concat();
    Edit::replace(Span::new(span.start, span.end + usize::from(has_closing_quote)), quoted)
}

/// Escapes every `<` from `offset` to the end of the attribute value.
pub fn escape_less_than_signs(text: &Text, offset: usize) -> Edit {
    let rest = text.bytes()[offset..].split(|byte| b"\"'\n".contains(byte)).next().unwrap_or_default();
    let original = &rest[..memchr::memrchr(b'<', rest).map_or(0, |index| index + 1)];
    let replacement = original.split(|&byte| byte == b'<').collect::<Vec<_>>().join(&b"&lt;"[..]);
    Edit::replace(Span::with_length(offset, original.len()), replacement)
}

/// Converts the start tag of `node` to an empty-element tag.
pub fn close_start_tag(node: Node) -> Edit {
    Edit::insert(node.start_tag.end - 1, "/")
}

/// Inserts the end tag of `node` after `last_child`, with the indentation of the start tag.
pub fn insert_end_tag(text: &Text, node: Node, last_child: Node) -> Edit {
    let end_tag = format_end_tag(&text.decode_lossy(node.name));
    Edit { span: Span::empty(last_child.span.end), ..insert_after(text, node, end_tag) }
}

/// Removes everything before `root`, and reinserts `comments` after its start tag.
pub fn remove_prolog(text: &Text, root: Node, comments: &[Span]) -> Vec<Edit> {
    let mut edits = vec![Edit::delete(Span::new(0, root.span.start))];
    if !comments.is_empty() {
        let line_ending = text.detect_line_ending().as_bytes();
        let lines: Vec<u8> = comments.iter().flat_map(|&span| [line_ending, &text[span]].concat()).collect();
        edits.push(Edit::insert(root.start_tag.end, lines));
    }
    edits
}

/// Returns the integer coordinates to write so that `scale` produces exactly `offset`, if they exist.
pub fn unscale_offset(offset: Clicks, scale: f64) -> Option<Clicks> {
    let unscale_coordinate = |clicks: i64| {
        let quotient = clicks as f64 / scale;
        let is_exact = |&number: &f64| (number * scale) as i64 == clicks && number.abs() <= f64::from(i32::MAX);
        [quotient.floor(), quotient.ceil()].into_iter().find(is_exact).map(|number| number as i64)
    };
    Some(Clicks { x: unscale_coordinate(offset.x)?, y: unscale_coordinate(offset.y)? })
}

/// Formats an `Offset` element with the unscaled coordinates `offset`.
pub fn format_offset(offset: Clicks) -> String {
    TagBuilder::from_position(Tag::Offset, offset).format_empty_element()
}

/// Closes a polygon by inserting an `Offset` with the unscaled coordinates `offset` after `last_edge`.
pub fn close_polygon(map: &PolygonMap, last_edge: &Edge, offset: Clicks) -> Edit {
    insert_after(map.text(), map.node(last_edge.node()), format_offset(offset))
}

/// Sets the `x` and `y` of element `id` to the unscaled `coordinates`.
pub fn set_coordinates(map: &PolygonMap, id: NodeId, coordinates: Clicks) -> [Edit; 2] {
    [
        Edit::replace(map.get_value_span(id, "x"), coordinates.x.to_string()),
        Edit::replace(map.get_value_span(id, "y"), coordinates.y.to_string()),
    ]
}

/// Reverses the winding of `polygon`, preserving the style of each edge. All edges must have the same scale.
pub fn reverse_polygon(map: &PolygonMap, polygon: &Polygon) -> Vec<Edit> {
    let mut previous_style = map.find_default_edge_style(polygon);
    let mut was_internal = false;
    let mut edits = Vec::with_capacity(polygon.edges.len());
    for (replaced_edge, edge) in polygon.edges.iter().zip(polygon.edges.iter().rev()) {
        let [x, y] = ["x", "y"]
            .map(|name| map.get_attribute_value(edge.node(), name).map_or(0, |value| -i64::from(atoi(&value))));
        let mut element = TagBuilder::from_position(Tag::Offset, Clicks { x, y });
        let changes_style = edge.style() != previous_style || edge.is_internal != was_internal;
        if changes_style && let Some(style_id) = find_edge_style_id(map, edge) {
            element = element.with_attribute("style", escape_value(style_id));
        }
        previous_style = edge.style();
        was_internal = edge.is_internal;
        edits.push(Edit::replace(map.node(replaced_edge.node()).span, element.format_empty_element()));
    }
    edits
}

fn find_edge_style_id<'a>(map: &'a PolygonMap, edge: &Edge) -> Option<&'a [u8]> {
    if edge.is_internal {
        return Some(INTERNAL);
    }
    map.styles(StyleKind::Edge).all[edge.style()?].id.as_deref()
}

/// Renames the style of `kind` with `old_id` to `new_id`, in its declarations and in all references.
///
/// # Errors
///
/// Returns a message for the user if `new_id` is invalid or already in use.
pub fn rename_style(map: &PolygonMap, kind: StyleKind, old_id: &[u8], new_id: &str) -> Result<Vec<Edit>, String> {
    if new_id.is_empty() || new_id.contains(|character| is_unprintable(character) || "<&\"'".contains(character)) {
        return Err("An id cannot be empty, or contain quotes, `<`, `&` or control characters.".into());
    }
    if new_id.len() > MAX_ID_LENGTH {
        return Err(format!("The server keeps only {MAX_ID_LENGTH} bytes of an id."));
    }
    let is_duplicate = old_id != new_id.as_bytes() && map.styles(kind).find(new_id.as_bytes()).is_some();
    if kind.is_built_in(new_id.as_bytes()) || is_duplicate {
        return Err(format!("Another {} already has the id `{new_id}`.", kind.tag().name()));
    }
    Ok(map.find_style_occurrences(kind, old_id).map(|occurrence| Edit::replace(occurrence.span, new_id)).collect())
}
