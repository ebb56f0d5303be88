//! Determines whether a level's script file exists. maplint never runs it.

use maplint_formats::bitfighter::{Level, ParameterId, Statement};

use super::settings::Settings;

/// The extensions that the game appends to a script name that has none.
const SCRIPT_EXTENSIONS: [&str; 2] = [".levelgen", ".lua"];

/// The result of looking up the file that a `Script` statement names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScriptStatus {
    /// The file is in the level's directory.
    Found,
    /// The game finds no file, and loads the level without the script.
    Missing,
    /// The file is not in the level's directory, but the game also searches the server's script directory.
    NotLocal,
    /// The level has no directory, or the `Script` line is misparsed.
    Unknown,
}

/// The `Script` line that takes effect.
#[derive(Clone, Copy)]
pub(crate) struct Script<'a> {
    pub statement: Statement<'a>,
    pub status: ScriptStatus,
}

impl<'a> Script<'a> {
    /// Returns `None` if `level` has no effective `Script` statement.
    pub(crate) fn find(level: &'a Level, settings: &Settings) -> Option<Self> {
        let line = level.find_script()?;
        Some(Self { statement: line, status: look_up_script(&line, settings) })
    }
}

fn look_up_script(statement: &Statement, settings: &Settings) -> ScriptStatus {
    let Some(has_sibling) = &settings.has_sibling else { return ScriptStatus::Unknown };
    if statement.error().is_some() {
        return ScriptStatus::Unknown;
    }
    let name = statement.get_text(ParameterId::File);
    if name.contains('.') {
        if has_sibling(&name) { ScriptStatus::Found } else { ScriptStatus::Missing }
    } else if SCRIPT_EXTENSIONS.iter().any(|extension| has_sibling(&format!("{name}{extension}"))) {
        ScriptStatus::Found
    } else {
        ScriptStatus::NotLocal
    }
}
