//! Editor features for XPilot NG's polygon maps. They use the error-tolerant tree, so they work on incomplete files.

mod completion;
mod cursor;
mod hover;
mod structure;
mod styles;

use maplint_formats::scene::Color;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::edit;
use maplint_formats::{Edit, Span};

use super::{
    Completions, Cursor, DocumentColor, Features, FoldingRange, Hover, InlayHint, Occurrence, SemanticTokens, Symbol,
};

impl Features for PolygonMap {
    fn get_hover(&self, offset: usize) -> Option<Hover> {
        hover::get_hover(self, offset)
    }

    fn is_route_endpoint(&self, offset: usize) -> bool {
        hover::is_route_endpoint(self, offset)
    }

    fn get_status_text(&self, offset: usize) -> Option<String> {
        hover::get_status_text(self, offset)
    }

    fn get_completions(&self, cursor: Cursor) -> Option<Completions> {
        completion::get_completions(self, cursor)
    }

    fn get_inlay_hints(&self, range: Span) -> Vec<InlayHint> {
        structure::get_inlay_hints(self, range)
    }

    fn collect_semantic_tokens(&self, range: Span, tokens: &mut SemanticTokens) {
        structure::collect_semantic_tokens(self, range, tokens);
    }

    fn get_symbols(&self) -> Vec<Symbol> {
        structure::get_symbols(self)
    }

    fn get_folding_ranges(&self) -> Vec<FoldingRange> {
        structure::get_folding_ranges(self)
    }

    fn get_document_colors(&self) -> Vec<DocumentColor> {
        styles::get_document_colors(self)
    }

    fn format_color(&self, color: Color) -> Option<String> {
        Some(edit::format_color(color))
    }

    fn find_occurrences(&self, offset: usize) -> Vec<Occurrence> {
        styles::find_occurrences(self, offset)
    }

    fn prepare_rename(&self, offset: usize) -> Option<Span> {
        styles::prepare_rename(self, offset)
    }

    fn rename(&self, offset: usize, name: &str) -> Result<Vec<Edit>, String> {
        styles::rename_style(self, offset, name)
    }
}
