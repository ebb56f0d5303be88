//! The `dense-geometry` rule.

use maplint_formats::xp2::density::{self, MAX_CORNERS_PER_CELL, MAX_EDGES_PER_CELL};
use maplint_formats::xp2::{CLICKS_PER_PIXEL, PolygonMap};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "dense-geometry",
    summary: "Too many edges or corners close together",
    explanation: "The server's collision tables have a fixed size for each square of 32 pixels. It exits if 100 edges \
        come within 21 pixels of a square's centre, or 350 corners within about 68, and further where there is free \
        space. `internal` edges and `Decor` do not count. A missing `Scale` is a common cause, as it shrinks the map \
        64 times.",
    examples: &[Example::xp2(
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"30000000\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"640\"/>\n  <Offset x=\"-30000000\" y=\"-640\"/>\n</Polygon>\n",
        "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6000\" y=\"0\"/>\n  \
        <Offset x=\"0\" y=\"640\"/>\n  <Offset x=\"-6000\" y=\"-640\"/>\n</Polygon>\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Xp2(check)],
};

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if context.taint().is_terrain_tainted {
        return;
    }
    if let Some(overflow) = density::find_cell_overflow(map) {
        let noun = if overflow.is_corner_overflow { "corners" } else { "edges" };
        let limit = if overflow.is_corner_overflow { MAX_CORNERS_PER_CELL } else { MAX_EDGES_PER_CELL };
        let count = overflow.count;
        let radius_px = overflow.radius / CLICKS_PER_PIXEL;
        let center = overflow.center.to_pixels();
        let message = format_args!(
            "{count} {noun} are within {radius_px} pixels of {center}: with {limit} or more the server exits"
        );
        sink.add_error(map.node(overflow.node).span, message).with_scene_path([center]);
    }
}
