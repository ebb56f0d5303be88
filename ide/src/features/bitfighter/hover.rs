//! Hovers and status text that describe how the game loads a directive or an argument.

use maplint_formats::bitfighter::parameters::{Axis, Parameter, ParameterType};
use maplint_formats::bitfighter::tokens::Token;
use maplint_formats::bitfighter::{
    Class, Directive, HOSTILE, Level, MountFinder, NEUTRAL, Section, Statement, directives,
};
use maplint_formats::geometry::{Point, Rect};
use maplint_formats::number::format_f32;
use maplint_formats::text::format_excerpt;

use super::cursor::{CursorLocation, locate_cursor};
use super::measurements::describe_measurements;
use super::teams::format_team_name;
use crate::features::markdown::{Markdown, escape_markdown, format_code_span};
use crate::features::{Hover, measurements};
use crate::reference::summaries;

/// The role of a coordinate token in its statement.
struct Coordinate {
    point_index: usize,
    axis: Axis,
    /// The point that the coordinate belongs to, in world units.
    point: Point,
}

fn find_coordinate(statement: Statement, token: &Token) -> Option<Coordinate> {
    let (index, (_, axis)) = statement.coordinates().enumerate().find(|(_, (other, _))| *other == token)?;
    let point_index = index / 2;
    Some(Coordinate { point_index, axis, point: statement.written_points().nth(point_index)? })
}

/// Returns the directive's name with the point at `offset`, or else with the statement's first point.
pub(super) fn get_status_text(level: &Level, offset: usize) -> Option<String> {
    let CursorLocation { statement, token_index } = locate_cursor(level, offset);
    let coordinate = token_index.and_then(|index| find_coordinate(statement, &statement.tokens()[index]));
    let point = coordinate.map(|coordinate| coordinate.point).or_else(|| statement.written_points().next())?;
    Some(format!("{} {point}", statement.name()))
}

pub(super) fn get_hover(level: &Level, offset: usize) -> Option<Hover> {
    let CursorLocation { statement, token_index } = locate_cursor(level, offset);
    let token = &statement.tokens()[token_index?];
    let is_keyword = token_index == Some(0);
    let text = match statement.directive() {
        Some(directive) if is_keyword => describe_statement(level, statement, directive),
        Some(directive) => match statement.get_parameter(token) {
            Some(parameter) => describe_argument(level, statement, token, parameter),
            None => Markdown::new(format!("{} has no use for this, so the game ignores it.", directive.name)),
        },
        None if is_keyword => describe_unknown_keyword(level, statement),
        None => return None,
    };
    Some(Hover { span: statement.get_token_span(token), text })
}

pub(super) fn is_route_endpoint(level: &Level, offset: usize) -> bool {
    let style = locate_cursor(level, offset).statement.directive().and_then(|directive| directive.scene_style);
    style.is_some_and(|(kind, _radius)| measurements::is_route_endpoint(kind))
}

fn is_loaded(level: &Level, statement: Statement) -> bool {
    statement
        .directive()
        .is_some_and(|directive| level.iter_statements_of(directive.class).any(|other| other.line == statement.line))
}

pub(super) fn describe_directive(directive: &Directive) -> Markdown {
    let mut text = Markdown::new(format!("**{}**: {}", directive.name, directive.description));
    text.add_paragraph(format_code_span(&directive.format_signature()));
    text
}

fn describe_unknown_keyword(level: &Level, statement: Statement) -> Markdown {
    let keyword = level.text().format_excerpt(statement.keyword_span());
    let mut text = Markdown::new(format!(
        "{}: not a keyword of {}, so the game skips the line.",
        format_code_span(&keyword),
        level.target()
    ));
    if directives::XTANK_KEYWORDS.contains(&keyword.as_str()) {
        text.add_paragraph("It exists only in the game's unmerged `xtank` branch.");
    }
    text.extend(
        statement
            .intended_directive()
            .map(|directive| format!("See {}.", format_code_span(&directive.format_signature()))),
    );
    text
}

fn describe_statement(level: &Level, statement: Statement, directive: &Directive) -> Markdown {
    let mut text = describe_directive(directive);
    text.extend(describe_effect(level, statement, directive));
    if is_loaded(level, statement) {
        text.extend(describe_measurements(statement, directive));
    }
    text
}

