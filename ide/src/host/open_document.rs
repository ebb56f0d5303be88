//! The state of one open document: its text, its configuration and its findings.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::mem;
use std::sync::Arc;

use maplint_formats::{Buffer, Compression, Document, EditHistory, Format, ParseOptions, Span};
use maplint_rules::{Finding, FixScope, Phase, Settings, lint_phases};

use super::detection;
use super::distances::DistanceReport;
use super::encoded_buffer::EncodedBuffer;
use super::encoding::StorageEncoding;
use super::geometry::{self, GeometryCache, GeometryReport};
use super::options::{DocumentConfig, DocumentOptions};
use super::replica::{Delta, ReplicaUpdate};
use super::revision::Revision;
use super::sibling_recorder::SiblingRecorder;
use crate::{CheckError, EmptyFileSystem, FileSystem, PanicError, attach_file_system, catch_panic};

/// A map that is open in an editor. All spans refer to the editor's text, in UTF-8.
pub struct OpenDocument {
    name: String,
    pub(super) file_name: Option<String>,
    pub(super) text: EncodedBuffer,
    pub(super) settings: Settings,
    pub(super) geometry: GeometryCache,
    /// `None` until a report for the current revision arrives.
    pub(super) distances: Option<DistanceReport>,
    revision: Revision,
    siblings: Option<Arc<SiblingRecorder>>,
    is_excluded: bool,
    /// Whether the file belongs to another program. Computed on demand, so that a batch of edits scans the text once.
    is_foreign: OnceCell<bool>,
    /// The offset after the last typed character, until the next edit or completion request.
    keystroke_end: Option<usize>,
    /// Empty unless the file is a block map. Its offsets refer to the stored bytes.
    edit_history: Arc<EditHistory>,
    replica_delta: Delta,
}

impl OpenDocument {
    /// Parses `text`.
    pub fn new(text: String, options: DocumentOptions) -> Self {
        let DocumentOptions { name, file_name, format, config, storage_encoding, files } = options;
        // An editor that opens a gzipped file has decompressed it.
        let is_gzip = name.to_ascii_lowercase().ends_with(".gz");
        let compression = if is_gzip { Compression::Gzip } else { Compression::Plain };
        let is_foreign = detection::is_foreign(&name, format, text.as_bytes());
        let buffer = Buffer::new(text, ParseOptions { format, target: config.target, compression });
        let mut document = Self {
            name,
            file_name,
            text: EncodedBuffer::new(buffer, Arc::new(storage_encoding)),
            settings: config.settings,
            geometry: GeometryCache::default(),
            distances: None,
            revision: Revision::generate_next(),
            siblings: files.map(|files| Arc::new(SiblingRecorder::new(files))),
            is_excluded: config.is_excluded,
            is_foreign: is_foreign.into(),
            keystroke_end: None,
            edit_history: Arc::default(),
            replica_delta: Delta::Replaced,
        };
        document.attach_siblings();
        document
    }

    /// The text and its parse.
    pub fn buffer(&self) -> &Buffer {
        self.text.buffer()
    }

    /// The current revision. It changes with the text, the configuration and the files that findings depend on.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Whether the document gets findings, which it does unless it is excluded or belongs to another program.
    pub fn is_checked(&self) -> bool {
        !self.is_excluded && !self.is_foreign()
    }

    /// Replaces `span` with `new_text`. `span` must start and end at character boundaries.
    pub fn apply_edit(&mut self, span: Span, new_text: &str) {
        let requested = Replacement { span, text: new_text };
        let minimal = match self.buffer().document() {
            Ok(document) => requested.trim_unchanged(document.text().bytes()),
            Err(_) => requested,
        };
        self.record_keystroke(requested, minimal);
        self.record_history(minimal);
        let change = self.text.apply_edit(minimal.span, minimal.text);
        if self.text.stored_document().is_err() {
            self.edit_history = Arc::default();
        }
        self.geometry.apply_change(change);
        self.replica_delta.add_change(change);
        self.start_revision();

        // A level keeps its features while it is rewritten, even if it temporarily has no valid keyword.
        let is_level = self.buffer().options().format == Format::Bitfighter && self.is_foreign.get() == Some(&false);
        if !is_level && self.buffer().document().is_ok() {
            self.is_foreign.take();
        }
    }

    /// Whether the last edit typed a character that ends at `offset`. Each keystroke is reported only once.
    pub fn take_keystroke(&mut self, offset: usize) -> bool {
        self.keystroke_end.take() == Some(offset)
    }

