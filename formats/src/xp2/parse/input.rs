//! Converts a file's bytes to the UTF-8 text that the tokenizer requires, preserving all offsets.

use std::borrow::Cow;

use crate::Span;

/// The tokenizer's input.
pub(super) struct Input<'a> {
    /// The source, with each colon and each invalid UTF-8 byte replaced by `_`.
    pub text: Cow<'a, str>,
    /// The first invalid UTF-8 sequence.
    pub invalid_utf8: Option<Span>,
}

impl<'a> Input<'a> {
    pub(super) fn from_bytes(bytes: &'a [u8]) -> Self {
        let error = match str::from_utf8(bytes) {
            Ok(text) if memchr::memchr(b':', bytes).is_none() => return Self { text: text.into(), invalid_utf8: None },
            result => result.err(),
        };
        // The server does not process XML namespaces, so a colon is an ordinary name character.
        let mut sanitized = bytes.to_vec();
        for offset in memchr::memchr_iter(b':', bytes) {
            sanitized[offset] = b'_';
        }
        let mut end = error.map_or(bytes.len(), |error| error.valid_up_to());
        for chunk in bytes[end..].utf8_chunks() {
            end += chunk.valid().len() + chunk.invalid().len();
            sanitized[end - chunk.invalid().len()..end].fill(b'_');
        }
        Self {
            text: String::from_utf8(sanitized).expect("every invalid UTF-8 sequence was replaced").into(),
            invalid_utf8: error.map(|error| Span::with_length(error.valid_up_to(), error.error_len().unwrap_or(1))),
        }
    }
}
