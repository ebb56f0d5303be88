//! Formats counts and lists for the messages of findings.

use std::borrow::Borrow;
use std::fmt::Display;

pub(crate) use maplint_formats::text::format_count;

/// The number of items that [`format_list`] names.
const MAX_LISTED_COUNT: usize = 6;

/// Like [`format_full_list`], but replaces the `items` after the first [`MAX_LISTED_COUNT`] with "N more".
pub(crate) fn format_list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let mut listed: Vec<String> = items.by_ref().take(MAX_LISTED_COUNT).map(|item| item.to_string()).collect();
    let remaining_count = items.count();
    if remaining_count > 0 {
        listed.push(format!("{remaining_count} more"));
    }
    format_full_list(&listed)
}

/// Formats `items` as "a", "a and b" or "a, b and c".
pub(crate) fn format_full_list(items: &[impl Borrow<str>]) -> String {
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {}", rest.join(", "), last.borrow()),
        _ => items.concat(),
    }
}
