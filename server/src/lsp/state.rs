//! The server's mutable state.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use lsp_types::Url;
use maplint_formats::Target;
use tokio::sync::Notify;

use super::capabilities::ClientSupport;
use super::open_file::OpenFile;
use crate::http::PreviewServer;

#[derive(Default)]
pub(super) struct State {
    pub(super) support: ClientSupport,
    /// The targets in the editor's settings. They take precedence over those in `maplint.toml`.
    pub(super) targets: Vec<Target>,
    pub(super) files: HashMap<Url, OpenFile>,
    /// A preview outlives its file, because editors close and reopen a file to reload it.
    pub(super) previews: HashMap<Url, Arc<LivePreview>>,
}

/// Publishes one file to a browser.
pub(super) struct LivePreview {
    pub(super) server: PreviewServer,
    /// Notified when the payload is outdated.
    pub(super) change_signal: Notify,
}

/// The state, shared by the handlers and the worker.
#[derive(Clone, Default)]
pub(super) struct SharedState(Arc<Mutex<State>>);

impl SharedState {
    /// Ignores poisoning, so that a panic in one handler does not fail all later requests.
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
