//! The sibling files of a map on disk.

use std::fs;
use std::path::{Component, Path, PathBuf};

use maplint_ide::FileSystem;

/// The directory that contains a map.
pub(crate) struct MapDirectory {
    path: PathBuf,
}

impl MapDirectory {
    /// Creates the file system of the map at `map_path`.
    pub(crate) fn from_map_path(map_path: &Path) -> Self {
        Self { path: map_path.parent().unwrap_or(map_path).to_owned() }
    }
}

impl FileSystem for MapDirectory {
    fn list_sibling_names(&self) -> Vec<String> {
        let Ok(entries) = fs::read_dir(&self.path) else { return Vec::new() };
        entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    /// Returns `None` if `name` is absolute, so that a map cannot make maplint access a network share.
    fn find_sibling(&self, name: &str) -> Option<PathBuf> {
        let is_relative = Path::new(name)
            .components()
            .all(|component| matches!(component, Component::Normal(_) | Component::CurDir | Component::ParentDir));
        if !is_relative {
            return None;
        }
        let path = self.path.join(name);
        path.is_file().then_some(path)
    }
}
