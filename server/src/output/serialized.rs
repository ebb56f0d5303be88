//! Findings with lines and columns instead of byte offsets. Their serialization is the `json` format.

use std::path::Path;

use maplint_formats::text::decode_lossy;
use maplint_formats::{Span, Text};
use maplint_rules::{Applicability, Finding, Fix, Severity};
use serde::{Serialize, Serializer};

use super::console::format_portable_path;

/// A range with 1-based lines and columns. Columns count characters, and the end is exclusive.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Range {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

impl Range {
    /// Converts the byte offsets of `span` in `text`.
    pub fn from_span(text: &Text, span: Span) -> Self {
        RangeConverter::new(text).convert_span(span)
    }
}

/// Converts byte offsets to lines and columns. Ascending offsets on one line share a single pass over it.
struct RangeConverter<'a> {
    text: &'a Text,
    /// The 1-based line of `offset`, or 0 before the first conversion.
    line: usize,
    /// The 1-based column of `offset`.
    column: usize,
    offset: usize,
}

impl<'a> RangeConverter<'a> {
    fn new(text: &'a Text) -> Self {
        Self { text, line: 0, column: 1, offset: 0 }
    }

    fn seek_to(&mut self, offset: usize) {
        let line_index = self.text.find_line_index(offset);
        if line_index + 1 != self.line || offset < self.offset {
            self.line = line_index + 1;
            self.column = 1;
            self.offset = self.text.line_content_span(line_index).start;
        }
        if offset > self.offset {
            self.column += self.text.decode_lossy(Span::new(self.offset, offset)).chars().count();
            self.offset = offset;
        }
    }

    fn convert_span(&mut self, span: Span) -> Range {
        self.seek_to(span.start);
        let Self { line, column, .. } = *self;
        self.seek_to(span.end);
        Range { line, column, end_line: self.line, end_column: self.column }
    }
}

/// An element of the `json` format, from which the CI formats are also built.
#[derive(Serialize)]
pub struct SerializedFinding {
    pub path: String,
    pub rule: &'static str,
    #[serde(serialize_with = "serialize_severity")]
    pub severity: Severity,
    pub message: String,
    #[serde(flatten)]
    pub range: Range,
    pub fixes: Vec<SerializedFix>,
    #[serde(skip)]
    pub labels: Vec<SerializedLabel>,
    /// A prefix of the finding's first line, which identifies the finding independently of its line number.
    #[serde(skip)]
    pub line_excerpt: String,
}

/// A secondary location of a finding.
pub struct SerializedLabel {
    pub range: Range,
    pub message: String,
}

/// An element of `fixes`.
#[derive(Serialize)]
pub struct SerializedFix {
    pub title: String,
    #[serde(rename = "safe")]
    pub is_safe: bool,
    /// Whether the fix is a suggestion, which `--fix` never applies.
    #[serde(rename = "manual", skip_serializing_if = "std::ops::Not::not")]
    pub is_manual: bool,
    pub edits: Vec<SerializedEdit>,
}

/// The replacement of `range` with `text`.
#[derive(Serialize)]
pub struct SerializedEdit {
    #[serde(flatten)]
    pub range: Range,
    pub text: String,
}

impl SerializedFinding {
    /// Converts `finding`, whose spans refer to `text`.
    pub fn new(path: &Path, text: &Text, finding: &Finding) -> Self {
        let mut converter = RangeConverter::new(text);
        let fixes = finding.fixes.iter().map(|fix| SerializedFix::new(fix, &mut converter)).collect();
        let range = converter.convert_span(finding.span);
        let mut labels = Vec::new();
        for label in &finding.labels {
            labels.push(SerializedLabel { range: converter.convert_span(label.span), message: label.message.clone() });
        }
        Self {
            path: format_portable_path(path),
            rule: finding.rule.name,
            severity: finding.severity,
            message: finding.message.clone(),
            range,
            fixes,
            labels,
            line_excerpt: text.format_excerpt(text.line_content_span(range.line - 1)),
        }
    }
}

impl SerializedFix {
    fn new(fix: &Fix, converter: &mut RangeConverter) -> Self {
        let edits = fix.edits.iter().map(|edit| SerializedEdit {
            range: converter.convert_span(edit.span),
            text: decode_lossy(&edit.text).into_owned(),
        });
        Self {
            title: fix.title.clone(),
            is_safe: fix.applicability == Applicability::Safe,
            is_manual: fix.applicability == Applicability::Manual,
            edits: edits.collect(),
        }
    }
}

fn serialize_severity<S: Serializer>(severity: &Severity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(severity.name())
}
