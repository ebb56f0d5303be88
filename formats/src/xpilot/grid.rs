//! The rows of `mapData`, and their mapping to world positions.

use super::blocks::Block;
use super::syntax::Syntax;
use crate::{LoadMode, Span};

/// The game reads this byte as the end of the data.
pub const END_OF_DATA: u8 = 0xFF;

/// The largest width and height, in blocks, that the game accepts.
pub const MAX_SIZE: usize = 900;

/// The coordinates of a block, from the bottom left of the world. They sort in the order of object numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The column, from the left.
    pub x: i32,
    /// The row, from the bottom.
    pub y: i32,
}

impl std::fmt::Display for Position {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "({}, {})", self.x, self.y)
    }
}

/// One character of the grid that is part of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// The position in the world.
    pub position: Position,
    /// The character as written.
    pub byte: u8,
    /// The offset of `byte` in the text.
    pub offset: usize,
}

impl Cell {
    /// Returns the block that the character denotes.
    pub fn block(self) -> Block {
        Block::from_byte(self.byte)
    }

    /// Returns the span of the character.
    pub fn span(self) -> Span {
        Span::with_length(self.offset, 1)
    }
}

/// One written row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// The index of the line that contains the row.
    pub line: usize,
    /// The cells of the row, including any past the width of the grid.
    pub span: Span,
}

/// The cause of a row's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RowDefectKind {
    /// The row is on the same line as the row before it.
    Joined {
        /// The space that the editor put between the two rows, or an empty span.
        separator: Span,
        /// The number of leading spaces that the editor removed from the row.
        lost_indent: usize,
    },
    /// The row is the remainder of the row before it, which has a line break in it.
    Continuation,
    /// An empty line in a grid that has too many rows.
    BlankLine,
    /// The row lacks only its trailing spaces, which the game supplies.
    TrimmedSpaces,
    /// The row has only spaces past the width, which the game discards.
    TrailingSpaces,
    /// A tab or a non-ASCII character is the cause.
    UnknownCharacter,
    /// Cells were deleted from the row.
    Short,
    /// Cells were inserted into the row.
    Long,
}

/// A row that is not written as one line of the grid's width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RowDefect {
    /// The index in [`Grid::rows`].
    pub index: usize,
    /// The cause.
    pub kind: RowDefectKind,
}

impl RowDefectKind {
    /// Whether the game loads the intended row.
    pub fn is_harmless(self) -> bool {
        matches!(self, Self::TrimmedSpaces | Self::TrailingSpaces)
    }
}

/// The row and column of a written cell, counted from 0 at the top left, without the extra border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridIndex {
    /// The index in [`Grid::rows`].
    pub row: usize,
    /// The byte offset in the row.
    pub column: usize,
}

/// The value of `mapData`.
#[derive(Debug, Default)]
pub struct Grid {
    /// Every written row, top first, including any past `height`.
    pub rows: Vec<Row>,
    /// Options and comments between the rows. Only error recovery separates them from `rows`.
    pub non_grid_lines: Vec<Row>,
    /// The rows that are not one line of `width` cells, in order. Only error recovery finds them.
    pub defects: Vec<RowDefect>,
    /// The width in blocks, without the extra border.
    pub width: usize,
    /// The height in blocks, without the extra border.
    pub height: usize,
    /// 1 with `extraBorder`, otherwise 0.
    pub border: usize,
    /// Bases, goals, checkpoints, wormholes, attractors and unknown characters, in text order.
    pub special_cells: Vec<Cell>,
    /// Whether a long row has no line ending, so that the game searches for one past the end of its buffer.
    pub has_buffer_overrun: bool,
}

