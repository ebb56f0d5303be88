//! The `duplicate-style` rule.

use maplint_formats::text::format_excerpt;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::edit;
use maplint_formats::xp2::elements::StyleKind;

use super::is_reliable;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate-style",
    summary: "Two styles of one kind with the same id",
    explanation: "The server silently uses the first, so the second can never be seen. The edge style `internal` is \
        built in. An exact repeat is an info.",
    examples: &[Example::xp2(
        "<Edgestyle id=\"frost\" color=\"CCEEFF\"/>\n<Edgestyle id=\"frost\" color=\"FFFFFF\"/>\n",
        "<Edgestyle id=\"frost\" color=\"CCEEFF\"/>\n<Edgestyle id=\"snow\" color=\"FFFFFF\"/>\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let text = context.text;
    for kind in StyleKind::ALL {
        let styles = map.styles(kind);
        for style in styles.all.iter().filter(|style| is_reliable(map, style.node)) {
            let Some(id) = style.id.as_deref() else { continue };
            let span = map.get_value_span(style.node, "id");
            if kind.is_built_in(id) {
                sink.add_warning(
                    span,
                    "`internal` is built in, so this style is never used, and such edges do not collide",
                );
            } else if let Some(first) = styles.find(id).filter(|first| first.node != style.node) {
                let is_identical = text[map.node(first.node).span] == text[map.node(style.node).span];
                let line = text.find_line_index(map.node(first.node).span.start) + 1;
                let message = format_args!(
                    "`{}` is already declared on line {line}, so this style is never used",
                    format_excerpt(id)
                );
                sink.add_finding(if is_identical { Severity::Info } else { Severity::Warning }, span, message)
                    .with_label(map.get_value_span(first.node, "id"), "this one counts")
                    .with_fix(Applicability::Unsafe, "Remove this style", || {
                        [edit::remove_markup(text, map.node(style.node).span)]
                    });
            }
        }
    }
}
