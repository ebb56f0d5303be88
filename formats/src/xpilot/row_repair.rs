//! Repairs that restore the width of an edited row, so that the rest of the row returns to its columns.

use super::alignment::{Hypothesis, RowEdit};
use super::blocks::Block;
use crate::{Edit, Span};

/// A repair is certain only if it is at least this likely to be the right one.
const MIN_POSITION_PROBABILITY: f64 = 0.5;
/// If it also adds or removes walls, the author must be this likely to have deleted or typed exactly those.
/// The value is high because the model underestimates how irregular a map can be.
const MIN_WALL_PROBABILITY: f64 = 0.9998;
/// Less likely repairs are not offered.
const MIN_CHOICE_PROBABILITY: f64 = 0.02;
const MAX_CHOICE_COUNT: usize = 4;

/// A change that gives a row the width of the grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowRepair {
    /// In order, with spans relative to the start of the row.
    pub edits: Vec<Edit>,
}

impl RowRepair {
    /// Replaces `span` of the row with `bytes`.
    pub fn new(span: Span, bytes: impl Into<Vec<u8>>) -> Self {
        Self { edits: vec![Edit::replace(span, bytes)] }
    }

    /// The characters that the repair removes from `row`.
    pub fn get_removed_bytes(&self, row: &[u8]) -> Vec<u8> {
        self.edits.iter().flat_map(|edit| &row[edit.span.range()]).copied().collect()
    }

    /// The characters that the repair inserts.
    pub fn get_inserted_bytes(&self) -> Vec<u8> {
        self.edits.iter().flat_map(|edit| &edit.text).copied().collect()
    }

    /// The characters other than empty space that the repair removes from `row` or inserts.
    fn get_changed_blocks(&self, row: &[u8]) -> Vec<u8> {
        let mut bytes = [self.get_removed_bytes(row), self.get_inserted_bytes()].concat();
        bytes.retain(|&byte| !matches!(Block::from_byte(byte), Block::Empty | Block::Unknown));
        bytes
    }

    fn apply(&self, row: &[u8]) -> Vec<u8> {
        Edit::apply_all(row, &self.edits)
    }
}

/// The repairs for one row, the best first.
#[derive(Clone, Debug, Default)]
pub struct RowRepairs {
    /// The alternatives, by descending probability.
    pub choices: Vec<RowRepair>,
    /// Whether the first choice can be applied without asking.
    pub is_certain: bool,
}

impl RowRepairs {
    /// The repairs for the `edits` that the author made to `row`, which are in order.
    /// The first keeps what was typed or deleted, and takes the difference from the empty space beside it.
    pub fn from_edits(row: &[u8], edits: &[RowEdit]) -> Self {
        let mut repairs = Self { choices: Vec::new(), is_certain: true };
        for strategy in [Strategy::KeepBlocks, Strategy::Overwrite, Strategy::Undo] {
            let mut repair = RowRepair::default();
            let mut start = 0;
            for (index, edit) in edits.iter().enumerate() {
                let end = edits.get(index + 1).map_or(row.len(), |next| next.inserted.start);
                repair.edits.extend(compensate_edit(row, edit, Span::new(start, end), strategy).edits);
                start = repair.edits.last().map_or(start, |last| last.span.end).max(edit.inserted.end);
            }
            if repairs.choices.iter().all(|choice| choice.apply(row) != repair.apply(row)) {
                repairs.choices.push(repair);
            }
        }
        repairs
    }

    /// The repairs for the `hypotheses` of how `row` was edited.
    pub fn from_hypotheses(row: &[u8], hypotheses: &[Hypothesis]) -> Self {
        let mut candidates: Vec<Candidate> = Vec::new();
        for hypothesis in hypotheses {
            let repair = repair_inferred_edit(row, &hypothesis.edit);
            let result = repair.apply(row);
            let is_undo =
                result == compensate_edit(row, &hypothesis.edit, Span::new(0, row.len()), Strategy::Undo).apply(row);
            match candidates.iter_mut().find(|candidate| candidate.result == result) {
                Some(candidate) => candidate.probability += hypothesis.probability,
                None => candidates.push(Candidate { repair, result, is_undo, probability: hypothesis.probability }),
            }
        }
        candidates.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        let is_certain = is_first_candidate_certain(row, &candidates);
        let likely = candidates.into_iter().filter(|candidate| candidate.probability >= MIN_CHOICE_PROBABILITY);
        Self { choices: likely.take(MAX_CHOICE_COUNT).map(|candidate| candidate.repair).collect(), is_certain }
    }
}

struct Candidate {
    repair: RowRepair,
    /// The row after the repair.
    result: Vec<u8>,
    /// Whether the repair reverts the most probable edit that leads to it.
    is_undo: bool,
    probability: f64,
}

