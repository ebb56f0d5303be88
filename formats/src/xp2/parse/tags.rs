//! Builds nodes from start tags, attributes and end tags, and corrects misspelled names.

use foldhash::HashSet;

use super::parser::Parser;
use crate::limits::{MAX_ATTRIBUTES, MAX_DEPTH};
use crate::xp2::elements::{AttributeInfo, ELEMENTS, Element};
use crate::xp2::tree::{Attribute, Node, NodeId, Slot, SyntaxErrorKind};
use crate::{LimitError, Span, spelling};

/// Bounds the time spent on spelling correction. More unknown names than this are unlikely to be typos.
const MAX_CORRECTION_COUNT: usize = 500;

impl<'a> Parser<'a> {
    /// Adds the node for a start tag with `name`.
    pub(super) fn start_element(&mut self, name: Span) {
        if self.open_elements.is_empty() && !self.tree.slots.is_empty() {
            self.add_structure_error(name, SyntaxErrorKind::OutsideRoot);
        }
        if self.open_elements.len() >= MAX_DEPTH {
            self.tree.limit = Some(LimitError::Nesting);
        }
        let source_name = &self.text[name.range()];
        let known = Element::from_name(source_name.as_bytes());
        if known.is_none() {
            self.extend_recovery_span(name);
        }
        let element = known.or_else(|| self.correct_element_name(source_name));
        let id = self.tree.slots.len();
        let node = Node::new(id, name, element, self.open_elements.last().copied(), self.tree.attributes.len());
        self.current_tag = Some(id);
        self.attribute_mask = 0;
        self.tree.slots.push(Slot::Full(self.tree.full_nodes.len() as u32));
        self.tree.full_nodes.push(Node { is_misspelled: known.is_none() && element.is_some(), ..node });
    }

