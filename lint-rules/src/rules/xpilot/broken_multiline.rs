//! Reports malformed grid headers, and multiline values that have no exact delimiter line.

use maplint_formats::options::OptionId;
use maplint_formats::spelling::find_closest_match;
use maplint_formats::text::format_excerpt;
use maplint_formats::xpilot::blocks::Block;
use maplint_formats::xpilot::reader::{MultilineValue, Statement, Terminator};
use maplint_formats::xpilot::{BlockMap, edit};

use super::helpers::is_loaded_as_written;
use crate::message::format_count;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "broken-multiline",
    summary: "A multiline value that does not start or end as it must",
    explanation: "The grid starts with exactly `mapData: \\multiline: DELIMITER`; anything else loses it or crashes \
        the server. It ends only at a line that equals the delimiter byte for byte. Otherwise it runs to the end of \
        the file, which loses every later option and can turn the delimiter's letters into blocks. If nothing is \
        lost that way, this is an info.",
    examples: &[Example::xpilot(
        "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nend\ngravity: 0\n",
        "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\ngravity: 0\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

fn check(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    for statement in map.statements() {
        let Some(multiline) = &statement.multiline else { continue };
        if statement.has_malformed_grid_header {
            report_malformed_header(map, statement, multiline, sink);
        } else if !matches!(multiline.terminator, Terminator::Exact(_)) {
            UnterminatedValue::new(context, map, statement, multiline).report(sink);
        }
    }
}

fn report_malformed_header(map: &BlockMap, statement: &Statement, multiline: &MultilineValue, sink: &mut FindingSink) {
    let text = map.text();
    let delimiter_span = match multiline.terminator {
        Terminator::Exact(line) | Terminator::Approximate(line) => text.trim(line),
        Terminator::Missing => multiline.delimiter,
    };
    let header = edit::format_grid_header(if delimiter_span.is_empty() { b"END" } else { &text[delimiter_span] });
    let excerpt = format_excerpt(&header);
    let span = Span::new(statement.span.start, multiline.delimiter.end.max(multiline.marker.end));
    let message = format_args!(
        "the game does not read the rows below as its grid, and exits, crashes or makes up a map: \
        this line must be `{excerpt}`"
    );
    let title = format_args!("Change to `{excerpt}`");
    sink.add_error(span, message).with_fix(Applicability::Unsafe, title, || [Edit::replace(span, header)]);
}

/// A multiline value that the game reads to the end of the file.
struct UnterminatedValue<'a> {
    map: &'a BlockMap,
    multiline: &'a MultilineValue,
    /// The delimiter, as messages quote it.
    delimiter: String,
    is_grid: bool,
    has_later_statements: bool,
    severity: Severity,
    /// The clause that describes the effect on the game.
    outcome: String,
    /// The applicability of a fix that ends the value where error recovery does.
    applicability: Applicability,
}

impl<'a> UnterminatedValue<'a> {
    fn new(context: &Context, map: &'a BlockMap, statement: &Statement, multiline: &'a MultilineValue) -> Self {
        let later_count = map.statements().iter().filter(|other| other.span.start >= statement.span.end).count();
        let is_grid = map.find_grid_statement() == Some(statement);
        let lacks_rows = map.options.get_number(OptionId::MapHeight) as usize > map.grid.rows.len();
        let mut severity = Severity::Error;
        let outcome = if later_count > 0 {
            format!("the game loses the {} after it", format_count(later_count, "setting"))
        } else if !is_grid {
            "the value takes in the rest of the file".into()
        } else if lacks_rows && multiline.terminator != Terminator::Missing {
            "the game takes this line for a row of blocks".into()
        } else {
            severity = Severity::Info;
            "the game reads past the end of the file, and would lose any setting added below".into()
        };
        let is_safe = severity == Severity::Info && !lacks_rows && is_loaded_as_written(context, map);
        Self {
            map,
            multiline,
            delimiter: map.text().format_excerpt(multiline.delimiter),
            is_grid,
            has_later_statements: later_count > 0,
            severity,
            outcome,
            applicability: Applicability::safe_if(is_safe),
        }
    }

    fn report(&self, sink: &mut FindingSink) {
        let text = self.map.text();
        let Terminator::Approximate(span) = self.multiline.terminator else {
            return self.report_missing_delimiter(sink);
        };
        if span.start > text.line_span(text.find_line_index(span.start)).start {
            self.report_joined_delimiter(span, sink);
        } else if self.is_grid && self.could_be_last_row(span) {
            self.report_last_row(span, sink);
        } else {
            self.report_inexact_delimiter(span, sink);
        }
    }

    /// Whether `line` may be the one row that the grid lacks, rather than a misspelled delimiter.
    fn could_be_last_row(&self, line: Span) -> bool {
        let text = self.map.text();
        let delimiter = text.decode_lossy(self.multiline.delimiter);
        self.map.options.get_number(OptionId::MapHeight) as usize == self.map.grid.rows.len() + 1
            && text[line].iter().all(|&byte| Block::from_byte(byte) != Block::Unknown)
            && find_closest_match(&text.decode_lossy(text.trim(line)), [&*delimiter]).is_none()
    }

    /// Reports a delimiter at `span` that is on the same line as the last row.
    fn report_joined_delimiter(&self, span: Span, sink: &mut FindingSink) {
        let severity = if self.has_later_statements { Severity::Error } else { Severity::Warning };
        let outcome = if self.has_later_statements { &self.outcome } else { "the game reads past the end of the file" };
        let message = format_args!("`{}` ends the value only on a line of its own: {outcome}", self.delimiter);
        sink.add_finding(severity, span, message).with_fix(Applicability::Unsafe, "Add a line break", || {
            [edit::split_row(self.map.text(), Span::empty(span.start), 0)]
        });
    }

    /// Adds the delimiter after `line`. The game loads that line as a row, so replacing it could delete blocks.
    fn report_last_row(&self, line: Span, sink: &mut FindingSink) {
        let Self { delimiter, outcome, .. } = self;
        let text = self.map.text();
        let finding =
            sink.add_finding(self.severity, line, format_args!("no line `{delimiter}` ends this value: {outcome}"));
        finding.with_fix(Applicability::Unsafe, format_args!("Add `{delimiter}` after this line"), || {
            [edit::insert_delimiter(text, self.multiline, text.find_line_index(line.start) + 1)]
        });
    }

    fn report_inexact_delimiter(&self, line: Span, sink: &mut FindingSink) {
        let Self { delimiter, outcome, .. } = self;
        let text = self.map.text();
        let expected = &text[self.multiline.delimiter];
        let cause =
            if text[text.trim(line)] == *expected { "has white space around it" } else { "is not the delimiter" };
        let message = format_args!("this line {cause}, so it does not end the value as `{delimiter}` would: {outcome}");
        let finding = sink
            .add_finding(self.severity, line, message)
            .with_label(self.multiline.delimiter, "the delimiter is set here");
        finding
            .with_fix(self.applicability, format_args!("Change to `{delimiter}`"), || [Edit::replace(line, expected)]);
    }

    fn report_missing_delimiter(&self, sink: &mut FindingSink) {
        let Self { delimiter, outcome, .. } = self;
        let message = format_args!("no line `{delimiter}` ends this value: {outcome}");
        let finding = sink.add_finding(self.severity, self.multiline.delimiter, message);
        if !self.is_grid {
            return;
        }
        let text = self.map.text();
        let content = self.multiline.content;
        let next_line =
            if text[content].ends_with(b"\n") { text.find_line_index(content.end) } else { text.line_count() };
        finding.with_fix(self.applicability, format_args!("Add `{delimiter}` after the last row"), || {
            [edit::insert_delimiter(text, self.multiline, next_line)]
        });
    }
}
