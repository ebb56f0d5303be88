//! The `count-limit` rule.

use maplint_formats::xp2::elements::StyleKind;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{PolygonMap, density};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "count-limit",
    summary: "More styles, objects or edges than the game can count",
    explanation: "The server exits on more than 256 polygon styles, 256 bitmap styles or 255 edge styles. Counts reach \
        clients as one byte, so they misread a map with one style fewer than that, or with more than 255 bases or \
        checkpoints. Cannons after the 10,000th are dropped, and edges are numbered in 16 bits, which allows about \
        65,400 once long ones have been split.",
    examples: &[Example::xp2(
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"2000000000\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"6400\"/>\n  <Offset x=\"-2000000000\" y=\"-6400\"/>\n</Polygon>\n",
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"20000\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"6400\"/>\n  <Offset x=\"-20000\" y=\"-6400\"/>\n</Polygon>\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

const CLIENT_CONSEQUENCE: &str = "clients misread the map";

fn check(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let mut report_excess = |tag: Tag, first_excess: usize, count: usize, limit: usize, consequence: &str| {
        let message =
            format_args!("the map has {count} `{}` elements, and the limit is {limit}: {consequence}", tag.name());
        sink.add_error(map.node(first_excess).name, message);
    };
    for kind in StyleKind::ALL {
        let styles = &map.styles(kind).all;
        let limit = kind.capacity() - 1;
        if let Some(first_excess) = styles.get(limit) {
            report_excess(
                kind.tag(),
                first_excess.node,
                styles.len(),
                limit,
                if styles.len() > kind.capacity() { "the server exits" } else { CLIENT_CONSEQUENCE },
            );
        }
    }
    for (tag, limit, consequence) in [
        (Tag::Base, 255, CLIENT_CONSEQUENCE),
        (Tag::Check, 255, CLIENT_CONSEQUENCE),
        (Tag::Cannon, PolygonMap::MAX_CANNON_COUNT, "the rest are dropped"),
    ] {
        if let Some(first_excess) = map.objects_of(tag).nth(limit) {
            report_excess(tag, first_excess.node, map.objects_of(tag).count(), limit, consequence);
        }
    }
    let edges = density::count_colliding_edges(map);
    let all_edges = map.polygons.iter().filter(|polygon| !polygon.is_invalid).flat_map(|polygon| &polygon.edges);
    if edges > density::MAX_EDGE_COUNT
        && map.polygons.iter().all(|polygon| !polygon.is_invalid)
        && let Some(longest_edge) = all_edges.min_by_key(|edge| std::cmp::Reverse(edge.offset().count_edges()))
    {
        let limit = density::MAX_EDGE_COUNT;
        let message = format_args!(
            "the server splits the walls into {edges} edges, and can number only about {limit}: collisions go wrong"
        );
        sink.add_error(map.node(longest_edge.node()).span, message);
    }
}
