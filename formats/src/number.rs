//! Number parsing with the semantics of the C library, which uses the longest valid prefix, and number formatting.

use crate::text::is_space;

/// The length of `0x`.
const HEX_PREFIX_LENGTH: usize = 2;

/// The result of parsing a number at the start of a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prefix<T> {
    /// The number, or 0 if the text does not start with one.
    pub value: T,
    /// The number of bytes consumed, or 0 if the text does not start with a number.
    pub length: usize,
}

/// The `base` argument of [`strtol`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Radix {
    /// Decimal.
    Ten,
    /// Hexadecimal, with or without `0x`.
    Sixteen,
    /// Hexadecimal after `0x`, octal after a leading `0`, and otherwise decimal.
    Detect,
}

/// The white space and the optional sign before a number.
struct Sign {
    is_negative: bool,
    /// The offset of the first byte after the white space and the sign.
    end: usize,
}

fn parse_sign(text: &[u8]) -> Sign {
    let start = text.iter().take_while(|&&byte| is_space(byte)).count();
    match text.get(start) {
        Some(b'-') => Sign { is_negative: true, end: start + 1 },
        Some(b'+') => Sign { is_negative: false, end: start + 1 },
        _ => Sign { is_negative: false, end: start },
    }
}

/// Iterates over the values of the digits at the start of `text`.
fn iter_digits(text: &[u8], radix: u32) -> impl Iterator<Item = u32> {
    text.iter().map_while(move |&byte| char::from(byte).to_digit(radix))
}

/// C's `strtol` with a 64-bit `long`. The value saturates on overflow.
pub fn strtol(text: &[u8], base: Radix) -> Prefix<i64> {
    let sign = parse_sign(text);
    let mut digits_start = sign.end;
    let radix = match (&text[sign.end..], base) {
        (_, Radix::Ten) => 10,
        ([b'0', b'x' | b'X', digit, ..], _) if digit.is_ascii_hexdigit() => {
            digits_start += HEX_PREFIX_LENGTH;
            16
        }
        (_, Radix::Sixteen) => 16,
        ([b'0', ..], Radix::Detect) => 8,
        (_, Radix::Detect) => 10,
    };
    let mut value = 0_i64;
    let mut digit_count = 0;
    for digit in iter_digits(&text[digits_start..], radix).map(i64::from) {
        value = value.saturating_mul(radix.into()).saturating_add(if sign.is_negative { -digit } else { digit });
        digit_count += 1;
    }
    Prefix { value, length: if digit_count == 0 { 0 } else { digits_start + digit_count } }
}

/// C's `atoi`. Returns 0 if `text` does not start with a number, and the low 32 bits of one that overflows.
pub fn atoi(text: &[u8]) -> i32 {
    strtol(text, Radix::Ten).value as i32
}

/// C's `strtod`, and therefore also `atof`.
pub fn strtod(text: &[u8]) -> Prefix<f64> {
    let sign = parse_sign(text);
    let Some(Prefix { value, length: len }) = parse_unsigned_float(&text[sign.end..]) else {
        return Prefix { value: 0.0, length: 0 };
    };
    Prefix { value: if sign.is_negative { -value } else { value }, length: sign.end + len }
}

fn parse_unsigned_float(text: &[u8]) -> Option<Prefix<f64>> {
    match text {
        [b'+' | b'-', ..] => None,
        // If no digit follows `0x`, the number is the `0` alone.
        [b'0', b'x' | b'X', ..] => parse_hex_float(text).or(Some(Prefix { value: 0.0, length: 1 })),
        _ => fast_float2::parse_partial::<f64, _>(text).ok().map(|(value, len)| Prefix { value, length: len }),
    }
}

/// Parses a hexadecimal floating-point literal such as `0x1.8p3`. `text` must start with `0x`.
fn parse_hex_float(text: &[u8]) -> Option<Prefix<f64>> {
    let integer_digit_count = iter_digits(&text[HEX_PREFIX_LENGTH..], 16).count();
    let integer_end = HEX_PREFIX_LENGTH + integer_digit_count;
    let fraction_start = integer_end + usize::from(text.get(integer_end) == Some(&b'.'));
    let fraction_digit_count = iter_digits(&text[fraction_start..], 16).count();
    if integer_digit_count + fraction_digit_count == 0 {
        return None;
    }
    let digits = iter_digits(&text[HEX_PREFIX_LENGTH..], 16).chain(iter_digits(&text[fraction_start..], 16));
    let mantissa = digits.fold(0.0, |sum, digit| sum * 16.0 + f64::from(digit));
    let mut len = fraction_start + fraction_digit_count;
    let mut exponent = -4.0 * fraction_digit_count as f64;
    if let [b'p' | b'P', rest @ ..] = &text[len..]
        && let power @ Prefix { length: 1.., .. } = strtol(rest, Radix::Ten)
        && !is_space(rest[0])
    {
        exponent += power.value as f64;
        len += 1 + power.length;
    }
    Some(Prefix { value: mantissa * exponent.exp2(), length: len })
}

/// Formats `value` with the precision of an `f32`. Only magnitudes under 1e-6 or from 1e12 up have an exponent.
pub fn format_f32(value: f64) -> String {
    if value.abs() >= 1e12 || (value != 0.0 && value.abs() < 1e-6) {
        format!("{:e}", value as f32)
    } else if value.fract() == 0.0 {
        format!("{}", value as i64)
    } else {
        format!("{}", value as f32)
    }
}

/// Formats a computed length or coordinate with at most two decimal places.
pub fn format_rounded(value: f64) -> String {
    format_f32((value * 100.0).round() / 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strtol_parses_the_longest_integer_prefix() {
        for (text, value, len) in
            [("010", 8, 3), ("08", 0, 1), ("0x10", 16, 4), ("0x", 0, 1), (" +4px", 4, 3), ("-3.9", -3, 2), ("-", 0, 0)]
        {
            assert_eq!(strtol(text.as_bytes(), Radix::Detect), Prefix { value, length: len }, "{text}");
        }
        assert_eq!(atoi(b"4294967396"), 100);
        assert_eq!(atoi(b"99999999999999999999999"), -1);
    }

    #[test]
    fn strtod_parses_the_longest_float_prefix() {
        for (text, value, len) in [
            (".5e2kg", 50.0, 4),
            ("-0,5", 0.0, 2),
            ("1e", 1.0, 1),
            ("0x1.8p1", 3.0, 7),
            ("0xg", 0.0, 1),
            ("--1", 0.0, 0),
            ("INFinity", f64::INFINITY, 8),
        ] {
            assert_eq!(strtod(text.as_bytes()), Prefix { value, length: len }, "{text}");
        }
    }
}
