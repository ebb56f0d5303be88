//! A file's bytes with a line index. As in the games, only LF terminates a line.

mod edit_history;
pub(crate) mod lines;
pub mod position;
mod span;

use std::borrow::Cow;
use std::ops::{Index, Range};

pub use edit_history::EditHistory;
pub use span::{Edit, Span};

/// The UTF-8 byte-order mark.
pub const BOM: &[u8] = b"\xEF\xBB\xBF";

/// C's `isspace`. Unlike [`u8::is_ascii_whitespace`], it includes the vertical tab.
pub const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Decodes `bytes` as UTF-8, with U+FFFD for invalid sequences. All of a map's text is decoded this way.
pub fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// Whether `character` can move the cursor, start an escape sequence or reorder the surrounding text.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Replaces each unprintable character of `text` with one visible character, so that it is safe to display.
pub fn escape_control_chars(text: &str) -> Cow<'_, str> {
    /// The start of Unicode's Control Pictures block, which has a symbol for each C0 control character.
    const CONTROL_PICTURES_START: u32 = 0x2400;
    let escape = |character: char| match character {
        '\0'..='\x1F' => char::from_u32(CONTROL_PICTURES_START + u32::from(character)).unwrap_or(character),
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    if text.contains(is_unprintable) { text.chars().map(escape).collect() } else { text.into() }
}

/// Decodes and escapes `bytes` for use in a message, truncated to 40 characters and an ellipsis.
pub fn format_excerpt(bytes: &[u8]) -> String {
    const MAX_CHARACTER_COUNT: usize = 40;
    let decoded_length = bytes.len().min((MAX_CHARACTER_COUNT + 1) * char::MAX_LEN_UTF8);
    let mut text = decode_lossy(&bytes[..decoded_length]);
    if let Some((end, _)) = text.char_indices().nth(MAX_CHARACTER_COUNT) {
        text = format!("{}…", &text[..end]).into();
    }
    escape_control_chars(&text).into_owned()
}

/// Formats `count` with the singular or plural of `noun`: "1 row" or "3 rows".
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Returns `span` without the leading and trailing white space that it has in `bytes`.
pub fn trim(bytes: &[u8], span: Span) -> Span {
    let content = &bytes[span.range()];
    let Some(leading_count) = content.iter().position(|&byte| !is_space(byte)) else {
        return Span::empty(span.start);
    };
    let trailing_count = content.iter().rev().take_while(|&&byte| is_space(byte)).count();
    Span::new(span.start + leading_count, span.end - trailing_count)
}

/// The bytes of a file and the offsets of its lines. Line indices start at 0. Index it with a [`Span`] to get bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    bytes: Vec<u8>,
    /// Never empty: the text after the last LF is a line, even if it is empty.
    line_starts: Vec<u32>,
}

impl Text {
    /// Indexes the lines of `bytes`.
    pub fn new(bytes: Vec<u8>) -> Self {
        let mut line_starts = Vec::with_capacity(memchr::memchr_iter(b'\n', &bytes).count() + 1);
        line_starts.extend(std::iter::once(0).chain(iter_line_starts(0, &bytes)));
        Self { bytes, line_starts }
    }

    /// Returns the whole content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Returns the span of the whole content.
    pub fn span(&self) -> Span {
        Span::new(0, self.bytes.len())
    }

