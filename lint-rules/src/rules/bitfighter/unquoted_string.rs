//! The `unquoted-string` rule: text with spaces or `#` that is not in quotes.

use maplint_formats::bitfighter::{Class, Level, ParameterId, Statement, StatementError, edit};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unquoted-string",
    summary: "Text with spaces or `#` that is not in quotes",
    explanation: "A team's name and a script's file are one token, so without quotes the later words are taken for \
        other arguments: an error. In a level's name, description and credits the game joins the words, but the format \
        asks for quotes: a warning for the name and an info for the other two, with a safe fix.",
    examples: &[Example::bitfighter(
        "Team Dark Red 1 0 0\nLevelName Small Yard\n",
        "Team \"Dark Red\" 1 0 0\nLevelName \"Small Yard\"\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(_: &Context, level: &Level, sink: &mut FindingSink) {
    check_team_names(level, sink);
    check_script_name(level, sink);
    for class in [Class::LevelName, Class::LevelDescription, Class::LevelCredits] {
        for statement in level.iter_statements_of(class).filter(is_unquoted_text) {
            report_unquoted_text(&statement, statement.get_span_from(1), None, sink);
        }
    }
}

fn check_team_names(level: &Level, sink: &mut FindingSink) {
    for (statement, error) in level.iter_invalid_statements() {
        let StatementError::UnquotedName(last_index) = error else { continue };
        let Some(name) = statement.find_argument(ParameterId::Name) else { continue };
        let name_span = statement.get_token_span(name);
        let channels = [ParameterId::Red, ParameterId::Green, ParameterId::Blue];
        let color = channels.map(|id| statement.get_number(id).unwrap_or_default().to_string()).join(", ");
        let consequence = format!(
            "the game calls the team `{}` and gives it the colour {color}",
            level.text().format_excerpt(name_span)
        );
        report_unquoted_text(
            &statement,
            name_span.cover(statement.get_token_span_at(last_index)),
            Some(&consequence),
            sink,
        );
    }
}

fn check_script_name(level: &Level, sink: &mut FindingSink) {
    let Some(script) = level.find_script() else { return };
    if script.join_tokens(ParameterId::File).contains(&b'.') || script.error().is_some() {
        return;
    }
    let Some(last) = script.tokens().iter().find(|token| script.get_token_text(token).ends_with(b".levelgen")) else {
        return;
    };
    let name_span = script.get_token_span_at(1);
    let consequence = format!("the game looks for a script called `{}`", level.text().format_excerpt(name_span));
    report_unquoted_text(
        &script,
        Span::new(name_span.start, script.get_token_span(last).end),
        Some(&consequence),
        sink,
    );
}

/// Whether `statement` is valid and has no quotes, but its text has several words or a `#`.
fn is_unquoted_text(statement: &Statement) -> bool {
    let words = &statement.tokens()[1..];
    statement.error().is_none()
        && !statement.tokens().iter().any(|token| token.has_quotes)
        && (words.len() > 1 || words.iter().any(|word| statement.get_token_text(word).contains(&b'#')))
}

/// Reports the tokens in `span`. `consequence` is `None` if the game still loads the intended text.
fn report_unquoted_text(statement: &Statement, span: Span, consequence: Option<&str>, sink: &mut FindingSink) {
    let finding = match consequence {
        Some(consequence) => sink.add_error(span, format_args!("this name has spaces but no quotes: {consequence}")),
        None => sink.add_finding(
            if statement.is(Class::LevelName) { Severity::Warning } else { Severity::Info },
            span,
            "the game joins these words, but the level format wants quotes round text with spaces or `#`",
        ),
    };
    let words: Vec<_> =
        statement.tokens().iter().filter(|token| span.contains(statement.get_token_span(token).start)).collect();
    if words.iter().all(|word| !word.has_quotes) {
        finding.with_fix(Applicability::safe_if(consequence.is_none()), "Add quotes", || {
            edit::quote_tokens(statement, &words)
        });
    }
}
