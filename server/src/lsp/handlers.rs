//! The request handlers. Each converts positions to offsets, calls `maplint_ide` and converts the result.
//!
//! A handler changes the state before its first await, which keeps edits in order.

use lsp_types::*;
use maplint_formats::Target;
use maplint_ide::features::{MAX_OCCURRENCE_COUNT, Occurrence};
use serde_json::{Value, json};
use tower_lsp::LanguageServer;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};

use super::actions::{self, CodeActionData};
use super::capabilities::{ClientSupport, build_server_capabilities};
use super::commands;
use super::session::Session;
use super::state::State;
use super::to_proto::OpenMap;
use crate::config::Targets;

const SERVER_CANCELLED: ErrorCode = ErrorCode::ServerError(-32802);

impl Session {
    /// Handles `maplint/blockAt`.
    pub(super) async fn get_status_text(&self, params: TextDocumentPositionParams) -> Result<Option<Value>> {
        let text = self.query_position(&params, |map, offset| map.view.get_status_text(offset));
        Ok(text.map(|text| json!({ "text": text })))
    }

    /// Runs `query` on the map `uri`. Returns `None` if that is not an open map.
    fn query_map<T>(&self, uri: &Url, query: impl FnOnce(OpenMap) -> Option<T>) -> Option<T> {
        let state = self.state.lock();
        let file = state.files.get(uri)?;
        query(OpenMap { file, view: file.document.view()?, support: state.support })
    }

    /// Like [`Session::query_map`], but also passes the offset of `params.position` to `query`.
    pub(super) fn query_position<T>(
        &self,
        params: &TextDocumentPositionParams,
        query: impl FnOnce(OpenMap, usize) -> Option<T>,
    ) -> Option<T> {
        self.query_map(&params.text_document.uri, |map| {
            query(map, map.file.to_positions().find_offset(params.position))
        })
    }

    /// Returns the occurrences that match `filter`, converted by `convert_range`, or `None` if there are none.
    fn find_occurrences<T>(
        &self,
        params: &TextDocumentPositionParams,
        filter: impl Fn(&Occurrence) -> bool,
        convert_range: impl Fn(Range) -> T,
    ) -> Option<Vec<T>> {
        self.query_position(params, |map, offset| {
            let mut positions = map.file.to_positions();
            let mut results = Vec::new();
            for occurrence in map.view.find_occurrences(offset).into_iter().filter(filter).take(MAX_OCCURRENCE_COUNT) {
                results.push(convert_range(positions.find_range(occurrence.span)));
            }
            if results.is_empty() { None } else { Some(results) }
        })
    }

    /// Whether the last edit typed the character before `params.position`. Each keystroke is reported only once.
    fn take_keystroke(&self, params: &TextDocumentPositionParams) -> bool {
        let mut state = self.state.lock();
        let Some(file) = state.files.get_mut(&params.text_document.uri) else { return false };
        let offset = file.to_positions().find_offset(params.position);
        file.document.take_keystroke(offset)
    }
}

/// Parses `targets` in `initializationOptions`.
fn parse_targets(options: Option<Value>) -> serde_json::Result<Vec<Target>> {
    let targets = options.unwrap_or_default().get_mut("targets").map(Value::take).unwrap_or_default();
    Ok(serde_json::from_value::<Option<Targets>>(targets)?.unwrap_or_default().0)
}

