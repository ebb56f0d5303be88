//! Detects edits that convert a file's line endings.
//!
//! Editors store the line ending as a property of the buffer and normalize the text of each edit to it, so a text edit
//! cannot change it.

use maplint_formats::Edit;

/// How a set of edits affects a file's line endings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineEndingChange {
    /// The edits do not convert the file to LF.
    None,
    /// The edits convert the file to LF and change nothing else.
    ToLf,
    /// The edits convert the file to LF and also change its content.
    ToLfWithContent,
}

impl LineEndingChange {
    /// Classifies `edits` by comparing `old_bytes` with the result of applying them.
    pub(super) fn from_edits(old_bytes: &[u8], edits: &[Edit]) -> Self {
        if !edits.iter().any(|edit| old_bytes[edit.span.range()].contains(&b'\r')) {
            return Self::None;
        }
        let new_bytes = Edit::apply_all(old_bytes, edits);
        if has_crlf(&new_bytes) {
            Self::None
        } else if normalize_line_endings(old_bytes) == normalize_line_endings(&new_bytes) {
            Self::ToLf
        } else if has_crlf(old_bytes) {
            Self::ToLfWithContent
        } else {
            Self::None
        }
    }
}

fn has_crlf(bytes: &[u8]) -> bool {
    memchr::memmem::find(bytes, b"\r\n").is_some()
}

/// Deletes each run of CRs that precedes an LF, and replaces every other CR with LF.
fn normalize_line_endings(bytes: &[u8]) -> Vec<u8> {
    let mut normalized = Vec::with_capacity(bytes.len());
    let mut pending_cr_count = 0;
    for &byte in bytes {
        if byte == b'\r' {
            pending_cr_count += 1;
            continue;
        }
        if byte != b'\n' {
            normalized.extend(std::iter::repeat_n(b'\n', pending_cr_count));
        }
        pending_cr_count = 0;
        normalized.push(byte);
    }
    normalized.extend(std::iter::repeat_n(b'\n', pending_cr_count));
    normalized
}

#[cfg(test)]
mod tests {
    use maplint_formats::Span;

    use super::*;

    #[test]
    fn edits_are_classified_by_their_result() {
        for (old_text, new_text, expected) in [
            ("a\r\nb\r\n", "a\nb\n", LineEndingChange::ToLf),
            ("a\r\r\nb\r", "a\nb\n", LineEndingChange::ToLf),
            ("a\r\rb\r", "a\n\nb\n", LineEndingChange::ToLf),
            ("a\r\nb\r\n", "a\nc\n", LineEndingChange::ToLfWithContent),
            ("a\r\nb\r\n", "a\r\n", LineEndingChange::None),
            ("a\rb\n", "ab\n", LineEndingChange::None),
        ] {
            let edits = [Edit::replace(Span::new(0, old_text.len()), new_text)];
            assert_eq!(LineEndingChange::from_edits(old_text.as_bytes(), &edits), expected, "{old_text:?}");
        }
    }
}
