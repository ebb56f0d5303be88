//! Describes the length of a wall and the range of a turret.

use maplint_formats::bitfighter::{Class, Directive, ParameterId, Section, Statement};
use maplint_formats::geometry::iter_edges;
use maplint_formats::number::format_rounded;

/// The distance ahead of a turret up to which it searches for targets.
const SEARCH_DISTANCE: f64 = 800.0;

pub(super) fn describe_measurements(statement: Statement, directive: &Directive) -> Option<String> {
    if directive.class == Class::Turret {
        return Some(describe_turret_range(statement.get_word(ParameterId::Weapon)));
    }
    if directive.section != Section::Wall || statement.build_solids().is_empty() {
        return None;
    }
    let points = statement.points();
    Some(if directive.is_polygon() {
        let perimeter = iter_edges(&points).map(|(start, end)| start.distance(end)).sum();
        format!("Perimeter: **{}** units.", format_rounded(perimeter))
    } else {
        let length = points.array_windows().map(|&[start, end]| start.distance(end)).sum();
        format!("Length: **{}** units.", format_rounded(length))
    })
}

fn describe_turret_range(weapon: Option<&str>) -> String {
    let shot_range: f64 = match weapon {
        Some("Burst") => 500.0,
        Some("Triple") => 467.0,
        Some("Seeker") => 4800.0,
        _ => 960.0,
    };
    format!(
        "Range: **{}** units. It detects ships up to {SEARCH_DISTANCE} ahead, and its shots fly {shot_range}.",
        shot_range.min(SEARCH_DISTANCE)
    )
}
