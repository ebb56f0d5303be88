//! The requests of the live preview. The worker builds the payloads, so they never delay an edit.

use std::sync::Arc;

use lsp_types::{Range, ShowDocumentParams, TextDocumentIdentifier, TextDocumentPositionParams, Url};
use maplint_ide::Replica;
use maplint_ide::preview::{Payload, Position, RouteUpdate, render_page};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Notify;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};

use super::capabilities::ClientSupport;
use super::session::Session;
use super::state::LivePreview;
use crate::http::PreviewServer;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DocumentParams {
    text_document: TextDocumentIdentifier,
}

impl Session {
    /// Handles `maplint/previewPage`.
    pub(super) async fn get_preview_page(&self, _params: Value) -> Result<Value> {
        Ok(json!({ "html": render_page() }))
    }

    /// Handles `maplint/scene`. The result is a string of JSON, which this thread and the editor do not parse.
    pub(super) async fn get_scene(&self, params: DocumentParams) -> Result<Option<String>> {
        let payload = self.build_payload(&params.text_document.uri).await.ok();
        Ok(payload.map(|payload| Box::<str>::from(payload.model).into_string()))
    }

    /// Handles `maplint/routes`.
    pub(super) async fn get_routes(&self, params: DocumentParams) -> Result<Option<RouteUpdate>> {
        let result = self.worker.run_job(params.text_document.uri, Replica::draw_routes).await;
        Ok(result.ok().and_then(|update| update.ok()))
    }

    /// Handles `maplint/preview`. Each file has at most one preview server.
    pub(super) async fn start_preview(&self, params: DocumentParams) -> Result<Value> {
        let uri = params.text_document.uri;
        let mut state = self.state.lock();
        if state.files.get(&uri).is_none_or(|file| file.document.view().is_none()) {
            return Err(Error::invalid_params("`textDocument` is not an open map"));
        }
        if !state.previews.contains_key(&uri) {
            let server = self.start_preview_server(uri.clone(), state.support).map_err(to_internal_error)?;
            let preview = Arc::new(LivePreview { server, change_signal: Notify::new() });
            tokio::spawn(self.clone().run_preview_loop(uri.clone(), Arc::clone(&preview)));
            state.previews.insert(uri.clone(), preview);
        }
        Ok(json!({ "url": state.previews[&uri].server.url() }))
    }

    /// Handles `maplint/cursor`.
    pub(super) async fn move_preview_cursor(&self, params: TextDocumentPositionParams) {
        if let Some(preview) = self.state.lock().previews.get(&params.text_document.uri) {
            let lsp_types::Position { line, character } = params.position;
            preview.server.publish_cursor(Position { line, character });
        }
    }

    fn start_preview_server(&self, uri: Url, support: ClientSupport) -> anyhow::Result<PreviewServer> {
        let client = self.client.clone();
        let runtime = tokio::runtime::Handle::current();
        let on_reveal = move |Position { line, character }| {
            if !support.shows_documents {
                return;
            }
            let client = client.clone();
            let position = lsp_types::Position::new(line, character);
            let selection = Some(Range::new(position, position));
            let params = ShowDocumentParams { uri: uri.clone(), external: None, take_focus: Some(true), selection };
            runtime.spawn(async move { client.show_document(params).await });
        };
        PreviewServer::start(0, on_reveal)
    }

    /// Publishes a payload after each change. The changes during a build are coalesced into one.
    async fn run_preview_loop(self, uri: Url, preview: Arc<LivePreview>) {
        loop {
            preview.server.publish_payload(self.build_payload(&uri).await);
            preview.change_signal.notified().await;
        }
    }

    async fn build_payload(&self, uri: &Url) -> anyhow::Result<Payload> {
        let path = percent_decode_str(uri.path()).decode_utf8_lossy().into_owned();
        let encoding = self.state.lock().support.position_encoding;
        Ok(self.worker.run_job(uri.clone(), move |replica| replica.build_preview_payload(&path, encoding)).await??)
    }
}

fn to_internal_error(error: anyhow::Error) -> Error {
    Error { code: ErrorCode::InternalError, message: format!("{error:#}").into(), data: None }
}
