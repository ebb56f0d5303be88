//! The `maplint preview` command.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use maplint_formats::Span;
use maplint_ide::preview::{Payload, Position, build_payload};

use super::inputs::{ConfigOptions, LoadedMap};
use crate::http::PreviewServer;
use crate::output::{self, Range};

/// Polling, unlike file system events, also detects a file that is replaced or is on a network share.
const POLL_INTERVAL: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
pub struct Arguments {
    /// The map, which is rendered again on each save
    file: PathBuf,
    /// The port to listen on, on the loopback interface [default: any free port]
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Print the URL, but do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    config: ConfigOptions,
}

/// The metadata that is compared to detect a save.
#[derive(PartialEq, Eq)]
struct FileVersion {
    modified_time: Option<SystemTime>,
    byte_count: u64,
}

/// Runs `maplint preview`.
pub fn run_preview(arguments: &Arguments) -> Result<()> {
    let Arguments { file, config, .. } = arguments;
    let mut published_version = read_file_version(file);
    let payload = load_payload(file, config)?;
    let display_path = output::format_path(file);
    let server = PreviewServer::start(arguments.port, move |Position { line, character }| {
        writeln!(std::io::stdout(), "{display_path}:{}:{}", u64::from(line) + 1, u64::from(character) + 1).ok();
    })?;
    server.publish_payload(Ok(payload));
    writeln!(std::io::stdout(), "{}", server.url())?;
    output::print_message(
        "The preview updates on each save, and a click prints FILE:LINE:COLUMN here. Press Ctrl+C to stop.",
    );
    if !arguments.no_open && open::that_detached(server.url()).is_err() {
        output::print_message("Cannot start a browser; open the URL above manually.");
    }
    loop {
        std::thread::sleep(POLL_INTERVAL);
        let version = read_file_version(file);
        if version != published_version {
            published_version = version;
            server.publish_payload(load_payload(file, config));
        }
    }
}

fn read_file_version(file: &Path) -> Option<FileVersion> {
    let metadata = file.metadata().ok()?;
    Some(FileVersion { modified_time: metadata.modified().ok(), byte_count: metadata.len() })
}

fn load_payload(file: &Path, config: &ConfigOptions) -> Result<Payload> {
    let LoadedMap { document, settings } = config.load_map(file)?;
    let convert_offset = |offset| {
        let Range { line, column, .. } = Range::from_span(document.text(), Span::empty(offset));
        Position { line: line as u32 - 1, character: column as u32 - 1 }
    };
    build_payload(&file.to_string_lossy(), &document, &settings, convert_offset)
        .with_context(|| file.display().to_string())
}
