//! Reports characters in the grid that do not denote a block.

mod adjacency;
mod letters;
mod non_ascii;
mod tabs;

use maplint_formats::options::OptionId;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::Block;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unknown-block",
    summary: "A character in the grid that is not a block",
    explanation: "The game takes any character that it does not know for empty space. One byte is one block, so a \
        tab is a single block and a character outside ASCII can be several, which shifts the rest of the row. \
        Outside a race, capitals are empty too: `X` is not a wall. Walls typed in capitals are a warning, and \
        lettering is an info. Where a character could stand for a wall or for space, `--fix` leaves the choice to \
        you.",
    examples: &[Example::xpilot(
        "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxXxxxx\nx _ o_ x\nxxxxxxxx\nEND\n",
        "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _ #_ x\nxxxxxxxx\nEND\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

fn check(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let are_capitals_unknown = !map.options.get_bool(OptionId::Timing) && !map.has_course_letters();
    let mut letter_cells = Vec::new();
    let mut tab_cells = Vec::new();
    let mut non_ascii_cells = Vec::new();
    for cell in map.iter_special_cells() {
        let is_unknown = match cell.block() {
            // A NUL ends the whole file, which another rule reports.
            Block::Unknown => cell.byte != 0,
            Block::Checkpoint => are_capitals_unknown && !context.taint().is_option_tainted(OptionId::Timing),
            _ => false,
        };
        if !is_unknown {
            continue;
        }
        match cell.byte {
            b'\t' => tab_cells.push(cell),
            0x80.. => non_ascii_cells.push(cell),
            _ => letter_cells.push(cell),
        }
    }
    letters::check(map, &letter_cells, sink);
    tabs::check(context, map, tab_cells, sink);
    non_ascii::check(map, &non_ascii_cells, sink);
}
