//! The `maplint new` command.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use maplint_formats::text::escape_control_chars;
use maplint_formats::{Compression, Format, GameMode};
use maplint_ide::templates::{Size, TemplateOptions};

use crate::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map to create; its name ends in .xp, .map, .xp2 or .level
    file: PathBuf,
    /// WIDTHxHEIGHT, or one number for a square: blocks for .xp and .map, pixels for .xp2, units for .level
    #[arg(long)]
    size: Option<Size>,
    /// The number of teams; 1 means no team play [default: the minimum for the mode]
    #[arg(long)]
    teams: Option<usize>,
    /// The game mode [default: free-for-all or bitmatch, but team for an XPilot map with several teams]
    #[arg(long, ignore_case = true)]
    mode: Option<Mode>,
}

/// Runs `maplint new`.
pub fn run_new(Arguments { file, size, teams, mode }: &Arguments) -> Result<()> {
    let file_name = file.file_name().unwrap_or_default().to_string_lossy();
    let Some(format) = Format::from_file_name(&file_name) else {
        bail!("{}: the file name must end in .xp, .map, .xp2 or .level, which selects the format", file.display());
    };
    let template = TemplateOptions::new(format, &file_name, *size, *teams, mode.map(GameMode::from))?;
    let compression = Compression::from_file_name(&file_name);
    match files::create_file(file, &files::compress(template.render().as_bytes(), compression)?) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!("{} already exists", file.display()),
        result => result.with_context(|| format!("cannot create {}", file.display()))?,
    }
    Ok(writeln!(io::stdout(), "Created {}: {template}.", escape_control_chars(&file.to_string_lossy()))?)
}

/// The values of `--mode`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Mode {
    /// XPilot: everyone for themselves
    #[value(alias = "ffa")]
    FreeForAll,
    /// XPilot: teams steal each other's ball
    #[value(alias = "teams", alias = "ball")]
    Team,
    /// XPilot: laps through checkpoints
    Race,
    /// Bitfighter: every kill scores
    Bitmatch,
    /// Bitfighter: Capture the Flag
    Ctf,
    /// Bitfighter: push the ball into a goal
    Soccer,
    /// Bitfighter: bring every flag home
    Retrieve,
    /// Bitfighter: carry the flag through every zone
    #[value(alias = "zc", alias = "zonecontrol")]
    ZoneControl,
    /// Bitfighter: Hold the Flag
    Htf,
    /// Bitfighter: keep the flag while being hunted
    Rabbit,
    /// Bitfighter: bank the flags of ships that you shoot
    Nexus,
    /// Bitfighter: destroy the other teams' cores
    Core,
}

impl From<Mode> for GameMode {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::FreeForAll => Self::FreeForAll,
            Mode::Team => Self::Team,
            Mode::Race => Self::Race,
            Mode::Bitmatch => Self::Bitmatch,
            Mode::Ctf => Self::Ctf,
            Mode::Soccer => Self::Soccer,
            Mode::Retrieve => Self::Retrieve,
            Mode::ZoneControl => Self::ZoneControl,
            Mode::Htf => Self::Htf,
            Mode::Rabbit => Self::Rabbit,
            Mode::Nexus => Self::Nexus,
            Mode::Core => Self::Core,
        }
    }
}
