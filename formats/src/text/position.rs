//! Conversion between byte offsets and an editor's line and column positions.
//!
//! Lines end at LF, CRLF and a lone CR, as in the language server protocol. In the games they end only at LF.

use ropey::Rope;

use crate::{Edit, Span};

/// The code unit that a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PositionEncoding {
    /// Bytes.
    Utf8,
    /// UTF-16 code units.
    #[default]
    Utf16,
    /// Characters.
    Utf32,
}

impl PositionEncoding {
    /// Returns the length of `text` in code units.
    pub fn count_units(self, text: &str) -> usize {
        match self {
            Self::Utf8 => text.len(),
            _ if text.is_ascii() => text.len(),
            Self::Utf16 => text.encode_utf16().count(),
            Self::Utf32 => text.chars().count(),
        }
    }
}

/// A zero-based position in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The line index.
    pub line: u32,
    /// The offset in the line, in the code units of a [`PositionEncoding`].
    pub column: u32,
}

/// A half-open range of positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionRange {
    /// The first position in the range.
    pub start: Position,
    /// The first position after the range.
    pub end: Position,
}

/// An [`Edit`] that an editor can apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionEdit {
    /// The range to replace.
    pub range: PositionRange,
    /// The replacement.
    pub text: String,
}

/// Converts the offsets of one rope. Ascending offsets are fastest: within a chunk they need no search of the rope.
pub struct PositionConverter<'a> {
    rope: &'a Rope,
    encoding: PositionEncoding,
    chunk: &'a str,
    chunk_start: usize,
    /// The offset that was converted last. It is in `chunk`.
    offset: usize,
    /// The position of `offset`.
    position: Position,
}

impl<'a> PositionConverter<'a> {
    /// Creates a converter whose columns are in `encoding`.
    pub fn new(rope: &'a Rope, encoding: PositionEncoding) -> Self {
        Self { rope, encoding, chunk: "", chunk_start: 0, offset: 0, position: Position::default() }
    }

    /// Returns the offset of `position`, clamped to the end of its line and of the text.
    pub fn find_offset(&self, position: Position) -> usize {
        let Some(line) = self.rope.get_line(position.line as usize) else { return self.rope.len_bytes() };
        let reversed_bytes = line.bytes_at(line.len_bytes()).reversed();
        let ending_length = reversed_bytes.take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let clamp_column = |line_length: usize| (position.column as usize).min(line_length - ending_length);
        let char_index = match self.encoding {
            PositionEncoding::Utf8 => line.byte_to_char(clamp_column(line.len_bytes())),
            PositionEncoding::Utf16 => line.utf16_cu_to_char(clamp_column(line.len_utf16_cu())),
            PositionEncoding::Utf32 => clamp_column(line.len_chars()),
        };
        self.rope.line_to_byte(position.line as usize) + line.char_to_byte(char_index)
    }

    /// Returns the position of `offset`, rounded down to the start of its character or CRLF.
    pub fn find_position(&mut self, offset: usize) -> Position {
        if !(self.offset..self.chunk_start + self.chunk.len()).contains(&offset) {
            self.seek_chunk(offset.min(self.rope.len_bytes()));
        }
        let mut end = self.chunk.floor_char_boundary(offset - self.chunk_start);
        // A rope never splits a CRLF between chunks.
        if self.chunk[..end].ends_with('\r') && self.chunk[end..].starts_with('\n') {
            end -= 1;
        }
        let mut skipped = &self.chunk[self.offset - self.chunk_start..end];
        if let Some(last_break) = memchr::memrchr2(b'\n', b'\r', skipped.as_bytes()) {
            let line_count = ropey::str_utils::byte_to_line_idx(skipped, skipped.len());
            self.position = Position { line: self.position.line + line_count as u32, column: 0 };
            skipped = &skipped[last_break + 1..];
        }
        self.position.column += self.encoding.count_units(skipped) as u32;
        self.offset = self.chunk_start + end;
        self.position
    }

    /// Returns the range of `span`. If `span` ends inside a character, the range includes that character.
    pub fn find_range(&mut self, span: Span) -> PositionRange {
        let start = self.find_position(span.start);
        let mut end = self.find_position(span.end);
        if self.offset < span.end && !span.is_empty() {
            end = self.find_position(self.chunk_start + self.chunk.ceil_char_boundary(span.end - self.chunk_start));
        }
        PositionRange { start, end }
    }

