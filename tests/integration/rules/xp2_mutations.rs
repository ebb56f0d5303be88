//! Typos and random edits in polygon maps.

use maplint_formats::scene::SceneDetail;
use maplint_formats::{Document, Edit, LoadMode, Map, Span};
use maplint_rules::{Finding, FixScope, Phase, Settings, Severity};
use maplint_test_support::xp2::{BROKEN_ARENA, GEODE, export_map, parse_map};
use maplint_test_support::{create_runner, lint_document};
use proptest::prelude::*;

fn lint_quick_phase(source: &[u8]) -> Vec<Finding> {
    let settings = Settings { fix_scope: FixScope::All, ..Settings::default() };
    maplint_rules::lint_phases(&parse_map(source), &settings, &[Phase::Quick]).unwrap()
}

/// Replaces up to 12 occurrences of `original` with `typo`, one at a time. Each must be one finding of `rule`, whose
/// first fix restores the map.
#[track_caller]
fn check_typo_is_fixed(original: &str, typo: &str, rule: &str) {
    let offsets: Vec<usize> = GEODE.match_indices(original).map(|(offset, _)| offset).collect();
    assert!(!offsets.is_empty());
    for &offset in offsets.iter().step_by(offsets.len().div_ceil(12)) {
        let source =
            Edit::apply_all(GEODE.as_bytes(), [&Edit::replace(Span::with_length(offset, original.len()), typo)]);
        let findings = lint_quick_phase(&source);
        let context = format!("{typo:?} on line {}: {findings:#?}", GEODE[..offset].matches('\n').count() + 1);
        assert_eq!(findings.iter().map(|finding| finding.rule.name).collect::<Vec<_>>(), [rule], "{context}");
        let fix = findings[0].fixes.first().unwrap_or_else(|| panic!("no fix for {context}"));
        assert!(Edit::apply_all(&source, &fix.edits) == GEODE.as_bytes(), "{context}");
    }
}

#[test]
fn xml_typos_have_one_finding_whose_fix_reverts_them() {
    for (original, typo) in [
        ("\"/>", "\">"),
        ("\"/>", "\""),
        ("\"/>", "\"/"),
        ("\"/>", "/>"),
        ("\">\n", "\"\n"),
        ("\" y=", " y="),
        ("\" y=", "\"y="),
        (" x=\"", " x="),
        ("</Polygon>", "</polygon>"),
        ("</Polygon>", "</Polygon"),
        ("\n  </Polygon>", ""),
        ("\n  </Target>", ""),
        ("\n  </GeneralOptions>", ""),
        ("<Polygon", "<Polgon"),
    ] {
        check_typo_is_fixed(original, typo, "malformed-xml");
    }
}

#[test]
fn misspellings_have_one_finding_whose_fix_reverts_them() {
    check_typo_is_fixed("<Offset", "<Ofset", "unknown-element");
    check_typo_is_fixed("<Base", "<Bsae", "unknown-element");
    check_typo_is_fixed("<Edgestyle", "<Edgstyle", "unknown-element");
    check_typo_is_fixed("<Offset", "Offset", "stray-text");
    check_typo_is_fixed(" y=", " u=", "unknown-attribute");
    check_typo_is_fixed(" team=", " taem=", "unknown-attribute");
    check_typo_is_fixed(" id=", " di=", "unknown-attribute");
    check_typo_is_fixed(" style=\"crystal", " style=\"Crystal", "undeclared-style");
    check_typo_is_fixed(" color=\"", " color=\"#", "invalid-value");
    check_typo_is_fixed(" y=\"0\"/>", "/>", "missing-attribute");
    check_typo_is_fixed("\"teamPlay", "\"teamPaly", "unknown-option");
}

#[test]
fn a_deleted_line_is_one_error_exactly_if_loading_fails() {
    let lines: Vec<&str> = GEODE.split_inclusive('\n').collect();
    for (index, line) in lines.iter().enumerate() {
        let source = [&lines[..index], &lines[index + 1..]].concat().concat();
        let findings = lint_quick_phase(source.as_bytes());
        let error_count = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        assert_eq!(error_count, usize::from(export_map(&source)["loaded"] == false), "without {line}{findings:#?}");
    }
}

/// Generates `GEODE` with one to three random replacements.
fn generate_mutated_map() -> impl Strategy<Value = Vec<u8>> {
    const INSERTIONS: &[&str] =
        &["", "<", ">", "/", "\"", "'", "&", "=", " ", "-", "9999999999", "é", "<!--", "</", "\n", "\0", "x"];
    let edit = (any::<prop::sample::Index>(), 0..4_usize, prop::sample::select(INSERTIONS));
    prop::collection::vec(edit, 1..4).prop_map(|edits| {
        let mut source = GEODE.as_bytes().to_vec();
        for (position, deleted_length, insertion) in edits {
            let offset = position.index(source.len() - deleted_length);
            source.splice(offset..offset + deleted_length, insertion.bytes());
        }
        source
    })
}

#[test]
fn any_mutation_that_the_server_rejects_is_an_error() {
    let check_map = |source: Vec<u8>| {
        let document = parse_map(&source);
        let export = export_map(&source);
        let findings = lint_document(&document);
        let has_error = findings.iter().any(|finding| finding.severity == Severity::Error);
        prop_assert!(has_error || export["loaded"] == true, "{}: {findings:#?}", export["reason"]);
        for fix in findings.iter().flat_map(|finding| &finding.fixes) {
            prop_assert!(Edit::apply_all(&source, &fix.edits) != source, "{}", fix.title);
        }
        document.map(LoadMode::Recovered).build_scene(SceneDetail::Rendering);
        prop_assert_eq!(export_map(Edit::apply_all(&source, &document.compute_format_edits())), export);
        Ok(())
    };
    create_runner(120).run(&generate_mutated_map(), check_map).unwrap();
}

fn format_tree(document: &Document) -> String {
    let Map::Xp2(map) = document.map(LoadMode::Exact) else { panic!("not a polygon map") };
    format!("{:?}", map.tree())
}

#[test]
fn an_incrementally_updated_tree_equals_a_full_parse() {
    let edit = (any::<prop::sample::Index>(), 0..3_usize, 0..3_usize, "[0-9a =>&\"-]{0,2}");
    let result = create_runner(150).run(&prop::collection::vec(edit, 1..5), |edits| {
        let mut document = parse_map(BROKEN_ARENA);
        for (attribute, column, deleted_length, insertion) in edits {
            let equals_offsets: Vec<usize> = memchr::memmem::find_iter(document.text().bytes(), "=\"").collect();
            let offset = attribute.get(&equals_offsets) + 2 + column;
            document.map(LoadMode::Exact);
            document.edit(Span::with_length(offset, deleted_length), insertion.as_bytes());
            prop_assert!(format_tree(&document) == format_tree(&parse_map(document.text().bytes())));
        }
        Ok(())
    });
    result.unwrap();
}
