//! The result of `check` for one map, which is retained after its document is dropped.

use std::path::{Path, PathBuf};

use maplint_rules::{Applicability, Finding, Rule, Severity};

use super::serialized::SerializedFinding;

/// The counts and the rendered findings of one map.
#[derive(Default)]
pub struct FileResult {
    pub path: PathBuf,
    pub applied_fix_count: usize,
    /// Whether a finding has at least the `--fail-on` severity.
    pub is_failing: bool,
    /// One element for each listed finding.
    pub finding_kinds: Vec<FindingKind>,
    /// The fixes that were not applied, including those of findings that are not listed.
    pub remaining_fixes: FixCounts,
    /// The output for this map in a plain-text format, or its diff.
    pub rendered_text: Vec<u8>,
    /// The findings of this map for a format that is a single JSON document.
    pub serialized_findings: Vec<SerializedFinding>,
}

impl FileResult {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), ..Self::default() }
    }
}

/// The properties by which findings are counted.
pub struct FindingKind {
    pub rule: &'static Rule,
    pub severity: Severity,
    /// The applicability of the default fix, if there is one.
    pub applicability: Option<Applicability>,
}

impl From<&Finding> for FindingKind {
    fn from(finding: &Finding) -> Self {
        let applicability = finding.fixes.first().map(|fix| fix.applicability);
        Self { rule: finding.rule, severity: finding.severity, applicability }
    }
}

/// The number of findings whose default fix `--fix` can apply.
#[derive(Clone, Copy, Default)]
pub struct FixCounts {
    pub safe_count: usize,
    pub unsafe_count: usize,
}

impl FixCounts {
    pub fn from_findings<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut counts = Self::default();
        for fix in findings.into_iter().filter_map(|finding| finding.fixes.first()) {
            counts.safe_count += usize::from(fix.applicability == Applicability::Safe);
            counts.unsafe_count += usize::from(fix.applicability == Applicability::Unsafe);
        }
        counts
    }

    /// Returns the number of safe and unsafe fixes.
    pub fn get_total(self) -> usize {
        self.safe_count + self.unsafe_count
    }
}

/// Returns the form of the noun "fix" for `count`. `format_count` handles only regular plurals.
pub fn inflect_fix(count: usize) -> &'static str {
    if count == 1 { "fix" } else { "fixes" }
}
