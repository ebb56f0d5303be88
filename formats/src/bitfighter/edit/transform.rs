//! Moves and copies statements under a mapping of positions and teams.

use super::{copy_statement, remove_id, set_points, set_team};
use crate::Edit;
use crate::bitfighter::Statement;
use crate::geometry::Point;

/// Replaces the coordinates that differ from those of `points`, which are in world units.
pub fn set_world_points(statement: &Statement, points: &[Point]) -> Vec<Edit> {
    let scale = f64::from(statement.scale);
    // Adding zero converts a negative zero.
    let unscale = |value: f64| (value / scale * 1e4).round() / 1e4 + 0.0;
    let new_points: Vec<Point> = points.iter().map(|point| Point::new(unscale(point.x), unscale(point.y))).collect();
    let new_values = new_points.iter().flat_map(|point| [point.x, point.y]);
    let mut edits = Vec::new();
    for ((edit, (token, _)), value) in
        set_points(statement, &new_points).into_iter().zip(statement.coordinates()).zip(new_values)
    {
        if unscale(statement.scale_coordinate(token)) != value {
            edits.push(edit);
        }
    }
    edits
}

/// Returns the line of `statement` without its `!id`, and with its points and team mapped.
pub fn copy_transformed_statement(
    statement: &Statement,
    map_point: impl Fn(Point) -> Point,
    map_team: impl Fn(i32) -> i32,
) -> Vec<u8> {
    let points: Vec<Point> = statement.written_points().map(map_point).collect();
    let mut edits = Vec::from_iter(remove_id(statement));
    edits.extend(statement.written_team().and_then(|team| set_team(statement, map_team(team))));
    edits.extend(set_world_points(statement, &points));
    copy_statement(statement, edits)
}

/// Replaces the line of `statement` with `content`.
pub fn replace_statement(statement: &Statement, content: Vec<u8>) -> Edit {
    Edit::replace(statement.text().line_content_span(statement.line), content)
}
