//! Reports features that only one version of a game loads correctly.

mod bitfighter;
mod xpilot;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unportable-feature",
    summary: "Something that one version of the game skips or garbles",
    explanation: "While no target is named, what the game's other version would garble is one warning, and what it \
        would only skip or refuse is one info. With `--target` or `targets`, only that version counts.\n\n\
        Bitfighter 022 lacks `D` walls, `FogOfWar`, `SafeZone` and `\"\"` for a quote, and can drop a small \
        `PolyWall` far from (0, 0). XPilot NG refuses small maps, has no macros, lets ships through open edges, and \
        sets off mines and missiles at once if their life is 0. Each is an info unless NG is a target.",
    examples: &[
        Example::xpilot("initialMines: 2\nmineLife: 0\n", "initialMines: 2\nmineLife: 5000\n"),
        Example::bitfighter("BarrierMaker D 50 100 100 300 100\n", "BarrierMaker 50 100 100 300 100\n"),
    ],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(xpilot::check_block_map), Check::Bitfighter(bitfighter::check_level)],
};
