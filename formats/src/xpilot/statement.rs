//! The statements of a block map, as the reader returns them.

use crate::{LimitError, Span};

/// The prefix of a value that starts a multiline value.
pub const MULTILINE: &[u8] = b"\\multiline:";

/// A value that consists of the lines between its statement and a delimiter line.
#[derive(Clone, Debug, PartialEq)]
pub struct MultilineValue {
    /// From `\multiline:` to the end of `delimiter`.
    pub marker: Span,
    /// The delimiter as it is declared after `\multiline:`.
    pub delimiter: Span,
    /// The lines of the value, with their line endings.
    pub content: Span,
    /// The line that ends the value.
    pub terminator: Terminator,
}

/// How a multiline value ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Terminator {
    /// A line that equals the delimiter.
    Exact(Span),
    /// A misspelled or misplaced delimiter. Only error recovery stops at it.
    Approximate(Span),
    /// No line ends the value.
    Missing,
}

/// The effect of a [`Statement`].
#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    /// Stores a value. Holds an index into [`Options::settings`](crate::options::Options::settings).
    Setting(usize),
    /// Expands a macro.
    Expand {
        /// The key of the macro, if it is defined at the time of the expansion.
        definition: Option<Span>,
        /// Whether the macro is already being expanded.
        is_recursive: bool,
    },
    /// The value is empty, so the game skips the line.
    NoValue,
    /// The line has no key and colon, so the game skips it.
    Malformed,
}

/// A line other than a comment or a blank line, with the lines that its value consumes.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// The effect of the statement.
    pub kind: StatementKind,
    /// From the key to the end of the value or its terminator.
    pub span: Span,
    /// The key, or the name of the macro if `is_define`.
    pub key: Span,
    /// The value, without an `\override:` prefix.
    pub value: Span,
    /// Whether the line starts with `define:`.
    pub is_define: bool,
    /// Whether nothing follows the colon, in which case the game parses the next line as the value.
    pub has_empty_value: bool,
    /// The lines of the value, if it starts with [`MULTILINE`].
    pub multiline: Option<MultilineValue>,
    /// Whether this is a `mapData` header with a wrong key or marker. Only error recovery sets it.
    pub has_malformed_grid_header: bool,
}

impl Statement {
    /// Creates a [`StatementKind::Malformed`] statement for `span`, with an empty key and value at `line_start`.
    pub(super) fn new(span: Span, line_start: usize) -> Self {
        Self {
            kind: StatementKind::Malformed,
            span,
            key: Span::empty(line_start),
            value: Span::empty(line_start),
            is_define: false,
            has_empty_value: false,
            multiline: None,
            has_malformed_grid_header: false,
        }
    }
}

/// The statements of a file.
#[derive(Debug)]
pub struct StatementList {
    /// Each statement once, in the order in which the game first reads it.
    pub statements: Vec<Statement>,
    /// Whether the first byte is a digit. The game then detects format version 1 and reads nothing.
    pub is_rejected: bool,
    /// The limit that stopped the reader, if any.
    pub limit: Option<LimitError>,
}

/// The end of a multiline value.
pub(super) struct ValueEnd {
    pub(super) terminator: Terminator,
    pub(super) content_end: usize,
    /// The offset at which reading resumes.
    pub(super) next_offset: usize,
}

impl ValueEnd {
    /// Creates the end of a value that has no terminator and stops at `offset`.
    pub(super) fn unterminated(offset: usize) -> Self {
        Self { terminator: Terminator::Missing, content_end: offset, next_offset: offset }
    }

    /// Creates the end of a value that stops at the span of a `line`, which holds the `terminator`.
    pub(super) fn from_line(line: Span, terminator: Terminator) -> Self {
        Self { terminator, content_end: line.start, next_offset: line.end + 1 }
    }
}
