//! The `duplicate-directive` rule: a header line, game type or team that is given twice.

use maplint_formats::bitfighter::directives::DIRECTIVES;
use maplint_formats::bitfighter::{Class, LEGACY_SCALE, Level, ParameterId, Section, Statement, edit};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate-directive",
    summary: "A header line, game type or team that is given twice",
    explanation: "The first game type wins, and otherwise the last line does. The finding is on the line that loses. A \
        repeated `Team` line adds a team, and moves the number of every later one.",
    examples: &[Example::bitfighter("LevelName One\nLevelName Two\n", "LevelName Two\n")],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

/// The directives of which the last statement overrides the earlier ones.
const OVERRIDING_CLASSES: [Class; 9] = [
    Class::LevelFormat,
    Class::LevelDatabaseId,
    Class::LevelName,
    Class::LevelDescription,
    Class::LevelCredits,
    Class::Script,
    Class::MinPlayers,
    Class::MaxPlayers,
    Class::FogOfWar,
];

fn check_level(_: &Context, level: &Level, sink: &mut FindingSink) {
    for class in OVERRIDING_CLASSES {
        check_overridden_statements(level, class, sink);
    }
    check_game_types(level, sink);
    for (original, duplicate) in crate::taint::find_repeated_teams(level) {
        sink.add_error(
            duplicate.span(),
            "this repeats a team, so the game adds another and every later team's number moves up",
        )
        .with_label(original.span(), "the same team")
        .with_fix(Applicability::Unsafe, "Remove the line", || [edit::remove_statement(&duplicate)]);
    }
}

fn has_same_text(level: &Level, left: &Statement, right: &Statement) -> bool {
    level.text()[left.span()] == level.text()[right.span()]
}

/// Whether `statement` overrides earlier ones. `MinPlayers` without an argument does not, nor does an invalid id.
fn is_effective(statement: &Statement) -> bool {
    statement.error().is_none() && (statement.tokens().len() > 1 || statement.parameters()[0].id == ParameterId::Text)
}

fn check_overridden_statements(level: &Level, class: Class, sink: &mut FindingSink) {
    let mut statements = level.iter_statements_of(class).filter(is_effective);
    let Some(last) = statements.next_back() else { return };
    for mut redundant in statements {
        let mut effective = last;
        let is_identical = has_same_text(level, &redundant, &effective);
        // Of two identical `LevelFormat` lines the first is kept, because it must precede the game type.
        if class == Class::LevelFormat && is_identical {
            std::mem::swap(&mut redundant, &mut effective);
        }
        let name = redundant.name();
        let line_number = effective.line + 1;
        let finding = if is_identical {
            sink.add_info(redundant.span(), format_args!("{name} is the same on line {line_number}"))
        } else {
            sink.add_warning(
                redundant.span(),
                format_args!("this {name} has no effect: the one on line {line_number} wins"),
            )
        };
        let is_safe = is_identical
            && level.iter_statements_of(class).len() == 2
            && level.rules.line.is_some_and(|game_line| game_line < redundant.line || class == Class::LevelFormat);
        let finding = finding.with_label(effective.span(), "this one counts");
        finding.with_fix(Applicability::safe_if(is_safe), "Remove the line", || [edit::remove_statement(&redundant)]);
    }
}

fn check_game_types(level: &Level, sink: &mut FindingSink) {
    let Some(effective) = level.find_game_statement() else { return };
    let resets_scale = level.iter_statements_of(Class::LevelFormat).len() == 0 && level.scale != LEGACY_SCALE;
    let suffix = if resets_scale { ", but it resets the scale to 255" } else { "" };
    let game_types = DIRECTIVES.iter().filter(|directive| directive.section == Section::GameType);
    for statement in game_types.flat_map(|directive| level.iter_statements_of(directive.class)) {
        if statement.line == effective.line {
            continue;
        }
        let is_harmless = has_same_text(level, &statement, &effective) && !resets_scale;
        let message = format_args!(
            "the game refuses a second game type and keeps the one on line {}{suffix}",
            effective.line + 1
        );
        sink.add_finding(if is_harmless { Severity::Info } else { Severity::Error }, statement.span(), message)
            .with_label(effective.keyword_span(), "this one counts")
            .with_fix(Applicability::Unsafe, "Remove the line", || [edit::remove_statement(&statement)]);
    }
}
