//! Reports a grid whose row count differs from `mapHeight`.

use maplint_formats::options::OptionId;
use maplint_formats::xpilot::grid::{MAX_SIZE, RowDefectKind};
use maplint_formats::xpilot::{BlockMap, edit};

use super::helpers::{get_option_span, get_stated_size, is_loaded_as_written};
use crate::message::format_count;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "grid-height-mismatch",
    summary: "A grid with more or fewer rows than `mapHeight`",
    explanation: "The game silently drops surplus rows, bottom wall and bases included, and fills in missing ones \
        with empty space. It never takes the height from the grid. It is an info if the surplus rows are empty, or \
        if the grid only omits the empty rows at its bottom, as some map editors do. Blank lines after the last row \
        are ignored.",
    examples: &[Example::xpilot(
        "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _    x\nx    _ x\nxxxxxxxx\nEND\n",
        "mapWidth: 8\nmapHeight: 4\nmapData: \\multiline: END\nxxxxxxxx\nx _    x\nx    _ x\nxxxxxxxx\nEND\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

/// A smaller grid has no cell inside its edge, which hangs the server.
const MIN_HEIGHT: usize = 3;

fn check(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let grid = &map.grid;
    let Some(stated_height) = get_stated_size(context, map, OptionId::MapHeight) else { return };
    // The continuation of a split row and a surplus blank line are reported as rows of the wrong width.
    let continuation_count = grid.defects.iter().filter(|defect| defect.kind == RowDefectKind::Continuation).count();
    let blank_line_count = grid.defects.iter().filter(|defect| defect.kind == RowDefectKind::BlankLine).count();
    let final_blank_count = grid.rows.iter().rev().take_while(|row| row.span.is_empty()).count();
    let row_count = grid.rows.len() - final_blank_count.min(grid.rows.len().saturating_sub(1));
    let min_height = row_count.saturating_sub(continuation_count + blank_line_count);
    if grid.rows.is_empty() || (min_height..=grid.rows.len()).contains(&stated_height) {
        return;
    }

    let source = if map.options.find_setting(OptionId::MapHeight).is_some() { "is" } else { "is not set, so it is" };
    let mismatch = format!("mapHeight {source} {stated_height} but the grid has {}", format_count(row_count, "row"));
    let span = get_option_span(map, OptionId::MapHeight);
    let finding = if stated_height < row_count {
        let are_empty = grid.rows[stated_height..].iter().all(|row| context.text.trim(row.span).is_empty());
        let dropped_rows = format_count(row_count - stated_height, if are_empty { "empty row" } else { "row" });
        let severity = if are_empty { Severity::Info } else { Severity::Error };
        let finding = sink
            .add_finding(severity, span, format_args!("{mismatch}: the game drops {dropped_rows} at the bottom"))
            .with_label(grid.rows[stated_height].span, "dropped from here on");
        if are_empty {
            return;
        }
        finding
    } else {
        let last_row = grid.rows[row_count - 1];
        let added_rows = format_count(stated_height - row_count, "empty row");
        let is_harmless = map.omits_only_empty_rows();
        let severity = if is_harmless { Severity::Info } else { Severity::Error };
        let finding = sink
            .add_finding(severity, span, format_args!("{mismatch}: the game adds {added_rows} at the bottom"))
            .with_label(last_row.span, "the last row");
        if is_harmless {
            let missing_count = stated_height - grid.rows.len();
            let applicability =
                Applicability::safe_if(grid.height == stated_height && is_loaded_as_written(context, map));
            finding.with_fix(applicability, format_args!("Add {}", format_count(missing_count, "empty row")), || {
                edit::append_empty_rows(map, last_row, missing_count)
            });
            return;
        }
        finding
    };
    if (MIN_HEIGHT..=MAX_SIZE).contains(&row_count) {
        // A row of the wrong length may be a part of a row, or several rows, so `row_count` is unreliable.
        let are_rows_intact = grid.defects.iter().all(|defect| defect.kind.is_harmless());
        let applicability = if are_rows_intact { Applicability::Unsafe } else { Applicability::Manual };
        finding.with_fix(applicability, format_args!("Set mapHeight to {row_count}"), || {
            edit::set_option(map, OptionId::MapHeight, row_count)
        });
    }
}
