//! Runs tower-lsp's server on the standard streams.
//!
//! On its own, that server stops at the first malformed frame and keeps running after `exit`. So [`reader`] filters
//! its input, and [`guard`] wraps its service and signals the exit. The filter has to parse each message, so it
//! sends the parsed `params` directly to the guard. Serializing them for the server to parse again would make opening a
//! large map take 40% longer.

mod guard;
mod params;
mod reader;
mod stdio;

use std::io;
use std::pin::pin;

use futures_util::future::{Either, select};
use guard::GuardLayer;
use stdio::{BlockingStdout, FilteredStdin};
use tokio::sync::mpsc;
use tower_layer::Layer;
use tower_lsp::{ClientSocket, LanguageServer, LspService, Server};

/// Unlimited, because a handler may wait for a response that is behind any number of other messages.
const CONCURRENCY_LEVEL: usize = usize::MAX;

/// Serves until `exit` or the end of input. Returns whether the client sent `shutdown` first.
pub(super) async fn serve_stdio(service: LspService<impl LanguageServer>, socket: ClientSocket) -> io::Result<bool> {
    let (exit_sender, mut exit_receiver) = mpsc::unbounded_channel();
    let (params_sender, params_receiver) = mpsc::unbounded_channel();
    let server = Server::new(FilteredStdin::start(params_sender)?, BlockingStdout::new()?, socket)
        .concurrency_level(CONCURRENCY_LEVEL)
        .serve(GuardLayer::new(params_receiver, exit_sender).layer(service));
    Ok(match select(pin!(server), pin!(exit_receiver.recv())).await {
        Either::Left(_) => false,
        Either::Right((exit, _)) => exit.is_some_and(|exit| exit.has_shut_down),
    })
}
