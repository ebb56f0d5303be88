//! The recent edits that changed the length of a line. Fixes use them to locate the shift in a grid row.

use super::{Span, Text};
use crate::xpilot::alignment::RowEdit;
use crate::xpilot::grid::MAX_SIZE;

/// Enough for one cursor in every row of the largest grid.
const MAX_RECORD_COUNT: usize = 1000;

/// An edit within one line. Consecutive keystrokes are merged into one record.
#[derive(Clone, Debug)]
struct Record {
    /// The inserted bytes, in the current text.
    inserted: Span,
    deleted: Vec<u8>,
}

/// The edits that have been applied to a text, oldest first.
#[derive(Clone, Debug, Default)]
pub struct EditHistory {
    records: Vec<Record>,
}

impl EditHistory {
    /// Records that `span` of `text` is about to be replaced with `new_bytes`.
    pub fn record(&mut self, text: &Text, span: Span, new_bytes: &[u8]) {
        let old_lines = text[span].split(|&byte| byte == b'\n');
        let new_lines = new_bytes.split(|&byte| byte == b'\n');
        let line_count = text.find_line_range(span).len();
        if line_count != new_lines.clone().count() {
            self.records.retain(|record| !record.inserted.touches(span));
            self.shift_records(span, new_bytes.len());
            return;
        }
        // A client that sends the whole text reports the edits of several cursors as one.
        let mut offset = span.start;
        for (old_line, new_line) in old_lines.zip(new_lines) {
            let suffix_length = measure_common_prefix(old_line.iter().rev(), new_line.iter().rev());
            let old_rest = &old_line[..old_line.len() - suffix_length];
            let new_rest = &new_line[..new_line.len() - suffix_length];
            let prefix_length = measure_common_prefix(old_rest.iter(), new_rest.iter());
            if old_line != new_line {
                self.record_in_line(offset + prefix_length, &old_rest[prefix_length..], new_rest.len() - prefix_length);
            }
            offset += new_line.len() + 1;
        }
    }

    /// Records that `old_bytes` at `offset` become `inserted_length` bytes, and merges the records that this touches.
    fn record_in_line(&mut self, offset: usize, old_bytes: &[u8], inserted_length: usize) {
        let replaced = Span::with_length(offset, old_bytes.len());
        let mut merged = replaced;
        let mut deleted = Vec::new();
        // The offset up to which `deleted` has the original content of `old_bytes`.
        let mut copied_end = replaced.start;
        let mut touching: Vec<Record> =
            self.records.extract_if(.., |record| record.inserted.touches(replaced)).collect();
        touching.sort_by_key(|record| record.inserted);
        for record in touching {
            if record.inserted.start > copied_end {
                deleted.extend(&old_bytes[copied_end - offset..record.inserted.start - offset]);
            }
            deleted.extend(record.deleted);
            copied_end = record.inserted.end.clamp(copied_end, replaced.end);
            merged = merged.cover(record.inserted);
        }
        deleted.extend(&old_bytes[copied_end - offset..]);

        self.shift_records(replaced, inserted_length);
        let inserted = Span::with_length(merged.start, merged.len() - replaced.len() + inserted_length);
        if inserted.len() != deleted.len() && inserted.len().max(deleted.len()) <= MAX_SIZE {
            if self.records.len() == MAX_RECORD_COUNT {
                self.records.remove(0);
            }
            self.records.push(Record { inserted, deleted });
        }
    }

    /// Adjusts the offsets of the records after `replaced`, which becomes `inserted_length` bytes.
    fn shift_records(&mut self, replaced: Span, inserted_length: usize) {
        for record in self.records.iter_mut().filter(|record| record.inserted.start >= replaced.end) {
            let start = record.inserted.start - replaced.len() + inserted_length;
            record.inserted = Span::with_length(start, record.inserted.len());
        }
    }

    /// Returns the most recent edits within `row` that together changed its length from `width`, left to right.
    /// The result is empty if the recorded edits do not account for the difference.
    pub fn find_row_edits(&self, row: Span, width: usize) -> Vec<RowEdit> {
        let mut edits = Vec::new();
        let mut earlier_length = row.len();
        for record in self.records.iter().rev() {
            if record.inserted.start < row.start || record.inserted.end > row.end {
                continue;
            }
            let inserted = record.inserted.start - row.start..record.inserted.end - row.start;
            earlier_length = earlier_length + record.deleted.len() - inserted.len();
            edits.push(RowEdit { inserted, deleted: record.deleted.clone() });
            if earlier_length == width {
                edits.sort_by_key(|edit| edit.inserted.start);
                return edits;
            }
        }
        Vec::new()
    }
}

fn measure_common_prefix<'a>(first: impl Iterator<Item = &'a u8>, second: impl Iterator<Item = &'a u8>) -> usize {
    first.zip(second).take_while(|(left, right)| left == right).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Applies `changes` (start, end, new text) to `text`, and returns the recorded edits of its first line.
    fn find_edits_after(text: &str, changes: &[(usize, usize, &str)]) -> Vec<RowEdit> {
        let mut text = Text::new(text.into());
        let width = text.line_span(0).len();
        let mut history = EditHistory::default();
        for &(start, end, new_text) in changes {
            history.record(&text, Span::new(start, end), new_text.as_bytes());
            text.splice(Span::new(start, end), new_text.as_bytes());
        }
        history.find_row_edits(text.line_span(0), width)
    }

    fn create_edit(inserted: std::ops::Range<usize>, deleted: &str) -> RowEdit {
        RowEdit { inserted, deleted: deleted.into() }
    }

    #[test]
    fn consecutive_keystrokes_are_one_edit() {
        assert_eq!(find_edits_after("abcdef", &[(2, 2, "x"), (3, 3, "y")]), [create_edit(2..4, "")]);
        assert_eq!(find_edits_after("abcdef", &[(3, 4, ""), (2, 3, ""), (2, 3, "")]), [create_edit(2..2, "cde")]);
        assert_eq!(find_edits_after("abcdef", &[(2, 2, "xy"), (3, 6, "")]), [create_edit(2..3, "cd")]);
    }

    #[test]
    fn records_move_with_the_text_before_them() {
        let changes = [(4, 4, "x"), (0, 0, "new\n"), (5, 6, ""), (0, 4, ""), (6, 6, "y")];
        assert_eq!(find_edits_after("abcdefgh", &changes), [create_edit(6..7, "")]);
        let changes = [(4, 4, "x"), (1, 1, "y")];
        assert_eq!(find_edits_after("abcdefgh", &changes), [create_edit(1..2, ""), create_edit(5..6, "")]);
    }

    #[test]
    fn an_edit_of_several_lines_is_recorded_for_each_line() {
        assert_eq!(find_edits_after("abcd\nefgh", &[(0, 9, "ab_cd\nef_gh")]), [create_edit(2..3, "")]);
    }

    #[test]
    fn a_line_break_discards_the_records_that_it_touches() {
        assert_eq!(find_edits_after("abcd", &[(2, 2, "xy"), (3, 3, "\n")]), []);
    }
}
