//! Assembles code actions: templates, quick fixes, suppression comments, fix-all and each format's refactorings.

use std::cmp::Reverse;
use std::mem;
use std::sync::Arc;

use maplint_formats::{Document, Edit, LoadMode, Span};
use maplint_rules::{Applicability, Finding, FixScope};

use super::code_action::{
    ActionBody, ActionEffect, ActionId, ActionKind, ActionOptions, ActionSource, CodeAction, HostCommand,
};
use super::encoding::Charset;
use super::line_endings::LineEndingChange;
use super::open_document::OpenDocument;
use crate::features::{self, Action, fixes};

const FIX_ALL_TITLE: &str = "Apply all safe fixes";

/// Builds the code actions of one document for one host.
#[derive(Clone, Copy)]
pub(super) struct ActionBuilder<'a> {
    pub(super) open_document: &'a OpenDocument,
    /// The parsed text of `open_document`.
    pub(super) document: &'a Document,
    pub(super) options: ActionOptions,
}

impl<'a> ActionBuilder<'a> {
    pub(super) fn list_actions(self, selection: Span, kinds: Option<&[ActionKind]>) -> Vec<CodeAction> {
        let is_requested = |kind| kinds.is_none_or(|kinds| kinds.contains(&kind));
        let is_checked = self.open_document.is_checked();
        let mut actions = Vec::new();
        if is_checked && is_requested(ActionKind::QuickFix) {
            let fix_span = fixes::expand_to_grid_rows(self.document, selection);
            let findings = self.open_document.run_quick_rules(FixScope::Touching(fix_span)).unwrap_or_default();
            let offers_fix_all = kinds.is_none() && findings.iter().any(has_safe_fix);
            actions.extend(self.list_quick_fixes(findings, fix_span));
            if offers_fix_all {
                actions.extend(self.build_fix_all());
            }
        }
        // The editor is saving and applies this at once. Safe fixes may also exist past a rule's cap on findings.
        if is_checked && kinds.is_some() && is_requested(ActionKind::FixAll) {
            // The encoding command saves the file, which it cannot do during another save.
            let options = ActionOptions { sets_encoding: false, defers_edits: false, ..self.options };
            actions.extend(Self { options, ..self }.build_fix_all());
        }
        if is_requested(ActionKind::Refactoring) {
            for (index, refactoring) in self.list_refactorings(selection).into_iter().enumerate() {
                let source = ActionSource::Refactoring { start: selection.start, end: selection.end, index };
                actions.extend(self.build_refactoring(refactoring, source));
            }
        }
        actions
    }

    pub(super) fn resolve_action(self, id: ActionId) -> Option<ActionEffect> {
        if id.revision != self.open_document.revision() {
            return None;
        }
        match id.source {
            ActionSource::FixAll => Some(self.compute_fix_all_effect()),
            ActionSource::Refactoring { start, end, index } => {
                // The id has passed through the host, so its selection is validated.
                self.document.text().bytes().get(start..end)?;
                let refactoring = self.list_refactorings(Span::new(start, end)).into_iter().nth(index)?;
                Some(self.convert_text_edits((refactoring.edits)()))
            }
        }
    }

