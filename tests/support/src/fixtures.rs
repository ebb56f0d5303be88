//! Loads the maps in `fixtures/`.

use std::path::{Path, PathBuf};

use maplint_formats::{Document, Format};

use crate::documents::parse_document;

/// The formats that have one statement per line.
pub const LINE_FORMATS: [Format; 2] = [Format::Xpilot, Format::Bitfighter];

/// An uncompressed map file.
pub struct Fixture {
    /// The absolute path.
    pub path: PathBuf,
    /// The format that the extension of `path` implies.
    pub format: Format,
    /// The file's content.
    pub bytes: Vec<u8>,
}

impl Fixture {
    /// Parses the map for the default target.
    pub fn parse(&self) -> Document {
        parse_document(&self.bytes, self.format)
    }
}

/// Resolves `path` against `fixtures/`. An absolute `path` is returned unchanged.
pub fn get_fixture_path(path: &str) -> PathBuf {
    let repository_root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    repository_root.join("fixtures").join(path)
}

/// Reads the file at `path`, relative to `fixtures/`.
pub fn read_fixture(path: &str) -> Vec<u8> {
    std::fs::read(get_fixture_path(path)).unwrap()
}

/// Returns the sorted entries of `directory`, relative to `fixtures/`.
pub fn list_fixture_paths(directory: &str) -> Vec<PathBuf> {
    let entries = get_fixture_path(directory).read_dir().unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Loads the uncompressed maps in `directories`, sorted by path.
pub fn load_fixtures(directories: &[&str]) -> Vec<Fixture> {
    let mut fixtures = Vec::new();
    for path in directories.iter().flat_map(|directory| list_fixture_paths(directory)) {
        let name = path.to_string_lossy();
        if !name.ends_with(".gz")
            && let Some(format) = Format::from_file_name(&name)
        {
            fixtures.push(Fixture { bytes: std::fs::read(&path).unwrap(), path, format });
        }
    }
    assert!(!fixtures.is_empty(), "no maps in {directories:?}");
    fixtures.sort_by(|left, right| left.path.cmp(&right.path));
    fixtures
}

/// Loads the maps in `directories` that have one of the [`LINE_FORMATS`].
pub fn load_line_format_fixtures(directories: &[&str]) -> Vec<Fixture> {
    let mut fixtures = load_fixtures(directories);
    fixtures.retain(|fixture| LINE_FORMATS.contains(&fixture.format));
    fixtures
}

/// Loads the examples, the broken examples and all cases.
pub fn load_all_fixtures() -> Vec<Fixture> {
    load_fixtures(&[
        "examples",
        "broken",
        "cases/xpilot",
        "cases/bitfighter",
        "cases/bitfighter-dev",
        "cases/reports",
        "cases/xp2",
    ])
}
