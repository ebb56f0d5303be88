//! The elements and attributes of the XML tree.

use super::elements::{AttributeInfo, Element, Tag};
use crate::{LoadMode, Span};

/// The index of an element in start tag order.
pub type NodeId = usize;

/// An XML element.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// The element's index in start tag order.
    pub id: NodeId,
    /// From the start tag to the end tag.
    pub span: Span,
    /// The start tag, including its angle brackets.
    pub start_tag: Span,
    /// The name in the start tag.
    pub name: Span,
    /// The name in the end tag, if there is one.
    pub end_name: Option<Span>,
    /// The schema entry or, if `is_misspelled`, the closest match.
    pub element: Option<&'static Element>,
    /// Whether the name is unknown and `element` is a spelling correction.
    pub is_misspelled: bool,
    /// Whether the start tag has a structural syntax error.
    pub is_malformed: bool,
    /// Whether all required attributes are present, and every attribute is known, unique and in canonical case.
    pub is_regular: bool,
    /// The enclosing element.
    pub parent: Option<NodeId>,
    /// The range of this element's attributes in the tree's attribute list.
    pub(super) attributes_start: usize,
    pub(super) attributes_end: usize,
}

impl Node {
    /// Creates a node whose span covers only `<` and `name`. The parser extends it as it reads on.
    pub(super) fn new(
        id: NodeId,
        name: Span,
        element: Option<&'static Element>,
        parent: Option<NodeId>,
        first_attribute: usize,
    ) -> Self {
        let span = Span::new(name.start - 1, name.end);
        Self {
            id,
            span,
            start_tag: span,
            name,
            end_name: None,
            element,
            is_misspelled: false,
            is_malformed: false,
            is_regular: true,
            parent,
            attributes_start: first_attribute,
            attributes_end: first_attribute,
        }
    }

    /// Returns the element type. A misspelled element has one only in [`LoadMode::Recovered`].
    pub fn tag(&self, load_mode: LoadMode) -> Option<Tag> {
        if self.is_misspelled && load_mode != LoadMode::Recovered {
            return None;
        }
        self.element.map(|element| element.tag)
    }
}

/// An XML attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attribute {
    /// The name as written.
    pub name: Span,
    /// The value without its quotes. If the value is missing, an empty span at the end of `name`.
    pub value: Span,
    /// The value, if all of it is an integer. Most values are, so caching it avoids parsing them twice.
    pub integer: Option<i32>,
    /// The offset after the closing quote.
    pub end: usize,
    /// The schema entry or, if `is_misspelled`, the closest match.
    pub info: Option<&'static AttributeInfo>,
    /// Whether the name is unknown and `info` is a spelling correction.
    pub is_misspelled: bool,
}

impl Attribute {
    /// The span from the name through the closing quote.
    pub fn span(&self) -> Span {
        Span::new(self.name.start, self.end)
    }

    /// Whether a value, possibly empty, follows the name.
    pub fn has_value(&self) -> bool {
        self.value.start > self.name.end
    }
}
