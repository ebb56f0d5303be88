//! The game modes of both games.

use std::fmt;

use crate::Game;

/// The rules by which a map is played and scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameMode {
    /// XPilot: no teams; every kill scores.
    FreeForAll,
    /// XPilot: teams steal each other's ball.
    Team,
    /// XPilot: laps through checkpoints.
    Race,
    /// Bitfighter: every kill scores.
    Bitmatch,
    /// Bitfighter: Capture the Flag.
    Ctf,
    /// Bitfighter: push the ball into a goal.
    Soccer,
    /// Bitfighter: bring every flag home.
    Retrieve,
    /// Bitfighter: carry the flag through every zone.
    ZoneControl,
    /// Bitfighter: Hold the Flag.
    Htf,
    /// Bitfighter: keep the flag while being hunted.
    Rabbit,
    /// Bitfighter: bank the flags of destroyed ships.
    Nexus,
    /// Bitfighter: destroy the other teams' cores.
    Core,
}

impl GameMode {
    /// All modes, grouped by game. Each group starts with the game's default.
    pub const ALL: [Self; 12] = [
        Self::FreeForAll,
        Self::Team,
        Self::Race,
        Self::Bitmatch,
        Self::Ctf,
        Self::Soccer,
        Self::Retrieve,
        Self::ZoneControl,
        Self::Htf,
        Self::Rabbit,
        Self::Nexus,
        Self::Core,
    ];

    /// The game that has this mode.
    pub const fn game(self) -> Game {
        if matches!(self, Self::FreeForAll | Self::Team | Self::Race) { Game::Xpilot } else { Game::Bitfighter }
    }

    /// The display name, such as "Capture the Flag".
    pub const fn title(self) -> &'static str {
        match self {
            Self::FreeForAll => "Free-for-all",
            Self::Team => "Team play",
            Self::Race => "Race",
            Self::Bitmatch => "Bitmatch",
            Self::Ctf => "Capture the Flag",
            Self::Soccer => "Soccer",
            Self::Retrieve => "Retrieve",
            Self::ZoneControl => "Zone Control",
            Self::Htf => "Hold the Flag",
            Self::Rabbit => "Rabbit",
            Self::Nexus => "Nexus",
            Self::Core => "Core",
        }
    }

    /// The name that `maplint new --mode` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::FreeForAll => "free-for-all",
            Self::Team => "team",
            Self::Race => "race",
            Self::Bitmatch => "bitmatch",
            Self::Ctf => "ctf",
            Self::Soccer => "soccer",
            Self::Retrieve => "retrieve",
            Self::ZoneControl => "zone-control",
            Self::Htf => "htf",
            Self::Rabbit => "rabbit",
            Self::Nexus => "nexus",
            Self::Core => "core",
        }
    }
}

impl fmt::Display for GameMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