impl Grid {
    /// Splits the multiline `value` into rows.
    pub(super) fn split_rows(syntax: &Syntax, value: Span, load_mode: LoadMode) -> Vec<Row> {
        let text = &syntax.text;
        let lines = text.find_line_range(value);
        let mut rows = Vec::with_capacity(lines.len());
        for line in lines {
            let line_span = match load_mode {
                LoadMode::Recovered => text.line_content_span(line),
                LoadMode::Exact => text.line_span(line),
            };
            let start = line_span.start.max(value.start);
            if start < value.end {
                rows.push(Row { line, span: Span::new(start, line_span.end.clamp(start, value.end)) });
            }
        }
        rows
    }

    /// Sets `special_cells` and `has_buffer_overrun` from the rows of `value`. The size must be set.
    pub(super) fn load_cells(&mut self, syntax: &Syntax, value: Span, load_mode: LoadMode) {
        let text = &syntax.text;
        if load_mode == LoadMode::Exact {
            if memchr::memchr(END_OF_DATA, &text[value]).is_some() {
                self.split_at_end_of_data(syntax);
            }
            let mut loaded_rows = self.rows.iter().take(self.height);
            self.has_buffer_overrun = loaded_rows.any(|row| row.span.len() > self.width && row.span.end == value.end);
        }
        for (index, row) in self.rows.iter().enumerate().take(self.height) {
            let line = text.line_span(row.line);
            let loaded_span = Span::with_length(row.span.start, row.span.len().min(self.width));
            for &column in syntax.records[row.line].get_special_columns(&text[line]) {
                let offset = line.start + column as usize;
                if loaded_span.contains(offset) {
                    let position = self.get_position(index, offset - loaded_span.start);
                    self.special_cells.push(Cell { position, byte: text.bytes()[offset], offset });
                }
            }
        }
    }

    /// Applies [`END_OF_DATA`]. It ends the grid, except past the width of a row, where it starts the next row.
    fn split_at_end_of_data(&mut self, syntax: &Syntax) {
        for mut row in std::mem::take(&mut self.rows) {
            while let Some(column) = memchr::memchr(END_OF_DATA, &syntax.text[row.span]) {
                self.rows.push(Row { span: Span::with_length(row.span.start, column), ..row });
                if column <= self.width {
                    return;
                }
                row.span.start += column + 1;
            }
            self.rows.push(row);
        }
    }

    /// Returns the width in blocks, including the extra border.
    pub fn world_width(&self) -> usize {
        self.width + 2 * self.border
    }

    /// Returns the height in blocks, including the extra border.
    pub fn world_height(&self) -> usize {
        self.height + 2 * self.border
    }

    /// Returns the world position of the zero-based `row` and `column`.
    pub fn get_position(&self, row: usize, column: usize) -> Position {
        Position { x: (column + self.border) as i32, y: (self.height + self.border) as i32 - 1 - row as i32 }
    }

    /// Returns the row and column of `position`, which must be inside the extra border.
    pub fn get_index(&self, position: Position) -> GridIndex {
        GridIndex {
            row: self.height + self.border - 1 - position.y as usize,
            column: position.x as usize - self.border,
        }
    }

    /// Returns the row and column at the text `offset`. The end of a row counts as part of it.
    pub fn find_index(&self, offset: usize) -> Option<GridIndex> {
        let row = self.rows.partition_point(|row| row.span.end < offset);
        let column = offset.checked_sub(self.rows.get(row)?.span.start)?;
        Some(GridIndex { row, column })
    }

    /// Returns the row that contains the text `offset`, or ends at it.
    pub fn find_row(&self, offset: usize) -> Option<Row> {
        self.find_index(offset).map(|index| self.rows[index.row])
    }

    /// Returns the text offset of the block at `position`, or `None` if that block is not written.
    pub fn get_offset(&self, position: Position) -> Option<usize> {
        let column = usize::try_from(position.x - self.border as i32).ok()?;
        let row = usize::try_from((self.height + self.border) as i32 - 1 - position.y).ok()?;
        if column >= self.width || row >= self.height {
            return None;
        }
        let span = self.rows.get(row)?.span;
        (column < span.len()).then_some(span.start + column)
    }
}
