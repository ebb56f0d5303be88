//! Parsing and loading, tested through `export`.

mod conformance;
mod incremental;
mod xp2_loading;
