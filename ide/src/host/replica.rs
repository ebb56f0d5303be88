//! A copy of an open document for a background thread, which runs the geometry rules and builds the preview.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use maplint_analysis::Analysis;
use maplint_formats::scene::SceneDetail;
use maplint_formats::text::position::PositionEncoding;
use maplint_formats::{Buffer, Change, LimitError, ParseOptions};
use maplint_rules::{Settings, analyze, lint_phases, lint_with_analysis};
use ropey::Rope;

use super::distances::DistanceReport;
use super::encoded_buffer::EncodedBuffer;
use super::encoding::StorageEncoding;
use super::geometry::{self, GeometryReport};
use super::revision::Revision;
use crate::preview::{self, Payload, RouteUpdate};

/// How a document's parse differs from that of its replica.
#[derive(Clone, Copy)]
pub(super) enum Delta {
    Unchanged,
    /// The edits since the last update, merged so that the replica reparses only once.
    Edited(Change),
    /// The document is new, or its target or storage encoding has changed.
    Replaced,
}

impl Delta {
    pub(super) fn add_change(&mut self, change: Change) {
        *self = match *self {
            Self::Unchanged => Self::Edited(change),
            Self::Edited(previous) => Self::Edited(previous.merge(change)),
            Self::Replaced => Self::Replaced,
        };
    }
}

/// Brings a [`Replica`] up to date. It shares the document's rope, so its size does not depend on the text.
pub struct ReplicaUpdate {
    pub(super) delta: Delta,
    pub(super) rope: Rope,
    pub(super) parse_options: ParseOptions,
    pub(super) encoding: Arc<StorageEncoding>,
    pub(super) settings: Settings,
    pub(super) revision: Revision,
}

impl ReplicaUpdate {
    /// Updates `previous`, which must be the result of the document's previous update.
    /// If it is `None`, the whole text is parsed.
    pub fn apply_to(self, previous: Option<Replica>) -> Replica {
        let previous = match previous {
            Some(replica) if replica.revision == self.revision => return replica,
            outdated => outdated,
        };
        let expects_preview = previous.as_ref().is_some_and(|replica| replica.has_preview.get());
        let text = match (previous.map(|replica| replica.text), self.delta) {
            (Some(text), Delta::Unchanged) => text,
            (Some(mut text), Delta::Edited(change)) => {
                text.replay_change(self.rope, change);
                text
            }
            (outdated_text, _) => {
                // It is freed first, to lower the peak memory.
                drop(outdated_text);
                EncodedBuffer::new(Buffer::from_rope(self.rope, self.parse_options), self.encoding)
            }
        };
        Replica {
            text,
            settings: self.settings,
            revision: self.revision,
            analysis: OnceCell::new(),
            expects_preview,
            has_preview: Cell::new(false),
        }
    }
}

/// One revision of an open document, with its own incrementally parsed syntax.
///
/// Sharing the document's syntax instead would force each edit to copy it.
pub struct Replica {
    text: EncodedBuffer,
    settings: Settings,
    revision: Revision,
    /// The analysis of the text, which the preview and the geometry rules share.
    analysis: OnceCell<Arc<Analysis>>,
    /// Whether a preview was built for the previous revision, and so is likely to be built for this one.
    expects_preview: bool,
    /// Whether a preview was built for this revision.
    has_preview: Cell<bool>,
}

impl Replica {
    /// Runs the geometry rules. Pass the result to [`accept_geometry`](crate::OpenDocument::accept_geometry).
    pub fn check_geometry(&self) -> GeometryReport {
        // Without a preview the rules need a less detailed scene. In another encoding they check other bytes.
        let shares_analysis = (self.expects_preview || self.has_preview.get()) && self.text.encoding().is_plain_utf8();
        geometry::run_geometry_rules(&self.text, &self.settings, self.revision, |document, settings, phases| {
            if shares_analysis {
                lint_with_analysis(document, settings, phases, self.get_analysis()?)
            } else {
                lint_phases(document, settings, phases)
            }
        })
    }

    /// Builds the preview's payload for the file at `path`, with positions in `encoding`.
    pub fn build_preview_payload(&self, path: &str, encoding: PositionEncoding) -> Result<Payload, LimitError> {
        self.has_preview.set(true);
        let buffer = self.text.buffer();
        let mut converter = buffer.create_position_converter(encoding);
        preview::build_payload_with_analysis(path, buffer.document()?, &self.settings, self.get_analysis()?, |offset| {
            let position = converter.find_position(offset);
            preview::Position { line: position.line, character: position.column }
        })
    }

    /// Draws the routes and territory for the preview.
    pub fn draw_routes(&self) -> Result<RouteUpdate, LimitError> {
        Ok(RouteUpdate::new(self.get_analysis()?))
    }

    /// Computes the flight distances that hovers show.
    /// Pass the result to [`accept_distances`](crate::OpenDocument::accept_distances).
    pub fn measure_distances(&self) -> Result<DistanceReport, LimitError> {
        Ok(DistanceReport::new(self.revision, self.get_analysis()?, self.text.buffer().document()?.text()))
    }

    /// Frees everything except the text and its syntax.
    pub fn clear_caches(&mut self) {
        self.analysis.take();
        self.text.unload_maps();
    }

    fn get_analysis(&self) -> Result<&Arc<Analysis>, LimitError> {
        if let Some(analysis) = self.analysis.get() {
            return Ok(analysis);
        }
        let analysis = analyze(self.text.buffer().document()?, &self.settings, SceneDetail::Rendering)?;
        Ok(self.analysis.get_or_init(|| analysis))
    }
}
