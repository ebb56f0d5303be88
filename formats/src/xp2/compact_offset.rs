//! The fast path for `<Offset x="1" y="-2"/>`.
//!
//! About 90% of tags have exactly this form. They bypass the tokenizer and are stored in 20 bytes each.

use super::elements::Tag;
use super::node::{Attribute, Node, NodeId};
use crate::Span;

const X_PREFIX: &[u8] = b"<Offset x=\"";
const Y_PREFIX: &[u8] = b"\" y=\"";
/// Any number with this many digits fits an `i32`.
const MAX_DIGIT_COUNT: usize = 9;

/// An `Offset` element in canonical form, from which its node and attributes can be reconstructed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CompactOffset {
    pub start: u32,
    pub parent: u32,
    pub x: i32,
    pub y: i32,
    x_length: u8,
    y_length: u8,
    length: u8,
}

impl CompactOffset {
    /// Parses the tag at offset `start` of `text`. Returns `None` unless it is in canonical form.
    pub(super) fn parse(text: &[u8], start: usize, parent: NodeId) -> Option<Self> {
        let mut rest = text[start..].strip_prefix(X_PREFIX)?;
        let x = consume_integer(&mut rest)?;
        rest = rest.strip_prefix(Y_PREFIX)?;
        let y = consume_integer(&mut rest)?;
        rest = rest.strip_prefix(b"\"/>").or_else(|| rest.strip_prefix(b"\" />"))?;
        Some(Self {
            start: start as u32,
            parent: parent as u32,
            x: x.value,
            y: y.value,
            x_length: x.length,
            y_length: y.length,
            length: (text.len() - rest.len() - start) as u8,
        })
    }

    pub(super) fn span(self) -> Span {
        Span::with_length(self.start as usize, self.length.into())
    }

    pub(super) fn to_node(self, id: NodeId) -> Node {
        let span = self.span();
        let element = Tag::Offset.element();
        let name = Span::with_length(span.start + 1, element.name.len());
        Node { span, start_tag: span, ..Node::new(id, name, Some(element), Some(self.parent as usize), 0) }
    }

    pub(super) fn to_attributes(self) -> [Attribute; 2] {
        let x_span = Span::with_length(self.span().start + X_PREFIX.len(), self.x_length.into());
        let y_span = Span::with_length(x_span.end + Y_PREFIX.len(), self.y_length.into());
        let build_attribute = |schema_index: usize, value: Span, integer: i32| Attribute {
            name: Span::with_length(value.start - "x=\"".len(), 1),
            value,
            integer: Some(integer),
            end: value.end + 1,
            info: Some(&Tag::Offset.element().attributes[schema_index]),
            is_misspelled: false,
        };
        [build_attribute(0, x_span, self.x), build_attribute(1, y_span, self.y)]
    }
}

struct IntegerLiteral {
    value: i32,
    length: u8,
}

/// Parses an optional `-` and up to [`MAX_DIGIT_COUNT`] digits, and advances `text` past them.
#[inline]
fn consume_integer(text: &mut &[u8]) -> Option<IntegerLiteral> {
    let is_negative = text.first() == Some(&b'-');
    let digits_start = usize::from(is_negative);
    let mut magnitude = 0;
    let mut end = digits_start;
    while end < digits_start + MAX_DIGIT_COUNT
        && let Some(digit @ b'0'..=b'9') = text.get(end)
    {
        magnitude = magnitude * 10 + i32::from(digit - b'0');
        end += 1;
    }
    if end == digits_start {
        return None;
    }
    *text = &text[end..];
    Some(IntegerLiteral { value: if is_negative { -magnitude } else { magnitude }, length: end as u8 })
}
