//! All integration tests, with one module for each layer. `tests/README.md` lists the commands.

mod analysis;
mod cli;
mod features;
mod formats;
mod lsp;
mod process;
mod render;
mod robustness;
mod rules;
