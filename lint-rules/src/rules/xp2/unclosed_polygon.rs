//! The `unclosed-polygon` rule.

use maplint_formats::number::{atoi, format_f32};
use maplint_formats::xp2::edit;
use maplint_formats::xp2::{Clicks, LoadErrorKind, Polygon, PolygonMap};

use super::iter_primary_errors;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unclosed-polygon",
    summary: "A polygon whose offsets do not lead back to its start",
    explanation: "The closing edge has to be written too: the offsets must add up to exactly (0, 0), and going once \
        around the world does not count. The server exits, naming the polygon only by its number. A fractional `Scale` \
        cuts each offset to whole clicks, which can open a closed outline. Polygons in `Decor` may stay open. One fix \
        adds the closing edge, and the other bends the last one. `--fix` applies only the first, and not if the \
        outline would cross itself.",
    examples: &[Example::xp2(
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"6400\"/>\n</Polygon>\n",
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"6400\"/>\n  <Offset x=\"-6400\" y=\"-6400\"/>\n</Polygon>\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

fn check(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    for (id, error_kind) in iter_primary_errors(map) {
        let LoadErrorKind::Unclosed(index) = error_kind else { continue };
        let polygon = &map.polygons[index];
        let Some(last_edge) = polygon.edges.last() else { continue };
        let gap = polygon.start - last_edge.to;
        let scale = map.get_scale(last_edge.node());
        let sum = sum_unscaled_offsets(map, polygon);
        let cause = match sum {
            Clicks::ZERO => {
                format!(
                    "at scale {} these offsets add up to {} clicks",
                    format_f32(scale),
                    last_edge.to - polygon.start
                )
            }
            _ => format!("these offsets add up to {sum}"),
        };
        let adjusted_offset =
            Some(last_edge.offset() + gap).filter(|&offset| offset != Clicks::ZERO && polygon.edges.len() > 2);
        let applicability =
            if is_self_crossing_when_closed(polygon) { Applicability::Manual } else { Applicability::Unsafe };
        sink.add_error(map.node(id).start_tag, format_args!("{cause} and not (0, 0), so the server exits"))
            .with_label(map.node(last_edge.node()).span, "the last edge")
            .with_scene_path([last_edge.to.to_pixels(), polygon.start.to_pixels()])
            .apply_if_some(edit::unscale_offset(gap, scale), |finding, offset| {
                let markup = edit::format_offset(offset);
                let title = format_args!("Close the polygon with `{markup}`");
                finding.with_fix(applicability, title, || [edit::close_polygon(map, last_edge, offset)])
            })
            .apply_if_some(
                adjusted_offset.and_then(|offset| edit::unscale_offset(offset, scale)),
                |finding, offset| {
                    let title = format_args!("Change the last offset to {offset}");
                    finding
                        .with_fix(Applicability::Manual, title, || edit::set_coordinates(map, last_edge.node(), offset))
                },
            );
    }
}

/// Whether `polygon` crosses itself once closed, in which case the wrong or missing offset is not the last one.
fn is_self_crossing_when_closed(polygon: &Polygon) -> bool {
    let Some(mut closing_edge) = polygon.edges.last().copied() else { return false };
    closing_edge.from = polygon.end();
    closing_edge.to = polygon.start;
    let mut closed = polygon.clone();
    closed.edges.push(closing_edge);
    closed.find_self_crossing().is_some()
}

fn sum_unscaled_offsets(map: &PolygonMap, polygon: &Polygon) -> Clicks {
    let sum = |name| {
        polygon
            .edges
            .iter()
            .filter_map(|edge| map.get_attribute_value(edge.node(), name))
            .map(|value| i64::from(atoi(&value)))
            .sum()
    };
    Clicks { x: sum("x"), y: sum("y") }
}
