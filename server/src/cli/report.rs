//! The `maplint report` command.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use maplint_formats::scene::SceneDetail;
use maplint_formats::text::format_count;
use maplint_render::{ReportRow, render_report};
use maplint_rules::{Phase, analyze, lint_with_analysis};

use super::exit_status::ExitStatus;
use super::inputs::{ConfigOptions, Input, LoadedMap};
use super::selection::{PathOptions, Selection};
use crate::{files, output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    paths: PathOptions,
    /// The page to write; its name ends in .html
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    config: ConfigOptions,
}

/// Runs `maplint report`.
pub fn run_report(arguments: &Arguments) -> Result<ExitStatus> {
    let output_path = &arguments.output;
    // Without this check, `maplint report -o *.xp` would overwrite the first map.
    let extension = output_path.extension().unwrap_or_default();
    if !extension.eq_ignore_ascii_case("html") && !extension.eq_ignore_ascii_case("htm") {
        bail!("{}: the --output path must end in .html", output_path.display());
    }
    let mut selection = Selection::resolve(&arguments.paths, &arguments.config)?;
    if selection.has_missing_root {
        selection.errors.iter().for_each(output::print_error);
        bail!("{}: not written, because a path could not be read", output_path.display());
    }
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} maps")?;
    let progress = ProgressBar::new(selection.inputs.len() as u64).with_style(style);
    let processed_maps = selection.process_inputs(|input| {
        let row = build_row(input);
        progress.inc(1);
        row
    });
    progress.finish_and_clear();

    let has_readable_map = processed_maps.iter().any(|map| map.result.is_ok());
    let mut rows = Vec::new();
    for map in processed_maps {
        match map.result {
            Ok(row) => rows.push(row),
            Err(error) => {
                rows.push(ReportRow::from_error(&map.path, &format!("{error:#}")));
                selection.errors.push(error);
            }
        }
    }
    selection.errors.iter().for_each(output::print_error);
    if rows.is_empty() && selection.errors.is_empty() {
        output::warn_no_maps(&arguments.paths.get_roots());
    }
    output::print_skipped(&selection.skipped);
    if !has_readable_map && output_path.exists() {
        bail!("{}: not replaced, because no map could be read", output_path.display());
    }
    files::write_file(output_path, render_report(&rows).as_bytes())
        .with_context(|| format!("{}: cannot write the report", output_path.display()))?;
    output::print_message(format_args!(
        "Wrote {} to {}",
        format_count(rows.len(), "map"),
        output::format_path(output_path)
    ));
    Ok(if selection.errors.is_empty() { ExitStatus::Success } else { ExitStatus::Error })
}

/// Lints one map. Returns `None` if `input` is not a map.
fn build_row(input: &Input) -> Result<Option<ReportRow>> {
    let Some(LoadedMap { document, mut settings }) = input.load_map()? else { return Ok(None) };
    // The report shows exact finding counts, and truncates its own lists.
    settings.is_uncapped = true;
    let format_path = || input.path.display().to_string();
    let analysis = analyze(&document, &settings, SceneDetail::Rendering).with_context(format_path)?;
    let phases = [Phase::Quick, Phase::Geometry];
    let findings = lint_with_analysis(&document, &settings, &phases, &analysis).with_context(format_path)?;
    Ok(Some(ReportRow::new(&input.path, &document, &analysis, findings)))
}
