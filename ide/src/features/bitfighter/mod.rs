//! Editor features for Bitfighter levels.

mod actions;
mod completion;
mod cursor;
mod hints;
mod hover;
mod measurements;
mod outline;
mod scripts;
mod teams;
mod tokens;

use maplint_formats::Span;
use maplint_formats::bitfighter::{Level, edit};
use maplint_formats::scene::Color;

use super::{
    Action, Completions, Cursor, DocumentColor, DocumentLink, Features, FoldingRange, Hover, InlayHint, Occurrence,
    SemanticTokens, Signature, Symbol,
};

impl Features for Level {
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

    fn get_signature(&self, offset: usize) -> Option<Signature> {
        completion::get_signature(self, offset)
    }

    fn get_inlay_hints(&self, range: Span) -> Vec<InlayHint> {
        hints::get_inlay_hints(self, range)
    }

    fn collect_semantic_tokens(&self, range: Span, tokens: &mut SemanticTokens) {
        tokens::collect_tokens(self, range, tokens);
    }

    fn get_symbols(&self) -> Vec<Symbol> {
        outline::get_symbols(self)
    }

    fn get_folding_ranges(&self) -> Vec<FoldingRange> {
        outline::get_folding_ranges(self)
    }

    fn get_document_colors(&self) -> Vec<DocumentColor> {
        teams::get_document_colors(self)
    }

    fn format_color(&self, color: Color) -> Option<String> {
        Some(edit::format_color(color))
    }

    fn find_occurrences(&self, offset: usize) -> Vec<Occurrence> {
        teams::find_occurrences(self, offset).unwrap_or_default()
    }

    fn get_document_links(&self) -> Vec<DocumentLink> {
        scripts::find_script_link(self).into_iter().collect()
    }

    fn list_refactorings(&self, selection: Span) -> Vec<Action<'_>> {
        teams::build_removal_action(self, selection.start)
            .into_iter()
            .chain(actions::build_copy_actions(self, selection))
            .collect()
    }
}
