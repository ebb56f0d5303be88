//! The errors that a statement can have, and the token patterns that identify them.

use crate::number::{Radix, strtol};
use crate::scene::Color;

/// The first error in a statement. A variant's field is the index of the offending token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatementError {
    /// A comment such as `#text` or `//`, which the game parses as a keyword.
    MalformedComment,
    /// The keyword names no directive.
    UnknownKeyword,
    /// The file starts with a repeated or incomplete byte-order mark, which becomes part of the first keyword.
    MalformedBom,
    /// Release 022 lacks the directive (token 0) or its flag.
    NeedsDevVersion(usize),
    /// A comment follows the arguments, and the game parses it as more arguments.
    TrailingComment(usize),
    /// A quote extends to the end of the line.
    UnclosedQuote(usize),
    /// A value starts with one of [`CURLY_QUOTES`].
    CurlyQuote(usize),
    /// A team name with spaces and no quotes ends at this token.
    UnquotedName(usize),
    /// A numeric parameter has a token that is not entirely a finite number.
    NotANumber(usize),
    /// The token is none of the words that the directive accepts.
    UnknownWord(usize),
    /// A required argument or point is missing.
    TooFewArguments,
    /// The surplus arguments start at this token.
    TooManyArguments(usize),
    /// A point list has an odd number of coordinates.
    UnpairedCoordinate(usize),
    /// The game truncates the zone at this token.
    TooManyPoints(usize),
}

/// The typographic double quotes, which the game treats as ordinary characters.
pub const CURLY_QUOTES: [&str; 2] = ["\u{201C}", "\u{201D}"];

/// Whether `text` starts with a comment marker of a common language. `--1` is a malformed number instead.
pub(super) fn is_comment_start(text: &[u8]) -> bool {
    [&b"#"[..], b"//", b"/*", b";", b"--"].iter().any(|marker| text.starts_with(marker))
        && !matches!(text, [b'-', b'-', b'0'..=b'9' | b'.', ..])
}

/// Parses a color such as `#00FF00`, which the game does not support.
pub fn parse_hex_color(text: &[u8]) -> Option<Color> {
    let digits = text.strip_prefix(b"#")?;
    if digits.len() != 6 || !digits.iter().all(u8::is_ascii_hexdigit) {
        return None;
    }
    let [.., red, green, blue] = strtol(digits, Radix::Sixteen).value.to_be_bytes();
    Some([red, green, blue])
}
