//! The description of a defect that makes other checks unreliable.

use maplint_formats::Span;
use maplint_formats::bitfighter::Class;
use maplint_formats::options::OptionId;

/// What a [`Cause`] makes unreliable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    /// The structure of the file, which implies the terrain.
    Syntax,
    /// The walls, and the teleporters and wormholes that bypass them.
    Terrain,
    /// The set of a level's objects of one class.
    Class(Class),
    /// The value of one option.
    Option(OptionId),
    /// The value of every option.
    AllOptions,
}

/// Classifies a defect by the rules that can report it. The registry maps each kind to those rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum DefectKind {
    /// The file is not text that the game can read.
    Encoding,
    /// A setting is misspelled, dropped or misread.
    Option,
    /// A block map's grid is missing or has the wrong size.
    Grid,
    /// A row of a grid has the wrong length.
    Row,
    /// Wormholes have entrances but no exits, or the reverse.
    Wormhole,
    /// A level's statement is misparsed.
    Statement,
    /// A `Team` statement duplicates an earlier one.
    RepeatedTeam,
    /// A level's polygon wall cannot be triangulated.
    Wall,
    /// A polygon map's XML is malformed.
    Xml,
    /// A polygon map has no valid size.
    WorldSize,
    /// A polygon map's options are missing, or come after the world is created.
    LateOption,
    /// A polygon map's coordinates are in pixels instead of clicks.
    PixelCoordinates,
    /// An element of a polygon map is invalid or misplaced.
    Element,
}

/// A defect that taints a subject.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cause {
    pub subject: Subject,
    pub kind: DefectKind,
    /// The defect's finding is on a line of this span. `None` if the defect is in the map as a whole.
    pub span: Option<Span>,
    /// Set if the defect leaves no map that could be checked. It completes "skipped because".
    pub fatal_reason: Option<&'static str>,
}

impl Cause {
    pub(super) const fn new(subject: Subject, kind: DefectKind) -> Self {
        Self { subject, kind, span: None, fatal_reason: None }
    }

    pub(super) const fn with_span(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    pub(super) const fn with_fatal_reason(self, reason: &'static str) -> Self {
        Self { fatal_reason: Some(reason), ..self }
    }
}
