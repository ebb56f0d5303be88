//! Splits a line into tokens. The two versions of the game differ in how they treat quotes.

use std::borrow::Cow;

use crate::number::{Prefix, Radix, strtod, strtol};
use crate::text::is_space;
use crate::{Span, Target};

/// How much of a token the game reads as a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Digits {
    /// The whole token.
    #[default]
    All,
    /// Only a prefix.
    Some,
    /// Nothing, so the value is 0.
    None,
}

/// A keyword or an argument.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Token {
    start: u32,
    end: u32,
    /// Whether the token contains a `"`.
    pub has_quotes: bool,
    /// An index into the statement's parameters. `None` for the keyword and whatever the game ignores.
    pub(super) parameter: Option<u8>,
    /// For a numeric parameter, the number that the game reads, before any scale or limit.
    pub value: f64,
    /// How much of the token was parsed into `value`.
    pub digits: Digits,
}

impl Token {
    /// The span relative to the start of the line.
    pub(super) fn span(&self) -> Span {
        Span::new(self.start as usize, self.end as usize)
    }

    /// The token without its quotes.
    pub(super) fn text<'a>(&self, line: &'a [u8], target: Target) -> Cow<'a, [u8]> {
        let raw = &line[self.span().range()];
        if !self.has_quotes {
            return raw.into();
        }
        if target == Target::Bitfighter022 {
            let leading_count = raw.iter().take_while(|&&byte| byte == b'"').count();
            let trailing_count = if leading_count == 0 {
                0
            } else {
                raw[leading_count..].iter().rev().take_while(|&&byte| byte == b'"').count()
            };
            return raw[leading_count..raw.len() - trailing_count].into();
        }
        let mut text = Vec::new();
        let mut is_quoted = false;
        let mut bytes = raw.iter().copied().peekable();
        while let Some(byte) = bytes.next() {
            if byte != b'"' || (is_quoted && bytes.next_if_eq(&b'"').is_some()) {
                text.push(byte);
            } else {
                is_quoted = !is_quoted;
            }
        }
        text.into()
    }

    pub(super) fn parse_number(&mut self, text: &[u8], is_integer: bool) {
        let Prefix { value, length: len } = if is_integer {
            let integer = strtol(text, Radix::Ten);
            Prefix { value: f64::from(integer.value as i32), length: integer.length }
        } else {
            strtod(text)
        };
        // The level editor writes some whole numbers as `50.000`.
        let is_whole = || is_integer && text[len] == b'.' && text[len + 1..].iter().all(|&byte| byte == b'0');
        self.value = value;
        self.digits = match len {
            0 => Digits::None,
            _ if len == text.len() || is_whole() => Digits::All,
            _ => Digits::Some,
        };
    }
}

/// Splits `line` from `start_offset`, which skips a byte-order mark. A NUL ends the line.
pub(super) fn split_tokens(line: &[u8], start_offset: usize, target: Target) -> Vec<Token> {
    let line = &line[..memchr::memchr(0, line).unwrap_or(line.len())];
    let has_quotes = memchr::memchr(b'"', line).is_some();
    let mut tokens = Vec::with_capacity(if line.len() > start_offset {
        memchr::memchr_iter(b' ', line).count().min(256) + 1
    } else {
        0
    });
    let mut end = start_offset;
    while let Some(start) = line[end..].iter().position(|&byte| !is_space(byte)).map(|skipped| end + skipped) {
        let mut is_quoted = false;
        let quotes_toggle = has_quotes && target != Target::Bitfighter022;
        let ends_token = |&byte: &u8| {
            is_quoted ^= quotes_toggle && byte == b'"';
            !is_quoted && is_space(byte)
        };
        end = line[start..].iter().position(ends_token).map_or(line.len(), |len| start + len);
        if !quotes_toggle && line[start] == b'"' && line[end - 1] != b'"' {
            end = memchr::memchr(b'"', &line[end..]).map_or(line.len(), |index| end + index + 1);
        }
        let has_quotes = has_quotes && line[start..end].contains(&b'"');
        tokens.push(Token { start: start as u32, end: end as u32, has_quotes, ..Token::default() });
    }
    tokens
}

/// Returns the unquoted text of each token of `line`, as `target` splits it.
pub fn split_words(line: &[u8], target: Target) -> Vec<Vec<u8>> {
    split_tokens(line, 0, target).iter().map(|token| token.text(line, target).into_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_words(line: &str, target: Target, expected: &[&str]) {
        let expected: Vec<&[u8]> = expected.iter().map(|word| word.as_bytes()).collect();
        assert_eq!(split_words(line.as_bytes(), target), expected, "{line}");
    }

    #[test]
    fn release_022_has_no_escapes() {
        assert_words(r#""The ""Big"" One""#, Target::Bitfighter022, &["The ", "Big", "One\""]);
        assert_words(r#""a""b" "" " Red""#, Target::Bitfighter022, &["a\"\"b", "", "", "Red\""]);
        assert_words(r#""one two"three 6" nails"#, Target::Bitfighter022, &["one two", "three", "6\"", "nails"]);
    }

    #[test]
    fn the_development_version_toggles_quoting() {
        assert_words(r#""The ""Big"" One""#, Target::BitfighterDev, &["The \"Big\" One"]);
        assert_words(r#"" one two"three "" 6" nails"#, Target::BitfighterDev, &[" one twothree", "", "6 nails"]);
    }
}
