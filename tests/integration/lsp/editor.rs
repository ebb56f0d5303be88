//! A client with one open document, whose text may have cursor markers.

use maplint_formats::Span;
use maplint_test_support::{MarkedText, mark_spans};
use serde_json::{Value, json};

use super::client::{Client, collect_strings, get_items};
use super::positions::{apply_lsp_edits, offset_to_position, position_to_offset, range_to_span};

/// Returns the text edits of `workspace_edit`, from `documentChanges` or `changes`.
pub fn get_text_edits<'a>(workspace_edit: &'a Value, uri: &str) -> &'a Value {
    workspace_edit.pointer("/documentChanges/0/edits").unwrap_or(&workspace_edit["changes"][uri])
}

pub fn build_full_capabilities() -> Value {
    json!({
        "textDocument": {
            "diagnostic": { "relatedInformation": true },
            "hover": { "contentFormat": ["markdown"] },
            "completion": { "completionItem": { "snippetSupport": true, "documentationFormat": ["markdown"] } },
            "codeAction": {
                "codeActionLiteralSupport": {},
                "isPreferredSupport": true,
                "dataSupport": true,
                "resolveSupport": { "properties": ["edit"] },
            },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": { "valueSet": [19, 22] } },
            "rename": { "prepareSupport": true },
            "semanticTokens": { "requests": { "range": true, "full": true } },
        },
        "workspace": { "workspaceEdit": { "documentChanges": true } },
    })
}

/// Builds the capabilities of a client that implements `commands`.
pub fn build_capabilities_with_commands(commands: &[&str]) -> Value {
    let mut capabilities = build_full_capabilities();
    capabilities["experimental"] = json!({ "commands": { "commands": commands } });
    capabilities
}

pub struct Editor {
    pub client: Client,
    pub uri: String,
    pub text: String,
    pub server_capabilities: Value,
    /// The parameters of every request. The server ignores those that a method does not define.
    pub params: Value,
}

impl Editor {
    pub fn open(language: &str, marked_text: &str) -> Self {
        Self::open_with(build_full_capabilities(), "untitled:Untitled-1", language, marked_text)
    }

    pub fn open_with(capabilities: Value, uri: &str, language: &str, marked_text: &str) -> Self {
        let marked = MarkedText::parse(marked_text);
        let Span { start, end } = marked.get_selection();
        let text = marked.text;
        let mut client = Client::spawn();
        let server_capabilities = client.initialize(json!({ "capabilities": capabilities }));
        client.open_document(uri, language, &text);
        let params = json!({
            "textDocument": { "uri": uri },
            "position": offset_to_position(&text, start),
            "range": { "start": offset_to_position(&text, start), "end": offset_to_position(&text, end) },
            "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false },
            "options": { "tabSize": 4, "insertSpaces": true },
        });
        Self { client, uri: uri.into(), text, server_capabilities, params }
    }

    pub fn request_feature(&mut self, feature: &str) -> Value {
        self.client.request_result(&format!("textDocument/{feature}"), self.params.clone())
    }

    pub fn get_hover_text(&mut self) -> String {
        self.request_feature("hover")["contents"]["value"].as_str().unwrap_or_default().into()
    }

    pub fn list_completion_labels(&mut self) -> Vec<String> {
        collect_strings(&self.request_feature("completion"), "label").into_iter().map(Into::into).collect()
    }

    /// Returns the text after the completion item with `label` is accepted.
    pub fn accept_completion(&mut self, label: &str) -> String {
        let list = self.request_feature("completion");
        let item = get_items(&list).iter().find(|item| item["label"] == label);
        let item = item.unwrap_or_else(|| panic!("no {label} among {:?}", collect_strings(&list, "label")));
        apply_lsp_edits(&self.text, &json!([item["textEdit"]]))
    }

    pub fn find_action(&mut self, title: &str) -> Value {
        let list = self.request_feature("codeAction");
        let action = get_items(&list).iter().find(|action| action["title"].as_str().unwrap().starts_with(title));
        action.unwrap_or_else(|| panic!("no {title} among {:?}", collect_strings(&list, "title"))).clone()
    }

    /// Returns the text after the first code action whose title starts with `title`.
    pub fn apply_action(&mut self, title: &str) -> String {
        let mut action = self.find_action(title);
        if action["edit"].is_null() {
            action = self.client.request_result("codeAction/resolve", action);
        }
        apply_lsp_edits(&self.text, get_text_edits(&action["edit"], &self.uri))
    }

    /// Returns the text with each range of the response enclosed in `«` and `»`.
    pub fn mark_ranges(&mut self, feature: &str) -> String {
        let items = self.request_feature(feature);
        mark_spans(&self.text, get_items(&items).iter().map(|item| range_to_span(&self.text, &item["range"])))
    }

    /// Returns each semantic token as `type:text`. `extent` is `full` or `range`.
    pub fn list_tokens(&mut self, extent: &str) -> Vec<String> {
        let data: Vec<u64> =
            serde_json::from_value(self.request_feature(&format!("semanticTokens/{extent}"))["data"].take()).unwrap();
        let legend = &self.server_capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
        let mut tokens = Vec::new();
        let mut line = 0;
        let mut column = 0;
        for &[line_delta, column_delta, length, type_index, _modifiers] in data.as_chunks().0 {
            line += line_delta;
            column = if line_delta == 0 { column + column_delta } else { column_delta };
            let get_offset = |column| position_to_offset(&self.text, &json!({ "line": line, "character": column }));
            let text = &self.text[get_offset(column)..get_offset(column + length)];
            tokens.push(format!("{}:{text}", legend[type_index as usize].as_str().unwrap()));
        }
        tokens
    }

    pub fn list_folding_ranges(&mut self) -> Vec<[u64; 2]> {
        let get_lines = |fold: &Value| ["startLine", "endLine"].map(|key| fold[key].as_u64().unwrap());
        get_items(&self.request_feature("foldingRange")).iter().map(get_lines).collect()
    }
}
