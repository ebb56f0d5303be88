//! The `missing-attribute` rule.

use maplint_formats::xp2::edit;
use maplint_formats::xp2::elements::{AttributeInfo, Element, Tag, ValueKind};
use maplint_formats::xp2::tree::NodeId;
use maplint_formats::xp2::{LoadErrorKind, PolygonMap};

use super::{describe_secondary_error, find_option_shorthand, iter_elements, iter_primary_errors};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "missing-attribute",
    summary: "An element without an attribute that it needs",
    explanation: "A missing `x` or `y` is -1 and not 0, which leaves a polygon open. The server exits on a `Base` \
        without `team`, even without team play, and on a `Polygon` without `style` or a `Polystyle` without `defedge`. \
        It crashes on an `Option` without `name`. A style without `id` gets whatever happens to be in memory.",
    examples: &[Example::xp2("<Base x=\"6400\" y=\"6400\"/>\n", "<Base x=\"6400\" y=\"6400\" team=\"1\"/>\n")],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

fn check(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let fatal_attributes: foldhash::HashSet<(NodeId, &str)> = iter_primary_errors(map)
        .filter_map(
            |(id, error_kind)| {
                if let LoadErrorKind::MissingAttribute(name) = error_kind { Some((id, name)) } else { None }
            },
        )
        .collect();
    for (id, node, element) in iter_elements(map).filter(|(_, node, _)| !node.is_regular) {
        if let Some(attribute) = find_option_shorthand(map, node) {
            let build_edits = || [edit::expand_option_attribute(map.text(), attribute)];
            sink.add_error(
                attribute.name,
                "an `Option` is written with `name` and `value`, and without `name` the server crashes",
            )
            .with_fix(Applicability::Unsafe, "Use `name` and `value`", build_edits);
            continue;
        }
        let is_missing = |info: &&AttributeInfo| info.default.is_none() && map.find_attribute(id, info.name).is_none();
        if !element.attributes.iter().any(|info| is_missing(&info)) {
            continue;
        }
        let missing: Vec<&AttributeInfo> = element.attributes.iter().filter(is_missing).collect();
        let is_fatal = missing.iter().any(|info| fatal_attributes.contains(&(id, info.name)));
        let Some(Impact { severity, consequence }) = assess_impact(map, id, element, &missing, is_fatal) else {
            continue;
        };
        let names = missing.iter().map(|info| format!("`{}`", info.name)).collect::<Vec<_>>().join(" or ");
        let suggestion =
            if let [info] = missing[..] { suggest_value(map, id, info).map(|value| (info.name, value)) } else { None };
        sink.add_finding(severity, node.name, format_args!("this `{}` has no {names}{consequence}", element.name))
            .apply_if_some(suggestion, |finding, (name, value)| {
                let build_edits = || [edit::add_attribute(map, node, name, &value)];
                finding.with_fix(
                    Applicability::Unsafe,
                    format_args!("Add `{}`", edit::format_attribute(name, &value)),
                    build_edits,
                )
            });
    }
}

struct Impact {
    severity: Severity,
    /// The end of the message, starting with a comma.
    consequence: String,
}

/// Determines what the server does when element `id` lacks the attributes in `missing`.
fn assess_impact(
    map: &PolygonMap,
    id: NodeId,
    element: &Element,
    missing: &[&AttributeInfo],
    is_fatal: bool,
) -> Option<Impact> {
    let warning = |text: &str| Impact { severity: Severity::Warning, consequence: text.into() };
    let to_error = |text: &str| Impact { severity: Severity::Error, consequence: text.into() };
    Some(match element.tag {
        Tag::Option if is_fatal => to_error(", so the server crashes"),
        Tag::Base if is_fatal => to_error(", which it needs even without team play, so the server exits"),
        _ if is_fatal => to_error(", so the server exits"),
        _ if missing[0].kind == ValueKind::Clicks => match describe_secondary_error(map, id) {
            Some(description) => to_error(&format!(", which makes it -1: {description}")),
            None => warning(", which makes it -1"),
        },
        Tag::Option if map.find_option_owner(id) == Some(Tag::GeneralOptions) => {
            warning(", so the option keeps its default")
        }
        Tag::Scale => warning(", so it does nothing"),
        Tag::Edgestyle | Tag::Polystyle | Tag::Bmpstyle if is_unresolved_target(map, element.tag, missing[0]) => {
            to_error(", so the server exits where the style is used")
        }
        Tag::Edgestyle | Tag::Polystyle | Tag::Bmpstyle => warning(", so the server uses whatever is in its memory"),
        // Another rule reports why the server ignores or rejects the element.
        _ => return None,
    })
}

/// Whether a style without an id is the probable target of an unresolved reference.
fn is_unresolved_target(map: &PolygonMap, tag: Tag, missing: &AttributeInfo) -> bool {
    matches!(missing.kind, ValueKind::Declares(kind) if kind.tag() == tag && map.styles(kind).has_unresolved_reference)
}

/// Returns an escaped value for the attribute `info` of element `id` with which the map loads.
fn suggest_value(map: &PolygonMap, id: NodeId, info: &AttributeInfo) -> Option<String> {
    match info.kind {
        ValueKind::Clicks if map.tag(id) == Some(Tag::Offset) => Some("0".into()),
        ValueKind::Team if !map.team_play => Some("1".into()),
        ValueKind::Word([(keyword, _)]) => Some((*keyword).into()),
        ValueKind::Refers(kind) => {
            map.styles(kind).all.first().filter(|style| style.node < id)?.id.as_deref().map(edit::escape_value)
        }
        _ => None,
    }
}
