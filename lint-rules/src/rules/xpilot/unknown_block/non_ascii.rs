//! Characters outside ASCII in the grid, where each byte is a block.

use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::grid::{Cell, END_OF_DATA, Row};

use super::adjacency::touches_solid;
use crate::rules::prelude::*;

/// The multiplication sign, the Cyrillic ha and the full block, all of which look like a wall.
const WALL_LOOKALIKES: [&str; 3] = ["\u{D7}", "\u{445}", "\u{2588}"];
const NO_BREAK_SPACE: &str = "\u{A0}";

/// One UTF-8 character, or one byte that is not UTF-8.
struct Character {
    span: Span,
    is_end_of_data: bool,
    replacement: Replacement,
    /// The replacement is a space where a wall is just as likely.
    is_ambiguous: bool,
}

/// The replacement for a character that returns the rest of the row to its columns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Replacement {
    Nothing,
    Wall,
    Space,
    /// The row has the right number of bytes, so it is not shifted.
    SpacePerByte,
}

/// Reports `cells`, which are in the order of the text.
pub(super) fn check(map: &BlockMap, cells: &[Cell], sink: &mut FindingSink) {
    let rows = cells.chunk_by(|a, b| a.position.y == b.position.y);
    let characters = rows.flat_map(|cells| decode_row(map, cells));
    let get_key = |character: &Character| (character.is_end_of_data, character.replacement, character.is_ambiguous);
    for group in sink.group_occurrences_by(characters, |character| character.span, get_key) {
        report_characters(&group, sink);
    }
}

/// Returns the characters that `cells`, the non-ASCII bytes of one row, consist of.
fn decode_row(map: &BlockMap, cells: &[Cell]) -> Vec<Character> {
    let text = map.text();
    let Some(Row { span: row, .. }) = map.grid.find_row(cells[0].offset) else { return Vec::new() };
    let column_count: usize =
        text[row].utf8_chunks().map(|chunk| chunk.valid().chars().count() + chunk.invalid().len()).sum();
    let ascii_count = text[row].iter().filter(|byte| byte.is_ascii()).count();

    let mut characters: Vec<Character> = Vec::new();
    for cell in cells {
        if characters.last().is_some_and(|last| last.span.contains(cell.offset)) {
            continue;
        }
        let chunk = text[Span::new(cell.offset, row.end.min(cell.offset + 4))].utf8_chunks().next();
        let byte_count = chunk.and_then(|chunk| chunk.valid().chars().next()).map_or(1, char::len_utf8);
        let span = Span::with_length(cell.offset, byte_count);
        let replacement = if ascii_count == map.grid.width {
            Replacement::Nothing
        } else if row.len() == map.grid.width && column_count < row.len() {
            Replacement::SpacePerByte
        } else if WALL_LOOKALIKES.iter().any(|wall| text[span] == *wall.as_bytes()) {
            Replacement::Wall
        } else {
            Replacement::Space
        };
        let is_ambiguous = matches!(replacement, Replacement::Space | Replacement::SpacePerByte)
            && !NO_BREAK_SPACE.as_bytes().ends_with(&text[span])
            && touches_solid(map, cell.position, byte_count);
        characters.push(Character { span, is_end_of_data: cell.byte == END_OF_DATA, replacement, is_ambiguous });
    }
    characters
}

fn report_characters(group: &Group<Character>, sink: &mut FindingSink) {
    let first = &group[0];
    let byte_count = first.span.len();
    let outcome = match first.replacement {
        _ if first.is_end_of_data => "byte 0xFF ends the grid, and all the rest is empty".into(),
        Replacement::Nothing if byte_count == 1 => "it is empty space, which shifts the rest of the row".into(),
        _ if byte_count == 1 => "it is empty space, and saved as UTF-8 it would shift the row".into(),
        Replacement::SpacePerByte => format!("in UTF-8 it is {byte_count} empty blocks"),
        _ => format!("in UTF-8 it is {byte_count} empty blocks, which shifts the rest of the row"),
    };
    let shifts_row = match first.replacement {
        Replacement::Nothing => true,
        Replacement::SpacePerByte => false,
        Replacement::Wall | Replacement::Space => byte_count > 1,
    };
    let severity = if first.is_end_of_data || shifts_row { Severity::Error } else { Severity::Warning };
    let replace_with = |block: &'static str| {
        let get_count = |character: &Character| {
            if character.replacement == Replacement::SpacePerByte { character.span.len() } else { 1 }
        };
        move || group.iter().map(move |character| Edit::replace(character.span, block.repeat(get_count(character))))
    };
    let message = format!("this non-ASCII character is not a block: {outcome}{}", group.format_remaining_count());
    let finding = sink.add_finding(severity, first.span, message);
    match first.replacement {
        Replacement::Nothing => finding.with_fix(Applicability::Unsafe, "Remove the character", replace_with("")),
        Replacement::Wall => finding.with_fix(Applicability::Unsafe, "Change to `x`", replace_with("x")),
        _ if first.is_ambiguous => finding
            .with_fix(Applicability::Manual, "Change to `x`", replace_with("x"))
            .with_fix(Applicability::Manual, "Change to a space", replace_with(" ")),
        _ => finding.with_fix(Applicability::Unsafe, "Change to a space", replace_with(" ")),
    };
}
