//! XML character and entity references.

use xmlparser::{Reference, Stream};

const MAX_REFERENCE_LENGTH: usize = 32;

/// A reference such as `&amp;` or `&#228;`.
pub(super) struct CharacterReference {
    pub character: char,
    /// The length of the reference in bytes.
    pub length: usize,
}

/// Parses the reference at the start of `text`. Returns `None` if it is invalid or names an unknown entity.
pub(super) fn parse_reference(text: &str) -> Option<CharacterReference> {
    let mut stream = Stream::from(&text[..text.floor_char_boundary(MAX_REFERENCE_LENGTH)]);
    let Reference::Char(character) = stream.try_consume_reference()? else { return None };
    let length = stream.pos();
    // The tokenizer also returns U+FFFD for a number that is not a valid code point.
    if character == char::REPLACEMENT_CHARACTER {
        let source = text[..length].to_ascii_uppercase();
        if !source.ends_with("FFFD;") && !source.ends_with("65533;") {
            return None;
        }
    }
    Some(CharacterReference { character, length })
}

/// Replaces each valid reference in `text` with its character.
pub(super) fn resolve_references(mut text: &str) -> String {
    let mut resolved = String::new();
    while let Some(offset) = text.find('&') {
        let reference = parse_reference(&text[offset..]).unwrap_or(CharacterReference { character: '&', length: 1 });
        resolved.push_str(&text[..offset]);
        resolved.push(reference.character);
        text = &text[offset + reference.length..];
    }
    resolved + text
}
