//! The `misplaced-format` rule: a `LevelFormat` or `GridSize` that does not give the scale it seems to.

use maplint_formats::bitfighter::{Class, Level, ParameterId, ScaleError, Statement, edit};

use super::helpers::has_late_format;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "misplaced-format",
    summary: "A `LevelFormat` or `GridSize` that does not give the scale it seems to",
    explanation: "The game type line sets the scale to 255 unless a `LevelFormat` came before it. `LevelFormat` itself \
        never changes the scale, so `LevelFormat 1` alone leaves it at 1. `GridSize` works only in format 1, and only \
        for later lines.",
    examples: &[Example::bitfighter(
        "GameType 10 8\nLevelFormat 2\nTeam Blue 0 0 1\nSpawn 0 300 300\n",
        "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nSpawn 0 300 300\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let Some(game_line) = level.rules.line else { return };
    let format = level.iter_statements_of(Class::LevelFormat).next();
    if let Some(format) = format {
        check_format(context, level, &format, game_line, sink);
    }
    for (index, grid_size) in level.iter_statements_of(Class::GridSize).enumerate() {
        let Some(scale) = grid_size.get_number(ParameterId::Scale) else { continue };
        if scale == 0.0 || grid_size.error().is_some() {
            continue;
        }
        let initial_scale = if format.is_some() { 1.0 } else { 255.0 };
        if let Some(format) = format
            && !is_version_1(&format)
        {
            if !has_late_format(level) {
                report_ignored_grid_size(level, &grid_size, &format, sink);
            }
        } else if grid_size.line < game_line && format.is_none_or(|format| format.line > grid_size.line) {
            let severity = if scale == initial_scale { Severity::Info } else { Severity::Error };
            let message = format_args!("GridSize comes too early to count, so the scale is {initial_scale}");
            let finding = sink.add_finding(severity, grid_size.span(), message);
            finding.with_fix(Applicability::Unsafe, "Move it below the game type", || {
                edit::move_statement(&grid_size, game_line + 1)
            });
        } else if let Some(first_line) = level.find_first_geometry_line()
            && first_line < grid_size.line
            && index == 0
            && scale != initial_scale
        {
            let message = format_args!(
                "GridSize applies only to later lines: those above it are scaled by {initial_scale}, not {scale}"
            );
            let finding = sink.add_warning(grid_size.span(), message);
            // `GridSize` has no effect before the game type, so a misplaced game type must be moved first.
            if game_line < first_line {
                finding.with_fix(Applicability::Unsafe, "Move it above the first wall or object", || {
                    edit::move_statement(&grid_size, first_line)
                });
            }
        }
    }
}

fn is_version_1(format: &Statement) -> bool {
    format.get_number(ParameterId::Version) == Some(1.0)
}

fn check_format(context: &Context, level: &Level, format: &Statement, game_line: usize, sink: &mut FindingSink) {
    if has_late_format(level) {
        let message = "LevelFormat comes after the game type, so the game still multiplies every coordinate by 255";
        let finding = sink.add_error(format.span(), message);
        if matches!(level.scale_error, Some(ScaleError::TooSmall { .. })) {
            finding.with_fix(Applicability::Unsafe, "Remove the line", || [edit::remove_statement(format)]);
        } else {
            finding.with_fix(Applicability::Unsafe, "Move it above the game type", || {
                edit::move_statement(format, game_line)
            });
        }
    } else if is_version_1(format)
        && format.line < game_line
        && level.iter_statements_of(Class::GridSize).len() == 0
        && !context.taint().is_class_tainted(Class::GridSize)
    {
        let message = "`LevelFormat 1` without GridSize has a scale of 1, not the 255 of a level that names no format";
        let finding = sink.add_warning(format.span(), message);
        if matches!(level.scale_error, Some(ScaleError::TooLarge { .. })) {
            finding.with_suggestion(format.get_span_from(1), Some("2"));
        } else {
            finding.with_fix(Applicability::Unsafe, "Add `GridSize 255`", || {
                [edit::insert_statement(level, game_line + 1, "GridSize 255")]
            });
        }
    }
}

fn report_ignored_grid_size(level: &Level, grid_size: &Statement, format: &Statement, sink: &mut FindingSink) {
    let message = "GridSize works only in format 1, so the game ignores it and coordinates are not scaled";
    let finding = sink.add_warning(grid_size.span(), message);
    if matches!(level.scale_error, Some(ScaleError::TooSmall { .. })) {
        finding.with_fix(Applicability::Unsafe, "Remove LevelFormat", || [edit::remove_statement(format)]);
    } else {
        finding.with_fix(Applicability::Unsafe, "Remove the line", || [edit::remove_statement(grid_size)]);
    }
}
