//! Reports numbers outside the range that the game accepts. The checks of XPilot options are in `rules::options`.

mod bitfighter;
mod xp2;

use crate::rules::options::{checkpoint_radius, clamped_value, robot_count};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "value-out-of-range",
    summary: "A number that the game silently changes, or cannot use",
    explanation: "Each `initialX` of a block map is capped by its `maxX`, and many other XPilot options have a range. \
        Values that ask for as much as possible, such as `maxArmor: 100`, are one info for the file. Bitfighter \
        clamps wall widths, speeds and sizes, and expects colours from 0 to 1.\n\n\
        A frame rate under 1 makes the XPilot server exit, and so do more robots than bases with NG's \
        `baselessPausing`. `checkpointRadius` is in blocks: one that reaches the whole course from a base leaves no \
        race.\n\n\
        In a polygon map directions run from 0 to 127, with 32 up, and are not degrees. Friction is held to -1 to 1, \
        and a cannon's smartness to 0 to 3.",
    examples: &[
        Example::xpilot("initialMines: 50\n", "maxMines: 50\ninitialMines: 50\n"),
        Example::bitfighter("SpeedZone 0 100 100 100 9000\n", "SpeedZone 0 100 100 100 5000\n"),
        Example::xp2(
            "<Base x=\"6400\" y=\"6400\" team=\"1\" dir=\"270\"/>\n",
            "<Base x=\"6400\" y=\"6400\" team=\"1\" dir=\"96\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[
        Check::Options(clamped_value::check),
        Check::Options(robot_count::check),
        Check::Xpilot(checkpoint_radius::check_blocks),
        Check::Xp2(checkpoint_radius::check_polygons),
        Check::Bitfighter(bitfighter::check_level),
        Check::Xp2(xp2::check_polygon_map),
    ],
};
