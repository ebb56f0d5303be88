//! Reports values that the game parses differently from how they are written.

mod bitfighter;
mod options;
mod xp2;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "invalid-value",
    summary: "A value that the game reads as something else",
    explanation: "Both games read as much of a number as makes sense and silently ignore the rest, so `-0,5` is 0 and \
        `1O0` is 1. XPilot also reads `010` as octal, and wants yes, no, on, off, true or false for a switch: \
        `allowShields: 0` leaves shields on. If the option ends up with the intended value anyway, as with \
        `resetOnHuman: no`, this is an info. Bitfighter takes a word for 0, or skips it so that the later numbers \
        shift.\n\n\
        In a polygon map positions are whole numbers, so `1e4` is 1, and colours have no `#`, so `#FF0000` is black. \
        An unknown wormhole type means `normal`. An unknown `Grav` type or `Style` state makes the server exit, as \
        does `defedge=\"internal\"`.",
    examples: &[
        Example::xpilot("allowShields: 0\ngravity: -0,5\n", "allowShields: no\ngravity: -0.5\n"),
        Example::bitfighter("Spawn Red 100,5 0\nSpecials Enginer\n", "Spawn 1 100.5 0\nSpecials Engineer\n"),
        Example::xp2(
            "<Edgestyle id=\"lava\" color=\"#FF4400\"/>\n<Fuel x=\"1e4\" y=\"6400\"/>\n",
            "<Edgestyle id=\"lava\" color=\"FF4400\"/>\n<Fuel x=\"10000\" y=\"6400\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[
        Check::Options(options::check_options),
        Check::Bitfighter(bitfighter::check_level),
        Check::Xp2(xp2::check_polygon_map),
    ],
};
