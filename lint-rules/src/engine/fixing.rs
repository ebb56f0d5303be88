//! Applies fixes repeatedly until a fixed point is reached.

use std::collections::BTreeMap;

use foldhash::HashSet;
use maplint_formats::{Document, Edit, LimitError, LoadMode, Span};

use super::context::Context;
use super::finding::{Applicability, Finding};
use super::registry::Registry;
use super::rule::{Phase, Rule};
use super::runner::run_phases;
use super::settings::{FixScope, Settings};

// More than one iteration is needed because conflicting fixes are deferred, and a fix can expose another defect.
const MIN_ITERATION_LIMIT: usize = 25;
const MAX_ITERATION_LIMIT: usize = 200;
/// Between the two bounds, the iteration limit is this number divided by the size of the file.
const MAX_TOTAL_BYTES: usize = 8 << 20;

/// The result of [`apply_fixes`](crate::apply_fixes).
pub struct FixResult {
    /// The fixed document, or `None` if no fix was applied.
    pub document: Option<Document>,
    /// The number of fixes applied in all iterations.
    pub fix_count: usize,
    /// False if the iteration limit was reached. Fixes then revert each other, which is a bug in a rule.
    pub has_converged: bool,
}

/// Implements [`crate::apply_fixes`] for the rules in `registry`.
pub(crate) fn apply_fixes(
    document: &Document,
    settings: &Settings,
    registry: &'static Registry,
    max_applicability: Applicability,
) -> Result<FixResult, LimitError> {
    let fix_scope = if max_applicability == Applicability::Safe { FixScope::Safe } else { FixScope::All };
    let settings = Settings { fix_scope, is_uncapped: true, ..settings.clone() };
    let byte_count = document.text().bytes().len().max(1);
    let iteration_limit = (MAX_TOTAL_BYTES / byte_count).clamp(MIN_ITERATION_LIMIT, MAX_ITERATION_LIMIT);

    let mut result = FixResult { document: None, fix_count: 0, has_converged: false };
    for _ in 0..iteration_limit {
        let current = result.document.as_ref().unwrap_or(document);
        current.check_limits(LoadMode::Recovered)?;
        let batch = find_next_batch(&Context::new(current, &settings, registry), max_applicability);
        if batch.fix_count == 0 {
            result.has_converged = true;
            break;
        }
        result.document = Some(current.with_bytes(Edit::apply_all(current.text().bytes(), &batch.edits))?);
        result.fix_count += batch.fix_count;
    }
    Ok(result)
}

/// Geometry is checked only once the quick phase has no fixes left. No safe fix needs it.
fn find_next_batch(context: &Context, max_applicability: Applicability) -> FixBatch {
    let batch = FixBatch::from_findings(&run_phases(context, &[Phase::Quick]), max_applicability);
    if batch.fix_count > 0 || max_applicability == Applicability::Safe {
        return batch;
    }
    FixBatch::from_findings(&run_phases(context, &[Phase::Geometry]), max_applicability)
}

/// Default fixes that do not conflict with each other, and so can be applied together.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct FixBatch {
    /// The edits of all the fixes. Insertions at the same offset must be applied in this order.
    pub edits: Vec<Edit>,
    /// The number of fixes.
    pub fix_count: usize,
}

impl FixBatch {
    /// Selects, in the order of `findings`, each default fix that does not conflict with an earlier one.
    ///
    /// Fixes above `max_applicability` are excluded, and so is every [`Applicability::Manual`] fix.
    pub fn from_findings(findings: &[Finding], max_applicability: Applicability) -> Self {
        let mut builder = BatchBuilder::default();
        for finding in findings {
            if let Some(fix) = finding.fixes.first()
                && fix.applicability <= max_applicability.min(Applicability::Unsafe)
                && !fix.edits.is_empty()
            {
                builder.try_add_fix(finding.rule, &fix.edits);
            }
        }
        Self { edits: builder.edits, fix_count: builder.fixes.len() }
    }
}

#[derive(Default)]
struct BatchBuilder<'a> {
    edits: Vec<Edit>,
    /// The edits of each fix. Two findings can have the same fix, which must be applied only once.
    fixes: HashSet<&'a [Edit]>,
    /// The end of each replaced span, by its start.
    replacements: BTreeMap<usize, usize>,
    /// The rule that inserts at each offset.
    insertions: BTreeMap<usize, &'static Rule>,
}

impl<'a> BatchBuilder<'a> {
    fn try_add_fix(&mut self, rule: &'static Rule, edits: &'a [Edit]) {
        if edits.iter().any(|edit| self.has_conflict(rule, edit.span)) || !self.fixes.insert(edits) {
            return;
        }
        for edit in edits {
            if edit.span.is_empty() {
                self.insertions.insert(edit.span.start, rule);
            } else {
                self.replacements.insert(edit.span.start, edit.span.end);
            }
        }
        self.edits.extend_from_slice(edits);
    }

    /// Two replacements may be adjacent, and one rule's insertions at an offset keep the order of its findings.
    /// Any other contact with an insertion has no defined order.
    fn has_conflict(&self, rule: &Rule, span: Span) -> bool {
        if span.is_empty() {
            let previous = self.replacements.range(..=span.start).next_back();
            return previous.is_some_and(|(_, &end)| end >= span.start)
                || self.insertions.get(&span.start).is_some_and(|&other| other != rule);
        }
        let previous = self.replacements.range(..span.end).next_back();
        previous.is_some_and(|(_, &end)| end > span.start)
            || self.insertions.range(span.start..=span.end).next().is_some()
    }
}
