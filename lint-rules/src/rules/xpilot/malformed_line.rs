//! Reports lines that the game cannot parse as a setting or a comment.

use maplint_formats::options::OptionId;
use maplint_formats::xpilot::reader::{Statement, StatementKind};
use maplint_formats::xpilot::{BlockMap, edit};

use super::helpers::is_grid_option;
use crate::message::format_count;
use crate::rules::prelude::*;
use crate::taint::find_option_on_line;

pub(crate) static RULE: Rule = Rule {
    name: "malformed-line",
    summary: "A line that is neither `key: value` nor a comment",
    explanation: "The game drops a line that does not start with a letter or has no colon. Only `#` starts a \
        comment; one in another style, or a line of one repeated mark such as `-----`, is an info.",
    examples: &[Example::xpilot(
        "edgeWrap = yes\n// no gravity\ngravity 0\n",
        "edgeWrap: yes\n# no gravity\ngravity: 0\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

/// In a map without a grid, this many consecutive malformed lines are rows, which `missing-grid` reports.
const MIN_ROW_COUNT: usize = 3;

/// The likely intent of a malformed line.
#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    Setting,
    Comment,
    Other,
}

struct ClassifiedLine<'a> {
    statement: &'a Statement,
    /// `None` if this rule does not report the line.
    kind: Option<LineKind>,
}

fn check(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let lines: Vec<ClassifiedLine> = map
        .statements()
        .iter()
        .map(|statement| ClassifiedLine { statement, kind: classify_line(map, statement) })
        .collect();
    let has_grid = map.options.find_setting(OptionId::MapData).is_some();
    for run in lines.chunk_by(|a, b| a.kind == b.kind && a.kind != Some(LineKind::Setting)) {
        let Some(kind) = run[0].kind else { continue };
        if kind == LineKind::Other && !has_grid && run.len() >= MIN_ROW_COUNT {
            continue;
        }
        let Some(group) = sink.group_occurrences(run.iter().map(|line| line.statement), |statement| statement.span)
        else {
            continue;
        };
        match kind {
            LineKind::Setting => report_missing_colon(map, group[0], sink),
            LineKind::Comment => report_foreign_comments(context, &group, sink),
            LineKind::Other => report_unparsed_lines(context, &group, sink),
        }
    }
}

fn classify_line(map: &BlockMap, statement: &Statement) -> Option<LineKind> {
    if statement.kind != StatementKind::Malformed {
        return None;
    }
    let text = map.text();
    // A NUL, and a digit at the start of the file, have worse effects that other rules report.
    let has_leading_digit = map.statement_list.is_rejected && text.find_line_index(statement.span.start) == 0;
    if has_leading_digit || text[statement.span].starts_with(b"\0") {
        return None;
    }
    Some(match &text[statement.span] {
        [b'/', b'/' | b'*', ..] | [b';', ..] | [b'-', b'-', ..] => LineKind::Comment,
        [mark @ (b'~' | b'-' | b'='), rest @ ..] if rest.iter().all(|byte| byte == mark) => LineKind::Comment,
        _ if find_option_on_line(map, statement).is_some() => LineKind::Setting,
        _ => LineKind::Other,
    })
}

fn report_missing_colon(map: &BlockMap, statement: &Statement, sink: &mut FindingSink) {
    let Some((option, key)) = find_option_on_line(map, statement) else { return };
    let after_key = &map.text()[Span::new(key.end, statement.span.end)];
    let separator = Span::with_length(key.end, after_key.iter().take_while(|byte| b" \t=;".contains(byte)).count());
    let severity = if is_grid_option(option.id) { Severity::Error } else { Severity::Warning };
    let name = option.name;
    let message = format_args!("there is no colon after {name}, so the game drops this line and {name} is not set");
    let finding = sink.add_finding(severity, statement.span, message);
    let has_value = after_key.get(separator.len()).is_some_and(|&byte| byte != b'#');
    if has_value {
        finding.with_fix(Applicability::Unsafe, "Add the colon", || [edit::insert_colon(separator)]);
    }
}

/// Reports comments in the syntax of another language.
fn report_foreign_comments(context: &Context, lines: &[&Statement], sink: &mut FindingSink) {
    let remainder = describe_other_lines(lines);
    let message =
        format_args!("only `#` starts a comment, so the game complains about this line and drops it{remainder}");
    let applicability = Applicability::safe_if(!context.taint().are_settings_tainted);
    sink.add_info(lines[0].span, message).with_fix(applicability, "Make it a `#` comment", || comment_out_lines(lines));
}

fn report_unparsed_lines(context: &Context, lines: &[&Statement], sink: &mut FindingSink) {
    let span = lines[0].span;
    let cause =
        if context.text[span][0].is_ascii_alphabetic() { "has no colon" } else { "does not start with a letter" };
    let message = format_args!("this line {cause}, so the game drops it{}", describe_other_lines(lines));
    sink.add_warning(span, message).with_fix(Applicability::Unsafe, "Make it a comment", || comment_out_lines(lines));
}

fn describe_other_lines(lines: &[&Statement]) -> String {
    if lines.len() > 1 {
        format!(", and {} below it too", format_count(lines.len() - 1, "line"))
    } else {
        String::new()
    }
}

fn comment_out_lines(lines: &[&Statement]) -> impl Iterator<Item = Edit> {
    lines.iter().map(|line| edit::comment_out(line.span.start))
}
