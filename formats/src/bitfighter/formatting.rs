//! Normalizes whitespace: no indentation, one space between tokens, and none after the last.

use super::tokens::Token;
use super::{Class, Level, Statement};
use crate::text::is_space;
use crate::{Edit, Span};

/// Computes the edits that format `level` without changing what the game loads.
pub(crate) fn compute_format_edits(level: &Level) -> Vec<Edit> {
    let text = level.text();
    let mut edits = Vec::new();
    for statement in level.statements().filter(is_formattable) {
        let line_span = text.line_content_span(statement.line);
        let mut previous_end = line_span.start;
        for (index, token) in statement.tokens().iter().enumerate() {
            let span = statement.get_token_span(token);
            let gap = Span::new(previous_end, span.start);
            let separator = if index == 0 { "" } else { " " };
            // An empty gap stays: only release 022 starts a new token directly after a closing quote.
            if !gap.is_empty() && text[gap] != *separator.as_bytes() {
                edits.push(Edit::replace(gap, separator));
            }
            previous_end = span.end;
        }
        if previous_end < line_span.end {
            edits.push(Edit::delete(Span::new(previous_end, line_span.end)));
        }
    }
    edits
}

fn is_formattable(statement: &Statement) -> bool {
    let text = statement.text();
    // The server's level list ends a line at a tab, so a space there would activate a name or a player limit.
    let is_listed =
        [Class::LevelName, Class::MinPlayers, Class::MaxPlayers].into_iter().any(|class| statement.is(class));
    statement.directive().is_some()
        && statement.tokens().iter().all(|token| has_portable_quoting(statement, token))
        // A CR or NUL hides a part of the line from the game.
        && memchr::memchr2(b'\r', 0, &text[text.line_content_span(statement.line)]).is_none()
        && !(is_listed && text[statement.span()].contains(&b'\t'))
}

/// Whether both versions of the game parse the quotes of `token` identically.
fn has_portable_quoting(statement: &Statement, token: &Token) -> bool {
    if !token.has_quotes {
        return true;
    }
    let [b'"', content @ .., b'"'] = &statement.text()[statement.get_token_span(token)] else { return false };
    !content.contains(&b'"') && !content.first().is_some_and(|&byte| is_space(byte))
}
