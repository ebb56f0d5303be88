//! Completes keys, values and macro names outside the grid, and block characters inside it.

use maplint_formats::options::{OptionId, OptionKey, Value, Variant, value};
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::BLOCKS;
use maplint_formats::{Span, Target};

use super::block_description::describe_block;
use crate::features::{Completion, CompletionKind, Completions, Cursor, options};

/// Returns the completions at `cursor`.
pub(super) fn get_completions(map: &BlockMap, cursor: Cursor) -> Option<Completions> {
    let text = map.text();
    let offset = cursor.offset;
    if map.grid.find_index(offset).is_some() {
        // An automatic list would interrupt typing in the grid.
        return cursor.is_requested.then(|| Completions { span: Span::empty(offset), items: list_block_completions() });
    }
    let line = text.line_span(text.find_line_index(offset));
    let before = &text[Span::new(line.start, offset)];
    let after = &text[Span::new(offset, line.end)];
    if before.contains(&b'#') || is_in_multiline_text(map, offset) {
        return None;
    }
    let is_word_byte = |byte: &&u8| !byte.is_ascii_whitespace() && !matches!(byte, b':' | b'#');
    let prefix_length = before.iter().rev().take_while(is_word_byte).count();
    let suffix_length = after.iter().take_while(is_word_byte).count();
    let items = match before[..before.len() - prefix_length].trim_ascii() {
        [] if prefix_length > 0 || cursor.is_requested => {
            let has_colon = after[suffix_length..].trim_ascii_start().starts_with(b":");
            list_key_completions(map, has_colon)
        }
        b"expand:" => list_macro_completions(map),
        [key @ .., b':'] => options::list_value_completions(&map.options, OptionKey::from_bytes(key)),
        _ => return None,
    };
    Some(Completions { span: Span::new(offset - prefix_length, offset + suffix_length), items })
}

/// Whether `offset` is in a multiline value other than a macro body.
fn is_in_multiline_text(map: &BlockMap, offset: usize) -> bool {
    map.statements().iter().any(|statement| {
        let Some(multiline) = &statement.multiline else { return false };
        !statement.is_define && (multiline.content.start..=statement.span.end).contains(&offset)
    })
}

/// Lists the option names. Unless the line `has_colon`, each inserts a whole statement, and macro keywords follow.
fn list_key_completions(map: &BlockMap, has_colon: bool) -> Vec<Completion> {
    if has_colon {
        return options::list_name_completions(&map.options).map(|(_, item)| item).collect();
    }
    let mut items = Vec::new();
    for (variant, item) in options::list_name_completions(&map.options) {
        let name = variant.name();
        let snippet = format!("{name}: {}", format_value_snippet(map, variant));
        items.push(item.with_insert_text(format!("{name}: ")).with_snippet(snippet));
    }
    let define_snippet = "define: ${1:name} \\\\multiline: EndOfMacro\n$0\nEndOfMacro";
    items.push(create_keyword_completion("define", "names some settings").with_snippet(define_snippet));
    items.push(create_keyword_completion("expand", "applies a macro"));
    items
}

fn create_keyword_completion(keyword: &str, detail: &'static str) -> Completion {
    Completion::new(CompletionKind::Keyword, keyword).with_insert_text(format!("{keyword}: ")).with_detail(detail)
}

fn format_value_snippet(map: &BlockMap, variant: &Variant) -> String {
    if variant.name() == OptionId::MapData.name() {
        let rows = format_grid_snippet(map).unwrap_or_else(|| "$0".into());
        return format!("\\\\multiline: EndOfMapdata\n{rows}\nEndOfMapdata\n");
    }
    let (default, _) = value::parse_value(variant.default.as_bytes(), variant.value_type, map.options.target);
    match default {
        // A Boolean option is usually written to change its default, so the other value is first.
        Some(Value::Bool(is_on)) => format!("${{1|{},{}|}}", Value::Bool(!is_on), Value::Bool(is_on)),
        _ => format!("${{1:{}}}", variant.default),
    }
}

/// Formats an empty grid with a border wall and the final tab stop inside it, if `map` has a size but no grid.
fn format_grid_snippet(map: &BlockMap) -> Option<String> {
    if map.find_grid_statement().is_some() {
        return None;
    }
    let get_size = |id: OptionId| {
        map.options.find_setting(id)?;
        let size = map.options.get_number(id) as i64;
        (size > 2 && BlockMap::get_size_range(Target::XpilotClassic).contains(&size)).then_some(size as usize)
    };
    let width = get_size(OptionId::MapWidth)?;
    let height = get_size(OptionId::MapHeight)?;
    let wall = "x".repeat(width);
    let interior = " ".repeat(width - 2);
    Some(format!("{wall}\n{}x$0{interior}x\n{wall}", format!("x{interior}x\n").repeat(height - 3)))
}

fn list_macro_completions(map: &BlockMap) -> Vec<Completion> {
    let definitions = map.statements().iter().filter(|statement| statement.is_define);
    definitions
        .map(|statement| Completion::new(CompletionKind::Value, map.text().decode_lossy(statement.key)))
        .collect()
}

fn list_block_completions() -> Vec<Completion> {
    let mut items = Vec::new();
    for info in BLOCKS {
        let Some(character) = info.characters.get(..1) else { continue };
        let item = Completion::new(CompletionKind::Value, format!("{character} {}", info.name));
        items.push(item.with_insert_text(character).with_detail(info.effect).with_documentation(describe_block(info)));
    }
    items
}
