//! The `level-scale` rule: a level that is far too small or too large for a ship.

use maplint_formats::bitfighter::{Class, Level, ScaleError, TileOverload, edit};
use maplint_formats::number::format_rounded;
use maplint_formats::{LoadMode, Map};

use super::helpers::{get_level_span, has_late_format};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "level-scale",
    summary: "A level that is far too small or too large for a ship",
    explanation: "A ship is 48 units across, and levels span thousands. Old levels are written in grid units, which \
        the game multiplies by 255 only when there is no `LevelFormat` line. Grid units under `LevelFormat 2` fuse \
        into one lump of wall, and world units without it are 255 times too large.\n\n\
        The development version cuts the walls' bounding box into tiles 200 units wide. Walls that cover a million \
        tiles take seconds to load. From 2^31 tiles, about 9.3 million units each way, the server can abort: an \
        error.\n\n\
        The fixes multiply every coordinate by 255, or by 48 if one unit was meant to be one ship. Other rules check \
        the level as if that had been done.",
    examples: &[Example::bitfighter(
        "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nBarrierMaker 50 -4 -4 4 -4 4 4 -4 4 -4 -4\nSpawn 0 1 1\n",
        "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nBarrierMaker 50 -1020 -1020 1020 -1020 1020 1020 -1020 1020 \
        -1020 -1020\nSpawn 0 255 255\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let Some(scale_error) = level.scale_error else { return };
    let format = level.iter_statements_of(Class::LevelFormat).next();
    let grid_size = level.iter_statements_of(Class::GridSize).next();
    let is_reported_elsewhere = has_late_format(level)
        || context.taint().is_class_tainted(Class::GridSize)
        || (format.is_none() && context.taint().is_class_tainted(Class::LevelFormat));
    if is_reported_elsewhere {
        return;
    }
    match scale_error {
        // With both statements, the cause is a `GridSize` that format 2 ignores.
        ScaleError::TooSmall { extent } if grid_size.is_none() || format.is_none() => {
            let span = grid_size.or(format).map_or(get_level_span(level), |statement| statement.span());
            report_small_level(level, extent, span, sink);
        }
        ScaleError::TooLarge { extent } if format.is_none() && level.rules.line.is_some() => {
            report_large_level(context, level, extent, sink)
        }
        ScaleError::TooManyTiles(overload) => {
            let message = format_args!(
                "this point makes the walls {} units across, too many for bot navigation; {}",
                format_rounded(overload.bounds.max_side_length()),
                describe_overload(overload)
            );
            sink.add_finding(
                get_severity(overload),
                find_largest_coordinate(level).unwrap_or(get_level_span(level)),
                message,
            );
        }
        _ => {}
    }
}

fn report_small_level(level: &Level, extent: f64, span: Span, sink: &mut FindingSink) {
    let message = format_args!(
        "the level is only {} units across but a ship is 48: coordinates are world units, in which levels span \
        thousands, and these look like grid units",
        format_rounded(extent)
    );
    let mut finding = sink.add_warning(span, message);
    for factor in ScaleError::suggest_factors(extent) {
        let title = format_args!("Multiply every coordinate by {factor}");
        finding = finding.with_fix(Applicability::Unsafe, title, || edit::rescale_level(level, |_| factor));
    }
}

fn report_large_level(context: &Context, level: &Level, extent: f64, sink: &mut FindingSink) {
    let mut message = String::from(
        "these look like world units, but without `LevelFormat 2` the game multiplies every coordinate by 255",
    );
    if extent > 0.0 {
        message += &format!(", which makes the level {} units across", format_rounded(extent));
    }
    let mut severity = Severity::Warning;
    if let Map::Bitfighter(exact_level) = context.document.map(LoadMode::Exact)
        && let Some(overload) = TileOverload::from_level(exact_level)
    {
        severity = get_severity(overload);
        message += &format!("; {}", describe_overload(overload));
    }
    let build_edits = || [edit::insert_statement(level, 0, edit::CURRENT_FORMAT_STATEMENT)];
    sink.add_finding(severity, get_level_span(level), message).with_fix(
        Applicability::Unsafe,
        "Add `LevelFormat 2`",
        build_edits,
    );
}

/// Returns the span of the wall coordinate with the largest magnitude.
fn find_largest_coordinate(level: &Level) -> Option<Span> {
    let coordinates = level.walls().flat_map(|wall| wall.coordinates().map(move |(token, _)| (wall, token)));
    let (wall, token) = coordinates.max_by(|(left_wall, left), (right_wall, right)| {
        left_wall.scale_coordinate(left).abs().total_cmp(&right_wall.scale_coordinate(right).abs())
    })?;
    Some(wall.get_token_span(token))
}

fn get_severity(overload: TileOverload) -> Severity {
    if overload.is_overflow() { Severity::Error } else { Severity::Warning }
}

fn describe_overload(overload: TileOverload) -> String {
    let outcome = if overload.is_overflow() { "overflows its count and can abort the server" } else { "takes seconds" };
    format!("bitfighter-dev cuts the walls into {} tiles, which {outcome}", format_rounded(overload.tile_count))
}
