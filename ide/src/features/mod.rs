//! The editor features of each format, in byte offsets and plain structs.
//!
//! Each format implements [`Features`]. Hosts reach the implementations through [`MapView`](crate::MapView).

mod bitfighter;
pub(crate) mod fixes;
mod line_runs;
pub mod markdown;
mod measurements;
mod options;
mod provider;
pub(crate) mod suppression;
mod types;
mod xp2;
mod xpilot;

use line_runs::find_line_runs;
use maplint_formats::{Document, LoadMode, Map};
pub use provider::{Cursor, Features};
pub use types::*;

/// Returns the features of `document`'s format.
///
/// [`LoadMode::Exact`] describes what the game does, and [`LoadMode::Recovered`] is for help with editing.
pub fn get_features(document: &Document, load_mode: LoadMode) -> &dyn Features {
    match document.map(load_mode) {
        Map::Xpilot(map) => map.as_ref(),
        Map::Bitfighter(level) => level.as_ref(),
        Map::Xp2(map) => map.as_ref(),
    }
}
