//! The path patterns of `exclude` and `overrides.files`.

use std::path::Path;

use globset::{Glob, GlobBuilder, GlobSet, GlobSetBuilder};
use schemars::JsonSchema;

/// As in .gitignore: `*` does not match `/`, `**` does, a pattern without `/` matches at any depth, and `!` negates.
#[derive(Default, JsonSchema)]
#[schemars(with = "Vec<String>")]
pub struct Patterns {
    patterns: Vec<Pattern>,
    /// The glob of each of `patterns`, at the same index.
    globs: GlobSet,
}

/// One parsed element of [`Patterns`].
pub struct Pattern {
    glob: Glob,
    is_negated: bool,
    is_directory_only: bool,
}

impl Pattern {
    /// Unlike a line of `.gitignore`, `text` is never a comment, keeps trailing spaces, and may start with `./`.
    pub fn parse(text: &str) -> Result<Self, globset::Error> {
        let path = text.strip_prefix('!').unwrap_or(text).trim_end_matches('/');
        let prefix = if path.contains('/') { "" } else { "**/" };
        let glob = format!("{prefix}{}", path.trim_start_matches("./").trim_start_matches('/'));
        Ok(Self {
            glob: GlobBuilder::new(&glob).literal_separator(true).case_insensitive(cfg!(windows)).build()?,
            is_negated: text.starts_with('!'),
            is_directory_only: text.ends_with('/'),
        })
    }
}

impl Patterns {
    pub fn new(patterns: Vec<Pattern>) -> Result<Self, globset::Error> {
        let mut builder = GlobSetBuilder::new();
        for pattern in &patterns {
            builder.add(pattern.glob.clone());
        }
        Ok(Self { patterns, globs: builder.build()? })
    }

    /// Whether the file at `path` matches. As in Git, negation has no effect inside a directory that matches.
    pub fn matches_file(&self, path: &Path) -> bool {
        self.matches_entry(path, false) || path.parent().is_some_and(|parent| self.matches_directory(parent))
    }

    /// Whether the directory at `path`, or one of its ancestors, matches.
    pub fn matches_directory(&self, path: &Path) -> bool {
        let mut directories = path.ancestors().filter(|directory| directory.file_name().is_some());
        !self.patterns.is_empty() && directories.any(|directory| self.matches_entry(directory, true))
    }

    /// Whether the last pattern that matches `path` itself is not negated.
    fn matches_entry(&self, path: &Path, is_directory: bool) -> bool {
        let indices = self.globs.matches(path);
        let mut matching = indices.iter().map(|&index| &self.patterns[index]);
        matching.rfind(|pattern| is_directory || !pattern.is_directory_only).is_some_and(|pattern| !pattern.is_negated)
    }
}
