//! The limits that bound maplint's time and memory on any input.

use std::fmt;

/// The maximum nesting depth of XML elements.
pub(crate) const MAX_DEPTH: usize = 64;
/// The maximum number of attributes of one XML element.
pub(crate) const MAX_ATTRIBUTES: usize = 1000;

/// The maximum size of a file, after decompression and macro expansion.
pub const MAX_BYTES: usize = 16 << 20;
const MAX_LINE_COUNT: usize = 1_000_000;

/// A limit of maplint, not of a game, that a file exceeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitError {
    /// The file is larger than [`MAX_BYTES`].
    Size,
    /// The file has too many lines.
    Lines,
    /// The expanded macros are larger than [`MAX_BYTES`].
    MacroExpansion,
    /// XML elements are nested too deeply.
    Nesting,
    /// An XML element has too many attributes.
    Attributes,
    /// The walls exceed the work budget of the geometry checks.
    Geometry,
}

impl LimitError {
    /// Fails if a file of `byte_count` bytes and `line_count` lines exceeds a limit.
    pub fn check(byte_count: usize, line_count: usize) -> Result<(), Self> {
        if byte_count > MAX_BYTES {
            Err(Self::Size)
        } else if line_count > MAX_LINE_COUNT {
            Err(Self::Lines)
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for LimitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mebibytes = MAX_BYTES >> 20;
        match self {
            Self::Size => write!(f, "the map is larger than maplint's limit of {mebibytes} MiB"),
            Self::Lines => write!(f, "the map is longer than maplint's limit of {MAX_LINE_COUNT} lines"),
            Self::MacroExpansion => write!(f, "the map's macros expand past maplint's limit of {mebibytes} MiB"),
            Self::Attributes => write!(f, "an element has more attributes than maplint's limit of {MAX_ATTRIBUTES}"),
            Self::Nesting => write!(f, "the map's elements nest deeper than maplint's limit of {MAX_DEPTH}"),
            Self::Geometry => f.write_str("the map's walls are too densely stacked for maplint's work budget"),
        }
    }
}

impl std::error::Error for LimitError {}
