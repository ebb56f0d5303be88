//! Annotated text. In an input, `‸` marks the cursor, and a second `‸` the end of a selection. In an expected result,
//! `«` and `»` enclose a span.

use maplint_formats::Span;

/// The cursor marker.
pub const CURSOR: char = '‸';

/// A text and the positions of its cursor markers.
pub struct MarkedText {
    /// The text without markers.
    pub text: String,
    /// The byte offset in `text` of each marker.
    pub offsets: Vec<usize>,
}

impl MarkedText {
    /// Extracts the cursor markers from `marked_text`.
    pub fn parse(marked_text: &str) -> Self {
        let mut text = String::new();
        let mut offsets = Vec::new();
        for character in marked_text.chars() {
            if character == CURSOR {
                offsets.push(text.len());
            } else {
                text.push(character);
            }
        }
        Self { text, offsets }
    }

    /// Returns the span from the first marker to the last, or the whole text if there is no marker.
    pub fn get_selection(&self) -> Span {
        Span::new(*self.offsets.first().unwrap_or(&0), *self.offsets.last().unwrap_or(&self.text.len()))
    }
}

/// Encloses each of `spans` in `«` and `»`. The spans must not overlap.
pub fn mark_spans(text: &str, spans: impl IntoIterator<Item = Span>) -> String {
    let mut spans: Vec<Span> = spans.into_iter().collect();
    spans.sort_by_key(|span| span.start);
    let mut marked_text = text.to_owned();
    for span in spans.iter().rev() {
        marked_text.insert(span.end, '»');
        marked_text.insert(span.start, '«');
    }
    marked_text
}
