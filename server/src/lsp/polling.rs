//! Detects changes to `maplint.toml`, scripts and saved files.
//!
//! The server polls, because many clients cannot watch files, and none watches above its workspace root.

use std::path::Path;
use std::time::Duration;

use foldhash::HashMap;
use lsp_types::Url;

use super::configuration::{ConfigSource, Configuration};
use super::session::{Session, find_unreported_error};
use super::state::State;
use crate::config::ConfigError;

const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// A file whose configuration was reloaded.
struct ReconfiguredFile {
    uri: Url,
    unreported_error: Option<ConfigError>,
}

impl Session {
    pub(super) async fn run_polling_loop(self) {
        loop {
            tokio::time::sleep(POLL_INTERVAL).await;
            self.reload_configurations().await;
            self.poll_dependencies().await;
        }
    }

    /// Reconfigures the files whose `maplint.toml` has changed.
    pub(super) async fn reload_configurations(&self) {
        let reconfigured_files = reconfigure_outdated_files(&mut self.state.lock());
        if reconfigured_files.is_empty() {
            return;
        }
        self.request_diagnostic_refresh();
        self.request_decoration_refresh();
        for file in reconfigured_files {
            self.propagate_change(&file.uri).await;
            self.show_config_error(file.unreported_error).await;
        }
    }

    /// Asks the client to request inlay hints and semantic tokens again, because they depend on the target.
    fn request_decoration_refresh(&self) {
        let support = self.state.lock().support;
        let client = self.client.clone();
        tokio::spawn(async move {
            if support.refreshes_inlay_hints {
                client.inlay_hint_refresh().await?;
            }
            if support.refreshes_semantic_tokens { client.semantic_tokens_refresh().await } else { Ok(()) }
        });
    }

    async fn poll_dependencies(&self) {
        let mut outdated_uris = Vec::new();
        for file in self.state.lock().files.values_mut() {
            if file.poll_dependencies() {
                outdated_uris.push(file.uri.clone());
            }
        }
        if !outdated_uris.is_empty() {
            self.request_diagnostic_refresh();
        }
        for uri in outdated_uris {
            self.propagate_change(&uri).await;
        }
    }
}

fn reconfigure_outdated_files(state: &mut State) -> Vec<ReconfiguredFile> {
    let mut reconfigured_files = Vec::new();
    for uri in find_outdated_configurations(state) {
        let configuration = Configuration::load_nearest(state.files[&uri].path());
        let unreported_error = find_unreported_error(state, &configuration);
        if let Some(file) = state.files.get_mut(&uri) {
            file.set_configuration(configuration, &state.targets);
        }
        reconfigured_files.push(ReconfiguredFile { uri, unreported_error });
    }
    reconfigured_files
}

/// Returns the files whose `maplint.toml` differs from the one that they loaded. It reads once per directory.
fn find_outdated_configurations(state: &State) -> Vec<Url> {
    let mut sources_by_directory = HashMap::default();
    let mut uris = Vec::new();
    for file in state.files.values() {
        let Some(directory) = file.path().and_then(Path::parent) else { continue };
        let source = sources_by_directory.entry(directory).or_insert_with(|| ConfigSource::read_nearest(directory));
        if *source != file.configuration.source {
            uris.push(file.uri.clone());
        }
    }
    uris
}
