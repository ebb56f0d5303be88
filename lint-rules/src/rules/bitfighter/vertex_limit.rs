//! The `vertex-limit` rule: a wall or zone with too few or too many points.

use maplint_formats::bitfighter::{Class, Level, MAX_POINTS, StatementError};

use crate::message::format_count;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "vertex-limit",
    summary: "A wall or zone with too few or too many points",
    explanation: "A line needs two points and a polygon three, or the game drops it. A zone silently loses every point \
        after its 64th. A `PolyWall` with more than 64 loads, but the level editor cannot add to it, so that is a \
        warning.",
    examples: &[Example::bitfighter("PolyWall 100 100 300 100\n", "PolyWall 100 100 300 100 300 300\n")],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    for statement in level.lint_candidates().filter(|statement| !context.taint().lacks_width(statement)) {
        let Some(directive) = statement.directive().filter(|directive| directive.has_points()) else { continue };
        let name = directive.name;
        match statement.error() {
            Some(StatementError::TooFewArguments) => {
                let actual_points = format_count(statement.written_points().count(), "point");
                let min_point_count = directive.get_min_point_count();
                let consequence = if statement.is_accepted() { "it has no shape" } else { "the game drops it" };
                sink.add_error(
                    statement.span(),
                    format_args!(
                        "{name} has {actual_points} but needs at least {min_point_count} (`{}`): {consequence}",
                        directive.format_signature()
                    ),
                );
            }
            Some(StatementError::TooManyPoints(token_index)) => {
                let point_count = (statement.argument_count() - usize::from(statement.written_team().is_some())) / 2;
                let shift_suffix = if statement.is(Class::SlipZone) && statement.argument_count() % 2 == 0 {
                    ", and takes the first x for the slip"
                } else {
                    ""
                };
                sink.add_error(
                    statement.get_span_from(token_index),
                    format_args!(
                        "{name} has {point_count} points: the game keeps only the first {MAX_POINTS}{shift_suffix}"
                    ),
                );
            }
            None if directive.is_polygon() && statement.points().len() > MAX_POINTS => {
                let point_count = statement.points().len();
                let message = format_args!(
                    "{name} has {point_count} points: the game loads it, but the format and the level \
                    editor allow {MAX_POINTS}"
                );
                sink.add_warning(statement.keyword_span(), message);
            }
            _ => {}
        }
    }
}