    fn list_refactorings(self, selection: Span) -> Vec<Action<'a>> {
        features::get_features(self.document, LoadMode::Recovered).list_refactorings(selection)
    }

    fn build_refactoring(self, refactoring: Action, source: ActionSource) -> Option<CodeAction> {
        if self.options.defers_edits {
            return Some(CodeAction::new(ActionKind::Refactoring, refactoring.title, self.defer_action(source)));
        }
        let effect = self.convert_text_edits((refactoring.edits)());
        CodeAction::from_effect(ActionKind::Refactoring, refactoring.title, effect)
    }

    fn build_fix_all(self) -> Option<CodeAction> {
        let title = FIX_ALL_TITLE.to_owned();
        if self.options.defers_edits {
            return Some(CodeAction::new(ActionKind::FixAll, title, self.defer_action(ActionSource::FixAll)));
        }
        CodeAction::from_effect(ActionKind::FixAll, title, self.compute_fix_all_effect())
    }

    fn defer_action(self, source: ActionSource) -> ActionBody {
        ActionBody::Deferred(ActionId { revision: self.open_document.revision(), source })
    }

    fn compute_fix_all_effect(self) -> ActionEffect {
        let Ok(stored_document) = self.open_document.text.stored_document() else { return ActionEffect::default() };
        let settings = &self.open_document.settings;
        let edits = fixes::compute_fix_all_edits(stored_document, settings, self.options.get_diff_deadline);
        self.convert_stored_edits(stored_document, edits)
    }

    /// Lists the fixes of the findings that touch `selection`, the most severe first, and then their suppressions.
    /// A blank file has templates instead.
    fn list_quick_fixes(self, mut findings: Vec<Finding>, selection: Span) -> Vec<CodeAction> {
        if fixes::is_blank(self.document) {
            return self.list_templates(findings);
        }
        if self.open_document.text.encoding().charset == Charset::Utf16 {
            return self.build_utf16_conversion(findings).into_iter().collect();
        }
        let Ok(stored_document) = self.open_document.text.stored_document() else { return Vec::new() };
        let is_selected = |finding: &Finding| finding.span.touches(selection);
        findings.retain(is_selected);
        findings.extend(self.open_document.geometry.findings.iter().filter(|finding| is_selected(finding)).cloned());
        findings.sort_by_key(|finding| Reverse(finding.severity));

        let mut quick_fixes = Vec::new();
        let mut suppressions: Vec<CodeAction> = Vec::new();
        for mut finding in findings {
            let finding_fixes = mem::take(&mut finding.fixes);
            let stored_span = self.open_document.text.to_transcoder().encode_span(finding.span);
            let stored_finding = Finding { span: stored_span, ..finding.clone() };
            let finding = Arc::new(finding);
            let build_action = |title, edits| {
                let effect = self.convert_stored_edits(stored_document, edits);
                let action = CodeAction::from_effect(ActionKind::QuickFix, title, effect)?;
                Some(CodeAction { findings: Some(vec![Arc::clone(&finding)]), ..action })
            };
            for (index, fix) in finding_fixes.into_iter().enumerate() {
                let is_preferred = Some(index == 0 && fix.applicability != Applicability::Manual);
                if let Some(action) = build_action(fix.title, fix.edits) {
                    quick_fixes.push(CodeAction { is_preferred, ..action });
                }
            }
            for suppression in fixes::list_suppression_actions(stored_document, &stored_finding) {
                if let Some(action) = build_action(suppression.title, (suppression.edits)())
                    && !suppressions.iter().any(|other| other.body == action.body)
                {
                    suppressions.push(action);
                }
            }
        }
        quick_fixes.extend(suppressions);
        quick_fixes
    }

    /// Each template resolves all of a blank file's `findings`.
    fn list_templates(self, findings: Vec<Finding>) -> Vec<CodeAction> {
        let file_name = self.open_document.file_name.as_deref().unwrap_or("untitled");
        let findings: Vec<_> = findings.into_iter().map(Arc::new).collect();
        let mut actions = Vec::new();
        for template in fixes::list_templates(self.document, file_name) {
            let effect = self.convert_text_edits((template.edits)());
            if let Some(action) = CodeAction::from_effect(ActionKind::QuickFix, template.title, effect) {
                let is_preferred = Some(actions.is_empty());
                actions.push(CodeAction { findings: Some(findings.clone()), is_preferred, ..action });
            }
        }
        actions
    }

    /// The conversion is the only quick fix of a UTF-16 file, because no edit or comment makes the game read it.
    fn build_utf16_conversion(self, findings: Vec<Finding>) -> Option<CodeAction> {
        let finding = findings.into_iter().next()?;
        let command = self.get_encoding_command()?;
        Some(CodeAction {
            title: command.title().into(),
            kind: ActionKind::QuickFix,
            findings: Some(vec![Arc::new(finding)]),
            is_preferred: Some(true),
            body: ActionBody::Resolved(ActionEffect { edits: Vec::new(), command: Some(command) }),
        })
    }

    /// Returns `None` if the text has U+FFFD: saving would overwrite the bytes that the editor could not decode.
    fn get_encoding_command(self) -> Option<HostCommand> {
        let has_undecoded_bytes = memchr::memmem::find(self.document.text().bytes(), "\u{FFFD}".as_bytes()).is_some();
        (self.options.sets_encoding && !has_undecoded_bytes).then_some(HostCommand::SetEncoding)
    }

    /// Converts the `edits` of a fix, which refer to `stored_document`.
    fn convert_stored_edits(self, stored_document: &Document, edits: Vec<Edit>) -> ActionEffect {
        let decoded = self.open_document.text.to_transcoder().decode_edits(stored_document, self.document, edits);
        let mut effect = self.convert_text_edits(decoded.text_edits);
        if decoded.requires_utf8 && effect.command.is_none() {
            effect.command = self.get_encoding_command();
        }
        effect
    }

    /// Converts `edits` of the text. A change of the line endings becomes a command, if the host has it.
    fn convert_text_edits(self, edits: Vec<Edit>) -> ActionEffect {
        if !self.options.sets_line_endings {
            return ActionEffect { edits, command: None };
        }
        let command = Some(HostCommand::SetLineEndings);
        match LineEndingChange::from_edits(self.document.text().bytes(), &edits) {
            LineEndingChange::None => ActionEffect { edits, command: None },
            LineEndingChange::ToLf => ActionEffect { edits: Vec::new(), command },
            LineEndingChange::ToLfWithContent => ActionEffect { edits, command },
        }
    }
}

fn has_safe_fix(finding: &Finding) -> bool {
    finding.fixes.first().is_some_and(|fix| fix.applicability == Applicability::Safe)
}
