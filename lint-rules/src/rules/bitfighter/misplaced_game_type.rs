//! The `misplaced-game-type` rule: a game type that comes too late, or not at all.

use maplint_formats::bitfighter::{Level, Section, Statement, edit};

use super::helpers::get_level_span;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "misplaced-game-type",
    summary: "A game type that comes too late, or not at all",
    explanation: "Only `LevelFormat`, `GridSize`, `LevelDatabaseId`, `BotsPerTeam` and comments may come before it. \
        Any other line starts Bitmatch for 10 minutes and 8 points, and is itself lost if it is a header line or a \
        wall. The real game type is then refused.",
    examples: &[Example::bitfighter(
        "LevelFormat 2\nTeam Blue 0 0 1\nGameType 5 3\nSpawn 0 0 0\n",
        "LevelFormat 2\nGameType 5 3\nTeam Blue 0 0 1\nSpawn 0 0 0\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let is_content =
        |statement: &Statement| statement.directive().is_some_and(|directive| directive.section > Section::GameType);
    let early_statement =
        level.statements().take_while(|statement| Some(statement.line) != level.rules.line).find(is_content);
    let loss_suffix = match early_statement {
        Some(statement) if statement.directive().is_some_and(|directive| directive.section != Section::Object) => {
            format!(", and loses the {} on line {}", statement.name(), statement.line + 1)
        }
        _ => String::new(),
    };
    match (level.find_game_statement(), early_statement) {
        (Some(game_type), Some(early_statement)) => {
            sink.add_error(
                game_type.keyword_span(),
                format_args!(
                    "the game type must come first: the game refuses it here, plays default Bitmatch{loss_suffix}"
                ),
            )
            .with_label(early_statement.keyword_span(), "this starts Bitmatch")
            .with_fix(Applicability::Unsafe, "Move the game type up", || {
                edit::move_statement(&game_type, early_statement.line)
            });
        }
        (None, _) => {
            let line = early_statement.map_or(context.text.line_count(), |statement| statement.line);
            let finding = sink.add_error(
                early_statement.map_or(get_level_span(level), |statement| statement.keyword_span()),
                format_args!("the level has no game type, so the game plays default Bitmatch{loss_suffix}"),
            );
            // An empty file gets no fix, because a game type alone is not a playable level.
            if level.statements().next().is_some() {
                finding.with_fix(Applicability::Unsafe, "Add `GameType 10 8`", || {
                    [edit::insert_statement(level, line, "GameType 10 8")]
                });
            }
        }
        (Some(_), None) => {}
    }
}
