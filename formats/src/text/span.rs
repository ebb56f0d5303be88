//! Byte ranges, and edits to them.

use std::ops::Range;

/// A half-open range of byte offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: usize,
    /// The offset after the last byte.
    pub end: usize,
}

impl Span {
    /// Creates the span `start..end`.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// Creates an empty span at `offset`.
    pub const fn empty(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    /// Creates a span of `length` bytes from `start`.
    pub const fn with_length(start: usize, length: usize) -> Self {
        Self::new(start, start + length)
    }

    /// Returns the number of bytes.
    pub const fn len(self) -> usize {
        self.end - self.start
    }

    /// Whether the span has no bytes.
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Returns the span as a range, for slicing.
    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Returns the span shifted forward by `byte_count`.
    pub const fn offset_by(self, byte_count: usize) -> Self {
        Self::new(self.start + byte_count, self.end + byte_count)
    }

    /// Returns the smallest span that contains this one and `other`.
    pub fn cover(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// Whether the byte at `offset` is in the span.
    pub const fn contains(self, offset: usize) -> bool {
        self.start <= offset && offset < self.end
    }

    /// Whether this span overlaps `other` or is adjacent to it, as a cursor is to the word that it follows.
    pub const fn touches(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }
}

/// The replacement of one span of a text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    /// The bytes to remove.
    pub span: Span,
    /// The bytes to insert.
    pub text: Vec<u8>,
}

impl Edit {
    /// Creates an edit that replaces `span` with `text`.
    pub fn replace(span: Span, text: impl Into<Vec<u8>>) -> Self {
        Self { span, text: text.into() }
    }

    /// Creates an edit that inserts `text` at `offset`.
    pub fn insert(offset: usize, text: impl Into<Vec<u8>>) -> Self {
        Self::replace(Span::empty(offset), text)
    }

    /// Creates an edit that deletes `span`.
    pub fn delete(span: Span) -> Self {
        Self::replace(span, [])
    }

    /// Returns `source` with `edits` applied. They must not overlap. Insertions at the same offset keep their order.
    pub fn apply_all<'a>(source: &[u8], edits: impl IntoIterator<Item = &'a Self>) -> Vec<u8> {
        let mut edits: Vec<&Self> = edits.into_iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let mut result = Vec::with_capacity(source.len());
        let mut copied_end = 0;
        for edit in edits {
            result.extend_from_slice(&source[copied_end..edit.span.start]);
            result.extend_from_slice(&edit.text);
            copied_end = edit.span.end;
        }
        result.extend_from_slice(&source[copied_end..]);
        result
    }
}
