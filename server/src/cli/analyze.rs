//! The `maplint analyze` command.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use maplint_ide::summary::summarize_map;

use super::inputs::{ConfigOptions, LoadedMap};
use crate::output::{self, BUFFER_CAPACITY};

#[derive(clap::Args)]
pub struct Arguments {
    /// The map
    file: PathBuf,
    /// How to print the measurements
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t = SummaryFormat::Text)]
    output_format: SummaryFormat,
    #[command(flatten)]
    config: ConfigOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SummaryFormat {
    /// Tables
    Text,
    /// One object, which also has the path of each route
    Json,
}

/// Runs `maplint analyze`. If a measurement exceeds the work budget, it prints the others and then fails.
pub fn run_analyze(arguments: &Arguments) -> Result<()> {
    let Arguments { file, output_format, config } = arguments;
    let LoadedMap { document, settings } = config.load_map(file)?;
    let summary = summarize_map(&document, &settings).with_context(|| file.display().to_string())?;
    let mut writer = BufWriter::with_capacity(BUFFER_CAPACITY, std::io::stdout().lock());
    match output_format {
        SummaryFormat::Text => {
            output::write_analysis(&mut writer, &summary, &file.file_name().unwrap_or_default().to_string_lossy())?;
        }
        SummaryFormat::Json => writeln!(writer, "{}", serde_json::to_string(&summary)?)?,
    }
    writer.flush()?;
    if !summary.over_budget.is_empty() {
        let names: Vec<&str> = summary.over_budget.iter().map(|measurement| measurement.name()).collect();
        bail!("{}: the map's geometry exceeds the work budget; not measured: {}", file.display(), names.join(", "));
    }
    Ok(())
}
