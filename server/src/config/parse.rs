//! Converts the TOML of `maplint.toml` to a [`ConfigFile`]. Each error names the key and the values that it accepts.

use std::fmt::Display;

use maplint_formats::text::escape_control_chars;
use maplint_formats::{Target, spelling};
use maplint_rules::{Rule, Severity};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::file::{ConfigFile, Override, RULE_LEVELS, Rules, SEVERITIES, Targets, get_level_name, validate_targets};
use super::patterns::{Pattern, Patterns};

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

const TOP_LEVEL_KEYS: [&str; 5] = ["targets", "exclude", "fail-on", "rules", "overrides"];

/// A syntax error or an invalid setting.
pub struct ParseError {
    /// The byte offset of the error in the source.
    pub offset: usize,
    pub message: String,
}

impl ParseError {
    fn new<T>(item: &Spanned<T>, message: impl Display) -> Self {
        Self { offset: item.span().start, message: escape_control_chars(&message.to_string()).into_owned() }
    }

    fn from_wrong_type(value: &Value, subject: &str, expected: &str) -> Self {
        let actual = match value.get_ref() {
            DeValue::String(text) => format!("the string \"{text}\""),
            DeValue::Boolean(flag) => format!("`{flag}`"),
            DeValue::Integer(_) | DeValue::Float(_) => "a number".into(),
            DeValue::Datetime(_) => "a date or time".into(),
            DeValue::Array(_) => "an array".into(),
            DeValue::Table(_) => "a table".into(),
        };
        Self::new(value, format!("{subject} must be {expected}, not {actual}"))
    }

    fn from_unknown_key(key: &Key, known_keys: &[&str]) -> Self {
        let hint = match spelling::find_closest_match(key.get_ref(), known_keys.iter().copied()) {
            Some(suggestion) => format!("did you mean `{suggestion}`?"),
            None if Rule::parse(key.get_ref()).is_ok() => "the level of a rule belongs in a `rules` table".into(),
            None => format!("the keys are {}", known_keys.join(", ")),
        };
        Self::new(key, format!("unknown key `{}`; {hint}", key.get_ref()))
    }
}

/// Parses the text of a `maplint.toml`.
pub fn parse_config(source: &str) -> Result<ConfigFile, ParseError> {
    let table = DeTable::parse(source).map_err(|error| ParseError {
        offset: error.span().map_or(0, |span| span.start),
        message: error.message().into(),
    })?;
    let mut config = ConfigFile::default();
    for (key, value) in table.get_ref() {
        match key.get_ref().as_ref() {
            "targets" => config.targets = parse_targets(value)?,
            "exclude" => config.exclude = parse_patterns(value, "`exclude`")?,
            "fail-on" => config.fail_on = Some(parse_choice(value, "`fail-on`", &SEVERITIES, Severity::name)?),
            "rules" => config.rules = parse_rules(value)?,
            "overrides" => {
                let entries = expect_array(value, "`overrides`", "an array of tables, each headed `[[overrides]]`")?;
                config.overrides = entries.iter().map(parse_override).collect::<Result<_, _>>()?;
            }
            _ => return Err(ParseError::from_unknown_key(key, &TOP_LEVEL_KEYS)),
        }
    }
    Ok(config)
}

fn parse_targets(value: &Value) -> Result<Targets, ParseError> {
    let choices = format_choices(&Target::ALL.map(Target::name));
    let mut targets = Vec::new();
    for element in expect_array(value, "`targets`", &format!("an array of {choices}"))? {
        let name = expect_string(element, "each element of `targets`", &choices)?;
        targets.push(name.parse().map_err(|message| ParseError::new(element, message))?);
    }
    validate_targets(&targets).map_err(|message| ParseError::new(value, message))?;
    Ok(Targets(targets))
}

fn parse_patterns(value: &Value, subject: &str) -> Result<Patterns, ParseError> {
    let mut patterns = Vec::new();
    for element in expect_array(value, subject, "an array of patterns, such as [\"attic/**\"]")? {
        let text = expect_string(element, &format!("each element of {subject}"), "a pattern, such as \"attic/**\"")?;
        let pattern = Pattern::parse(text)
            .map_err(|error| ParseError::new(element, format!("invalid glob `{text}`: {}", error.kind())))?;
        patterns.push(pattern);
    }
    Patterns::new(patterns).map_err(|error| ParseError::new(value, error))
}

fn parse_rules(value: &Value) -> Result<Rules, ParseError> {
    let mut rules = Rules::default();
    for (name, level) in expect_table(value, "`rules`", "a table, such as { arena-leak = \"off\" }")? {
        let rule = Rule::parse(name.get_ref()).map_err(|message| ParseError::new(name, message))?;
        rules.0.insert(rule.name, parse_choice(level, &format!("`{}`", rule.name), &RULE_LEVELS, get_level_name)?);
    }
    Ok(rules)
}

fn parse_override(entry: &Value) -> Result<Override, ParseError> {
    let mut files = None;
    let mut rules = None;
    for (key, value) in expect_table(entry, "each element of `overrides`", "a table with `files` and `rules`")? {
        match key.get_ref().as_ref() {
            "files" => files = Some(parse_patterns(value, "`files`")?),
            "rules" => rules = Some(parse_rules(value)?),
            _ => return Err(ParseError::from_unknown_key(key, &["files", "rules"])),
        }
    }
    let build_missing_key_error =
        |key| ParseError::new(entry, format!("this element of `overrides` lacks the key `{key}`"));
    Ok(Override {
        files: files.ok_or_else(|| build_missing_key_error("files"))?,
        rules: rules.ok_or_else(|| build_missing_key_error("rules"))?,
    })
}

/// Returns the element of `choices` whose name is `value`. `subject` identifies the key in error messages.
fn parse_choice<T: Copy>(
    value: &Value,
    subject: &str,
    choices: &[T],
    get_name: fn(T) -> &'static str,
) -> Result<T, ParseError> {
    let names: Vec<&str> = choices.iter().map(|&choice| get_name(choice)).collect();
    let expected = format_choices(&names);
    let text = expect_string(value, subject, &expected)?;
    if let Some(&choice) = choices.iter().find(|&&choice| get_name(choice) == text) {
        return Ok(choice);
    }
    let hint = match spelling::find_closest_match(text, names) {
        Some(suggestion) => format!("did you mean `{suggestion}`?"),
        None => format!("{subject} must be {expected}"),
    };
    Err(ParseError::new(value, format!("unknown value `{text}`; {hint}")))
}

/// Returns `"a", "b" or "c"`.
fn format_choices(names: &[&str]) -> String {
    let Some((last, others)) = names.split_last() else { return String::new() };
    format!("\"{}\" or \"{last}\"", others.join("\", \""))
}

fn expect_string<'a>(value: &'a Value, subject: &str, expected: &str) -> Result<&'a str, ParseError> {
    value.get_ref().as_str().ok_or_else(|| ParseError::from_wrong_type(value, subject, expected))
}

fn expect_array<'a, 'i>(value: &'a Value<'i>, subject: &str, expected: &str) -> Result<&'a [Value<'i>], ParseError> {
    match value.get_ref() {
        DeValue::Array(array) => Ok(array),
        _ => Err(ParseError::from_wrong_type(value, subject, expected)),
    }
}

fn expect_table<'a, 'i>(value: &'a Value<'i>, subject: &str, expected: &str) -> Result<&'a DeTable<'i>, ParseError> {
    value.get_ref().as_table().ok_or_else(|| ParseError::from_wrong_type(value, subject, expected))
}
