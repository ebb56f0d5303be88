//! Invalid numbers and unknown words in the statements of a level.

use maplint_formats::bitfighter::directives::SHIP_WEAPONS;
use maplint_formats::bitfighter::parameters::{Parameter, ParameterType, Slot};
use maplint_formats::bitfighter::tokens::Token;
use maplint_formats::bitfighter::{Class, HOSTILE, Level, Statement, StatementError, parse_hex_color};
use maplint_formats::number::{Prefix, format_f32, format_rounded, strtod};
use maplint_formats::options::recovery::suggest_number;
use maplint_formats::spelling::{find_closest_match, format_suggestion};
use maplint_formats::text::{decode_lossy, format_excerpt};

use crate::rules::bitfighter::describe_rejection;
use crate::rules::prelude::*;

const NO_BREAK_SPACE: char = '\u{A0}';

pub(super) fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    for (statement, error) in level.iter_invalid_statements() {
        if context.taint().lacks_width(&statement) {
            continue;
        }
        match error {
            StatementError::NotANumber(token_index) => report_number(level, statement, token_index, sink),
            StatementError::UnknownWord(token_index) => report_word(&statement, &statement.tokens()[token_index], sink),
            _ => {}
        }
    }
}

fn report_number(level: &Level, statement: Statement, token_index: usize, sink: &mut FindingSink) {
    let number = InvalidNumber::new(level, statement, token_index);
    let severity = if number.is_rounding_error() { Severity::Warning } else { Severity::Error };
    let message = format_args!(
        "`{}` is misread, as {}: {}",
        number.excerpt,
        number.describe_cause(),
        number.describe_consequence()
    );
    sink.add_finding(severity, statement.get_token_span(number.token), message)
        .apply_if_some(number.suggest_replacement(), |finding, Replacement { span, text }| {
            finding.with_suggestion(span, Some(text))
        });
}

/// A token that is not a valid number, in a position where the game expects one.
struct InvalidNumber<'a> {
    level: &'a Level,
    statement: Statement<'a>,
    token_index: usize,
    token: &'a Token,
    /// The token's text, truncated for display.
    excerpt: String,
    /// The number at the start of `excerpt`.
    prefix: Prefix<f64>,
    /// The numeric parameter that the token is bound to. `None` if the game skips the token.
    parameter: Option<&'static Parameter>,
    /// Set if the token is a team's name, in the position of a team number.
    named_team: Option<i32>,
    /// Set if the token is a hexadecimal color, in a statement that takes a color.
    hex_color: Option<[u8; 3]>,
}

struct Replacement {
    span: Span,
    text: String,
}

impl<'a> InvalidNumber<'a> {
    fn new(level: &'a Level, statement: Statement<'a>, token_index: usize) -> Self {
        let token = &statement.tokens()[token_index];
        let excerpt = format_excerpt(&statement.get_token_text(token));
        let takes_color = statement.is(Class::Team) || statement.is(Class::TeamChange);
        let takes_team = token_index == 1
            && statement.parameters().first().is_some_and(|parameter| parameter.value_type == ParameterType::Team);
        Self {
            level,
            statement,
            token_index,
            token,
            prefix: strtod(excerpt.as_bytes()),
            parameter: statement.get_parameter(token).filter(|parameter| parameter.is_numeric()),
            named_team: if takes_team { find_team_by_name(level, &excerpt) } else { None },
            hex_color: if takes_color { parse_hex_color(excerpt.as_bytes()) } else { None },
            excerpt,
        }
    }

    /// Whether the whole token is a floating-point literal.
    fn is_float(&self) -> bool {
        self.prefix.length == self.excerpt.len()
    }

    /// Whether the parameter is written as `Name=value`.
    fn is_keyed(&self) -> bool {
        self.parameter.is_some_and(|parameter| parameter.slot == Slot::Keyed)
    }

    /// Whether the game only truncates a width or a delay to an integer, which affects no other argument.
    fn is_rounding_error(&self) -> bool {
        self.parameter.is_some_and(|parameter| parameter.value_type == ParameterType::Integer)
            && self.is_float()
            && self.prefix.value.abs() <= f64::from(i32::MAX)
            && self.token.value != 0.0
            && self.statement.is_accepted()
    }

