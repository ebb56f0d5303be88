//! The `unlisted-header` rule: a name or player limit that the server's level list cannot read.

use maplint_formats::bitfighter::{Class, Level, Statement, edit};

use crate::message::format_list;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unlisted-header",
    summary: "A name or player limit that the server's level list cannot read",
    explanation: "The level menu and rotation read the file with a simpler reader than the game's. It sees only the \
        first 4096 bytes and no last line without a line end, wants keywords in exact case, and stops at a tab or a \
        non-ASCII character. The level itself plays as written.",
    examples: &[Example::bitfighter("minplayers 2\n", "MinPlayers 2\n")],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

/// The number of bytes that the server's level list reads from a file.
const READ_LIMIT: usize = 4096;

/// The reason why the level list does not read a statement.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cause {
    LetterCase,
    PastReadLimit,
    Tab,
    NonPrintableByte,
    NoLineEnding,
}

struct UnlistedHeader<'a> {
    statement: Statement<'a>,
    cause: Cause,
    span: Span,
}

fn find_unlisted_header(level: &Level, class: Class) -> Option<UnlistedHeader<'_>> {
    let text = level.text();
    let statement = level
        .iter_statements_of(class)
        .rfind(|statement| statement.tokens().len() > 1 && statement.error().is_none())?;
    let span = statement.span();
    let keyword_span = statement.keyword_span();
    if text[keyword_span] != *statement.name().as_bytes() {
        Some(UnlistedHeader { statement, cause: Cause::LetterCase, span: keyword_span })
    } else if span.end > READ_LIMIT {
        Some(UnlistedHeader { statement, cause: Cause::PastReadLimit, span: keyword_span })
    } else if let Some(offset) = text[span].iter().position(|byte| !(b' '..0x80).contains(byte)) {
        let cause = if text[span][offset] == b'\t' { Cause::Tab } else { Cause::NonPrintableByte };
        Some(UnlistedHeader { statement, cause, span: Span::new(span.start + offset, span.end) })
    } else if statement.line + 1 == text.line_count() {
        Some(UnlistedHeader { statement, cause: Cause::NoLineEnding, span })
    } else {
        None
    }
}

fn check_level(_: &Context, level: &Level, sink: &mut FindingSink) {
    let classes = [Class::LevelName, Class::MinPlayers, Class::MaxPlayers];
    let headers = classes.into_iter().filter_map(|class| find_unlisted_header(level, class));
    for group in sink.group_occurrences_by(headers, |header| header.span, |header| header.cause) {
        report_headers(level, &group, sink);
    }
}

/// Reports `headers`, which have the same cause, as one finding.
fn report_headers(level: &Level, headers: &[UnlistedHeader], sink: &mut FindingSink) {
    let text = level.text();
    let UnlistedHeader { cause, span, .. } = headers[0];
    let statements = headers.iter().map(|header| &header.statement);
    let limitation = match cause {
        Cause::LetterCase => "wants keywords in exact case",
        Cause::PastReadLimit => "reads only the first 4096 bytes",
        Cause::Tab => "stops reading a line at a tab",
        Cause::NonPrintableByte => "stops reading a line at a non-ASCII or control character",
        Cause::NoLineEnding => "skips a last line with no line end",
    };
    let severity = if cause == Cause::PastReadLimit { Severity::Warning } else { Severity::Info };
    let names = format_list(statements.clone().map(Statement::name));
    let message = format_args!("the server's level list {limitation}, so its menu and rotation get {names} wrong");
    let finding = sink.add_finding(severity, span, message);
    match cause {
        Cause::LetterCase => {
            let build_edits = || statements.map(|statement| edit::set_keyword(statement, statement.name()));
            finding.with_fix(Applicability::Unsafe, "Use the exact case", build_edits);
        }
        Cause::PastReadLimit => {
            let Some(destination) = level.rules.line.map(|game_line| game_line + 1) else { return };
            if destination < text.line_count() && text.line_span(destination).start < READ_LIMIT / 2 {
                let build_edits = || statements.flat_map(|statement| edit::move_statement(statement, destination));
                finding.with_fix(Applicability::Unsafe, "Move it below the game type", build_edits);
            }
        }
        Cause::Tab => {
            finding.with_fix(Applicability::Unsafe, "Use spaces", || statements.flat_map(edit::replace_tabs));
        }
        Cause::NoLineEnding => {
            finding.with_fix(Applicability::Safe, "Add a line end", || {
                [Edit::insert(text.span().end, text.detect_line_ending())]
            });
        }
        Cause::NonPrintableByte => {}
    }
}
