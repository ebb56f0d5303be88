//! Navigation and renaming for style ids, and the colors of styles.

use maplint_formats::xp2::elements::ValueKind;
use maplint_formats::xp2::styles::{Style, parse_color};
use maplint_formats::xp2::{PolygonMap, StyleOccurrence, edit};
use maplint_formats::{Edit, Span};

use super::cursor::{find_attribute_at, find_start_tag};
use crate::features::{DocumentColor, Occurrence};

const MAX_SUMMARY_ATTRIBUTE_COUNT: usize = 8;

fn find_occurrence_at(map: &PolygonMap, offset: usize) -> Option<StyleOccurrence<'_>> {
    map.get_style_occurrence(find_attribute_at(map, find_start_tag(map, offset)?, offset)?)
}

pub(super) fn find_occurrences(map: &PolygonMap, offset: usize) -> Vec<Occurrence> {
    let Some(target) = find_occurrence_at(map, offset) else { return Vec::new() };
    let mut occurrences = Vec::new();
    // The server uses the first declaration, so only that one is the definition.
    let mut is_declared = false;
    for occurrence in map.find_style_occurrences(target.kind, &target.id) {
        occurrences
            .push(Occurrence { span: occurrence.span, is_definition: occurrence.is_declaration && !is_declared });
        is_declared |= occurrence.is_declaration;
    }
    occurrences
}

pub(super) fn prepare_rename(map: &PolygonMap, offset: usize) -> Option<Span> {
    let StyleOccurrence { kind, id, span, .. } = find_occurrence_at(map, offset)?;
    (!kind.is_built_in(&id) && span.touches(Span::empty(offset))).then_some(span)
}

pub(super) fn rename_style(map: &PolygonMap, offset: usize, new_id: &str) -> Result<Vec<Edit>, String> {
    let Some(target) = find_occurrence_at(map, offset) else { return Ok(Vec::new()) };
    edit::rename_style(map, target.kind, &target.id, new_id)
}

pub(super) fn get_document_colors(map: &PolygonMap) -> Vec<DocumentColor> {
    let tree = map.tree();
    let mut colors = Vec::new();
    for &attribute in tree.full_nodes.iter().flat_map(|node| tree.stored_attributes(node)) {
        if attribute.has_value() && attribute.info.is_some_and(|info| info.kind == ValueKind::Color) {
            colors
                .push(DocumentColor { span: attribute.value, color: parse_color(&map.syntax.decode_value(attribute)) });
        }
    }
    colors
}

/// Formats the known attributes of `style`, except `id`, on one line.
pub(super) fn summarize_style(map: &PolygonMap, style: &Style) -> String {
    let attributes = map.tree().attributes(map.node(style.node)).take(MAX_SUMMARY_ATTRIBUTE_COUNT);
    let properties = attributes.filter(|attribute| attribute.info.is_some_and(|info| info.name != "id"));
    properties.map(|attribute| map.text().format_excerpt(attribute.span())).collect::<Vec<_>>().join(" ")
}
