//! The `wormhole-trap` rule.

use maplint_analysis::ObjectRef;
use maplint_formats::scene::ObjectId;

use super::wording::describe_object;
use crate::playability::Playability;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "wormhole-trap",
    summary: "A wormhole exit from which ships cannot return",
    explanation: "The game picks a wormhole's exit at least partly at random, so every exit gets used and a player \
        cannot avoid a bad one. This exit is in a closed space with no base and no wormhole entrance. Cannons and \
        targets count as open.\n\n\
        A map in which every exit is like that is one-way by design, and is not reported. Neither is a map whose \
        ships start with phasing devices or hyperjumps.",
    examples: &[
        Example::xpilot(
            "mapWidth: 12\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxxxxx\nx@ _ _ @x )x\nxxxxxxxxxxxx\nEND\n",
            "mapWidth: 12\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxxxxx\nx@ _ _ @x()x\nxxxxxxxxxxxx\nEND\n",
        ),
        Example::xp2(
            "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"19200\" y=\"0\"/>\n  \
            <Offset x=\"0\" y=\"19200\"/>\n  <Offset x=\"-19200\" y=\"-19200\"/>\n</Polygon>\n\
            <Polygon x=\"38400\" y=\"33280\" style=\"rock\">\n  <Offset x=\"11520\" y=\"11520\"/>\n  \
            <Offset x=\"0\" y=\"-11520\"/>\n  <Offset x=\"-11520\" y=\"0\"/>\n</Polygon>\n\
            <Wormhole x=\"6400\" y=\"32000\">\n  <Polygon x=\"6400\" y=\"32000\" style=\"rock\">\n    \
            <Offset x=\"2000\" y=\"0\"/>\n    <Offset x=\"0\" y=\"2000\"/>\n    <Offset x=\"-2000\" y=\"-2000\"/>\n  \
            </Polygon>\n</Wormhole>\n<Wormhole x=\"46080\" y=\"37120\" type=\"out\"/>\n",
            "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"19200\" y=\"0\"/>\n  \
            <Offset x=\"0\" y=\"19200\"/>\n  <Offset x=\"-19200\" y=\"-19200\"/>\n</Polygon>\n\
            <Polygon x=\"38400\" y=\"33280\" style=\"rock\">\n  <Offset x=\"11520\" y=\"11520\"/>\n  \
            <Offset x=\"0\" y=\"-11520\"/>\n  <Offset x=\"-11520\" y=\"0\"/>\n</Polygon>\n\
            <Wormhole x=\"6400\" y=\"32000\">\n  <Polygon x=\"6400\" y=\"32000\" style=\"rock\">\n    \
            <Offset x=\"2000\" y=\"0\"/>\n    <Offset x=\"0\" y=\"2000\"/>\n    <Offset x=\"-2000\" y=\"-2000\"/>\n  \
            </Polygon>\n</Wormhole>\n<Wormhole x=\"37120\" y=\"46080\" type=\"out\"/>\n",
        ),
    ],
    phase: Phase::Geometry,
    checks: &[Check::Reachability(check)],
};

fn check(_: &Context, playability: &Playability, sink: &mut FindingSink) {
    let scene = playability.scene();
    let Some(result) = playability.result() else { return };
    let get_span = |&exit: &ObjectId| scene[exit].span;
    let Some(group) = sink.group_occurrences(result.facilities.wormhole_traps.iter().copied(), get_span) else {
        return;
    };
    let message = format_args!(
        "{} is walled off from every base and entrance, so a ship that the game sends there cannot return{}",
        describe_object(scene, ObjectRef::Object(group[0])),
        group.format_remaining_count()
    );
    sink.add_warning(get_span(&group[0]), message).with_labels(group[1..].iter().map(get_span), "also a trap");
}
