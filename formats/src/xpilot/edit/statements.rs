//! Writes options, macro expansions and the lines around the grid.

use std::fmt::Display;

use crate::options::{OptionId, Setting};
use crate::xpilot::map::BlockMap;
use crate::xpilot::statement::{MULTILINE, MultilineValue, Statement};
use crate::{Edit, Span, Text};

/// The delimiter of the grid in a new map.
const GRID_DELIMITER: &str = "EndOfMapdata";

/// Sets the option `id` to `value`, on a new line above the grid if the map does not set it.
///
/// Every setting of the option changes, because the two targets differ in which duplicate takes effect.
pub fn set_option(map: &BlockMap, id: OptionId, value: impl Display) -> Vec<Edit> {
    let mut edits = Vec::new();
    if map.options.find_setting(id).is_none() {
        edits.push(insert_above_grid(map, format!("{id}: {value}")));
    }
    for setting in &map.options.settings {
        if setting.name.get_option() == Some(id.info()) {
            edits.push(replace_value(map.text(), setting, &value));
        }
    }
    // A value that is expanded as a macro can contain another setting of the same option.
    edits.sort_by_key(|edit| edit.span.start);
    edits.dedup_by(|inner, outer| inner.span.start < outer.span.end);
    edits
}

fn replace_value(text: &Text, setting: &Setting, value: impl Display) -> Edit {
    // A multiline value must keep its line ending, or its delimiter would no longer be on a line of its own.
    let is_multiline = setting.value_span.is_empty() || text[setting.value_span].ends_with(b"\n");
    let line_ending = if is_multiline { text.detect_line_ending() } else { "" };
    Edit::replace(setting.value_span, format!("{value}{line_ending}"))
}

/// Inserts a line of `content` before the `mapData` line, or at the start of a map that has no grid.
fn insert_above_grid(map: &BlockMap, content: impl AsRef<[u8]>) -> Edit {
    let grid_offset = map.options.find_setting(OptionId::MapData).map_or(0, |grid| grid.key_span.start);
    map.text().insert_line(map.text().find_line_index(grid_offset), content)
}

/// Moves `line` to just before the `mapData` line.
pub fn move_above_grid(map: &BlockMap, line: usize) -> [Edit; 2] {
    let text = map.text();
    [insert_above_grid(map, &text[text.line_content_span(line)]), text.delete_line(line)]
}

/// Writes `value` after the colon of a `statement` that has no value.
pub fn append_value(statement: &Statement, value: impl Display) -> Edit {
    Edit::insert(statement.span.end, format!(" {value}"))
}

/// Replaces the `separator` between a key and its value with a colon.
pub fn insert_colon(separator: Span) -> Edit {
    Edit::replace(separator, ": ")
}

/// Makes the rest of the line from `offset` a comment.
pub fn comment_out(offset: usize) -> Edit {
    Edit::insert(offset, "# ")
}

/// Replaces an `expand` statement that has a comma-separated list with one statement for each name.
pub fn split_expand_list(text: &Text, statement: &Statement) -> Edit {
    let list = text.decode_lossy(statement.value);
    let names: Vec<&str> = list.split(',').map(str::trim).collect();
    Edit::replace(statement.value, names.join(&format!("{}expand: ", text.detect_line_ending())))
}

/// Inserts the delimiter of `multiline` before `line`, which may be one past the last line.
pub fn insert_delimiter(text: &Text, multiline: &MultilineValue, line: usize) -> Edit {
    text.insert_line(line, &text[multiline.delimiter])
}

/// Formats the line that starts a grid that ends at `delimiter`, without a line ending.
pub fn format_grid_header(delimiter: &[u8]) -> Vec<u8> {
    [OptionId::MapData.name().as_bytes(), b": ", MULTILINE, b" ", delimiter].concat()
}

/// Formats a whole map: a one-line `comment`, the `options` by name, the size of the grid, and its ASCII `rows`.
pub fn format_map(
    comment: &str,
    options: impl IntoIterator<Item = (impl Display, impl Display)>,
    rows: &[Vec<u8>],
) -> String {
    let mut lines = vec![format!("# {comment}")];
    lines.extend(options.into_iter().map(|(name, value)| format!("{name}: {value}")));
    lines.push(format!("{}: {}", OptionId::MapWidth, rows.first().map_or(0, Vec::len)));
    lines.push(format!("{}: {}", OptionId::MapHeight, rows.len()));
    lines.push(String::new());
    lines.push(String::from_utf8_lossy(&format_grid_header(GRID_DELIMITER.as_bytes())).into_owned());
    lines.extend(rows.iter().map(|row| String::from_utf8_lossy(row).into_owned()));
    lines.push(GRID_DELIMITER.into());
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Compression, LoadMode, Target};

    fn set_width(source: &str, target: Target) -> String {
        let syntax = Arc::new(crate::xpilot::parse(Text::new(source.into())));
        let map = BlockMap::load(&syntax, target, Compression::Plain, LoadMode::Recovered);
        String::from_utf8(Edit::apply_all(source.as_bytes(), &set_option(&map, OptionId::MapWidth, 7))).unwrap()
    }

    #[test]
    fn writes_every_setting_under_both_targets() {
        for target in [Target::XpilotClassic, Target::XpilotNg] {
            assert_eq!(set_width("mapWidth: 3\nmapwidth: 4 # four\n", target), "mapWidth: 7\nmapwidth: 7 # four\n");
        }
    }

    #[test]
    fn keeps_the_delimiter_of_a_multiline_value_on_its_own_line() {
        let actual = set_width("mapWidth: \\multiline: END\n3\nEND\n", Target::XpilotClassic);
        assert_eq!(actual, "mapWidth: \\multiline: END\n7\nEND\n");
    }
}
