//! The exit status of the process.

use std::process::ExitCode;

/// The result of a command. The discriminant is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    Success = 0,
    /// A finding reached the `--fail-on` severity, or a dry run would change a file.
    Findings = 1,
    /// An input, the configuration or an output could not be processed.
    Error = 2,
}

impl From<ExitStatus> for ExitCode {
    fn from(status: ExitStatus) -> Self {
        Self::from(status as u8)
    }
}
