//! The commands that code actions and completion items carry.
//!
//! A client lists those that it implements in `capabilities.experimental.commands.commands`.

use lsp_types::{CodeAction, Command, Url};
use maplint_ide::HostCommand;
use serde_json::json;

/// Client command: converts a buffer's line endings.
pub(super) const SET_LINE_ENDINGS: &str = "maplint.setLineEndings";
/// Client command: makes the editor save a buffer as UTF-8 without a byte-order mark.
pub(super) const SET_ENCODING: &str = "maplint.setEncoding";
/// Client command: opens signature help.
pub(super) const TRIGGER_PARAMETER_HINTS: &str = "editor.action.triggerParameterHints";
/// Server command: applies a code action for a client without `codeActionLiteralSupport`.
pub(super) const APPLY_ACTION: &str = "maplint.applyAction";

/// Creates the client command that applies `command` to `uri`.
pub(super) fn convert_host_command(command: HostCommand, uri: &Url) -> Command {
    let create_command = |name: &str, value: &str| {
        Command::new(command.title().into(), name.into(), Some(vec![json!(uri), json!(value)]))
    };
    match command {
        HostCommand::SetLineEndings => create_command(SET_LINE_ENDINGS, "lf"),
        HostCommand::SetEncoding => create_command(SET_ENCODING, "utf-8"),
    }
}

/// Creates the command that opens signature help.
pub(super) fn create_trigger_parameter_hints() -> Command {
    Command::new("Show the signature".into(), TRIGGER_PARAMETER_HINTS.into(), None)
}

/// Wraps `action` in a command. An action that has a client command and no edit becomes that command.
pub(super) fn create_apply_action(action: CodeAction) -> Command {
    match action {
        CodeAction { title, command: Some(command), edit: None, .. } => Command { title, ..command },
        _ => Command::new(action.title.clone(), APPLY_ACTION.into(), Some(vec![json!(action)])),
    }
}
