//! The messages that list the paths that a command skipped, with the reasons.

use std::collections::BTreeSet;

use maplint_formats::text::format_count;

use super::console::{format_path, print_message};
use crate::files::{SkipReason, SkippedPath};

const MAX_LISTED_PATH_COUNT: usize = 3;

/// Prints the lines of [`describe_skipped`] to standard error.
pub fn print_skipped(skipped: &[SkippedPath]) {
    describe_skipped(skipped).iter().for_each(print_message);
}

/// Returns one line for each reason, with counts and the first few paths.
pub fn describe_skipped(skipped: &[SkippedPath]) -> Vec<String> {
    let sorted = Vec::from_iter(BTreeSet::from_iter(skipped));
    sorted.chunk_by(|left, right| left.reason == right.reason).map(describe_group).collect()
}

/// Describes a non-empty `group` of paths that have the same reason.
fn describe_group(group: &[&SkippedPath]) -> String {
    let directory_count = group.iter().filter(|skipped| skipped.is_directory).count();
    let mut counts = Vec::new();
    if group.len() > directory_count {
        counts.push(format_count(group.len() - directory_count, "file"));
    }
    match directory_count {
        0 => {}
        1 => counts.push("1 directory".into()),
        _ => counts.push(format!("{directory_count} directories")),
    }

    let format_entry =
        |skipped: &&SkippedPath| format_path(&skipped.path) + if skipped.is_directory { "/" } else { "" };
    let mut paths = group.iter().take(MAX_LISTED_PATH_COUNT).map(format_entry).collect::<Vec<_>>().join(", ");
    if group.len() > MAX_LISTED_PATH_COUNT {
        paths += &format!(" and {} more", group.len() - MAX_LISTED_PATH_COUNT);
    }

    let reason = match group[0].reason {
        SkipReason::Ignored => "in .gitignore or .ignore; include with --no-respect-gitignore",
        SkipReason::Hidden => "hidden; include by name",
        SkipReason::LinkedDirectory => "symbolic link; include by name",
        SkipReason::NotRegular => "broken link or special file",
        SkipReason::Excluded => "excluded in maplint.toml",
        SkipReason::Unrelated => "not an XPilot or Bitfighter map",
    };
    format!("Skipped {} ({reason}): {paths}", counts.join(" and "))
}
