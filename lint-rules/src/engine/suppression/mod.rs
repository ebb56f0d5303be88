//! Matches findings against the suppression comments of a document.

mod comment;
mod edits;

use std::collections::BTreeMap;

pub use comment::find_rule_names_start;
pub(crate) use comment::{Comment, Scope};
pub use edits::SuppressionEdits;
use foldhash::HashMap;
use maplint_formats::{Document, Span};

use super::registry::Registry;
use super::rule::Rule;

/// The suppression comments of a document, indexed by rule.
pub(crate) struct Suppressions {
    /// In the order of the text.
    pub comments: Vec<Comment>,
    coverage_by_rule: HashMap<&'static str, Coverage>,
}

impl Suppressions {
    /// Parses the comments of `document`, and resolves their rule names in `registry`.
    pub(crate) fn parse(document: &Document, registry: &Registry) -> Self {
        let comments = comment::parse_comments(document, registry);
        let mut coverage_by_rule: HashMap<_, Coverage> = HashMap::default();
        for (comment_index, comment) in comments.iter().enumerate() {
            for (entry_index, entry) in comment.entries.iter().enumerate() {
                if let Some(rule) = entry.rule {
                    let id = EntryId { comment_index, entry_index };
                    coverage_by_rule.entry(rule.name).or_default().insert(comment.scope, id);
                }
            }
        }
        Self { comments, coverage_by_rule }
    }

    /// Whether a comment suppresses `rule` at `span`. Such a comment then counts as used.
    pub(crate) fn try_suppress(&mut self, rule: &Rule, span: Span) -> bool {
        let Some(id) = self.coverage_by_rule.get(rule.name).and_then(|coverage| coverage.find_entry(span)) else {
            return false;
        };
        self.comments[id.comment_index].entries[id.entry_index].is_used = true;
        true
    }

    /// Whether [`Suppressions::try_suppress`] has succeeded for `rule`.
    pub(crate) fn has_suppressed(&self, rule: &Rule) -> bool {
        let mut entries = self.comments.iter().flat_map(|comment| &comment.entries);
        entries.any(|entry| entry.is_used && entry.rule == Some(rule))
    }
}

/// Identifies one rule name in one comment.
#[derive(Clone, Copy)]
struct EntryId {
    comment_index: usize,
    entry_index: usize,
}

/// The scopes of the comments that name one rule. Lookup is logarithmic, because a grid can have 810,000 occurrences.
#[derive(Default)]
struct Coverage {
    file: Option<EntryId>,
    /// Disjoint, and in the order of the text.
    statements: Vec<CoveredStatement>,
    /// By the byte offset of the block.
    blocks: BTreeMap<usize, EntryId>,
}

struct CoveredStatement {
    span: Span,
    entry_id: EntryId,
}

impl Coverage {
    /// Must be called in the order of the comments. A `scope` within an earlier one is redundant, and is dropped.
    fn insert(&mut self, scope: Scope, entry_id: EntryId) {
        match scope {
            Scope::File => {
                self.file.get_or_insert(entry_id);
            }
            Scope::Statement(span) => {
                if self.statements.last().is_none_or(|previous| previous.span.end <= span.start) {
                    self.statements.push(CoveredStatement { span, entry_id });
                }
            }
            Scope::Block(offset) => {
                self.blocks.entry(offset).or_insert(entry_id);
            }
            Scope::Invalid(_) => {}
        }
    }

    /// Returns the entry with the narrowest scope that covers `span`.
    fn find_entry(&self, span: Span) -> Option<EntryId> {
        if let Some((_, &entry_id)) = self.blocks.range(span.range()).next() {
            return Some(entry_id);
        }
        let index = self.statements.partition_point(|statement| statement.span.end <= span.start);
        match self.statements.get(index) {
            Some(statement) if statement.span.start <= span.start => Some(statement.entry_id),
            _ => self.file,
        }
    }
}
