//! The `outside-map` rule.

use maplint_formats::options::OptionId;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::tree::NodeId;
use maplint_formats::xp2::{LoadErrorKind, PolygonMap};

use super::{is_reliable, iter_primary_errors};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "outside-map",
    summary: "An object, or the start of a polygon, outside the map",
    explanation: "Positions are in clicks, 64 to a pixel, from the bottom left. Outside the map a base, fuel station, \
        wormhole or concentrator crashes the server, a polygon's start makes it exit, and a checkpoint is dropped. A \
        target or cannon loads, and aborts the server when it is destroyed. A polygon's later corners may leave the \
        map, and wrap round.",
    examples: &[Example::xp2("<Fuel x=\"6400\" y=\"640000\"/>\n", "<Fuel x=\"6400\" y=\"64000\"/>\n")],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

/// With more positions outside than this, the size or the scale is a likelier cause than each position.
const MAX_SEPARATE_COUNT: usize = 3;

/// An element whose position is outside the map.
#[derive(Clone, Copy)]
struct Violation {
    id: NodeId,
    severity: Severity,
    consequence: &'static str,
}

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if !map.has_size()
        || context.taint().is_option_tainted(OptionId::MapWidth)
        || context.taint().is_option_tainted(OptionId::MapHeight)
    {
        return;
    }
    let is_x_inside = |id| (0..map.extent().x).contains(&map.get_position(id).x);
    let get_span = |id| map.get_value_span(id, if is_x_inside(id) { "y" } else { "x" });
    let Some(violations) = sink.group_occurrences(find_violations(map), |violation| get_span(violation.id)) else {
        return;
    };
    for group in violations.split_if_at_most(MAX_SEPARATE_COUNT) {
        let Violation { id, severity, consequence } = group[0];
        let position = map.get_position(id).to_pixels();
        let (axis, coordinate, size, option_id, option_name) = if is_x_inside(id) {
            ("y", position.y, map.height, OptionId::MapHeight, "mapHeight")
        } else {
            ("x", position.x, map.width, OptionId::MapWidth, "mapWidth")
        };
        let name = map.tag(id).map_or("", Tag::name);
        let value = maplint_formats::number::format_rounded(coordinate);
        let remaining_count = group.format_remaining_count();
        let message = format_args!(
            "this `{name}` is at {axis} = {value} pixels, \
            outside a {option_name} of {size}: {consequence}{remaining_count}"
        );
        let size_setting = if group.len() > 1 { map.options.find_setting(option_id) } else { None };
        sink.add_finding(severity, get_span(id), message)
            .with_labels(size_setting.map(|setting| setting.value_span), "is this right?");
    }
}

/// Returns the violations by descending severity, then in document order.
fn find_violations(map: &PolygonMap) -> Vec<Violation> {
    let mut violations = Vec::new();
    for (id, error_kind) in iter_primary_errors(map) {
        let consequence = match error_kind {
            LoadErrorKind::Outside if map.tag(id) == Some(Tag::Polygon) => "the server exits",
            LoadErrorKind::Outside => "the server crashes",
            LoadErrorKind::CheckpointOutside => "the server drops it",
            _ => continue,
        };
        violations.push(Violation { id, severity: Severity::Error, consequence });
    }
    for object in map.objects.iter().filter(|object| !map.contains(object.position) && is_reliable(map, object.node)) {
        if ["x", "y"].iter().any(|name| map.find_attribute(object.node, name).is_none()) {
            continue;
        }
        let consequence = match object.tag {
            Tag::Target | Tag::Cannon if !map.is_on_grid(object.position) => "destroying it aborts the server",
            Tag::Base if map.is_on_grid(object.position) => "a ship that starts here dies at once",
            Tag::Ball | Tag::Grav => "it is not where it was meant to be",
            _ => continue,
        };
        let severity = if object.tag == Tag::Base { Severity::Error } else { Severity::Warning };
        violations.push(Violation { id: object.node, severity, consequence });
    }
    violations.sort_by_key(|violation| (std::cmp::Reverse(violation.severity), violation.id));
    violations
}
