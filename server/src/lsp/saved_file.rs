//! The file on disk that an open document is saved to.

use std::path::PathBuf;
use std::time::SystemTime;

use maplint_ide::StorageEncoding;

use crate::files;

#[derive(PartialEq)]
struct FileVersion {
    size: u64,
    modification_time: SystemTime,
}

pub(super) struct SavedFile {
    pub(super) path: PathBuf,
    /// The version that was last read, or `None` if there was no file.
    version: Option<FileVersion>,
}

impl SavedFile {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, version: None }
    }

    /// Whether the file has changed since [`SavedFile::read_encoding`].
    pub(super) fn has_changed(&self) -> bool {
        self.read_version() != self.version
    }

    /// Infers the encoding from the file and the editor's `text`. An unreadable file counts as plain UTF-8.
    pub(super) fn read_encoding(&mut self, text: &str) -> StorageEncoding {
        self.version = self.read_version();
        files::read_map_file(&self.path).map(|content| StorageEncoding::infer(&content.bytes, text)).unwrap_or_default()
    }

    fn read_version(&self) -> Option<FileVersion> {
        let metadata = self.path.metadata().ok()?;
        Some(FileVersion { size: metadata.len(), modification_time: metadata.modified().ok()? })
    }
}
