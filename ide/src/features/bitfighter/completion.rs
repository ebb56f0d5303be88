//! Completion of keywords and arguments, and signature help.

use maplint_formats::bitfighter::directives::DIRECTIVES;
use maplint_formats::bitfighter::parameters::{Parameter, ParameterType, Slot};
use maplint_formats::bitfighter::{Class, Directive, HOSTILE, Level, NEUTRAL, ParameterId, Statement};
use maplint_formats::number::format_f32;
use maplint_formats::{Span, Target};

use super::cursor::{CursorLocation, locate_cursor};
use super::hover::describe_directive;
use super::teams::format_team_name;
use super::{scripts, tokens};
use crate::features::markdown::Markdown;
use crate::features::{Completion, CompletionKind, Completions, Cursor, Signature};

fn is_positional(parameter: &Parameter) -> bool {
    !matches!(parameter.slot, Slot::Marker | Slot::Anywhere | Slot::Keyed)
}

/// Returns the index in `parameters` of the parameter whose argument is being typed at `offset`.
fn find_active_parameter(statement: Statement, parameters: &[Parameter], offset: usize) -> Option<usize> {
    let mut next_index = 0;
    for (token, parameter) in statement.arguments() {
        let span = statement.get_token_span(token);
        if span.start > offset {
            break;
        }
        // A short `NexusZone` has its own parameters, but is more likely an incomplete long one.
        let index = parameters.iter().position(|other| other.id == parameter.id).unwrap_or(0);
        if offset <= span.end {
            return Some(index);
        }
        if !matches!(parameter.slot, Slot::Anywhere | Slot::Keyed) {
            next_index = index + usize::from(parameters[index].slot != Slot::Rest);
        }
    }
    (next_index..parameters.len()).find(|&index| is_positional(&parameters[index]))
}

pub(super) fn get_signature(level: &Level, offset: usize) -> Option<Signature> {
    let CursorLocation { statement, token_index } = locate_cursor(level, offset);
    let directive = statement.directive()?;
    if token_index == Some(0) || offset <= statement.span().start {
        return None;
    }
    let parameters =
        directive.parameters.iter().map(|parameter| (parameter.format_label(), parameter.description)).collect();
    let active_parameter = find_active_parameter(statement, directive.parameters, offset);
    Some(Signature { name: directive.name, description: directive.description, parameters, active_parameter })
}

pub(super) fn get_completions(level: &Level, cursor: Cursor) -> Option<Completions> {
    let CursorLocation { statement, token_index } = locate_cursor(level, cursor.offset);
    if tokens::is_comment(level, statement.line) {
        return None;
    }
    let mut span = token_index.map_or(Span::empty(cursor.offset), |index| statement.get_token_span_at(index));
    span.end = span.end.min(statement.span().end.max(cursor.offset));
    // Enter accepts an item, so optional items are offered only after a letter or on request.
    let is_explicit = cursor.is_requested || level.text()[span].first().is_some_and(u8::is_ascii_alphabetic);
    if token_index == Some(0) || statement.tokens().is_empty() {
        let span = if token_index.is_some() { statement.keyword_span() } else { span };
        let is_bare = statement.span().end <= span.end || token_index.is_none();
        return (is_explicit && cursor.offset <= span.end)
            .then(|| Completions { span, items: list_keywords(level, is_bare) });
    }
    let directive = statement.directive()?;
    if cursor.offset <= statement.span().start {
        return None;
    }
    let active_index = find_active_parameter(statement, directive.parameters, cursor.offset);
    let mut items = match active_index.map(|index| &directive.parameters[index]) {
        Some(parameter) if !is_positional(parameter) || (parameter.slot != Slot::Required && !is_explicit) => {
            Vec::new()
        }
        Some(parameter) if parameter.value_type == ParameterType::Team => {
            list_teams(level, parameter, &level.text().decode_lossy(span))
        }
        Some(parameter) if directive.class == Class::Script && parameter.id == ParameterId::File => {
            scripts::list_scripts(cursor.files)
        }
        Some(parameter) => list_words(parameter),
        None => Vec::new(),
    };
    if is_explicit {
        items.extend(list_options(level, directive.parameters, active_index, span));
    }
    Some(Completions { span, items })
}

