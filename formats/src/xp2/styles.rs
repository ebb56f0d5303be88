//! The style declarations of a polygon map, indexed by id.

use foldhash::HashMap;

use super::elements::StyleKind;
use super::node::NodeId;
use crate::LoadMode;
use crate::number::{Radix, strtol};
use crate::scene::Color;

/// The built-in edge style, whose edges do not collide.
pub const INTERNAL: &[u8] = b"internal";
/// The server truncates a declared id to this many bytes, but does not truncate a reference.
pub const MAX_ID_LENGTH: usize = 99;
/// The server truncates the `filename` of a `Bmpstyle` to this many bytes.
pub const MAX_FILENAME_LENGTH: usize = 29;

impl StyleKind {
    /// Whether `id` names a style of this kind that needs no declaration.
    pub fn is_built_in(self, id: &[u8]) -> bool {
        self == Self::Edge && id == INTERNAL
    }
}

/// An `Edgestyle`, `Polystyle` or `Bmpstyle` declaration.
#[derive(Clone, Debug)]
pub struct Style {
    /// The declaring element.
    pub node: NodeId,
    /// The decoded `id` attribute.
    pub id: Option<Vec<u8>>,
    /// The `color` attribute, or black if it is missing.
    pub color: Color,
    /// A polygon style's `flags`.
    pub flags: i32,
    /// An edge style's `width`.
    pub width: i32,
    /// A polygon style's `defedge`, as an index into the edge styles.
    pub edge: Option<usize>,
}

/// The styles of one kind.
#[derive(Clone, Debug, Default)]
pub struct Styles {
    /// The declarations in document order, including duplicates.
    pub all: Vec<Style>,
    /// Whether a declaration has no `id` attribute.
    pub has_style_without_id: bool,
    /// Whether an element refers to an id that no earlier style declares.
    pub has_unresolved_reference: bool,
    first_index_by_id: HashMap<Vec<u8>, usize>,
}

impl Styles {
    pub(super) fn declare(&mut self, style: Style, load_mode: LoadMode) {
        if let Some(id) = &style.id {
            let truncated_id = &id[..id.len().min(MAX_ID_LENGTH)];
            let lookup_id = if load_mode == LoadMode::Recovered { id } else { truncated_id };
            for key in [truncated_id, lookup_id] {
                self.first_index_by_id.entry(key.to_vec()).or_insert(self.all.len());
            }
        }
        self.has_style_without_id |= style.id.is_none();
        self.all.push(style);
    }

    /// Returns the index in `all` of the first style with `id`.
    pub fn find_index(&self, id: &[u8]) -> Option<usize> {
        self.first_index_by_id.get(id).copied()
    }

    /// Returns the first style with `id`.
    pub fn find(&self, id: &[u8]) -> Option<&Style> {
        self.find_index(id).map(|index| &self.all[index])
    }
}

/// Parses a `color` attribute as the server does: the low 24 bits of a hexadecimal `strtol`.
pub fn parse_color(text: &[u8]) -> Color {
    let [.., red, green, blue] = strtol(text, Radix::Sixteen).value.to_be_bytes();
    [red, green, blue]
}
