//! Error recovery for statements, so that one typo does not cause findings in the rest of the file.

use std::ops::Range;

use super::blocks::Block;
use super::statement::{Terminator, ValueEnd};
use super::syntax::{Entry, Syntax, find_comment_start};
use crate::options::{OptionId, OptionKey};
use crate::text::{decode_lossy, is_space};
use crate::{Span, Text};

const MAX_HEADER_LENGTH: usize = 100;
/// The largest edit distance at which a word counts as a misspelling of `mapData` or `multiline`.
const MAX_KEYWORD_DISTANCE: usize = 2;

/// The parts of a malformed `mapData: \multiline: END` line.
pub(super) struct GridHeader {
    /// The text that corresponds to `\multiline: END`.
    pub(super) marker: Span,
    pub(super) delimiter: Span,
}

/// Whether `line` is valid by itself, and so is unlikely to be the value of an empty option above it.
pub(super) fn is_well_formed_line(syntax: &Syntax, line: usize) -> bool {
    matches!(syntax.records[line].entry, Entry::Blank | Entry::Comment | Entry::Pair { .. })
}

/// Whether the case-insensitive edit distance between `word` and `expected` is at most `max_distance`.
fn is_similar(word: &[u8], expected: &[u8], max_distance: usize) -> bool {
    let to_lowercase = |bytes| decode_lossy(bytes).to_lowercase();
    word.len().abs_diff(expected.len()) <= max_distance
        && strsim::osa_distance(&to_lowercase(word), &to_lowercase(expected)) <= max_distance
}

/// Parses the `statement` on `line` as a malformed grid header. Returns `None` if it is not similar to one.
pub(super) fn parse_malformed_header(text: &Text, line: usize, statement: Span) -> Option<GridHeader> {
    if statement.len() > MAX_HEADER_LENGTH || line + 2 >= text.line_count() {
        return None;
    }
    let statement = text.trim(Span::with_length(statement.start, find_comment_start(&text[statement], 0)));
    let is_marker = |word: Span| is_similar(&text[word], b"multiline", MAX_KEYWORD_DISTANCE);
    let mut words = split_header_words(text, statement);
    let first_word = words.next()?;
    let has_grid_key = is_similar(&text[first_word], b"mapData", MAX_KEYWORD_DISTANCE);
    let starts_with_marker = text[statement].starts_with(b"\\") && is_marker(first_word);
    if !(has_grid_key || starts_with_marker)
        || OptionKey::from_bytes(&text[first_word]).get_option().is_some_and(|option| option.id != OptionId::MapData)
    {
        return None;
    }
    let get_text_after = |word: Span| {
        let is_separator = |byte: &&u8| is_space(**byte) || b":=;".contains(byte);
        let separator_length = text[Span::new(word.end, statement.end)].iter().take_while(is_separator).count();
        Span::new(word.end + separator_length, statement.end)
    };
    if starts_with_marker {
        return Some(GridHeader { marker: statement, delimiter: get_text_after(first_word) });
    }
    let is_next_line_row = matches!(Entry::parse(&text[text.line_span(line + 1)]), Entry::BadStart | Entry::NoColon);
    let word_before_delimiter = words.find(|&word| is_marker(word)).or(is_next_line_row.then_some(first_word))?;
    Some(GridHeader { marker: get_text_after(first_word), delimiter: get_text_after(word_before_delimiter) })
}

/// Splits `span` at white space and at the punctuation that a malformed header may have.
fn split_header_words(text: &Text, span: Span) -> impl Iterator<Item = Span> {
    let mut offset = span.start;
    text[span].split(|&byte| is_space(byte) || b":\\/=;".contains(&byte)).filter_map(move |word| {
        let word_span = Span::with_length(offset, word.len());
        offset = word_span.end + 1;
        (!word.is_empty()).then_some(word_span)
    })
}

/// Infers the end of a multiline value when none of `lines` equals its `delimiter`.
pub(super) fn infer_value_end(syntax: &Syntax, lines: Range<usize>, delimiter: &[u8], is_grid: bool) -> ValueEnd {
    let text = &syntax.text;
    let max_distance = usize::from(delimiter.len() >= 3);
    for line in lines.clone() {
        let content = &text[text.trim(text.line_span(line))];
        let word = content[..find_comment_start(content, 0)].trim_ascii_end();
        if !word.is_empty() && is_similar(word, delimiter, max_distance) {
            return end_at_line(text, line);
        }
    }
    if is_grid { infer_grid_end(syntax, lines, delimiter) } else { end_before_line(text, lines.end) }
}

/// Ends the grid before the options, comments and blank lines at the end of `lines`.
fn infer_grid_end(syntax: &Syntax, lines: Range<usize>, delimiter: &[u8]) -> ValueEnd {
    let text = &syntax.text;
    let get_width = |line: usize| text.line_content_span(line).len();
    let is_row = |&line: &usize| match syntax.records[line].entry {
        Entry::Pair { name, .. } => name == OptionKey::Unknown && get_width(line) == get_width(lines.start),
        Entry::Blank | Entry::Comment => get_width(line) > 0 && get_width(line) == get_width(lines.start),
        Entry::BadStart | Entry::NoColon => true,
    };
    let Some(last_line) = lines.clone().rfind(is_row) else { return end_before_line(text, lines.start) };
    let last_span = text.line_span(last_line);
    // The delimiter may be on the same line as the last row.
    if let Some(row) = text[text.line_content_span(last_line)].strip_suffix(delimiter)
        && last_line > lines.start
        && row.len() == get_width(lines.start)
    {
        let span = Span::with_length(last_span.start + row.len(), delimiter.len());
        return ValueEnd::from_line(Span::new(span.start, last_span.end), Terminator::Approximate(span));
    }
    if is_text(&text[text.trim(last_span)]) && get_width(last_line) != get_width(lines.start) {
        end_at_line(text, last_line)
    } else {
        end_before_line(text, last_line + 1)
    }
}

/// Whether `line` consists of words rather than blocks.
fn is_text(line: &[u8]) -> bool {
    !line.starts_with(b"xx")
        && line.iter().all(|byte| byte.is_ascii_alphanumeric() || b" _".contains(byte))
        && line.iter().any(|&byte| matches!(Block::from_byte(byte), Block::Unknown | Block::Checkpoint))
}

fn end_at_line(text: &Text, line: usize) -> ValueEnd {
    ValueEnd::from_line(text.line_span(line), Terminator::Approximate(text.line_content_span(line)))
}

fn end_before_line(text: &Text, line: usize) -> ValueEnd {
    ValueEnd::unterminated(if line < text.line_count() { text.line_span(line).start } else { text.span().end })
}
