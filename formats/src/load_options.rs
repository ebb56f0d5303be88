//! The parameters of loading a map that every format shares.

/// How a file is stored. XPilot NG loads a gzipped file differently from a plain one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compression {
    /// Not compressed.
    #[default]
    Plain,
    /// Compressed with gzip.
    Gzip,
}

/// Whether the loader recovers from errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadMode {
    /// Loads the map exactly as the game does.
    Exact,
    /// Recovers from the few errors that would otherwise hide every other finding, such as CRLF line endings.
    Recovered,
}
