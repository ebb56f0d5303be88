//! Loads style declarations and resolves references to them.

use std::borrow::Cow;

use super::loader::Loader;
use crate::xp2::LoadErrorKind;
use crate::xp2::elements::StyleKind;
use crate::xp2::styles::{self, INTERNAL, Style};
use crate::xp2::tree::NodeId;

impl Loader<'_> {
    /// Returns the index of the style that the attribute `name` refers to. Records an error if it is undeclared.
    pub(super) fn resolve_style(&mut self, id: NodeId, name: &'static str, kind: StyleKind) -> Option<usize> {
        let index = self.map.styles(kind).find_index(&self.get_value(id, name)?);
        if index.is_none() {
            self.map.styles[kind as usize].has_unresolved_reference = true;
            self.add_error(id, LoadErrorKind::Undeclared(name, kind));
        }
        index
    }

    /// Loads a style declaration of `kind`.
    pub(super) fn declare_style(&mut self, id: NodeId, kind: StyleKind) {
        let mut edge = None;
        if kind == StyleKind::Polygon {
            self.resolve_style(id, "texture", StyleKind::Bitmap);
            match self.require_attribute(id, "defedge").as_deref() {
                Some(INTERNAL) => self.add_error(id, LoadErrorKind::InternalDefault),
                _ => edge = self.resolve_style(id, "defedge", StyleKind::Edge),
            }
        }
        if self.map.styles(kind).all.len() == kind.capacity() {
            self.add_error(id, LoadErrorKind::TooManyStyles(kind));
        }
        let style = Style {
            node: id,
            id: self.get_value(id, "id").map(Cow::into_owned),
            color: self.get_value(id, "color").map_or([0; 3], |text| styles::parse_color(&text)),
            flags: self.parse_integer(id, "flags").unwrap_or(0),
            width: self.parse_integer(id, "width").unwrap_or(0),
            edge,
        };
        self.map.styles[kind as usize].declare(style, self.map.load_mode);
    }

    /// Validates a `Style`, which sets the appearance of a destroyed polygon.
    pub(super) fn check_destroyed_style(&mut self, id: NodeId) {
        if self.open_polygon.is_none() {
            return self.add_error(id, LoadErrorKind::Orphan);
        }
        if self.require_attribute(id, "state").is_some_and(|state| *state != *b"destroyed") {
            self.add_error(id, LoadErrorKind::InvalidKeyword("state"));
        }
        self.require_attribute(id, "id");
        self.resolve_style(id, "id", StyleKind::Polygon);
    }
}
