//! Converts between byte offsets and UTF-16 positions, independently of the server's implementation.

use maplint_formats::Span;
use serde_json::{Value, json};

use super::client::get_items;

pub fn offset_to_position(text: &str, offset: usize) -> Value {
    let prefix = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
    let last_line = prefix.rsplit('\n').next().unwrap();
    json!({ "line": prefix.matches('\n').count(), "character": last_line.encode_utf16().count() })
}

pub fn position_to_offset(text: &str, position: &Value) -> usize {
    let mut line_start = 0;
    for _ in 0..position["line"].as_u64().unwrap() {
        let line_end = line_start + text[line_start..].find(['\r', '\n']).unwrap();
        line_start = line_end + if text[line_end..].starts_with("\r\n") { 2 } else { 1 };
    }
    let code_units: Vec<u16> = text[line_start..].split(['\r', '\n']).next().unwrap().encode_utf16().collect();
    let column = position["character"].as_u64().unwrap() as usize;
    line_start + String::from_utf16(&code_units[..column]).unwrap().len()
}

pub fn range_to_span(text: &str, range: &Value) -> Span {
    Span::new(position_to_offset(text, &range["start"]), position_to_offset(text, &range["end"]))
}

/// Applies a list of `TextEdit`s. Panics unless they are sorted, disjoint and within `text`.
pub fn apply_lsp_edits(text: &str, edits: &Value) -> String {
    let mut result = String::new();
    let mut copied_end = 0;
    for edit in get_items(edits) {
        let span = range_to_span(text, &edit["range"]);
        result.extend([&text[copied_end..span.start], edit["newText"].as_str().unwrap()]);
        copied_end = span.end;
    }
    result + &text[copied_end..]
}
