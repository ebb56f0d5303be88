//! The `trailing-comment` rule: a comment after a directive.

use maplint_formats::bitfighter::parameters::ParameterType;
use maplint_formats::bitfighter::{Class, Level, Statement, StatementError, edit};

use super::helpers::describe_rejection;
use crate::rules::prelude::*;
use crate::trial::is_misparsed_if_truncated;

pub(crate) static RULE: Rule = Rule {
    name: "trailing-comment",
    summary: "A comment after a directive",
    explanation: "A level has no trailing comments: the `#` and each word after it are arguments, worth 0 as numbers. \
        They add corners at (0, 0) to walls, change speeds and delays, and make the game drop teleporters. Where they \
        happen to change nothing, this is an info. The fix is safe if that holds in both versions of the game.",
    examples: &[Example::bitfighter(
        "BarrierMaker 50 500 500 900 500 # top\n",
        "# top\nBarrierMaker 50 500 500 900 500\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(_: &Context, level: &Level, sink: &mut FindingSink) {
    for (statement, error) in level.iter_invalid_statements() {
        let StatementError::TrailingComment(token_index) = error else { continue };
        let (severity, consequence) = describe_consequence(&statement, token_index);
        let message = format_args!("the game reads a trailing comment as more arguments: {consequence}");
        let finding = sink.add_finding(severity, statement.get_span_from(token_index), message);
        // If the preceding arguments are incomplete, the marker is more likely a typo than the start of a comment.
        let arguments_end = statement.get_token_span_at(token_index - 1).end;
        if statement.is_misparsed() && is_misparsed_if_truncated(level, &statement, arguments_end) {
            continue;
        }
        let applicability = Applicability::safe_if(!statement.is_misparsed() && statement.has_inert_comment());
        finding.with_fix(applicability, "Move the comment above the line", || {
            edit::move_trailing_comment(&statement, token_index)
        });
    }
}

/// Returns the severity and the description of the effect of the comment that starts at `token_index`.
fn describe_consequence(statement: &Statement, token_index: usize) -> (Severity, String) {
    let bound_parameter = statement.tokens()[token_index..].iter().find_map(|token| statement.get_parameter(token));
    match bound_parameter {
        _ if !statement.is_misparsed() => (Severity::Info, "here that happens to change nothing".into()),
        _ if !statement.is_accepted() => (Severity::Error, describe_rejection(statement).into()),
        _ if statement.is(Class::SlipZone) => (Severity::Error, "the zone's coordinates shift".into()),
        Some(parameter) if parameter.value_type == ParameterType::Points => {
            (Severity::Error, "the shape gains a stray corner, as words count as 0".into())
        }
        Some(parameter) if parameter.is_numeric() => (
            Severity::Error,
            format!("{} becomes {}", parameter.name, statement.get_number(parameter.id).unwrap_or_default()),
        ),
        Some(parameter) if parameter.value_type == ParameterType::Text => {
            (Severity::Warning, format!("it becomes part of the {}", parameter.name))
        }
        Some(_) => (Severity::Error, "a word in it takes effect".into()),
        None => (Severity::Error, "the value before it is then ignored".into()),
    }
}