#[tower_lsp::async_trait]
impl LanguageServer for Session {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let support = ClientSupport::from_capabilities(params.capabilities);
        let targets = parse_targets(params.initialization_options).unwrap_or_else(|error| {
            let client = self.client.clone();
            let message = format!("maplint ignores the `targets` setting: {error}");
            tokio::spawn(async move { client.show_message(MessageType::ERROR, message).await });
            Vec::new()
        });
        *self.state.lock() = State { support, targets, ..State::default() };
        tokio::spawn(self.clone().run_geometry_loop());
        tokio::spawn(self.clone().run_polling_loop());
        let server_info = Some(ServerInfo { name: "maplint".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
        Ok(InitializeResult { capabilities: build_server_capabilities(support), server_info })
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.open_file(params.text_document).await;
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.edit_file(&params.text_document.uri, params.text_document.version, params.content_changes).await;
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.reload_encoding(&params.text_document.uri).await;
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.close_file(&params.text_document.uri).await;
    }

    async fn did_change_watched_files(&self, _params: DidChangeWatchedFilesParams) {
        self.reload_configurations().await;
    }

    async fn diagnostic(&self, params: DocumentDiagnosticParams) -> Result<DocumentDiagnosticReportResult> {
        let items = self.pull_diagnostics(&params.text_document.uri).await;
        let report = RelatedFullDocumentDiagnosticReport {
            full_document_diagnostic_report: FullDocumentDiagnosticReport { items, result_id: None },
            related_documents: None,
        };
        Ok(DocumentDiagnosticReport::Full(report).into())
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        Ok(self.get_hover(&params.text_document_position_params).await)
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        Ok(self.query_map(&params.text_document.uri, |map| Some(actions::list_actions(map, &params))))
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        let Ok(data) = serde_json::from_value::<CodeActionData>(action.data.clone().unwrap_or_default()) else {
            return Ok(action);
        };
        let resolved = self.query_map(&data.uri, |map| actions::resolve_action(map, data.id, action));
        resolved.ok_or_else(Error::content_modified)
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        if params.command != commands::APPLY_ACTION {
            return Err(Error::invalid_params(format!("unknown command `{}`", params.command)));
        }
        let [action]: [CodeAction; 1] = serde_json::from_value(params.arguments.into())
            .map_err(|error| Error::invalid_params(format!("`arguments` must be one code action: {error}")))?;
        if let Some(edit) = self.code_action_resolve(action).await?.edit {
            // The task outlives a cancellation. tower-lsp panics on a response that nothing is waiting for.
            let client = self.client.clone();
            let task = tokio::spawn(async move { client.apply_edit(edit).await });
            task.await.map_err(|_| Error::internal_error())??;
        }
        Ok(None)
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        Ok(self.query_map(&params.text_document.uri, |map| {
            Some(map.convert_text_edits(map.view.document().compute_format_edits()))
        }))
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
        let result = self.query_map(&params.text_document.uri, |map| {
            let tokens = map.view.get_semantic_tokens(map.view.document().text().span());
            // After an error, the client keeps requesting only the visible range.
            if tokens.is_full() && map.support.requests_token_ranges {
                let message = "too many tokens; request a range".into();
                return Some(Err(Error { code: SERVER_CANCELLED, message, data: None }));
            }
            Some(Ok(map.convert_semantic_tokens(&tokens).into()))
        });
        result.transpose()
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        Ok(self.query_map(&params.text_document.uri, |map| {
            let tokens = map.view.get_semantic_tokens(map.file.to_positions().find_span(params.range));
            Some(map.convert_semantic_tokens(&tokens).into())
        }))
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let cursor = params.text_document_position;
        let is_invoked = params.context.is_none_or(|context| context.trigger_kind == CompletionTriggerKind::INVOKED);
        // Editors also send `INVOKED` when typing opens the list. That is the first request after a keystroke.
        let follows_keystroke = self.take_keystroke(&cursor);
        Ok(self.query_position(&cursor, |map, offset| {
            let list = map.view.get_completions(offset, is_invoked && !follows_keystroke)?;
            Some(map.convert_completions(cursor.position, list).into())
        }))
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        Ok(self.query_position(&params.text_document_position_params, |map, offset| {
            Some(map.convert_signature(map.view.get_signature(offset)?))
        }))
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        Ok(self.query_map(&params.text_document.uri, |map| {
            let span = map.file.to_positions().find_span(params.range);
            Some(map.convert_inlay_hints(map.view.get_inlay_hints(span)))
        }))
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        Ok(self.query_map(&params.text_document.uri, |map| Some(map.convert_symbols(map.view.get_symbols()))))
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        let uri = params.text_document.uri;
        Ok(self.query_map(&uri, |map| Some(map.convert_folding_ranges(map.view.get_folding_ranges()))))
    }

    async fn document_color(&self, params: DocumentColorParams) -> Result<Vec<ColorInformation>> {
        let colors = self.query_map(&params.text_document.uri, |map| {
            Some(map.view.get_document_colors().into_iter().map(|color| map.convert_document_color(color)).collect())
        });
        Ok(colors.unwrap_or_default())
    }

    async fn color_presentation(&self, params: ColorPresentationParams) -> Result<Vec<ColorPresentation>> {
        let Color { red, green, blue, .. } = params.color;
        let color = [red, green, blue].map(|channel| (channel * 255.0).round() as u8);
        let Some(label) = self.query_map(&params.text_document.uri, |map| map.view.format_color(color)) else {
            return Ok(Vec::new());
        };
        let text_edit = Some(TextEdit::new(params.range, label.clone()));
        Ok(vec![ColorPresentation { label, text_edit, additional_text_edits: None }])
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let cursor = params.text_document_position_params;
        let create_location = |range| Location::new(cursor.text_document.uri.clone(), range);
        Ok(self.find_occurrences(&cursor, |occurrence| occurrence.is_definition, create_location).map(Into::into))
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let cursor = params.text_document_position;
        let is_included = |occurrence: &Occurrence| params.context.include_declaration || !occurrence.is_definition;
        let create_location = |range| Location::new(cursor.text_document.uri.clone(), range);
        Ok(self.find_occurrences(&cursor, is_included, create_location))
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        let create_highlight = |range| DocumentHighlight { range, kind: None };
        Ok(self.find_occurrences(&params.text_document_position_params, |_| true, create_highlight))
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        Ok(self.query_position(&params, |map, offset| {
            let span = map.view.prepare_rename(offset)?;
            Some(PrepareRenameResponse::Range(map.file.to_positions().find_range(span)))
        }))
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let result = self.query_position(&params.text_document_position, |map, offset| {
            let result = map.view.rename_symbol(offset, &params.new_name).transpose()?;
            Some(result.map(|edits| map.convert_workspace_edit(edits)))
        });
        result.transpose().map_err(Error::invalid_params)
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        Ok(self.query_map(&params.text_document.uri, |map| {
            // An unsaved map has no sibling files.
            map.file.path()?;
            Some(map.view.get_document_links().into_iter().filter_map(|link| map.convert_document_link(link)).collect())
        }))
    }
}
