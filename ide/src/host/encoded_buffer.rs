//! A buffer, and the bytes that saving it would store. The rules check those bytes, because the games read them.

use std::sync::Arc;

use maplint_formats::{Buffer, Change, Document, LimitError, Span};
use ropey::Rope;

use super::encoding::StorageEncoding;
use super::transcoder::Transcoder;

pub(super) struct EncodedBuffer {
    buffer: Buffer,
    encoding: Arc<StorageEncoding>,
    /// The parsed stored bytes, or `None` if they equal the text.
    stored_document: Option<Result<Document, LimitError>>,
}

impl EncodedBuffer {
    pub(super) fn new(buffer: Buffer, encoding: Arc<StorageEncoding>) -> Self {
        Self { stored_document: parse_stored_bytes(&buffer, &encoding), buffer, encoding }
    }

    pub(super) fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    pub(super) fn encoding(&self) -> &Arc<StorageEncoding> {
        &self.encoding
    }

    pub(super) fn set_encoding(&mut self, encoding: StorageEncoding) {
        self.stored_document = parse_stored_bytes(&self.buffer, &encoding);
        self.encoding = Arc::new(encoding);
    }

    /// The document that the rules check. The edits of their fixes refer to it.
    pub(super) fn stored_document(&self) -> Result<&Document, LimitError> {
        let text_document = self.buffer.document()?;
        match &self.stored_document {
            Some(result) => result.as_ref().map_err(|&error| error),
            None => Ok(text_document),
        }
    }

    pub(super) fn to_transcoder(&self) -> Transcoder<'_> {
        Transcoder { rope: self.buffer.rope(), encoding: &self.encoding }
    }

    /// See [`Buffer::apply_edit`].
    pub(super) fn apply_edit(&mut self, span: Span, text: &str) -> Change {
        let stored_span = self.to_transcoder().encode_span(span);
        let change = self.buffer.apply_edit(span, text);
        self.reparse_stored_bytes(stored_span, change);
        change
    }

    /// See [`Buffer::replay_change`].
    pub(super) fn replay_change(&mut self, rope: Rope, change: Change) {
        let stored_span = self.to_transcoder().encode_span(change.old_span);
        self.buffer.replay_change(rope, change);
        self.reparse_stored_bytes(stored_span, change);
    }

    /// See [`Document::unload_maps`].
    pub(super) fn unload_maps(&mut self) {
        self.buffer.unload_maps();
        if let Some(Ok(document)) = &mut self.stored_document {
            document.unload_maps();
        }
    }

    /// Replaces `stored_span` with the encoded text that `change` has inserted into the rope.
    fn reparse_stored_bytes(&mut self, stored_span: Span, change: Change) {
        match &mut self.stored_document {
            None => {}
            Some(Err(_)) => self.stored_document = parse_stored_bytes(&self.buffer, &self.encoding),
            Some(Ok(document)) => {
                let new_bytes = self.encoding.encode_text(&change.read_new_text(self.buffer.rope()));
                if let Err(error) = document.try_edit(stored_span, &new_bytes) {
                    self.stored_document = Some(Err(error));
                }
            }
        }
    }
}

/// Returns `None` if the stored bytes equal the text.
fn parse_stored_bytes(buffer: &Buffer, encoding: &StorageEncoding) -> Option<Result<Document, LimitError>> {
    if encoding.is_plain_utf8() {
        return None;
    }
    if let Err(error) = LimitError::check(buffer.rope().len_bytes(), 0) {
        return Some(Err(error));
    }
    let content = encoding.encode_text(&String::from(buffer.rope()));
    Some(buffer.options().parse_bytes([encoding.bom, &content].concat()))
}
