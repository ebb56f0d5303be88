//! Conversions between a buffer's text and the bytes that saving it would store, which the rules check.

use maplint_formats::{Document, Edit, Span};
use maplint_rules::Finding;
use ropey::Rope;

use super::encoding::{self, Charset, StorageEncoding};

/// Maps between offsets in `rope` and offsets in its stored form.
#[derive(Clone, Copy)]
pub(super) struct Transcoder<'a> {
    pub(super) rope: &'a Rope,
    pub(super) encoding: &'a StorageEncoding,
}

/// Edits of the stored bytes, as an editor can apply them.
#[derive(Default)]
pub(super) struct DecodedEdits {
    pub(super) text_edits: Vec<Edit>,
    /// The edits also remove the byte-order mark or convert to UTF-8, which no text edit can do.
    pub(super) requires_utf8: bool,
}

impl Transcoder<'_> {
    pub(super) fn encode_span(self, span: Span) -> Span {
        Span::new(self.encode_offset(span.start), self.encode_offset(span.end))
    }

    pub(super) fn decode_span(self, stored_span: Span) -> Span {
        Span::new(self.decode_offset(stored_span.start), self.decode_offset(stored_span.end))
    }

    /// Converts the spans of `findings` and their labels. Their fixes still refer to the stored bytes.
    pub(super) fn decode_findings(self, mut findings: Vec<Finding>) -> Vec<Finding> {
        for finding in &mut findings {
            finding.span = self.decode_span(finding.span);
            for label in &mut finding.labels {
                label.span = self.decode_span(label.span);
            }
        }
        findings
    }

    /// Converts `edits` of `stored_document` to edits of `document`, omitting those that leave its text unchanged.
    ///
    /// The result is empty if an edit covers a character that the encoding cannot represent, which would be lost.
    pub(super) fn decode_edits(
        self,
        stored_document: &Document,
        document: &Document,
        edits: Vec<Edit>,
    ) -> DecodedEdits {
        if self.encoding.is_plain_utf8() {
            return DecodedEdits { text_edits: edits, requires_utf8: false };
        }
        let bom = self.encoding.bom;
        let mut decoded = DecodedEdits { text_edits: Vec::new(), requires_utf8: false };
        for edit in edits {
            if encoding::is_conversion_to_utf8(&stored_document.text()[edit.span], &edit.text) {
                decoded.requires_utf8 = true;
                continue;
            }
            decoded.requires_utf8 |=
                edit.span.start < bom.len() && !edit.span.is_empty() && !edit.text.starts_with(bom);
            let span = self.decode_span(edit.span);
            let old_text = self.encoding.decode_replacement(&stored_document.text()[edit.span]);
            if document.text()[span] != *old_text.as_bytes() && matches!(self.encoding.charset, Charset::SingleByte(_))
            {
                return DecodedEdits::default();
            }
            let text = self.encoding.decode_replacement(&edit.text);
            if document.text()[span] != *text.as_bytes() {
                decoded.text_edits.push(Edit::replace(span, text));
            }
        }
        decoded
    }

    fn encode_offset(self, offset: usize) -> usize {
        let rope = self.rope;
        let content_offset = match self.encoding.charset {
            Charset::Utf8 => offset,
            Charset::Utf16 => 2 * rope.char_to_utf16_cu(rope.byte_to_char(offset)),
            Charset::SingleByte(_) => rope.byte_to_char(offset),
        };
        self.encoding.bom.len() + content_offset
    }

    fn decode_offset(self, stored_offset: usize) -> usize {
        let rope = self.rope;
        let content_offset = stored_offset.saturating_sub(self.encoding.bom.len());
        match self.encoding.charset {
            Charset::Utf8 => content_offset,
            Charset::Utf16 => rope.char_to_byte(rope.utf16_cu_to_char(content_offset / 2)),
            Charset::SingleByte(_) => rope.char_to_byte(content_offset),
        }
    }
}
