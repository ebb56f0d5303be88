//! Determines whether a cause of taint is displayed to the user.

use foldhash::HashMap;

use super::cause::Cause;
use crate::engine::context::Context;
use crate::engine::rule::Rule;
use crate::engine::runner::list_occurrences;
use crate::engine::suppression::Suppressions;

/// Runs the rules that can report a cause on demand, each at most once.
///
/// The result is therefore the same in every [`crate::Phase`].
pub(super) struct Visibility<'a> {
    context: Context<'a>,
    suppressions: Suppressions,
    /// By rule name, the sorted line indices of the rule's unsuppressed occurrences.
    lines_by_rule: HashMap<&'static str, Vec<usize>>,
}

impl<'a> Visibility<'a> {
    pub(super) fn new(context: Context<'a>) -> Self {
        let suppressions = Suppressions::parse(context.document, context.registry);
        Self { context, suppressions, lines_by_rule: HashMap::default() }
    }

    /// Whether an enabled rule reports `cause`, and no comment suppresses that finding.
    pub(super) fn is_displayed(&mut self, cause: &Cause) -> bool {
        let text = self.context.text;
        let cause_lines = text.find_line_range(cause.span.unwrap_or(text.span()));
        (self.context.registry.get_reporting_rules)(cause.kind).iter().any(|rule| {
            let lines = self.get_occurrence_lines(rule);
            let index = lines.partition_point(|&line| line < cause_lines.start);
            lines.get(index).is_some_and(|line| cause_lines.contains(line))
        })
    }

    /// Returns the first rule for `cause` that a comment has suppressed, or else the first that is disabled.
    pub(super) fn find_hidden_rule(&self, cause: &Cause) -> Option<&'static Rule> {
        let mut rules = (self.context.registry.get_reporting_rules)(cause.kind).iter().copied();
        let suppressed_rule = rules.clone().find(|rule| self.suppressions.has_suppressed(rule));
        suppressed_rule.or_else(|| rules.find(|rule| !self.context.settings.is_enabled(rule)))
    }

    fn get_occurrence_lines(&mut self, rule: &'static Rule) -> &[usize] {
        let context = &self.context;
        self.lines_by_rule.entry(rule.name).or_insert_with(|| {
            if !context.settings.is_enabled(rule) {
                return Vec::new();
            }
            let spans = list_occurrences(context, rule, &mut self.suppressions);
            let mut lines: Vec<usize> = spans.iter().map(|span| context.text.find_line_index(span.start)).collect();
            lines.sort_unstable();
            lines
        })
    }
}
