//! The `unscaled-pixels` rule.

use maplint_formats::xp2::edit;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{CLICKS_PER_PIXEL, PolygonMap, density};

use crate::rules::prelude::*;
use crate::taint::is_in_pixels;

pub(crate) static RULE: Rule = Rule {
    name: "unscaled-pixels",
    summary: "Positions that are written in pixels, where the server wants clicks",
    explanation: "The map's size is in pixels, but positions and offsets are in clicks, 64 to a pixel. Written in \
        pixels, the whole map shrinks into its bottom left corner, where it is often too dense for the server to load. \
        The fix adds a `Scale` of 64.",
    examples: &[Example::xp2(
        "<XPilotMap version=\"1.2\">\n  <GeneralOptions/>\n  <Base x=\"500\" y=\"900\" team=\"1\"/>\n  \
        <Base x=\"2500\" y=\"900\" team=\"2\"/>\n  <Fuel x=\"1500\" y=\"900\"/>\n</XPilotMap>\n",
        "<XPilotMap version=\"1.2\">\n  <GeneralOptions/>\n  <Scale value=\"64\"/>\n  \
        <Base x=\"500\" y=\"900\" team=\"1\"/>\n  <Base x=\"2500\" y=\"900\" team=\"2\"/>\n  \
        <Fuel x=\"1500\" y=\"900\"/>\n</XPilotMap>\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let first_nodes = [map.polygons.first().map(|polygon| polygon.node), map.objects.first().map(|object| object.node)];
    let Some(first) = first_nodes.into_iter().flatten().min() else { return };
    if !is_in_pixels(map) {
        return;
    }
    let (severity, consequence) = match density::find_cell_overflow(map) {
        Some(_) => (Severity::Error, ", where it is so dense that the server exits"),
        None => (Severity::Warning, ""),
    };
    let message = format_args!(
        "positions are in clicks, 64 to a pixel, so the whole map is in its bottom left corner{consequence}"
    );
    let scale = edit::TagBuilder::new(Tag::Scale).with_attribute("value", CLICKS_PER_PIXEL).format_empty_element();
    let build_edits = || [edit::insert_before(context.text, map.node(first), &scale)];
    sink.add_finding(severity, map.node(first).start_tag, message).with_fix(
        Applicability::Unsafe,
        format_args!("Add `{scale}`"),
        build_edits,
    );
}
