//! Loads and rewrites one map, and defines the configuration flags that all commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use maplint_formats::{Document, Format, Target};
use maplint_rules::Settings;

use super::stdin::StandardInput;
use crate::config::{Config, ConfigCache, MapSettings, validate_targets};
use crate::files::{self, MapContent};

#[derive(Args)]
#[command(next_help_heading = "Configuration")]
pub struct ConfigOptions {
    /// The version of the game to read maps as; may be given once for each game
    #[arg(long, value_name = "TARGET", value_delimiter = ',',
        value_parser = PossibleValuesParser::new(Target::ALL.map(Target::name)).try_map(|name| name.parse::<Target>()))]
    target: Vec<Target>,
    /// Use this file instead of the nearest maplint.toml
    #[arg(long, value_name = "FILE", conflicts_with = "isolated")]
    config: Option<PathBuf>,
    /// Ignore every maplint.toml
    #[arg(long)]
    isolated: bool,
}

/// A file to process, with its configuration.
pub struct Input {
    pub path: PathBuf,
    /// The source of the content, if `path` is the value of `--stdin-filename`.
    stdin: Option<Arc<StandardInput>>,
    /// Whether the file is an explicit argument, in which case it is an error if it is not a map.
    pub is_named: bool,
    config: Arc<Config>,
    targets: Vec<Target>,
}

/// A parsed map, with the lint settings that apply to it.
pub struct LoadedMap {
    pub document: Document,
    pub settings: Settings,
}

impl ConfigOptions {
    /// Validates `--target`, and loads the file of `--config`.
    pub fn load_configs(&self) -> Result<ConfigCache> {
        validate_targets(&self.target).map_err(anyhow::Error::msg)?;
        Ok(match &self.config {
            Some(path) => ConfigCache::from_config(Config::load(path)?),
            None if self.isolated => ConfigCache::from_config(Config::default()),
            None => ConfigCache::default(),
        })
    }

    /// Creates the input for `path`, with the targets of `--target`.
    pub fn create_input(&self, path: &Path, config: Arc<Config>, is_named: bool) -> Input {
        Input { path: path.into(), stdin: None, is_named, config, targets: self.target.clone() }
    }

    /// Loads the map of a single-file command.
    pub fn load_map(&self, path: &Path) -> Result<LoadedMap> {
        let map = self.create_input(path, self.load_configs()?.get_for_map(path)?, true).load_map()?;
        map.with_context(|| format!("{}: not a map", path.display()))
    }
}

impl Input {
    pub fn with_stdin(self, stdin: Option<Arc<StandardInput>>) -> Self {
        Self { stdin, ..self }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Returns `None` if the file is not a map and `is_named` is false. An error is prefixed with `path`.
    pub fn load_map(&self) -> Result<Option<LoadedMap>> {
        self.parse_file().with_context(|| self.path.display().to_string())
    }

    fn parse_file(&self) -> Result<Option<LoadedMap>> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let Some(format) = Format::from_file_name(&name) else {
            if !self.is_named {
                return Ok(None);
            }
            if self.stdin.is_none() {
                self.path.metadata()?;
            }
            let extensions: Vec<&str> = Format::ALL.iter().flat_map(|format| format.extensions()).copied().collect();
            bail!("unknown format; the file name must end in {}", extensions.join(", "));
        };
        let MapContent { bytes, compression } = match &self.stdin {
            Some(stdin) => files::read_map(stdin.bytes(), &name, stdin.bytes().len() as u64)?,
            None => files::read_map_file(&self.path)?,
        };
        if Format::is_unrelated_file(&name, &bytes) {
            if !self.is_named {
                return Ok(None);
            }
            if format == Format::Bitfighter {
                bail!("not a Bitfighter level: no line starts with one of its keywords");
            }
            bail!("not an XPilot map: it sets neither mapData nor a size or name");
        }
        let MapSettings { target, settings } = self.config.resolve_settings(Some(&self.path), format, &self.targets);
        Ok(Some(LoadedMap { document: Document::parse(bytes, format, target, compression)?, settings }))
    }

    /// Replaces the map with `replacement`. Fails if its file no longer contains `original`.
    pub fn replace_map(&self, original: &Document, replacement: &Document) -> Result<()> {
        let bytes = files::compress(replacement.text().bytes(), replacement.compression())?;
        if let Some(stdin) = &self.stdin {
            stdin.set_replacement(bytes.into_owned());
            return Ok(());
        }
        let is_unchanged =
            || files::read_map_file(&self.path).is_ok_and(|content| content.bytes == original.text().bytes());
        files::replace_file(&self.path, &bytes, is_unchanged)
            .with_context(|| format!("{}: not rewritten", self.path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replace_map_fails_if_the_file_changed_after_loading() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("a.level");
        std::fs::write(&path, "GameType  10 8\n").unwrap();
        let options = ConfigOptions { target: Vec::new(), config: None, isolated: true };
        let input = options.create_input(&path, Arc::default(), true);
        let original = input.load_map().unwrap().unwrap().document;

        std::fs::write(&path, "GameType  10 9\n").unwrap();
        let error =
            input.replace_map(&original, &original.with_bytes(b"GameType 10 8\n".to_vec()).unwrap()).unwrap_err();

        assert!(format!("{error:#}").contains("a.level: not rewritten: the file changed"), "{error:#}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "GameType  10 9\n");
    }
}
