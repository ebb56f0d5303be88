//! The formats, the games that load them, and the versions of those games.

use std::fmt;
use std::str::FromStr;

use crate::{Compression, bitfighter, xpilot};

/// A map file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// XPilot's block maps: `.xp` and `.map`.
    Xpilot,
    /// Bitfighter's levels: `.level`.
    Bitfighter,
    /// XPilot NG's XML polygon maps: `.xp2`.
    Xp2,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Xpilot, Self::Bitfighter, Self::Xp2];

    /// Returns the LSP language identifier.
    pub const fn language_id(self) -> &'static str {
        match self {
            Self::Xpilot => "xpilot",
            Self::Bitfighter => "bitfighter",
            Self::Xp2 => "xp2",
        }
    }

    /// Returns the display name.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Xpilot => "XPilot",
            Self::Bitfighter => "Bitfighter",
            Self::Xp2 => "XPilot NG",
        }
    }

    /// Returns the file name suffixes, each with its leading dot.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Xpilot => &[".xp", ".map", ".xp.gz", ".map.gz"],
            Self::Bitfighter => &[".level"],
            Self::Xp2 => &[".xp2", ".xp2.gz"],
        }
    }

    /// Returns the game versions that load the format. The first is the default.
    pub const fn targets(self) -> &'static [Target] {
        match self {
            Self::Xpilot => &[Target::XpilotClassic, Target::XpilotNg],
            Self::Bitfighter => &[Target::BitfighterDev, Target::Bitfighter022],
            Self::Xp2 => &[Target::XpilotNg],
        }
    }

    /// Returns the opening and closing delimiters of a single-line comment, with their padding.
    pub const fn comment_delimiters(self) -> (&'static str, &'static str) {
        match self {
            Self::Xpilot | Self::Bitfighter => ("# ", ""),
            Self::Xp2 => ("<!-- ", " -->"),
        }
    }

    /// Returns the format whose [`Format::language_id`] is `id`.
    pub fn from_language_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.language_id() == id)
    }

    /// Returns the format that has the extension of `name`, in any letter case.
    pub fn from_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        Self::ALL.iter().copied().find(|format| format.extensions().iter().any(|extension| name.ends_with(extension)))
    }

    /// Whether `content` is not a map although `name` has the extension of one.
    ///
    /// Linkers also use `.map`, and other games use `.level`.
    pub fn is_unrelated_file(name: &str, content: &[u8]) -> bool {
        let name = name.to_ascii_lowercase();
        if name.ends_with(".level") {
            return !bitfighter::is_probably_level(content);
        }
        (name.ends_with(".map") || name.ends_with(".map.gz")) && !xpilot::has_map_option(content)
    }
}

impl Compression {
    /// Returns [`Compression::Gzip`] if `name` ends in `.gz`, in any letter case.
    pub fn from_file_name(name: &str) -> Self {
        let is_gzip = name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("gz"));
        if is_gzip { Self::Gzip } else { Self::Plain }
    }
}

/// A game, regardless of its version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// XPilot, classic or NG.
    Xpilot,
    /// Bitfighter.
    Bitfighter,
}

/// One version of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// XPilot 4.5.5.
    XpilotClassic,
    /// XPilot NG.
    XpilotNg,
    /// Bitfighter's development version.
    BitfighterDev,
    /// Bitfighter release 022.
    Bitfighter022,
}

impl Target {
    /// Every target.
    pub const ALL: [Self; 4] = [Self::XpilotClassic, Self::XpilotNg, Self::BitfighterDev, Self::Bitfighter022];

    /// Returns the name that the command line and the configuration file use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::XpilotClassic => "xpilot-classic",
            Self::XpilotNg => "xpilot-ng",
            Self::BitfighterDev => "bitfighter-dev",
            Self::Bitfighter022 => "bitfighter-022",
        }
    }

    /// Returns the game that this is a version of.
    pub const fn game(self) -> Game {
        match self {
            Self::XpilotClassic | Self::XpilotNg => Game::Xpilot,
            Self::BitfighterDev | Self::Bitfighter022 => Game::Bitfighter,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|target| target.name() == name)
            .ok_or_else(|| format!("unknown target `{name}`; the targets are {}", Self::ALL.map(Self::name).join(", ")))
    }
}
