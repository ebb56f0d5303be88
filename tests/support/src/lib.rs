//! Helpers that the integration tests and the fuzz targets share. They panic on unexpected input.

mod assertions;
mod documents;
mod fixtures;
mod invariants;
mod maps;
mod markers;
mod random;
pub mod xp2;

pub use assertions::*;
pub use documents::*;
pub use fixtures::*;
pub use invariants::*;
pub use maps::*;
pub use markers::*;
pub use random::*;
