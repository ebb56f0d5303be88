//! The capabilities of the client, and those that the server offers to it.

use lsp_types::*;
use maplint_formats::text::position::PositionEncoding;
use serde_json::Value;

use super::commands;

/// The kind of the code action that applies all safe fixes.
pub(super) const FIX_ALL_KIND: CodeActionKind = CodeActionKind::new("source.fixAll.maplint");

/// The legend of the semantic tokens, indexed by [`maplint_ide::features::TokenKind`].
const TOKEN_TYPES: [SemanticTokenType; 9] = [
    SemanticTokenType::COMMENT,
    SemanticTokenType::KEYWORD,
    SemanticTokenType::TYPE,
    SemanticTokenType::FUNCTION,
    SemanticTokenType::MACRO,
    SemanticTokenType::PROPERTY,
    SemanticTokenType::ENUM_MEMBER,
    SemanticTokenType::NUMBER,
    SemanticTokenType::STRING,
];

/// The optional parts of the protocol that the client supports.
#[derive(Clone, Copy, Default)]
pub(super) struct ClientSupport {
    pub(super) position_encoding: PositionEncoding,
    pub(super) pulls_diagnostics: bool,
    pub(super) refreshes_diagnostics: bool,
    pub(super) refreshes_inlay_hints: bool,
    pub(super) refreshes_semantic_tokens: bool,
    pub(super) requests_token_ranges: bool,
    pub(super) resolves_edits: bool,
    pub(super) has_snippets: bool,
    pub(super) has_label_offsets: bool,
    pub(super) has_nested_symbols: bool,
    /// The client supports the symbol kinds that were added after the protocol's first version.
    pub(super) has_extended_symbol_kinds: bool,
    pub(super) has_markdown_hover: bool,
    pub(super) has_markdown_completion: bool,
    pub(super) has_related_information: bool,
    pub(super) has_action_literals: bool,
    pub(super) has_preferred_actions: bool,
    /// The client accepts `documentChanges`, and so rejects an edit for an outdated version.
    pub(super) has_versioned_edits: bool,
    pub(super) applies_edits: bool,
    pub(super) prepares_rename: bool,
    pub(super) shows_documents: bool,
    pub(super) max_folding_range_count: Option<usize>,
    pub(super) sets_line_endings: bool,
    pub(super) sets_encoding: bool,
    pub(super) triggers_parameter_hints: bool,
}

impl ClientSupport {
    pub(super) fn from_capabilities(capabilities: ClientCapabilities) -> Self {
        let mut support = Self::default();
        let encodings = capabilities.general.and_then(|general| general.position_encodings).unwrap_or_default();
        if encodings.contains(&PositionEncodingKind::UTF8) {
            support.position_encoding = PositionEncoding::Utf8;
        }
        let show_document = capabilities.window.and_then(|window| window.show_document);
        support.shows_documents = show_document.is_some_and(|show_document| show_document.support);
        support.read_workspace_capabilities(capabilities.workspace.unwrap_or_default());
        support.read_document_capabilities(capabilities.text_document.unwrap_or_default());
        support.read_client_commands(&capabilities.experimental.unwrap_or_default());
        support
    }

    fn read_workspace_capabilities(&mut self, workspace: WorkspaceClientCapabilities) {
        self.refreshes_diagnostics = workspace.diagnostic.unwrap_or_default().refresh_support == Some(true);
        self.refreshes_inlay_hints = workspace.inlay_hint.unwrap_or_default().refresh_support == Some(true);
        self.refreshes_semantic_tokens =
            workspace.semantic_tokens.and_then(|tokens| tokens.refresh_support) == Some(true);
        self.has_versioned_edits = workspace.workspace_edit.unwrap_or_default().document_changes == Some(true);
        self.applies_edits = workspace.apply_edit == Some(true);
    }

