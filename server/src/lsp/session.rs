//! Opens, edits and closes files, and keeps the client's diagnostics up to date.
//!
//! There is no await between reading the state and queuing a message, so the client receives versions in order.

use std::sync::Arc;

use lsp_types::{Diagnostic, MessageType, TextDocumentContentChangeEvent, TextDocumentItem, Url};
use tokio::sync::Notify;
use tower_lsp::Client;

use super::configuration::Configuration;
use super::diagnostics;
use super::open_file::OpenFile;
use super::state::{SharedState, State};
use super::worker::Worker;
use crate::config::ConfigError;

/// The connection to one client. Clones share their state.
#[derive(Clone)]
pub(super) struct Session {
    pub(super) client: Client,
    pub(super) state: SharedState,
    pub(super) worker: Worker,
    /// Notified when a file may need a geometry check.
    pub(super) geometry_requested: Arc<Notify>,
    /// Notified when a geometry check ends or a file is closed.
    pub(super) geometry_completed: Arc<Notify>,
}

impl Session {
    pub(super) fn new(client: Client, state: SharedState, worker: Worker) -> Self {
        Self { client, state, worker, geometry_requested: Arc::default(), geometry_completed: Arc::default() }
    }

    pub(super) async fn open_file(&self, item: TextDocumentItem) {
        let uri = item.uri.clone();
        let config_error = {
            let mut state = self.state.lock();
            let Some(file) = OpenFile::new(item, state.support.position_encoding, &state.targets) else { return };
            let config_error = find_unreported_error(&state, &file.configuration);
            state.files.insert(uri.clone(), file);
            config_error
        };
        self.propagate_change(&uri).await;
        self.show_config_error(config_error).await;
    }

    pub(super) async fn edit_file(&self, uri: &Url, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        match self.state.lock().files.get_mut(uri) {
            Some(file) => file.apply_changes(version, changes),
            None => return,
        }
        self.propagate_change(uri).await;
    }

    /// Called after a save, which may have changed the file's encoding.
    pub(super) async fn reload_encoding(&self, uri: &Url) {
        if self.state.lock().files.get_mut(uri).is_some_and(OpenFile::reload_encoding) {
            self.request_diagnostic_refresh();
            self.propagate_change(uri).await;
        }
    }

    pub(super) async fn close_file(&self, uri: &Url) {
        if self.state.lock().files.remove(uri).is_some() {
            self.worker.remove_replica(uri.clone());
            self.geometry_completed.notify_waiters();
            self.propagate_change(uri).await;
        }
    }

    /// Updates the geometry findings, preview and diagnostics of a file that was opened, changed or closed.
    pub(super) async fn propagate_change(&self, uri: &Url) {
        self.geometry_requested.notify_one();
        if let Some(preview) = self.state.lock().previews.get(uri) {
            preview.change_signal.notify_one();
        }
        self.push_diagnostics(uri).await;
    }

    /// Publishes the diagnostics of `uri`, unless the client pulls them. A closed file has none.
    pub(super) async fn push_diagnostics(&self, uri: &Url) {
        let mut diagnostics = Vec::new();
        let mut version = None;
        {
            let state = self.state.lock();
            if state.support.pulls_diagnostics {
                return;
            }
            if let Some(file) = state.files.get(uri) {
                diagnostics = diagnostics::collect_diagnostics(file, state.support);
                version = Some(file.version);
            }
        }
        self.client.publish_diagnostics(uri.clone(), diagnostics, version).await;
    }

    /// Returns the diagnostics of `uri`. If the client does not support refresh, it waits for the geometry check.
    pub(super) async fn pull_diagnostics(&self, uri: &Url) -> Vec<Diagnostic> {
        loop {
            let completion = self.geometry_completed.notified();
            {
                let state = self.state.lock();
                let Some(file) = state.files.get(uri) else { return Vec::new() };
                if state.support.refreshes_diagnostics || !file.document.needs_geometry_check() {
                    return diagnostics::collect_diagnostics(file, state.support);
                }
            }
            completion.await;
        }
    }

    /// Asks a client that pulls diagnostics to pull them again, without waiting for its response.
    pub(super) fn request_diagnostic_refresh(&self) {
        let support = self.state.lock().support;
        if support.pulls_diagnostics && support.refreshes_diagnostics {
            let client = self.client.clone();
            tokio::spawn(async move { client.workspace_diagnostic_refresh().await });
        }
    }

    pub(super) async fn show_config_error(&self, error: Option<ConfigError>) {
        if let Some(error) = error {
            self.client.show_message(MessageType::ERROR, diagnostics::format_config_error(&error)).await;
        }
    }
}

/// Returns the error of `configuration`, unless it has been reported for an open file.
pub(super) fn find_unreported_error(state: &State, configuration: &Configuration) -> Option<ConfigError> {
    let is_reported = state.files.values().any(|file| file.configuration.error == configuration.error);
    if is_reported { None } else { configuration.error.clone() }
}
