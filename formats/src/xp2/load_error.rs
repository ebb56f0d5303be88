//! Errors that the server encounters while it loads a polygon map.

use super::elements::StyleKind;
use super::node::NodeId;

/// An element that the server rejects, drops or crashes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoadError {
    /// The invalid element.
    pub node: NodeId,
    /// The violated constraint.
    pub kind: LoadErrorKind,
    /// The element whose missing or invalid coordinate causes this error, and is reported in its stead.
    pub cause: Option<NodeId>,
}

/// The kind of a [`LoadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadErrorKind {
    /// The element requires the world, but precedes the end of `GeneralOptions`, which creates it.
    BeforeWorld,
    /// An `Option`, `Offset` or `Style` has no valid ancestor.
    Orphan,
    /// A group is inside the given group, or a polygon is inside the given polygon.
    Nested(NodeId),
    /// The named attribute is required but missing.
    MissingAttribute(&'static str),
    /// The value of the named attribute is not one of its keywords.
    InvalidKeyword(&'static str),
    /// The named attribute refers to a style that no earlier element declares.
    Undeclared(&'static str, StyleKind),
    /// A `Polystyle` has `defedge="internal"`.
    InternalDefault,
    /// The declaration exceeds [`StyleKind::capacity`].
    TooManyStyles(StyleKind),
    /// The given team of a base or ball is outside 0 to 9.
    Team(i32),
    /// An object or the start of a polygon is outside the map.
    Outside,
    /// The offsets of the polygon with the given index do not sum to zero.
    Unclosed(usize),
    /// The polygon with the given index has fewer than 3 edges.
    TooFewEdges(usize),
    /// A zero-length edge changes the edge style.
    RestylingZeroEdge,
    /// A zero-length edge is dropped.
    ZeroEdge,
    /// A checkpoint is dropped because `timing` is off.
    CheckpointWithoutTiming,
    /// A checkpoint is dropped because it is outside the map.
    CheckpointOutside,
    /// An option that defines the world is set after the world is created.
    LateOption,
}

impl LoadErrorKind {
    /// The reason that the server exits or crashes, or `None` if the error is not fatal.
    pub const fn fatal_reason(self) -> Option<&'static str> {
        Some(match self {
            Self::BeforeWorld => "an object comes before GeneralOptions has closed",
            Self::Orphan => "an Option, Offset or Style is outside the element that it belongs in",
            Self::Nested(_) => "a group or polygon is inside another",
            Self::MissingAttribute(_) => "an element lacks an attribute that the server cannot do without",
            Self::InvalidKeyword(_) => "a Grav type or Style state is not one that the server knows",
            Self::Undeclared(..) => "a style is used before it is declared",
            Self::InternalDefault => "a Polystyle has `internal` as its defedge",
            Self::TooManyStyles(_) => "there are too many styles",
            Self::Team(_) => "a base or ball has a team outside 0 to 9",
            Self::Outside => "an object or a polygon's start is outside the map",
            Self::Unclosed(_) => "a polygon's offsets do not add up to (0, 0)",
            Self::TooFewEdges(_) => "a polygon has fewer than 3 edges",
            Self::RestylingZeroEdge => "an edge of no length changes the edge style",
            Self::ZeroEdge | Self::CheckpointWithoutTiming | Self::CheckpointOutside | Self::LateOption => return None,
        })
    }
}
