//! The part of `unreachable-object` that finds XPilot fuel stations from which no ship can refuel.

use super::wording::format_position;
use crate::playability::Playability;
use crate::rules::prelude::*;

/// A station in the wall of a block map.
pub(crate) const BLOCK_EXAMPLE: Example = Example::xpilot(
    "mapWidth: 10\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxxx\nx_ _ xxx#x\nxxxxxxxxxx\nEND\n",
    "mapWidth: 10\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxxx\nx_ _ #xxxx\nxxxxxxxxxx\nEND\n",
);
/// A station in the wall of a polygon map.
pub(crate) const POLYGON_EXAMPLE: Example = Example::xp2(
    "<Polygon x=\"19200\" y=\"19200\" style=\"rock\">\n  <Offset x=\"32000\" y=\"0\"/>\n  \
    <Offset x=\"0\" y=\"32000\"/>\n  <Offset x=\"-32000\" y=\"-32000\"/>\n</Polygon>\n\
    <Fuel x=\"41600\" y=\"28800\"/>\n",
    "<Polygon x=\"19200\" y=\"19200\" style=\"rock\">\n  <Offset x=\"32000\" y=\"0\"/>\n  \
    <Offset x=\"0\" y=\"32000\"/>\n  <Offset x=\"-32000\" y=\"-32000\"/>\n</Polygon>\n\
    <Fuel x=\"41600\" y=\"20480\"/>\n",
);

/// Reports the stations that are out of range of every ship, as one finding.
pub(crate) fn check(_: &Context, playability: &Playability, sink: &mut FindingSink) {
    let Some(result) = playability.result() else { return };
    let Some(group) = sink.group_occurrences(&result.facilities.buried_fuel, |station| station.span) else { return };
    let message = format_args!(
        "no ship can get within 90 pixels of the fuel station at {}, so none can refuel from it{}",
        format_position(playability.scene(), group[0].position),
        group.format_remaining_count()
    );
    sink.add_info(group[0].span, message)
        .with_scene_path([group[0].position])
        .with_labels(group[1..].iter().map(|station| station.span), "also out of reach");
}
