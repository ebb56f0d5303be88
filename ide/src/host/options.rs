//! What a host specifies when it opens a document.

use std::sync::Arc;

use maplint_formats::{Format, Target};
use maplint_rules::Settings;

use super::encoding::StorageEncoding;
use crate::FileSystem;

/// The user's configuration for one document. It can change while the document is open.
#[derive(Clone, Default)]
pub struct DocumentConfig {
    /// The game version, or `None` for the format's default.
    pub target: Option<Target>,
    /// The rule settings. `has_sibling` is replaced if the document has a [`DocumentOptions::files`].
    pub settings: Settings,
    /// Whether the document gets no findings. It keeps the other features.
    pub is_excluded: bool,
}

/// The arguments of [`OpenDocument::new`](crate::OpenDocument::new).
pub struct DocumentOptions {
    /// The document's path or name. Only its extension is significant.
    pub name: String,
    /// The name of the saved file, from which templates derive the map's name. `None` if there is no file.
    pub file_name: Option<String>,
    /// The document's format.
    pub format: Format,
    /// The initial configuration.
    pub config: DocumentConfig,
    /// The encoding in which the editor saves the text.
    pub storage_encoding: StorageEncoding,
    /// The sibling files. If `None`, the rules do not report missing files.
    pub files: Option<Arc<dyn FileSystem>>,
}

impl DocumentOptions {
    /// Creates the options of an unsaved UTF-8 document with the default configuration.
    pub fn new(name: impl Into<String>, format: Format) -> Self {
        Self {
            name: name.into(),
            file_name: None,
            format,
            config: DocumentConfig::default(),
            storage_encoding: StorageEncoding::default(),
            files: None,
        }
    }
}
