//! An editor's text in a rope, and the document that is incrementally parsed from it.

use std::borrow::Cow;

use ropey::Rope;

use crate::text::position::{PositionConverter, PositionEncoding};
use crate::{Compression, Document, Format, LimitError, Span, Target};

/// The arguments of [`Document::parse`], other than the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseOptions {
    /// The file's format.
    pub format: Format,
    /// The game version, or `None` for the format's default.
    pub target: Option<Target>,
    /// How the file is stored.
    pub compression: Compression,
}

impl ParseOptions {
    /// Parses `bytes` with these options.
    pub fn parse_bytes(self, bytes: Vec<u8>) -> Result<Document, LimitError> {
        Document::parse(bytes, self.format, self.target, self.compression)
    }
}

/// The range in which two versions of a rope differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// The range in the old version.
    pub old_span: Span,
    /// The range in the new version. It starts where `old_span` does.
    pub new_span: Span,
}

impl Change {
    /// Returns the smallest change that covers `self` followed by `next`.
    pub fn merge(self, next: Self) -> Self {
        let covered = self.new_span.cover(next.old_span);
        let old_end = self.old_span.end + (covered.end - self.new_span.end);
        let new_end = next.new_span.end + (covered.end - next.old_span.end);
        Self { old_span: Span::new(covered.start, old_end), new_span: Span::new(covered.start, new_end) }
    }

    /// Returns the inserted text, from the chunks of the new version `rope`.
    pub fn read_new_text(self, rope: &Rope) -> Cow<'_, str> {
        rope.byte_slice(self.new_span.range()).into()
    }
}

/// A rope and its parsed document.
///
/// An edit changes only the rope. The parser then reads the changed range from the rope and reparses that range.
/// The document's contiguous bytes are a cache of the rope, which callers can read but not modify.
#[derive(Debug)]
pub struct Buffer {
    rope: Rope,
    options: ParseOptions,
    document: Result<Document, LimitError>,
}

impl Buffer {
    /// Parses `text`, whose allocation becomes the cache.
    pub fn new(text: String, options: ParseOptions) -> Self {
        Self { rope: Rope::from_str(&text), options, document: options.parse_bytes(text.into_bytes()) }
    }

    /// Parses `rope`, which may share its chunks with another buffer.
    pub fn from_rope(rope: Rope, options: ParseOptions) -> Self {
        Self { document: parse_rope(&rope, options), rope, options }
    }

    /// The text. Cloning it takes constant time.
    pub fn rope(&self) -> &Rope {
        &self.rope
    }

    /// The options that the text is parsed with.
    pub fn options(&self) -> ParseOptions {
        self.options
    }

    /// The parsed text, or the limit that the text exceeds.
    pub fn document(&self) -> Result<&Document, LimitError> {
        self.document.as_ref().map_err(|&error| error)
    }

    /// Creates a converter between the text's offsets and its positions in `encoding`.
    pub fn create_position_converter(&self, encoding: PositionEncoding) -> PositionConverter<'_> {
        PositionConverter::new(&self.rope, encoding)
    }

    /// Replaces `span` with `text`. `span` must start and end at character boundaries.
    pub fn apply_edit(&mut self, span: Span, text: &str) -> Change {
        let start_char = self.rope.byte_to_char(span.start);
        self.rope.remove(start_char..self.rope.byte_to_char(span.end));
        self.rope.insert(start_char, text);
        let change = Change { old_span: span, new_span: Span::with_length(span.start, text.len()) };
        self.reparse(change);
        change
    }

    /// Repeats another buffer's edits. `rope` is its text, which differs from this buffer's by `change`.
    pub fn replay_change(&mut self, rope: Rope, change: Change) {
        self.rope = rope;
        self.reparse(change);
    }

    /// See [`Document::unload_maps`].
    pub fn unload_maps(&mut self) {
        if let Ok(document) = &mut self.document {
            document.unload_maps();
        }
    }

    fn reparse(&mut self, change: Change) {
        let Ok(document) = &mut self.document else {
            self.document = parse_rope(&self.rope, self.options);
            return;
        };
        if let Err(error) = document.try_edit(change.old_span, change.read_new_text(&self.rope).as_bytes()) {
            self.document = Err(error);
        }
    }
}

