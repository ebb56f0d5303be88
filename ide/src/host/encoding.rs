//! The encoding in which an editor stores a buffer.
//!
//! Editors strip a byte-order mark and decode the rest, but the games read the stored bytes. The protocol does not
//! report the encoding, so it is inferred by comparing the saved bytes with the editor's text.

use std::collections::BTreeMap;

use maplint_formats::text::BOM;

const UTF16_BOM: &[u8] = b"\xFF\xFE";
/// The replacement for a character whose single-byte code is unknown. It is `¿` in Latin-1, and invalid as UTF-8.
const UNKNOWN_BYTE: u8 = 0xBF;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Charset {
    #[default]
    Utf8,
    /// Neither game reads UTF-16, so its byte order is irrelevant.
    Utf16,
    /// The byte of each non-ASCII character of the saved file. Other characters are encoded as Latin-1.
    SingleByte(BTreeMap<char, u8>),
}

/// How an editor converts its text to bytes when it saves.
///
/// The default is UTF-8 without a byte-order mark, in which the stored bytes equal the editor's text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StorageEncoding {
    /// The byte-order mark that the editor hides, or an empty slice.
    pub(super) bom: &'static [u8],
    pub(super) charset: Charset,
}

impl StorageEncoding {
    /// Infers how the editor decoded `saved_bytes`. `text` may have other line endings, and unsaved edits.
    pub fn infer(saved_bytes: &[u8], text: &str) -> Self {
        if is_utf16(saved_bytes) && !text.contains('\0') {
            return Self { bom: UTF16_BOM, charset: Charset::Utf16 };
        }
        let is_bom_visible = text.starts_with('\u{FEFF}') || text.starts_with("ï»¿");
        let bom = if saved_bytes.starts_with(BOM) && !is_bom_visible { BOM } else { &[] };
        Self { bom, charset: infer_charset(&saved_bytes[bom.len()..], text) }
    }

    pub(super) fn is_plain_utf8(&self) -> bool {
        self.bom.is_empty() && self.charset == Charset::Utf8
    }

    /// Encodes a part of the editor's text. The result has no byte-order mark.
    pub(super) fn encode_text(&self, text: &str) -> Vec<u8> {
        match &self.charset {
            Charset::Utf8 => text.into(),
            Charset::Utf16 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Charset::SingleByte(table) => text.chars().map(|character| encode_character(table, character)).collect(),
        }
    }

    /// Decodes the replacement text of a fix, which has bytes from the file or UTF-8 from a rule.
    pub(super) fn decode_replacement(&self, replacement: &[u8]) -> String {
        let replacement = replacement.strip_prefix(self.bom).unwrap_or(replacement);
        let Charset::SingleByte(table) = &self.charset else { return String::from_utf8_lossy(replacement).into() };
        let find_character = |byte: u8| table.iter().find(|entry| *entry.1 == byte).map(|entry| *entry.0);
        let is_from_file = replacement.iter().all(|&byte| byte.is_ascii() || find_character(byte).is_some());
        if !is_from_file && let Ok(text) = str::from_utf8(replacement) {
            return text.into();
        }
        let decode_byte = |byte: u8| if byte.is_ascii() { None } else { find_character(byte) };
        replacement.iter().map(|&byte| decode_byte(byte).unwrap_or(byte.into())).collect()
    }
}

/// Whether `new_bytes` is the UTF-8 form of the single-byte characters in `old_bytes`.
pub(super) fn is_conversion_to_utf8(old_bytes: &[u8], new_bytes: &[u8]) -> bool {
    let Ok(new_text) = str::from_utf8(new_bytes) else { return false };
    str::from_utf8(old_bytes).is_err()
        && !old_bytes.iter().chain(new_bytes).any(u8::is_ascii)
        && new_text.chars().count() == old_bytes.len()
}

fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..])
}

fn infer_charset(saved_bytes: &[u8], text: &str) -> Charset {
    if saved_bytes.is_ascii() {
        return Charset::Utf8;
    }
    let bytes = saved_bytes.iter().copied().filter(|byte| !byte.is_ascii());
    let characters = text.chars().filter(|character| !character.is_ascii());
    let is_aligned = bytes.clone().count() == characters.clone().count();
    let pairs = characters.zip(bytes);
    // An editor may also decode valid UTF-8 as Latin-1 or Windows-1252, which differ only below 0xA0.
    let is_latin1 = is_aligned && pairs.clone().all(|(character, byte)| byte < 0xA0 || character == char::from(byte));
    if !is_latin1 && str::from_utf8(saved_bytes).is_ok() {
        return Charset::Utf8;
    }
    let mut table = BTreeMap::new();
    if is_aligned {
        table.extend(pairs);
    }
    Charset::SingleByte(table)
}

fn encode_character(table: &BTreeMap<char, u8>, character: char) -> u8 {
    if character.is_ascii() {
        return character as u8;
    }
    table.get(&character).copied().unwrap_or(u8::try_from(character).unwrap_or(UNKNOWN_BYTE))
}