    /// Replaces the configuration, and parses the text for its target.
    pub fn set_config(&mut self, config: DocumentConfig) {
        let options = ParseOptions { target: config.target, ..self.buffer().options() };
        let buffer = Buffer::from_rope(self.buffer().rope().clone(), options);
        self.text = EncodedBuffer::new(buffer, Arc::clone(self.text.encoding()));
        self.geometry.findings.retain(|finding| config.settings.is_enabled(finding.rule));
        self.settings = config.settings;
        self.attach_siblings();
        self.is_excluded = config.is_excluded;
        self.replica_delta = Delta::Replaced;
        self.start_revision();
    }

    /// Sets the encoding in which the editor saves the text. Returns whether it differs from the previous one.
    pub fn set_storage_encoding(&mut self, encoding: StorageEncoding) -> bool {
        if encoding == **self.text.encoding() {
            return false;
        }
        self.text.set_encoding(encoding);
        // The history and the fixes have offsets in the previous encoding.
        self.edit_history = Arc::default();
        self.geometry.clear_fixes();
        self.replica_delta = Delta::Replaced;
        self.start_revision();
        true
    }

    /// Repeats the rules' lookups of sibling files. Returns whether a result differs, which outdates the findings.
    pub fn poll_siblings(&mut self) -> bool {
        let is_outdated = self.siblings.as_ref().is_some_and(|siblings| siblings.has_outdated_lookup());
        if is_outdated {
            self.start_revision();
        }
        is_outdated
    }

    /// Runs the quick rules, and merges their findings with the latest geometry findings in the order of the text.
    /// The result is empty unless [`OpenDocument::is_checked`]. Fixes are available as code actions.
    pub fn collect_findings(&self) -> Result<Vec<Cow<'_, Finding>>, CheckError> {
        if !self.is_checked() {
            return Ok(Vec::new());
        }
        let mut findings: Vec<_> = self.run_quick_rules(FixScope::None)?.into_iter().map(Cow::Owned).collect();
        findings.extend(self.geometry.findings.iter().map(Cow::Borrowed));
        findings.sort_by_key(|finding: &Cow<Finding>| (finding.span.start, finding.rule.name));
        Ok(findings)
    }

    /// The reason why the geometry rules last failed, if they did.
    pub fn geometry_error(&self) -> Option<PanicError> {
        self.geometry.error
    }

    /// The revision of the geometry findings, or `None` if there has been no report.
    pub fn geometry_revision(&self) -> Option<Revision> {
        self.geometry.revision
    }

    /// Whether the geometry rules have to run for the current revision.
    pub fn needs_geometry_check(&self) -> bool {
        self.geometry.revision != Some(self.revision) && self.is_checked()
    }

    /// Runs the geometry rules on the calling thread, and stores their findings.
    pub fn check_geometry(&mut self) {
        let report = geometry::run_geometry_rules(&self.text, &self.settings, self.revision, lint_phases);
        self.geometry.store_report(report);
    }

    /// Stores `report` unless its revision is outdated. Returns whether the displayed findings have changed.
    pub fn accept_geometry(&mut self, report: GeometryReport) -> bool {
        report.revision == self.revision && self.geometry.store_report(report)
    }

    /// Stores `report` for hovers, unless its revision is outdated.
    pub fn accept_distances(&mut self, report: DistanceReport) {
        if report.revision == self.revision {
            self.distances = Some(report);
        }
    }

    /// Returns what has changed since the previous call, for the document's one [`Replica`](crate::Replica).
    pub fn take_replica_update(&mut self) -> ReplicaUpdate {
        ReplicaUpdate {
            delta: mem::replace(&mut self.replica_delta, Delta::Unchanged),
            rope: self.buffer().rope().clone(),
            parse_options: self.buffer().options(),
            encoding: Arc::clone(self.text.encoding()),
            settings: self.settings.clone(),
            revision: self.revision,
        }
    }

    /// Returns the parsed text, or `None` if it exceeds a limit or belongs to another program.
    pub(super) fn get_map_document(&self) -> Option<&Document> {
        if self.is_foreign() { None } else { self.buffer().document().ok() }
    }

    /// Returns the sibling files. Lookups in them are not recorded.
    pub(super) fn get_file_system(&self) -> &dyn FileSystem {
        match &self.siblings {
            Some(siblings) => siblings.files.as_ref(),
            None => &EmptyFileSystem,
        }
    }

    /// Returns the findings of [`Phase::Quick`]. Their fixes refer to the stored bytes.
    pub(super) fn run_quick_rules(&self, mut fix_scope: FixScope) -> Result<Vec<Finding>, CheckError> {
        let document = self.text.stored_document()?;
        let transcoder = self.text.to_transcoder();
        if let FixScope::Touching(span) = &mut fix_scope {
            *span = transcoder.encode_span(*span);
        }
        let settings = Settings { fix_scope, edit_history: Arc::clone(&self.edit_history), ..self.settings.clone() };
        catch_panic(|| Ok(transcoder.decode_findings(lint_phases(document, &settings, &[Phase::Quick])?)))?
    }

    fn is_foreign(&self) -> bool {
        *self.is_foreign.get_or_init(|| match self.buffer().document() {
            Ok(document) => detection::is_foreign(&self.name, document.format(), document.text().bytes()),
            Err(_) => false,
        })
    }

    fn attach_siblings(&mut self) {
        if let Some(siblings) = &self.siblings {
            attach_file_system(&mut self.settings, siblings.clone());
        }
    }

    fn start_revision(&mut self) {
        self.revision = Revision::generate_next();
        self.distances = None;
        if let Some(siblings) = &self.siblings {
            siblings.clear_lookups();
        }
    }

    fn record_keystroke(&mut self, requested: Replacement, minimal: Replacement) {
        // Overtyping deletes the character after the typed one, which does not end the keystroke.
        let is_overtype_deletion = minimal.text.is_empty() && self.keystroke_end == Some(minimal.span.start);
        if let Some(end) = requested.find_keystroke_end().or_else(|| minimal.find_keystroke_end()) {
            self.keystroke_end = Some(end);
        } else if !is_overtype_deletion {
            self.keystroke_end = None;
        }
    }

    /// Must be called before `replacement` is applied.
    fn record_history(&mut self, replacement: Replacement) {
        if let Ok(document) = self.text.stored_document()
            && document.format() == Format::Xpilot
        {
            let stored_span = self.text.to_transcoder().encode_span(replacement.span);
            let stored_bytes = self.text.encoding().encode_text(replacement.text);
            Arc::make_mut(&mut self.edit_history).record(document.text(), stored_span, &stored_bytes);
        }
    }
}

