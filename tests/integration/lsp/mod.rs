//! The language server protocol, tested over the standard streams of the binary.

mod actions;
mod capabilities;
mod client;
mod completion;
mod diagnostics;
mod editor;
mod features;
mod measurements;
mod positions;
mod random_edits;
mod saved_files;
mod transport;
