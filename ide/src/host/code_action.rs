//! The types of code actions.

use std::sync::Arc;
use std::time::Instant;

use maplint_formats::Edit;
use maplint_rules::Finding;
use serde::{Deserialize, Serialize};

use super::revision::Revision;

/// What the host supports. The default supports only text edits.
#[derive(Clone, Copy, Default)]
pub struct ActionOptions {
    /// Whether actions that may rewrite the whole map are listed as [`ActionBody::Deferred`].
    pub defers_edits: bool,
    /// Whether the host implements [`HostCommand::SetLineEndings`].
    pub sets_line_endings: bool,
    /// Whether the host implements [`HostCommand::SetEncoding`].
    pub sets_encoding: bool,
    /// Returns the deadline of a diff that starts now. After it, fix-all's edits are correct but not minimal.
    pub get_diff_deadline: Option<fn() -> Instant>,
}

/// The category of a code action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// A fix, a suppression comment or a template.
    QuickFix,
    /// All safe fixes.
    FixAll,
    /// A refactoring of the selection.
    Refactoring,
}

/// A change that no text edit can express.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostCommand {
    /// Converts the line endings to LF.
    SetLineEndings,
    /// Saves the file as UTF-8 without a byte-order mark.
    SetEncoding,
}

impl HostCommand {
    /// The text that an editor displays for the command.
    pub fn title(self) -> &'static str {
        match self {
            Self::SetLineEndings => "Convert to LF",
            Self::SetEncoding => "Save as UTF-8 without a byte-order mark",
        }
    }
}

/// What a code action does.
#[derive(Debug, Default, PartialEq)]
pub struct ActionEffect {
    /// The edits of the text. They do not overlap.
    pub edits: Vec<Edit>,
    /// The command to run after the edits.
    pub command: Option<HostCommand>,
}

impl ActionEffect {
    /// Whether the action changes nothing.
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.command.is_none()
    }
}

/// Identifies a deferred action of one revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionId {
    pub(super) revision: Revision,
    pub(super) source: ActionSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum ActionSource {
    FixAll,
    /// The refactoring with `index` in the list for the selection `start..end`.
    Refactoring {
        start: usize,
        end: usize,
        index: usize,
    },
}

/// The effect of a code action, or the means to compute it.
#[derive(Debug, PartialEq)]
pub enum ActionBody {
    /// The effect, which is not empty.
    Resolved(ActionEffect),
    /// The argument of [`MapView::resolve_code_action`](crate::MapView::resolve_code_action).
    Deferred(ActionId),
}

/// A change that an editor offers to the user.
#[derive(Debug)]
pub struct CodeAction {
    /// The text in the editor's menu.
    pub title: String,
    /// The action's category.
    pub kind: ActionKind,
    /// The findings that the action resolves.
    pub findings: Option<Vec<Arc<Finding>>>,
    /// Whether an editor's automatic fix applies this action. `None` if the action is not a fix.
    pub is_preferred: Option<bool>,
    /// What the action does.
    pub body: ActionBody,
}

impl CodeAction {
    pub(super) fn new(kind: ActionKind, title: String, body: ActionBody) -> Self {
        Self { title, kind, findings: None, is_preferred: None, body }
    }

    /// Returns `None` if `effect` is empty.
    pub(super) fn from_effect(kind: ActionKind, title: String, effect: ActionEffect) -> Option<Self> {
        if effect.is_empty() { None } else { Some(Self::new(kind, title, ActionBody::Resolved(effect))) }
    }
}
