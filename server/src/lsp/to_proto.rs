//! Converts the results of editor features to the protocol's types.

use lsp_types::*;
use maplint_formats::Edit;
use maplint_formats::text::escape_control_chars;
use maplint_ide::features::markdown::Markdown;
use maplint_ide::features::{self, MAX_FOLDING_RANGE_COUNT};
use maplint_ide::{MapView, ResolvedLink};

use super::capabilities::ClientSupport;
use super::commands;
use super::open_file::OpenFile;
use super::positions::Positions;

/// An open map and its client, for the duration of one request.
#[derive(Clone, Copy)]
pub(super) struct OpenMap<'a> {
    pub(super) file: &'a OpenFile,
    pub(super) view: MapView<'a>,
    pub(super) support: ClientSupport,
}

impl OpenMap<'_> {
    pub(super) fn convert_hover(self, hover: features::Hover) -> Hover {
        let contents = if self.support.has_markdown_hover {
            convert_markdown(hover.text)
        } else {
            MarkupContent { kind: MarkupKind::PlainText, value: hover.text.to_plain_text() }
        };
        let range = self.file.to_positions().find_range(hover.span);
        Hover { contents: HoverContents::Markup(contents), range: Some(range) }
    }

    pub(super) fn convert_text_edits(self, edits: Vec<Edit>) -> Vec<TextEdit> {
        self.file.to_positions().convert_edits(self.view.document(), edits)
    }

    /// The result has the file's version if the client supports that.
    pub(super) fn convert_workspace_edit(self, edits: Vec<Edit>) -> WorkspaceEdit {
        let edits = self.convert_text_edits(edits);
        let uri = self.file.uri.clone();
        if !self.support.has_versioned_edits {
            return WorkspaceEdit::new([(uri, edits)].into());
        }
        let document_edit = TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier::new(uri, self.file.version),
            edits: edits.into_iter().map(OneOf::Left).collect(),
        };
        WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![document_edit])), ..Default::default() }
    }

    pub(super) fn convert_completions(self, cursor: Position, list: features::Completions) -> Vec<CompletionItem> {
        let mut range = self.file.to_positions().find_range(list.span);
        // A lone CR ends a line for the editor, but not for the game.
        if range.start.line != range.end.line {
            range = Range::new(cursor, cursor);
        }
        let items = list.items.into_iter().enumerate();
        items.map(|(index, item)| convert_completion(item, index, range, self.support)).collect()
    }

    pub(super) fn convert_signature(self, signature: features::Signature) -> SignatureHelp {
        // An absent index would select the first parameter, so an out-of-range one is sent instead.
        let active_parameter = Some(signature.active_parameter.unwrap_or(signature.parameters.len()) as u32);
        let mut label = String::from(signature.name);
        let mut parameters = Vec::new();
        for (name, description) in signature.parameters {
            // Only the last parameter can be non-ASCII, so each start is the same in every encoding.
            let start = label.len() as u32 + 1;
            label.extend([" ", &name]);
            let parameter_label = if self.support.has_label_offsets {
                ParameterLabel::LabelOffsets([start, start + name.chars().count() as u32])
            } else {
                ParameterLabel::Simple(name)
            };
            let documentation = Some(Documentation::String(description.into()));
            parameters.push(ParameterInformation { label: parameter_label, documentation });
        }
        let information = SignatureInformation {
            label,
            documentation: Some(Documentation::String(signature.description.into())),
            parameters: Some(parameters),
            active_parameter: None,
        };
        SignatureHelp { signatures: vec![information], active_signature: Some(0), active_parameter }
    }

    pub(super) fn convert_inlay_hints(self, hints: Vec<features::InlayHint>) -> Vec<InlayHint> {
        let mut positions = self.file.to_positions();
        hints.into_iter().map(|hint| convert_inlay_hint(hint, &mut positions)).collect()
    }

    /// Omits the tokens that are empty or span several lines in the editor.
    pub(super) fn convert_semantic_tokens(self, tokens: &features::SemanticTokens) -> SemanticTokens {
        let mut positions = self.file.to_positions();
        let mut previous = Position::default();
        let mut data = Vec::with_capacity(tokens.0.len());
        for &(span, kind) in &tokens.0 {
            let Range { start, end } = positions.find_range(span);
            if start.line != end.line || start == end {
                continue;
            }
            data.push(SemanticToken {
                delta_line: start.line - previous.line,
                delta_start: start.character - if start.line == previous.line { previous.character } else { 0 },
                length: end.character - start.character,
                token_type: kind as u32,
                token_modifiers_bitset: 0,
            });
            previous = start;
        }
        SemanticTokens { result_id: None, data }
    }

    pub(super) fn convert_symbols(self, symbols: Vec<features::Symbol>) -> DocumentSymbolResponse {
        let nested = convert_nested_symbols(symbols, &mut self.file.to_positions(), self.support);
        if self.support.has_nested_symbols {
            return nested.into();
        }
        let mut flattened = Vec::new();
        flatten_symbols(&self.file.uri, nested, None, &mut flattened);
        flattened.into()
    }

    pub(super) fn convert_folding_ranges(self, ranges: Vec<features::FoldingRange>) -> Vec<FoldingRange> {
        let max_count = MAX_FOLDING_RANGE_COUNT.min(self.support.max_folding_range_count.unwrap_or(usize::MAX));
        let mut positions = self.file.to_positions();
        ranges.into_iter().filter_map(|range| convert_folding_range(range, &mut positions)).take(max_count).collect()
    }

    pub(super) fn convert_document_color(self, color: features::DocumentColor) -> ColorInformation {
        let [red, green, blue] = color.color.map(|channel| f32::from(channel) / 255.0);
        let range = self.file.to_positions().find_range(color.span);
        ColorInformation { range, color: Color { red, green, blue, alpha: 1.0 } }
    }

    pub(super) fn convert_document_link(self, link: ResolvedLink) -> Option<DocumentLink> {
        let target = Some(Url::from_file_path(link.path).ok()?);
        Some(DocumentLink { range: self.file.to_positions().find_range(link.span), target, tooltip: None, data: None })
    }
}

