//! Runs rules on a context.

use maplint_formats::{Map, Span};

use super::context::Context;
use super::finding::Finding;
use super::rule::{Check, Phase, Rule};
use super::sink::FindingSink;
use super::suppression::Suppressions;

/// Runs the enabled rules of `phases`. Returns their findings, sorted by start offset and then by rule name.
pub(crate) fn run_phases(context: &Context, phases: &[Phase]) -> Vec<Finding> {
    let registry = context.registry;
    let enabled_rules = || registry.rules.iter().copied().filter(|rule| context.settings.is_enabled(rule));
    let mut suppressions = Suppressions::parse(context.document, registry);
    let mut findings = Vec::new();

    let mut rules: Vec<&Rule> = enabled_rules().filter(|rule| phases.contains(&rule.phase)).collect();
    rules.sort_by_key(|&rule| rule == registry.skipped_checks_rule);
    for rule in rules {
        findings.append(&mut run_rule(context, rule, &mut suppressions));
    }

    // Whether a comment is used is known only after the other rules have run.
    let comments = suppressions.comments.clone();
    for rule in registry.rules.iter().copied() {
        if let Some(check) = rule.find_suppression_check()
            && context.settings.is_enabled(rule)
        {
            let mut sink = FindingSink::new(rule, context.settings, &mut suppressions);
            check(context, &comments, phases, &mut sink);
            findings.append(&mut sink.into_findings());
        }
    }

    findings.sort_by_key(|finding| (finding.span.start, finding.rule.name));
    findings
}

/// Runs `rule` and returns its findings. Marks the entries of `suppressions` that match as used.
pub(crate) fn run_rule(context: &Context, rule: &'static Rule, suppressions: &mut Suppressions) -> Vec<Finding> {
    let mut sink = FindingSink::new(rule, context.settings, suppressions);
    run_checks(context, rule, &mut sink);
    sink.into_findings()
}

/// Runs `rule` and returns the span of each unsuppressed occurrence, grouped or not. Builds no findings or fixes.
pub(crate) fn list_occurrences(context: &Context, rule: &'static Rule, suppressions: &mut Suppressions) -> Vec<Span> {
    let mut sink = FindingSink::new(rule, context.settings, suppressions).with_occurrences_only();
    run_checks(context, rule, &mut sink);
    sink.into_occurrences()
}

/// Runs the checks of `rule` that apply to the format of the map.
fn run_checks(context: &Context, rule: &Rule, sink: &mut FindingSink) {
    for &check in rule.checks {
        match (check, context.map) {
            (Check::Bytes(check), _) => check(context, sink),
            _ if context.unreadable_input.is_some() => {}
            (Check::Options(check), map) if let Some(options) = map.options() => check(context, options, sink),
            (Check::Reachability(check), _) if let Some(playability) = context.playability() => {
                check(context, playability, sink);
            }
            (Check::Xpilot(check), Map::Xpilot(map)) => check(context, map, sink),
            (Check::Bitfighter(check), Map::Bitfighter(level)) => check(context, level, sink),
            (Check::Xp2(check), Map::Xp2(map)) => check(context, map, sink),
            _ => {}
        }
    }
}
