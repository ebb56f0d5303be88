//! The free space of a block grid. A ship can move between two blocks if their common side is open in both.

use maplint_formats::geometry::Point;
use maplint_formats::scene::{Boundary, Grid};
use maplint_formats::xpilot::blocks::{Block, Heading};

use super::free_space::FreeSpace;
use super::raster_grid::RasterGrid;
use super::run::{ClosedEnds, Run, RunTable};

const WALL_BYTE: u8 = b'x';
const EMPTY_BYTE: u8 = b' ';
const CHUNK_LENGTH: usize = size_of::<u128>();

/// For each map character, a mask with one bit for each [`Heading`] in which the block is open.
static OPEN_SIDE_MASKS: [u8; 256] = {
    let mut masks = [0; 256];
    let mut index = 0;
    while index < 4 * masks.len() {
        let byte = index / 4;
        let side = index % 4;
        masks[byte] |= (Block::from_byte(byte as u8).is_open(Heading::ALL[side]) as u8) << side;
        index += 1;
    }
    masks
};

fn is_open(byte: u8, side: Heading) -> bool {
    OPEN_SIDE_MASKS[usize::from(byte)] & (1 << side as u8) != 0
}

/// Computes the free space of `grid`, with one cell for each block.
pub(crate) fn build_block_space(grid: &Grid, boundary: Boundary) -> FreeSpace {
    let get_row_cells = |row: usize| &grid.cells[(grid.height - 1 - row) * grid.width..][..grid.width];
    let mut table = RunTable::with_capacity(0);
    for row in 0..grid.height {
        push_runs(&mut table, get_row_cells(row));
        table.finish_row();
    }
    let raster_grid = RasterGrid {
        origin: Point::default(),
        column_width: 1.0,
        row_height: 1.0,
        column_count: grid.width as i32,
        row_count: grid.height,
        boundary,
    };
    FreeSpace::new(raster_grid, table, |row| {
        let cells = get_row_cells(row);
        is_open(cells[0], Heading::Left) && is_open(cells[grid.width - 1], Heading::Right)
    })
}

fn push_runs(table: &mut RunTable, cells: &[u8]) {
    let mut start = skip_equivalent_cells(cells, 0, WALL_BYTE);
    while start < cells.len() {
        let mut end = start + 1;
        if is_open(cells[start], Heading::Right) {
            end = skip_equivalent_cells(cells, end, EMPTY_BYTE);
            // A slope that is open to the left is the run's last cell.
            end += usize::from(cells.get(end).is_some_and(|&byte| is_open(byte, Heading::Left)));
        }
        let closed_ends = [Heading::Down, Heading::Up].map(|side| ClosedEnds {
            first: !is_open(cells[start], side) && !is_open(cells[start], Heading::Left),
            last: !is_open(cells[end - 1], side) && !is_open(cells[end - 1], Heading::Right),
        });
        table.runs.push(Run { start: start as i32, end: end as i32, closed_ends });
        start = skip_equivalent_cells(cells, end, WALL_BYTE);
    }
}

/// Returns the first index from `index` on whose cell has different open sides than `common_byte`.
///
/// Most skipped cells equal `common_byte`, so those are compared 16 at a time.
fn skip_equivalent_cells(cells: &[u8], mut index: usize, common_byte: u8) -> usize {
    let mask = OPEN_SIDE_MASKS[usize::from(common_byte)];
    loop {
        while let Some(&chunk) = cells[index..].first_chunk::<CHUNK_LENGTH>() {
            let differences = u128::from_le_bytes(chunk) ^ u128::from_le_bytes([common_byte; CHUNK_LENGTH]);
            if differences != 0 {
                index += differences.trailing_zeros() as usize / 8;
                break;
            }
            index += CHUNK_LENGTH;
        }
        match cells.get(index) {
            Some(&byte) if OPEN_SIDE_MASKS[usize::from(byte)] == mask => index += 1,
            _ => return index,
        }
    }
}
