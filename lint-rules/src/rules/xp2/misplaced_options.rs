//! The `misplaced-options` rule.

use maplint_formats::xp2::edit;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{LoadErrorKind, PolygonMap};

use super::iter_primary_errors;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "misplaced-options",
    summary: "`GeneralOptions` is missing or comes too late",
    explanation: "The server makes the world when the first `GeneralOptions` closes, so the element is required, even \
        if it is empty. Before that a base, checkpoint, cannon or team's ball crashes the server, and a polygon makes \
        it exit. A second `GeneralOptions` is too late for the map's size, name and mode.",
    examples: &[Example::xp2(
        "<XPilotMap version=\"1.2\">\n  <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n  <GeneralOptions/>\n</XPilotMap>\n",
        "<XPilotMap version=\"1.2\">\n  <GeneralOptions/>\n  <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n</XPilotMap>\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let text = context.text;
    let Some(world) = map.world else {
        if map.is_structure_valid() {
            let has_options = map.errors.iter().any(|error| map.tag(error.node) == Some(Tag::Option));
            sink.add_error(
                map.node(0).name,
                "there is no `GeneralOptions`, so the server never makes the world, and does not start",
            )
            .apply_if_some(
                if has_options { None } else { map.tree().iter_nodes_from(1).next() },
                |finding, first| {
                    let build_edits = || {
                        [edit::insert_before(
                            text,
                            first,
                            edit::TagBuilder::new(Tag::GeneralOptions).format_empty_element(),
                        )]
                    };
                    finding.with_fix(Applicability::Unsafe, "Add `<GeneralOptions/>`", build_edits)
                },
            );
        }
        return;
    };
    let options = map.node(world);
    if let Some((id, _)) = iter_primary_errors(map).find(|&(_, error_kind)| error_kind == LoadErrorKind::BeforeWorld) {
        let dependent = map.node(id);
        let name = map.tag(id).map_or("", Tag::name);
        let consequence = if map.tag(id) == Some(Tag::Polygon) { "exits" } else { "crashes" };
        let cause = if id < world { "comes too late" } else { "closes too late" };
        let line = text.find_line_index(dependent.span.start) + 1;
        let can_move = id < world && options.parent == Some(0) && map.is_structure_valid();
        sink.add_error(
            options.name,
            format_args!(
                "`GeneralOptions` {cause}: the server {consequence} at the `{name}` on line {line}, \
                    for which there is no world yet"
            ),
        )
        .with_label(dependent.name, "this needs the world")
        .apply_if_some(can_move.then_some(()), |finding, ()| {
            finding.with_fix(Applicability::Unsafe, "Move `GeneralOptions` to the top", || {
                edit::hoist_element(map, world, 1)
            })
        });
    }
    for (id, _) in iter_primary_errors(map).filter(|&(_, error_kind)| error_kind == LoadErrorKind::LateOption) {
        let name_span = map.get_value_span(id, "name");
        sink.add_warning(
            name_span,
            format_args!(
                "{} has no effect here: the first `GeneralOptions` has already made the world",
                text.format_excerpt(name_span)
            ),
        )
        .with_label(options.name, "set it in this one");
    }
}
