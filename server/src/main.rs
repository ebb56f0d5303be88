//! The `maplint` program: command line, configuration, language server and preview server.

mod cli;
mod config;
mod files;
mod http;
mod lsp;
mod output;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // Windows shells do not expand globs such as `*.xp`, so `wild` does.
    match cli::Command::parse_from(wild::args_os()).run() {
        Ok(status) => status.into(),
        // The reader closed the pipe early, as `head` does.
        Err(error) if error.downcast_ref().is_some_and(output::is_broken_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            output::print_error(&error);
            cli::ExitStatus::Error.into()
        }
    }
}
