//! Classifies the rows whose length differs from the width of the grid.

use super::alignment::MAX_EDIT_LENGTH;
use super::grid::{Grid, Row, RowDefect, RowDefectKind};
use crate::{Span, Text};

/// This many rows with the same defect have a common cause, such as an editor that trims lines.
const MIN_SYSTEMATIC_ROW_COUNT: usize = 3;

/// Splits the lines that hold several rows, in a grid with fewer than `height` rows, and returns a defect for each
/// row that it separated. `J` in Vim replaces the second line's indent with a space, and `gJ` changes neither line.
pub(super) fn split_joined_rows(text: &Text, rows: &mut Vec<Row>, width: usize, height: usize) -> Vec<RowDefect> {
    let mut missing_count = height.saturating_sub(rows.len());
    let long_row_count = rows.iter().filter(|row| row.span.len() > width).count();
    if missing_count == 0 || long_row_count > missing_count || !rows.iter().any(|row| row.span.len() == width) {
        return Vec::new();
    }
    // Many maps omit their last empty rows. In those, a small excess is more likely to have been typed.
    let min_excess = if long_row_count == missing_count { 1 } else { width.min(MAX_EDIT_LENGTH + 1) };
    let mut defects = Vec::new();
    for mut row in std::mem::take(rows) {
        while missing_count > 0 && row.span.len() >= width + min_excess {
            let rest = Span::new(row.span.start + width, row.span.end);
            let is_whole_rows = rest.len().is_multiple_of(width);
            let has_separator = text[rest][0] == b' ' && rest.len().is_multiple_of(width + 1);
            let is_unindented_row = rest.len() < width && !text.trim(rest).is_empty();
            if !(is_whole_rows || has_separator || is_unindented_row) {
                break;
            }
            rows.push(Row { span: Span::with_length(row.span.start, width), ..row });
            let separator = Span::with_length(rest.start, usize::from(has_separator && !is_whole_rows));
            row.span.start = separator.end;
            let kind = RowDefectKind::Joined { separator, lost_indent: width.saturating_sub(row.span.len()) };
            defects.push(RowDefect { index: rows.len(), kind });
            missing_count -= 1;
        }
        rows.push(row);
    }
    defects
}

/// The defects of the rows of `grid`, in order. `joins` are those that [`split_joined_rows`] returned.
pub(super) fn find_defects(
    text: &Text,
    grid: &Grid,
    stated_height: Option<usize>,
    joins: Vec<RowDefect>,
) -> Vec<RowDefect> {
    let rows = &grid.rows[..grid.height.min(grid.rows.len())];
    if joins.is_empty() && rows.iter().all(|row| row.span.len() == grid.width) {
        return Vec::new();
    }
    let classifier = Classifier::new(rows.iter().map(|row| &text[row.span]).collect(), grid.width);
    let surplus_count = stated_height.map_or(0, |height| rows.len().saturating_sub(height));
    let mut joins = joins.into_iter().peekable();
    let mut defects = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        if let Some(join) = joins.next_if(|join| join.index == index) {
            defects.push(join);
        } else if index > 0 && classifier.is_split(index - 1, surplus_count) {
            defects.push(RowDefect { index, kind: RowDefectKind::Continuation });
        } else if row.span.len() != grid.width && !classifier.is_split(index, surplus_count) {
            defects.push(RowDefect { index, kind: classifier.classify(index, surplus_count) });
        }
    }
    defects
}

struct Classifier<'a> {
    rows: Vec<&'a [u8]>,
    width: usize,
    /// The number of short rows that do not end in a space.
    trimmed_row_count: usize,
    /// Whether the lengths of those rows vary as they do after trimming, and not after editing a few columns.
    is_ragged: bool,
    has_trailing_space: bool,
    /// The number of long rows whose excess is all spaces.
    padded_row_count: usize,
}

impl<'a> Classifier<'a> {
    fn new(rows: Vec<&'a [u8]>, width: usize) -> Self {
        let trimmed_rows = rows.iter().filter(|row| row.len() < width && !row.ends_with(b" "));
        let mut trimmed_lengths: Vec<usize> = trimmed_rows.map(|row| row.len()).collect();
        let trimmed_row_count = trimmed_lengths.len();
        trimmed_lengths.sort_unstable();
        trimmed_lengths.dedup();
        let is_ragged = match trimmed_lengths[..] {
            [] => false,
            [length] => length == 0 && trimmed_row_count >= MIN_SYSTEMATIC_ROW_COUNT,
            _ => trimmed_row_count >= 2 * MIN_SYSTEMATIC_ROW_COUNT,
        };
        Self {
            width,
            trimmed_row_count,
            is_ragged,
            has_trailing_space: rows.iter().any(|row| row.ends_with(b" ")),
            padded_row_count: rows.iter().filter(|row| has_blank_excess(row, width)).count(),
            rows,
        }
    }

