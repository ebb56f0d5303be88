//! Applies a candidate fix to a copy of the text, where only reparsing shows whether the fix would add an error.

use maplint_formats::bitfighter::{Level, Statement};
use maplint_formats::{Compression, Document, Edit, Format, LoadMode, Map, Span};

use super::context::Context;
use super::finding::Severity;
use super::rule::Rule;
use super::runner::run_rule;
use super::settings::Settings;
use super::suppression::Suppressions;

/// Whether the game would misparse `statement` if it were truncated at the offset `end`.
pub(crate) fn is_misparsed_if_truncated(level: &Level, statement: &Statement, end: usize) -> bool {
    let bytes = level.text()[Span::new(statement.span().start, end)].to_vec();
    let Ok(document) = Document::parse(bytes, Format::Bitfighter, Some(level.target()), Compression::Plain) else {
        return true;
    };
    matches!(document.map(LoadMode::Exact), Map::Bitfighter(truncated) if truncated.statement(0).is_misparsed())
}

/// Whether `edits` would switch an XPilot map to a game mode that lacks bases or objectives. Reparses the whole map.
pub(crate) fn adds_game_mode_error(context: &Context, edits: &[Edit]) -> bool {
    let Ok(edited_document) = context.document.with_bytes(Edit::apply_all(context.text.bytes(), edits)) else {
        return true;
    };
    let settings = Settings::default();
    let before = Context::new(context.document, &settings, context.registry);
    let after = Context::new(&edited_document, &settings, context.registry);
    context.registry.game_mode_rules.iter().any(|rule| count_errors(&after, rule) > count_errors(&before, rule))
}

fn count_errors(context: &Context, rule: &'static Rule) -> usize {
    let mut suppressions = Suppressions::parse(context.document, context.registry);
    run_rule(context, rule, &mut suppressions).iter().filter(|finding| finding.severity == Severity::Error).count()
}
