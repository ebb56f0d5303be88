//! The development version tiles the bounding box of the walls, and clips each solid to every tile that it may overlap.

use super::Level;
use crate::Target;
use crate::geometry::Rect;

/// The side of a tile, in world units.
const TILE_SIZE: f64 = 200.0;
/// The tile count is a signed 32-bit integer.
const OVERFLOW_TILE_COUNT: f64 = 2_147_483_648.0;
/// 1.6 million clippings were measured at 7 seconds in an unoptimized build of the game.
const SLOW_CLIP_COUNT: f64 = 1_000_000.0;

/// Walls that span so many tiles that loading takes seconds, or aborts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileOverload {
    /// The bounding box of the solids.
    pub bounds: Rect,
    /// The number of tiles in `bounds`.
    pub tile_count: f64,
}

impl TileOverload {
    /// Returns `None` for a level of ordinary size, and for release 022, which has no tiles.
    pub fn from_level(level: &Level) -> Option<Self> {
        if level.target() == Target::Bitfighter022 {
            return None;
        }
        // The cached bounds of the lines rule out nearly every level, with no solid built.
        let written_bounds = level.walls().fold(Rect::EMPTY, |bounds, wall| bounds.union(wall.bounds()));
        if count_tiles(written_bounds) < SLOW_CLIP_COUNT {
            return None;
        }
        let mut bounds = Rect::EMPTY;
        let mut clip_count = 0.0;
        for solid in level.walls().flat_map(|wall| wall.build_solids()) {
            if solid.iter().all(|point| point.is_finite()) {
                let solid_bounds = Rect::from_points(solid);
                bounds = bounds.union(solid_bounds);
                clip_count += count_tiles(solid_bounds);
            }
        }
        let overload = Self { bounds, tile_count: count_tiles(bounds) };
        (overload.is_overflow() || clip_count >= SLOW_CLIP_COUNT).then_some(overload)
    }

    /// Whether the tile count overflows, which can abort the server. Otherwise loading is only slow.
    pub fn is_overflow(self) -> bool {
        self.tile_count >= OVERFLOW_TILE_COUNT
    }
}

fn count_tiles(bounds: Rect) -> f64 {
    let count_along = |length: f64| (length / TILE_SIZE).ceil().max(1.0);
    count_along(bounds.size().x) * count_along(bounds.size().y)
}
