//! Editor features for XPilot block maps.

mod actions;
mod block_description;
mod completion;
mod hover;
mod navigation;
mod outline;
mod tokens;

use maplint_formats::xpilot::BlockMap;
use maplint_formats::{Edit, Span};

use super::{
    Action, Completions, Cursor, Features, FoldingRange, Hover, InlayHint, Occurrence, SemanticTokens, Symbol, options,
};

impl Features for BlockMap {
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
        options::list_inlay_hints(&self.options, range, |setting| setting.span.end)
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

    fn find_occurrences(&self, offset: usize) -> Vec<Occurrence> {
        navigation::find_occurrences(self, offset)
    }

    fn prepare_rename(&self, offset: usize) -> Option<Span> {
        navigation::find_macro_name(self, offset)
    }

    fn rename(&self, offset: usize, name: &str) -> Result<Vec<Edit>, String> {
        navigation::rename_macro(self, offset, name)
    }

    fn list_refactorings(&self, selection: Span) -> Vec<Action<'_>> {
        actions::list_refactorings(self, selection.start)
    }
}
