//! The mapping from geometry to source text.

use crate::Span;
use crate::geometry::Point;

/// A point as the map file writes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In scene units, before the game removes duplicates or snaps an object to a wall.
    pub position: Point,
    /// The coordinate pair, XML tag or block that specifies `position`.
    pub span: Span,
}
