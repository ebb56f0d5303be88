//! Several occurrences of one defect, reported as one finding.
//!
//! A [`Group`] can only be obtained from a [`FindingSink`], which first removes the suppressed occurrences. The text
//! "(and 3 more like it)" can only be obtained from a group. A rule therefore cannot count, label or fix an occurrence
//! that a comment suppresses, and a comment on one occurrence cannot hide the others.

use std::hash::Hash;
use std::ops::Deref;

use foldhash::HashMap;
use maplint_formats::Span;

use super::sink::FindingSink;

/// One or more unsuppressed occurrences. The finding belongs on the first.
pub(crate) struct Group<T> {
    members: Vec<T>,
}

impl FindingSink<'_> {
    /// Groups the `occurrences` that are not suppressed, or returns `None` if there are none.
    ///
    /// `get_span` must return the span that an occurrence's finding would have if it were the only one. Pass only
    /// occurrences that would be reported, because a comment that covers one counts as used.
    pub(crate) fn group_occurrences<T>(
        &mut self,
        occurrences: impl IntoIterator<Item = T>,
        get_span: impl Fn(&T) -> Span,
    ) -> Option<Group<T>> {
        let members: Vec<T> =
            occurrences.into_iter().filter(|occurrence| !self.try_suppress(get_span(occurrence))).collect();
        if members.is_empty() { None } else { Some(Group { members }) }
    }

    /// Like [`FindingSink::group`], but returns one group for each key, in order of first appearance.
    pub(crate) fn group_occurrences_by<T, K: Hash + Eq>(
        &mut self,
        occurrences: impl IntoIterator<Item = T>,
        get_span: impl Fn(&T) -> Span,
        get_key: impl Fn(&T) -> K,
    ) -> Vec<Group<T>> {
        self.group_occurrences(occurrences, get_span).map_or_default(|group| group.split_by(get_key))
    }
}

impl<T> Group<T> {
    /// Returns one group for each key, in order of first appearance.
    pub(crate) fn split_by<K: Hash + Eq>(self, get_key: impl Fn(&T) -> K) -> Vec<Self> {
        partition_by_key(self.members, get_key).into_iter().map(|members| Self { members }).collect()
    }

    /// Returns one group for each member if there are at most `max_count`, and otherwise this group alone.
    pub(crate) fn split_if_at_most(self, max_count: usize) -> Vec<Self> {
        if self.members.len() > max_count {
            return vec![self];
        }
        self.members.into_iter().map(|member| Self { members: vec![member] }).collect()
    }

    /// Returns " (and 3 more like it)" for a group of four, and an empty string for a group of one.
    pub(crate) fn format_remaining_count(&self) -> String {
        match self.members.len() - 1 {
            0 => String::new(),
            remaining_count => format!(" (and {remaining_count} more like it)"),
        }
    }
}

impl<T> Deref for Group<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.members
    }
}

/// Returns the `items` of each key, in order of first appearance.
fn partition_by_key<T, K: Hash + Eq>(items: impl IntoIterator<Item = T>, get_key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut indices = HashMap::default();
    let mut partitions: Vec<Vec<T>> = Vec::new();
    for item in items {
        let index = *indices.entry(get_key(&item)).or_insert(partitions.len());
        if index == partitions.len() {
            partitions.push(Vec::new());
        }
        partitions[index].push(item);
    }
    partitions
}
