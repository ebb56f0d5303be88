//! The fixes for rows whose cells have shifted, because cells were typed into them or deleted from them.

use std::cell::OnceCell;
use std::ops::Range;

use maplint_formats::text::format_excerpt;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::alignment::RowAligner;
use maplint_formats::xpilot::blocks::contains_words;
use maplint_formats::xpilot::row_repair::{RowRepair, RowRepairs};
use maplint_formats::{Edit, EditHistory, Span};

use crate::message::format_count;
use crate::{Applicability, Fix};

/// Creates the fixes for the short and long rows of one map. The aligner is trained on first use.
pub(super) struct RowFixer<'a> {
    map: &'a BlockMap,
    edit_history: &'a EditHistory,
    aligner: OnceCell<RowAligner<'a>>,
}

impl<'a> RowFixer<'a> {
    pub(super) fn new(map: &'a BlockMap, edit_history: &'a EditHistory) -> Self {
        Self { map, edit_history, aligner: OnceCell::new() }
    }

    fn get_row(&self, index: usize) -> &'a [u8] {
        &self.map.text()[self.map.grid.rows[index].span]
    }

    /// Whether the nearest complete rows above and below the row at `index` end in a wall.
    pub(super) fn has_right_wall(&self, index: usize) -> bool {
        self.has_border(index, <[u8]>::last)
    }

    /// Whether `get_cell` gives a wall for the nearest complete rows above and below the row at `index`.
    fn has_border(&self, index: usize, get_cell: fn(&[u8]) -> Option<&u8>) -> bool {
        let is_complete = |&index: &usize| self.get_row(index).len() == self.map.grid.width;
        let above = (0..index).rfind(is_complete);
        let below = (index..self.map.grid.rows.len()).find(is_complete);
        above.or(below).is_some()
            && above.into_iter().chain(below).all(|index| get_cell(self.get_row(index)) == Some(&b'x'))
    }

    /// Returns the columns past the width of the row at `index`, if they are a comment.
    pub(super) fn find_comment(&self, index: usize) -> Option<Span> {
        let row = self.get_row(index);
        let excess = row.get(self.map.grid.width..)?.trim_ascii_start();
        (excess.starts_with(b"#") && contains_words(excess)).then_some(Span::new(self.map.grid.width, row.len()))
    }

    /// Creates the fixes for the adjacent rows at `indices`, the default first.
    pub(super) fn create_fixes(&self, indices: Range<usize>) -> Vec<Fix> {
        let repairs: Vec<RowRepairs> = indices.clone().map(|index| self.find_repairs(index)).collect();
        let is_certain = repairs.iter().all(|repairs| repairs.is_certain);
        let choice_count = repairs.iter().map(|repairs| repairs.choices.len()).min().unwrap_or(0);
        let mut fixes = Vec::new();
        for rank in 0..choice_count {
            let mut title = describe_repair(self.get_row(indices.start), &repairs[0].choices[rank]);
            if indices.len() > 1 {
                title += &format!(", and realign the {} below", format_count(indices.len() - 1, "row"));
            }
            let mut edits = Vec::new();
            for (row, repairs) in self.map.grid.rows[indices.clone()].iter().zip(&repairs) {
                let to_file_edit = |edit: &Edit| Edit::replace(edit.span.offset_by(row.span.start), edit.text.clone());
                edits.extend(repairs.choices[rank].edits.iter().map(to_file_edit));
            }
            let applicability = if is_certain && rank == 0 { Applicability::Unsafe } else { Applicability::Manual };
            fixes.push(Fix { title, applicability, edits });
        }
        fixes
    }

    fn find_repairs(&self, index: usize) -> RowRepairs {
        let grid = &self.map.grid;
        let row = self.get_row(index);
        if let Some(comment) = self.find_comment(index) {
            return RowRepairs { choices: vec![RowRepair::new(comment, [])], is_certain: true };
        }
        let edits = self.edit_history.find_row_edits(grid.rows[index].span, grid.width);
        if !edits.is_empty() {
            return RowRepairs::from_edits(row, &edits);
        }
        let create_aligner =
            || RowAligner::new((0..grid.rows.len()).map(|index| self.get_row(index)).collect(), grid.width, index);
        let mut repairs =
            RowRepairs::from_hypotheses(row, &self.aligner.get_or_init(create_aligner).locate_edit(index));
        repairs.is_certain |= repairs.choices.first().is_some_and(|repair| self.restores_border(index, repair));
        // The alignment relies on the adjacent rows, and on the line holding exactly one row.
        let is_complete = |index: usize| grid.rows.get(index).is_none_or(|row| row.span.len() == grid.width);
        repairs.is_certain &= is_complete(index.wrapping_sub(1)) && is_complete(index + 1);
        if repairs.choices.is_empty() {
            repairs.choices = self.list_repairs_at_row_end(index);
        }
        repairs
    }

    /// Whether the only block that `repair` adds to the row at `index` closes a gap in the left or right border.
    fn restores_border(&self, index: usize, repair: &RowRepair) -> bool {
        let row = self.get_row(index);
        let repaired_row = Edit::apply_all(row, &repair.edits);
        let restores_left =
            !row.starts_with(b"x") && repaired_row.starts_with(b"x") && self.has_border(index, <[u8]>::first);
        let restores_right = !row.ends_with(b"x") && repaired_row.ends_with(b"x") && self.has_right_wall(index);
        repair.get_inserted_bytes().trim_ascii() == b"x" && (restores_left || restores_right)
    }

    /// Lists the repairs for a row that could not be aligned.
    fn list_repairs_at_row_end(&self, index: usize) -> Vec<RowRepair> {
        let width = self.map.grid.width;
        let length = self.get_row(index).len();
        if length > width {
            return vec![RowRepair::new(Span::new(width, length), [])];
        }
        let padding = " ".repeat(width - length);
        let mut repairs = Vec::new();
        if self.has_right_wall(index) {
            repairs.push(RowRepair::new(Span::empty(length), [&padding[1..], "x"].concat()));
        }
        repairs.push(RowRepair::new(Span::empty(length), padding));
        repairs
    }
}

/// Formats a title that names every block that `repair` removes from `row` or inserts.
fn describe_repair(row: &[u8], repair: &RowRepair) -> String {
    let removed = repair.get_removed_bytes(row);
    let inserted = repair.get_inserted_bytes();
    let column = repair.edits.first().map_or(0, |edit| edit.span.start) + 1;
    if inserted.is_empty() {
        format!("Remove {} at column {column}", describe_cells(&removed))
    } else if removed.is_empty() {
        format!("Insert {} at column {column}", describe_cells(&inserted))
    } else {
        format!("Replace {} with {} at column {column}", describe_cells(&removed), describe_cells(&inserted))
    }
}

fn describe_cells(cells: &[u8]) -> String {
    let blocks = cells.trim_ascii();
    match cells.len() - blocks.len() {
        0 => format!("`{}`", format_excerpt(blocks)),
        space_count if blocks.is_empty() => format_count(space_count, "space"),
        space_count => format!("{} and `{}`", format_count(space_count, "space"), format_excerpt(blocks)),
    }
}
