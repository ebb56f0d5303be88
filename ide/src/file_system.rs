//! Access to the files in a map's directory. The host implements it, so this crate does no I/O.

use std::path::PathBuf;
use std::sync::Arc;

use maplint_rules::Settings;

/// The siblings of one map: the files that it can refer to by name, such as a level's script.
pub trait FileSystem: Send + Sync {
    /// Returns the names of the entries in the map's directory, in any order.
    fn list_sibling_names(&self) -> Vec<String>;

    /// Returns the path of the regular file `name`, which is relative to the map's directory, if it exists.
    fn find_sibling(&self, name: &str) -> Option<PathBuf>;
}

/// The file system of a map that has no directory, such as an unsaved one.
pub struct EmptyFileSystem;

impl FileSystem for EmptyFileSystem {
    fn list_sibling_names(&self) -> Vec<String> {
        Vec::new()
    }

    fn find_sibling(&self, _name: &str) -> Option<PathBuf> {
        None
    }
}

/// Sets [`Settings::has_sibling`], so that the rules look sibling files up in `files`.
pub fn attach_file_system(settings: &mut Settings, files: Arc<dyn FileSystem>) {
    settings.has_sibling = Some(Arc::new(move |name| files.find_sibling(name).is_some()));
}
