//! The summary that `check` prints after the findings.

use std::fmt;

use maplint_formats::text::format_count;
use maplint_rules::{Applicability, Severity};

use super::file_result::{FileResult, FindingKind, FixCounts, inflect_fix};
use super::skipped::describe_skipped;
use crate::files::{SkipReason, SkippedPath};

/// The results of a whole run. Its `Display` output is the summary of the `full` and `concise` formats.
pub struct Summary<'a> {
    pub results: &'a [FileResult],
    pub skipped: &'a [SkippedPath],
    /// Whether `--unsafe-fixes` was passed.
    pub includes_unsafe_fixes: bool,
    /// Whether an error prevented a file from being checked or written.
    pub has_errors: bool,
}

impl Summary<'_> {
    fn count_applied_fixes(&self) -> usize {
        self.results.iter().map(|result| result.applied_fix_count).sum()
    }

    fn format_applied_fix_count(&self) -> String {
        let count = self.count_applied_fixes();
        format!("{count} {}", inflect_fix(count))
    }

    fn count_remaining_fixes(&self) -> FixCounts {
        FixCounts {
            safe_count: self.results.iter().map(|result| result.remaining_fixes.safe_count).sum(),
            unsafe_count: self.results.iter().map(|result| result.remaining_fixes.unsafe_count).sum(),
        }
    }

    fn count_findings(&self, predicate: impl Fn(&FindingKind) -> bool) -> usize {
        self.results.iter().flat_map(|result| &result.finding_kinds).filter(|finding| predicate(finding)).count()
    }

    /// Whether every map was checked, other than those that the configuration excludes.
    fn is_complete(&self) -> bool {
        let is_expected =
            |skipped: &SkippedPath| matches!(skipped.reason, SkipReason::Excluded | SkipReason::Unrelated);
        !self.has_errors && self.skipped.iter().all(is_expected)
    }

    /// Returns the summary line of `--diff`.
    pub fn describe_diff(&self) -> String {
        let unsafe_count = self.count_remaining_fixes().unsafe_count;
        let suffix = if unsafe_count > 0 && !self.includes_unsafe_fixes {
            format!(" ({unsafe_count} more with --unsafe-fixes)")
        } else {
            String::new()
        };
        format!("Would apply {}{suffix}.", self.format_applied_fix_count())
    }

    fn describe_findings(&self) -> String {
        let mut counts = Vec::new();
        for severity in [Severity::Error, Severity::Warning, Severity::Info] {
            let count = self.count_findings(|finding| finding.severity == severity);
            if count > 0 {
                counts.push(format_count(count, severity.name()));
            }
        }
        let maps = format_count(self.results.len(), "map");
        if !counts.is_empty() {
            format!("Found {} in {maps}.", counts.join(", "))
        } else if self.is_complete() {
            format!("No problems in {maps}.")
        } else {
            format!("No findings in {maps}, but not everything was checked.")
        }
    }

    fn describe_remaining_fixes(&self) -> Option<String> {
        const CAUTION: &str = "which may change what the game loads";
        let fixes = self.count_remaining_fixes();
        let mut line = match (fixes.safe_count, fixes.unsafe_count) {
            (0, 0) => return None,
            (safe_count, 0) => format!("{safe_count} fixable with --fix."),
            (0, unsafe_count) => format!("{unsafe_count} fixable with --fix --unsafe-fixes, {CAUTION}."),
            (safe_count, unsafe_count) => {
                format!("{safe_count} fixable with --fix, and {unsafe_count} more with --unsafe-fixes, {CAUTION}.")
            }
        };
        let listed_count = self.count_findings(|finding| {
            matches!(finding.applicability, Some(Applicability::Safe | Applicability::Unsafe))
        });
        if fixes.get_total() > listed_count {
            line +=
                &format!(" That includes {} not listed.", format_count(fixes.get_total() - listed_count, "finding"));
        }
        Some(line)
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::new();
        if self.count_applied_fixes() > 0 {
            lines.push(format!("Applied {}.", self.format_applied_fix_count()));
        }
        lines.push(self.describe_findings());
        lines.extend(self.describe_remaining_fixes());
        lines.extend(describe_skipped(self.skipped));
        f.write_str(&lines.join("\n"))
    }
}
