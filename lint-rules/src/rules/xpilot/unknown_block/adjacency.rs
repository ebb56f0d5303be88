//! Tests whether an unknown character is next to a wall.

use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::Block;
use maplint_formats::xpilot::grid::Position;

/// Whether the character at `position`, which occupies `byte_count` blocks, is next to a wall, slope or fuel station.
/// If so, the intended block may be either a wall or empty space.
pub(super) fn touches_solid(map: &BlockMap, position: Position, byte_count: usize) -> bool {
    let Position { x, y } = position;
    let neighbors = [
        Position { x: x - 1, y },
        Position { x: x + byte_count as i32, y },
        Position { x, y: y - 1 },
        Position { x, y: y + 1 },
    ];
    neighbors.into_iter().any(|neighbor| {
        matches!(Block::from_byte(map.get_written_byte(neighbor)), Block::Wall | Block::Slope(_) | Block::Fuel)
    })
}
