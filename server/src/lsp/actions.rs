//! Converts code actions to the protocol's types, and adapts them to the client.

use std::time::{Duration, Instant};

use lsp_types::{CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, Url};
use maplint_ide::{ActionBody, ActionEffect, ActionId, ActionKind, ActionOptions};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::capabilities::{ClientSupport, FIX_ALL_KIND};
use super::to_proto::OpenMap;
use super::{commands, diagnostics};

/// The time limit for minimizing the edits of fix-all.
const DIFF_TIMEOUT: Duration = Duration::from_millis(5);

/// The `data` of an unresolved code action.
#[derive(Serialize, Deserialize)]
pub(super) struct CodeActionData {
    pub(super) uri: Url,
    pub(super) id: ActionId,
}

pub(super) fn list_actions(map: OpenMap, params: &CodeActionParams) -> Vec<CodeActionOrCommand> {
    let selection = map.file.to_positions().find_span(params.range);
    let kinds = params.context.only.as_deref().map(select_kinds);
    let actions = map.view.list_code_actions(selection, kinds.as_deref(), build_options(map.support));
    actions.into_iter().map(|action| convert_action(map, action)).collect()
}

/// Adds the edit and command of the action `id` to `action`. Returns `None` if `id` is outdated.
pub(super) fn resolve_action(map: OpenMap, id: ActionId, mut action: CodeAction) -> Option<CodeAction> {
    let effect = map.view.resolve_code_action(id, build_options(map.support))?;
    if !effect.is_empty() {
        action.data = None;
        set_effect(map, &mut action, effect);
    }
    Some(action)
}

fn build_options(support: ClientSupport) -> ActionOptions {
    ActionOptions {
        // An action that is sent as a command is resolved when the command is executed.
        defers_edits: support.resolves_edits || !support.has_action_literals,
        sets_line_endings: support.sets_line_endings,
        sets_encoding: support.sets_encoding,
        get_diff_deadline: Some(|| Instant::now() + DIFF_TIMEOUT),
    }
}

/// Returns the kinds that match the client's `filters`.
fn select_kinds(filters: &[CodeActionKind]) -> Vec<ActionKind> {
    let mut kinds = vec![ActionKind::QuickFix, ActionKind::FixAll, ActionKind::Refactoring];
    kinds.retain(|&kind| filters.iter().any(|filter| is_subkind(&convert_kind(kind), filter)));
    kinds
}

/// Whether `kind` equals `parent` or is nested in it, as `source.fixAll` is in `source`.
fn is_subkind(kind: &CodeActionKind, parent: &CodeActionKind) -> bool {
    let suffix = kind.as_str().strip_prefix(parent.as_str());
    parent.as_str().is_empty() || suffix.is_some_and(|suffix| suffix.is_empty() || suffix.starts_with('.'))
}

fn convert_kind(kind: ActionKind) -> CodeActionKind {
    match kind {
        ActionKind::QuickFix => CodeActionKind::QUICKFIX,
        ActionKind::FixAll => FIX_ALL_KIND,
        ActionKind::Refactoring => CodeActionKind::REFACTOR_REWRITE,
    }
}

fn convert_action(map: OpenMap, action: maplint_ide::CodeAction) -> CodeActionOrCommand {
    let mut converted = CodeAction { title: action.title, kind: Some(convert_kind(action.kind)), ..Default::default() };
    if let Some(findings) = action.findings {
        let diagnostics = findings.iter().map(|finding| diagnostics::convert_finding(map.file, finding, map.support));
        converted.diagnostics = Some(diagnostics.collect());
    }
    if map.support.has_preferred_actions {
        converted.is_preferred = action.is_preferred;
    }
    match action.body {
        ActionBody::Resolved(effect) => set_effect(map, &mut converted, effect),
        ActionBody::Deferred(id) => converted.data = Some(json!(CodeActionData { uri: map.file.uri.clone(), id })),
    }
    if map.support.has_action_literals { converted.into() } else { commands::create_apply_action(converted).into() }
}

fn set_effect(map: OpenMap, action: &mut CodeAction, effect: ActionEffect) {
    action.command = effect.command.map(|command| commands::convert_host_command(command, &map.file.uri));
    if !effect.edits.is_empty() {
        action.edit = Some(map.convert_workspace_edit(effect.edits));
    }
}
