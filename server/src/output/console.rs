//! Standard output and standard error, and the formatting of paths for them.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anstream::AutoStream;
use anstream::stream::{AsLockedWrite, RawStream};
use clap::ColorChoice;
use maplint_formats::text::escape_control_chars;

/// The size of the write buffer for large outputs, in bytes.
pub const BUFFER_CAPACITY: usize = 64 * 1024;

/// Standard output or standard error, with the resolved value of `--color`.
pub struct OutputStream {
    pub writer: Box<dyn Write>,
    pub has_color: bool,
}

impl OutputStream {
    pub fn new(stream: impl RawStream + AsLockedWrite + 'static, choice: ColorChoice) -> Self {
        let has_color = match choice {
            ColorChoice::Auto => AutoStream::choice(&stream) != anstream::ColorChoice::Never,
            ColorChoice::Always => true,
            ColorChoice::Never => false,
        };
        Self { writer: if has_color { Box::new(AutoStream::always(stream)) } else { Box::new(stream) }, has_color }
    }
}

/// Whether `error` means that the reader closed its end of the pipe.
pub fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Formats `path` for a terminal, with control characters escaped.
pub fn format_path(path: &Path) -> String {
    escape_control_chars(&path.to_string_lossy()).into_owned()
}

/// Formats `path` for machine-readable output, with `/` as the separator on every platform.
pub fn format_portable_path(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Prints `message` to standard error. A write error is ignored, since no stream remains to report it on.
pub fn print_message(message: impl Display) {
    writeln!(io::stderr(), "{}", escape_control_chars(&message.to_string())).ok();
}

/// Prints `error` and its causes on one line of standard error.
pub fn print_error(error: &anyhow::Error) {
    print_message(format_args!("error: {error:#}"));
}

/// Prints a warning that the search of `roots` found no map.
pub fn warn_no_maps(roots: &[&Path]) {
    let roots: Vec<String> = roots.iter().map(|root| format!("`{}`", root.display())).collect();
    print_message(format_args!("warning: no maps found in {}", roots.join(", ")));
}
