//! The descriptions of a directive's parameters.

use super::ParameterId;

/// The axis of a coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Grows to the right.
    X,
    /// Grows downwards.
    Y,
}

/// The type of a parameter's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterType {
    /// A team number.
    Team,
    /// One coordinate of a point.
    Coordinate(Axis),
    /// Pairs of coordinates.
    Points,
    /// A decimal integer.
    Integer,
    /// A floating-point number.
    Real,
    /// Arbitrary text.
    Text,
    /// One of these words.
    Word(&'static [&'static str]),
}

/// How the game finds an argument on its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// The next token, which must exist.
    Required,
    /// The next token, if there is one.
    Optional,
    /// The next token, but only if it is the last one.
    Last,
    /// The next token, but only if an odd number of them is left.
    WhenOdd,
    /// The next token, but only if it equals the parameter's word.
    Marker,
    /// All remaining tokens.
    Rest,
    /// One of its words, anywhere on the line.
    Anywhere,
    /// `Name=value`, anywhere on the line.
    Keyed,
}

/// The valid range of a numeric parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The inclusive lower bound.
    pub min: f64,
    /// The inclusive upper bound.
    pub max: f64,
    /// Whether the game clamps the value to the range. Otherwise it uses the written value.
    pub is_clamped: bool,
}

/// One parameter of a directive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter {
    /// The key for lookups.
    pub id: ParameterId,
    /// The display name.
    pub name: &'static str,
    /// The type of the value.
    pub value_type: ParameterType,
    /// How a token is bound to the parameter.
    pub slot: Slot,
    /// The value that applies if the argument is omitted.
    pub default: Option<f64>,
    /// The valid range, if there is one.
    pub limits: Option<Limits>,
    /// The effect of the value 0, where that is rarely intended.
    pub zero_meaning: Option<&'static str>,
    /// Whether words match case-insensitively.
    pub ignores_case: bool,
    /// Whether release 022 lacks the parameter.
    pub is_dev_only: bool,
    /// The text for hovers and the reference.
    pub description: &'static str,
}

impl Parameter {
    pub(super) const fn new(id: ParameterId, value_type: ParameterType, description: &'static str) -> Self {
        let slot = if matches!(value_type, ParameterType::Points) { Slot::Rest } else { Slot::Required };
        Self {
            id,
            name: id.name(),
            value_type,
            slot,
            default: None,
            limits: None,
            zero_meaning: None,
            ignores_case: false,
            is_dev_only: false,
            description,
        }
    }

    pub(super) const fn with_id(self, id: ParameterId) -> Self {
        Self { id, name: id.name(), ..self }
    }

    pub(super) const fn with_slot(self, slot: Slot) -> Self {
        Self { slot, ..self }
    }

    pub(super) const fn with_default(self, default: f64) -> Self {
        let slot = if matches!(self.slot, Slot::Required) { Slot::Optional } else { self.slot };
        Self { slot, default: Some(default), ..self }
    }

    pub(super) const fn with_clamped_range(self, min: f64, max: f64) -> Self {
        Self { limits: Some(Limits { min, max, is_clamped: true }), ..self }
    }

    pub(super) const fn with_expected_range(self, min: f64, max: f64) -> Self {
        Self { limits: Some(Limits { min, max, is_clamped: false }), ..self }
    }

    pub(super) const fn with_zero_meaning(self, zero_meaning: &'static str) -> Self {
        Self { zero_meaning: Some(zero_meaning), ..self }
    }

    pub(super) const fn with_any_case(self) -> Self {
        Self { ignores_case: true, ..self }
    }

    pub(super) const fn with_dev_only(self) -> Self {
        Self { is_dev_only: true, ..self }
    }

    /// Whether the game parses the argument as a number.
    pub const fn is_numeric(&self) -> bool {
        !matches!(self.value_type, ParameterType::Text | ParameterType::Word(_))
    }

    /// Whether the game parses the argument as an integer.
    pub const fn is_integer(&self) -> bool {
        matches!(self.value_type, ParameterType::Team | ParameterType::Integer)
    }

    /// The accepted words of a [`ParameterType::Word`] parameter. Empty for other types.
    pub const fn words(&self) -> &'static [&'static str] {
        match self.value_type {
            ParameterType::Word(words) => words,
            _ => &[],
        }
    }

    /// Returns the canonical spelling of the word that matches `text`.
    pub fn find_word(&self, text: &[u8]) -> Option<&'static str> {
        let matches = |word: &&str| {
            if self.ignores_case { text.eq_ignore_ascii_case(word.as_bytes()) } else { text == word.as_bytes() }
        };
        self.words().iter().copied().find(matches)
    }

    /// Like [`Self::find_word`], but accepts the legacy `W=` prefix on a [`Slot::Anywhere`] parameter.
    pub(super) fn find_argument_word(&self, text: &[u8]) -> Option<&'static str> {
        match text.strip_prefix(b"W=") {
            Some(word) if self.slot == Slot::Anywhere => self.find_word(word),
            _ => self.find_word(text),
        }
    }

    /// Returns the value that the game stores for the written `value`.
    pub fn clamp_value(&self, value: f64) -> f64 {
        let Some(Limits { min, max, is_clamped: true }) = self.limits else { return value };
        let value = match self.id {
            // The game stores these two as unsigned integers, the first in 16 bits.
            ParameterId::Speed => value.rem_euclid(65536.0),
            ParameterId::Rotation if value < 0.0 => max,
            _ => value,
        };
        value.clamp(min, max)
    }

    /// Formats the parameter for a signature: `team`, `[heal]`, `[Size=n]` or `x y …`.
    pub fn format_label(&self) -> String {
        match (self.slot, self.value_type) {
            (_, ParameterType::Points) => "x y …".into(),
            (Slot::Required, _) => self.name.into(),
            (Slot::Rest, _) => format!("{}…", self.name),
            (Slot::Keyed, _) => format!("[{}=n]", self.name),
            _ => format!("[{}]", self.name),
        }
    }
}
