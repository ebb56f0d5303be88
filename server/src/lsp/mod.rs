//! The language server: the only part of maplint that depends on the protocol.
//!
//! One thread reads messages, one handles them in order, and one runs the geometry rules and builds previews.

mod actions;
mod capabilities;
mod commands;
mod configuration;
mod diagnostics;
mod distances;
mod geometry;
mod handlers;
mod open_file;
mod polling;
mod positions;
mod preview;
mod saved_file;
mod session;
mod state;
mod to_proto;
mod transport;
mod worker;

use std::io;

use session::Session;
use state::SharedState;
use tower_lsp::LspService;
use worker::Worker;

/// Serves one client on the standard streams. Returns whether it sent `shutdown` before it disconnected.
pub(crate) fn run() -> io::Result<bool> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let state = SharedState::default();
    let worker = Worker::start(state.clone())?;
    let (service, socket) = LspService::build(|client| Session::new(client, state, worker))
        .custom_method("maplint/blockAt", Session::get_status_text)
        .custom_method("maplint/preview", Session::start_preview)
        .custom_method("maplint/previewPage", Session::get_preview_page)
        .custom_method("maplint/scene", Session::get_scene)
        .custom_method("maplint/routes", Session::get_routes)
        .custom_method("maplint/cursor", Session::move_preview_cursor)
        .finish();
    let result = runtime.block_on(transport::serve_stdio(service, socket));
    runtime.shutdown_background();
    result
}
