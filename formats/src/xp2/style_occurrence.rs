//! Finds the attributes that declare or refer to a style id.

use std::borrow::Cow;

use super::PolygonMap;
use super::elements::{StyleKind, ValueKind};
use super::tree::Attribute;
use crate::Span;

/// An attribute value that is a style id.
#[derive(Debug)]
pub struct StyleOccurrence<'a> {
    /// The namespace of `id`.
    pub kind: StyleKind,
    /// The decoded value.
    pub id: Cow<'a, [u8]>,
    /// The value without its quotes.
    pub span: Span,
    /// Whether the attribute declares the style rather than refers to it.
    pub is_declaration: bool,
}

impl PolygonMap {
    /// Returns the style id in `attribute`, if it has one.
    pub fn get_style_occurrence(&self, attribute: Attribute) -> Option<StyleOccurrence<'_>> {
        let value_kind = attribute.info?.kind;
        let (ValueKind::Declares(kind) | ValueKind::Refers(kind)) = value_kind else { return None };
        attribute.has_value().then(|| StyleOccurrence {
            kind,
            id: self.syntax.decode_value(attribute),
            span: attribute.value,
            is_declaration: matches!(value_kind, ValueKind::Declares(_)),
        })
    }

    /// Iterates over the occurrences of the style of `kind` with `id`, in document order.
    pub fn find_style_occurrences(&self, kind: StyleKind, id: &[u8]) -> impl Iterator<Item = StyleOccurrence<'_>> {
        let occurrences = self.tree().attributes.iter().filter_map(|&attribute| self.get_style_occurrence(attribute));
        occurrences.filter(move |occurrence| occurrence.kind == kind && *occurrence.id == *id)
    }
}
