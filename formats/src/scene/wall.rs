//! The terrain of a scene: polygon walls, or a grid of blocks.

use super::id::WallId;
use super::source::Vertex;
use super::style::Paint;
use crate::Span;
use crate::geometry::Point;

/// One wall statement or element. Its collision geometry is [`Scene::get_solids`](super::Scene::get_solids).
#[derive(Clone, Debug)]
pub struct Wall {
    /// The wall's id in its scene.
    pub id: WallId,
    /// What the wall stops.
    pub kind: WallKind,
    /// The whole statement or element.
    pub span: Span,
    /// The written outline or center line. Empty below [`SceneDetail::Source`](super::SceneDetail::Source).
    pub vertices: Vec<Vertex>,
}

/// What a wall stops, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WallKind {
    /// Stops everything for the whole game.
    Permanent,
    /// Stops everything until shots destroy it.
    Destructible,
    /// Stops ships, but not the balls that they tow.
    BallArea,
}

/// A collision polygon.
#[derive(Clone, Debug)]
pub struct Solid {
    /// The wall that the polygon belongs to.
    pub wall: WallId,
    /// Has a positive signed area, unless it is a hole in another solid.
    pub outline: Vec<Point>,
    /// `None` if the map specifies no style.
    pub paint: Option<Paint>,
}

/// Square blocks one unit wide, with block (0, 0) at the bottom left.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The map character of each loaded block, top row first.
    pub cells: Vec<u8>,
    /// The text of each row, top row first. Empty for a row that the game adds.
    pub rows: Vec<Span>,
    /// The number of blocks that the game adds to the left of each row's text.
    pub margin: usize,
}
