//! Parses `maplint: ignore RULE, RULE [at X,Y]` and `maplint: ignore-file RULE` comments.

use maplint_formats::xpilot::grid::Position;
use maplint_formats::{Document, LoadMode, Map, Span, Text};
use memchr::memmem;

use crate::engine::registry::Registry;
use crate::engine::rule::Rule;

/// The first word of every suppression comment.
pub(super) const MARKER: &str = "maplint:";
/// Finding the scope of a comment takes a pass over the map, so only this many markers are parsed.
const MAX_COMMENT_COUNT: usize = 2000;
/// The largest magnitude of a coordinate in `at X,Y`.
const MAX_COORDINATE: u32 = 999;

/// A suppression comment.
#[derive(Clone, Debug)]
pub(crate) struct Comment {
    /// The whole comment, including its delimiters.
    pub span: Span,
    pub scope: Scope,
    pub entries: Vec<Entry>,
}

/// One rule name in a comment.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub span: Span,
    /// `None` if no rule has this name.
    pub rule: Option<&'static Rule>,
    /// Whether the entry has suppressed an occurrence.
    pub is_used: bool,
}

/// The findings that a comment applies to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scope {
    /// All findings.
    File,
    /// Findings that start in this span, whose end is exclusive.
    Statement(Span),
    /// Findings that contain this byte offset.
    Block(usize),
    /// None, because the comment is malformed. The string gives the reason.
    Invalid(&'static str),
}

/// The location of a comment on its line.
struct CommentLocation {
    /// The whole comment, including its delimiters.
    span: Span,
    /// The text between the marker and the closing delimiter.
    content: Span,
    /// The text before the comment on its line, trimmed.
    preceding_text: Span,
    /// Whether the format's comments end at the end of the line, instead of at a closing delimiter.
    is_line_comment: bool,
}

/// Returns the suppression comments of `document`, in the order of the text.
pub(super) fn parse_comments(document: &Document, registry: &Registry) -> Vec<Comment> {
    let marker_offsets = memmem::find_iter(document.text().bytes(), MARKER).take(MAX_COMMENT_COUNT);
    let locations = marker_offsets.filter_map(|offset| locate_comment(document, offset));
    locations.map(|location| parse_comment(document, &location, registry)).collect()
}

/// Returns `None` unless the marker at `marker_offset` directly follows an opening comment delimiter.
fn locate_comment(document: &Document, marker_offset: usize) -> Option<CommentLocation> {
    let text = document.text();
    let line = text.line_content_span(text.find_line_index(marker_offset));
    let (opening, closing) = document.format().comment_delimiters();
    let closing = closing.trim().as_bytes();
    let is_line_comment = closing.is_empty();

    let before_marker = text[Span::new(line.start, marker_offset)].trim_ascii_end();
    let start = line.start + before_marker.strip_suffix(opening.trim().as_bytes())?.len();
    let mut span = Span::new(start, line.end);
    let mut content = Span::new(marker_offset + MARKER.len(), line.end);
    if !is_line_comment && let Some(index) = memmem::find(&text[Span::new(marker_offset, line.end)], closing) {
        content.end = marker_offset + index;
        span.end = content.end + closing.len();
    }
    Some(CommentLocation { span, content, preceding_text: text.trim(Span::new(line.start, start)), is_line_comment })
}

fn parse_comment(document: &Document, location: &CommentLocation, registry: &Registry) -> Comment {
    let text = document.text();
    let mut words = split_words(text, location.content);
    let command = words.next().map(|word| &text[word]);
    // `--` or `#` starts the author's reason, which is free text.
    let mut arguments = words.take_while(|&word| !matches!(&text[word], b"--" | b"#"));

    let mut entries = Vec::new();
    let mut coordinates: Option<Vec<Option<i32>>> = None;
    while let Some(word) = arguments.next() {
        if &text[word] == b"at" {
            coordinates = Some(arguments.map(|word| parse_coordinate(text, word)).collect());
            break;
        }
        entries.push(Entry { span: word, rule: registry.find_rule(&text.decode_lossy(word)), is_used: false });
    }

    let map = document.map(LoadMode::Recovered);
    let scope = match (command, coordinates.as_deref()) {
        (Some(b"ignore" | b"ignore-file"), _) if entries.is_empty() => Scope::Invalid("it names no rule"),
        (Some(b"ignore-file"), None) => Scope::File,
        (Some(b"ignore"), None) => find_statement_scope(map, location),
        (Some(b"ignore"), Some(&[Some(x), Some(y)])) if let Map::Xpilot(map) = map => {
            map.grid.get_offset(Position { x, y }).map_or(Scope::Invalid("the grid has no block there"), Scope::Block)
        }
        (Some(b"ignore" | b"ignore-file"), Some(_)) => {
            Scope::Invalid("`at X,Y` goes with `ignore`, and names a block of a grid")
        }
        _ => Scope::Invalid("it must go on with `ignore` or `ignore-file`"),
    };
    Comment { span: location.span, scope, entries }
}

/// Iterates over the words in `span`, which are separated by white space or commas.
fn split_words(text: &Text, span: Span) -> impl Iterator<Item = Span> {
    let mut offset = span.start;
    text[span].split(|byte| byte.is_ascii_whitespace() || *byte == b',').filter_map(move |word| {
        let word_span = Span::with_length(offset, word.len());
        offset = word_span.end + 1;
        (!word.is_empty()).then_some(word_span)
    })
}

/// Parses one number of `X,Y` or `(X,Y)`.
fn parse_coordinate(text: &Text, word: Span) -> Option<i32> {
    let coordinate: i32 = text.decode_lossy(word).trim_matches(['(', ')']).parse().ok()?;
    (coordinate.unsigned_abs() <= MAX_COORDINATE).then_some(coordinate)
}

/// A trailing line comment applies to the statement on its line, and any other comment to the next statement.
fn find_statement_scope(map: &Map, location: &CommentLocation) -> Scope {
    let is_trailing = location.is_line_comment && !location.preceding_text.is_empty();
    let search_start = if is_trailing { location.preceding_text.start } else { location.span.end };
    let Some(statement) = map.find_statement_from(search_start) else {
        return Scope::Invalid("no statement follows it");
    };
    // In a line-based format, a finding can start at the statement's end. In XML, the next element can start there.
    Scope::Statement(Span::new(statement.start, statement.end + usize::from(location.is_line_comment)))
}

/// If `line` is the start of a suppression comment, returns the byte offset in it at which the rule names start.
pub fn find_rule_names_start(line: &str) -> Option<usize> {
    let (_, content) = line.split_once(MARKER)?;
    let content = content.trim_start();
    let names = content.strip_prefix("ignore-file ").or_else(|| content.strip_prefix("ignore "))?;
    Some(line.len() - names.len())
}
