//! The `unknown-element` rule.

use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::edit;
use maplint_formats::xp2::elements::Tag;

use super::iter_nodes;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unknown-element",
    summary: "An element that the server does not know",
    explanation: "The server warns, skips the element and reads its children as usual. A misspelt element is an error, \
        since part of the map is lost. One that only wraps others, as the `Group` of map editors does, is an info.",
    examples: &[Example::xp2("<Feul x=\"6400\" y=\"6400\"/>\n", "<Fuel x=\"6400\" y=\"6400\"/>\n")],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let text = context.text;
    let unknown =
        iter_nodes(map).skip(1).map(|(_, node)| node).filter(|node| node.element.is_none() || node.is_misspelled);
    for group in sink.group_occurrences_by(unknown, |node| node.name, |node| &text[node.name]) {
        let first = group[0];
        let remaining_count = group.format_remaining_count();
        let name = text.format_excerpt(first.name);
        if let Some(suggestion) = first.element.map(|element| element.name) {
            sink.add_error(
                first.name,
                format_args!(
                    "the server does not know `{name}`, and skips it{remaining_count}; did you mean `{suggestion}`?"
                ),
            )
            .with_fix(Applicability::Unsafe, format_args!("Change to `{suggestion}`"), || {
                group.iter().flat_map(|&node| edit::rename_element(node, suggestion))
            });
        } else if group.iter().all(|&node| map.tree().attributes(node).next().is_none() || node.end_name.is_some()) {
            sink.add_info(
                first.name,
                format_args!(
                    "the server does not know `{name}`: it warns, and reads what is inside as usual{remaining_count}"
                ),
            );
        } else {
            let in_polygon = first.parent.is_some_and(|parent| map.tag(parent) == Some(Tag::Polygon));
            let hint = if in_polygon { "; a polygon is made of `Offset` elements" } else { "" };
            sink.add_warning(
                first.name,
                format_args!("the server does not know `{name}`, and skips it{remaining_count}{hint}"),
            );
        }
    }
}
