//! The `misplaced-element` rule.

use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{LoadErrorKind, PolygonMap};

use super::{iter_elements, iter_primary_errors};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "misplaced-element",
    summary: "An element inside one that cannot hold it, or outside the one that it needs",
    explanation: "The server exits on an `Option` outside `GeneralOptions`, `Base` and `Cannon`, on an `Offset` or \
        `Style` outside a polygon, on a polygon inside a polygon, and on a group such as `Target` inside another \
        group. The end of a `Decor` inside a `Decor` ends both, so the polygons after it are solid.",
    examples: &[Example::xp2("<Offset x=\"6400\" y=\"0\"/>\n", "<Fuel x=\"6400\" y=\"6400\"/>\n")],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

fn check(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    check_orphans(map, sink);
    check_nested_elements(map, sink);
    check_nested_decor(map, sink);
}

fn check_orphans(map: &PolygonMap, sink: &mut FindingSink) {
    let get_name = |id| map.tag(id).map_or("", Tag::name);
    // If `GeneralOptions` is missing, `misplaced-options` reports that as the cause.
    let is_secondary = |id| map.world.is_none() && map.tag(id) == Some(Tag::Option);
    let orphans =
        iter_primary_errors(map).filter(|&(id, error_kind)| error_kind == LoadErrorKind::Orphan && !is_secondary(id));
    for group in sink.group_occurrences_by(
        orphans,
        |&(id, _)| map.node(id).name,
        |&(id, _)| (map.tag(id) == Some(Tag::Option), map.node(id).parent),
    ) {
        let (id, _) = group[0];
        let expected_parent =
            if map.tag(id) == Some(Tag::Option) { "`GeneralOptions`, a `Base` or a `Cannon`" } else { "a `Polygon`" };
        let message = format_args!(
            "this `{}` is not inside {expected_parent}, so the server exits{}",
            get_name(id),
            group.format_remaining_count()
        );
        sink.add_error(map.node(id).name, message);
    }
}

fn check_nested_elements(map: &PolygonMap, sink: &mut FindingSink) {
    let get_name = |id| map.tag(id).map_or("", Tag::name);
    for (id, error_kind) in iter_primary_errors(map) {
        if let LoadErrorKind::Nested(outer) = error_kind {
            sink.add_error(
                map.node(id).name,
                format_args!("this `{}` is inside a `{}`, so the server exits", get_name(id), get_name(outer)),
            )
            .with_label(map.node(outer).name, "this is still open");
        }
    }
}

fn check_nested_decor(map: &PolygonMap, sink: &mut FindingSink) {
    if iter_elements(map).filter(|(.., element)| element.tag == Tag::Decor).nth(1).is_none() {
        return;
    }
    let find_enclosing_decor = |id| map.tree().ancestors(id).find(|&outer| map.tag(outer) == Some(Tag::Decor));
    let solid = map.polygons.iter().filter(|polygon| !polygon.is_decor && map.is_structure_valid());
    let in_decor = solid.filter_map(|polygon| Some((polygon.node, find_enclosing_decor(polygon.node)?)));
    for group in sink.group_occurrences_by(in_decor, |&(id, _)| map.node(id).name, |&(_, decor)| decor) {
        let message = format_args!(
            "this polygon is solid: a `Decor` inside this `Decor` has ended both{}",
            group.format_remaining_count()
        );
        sink.add_warning(map.node(group[0].0).name, message)
            .with_label(map.node(group[0].1).name, "this has ended early");
    }
}