/// An edit of the editor's text.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Replacement<'a> {
    span: Span,
    text: &'a str,
}

impl Replacement<'_> {
    /// Removes the prefix and suffix that equal `bytes`, so that sending the whole text causes no extra parsing.
    fn trim_unchanged(self, bytes: &[u8]) -> Self {
        let Self { span, text } = self;
        let is_equal = |(old_byte, new_byte): &(&u8, u8)| *old_byte == new_byte;
        let old_bytes = &bytes[span.range()];
        let start = text.floor_char_boundary(old_bytes.iter().zip(text.bytes()).take_while(is_equal).count());
        let reversed_pairs = old_bytes[start..].iter().rev().zip(text[start..].bytes().rev());
        let end = text.ceil_char_boundary(text.len() - reversed_pairs.take_while(is_equal).count());
        Self { span: Span::new(span.start + start, span.end - (text.len() - end)), text: &text[start..end] }
    }

    /// Returns the offset after `text` if it is one non-whitespace character, at which editors start completion.
    fn find_keystroke_end(self) -> Option<usize> {
        let character: char = self.text.parse().ok()?;
        if character.is_whitespace() { None } else { Some(self.span.start + self.text.len()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trim_replacement<'a>(old_text: &str, text: &'a str) -> Replacement<'a> {
        Replacement { span: Span::new(0, old_text.len()), text }.trim_unchanged(old_text.as_bytes())
    }

    #[test]
    fn replacement_is_trimmed_to_whole_characters() {
        assert_eq!(trim_replacement("aébc", "aèbc"), Replacement { span: Span::new(1, 3), text: "è" });
        assert_eq!(trim_replacement("é", "©"), Replacement { span: Span::new(0, 2), text: "©" });
        assert_eq!(trim_replacement("aa", "aaa"), Replacement { span: Span::empty(2), text: "a" });
    }

    #[test]
    fn replica_reports_the_same_geometry_as_the_edited_document() {
        let text = "LevelFormat 2\nLevelName é\nGameType 10 8\nTeam Blue 0 0 1\nSpawn 0 0 0\n";
        let latin1_bytes: Vec<u8> = text.chars().map(|character| character as u8).collect();
        for saved_bytes in [text.as_bytes(), &latin1_bytes] {
            let storage_encoding = StorageEncoding::infer(saved_bytes, text);
            let options = DocumentOptions { storage_encoding, ..DocumentOptions::new("a.level", Format::Bitfighter) };
            let mut document = OpenDocument::new(text.into(), options);
            let replica = document.take_replica_update().apply_to(None);
            let outdated_report = replica.check_geometry();

            document.apply_edit(Span::empty(text.len()), "PolyWall -99 -99 99 -99 99 99 -99 99\n");
            document.apply_edit(Span::empty(text.find('é').unwrap()), "üü");
            assert!(!document.accept_geometry(outdated_report));
            assert!(document.needs_geometry_check());

            let report = document.take_replica_update().apply_to(Some(replica)).check_geometry();
            document.check_geometry();
            assert!(document.geometry.findings.iter().any(|finding| finding.rule.name == "spawn-in-wall"));
            assert_eq!(report.result.unwrap(), document.geometry.findings);
        }
    }
}
