//! Reports `define` and `expand` statements that have no effect or crash the server.

use maplint_formats::spelling::{find_closest_match, format_suggestion};
use maplint_formats::xpilot::reader::{Statement, StatementKind};
use maplint_formats::xpilot::{BlockMap, edit};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "broken-macro",
    summary: "A `define` or `expand` that does not work",
    explanation: "Both words must be in lower case. `expand` takes one name, which must be defined above it. A macro \
        that expands itself crashes the server, and one without a multiline body makes it read past a buffer. NG has \
        no macros.",
    examples: &[Example::xpilot(
        "expand: fast\ndefine: fast \\multiline: EOD\nshotSpeed: 40\nEOD\n",
        "define: fast \\multiline: EOD\nshotSpeed: 40\nEOD\nexpand: fast\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

/// Only this many definitions are searched for each expansion, which keeps the rule linear.
const MAX_DEFINITION_COUNT: usize = 100;

fn check(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let definitions: Vec<&Statement> =
        map.statements().iter().filter(|statement| statement.is_define).take(MAX_DEFINITION_COUNT).collect();
    let has_one_line_body =
        |key: Span| definitions.iter().any(|definition| definition.key == key && definition.multiline.is_none());
    let mut has_miscased_define = false;
    for statement in map.statements() {
        match statement.kind {
            StatementKind::Expand { is_recursive: true, .. } => {
                let name = context.text.format_excerpt(statement.value);
                sink.add_error(statement.value, format_args!("`{name}` expands itself, which crashes the server"));
            }
            StatementKind::Expand { definition: Some(key), .. } if has_one_line_body(key) => {
                let name = context.text.format_excerpt(statement.value);
                let message = format_args!("`{name}` has a one-line body, so the server reads past its end here");
                sink.add_warning(statement.value, message).with_label(key, "give it a `\\multiline:` body");
            }
            StatementKind::Expand { definition: None, .. } if !has_miscased_define => {
                report_undefined_macro(map, statement, &definitions, sink);
            }
            StatementKind::NoValue if statement.is_define => {
                sink.add_warning(
                    statement.span,
                    "this macro has no body, so the server reads past the end of the line",
                );
            }
            StatementKind::Setting(index) if !statement.is_define => {
                let Some(keyword) = find_keyword(&map.options.settings[index].key) else { continue };
                has_miscased_define |= keyword == "define";
                let message = format_args!("`{keyword}` works only in lower case, so the game ignores this line");
                sink.add_warning(statement.key, message).with_suggestion(statement.key, Some(keyword));
            }
            _ => {}
        }
    }
}

/// Returns the macro keyword that equals `key` apart from letter case.
fn find_keyword(key: &str) -> Option<&'static str> {
    ["define", "expand"].into_iter().find(|keyword| key.eq_ignore_ascii_case(keyword))
}

fn report_undefined_macro(map: &BlockMap, expansion: &Statement, definitions: &[&Statement], sink: &mut FindingSink) {
    let text = map.text();
    let span = expansion.value;
    let name = text.format_excerpt(span);
    let later_definition = definitions.iter().find(|definition| text[definition.key].eq_ignore_ascii_case(&text[span]));
    if map.is_ng() {
        sink.add_warning(span, format_args!("xpilot-ng has no macros, so nothing in `{name}` is set"));
    } else if let Some(definition) = later_definition {
        sink.add_warning(span, format_args!("`{name}` is not defined until later, so nothing in it is set"))
            .with_label(definition.key, "defined here");
    } else if name.contains(',') {
        let finding = sink.add_warning(span, "`expand` takes one name, not a list, so none of these is expanded");
        finding.with_fix(Applicability::Unsafe, "Expand each on its own line", || {
            [edit::split_expand_list(text, expansion)]
        });
    } else {
        // A name that is not UTF-8 cannot be suggested without changing its bytes.
        let names = definitions.iter().filter_map(|definition| str::from_utf8(&text[definition.key]).ok());
        let suggestion = if sink.is_full() { None } else { find_closest_match(&name, names) };
        sink.add_warning(span, format_args!("there is no macro `{name}`{}", format_suggestion(suggestion)))
            .with_suggestion(span, suggestion);
    }
}