    fn describe_cause(&self) -> &'static str {
        let excerpt = &self.excerpt;
        if self.named_team.is_some() {
            "teams go by number, not by name"
        } else if self.hex_color.is_some() {
            "a colour is three numbers from 0 to 1"
        } else if excerpt.contains(NO_BREAK_SPACE) {
            "it holds a no-break space"
        } else if excerpt.contains('#') || excerpt.contains("//") {
            "a level has no trailing comments"
        } else if excerpt.contains(',') {
            "a comma neither separates values nor marks decimals"
        } else if self.parameter.is_some() && self.is_float() && !(self.prefix.value as f32).is_finite() {
            "it is not finite"
        } else if self.parameter.is_some_and(Parameter::is_integer) && self.is_float() {
            let is_integral = self.prefix.value.fract() == 0.0;
            if is_integral { "it must be written in digits alone" } else { "it must be a whole number" }
        } else if excerpt.contains('=') && !self.is_keyed() {
            "an option cannot come in this place"
        } else {
            "it is not a number"
        }
    }

    fn describe_consequence(&self) -> String {
        if !self.statement.is_accepted() {
            return describe_rejection(&self.statement).into();
        }
        let Some(parameter) = self.parameter else { return "the game skips it and the later values shift".into() };
        if matches!(parameter.value_type, ParameterType::Points | ParameterType::Coordinate(_)) {
            format!("the game reads the coordinate as {}", format_f32(self.token.value))
        } else {
            format!("{} is {}", parameter.name, format_f32(parameter.clamp_value(self.token.value)))
        }
    }

    fn suggest_replacement(&self) -> Option<Replacement> {
        let Self { statement, excerpt, prefix, .. } = self;
        // A replacement that is derived from a truncated excerpt would lose text.
        if excerpt.ends_with('…') {
            return None;
        }
        let text = if let Some(team) = self.named_team {
            team.to_string()
        } else if let Some(color) = self.hex_color {
            color.map(|channel| format_rounded(f64::from(channel) / 255.0)).join(" ")
        } else if excerpt.contains(NO_BREAK_SPACE) {
            decode_lossy(&statement.get_token_text(self.token)).replace(NO_BREAK_SPACE, " ")
        } else if self.is_keyed() {
            suggest_keyed_argument(excerpt, self.parameter?)?
        } else if self.is_rounding_error() {
            format_f32(prefix.value.round())
        } else if excerpt.contains('=') {
            self.insert_default_argument()?
        } else if excerpt == "d" && statement.parameters().first().is_some_and(|parameter| parameter.is_dev_only) {
            "D".into()
        } else if excerpt.contains(',') && self.is_argument_missing() {
            return Some(self.replace_commas());
        } else if prefix.length > 0 && excerpt[prefix.length..].starts_with('-') && !statement.is_accepted() {
            // The space before a negative number is missing.
            format!("{} {}", &excerpt[..prefix.length], &excerpt[prefix.length..])
        } else {
            suggest_number(excerpt)?
        };
        Some(Replacement { span: statement.get_token_span(self.token), text })
    }

    /// Prepends the default of the positional parameter that an `AsteroidSpawn`'s keyed argument has displaced.
    fn insert_default_argument(&self) -> Option<String> {
        if !self.statement.is(Class::AsteroidSpawn) {
            return None;
        }
        Some(format!("{} {}", self.parameter?.default?, self.excerpt))
    }

    /// Whether the statement is short of a value. A comma is then a separator, and not a decimal mark.
    fn is_argument_missing(&self) -> bool {
        let statement = &self.statement;
        !statement.is_accepted()
            || statement.tokens().last().is_some_and(|last| statement.get_parameter(last).is_none())
    }

    /// Separates the values from this token to the end of the statement with single spaces.
    fn replace_commas(&self) -> Replacement {
        let span = self.statement.get_span_from(self.token_index);
        let arguments = self.level.text().decode_lossy(span);
        let values: Vec<&str> = arguments.split([',', ' ']).filter(|value| !value.is_empty()).collect();
        Replacement { span, text: values.join(" ") }
    }
}

fn find_team_by_name(level: &Level, name: &str) -> Option<i32> {
    (HOSTILE..level.teams.len() as i32).find(|&team| level.get_team_name(team).eq_ignore_ascii_case(name))
}

/// Corrects the key or the number of `argument`, which has the form `Name=value`.
fn suggest_keyed_argument(argument: &str, parameter: &Parameter) -> Option<String> {
    let (key, value) = argument.split_once('=')?;
    let corrected_key = find_closest_match(key, [parameter.name])?;
    let corrected = format!("{corrected_key}={}", suggest_number(value).as_deref().unwrap_or(value));
    (!corrected.eq_ignore_ascii_case(argument)).then_some(corrected)
}

fn report_word(statement: &Statement, token: &Token, sink: &mut FindingSink) {
    let span = statement.get_token_span(token);
    let excerpt = format_excerpt(&statement.get_token_text(token));
    let word = excerpt.split_once('=').map_or(excerpt.as_str(), |(key, _)| key);
    let known_words: Vec<&str> = statement.parameters().iter().flat_map(Parameter::words).copied().collect();

    let suggestion = if sink.is_full() { None } else { suggest_word(statement, &excerpt, &known_words) };
    let hint = if suggestion.is_none() && known_words.len() >= 2 {
        format!("; it takes {}", known_words.join(", "))
    } else {
        format_suggestion(suggestion.as_deref())
    };
    let cause = if known_words.contains(&word) { "is in the wrong place for" } else { "means nothing to" };
    let consequence = describe_word_consequence(statement, word);
    let severity = if statement.is_misparsed() { Severity::Error } else { Severity::Warning };
    sink.add_finding(severity, span, format_args!("`{excerpt}` {cause} {}, so {consequence}{hint}", statement.name()))
        .with_suggestion(span, suggestion);
}

/// Matches `argument` against `known_words`, or against the keys of `statement` if it has the form `Name=value`.
fn suggest_word(statement: &Statement, argument: &str, known_words: &[&str]) -> Option<String> {
    let suggestion = if let Some((key, value)) = argument.split_once('=') {
        let keyed_parameters = statement.parameters().iter().filter(|parameter| parameter.slot == Slot::Keyed);
        format!("{}={value}", find_closest_match(key, keyed_parameters.map(|parameter| parameter.name))?)
    } else {
        find_closest_match(argument, known_words.iter().copied())?.to_owned()
    };
    (suggestion != argument).then_some(suggestion)
}

fn describe_word_consequence(statement: &Statement, word: &str) -> &'static str {
    if !statement.is_accepted() {
        describe_rejection(statement)
    } else if statement.is(Class::Turret) && SHIP_WEAPONS.iter().any(|weapon| weapon.eq_ignore_ascii_case(word)) {
        "the turret has its default weapon"
    } else if statement.is(Class::FogOfWar) {
        "it means Default"
    } else {
        "the game ignores it"
    }
}
