//! Inlay hints: parameter names before positional numbers, and notes after values with an unexpected effect.

use maplint_formats::Span;
use maplint_formats::bitfighter::parameters::{ParameterType, Slot};
use maplint_formats::bitfighter::{Class, Level, NEUTRAL, ParameterId, Statement};
use maplint_formats::number::format_f32;

use super::teams::format_team_name;
use crate::features::{InlayHint, MAX_HINT_COUNT};

pub(super) fn get_inlay_hints(level: &Level, range: Span) -> Vec<InlayHint> {
    let statements =
        level.text().find_line_range(range).map(|line| level.statement(line)).filter(Statement::is_accepted);
    statements.flat_map(|statement| build_statement_hints(level, statement)).take(MAX_HINT_COUNT).collect()
}

fn build_statement_hints(level: &Level, statement: Statement) -> Vec<InlayHint> {
    let build_name_hint = |span: Span, label: String| InlayHint { offset: span.start, label, is_parameter_name: true };
    let build_note_hint = |span: Span, label: String| InlayHint { offset: span.end, label, is_parameter_name: false };
    let mut hints = Vec::new();
    let mut follows_named_number = false;
    for (token, parameter) in statement.arguments() {
        let span = statement.get_token_span(token);
        match parameter.value_type {
            ParameterType::Team if !statement.is(Class::Robot) || token.value >= 0.0 => {
                hints.push(build_name_hint(span, format!("team: {}", format_team_name(level, token.value as i32))));
            }
            ParameterType::Coordinate(_) if parameter.id == ParameterId::ToX => {
                hints.push(build_name_hint(span, "to:".into()))
            }
            // Without this, a position would seem to belong to the number before it.
            ParameterType::Coordinate(_) if follows_named_number => hints.push(build_name_hint(span, "at:".into())),
            ParameterType::Integer | ParameterType::Real => {
                // The keyword already names a sole argument.
                if parameter.slot != Slot::Keyed && statement.parameters().len() > 1 {
                    hints.push(build_name_hint(span, format!("{}:", parameter.name)));
                }
                let value = parameter.clamp_value(token.value);
                match parameter.zero_meaning {
                    Some(meaning) if value == 0.0 => hints.push(build_note_hint(span, meaning.into())),
                    _ if value.total_cmp(&token.value).is_ne() => {
                        hints.push(build_note_hint(span, format!("= {}", format_f32(value))))
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        follows_named_number = matches!(parameter.value_type, ParameterType::Integer | ParameterType::Real);
    }
    if let Some(number) = level.find_team_defined_on(statement.line) {
        hints.push(build_note_hint(statement.span(), format!("team {number}")));
    } else if statement.directive().is_some_and(|directive| directive.is_mounted()) && statement.team() == NEUTRAL {
        hints.push(build_note_hint(statement.span(), "starts dead".into()));
    }
    hints
}
