//! Reports objects that have no effect in the map's game mode.

mod bitfighter;
mod game_mode;
mod xp2;
mod xpilot;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unused-object",
    summary: "Something that plays no part in this game mode",
    explanation: "Often the mode is what is wrong. In XPilot: team digits without `teamPlay`, a course without \
        `timing` (both an info if the map turns the mode off on purpose), or a `$` beside no base (an info unless it \
        just misses one). In Bitfighter: a ball outside Soccer, a hostile spawn in a team game, and the like.\n\n\
        In a polygon map: checkpoints without `timing`, a goal without `teamPlay`, or a group that has no polygon to \
        be touched by.",
    examples: &[
        Example::xpilot(
            "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx 1  2 x\nxxxxxxxx\nEND\n",
            "teamPlay: yes\nmapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx 1  2 x\nxxxxxxxx\nEND\n",
        ),
        Example::bitfighter("SoccerBallItem 0 100\n", "TestItem 0 100\n"),
        Example::xp2(
            "<Check x=\"6400\" y=\"32000\"/>\n<Check x=\"64000\" y=\"32000\"/>\n",
            "<Option name=\"timing\" value=\"yes\"/>\n<Check x=\"6400\" y=\"32000\"/>\n\
            <Check x=\"64000\" y=\"32000\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[
        Check::Xpilot(xpilot::check_block_map),
        Check::Bitfighter(bitfighter::check_level),
        Check::Xp2(xp2::check_polygon_map),
    ],
};
