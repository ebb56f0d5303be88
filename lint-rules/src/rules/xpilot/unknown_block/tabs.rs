//! Tabs in the grid.

use maplint_formats::Text;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::grid::{Cell, Row};

use super::adjacency::touches_solid;
use crate::rules::prelude::*;
use crate::rules::xpilot::helpers::is_loaded_as_written;

/// The tab widths of editors, most shared_tab_width first.
const TAB_WIDTHS: [usize; 3] = [8, 4, 2];

/// One row and its unsuppressed tabs.
struct TabbedRow<'a> {
    row: Row,
    tabs: &'a [Cell],
}

impl TabbedRow<'_> {
    /// Returns the row with its tabs expanded to multiples of `tab_width`, or removed if that is 0.
    fn expand_tabs(&self, text: &Text, tab_width: usize) -> Vec<u8> {
        let mut blocks = Vec::new();
        let mut start = self.row.span.start;
        for tab in self.tabs {
            blocks.extend(&text[Span::new(start, tab.offset)]);
            blocks.resize((blocks.len() + 1).checked_next_multiple_of(tab_width).unwrap_or(blocks.len()), b' ');
            start = tab.offset + 1;
        }
        blocks.extend(&text[Span::new(start, self.row.span.end)]);
        blocks
    }

    fn build_edit(&self, text: &Text, tab_width: usize) -> Edit {
        Edit::replace(self.row.span, self.expand_tabs(text, tab_width))
    }
}

pub(super) fn check(context: &Context, map: &BlockMap, tabs: Vec<Cell>, sink: &mut FindingSink) {
    let Some(tabs) = sink.group_occurrences(tabs, |tab| tab.span()) else { return };
    let grid = &map.grid;
    let rows: Vec<TabbedRow> = tabs
        .chunk_by(|a, b| a.position.y == b.position.y)
        .filter_map(|tabs| Some(TabbedRow { row: grid.find_row(tabs[0].offset)?, tabs }))
        .collect();
    let misaligned_row = rows.iter().find(|tabbed| tabbed.row.span.len() != grid.width);
    let severity = if misaligned_row.is_some() { Severity::Error } else { Severity::Warning };
    let outcome = match misaligned_row {
        Some(tabbed) if tabbed.row.span.len() > grid.width => ", so the rest of the row shifts right",
        Some(_) => ", so the rest of the row shifts left",
        None => "",
    };
    let message =
        format!("a tab is a single empty block, however wide it looks{outcome}{}", tabs.format_remaining_count());
    let finding = sink.add_finding(severity, tabs[0].span(), message);

    let Some(tab_widths) = infer_tab_widths(map, &rows) else {
        let build_edit = |tabbed: &TabbedRow| tabbed.build_edit(map.text(), TAB_WIDTHS[0]);
        if rows.iter().all(|tabbed| tabbed.expand_tabs(map.text(), TAB_WIDTHS[0]).len() <= grid.width) {
            finding.with_fix(Applicability::Manual, format_args!("Expand tabs to {} columns", TAB_WIDTHS[0]), || {
                rows.iter().map(build_edit)
            });
        }
        return;
    };
    let are_rows_aligned = misaligned_row.is_none();
    let applicability = if are_rows_aligned && tabs.iter().any(|tab| touches_solid(map, tab.position, 1)) {
        Applicability::Manual
    } else {
        Applicability::safe_if(are_rows_aligned && is_loaded_as_written(context, map))
    };
    let title =
        if tab_widths.iter().all(|&tab_width| tab_width == 0) { "Remove the tabs" } else { "Replace tabs with spaces" };
    finding.with_fix(applicability, title, || {
        rows.iter().zip(tab_widths).map(|(tabbed, tab_width)| tabbed.build_edit(map.text(), tab_width))
    });
}

/// Returns the tab width that restores each of `rows`, where 0 removes the tabs, or `None` if a row fits no width.
fn infer_tab_widths(map: &BlockMap, rows: &[TabbedRow]) -> Option<Vec<usize>> {
    let text = map.text();
    let width = map.grid.width;
    let list_candidates = || [1].into_iter().chain(TAB_WIDTHS).chain([0]);
    let measure_rows = |tab_width: usize| rows.iter().map(move |tabbed| tabbed.expand_tabs(text, tab_width).len());
    let mut shared_tab_width =
        list_candidates().find(|&tab_width| measure_rows(tab_width).all(|length| length == width));
    // If an editor has trimmed the rows, only some reach the full width.
    if shared_tab_width.is_none() && !map.grid.rows.iter().any(|row| text[row.span].ends_with(b" ")) {
        shared_tab_width = TAB_WIDTHS.into_iter().find(|&tab_width| measure_rows(tab_width).max() == Some(width));
    }
    let find_row_tab_width =
        |tabbed: &TabbedRow| list_candidates().find(|&tab_width| tabbed.expand_tabs(text, tab_width).len() == width);
    rows.iter().map(|tabbed| shared_tab_width.or_else(|| find_row_tab_width(tabbed))).collect()
}
