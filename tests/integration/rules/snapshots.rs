//! Snapshots of the output for each rule. `INSTA_UPDATE=always cargo test` accepts changes.

use std::collections::{BTreeMap, BTreeSet};

use maplint_formats::{Edit, Format};
use maplint_rules::{Example, RULES, Rule};
use maplint_test_support::{complete_fragment, get_fixture_path, lint_document, parse_document, read_fixture};
use similar::TextDiff;

use crate::process::{Project, run_in_directory};

const CASE_DIRECTORIES: [&str; 4] = ["xpilot", "bitfighter", "bitfighter-dev", "reports"];

#[track_caller]
fn assert_named_snapshot(name: &str, text: &str) {
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, text);
    });
}

/// Splits the output of `maplint check` into findings, and groups them by rule name.
fn group_by_rule(output: &str) -> BTreeMap<&str, Vec<&str>> {
    let mut findings_by_rule: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for finding in output.split("\n\n") {
        if let Some((_, suffix)) = finding.split_once('[')
            && let Some((rule_name, _)) = suffix.split_once(']')
        {
            findings_by_rule.entry(rule_name).or_default().push(finding);
        }
    }
    findings_by_rule
}

/// Returns the findings of `rule` for its bad `example`, followed by a diff for each fix of the first one.
fn render_example(rule: &Rule, example: &Example) -> String {
    let source = complete_fragment(example.bad, example.format);
    let file_name = match example.format {
        Format::Xpilot => "example.xp",
        Format::Xp2 => "example.xp2",
        Format::Bitfighter => "example.level",
    };
    let output = Project::new(&[(file_name, &source)]).run_command(&format!("check {file_name}")).stdout;
    let findings_by_rule = group_by_rule(&output);
    let mut sections: Vec<String> =
        findings_by_rule.get(rule.name).into_iter().flatten().map(|&text| text.into()).collect();
    let findings = lint_document(&parse_document(&source, example.format));
    let finding = findings.iter().find(|finding| finding.rule == rule).expect(rule.name);
    for fix in &finding.fixes {
        let fixed = String::from_utf8_lossy(&Edit::apply_all(source.as_bytes(), &fix.edits)).into_owned();
        let diff = TextDiff::from_lines(escape_controls(&source), escape_controls(&fixed));
        sections.push(format!("{:?} fix: {}\n{}", fix.applicability, fix.title, diff.unified_diff().context_radius(1)));
    }
    sections.join("\n\n")
}

/// Makes the characters visible that a snapshot file would not preserve.
fn escape_controls(text: &str) -> String {
    text.replace('\r', "␍").replace('\0', "␀").replace('\u{FEFF}', "<BOM>")
}

/// Returns the first of `findings` for each distinct message, ignoring digits.
fn select_distinct_cases(findings: &[&str]) -> Vec<String> {
    let mut messages = BTreeSet::new();
    let mut selected = Vec::new();
    for finding in findings.iter().filter(|finding| !finding.contains(".xp2:")) {
        let message = finding.lines().next().unwrap().replace(|character: char| character.is_ascii_digit(), "");
        if messages.insert(message) {
            let (header, excerpt) = finding.split_once("┌─ ").unwrap();
            selected.push(format!("{header}┌─ {}", excerpt.replacen(std::path::MAIN_SEPARATOR, "/", 1)));
        }
    }
    selected
}

#[test]
fn every_rule_matches_its_snapshot() {
    let output = run_in_directory(&get_fixture_path("cases"), &[&["check"][..], &CASE_DIRECTORIES].concat()).stdout;
    let cases_by_rule = group_by_rule(&output);
    for rule in RULES.iter() {
        let mut sections: Vec<String> = rule.examples.iter().map(|example| render_example(rule, example)).collect();
        if let Some(findings) = cases_by_rule.get(rule.name) {
            sections.extend(select_distinct_cases(findings));
        }
        let snapshot = sections.join("\n\n");
        assert!(snapshot.contains(&format!("[{}]", rule.name)), "no output for the rule `{}`", rule.name);
        assert_named_snapshot(rule.name, &snapshot);
    }
}

#[test]
fn broken_examples_match_their_snapshot() {
    let project = Project::new(&[]);
    for name in ["arena.xp", "arena.level"] {
        project.write_file(name, read_fixture(&format!("broken/{name}")));
    }
    let output = project.run_command("check --output-format concise").stdout
        + &project.run_command("check --diff --unsafe-fixes").stdout;
    assert_named_snapshot("broken-examples", &output);
}

#[test]
fn bug_report_inputs_have_the_expected_findings_and_fixes() {
    let project = Project::new(&[]);
    for entry in get_fixture_path("cases/reports").read_dir().unwrap().map(Result::unwrap) {
        project.write_file(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    let expected = [
        "flat-polywall.level:6 error degenerate-polygon",
        "flat-polywall.level:7 error degenerate-polygon",
        "no-bases.xp:4 error missing-team-spawn",
        "team-out-of-range.level:5 error missing-objective",
        "team-out-of-range.level:9 error undefined-team",
        "team-out-of-range.level:11 warning unused-object",
        "teamless-bases.xp:25 warning teamless-base",
    ];
    let mut findings = project.list_findings("--min-severity warning --ignore arena-leak");
    findings.retain(|finding| !finding.contains(".xp2"));
    assert_eq!(findings, expected);
    project.run_command("check --fix --unsafe-fixes navmesh-leftovers.level robot-line.level");
    assert!(project.read_file("navmesh-leftovers.level").ends_with(b"Spawn 0 -300 300\n"));
    assert!(project.read_file("robot-line.level").ends_with(b"Robot 0 s_bot\n"));
}
