//! The `maplint.toml` that applies to an open file.

use std::fs;
use std::path::{Path, PathBuf};

use maplint_formats::{Format, Target};
use maplint_ide::DocumentConfig;

use crate::config::{self, Config, ConfigError, MapSettings};

/// The path and content of a `maplint.toml`. Comparing these detects a change without file events or timestamps.
#[derive(PartialEq)]
pub(super) struct ConfigSource {
    path: PathBuf,
    /// `None` if the file is unreadable.
    content: Option<Vec<u8>>,
}

impl ConfigSource {
    /// Reads the `maplint.toml` that applies to `directory`, if there is one.
    pub(super) fn read_nearest(directory: &Path) -> Option<Self> {
        let path = config::find_config_file(directory)?;
        Some(Self { content: fs::read(&path).ok(), path })
    }
}

/// The result of loading a map's `maplint.toml`.
#[derive(Default)]
pub(super) struct Configuration {
    /// The defaults, if there is no file or it has an error.
    config: Config,
    pub(super) error: Option<ConfigError>,
    pub(super) source: Option<ConfigSource>,
}

impl Configuration {
    /// Loads the configuration of the map at `map_path`, which is `None` for an unsaved map.
    pub(super) fn load_nearest(map_path: Option<&Path>) -> Self {
        let Some(source) = map_path.and_then(Path::parent).and_then(ConfigSource::read_nearest) else {
            return Self::default();
        };
        match Config::load(&source.path) {
            Ok(config) => Self { config, error: None, source: Some(source) },
            Err(error) => Self { config: Config::default(), error: Some(error), source: Some(source) },
        }
    }

    /// `editor_targets` take precedence over the targets in the file.
    pub(super) fn build_document_config(
        &self,
        map_path: Option<&Path>,
        format: Format,
        editor_targets: &[Target],
    ) -> DocumentConfig {
        let MapSettings { target, settings } = self.config.resolve_settings(map_path, format, editor_targets);
        DocumentConfig {
            target,
            settings,
            is_excluded: map_path.is_some_and(|path| self.config.is_file_excluded(path)),
        }
    }
}
