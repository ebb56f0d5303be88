//! Infers the intended value from option text that the game misparses.

use super::value::{FALSE_WORDS, TRUE_WORDS, parse_value};
use super::{OptionInfo, Options, ParseStatus, Setting, ValueType};
use crate::number::{format_f32, strtod};
use crate::spelling::find_closest_match;
use crate::text::decode_lossy;

impl Options {
    /// Returns the likely intended text of `setting`, or `None` if it parses fully or has no likely correction.
    pub fn suggest_value(&self, setting: &Setting) -> Option<String> {
        let (_, variant) = setting.name.resolve_in_target(self.target)?;
        let text = decode_lossy(&setting.text);
        match self.get_parse_status(setting) {
            ParseStatus::Exact | ParseStatus::TrailingText => None,
            ParseStatus::Octal => text.parse::<i32>().ok().map(|number| number.to_string()),
            _ => match variant.value_type {
                ValueType::Bool => suggest_bool(&text).map(String::from),
                ValueType::Int => suggest_integer(&text),
                ValueType::Position => suggest_position(&text),
                _ => suggest_number(&text).or_else(|| suggest_zero(&text)),
            },
        }
    }

    /// Whether `setting` is misparsed, so that the effective value of its option is not the intended one.
    pub fn is_misparsed(&self, setting: &Setting) -> bool {
        let Some((option, _)) = setting.name.resolve_in_target(self.target) else { return false };
        let is_intended = |suggestion: String| self.has_value(option, suggestion.as_bytes());
        self.get_parse_status(setting) > ParseStatus::TrailingText
            && !self.suggest_value(setting).is_some_and(is_intended)
    }

    /// Whether `option`, before clamping, has the value that `text` parses to.
    pub fn has_value(&self, option: &OptionInfo, text: &[u8]) -> bool {
        let Some(variant) = option.get_variant(self.target) else { return false };
        parse_value(text, variant.value_type, self.target).0 == self.get_unclamped_value(option)
    }
}

/// Corrects common typos in a number: quotes, a decimal comma, a Unicode minus, or `O` and `l` for digits.
pub fn suggest_number(text: &str) -> Option<String> {
    let normalized = text
        .trim_matches(['"', '\'', '\u{201C}', '\u{201D}', ',', ';', ':', '=', ' ', '(', ')'])
        .replace(['\u{2212}', '\u{2013}'], "-");
    let has_digit = normalized.contains(|character: char| character.is_ascii_digit());
    let has_thousands_separator = normalized
        .rsplit_once(',')
        .is_some_and(|(prefix, suffix)| suffix.len() == 3 && !prefix.trim_start_matches('-').starts_with('0'));
    let normalized = if has_thousands_separator { normalized } else { normalized.replace(',', ".") };
    let corrected = normalized.replace(['O', 'o'], "0").replace('l', "1").replace("..", ".").replace("--", "-");
    (has_digit && corrected != text && strtod(corrected.as_bytes()).length == corrected.len()).then_some(corrected)
}

fn suggest_integer(text: &str) -> Option<String> {
    let real = strtod(text.as_bytes());
    if real.length > 0 && real.length == text.len() && f64::from(real.value as i32) == real.value {
        return Some(format_f32(real.value));
    }
    suggest_number(text).filter(|number| !number.contains('.')).or_else(|| suggest_zero(text))
}

/// Returns `0` if `text` is one of [`FALSE_WORDS`].
fn suggest_zero(text: &str) -> Option<String> {
    FALSE_WORDS.iter().any(|word| text.eq_ignore_ascii_case(word)).then(|| "0".into())
}

fn suggest_bool(text: &str) -> Option<&'static str> {
    let word =
        text.trim_matches(|character: char| !character.is_ascii_alphanumeric()).split(' ').next()?.to_ascii_lowercase();
    match word.as_str() {
        "1" | "y" | "t" | "ye" | "enabled" => Some("yes"),
        "0" | "n" | "f" | "none" | "disabled" => Some("no"),
        "o" => None,
        _ => find_closest_match(&word, TRUE_WORDS.into_iter().chain(FALSE_WORDS)),
    }
}

fn suggest_position(text: &str) -> Option<String> {
    let coordinates: Vec<&str> = text.split([' ', ';', '.']).filter(|part| !part.is_empty()).collect();
    (coordinates.len() == 2).then(|| coordinates.join(","))
}
