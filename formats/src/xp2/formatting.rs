//! Normalizes the whitespace inside tags. Preserves line breaks, indentation, values and comments.

use super::PolygonMap;
use crate::{Edit, Span};

/// Returns the formatting edits in document order, or none if the XML has errors.
pub(crate) fn compute_format_edits(map: &PolygonMap) -> Vec<Edit> {
    let tree = map.tree();
    let text = map.text();
    if !tree.errors.is_empty() || tree.limit.is_some() {
        return Vec::new();
    }
    let mut edits = Vec::new();
    let mut normalize_gap = |start: usize, end: usize, spacing: &str| {
        let gap = Span::new(start, end);
        if text[gap] != *spacing.as_bytes() && !text[gap].iter().any(|byte| matches!(byte, b'\n' | b'\r')) {
            edits.push(Edit::replace(gap, spacing));
        }
    };
    for node in tree.iter_nodes_from(0) {
        let mut end = node.name.end;
        for attribute in tree.attributes(node) {
            normalize_gap(end, attribute.name.start, " ");
            normalize_gap(attribute.name.end, attribute.value.start - 1, "=");
            end = attribute.end;
        }
        normalize_gap(end, node.start_tag.end, if node.end_name.is_some() { ">" } else { "/>" });
        if let Some(name) = node.end_name {
            normalize_gap(name.end, node.span.end, ">");
        }
    }
    edits.sort_by_key(|edit| edit.span);
    edits
}
