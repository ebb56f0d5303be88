//! Reports a block map that does not end in a line ending.

use maplint_formats::options::OptionId;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::reader::Terminator;

use super::helpers::is_loaded_as_written;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "missing-final-newline",
    summary: "A block map whose last line has no line end",
    explanation: "The last line takes effect, but the game's reader then steps past the end of its buffer. That is \
        usually harmless, and now and then prints a spurious error.",
    examples: &[Example::xpilot(
        "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND",
        "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

fn check(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let text = context.text;
    let end = text.span().end;
    let last_multiline = map.statements().last().and_then(|statement| statement.multiline.as_ref());
    // The fix for an unterminated value also adds the line ending.
    if text.bytes().ends_with(b"\n")
        || last_multiline
            .is_some_and(|multiline| multiline.terminator == Terminator::Missing && multiline.content.end == end)
    {
        return;
    }
    // A delimiter without a line ending is part of the value, and becomes a row if the grid lacks one.
    let ends_in_delimiter = last_multiline
        .is_some_and(|multiline| matches!(multiline.terminator, Terminator::Exact(line) if line.end == end));
    let is_full_grid = map.find_grid_statement() == map.statements().last()
        && map.options.get_number(OptionId::MapHeight) as usize <= map.grid.rows.len();
    let newline = if text.bytes().ends_with(b"\r") { "\n" } else { text.detect_line_ending() };
    sink.add_info(Span::empty(end), "the file has no final line end, so the game reads past the end of its buffer")
        .with_fix(
            Applicability::safe_if((!ends_in_delimiter || is_full_grid) && is_loaded_as_written(context, map)),
            "Add a line end",
            || [Edit::insert(end, newline)],
        );
}
