//! The command-line interface, with one module per subcommand.

mod analyze;
mod check;
mod exit_status;
mod explain;
mod export;
mod format;
mod inputs;
mod new;
mod preview;
mod render;
mod report;
mod selection;
mod stdin;

use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, Parser};
pub use exit_status::ExitStatus;

/// Says what XPilot and Bitfighter will really do with a map.
#[derive(Parser)]
#[command(name = "maplint", version)]
pub enum Command {
    /// Lint maps, and apply fixes
    Check(check::Arguments),
    /// Start the language server
    Server {
        /// Use standard input and output, which is the only transport; some editors pass this flag
        #[arg(long)]
        stdio: bool,
    },
    /// Print a map as the game loads it, as JSON
    Export(export::Arguments),
    /// Measure how fair a map is: symmetry, flight distances and territory
    Analyze(analyze::Arguments),
    /// Explain a rule, block character, option, directive or element
    Explain(explain::Arguments),
    /// Create a small, playable map from a template
    New(new::Arguments),
    /// Normalize the spacing of maps, without changing what the game loads
    Format(format::Arguments),
    /// Render a map, with its findings, as SVG or PNG
    Render(render::Arguments),
    /// Show a map in a browser, and reload it on each save
    Preview(preview::Arguments),
    /// Write one HTML page with an image, statistics and findings for each map
    Report(report::Arguments),
    /// Print a script that completes maplint's arguments in a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// Runs the subcommand.
    pub fn run(self) -> Result<ExitStatus> {
        match self {
            Self::Check(arguments) => return check::run_check(&arguments),
            Self::Format(arguments) => return format::run_format(&arguments),
            Self::Explain(arguments) => explain::run_explain(&arguments)?,
            // LSP requires exit code 1 if the client exits without a `shutdown` request.
            Self::Server { .. } => {
                return Ok(if crate::lsp::run()? { ExitStatus::Success } else { ExitStatus::Findings });
            }
            Self::Export(arguments) => export::run_export(&arguments)?,
            Self::Analyze(arguments) => analyze::run_analyze(&arguments)?,
            Self::New(arguments) => new::run_new(&arguments)?,
            Self::Render(arguments) => render::run_render(&arguments)?,
            Self::Preview(arguments) => preview::run_preview(&arguments)?,
            Self::Report(arguments) => return report::run_report(&arguments),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "maplint", &mut script);
                std::io::stdout().write_all(&script)?;
            }
        }
        Ok(ExitStatus::Success)
    }
}
