//! The XML tree of a polygon map, with byte ranges. Any input produces a tree, including a partially typed file.

use super::compact_offset::CompactOffset;
pub use super::node::{Attribute, Node, NodeId};
pub use super::syntax_error::{SyntaxError, SyntaxErrorKind};
use crate::{LimitError, LoadMode, Span};

/// The storage of one element.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Slot {
    Compact(CompactOffset),
    /// An index into [`Tree::full_nodes`].
    Full(u32),
}

/// The elements, comments and syntax errors of a document.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    pub(super) slots: Vec<Slot>,
    /// All elements except the compactly stored offsets, which have only an integer `x` and `y`.
    pub full_nodes: Vec<Node>,
    pub(super) attributes: Vec<Attribute>,
    /// The comments, in document order.
    pub comments: Vec<Span>,
    /// The names of tags that are parsed as text because their `<` is missing.
    pub unopened_tags: Vec<Span>,
    /// The syntax errors, in document order.
    pub errors: Vec<SyntaxError>,
    /// The first bytes that are not UTF-8, unless the file declares Latin-1.
    pub invalid_utf8: Option<Span>,
    pub(super) declares_latin1: bool,
    /// Whether a DOCTYPE declares entities, in which case unknown references are not errors.
    pub(super) has_entities: bool,
    /// Covers every error and spelling correction, since each can affect how later text is parsed.
    pub(super) recovery_span: Option<Span>,
    /// The resource limit that stopped the parser, if any.
    pub limit: Option<LimitError>,
}

impl Tree {
    /// The number of elements.
    pub fn node_count(&self) -> usize {
        self.slots.len()
    }

    /// Returns the element `id`, expanding it if it is stored compactly.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node {
        match self.slots[id] {
            Slot::Compact(compact) => compact.to_node(id),
            Slot::Full(index) => self.full_nodes[index as usize],
        }
    }

    /// Iterates over the elements from `first_id` on, in document order.
    pub fn iter_nodes_from(&self, first_id: NodeId) -> impl DoubleEndedIterator<Item = Node> {
        (first_id..self.slots.len()).map(|id| self.node(id))
    }

    /// Returns the first element for which `is_before` is false. It must be false for all later elements too.
    pub fn partition_point(&self, is_before: impl Fn(Node) -> bool) -> NodeId {
        self.slots.partition_point(|&slot| match slot {
            // Predicates compare only positions, so the id is a placeholder.
            Slot::Compact(compact) => is_before(compact.to_node(0)),
            Slot::Full(index) => is_before(self.full_nodes[index as usize]),
        })
    }

    pub(super) fn get_compact_offset(&self, id: NodeId) -> Option<CompactOffset> {
        if let Slot::Compact(compact) = self.slots[id] { Some(compact) } else { None }
    }

    pub(super) fn full_node_mut(&mut self, id: NodeId) -> &mut Node {
        let Slot::Full(index) = self.slots[id] else { unreachable!("node {id} is an immutable compact offset") };
        &mut self.full_nodes[index as usize]
    }

    /// Iterates over the attributes of `node` in document order.
    #[inline]
    pub fn attributes(&self, node: Node) -> impl DoubleEndedIterator<Item = Attribute> + Clone + use<'_> {
        let compact_attributes =
            self.get_compact_offset(node.id).map(CompactOffset::to_attributes).into_iter().flatten();
        self.stored_attributes(&node).iter().copied().chain(compact_attributes)
    }

    /// Returns the attributes of a full node, or an empty slice for a compact offset.
    #[inline]
    pub fn stored_attributes(&self, node: &Node) -> &[Attribute] {
        &self.attributes[node.attributes_start..node.attributes_end]
    }

    /// Finds the attribute `name` of element `id`. If several differ only in letter case, returns the last.
    pub fn find_attribute(&self, id: NodeId, name: &str, load_mode: LoadMode) -> Option<Attribute> {
        let is_match = |attribute: &&Attribute| {
            attribute.info.is_some_and(|info| info.name == name)
                && (!attribute.is_misspelled || load_mode == LoadMode::Recovered)
        };
        match self.slots[id] {
            Slot::Compact(compact) => compact.to_attributes().iter().rfind(is_match).copied(),
            Slot::Full(index) => {
                self.stored_attributes(&self.full_nodes[index as usize]).iter().rfind(is_match).copied()
            }
        }
    }

    /// Iterates over `id` and its ancestors, innermost first.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.node(id).parent)
    }

    /// Finds the innermost element whose span contains `offset`.
    pub fn find_node_at(&self, offset: usize) -> Option<NodeId> {
        let last = self.partition_point(|node| node.span.start <= offset).checked_sub(1)?;
        self.ancestors(last).find(|&id| offset < self.node(id).span.end)
    }

    /// Returns the offset from which a structural error makes the tree unreliable.
    pub fn find_valid_prefix_end(&self) -> Option<usize> {
        let get_start = |error: &SyntaxError| match error.kind {
            SyntaxErrorKind::WrongEndTag(id) => self.node(id).span.start,
            // The missing start tag can be at any earlier offset.
            SyntaxErrorKind::StrayEndTag => 0,
            _ => error.span.start,
        };
        let errors = self.errors.iter().filter(|error| error.kind.is_structural());
        errors.map(get_start).chain(self.unopened_tags.first().map(|name| name.start)).min()
    }
}
