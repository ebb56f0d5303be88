//! Collects the findings of one rule. Applies suppression comments, the configured severity and the finding limit.

use std::borrow::Cow;
use std::fmt::Display;

use maplint_formats::geometry::Point;
use maplint_formats::text::escape_control_chars;
use maplint_formats::{Edit, Span};

use super::finding::{Applicability, Finding, Fix, Label, Severity};
use super::rule::Rule;
use super::settings::{FixScope, RuleLevel, Settings};
use super::suppression::Suppressions;

/// The number of labels that one call of [`FindingBuilder::labels`] can add.
const MAX_LABEL_COUNT: usize = 8;

/// Receives the findings of one run of one rule.
pub(crate) struct FindingSink<'a> {
    rule: &'static Rule,
    settings: &'a Settings,
    suppressions: &'a mut Suppressions,
    findings: Vec<Finding>,
    /// The number of findings beyond [`Settings::MAX_FINDINGS_PER_RULE`].
    omitted_count: usize,
    /// If set, the span of each unsuppressed occurrence is collected here, and no findings are built.
    occurrences: Option<Vec<Span>>,
}

impl<'a> FindingSink<'a> {
    pub(super) fn new(rule: &'static Rule, settings: &'a Settings, suppressions: &'a mut Suppressions) -> Self {
        Self { rule, settings, suppressions, findings: Vec::new(), omitted_count: 0, occurrences: None }
    }

    /// Makes the sink collect spans for [`FindingSink::into_occurrences`] instead of findings.
    pub(super) fn with_occurrences_only(self) -> Self {
        Self { occurrences: Some(Vec::new()), ..self }
    }

    pub(super) fn into_occurrences(self) -> Vec<Span> {
        self.occurrences.unwrap_or_default()
    }

    /// Returns the findings. If some were omitted, the message of the last one in the file gives their number.
    pub(super) fn into_findings(mut self) -> Vec<Finding> {
        if self.omitted_count > 0
            && let Some(last) = self.findings.iter_mut().max_by_key(|finding| finding.span)
        {
            last.message += &format!(" (and {} more from this rule in this file)", self.omitted_count);
        }
        self.findings
    }

    /// Whether a comment suppresses the rule at `span`. Such a comment then counts as used.
    pub(crate) fn try_suppress(&mut self, span: Span) -> bool {
        let is_suppressed = self.suppressions.try_suppress(self.rule, span);
        if !is_suppressed && let Some(occurrences) = &mut self.occurrences {
            occurrences.push(span);
        }
        is_suppressed
    }

    /// Adds a finding. Pass `format_args!` as `message`, so that a discarded finding is never formatted.
    pub(crate) fn add_finding(&mut self, severity: Severity, span: Span, message: impl Display) -> FindingBuilder<'_> {
        let fix_scope = self.settings.fix_scope;
        if self.try_suppress(span) || self.occurrences.is_some() {
            return FindingBuilder { finding: None, fix_scope };
        }
        let severity = match self.settings.get_level(self.rule) {
            RuleLevel::Fixed(configured_severity) => configured_severity,
            RuleLevel::Default | RuleLevel::Off => severity,
        };
        if self.findings.len() >= Settings::MAX_FINDINGS_PER_RULE && !self.settings.is_uncapped {
            self.omitted_count += 1;
            if self.findings.iter().any(|finding| finding.severity >= severity) {
                return FindingBuilder { finding: None, fix_scope };
            }
            // The highest severity determines the exit status, so this finding replaces one of lower severity.
            self.findings.pop();
        }
        let finding = self.findings.push_mut(Finding {
            rule: self.rule,
            severity,
            message: format_escaped(message),
            span,
            labels: Vec::new(),
            fixes: Vec::new(),
            scene_path: Vec::new(),
        });
        FindingBuilder { finding: Some(finding), fix_scope }
    }

    /// Calls [`FindingSink::add`] with [`Severity::Error`].
    pub(crate) fn add_error(&mut self, span: Span, message: impl Display) -> FindingBuilder<'_> {
        self.add_finding(Severity::Error, span, message)
    }

    /// Calls [`FindingSink::add`] with [`Severity::Warning`].
    pub(crate) fn add_warning(&mut self, span: Span, message: impl Display) -> FindingBuilder<'_> {
        self.add_finding(Severity::Warning, span, message)
    }

    /// Calls [`FindingSink::add`] with [`Severity::Info`].
    pub(crate) fn add_info(&mut self, span: Span, message: impl Display) -> FindingBuilder<'_> {
        self.add_finding(Severity::Info, span, message)
    }

    /// Whether further findings are only counted, so that the rule need not compute their details.
    pub(crate) fn is_full(&self) -> bool {
        self.omitted_count > 0 || self.occurrences.is_some()
    }
}

/// Formats `message` with its control characters escaped, which makes it a single line.
fn format_escaped(message: impl Display) -> String {
    let message = message.to_string();
    if let Cow::Owned(escaped) = escape_control_chars(&message) { escaped } else { message }
}

/// Adds details to a new finding. Every method does nothing if the sink has discarded the finding.
pub(crate) struct FindingBuilder<'a> {
    finding: Option<&'a mut Finding>,
    fix_scope: FixScope,
}

impl FindingBuilder<'_> {
    /// Labels the related location `span` with `message`.
    pub(crate) fn with_label(self, span: Span, message: impl Display) -> Self {
        self.with_labels([span], message)
    }

    /// Labels the first [`MAX_LABEL_COUNT`] of `spans` with `message`.
    pub(crate) fn with_labels(mut self, spans: impl IntoIterator<Item = Span>, message: impl Display) -> Self {
        if let Some(finding) = &mut self.finding {
            let spans = spans.into_iter().take(MAX_LABEL_COUNT);
            finding.labels.extend(spans.map(|span| Label { span, message: format_escaped(&message) }));
        }
        self
    }

    /// Appends `points` to [`Finding::scene_path`].
    pub(crate) fn with_scene_path(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        if let Some(finding) = &mut self.finding {
            finding.scene_path.extend(points);
        }
        self
    }

    /// Adds a fix. Calls `build_edits` only if the fix is within [`Settings::fix_scope`].
    pub(crate) fn with_fix<E: IntoIterator<Item = Edit>>(
        mut self,
        applicability: Applicability,
        title: impl Display,
        build_edits: impl FnOnce() -> E,
    ) -> Self {
        if let Some(finding) = &mut self.finding {
            let needs_edits = self.fix_scope.needs_edits(finding.span, applicability);
            let edits = if needs_edits { build_edits().into_iter().collect() } else { Vec::new() };
            finding.fixes.push(Fix { title: format_escaped(title), applicability, edits });
        }
        self
    }

    /// Adds an unsafe fix that replaces `span` with `replacement`, unless that is `None`.
    pub(crate) fn with_suggestion(self, span: Span, replacement: Option<impl AsRef<str>>) -> Self {
        let Some(replacement) = replacement else { return self };
        let text = replacement.as_ref();
        self.with_fix(Applicability::Unsafe, format_args!("Change to `{text}`"), || [Edit::replace(span, text)])
    }

    /// Calls `add_details` with the builder and `value`, unless that is `None`.
    pub(crate) fn apply_if_some<T>(self, value: Option<T>, add_details: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => add_details(self, value),
            None => self,
        }
    }
}
