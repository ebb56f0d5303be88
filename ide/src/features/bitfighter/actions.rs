//! Code actions that copy the selected walls and objects, mirrored or rotated, for the next team.

use std::f64::consts::TAU;

use maplint_formats::Span;
use maplint_formats::bitfighter::{Class, Level, Statement, edit};
use maplint_formats::geometry::Point;
use maplint_formats::number::format_rounded;

use crate::features::Action;

/// A linear transform about the level's center, given by the images of the unit vectors.
#[derive(Clone, Copy)]
struct Transform {
    x_axis: Point,
    y_axis: Point,
}

pub(super) fn build_copy_actions(level: &Level, selection: Span) -> Vec<Action<'_>> {
    if selection.is_empty() {
        return Vec::new();
    }
    // A selection of whole lines ends at the start of the next line.
    let lines = level.text().find_line_range(Span::new(selection.start, selection.end - 1));
    let end_line = lines.end;
    let has_geometry = |statement: &Statement| statement.is_accepted() && !statement.bounds().is_empty();
    let statements = lines.map(|line| level.statement(line)).filter(has_geometry);
    let Some(first) = statements.clone().next() else { return Vec::new() };
    let center = compute_center(level, first);
    let sector_count = level.teams.len().max(2) as f64;
    let rotated_x_axis = Point::from_angle(TAU / sector_count);
    let purpose = if level.teams.len() > 1 { " for the next team" } else { "" };
    let build_action = |description: String, transform: Transform| {
        let statements = statements.clone();
        Action::new(format!("Copy{purpose}, {description}"), move || {
            let copies: Vec<Vec<u8>> =
                statements.map(|statement| copy_statement(level, statement, transform)).collect();
            vec![edit::insert_statements(level, end_line, &copies)]
        })
    };
    vec![
        build_action(
            format!("mirrored about x = {}", format_rounded(center.x)),
            Transform { x_axis: Point::new(-1.0, 0.0), y_axis: Point::new(0.0, 1.0) },
        ),
        build_action(
            format!("mirrored about y = {}", format_rounded(center.y)),
            Transform { x_axis: Point::new(1.0, 0.0), y_axis: Point::new(0.0, -1.0) },
        ),
        build_action(
            format!("turned by {}° about {center}", format_rounded(360.0 / sector_count)),
            Transform { x_axis: rotated_x_axis, y_axis: -rotated_x_axis.outward_normal() },
        ),
    ]
}

/// Computes the level's center in the scale of `statement`, or the origin if that is not finite.
fn compute_center(level: &Level, statement: Statement) -> Point {
    let center = level.bounds.center() * f64::from(statement.scale).recip();
    if center.is_finite() { center } else { Point::default() }
}

/// Returns the text of `statement` with `transform` applied to its points, the next team's number, and no id.
fn copy_statement(level: &Level, statement: Statement, transform: Transform) -> Vec<u8> {
    let center = compute_center(level, statement);
    let values: Vec<f64> = statement.coordinates().map(|(token, _)| token.value).collect();
    let transform_point =
        |&[x, y]: &[f64; 2]| center + transform.x_axis * (x - center.x) + transform.y_axis * (y - center.y);
    let mut points: Vec<Point> = values.as_chunks().0.iter().map(transform_point).collect();
    // Text that runs from right to left is drawn upside down.
    if statement.is(Class::TextItem) && points[0].x > points[1].x {
        points.reverse();
    }
    let mut edits = edit::set_points(&statement, &points);
    if level.get_team(statement.team()).is_some() {
        edits.extend(edit::set_team(&statement, (statement.team() + 1) % level.teams.len() as i32));
    }
    // An id must be unique.
    edits.extend(edit::remove_id(&statement));
    edit::copy_statement(&statement, edits)
}
