//! Reports a map from which the game reads no `mapData`.

use maplint_formats::options::OptionId;
use maplint_formats::xpilot::reader::{Statement, StatementKind};
use maplint_formats::xpilot::{BlockMap, edit};

use crate::rules::prelude::*;
use crate::taint::find_option_on_line;

pub(crate) static RULE: Rule = Rule {
    name: "missing-grid",
    summary: "A map whose grid the game never sees",
    explanation: "Without `mapData`, version 4.5.5 plays a random map, or exits if a side is under 90 blocks. NG \
        exits. A file that starts with a digit is taken for the format of version 1, and none of it is read.",
    examples: &[Example::xpilot(
        "8x3\nmapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\n",
        "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

/// The smallest width and height, in blocks, for which version 4.5.5 generates a random map.
const MIN_RANDOM_MAP_SIZE: f64 = 90.0;
/// This many malformed lines are reported as rows without a header.
const MIN_ROW_COUNT: usize = 3;

fn check(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let options = &map.options;
    let first_line = context.text.line_content_span(0);
    if map.statement_list.is_rejected {
        let message = "the file starts with a digit, so the game takes it for a version 1 map and reads none of it";
        sink.add_error(first_line, message)
            .with_fix(Applicability::Unsafe, "Make the line a comment", || [edit::comment_out(first_line.start)]);
        return;
    }
    if options.find_setting(OptionId::MapData).is_some() || context.taint().is_option_tainted(OptionId::MapData) {
        return;
    }
    let is_small = options.get_number(OptionId::MapWidth) < MIN_RANDOM_MAP_SIZE
        || options.get_number(OptionId::MapHeight) < MIN_RANDOM_MAP_SIZE;
    let outcome = if map.is_ng() || is_small { "exits" } else { "plays a random map" };
    let is_row = |statement: &&Statement| {
        statement.kind == StatementKind::Malformed && find_option_on_line(map, statement).is_none()
    };
    let rows: Vec<&Statement> = map.statements().iter().filter(is_row).take(MIN_ROW_COUNT).collect();
    if rows.len() == MIN_ROW_COUNT {
        let message =
            format_args!("no `mapData: \\multiline: END` line comes before these rows, so the game {outcome}");
        sink.add_error(rows[0].span, message);
    } else {
        sink.add_error(first_line, format_args!("the map has no mapData, so the game {outcome}"));
    }
}
