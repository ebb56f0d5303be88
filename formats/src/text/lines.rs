//! Incremental parsing of line-oriented formats, with one record per line.
//!
//! A record depends only on its own line, and its spans are relative to that line, so an edit reparses exactly the
//! lines that it touches. The loader resolves whatever spans several lines, such as a multiline value or the scale.

use rayon::prelude::*;

use crate::{Span, Text};

/// The minimum size of a parallel job. Fewer lines are parsed in less time than it takes to wake a thread.
const MIN_LINES_PER_THREAD: usize = 2000;

/// A parser for single lines.
pub trait Grammar: Sync {
    /// The parsed form of one line.
    type Record: Send;

    /// Parses `line`, which excludes its LF. `is_first` is true for the line that may have a byte-order mark.
    fn parse_line(&self, line: &[u8], is_first: bool) -> Self::Record;
}

/// A text and the record of each of its lines.
#[derive(Clone, Debug)]
pub struct Lines<G: Grammar> {
    /// The parser of the records.
    pub grammar: G,
    /// The parsed text.
    pub text: Text,
    /// The records, by line index.
    pub records: Vec<G::Record>,
}

impl<G: Grammar> Lines<G> {
    /// Parses every line of `text`.
    pub fn parse(grammar: G, text: Text) -> Self {
        let line_indices = 0..text.line_count();
        let parse_record = |line_index| parse_line_by_index(&grammar, &text, line_index);
        let records = if line_indices.len() < 2 * MIN_LINES_PER_THREAD {
            line_indices.map(parse_record).collect()
        } else {
            line_indices.into_par_iter().with_min_len(MIN_LINES_PER_THREAD).map(parse_record).collect()
        };
        Self { grammar, text, records }
    }

    /// Replaces `span` with `new_bytes`, and reparses the lines that it touches.
    pub fn edit(&mut self, span: Span, new_bytes: &[u8]) {
        let (old_lines, new_lines) = self.text.splice(span, new_bytes);
        let new_records = new_lines.map(|line_index| parse_line_by_index(&self.grammar, &self.text, line_index));
        self.records.splice(old_lines, new_records);
    }
}

fn parse_line_by_index<G: Grammar>(grammar: &G, text: &Text, line_index: usize) -> G::Record {
    grammar.parse_line(&text[text.line_span(line_index)], line_index == 0)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[derive(Default)]
    struct CountingGrammar {
        call_count: AtomicUsize,
    }

    impl Grammar for CountingGrammar {
        type Record = Vec<u8>;

        fn parse_line(&self, line: &[u8], _is_first: bool) -> Vec<u8> {
            self.call_count.fetch_add(1, Ordering::Relaxed);
            line.to_vec()
        }
    }

    #[test]
    fn edit_reparses_only_the_lines_that_it_touches() {
        let mut lines = Lines::parse(CountingGrammar::default(), Text::new(b"one\ntwo\nthree\nfour".to_vec()));
        lines.grammar = CountingGrammar::default();
        lines.edit(Span::new(5, 6), b"-\n-");
        assert_eq!(lines.grammar.call_count.into_inner(), 2);
        assert_eq!(lines.records, [&b"one"[..], b"t-", b"-o", b"three", b"four"]);
    }
}
