//! The source text that codespan-reporting renders for one finding.
//!
//! That library prints entire lines, including control characters. It therefore receives an [`Excerpt`] instead of
//! the map: an escaped window of each labeled line, with the original line and column numbers.

use codespan_reporting::diagnostic::Label;
use codespan_reporting::files::{Error, Files};
use maplint_formats::text::escape_control_chars;
use maplint_formats::{Span, Text};
use maplint_rules::Finding;

use super::serialized::Range;

/// The number of bytes of a long line that are displayed.
const WINDOW_LENGTH: usize = 100;
/// The number of bytes in the window that precede the first label.
const LEADING_CONTEXT_LENGTH: usize = 60;
/// codespan-reporting draws a break only where at least this many lines have no label.
const MIN_GAP_LINE_COUNT: usize = 2;

/// The labeled lines of one finding.
pub struct Excerpt<'a> {
    /// The labels, with ranges in `source`.
    pub labels: Vec<Label<()>>,
    path: &'a str,
    /// The 1-based column of the finding in the map.
    column: usize,
    source: String,
    lines: Vec<ExcerptLine>,
}

struct ExcerptLine {
    /// The start of the line in `Excerpt::source`.
    offset: usize,
    /// The 1-based line number in the map.
    number: usize,
}

/// A span to underline.
struct Annotation<'a> {
    span: Span,
    line_index: usize,
    /// The text of a secondary label, or `None` for the primary span.
    message: Option<&'a str>,
}

impl<'a> Excerpt<'a> {
    /// Extracts the lines on which the span and the labels of `finding` start.
    pub fn new(path: &'a str, text: &Text, finding: &Finding) -> Self {
        let annotate = |span: Span, message| Annotation { span, line_index: text.find_line_index(span.start), message };
        let mut annotations = vec![annotate(finding.span, None)];
        annotations.extend(finding.labels.iter().map(|label| annotate(label.span, Some(label.message.as_str()))));
        // The sort is stable, so the primary span remains the first on its line.
        annotations.sort_by_key(|annotation| annotation.line_index);

        let column = Range::from_span(text, finding.span).column;
        let mut excerpt = Self { labels: Vec::new(), path, column, source: String::new(), lines: Vec::new() };
        for line_annotations in annotations.chunk_by(|left, right| left.line_index == right.line_index) {
            excerpt.add_line(text, line_annotations);
        }
        excerpt
    }

    /// Appends the line on which all `annotations` start, truncated to a window around the first of them.
    fn add_line(&mut self, text: &Text, annotations: &[Annotation]) {
        let number = annotations[0].line_index + 1;
        if self.lines.last().is_some_and(|previous| previous.number + 1 < number) {
            for _ in 0..MIN_GAP_LINE_COUNT {
                self.lines.push(ExcerptLine { offset: self.source.len(), number });
                self.source.push('\n');
            }
        }
        self.lines.push(ExcerptLine { offset: self.source.len(), number });

        let line = text.line_content_span(annotations[0].line_index);
        let window = compute_window(text, line, annotations[0].span.start);
        if window.start > line.start {
            self.source.push('…');
        }
        let window_offset = self.source.len();
        let window_text = escape_window_prefix(text, window, window.end);
        let convert_offset =
            |offset| window_offset + window_text.floor_char_boundary(escape_window_prefix(text, window, offset).len());
        for &Annotation { span, message, .. } in annotations {
            if message.is_some() && !span.touches(window) {
                continue;
            }
            let range = convert_offset(span.start)..convert_offset(span.end);
            self.labels.push(match message {
                Some(message) => Label::secondary((), range).with_message(message),
                None => Label::primary((), range),
            });
        }
        self.source.push_str(&window_text);
        self.source.push_str(if window.end < line.end { "…\n" } else { "\n" });
    }

    fn get_line_offset(&self, line_index: usize) -> usize {
        self.lines.get(line_index).map_or(self.source.len(), |line| line.offset)
    }
}

/// Returns about [`WINDOW_LENGTH`] bytes of `line` around `offset`, aligned to character boundaries.
fn compute_window(text: &Text, line: Span, offset: usize) -> Span {
    let start = offset.saturating_sub(LEADING_CONTEXT_LENGTH).min(line.end.saturating_sub(WINDOW_LENGTH));
    let start = if start <= line.start { line.start } else { find_char_boundary(text, line, start) };
    Span::new(start, find_char_boundary(text, line, start + WINDOW_LENGTH))
}

/// Clamps `offset` to `line`, and advances it past UTF-8 continuation bytes if a character starts within 4 bytes.
fn find_char_boundary(text: &Text, line: Span, offset: usize) -> usize {
    let offset = offset.clamp(line.start, line.end);
    let mut candidates = offset..line.end.min(offset + 4);
    candidates.find(|&candidate| !matches!(text.bytes()[candidate], 0x80..=0xBF)).unwrap_or(offset)
}

/// Decodes the part of `window` before `end`, and escapes its control characters other than tabs.
fn escape_window_prefix(text: &Text, window: Span, end: usize) -> String {
    let decoded = text.decode_lossy(Span::new(window.start, end.clamp(window.start, window.end)));
    escape_control_chars(&decoded).replace('␉', "\t")
}

impl<'a> Files<'a> for Excerpt<'a> {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(self.path)
    }

    fn source(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(&self.source)
    }

    fn line_index(&'a self, (): (), offset: usize) -> Result<usize, Error> {
        Ok(self.lines.partition_point(|line| line.offset <= offset).saturating_sub(1))
    }

    fn line_number(&'a self, (): (), line_index: usize) -> Result<usize, Error> {
        Ok(self.lines.get(line_index).map_or(0, |line| line.number))
    }

    /// The library prints only the column of the primary label.
    fn column_number(&'a self, (): (), _: usize, _: usize) -> Result<usize, Error> {
        Ok(self.column)
    }

    fn line_range(&'a self, (): (), line_index: usize) -> Result<std::ops::Range<usize>, Error> {
        Ok(self.get_line_offset(line_index)..self.get_line_offset(line_index + 1))
    }
}
