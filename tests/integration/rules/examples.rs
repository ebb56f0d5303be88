//! Each rule's bad and good examples, and the example maps.

use maplint_rules::{RULES, Severity};
use maplint_test_support::{complete_fragment, lint_document, load_fixtures, parse_document};

use super::fix_properties::check_fixes;

#[test]
fn each_rule_reports_its_bad_examples_and_not_its_good_ones() {
    let mut failures = Vec::new();
    for (rule, example) in RULES.iter().flat_map(|&rule| rule.examples.iter().map(move |example| (rule, example))) {
        for (text, expected) in [(example.bad, true), (example.good, false)] {
            let map = complete_fragment(text, example.format);
            let findings = lint_document(&parse_document(&map, example.format));
            if findings.iter().any(|finding| finding.rule == rule) != expected {
                failures.push(format!("{} should{} find:\n{text}", rule.name, if expected { "" } else { " not" }));
            }
            check_fixes(map.as_bytes(), example.format);
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn rules_are_sorted_and_have_a_name_an_explanation_and_examples() {
    for rule in RULES.iter() {
        assert!(!["avoid-", "use-", "check-"].iter().any(|advice| rule.name.starts_with(advice)), "{}", rule.name);
        assert!(!rule.summary.ends_with('.') && rule.explanation.ends_with('.'), "{}", rule.name);
        assert!(!rule.examples.is_empty(), "{}", rule.name);
    }
    assert!(RULES.windows(2).all(|pair| pair[0].name < pair[1].name));
}

#[test]
fn example_maps_have_no_errors_or_warnings() {
    for fixture in load_fixtures(&["examples"]) {
        let findings = lint_document(&fixture.parse());
        assert!(findings.iter().all(|finding| finding.severity == Severity::Info), "{:?}: {findings:#?}", fixture.path);
    }
}