    /// Whether the row at `index` and the next are two parts of one row, and have complete rows around them.
    fn is_split(&self, index: usize, surplus_count: usize) -> bool {
        let Some([first, second]) = self.rows[index..].first_chunk() else { return false };
        let is_complete = |index: usize| self.rows.get(index).is_none_or(|row| row.len() == self.width);
        // The editor may have changed the indent of the second part.
        let content_length = first.len() + second.trim_ascii_start().len();
        surplus_count > 0
            && first.len() < self.width
            && second.len() != self.width
            && content_length <= self.width
            && is_complete(index.wrapping_sub(1))
            && is_complete(index + 2)
    }

    fn classify(&self, index: usize, surplus_count: usize) -> RowDefectKind {
        let row = self.rows[index];
        if row.iter().take(self.width).any(|&byte| byte == b'\t' || !byte.is_ascii()) {
            return RowDefectKind::UnknownCharacter;
        }
        if row.len() > self.width {
            return if self.is_padded(index) { RowDefectKind::TrailingSpaces } else { RowDefectKind::Long };
        }
        // Where empty rows were trimmed, they are indistinguishable from blank lines.
        if row.is_empty()
            && surplus_count > 0
            && (self.has_trailing_space || !self.is_ragged || surplus_count == self.trimmed_row_count)
        {
            return RowDefectKind::BlankLine;
        }
        if self.is_trimmed(index) { RowDefectKind::TrimmedSpaces } else { RowDefectKind::Short }
    }

    fn is_padded(&self, index: usize) -> bool {
        let row = self.rows[index];
        let is_systematic =
            self.padded_row_count >= MIN_SYSTEMATIC_ROW_COUNT && 2 * self.padded_row_count > self.rows.len();
        has_blank_excess(row, self.width)
            && (is_systematic || row[self.width - 1] != b' ' && self.has_neighbors(index, |row| !row.ends_with(b" ")))
    }

    fn is_trimmed(&self, index: usize) -> bool {
        let row = self.rows[index];
        if row.ends_with(b" ") || self.is_in_border(index) {
            return false;
        }
        self.width - row.len() > MAX_EDIT_LENGTH
            || self.trimmed_row_count >= MIN_SYSTEMATIC_ROW_COUNT
            || !self.has_trailing_space
                && (self.trimmed_row_count > 1 || !self.has_neighbors(index, |row| row.ends_with(b"x")))
    }

    /// Whether the map has a border on both sides, above and below the short row at `index`.
    fn is_in_border(&self, index: usize) -> bool {
        /// Deleting this many cells from the start of a row can remove its left-hand wall.
        const MAX_DELETED_COUNT: usize = 3;
        /// In a ragged grid, a border covers three quarters of the rows, and this many on each side of the row.
        const MIN_BORDER_LENGTH: usize = 3;
        let row = self.rows[index];
        let is_tunnel = row.starts_with(b" ") && self.width - row.len() > MAX_DELETED_COUNT;
        if is_tunnel || !self.has_neighbors(index, |row| !row.starts_with(b" ") && !row.ends_with(b" ")) {
            return false;
        }
        if !self.is_ragged {
            return true;
        }
        let nearby = index.saturating_sub(MIN_BORDER_LENGTH)..self.rows.len().min(index + MIN_BORDER_LENGTH + 1);
        let is_isolated = self.rows[nearby].iter().filter(|row| row.len() != self.width).count() == 1;
        is_isolated && !row.is_empty() && 4 * self.trimmed_row_count <= self.rows.len()
    }

    /// Whether the nearest complete rows above and below `index` satisfy `predicate`. One of them may be missing.
    fn has_neighbors(&self, index: usize, predicate: impl Fn(&[u8]) -> bool) -> bool {
        let is_complete = |row: &&&[u8]| row.len() == self.width;
        let above = self.rows[..index].iter().rfind(is_complete);
        let below = self.rows[index..].iter().find(is_complete);
        above.or(below).is_some() && above.into_iter().chain(below).all(|row| predicate(row))
    }
}

fn has_blank_excess(row: &[u8], width: usize) -> bool {
    row.len() > width && row[width..].trim_ascii().is_empty()
}
