//! Resolves a byte offset to a statement and a token.

use maplint_formats::Span;
use maplint_formats::bitfighter::{Level, Statement};

/// The syntax at a byte offset.
pub(super) struct CursorLocation<'a> {
    pub(super) statement: Statement<'a>,
    /// The index of the first token that touches the offset.
    pub(super) token_index: Option<usize>,
}

pub(super) fn locate_cursor(level: &Level, offset: usize) -> CursorLocation<'_> {
    let statement = level.statement(level.text().find_line_index(offset));
    let token_index =
        statement.tokens().iter().position(|token| statement.get_token_span(token).touches(Span::empty(offset)));
    CursorLocation { statement, token_index }
}
