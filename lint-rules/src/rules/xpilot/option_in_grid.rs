//! Reports options and comments that are inside the value of `mapData`.

use maplint_formats::options::OptionId;
use maplint_formats::xpilot::{BlockMap, edit};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "option-in-grid",
    summary: "An option or a comment between the rows of the grid",
    explanation: "Every line between `mapData` and its delimiter is a row. An option there is not set, its letters \
        or those of a comment become cannons and slopes, and the rows below it move down.",
    examples: &[Example::xpilot(
        "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\ngravity: 0\nEND\n",
        "mapWidth: 8\nmapHeight: 3\ngravity: 0\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

fn check(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let text = context.text;
    for row in &map.grid.non_grid_lines {
        let message = if text[text.trim(row.span)].starts_with(b"#") {
            "this comment is inside the grid, so the game takes it for a row of blocks"
        } else {
            "this line is inside the grid, so the game takes it for a row of blocks and sets nothing"
        };
        let finding = sink.add_error(row.span, message);
        let pair = map.find_pair(row.line);
        // Above the grid, such a line would consume the `mapData` line as its value.
        let consumes_next_line = pair.is_some_and(|pair| pair.value.is_empty())
            || memchr::memmem::find(&text[row.span], b"\\multiline").is_some();
        // Above the grid, a second `mapData` setting could override the first.
        let is_grid_setting =
            pair.and_then(|pair| pair.name.get_option()).is_some_and(|option| option.id == OptionId::MapData);
        if consumes_next_line {
            finding.with_fix(Applicability::Unsafe, "Remove the line", || [text.delete_line(row.line)]);
        } else if !is_grid_setting {
            finding.with_fix(Applicability::Unsafe, "Move it above the grid", || edit::move_above_grid(map, row.line));
        }
    }
}
