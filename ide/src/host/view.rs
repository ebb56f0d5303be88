//! The read-only requests that an open map answers.

use std::path::PathBuf;

use maplint_formats::scene::Color;
use maplint_formats::{Document, Edit, LoadMode, Span};

use super::code_action::{ActionEffect, ActionId, ActionKind, ActionOptions, CodeAction};
use super::code_action_builder::ActionBuilder;
use super::open_document::OpenDocument;
use crate::features::{
    self, Completions, Cursor, DocumentColor, Features, FoldingRange, Hover, InlayHint, MAX_HINT_COUNT, Occurrence,
    SemanticTokens, Signature, Symbol, suppression,
};

/// A reference to a sibling file that exists.
#[derive(Debug, PartialEq, Eq)]
pub struct ResolvedLink {
    /// The file's name in the text.
    pub span: Span,
    /// The file's path.
    pub path: PathBuf,
}

/// The editor features of an [`OpenDocument`]. An offset may have any value from 0 to the length of the text.
#[derive(Clone, Copy)]
pub struct MapView<'a> {
    open_document: &'a OpenDocument,
    document: &'a Document,
}

impl OpenDocument {
    /// The document's features, or `None` if it exceeds a limit or belongs to another program.
    pub fn view(&self) -> Option<MapView<'_>> {
        Some(MapView { open_document: self, document: self.get_map_document()? })
    }
}

impl<'a> MapView<'a> {
    /// The parsed text.
    pub fn document(self) -> &'a Document {
        self.document
    }

    /// Describes the item at `offset`, as the game loads it.
    pub fn get_hover(self, offset: usize) -> Option<Hover> {
        if let Some(hover) = suppression::get_hover(self.document, offset) {
            return Some(hover);
        }
        let features = self.get_exact_features();
        let mut hover = features.get_hover(offset)?;
        if let Some(report) = &self.open_document.distances
            && features.is_route_endpoint(offset)
            && let Some(markdown) = report.find_markdown(hover.span.start)
        {
            hover.text.add_paragraph(markdown);
        }
        Some(hover)
    }

    /// Whether the hover at `offset` lacks its flight distances until [`OpenDocument::accept_distances`] is called.
    pub fn needs_distances(self, offset: usize) -> bool {
        self.open_document.distances.is_none() && self.get_exact_features().is_route_endpoint(offset)
    }

    /// Describes the item at `offset` for a status bar, as the game loads it.
    pub fn get_status_text(self, offset: usize) -> Option<String> {
        self.get_exact_features().get_status_text(offset)
    }

    /// Returns the completions at `offset`. See [`Cursor::is_requested`].
    pub fn get_completions(self, offset: usize, is_requested: bool) -> Option<Completions> {
        let cursor = Cursor { offset, is_requested, files: self.open_document.get_file_system() };
        suppression::get_completions(self.document, offset).or_else(|| self.get_features().get_completions(cursor))
    }

    /// Returns the signature of the statement at `offset`.
    pub fn get_signature(self, offset: usize) -> Option<Signature> {
        self.get_features().get_signature(offset)
    }

    /// Returns at most [`MAX_HINT_COUNT`] hints for the lines that `range` touches.
    pub fn get_inlay_hints(self, range: Span) -> Vec<InlayHint> {
        let mut hints = self.get_features().get_inlay_hints(range);
        hints.truncate(MAX_HINT_COUNT);
        hints
    }

    /// Returns at least the tokens of the lines that `range` touches.
    pub fn get_semantic_tokens(self, range: Span) -> SemanticTokens {
        let mut tokens = SemanticTokens::default();
        self.get_features().collect_semantic_tokens(range, &mut tokens);
        tokens
    }

    /// Returns the outline.
    pub fn get_symbols(self) -> Vec<Symbol> {
        self.get_features().get_symbols()
    }

    /// Returns the ranges that can be folded.
    pub fn get_folding_ranges(self) -> Vec<FoldingRange> {
        self.get_features().get_folding_ranges()
    }

    /// Returns the color values in the text.
    pub fn get_document_colors(self) -> Vec<DocumentColor> {
        self.get_features().get_document_colors()
    }

    /// Formats `color` in the map's syntax.
    pub fn format_color(self, color: Color) -> Option<String> {
        self.get_features().format_color(color)
    }

    /// Returns the definitions of, and references to, the item at `offset`.
    pub fn find_occurrences(self, offset: usize) -> Vec<Occurrence> {
        self.get_features().find_occurrences(offset)
    }

    /// Returns the name at `offset`, if it can be renamed.
    pub fn prepare_rename(self, offset: usize) -> Option<Span> {
        self.get_features().prepare_rename(offset)
    }

    /// Returns the edits that rename the item at `offset`, or `None` if there is no such item.
    /// Fails with a message if `new_name` is invalid.
    pub fn rename_symbol(self, offset: usize, new_name: &str) -> Result<Option<Vec<Edit>>, String> {
        if self.prepare_rename(offset).is_none() {
            return Ok(None);
        }
        self.get_features().rename(offset, new_name).map(Some)
    }

    /// Returns the references to sibling files that exist.
    pub fn get_document_links(self) -> Vec<ResolvedLink> {
        let files = self.open_document.get_file_system();
        let mut links = Vec::new();
        for link in self.get_features().get_document_links() {
            if let Some(path) = link.file_names.iter().find_map(|name| files.find_sibling(name)) {
                links.push(ResolvedLink { span: link.span, path });
            }
        }
        links
    }

    /// Lists the code actions for `selection`.
    ///
    /// `kinds` is `None` if the user is choosing an action. If it contains [`ActionKind::FixAll`], the editor is
    /// assumed to be saving the file, so that action is never deferred.
    pub fn list_code_actions(
        self,
        selection: Span,
        kinds: Option<&[ActionKind]>,
        options: ActionOptions,
    ) -> Vec<CodeAction> {
        self.create_action_builder(options).list_actions(selection, kinds)
    }

    /// Computes the effect of a deferred action. Returns `None` if the document has changed since it was listed.
    pub fn resolve_code_action(self, id: ActionId, options: ActionOptions) -> Option<ActionEffect> {
        self.create_action_builder(options).resolve_action(id)
    }

    fn create_action_builder(self, options: ActionOptions) -> ActionBuilder<'a> {
        ActionBuilder { open_document: self.open_document, document: self.document, options }
    }

    fn get_features(self) -> &'a dyn Features {
        features::get_features(self.document, LoadMode::Recovered)
    }

    fn get_exact_features(self) -> &'a dyn Features {
        features::get_features(self.document, LoadMode::Exact)
    }
}
