//! Reports wormholes that have no exit or no entrance.

use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{Object, PolygonMap};
use maplint_formats::xpilot::blocks::{Block, WormholeKind};
use maplint_formats::xpilot::{BlockMap, WormholeCounts, are_wormholes_consistent};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unmatched-wormholes",
    summary: "Wormholes that lead nowhere",
    explanation: "A two-way wormhole needs another one or an exit, an entrance needs an exit, and exits alone will \
        not do. Otherwise version 4.5.5 removes every wormhole, and NG exits.\n\n\
        In a polygon map, `fixed` wormholes do not count.",
    examples: &[
        Example::xpilot(
            "mapWidth: 9\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxx\nx_ @   (x\nxxxxxxxxx\nEND\n",
            "mapWidth: 9\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxx\nx_ @   @x\nxxxxxxxxx\nEND\n",
        ),
        Example::xp2(
            "<Wormhole x=\"6400\" y=\"32000\" type=\"in\">\n  <Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n    \
            <Offset x=\"2000\" y=\"0\"/>\n    <Offset x=\"0\" y=\"2000\"/>\n    <Offset x=\"-2000\" y=\"-2000\"/>\n  \
            </Polygon>\n</Wormhole>\n",
            "<Wormhole x=\"6400\" y=\"32000\" type=\"in\">\n  <Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n    \
            <Offset x=\"2000\" y=\"0\"/>\n    <Offset x=\"0\" y=\"2000\"/>\n    <Offset x=\"-2000\" y=\"-2000\"/>\n  \
            </Polygon>\n</Wormhole>\n<Wormhole x=\"64000\" y=\"32000\" type=\"out\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check), Check::Xp2(check_polygons)],
};

/// Returns the kind of wormhole that has no counterpart, or `None` if `counts` is consistent.
fn find_unmatched_kind(counts: WormholeCounts) -> Option<WormholeKind> {
    if are_wormholes_consistent(counts) {
        return None;
    }
    [WormholeKind::Normal, WormholeKind::In, WormholeKind::Out].into_iter().find(|&kind| counts[kind as usize] > 0)
}

fn check(_: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let Some(kind) = find_unmatched_kind(map.wormhole_counts) else { return };
    let Some(cell) = map.iter_special_cells().find(|cell| cell.block() == Block::Wormhole(kind)) else { return };
    let cause = match kind {
        WormholeKind::Normal => "this is the only `@` and there is no `)`, so it has no exit",
        WormholeKind::In => "there is no `@` or `)` for this entrance to lead to",
        WormholeKind::Out => "there is no `@` or `(` that leads to this exit",
    };
    let outcome = if map.is_ng() { "the server exits" } else { "the game removes every wormhole" };
    sink.add_error(cell.span(), format_args!("{cause}: {outcome}"));
}

fn check_polygons(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let Some(kind) = find_unmatched_kind(map.count_wormholes()) else { return };
    // A misspelled type is the more likely cause, and another rule reports it.
    let has_misspelled_type = |wormhole: &Object| {
        let written_type = map.get_attribute_value(wormhole.node, "type");
        written_type.is_some_and(|written| !written.eq_ignore_ascii_case(wormhole.subtype.as_bytes()))
    };
    if !map.is_structure_valid() || map.objects_of(Tag::Wormhole).any(has_misspelled_type) {
        return;
    }
    let Some(wormhole) = map.objects_of(Tag::Wormhole).find(|wormhole| wormhole.subtype == kind.name()) else { return };
    let cause = match kind {
        WormholeKind::Normal => "this is the only `normal` wormhole and there is no `out` one, so it has no exit",
        WormholeKind::In => "there is no `normal` or `out` wormhole for this one to lead to",
        WormholeKind::Out => "there is no `normal` or `in` wormhole that leads to this one",
    };
    sink.add_error(map.node(wormhole.node).start_tag, format_args!("{cause}: the server exits"));
}
