//! A parsed line in the context of its file: with absolute spans, and the scale that applies to it.

use std::borrow::Cow;

use super::binding::find_keyed_value;
use super::directives::{Class, Directive, SHORT_NEXUS};
use super::line::{CachedValidity, Line};
use super::parameters::{Axis, Parameter, ParameterType, Slot};
use super::polygon::PolygonValidity;
use super::statement_error::StatementError;
use super::syntax::Syntax;
use super::tokens::Token;
use super::{HOSTILE, NEUTRAL, ParameterId, polygon, wall};
use crate::geometry::{Point, Rect};
use crate::number::atoi;
use crate::text::decode_lossy;
use crate::{Span, Target, Text};

/// A view of one line of a level.
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    /// The zero-based line index.
    pub line: usize,
    /// The factor from written coordinates to world units.
    pub scale: f32,
    syntax: &'a Syntax,
    parsed: &'a Line,
}

impl<'a> Statement<'a> {
    pub(super) fn new(syntax: &'a Syntax, line: usize, scale: f32) -> Self {
        Self { line, scale, syntax, parsed: &syntax.records[line] }
    }

    pub(super) fn target(&self) -> Target {
        self.syntax.grammar.target
    }

    /// The directive that the game resolves the keyword to. `None` for a blank line, a comment or an unknown keyword.
    pub fn directive(&self) -> Option<&'static Directive> {
        self.parsed.directive
    }

    /// The directive that error recovery infers, even if the keyword is misspelled.
    pub fn intended_directive(&self) -> Option<&'static Directive> {
        self.parsed.intended_directive
    }

    /// Whether the game resolves the keyword to `class`.
    pub fn is(&self, class: Class) -> bool {
        self.directive().is_some_and(|directive| directive.class == class)
    }

    /// The directive's canonical name, or the empty string if there is no directive.
    pub fn name(&self) -> &'static str {
        self.directive().map_or("", |directive| directive.name)
    }

    /// The first error in the statement.
    pub fn error(&self) -> Option<StatementError> {
        self.parsed.error
    }

    /// Whether the statement's error changes what the game loads.
    pub fn is_misparsed(&self) -> bool {
        self.parsed.is_misparsed
    }

    /// Whether the statement has a trailing comment that has no effect in any version of the game.
    pub fn has_inert_comment(&self) -> bool {
        self.parsed.has_inert_comment
    }

    /// Whether the game accepts the argument count. Otherwise it discards the arguments.
    pub fn is_accepted(&self) -> bool {
        self.parsed.binding.is_accepted
    }

    /// How many arguments the game counts.
    pub fn argument_count(&self) -> usize {
        self.parsed.binding.argument_count
    }

    /// A hash that is equal for statements that load the same object at equal scales. It excludes the id.
    pub fn fingerprint(&self) -> u64 {
        self.parsed.binding.fingerprint
    }

    /// The parameters that the arguments are bound to.
    pub fn parameters(&self) -> &'static [Parameter] {
        self.parsed.binding.parameters
    }

    /// The keyword and the arguments.
    pub fn tokens(&self) -> &'a [Token] {
        &self.parsed.tokens
    }

    /// Returns the parameter that `token` is bound to.
    pub fn get_parameter(&self, token: &Token) -> Option<&'static Parameter> {
        self.parsed.binding.get_parameter(token)
    }

    /// The bound tokens, each with its parameter.
    pub fn arguments(&self) -> impl DoubleEndedIterator<Item = (&'a Token, &'static Parameter)> + use<'a> {
        let statement = *self;
        self.tokens().iter().filter_map(move |token| Some((token, statement.get_parameter(token)?)))
    }

    /// Returns the last token that is bound to the parameter `id`.
    pub fn find_argument(&self, id: ParameterId) -> Option<&'a Token> {
        self.arguments().rfind(|(_, parameter)| parameter.id == id).map(|(token, _)| token)
    }

    /// Returns the span of `token` in the file.
    pub fn get_token_span(&self, token: &Token) -> Span {
        token.span().offset_by(self.syntax.text.line_span(self.line).start)
    }

    /// Returns the span from `token_index` to the last token, without a CR that an unclosed quote includes.
    pub fn get_span_from(&self, token_index: usize) -> Span {
        let content_span = self.syntax.text.line_content_span(self.line);
        match self.tokens().get(token_index).zip(self.tokens().last()) {
            Some((first, last)) => {
                Span::new(self.get_token_span(first).start, self.get_token_span(last).end.min(content_span.end))
            }
            None => Span::empty(content_span.end),
        }
    }

    /// The span of all tokens.
    pub fn span(&self) -> Span {
        self.get_span_from(0)
    }

    /// The span of the first token, without any `!id`.
    pub fn keyword_span(&self) -> Span {
        let Some(span) = self.tokens().first().map(|token| self.get_token_span(token)) else { return self.span() };
        Span::with_length(span.start, self.syntax.text[span].iter().take_while(|&&byte| byte != b'!').count())
    }

    /// Returns the text of `token` without its quotes.
    pub fn get_token_text(&self, token: &Token) -> Cow<'a, [u8]> {
        let text = &self.syntax.text;
        token.text(&text[text.line_span(self.line)], self.syntax.grammar.target)
    }

    /// The number after `!`, if there is one. The game treats 0 as no id.
    pub fn id(&self) -> Option<i32> {
        let first = self.get_token_text(self.tokens().first()?);
        first.iter().position(|&byte| byte == b'!').map(|separator_index| atoi(&first[separator_index + 1..]))
    }

    /// The team argument, or else the default team of the directive.
    pub fn team(&self) -> i32 {
        let is_hostile = self.is(Class::Mine) || self.is(Class::Burst) || self.is(Class::Seeker);
        self.written_team().unwrap_or(if is_hostile { HOSTILE } else { NEUTRAL })
    }

    /// The team argument, if there is one.
    pub fn written_team(&self) -> Option<i32> {
        self.parsed.team
    }

    /// Returns the value that the game stores for the numeric parameter `id`: the clamped argument, or the default.
    pub fn get_number(&self, id: ParameterId) -> Option<f64> {
        let parameter = self.parameters().iter().find(|parameter| parameter.id == id)?;
        if !self.is_accepted() {
            return parameter.default;
        }
        let value = self.find_argument(id).map(|token| token.value).or_else(|| self.find_keyed_number(parameter));
        value.map(|value| parameter.clamp_value(value)).or(parameter.default)
    }

    /// Searches all tokens for `Name=value`, because the game also reads a positionally bound token as a keyed one.
    fn find_keyed_number(&self, parameter: &Parameter) -> Option<f64> {
        if parameter.slot != Slot::Keyed {
            return None;
        }
        let parse_value = |token| find_keyed_value(&self.get_token_text(token), parameter).map(atoi);
        self.tokens().iter().rev().find_map(parse_value).map(f64::from)
    }

    /// Returns the span of the team number, without any `Team=` prefix.
    pub fn find_team_span(&self) -> Option<Span> {
        self.written_team()?;
        let (token, parameter) =
            self.arguments().rfind(|(_, parameter)| parameter.value_type == ParameterType::Team)?;
        let mut span = self.get_token_span(token);
        if parameter.slot == Slot::Keyed && !token.has_quotes {
            span.start += memchr::memchr(b'=', &self.text()[span]).map_or(0, |index| index + 1);
        }
        Some(span)
    }

    /// Returns the span of the token at `token_index`, where 0 is the keyword. Panics if there is no such token.
    pub fn get_token_span_at(&self, token_index: usize) -> Span {
        self.get_token_span(&self.tokens()[token_index])
    }

    pub(super) fn text(&self) -> &'a Text {
        &self.syntax.text
    }

    /// Returns the canonical spelling of the word that is bound to the parameter `id`.
    pub fn get_word(&self, id: ParameterId) -> Option<&'static str> {
        let (token, parameter) = self.arguments().rfind(|(_, parameter)| parameter.id == id)?;
        parameter.find_argument_word(&self.get_token_text(token))
    }

    /// The tokens of a text parameter, joined by single spaces.
    pub fn join_tokens(&self, id: ParameterId) -> Vec<u8> {
        let words = self.arguments().filter(|(_, parameter)| parameter.id == id);
        words.map(|(token, _)| self.get_token_text(token)).collect::<Vec<_>>().join(&b' ')
    }

    /// Returns the result of [`Self::join_tokens`], decoded lossily.
    pub fn get_text(&self, id: ParameterId) -> String {
        decode_lossy(&self.join_tokens(id)).into_owned()
    }

    /// Every token that is a coordinate, with its axis.
    pub fn coordinates(&self) -> impl Iterator<Item = (&'a Token, Axis)> + use<'a> {
        let tokens = self.arguments().filter(|(_, parameter)| {
            matches!(parameter.value_type, ParameterType::Points | ParameterType::Coordinate(_))
        });
        tokens.map(|(token, _)| token).zip([Axis::X, Axis::Y].into_iter().cycle())
    }

    /// A coordinate in world units. The game rounds a single position to 32 bits before scaling too.
    pub fn scale_coordinate(&self, token: &Token) -> f64 {
        match self.get_parameter(token).map(|parameter| parameter.value_type) {
            Some(ParameterType::Points) => f64::from((token.value * f64::from(self.scale)) as f32),
            _ => f64::from(token.value as f32 * self.scale),
        }
    }

    /// The points as written, in world units.
    pub fn written_points(&self) -> impl Iterator<Item = Point> + use<'a> {
        let statement = *self;
        let mut coordinates = self.coordinates();
        std::iter::from_fn(move || {
            Some(Point::new(
                statement.scale_coordinate(coordinates.next()?.0),
                statement.scale_coordinate(coordinates.next()?.0),
            ))
        })
    }

    /// The first point in world units, or the origin if there is none.
    pub fn position(&self) -> Point {
        self.written_points().next().unwrap_or_default()
    }

    /// The bounding box of the written points in world units, without a wall's thickness.
    pub fn bounds(&self) -> Rect {
        self.parsed.bounds.scale(self.scale.into())
    }

    /// Whether this is the legacy form of a `NexusZone`, with a center and a size.
    pub fn is_short_nexus(&self) -> bool {
        self.is(Class::NexusZone) && self.parameters().first() == SHORT_NEXUS.first()
    }

    /// The points in world units, without the duplicates that the game removes.
    pub fn points(&self) -> Vec<Point> {
        if self.is_short_nexus() {
            let center = self.position();
            let [x, y] =
                [ParameterId::HalfWidth, ParameterId::HalfHeight].map(|id| self.get_number(id).unwrap_or(50.0));
            return [(-x, -y), (x, -y), (x, y), (-x, y)].map(|(x, y)| center + Point::new(x, y)).into();
        }
        let mut points = Vec::with_capacity(self.tokens().len() / 2);
        points.extend(self.written_points());
        if let Some(directive) = self.directive().filter(|directive| directive.has_points()) {
            if points.len() != 2 {
                points.dedup();
            }
            if directive.is_polygon() && points.first() == points.last() {
                points.pop();
            }
        }
        points
    }

    /// Builds the collision polygons of a wall. The game drops a wall that has none.
    pub fn build_solids(&self) -> Vec<Vec<Point>> {
        if let Some(width) = self.get_number(ParameterId::Width) {
            wall::build_solids(self.points(), width, self.target())
        } else if self.is_triangulable() {
            vec![polygon::build_outline(self.points(), self.target())]
        } else {
            Vec::new()
        }
    }

    /// Whether the game can fill this polygon.
    pub fn is_triangulable(&self) -> bool {
        self.get_polygon_validity() != PolygonValidity::NotTriangulable
    }

    /// Whether this polygon can be filled, and neither crosses nor touches itself.
    pub fn is_simple_polygon(&self) -> bool {
        matches!(self.get_polygon_validity(), PolygonValidity::Simple | PolygonValidity::SimpleInDevOnly)
    }

    /// Whether the development version fills this polygon and release 022, with its 32-bit arithmetic, does not.
    pub fn is_triangulable_in_dev_only(&self) -> bool {
        self.get_polygon_validity() == PolygonValidity::SimpleInDevOnly
    }

    fn get_polygon_validity(&self) -> PolygonValidity {
        let compute_validity = || polygon::check_validity(&self.points(), self.target());
        let cached =
            self.parsed.validity.get_or_init(|| CachedValidity { scale: self.scale, validity: compute_validity() });
        if cached.scale == self.scale { cached.validity } else { compute_validity() }
    }

    pub(super) fn is_lint_candidate(&self) -> bool {
        self.parsed.is_lint_candidate
    }
}
