//! The `unknown-attribute` rule.

use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::edit;
use maplint_formats::xp2::elements::{Element, Tag};
use maplint_formats::xp2::tree::{Attribute, Node};

use super::{find_option_shorthand, iter_elements};
use crate::message::format_list;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unknown-attribute",
    summary: "An attribute that the server ignores",
    explanation: "The server silently skips attributes that it does not know, so a misspelt one falls back on its \
        default. That is an error if the element cannot do without it. Letter case does not count in names, so of `x` \
        and `X` on one element only the later is read. A `Scale` is ignored unless `value` is its first attribute.",
    examples: &[Example::xp2(
        "<Fuel x=\"6400\" y=\"6400\" taem=\"1\"/>\n",
        "<Fuel x=\"6400\" y=\"6400\" team=\"1\"/>\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

#[derive(Clone, Copy)]
struct UnknownAttribute {
    element: &'static Element,
    attribute: Attribute,
    is_first_of_several: bool,
}

/// The number of leading attributes that are searched for a duplicate, which keeps the search linear.
const MAX_COMPARED_COUNT: usize = 16;

/// Reports an attribute of `node` whose name differs from that of `attribute` only in letter case.
fn check_case_duplicate(map: &PolygonMap, node: Node, attribute: Attribute, name: &str, sink: &mut FindingSink) {
    let text = map.text();
    // Of two such names, at least one is not in canonical case.
    if text[attribute.name] == *name.as_bytes() {
        return;
    }
    let is_duplicate = |other: &Attribute| {
        other.info.is_some_and(|info| info.name == name) && text[other.name] != text[attribute.name]
    };
    let Some(duplicate) = map.tree().attributes(node).take(MAX_COMPARED_COUNT).find(is_duplicate) else { return };
    let Some(effective) = map.find_attribute(node.id, name) else { return };
    let ignored = if duplicate.name == effective.name { attribute } else { duplicate };
    let effective_name = text.format_excerpt(effective.name);
    sink.add_warning(
        ignored.name,
        format_args!("this is ignored: `{effective_name}` comes later, and is the same attribute"),
    );
}

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let text = context.text;
    let mut unknown = Vec::new();
    for (_, node, element) in iter_elements(map) {
        if node.is_regular || find_option_shorthand(map, node).is_some() {
            continue;
        }
        let attributes = map.tree().stored_attributes(&node);
        for (index, &attribute) in attributes.iter().enumerate() {
            match attribute.info {
                Some(info) if !attribute.is_misspelled => check_case_duplicate(map, node, attribute, info.name, sink),
                _ => unknown.push(UnknownAttribute {
                    element,
                    attribute,
                    is_first_of_several: index == 0 && attributes.len() > 1,
                }),
            }
        }
    }
    for group in sink.group_occurrences_by(
        unknown,
        |unknown| unknown.attribute.name,
        |unknown| (unknown.element.tag, &text[unknown.attribute.name], unknown.attribute.info.map(|info| info.name)),
    ) {
        let UnknownAttribute { element, attribute: first, is_first_of_several } = group[0];
        let name = text.format_excerpt(first.name);
        let remaining_count = group.format_remaining_count();
        let ignored = format!("`{}` has no attribute `{name}`, so the server ignores", element.name);
        let remove_attributes = || group.iter().map(|unknown| edit::remove_attribute(text, unknown.attribute));
        if let Some(suggestion) = first.info {
            let severity = if suggestion.default.is_none() { Severity::Error } else { Severity::Warning };
            let apply_suggestion =
                || group.iter().map(|unknown| Edit::replace(unknown.attribute.name, suggestion.name));
            sink.add_finding(
                severity,
                first.name,
                format_args!("{ignored} it{remaining_count}; did you mean `{}`?", suggestion.name),
            )
            .with_fix(
                Applicability::Unsafe,
                format_args!("Change to `{}`", suggestion.name),
                apply_suggestion,
            );
        } else if element.tag == Tag::Scale && is_first_of_several {
            sink.add_error(
                first.name,
                format_args!("`value` has to come first, so the server ignores this `Scale`{remaining_count}"),
            )
            .with_fix(Applicability::Unsafe, format_args!("Remove `{name}`"), remove_attributes);
        } else {
            let known_names = format_list(element.attributes.iter().map(|info| info.name));
            let hint = if known_names.is_empty() { known_names } else { format!("; it has {known_names}") };
            let severity =
                if name == "comment" || name.starts_with("xml") { Severity::Info } else { Severity::Warning };
            sink.add_finding(severity, first.name, format_args!("{ignored} it{remaining_count}{hint}")).with_fix(
                Applicability::Unsafe,
                format_args!("Remove `{name}`"),
                remove_attributes,
            );
        }
    }
}
