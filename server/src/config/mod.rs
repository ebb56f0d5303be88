//! Finds and loads `maplint.toml`, for both the command line and the language server.

mod file;
mod parse;
mod patterns;

use std::collections::HashMap;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use file::ConfigFile;
pub use file::{SEVERITIES, Targets, validate_targets};
use maplint_formats::{Format, Target};
use maplint_ide::attach_file_system;
use maplint_rules::{Settings, Severity};

use crate::files::MapDirectory;

/// The name of the configuration file.
pub const FILE_NAME: &str = "maplint.toml";

/// An I/O error, syntax error or invalid setting in a configuration file.
#[derive(Clone, Debug, PartialEq)]
pub struct ConfigError {
    pub path: PathBuf,
    /// The 1-based line number.
    pub line: usize,
    pub message: String,
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.path.display(), self.line, self.message)
    }
}

impl std::error::Error for ConfigError {}

/// A loaded `maplint.toml`.
#[derive(Default)]
pub struct Config {
    /// The absolute directory of the file, to which its patterns are relative.
    directory: PathBuf,
    file: ConfigFile,
}

/// The part of a [`Config`] that applies to one map.
pub struct MapSettings {
    /// The configured version of the map's game, if there is one.
    pub target: Option<Target>,
    pub settings: Settings,
}

impl Config {
    /// Reads and parses the file at `path`.
    pub fn load(path: &Path) -> Result<Self, ConfigError> {
        let build_error = |line, message| ConfigError { path: path.into(), line, message };
        let source = std::fs::read_to_string(path).map_err(|error| build_error(1, error.to_string()))?;
        let file = parse::parse_config(&source).map_err(|error| {
            let preceding_text = &source.as_bytes()[..error.offset];
            build_error(1 + memchr::memchr_iter(b'\n', preceding_text).count(), error.message)
        })?;
        Ok(Self { directory: normalize_path(path).parent().map(Into::into).unwrap_or_default(), file })
    }

    /// Returns `path` relative to `directory`, or as an absolute path if it is outside that.
    fn to_relative_path(&self, path: &Path) -> PathBuf {
        let path = normalize_path(path);
        path.strip_prefix(&self.directory).map(Into::into).unwrap_or(path)
    }

    /// Whether `exclude` matches the file at `path`.
    pub fn is_file_excluded(&self, path: &Path) -> bool {
        self.file.exclude.matches_file(&self.to_relative_path(path))
    }

    /// Whether `exclude` matches the directory at `path`, and therefore all of its contents.
    pub fn is_directory_excluded(&self, path: &Path) -> bool {
        self.file.exclude.matches_directory(&self.to_relative_path(path))
    }

    /// The value of `fail-on`.
    pub fn fail_on(&self) -> Option<Severity> {
        self.file.fail_on
    }

    /// Resolves the settings of the map at `path`. `preferred_targets` have precedence over the file's `targets`.
    pub fn resolve_settings(&self, path: Option<&Path>, format: Format, preferred_targets: &[Target]) -> MapSettings {
        let mut targets = preferred_targets.iter().chain(&self.file.targets.0).copied();
        let target = targets.find(|target| format.targets().contains(target));
        let mut settings = Settings { has_named_target: target.is_some(), ..Settings::default() };
        settings.levels.extend(&self.file.rules.0);
        if let Some(path) = path {
            for entry in &self.file.overrides {
                if entry.files.matches_file(&self.to_relative_path(path)) {
                    settings.levels.extend(&entry.rules.0);
                }
            }
            attach_file_system(&mut settings, Arc::new(MapDirectory::from_map_path(path)));
        }
        MapSettings { target, settings }
    }
}

/// Makes `path` absolute and removes its `..` components lexically, without resolving symbolic links.
fn normalize_path(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if component != Component::ParentDir || !normalized.pop() {
            normalized.push(component);
        }
    }
    normalized
}

/// Returns the path of the nearest `maplint.toml` in `directory` or its ancestors.
pub fn find_config_file(directory: &Path) -> Option<PathBuf> {
    let directory = normalize_path(&directory.join("."));
    directory.ancestors().map(|ancestor| ancestor.join(FILE_NAME)).find(|path| path.is_file())
}

type LoadResult = Result<Arc<Config>, ConfigError>;

/// Finds the configuration of each map, and caches it per directory.
#[derive(Default)]
pub struct ConfigCache {
    /// The configuration of `--config` or `--isolated`, which disables the search.
    explicit_config: Option<Arc<Config>>,
    results_by_directory: Mutex<HashMap<PathBuf, LoadResult>>,
}

impl ConfigCache {
    /// Creates a cache that returns `config` for every map.
    pub fn from_config(config: Config) -> Self {
        Self { explicit_config: Some(Arc::new(config)), ..Self::default() }
    }

    /// Returns the configuration of the map at `map_path`, or the default if no `maplint.toml` applies.
    pub fn get_for_map(&self, map_path: &Path) -> LoadResult {
        if let Some(config) = &self.explicit_config {
            return Ok(Arc::clone(config));
        }
        let directory = map_path.parent().unwrap_or(map_path);
        let load_config = || match find_config_file(directory) {
            Some(path) => Config::load(&path).map(Arc::new),
            None => Ok(Arc::default()),
        };
        let mut results = self.results_by_directory.lock().unwrap_or_else(PoisonError::into_inner);
        results.entry(directory.into()).or_insert_with(load_config).clone()
    }
}
