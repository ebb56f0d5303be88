//! Finds the element and the attribute at a cursor offset.

use maplint_formats::Span;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::tree::{Attribute, Node};

/// Finds the element whose start tag contains `offset`. A tag without its `>` also contains its end offset.
pub(super) fn find_start_tag(map: &PolygonMap, offset: usize) -> Option<Node> {
    let tree = map.tree();
    let contains_offset = |node: &Node| {
        let tag = node.start_tag;
        tag.contains(offset) || (offset == tag.end && !map.text()[tag].ends_with(b">"))
    };
    let next_id = tree.partition_point(|node| node.start_tag.start < offset);
    tree.iter_nodes_from(next_id.saturating_sub(1)).take(2).find(contains_offset)
}

/// Finds the last attribute of `node` that contains or touches `offset`.
pub(super) fn find_attribute_at(map: &PolygonMap, node: Node, offset: usize) -> Option<Attribute> {
    map.tree().attributes(node).rfind(|attribute| attribute.span().touches(Span::empty(offset)))
}