    /// Applies [`decode_lossy`] to the bytes in `span`.
    pub fn decode_lossy(&self, span: Span) -> Cow<'_, str> {
        decode_lossy(&self[span])
    }

    /// Applies [`format_excerpt`] to the bytes in `span`.
    pub fn format_excerpt(&self, span: Span) -> String {
        format_excerpt(&self[span])
    }

    /// Returns `span` without leading and trailing white space.
    pub fn trim(&self, span: Span) -> Span {
        trim(&self.bytes, span)
    }

    /// Returns the number of LF bytes plus one.
    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// Returns the index of the line that contains `offset`.
    pub fn find_line_index(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start as usize <= offset) - 1
    }

    /// Returns the indices of the lines that `span` touches.
    pub fn find_line_range(&self, span: Span) -> Range<usize> {
        self.find_line_index(span.start)..self.find_line_index(span.end) + 1
    }

    /// Returns the span of `line` as the games read it: without the LF, but with any CR.
    pub fn line_span(&self, line: usize) -> Span {
        let end = self.line_starts.get(line + 1).map_or(self.bytes.len(), |&next| next as usize - 1);
        Span::new(self.line_starts[line] as usize, end)
    }

    /// Returns the span of `line`, including its terminator.
    pub fn full_line_span(&self, line: usize) -> Span {
        let end = self.line_starts.get(line + 1).map_or(self.bytes.len(), |&next| next as usize);
        Span::new(self.line_starts[line] as usize, end)
    }

    /// Returns the span of `line` as an editor displays it: without terminator or byte-order mark.
    pub fn line_content_span(&self, line: usize) -> Span {
        let mut span = self.line_span(line);
        if line == 0 && self.bytes.starts_with(BOM) {
            span.start = BOM.len();
        }
        if self[span].ends_with(b"\r") {
            span.end -= 1;
        }
        span
    }

    /// Returns the terminator for new lines: CRLF if the first line has that, and otherwise LF.
    pub fn detect_line_ending(&self) -> &'static str {
        if self[self.full_line_span(0)].ends_with(b"\r\n") { "\r\n" } else { "\n" }
    }

    /// Returns an edit that inserts `content` as a line before `line`, or appends it if `line` is out of range.
    pub fn insert_line(&self, line: usize, content: impl AsRef<[u8]>) -> Edit {
        let newline = self.detect_line_ending().as_bytes();
        if line < self.line_count() {
            return Edit::insert(self.line_content_span(line).start, [content.as_ref(), newline].concat());
        }
        let separator = if self.bytes.ends_with(b"\n") { &[] } else { newline };
        Edit::insert(self.bytes.len(), [separator, content.as_ref(), newline].concat())
    }

    /// Returns an edit that inserts `content` as a line before the existing `line`, with the same indentation.
    pub fn insert_indented_line(&self, line: usize, content: impl AsRef<[u8]>) -> Edit {
        let line_content = &self[self.line_content_span(line)];
        let indent_length = line_content.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        self.insert_line(line, [&line_content[..indent_length], content.as_ref()].concat())
    }

    /// Returns an edit that deletes `line` and its terminator, but not a byte-order mark.
    pub fn delete_line(&self, line: usize) -> Edit {
        Edit::delete(Span::new(self.line_content_span(line).start, self.full_line_span(line).end))
    }

    /// Replaces `span` with `new_bytes`. Returns the indices of the affected lines before and after the edit.
    pub(crate) fn splice(&mut self, span: Span, new_bytes: &[u8]) -> (Range<usize>, Range<usize>) {
        let old_lines = self.find_line_range(span);
        let old_length = self.bytes.len();
        let inserted = Span::with_length(span.start, new_bytes.len());
        let new_length = old_length - span.len() + inserted.len();
        self.bytes.resize(new_length.max(old_length), 0);
        self.bytes.copy_within(span.end..old_length, inserted.end);
        self.bytes[inserted.range()].copy_from_slice(new_bytes);
        self.bytes.truncate(new_length);

        for start in &mut self.line_starts[old_lines.end..] {
            *start = *start + inserted.len() as u32 - span.len() as u32;
        }
        let inserted_starts: Vec<u32> = iter_line_starts(span.start, new_bytes).collect();
        let new_lines = old_lines.start..old_lines.start + 1 + inserted_starts.len();
        self.line_starts.splice(old_lines.start + 1..old_lines.end, inserted_starts);
        (old_lines, new_lines)
    }
}

/// Iterates over the offsets after each LF in `bytes`, which start at `offset`. The file size limit fits in a `u32`.
fn iter_line_starts(offset: usize, bytes: &[u8]) -> impl Iterator<Item = u32> {
    memchr::memchr_iter(b'\n', bytes).map(move |index| (offset + index + 1) as u32)
}

impl Index<Span> for Text {
    type Output = [u8];

    fn index(&self, span: Span) -> &[u8] {
        &self.bytes[span.range()]
    }
}
