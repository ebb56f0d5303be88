//! Resolves the path arguments of a command to the files that it processes and the paths that it skips.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use rayon::prelude::*;

use super::inputs::{ConfigOptions, Input};
use super::stdin::StandardInput;
use crate::config::{ConfigCache, ConfigError};
use crate::files::{self, SkipReason, SkippedPath};
use crate::output;

const STDIN_PATH: &str = "-";

#[derive(Args)]
pub struct PathOptions {
    /// Maps, or directories to search; `-` is standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Read the map from standard input, with this name, which determines its format and configuration
    #[arg(long, value_name = "FILE")]
    stdin_filename: Option<PathBuf>,
    /// Skip named files too if they are excluded or are not maps, as a directory search does
    #[arg(long)]
    force_exclude: bool,
    /// Also search what .gitignore, .ignore and Git's other exclude files match
    #[arg(long)]
    no_respect_gitignore: bool,
}

impl PathOptions {
    /// Returns the path arguments, or their default.
    pub fn get_roots(&self) -> Vec<&Path> {
        if self.paths.is_empty() {
            return vec![Path::new(if self.stdin_filename.is_some() { STDIN_PATH } else { "." })];
        }
        self.paths.iter().map(PathBuf::as_path).collect()
    }
}

/// The files that a command processes, in a stable order, and the paths that it skips.
#[derive(Default)]
pub struct Selection {
    pub inputs: Vec<Input>,
    pub skipped: Vec<SkippedPath>,
    pub errors: Vec<anyhow::Error>,
    /// Whether a path argument does not exist. `errors` names it.
    pub has_missing_root: bool,
    stdin: Option<Arc<StandardInput>>,
}

impl Selection {
    /// Searches the directories among `paths`, and reads standard input if it is one of them.
    pub fn resolve(paths: &PathOptions, options: &ConfigOptions) -> Result<Self> {
        let mut resolver = Resolver {
            paths,
            options,
            configs: options.load_configs()?,
            invalid_configs: HashSet::new(),
            selection: Self::default(),
        };
        let roots = paths.get_roots();
        if let Some(name) = &paths.stdin_filename {
            ensure!(roots == [Path::new(STDIN_PATH)], "standard input cannot be read together with other paths");
            resolver.selection.stdin = Some(Arc::new(StandardInput::read().context("cannot read standard input")?));
            resolver.add_file(name, !paths.force_exclude);
        } else {
            roots.into_iter().try_for_each(|root| resolver.add_root(root))?;
        }

        let mut selection = resolver.selection;
        selection.inputs.sort_by(|left, right| left.path.cmp(&right.path).then(right.is_named.cmp(&left.is_named)));
        selection.inputs.dedup_by(|later, earlier| later.path == earlier.path);
        // A path that one search skips may be an argument itself.
        let inputs = &selection.inputs;
        selection.skipped.retain(|skipped| inputs.binary_search_by(|input| input.path.cmp(&skipped.path)).is_err());
        Ok(selection)
    }

    /// Whether the only input is standard input.
    pub fn is_stdin(&self) -> bool {
        self.stdin.is_some()
    }

    /// Runs `process` on each input in parallel, and returns the results in the order of `inputs`.
    ///
    /// An input for which `process` returns `None` is not a map, and is added to `skipped`. A panic fails only its input.
    pub fn process_inputs<T: Send>(
        &mut self,
        process: impl Fn(&Input) -> Result<Option<T>> + Sync,
    ) -> Vec<Processed<T>> {
        let process_catching_panic = |input: &Input| {
            catch_unwind(AssertUnwindSafe(|| process(input))).unwrap_or_else(|_| {
                bail!(
                    "{}: internal error (panic) while processing this map; please report this bug",
                    input.path.display()
                )
            })
        };
        // A second link to a file is deferred, so that two threads never rewrite one file.
        let mut file_ids = HashSet::new();
        let is_alias = |input: &Input| files::get_file_id(&input.path).is_ok_and(|id| !file_ids.insert(id));
        let aliases: Vec<bool> = self.inputs.iter().map(is_alias).collect();
        let results: Vec<_> = match &self.inputs[..] {
            [input] => vec![Some(process_catching_panic(input))],
            inputs => {
                let jobs = inputs.par_iter().zip(aliases).with_max_len(1);
                jobs.map(|(input, is_alias)| if is_alias { None } else { Some(process_catching_panic(input)) })
                    .collect()
            }
        };

        let mut processed = Vec::new();
        for (input, result) in self.inputs.iter().zip(results) {
            match result.unwrap_or_else(|| process_catching_panic(input)).transpose() {
                Some(result) => processed.push(Processed { path: input.path.clone(), result }),
                None => self.skipped.push(SkippedPath::from_file(&input.path, SkipReason::Unrelated)),
            }
        }
        processed
    }