fn is_first_candidate_certain(row: &[u8], candidates: &[Candidate]) -> bool {
    let Some(best) = candidates.first() else { return false };
    if best.probability < MIN_POSITION_PROBABILITY {
        return false;
    }
    let blocks = best.repair.get_changed_blocks(row);
    if blocks.is_empty() {
        return true;
    }
    let is_agreeing = |candidate: &&Candidate| candidate.is_undo && candidate.repair.get_changed_blocks(row) == blocks;
    let probability: f64 = candidates.iter().filter(is_agreeing).map(|candidate| candidate.probability).sum();
    let inserts_only_walls = best
        .repair
        .get_inserted_bytes()
        .iter()
        .all(|&byte| matches!(Block::from_byte(byte), Block::Wall | Block::Empty));
    inserts_only_walls && probability >= MIN_WALL_PROBABILITY
}

/// Reverts `edit` if that removes no intentional block, and otherwise compensates for it.
fn repair_inferred_edit(row: &[u8], edit: &RowEdit) -> RowRepair {
    let inserted = Span::new(edit.inserted.start, edit.inserted.end);
    if inserted.is_empty() {
        // The model predicts only the class of a deleted object, so its cell is left empty.
        let restore = |&byte: &u8| if is_terrain(byte) { byte } else { get_empty_byte(row) };
        return RowRepair::new(inserted, edit.deleted.iter().map(restore).collect::<Vec<u8>>());
    }
    // A typed wall is indistinguishable from the equal ones beside it, so the side on which to extend it is unknown.
    let is_repeat = inserted.start > 0
        && is_terrain(row[inserted.start - 1])
        && row[inserted.range()].iter().all(|&byte| byte == row[inserted.start - 1]);
    let has_no_block = row[inserted.range()].iter().all(|&byte| Block::from_byte(byte) == Block::Unknown);
    let strategy = if is_repeat || has_no_block { Strategy::Undo } else { Strategy::KeepBlocks };
    compensate_edit(row, edit, Span::new(0, row.len()), strategy)
}

fn is_terrain(byte: u8) -> bool {
    matches!(Block::from_byte(byte), Block::Wall | Block::Slope(_) | Block::Decoration(_) | Block::Friction)
}

#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    /// Removes the least valuable cells in and beside the inserted text, or blanks the deleted cells.
    KeepBlocks,
    /// Removes the cells after the inserted text, as an editor does in overtype mode.
    Overwrite,
    Undo,
}

/// Cancels the change in length that `edit` made to `row`, changing only columns in `bounds`.
fn compensate_edit(row: &[u8], edit: &RowEdit, bounds: Span, strategy: Strategy) -> RowRepair {
    let inserted = Span::new(edit.inserted.start, edit.inserted.end);
    if strategy == Strategy::Undo {
        return RowRepair::new(inserted, edit.deleted.clone());
    }
    let Some(excess) = inserted.len().checked_sub(edit.deleted.len()) else {
        let padding = vec![get_empty_byte(row); edit.deleted.len() - inserted.len()];
        return RowRepair::new(Span::empty(inserted.end), padding);
    };
    if strategy == Strategy::Overwrite && inserted.end + excess <= bounds.end {
        return RowRepair::new(Span::with_length(inserted.end, excess), []);
    }

    // `after` grows from the end of the inserted text in both directions, and `before` grows to its left.
    let mut before = Span::empty(inserted.start);
    let mut after = Span::empty(inserted.end);
    for _ in 0..excess {
        let right = (after.end < bounds.end).then(|| get_cell_value(row, after.end));
        let left = (before.start > bounds.start).then(|| get_cell_value(row, before.start - 1));
        let typed = get_typed_value(row[after.start - 1]);
        if right.is_some_and(|right| right <= typed && left.is_none_or(|left| right <= left)) {
            after.end += 1;
        } else if left.is_some_and(|left| left < typed) {
            before.start -= 1;
        } else {
            after.start -= 1;
        }
    }
    RowRepair { edits: [before, after].into_iter().filter(|span| !span.is_empty()).map(Edit::delete).collect() }
}

/// What is lost by removing a cell, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CellValue {
    Empty,
    TypedWall,
    Wall,
    TypedObject,
    /// A slope, an object or a wall at the edge of the grid.
    Structural,
}

fn get_cell_value(row: &[u8], column: usize) -> CellValue {
    match Block::from_byte(row[column]) {
        Block::Empty => CellValue::Empty,
        Block::Wall if column > 0 && column + 1 < row.len() => CellValue::Wall,
        _ => CellValue::Structural,
    }
}

fn get_typed_value(byte: u8) -> CellValue {
    match Block::from_byte(byte) {
        Block::Empty => CellValue::Empty,
        Block::Wall => CellValue::TypedWall,
        _ => CellValue::TypedObject,
    }
}

/// The character that `row` uses for empty space.
fn get_empty_byte(row: &[u8]) -> u8 {
    if row.contains(&b'.') && !row.contains(&b' ') { b'.' } else { b' ' }
}
