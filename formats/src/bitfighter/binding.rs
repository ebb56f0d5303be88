//! Binds the tokens of a line to the parameters of its directive, as the game does.

use std::hash::{BuildHasher, Hash, Hasher};

use super::directives::{Class, Directive, SHIP_WEAPONS, SHORT_NEXUS};
use super::parameters::{Parameter, ParameterType, Slot};
use super::tokens::Token;
use super::{MAX_POINTS, ParameterId};
use crate::Target;

/// The number of values that a zone keeps: a team or slip factor, and its coordinates.
const MAX_ZONE_VALUE_COUNT: usize = 2 * MAX_POINTS + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Binding {
    pub(super) parameters: &'static [Parameter],
    /// How many arguments the game counts.
    pub(super) argument_count: usize,
    /// Whether the game accepts `argument_count`. Otherwise it discards the arguments.
    pub(super) is_accepted: bool,
    /// A hash that is equal for lines that load the same object, for any direction and first point of an outline.
    pub(super) fingerprint: u64,
}

impl Binding {
    /// Returns the parameter that `token` is bound to.
    pub(super) fn get_parameter(&self, token: &Token) -> Option<&'static Parameter> {
        token.parameter.map(|index| &self.parameters[usize::from(index)])
    }
}

pub(super) struct Binder<'a> {
    pub(super) line: &'a [u8],
    pub(super) target: Target,
    pub(super) directive: &'static Directive,
}

