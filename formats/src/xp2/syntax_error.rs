//! XML well-formedness errors.

use super::node::NodeId;
use crate::Span;

/// An XML well-formedness error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// The invalid text.
    pub span: Span,
    /// The violated constraint.
    pub kind: SyntaxErrorKind,
}

/// The kind of a [`SyntaxError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxErrorKind {
    /// A tag has no closing `>`. The error spans the tag name.
    UnfinishedTag {
        /// The offset at which the terminator is missing.
        offset: usize,
        /// Whether the missing terminator is `/>` rather than `>`.
        is_empty: bool,
    },
    /// An attribute name is not followed by `=` and a value.
    MissingValue,
    /// A value has no opening quote.
    UnquotedValue,
    /// A value has no closing quote.
    UnclosedQuote,
    /// A value contains an unescaped `<`.
    LessThanInValue,
    /// No whitespace precedes an attribute.
    MissingSpace,
    /// A character or construct is not allowed at this position.
    Unexpected,
    /// An `&` does not start a valid reference.
    BareAmpersand,
    /// A start tag has two attributes with the same name.
    RepeatedAttribute,
    /// A comment contains `--`.
    BadComment,
    /// A comment has no `-->`.
    UnclosedComment,
    /// The given element has no end tag.
    UnclosedElement(NodeId),
    /// The end tag of the given element has a different name.
    WrongEndTag(NodeId),
    /// An end tag matches no open element.
    StrayEndTag,
    /// Text or an element is outside the root element.
    OutsideRoot,
}

impl SyntaxErrorKind {
    /// Whether the error makes the element structure after it unreliable.
    pub fn is_structural(self) -> bool {
        !matches!(self, Self::BareAmpersand | Self::MissingSpace | Self::UnquotedValue | Self::BadComment)
    }
}
