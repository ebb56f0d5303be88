//! A parsed map with a cursor or a selection. [`MarkedText`] describes the markers.

use maplint_formats::{Document, Format, LoadMode, Span};
use maplint_ide::features::{Features, get_features};
use maplint_test_support::xp2::build_map;
use maplint_test_support::{MarkedText, build_grid_map, parse_document};

pub const LEVEL_HEADER: &str = "LevelFormat 2\nGameType\nTeam Blue 0 0 1\nTeam Red 1 0 0\n";
pub const LEVEL_WALLS: &str = "BarrierMaker 20 0 0 1000 0 1000 600 0 600 0 0\n";
pub const TEAM_PLAY: &str = "teamPlay: yes\n";
pub const UNCLOSED_POLYGON: &str =
    "<Scale value=\"64\"/>\n<Polygon x=\"500\" y=\"500\" style=\"rock\">\n<Offset x=\"90\" y=\"0\"/>\n";

pub struct Input {
    pub text: String,
    pub document: Document,
    pub selection: Span,
}

impl Input {
    pub fn new(format: Format, marked_text: &str) -> Self {
        let marked = MarkedText::parse(marked_text);
        Self { document: parse_document(&marked.text, format), selection: marked.get_selection(), text: marked.text }
    }

    /// Appends `lines` to [`LEVEL_HEADER`].
    pub fn from_level_lines(lines: &str) -> Self {
        Self::new(Format::Bitfighter, &format!("{LEVEL_HEADER}{lines}"))
    }

    pub fn from_options(options: &str) -> Self {
        Self::new(Format::Xpilot, options)
    }

    pub fn from_grid(options: &str, rows: &[&str]) -> Self {
        Self::new(Format::Xpilot, &build_grid_map(options, rows))
    }

    pub fn from_xp2_body(body: &str) -> Self {
        Self::new(Format::Xp2, &build_map(body))
    }

    /// Returns the features for editing, which use error recovery.
    pub fn get_features(&self) -> &dyn Features {
        get_features(&self.document, LoadMode::Recovered)
    }
}
