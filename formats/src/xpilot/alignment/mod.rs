//! Locates the edit that made a row too long or too short, by aligning the row with its neighbors.

mod model;
mod search;
mod symbol;

use std::collections::BTreeMap;
use std::ops::Range;

use model::{ContextModel, PADDING, PaddedRow, pad_row};
use search::RowScorer;
use symbol::Symbol;

use super::blocks::Block;

/// The largest difference in length that is explained by one insertion or deletion.
pub const MAX_EDIT_LENGTH: usize = 16;
/// Training on more cells than this takes longer and does not make the model better.
const MAX_TRAINING_CELL_COUNT: usize = 40_000;
/// The prior probability of a gap of one row in a border. A small grid has too few rows to teach the model this.
const BORDER_GAP_PROBABILITY: f64 = 0.01;
/// How much more likely a row is to lose all its trailing spaces than to lose cells at another given column.
const TRIMMING_ODDS: f64 = 20.0;

/// An edit that changed the length of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowEdit {
    /// The columns of the row that the edit inserted.
    pub inserted: Range<usize>,
    /// The characters that they replaced.
    pub deleted: Vec<u8>,
}

/// An edit that may have happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Hypothesis {
    /// The insertion or deletion.
    pub edit: RowEdit,
    /// The posterior probability of `edit`, from 0 to 1.
    pub probability: f64,
}

/// Aligns rows of the wrong length with the other rows of a grid.
pub struct RowAligner<'a> {
    rows: Vec<&'a [u8]>,
    width: usize,
    model: ContextModel,
}

impl<'a> RowAligner<'a> {
    /// Trains on those of `rows` that have `width` cells, around the row at `center_index`.
    pub fn new(rows: Vec<&'a [u8]>, width: usize, center_index: usize) -> Self {
        let row_count = (MAX_TRAINING_CELL_COUNT / width).min(rows.len());
        let start = center_index.saturating_sub(row_count / 2).min(rows.len() - row_count);

        // The rows outside the grid are included, so that the model learns the top and bottom borders.
        let first = if start == 0 { -2 } else { start.cast_signed() };
        let end = start + row_count + if start + row_count == rows.len() { 2 } else { 0 };
        let mut aligner = Self { rows, width, model: ContextModel::default() };
        let mut consecutive_rows = Vec::new();
        for index in first..end.cast_signed() {
            match aligner.get_complete_row(index) {
                Some(row) => consecutive_rows.push(row),
                None => aligner.model.train(&std::mem::take(&mut consecutive_rows)),
            }
        }
        aligner.model.train(&consecutive_rows);
        aligner
    }

    /// The row at `index`, which may be outside the grid. `None` if it has the wrong length.
    fn get_complete_row(&self, index: isize) -> Option<PaddedRow> {
        match self.rows.get(index.cast_unsigned()) {
            Some(row) if row.len() == self.width => Some(pad_row(row)),
            Some(_) => None,
            None => Some(vec![Symbol::OUTSIDE; self.width + 2 * PADDING]),
        }
    }

    /// The two nearest rows of the right length from `index` in the direction of `step`, nearest first.
    fn find_neighbors(&self, index: usize, step: isize) -> [PaddedRow; 2] {
        let mut index = index.cast_signed();
        std::array::from_fn(|_| {
            loop {
                index += step;
                if let Some(row) = self.get_complete_row(index) {
                    return row;
                }
            }
        })
    }

    fn create_scorer(&self, index: usize) -> RowScorer<'_> {
        let mut above = self.find_neighbors(index, -1);
        above.reverse();
        RowScorer { model: &self.model, above, below: self.find_neighbors(index, 1), width: self.width }
    }

    /// The edits that explain the length of the row at `index`, the most probable first.
    /// Edits that turn the same original row into this one are merged, and the rightmost stands for them.
    pub fn locate_edit(&self, index: usize) -> Vec<Hypothesis> {
        let row = self.rows[index];
        if row.len().abs_diff(self.width) > MAX_EDIT_LENGTH {
            return Vec::new();
        }
        let inserted_count = row.len().saturating_sub(self.width);
        let scorer = self.create_scorer(index);
        let candidates =
            scorer.find_candidates(&pad_row(row), |column| get_insertion_cost(row, column..column + inserted_count));
        let min_cost = candidates.iter().map(|candidate| candidate.cost).fold(f64::INFINITY, f64::min);
        let mut by_original_row: BTreeMap<Vec<u8>, Hypothesis> = BTreeMap::new();
        let mut total_weight = 0.0;
        for candidate in candidates {
            let inserted = candidate.column..candidate.column + inserted_count;
            let deleted: Vec<u8> = candidate.deleted.into_iter().map(Symbol::to_byte).collect();
            let original_row = [&row[..inserted.start], &deleted, &row[inserted.end..]].concat();
            let gap_count = count_border_gaps(&pad_row(&original_row), &scorer);
            let mut weight = (min_cost - candidate.cost).exp() * BORDER_GAP_PROBABILITY.powi(gap_count);
            if !row.ends_with(b" ") && original_row.trim_ascii_end() == row {
                weight *= TRIMMING_ODDS;
            }
            total_weight += weight;
            let edit = RowEdit { inserted, deleted };
            let hypothesis =
                by_original_row.entry(original_row).or_insert(Hypothesis { edit: edit.clone(), probability: 0.0 });
            hypothesis.probability += weight;
            if edit.inserted.start > hypothesis.edit.inserted.start {
                hypothesis.edit = edit;
            }
        }
        let mut hypotheses: Vec<Hypothesis> = by_original_row.into_values().collect();
        for hypothesis in &mut hypotheses {
            hypothesis.probability /= total_weight;
        }
        hypotheses.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        hypotheses
    }
}

/// The number of edges of the grid at which the rows above and below have a wall and the padded `row` has none.
fn count_border_gaps(row: &[Symbol], scorer: &RowScorer) -> i32 {
    let mut gap_count = 0;
    for index in [PADDING, PADDING + scorer.width - 1] {
        let has_wall = |row: &[Symbol]| row[index].to_byte() == b'x';
        if has_wall(&scorer.above[1]) && has_wall(&scorer.below[0]) && !has_wall(row) {
            gap_count += 1;
        }
    }
    gap_count
}

/// The negative logarithm of the prior odds that someone typed the `inserted` columns of `row`.
fn get_insertion_cost(row: &[u8], inserted: Range<usize>) -> f64 {
    // The only characters in a row that are not blocks are almost certainly the typed ones.
    let is_unknown = |&byte: &u8| Block::from_byte(byte) == Block::Unknown;
    if row[inserted.clone()].iter().all(is_unknown)
        && row.iter().filter(|byte| is_unknown(byte)).count() == inserted.len()
    {
        return -(row.len() as f64).ln() * 2.0;
    }
    let mut probability: f64 = 1.0;
    for column in inserted.clone() {
        let byte = row[column];
        let is_repeat = column > 0 && row[column - 1] == byte;
        probability *= match byte {
            _ if is_repeat && column > inserted.start => 0.8,
            b' ' | b'x' if column > inserted.start => 0.05,
            _ if column > inserted.start => 0.01,
            b' ' => 0.5,
            b'x' => 0.3,
            _ if is_repeat => 0.1,
            _ => 0.01,
        };
    }
    -probability.ln()
}
