//! The parse result of one line, which depends on no other line, so that an edit reparses only the lines that it
//! changes.

use std::sync::OnceLock;

use super::MAX_POINTS;
use super::binding::Binding;
use super::directives::Directive;
use super::parameters::{Axis, ParameterType, Slot};
use super::polygon::PolygonValidity;
use super::statement_error::StatementError;
use super::tokens::Token;
use crate::geometry::{Point, Rect};

/// The validity of a polygon, and the scale at which it was computed.
#[derive(Clone, Copy, Debug)]
pub(super) struct CachedValidity {
    pub(super) scale: f32,
    pub(super) validity: PolygonValidity,
}

/// A parsed line. [`Statement`](super::Statement) is its public view.
#[derive(Clone, Debug)]
pub struct Line {
    /// Empty for a blank line or a comment.
    pub(super) tokens: Box<[Token]>,
    /// The directive that the game resolves the keyword to.
    pub(super) directive: Option<&'static Directive>,
    /// The directive that error recovery infers from the keyword.
    pub(super) intended_directive: Option<&'static Directive>,
    pub(super) binding: Binding,
    pub(super) team: Option<i32>,
    /// The bounding box of the unscaled coordinates.
    pub(super) bounds: Rect,
    pub(super) error: Option<StatementError>,
    /// Whether `error` changes what the game loads.
    pub(super) is_misparsed: bool,
    pub(super) has_inert_comment: bool,
    /// Whether the line has an error, quotes, an id, a legacy form or a value outside its limits.
    pub(super) is_lint_candidate: bool,
    pub(super) validity: OnceLock<CachedValidity>,
}

impl Line {
    /// Creates a line whose `tokens` are not bound to a directive yet.
    pub(super) fn new(tokens: Box<[Token]>) -> Self {
        Self {
            tokens,
            directive: None,
            intended_directive: None,
            binding: Binding::default(),
            team: None,
            bounds: Rect::EMPTY,
            error: None,
            is_misparsed: false,
            has_inert_comment: false,
            is_lint_candidate: false,
            validity: OnceLock::new(),
        }
    }

    /// Computes `team`, `bounds` and `is_lint_candidate` from the bound tokens.
    pub(super) fn summarize_arguments(&mut self) {
        let mut x = 0.0;
        let mut coordinate_count = 0;
        for token in &self.tokens {
            self.is_lint_candidate |= token.has_quotes;
            let Some(parameter) = self.binding.get_parameter(token) else { continue };
            match parameter.value_type {
                ParameterType::Team => self.team = Some(token.value as i32),
                ParameterType::Points | ParameterType::Coordinate(_) => {
                    if parameter.value_type == ParameterType::Coordinate(Axis::X)
                        || (parameter.value_type == ParameterType::Points && coordinate_count % 2 == 0)
                    {
                        x = token.value;
                    } else {
                        self.bounds = self.bounds.union(Rect::from_points([Point::new(x, token.value)]));
                    }
                    coordinate_count += 1;
                }
                _ => {
                    self.is_lint_candidate |= parameter.is_dev_only
                        || matches!(parameter.slot, Slot::Anywhere | Slot::Keyed)
                        || (parameter.zero_meaning.is_some() && token.value == 0.0)
                        || parameter.limits.is_some_and(|limits| !(limits.min..=limits.max).contains(&token.value));
                }
            }
        }
        self.is_lint_candidate |= coordinate_count > 2 * MAX_POINTS;
    }
}
