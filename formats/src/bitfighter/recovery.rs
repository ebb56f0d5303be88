//! Infers the intended scale of a level, so that a wrong scale causes only one finding.

use super::level::ScaleChange;
use super::{Class, Directive, LEGACY_SCALE, Level, ParameterId, SHIP_RADIUS, Statement, TileOverload};
use crate::geometry::Rect;

const SHIP_DIAMETER: f64 = 2.0 * SHIP_RADIUS;

/// An implausible size of a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScaleError {
    /// Grid units are loaded as world units.
    TooSmall {
        /// The longer side of the level's bounding box.
        extent: f64,
    },
    /// World units are multiplied by 255.
    TooLarge {
        /// The longer side of the level's bounding box.
        extent: f64,
    },
    /// The scale is as intended, but the walls span too many tiles. There is no recovery for this error.
    TooManyTiles(TileOverload),
}

impl ScaleError {
    /// Returns the legacy scale and a ship's diameter, with the likelier factor for a level of `extent` first.
    pub fn suggest_factors(extent: f64) -> [f64; 2] {
        let legacy_scale = f64::from(LEGACY_SCALE);
        if extent * legacy_scale <= 12_000.0 { [legacy_scale, SHIP_DIAMETER] } else { [SHIP_DIAMETER, legacy_scale] }
    }
}

/// Sets the scale of `level` to the intended one, and records any `scale_error`.
pub(super) fn recover_scale(level: &mut Level) {
    let grid_size = level
        .iter_statements_of(Class::GridSize)
        .filter_map(|statement| statement.get_number(ParameterId::Scale))
        .find(|&scale| scale > 0.0);
    if is_declared_in_world_units(level) {
        set_scale(level, 1.0);
    } else if level.iter_statements_of(Class::GridSize).len() < 2 {
        // With several `GridSize` lines, each one intentionally applies to the lines after it.
        set_scale(level, grid_size.map_or(LEGACY_SCALE, |scale| scale as f32));
    }

    let extent = level.bounds.max_side_length();
    if is_too_small(level, extent) {
        level.scale_error = Some(ScaleError::TooSmall { extent });
        set_scale(level, level.scale * ScaleError::suggest_factors(extent)[0] as f32);
    } else if level.scale == LEGACY_SCALE && grid_size.is_none() && is_too_large(level) {
        level.scale_error = Some(ScaleError::TooLarge { extent });
        set_scale(level, 1.0);
    } else {
        level.scale_error = TileOverload::from_level(level).map(ScaleError::TooManyTiles);
    }
}

/// Whether `level` has a `LevelFormat` that is invalid or is not version 1.
fn is_declared_in_world_units(level: &Level) -> bool {
    let directive = Some(Class::LevelFormat.directive());
    level.iter_invalid_statements().any(|(statement, _)| statement.intended_directive() == directive)
        || level
            .iter_statements_of(Class::LevelFormat)
            .any(|statement| statement.get_number(ParameterId::Version) != Some(1.0))
}

/// Iterates over the walls and objects that have coordinates and are not misparsed.
fn iter_geometry(level: &Level) -> impl Iterator<Item = Statement<'_>> {
    level.walls().chain(level.objects()).filter(|statement| !statement.is_misparsed() && !statement.bounds().is_empty())
}

fn is_too_small(level: &Level, extent: f64) -> bool {
    let has_outline = || iter_geometry(level).any(|statement| statement.directive().is_some_and(Directive::has_points));
    extent > 0.0
        && (extent < 2.0 * SHIP_DIAMETER && (has_outline() || iter_geometry(level).count() >= 3)
            || extent < 4.0 * SHIP_DIAMETER && iter_geometry(level).count() >= 6)
}

/// Whether most walls and objects are at least 100 grid units from the origin.
fn is_too_large(level: &Level) -> bool {
    let threshold = 100.0 * f64::from(LEGACY_SCALE);
    let is_distant = |bounds: Rect| {
        [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y].iter().any(|value| value.abs() >= threshold)
    };
    is_distant(level.bounds)
        && 2 * iter_geometry(level).filter(|statement| is_distant(statement.bounds())).count()
            > iter_geometry(level).count()
}

fn set_scale(level: &mut Level, scale: f32) {
    let first_line = level.find_first_geometry_line().unwrap_or(usize::MAX);
    let is_unchanged = level.scale == scale && level.scales.last().is_some_and(|change| change.line <= first_line);
    level.scale = scale;
    level.scales = vec![ScaleChange { line: 0, scale }];
    if !is_unchanged {
        let statements = level.walls().chain(level.objects()).filter(|statement| !statement.is_misparsed());
        level.bounds = statements.fold(Rect::EMPTY, |bounds, statement| bounds.union(statement.bounds()));
    }
}
