//! Bitfighter levels.
//!
//! A line is split into [`tokens`] and bound to its row of [`directives`]; a [`Statement`] is the result, and a
//! [`Level`] is the state after the game has loaded all statements in order. [`edit`] writes levels.

mod binding;
mod detection;
mod diagnosis;
pub mod directives;
pub mod edit;
mod export;
mod formatting;
mod level;
mod line;
mod mount;
mod parameter_id;
pub mod parameters;
mod polygon;
mod recovery;
mod scene;
mod statement;
mod statement_error;
mod syntax;
mod tiles;
pub mod tokens;
mod wall;

pub(crate) use detection::is_probably_level;
pub use directives::{Class, Directive, Section};
pub(crate) use export::export_level;
pub(crate) use formatting::compute_format_edits;
pub use level::{GameRules, LEGACY_SCALE, Level, MAX_TEAMS, Team};
pub use mount::{BEAM_RANGE, MAX_SNAP_DISTANCE, Mount, MountFinder};
pub use parameter_id::ParameterId;
pub use recovery::ScaleError;
pub(crate) use scene::build_scene;
pub use statement::Statement;
pub use statement_error::{CURLY_QUOTES, StatementError, parse_hex_color};
pub(crate) use syntax::parse;
pub use syntax::{Syntax, measure_bom_run};
pub use tiles::TileOverload;

/// The team number of objects that belong to no team.
pub const NEUTRAL: i32 = -1;
/// The team number of objects that attack every team.
pub const HOSTILE: i32 = -2;
/// The collision radius of a ship, in world units.
pub const SHIP_RADIUS: f64 = 24.0;
/// The point limit: the game truncates a longer zone, and the level editor does not extend a wall past it.
pub const MAX_POINTS: usize = 64;
/// The distance from an entrance within which a ship's center triggers the teleporter.
pub const TELEPORTER_TRIGGER_RADIUS: f64 = 51.0;
