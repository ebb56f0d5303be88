//! XPilot block maps.
//!
//! [`syntax`] parses single lines, [`reader`] combines them into statements as the game does, and [`BlockMap`] is the
//! loaded world. [`edit`] writes changes.

pub mod alignment;
pub mod blocks;
pub mod edit;
mod export;
mod formatting;
mod gravity;
pub mod grid;
mod grid_recovery;
mod map;
mod ownership;
pub mod reader;
mod recovery;
mod row_defects;
pub mod row_repair;
mod scene;
mod statement;
pub mod syntax;

pub(crate) use export::build_export;
pub(crate) use formatting::compute_format_edits;
pub use gravity::BaseHeadings;
pub use map::{BlockMap, LoadFailure, WormholeCounts, are_wormholes_consistent};
pub use ownership::{NearestBase, OwnedGoal, OwnerFinder};
pub(crate) use scene::build_scene;
pub use scene::{get_team_color, select_game_mode};
pub use syntax::Syntax;
pub(crate) use syntax::{has_map_option, parse};

/// The side length of a block, in pixels.
pub const BLOCK_PIXELS: f64 = 35.0;
