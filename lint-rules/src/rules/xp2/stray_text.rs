//! The `stray-text` rule.

use maplint_formats::xp2::PolygonMap;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "stray-text",
    summary: "A tag that has lost its `<`",
    explanation: "Without its `<` a tag is just text, which is well-formed XML. The server skips text without a word, \
        so the element is lost.",
    examples: &[Example::xp2("Fuel x=\"6400\" y=\"6400\"/>\n", "<Fuel x=\"6400\" y=\"6400\"/>\n")],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let first_error = map.tree().errors.iter().find(|error| error.kind.is_structural());
    for &name in
        map.tree().unopened_tags.iter().filter(|name| first_error.is_none_or(|error| name.end < error.span.start))
    {
        sink.add_error(
            name,
            format_args!("this `{}` has no `<`, so the server skips it as text", context.text.format_excerpt(name)),
        )
        .with_fix(Applicability::Unsafe, "Add `<`", || [Edit::insert(name.start, "<")]);
    }
}
