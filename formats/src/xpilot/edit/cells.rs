//! Writes cells, rows and columns. Row and column indices count from the top left of the written grid.

use super::statements::set_option;
use crate::options::OptionId;
use crate::xpilot::grid::{Cell, Row};
use crate::xpilot::map::BlockMap;
use crate::{Edit, Span, Text};

/// Replaces the character of `cell` with `byte`.
pub fn set_cell(cell: Cell, byte: u8) -> Edit {
    Edit::replace(cell.span(), [byte])
}

/// Inserts a copy of `column` and increments `mapWidth`.
pub fn duplicate_column(map: &BlockMap, column: usize) -> Vec<Edit> {
    let mut edits = set_option(map, OptionId::MapWidth, map.grid.width + 1);
    edits.extend(iter_column_spans(map, column).map(|span| Edit::insert(span.start, &map.text()[span])));
    edits
}

/// Deletes `column` and decrements `mapWidth`.
pub fn delete_column(map: &BlockMap, column: usize) -> Vec<Edit> {
    let mut edits = set_option(map, OptionId::MapWidth, map.grid.width - 1);
    edits.extend(iter_column_spans(map, column).map(Edit::delete));
    edits
}

/// Iterates over the span of `column` in each row that is long enough to have it.
fn iter_column_spans(map: &BlockMap, column: usize) -> impl Iterator<Item = Span> {
    let rows = map.grid.rows.iter().filter(move |row| column < row.span.len());
    rows.map(move |row| Span::with_length(row.span.start + column, 1))
}

/// Inserts a copy of the row at `row_index` and increments `mapHeight`.
pub fn duplicate_row(map: &BlockMap, row_index: usize) -> Vec<Edit> {
    let text = map.text();
    let line = map.grid.rows[row_index].line;
    let mut edits = set_option(map, OptionId::MapHeight, map.grid.height + 1);
    edits.push(text.insert_line(line, &text[text.line_content_span(line)]));
    edits
}

/// Deletes the row at `row_index` and decrements `mapHeight`.
pub fn delete_row(map: &BlockMap, row_index: usize) -> Vec<Edit> {
    let mut edits = set_option(map, OptionId::MapHeight, map.grid.height - 1);
    edits.push(map.text().delete_line(map.grid.rows[row_index].line));
    edits
}

/// Inserts `count` rows of spaces after `row`. `mapHeight` does not change.
pub fn append_empty_rows(map: &BlockMap, row: Row, count: usize) -> Vec<Edit> {
    vec![map.text().insert_line(row.line + 1, " ".repeat(map.grid.width)); count]
}

/// Appends spaces to a short `row`, up to the width of the grid.
pub fn pad_row(map: &BlockMap, row: Row) -> Edit {
    Edit::insert(row.span.end, " ".repeat(map.grid.width - row.span.len()))
}

/// Replaces `separator` with a line ending and `indent` spaces.
pub fn split_row(text: &Text, separator: Span, indent: usize) -> Edit {
    Edit::replace(separator, [text.detect_line_ending(), &" ".repeat(indent)].concat())
}

/// Joins the row at `row_index` to the row before it, with as many spaces between them as the grid's width requires.
pub fn join_row(map: &BlockMap, row_index: usize) -> Edit {
    let first_part = map.grid.rows[row_index - 1].span;
    let second_part = map.grid.rows[row_index].span;
    let content_length = map.text()[second_part].trim_ascii_start().len();
    let padding = " ".repeat(map.grid.width - first_part.len() - content_length);
    Edit::replace(Span::new(first_part.end, second_part.end - content_length), padding)
}
