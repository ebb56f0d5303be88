//! The `undeclared-style` rule.

use std::borrow::Cow;

use maplint_formats::spelling::{find_closest_match, format_suggestion};
use maplint_formats::text::{decode_lossy, format_excerpt};
use maplint_formats::xp2::edit;
use maplint_formats::xp2::elements::StyleKind;
use maplint_formats::xp2::tree::NodeId;
use maplint_formats::xp2::{LoadErrorKind, PolygonMap};

use super::iter_primary_errors;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "undeclared-style",
    summary: "A style that is used before it is declared, or never declared",
    explanation: "The server reads the file once from the top, and exits at an id that it has not met yet. Letter case \
        counts in ids, and polygon, edge and bitmap styles each have their own. The fixes move a declaration above its \
        first use, or correct the spelling.",
    examples: &[Example::xp2(
        "<Polystyle id=\"ice\" defedge=\"frost\"/>\n<Edgestyle id=\"frost\" color=\"CCEEFF\"/>\n",
        "<Edgestyle id=\"frost\" color=\"CCEEFF\"/>\n<Polystyle id=\"ice\" defedge=\"frost\"/>\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

/// An attribute that refers to a style that no earlier element declares.
struct Reference<'a> {
    node: NodeId,
    span: Span,
    kind: StyleKind,
    id: Cow<'a, [u8]>,
}

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let references = iter_primary_errors(map).filter_map(|(id, error_kind)| {
        let LoadErrorKind::Undeclared(name, kind) = error_kind else { return None };
        Some(Reference { node: id, span: map.get_value_span(id, name), kind, id: map.get_attribute_value(id, name)? })
    });
    for group in sink.group_occurrences_by(
        references,
        |reference| reference.span,
        |reference| (reference.kind, reference.id.clone()),
    ) {
        let Reference { node, span, kind, ref id } = group[0];
        let styles = map.styles(kind);
        let element = kind.tag().name();
        let excerpt = format_excerpt(id);
        let remaining_count = group.format_remaining_count();
        if let Some(style) = styles.find(id) {
            let line = context.text.find_line_index(map.node(style.node).span.start) + 1;
            let message =
                format_args!("`{excerpt}` is not declared until line {line}, so the server exits{remaining_count}");
            let can_move = map.is_structure_valid() && style.node > node;
            sink.add_error(span, message)
                .with_label(map.get_value_span(style.node, "id"), "declared here")
                .apply_if_some(can_move.then_some(()), |finding, ()| {
                    let title = format_args!("Move the `{element}` above its first use");
                    finding.with_fix(Applicability::Unsafe, title, || edit::hoist_element(map, style.node, node))
                });
            continue;
        }
        // `missing-attribute` reports a declaration without an id as the cause.
        if !map.is_structure_valid() || styles.has_style_without_id {
            continue;
        }
        let declared_ids = styles.all.iter().take(if sink.is_full() { 0 } else { kind.capacity() });
        let declared_ids: Vec<_> = declared_ids.filter_map(|style| style.id.as_deref().map(decode_lossy)).collect();
        let built_in = (kind == StyleKind::Edge).then_some("internal");
        let suggestion = find_closest_match(&decode_lossy(id), declared_ids.iter().map(AsRef::as_ref).chain(built_in));
        let hint = match StyleKind::ALL.into_iter().find(|&other| map.styles(other).find(id).is_some()) {
            Some(other) if suggestion.is_none() => format!("; that is the id of a `{}`", other.tag().name()),
            _ => format_suggestion(suggestion),
        };
        sink.add_error(
            span,
            format_args!("no `{element}` has the id `{excerpt}`, so the server exits{remaining_count}{hint}"),
        )
        .with_labels(group[1..].iter().take(3).map(|reference| reference.span), "used here too")
        .apply_if_some(suggestion, |finding, suggestion| {
            let apply_suggestion = |reference: &Reference| edit::replace_value(reference.span, suggestion);
            finding.with_fix(Applicability::Unsafe, format_args!("Change to `{suggestion}`"), || {
                group.iter().map(apply_suggestion)
            })
        });
    }
}
