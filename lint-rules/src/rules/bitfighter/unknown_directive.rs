//! The `unknown-directive` rule: a keyword that the game does not know.

use maplint_formats::bitfighter::directives::{OBSOLETE, XTANK_KEYWORDS};
use maplint_formats::bitfighter::edit::{self, Rename};
use maplint_formats::bitfighter::{Class, Directive, Level, Section, Statement, StatementError};
use maplint_formats::spelling::format_suggestion;

use super::helpers::describe_game_type_loss;
use crate::message::format_count;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unknown-directive",
    summary: "A keyword that the game does not know",
    explanation: "The game drops the line. Objects, `Script` and the ending `GameType` must be in exact letter case, \
        and a misspelt game type silently gives Bitmatch. All lines with the same keyword make one finding. Leftovers \
        that old level editors wrote, such as `BotNavMeshZone`, are an info.\n\n\
        `FuelZone`, `ReloadZone` and `RepairZone` are in neither version of the game. A fix renames a keyword only \
        where the arguments suit the new one, or can be translated.",
    examples: &[Example::bitfighter("repairitem 100 0\nTurrett 0 0 470\n", "RepairItem 100 0\nTurret 0 0 470\n")],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let statements =
        level.lint_candidates().filter(|statement| statement.error() == Some(StatementError::UnknownKeyword));
    let get_key = |statement: &Statement| {
        (&context.text[statement.keyword_span()], statement.intended_directive().map(|directive| directive.class))
    };
    for group in sink.group_occurrences_by(statements, Statement::keyword_span, get_key) {
        match group[0].intended_directive() {
            Some(directive) => report_with_suggestion(context, level, &group, directive, sink),
            None => report_without_suggestion(level, &group, sink),
        }
    }
}

fn is_obsolete(keyword: &str) -> bool {
    OBSOLETE.iter().any(|&(name, _)| name == keyword)
}

fn describe_lines(line_count: usize) -> String {
    if line_count == 1 { "this line".into() } else { format!("these {}", format_count(line_count, "line")) }
}

fn report_without_suggestion(level: &Level, statements: &[Statement], sink: &mut FindingSink) {
    let span = statements[0].keyword_span();
    let keyword = level.text().format_excerpt(span);
    let lines = describe_lines(statements.len());
    let loss_suffix = describe_game_type_loss(level, &statements[0]);
    let (severity, cause) = if is_obsolete(&keyword) && loss_suffix.is_empty() {
        (Severity::Info, "is obsolete")
    } else if XTANK_KEYWORDS.contains(&keyword.as_str()) {
        (Severity::Error, "exists only in the unmerged xtank branch")
    } else {
        (Severity::Error, "is not a keyword")
    };
    let finding =
        sink.add_finding(severity, span, format_args!("`{keyword}` {cause}, so the game drops {lines}{loss_suffix}"));
    if is_obsolete(&keyword) {
        finding.with_fix(Applicability::Unsafe, format_args!("Remove {lines}"), || {
            statements.iter().map(edit::remove_statement)
        });
    }
}

fn report_with_suggestion(
    context: &Context,
    level: &Level,
    statements: &[Statement],
    directive: &Directive,
    sink: &mut FindingSink,
) {
    let first = &statements[0];
    let span = first.keyword_span();
    let keyword = context.text.format_excerpt(span);
    let consequence = if first.directive().is_some() {
        "Bitmatch is played".into()
    } else if directive.section == Section::GameType {
        "default Bitmatch is played".into()
    } else {
        format!("the game drops {}{}", describe_lines(statements.len()), describe_game_type_loss(level, first))
    };
    let cause = if is_obsolete(&keyword) {
        "is obsolete"
    } else if context.text[span].eq_ignore_ascii_case(directive.name.as_bytes()) {
        "is in the wrong letter case"
    } else if !context.text[span].is_ascii() {
        "has a non-ASCII character, such as a no-break space"
    } else {
        "is not a keyword"
    };
    // Bitmatch is the game's fallback for any unknown `…GameType`, which is no evidence that it was intended.
    let is_fallback = first.directive().is_some()
        && directive.class == Class::Bitmatch
        && !keyword.eq_ignore_ascii_case("BitmatchGameType");
    let suggestion = format_suggestion((!is_fallback).then_some(directive.name));
    let finding = sink.add_error(span, format_args!("`{keyword}` {cause}, so {consequence}{suggestion}"));
    let mut renames = statements.iter().filter_map(|statement| find_rename(context, level, statement)).peekable();
    if !is_fallback && let Some(rename) = renames.peek() {
        let title = format!("Change to `{}`{}", directive.name, rename.argument_change);
        finding.with_fix(Applicability::Unsafe, title, || renames.map(|rename| rename.edit));
    }
}

/// Returns `None` if the renamed line would be misparsed, or would name an undefined team.
fn find_rename(context: &Context, level: &Level, statement: &Statement) -> Option<Rename> {
    // -1 is neutral, -2 hostile, and -3 lets the game choose a robot's team.
    let is_defined =
        |team: i32| (-3..0).contains(&team) || level.get_team(team).is_some() || context.taint().are_teams_tainted();
    Rename::from_statement(level, statement).filter(|rename| rename.team.is_none_or(is_defined))
}
