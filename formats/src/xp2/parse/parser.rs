//! The parser's state and error recording. The sibling modules implement the grammar on it.

use foldhash::HashMap;

use crate::Span;
use crate::xp2::elements::Element;
use crate::xp2::reference::parse_reference;
use crate::xp2::tree::{NodeId, SyntaxError, SyntaxErrorKind, Tree};

/// The distance in bytes within which two errors on one line are attributed to the same tag.
const MAX_TAG_LENGTH: usize = 120;

/// A start tag at which an incremental reparse can stop and reuse the old tree.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SyncPoint {
    pub offset: usize,
    pub parent: Option<NodeId>,
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub tree: Tree,
    /// The stack of elements whose end tags are pending, outermost first.
    pub open_elements: Vec<NodeId>,
    /// The node whose start tag is being parsed.
    pub current_tag: Option<NodeId>,
    /// Bit `i` is set if the current start tag has attribute `i` of its schema.
    pub attribute_mask: u32,
    /// The cached spelling correction of each unknown element name.
    pub element_corrections: HashMap<&'a str, Option<&'static Element>>,
    /// The number of attribute names for which a spelling correction was attempted.
    pub attribute_correction_count: usize,
    pub sync_point: Option<SyncPoint>,
    pub is_synchronized: bool,
}

impl<'a> Parser<'a> {
    /// Creates a parser that appends to `tree`, inside `open_elements`.
    pub(super) fn new(text: &'a str, tree: Tree, open_elements: Vec<NodeId>) -> Self {
        Self {
            text,
            tree,
            open_elements,
            current_tag: None,
            attribute_mask: 0,
            element_corrections: HashMap::default(),
            attribute_correction_count: 0,
            sync_point: None,
            is_synchronized: false,
        }
    }

    /// Whether a start tag at `offset`, inside the innermost open element, is the `sync_point`.
    pub(super) fn is_sync_point(&self, offset: usize) -> bool {
        self.sync_point == Some(SyncPoint { offset, parent: self.open_elements.last().copied() })
    }

    /// Sorts and deduplicates the errors, and returns the tree.
    pub(super) fn into_tree(self, bytes: &[u8], invalid_utf8: Option<Span>) -> Tree {
        let mut tree = self.tree;
        tree.invalid_utf8 = if tree.declares_latin1 { None } else { invalid_utf8 };
        tree.errors.sort_by_key(|error| error.span);
        // An error shortly after a structural error on the same line belongs to the same malformed tag.
        tree.errors.dedup_by(|later, earlier| {
            let between = &bytes[earlier.span.start..later.span.start];
            let is_close = between.len() < MAX_TAG_LENGTH && !between.contains(&b'\n');
            later == earlier || (earlier.kind.is_structural() && is_close)
        });
        tree
    }

    /// Records a syntax error.
    pub(super) fn add_error(&mut self, span: Span, kind: SyntaxErrorKind) {
        self.extend_recovery_span(span);
        self.tree.errors.push(SyntaxError { span, kind });
    }

    /// Extends the range that an incremental reparse must not reuse to cover `span`.
    pub(super) fn extend_recovery_span(&mut self, span: Span) {
        self.tree.recovery_span = Some(self.tree.recovery_span.map_or(span, |recovery_span| recovery_span.cover(span)));
    }

    /// Records a structural error unless the previous error is structural too, and thus its probable cause.
    pub(super) fn add_structure_error(&mut self, span: Span, kind: SyntaxErrorKind) {
        self.extend_recovery_span(span);
        if !self.tree.errors.last().is_some_and(|error| error.kind.is_structural()) {
            self.add_error(span, kind);
        }
    }

    /// Records an error for each `&` in `span` that does not start a valid reference.
    pub(super) fn check_references(&mut self, span: Span) {
        let part = &self.text[span.range()];
        if part.bytes().any(|byte| byte == b'&') && !self.tree.has_entities {
            for (offset, _) in part.match_indices('&').filter(|&(offset, _)| parse_reference(&part[offset..]).is_none())
            {
                self.add_error(Span::with_length(span.start + offset, 1), SyntaxErrorKind::BareAmpersand);
            }
        }
    }
}
