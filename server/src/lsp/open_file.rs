//! An open document, with its identity in the protocol and its files on disk.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Url};
use maplint_formats::text::position::PositionEncoding;
use maplint_formats::{Format, Span, Target};
use maplint_ide::{DocumentOptions, OpenDocument};

use super::configuration::Configuration;
use super::positions::Positions;
use super::saved_file::SavedFile;
use crate::files::MapDirectory;

pub(super) struct OpenFile {
    pub(super) uri: Url,
    /// The client's version number.
    pub(super) version: i32,
    pub(super) document: OpenDocument,
    pub(super) configuration: Configuration,
    /// The duration of the last run of the geometry rules.
    pub(super) geometry_duration: Duration,
    position_encoding: PositionEncoding,
    /// `None` unless `uri` is a file URI.
    saved_file: Option<SavedFile>,
}

impl OpenFile {
    /// Returns `None` if neither the language id nor the name of `item` is that of a map.
    pub(super) fn new(item: TextDocumentItem, position_encoding: PositionEncoding, targets: &[Target]) -> Option<Self> {
        let TextDocumentItem { uri, language_id, version, text } = item;
        let format = Format::from_language_id(&language_id).or_else(|| Format::from_file_name(uri.path()))?;
        let path = if uri.scheme() == "file" { uri.to_file_path().ok() } else { None };
        let configuration = Configuration::load_nearest(path.as_deref());

        let mut options = DocumentOptions::new(uri.path(), format);
        options.config = configuration.build_document_config(path.as_deref(), format, targets);
        let mut saved_file = path.map(SavedFile::new);
        if let Some(saved_file) = &mut saved_file {
            options.storage_encoding = saved_file.read_encoding(&text);
            options.file_name = saved_file.path.file_name().map(|name| name.to_string_lossy().into_owned());
            options.files = Some(Arc::new(MapDirectory::from_map_path(&saved_file.path)));
        }
        Some(Self {
            uri,
            version,
            document: OpenDocument::new(text, options),
            configuration,
            geometry_duration: Duration::ZERO,
            position_encoding,
            saved_file,
        })
    }

    pub(super) fn path(&self) -> Option<&Path> {
        Some(&self.saved_file.as_ref()?.path)
    }

    pub(super) fn to_positions(&self) -> Positions<'_> {
        Positions::new(self.document.buffer(), self.position_encoding)
    }

    /// Applies `changes` in order. The range of each refers to the result of the previous one.
    pub(super) fn apply_changes(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.version = version;
        for change in changes {
            let span = match change.range {
                Some(range) => self.to_positions().find_span(range),
                None => Span::new(0, self.document.buffer().rope().len_bytes()),
            };
            self.document.apply_edit(span, &change.text);
        }
    }

    pub(super) fn set_configuration(&mut self, configuration: Configuration, targets: &[Target]) {
        let format = self.document.buffer().options().format;
        self.document.set_config(configuration.build_document_config(self.path(), format, targets));
        self.configuration = configuration;
    }

    /// Infers the storage encoding from the saved file again. Returns whether it has changed.
    pub(super) fn reload_encoding(&mut self) -> bool {
        let Some(saved_file) = &mut self.saved_file else { return false };
        let encoding = saved_file.read_encoding(&String::from(self.document.buffer().rope()));
        self.document.set_storage_encoding(encoding)
    }

    /// Checks the saved file and the scripts that the map names. Returns whether the findings are outdated.
    pub(super) fn poll_dependencies(&mut self) -> bool {
        let has_sibling_changed = self.document.poll_siblings();
        let has_file_changed = self.saved_file.as_ref().is_some_and(SavedFile::has_changed);
        let has_encoding_changed = has_file_changed && self.reload_encoding();
        has_sibling_changed || has_encoding_changed
    }
}
