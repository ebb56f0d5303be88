//! Reads the blocks of a scene's grid. Fuel stations and cannons are objects only at a higher scene detail.

use maplint_formats::Span;
use maplint_formats::geometry::Point;
use maplint_formats::scene::{Grid, Scene};
use maplint_formats::xpilot::BLOCK_PIXELS;
use maplint_formats::xpilot::blocks::Block;

/// The position and source text of a block or an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    /// The center, in scene units.
    pub position: Point,
    /// The block or element.
    pub span: Span,
}

/// Returns the side length of one block, in the units of the XPilot `scene`.
pub(crate) fn get_block_length(scene: &Scene) -> f64 {
    if scene.grid.is_some() { 1.0 } else { BLOCK_PIXELS }
}

/// Returns the index in [`Grid::cells`] of the block that contains `position`, or `None` outside the grid.
pub(crate) fn find_cell_index(grid: &Grid, position: Point) -> Option<usize> {
    let is_inside = (0.0..grid.width as f64).contains(&position.x) && (0.0..grid.height as f64).contains(&position.y);
    is_inside.then(|| (grid.height - 1 - position.y as usize) * grid.width + position.x as usize)
}

pub(crate) fn get_block(grid: &Grid, cell_index: usize) -> Block {
    Block::from_byte(grid.cells[cell_index])
}

/// Returns the location of the block at `cell_index`, which must be written in the text.
pub(crate) fn get_location(grid: &Grid, cell_index: usize) -> Location {
    let row = cell_index / grid.width;
    let column = cell_index % grid.width;
    Location {
        position: Point::new(column as f64 + 0.5, (grid.height - row) as f64 - 0.5),
        span: Span::with_length(grid.rows[row].start + column - grid.margin, 1),
    }
}
