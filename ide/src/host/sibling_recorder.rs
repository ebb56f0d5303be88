//! Records which sibling files the rules look up, in order to detect when their findings are outdated.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::FileSystem;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lookup {
    name: String,
    exists: bool,
}

/// A [`FileSystem`] that forwards to `files` and records the result of each lookup.
pub(super) struct SiblingRecorder {
    pub(super) files: Arc<dyn FileSystem>,
    lookups: Mutex<BTreeSet<Lookup>>,
}

impl SiblingRecorder {
    pub(super) fn new(files: Arc<dyn FileSystem>) -> Self {
        Self { files, lookups: Mutex::default() }
    }

    pub(super) fn clear_lookups(&self) {
        self.lock_lookups().clear();
    }

    /// Whether a file has been created or deleted since it was looked up.
    pub(super) fn has_outdated_lookup(&self) -> bool {
        self.lock_lookups().iter().any(|lookup| self.files.find_sibling(&lookup.name).is_some() != lookup.exists)
    }

    fn lock_lookups(&self) -> MutexGuard<'_, BTreeSet<Lookup>> {
        self.lookups.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FileSystem for SiblingRecorder {
    fn list_sibling_names(&self) -> Vec<String> {
        self.files.list_sibling_names()
    }

    fn find_sibling(&self, name: &str) -> Option<PathBuf> {
        let path = self.files.find_sibling(name);
        self.lock_lookups().insert(Lookup { name: name.into(), exists: path.is_some() });
        path
    }
}
