//! Searches a directory tree for maps, and records every path that it skips and that may be or contain a map.

use std::ffi::OsStr;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use ignore::{IncrementalIgnore, WalkBuilder};
use maplint_formats::Format;

/// The maximum number of entries that [`may_contain_map`] reads.
const MAX_PROBED_ENTRY_COUNT: usize = 500;
const VERSION_CONTROL_DIRECTORIES: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

/// Why a path was not checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SkipReason {
    /// It matches a pattern of `.gitignore`, `.ignore` or Git's other exclude files.
    Ignored,
    /// Its name starts with a dot.
    Hidden,
    /// It is a symbolic link to a directory outside the search.
    LinkedDirectory,
    /// It is a dangling or cyclic symbolic link, or a special file such as a FIFO.
    NotRegular,
    /// It matches `exclude` in `maplint.toml`.
    Excluded,
    /// Its name or content shows that it is not a map.
    Unrelated,
}

/// A file or directory that was not checked.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SkippedPath {
    pub reason: SkipReason,
    pub is_directory: bool,
    pub path: PathBuf,
}

impl SkippedPath {
    pub fn from_file(path: &Path, reason: SkipReason) -> Self {
        Self { reason, is_directory: false, path: path.into() }
    }
}

/// A directory that could not be listed.
pub struct UnreadableDirectory {
    pub path: PathBuf,
    pub error: io::Error,
}

/// The result of [`search_directory`]. The paths are unordered.
#[derive(Default)]
pub struct SearchResult {
    /// The files with a map's extension.
    pub files: Vec<PathBuf>,
    pub skipped: Vec<SkippedPath>,
    pub unreadable: Vec<UnreadableDirectory>,
}

/// Searches `root` recursively. As in Git, symbolic links to directories are not followed.
pub fn search_directory(root: &Path, respect_gitignore: bool) -> SearchResult {
    let canonical_root = root.canonicalize().unwrap_or_else(|_| root.into());
    let mut search = Search { canonical_root, respect_gitignore, result: SearchResult::default() };
    search.visit_tree(root);
    search.result
}

/// Removes the leading `./` of a path, unless the result would be empty.
pub fn strip_current_directory(path: &Path) -> &Path {
    match path.strip_prefix(".") {
        Ok(stripped) if !stripped.as_os_str().is_empty() => stripped,
        _ => path,
    }
}

struct Search {
    canonical_root: PathBuf,
    respect_gitignore: bool,
    result: SearchResult,
}

impl Search {
    /// Visits a tree with one set of ignore rules. A nested repository is visited as a separate tree.
    fn visit_tree(&mut self, root: &Path) {
        let mut matcher = if self.respect_gitignore { build_ignore_matcher(root) } else { None };
        let mut pending = vec![root.to_owned()];
        while let Some(directory) = pending.pop() {
            let entries = match fs::read_dir(&directory).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
                Ok(entries) => entries,
                Err(error) => {
                    let path = strip_current_directory(&directory).into();
                    self.result.unreadable.push(UnreadableDirectory { path, error });
                    continue;
                }
            };
            if directory != root && entries.iter().any(|entry| entry.file_name() == ".git") {
                self.visit_tree(&directory);
                continue;
            }
            for entry in entries {
                let Some(kind) = classify_entry(&entry) else { continue };
                let path = entry.path();
                let is_ignored = matcher.as_mut().is_some_and(|matcher| {
                    matcher.matched(path.strip_prefix(root).unwrap_or(&path), kind == EntryKind::Directory).is_ignore()
                });
                match find_skip_reason(&entry, kind, is_ignored) {
                    Some(reason) => self.record_skipped(&path, kind, reason),
                    None if kind == EntryKind::Directory => pending.push(path),
                    None => self.result.files.push(strip_current_directory(&path).into()),
                }
            }
        }
    }

    fn record_skipped(&mut self, path: &Path, kind: EntryKind, reason: SkipReason) {
        // The search reaches the target of such a link by its real path.
        if kind == EntryKind::LinkedDirectory
            && path.canonicalize().is_ok_and(|target| target.starts_with(&self.canonical_root))
        {
            return;
        }
        let is_directory = matches!(kind, EntryKind::Directory | EntryKind::LinkedDirectory);
        if !is_directory || may_contain_map(path) {
            self.result.skipped.push(SkippedPath { reason, is_directory, path: strip_current_directory(path).into() });
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum EntryKind {
    /// A file or symbolic link with a map's extension.
    Map,
    Directory,
    LinkedDirectory,
    /// A broken link that may have led to a directory, or a special file with a map's extension.
    NotRegular,
}

/// Returns `None` for an entry that can neither be nor contain a map.
fn classify_entry(entry: &DirEntry) -> Option<EntryKind> {
    let name = entry.file_name();
    if is_tool_metadata(&name) {
        return None;
    }
    let has_map_extension = Format::from_file_name(&name.to_string_lossy()).is_some();
    match entry.file_type() {
        Ok(file_type) if file_type.is_dir() => return Some(EntryKind::Directory),
        Ok(file_type) if file_type.is_file() => return has_map_extension.then_some(EntryKind::Map),
        _ => {}
    }
    match entry.path().metadata() {
        Ok(target) if target.is_dir() => Some(EntryKind::LinkedDirectory),
        Ok(target) if target.is_file() => has_map_extension.then_some(EntryKind::Map),
        Ok(_) => has_map_extension.then_some(EntryKind::NotRegular),
        // Reading it reports the error.
        Err(_) if has_map_extension => Some(EntryKind::Map),
        Err(_) => Some(EntryKind::NotRegular),
    }
}

/// Whether `name` is a version control database, an AppleDouble file of macOS or a lock file of Emacs.
fn is_tool_metadata(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    VERSION_CONTROL_DIRECTORIES.contains(&&*name) || name.starts_with("._") || name.starts_with(".#")
}

fn find_skip_reason(entry: &DirEntry, kind: EntryKind, is_ignored: bool) -> Option<SkipReason> {
    if entry.file_name().as_encoded_bytes().starts_with(b".") {
        return Some(SkipReason::Hidden);
    }
    match kind {
        EntryKind::LinkedDirectory => Some(SkipReason::LinkedDirectory),
        EntryKind::NotRegular => Some(SkipReason::NotRegular),
        EntryKind::Map | EntryKind::Directory => is_ignored.then_some(SkipReason::Ignored),
    }
}

/// Returns false only if `directory` is small enough to list completely, and contains no map.
fn may_contain_map(directory: &Path) -> bool {
    let mut pending = vec![directory.to_owned()];
    let mut entry_count = 0;
    while let Some(directory) = pending.pop() {
        let Ok(entries) = fs::read_dir(directory) else { return true };
        for entry in entries {
            entry_count += 1;
            let Ok(entry) = entry else { return true };
            if entry_count > MAX_PROBED_ENTRY_COUNT {
                return true;
            }
            match classify_entry(&entry) {
                None => {}
                Some(EntryKind::Directory) => pending.push(entry.path()),
                Some(_) => return true,
            }
        }
    }
    false
}

/// In a Git repository, Git's ignore files apply up to its root. Elsewhere, only those in or below `root` do.
fn build_ignore_matcher(root: &Path) -> Option<IncrementalIgnore> {
    let root = root.canonicalize().ok()?;
    let repository = root.ancestors().find(|directory| directory.join(".git").exists());
    WalkBuilder::new(&root)
        .hidden(false)
        .require_git(repository.is_some())
        .parents(repository.is_some())
        .git_global(repository.is_some())
        .current_dir(repository.unwrap_or(&root))
        .build_matchers()
        .pop()
}