fn parse_rope(rope: &Rope, options: ParseOptions) -> Result<Document, LimitError> {
    // An oversized text is rejected before it is copied.
    LimitError::check(rope.len_bytes(), 0)?;
    options.parse_bytes(String::from(rope).into_bytes())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{LoadMode, MAX_BYTES};

    const INSERTIONS: &[&str] = &[
        "",
        "\n",
        "\r\n",
        "\r",
        " ",
        "7",
        "x",
        "é",
        "😀",
        "#",
        "\"",
        "<",
        "/>",
        ":",
        "EOM\n",
        "<Fuel x=\"1\" y=\"2\"/>",
    ];

    #[derive(Clone, Debug)]
    struct RandomEdit {
        start: Index,
        deleted_char_count: usize,
        text: &'static str,
        updates_replica: bool,
    }

    prop_compose! {
        fn generate_edit()(
            start in any::<Index>(),
            deleted_char_count in 0..20_usize,
            text in select(INSERTIONS),
            updates_replica in any::<bool>(),
        ) -> RandomEdit {
            RandomEdit { start, deleted_char_count, text, updates_replica }
        }
    }

    /// Creates a map that is longer than one chunk of a rope.
    fn create_sample(format: Format) -> String {
        match format {
            Format::Xpilot => {
                let rows = "x  _   #   r   xx      q  w  x\n".repeat(40);
                format!("mapWidth: 30\nmapHeight: 40\nmapName: é\nmapData: \\multiline: EOM\n{rows}EOM\n")
            }
            Format::Bitfighter => {
                let objects = "Spawn 0 1 2\nBarrierMaker 50 0 0 90 90 # é\n".repeat(30);
                format!("LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\n{objects}")
            }
            Format::Xp2 => {
                let objects = "<Base team=\"1\" x=\"5\" y=\"6\" dir=\"32\"/>\n<!-- é -->\n".repeat(25);
                format!("<XPilotMap version=\"1.2\">\n<GeneralOptions>\n</GeneralOptions>\n{objects}</XPilotMap>\n")
            }
        }
    }

    fn create_options(format: Format) -> ParseOptions {
        ParseOptions { format, target: None, compression: Compression::Plain }
    }

    fn export_to_string(document: &Document) -> Result<String, String> {
        let mut json = Vec::new();
        document.export(&mut json).map_err(|error| error.to_string())?;
        Ok(String::from_utf8(json).unwrap())
    }

    fn assert_matches_fresh_parse(buffer: &Buffer, expected_text: &str) {
        let actual = buffer.document().unwrap();
        let expected = buffer.options().parse_bytes(expected_text.into()).unwrap();
        assert_eq!(buffer.rope(), expected_text);
        assert_eq!(actual.text(), expected.text());
        assert_eq!(export_to_string(actual), export_to_string(&expected));
        assert_eq!(actual.compute_format_edits(), expected.compute_format_edits());
        for offset in (0..expected_text.len()).step_by(37) {
            let find_statement = |document: &Document| document.map(LoadMode::Recovered).find_statement_from(offset);
            assert_eq!(find_statement(actual), find_statement(&expected));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn edited_buffer_and_its_replica_match_a_fresh_parse(edits in prop::collection::vec(generate_edit(), 1..8)) {
            for format in [Format::Xpilot, Format::Bitfighter, Format::Xp2] {
                let mut text = create_sample(format);
                let mut buffer = Buffer::new(text.clone(), create_options(format));
                let mut replica = Buffer::from_rope(buffer.rope().clone(), buffer.options());
                let mut pending_change: Option<Change> = None;
                for edit in &edits {
                    let start = text.floor_char_boundary(edit.start.index(text.len() + 1));
                    let length = text[start..].chars().take(edit.deleted_char_count).map(char::len_utf8).sum();
                    let span = Span::with_length(start, length);
                    text.replace_range(span.range(), edit.text);
                    let change = buffer.apply_edit(span, edit.text);
                    assert_matches_fresh_parse(&buffer, &text);

                    let merged = pending_change.take().map_or(change, |pending| pending.merge(change));
                    if edit.updates_replica {
                        replica.replay_change(buffer.rope().clone(), merged);
                        assert_matches_fresh_parse(&replica, &text);
                    } else {
                        pending_change = Some(merged);
                    }
                }
            }
        }
    }

    #[test]
    fn document_is_parsed_again_when_the_text_is_back_within_the_limits() {
        let mut buffer = Buffer::new("Mine 1 2\n".into(), create_options(Format::Bitfighter));
        let change = buffer.apply_edit(Span::empty(0), &" ".repeat(MAX_BYTES));
        assert_eq!(buffer.document().err(), Some(LimitError::Size));
        buffer.apply_edit(change.new_span, "");
        assert_matches_fresh_parse(&buffer, "Mine 1 2\n");
    }
}
