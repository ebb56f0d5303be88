//! The `clockwise-polygon` rule.

use maplint_formats::xp2::edit;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{PolygonMap, WallIndex, Winding};

use super::iter_valid_polygons;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "clockwise-polygon",
    summary: "A clockwise polygon that is not a hole in another",
    explanation: "Edges are one-sided. A polygon that runs anticlockwise, with y up, is solid from outside. One that \
        runs clockwise loads without a word, lets ships and shots in, and traps them. Inside a larger polygon that \
        makes a proper hole. Round the bases it makes an arena, but the server's test for being inside a wall then \
        goes wrong in places. The fix reverses the order of the edges, and keeps the style of each.",
    examples: &[Example::xp2(
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"6400\"/>\n  \
        <Offset x=\"0\" y=\"-6400\"/>\n  <Offset x=\"-6400\" y=\"0\"/>\n</Polygon>\n",
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"6400\"/>\n  <Offset x=\"-6400\" y=\"-6400\"/>\n</Polygon>\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Xp2(check)],
};

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if !map.is_structure_valid() || iter_valid_polygons(map).all(|(_, polygon)| polygon.compute_area() >= 0.0) {
        return;
    }
    let walls = WallIndex::new(map);
    let windings = walls.classify_windings();
    if walls.is_over_budget() {
        return context.mark_over_budget(&RULE);
    }
    for (index, polygon) in
        iter_valid_polygons(map).filter(|&(index, _)| matches!(windings[index], Winding::Reversed | Winding::Arena))
    {
        // A self-crossing outline has no single winding, and `degenerate-polygon` reports it.
        if polygon.find_self_crossing().is_some() {
            continue;
        }
        let span = map.node(polygon.node).start_tag;
        if windings[index] == Winding::Arena {
            sink.add_info(
                span,
                "this clockwise polygon keeps ships in, \
                but with no solid polygon round it the server misjudges what is inside a wall",
            );
            continue;
        }
        let consequence = match polygon.group {
            None | Some((_, Tag::BallArea)) => "ships and shots pass into it, and cannot get out",
            Some(_) => "it can be touched only from inside",
        };
        let has_one_scale =
            polygon.edges.iter().all(|edge| map.get_scale(edge.node()) == map.get_scale(polygon.edges[0].node()));
        sink.add_warning(span, format_args!("this polygon runs clockwise: {consequence}")).apply_if_some(
            has_one_scale.then_some(()),
            |finding, ()| {
                finding.with_fix(Applicability::Unsafe, "Reverse the polygon", || edit::reverse_polygon(map, polygon))
            },
        );
    }
}