fn convert_markdown(text: Markdown) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value: text.into() }
}

fn convert_documentation(text: Markdown, support: ClientSupport) -> Documentation {
    if support.has_markdown_completion {
        Documentation::MarkupContent(convert_markdown(text))
    } else {
        Documentation::String(text.to_plain_text())
    }
}

/// Converts the item with `index` in its list, which replaces `range`.
fn convert_completion(
    item: features::Completion,
    index: usize,
    range: Range,
    support: ClientSupport,
) -> CompletionItem {
    let snippet = if support.has_snippets { item.snippet } else { None };
    let insert_text_format = snippet.is_some().then_some(InsertTextFormat::SNIPPET);
    let opens_signature = snippet.is_some() && item.has_signature && support.triggers_parameter_hints;
    let text = snippet.or(item.insert_text).unwrap_or_else(|| item.label.clone());
    CompletionItem {
        label: escape_control_chars(&item.label).into(),
        // Without `filterText`, Neovim 0.11 does not filter the list by the typed text.
        filter_text: Some(escape_control_chars(item.filter_text.as_ref().unwrap_or(&item.label)).into()),
        preselect: item.is_preselected.then_some(true),
        command: opens_signature.then(commands::create_trigger_parameter_hints),
        kind: Some(match item.kind {
            features::CompletionKind::Keyword => CompletionItemKind::KEYWORD,
            features::CompletionKind::Property => CompletionItemKind::PROPERTY,
            features::CompletionKind::Value => CompletionItemKind::VALUE,
            features::CompletionKind::File => CompletionItemKind::FILE,
        }),
        detail: item.detail,
        documentation: item.documentation.map(|text| convert_documentation(text, support)),
        sort_text: Some(format!("{index:04}")),
        insert_text_format,
        text_edit: Some(TextEdit::new(range, text).into()),
        ..Default::default()
    }
}

fn convert_inlay_hint(hint: features::InlayHint, positions: &mut Positions) -> InlayHint {
    InlayHint {
        position: positions.find_position(hint.offset),
        label: hint.label.into(),
        kind: hint.is_parameter_name.then_some(InlayHintKind::PARAMETER),
        padding_left: (!hint.is_parameter_name).then_some(true),
        padding_right: hint.is_parameter_name.then_some(true),
        text_edits: None,
        tooltip: None,
        data: None,
    }
}

fn convert_nested_symbols(
    symbols: Vec<features::Symbol>,
    positions: &mut Positions,
    support: ClientSupport,
) -> Vec<DocumentSymbol> {
    symbols.into_iter().map(|symbol| convert_symbol(symbol, positions, support)).collect()
}

#[expect(deprecated, reason = "lsp-types requires the `deprecated` field")]
fn convert_symbol(symbol: features::Symbol, positions: &mut Positions, support: ClientSupport) -> DocumentSymbol {
    // The offsets are converted in ascending order, which is the fastest.
    let span = symbol.span.cover(symbol.selection_span);
    let start = positions.find_position(span.start);
    let selection_range = positions.find_range(symbol.selection_span);
    let children = convert_nested_symbols(symbol.children, positions, support);
    let end = positions.find_position(span.end).max(selection_range.end);
    // VS Code rejects the whole outline if one name is blank.
    let name = if symbol.name.trim().is_empty() { "(no name)" } else { &symbol.name };
    DocumentSymbol {
        name: escape_control_chars(name).into(),
        detail: Some(escape_control_chars(&symbol.detail).into()),
        kind: match symbol.kind {
            features::SymbolKind::Group => SymbolKind::NAMESPACE,
            features::SymbolKind::Setting => SymbolKind::PROPERTY,
            features::SymbolKind::Macro => SymbolKind::FUNCTION,
            features::SymbolKind::Team if support.has_extended_symbol_kinds => SymbolKind::ENUM_MEMBER,
            features::SymbolKind::Team => SymbolKind::CONSTANT,
            features::SymbolKind::Object if support.has_extended_symbol_kinds => SymbolKind::OBJECT,
            features::SymbolKind::Object => SymbolKind::VARIABLE,
        },
        range: Range::new(start, end),
        selection_range,
        children: if children.is_empty() { None } else { Some(children) },
        tags: None,
        deprecated: None,
    }
}

/// Appends `symbols` and their descendants to `output`, in preorder.
#[expect(deprecated, reason = "lsp-types requires the `deprecated` field")]
fn flatten_symbols(
    uri: &Url,
    symbols: Vec<DocumentSymbol>,
    container_name: Option<&str>,
    output: &mut Vec<SymbolInformation>,
) {
    for DocumentSymbol { name, kind, range, children, .. } in symbols {
        output.push(SymbolInformation {
            name: name.clone(),
            kind,
            location: Location::new(uri.clone(), range),
            container_name: container_name.map(Into::into),
            tags: None,
            deprecated: None,
        });
        flatten_symbols(uri, children.unwrap_or_default(), Some(&name), output);
    }
}

/// Returns `None` if `range` has only one line.
fn convert_folding_range(range: features::FoldingRange, positions: &mut Positions) -> Option<FoldingRange> {
    let Range { start, end } = positions.find_range(range.span);
    if start.line >= end.line {
        return None;
    }
    let kind = range.is_comment.then_some(FoldingRangeKind::Comment);
    Some(FoldingRange { start_line: start.line, end_line: end.line, kind, ..Default::default() })
}
