//! The `bad-quoting` rule: a quote that is unclosed, curly or misplaced.

use maplint_formats::bitfighter::{Level, ParameterId, Statement, StatementError, edit};
use maplint_formats::text::format_excerpt;
use maplint_formats::{Target, Text};

use super::helpers::describe_rejection;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "bad-quoting",
    summary: "A quote that is unclosed, curly or misplaced",
    explanation: "An unclosed quote takes in the rest of the line. Curly quotes are ordinary letters to the game. \
        Release 022 has no way to write a quote inside a string, and splits a string that starts with a space.",
    examples: &[Example::bitfighter("Team \"Dark Red 1 0 0\n", "Team \"Dark Red\" 1 0 0\n")],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    for statement in level.lint_candidates().filter(|statement| statement.directive().is_some()) {
        match statement.error() {
            Some(StatementError::UnclosedQuote(token_index)) => {
                report_unclosed_quote(context.text, &statement, token_index, sink)
            }
            Some(StatementError::CurlyQuote(token_index)) => report_curly_quote(&statement, token_index, sink),
            _ if level.target() == Target::Bitfighter022 && has_split_string(&statement) => {
                report_split_string(&statement, sink)
            }
            _ => {}
        }
    }
}

fn report_unclosed_quote(text: &Text, statement: &Statement, token_index: usize, sink: &mut FindingSink) {
    let span = text.trim(statement.get_span_from(token_index));
    let (severity, consequence) = if statement.is_accepted() {
        (Severity::Warning, "the game reads it to the end of the line")
    } else {
        (Severity::Error, describe_rejection(statement))
    };
    let finding = sink.add_finding(severity, span, format_args!("this quote is never closed: {consequence}"));
    if statement.is_accepted() && matches!(&text[span], [b'"', .., last] if *last != b'"') {
        finding.with_fix(Applicability::Unsafe, "Close the quote", || [edit::close_quote(span)]);
    }
}

fn report_curly_quote(statement: &Statement, token_index: usize, sink: &mut FindingSink) {
    let token = &statement.tokens()[token_index];
    let is_text = statement.get_parameter(token).is_some_and(|parameter| parameter.id == ParameterId::Text);
    let (severity, consequence) =
        if is_text { (Severity::Warning, "shows them") } else { (Severity::Error, "misreads the line") };
    let message = format_args!("curly quotes are not quotes to the game, which {consequence}");
    let finding = sink.add_finding(severity, statement.get_token_span(token), message);
    finding
        .with_fix(Applicability::Unsafe, "Use straight quotes", || edit::replace_curly_quotes(statement, token_index));
}

fn report_split_string(statement: &Statement, sink: &mut FindingSink) {
    let format_token = |token| format!("`{}`", format_excerpt(&statement.get_token_text(token)));
    let excerpts: Vec<String> = statement.tokens()[1..].iter().take(6).map(format_token).collect();
    sink.add_warning(
        statement.get_span_from(1),
        format_args!("release 022 reads these quotes as {}", excerpts.join(", ")),
    );
}

/// Whether release 022 leaves a quote in a token, or starts one straight after another.
fn has_split_string(statement: &Statement) -> bool {
    let tokens = statement.tokens();
    // An inch mark, as in `6"`, is kept just as it is written.
    let is_inches = |text: &[u8]| matches!(text, [.., b'0'..=b'9', b'"']);
    tokens
        .iter()
        .filter(|token| token.has_quotes)
        .map(|token| statement.get_token_text(token))
        .any(|text| text.contains(&b'"') && !is_inches(&text))
        || tokens
            .windows(2)
            .any(|pair| statement.get_token_span(&pair[0]).end == statement.get_token_span(&pair[1]).start)
}
