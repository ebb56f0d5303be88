//! The `argument-count` rule: a line with too few or too many values.

use maplint_formats::bitfighter::parameters::{ParameterType, Slot};
use maplint_formats::bitfighter::{Class, Directive, Level, NEUTRAL, ParameterId, Statement, StatementError, edit};

use super::helpers::describe_rejection;
use crate::message::format_count;
use crate::rules::prelude::*;
use crate::trial::is_misparsed_if_truncated;

pub(crate) static RULE: Rule = Rule {
    name: "argument-count",
    summary: "A line with too few or too many values",
    explanation: "With too few values the game drops the line, and a bare `LevelDatabaseId` crashes it. Surplus values \
        are mostly ignored, but a `Teleporter` is dropped and a `RabbitGameType` loses all its settings. In a list of \
        points, an odd value means that one is missing or doubled, and all after it swap x for y.",
    examples: &[Example::bitfighter(
        "Spawn 0 100\nBarrierMaker 100 200 600 200 600 700\n",
        "Spawn 0 100 0\nBarrierMaker 50 100 200 600 200 600 700\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

/// The wall width that the fixes insert.
const USUAL_WIDTH: i32 = 50;

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    report_missing_widths(context, level, sink);
    for (statement, error) in level.iter_invalid_statements() {
        let Some(directive) = statement.directive() else { continue };
        if context.taint().lacks_width(&statement) {
            continue;
        }
        match error {
            StatementError::TooFewArguments if !directive.has_points() => {
                report_missing_arguments(&statement, directive, sink)
            }
            StatementError::TooManyArguments(token_index) => {
                report_surplus_arguments(level, &statement, directive, token_index, sink)
            }
            StatementError::UnpairedCoordinate(token_index) => {
                report_unpaired_coordinate(&statement, token_index, sink)
            }
            _ => {}
        }
    }
}

fn report_missing_widths(context: &Context, level: &Level, sink: &mut FindingSink) {
    let walls = level.lint_candidates().filter(|statement| context.taint().lacks_width(statement));
    let Some(walls) = sink.group_occurrences(walls, |wall| wall.get_token_span_at(1)) else { return };
    let message = format_args!(
        "this wall has no width, so the game takes the first x for it and the shape is garbled or dropped{}",
        walls.format_remaining_count()
    );
    let build_edits = || walls.iter().map(|wall| edit::insert_argument(wall, &wall.tokens()[1], USUAL_WIDTH));
    sink.add_error(walls[0].get_token_span_at(1), message).with_fix(
        Applicability::Unsafe,
        "Add a width of 50",
        build_edits,
    );
}

fn report_missing_arguments(statement: &Statement, directive: &Directive, sink: &mut FindingSink) {
    let (severity, consequence) = match directive.class {
        Class::LevelFormat | Class::GridSize => (Severity::Warning, "the game ignores the line"),
        Class::TeamChange if statement.is_accepted() => (Severity::Error, "the team loses its name and turns white"),
        _ => (Severity::Error, describe_rejection(statement)),
    };
    let required_count = directive.parameters.iter().filter(|parameter| parameter.slot == Slot::Required).count();
    let actual_count = statement.argument_count();
    let message = format_args!(
        "{} needs {} (`{}`) but has {actual_count}: {consequence}",
        directive.name,
        format_count(directive.min_argument_count.max(required_count), "value"),
        directive.format_signature()
    );
    let finding = sink.add_finding(severity, statement.span(), message);
    let missing_parameters = directive.parameters.iter().take(directive.min_argument_count).skip(actual_count);
    let defaults: Option<Vec<f64>> = missing_parameters.map(|parameter| parameter.default).collect();
    if let Some(defaults) = defaults
        && !defaults.is_empty()
    {
        finding.with_fix(Applicability::Unsafe, "Add the default values", || {
            [edit::append_arguments(statement, &defaults)]
        });
    }
}

fn report_surplus_arguments(
    level: &Level,
    statement: &Statement,
    directive: &Directive,
    token_index: usize,
    sink: &mut FindingSink,
) {
    let (severity, consequence) = if !statement.is_accepted() {
        (Severity::Error, describe_rejection(statement))
    } else if statement.is_misparsed() {
        (Severity::Error, "the game then ignores the value before it too")
    } else {
        (Severity::Warning, "the game ignores it")
    };
    let span = statement.get_span_from(token_index);
    let message = format_args!(
        "`{}` is more than `{}` takes: {consequence}",
        level.text().format_excerpt(span),
        directive.format_signature()
    );
    let finding = sink.add_finding(severity, span, message);
    let removal = edit::truncate_arguments(statement, token_index);
    // A legacy `Ship` line starts with its position, so its first three values would give a different position.
    // If the remaining values are misparsed, the surplus may be another line that was joined to this one.
    if !statement.is(Class::Ship) && !is_misparsed_if_truncated(level, statement, removal.span.start) {
        finding.with_fix(Applicability::Unsafe, "Remove the surplus", || [removal]);
    }
}

fn report_unpaired_coordinate(statement: &Statement, token_index: usize, sink: &mut FindingSink) {
    let leading_number = statement
        .arguments()
        .find(|(_, parameter)| parameter.is_numeric() && parameter.value_type != ParameterType::Points);
    let hint = match leading_number {
        Some((token, parameter)) => {
            let name = if parameter.id == ParameterId::Ignored { "unused first value" } else { parameter.name };
            format!("; is the {name} (now {}) left out, or one coordinate?", token.value)
        }
        None if statement.is(Class::NexusZone) => "; a NexusZone takes no team".into(),
        None => String::new(),
    };
    let message = format_args!(
        "{} has an odd number of coordinates: the game drops the last one, and the shape is not as meant{hint}",
        statement.name()
    );
    let finding = sink.add_error(statement.get_token_span_at(token_index), message);
    let first_argument = &statement.tokens()[1];
    // Only a value that is implausible as a width or a team identifies the missing argument.
    match leading_number {
        Some((token, parameter)) if parameter.id == ParameterId::Width && !(1.0..=500.0).contains(&token.value) => {
            finding.with_fix(Applicability::Unsafe, "Add a width of 50", || {
                [edit::insert_argument(statement, token, USUAL_WIDTH)]
            });
        }
        Some((token, parameter))
            if parameter.value_type == ParameterType::Team && !(-2.0..9.0).contains(&token.value) =>
        {
            finding.with_fix(Applicability::Unsafe, "Add the neutral team", || {
                [edit::insert_argument(statement, first_argument, NEUTRAL)]
            });
        }
        None if statement.is(Class::NexusZone) && [-1.0, -2.0].contains(&first_argument.value) => {
            finding.with_fix(Applicability::Unsafe, "Remove the team", || [edit::remove_argument(statement, 1)]);
        }
        _ => {}
    }
}
