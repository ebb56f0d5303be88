//! Reports CR and CRLF line endings where the game accepts only LF.

use maplint_formats::Text;
use maplint_formats::options::OptionId;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::reader::{Statement, Terminator};

use crate::engine::taint::UnreadableInput;
use crate::message::format_count;
use crate::rules::prelude::*;
use crate::rules::xpilot::is_loaded_as_written;

pub(crate) static RULE: Rule = Rule {
    name: "line-ending",
    summary: "Line ends that the game does not understand",
    explanation: "Only LF ends a line, so a file with CR alone is one long line. Bitfighter copes with CRLF. An \
        XPilot server on Linux or macOS does not: the grid's delimiter never matches, so later options are lost and \
        the delimiter can become a row of blocks. If nothing is lost that way, it is a warning and the fix is safe.",
    examples: &[
        Example::xpilot(
            "mapWidth: 8\r\nmapHeight: 3\r\nmapData: \\multiline: END\r\nxxxxxxxx\r\nx _  _ x\r\nxxxxxxxx\r\nEND\r\n\
            gravity: 0\r\n",
            "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\ngravity: 0\n",
        ),
        Example::bitfighter(
            "LevelFormat 2\rGameType 10 8\rTeam Blue 0 0 1\r",
            "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Bytes(check_cr), Check::Xpilot(check_crlf)],
};

const FIX_TITLE: &str = "Convert the line ends to LF";

fn check_cr(context: &Context, sink: &mut FindingSink) {
    let bytes = context.text.bytes();
    if context.unreadable_input == Some(UnreadableInput::CrOnly)
        && let Some(first_offset) = memchr::memchr(b'\r', bytes)
    {
        let message = "lines end in CR alone, so the game reads the whole file as one line";
        sink.add_error(Span::new(0, first_offset), message)
            .with_fix(Applicability::Unsafe, FIX_TITLE, || convert_cr(bytes));
    }
}

/// Returns edits that replace each CR and each CRLF with LF.
fn convert_cr(bytes: &[u8]) -> impl Iterator<Item = Edit> {
    memchr::memchr_iter(b'\r', bytes).map(|offset| {
        let replacement = if bytes.get(offset + 1) == Some(&b'\n') { "" } else { "\n" };
        Edit::replace(Span::with_length(offset, 1), replacement)
    })
}

fn check_crlf(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let text = context.text;
    let statements = &map.statement_list.statements;
    let unterminated = statements.iter().find(|statement| has_cr_after_delimiter(text, statement));
    let first_span = match unterminated {
        Some(statement) => statement.span,
        None if let Some(row) = map.grid.rows.iter().find(|row| is_followed_by_cr(text, row.span)) => row.span,
        None => return,
    };

    let data_loss = unterminated.and_then(|statement| describe_data_loss(map, statement));
    let severity = if data_loss.is_some() { Severity::Error } else { Severity::Warning };
    let consequence =
        data_loss.as_deref().unwrap_or("complains of every row, and would lose any setting after the grid");
    let is_safe = data_loss.is_none()
        && statements.iter().filter(|statement| statement.multiline.is_some()).count() == 1
        && is_loaded_as_written(context, map);
    let line = text.line_content_span(text.find_line_index(first_span.start));
    let message = format_args!("lines end in CRLF, so a server on Linux or macOS {consequence}");
    sink.add_finding(severity, line, message)
        .with_fix(Applicability::safe_if(is_safe), FIX_TITLE, || convert_crlf(text));
}

fn is_followed_by_cr(text: &Text, span: Span) -> bool {
    text.bytes().get(span.end) == Some(&b'\r')
}

/// Whether `statement` has a multiline value whose closing delimiter the game fails to match because of a CR.
fn has_cr_after_delimiter(text: &Text, statement: &Statement) -> bool {
    let Some(body) = &statement.multiline else { return false };
    matches!(body.terminator, Terminator::Exact(line) if is_followed_by_cr(text, line))
}

/// Describes what the game loses or misreads because it finds no end to the value of `unterminated`, if anything.
fn describe_data_loss(map: &BlockMap, unterminated: &Statement) -> Option<String> {
    let is_lost = |statement: &Statement| statement.span.start > unterminated.span.end;
    if map.find_grid_statement().is_some_and(is_lost) {
        return Some("never sees the end of this value, and loses all after it, the grid too".into());
    }
    let lost_count = map.statement_list.statements.iter().filter(|statement| is_lost(statement)).count();
    if lost_count > 0 {
        let settings = format_count(lost_count, "setting");
        return Some(format!("never sees the end of this value, and loses the {settings} after it"));
    }
    let expects_more_rows = map.options.get_number(OptionId::MapHeight) as usize > map.grid.rows.len();
    expects_more_rows.then(|| "takes the grid's delimiter for a row of blocks".into())
}

/// Returns edits that delete the CRs at the end of each line. A file that was converted twice has several per line.
fn convert_crlf(text: &Text) -> impl Iterator<Item = Edit> {
    (0..text.line_count()).filter_map(|line_index| {
        let line = text.line_span(line_index);
        let cr_count = text[line].iter().rev().take_while(|&&byte| byte == b'\r').count();
        let replacement = if line.end == text.bytes().len() { "\n" } else { "" };
        (cr_count > 0).then(|| Edit::replace(Span::new(line.end - cr_count, line.end), replacement))
    })
}
