//! Reports missing and duplicate letters in a race course.

use maplint_formats::xpilot::blocks::Block;
use maplint_formats::xpilot::grid::Cell;
use maplint_formats::xpilot::{BlockMap, edit};

use crate::message::format_list;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "checkpoint-order",
    summary: "A race course with a gap or a repeat in its letters",
    explanation: "The game counts the capitals in the grid, and makes the course that many letters from A. A letter \
        of the course that is not in the grid becomes a checkpoint in the bottom left corner, which may make the \
        race impossible to finish.",
    examples: &[Example::xpilot(
        "timing: yes\nmapWidth: 9\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxx\nx_ A B Dx\nxxxxxxxxx\nEND\n",
        "timing: yes\nmapWidth: 9\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxxx\nx_ A B Cx\nxxxxxxxxx\nEND\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

/// The size of the game's checkpoint table.
const MAX_CHECKPOINT_COUNT: usize = 26;

/// A checkpoint whose letter occurs more than once.
#[derive(Clone, Copy)]
struct Duplicate {
    ignored: Cell,
    effective: Cell,
}

fn check(_: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if !map.timing {
        return;
    }
    let course = map.list_checkpoints();
    let mut cells: Vec<Cell> = map.iter_checkpoint_cells().collect();
    cells.sort_by_key(|cell| cell.byte);
    let missing_letters: Vec<char> =
        ('A'..).zip(&course).filter_map(|(letter, cell)| cell.is_none().then_some(letter)).collect();
    let mut severity = Severity::Error;
    let outcome = if !missing_letters.is_empty() {
        let position = map.get_missing_checkpoint_position();
        format!("the game puts {} at {position}, and racers must go there", format_list(&missing_letters))
    } else if cells.len() > MAX_CHECKPOINT_COUNT {
        format!("with over {MAX_CHECKPOINT_COUNT} capitals, the game runs off the end of its table")
    } else {
        severity = Severity::Warning;
        "only one of them is part of the race".into()
    };

    let duplicates = find_duplicates(&cells, &course);
    let reletter_applicability = if duplicates.is_empty() { Applicability::Unsafe } else { Applicability::Manual };
    if let Some(group) = sink.group_occurrences(duplicates, |duplicate| duplicate.ignored.span()) {
        let Duplicate { ignored, effective } = group[0];
        let letter = char::from(ignored.byte);
        let remainder = group.format_remaining_count();
        let message = format_args!("checkpoint {letter} is in the grid twice{remainder}: {outcome}");
        sink.add_finding(severity, ignored.span(), message).with_label(effective.span(), "this one counts");
    } else if let Some(&missing_letter) = missing_letters.first() {
        report_gap(&cells, missing_letter, &outcome, reletter_applicability, sink);
    }
}

/// Finds the duplicates among `cells`, which are sorted by letter.
fn find_duplicates(cells: &[Cell], course: &[Option<Cell>]) -> Vec<Duplicate> {
    let mut duplicates = Vec::new();
    for same_letter in cells.chunk_by(|a, b| a.byte == b.byte) {
        let first = same_letter[0];
        let effective = course.get(usize::from(first.byte - b'A')).copied().flatten().unwrap_or(first);
        let ignored_cells = same_letter.iter().filter(|&&cell| cell != effective);
        duplicates.extend(ignored_cells.map(|&ignored| Duplicate { ignored, effective }));
    }
    duplicates
}

/// Reports the first of the sorted `cells` that follows `missing_letter`.
fn report_gap(
    cells: &[Cell],
    missing_letter: char,
    outcome: &str,
    applicability: Applicability,
    sink: &mut FindingSink,
) {
    let Some(next_cell) = cells.iter().find(|cell| char::from(cell.byte) > missing_letter) else { return };
    let next_letter = char::from(next_cell.byte);
    let message = format_args!("there is no checkpoint {missing_letter} before this {next_letter}: {outcome}");
    let finding = sink.add_error(next_cell.span(), message);
    // One letter far beyond the rest of the course is more likely a block in the wrong case.
    let is_outlier = cells.last() == Some(next_cell) && next_cell.byte > missing_letter as u8 + 2;
    if is_outlier && Block::from_byte(next_cell.byte.to_ascii_lowercase()) != Block::Unknown {
        finding.with_suggestion(next_cell.span(), Some(next_letter.to_ascii_lowercase().to_string()));
    } else {
        finding.with_fix(applicability, "Reletter the checkpoints to close the gap", || {
            let changes = (b'A'..).zip(cells).filter(|(letter, cell)| *letter != cell.byte);
            changes.map(|(letter, &cell)| edit::set_cell(cell, letter))
        });
    }
}
