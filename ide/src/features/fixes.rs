//! The edits that resolve findings in any format: suppression comments, templates and fix-all.

use std::time::Instant;

use maplint_formats::{Document, Edit, LoadMode, Map, Span, Text};
use maplint_rules::{Applicability, Finding, Settings};
use similar::{Algorithm, DiffTag};

use super::types::Action;
use crate::templates::{TemplateOptions, list_modes};

/// Lists the actions that insert a comment to suppress `finding`.
pub(crate) fn list_suppression_actions(document: &Document, finding: &Finding) -> Vec<Action<'static>> {
    let maplint_rules::SuppressionEdits { local: local_edit, file: file_edit } =
        maplint_rules::SuppressionEdits::new(document, finding);
    let rule_name = finding.rule.name;
    let mut actions = Vec::new();
    if let Some(edit) = local_edit {
        actions.push(Action::new(format!("Ignore {rule_name} here"), || vec![edit]));
    }
    actions.push(Action::new(format!("Ignore {rule_name} in this file"), || vec![file_edit]));
    actions
}

/// Whether `document` has only whitespace, so that a template can replace it.
pub(crate) fn is_blank(document: &Document) -> bool {
    let text = document.text();
    text.trim(text.span()).is_empty()
}

/// Lists one action for each mode of `maplint new`. Each replaces the text of `document`.
pub(crate) fn list_templates(document: &Document, file_name: &str) -> Vec<Action<'static>> {
    let mut actions = Vec::new();
    for mode in list_modes(document.format()) {
        if let Ok(template) = TemplateOptions::new(document.format(), file_name, None, None, Some(mode)) {
            let edit = Edit::replace(document.text().span(), template.render());
            actions.push(Action::new(format!("Start a map: {mode}"), || vec![edit]));
        }
    }
    actions
}

/// Expands a `selection` in a grid to whole rows. A row of the wrong length is reported at its end, but is fixed where
/// the cursor is.
pub(crate) fn expand_to_grid_rows(document: &Document, selection: Span) -> Span {
    let Map::Xpilot(map) = document.map(LoadMode::Recovered) else { return selection };
    let mut expanded = selection;
    for offset in [selection.start, selection.end] {
        if let Some(index) = map.grid.find_index(offset) {
            expanded = expanded.cover(map.grid.rows[index.row].span);
        }
    }
    expanded
}

/// Returns the edits that `maplint check --fix` would make. `get_diff_deadline` is called when the diff starts.
pub(crate) fn compute_fix_all_edits(
    document: &Document,
    settings: &Settings,
    get_diff_deadline: Option<fn() -> Instant>,
) -> Vec<Edit> {
    let Ok(result) = maplint_rules::apply_fixes(document, settings, Applicability::Safe) else { return Vec::new() };
    let Some(fixed_document) = result.document else { return Vec::new() };
    diff_lines(document.text(), fixed_document.text(), get_diff_deadline)
}

/// Returns edits that replace only the changed lines, which preserves the editor's cursor and marks.
fn diff_lines(old_text: &Text, new_text: &Text, get_deadline: Option<fn() -> Instant>) -> Vec<Edit> {
    let old_lines = split_lines(old_text);
    let new_lines = split_lines(new_text);
    let deadline = get_deadline.map(|get_deadline| get_deadline());
    let mut edits = Vec::new();
    let mut line_index = 0;
    for operation in similar::capture_diff_slices_deadline(Algorithm::Myers, &old_lines, &new_lines, deadline) {
        let end_index = line_index + operation.old_range().len();
        if operation.tag() != DiffTag::Equal {
            let span = Span::new(get_line_start(old_text, line_index), get_line_start(old_text, end_index));
            edits.push(Edit::replace(span, new_lines[operation.new_range()].concat()));
        }
        line_index = end_index;
    }
    edits
}

/// Returns the lines of `text`, with their line endings.
fn split_lines(text: &Text) -> Vec<&[u8]> {
    (0..text.line_count()).map(|line_index| &text[text.full_line_span(line_index)]).collect()
}

/// Returns the start of a line, or the end of `text` if `line_index` is past the last line.
fn get_line_start(text: &Text, line_index: usize) -> usize {
    if line_index < text.line_count() { text.line_span(line_index).start } else { text.span().end }
}
