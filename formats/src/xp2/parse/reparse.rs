//! Incremental reparsing: parses from the last element before an edit until the parser reaches a reusable element.

use super::input::Input;
use super::parser::{Parser, SyncPoint};
use crate::Span;
use crate::xp2::tree::{Attribute, Node, Slot, Tree};

/// A suffix of a tree that starts with a full node.
struct Tail {
    /// The index that `full_nodes[0]` had in the tree.
    first_full_index: usize,
    slots: Vec<Slot>,
    full_nodes: Vec<Node>,
    attributes: Vec<Attribute>,
    comments: Vec<Span>,
}

/// Updates `tree` for `bytes`, in which `span` was replaced with `new_length` bytes.
/// Returns `None` if a full parse is required.
pub(in crate::xp2) fn reparse_tree(mut tree: Tree, bytes: &[u8], span: Span, new_length: usize) -> Option<Tree> {
    if tree.limit.is_some() {
        return None;
    }
    let stale_span = tree.recovery_span.map_or(span, |recovery_span| recovery_span.cover(span));
    let first_index = tree.full_nodes.partition_point(|node| node.span.start < stale_span.start).checked_sub(1)?;
    let first = tree.full_nodes[first_index];
    let mut open_elements: Vec<_> = tree.ancestors(first.parent?).collect();
    open_elements.reverse();
    let shift_offset = |offset: usize| if offset >= span.end { offset + new_length - span.len() } else { offset };

    // An element whose parent starts before the reparsed range parses identically regardless of that range.
    let is_reusable = |node: &Node| node.span.start > stale_span.end && node.parent.is_some_and(|id| id < first.id);
    let tail_index = (first_index..tree.full_nodes.len()).find(|&index| is_reusable(&tree.full_nodes[index]));
    let tail = tail_index.map(|index| split_tail(&mut tree, index));
    split_tail(&mut tree, first_index);
    tree.errors.clear();
    tree.unopened_tags.clear();
    tree.recovery_span = None;
    for &id in &open_elements {
        let node = tree.full_node_mut(id);
        node.span.end = shift_offset(node.span.end);
        node.end_name = node.end_name.map(|name| Span::new(shift_offset(name.start), shift_offset(name.end)));
    }

    let input = Input::from_bytes(bytes);
    let mut parser = Parser::new(&input.text, tree, open_elements);
    if let Some(tail) = &tail {
        let node = &tail.full_nodes[0];
        parser.sync_point = Some(SyncPoint { offset: shift_offset(node.span.start), parent: node.parent });
    }
    let is_synchronized = parser.parse_from(first.span.start);
    let mut tree = parser.into_tree(bytes, input.invalid_utf8);
    if is_synchronized && let Some(tail) = tail {
        append_tail(&mut tree, tail, shift_offset);
    }
    Some(tree)
}

/// Removes and returns everything from `tree.full_nodes[first_full_index]` on.
fn split_tail(tree: &mut Tree, first_full_index: usize) -> Tail {
    let first = tree.full_nodes[first_full_index];
    let first_comment_index = tree.comments.partition_point(|comment| comment.start < first.span.start);
    Tail {
        first_full_index,
        slots: tree.slots.split_off(first.id),
        full_nodes: tree.full_nodes.split_off(first_full_index),
        attributes: tree.attributes.split_off(first.attributes_start),
        comments: tree.comments.split_off(first_comment_index),
    }
}

/// Appends `tail` to `tree`, rebasing its ids and indexes and mapping its offsets with `shift_offset`.
fn append_tail(tree: &mut Tree, tail: Tail, shift_offset: impl Fn(usize) -> usize) {
    let first = tail.full_nodes[0];
    let slot_count = tree.slots.len();
    let full_node_count = tree.full_nodes.len();
    let attribute_count = tree.attributes.len();
    let rebase_id = |id: usize| if id >= first.id { id - first.id + slot_count } else { id };
    let rebase_attribute_index = |index: usize| index - first.attributes_start + attribute_count;
    let shift_span = |span: Span| Span::with_length(shift_offset(span.start), span.len());
    tree.slots.extend(tail.slots.into_iter().map(|slot| match slot {
        Slot::Full(index) => Slot::Full((index as usize - tail.first_full_index + full_node_count) as u32),
        Slot::Compact(mut compact) => {
            compact.start = shift_offset(compact.start as usize) as u32;
            compact.parent = rebase_id(compact.parent as usize) as u32;
            Slot::Compact(compact)
        }
    }));
    tree.full_nodes.extend(tail.full_nodes.into_iter().map(|node| Node {
        id: rebase_id(node.id),
        span: shift_span(node.span),
        start_tag: shift_span(node.start_tag),
        name: shift_span(node.name),
        end_name: node.end_name.map(shift_span),
        parent: node.parent.map(rebase_id),
        attributes_start: rebase_attribute_index(node.attributes_start),
        attributes_end: rebase_attribute_index(node.attributes_end),
        ..node
    }));
    tree.attributes.extend(tail.attributes.into_iter().map(|attribute| Attribute {
        name: shift_span(attribute.name),
        value: shift_span(attribute.value),
        end: shift_offset(attribute.end),
        ..attribute
    }));
    tree.comments.extend(tail.comments.into_iter().map(shift_span));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::xp2::parse::parse_tree;

    const MAP: &str = r#"<?xml version="1.0"?><XPilotMap>
<GeneralOptions><Option name="a" value="b:c"/></GeneralOptions><!-- one -->
<Decor><Polygon x="1" y="2"><Offset x="3" y="4"/>
<Offset x="5" y="6" style="s"/></Polygon><Fuel x="1" y="2"/></Decor>
<Polygon x="7" y="8"><Offset x="9" y="0"/></Polygon><!-- two --><Base x="1" y="2" team="1"/>
</XPilotMap>"#;
    const INSERTIONS: [&str; 12] =
        ["", "q", "<", ">", "/", "\"", "&", "<!--", "<Decor>", "</Decor>", "</XPilotMap>", "<Offset x=\"1\" y=\"1\"/>"];

    #[test]
    fn reparse_after_two_edits_equals_full_parse() {
        let apply_and_check = |tree: Tree, bytes: &mut Vec<u8>, span: Span, new: &str| {
            bytes.splice(span.range(), new.bytes());
            let expected = parse_tree(bytes);
            if let Some(reparsed) = reparse_tree(tree, bytes, span, new.len()) {
                assert_eq!(reparsed, expected, "{}", crate::text::decode_lossy(bytes));
            }
            expected
        };
        let tree = parse_tree(MAP.as_bytes());
        assert!(reparse_tree(tree.clone(), MAP.as_bytes(), Span::empty(150), 0).is_some());
        for start in 0..MAP.len() - 2 {
            for (insertion_index, new) in INSERTIONS.into_iter().enumerate() {
                let mut bytes = MAP.as_bytes().to_vec();
                let span = Span::with_length(start, if new.is_empty() { 1 } else { start % 3 });
                let edited = apply_and_check(tree.clone(), &mut bytes, span, new);
                apply_and_check(
                    edited.clone(),
                    &mut bytes.clone(),
                    Span::with_length(start, new.len()),
                    &MAP[span.range()],
                );
                let second_span =
                    Span::with_length((start * 37 + insertion_index * 11) % (bytes.len() - 1), insertion_index % 2);
                apply_and_check(edited, &mut bytes, second_span, INSERTIONS[start % INSERTIONS.len()]);
            }
        }
    }
}
