//! Detects files that the games cannot read as text.

use maplint_formats::text::{BOM, is_space};
use maplint_formats::{Format, Text};

/// The number of bytes at the start of a file that identify its encoding.
const SAMPLE_LENGTH: usize = 512;

/// The reason why a whole file is not text that the game can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnreadableInput {
    Empty,
    Utf16,
    Gzip,
    Binary,
    /// Lines are terminated by CR alone.
    CrOnly,
}

impl UnreadableInput {
    /// Returns `None` if `text` is readable as a file of `format`.
    pub(crate) fn detect(text: &Text, format: Format) -> Option<Self> {
        let sample = &text.bytes()[..text.bytes().len().min(SAMPLE_LENGTH)];
        match sample {
            [] | BOM => Some(Self::Empty),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Some(Self::Utf16),
            // Without a byte-order mark, every second byte of ASCII text in UTF-16 is 0.
            [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(Self::Utf16),
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            _ if is_binary(sample) => Some(Self::Binary),
            // XML treats a lone CR as ordinary white space.
            _ if format != Format::Xp2 && has_cr_line_endings(text) => Some(Self::CrOnly),
            _ => None,
        }
    }
}

/// Whether more than 8 bytes of `sample`, and more than 5% of them, are control characters other than white space.
fn is_binary(sample: &[u8]) -> bool {
    let control_count = sample.iter().filter(|&&byte| byte < b' ' && !is_space(byte)).count();
    control_count > 8 && 20 * control_count > sample.len()
}

fn has_cr_line_endings(text: &Text) -> bool {
    text.line_count() <= 2 && text[text.trim(text.line_content_span(0))].contains(&b'\r')
}
