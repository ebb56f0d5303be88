//! Reports rows whose length differs from `mapWidth`.

use std::mem::discriminant;

use maplint_formats::options::OptionId;
use maplint_formats::xpilot::grid::{Row, RowDefect, RowDefectKind};
use maplint_formats::xpilot::{BlockMap, edit};

use super::helpers::{get_option_span, get_stated_size, is_loaded_as_written};
use super::row_fixes::RowFixer;
use crate::message::format_count;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "grid-width-mismatch",
    summary: "A row that is shorter or longer than `mapWidth`",
    explanation: "The game pads a short row with empty blocks and drops the end of a long one, so typing or deleting \
        a block shifts the rest of its row. The game never takes the width from the grid. When the rows agree with \
        each other, the finding is on `mapWidth`. Rows that only lost or gained trailing spaces load as meant, and \
        are an info.\n\n\
        In an editor, the first fix keeps what you typed or deleted and takes the difference from the space beside \
        it. With no edit to go by, maplint finds where the row shifted by aligning it with its neighbors. It then \
        changes only empty space, or the length of a wall if it is sure of that. Where the position is ambiguous, \
        editors offer the choices and `--fix` leaves the row. Joined rows are split, and split rows are joined.",
    examples: &[Example::xpilot(
        "mapWidth: 8\nmapHeight: 5\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nx     x\nx      x\nxxxxxxxx\nEND\n",
        "mapWidth: 8\nmapHeight: 5\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nx      x\nx      x\nxxxxxxxx\nEND\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check_stated_width), Check::Xpilot(check_rows)],
};

/// A longer row is marked only at its end, which would otherwise be cut from an excerpt.
const MAX_MARKED_LENGTH: usize = 100;
const CRASH_REMARK: &str = ", and with no line end after it the server crashes";

fn check_stated_width(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let width = map.grid.width;
    let Some(stated_width) = get_stated_size(context, map, OptionId::MapWidth) else { return };
    if stated_width == width || map.grid.rows.is_empty() || width == 0 {
        return;
    }
    let source = if map.options.find_setting(OptionId::MapWidth).is_some() { "is" } else { "is not set, so it is" };
    let outcome = if stated_width < width {
        format!("the game drops the last {} of every row", format_count(width - stated_width, "block"))
    } else {
        format!("the game adds {} on the right", format_count(stated_width - width, "empty column"))
    };
    let message = format_args!("mapWidth {source} {stated_width} but the rows have {width} blocks: {outcome}");
    sink.add_error(get_option_span(map, OptionId::MapWidth), message).with_fix(
        Applicability::Unsafe,
        format_args!("Set mapWidth to {width}"),
        || edit::set_option(map, OptionId::MapWidth, width),
    );
}

fn check_rows(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if map.grid.defects.is_empty() {
        return;
    }
    let reporter = RowReporter::new(context, map);
    // Tabs and non-ASCII characters have their own rule.
    let defects = map.grid.defects.iter().copied().filter(|defect| defect.kind != RowDefectKind::UnknownCharacter);
    for group in
        sink.group_occurrences_by(defects, |defect| reporter.get_row(defect).span, |defect| discriminant(&defect.kind))
    {
        match group[0].kind {
            RowDefectKind::Joined { .. } => group.iter().for_each(|defect| reporter.report_joined_row(defect, sink)),
            RowDefectKind::Continuation => group.iter().for_each(|defect| reporter.report_split_row(defect, sink)),
            RowDefectKind::BlankLine => reporter.report_blank_lines(&group, sink),
            RowDefectKind::TrimmedSpaces => reporter.report_trimmed_spaces(&group, sink),
            RowDefectKind::TrailingSpaces => reporter.report_trailing_spaces(&group, sink),
            RowDefectKind::Short | RowDefectKind::Long => {
                // Adjacent rows were edited together, with several cursors or in a rectangle.
                for run in group.chunk_by(|a, b| a.index + 1 == b.index) {
                    reporter.report_shifted_rows(run, sink);
                }
            }
            RowDefectKind::UnknownCharacter => {}
        }
    }
}

struct RowReporter<'a, 'context> {
    context: &'a Context<'context>,
    map: &'a BlockMap,
    fixer: RowFixer<'a>,
    /// The clause that gives the expected length.
    expectation: String,
}

impl<'a, 'context> RowReporter<'a, 'context> {
    fn new(context: &'a Context<'context>, map: &'a BlockMap) -> Self {
        let width = map.grid.width;
        let expectation = if get_stated_size(context, map, OptionId::MapWidth) == Some(width) {
            format!("mapWidth is {width}")
        } else {
            format!("the other rows have {width}")
        };
        Self { context, map, fixer: RowFixer::new(map, &context.settings.edit_history), expectation }
    }

    fn get_row(&self, defect: &RowDefect) -> Row {
        self.map.grid.rows[defect.index]
    }

    /// Returns the span for a finding: the excess of a long row, or a short row itself.
    fn get_marked_span(&self, defect: &RowDefect) -> Span {
        let row = self.get_row(defect).span;
        if row.len() > self.map.grid.width {
            Span::new(row.start + self.map.grid.width, row.end)
        } else if row.len() > MAX_MARKED_LENGTH {
            Span::with_length(row.end - 1, 1)
        } else {
            row
        }
    }

    fn describe_length(&self, defect: &RowDefect) -> String {
        format!("row has {} but {}", format_count(self.get_row(defect).span.len(), "block"), self.expectation)
    }

    fn report_joined_row(&self, defect: &RowDefect, sink: &mut FindingSink) {
        let RowDefectKind::Joined { separator, lost_indent } = defect.kind else { return };
        let message = "this row has lost the line break before it, so the game drops it and the rows below move up";
        sink.add_error(self.get_row(defect).span, message).with_fix(
            Applicability::Unsafe,
            "Split the joined rows",
            || [edit::split_row(self.context.text, separator, lost_indent)],
        );
    }

    fn report_split_row(&self, defect: &RowDefect, sink: &mut FindingSink) {
        let span = self.map.grid.rows[defect.index - 1].span.cover(self.get_row(defect).span);
        let message = "this row is broken over two lines, so the game loads two rows and drops the bottom row";
        sink.add_error(span, message).with_fix(Applicability::Unsafe, "Join the two parts of the row", || {
            [edit::join_row(self.map, defect.index)]
        });
    }

    fn report_blank_lines(&self, defects: &[RowDefect], sink: &mut FindingSink) {
        let stated_height = get_stated_size(self.context, self.map, OptionId::MapHeight).unwrap_or_default();
        // With more blank lines than surplus rows, some of them are intentional empty rows.
        let are_all_surplus = self.map.grid.rows.len() >= stated_height + defects.len();
        let applicability = if are_all_surplus { Applicability::Unsafe } else { Applicability::Manual };
        for run in defects.chunk_by(|a, b| a.index + 1 == b.index) {
            let others = describe_other_rows(run, "blank");
            let message = format_args!(
                "a blank line in the grid is an empty row, which pushes the bottom row out of the world{others}"
            );
            sink.add_error(self.get_row(&run[0]).span, message).with_fix(
                applicability,
                "Remove the blank line",
                || run.iter().map(|defect| self.context.text.delete_line(self.get_row(defect).line)),
            );
        }
    }

    fn report_trimmed_spaces(&self, defects: &[RowDefect], sink: &mut FindingSink) {
        let message = format_args!(
            "{}: it has lost its trailing spaces, which the game puts back{}",
            self.describe_length(&defects[0]),
            describe_other_rows(defects, "short")
        );
        let applicability = Applicability::safe_if(is_loaded_as_written(self.context, self.map));
        sink.add_info(self.get_marked_span(&defects[0]), message).with_fix(applicability, "Pad with spaces", || {
            defects.iter().map(|defect| edit::pad_row(self.map, self.get_row(defect)))
        });
    }

    fn report_trailing_spaces(&self, defects: &[RowDefect], sink: &mut FindingSink) {
        let crashes = defects.iter().any(|defect| self.is_unterminated(defect));
        let severity = if crashes { Severity::Error } else { Severity::Info };
        let message = format_args!(
            "{}: the game drops the trailing spaces{}{}",
            self.describe_length(&defects[0]),
            if crashes { CRASH_REMARK } else { "" },
            describe_other_rows(defects, "long")
        );
        let applicability = Applicability::safe_if(is_loaded_as_written(self.context, self.map));
        sink.add_finding(severity, self.get_marked_span(&defects[0]), message).with_fix(
            applicability,
            "Trim the trailing spaces",
            || defects.iter().map(|defect| Edit::delete(self.get_marked_span(defect))),
        );
    }

    fn is_unterminated(&self, defect: &RowDefect) -> bool {
        self.get_row(defect).span.end == self.context.text.span().end
    }

    /// Describes what the game loads for the missing or excess cells of a short or long row.
    fn describe_last_cells(&self, defect: &RowDefect) -> String {
        if defect.kind == RowDefectKind::Short {
            if self.fixer.has_right_wall(defect.index) { "empty, which opens the right-hand wall" } else { "empty" }
                .into()
        } else if self.is_unterminated(defect) {
            format!("dropped{CRASH_REMARK}")
        } else if self.fixer.find_comment(defect.index).is_some() {
            "dropped, as a grid cannot hold comments".into()
        } else {
            "dropped".into()
        }
    }

    /// Reports adjacent rows that are all too short or all too long.
    fn report_shifted_rows(&self, run: &[RowDefect], sink: &mut FindingSink) {
        let first = &run[0];
        let difference = self.get_row(first).span.len().abs_diff(self.map.grid.width);
        let subject = if difference == 1 { "the last one is".into() } else { format!("the last {difference} are") };
        let outcome = self.describe_last_cells(first);
        let adjective = if first.kind == RowDefectKind::Short { "short" } else { "long" };
        let span = self.get_marked_span(first).cover(self.get_marked_span(&run[run.len() - 1]));
        // Aligning a row takes longer than all other checks of a keystroke together.
        let needs_fixes = self.context.settings.fix_scope.needs_titles(span) && !sink.is_full();
        let message =
            format_args!("{}: {subject} {outcome}{}", self.describe_length(first), describe_other_rows(run, adjective));
        let mut finding = sink.add_error(span, message);
        if needs_fixes {
            for fix in self.fixer.create_fixes(first.index..first.index + run.len()) {
                finding = finding.with_fix(fix.applicability, fix.title, || fix.edits);
            }
        }
    }
}

fn describe_other_rows(defects: &[RowDefect], adjective: &str) -> String {
    match defects.len() - 1 {
        0 => String::new(),
        1 => format!("; 1 row below is {adjective} too"),
        other_count => format!("; {other_count} rows below are {adjective} too"),
    }
}
