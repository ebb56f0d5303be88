//! The output formats for CI systems: GitHub Actions, GitLab and SARIF.

use std::collections::HashMap;

use maplint_formats::text::escape_control_chars;
use maplint_rules::{RULES, Rule, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::serialized::{Range, SerializedFinding, SerializedFix};

/// Formats `finding` as a GitHub Actions workflow command.
pub fn format_github_command(finding: &SerializedFinding) -> String {
    let level = if finding.severity == Severity::Info { "notice" } else { finding.severity.name() };
    let Range { line, column, end_line, end_column } = finding.range;
    // GitHub rejects columns on a multi-line annotation.
    let columns = if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
    format!(
        "::{level} title={},file={},line={line},endLine={end_line}{columns}::{}\n",
        escape_github_property(&format!("maplint ({})", finding.rule)),
        escape_github_property(&finding.path),
        escape_github_data(&finding.message),
    )
}

/// Escapes the characters with which `text` could terminate a workflow command and inject another.
fn escape_github_data(text: &str) -> String {
    escape_control_chars(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn escape_github_property(text: &str) -> String {
    escape_github_data(text).replace(':', "%3A").replace(',', "%2C")
}

/// Builds the entries of a GitLab code quality report.
pub fn build_gitlab_report(findings: &[&SerializedFinding]) -> Vec<Value> {
    let mut occurrence_counts: HashMap<String, usize> = HashMap::new();
    let mut entries = Vec::with_capacity(findings.len());
    for finding in findings {
        let key = format!("{}\0{}\0{}", finding.path, finding.rule, finding.line_excerpt);
        let occurrence_count = occurrence_counts.entry(key.clone()).or_default();
        let fingerprint = compute_fingerprint(&format!("{key}\0{occurrence_count}"));
        *occurrence_count += 1;
        let severity = match finding.severity {
            Severity::Error => "major",
            Severity::Warning => "minor",
            Severity::Info => "info",
        };
        let lines = json!({ "begin": finding.range.line, "end": finding.range.end_line });
        entries.push(json!({
            "check_name": finding.rule,
            "description": finding.message,
            "fingerprint": fingerprint,
            "severity": severity,
            "location": { "path": finding.path, "lines": lines },
        }));
    }
    entries
}

/// Hashes `key` with FNV-1a. GitLab compares fingerprints across runs, so they must not vary by library or platform.
fn compute_fingerprint(key: &str) -> String {
    const FNV_OFFSET_BASIS: u64 = 0xCBF2_9CE4_8422_2325;
    const FNV_PRIME: u64 = 0x0100_0000_01B3;
    let hash = key.bytes().fold(FNV_OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME));
    format!("{hash:016x}")
}

/// Builds a SARIF 2.1.0 log with one run.
pub fn build_sarif_log(findings: &[&SerializedFinding]) -> Value {
    let rules: Vec<Value> = RULES.iter().copied().map(build_sarif_rule).collect();
    let results: Vec<Value> = findings.iter().copied().map(build_sarif_result).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "maplint", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    })
}

fn build_sarif_rule(rule: &Rule) -> Value {
    json!({
        "id": rule.name,
        "shortDescription": { "text": rule.summary },
        "help": { "text": rule.explanation, "markdown": rule.explanation },
    })
}

fn build_sarif_result(finding: &SerializedFinding) -> Value {
    let artifact = json!({ "uri": format_uri_reference(&finding.path) });
    let build_location = |range| json!({ "artifactLocation": artifact, "region": build_sarif_region(range) });
    let mut related_locations = Vec::new();
    for (id, label) in finding.labels.iter().enumerate() {
        related_locations.push(json!({
            "id": id,
            "physicalLocation": build_location(label.range),
            "message": build_sarif_message(&label.message),
        }));
    }
    let fixes: Vec<Value> =
        finding.fixes.iter().filter(|fix| !fix.edits.is_empty()).map(|fix| build_sarif_fix(fix, &artifact)).collect();
    let level = if finding.severity == Severity::Info { "note" } else { finding.severity.name() };
    json!({
        "ruleId": finding.rule,
        "level": level,
        "message": build_sarif_message(&finding.message),
        "locations": [{ "physicalLocation": build_location(finding.range) }],
        "relatedLocations": related_locations,
        "fixes": fixes,
    })
}

fn build_sarif_fix(fix: &SerializedFix, artifact: &Value) -> Value {
    let mut replacements = Vec::new();
    for edit in &fix.edits {
        let region = build_sarif_region(edit.range);
        replacements.push(json!({ "deletedRegion": region, "insertedContent": { "text": edit.text } }));
    }
    json!({
        "description": build_sarif_message(&fix.title),
        "artifactChanges": [{ "artifactLocation": artifact, "replacements": replacements }],
        "properties": { "safe": fix.is_safe, "manual": fix.is_manual },
    })
}

fn build_sarif_region(Range { line, column, end_line, end_column }: Range) -> Value {
    json!({ "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column })
}

/// Escapes SARIF's link syntax `[text](target)` and placeholder syntax `{0}` in `text`.
fn build_sarif_message(text: &str) -> Value {
    json!({ "text": text.replace("](", "\\](").replace('{', "{{").replace('}', "}}") })
}

/// Returns a `file:` URI if `path` is absolute, and otherwise a percent-encoded relative reference.
fn format_uri_reference(path: &str) -> String {
    const ESCAPED_BYTES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    match lsp_types::Url::from_file_path(path) {
        Ok(url) => url.into(),
        Err(()) => utf8_percent_encode(path, ESCAPED_BYTES).to_string(),
    }
}
