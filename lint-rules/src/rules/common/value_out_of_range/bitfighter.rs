//! Arguments of a level's statements that are outside the limits of their parameters.

use maplint_formats::bitfighter::edit::set_argument;
use maplint_formats::bitfighter::parameters::{Limits, Parameter};
use maplint_formats::bitfighter::tokens::Token;
use maplint_formats::bitfighter::{Class, Level, ParameterId, Statement};
use maplint_formats::number::format_f32;

use crate::rules::prelude::*;

/// The first out-of-range argument of a statement.
#[derive(Clone, Copy)]
struct Violation<'a> {
    statement: Statement<'a>,
    token: &'a Token,
    parameter: &'static Parameter,
    limits: Limits,
}

/// Violations with the same key are reported as one finding.
#[derive(PartialEq, Eq, Hash)]
struct GroupKey {
    directive_name: &'static str,
    parameter_id: ParameterId,
    value_bits: u64,
    /// Set for a color, because each has its own finding.
    line: Option<usize>,
}

impl<'a> Violation<'a> {
    fn find(statement: Statement<'a>) -> Option<Self> {
        statement.arguments().find_map(|(token, parameter)| {
            let limits = parameter.limits?;
            (!(limits.min..=limits.max).contains(&token.value)).then_some(Self { statement, token, parameter, limits })
        })
    }

    fn is_color(&self) -> bool {
        self.statement.is(Class::Team) || self.statement.is(Class::TeamChange)
    }

    fn get_group_key(&self) -> GroupKey {
        GroupKey {
            directive_name: self.statement.name(),
            parameter_id: self.parameter.id,
            value_bits: self.token.value.to_bits(),
            line: self.is_color().then_some(self.statement.line),
        }
    }

    fn get_token_span(&self) -> Span {
        self.statement.get_token_span(self.token)
    }

    /// Returns the span of the token without the `Name=` of a keyed argument.
    fn get_value_span(&self) -> Span {
        let span = self.get_token_span();
        let key_length = memchr::memchr(b'=', &self.statement.get_token_text(self.token)).map_or(0, |index| index + 1);
        if self.token.has_quotes { span } else { Span::new(span.start + key_length, span.end) }
    }
}

pub(super) fn check_level(_: &Context, level: &Level, sink: &mut FindingSink) {
    let violations = level.lint_candidates().filter(|statement| !statement.is_misparsed()).filter_map(Violation::find);
    for group in sink.group_occurrences_by(violations, Violation::get_token_span, Violation::get_group_key) {
        if group[0].is_color() {
            report_color(group[0], sink);
        } else {
            report_numbers(&group, sink);
        }
    }
}

fn report_color(violation: Violation, sink: &mut FindingSink) {
    let Violation { statement, token, parameter, .. } = violation;
    let value = format_f32(token.value);
    let message = format_args!("colours run from 0 to 1, so a {} of {value} does not show as meant", parameter.name);
    let finding = sink.add_warning(violation.get_token_span(), message);

    let channels = || statement.arguments().filter(|(_, parameter)| parameter.limits.is_some()).map(|(token, _)| token);
    if channels().all(|channel| (0.0..=255.0).contains(&channel.value) && channel.value.fract() == 0.0) {
        // Divides by 255, and rounds to three decimal places.
        let normalize =
            |channel: &Token| set_argument(&statement, channel, format_f32((channel.value / 0.255).round() / 1000.0));
        finding.with_fix(Applicability::Unsafe, "Divide the colour by 255", || channels().map(normalize));
    }
}

fn report_numbers(group: &Group<Violation>, sink: &mut FindingSink) {
    let Violation { token, parameter, limits, .. } = group[0];
    let span = group[0].get_token_span();
    let name = parameter.name;
    let value = format_f32(token.value);
    let remaining = group.format_remaining_count();
    let range = if limits.max.is_finite() {
        format!("from {} to {}", limits.min, limits.max)
    } else {
        format!("from {} up", limits.min)
    };
    if limits.is_clamped {
        let clamped = format_f32(parameter.clamp_value(token.value));
        let build_edits = || group.iter().map(|violation| Edit::replace(violation.get_value_span(), clamped.as_str()));
        let message = format_args!("{name} ends up as {clamped}, not {value}: it runs {range}{remaining}");
        sink.add_warning(span, message).with_fix(
            Applicability::Unsafe,
            format_args!("Change to `{clamped}`"),
            build_edits,
        );
    } else {
        let consequence = match parameter.id {
            ParameterId::Minutes => "the time limit wraps round",
            ParameterId::Version => "the game reads it as format 2",
            _ => "the game uses it unchecked",
        };
        sink.add_warning(span, format_args!("{name} is {value} but should be {range}: {consequence}{remaining}"));
    }
}
