//! No fix adds an error, whatever its safety and whether or not it is the default.
//!
//! A fix may uncover an error that a taint had hidden. [`is_uncovered`] defines that from the map before the fix.

use maplint_formats::{Document, Edit};
use maplint_rules::{Finding, FixScope, Rule, Settings, Severity, lint};
use maplint_test_support::{
    build_settings, create_runner, export_loaded_maps, lint_document, load_fixtures, parse_document, select_rules,
};
use proptest::prelude::*;

/// Rules whose fixes make the game read a statement as its author wrote it.
const MISREAD_STATEMENT_RULES: [&str; 5] =
    ["empty-value", "invalid-value", "malformed-line", "unknown-directive", "unknown-option"];

/// Rules whose errors are about what the whole map lacks, and not about one statement's text.
const WHOLE_MAP_RULES: [&str; 2] = ["missing-objective", "missing-team-spawn"];

fn lint_uncapped(document: &Document, settings: Settings) -> Vec<Finding> {
    lint(document, &Settings { fix_scope: FixScope::None, is_uncapped: true, ..settings }).unwrap()
}

/// Returns how many occurrences of `rule` are errors, including the other members of groups.
fn count_errors(findings: &[Finding], rule: &Rule) -> usize {
    let count_occurrences = |finding: &Finding| {
        let prefix = finding.message.split_once(" more like it)").map(|(prefix, _)| prefix);
        1 + prefix.map_or(0, |prefix| prefix.rsplit(' ').next().unwrap().parse().unwrap())
    };
    let errors = findings.iter().filter(|finding| finding.rule == rule && finding.severity == Severity::Error);
    errors.map(count_occurrences).sum()
}

/// Whether the `error_count` errors of `rule` in `fixed` were in `original` before the fix of `finding`.
fn is_uncovered(original: &Document, finding: &Finding, fixed: &Document, rule: &Rule, error_count: usize) -> bool {
    // With every cause hidden, the rule runs on what the game loads from the original, or is reported as skipped.
    let untainted = lint_uncapped(original, select_rules(&[rule.name, "unchecked-playability"]));
    let was_latent = count_errors(&untainted, rule) >= error_count;
    let was_skipped = untainted.iter().any(|finding| finding.rule.name == "unchecked-playability");
    let was_intended = MISREAD_STATEMENT_RULES.contains(&finding.rule.name) && WHOLE_MAP_RULES.contains(&rule.name);
    // A statement's second error appears once its first is fixed. The game then loads what it loaded before.
    let is_next_error =
        || finding.severity == Severity::Error && export_loaded_map(original) == export_loaded_map(fixed);
    was_latent || was_skipped || was_intended || is_next_error()
}

/// Returns what the default target loads, or `None` if it rejects the file.
fn export_loaded_map(document: &Document) -> Option<serde_json::Value> {
    let mut export = export_loaded_maps(document.text().bytes(), document.format()).swap_remove(0)?;
    // This key tells an absent option from one that has fallen back to its default.
    export.as_object_mut()?.remove("options");
    if export["loaded"] == false { None } else { Some(export) }
}

/// Applies each fix of each finding to `document` by itself, and describes each that adds an error.
pub fn list_added_errors(document: &Document) -> Vec<String> {
    let findings = lint_document(document);
    let mut descriptions = Vec::new();
    if findings.iter().all(|finding| finding.fixes.is_empty()) {
        return descriptions;
    }
    let before = lint_uncapped(document, build_settings());
    for finding in &findings {
        for fix in &finding.fixes {
            let fixed = document.with_bytes(Edit::apply_all(document.text().bytes(), &fix.edits)).unwrap();
            let after = lint_uncapped(&fixed, build_settings());
            let is_added = |error: &&Finding| {
                let error_count = count_errors(&after, error.rule);
                error_count > count_errors(&before, error.rule)
                    && !is_uncovered(document, finding, &fixed, error.rule, error_count)
            };
            if let Some(error) = after.iter().find(is_added) {
                let text = document.text();
                let line = text.decode_lossy(text.line_content_span(text.find_line_index(finding.span.start)));
                descriptions.push(format!(
                    "`{}` of {} on `{line}` adds {}: {}",
                    fix.title, finding.rule.name, error.rule.name, error.message
                ));
            }
        }
    }
    descriptions
}

#[test]
fn no_fix_adds_an_error_after_a_random_edit() {
    let insertions = ["", "", " ", "\n", "\t", "x", "A", "s", "1", "-", ".", ",", "\"", "#", ":", "=", "<", "/", "é"];
    let failures = std::cell::RefCell::new(Vec::new());
    for fixture in load_fixtures(&["examples"]) {
        let line_count = fixture.bytes.split(|&byte| byte == b'\n').count() - 1;
        let strategy =
            (0..line_count, any::<prop::sample::Index>(), 0..3_usize, prop::sample::select(insertions.to_vec()));
        let original = fixture.parse();
        let result = create_runner(30).run(&strategy, |(line, column, deleted_count, insertion)| {
            let line = original.text().full_line_span(line);
            let start = line.start + column.index(line.len());
            let mut bytes = fixture.bytes.clone();
            bytes.splice(start..line.end.min(start + deleted_count), insertion.bytes());
            failures.borrow_mut().extend(list_added_errors(&parse_document(&bytes, fixture.format)));
            Ok(())
        });
        result.unwrap();
    }
    assert!(failures.borrow().is_empty(), "{}", failures.borrow().join("\n"));
}
