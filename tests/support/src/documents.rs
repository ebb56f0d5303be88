//! Parses, lints, fixes and exports maps in process.

use std::sync::Arc;

use maplint_formats::{Compression, Document, Edit, Format, Target};
use maplint_rules::{Applicability, Finding, FixScope, RULES, RuleLevel, Settings, apply_fixes, lint};
use serde_json::Value;

/// Parses `source` for the default target of `format`.
pub fn parse_document(source: impl AsRef<[u8]>, format: Format) -> Document {
    parse_for_target(source, format, None)
}

/// Parses `source` for `target`, or for the default target if that is `None`.
pub fn parse_for_target(source: impl AsRef<[u8]>, format: Format, target: Option<Target>) -> Document {
    Document::parse(source.as_ref().to_vec(), format, target, Compression::Plain).unwrap()
}

/// Builds settings that compute every fix. A sibling file exists unless its name starts with `absent`.
pub fn build_settings() -> Settings {
    Settings {
        fix_scope: FixScope::All,
        has_sibling: Some(Arc::new(|name| !name.starts_with("absent"))),
        ..Settings::default()
    }
}

/// Builds settings that disable every rule except `rule_names`.
pub fn select_rules(rule_names: &[&str]) -> Settings {
    let other_rules = RULES.iter().filter(|rule| !rule_names.contains(&rule.name));
    Settings { levels: other_rules.map(|rule| (rule.name, RuleLevel::Off)).collect(), ..build_settings() }
}

/// Runs every rule with the settings of [`build_settings`].
pub fn lint_document(document: &Document) -> Vec<Finding> {
    lint(document, &build_settings()).unwrap()
}

/// Returns each finding as `severity[rule]`.
pub fn summarize_findings(source: &str, format: Format, settings: &Settings) -> Vec<String> {
    let findings = lint(&parse_document(source, format), settings).unwrap();
    findings.iter().map(|finding| format!("{}[{}]", finding.severity, finding.rule.name)).collect()
}

/// Returns `source` after all fixes up to `applicability`, and asserts that they converge.
#[track_caller]
pub fn fix_source(source: impl AsRef<[u8]>, format: Format, applicability: Applicability) -> String {
    let document = parse_document(source, format);
    let result = apply_fixes(&document, &build_settings(), applicability).unwrap();
    assert!(result.has_converged, "the fixes do not converge");
    String::from_utf8(result.document.unwrap_or(document).text().bytes().to_vec()).unwrap()
}

/// Applies `edits` to `text`. The result must be UTF-8.
pub fn apply_text_edits(text: &str, edits: &[Edit]) -> String {
    String::from_utf8(Edit::apply_all(text.as_bytes(), edits)).unwrap()
}

/// Returns the JSON of `maplint export`, or `None` if `document` exceeds a limit.
pub fn export_json(document: &Document) -> Option<String> {
    let mut json = Vec::new();
    document.export(&mut json).ok()?;
    Some(String::from_utf8(json).expect("an export must be UTF-8"))
}

/// Returns the JSON of `maplint export --target`, or `None` if `bytes` exceed a limit.
pub fn export_for_target(bytes: &[u8], format: Format, target: Target) -> Option<String> {
    export_json(&Document::parse(bytes.to_vec(), format, Some(target), Compression::Plain).ok()?)
}

/// Returns what a safe fix must preserve: the export for each target, without line numbers and unknown options.
pub fn export_loaded_maps(bytes: &[u8], format: Format) -> Vec<Option<Value>> {
    let export_loaded_map = |&target: &Target| {
        let mut export = serde_json::from_str(&export_for_target(bytes, format, target)?).unwrap();
        remove_source_keys(&mut export);
        Some(export)
    };
    format.targets().iter().map(export_loaded_map).collect()
}

fn remove_source_keys(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(remove_source_keys),
        Value::Object(fields) => {
            fields.retain(|key, _| key != "line" && key != "unknownOptions");
            fields.values_mut().for_each(remove_source_keys);
        }
        _ => {}
    }
}
