//! The `maplint format` command.

use std::io::Write;

use anyhow::Result;
use maplint_formats::Edit;
use maplint_formats::text::format_count;

use super::exit_status::ExitStatus;
use super::inputs::{ConfigOptions, Input};
use super::selection::{PathOptions, Selection};
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    paths: PathOptions,
    /// Write nothing; list the maps that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
    /// Write nothing; show what would change, and exit with 1 if anything would
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    config: ConfigOptions,
}

/// The result of formatting one map.
enum Outcome {
    Unchanged,
    /// Contains the text to print: a diff, a `--check` message or nothing.
    Changed(Vec<u8>),
}

/// Runs `maplint format`.
pub fn run_format(arguments: &Arguments) -> Result<ExitStatus> {
    let mut selection = Selection::resolve(&arguments.paths, &arguments.config)?;
    let mut changed_count = 0;
    let mut unchanged_count = 0;
    for processed in selection.process_inputs(|input| format_input(input, arguments)) {
        match processed.result {
            Ok(Outcome::Unchanged) => unchanged_count += 1,
            Ok(Outcome::Changed(text)) => {
                changed_count += 1;
                // A broken pipe must not change the exit status.
                if let Err(error) = std::io::stdout().write_all(&text)
                    && !output::is_broken_pipe(&error)
                {
                    return Err(error.into());
                }
            }
            Err(error) => selection.errors.push(error),
        }
    }
    let is_dry_run = arguments.check || arguments.diff;
    if !is_dry_run {
        selection.print_filtered_stdin();
    }
    selection.errors.iter().for_each(output::print_error);
    // Vim's `:%!` inserts standard error into the buffer as well.
    if !selection.is_stdin() {
        if changed_count + unchanged_count + selection.errors.len() == 0 {
            output::warn_no_maps(&arguments.paths.get_roots());
        } else {
            let verb = if is_dry_run { "would be reformatted" } else { "reformatted" };
            output::print_message(format_args!(
                "{} {verb}, {unchanged_count} unchanged.",
                format_count(changed_count, "map")
            ));
        }
        output::print_skipped(&selection.skipped);
    }
    if !selection.errors.is_empty() {
        return Ok(ExitStatus::Error);
    }
    Ok(if is_dry_run && changed_count > 0 { ExitStatus::Findings } else { ExitStatus::Success })
}

/// Formats one map. Returns `None` if `input` is not a map.
fn format_input(input: &Input, arguments: &Arguments) -> Result<Option<Outcome>> {
    let Some(map) = input.load_map()? else { return Ok(None) };
    let edits = map.document.compute_format_edits();
    if edits.is_empty() {
        return Ok(Some(Outcome::Unchanged));
    }
    let old_bytes = map.document.text().bytes();
    let new_bytes = Edit::apply_all(old_bytes, &edits);
    let text = if arguments.diff {
        output::format_diff(&input.path, old_bytes, &new_bytes)
    } else if arguments.check {
        format!("Would reformat {}\n", output::format_path(&input.path)).into()
    } else {
        input.replace_map(&map.document, &map.document.with_bytes(new_bytes)?)?;
        Vec::new()
    };
    Ok(Some(Outcome::Changed(text)))
}
