//! The `missing-resource-item` rule: the Engineer module with nothing to build from.

use maplint_formats::bitfighter::{Class, Level};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "missing-resource-item",
    summary: "Engineer is on, but there is nothing to build with",
    explanation: "With `Specials Engineer` or `EngineerUnrestricted`, each turret, force field or teleporter that a \
        player builds uses up a carried `ResourceItem`. Only the level or its script supplies those.\n\n\
        Nothing is said about a level whose script may exist.",
    examples: &[Example::bitfighter("Specials Engineer\n", "Specials Engineer\nResourceItem 0 0\n")],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    if level.iter_statements_of(Class::ResourceItem).len() > 0 {
        return;
    }
    let spans = list_engineer_spans(level);
    if spans.is_empty() || context.may_run_script() || context.taint().is_class_tainted(Class::ResourceItem) {
        return;
    }
    if let Some(group) = sink.group_occurrences(spans, |&span| span) {
        let message = "the level has no ResourceItem, so players with the Engineer module can build nothing";
        sink.add_warning(group[0], message).with_labels(group[1..].iter().copied(), "also turns it on");
    }
}

/// Returns the span of each word that turns the Engineer module on.
fn list_engineer_spans(level: &Level) -> Vec<Span> {
    let mut spans = Vec::new();
    for statement in level.iter_statements_of(Class::Specials).filter(|statement| !statement.is_misparsed()) {
        for (token, parameter) in statement.arguments() {
            let word = parameter.find_word(&statement.get_token_text(token));
            if matches!(word, Some("Engineer" | "EngineerUnrestricted")) {
                spans.push(statement.get_token_span(token));
            }
        }
    }
    spans
}
