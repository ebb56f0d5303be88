//! The trait through which a format provides its editor features.

use maplint_formats::scene::Color;
use maplint_formats::{Edit, Span};

use super::types::{
    Action, Completions, DocumentColor, DocumentLink, FoldingRange, Hover, InlayHint, Occurrence, SemanticTokens,
    Signature, Symbol,
};
use crate::FileSystem;

/// The context of a completion request.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// The cursor's offset.
    pub offset: usize,
    /// Whether the user requested the list explicitly. Otherwise typing triggered it.
    pub is_requested: bool,
    /// The map's sibling files.
    pub files: &'a dyn FileSystem,
}

/// The editor features of a loaded map. By default each has no result.
///
/// An offset may have any value from 0 to the length of the text.
pub trait Features {
    /// Describes the item at `offset`.
    fn get_hover(&self, _offset: usize) -> Option<Hover> {
        None
    }

    /// Whether the item at `offset` is a spawn or can be an objective, so that its hover has flight distances.
    fn is_route_endpoint(&self, _offset: usize) -> bool {
        false
    }

    /// Describes the item at `offset` in a few words of plain text, for a status bar.
    fn get_status_text(&self, _offset: usize) -> Option<String> {
        None
    }

    /// Returns the completions at `cursor`.
    fn get_completions(&self, _cursor: Cursor) -> Option<Completions> {
        None
    }

    /// Returns the signature of the statement at `offset`.
    fn get_signature(&self, _offset: usize) -> Option<Signature> {
        None
    }

    /// Returns the hints of the lines that `range` touches.
    fn get_inlay_hints(&self, _range: Span) -> Vec<InlayHint> {
        Vec::new()
    }

    /// Appends to `tokens` at least the tokens of the lines that `range` touches.
    fn collect_semantic_tokens(&self, _range: Span, _tokens: &mut SemanticTokens) {}

    /// Returns the outline.
    fn get_symbols(&self) -> Vec<Symbol> {
        Vec::new()
    }

    /// Returns the ranges that can be folded.
    fn get_folding_ranges(&self) -> Vec<FoldingRange> {
        Vec::new()
    }

    /// Returns the color values in the text.
    fn get_document_colors(&self) -> Vec<DocumentColor> {
        Vec::new()
    }

    /// Formats `color` as the replacement for the span of a [`DocumentColor`].
    fn format_color(&self, _color: Color) -> Option<String> {
        None
    }

    /// Returns every occurrence of the item at `offset`, for definitions, references and highlights.
    fn find_occurrences(&self, _offset: usize) -> Vec<Occurrence> {
        Vec::new()
    }

    /// Returns the name at `offset`, if it can be renamed.
    fn prepare_rename(&self, _offset: usize) -> Option<Span> {
        None
    }

    /// Returns the edits that rename the item at `offset`, or the reason why `name` is invalid.
    /// It is called only if [`Features::prepare_rename`] returns a span for `offset`.
    fn rename(&self, _offset: usize, _name: &str) -> Result<Vec<Edit>, String> {
        Ok(Vec::new())
    }

    /// Returns the references to sibling files.
    fn get_document_links(&self) -> Vec<DocumentLink> {
        Vec::new()
    }

    /// Lists the refactorings for `selection`. Editors request them whenever the cursor moves.
    /// The order must be deterministic, because a deferred action is identified by its index.
    fn list_refactorings(&self, _selection: Span) -> Vec<Action<'_>> {
        Vec::new()
    }
}