fn describe_effect(level: &Level, statement: Statement, directive: &Directive) -> Option<String> {
    Some(match directive.class {
        _ if !is_loaded(level, statement) => "The game drops this line.".into(),
        _ if directive.section == Section::GameType && level.rules.line != Some(statement.line) => {
            format!("This line comes too late: the game is {}.", level.rules.mode.title())
        }
        Class::Team => match level.find_team_defined_on(statement.line) {
            Some(number) => format!("This is team {number}."),
            None => "There are too many teams, so the game drops this one.".into(),
        },
        Class::LevelName | Class::LevelDescription | Class::LevelCredits => {
            format!("The game shows {}.", format_code_span(&level.get_header_text(directive.class)))
        }
        _ if directive.section < Section::Wall => return None,
        _ => {
            let owner = statement
                .written_team()
                .map(|team| format!("Team: {}. ", escape_markdown(&format_team_name(level, team))));
            owner.unwrap_or_default() + &describe_geometry(level, statement, directive)?
        }
    })
}

fn describe_geometry(level: &Level, statement: Statement, directive: &Directive) -> Option<String> {
    let mut points = statement.written_points();
    let position = points.next()?;
    Some(if directive.has_points() {
        let points = statement.points();
        let bounds = Rect::from_points(points.iter().copied());
        let suffix = if directive.section != Section::Wall || !statement.build_solids().is_empty() {
            ""
        } else if directive.is_polygon() {
            " The game cannot fill it, so it does not exist."
        } else {
            " It has no length, so it does not exist."
        };
        format!("{} points, between {} and {}.{suffix}", points.len(), bounds.min, bounds.max)
    } else if directive.is_mounted() {
        let mount = MountFinder::new(level).find_mount(&statement).ok()?;
        match mount.wall {
            Some(line) => format!("Snaps from {position} to {}, on the wall of line {}.", mount.position, line + 1),
            None => format!("Stays at {position}, as no earlier wall is in reach."),
        }
    } else {
        points.next().map_or_else(|| format!("At {position}."), |to| format!("From {position} to {to}."))
    })
}

fn describe_argument(level: &Level, statement: Statement, token: &Token, parameter: &Parameter) -> Markdown {
    let mut text = Markdown::new(format!(
        "**{}** of {}: {}.",
        parameter.name,
        statement.name(),
        summaries::summarize_parameter(parameter)
    ));
    text.extend(describe_value(level, statement, token, parameter));
    text
}

fn describe_value(level: &Level, statement: Statement, token: &Token, parameter: &Parameter) -> Option<String> {
    Some(match parameter.value_type {
        _ if !is_loaded(level, statement) => "The game drops this line.".into(),
        _ if !statement.is_accepted() => "The game ignores this line's arguments, as their number is wrong.".into(),
        ParameterType::Team => match token.value as i32 {
            number @ (NEUTRAL | HOSTILE) => format!("Team {number} is {}.", level.get_team_name(number)),
            number if level.get_team(number).is_none() => format!("No `Team` line makes team {number}."),
            number => format!("Team {number} is {}.", escape_markdown(&format_team_name(level, number))),
        },
        ParameterType::Coordinate(_) | ParameterType::Points => {
            let Coordinate { point_index, axis, point } = find_coordinate(statement, token)?;
            let axis = if axis == Axis::X { "x" } else { "y" };
            let point_label = if parameter.value_type == ParameterType::Points {
                format!("point {}", point_index + 1)
            } else {
                "the point".into()
            };
            let scale =
                (statement.scale != 1.0).then(|| format!(" after scaling by {}", format_f32(statement.scale.into())));
            format!("The {axis} of {point_label}, which is at {point}{}.", scale.unwrap_or_default())
        }
        ParameterType::Integer | ParameterType::Real => {
            let value = parameter.clamp_value(token.value);
            match parameter.zero_meaning {
                Some(meaning) if value == 0.0 => format!("The game uses `{}`, so {meaning}.", format_f32(value)),
                _ => format!("The game uses `{}`.", format_f32(value)),
            }
        }
        ParameterType::Text => {
            format!("The game reads {}.", format_code_span(&format_excerpt(&statement.join_tokens(parameter.id))))
        }
        ParameterType::Word(_) => return None,
    })
}
