//! Groups consecutive lines, for outlines and folding ranges.

use std::ops::Range;

/// Returns the key and line range of each run of consecutive lines with equal keys.
/// A line for which `get_key` returns `None` is in no run.
pub(super) fn find_line_runs<K: PartialEq>(
    line_count: usize,
    get_key: impl Fn(usize) -> Option<K>,
) -> impl Iterator<Item = (K, Range<usize>)> {
    let mut keyed_lines = (0..line_count).filter_map(move |line| Some((get_key(line)?, line))).peekable();
    std::iter::from_fn(move || {
        let (key, start) = keyed_lines.next()?;
        let mut end = start + 1;
        while keyed_lines.next_if(|(next_key, line)| *next_key == key && *line == end).is_some() {
            end += 1;
        }
        Some((key, start..end))
    })
}
