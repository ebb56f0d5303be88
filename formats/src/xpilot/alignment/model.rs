//! A context model of a grid, as in lossless image compression.
//!
//! It predicts a cell from the cells above it and to its left. It is trained on the rows of one map, so it learns that
//! map's slopes, ledges and borders.

use foldhash::HashMap;

use super::symbol::Symbol;
use crate::xpilot::blocks::{Heading, Mirror};

/// The number of [`Symbol::OUTSIDE`] cells at each end of a [`PaddedRow`].
pub(super) const PADDING: usize = 4;
/// The numbers of context cells that the model keeps statistics for.
const ORDERS: [u32; 4] = [2, 4, 7, 11];

/// The number of observations that the next lower order counts as. A high value makes the model less certain.
const SMOOTHING_COUNT: f64 = 10.0;

/// The symbols of a row, between two runs of [`PADDING`].
pub(super) type PaddedRow = Vec<Symbol>;

pub(super) fn pad_row(row: &[u8]) -> PaddedRow {
    static SYMBOLS: [Symbol; 256] = {
        let mut symbols = [Symbol::EMPTY; 256];
        let mut byte = 0;
        while byte < symbols.len() {
            symbols[byte] = Symbol::from_byte(byte as u8);
            byte += 1;
        }
        symbols
    };
    let mut padded = Vec::with_capacity(row.len() + 2 * PADDING);
    padded.extend([Symbol::OUTSIDE; PADDING]);
    padded.extend(row.iter().map(|&byte| SYMBOLS[usize::from(byte)]));
    padded.extend([Symbol::OUTSIDE; PADDING]);
    padded
}

/// A cell and its context.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Neighborhood {
    symbol: Symbol,
    left: Symbol,
    above: Symbol,
    /// The context cells, the most informative in the lowest bits, so that each order is a bit mask.
    context: u64,
}

impl Neighborhood {
    /// The neighborhood of `row[index]`. It reaches three cells to the left, and two to the right in `above`.
    pub(super) fn new(second_above: &[Symbol], above: &[Symbol], row: &[Symbol], index: usize) -> Self {
        let cells = [
            above[index],
            row[index - 1],
            above[index - 1],
            above[index + 1],
            row[index - 2],
            second_above[index],
            above[index + 2],
            above[index - 2],
            second_above[index - 1],
            second_above[index + 1],
            row[index - 3],
        ];
        let context = cells.iter().rfold(0, |context, cell| context << Symbol::BITS | cell.to_bits());
        Self { symbol: row[index], left: row[index - 1], above: above[index], context }
    }

    /// The key of the context's total count. The key of a symbol's count has that symbol in its lowest bits.
    fn to_key(self, order: u32) -> u64 {
        let order_marker = 1 << (order * Symbol::BITS);
        (order_marker | self.context & (order_marker - 1)) << Symbol::BITS
    }

    /// The probability before any training: walls and space predominate, and solid sides face solid sides.
    fn get_prior_probability(self) -> f64 {
        const EXPOSED_SIDE_FACTOR: f64 = 0.3;
        let mut probability = if matches!(self.symbol.to_byte(), b' ' | b'x') { 0.7 } else { 0.02 };
        if self.left.is_solid_on(Heading::Right) != self.symbol.is_solid_on(Heading::Left) {
            probability *= EXPOSED_SIDE_FACTOR;
        }
        if self.above.is_solid_on(Heading::Down) != self.symbol.is_solid_on(Heading::Up) {
            probability *= EXPOSED_SIDE_FACTOR;
        }
        probability
    }
}

#[derive(Default)]
pub(super) struct ContextModel {
    counts: HashMap<u64, u32>,
}

impl ContextModel {
    /// Counts the cells of consecutive `rows` and of their mirror images, from the third row on.
    pub(super) fn train(&mut self, rows: &[PaddedRow]) {
        let mut rows = rows.to_vec();
        self.count_cells(&rows);
        for mirror in [Mirror::LeftRight, Mirror::TopBottom, Mirror::LeftRight] {
            mirror_rows(&mut rows, mirror);
            self.count_cells(&rows);
        }
    }

    fn count_cells(&mut self, rows: &[PaddedRow]) {
        for [second_above, above, row] in rows.array_windows() {
            let mut cells = (PADDING..row.len() - PADDING)
                .map(|index| Neighborhood::new(second_above, above, row, index))
                .peekable();
            while let Some(cell) = cells.next() {
                // Most of a grid is runs of equal neighborhoods, which need one update each.
                let mut run_length = 1;
                while cells.next_if_eq(&cell).is_some() {
                    run_length += 1;
                }
                for key in ORDERS.map(|order| cell.to_key(order)) {
                    *self.counts.entry(key).or_default() += run_length;
                    *self.counts.entry(key | cell.symbol.to_bits()).or_default() += run_length;
                }
            }
        }
    }

    /// The negative natural logarithm of the cell's probability. Each order is smoothed with the one below it.
    pub(super) fn get_cost(&self, cell: Neighborhood) -> f64 {
        if cell.symbol == Symbol::OUTSIDE {
            return 0.0;
        }
        let mut probability = cell.get_prior_probability();
        for key in ORDERS.map(|order| cell.to_key(order)) {
            let Some(&context_count) = self.counts.get(&key) else { break };
            let symbol_count = self.counts.get(&(key | cell.symbol.to_bits())).copied().unwrap_or(0);
            probability = (f64::from(symbol_count) + SMOOTHING_COUNT * probability)
                / (f64::from(context_count) + SMOOTHING_COUNT);
        }
        -probability.ln()
    }
}

fn mirror_rows(rows: &mut [PaddedRow], mirror: Mirror) {
    let mut images = [Symbol::OUTSIDE; 1 << Symbol::BITS];
    for symbol in Symbol::all() {
        images[symbol.to_bits() as usize] = symbol.mirror(mirror);
    }
    for symbol in rows.iter_mut().flatten() {
        *symbol = images[symbol.to_bits() as usize];
    }
    match mirror {
        Mirror::LeftRight => rows.iter_mut().for_each(|row| row.reverse()),
        Mirror::TopBottom => rows.reverse(),
    }
}
