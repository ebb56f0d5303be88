//! Invariants that hold for arbitrary bytes. The fuzz targets and their regression tests check them.

use maplint_formats::scene::SceneDetail;
use maplint_formats::text::decode_lossy;
use maplint_formats::{Compression, Document, Edit, Format, LimitError, LoadMode, Span};
use maplint_rules::{Applicability, Finding, FixScope, Settings, apply_fixes, lint};

use crate::documents::{export_for_target, export_json, export_loaded_maps};

const EDIT_COUNT: usize = 6;
/// An encoded span is a 16-bit start and an 8-bit length.
const ENCODED_SPAN_LENGTH: usize = 3;

/// Checks the findings, fixes and formatting of `bytes`. Input that exceeds a limit is skipped.
pub fn check_map_invariants(bytes: &[u8], format: Format) {
    let Some(document) = parse_input(bytes, format) else { return };
    let Ok(findings) = lint_with_fixes(&document) else { return };
    document.map(LoadMode::Recovered).build_scene(SceneDetail::Rendering);
    for finding in &findings {
        check_finding(finding, bytes);
    }
    check_fix_convergence(&document);
    check_formatting(&document);
}

/// Checks that incremental edits give the same result as a full parse.
///
/// `input` is a map followed by `EDIT_COUNT` pairs of encoded spans. Each pair replaces a span of the map with a copy
/// of a span of `input`.
pub fn check_edit_invariants(input: &[u8]) {
    let (text, encoded_edits) = input.split_at(input.len().saturating_sub(EDIT_COUNT * 2 * ENCODED_SPAN_LENGTH));
    let Some(mut document) = parse_input(text, detect_format(text)) else { return };
    let mut expected_bytes = text.to_vec();
    for [replaced, copied] in encoded_edits.as_chunks().0.as_chunks().0 {
        // Populates the caches that the edit must invalidate.
        document.map(LoadMode::Recovered).build_scene(SceneDetail::Rendering);
        let span = decode_span(replaced, expected_bytes.len());
        let new_text = &input[decode_span(copied, input.len()).range()];
        document.edit(span, new_text);
        expected_bytes.splice(span.range(), new_text.iter().copied());
    }
    assert_eq!(document.text().bytes(), expected_bytes);
    let Ok(reparsed) = document.with_bytes(expected_bytes) else { return };
    assert_eq!(lint_with_fixes(&document), lint_with_fixes(&reparsed));
    assert_eq!(export_json(&document), export_json(&reparsed));
}

/// Selects the target by the length of `bytes`, so that an unmodified map is a valid fuzzing seed.
fn parse_input(bytes: &[u8], format: Format) -> Option<Document> {
    let target = format.targets()[bytes.len() % format.targets().len()];
    Document::parse(bytes.to_vec(), format, Some(target), Compression::Plain).ok()
}

fn detect_format(text: &[u8]) -> Format {
    if memchr::memmem::find(text, b"<XPilotMap").is_some() {
        Format::Xp2
    } else if memchr::memmem::find(text, b"GameType").is_some() {
        Format::Bitfighter
    } else {
        Format::Xpilot
    }
}

fn decode_span(&[low, high, length]: &[u8; ENCODED_SPAN_LENGTH], text_length: usize) -> Span {
    let start = usize::from(u16::from_le_bytes([low, high])) % (text_length + 1);
    Span::new(start, text_length.min(start + usize::from(length % 64)))
}

fn lint_with_fixes(document: &Document) -> Result<Vec<Finding>, LimitError> {
    lint(document, &Settings { fix_scope: FixScope::All, ..Settings::default() })
}

fn check_finding(finding: &Finding, bytes: &[u8]) {
    let rule_name = finding.rule.name;
    for span in finding.labels.iter().map(|label| label.span).chain([finding.span]) {
        assert!(bytes.get(span.range()).is_some(), "{rule_name}: {span:?} is out of bounds");
    }
    assert!(!finding.message.contains(char::is_control), "{rule_name}: the message has a control character");
    for fix in &finding.fixes {
        assert!(Edit::apply_all(bytes, &fix.edits) != bytes, "{rule_name}: the fix `{}` is a no-op", fix.title);
    }
}

/// Checks that fixes converge, and that safe fixes preserve the loaded map.
fn check_fix_convergence(document: &Document) {
    for applicability in [Applicability::Safe, Applicability::Unsafe] {
        let Ok(result) = apply_fixes(document, &Settings::default(), applicability) else { continue };
        let Some(fixed) = result.document else { continue };
        if !result.has_converged {
            let mut remaining = lint_with_fixes(&fixed).unwrap_or_default();
            remaining.retain(|finding| !finding.fixes.is_empty());
            let rule_names: Vec<&str> = remaining.iter().map(|finding| finding.rule.name).collect();
            panic!("{applicability:?} fixes do not converge: {rule_names:?}");
        }
        if applicability == Applicability::Safe {
            let expected = export_loaded_maps(document.text().bytes(), document.format());
            let actual = export_loaded_maps(fixed.text().bytes(), document.format());
            assert!(actual == expected, "safe fixes change the loaded map:\n{}", decode_lossy(fixed.text().bytes()));
        }
    }
}

/// Checks that formatting is idempotent and preserves the export for every target.
fn check_formatting(document: &Document) {
    let original = document.text().bytes();
    let formatted = Edit::apply_all(original, &document.compute_format_edits());
    if formatted == original {
        // There is nothing to compare, but exporting must not panic.
        export_json(document);
        return;
    }
    let format = document.format();
    for &target in format.targets() {
        let is_preserved = export_for_target(original, format, target) == export_for_target(&formatted, format, target);
        assert!(is_preserved, "formatting changes the map for {}:\n{}", target.name(), decode_lossy(&formatted));
    }
    if let Ok(formatted) = document.with_bytes(formatted) {
        assert_eq!(formatted.compute_format_edits(), [], "formatting is not idempotent");
    }
}
