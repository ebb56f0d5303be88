//! Distinguishes an incomplete map from an unrelated file with the same extension.

use maplint_formats::Format;
use maplint_formats::options::{OptionKey, table};
use maplint_formats::text::BOM;

/// Like [`Format::is_unrelated_file`], but false for the start of a block map, which may lack an identifying option.
pub(super) fn is_foreign(file_name: &str, format: Format, content: &[u8]) -> bool {
    Format::is_unrelated_file(file_name, content) && !(format == Format::Xpilot && is_incomplete_header(content))
}

/// Whether `content` has only blank lines, comments, options and at most one partly typed key.
fn is_incomplete_header(content: &[u8]) -> bool {
    let mut has_partial_key = false;
    for line in content.strip_prefix(BOM).unwrap_or(content).split(|byte| b"\n\r".contains(byte)) {
        let line = line.trim_ascii();
        if line.is_empty() || line.starts_with(b"#") {
            continue;
        }
        match memchr::memchr(b':', line) {
            Some(colon_index) if matches!(OptionKey::from_bytes(&line[..colon_index]), OptionKey::Known { .. }) => {}
            None if !has_partial_key && is_key_prefix(line) => has_partial_key = true,
            _ => return false,
        }
    }
    true
}

fn is_key_prefix(word: &[u8]) -> bool {
    let variants = table::list_options()
        .iter()
        .flat_map(|option| Format::Xpilot.targets().iter().filter_map(move |&target| option.get_variant(target)));
    let mut prefixes = variants.filter_map(|variant| variant.name().as_bytes().get(..word.len()));
    prefixes.any(|prefix| prefix.eq_ignore_ascii_case(word))
}
