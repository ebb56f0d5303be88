//! Error recovery for the grid: infers its rows and size, so that a wrong size does not also remove the map's bases.

use super::blocks::contains_words;
use super::grid::{Grid, MAX_SIZE, Row};
use super::row_defects::{find_defects, split_joined_rows};
use super::syntax::{Entry, Syntax};
use crate::Text;
use crate::options::OptionKey;

/// Sets the rows, size and defects of `grid`. `stated_width` and `stated_height` are `None` if they are out of range.
pub(super) fn recover_grid(
    syntax: &Syntax,
    grid: &mut Grid,
    stated_width: Option<usize>,
    stated_height: Option<usize>,
) {
    let text = &syntax.text;
    let has_surplus_rows = stated_height.is_some_and(|height| grid.rows.len() > height);
    let is_non_grid_line = |row: &mut Row| match syntax.records[row.line].entry {
        Entry::Pair { name, .. } => matches!(name, OptionKey::Known { .. }),
        // `#` is also a fuel station, so only the words after it identify a comment.
        Entry::Comment => has_surplus_rows && stated_width != Some(row.span.len()) && contains_words(&text[row.span]),
        _ => false,
    };
    grid.non_grid_lines = grid.rows.extract_if(.., is_non_grid_line).collect();
    let joins = match stated_width.zip(stated_height) {
        Some((width, height)) => split_joined_rows(text, &mut grid.rows, width, height),
        None => Vec::new(),
    };
    let height = match stated_height {
        Some(height) if grid.rows.iter().skip(height).all(|row| row.span.is_empty()) => height,
        _ => grid.rows.len(),
    };
    let width = infer_width(text, &grid.rows, stated_width);
    if width > 0 && height > 0 {
        grid.width = width.min(MAX_SIZE);
        grid.height = height.min(MAX_SIZE);
        grid.defects = find_defects(text, grid, stated_height, joins);
    }
}

/// Returns `stated_width`, unless most `rows` have another length that white space changes do not explain.
fn infer_width(text: &Text, rows: &[Row], stated_width: Option<usize>) -> usize {
    let max_width = rows.iter().map(|row| row.span.len()).max().unwrap_or(0);
    let Some(majority_width) = find_majority_width(rows) else { return stated_width.unwrap_or(max_width) };
    let stated_width = stated_width.unwrap_or(majority_width);
    if stated_width == majority_width {
        return stated_width;
    }
    // Spaces past the stated width are a defect of the row, not of `mapWidth`.
    let is_padded = |row: &Row| text[row.span].get(stated_width..).is_some_and(|excess| excess.trim_ascii().is_empty());
    // Rows also get shorter when an editor trims them, or converts their spaces to tabs.
    let are_trimmed = rows.iter().all(|row| !text[row.span].ends_with(b" "))
        && rows.iter().filter(|row| matches!(text[row.span], [] | [b' ', ..])).count() > 1;
    let has_tabs = rows.iter().any(|row| text[row.span].contains(&b'\t'));
    let are_shortened = max_width <= stated_width && (max_width > majority_width || are_trimmed || has_tabs);
    if are_shortened || rows.iter().all(is_padded) { stated_width } else { majority_width }
}

/// Returns the nonzero length that at least three quarters of `rows` have.
fn find_majority_width(rows: &[Row]) -> Option<usize> {
    if rows.is_empty() {
        return None;
    }
    let mut widths: Vec<usize> = rows.iter().map(|row| row.span.len()).collect();
    let (_, &mut median, _) = widths.select_nth_unstable(rows.len() / 2);
    let median_count = widths.iter().filter(|&&width| width == median).count();
    (median > 0 && 4 * median_count >= 3 * widths.len()).then_some(median)
}
