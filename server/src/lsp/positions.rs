//! Conversion between byte offsets and the protocol's positions.

use lsp_types::{Position, Range, TextEdit};
use maplint_formats::text::position::{self, PositionConverter, PositionEncoding, PositionRange};
use maplint_formats::{Buffer, Document, Edit, Span};

/// A [`PositionConverter`] that takes and returns the protocol's types.
pub(super) struct Positions<'a>(PositionConverter<'a>);

impl<'a> Positions<'a> {
    pub(super) fn new(buffer: &'a Buffer, encoding: PositionEncoding) -> Self {
        Self(buffer.create_position_converter(encoding))
    }

    pub(super) fn find_offset(&self, position: Position) -> usize {
        self.0.find_offset(position::Position { line: position.line, column: position.character })
    }

    /// Accepts a `range` whose ends are reversed.
    pub(super) fn find_span(&self, range: Range) -> Span {
        Span::empty(self.find_offset(range.start)).cover(Span::empty(self.find_offset(range.end)))
    }

    pub(super) fn find_position(&mut self, offset: usize) -> Position {
        convert_position(self.0.find_position(offset))
    }

    pub(super) fn find_range(&mut self, span: Span) -> Range {
        convert_range(self.0.find_range(span))
    }

    /// Converts `edits` of `document`, which must be the buffer's.
    pub(super) fn convert_edits(&mut self, document: &Document, edits: Vec<Edit>) -> Vec<TextEdit> {
        let edits = self.0.convert_edits(document.text().bytes(), edits);
        edits.into_iter().map(|edit| TextEdit::new(convert_range(edit.range), edit.text)).collect()
    }
}

fn convert_position(position: position::Position) -> Position {
    Position::new(position.line, position.column)
}

fn convert_range(range: PositionRange) -> Range {
    Range::new(convert_position(range.start), convert_position(range.end))
}
