//! Answers hovers, and has the worker compute the flight distances that they show.

use std::time::Duration;

use lsp_types::{Hover, TextDocumentPositionParams, Url};
use maplint_ide::Replica;

use super::session::Session;

/// How long the first hover over a spawn or objective of a revision waits for the worker. It is below the threshold of
/// perception. After it, the response omits the distances, and a later hover has them.
const DISTANCE_TIMEOUT: Duration = Duration::from_millis(50);

impl Session {
    /// Handles `textDocument/hover`.
    pub(super) async fn get_hover(&self, params: &TextDocumentPositionParams) -> Option<Hover> {
        let mut pending_revision = None;
        let hover = self.query_position(params, |map, offset| {
            if map.view.needs_distances(offset) {
                pending_revision = Some(map.file.document.revision());
            }
            Some(map.convert_hover(map.view.get_hover(offset)?))
        })?;
        let Some(revision) = pending_revision else { return Some(hover) };
        let task = tokio::spawn(self.clone().measure_distances(params.text_document.uri.clone()));
        drop(tokio::time::timeout(DISTANCE_TIMEOUT, task).await);
        let complete_hover = self.query_position(params, |map, offset| {
            if map.file.document.revision() != revision {
                return None;
            }
            Some(map.convert_hover(map.view.get_hover(offset)?))
        });
        complete_hover.or(Some(hover))
    }

    async fn measure_distances(self, uri: Url) {
        if let Ok(Ok(report)) = self.worker.run_job(uri.clone(), Replica::measure_distances).await
            && let Some(file) = self.state.lock().files.get_mut(&uri)
        {
            file.document.accept_distances(report);
        }
    }
}
