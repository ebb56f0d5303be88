//! The findings of the geometry rules, which arrive after the edits that cause them.

use maplint_formats::{Change, Document, LimitError, Span};
use maplint_rules::{Finding, FixScope, Phase, Settings};

use super::encoded_buffer::EncodedBuffer;
use super::revision::Revision;
use crate::{PanicError, catch_panic};

/// The result of running the rules of [`Phase::Geometry`].
pub struct GeometryReport {
    /// The revision that was checked.
    pub revision: Revision,
    /// The findings. Their spans refer to the text, and their fixes to the stored bytes.
    pub result: Result<Vec<Finding>, PanicError>,
}

/// Checks the stored bytes of `text`, which is at `revision`. `lint_geometry` runs the rules of the given phases.
pub(super) fn run_geometry_rules(
    text: &EncodedBuffer,
    settings: &Settings,
    revision: Revision,
    lint_geometry: impl FnOnce(&Document, &Settings, &[Phase]) -> Result<Vec<Finding>, LimitError>,
) -> GeometryReport {
    // All fixes are computed now, because a code action request cannot wait for these rules.
    let settings = Settings { fix_scope: FixScope::All, ..settings.clone() };
    let result = catch_panic(|| {
        let findings =
            text.stored_document().and_then(|document| lint_geometry(document, &settings, &[Phase::Geometry]));
        // The quick rules exceed the same limits, and report them.
        text.to_transcoder().decode_findings(findings.unwrap_or_default())
    });
    GeometryReport { revision, result }
}

/// The last report that a document accepted, with its spans adjusted for the edits since then.
#[derive(Default)]
pub(super) struct GeometryCache {
    pub(super) findings: Vec<Finding>,
    pub(super) error: Option<PanicError>,
    /// `None` until the first report.
    pub(super) revision: Option<Revision>,
}

impl GeometryCache {
    /// Stores `report`. Returns whether an editor would display it differently from the previous one.
    pub(super) fn store_report(&mut self, report: GeometryReport) -> bool {
        let error = report.result.as_ref().err().copied();
        let findings = report.result.unwrap_or_default();
        let is_unchanged = error == self.error
            && findings.len() == self.findings.len()
            && findings.iter().zip(&self.findings).all(|(new, old)| is_displayed_equally(new, old));
        *self = Self { findings, error, revision: Some(report.revision) };
        !is_unchanged
    }

    /// Adjusts the spans for `change`. Discards all fixes, and the findings whose text was deleted.
    pub(super) fn apply_change(&mut self, change: Change) {
        self.findings.retain_mut(|finding| {
            let was_empty = finding.span.is_empty();
            finding.span = adjust_span(finding.span, change);
            for label in &mut finding.labels {
                label.span = adjust_span(label.span, change);
            }
            was_empty || !finding.span.is_empty()
        });
        self.clear_fixes();
    }

    pub(super) fn clear_fixes(&mut self) {
        for finding in &mut self.findings {
            finding.fixes.clear();
        }
    }
}

fn is_displayed_equally(first: &Finding, second: &Finding) -> bool {
    first.rule == second.rule
        && first.severity == second.severity
        && first.span == second.span
        && first.message == second.message
        && first.labels == second.labels
}

/// Returns where `span` is after `change`. An end inside the replaced range moves to the start of that range.
fn adjust_span(span: Span, change: Change) -> Span {
    let replaced = change.old_span;
    let shift_offset = |offset: usize| offset - replaced.end + change.new_span.end;
    let start = if span.start >= replaced.end { shift_offset(span.start) } else { span.start.min(replaced.start) };
    let end = if span.end > replaced.end { shift_offset(span.end) } else { span.end.min(replaced.start) };
    Span::new(start, end.max(start))
}