/// Lists the words of the non-positional `parameters` that may replace `span`.
fn list_options(level: &Level, parameters: &[Parameter], active_index: Option<usize>, span: Span) -> Vec<Completion> {
    let is_required_argument_missing =
        span.is_empty() && active_index.is_some_and(|index| parameters[index].slot == Slot::Required);
    let mut items = Vec::new();
    for (index, parameter) in parameters.iter().enumerate() {
        let is_applicable = match parameter.slot {
            Slot::Marker => {
                active_index.map_or(index + 1 == parameters.len(), |active| active == index || active == index + 1)
            }
            _ => !is_positional(parameter) && !is_required_argument_missing,
        };
        if is_applicable && is_supported(level, parameter.is_dev_only) {
            items.extend(list_words(parameter));
        }
    }
    items
}

/// Whether the level's target supports a directive or parameter with the flag `is_dev_only`.
fn is_supported(level: &Level, is_dev_only: bool) -> bool {
    !is_dev_only || level.target() != Target::Bitfighter022
}

/// Lists the directives. If `is_bare`, the line has no arguments, so each item inserts placeholders for them.
fn list_keywords(level: &Level, is_bare: bool) -> Vec<Completion> {
    let build_item = |directive: &Directive| {
        let item = Completion::new(CompletionKind::Keyword, directive.name);
        let item = item.with_detail(directive.format_signature()).with_documentation(describe_directive(directive));
        if !is_bare {
            return item;
        }
        let snippet = format_snippet(directive);
        Completion { has_signature: snippet.contains('$'), ..item.with_snippet(snippet) }
    };
    DIRECTIVES.iter().filter(|directive| is_supported(level, directive.is_dev_only)).map(build_item).collect()
}

fn format_snippet(directive: &Directive) -> String {
    let is_usual = |parameter: &&Parameter| {
        is_positional(parameter) && parameter.slot != Slot::WhenOdd && parameter.id != ParameterId::Arguments
    };
    let format_placeholder =
        |(parameter, tab_stop): (&Parameter, usize)| match (parameter.value_type, parameter.default) {
            _ if directive.class == Class::LevelFormat => " 2".into(),
            (ParameterType::Word(words), _) => format!(" ${{{tab_stop}|{}|}}", words.join(",")),
            (ParameterType::Points, _) => {
                format!(" ${{{tab_stop}:{}}}", ["x y"; 3][usize::from(!directive.is_polygon())..].join("  "))
            }
            (_, Some(default)) => format!(" ${{{tab_stop}:{}}}", format_f32(default)),
            _ => format!(" ${{{tab_stop}:{}}}", parameter.name),
        };
    let placeholders: String = directive.parameters.iter().filter(is_usual).zip(1..).map(format_placeholder).collect();
    format!("{}{placeholders}", directive.name)
}

fn list_words(parameter: &Parameter) -> Vec<Completion> {
    let build_item = |word: String| {
        Completion::new(CompletionKind::Value, word)
            .with_detail(parameter.name)
            .with_documentation(Markdown::new(parameter.description))
    };
    match parameter.slot {
        Slot::Keyed => vec![build_item(format!("{}=", parameter.name))],
        _ => parameter.words().iter().map(|&word| build_item(word.into())).collect(),
    }
}

/// Each team is filtered by its name, and inserts its number in place of `argument`.
fn list_teams(level: &Level, parameter: &Parameter, argument: &str) -> Vec<Completion> {
    let current_number = argument.parse::<i32>().ok();
    // Editors would filter out every name for a number or the snippet's placeholder.
    let matches_all = current_number.is_some() || argument == "-" || argument == parameter.name;
    let build_item = |number: i32| {
        let name = format_team_name(level, number);
        let filter_text = matches_all.then(|| format!("{argument} {name}"));
        let item = Completion::new(CompletionKind::Value, name).with_detail(format!("team {number}"));
        Completion {
            filter_text,
            is_preselected: current_number == Some(number),
            ..item.with_insert_text(number.to_string())
        }
    };
    (0..level.teams.len() as i32).chain([NEUTRAL, HOSTILE]).map(build_item).collect()
}
