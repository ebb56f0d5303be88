//! The `unchecked-playability` rule.

use crate::cause::Subject;
use crate::message::format_full_list;
use crate::rules::prelude::*;
use crate::script::ScriptStatus;
use crate::taint::HiddenCause;

pub(crate) static RULE: Rule = Rule {
    name: "unchecked-playability",
    summary: "Checks were skipped, and no other finding shows why",
    explanation: "The map may have problems that are not reported. The message names the skipped rules and one of \
        three causes.\n\n\
        The level has a `Script`, which may add walls, spawns and objectives. maplint never runs it. A script that is \
        known to be missing adds nothing, so that level is checked in full.\n\n\
        A defect that leaves no map to check, such as malformed XML, is suppressed or its rule is off. With any other \
        defect hidden, the checks run on what the game loads.\n\n\
        The playability rules share a fixed budget of work, which is ample for 16,000 ordinary walls. If a small map \
        exceeds it, the usual cause is a coordinate with a few digits too many.",
    examples: &[
        Example::bitfighter(
            "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\n\
            BarrierMaker 50  -500 -500  500 -500  500 500000000  -500 500  -500 -500\nSpawn 0 0 0\n",
            "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\n\
            BarrierMaker 50  -500 -500  500 -500  500 500  -500 500  -500 -500\nSpawn 0 0 0\n",
        ),
        Example::xpilot(
            "# maplint: ignore-file missing-grid\nmapName: No mapData\n",
            "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\n",
        ),
        Example::xp2(
            "<!-- maplint: ignore-file malformed-xml -->\n<Fuel x=\"6400\" y=\"6400\">\n",
            "<Fuel x=\"6400\" y=\"6400\"/>\n",
        ),
    ],
    phase: Phase::Geometry,
    checks: &[Check::Bytes(check)],
};

fn check(context: &Context, sink: &mut FindingSink) {
    if let Some(hidden_cause) = context.taint().hidden_cause {
        report_hidden_cause(context, hidden_cause, sink);
    }
    if context.unreadable_input.is_some() {
        return;
    }
    if let Some(script) = context.script()
        && script.status != ScriptStatus::Missing
    {
        let reason = "the script may add walls and objects, and maplint does not run it";
        report_skipped_rules(context, context.registry.script_rules, script.statement.span(), reason, sink);
    }
    let mut over_budget_rules = context.list_over_budget_rules();
    if context.playability().is_some_and(|playability| playability.is_over_budget) {
        over_budget_rules.extend(context.registry.playability_rules);
    }
    let reason = "the walls are too many, too long or too far apart for maplint's work budget";
    report_skipped_rules(context, &over_budget_rules, context.text.line_content_span(0), reason, sink);
}

fn report_hidden_cause(context: &Context, HiddenCause { cause, rule }: HiddenCause, sink: &mut FindingSink) {
    let text = context.text;
    let span = text.trim(text.line_content_span(cause.span.map_or(0, |span| text.find_line_index(span.start))));
    let hint = match rule {
        Some(rule) if context.settings.is_enabled(rule) => format!(" (`{}` is suppressed)", rule.name),
        Some(rule) => format!(" (`{}` is off)", rule.name),
        None => String::new(),
    };
    let reason = format!("{}{hint}", cause.fatal_reason.unwrap_or_default());
    if cause.subject == Subject::Syntax {
        sink.add_info(span, format_args!("most checks were skipped because {reason}"));
    } else {
        report_skipped_rules(
            context,
            &context.registry.list_terrain_rules(context.document.format()),
            span,
            &reason,
            sink,
        );
    }
}

/// Reports those of `rules` that would otherwise have run, if there are any.
fn report_skipped_rules(context: &Context, rules: &[&Rule], span: Span, reason: &str, sink: &mut FindingSink) {
    let format = context.document.format();
    let names: Vec<&str> = rules
        .iter()
        .filter(|rule| context.settings.is_enabled(rule) && rule.formats().any(|other| other == format))
        .map(|rule| rule.name)
        .collect();
    if !names.is_empty() {
        let verb = if names.len() == 1 { "was" } else { "were" };
        sink.add_info(span, format_args!("{} {verb} skipped because {reason}", format_full_list(&names)));
    }
}
