//! The command line, tested through the binary.

mod analyze;
mod check;
mod config;
mod filter;
mod fixing;
mod new;
mod output_formats;
mod search;
mod suppression;