impl Binder<'_> {
    pub(super) fn is_non_positional(&self, token: &Token) -> bool {
        self.directive.has_non_positional_words
            && token.text(self.line, self.target).first().is_some_and(u8::is_ascii_alphabetic)
    }

    /// Sets the parameter and the numeric value of each token in `arguments`.
    pub(super) fn bind_arguments(&self, arguments: &mut [Token]) -> Binding {
        let directive = self.directive;
        for token in arguments.iter_mut() {
            token.parameter = None;
        }
        let positional_count = arguments.iter().filter(|token| !self.is_non_positional(token)).count();
        let is_short_nexus = directive.class == Class::NexusZone && (2..=4).contains(&positional_count);
        let parameters = if is_short_nexus { &SHORT_NEXUS[..positional_count / 2 * 2] } else { directive.parameters };
        let argument_count = self.bind_positional_arguments(arguments, parameters, positional_count);
        for (index, parameter) in parameters.iter().enumerate() {
            if matches!(parameter.slot, Slot::Anywhere | Slot::Keyed) {
                for token in arguments.iter_mut().filter(|token| token.parameter.is_none()) {
                    self.bind_option(token, index, parameter);
                }
            }
        }
        let is_accepted = is_short_nexus
            || argument_count == directive.min_argument_count
            || (argument_count > directive.min_argument_count && !directive.has_exact_argument_count);
        let fingerprint = self.compute_fingerprint(arguments, parameters, is_accepted);
        Binding { parameters, argument_count, is_accepted, fingerprint }
    }

    /// Binds the `positional_count` positional tokens in order, and returns the argument count that the game checks.
    fn bind_positional_arguments(
        &self,
        arguments: &mut [Token],
        parameters: &[Parameter],
        positional_count: usize,
    ) -> usize {
        let mut argument_count = positional_count;
        let mut remaining_count =
            if self.directive.is_zone() { positional_count.min(MAX_ZONE_VALUE_COUNT) } else { positional_count };
        let mut tokens = arguments.iter_mut().filter(|token| !self.is_non_positional(token)).peekable();
        for (index, parameter) in parameters.iter().enumerate() {
            let is_marker = |token: &Token| parameter.find_word(&token.text(self.line, self.target)).is_some();
            let token_count = match parameter.slot {
                _ if parameter.is_dev_only && self.target == Target::Bitfighter022 => 0,
                Slot::Required | Slot::Optional => 1,
                Slot::Last => usize::from(remaining_count == 1),
                Slot::WhenOdd => remaining_count % 2,
                Slot::Marker => usize::from(tokens.peek().is_some_and(|token| is_marker(token))),
                Slot::Rest if parameter.value_type == ParameterType::Points => remaining_count / 2 * 2,
                Slot::Rest => remaining_count,
                Slot::Anywhere | Slot::Keyed => 0,
            };
            for token in tokens.by_ref().take(token_count.min(remaining_count)) {
                token.parameter = Some(index as u8);
                if parameter.is_numeric() {
                    token.parse_number(&token.text(self.line, self.target), parameter.is_integer());
                }
            }
            remaining_count = remaining_count.saturating_sub(token_count);
            // The game removes the destructible flag before it counts the arguments.
            if parameter.is_dev_only {
                argument_count -= token_count;
            }
        }
        argument_count
    }

    fn bind_option(&self, token: &mut Token, index: usize, parameter: &Parameter) {
        let text = token.text(self.line, self.target);
        if parameter.slot == Slot::Anywhere {
            let is_weapon = parameter.id == ParameterId::Weapon;
            let word = if is_weapon { text.strip_prefix(b"W=").unwrap_or(&text) } else { &text };
            if parameter.find_word(word).is_some()
                || (is_weapon && SHIP_WEAPONS.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes())))
            {
                token.parameter = Some(index as u8);
            }
        } else if let Some(value) = find_keyed_value(&text, parameter) {
            token.parameter = Some(index as u8);
            token.parse_number(value, parameter.is_integer());
        }
    }

    fn compute_fingerprint(&self, arguments: &[Token], parameters: &[Parameter], is_accepted: bool) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        (self.directive.class, is_accepted).hash(&mut hasher);
        if !is_accepted {
            return hasher.finish();
        }
        let is_in_point_list = |token: &&Token| {
            token.parameter.is_some_and(|index| parameters[usize::from(index)].value_type == ParameterType::Points)
        };
        let coordinates = arguments.iter().filter(is_in_point_list).map(|token| token.value);
        hash_edges(coordinates, self.directive.is_polygon()).hash(&mut hasher);
        for token in arguments.iter().filter(|token| !is_in_point_list(token)) {
            let Some(index) = token.parameter else { continue };
            let parameter = &parameters[usize::from(index)];
            let value = parameter.clamp_value(token.value);
            if !parameter.is_numeric() {
                let text = token.text(self.line, self.target);
                match parameter.words() {
                    [] => (index, text).hash(&mut hasher),
                    _ => parameter
                        .find_word(text.strip_prefix(b"W=").unwrap_or(&text))
                        .into_iter()
                        .for_each(|word| word.hash(&mut hasher)),
                }
            } else if parameter.default != Some(value) {
                // Adding zero turns -0 into 0.
                (index, (value + 0.0).to_bits()).hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

/// Hashes the undirected edges between the points in `coordinates`, in any order. `is_closed` adds the closing edge.
fn hash_edges(mut coordinates: impl Iterator<Item = f64>, is_closed: bool) -> u64 {
    let state = foldhash::quality::FixedState::default();
    // Adding zero turns -0 into 0.
    let mut read_bits = || Some((coordinates.next()? + 0.0).to_bits());
    let mut points = std::iter::from_fn(|| Some((read_bits()?, read_bits()?)));
    let hash_edge = |start: (u64, u64), end: (u64, u64)| state.hash_one((start.min(end), start.max(end)));
    let Some(first) = points.next() else { return 0 };
    let mut last = first;
    let mut sum: u64 = 0;
    for point in points {
        sum = sum.wrapping_add(hash_edge(last, point));
        last = point;
    }
    if is_closed && last != first { sum.wrapping_add(hash_edge(last, first)) } else { sum }
}

/// Returns the text after `Name=`, or after the legacy prefix `R` of `Rotate=`.
pub(super) fn find_keyed_value<'a>(text: &'a [u8], parameter: &Parameter) -> Option<&'a [u8]> {
    match text.split_at_checked(parameter.name.len()) {
        Some((name, [b'=', value @ ..])) if name.eq_ignore_ascii_case(parameter.name.as_bytes()) => Some(value),
        _ if parameter.id == ParameterId::Rotate => text.strip_prefix(b"R"),
        _ => None,
    }
}
