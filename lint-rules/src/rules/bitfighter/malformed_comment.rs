//! The `malformed-comment` rule: a comment that does not start with `#` and a space.

use maplint_formats::bitfighter::{Class, Level, Statement, StatementError, edit};

use super::helpers::describe_game_type_loss;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "malformed-comment",
    summary: "A comment that does not start with `#` and a space",
    explanation: "To the game, `#text`, `####` and `//` are unknown keywords. After the game type that costs a line in \
        the log. Before it, the level silently becomes default Bitmatch, and `#CTFGameType` is even a live game type.",
    examples: &[Example::bitfighter(
        "LevelFormat 2\n#My level\nGameType 5 3\nTeam Blue 0 0 1\nSpawn 0 0 0\n",
        "LevelFormat 2\n# My level\nGameType 5 3\nTeam Blue 0 0 1\nSpawn 0 0 0\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let comments =
        level.lint_candidates().filter(|statement| statement.error() == Some(StatementError::MalformedComment));
    for group in
        sink.group_occurrences_by(comments, Statement::keyword_span, |comment| describe_side_effect(level, comment))
    {
        let span = group[0].keyword_span();
        let side_effect = describe_side_effect(level, &group[0]);
        let is_harmless = side_effect.is_empty();
        let message = format_args!(
            "a comment starts with `#` and a space, so the game takes `{}` for a keyword{side_effect}{}",
            context.text.format_excerpt(span),
            group.format_remaining_count()
        );
        let finding = sink.add_finding(if is_harmless { Severity::Info } else { Severity::Error }, span, message);
        let build_edits = || group.iter().map(edit::normalize_comment);
        finding.with_fix(Applicability::safe_if(is_harmless), "Start the comment with `# `", build_edits);
    }
}

/// Returns the message suffix for the effect of `comment` on the level, or the empty string if it has none.
fn describe_side_effect(level: &Level, comment: &Statement) -> &'static str {
    match comment.directive() {
        Some(_) if level.rules.line.is_none_or(|game_line| comment.line < game_line) => {
            "; as it ends in `GameType`, it starts Bitmatch and the real game type is refused"
        }
        Some(_) if level.iter_statements_of(Class::LevelFormat).any(|format| format.line < comment.line) => "",
        Some(_) => "; as it ends in `GameType`, it also resets any GridSize",
        None if level.rules.line.is_none() => "; with no game type, it starts Bitmatch",
        None => describe_game_type_loss(level, comment),
    }
}