    /// Finds the element whose name is closest to the unknown `source_name`.
    fn correct_element_name(&mut self, source_name: &'a str) -> Option<&'static Element> {
        if self.element_corrections.len() >= MAX_CORRECTION_COUNT {
            return None;
        }
        *self.element_corrections.entry(source_name).or_insert_with(|| {
            Element::from_name(
                spelling::find_closest_match(source_name, ELEMENTS.iter().map(|element| element.name))?.as_bytes(),
            )
        })
    }

    /// Adds an attribute to the current start tag. `end` is the offset after its closing quote.
    pub(super) fn add_attribute(&mut self, name: Span, value: Span, end: usize) {
        let Some(node) = self.current_tag.and(self.tree.full_nodes.last_mut()) else { return };
        if node.attributes_end - node.attributes_start >= MAX_ATTRIBUTES {
            self.tree.limit = Some(LimitError::Attributes);
            return;
        }
        let source_name = &self.text.as_bytes()[name.range()];
        let schema = node.element.map_or(&[][..], |element| element.attributes);
        let exact_index = schema
            .iter()
            .position(|info| info.name.len() == source_name.len() && info.name.bytes().eq(source_name.iter().copied()));
        let bit = exact_index.map_or(0, |index| 1 << index);
        node.is_regular &= bit & !self.attribute_mask != 0;
        self.attribute_mask |= bit;
        let info = exact_index.map(|index| &schema[index]).or_else(|| node.element?.find_attribute(source_name));
        let integer = self.text[value.range()].parse().ok();
        node.attributes_end += 1;
        self.tree.attributes.push(Attribute { name, value, end, integer, info, is_misspelled: false });
        if integer.is_none() {
            self.check_references(value);
        }
    }

    /// Ends the current start tag at offset `end`. `stays_open` is false for an empty-element tag.
    pub(super) fn finish_tag(&mut self, end: usize, stays_open: bool) {
        let Some(id) = self.current_tag.take() else { return };
        let node = self.tree.full_node_mut(id);
        node.start_tag.end = end;
        node.span.end = end;
        if stays_open {
            self.open_elements.push(id);
        }
        let mut known = node.element.into_iter().flat_map(|element| element.attributes).enumerate();
        node.is_regular &= known.all(|(index, info)| info.default.is_some() || self.attribute_mask & 1 << index != 0);
        if !node.is_regular {
            self.check_attributes(id);
        }
    }

    /// Checks an irregular start tag for repeated and unknown attributes.
    fn check_attributes(&mut self, id: NodeId) {
        let node = self.tree.node(id);
        let text = self.text;
        let attributes = &self.tree.attributes[node.attributes_start..];
        let has_unknown = attributes.iter().any(|attribute| attribute.info.is_none());
        let mut seen_names = HashSet::default();
        let duplicate =
            attributes.iter().find(|attribute| !seen_names.insert(&text[attribute.name.range()])).map(Attribute::span);
        if let Some(span) = duplicate
            && !node.is_malformed
        {
            self.add_error(span, SyntaxErrorKind::RepeatedAttribute);
        }
        if has_unknown {
            self.extend_recovery_span(node.name);
            self.correct_attribute_names(node);
        }
    }

    /// Matches each unknown attribute of `node` with a missing attribute that has a similar name.
    fn correct_attribute_names(&mut self, node: Node) {
        let Some(element) = node.element else { return };
        let attributes = &mut self.tree.attributes[node.attributes_start..];
        let is_present =
            |name: &str| attributes.iter().filter_map(|attribute| attribute.info).any(|info| info.name == name);
        let mut missing: Vec<_> = element.attributes.iter().filter(|info| !is_present(info.name)).collect();
        for attribute in attributes {
            if attribute.info.is_some() || self.attribute_correction_count >= MAX_CORRECTION_COUNT {
                continue;
            }
            self.attribute_correction_count += 1;
            let correction = find_attribute_correction(&self.text[attribute.name.range()], &missing);
            attribute.info = correction.and_then(|name| element.find_attribute(name.as_bytes()));
            attribute.is_misspelled = correction.is_some();
            missing.retain(|info| Some(info.name) != correction);
        }
    }

    /// Handles an end tag with `name` that ends at offset `end`.
    pub(super) fn close_element(&mut self, name: Span, end: usize) {
        let source_name = &self.text[name.range()];
        let get_name = |id: NodeId| &self.text[self.tree.node(id).name.range()];
        let matching_depth = self.open_elements.iter().rposition(|&id| get_name(id) == source_name);
        let has_similar_name =
            |&depth: &usize| spelling::find_closest_match(source_name, [get_name(self.open_elements[depth])]).is_some();
        let Some(depth) = matching_depth.or_else(|| self.open_elements.len().checked_sub(1).filter(has_similar_name))
        else {
            return self.add_structure_error(Span::new(name.start - 2, end), SyntaxErrorKind::StrayEndTag);
        };
        let id = self.open_elements[depth];
        if matching_depth.is_none() {
            self.add_structure_error(name, SyntaxErrorKind::WrongEndTag(id));
        }
        self.close_unterminated(depth + 1, name.start - 2);
        self.open_elements.pop();
        let node = self.tree.full_node_mut(id);
        node.end_name = Some(name);
        node.span.end = end;
    }

    /// Closes the open elements at `depth` and deeper, which have no end tags, at offset `end`.
    pub(super) fn close_unterminated(&mut self, depth: usize, end: usize) {
        if depth == self.open_elements.len() {
            return;
        }
        let unclosed = self.open_elements.split_off(depth);
        self.extend_recovery_span(Span::empty(end));
        for &id in &unclosed {
            let node = self.tree.full_node_mut(id);
            node.end_name = None;
            node.span.end = end;
        }
        // Report only the innermost element, which is the most probable cause.
        if let Some(&id) = unclosed.last() {
            self.add_structure_error(self.tree.node(id).name, SyntaxErrorKind::UnclosedElement(id));
        }
    }
}

/// Returns the name in `candidates` of which `source_name` is probably a misspelling.
fn find_attribute_correction(source_name: &str, candidates: &[&AttributeInfo]) -> Option<&'static str> {
    if let Some(name) = spelling::find_closest_match(source_name, candidates.iter().map(|info| info.name)) {
        return Some(name);
    }
    // `x`, `y` and `id` are too short for edit distance, so any short name matches a short required one.
    if source_name.len() > 2 {
        return None;
    }
    candidates.iter().find(|info| info.default.is_none() && info.name.len() <= 2).map(|info| info.name)
}
