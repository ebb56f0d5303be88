//! The names, colors and occurrences of teams, and the action that removes one.

use maplint_formats::bitfighter::parameters::ParameterType;
use maplint_formats::bitfighter::{Class, Level, ParameterId, Statement, edit};
use maplint_formats::text::format_excerpt;

use super::cursor::{CursorLocation, locate_cursor};
use crate::features::{Action, DocumentColor, MAX_OCCURRENCE_COUNT, MAX_SYMBOL_COUNT, Occurrence};

/// Formats the name of team `number`, truncated for display.
pub(super) fn format_team_name(level: &Level, number: i32) -> String {
    format_excerpt(level.get_team_name(number).as_bytes())
}

pub(super) fn get_document_colors(level: &Level) -> Vec<DocumentColor> {
    let statements = level.iter_statements_of(Class::Team).chain(level.iter_statements_of(Class::TeamChange));
    statements.filter_map(find_color).take(MAX_SYMBOL_COUNT).collect()
}

fn find_color(statement: Statement) -> Option<DocumentColor> {
    let red = statement.find_argument(ParameterId::Red)?;
    let green = statement.find_argument(ParameterId::Green)?;
    let blue = statement.find_argument(ParameterId::Blue)?;
    let span = statement.get_token_span(red).cover(statement.get_token_span(blue));
    Some(DocumentColor { span, color: [red, green, blue].map(|channel| (channel.value * 255.0).round() as u8) })
}

/// Finds the definition and the references of the team at `offset`.
pub(super) fn find_occurrences(level: &Level, offset: usize) -> Option<Vec<Occurrence>> {
    let number = find_team_at(level, offset)?;
    let references = level
        .statements()
        .filter(|statement| statement.written_team() == Some(number))
        .filter_map(|statement| statement.find_team_span())
        .map(|span| Occurrence { span, is_definition: false });
    Some(find_definition(level, number).into_iter().chain(references).take(MAX_OCCURRENCE_COUNT).collect())
}

/// Returns the number of the team that the token at `offset` defines or references.
fn find_team_at(level: &Level, offset: usize) -> Option<i32> {
    let CursorLocation { statement, token_index } = locate_cursor(level, offset);
    let token = &statement.tokens()[token_index?];
    if let Some(number) = level.find_team_defined_on(statement.line) {
        return Some(number);
    }
    if statement.get_parameter(token)?.value_type == ParameterType::Team { statement.written_team() } else { None }
}

fn find_definition(level: &Level, number: i32) -> Option<Occurrence> {
    let statement = level.statement(level.get_team(number)?.line?);
    let span = statement.get_token_span(statement.find_argument(ParameterId::Name)?);
    Some(Occurrence { span, is_definition: true })
}

/// Builds the action that removes the team whose `Team` line contains `offset`, unless it is the only team.
pub(super) fn build_removal_action(level: &Level, offset: usize) -> Option<Action<'_>> {
    if level.teams.len() < 2 {
        return None;
    }
    let number = level.find_team_defined_on(level.text().find_line_index(offset))?;
    let title = format!("Remove team {} with its objects, and renumber the rest", format_team_name(level, number));
    Some(Action::new(title, move || edit::remove_team(level, number)))
}
