//! Determines whether a rule was skipped, wholly or in part.

use super::context::Context;
use super::rule::Rule;

/// Whether `rule` may have occurrences that it does not report, because of taint, a script or a work budget.
pub(crate) fn is_skipped(context: &Context, rule: &'static Rule) -> bool {
    let registry = context.registry;
    let taint = context.taint();
    // Any rule can depend on the syntax, an option or a class.
    taint.has_taint_besides_terrain()
        || (taint.is_terrain_tainted && registry.list_terrain_rules(context.document.format()).contains(&rule))
        || (registry.script_rules.contains(&rule) && context.may_run_script())
        || context.list_over_budget_rules().contains(&rule)
        || (registry.playability_rules.contains(&rule)
            && context.playability().is_some_and(|playability| playability.is_over_budget))
}
