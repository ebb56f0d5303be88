//! Text positions in the preview protocol.

use maplint_formats::Span;
use serde::{Deserialize, Serialize};

/// A zero-based position in the map's text.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    /// The line index.
    pub line: u32,
    /// The offset in the line, in the host's position encoding.
    pub character: u32,
}

/// A range of the map's text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TextRange {
    start: Position,
    end: Position,
}

impl TextRange {
    pub(super) fn from_span(span: Span, convert_offset: &mut impl FnMut(usize) -> Position) -> Self {
        Self { start: convert_offset(span.start), end: convert_offset(span.end) }
    }
}