    /// If the map came from standard input, prints it: rewritten, or unchanged if it was skipped or had an error.
    pub fn print_filtered_stdin(&mut self) {
        if let Some(stdin) = &self.stdin
            && let Err(error) = stdin.print_filtered()
            && !output::is_broken_pipe(&error)
        {
            self.errors.push(anyhow!(error).context("cannot print the map"));
        }
    }
}

/// The result of processing one map.
pub struct Processed<T> {
    pub path: PathBuf,
    pub result: Result<T>,
}

/// The state of [`Selection::resolve`].
struct Resolver<'a> {
    paths: &'a PathOptions,
    options: &'a ConfigOptions,
    configs: ConfigCache,
    /// Each `maplint.toml` whose error has been recorded, so that it is not repeated for every map below it.
    invalid_configs: HashSet<PathBuf>,
    selection: Selection,
}

impl Resolver<'_> {
    fn add_root(&mut self, root: &Path) -> Result<()> {
        ensure!(
            root.as_os_str() != STDIN_PATH,
            "standard input needs --stdin-filename, such as `--stdin-filename arena.level`, to determine its format"
        );
        match root.metadata() {
            Ok(metadata) if metadata.is_dir() => self.add_directory(root),
            Ok(_) => self.add_file(files::strip_current_directory(root), !self.paths.force_exclude),
            Err(_) if self.paths.force_exclude && self.is_excluded(root, false) => {}
            Err(error) => {
                self.selection.has_missing_root = true;
                self.selection.errors.push(anyhow!(error).context(root.display().to_string()));
            }
        }
        Ok(())
    }

    fn add_directory(&mut self, root: &Path) {
        let mut search_result = files::search_directory(root, !self.paths.no_respect_gitignore);
        search_result.files.sort();
        search_result.unreadable.sort_by(|left, right| left.path.cmp(&right.path));
        for path in search_result.files {
            self.add_file(&path, false);
        }
        for directory in search_result.unreadable {
            if self.is_excluded(&directory.path, true) {
                let skipped = SkippedPath { reason: SkipReason::Excluded, is_directory: true, path: directory.path };
                self.selection.skipped.push(skipped);
            } else {
                let context = format!("{}: cannot search the directory", directory.path.display());
                self.selection.errors.push(anyhow!(directory.error).context(context));
            }
        }
        for mut skipped in search_result.skipped {
            if skipped.is_directory && self.is_root(&skipped.path) {
                continue;
            }
            if self.is_excluded(&skipped.path, skipped.is_directory) {
                skipped.reason = SkipReason::Excluded;
            }
            self.selection.skipped.push(skipped);
        }
    }

    fn add_file(&mut self, path: &Path, is_named: bool) {
        match self.configs.get_for_map(path) {
            Ok(config) if !is_named && config.is_file_excluded(path) => {
                self.selection.skipped.push(SkippedPath::from_file(path, SkipReason::Excluded));
            }
            Ok(config) => {
                let input = self.options.create_input(path, config, is_named);
                self.selection.inputs.push(input.with_stdin(self.selection.stdin.clone()));
            }
            Err(error) => self.record_config_error(error),
        }
    }

    fn record_config_error(&mut self, error: ConfigError) {
        if self.invalid_configs.insert(error.path.clone()) {
            self.selection.errors.push(error.into());
        }
    }

    fn is_root(&self, path: &Path) -> bool {
        self.paths.paths.iter().any(|root| files::strip_current_directory(root) == path)
    }

    fn is_excluded(&self, path: &Path, is_directory: bool) -> bool {
        let Ok(config) = self.configs.get_for_map(path) else { return false };
        if is_directory { config.is_directory_excluded(path) } else { config.is_file_excluded(path) }
    }
}
