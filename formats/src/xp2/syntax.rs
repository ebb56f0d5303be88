//! The text of a polygon map, with its lazily parsed tree.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::parse::{parse_tree, reparse_tree};
use super::reference::resolve_references;
use super::tree::{Attribute, Tree};
use crate::text::decode_lossy;
use crate::{Span, Text};

/// The source text of a polygon map and its XML tree.
#[derive(Clone, Debug)]
pub struct Syntax {
    /// The source text.
    pub text: Text,
    /// Parsed on demand, so that a batch of edits costs one parse.
    tree: OnceLock<Tree>,
}

impl Syntax {
    pub(crate) fn new(text: Text) -> Self {
        Self { text, tree: OnceLock::new() }
    }

    /// Replaces `span` with `new_text`.
    /// If `reparse_now` is true, updates the tree incrementally; otherwise discards it.
    pub(crate) fn edit(&mut self, span: Span, new_text: &[u8], reparse_now: bool) {
        self.text.splice(span, new_text);
        if let Some(old_tree) = self.tree.take()
            && reparse_now
            && let Some(new_tree) = reparse_tree(old_tree, self.text.bytes(), span, new_text.len())
        {
            self.tree = OnceLock::from(new_tree);
        }
    }

    /// The XML tree, parsed on first use.
    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| parse_tree(self.text.bytes()))
    }

    /// Returns the normalized value of `attribute`: references are resolved, and line breaks and tabs become spaces.
    pub fn decode_value(&self, attribute: Attribute) -> Cow<'_, [u8]> {
        let bytes = &self.text[attribute.value];
        if bytes.iter().all(|&byte| byte >= b' ' && byte != b'&' && byte.is_ascii()) {
            return bytes.into();
        }
        let decoded: Cow<str> = if self.tree().declares_latin1 {
            bytes.iter().copied().map(char::from).collect()
        } else {
            decode_lossy(bytes)
        };
        let normalized = decoded.replace("\r\n", " ").replace(['\r', '\n', '\t'], " ");
        resolve_references(&normalized).into_bytes().into()
    }
}
