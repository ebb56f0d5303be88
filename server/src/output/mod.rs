//! The output of the commands: findings in each format, diffs, summaries and messages.

mod analysis;
mod ci;
mod console;
mod diff;
mod excerpt;
mod file_result;
mod format;
mod serialized;
mod skipped;
mod statistics;
mod summary;
mod table;
mod terminal;

pub use analysis::write_analysis;
pub use console::{
    BUFFER_CAPACITY, OutputStream, format_path, is_broken_pipe, print_error, print_message, warn_no_maps,
};
pub use diff::format_diff;
pub use file_result::{FileResult, FixCounts};
pub use format::OutputFormat;
pub use serialized::Range;
pub use skipped::print_skipped;
pub use statistics::print_statistics;
pub use summary::Summary;
