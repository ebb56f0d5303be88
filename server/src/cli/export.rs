//! The `maplint export` command.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::inputs::ConfigOptions;
use crate::output::BUFFER_CAPACITY;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map
    file: PathBuf,
    #[command(flatten)]
    config: ConfigOptions,
}

/// Runs `maplint export`.
pub fn run_export(arguments: &Arguments) -> Result<()> {
    let document = arguments.config.load_map(&arguments.file)?.document;
    let mut writer = BufWriter::with_capacity(BUFFER_CAPACITY, std::io::stdout().lock());
    document.export(&mut writer).with_context(|| arguments.file.display().to_string())?;
    Ok(writer.flush()?)
}
