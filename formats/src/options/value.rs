//! Parses the text of an option value as the game does.

use std::fmt;

use serde::Serialize;

use super::table::ValueType;
use crate::Target;
use crate::number::{Radix, format_f32, strtod, strtol};
use crate::text::decode_lossy;

/// The parsed value of an option.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// A boolean.
    Bool(bool),
    /// An integer, or a duration in frames.
    Int(i32),
    /// A floating-point number.
    Real(f64),
    /// The x and y coordinates of a block.
    Position(i32, i32),
    /// A lossily decoded string.
    Text(String),
}

impl Value {
    /// Returns the value of an `Int` or a `Real`.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(value) => Some(value.into()),
            Self::Real(value) => Some(value),
            _ => None,
        }
    }

    /// Whether the value is `no` or 0.
    pub fn is_off(&self) -> bool {
        *self == Self::Bool(false) || self.as_number() == Some(0.0)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => f.write_str(if *value { "yes" } else { "no" }),
            Self::Int(value) => write!(f, "{value}"),
            Self::Real(value) => f.write_str(&format_f32(*value)),
            Self::Position(x, y) => write!(f, "{x},{y}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// How completely the game parses the text of a value, ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ParseStatus {
    /// The entire text is consumed.
    Exact,
    /// The entire number is consumed, and only punctuation or a remark follows it.
    TrailingText,
    /// Only this many bytes are consumed, and the rest is ignored.
    Partial(usize),
    /// A leading zero selects base 8, which changes the value.
    Octal,
    /// The number exceeds 32 bits, or is infinite or NaN.
    Overflow,
    /// Parsing fails, so the game uses the default.
    Invalid,
}

/// The spellings of true, in any letter case.
pub const TRUE_WORDS: [&str; 3] = ["yes", "on", "true"];
/// The spellings of false, in any letter case.
pub const FALSE_WORDS: [&str; 3] = ["no", "off", "false"];

/// The result of a successful parse.
struct Parsed<T> {
    value: T,
    status: ParseStatus,
}

/// Parses `text` as `target` does. The value is `None` if the status is [`ParseStatus::Invalid`].
pub fn parse_value(text: &[u8], value_type: ValueType, target: Target) -> (Option<Value>, ParseStatus) {
    let parsed = match value_type {
        ValueType::Bool => parse_bool(text),
        ValueType::Int => {
            parse_integer(text).map(|Parsed { value, status }| Parsed { value: Value::Int(value), status })
        }
        ValueType::Real | ValueType::Seconds => parse_real(text, target),
        ValueType::Position => parse_position(text),
        ValueType::Text => {
            Some(Parsed { value: Value::Text(decode_lossy(text).into_owned()), status: ParseStatus::Exact })
        }
    };
    match parsed {
        Some(Parsed { value, status }) => (Some(value), status),
        None => (None, ParseStatus::Invalid),
    }
}

/// Classifies the part of `text` that follows a number of `number_length` bytes.
fn classify_suffix(text: &[u8], number_length: usize) -> ParseStatus {
    let (number, suffix) = text.split_at(number_length);
    match suffix.trim_ascii_end() {
        [] => ParseStatus::Exact,
        [b';' | b'.'] => ParseStatus::TrailingText,
        [b'.', fraction @ ..] if fraction.iter().all(|&byte| byte == b'0') && !number.contains(&b'.') => {
            ParseStatus::TrailingText
        }
        [b' ' | b'\t', remark @ ..] if !remark.iter().any(|byte| byte.is_ascii_digit() || *byte == b':') => {
            ParseStatus::TrailingText
        }
        _ => ParseStatus::Partial(number_length),
    }
}

fn parse_bool(text: &[u8]) -> Option<Parsed<Value>> {
    let matches_any = |words: [&str; 3]| words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()));
    let is_true = matches_any(TRUE_WORDS);
    (is_true || matches_any(FALSE_WORDS)).then_some(Parsed { value: Value::Bool(is_true), status: ParseStatus::Exact })
}

fn parse_integer(text: &[u8]) -> Option<Parsed<i32>> {
    let number = strtol(text, Radix::Detect);
    if number.length == 0 {
        return None;
    }
    let decimal = strtol(text, Radix::Ten);
    let status = if i32::try_from(number.value).is_err() {
        ParseStatus::Overflow
    } else if decimal.length >= number.length && decimal.value != number.value {
        ParseStatus::Octal
    } else {
        classify_suffix(text, number.length)
    };
    Some(Parsed { value: number.value as i32, status })
}

/// Parses a `double` for NG, and a `float` for 4.5.5.
fn parse_real(text: &[u8], target: Target) -> Option<Parsed<Value>> {
    let number = strtod(text);
    if number.length == 0 {
        return None;
    }
    let value = if target == Target::XpilotNg { number.value } else { f64::from(number.value as f32) };
    let status = if value.is_finite() { classify_suffix(text, number.length) } else { ParseStatus::Overflow };
    Some(Parsed { value: Value::Real(value), status })
}

fn parse_position(text: &[u8]) -> Option<Parsed<Value>> {
    let comma_offset = text.iter().position(|&byte| byte == b',')?;
    let x = parse_integer(&text[..comma_offset])?;
    let y = parse_integer(&text[comma_offset + 1..])?;
    let y_status = match y.status {
        ParseStatus::Partial(length) => ParseStatus::Partial(comma_offset + 1 + length),
        status => status,
    };
    Some(Parsed { value: Value::Position(x.value, y.value), status: x.status.max(y_status) })
}