    /// Converts `edits` of `bytes`, which must equal the rope.
    ///
    /// Each edit is expanded to whole characters and CRLFs. Adjacent edits are merged, because editors disagree on
    /// the order in which to apply them.
    pub fn convert_edits(&mut self, bytes: &[u8], mut edits: Vec<Edit>) -> Vec<PositionEdit> {
        edits.sort_by_key(|edit| edit.span);
        let mut converted = Vec::new();
        let mut edits = edits.into_iter().peekable();
        while let Some(first) = edits.peek() {
            let mut span = expand_to_boundaries(bytes, first.span);
            let mut text = Vec::new();
            let mut copied_end = span.start;
            while let Some(edit) = edits.next_if(|edit| expand_to_boundaries(bytes, edit.span).start <= span.end) {
                text.extend(&bytes[copied_end..edit.span.start]);
                text.extend(edit.text);
                copied_end = edit.span.end;
                span.end = expand_to_boundaries(bytes, edit.span).end;
            }
            text.extend(&bytes[copied_end..span.end]);
            converted.push(PositionEdit { range: self.find_range(span), text: String::from_utf8_lossy(&text).into() });
        }
        converted
    }

    /// Moves to the start of the chunk that contains `offset`.
    fn seek_chunk(&mut self, offset: usize) {
        let rope = self.rope;
        let (chunk, chunk_start, char_index, line) = rope.chunk_at_byte(offset);
        let column = match self.encoding {
            PositionEncoding::Utf8 => chunk_start - rope.line_to_byte(line),
            PositionEncoding::Utf16 => {
                rope.char_to_utf16_cu(char_index) - rope.char_to_utf16_cu(rope.line_to_char(line))
            }
            PositionEncoding::Utf32 => char_index - rope.line_to_char(line),
        };
        self.chunk = chunk;
        self.chunk_start = chunk_start;
        self.offset = chunk_start;
        self.position = Position { line: line as u32, column: column as u32 };
    }
}

/// Whether `offset` has a position, which it does not inside a character or a CRLF.
fn is_boundary(bytes: &[u8], offset: usize) -> bool {
    match bytes.get(offset) {
        Some(b'\n') => offset == 0 || bytes[offset - 1] != b'\r',
        byte => !matches!(byte, Some(0x80..=0xBF)),
    }
}

/// Returns the smallest span that contains `span` and whose ends have positions.
fn expand_to_boundaries(bytes: &[u8], span: Span) -> Span {
    let start = (0..=span.start.min(bytes.len())).rfind(|&offset| is_boundary(bytes, offset));
    let end = (span.end..bytes.len()).find(|&offset| is_boundary(bytes, offset));
    Span::new(start.unwrap_or(0), end.unwrap_or(bytes.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENCODINGS: [PositionEncoding; 3] = [PositionEncoding::Utf8, PositionEncoding::Utf16, PositionEncoding::Utf32];

    fn find_end_position(text: &str, encoding: PositionEncoding) -> Position {
        PositionConverter::new(&Rope::from_str(text), encoding).find_position(text.len())
    }

    #[test]
    fn lines_end_only_at_lf_crlf_and_cr() {
        let text = "a\u{b}\u{c}\u{85}\u{2028}\u{2029}\rb\r\nc\nd";
        assert_eq!(find_end_position(text, PositionEncoding::Utf16), Position { line: 3, column: 1 });
    }

    #[test]
    fn columns_count_the_code_units_of_the_encoding() {
        assert_eq!(ENCODINGS.map(|encoding| find_end_position("aé😀", encoding).column), [7, 4, 3]);
    }

    #[test]
    fn offsets_round_trip_across_chunks() {
        let text = format!("{}{}\n", "aé😀\r\nb\rc\n\n".repeat(300), "é😀x".repeat(900));
        let rope = Rope::from_str(&text);
        for encoding in ENCODINGS {
            let mut converter = PositionConverter::new(&rope, encoding);
            for offset in 0..=text.len() {
                let position = converter.find_position(offset);
                assert_eq!(position, PositionConverter::new(&rope, encoding).find_position(offset));
                let expected_offset = expand_to_boundaries(text.as_bytes(), Span::empty(offset)).start;
                assert_eq!(converter.find_offset(position), expected_offset);
            }
        }
    }

    #[test]
    fn edits_are_expanded_to_whole_characters_and_crlfs() {
        let text = "a\r\né";
        let rope = Rope::from_str(text);
        let edits = vec![Edit::delete(Span::new(1, 2)), Edit::replace(Span::new(4, 5), [0xA8])];
        let converted = PositionConverter::new(&rope, PositionEncoding::Utf16).convert_edits(text.as_bytes(), edits);
        let range = PositionRange { start: Position { line: 0, column: 1 }, end: Position { line: 1, column: 1 } };
        assert_eq!(converted, [PositionEdit { range, text: "\nè".into() }]);
    }
}
