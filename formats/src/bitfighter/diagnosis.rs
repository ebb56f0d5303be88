//! Finds the first error in a line. An error shifts all later arguments, so later errors are not reported.

use super::MAX_POINTS;
use super::binding::Binder;
use super::directives::{self, Class, Directive, KeywordMatch, Section};
use super::line::Line;
use super::parameter_id::ParameterId;
use super::parameters::{Parameter, ParameterType, Slot};
use super::statement_error::{CURLY_QUOTES, StatementError, is_comment_start, parse_hex_color};
use super::tokens::{self, Digits, Token};
use crate::number::strtod;
use crate::text::decode_lossy;
use crate::{Format, Target};

/// Sets `intended_directive`, `error`, `is_misparsed` and `has_inert_comment` of `parsed`.
pub(super) fn diagnose_line(
    parsed: &mut Line,
    line: &[u8],
    target: Target,
    keyword: &[u8],
    keyword_match: Option<KeywordMatch>,
) {
    if is_comment_start(keyword) {
        return set_keyword_error(parsed, StatementError::MalformedComment, None);
    }
    let Some(KeywordMatch { directive, is_fallback: false }) = keyword_match else {
        let intended_directive = infer_directive(parsed, line, target, keyword);
        return set_keyword_error(parsed, StatementError::UnknownKeyword, intended_directive);
    };
    if parsed.directive.is_none() {
        return set_keyword_error(parsed, StatementError::NeedsDevVersion(0), Some(directive));
    }
    parsed.intended_directive = Some(directive);
    let checker = ArgumentChecker { binder: Binder { line, target, directive }, parsed };
    let Some(error) = checker.find_error() else { return };
    let is_misparsed = checker.is_misparsed(error);
    parsed.has_inert_comment =
        matches!(error, StatementError::TrailingComment(index) if checker.is_inert_comment(index));
    parsed.is_misparsed = is_misparsed;
    parsed.error = Some(error);
}

fn set_keyword_error(parsed: &mut Line, error: StatementError, intended_directive: Option<&'static Directive>) {
    parsed.error = Some(error);
    parsed.intended_directive = intended_directive;
    parsed.is_misparsed = true;
}

/// Infers the intended directive of the unknown `keyword`.
fn infer_directive(parsed: &Line, line: &[u8], target: Target, keyword: &[u8]) -> Option<&'static Directive> {
    if directives::is_unsupported(keyword) {
        return None;
    }
    // An extra space splits the keyword into two tokens.
    if let Some(next_token) = parsed.tokens.get(1) {
        let joined = [keyword, &next_token.text(line, target)].concat();
        if let Some(KeywordMatch { directive, .. }) = directives::match_keyword(&joined)
            && directive.name.as_bytes().eq_ignore_ascii_case(&joined)
        {
            return Some(directive);
        }
    }
    // A missing space joins the first argument to the keyword.
    let stem = match keyword.iter().position(|byte| byte.is_ascii_digit() || b"\"-\xC2".contains(byte)) {
        Some(length) if length > 2 => &keyword[..length],
        _ => keyword,
    };
    directives::suggest_directive(&decode_lossy(stem)).or_else(|| find_prefix_directive(keyword)).or(parsed.directive)
}

/// Finds the header or `Robot` directive whose name is the longest prefix of `keyword`, as in `TeamBlue`.
fn find_prefix_directive(keyword: &[u8]) -> Option<&'static Directive> {
    directives::DIRECTIVES
        .iter()
        .filter(|directive| directive.section == Section::Header || directive.class == Class::Robot)
        .filter(|directive| keyword.starts_with(directive.name.as_bytes()))
        .max_by_key(|directive| directive.name.len())
}

/// Checks the bound arguments of a line whose keyword is valid.
struct ArgumentChecker<'a> {
    binder: Binder<'a>,
    parsed: &'a Line,
}

