//! Scores every single insertion or deletion that would explain a row's length.

use super::model::{ContextModel, Neighborhood, PADDING, PaddedRow};
use super::symbol::Symbol;

/// Candidates that cost this much more than the best one are discarded.
const COST_MARGIN: f64 = 14.0;
/// The number of partial restorations of a deletion that are kept after each cell.
const BEAM_WIDTH: usize = 6;

/// The last cells of a candidate row. The cost of a column depends on no others.
type Window = [Symbol; PADDING + 1];

/// An explanation of a row's length.
pub(super) struct Candidate {
    pub(super) column: usize,
    /// The cells that were deleted at `column`. Empty if cells were inserted there.
    pub(super) deleted: Vec<Symbol>,
    pub(super) cost: f64,
}

/// Scores candidates for a row between the two rows above it and the two below.
pub(super) struct RowScorer<'a> {
    pub(super) model: &'a ContextModel,
    /// Top row first.
    pub(super) above: [PaddedRow; 2],
    pub(super) below: [PaddedRow; 2],
    pub(super) width: usize,
}

/// The start of a candidate row.
#[derive(Clone)]
struct PartialRow {
    window: Window,
    column: usize,
    cost: f64,
}

impl RowScorer<'_> {
    /// The cost of the cells whose neighborhoods are completed by the candidate's cell in `column`.
    fn get_column_cost(&self, column: usize, window: &Window) -> f64 {
        // Each slice ends in `column`, like `window`, apart from the two cells that `above` needs on the right.
        let above = self.above.each_ref().map(|row| &row[column..]);
        let below = self.below.each_ref().map(|row| &row[column..]);
        let mut cost = 0.0;
        if column < self.width {
            cost += self.model.get_cost(Neighborhood::new(above[0], above[1], window, PADDING));
        }
        cost += self.model.get_cost(Neighborhood::new(window, below[0], below[1], PADDING - 1));
        if column >= 2 {
            let shifted_window = [Symbol::OUTSIDE, window[0], window[1], window[2], window[3], window[4]];
            let neighborhood = Neighborhood::new(
                &self.above[1][column - 1..],
                &shifted_window,
                &self.below[0][column - 1..],
                PADDING - 1,
            );
            cost += self.model.get_cost(neighborhood);
        }
        cost
    }

    fn append(&self, partial: &mut PartialRow, symbol: Symbol) {
        partial.window.rotate_left(1);
        partial.window[PADDING] = symbol;
        partial.cost += self.get_column_cost(partial.column, &partial.window);
        partial.column += 1;
    }

    /// The number of columns that have a cost. The row below lags two columns behind the candidate.
    fn get_column_count(&self) -> usize {
        self.width + 2
    }

    /// The probable candidates for the padded `row`, whose length differs from the grid's width.
    /// `get_insertion_cost` gives the prior cost of an insertion at a column.
    pub(super) fn find_candidates(&self, row: &[Symbol], get_insertion_cost: impl Fn(usize) -> f64) -> Vec<Candidate> {
        let length = row.len() - 2 * PADDING;
        let inserted_count = length.saturating_sub(self.width);
        let deleted_count = self.width.saturating_sub(length);
        let last_column = length.min(self.width);

        // Left of the edit, the row is aligned with the left edge of the grid.
        let mut prefixes = Vec::with_capacity(last_column + 1);
        let mut prefix = PartialRow { window: [Symbol::OUTSIDE; _], column: 0, cost: 0.0 };
        for column in 0..=last_column {
            prefixes.push(prefix.clone());
            self.append(&mut prefix, row[PADDING + column]);
        }

        // Right of the edit, it is aligned with the right edge.
        let mut suffix_costs = vec![0.0; self.get_column_count() + 1];
        for column in (deleted_count..self.get_column_count()).rev() {
            let window = row[column + inserted_count - deleted_count..].first_chunk().expect("the row is padded");
            suffix_costs[column] = suffix_costs[column + 1] + self.get_column_cost(column, window);
        }

        let get_junction_end = |column: usize| (column + deleted_count + PADDING).min(self.get_column_count());
        let get_lower_bound = |prefix: &PartialRow| prefix.cost + suffix_costs[get_junction_end(prefix.column)];
        prefixes.sort_by(|a, b| get_lower_bound(a).total_cmp(&get_lower_bound(b)));

        let mut candidates = Vec::new();
        let mut max_cost = f64::INFINITY;
        for prefix in prefixes {
            if get_lower_bound(&prefix) > max_cost {
                break;
            }
            let column = prefix.column;
            let junction_end = get_junction_end(column);
            let mut outer_cost = suffix_costs[junction_end];
            if inserted_count > 0 {
                outer_cost += get_insertion_cost(column);
            }
            for Restoration { mut partial, deleted } in self.restore_cells(prefix, deleted_count, max_cost - outer_cost)
            {
                for &symbol in &row[PADDING + column + inserted_count..][..junction_end - partial.column] {
                    self.append(&mut partial, symbol);
                }
                let cost = partial.cost + outer_cost;
                max_cost = max_cost.min(cost + COST_MARGIN);
                candidates.push(Candidate { column, deleted, cost });
            }
        }
        candidates.retain(|candidate| candidate.cost <= max_cost);
        candidates
    }

    /// The most probable ways to continue `prefix` with `count` cells, found by beam search.
    fn restore_cells(&self, prefix: PartialRow, count: usize, max_cost: f64) -> Vec<Restoration> {
        let mut beam = vec![Restoration { partial: prefix, deleted: Vec::new() }];
        for _ in 0..count {
            let mut extensions = Vec::new();
            for restoration in &beam {
                for symbol in Symbol::all() {
                    let mut partial = restoration.partial.clone();
                    self.append(&mut partial, symbol);
                    if partial.cost <= max_cost {
                        let deleted = [&restoration.deleted[..], &[symbol]].concat();
                        extensions.push(Restoration { partial, deleted });
                    }
                }
            }
            extensions.sort_by(|a, b| a.partial.cost.total_cmp(&b.partial.cost));
            extensions.truncate(BEAM_WIDTH);
            beam = extensions;
        }
        beam
    }
}

/// The start of a candidate row, which ends in the cells that are assumed to have been deleted.
struct Restoration {
    partial: PartialRow,
    deleted: Vec<Symbol>,
}
