//! The `zero-value` rule: a 0 that does not mean what it seems to.

use maplint_formats::bitfighter::{Class, Level, ParameterId};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "zero-value",
    summary: "A 0 that does not mean what it seems to",
    explanation: "A winning score of 0 is not unlimited: the first point ends the game. A nexus that is closed for 0 \
        minutes never opens, and an `AsteroidSpawn` with a period of 0 never fires.",
    examples: &[Example::bitfighter(
        "LevelFormat 2\nGameType 10 0\nTeam Blue 0 0 1\nSpawn 0 0 0\n",
        "LevelFormat 2\nGameType 10 99\nTeam Blue 0 0 1\nSpawn 0 0 0\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(_: &Context, level: &Level, sink: &mut FindingSink) {
    for statement in level.lint_candidates().filter(|statement| !statement.is_misparsed()) {
        for (token, parameter) in statement.arguments().filter(|(token, _)| token.value == 0.0) {
            let Some(outcome) = parameter.zero_meaning else { continue };
            let is_fatal = statement.is(Class::GridSize) || parameter.id == ParameterId::MinutesClosed;
            let span = statement.get_token_span(token);
            sink.add_finding(
                if is_fatal { Severity::Error } else { Severity::Warning },
                span,
                format_args!("{} is 0, so {outcome}", parameter.name),
            )
            .with_suggestion(span, parameter.default.map(|default| default.to_string()));
        }
    }
}