impl ArgumentChecker<'_> {
    fn get_raw_text(&self, token: &Token) -> &[u8] {
        &self.binder.line[token.span().range()]
    }

    fn get_value_type(&self, token: &Token) -> Option<ParameterType> {
        self.parsed.binding.get_parameter(token).map(|parameter| parameter.value_type)
    }

    fn is_bound_to_number(&self, token: &Token) -> bool {
        self.parsed.binding.get_parameter(token).is_some_and(Parameter::is_numeric)
    }

    /// Returns the token index of the first argument that satisfies `predicate`.
    fn find_argument_index(&self, predicate: impl Fn(&Token) -> bool) -> Option<usize> {
        self.parsed.tokens.iter().skip(1).position(predicate).map(|index| index + 1)
    }

    fn find_error(&self) -> Option<StatementError> {
        // An unclosed quote in the id consumes all arguments.
        if self.has_unclosed_quote(&self.parsed.tokens[0]) {
            return Some(StatementError::UnclosedQuote(0));
        }
        let is_plain_number = |token| is_valid_number(token) && !token.has_quotes && self.is_bound_to_number(token);
        if self.parsed.tokens[1..].iter().all(is_plain_number) {
            return self.find_count_error();
        }
        self.find_trailing_comment()
            .or_else(|| self.find_quote_error())
            .or_else(|| self.find_dev_only_flag())
            .or_else(|| self.find_unquoted_name())
            .or_else(|| self.find_value_error())
            .or_else(|| self.find_count_error())
    }

    /// Whether `error` changes what the game loads.
    fn is_misparsed(&self, error: StatementError) -> bool {
        let Line { tokens, binding, .. } = self.parsed;
        match error {
            StatementError::TrailingComment(token_index) | StatementError::TooManyArguments(token_index) => {
                let truncated = self.binder.bind_arguments(&mut tokens[1..token_index].to_vec());
                !truncated.is_accepted || truncated.fingerprint != binding.fingerprint
            }
            StatementError::UnknownWord(_) => {
                let bound_count = tokens.iter().filter(|token| token.parameter.is_some()).count();
                !binding.is_accepted || (self.binder.directive.has_points() && bound_count < binding.argument_count)
            }
            _ => true,
        }
    }

    /// Whether every version of the game loads the same without the comment at `token_index`.
    fn is_inert_comment(&self, token_index: usize) -> bool {
        let start = self.parsed.tokens[0].span().start;
        let end = self.parsed.tokens[token_index - 1].span().end;
        Format::Bitfighter.targets().iter().all(|&target| {
            let bind_line = |line| {
                let mut tokens = tokens::split_tokens(line, start, target);
                Binder { line, target, ..self.binder }.bind_arguments(tokens.get_mut(1..).unwrap_or_default())
            };
            let full = bind_line(self.binder.line);
            let truncated = bind_line(&self.binder.line[..end]);
            full.is_accepted == truncated.is_accepted && full.fingerprint == truncated.fingerprint
        })
    }

    fn find_trailing_comment(&self) -> Option<StatementError> {
        let tokens = &self.parsed.tokens;
        let token_index = self.find_argument_index(|token| match self.get_value_type(token) {
            // In a name, `#2` and `--` are more likely part of the text.
            Some(ParameterType::Text) => matches!(self.get_raw_text(token), b"#" | b"//"),
            Some(ParameterType::Real) if parse_hex_color(self.get_raw_text(token)).is_some() => false,
            _ => is_comment_start(self.get_raw_text(token)),
        })?;
        let is_text = |index: usize| self.get_value_type(&tokens[index]) == Some(ParameterType::Text);
        let is_comment = !is_text(token_index) || (token_index + 1 < tokens.len() && is_text(token_index - 1));
        is_comment.then_some(StatementError::TrailingComment(token_index))
    }

    fn has_unclosed_quote(&self, token: &Token) -> bool {
        if !token.has_quotes {
            return false;
        }
        let text = self.get_raw_text(token);
        if self.binder.target == Target::Bitfighter022 {
            text.starts_with(b"\"") && !text.ends_with(b"\"")
        } else {
            text.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
        }
    }

    fn find_quote_error(&self) -> Option<StatementError> {
        if let Some(token_index) = self.find_argument_index(|token| self.has_unclosed_quote(token)) {
            return Some(StatementError::UnclosedQuote(token_index));
        }
        let token_index = self.find_argument_index(|token| {
            CURLY_QUOTES.iter().any(|quote| self.get_raw_text(token).starts_with(quote.as_bytes()))
        })?;
        // Curly quotes within a sentence are ordinary text.
        let tokens = &self.parsed.tokens;
        let starts_value = token_index == 1 || tokens[token_index - 1].parameter != tokens[token_index].parameter;
        starts_value.then_some(StatementError::CurlyQuote(token_index))
    }

    fn find_dev_only_flag(&self) -> Option<StatementError> {
        let parameters = self.binder.directive.parameters;
        let index = parameters.iter().position(|parameter| parameter.is_dev_only)?;
        parameters[index].find_word(self.get_raw_text(self.parsed.tokens.get(index + 1)?))?;
        (self.binder.target == Target::Bitfighter022).then_some(StatementError::NeedsDevVersion(index + 1))
    }

    /// Detects a team name that extends into the color arguments, while three numbers still follow it.
    fn find_unquoted_name(&self) -> Option<StatementError> {
        if !matches!(self.binder.directive.class, Class::Team | Class::TeamChange) {
            return None;
        }
        let tokens = &self.parsed.tokens;
        let red_index = self.parsed.binding.parameters.len() - 2;
        let last_word_index = tokens.len().saturating_sub(4);
        let is_number = |token: &Token| strtod(self.get_raw_text(token)).length == self.get_raw_text(token).len();
        let is_unquoted = last_word_index >= red_index
            && tokens[last_word_index + 1..].iter().all(is_number)
            && (!is_number(&tokens[red_index]) || tokens[red_index].value > 1.0);
        is_unquoted.then_some(StatementError::UnquotedName(last_word_index))
    }

    fn is_invalid_value(&self, token: &Token) -> bool {
        match self.parsed.binding.get_parameter(token) {
            Some(parameter) if parameter.id == ParameterId::Ignored => false,
            Some(parameter) if parameter.is_numeric() => !is_valid_number(token),
            Some(parameter) => {
                let text = token.text(self.binder.line, self.binder.target);
                !parameter.words().is_empty() && parameter.find_argument_word(&text).is_none()
            }
            // The game reads only the first argument, so a later word is a surplus that does not change the setting.
            None if self.binder.directive.class == Class::FogOfWar => false,
            None => self.get_raw_text(token)[0].is_ascii_alphabetic(),
        }
    }

    fn find_value_error(&self) -> Option<StatementError> {
        let Line { tokens, binding, .. } = self.parsed;
        let token_index = self.find_argument_index(|token| self.is_invalid_value(token))?;
        let token = &tokens[token_index];
        let is_positional_number = |token| self.is_bound_to_number(token) && !self.binder.is_non_positional(token);
        // A non-positional word in a number's position, such as a team name, shifts the later numbers.
        let shifts_numbers = self.binder.is_non_positional(token)
            && token.parameter.is_none()
            && !self.binder.directive.has_exact_argument_count
            && (!binding.is_accepted || tokens[token_index..].iter().any(is_positional_number));
        if self.is_bound_to_number(token) || shifts_numbers {
            Some(StatementError::NotANumber(token_index))
        } else {
            Some(StatementError::UnknownWord(token_index))
        }
    }

    fn find_count_error(&self) -> Option<StatementError> {
        let Line { tokens, binding, .. } = self.parsed;
        let directive = self.binder.directive;
        let required_count = binding.parameters.iter().filter(|parameter| parameter.slot == Slot::Required).count();
        let point_count =
            tokens.iter().filter(|token| self.get_value_type(token) == Some(ParameterType::Points)).count() / 2;
        let last_parameter = binding.parameters.last();
        let has_point_list = last_parameter.is_some_and(|parameter| parameter.value_type == ParameterType::Points);
        if (!binding.is_accepted && binding.argument_count < directive.min_argument_count)
            || binding.argument_count < required_count
            || (has_point_list && point_count < directive.get_min_point_count())
        {
            return Some(StatementError::TooFewArguments);
        }
        let unbound_index = self.find_argument_index(|token| token.parameter.is_none())?;
        let is_truncated_zone = directive.is_zone()
            && point_count == MAX_POINTS
            && tokens.len() > unbound_index + usize::from(directive.class != Class::SlipZone);
        if is_truncated_zone {
            Some(StatementError::TooManyPoints(unbound_index))
        } else if has_point_list {
            Some(StatementError::UnpairedCoordinate(unbound_index))
        } else if last_parameter.is_some_and(|parameter| parameter.slot == Slot::Last) {
            // The last parameter's token is unbound too, but the token after it is the cause.
            Some(StatementError::TooManyArguments(unbound_index + 1))
        } else {
            Some(StatementError::TooManyArguments(unbound_index))
        }
    }
}

fn is_valid_number(token: &Token) -> bool {
    token.digits == Digits::All && (token.value as f32).is_finite()
}
