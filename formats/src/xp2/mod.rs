//! XPilot NG polygon maps.
//!
//! [`elements`] is the schema, [`tree`] is the XML with its byte ranges, and [`PolygonMap`] is the world that the
//! server builds from the elements in document order. [`edit`] writes the format.

mod clicks;
mod compact_offset;
pub mod density;
pub mod edit;
pub mod elements;
mod export;
mod failure;
mod formatting;
mod load;
mod load_error;
mod map;
mod markup;
mod node;
mod parse;
mod polygon;
mod reference;
mod scene;
mod style_occurrence;
pub mod styles;
mod syntax;
mod syntax_error;
pub mod tree;
mod wall_index;

pub use clicks::Clicks;
pub(crate) use export::export_map;
pub(crate) use formatting::compute_format_edits;
pub use load_error::{LoadError, LoadErrorKind};
pub use map::{Object, PolygonMap};
pub use polygon::{Edge, Polygon};
pub(crate) use scene::build_scene;
pub use style_occurrence::StyleOccurrence;
pub use syntax::Syntax;
pub use wall_index::{WallIndex, Winding};

/// The number of clicks, the server's unit of length, in one pixel.
pub const CLICKS_PER_PIXEL: i64 = 64;
/// The widths and heights that the server accepts, in pixels.
pub const SIZE_RANGE: std::ops::RangeInclusive<i64> = 1100..=31500;
/// The server parses an uncompressed file as a polygon map only if it starts with these bytes.
pub const SIGNATURE: &str = "<XPilotMap";
/// The `team` value that means no team.
pub const NO_TEAM: i32 = 0xFFFF;
/// The valid team numbers.
pub const TEAMS: std::ops::RangeInclusive<i32> = 0..=9;
/// The number of `dir` steps in a full turn.
pub const DIRECTION_COUNT: i32 = 128;
