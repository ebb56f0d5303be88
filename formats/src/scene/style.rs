//! The colors that a map specifies.

/// Red, green and blue.
pub type Color = [u8; 3];

/// The style of a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    /// `None` if the game does not fill the polygon.
    pub fill: Option<Color>,
    /// `None` if the game draws none of the polygon's edges.
    pub edge: Option<Color>,
}
