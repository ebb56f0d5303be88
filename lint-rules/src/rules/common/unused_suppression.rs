//! Reports suppression comments that match no finding.

use maplint_formats::Text;

use crate::engine::skipping::is_skipped;
use crate::engine::suppression::{Comment, Scope};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unused-suppression",
    summary: "A `maplint: ignore` comment with nothing to ignore",
    explanation: "The rule finds nothing where the comment points, so the comment would only hide a later mistake. \
        Rules that are switched off or skipped are not checked.",
    examples: &[
        Example::xpilot("# maplint: ignore unknown-option\ngravity: 0\n", "gravity: 0\n"),
        Example::bitfighter("# maplint: ignore unquoted-string\nLevelName Yard\n", "LevelName Yard\n"),
        Example::xp2(
            "<!-- maplint: ignore outside-map -->\n<Fuel x=\"6400\" y=\"6400\"/>\n",
            "<Fuel x=\"6400\" y=\"6400\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Suppressions(check_comments)],
};

/// Runs in every phase, and reports the entries that name a rule of `phases`.
fn check_comments(context: &Context, comments: &[Comment], phases: &[Phase], sink: &mut FindingSink) {
    if context.unreadable_input.is_some() {
        return;
    }
    for comment in comments.iter().filter(|comment| !matches!(comment.scope, Scope::Invalid(_))) {
        for (entry_index, entry) in comment.entries.iter().enumerate() {
            if let Some(rule) = entry.rule
                && !entry.is_used
                && has_run_completely(context, rule, phases)
            {
                let message = format_args!("`{}` finds nothing here, so there is nothing to ignore", rule.name);
                let build_edits = || [remove_entry(context.text, comment, entry_index)];
                sink.add_warning(entry.span, message).with_fix(
                    Applicability::Unsafe,
                    "Remove the suppression",
                    build_edits,
                );
            }
        }
    }
}

/// Whether every occurrence of `rule` has been matched against the comments.
fn has_run_completely(context: &Context, rule: &'static Rule, phases: &[Phase]) -> bool {
    phases.contains(&rule.phase)
        && context.settings.is_enabled(rule)
        && rule.find_suppression_check().is_none()
        && !is_skipped(context, rule)
}

/// Returns an edit that deletes one rule name and its separator, or the whole `comment` if it has no other.
fn remove_entry(text: &Text, comment: &Comment, entry_index: usize) -> Edit {
    let entry = comment.entries[entry_index].span;
    if let Some(previous) = comment.entries[..entry_index].last() {
        return Edit::delete(Span::new(previous.span.end, entry.end));
    }
    if let Some(next) = comment.entries.get(entry_index + 1) {
        return Edit::delete(Span::new(entry.start, next.span.start));
    }
    let line = text.find_line_index(comment.span.start);
    let is_alone_on_line = text.trim(text.line_content_span(line)) == text.trim(comment.span);
    if is_alone_on_line { text.delete_line(line) } else { Edit::delete(comment.span) }
}
