//! An error-tolerant XML parser on top of xmlparser's tokenizer, with incremental reparsing.

mod content;
mod input;
mod parser;
mod recovery;
mod reparse;
mod tags;

use input::Input;
use parser::Parser;
pub(super) use reparse::reparse_tree;

use super::tree::Tree;

/// Parses a whole document.
pub(super) fn parse_tree(bytes: &[u8]) -> Tree {
    let input = Input::from_bytes(bytes);
    let mut parser = Parser::new(&input.text, Tree::default(), Vec::new());
    // Unused capacity is never paged in, whereas reallocation fragments the heap.
    parser.tree.slots.reserve(bytes.len() / 24);
    parser.tree.full_nodes.reserve(bytes.len() / 200);
    parser.tree.attributes.reserve(bytes.len() / 64);
    let root_offset = parser.parse_prolog();
    parser.parse_from(root_offset);
    parser.into_tree(bytes, input.invalid_utf8)
}

#[cfg(test)]
mod tests {
    use super::parse_tree;
    use crate::xp2::tree::Node;

    #[test]
    fn compact_offset_equals_tokenized_offset() {
        for tag in [r#"<Offset x="0" y="-12"/>"#, r#"<Offset x="-999999999" y="007" />"#] {
            let [compact, full] =
                [tag, &tag.replace('"', "'")].map(|tag| parse_tree(format!("<a>{tag}</a>").as_bytes()));
            assert!(compact.get_compact_offset(1).is_some() && full.get_compact_offset(1).is_none());
            assert_eq!(compact.node(1), Node { attributes_start: 0, attributes_end: 0, ..full.node(1) });
            assert!(compact.attributes(compact.node(1)).eq(full.attributes(full.node(1))));
        }
    }
}
