//! Runs the other rules on behalf of a rule whose findings depend on theirs. The result is the same in every phase.

use maplint_formats::Edit;

use super::context::Context;
use super::finding::{Finding, Severity};
use super::rule::Rule;
use super::runner::run_rule;
use super::settings::Settings;
use super::suppression::Suppressions;

/// Returns the displayed findings of every rule except `rule`.
pub(crate) fn run_other_rules(context: &Context, rule: &Rule) -> Vec<Finding> {
    let registry = context.registry;
    let mut suppressions = Suppressions::parse(context.document, registry);
    let mut findings = Vec::new();
    for &other in registry.rules.iter() {
        if other != rule && other != registry.skipped_checks_rule && context.settings.is_enabled(other) {
            findings.append(&mut run_rule(context, other, &mut suppressions));
        }
    }
    findings
}

/// Applies `edits` to a copy of the document, and returns the result of `inspect` for that copy.
///
/// Returns `None` if the copy has more errors than the original, by the default settings of the rules except `rule`.
pub(crate) fn inspect_edited_document<T>(
    context: &Context,
    rule: &Rule,
    edits: &[Edit],
    inspect: impl FnOnce(&Context) -> Option<T>,
) -> Option<T> {
    let document = context.document.with_bytes(Edit::apply_all(context.text.bytes(), edits)).ok()?;
    let settings = Settings { has_sibling: context.settings.has_sibling.clone(), ..Settings::default() };
    let edited = Context::new(&document, &settings, context.registry);
    let result = inspect(&edited)?;
    let count_errors = |context: &Context| {
        run_other_rules(context, rule).iter().filter(|finding| finding.severity == Severity::Error).count()
    };
    let error_count = count_errors(&edited);
    let adds_error =
        error_count > 0 && error_count > count_errors(&Context::new(context.document, &settings, context.registry));
    (!adds_error).then_some(result)
}