    fn read_document_capabilities(&mut self, document: TextDocumentClientCapabilities) {
        self.pulls_diagnostics = document.diagnostic.is_some();
        self.has_related_information =
            document.publish_diagnostics.unwrap_or_default().related_information == Some(true);
        self.requests_token_ranges = document.semantic_tokens.unwrap_or_default().requests.range == Some(true);
        self.has_markdown_hover = includes_markdown(document.hover.unwrap_or_default().content_format);
        self.prepares_rename = document.rename.unwrap_or_default().prepare_support == Some(true);
        self.max_folding_range_count =
            document.folding_range.unwrap_or_default().range_limit.map(|limit| limit as usize);

        let completion_item = document.completion.unwrap_or_default().completion_item.unwrap_or_default();
        self.has_snippets = completion_item.snippet_support == Some(true);
        self.has_markdown_completion = includes_markdown(completion_item.documentation_format);

        let signature = document.signature_help.unwrap_or_default().signature_information.unwrap_or_default();
        self.has_label_offsets = signature.parameter_information.unwrap_or_default().label_offset_support == Some(true);

        let symbols = document.document_symbol.unwrap_or_default();
        self.has_nested_symbols = symbols.hierarchical_document_symbol_support == Some(true);
        self.has_extended_symbol_kinds = symbols.symbol_kind.unwrap_or_default().value_set.is_some();

        let actions = document.code_action.unwrap_or_default();
        let lazy_properties = actions.resolve_support.map(|support| support.properties).unwrap_or_default();
        self.resolves_edits = actions.data_support == Some(true) && lazy_properties.iter().any(|name| name == "edit");
        self.has_action_literals = actions.code_action_literal_support.is_some();
        self.has_preferred_actions = actions.is_preferred_support == Some(true);
    }

    fn read_client_commands(&mut self, experimental: &Value) {
        let Some(names) = experimental["commands"]["commands"].as_array() else { return };
        let has_command = |command: &str| names.iter().any(|name| name == command);
        self.sets_line_endings = has_command(commands::SET_LINE_ENDINGS);
        self.sets_encoding = has_command(commands::SET_ENCODING);
        self.triggers_parameter_hints = has_command(commands::TRIGGER_PARAMETER_HINTS);
    }
}

fn includes_markdown(formats: Option<Vec<MarkupKind>>) -> bool {
    formats.is_some_and(|formats| formats.contains(&MarkupKind::Markdown))
}

/// Returns the capabilities that the server offers to a client with `support`.
pub(super) fn build_server_capabilities(support: ClientSupport) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let diagnostics = DiagnosticOptions { identifier: Some("maplint".into()), ..Default::default() };
    let actions = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE, FIX_ALL_KIND]),
        resolve_provider: Some(true),
        ..Default::default()
    };
    let applies_actions = !support.has_action_literals && support.applies_edits;
    let server_commands = ExecuteCommandOptions { commands: vec![commands::APPLY_ACTION.into()], ..Default::default() };
    let rename = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    let tokens = SemanticTokensOptions {
        legend: SemanticTokensLegend { token_types: TOKEN_TYPES.into(), token_modifiers: Vec::new() },
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    let completion = CompletionOptions {
        trigger_characters: Some([" ", "<", "/", "\""].map(String::from).into()),
        ..Default::default()
    };
    let signature_help = SignatureHelpOptions { trigger_characters: Some(vec![" ".into()]), ..Default::default() };
    let links = DocumentLinkOptions { resolve_provider: None, work_done_progress_options: Default::default() };
    ServerCapabilities {
        position_encoding: Some(match support.position_encoding {
            PositionEncoding::Utf8 => PositionEncodingKind::UTF8,
            PositionEncoding::Utf16 => PositionEncodingKind::UTF16,
            PositionEncoding::Utf32 => PositionEncodingKind::UTF32,
        }),
        text_document_sync: Some(sync.into()),
        diagnostic_provider: support.pulls_diagnostics.then_some(DiagnosticServerCapabilities::Options(diagnostics)),
        hover_provider: Some(true.into()),
        code_action_provider: Some(if support.has_action_literals { actions.into() } else { applies_actions.into() }),
        execute_command_provider: applies_actions.then_some(server_commands),
        document_formatting_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        completion_provider: Some(completion),
        signature_help_provider: Some(signature_help),
        inlay_hint_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        color_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(if support.prepares_rename { OneOf::Right(rename) } else { OneOf::Left(true) }),
        document_link_provider: Some(links),
        ..Default::default()
    }
}
