//! Reports a grid in which version 4.5.5 finds no open block.

use maplint_formats::xpilot::BlockMap;

use super::helpers::get_grid_key_span;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "no-open-space",
    summary: "A grid with no open block, on which the server hangs",
    explanation: "At start-up, version 4.5.5 looks for a block that is not a wall, slope, fuel station, cannon, \
        treasure, target, checkpoint or wormhole entrance. Without `edgeWrap`, the outermost ring does not count. If \
        there is none, it never stops looking.",
    examples: &[Example::xpilot(
        "mapWidth: 4\nmapHeight: 2\nmapData: \\multiline: END\n_...\n..._\nEND\n",
        "mapWidth: 4\nmapHeight: 3\nmapData: \\multiline: END\n_...\n....\n..._\nEND\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

fn check(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if map.grid.width > 0 && map.hangs_server() && !context.taint().is_terrain_tainted {
        let region = if map.edge_wrap { "in the grid" } else { "inside the grid's outermost ring" };
        sink.add_error(
            get_grid_key_span(map),
            format_args!("there is no open block {region}, so the server hangs at start-up"),
        );
    }
}
