//! A difference in the terms of a finding, for any format.

use maplint_formats::geometry::Point;

use crate::rules::prelude::*;

/// A finding that has yet to be compared with those of other rules.
pub(super) struct Report {
    pub(super) severity: Severity,
    pub(super) span: Span,
    pub(super) position: Point,
    pub(super) message: String,
    pub(super) counterpart_spans: Vec<Span>,
    pub(super) label: &'static str,
    /// The text of every cell or element of the difference.
    pub(super) involved_spans: Vec<Span>,
    pub(super) proposals: Vec<Proposal>,
}

impl Report {
    /// Whether `span` starts in a cell or element of the difference.
    pub(super) fn involves(&self, span: Span) -> bool {
        self.involved_spans.iter().any(|involved| involved.contains(span.start))
    }
}

/// A fix that has yet to be verified.
pub(super) struct Proposal {
    pub(super) title: String,
    pub(super) edits: Vec<Edit>,
    /// Whether it changes a minority of the counterparts to match the others.
    pub(super) follows_majority: bool,
}
