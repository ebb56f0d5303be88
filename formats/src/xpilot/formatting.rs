//! Normalizes the white space of options to `key: value  # comment`.

use super::map::BlockMap;
use super::statement::{Statement, StatementKind};
use crate::{Edit, Span};

/// Computes the edits that format `map`.
pub(crate) fn compute_format_edits(map: &BlockMap) -> Vec<Edit> {
    let mut statements: Vec<&Statement> = map.statements().iter().collect();
    statements.sort_by_key(|statement| statement.span.start);
    let mut edits = Vec::new();
    let mut previous_end = 0;
    for statement in statements {
        // Lines inside a value do not change: the grid, macro bodies and lines that an empty value consumes.
        if statement.span.start >= previous_end {
            previous_end = statement.span.end;
            format_statement(map, statement, &mut edits);
        }
    }
    edits
}

fn format_statement(map: &BlockMap, statement: &Statement, edits: &mut Vec<Edit>) {
    let text = map.text();
    let line = text.find_line_index(statement.span.start);
    let Some(pair) = map.find_pair(line) else { return };
    let line_span = Span::new(text.line_span(line).start, text.line_content_span(line).end);
    // With a CR or NUL inside the line, the game and an editor disagree on where it ends.
    let is_one_line = memchr::memchr2(b'\r', 0, &text[line_span]).is_none();
    if statement.has_empty_value || statement.kind == StatementKind::Malformed || !is_one_line {
        return;
    }
    edits.push(Edit::delete(Span::new(line_span.start, pair.key.start)));
    edits.push(Edit::delete(Span::new(pair.key.end, pair.colon_offset)));
    edits.push(Edit::replace(Span::new(pair.colon_offset + 1, pair.value.start), " "));
    let after_value = Span::new(pair.value.end, line_span.end);
    let comment = text.trim(after_value);
    if comment.is_empty() {
        edits.push(Edit::delete(after_value));
        return;
    }
    // A `#` directly after the value was probably intended as part of it.
    if comment.start > pair.value.end {
        edits.push(Edit::replace(Span::new(pair.value.end, comment.start), "  "));
    }
    edits.push(Edit::delete(Span::new(comment.end, line_span.end)));
}
