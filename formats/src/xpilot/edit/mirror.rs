//! Overwrites one half of the grid with the mirror image of the other.

use std::collections::BTreeSet;

use crate::xpilot::blocks::{Block, Mirror, mirror_block};
use crate::xpilot::grid::{Grid, GridIndex};
use crate::xpilot::map::BlockMap;
use crate::{Edit, Span};

/// The half of a grid that is the source of a mirror image.
#[derive(Clone, Copy, Debug)]
pub struct GridHalf {
    mirror: Mirror,
    /// Whether this is the left or the top half.
    is_first: bool,
    /// The width or height of the whole grid, along the mirrored axis.
    size: usize,
}

/// Replaces the digit of a team's bases in a mirror image.
#[derive(Clone, Copy, Debug)]
pub struct TeamMapping {
    /// The ASCII digit in the source half.
    pub source: u8,
    /// The ASCII digit in the image.
    pub image: u8,
}

impl GridHalf {
    /// Returns the half of `grid` that contains `index`.
    /// Returns `None` if the grid has no two halves, or if the rows for a vertical mirror are not all written.
    pub fn find(grid: &Grid, mirror: Mirror, index: GridIndex) -> Option<Self> {
        let half = match mirror {
            Mirror::LeftRight => Self { mirror, is_first: 2 * index.column < grid.width, size: grid.width },
            Mirror::TopBottom if grid.rows.len() < grid.height => return None,
            Mirror::TopBottom => Self { mirror, is_first: 2 * index.row < grid.height, size: grid.height },
        };
        (half.size > 1).then_some(half)
    }

    /// Returns `left`, `right`, `top` or `bottom`.
    pub fn get_name(self) -> &'static str {
        match self.mirror {
            Mirror::LeftRight if self.is_first => "left",
            Mirror::LeftRight => "right",
            Mirror::TopBottom if self.is_first => "top",
            Mirror::TopBottom => "bottom",
        }
    }

    /// Returns the other half.
    pub fn to_opposite(self) -> Self {
        Self { is_first: !self.is_first, ..self }
    }

    /// Returns the cell that is copied to `index`, or `None` if `index` is in this half or on the middle line.
    fn find_source(self, index: GridIndex) -> Option<GridIndex> {
        let mut source = index;
        let coordinate = match self.mirror {
            Mirror::LeftRight => &mut source.column,
            Mirror::TopBottom => &mut source.row,
        };
        let original = std::mem::replace(coordinate, self.size - 1 - *coordinate);
        (*coordinate != original && (*coordinate < original) == self.is_first).then_some(source)
    }

    /// Maps each team that has bases in this half to an opposing team.
    pub fn map_opposing_teams(self, map: &BlockMap) -> Vec<TeamMapping> {
        let mut copied = BTreeSet::new();
        let mut overwritten = BTreeSet::new();
        for base in map.bases.iter().filter(|base| base.byte.is_ascii_digit()) {
            if self.find_source(map.grid.get_index(base.position)).is_some() {
                overwritten.insert(base.byte);
            } else {
                copied.insert(base.byte);
            }
        }
        let create_mapping = |(&source, &image): (&u8, &u8)| TeamMapping { source, image };
        if copied.len() > 1 && copied == overwritten {
            return copied.iter().zip(copied.iter().rev()).map(create_mapping).collect();
        }
        // Team 0 is last, because by default it is reserved for robots.
        let unused = b"1234567890".iter().filter(|digit| !copied.contains(digit) && !overwritten.contains(digit));
        copied.iter().zip(overwritten.difference(&copied).chain(unused)).map(create_mapping).collect()
    }
}

/// Copies the mirror image of `half` onto the other half, replacing team digits as `teams` specifies.
///
/// Checkpoints are neither copied nor overwritten, because a race course has each letter once.
pub fn mirror_grid(map: &BlockMap, half: GridHalf, teams: &[TeamMapping]) -> Vec<Edit> {
    let text = map.text();
    let grid = &map.grid;
    let is_checkpoint = |byte: u8| Block::from_byte(byte) == Block::Checkpoint;
    let mut images: [u8; 256] = std::array::from_fn(|byte| mirror_block(byte as u8, half.mirror));
    images[usize::from(b'A')..=usize::from(b'Z')].fill(b' ');
    for team in teams {
        images[usize::from(team.source)] = team.image;
    }

    let get_byte = |index: GridIndex| text[grid.rows[index.row].span].get(index.column).copied().unwrap_or(b' ');
    let get_new_byte = |index: GridIndex| match half.find_source(index) {
        Some(source) if !is_checkpoint(get_byte(index)) => images[usize::from(get_byte(source))],
        _ => get_byte(index),
    };
    let mut edits = Vec::new();
    for (row_index, row) in grid.rows.iter().enumerate().take(grid.height) {
        let new_row: Vec<u8> =
            (0..grid.width).map(|column| get_new_byte(GridIndex { row: row_index, column })).collect();
        let span = Span::with_length(row.span.start, row.span.len().min(grid.width));
        if text[span] != new_row {
            edits.push(Edit::replace(span, new_row));
        }
    }
    edits
}
