//! A check is skipped only for a cause that is displayed, or else `unchecked-playability` reports it.

use maplint_formats::Format;
use maplint_rules::{Finding, Phase, RuleLevel, Settings, lint, lint_phases};
use maplint_test_support::{
    CTF_LEVEL, build_settings, complete_fragment, lint_document, load_all_fixtures, parse_document, select_rules,
    summarize_findings,
};

fn ignore_rule(rule_name: &'static str) -> Settings {
    Settings { levels: [(rule_name, RuleLevel::Off)].into_iter().collect(), ..build_settings() }
}

fn list_messages(source: &str, format: Format, settings: &Settings) -> Vec<String> {
    let findings = lint(&parse_document(source, format), settings).unwrap();
    findings.into_iter().map(|finding| finding.message).collect()
}

/// Asserts that `source` has only the finding `cause`, and that each way of hiding it reveals `consequence`.
#[track_caller]
fn check_hidden_cause(source: &str, format: Format, cause: &'static str, consequence: &str) {
    let list_rules = |source: &str, settings: &Settings| -> Vec<&str> {
        let document = parse_document(source, format);
        let findings = lint(&document, settings).unwrap();
        let mut by_phase: Vec<Finding> = [Phase::Quick, Phase::Geometry]
            .iter()
            .flat_map(|&phase| lint_phases(&document, settings, &[phase]).unwrap())
            .collect();
        by_phase.sort_by_key(|finding| (finding.span.start, finding.rule.name));
        assert_eq!(by_phase, findings);
        findings.iter().map(|finding| finding.rule.name).filter(|&name| name != "unportable-feature").collect()
    };
    assert_eq!(list_rules(source, &build_settings()), [cause]);
    assert_eq!(list_rules(source, &ignore_rule(cause)), [consequence]);
    assert_eq!(list_rules(source, &select_rules(&[consequence])), [consequence]);
    assert_eq!(list_rules(&format!("# maplint: ignore-file {cause}\n{source}"), &build_settings()), [consequence]);
}

#[test]
fn hidden_terrain_cause_reveals_a_leak() {
    let source = CTF_LEVEL.replace("-900 600 -900 -600", "-900 600 -900 -300") + "PolyWall 0 0 100 100 100 0 0 100\n";
    check_hidden_cause(&source, Format::Bitfighter, "degenerate-polygon", "arena-leak");
}

#[test]
fn hidden_row_length_reveals_a_sealed_base() {
    let source = "mapWidth: 12\nmapHeight: 5\nmapData: \\multiline: END\n\
        xxxxxxxxxxxx\nx     x    x\nx_ _  x   _x\nx     x    xx\nxxxxxxxxxxxx\nEND\n";
    check_hidden_cause(source, Format::Xpilot, "grid-width-mismatch", "sealed-spawn");
}

#[test]
fn trimmed_rows_do_not_taint_the_terrain() {
    let source = "mapWidth: 12\nmapHeight: 7\nmapData: \\multiline: END\n\
        xxxxxxxxxxxx\nx     x    x\nx_ _  x   _x\nxxxxxxxxxxxx\n\n\n\nEND\n";
    let actual = summarize_findings(source, Format::Xpilot, &select_rules(&["grid-width-mismatch", "sealed-spawn"]));
    assert_eq!(actual.len(), 2, "{actual:?}");
    assert_eq!(actual[0], "warning[sealed-spawn]");
}

#[test]
fn hidden_class_cause_reveals_a_missing_spawn() {
    let source = CTF_LEVEL.replace("Spawn 1", "Spwan 1");
    check_hidden_cause(&source, Format::Bitfighter, "unknown-directive", "missing-team-spawn");
}

#[test]
fn hidden_option_cause_reveals_unused_blocks() {
    let source =
        "teamPlya: yes\nmapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx 1  2 x\nxxxxxxxx\nEND\n";
    check_hidden_cause(source, Format::Xpilot, "unknown-option", "unused-object");
}

#[test]
fn a_finding_on_another_line_does_not_display_a_cause() {
    let source = CTF_LEVEL.replace("Spawn 1", "# maplint: ignore unknown-directive\nSpwan 1") + "RepairItme 0 0\n";
    let actual = summarize_findings(&source, Format::Bitfighter, &build_settings());
    assert_eq!(actual, ["error[missing-team-spawn]", "error[unknown-directive]"]);
}

#[test]
fn hidden_fatal_cause_is_named() {
    let unclosed = complete_fragment("<Fuel x=\"6400\" y=\"6400\">\n", Format::Xp2);
    assert_eq!(
        list_messages(&unclosed, Format::Xp2, &ignore_rule("malformed-xml")),
        ["most checks were skipped because the XML is malformed (`malformed-xml` is off)"]
    );
    assert_eq!(
        list_messages(&CTF_LEVEL.replace('\n', "\r"), Format::Bitfighter, &ignore_rule("line-ending")),
        ["most checks were skipped because the file is not text that the game can read (`line-ending` is off)"]
    );
    let no_grid = "# maplint: ignore-file missing-grid\nmapName: Yard\n";
    assert_eq!(
        list_messages(
            no_grid,
            Format::Xpilot,
            &select_rules(&["missing-grid", "sealed-spawn", "unchecked-playability"])
        ),
        ["sealed-spawn was skipped because the map has no grid (`missing-grid` is suppressed)"]
    );
}

#[test]
fn every_fatal_cause_in_the_fixtures_is_displayed_by_default() {
    let is_hidden_cause = |finding: &Finding| {
        finding.rule.name == "unchecked-playability"
            && !["script", "budget"].iter().any(|word| finding.message.contains(word))
    };
    let mut failures = load_all_fixtures();
    failures.retain(|fixture| lint_document(&fixture.parse()).iter().any(is_hidden_cause));
    assert_eq!(failures.iter().map(|fixture| fixture.path.to_str().unwrap()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_missing_script_adds_nothing() {
    let source = CTF_LEVEL.replace("Spawn 1 300 -300\n", "").replace("FlagItem 1 700 0\n", "Script absent.levelgen\n");
    assert_eq!(
        summarize_findings(&source, Format::Bitfighter, &build_settings()),
        ["error[missing-objective]", "error[missing-team-spawn]", "warning[missing-script]"]
    );
}

#[test]
fn a_script_that_may_exist_gets_one_info_that_lists_the_skipped_rules() {
    let source = CTF_LEVEL.replace("Spawn 1 300 -300", "# maplint: ignore-file arena-leak\nScript maze.levelgen");
    let expected = "arena-leak, confining-beam, harmless-defense, missing-loadout-zone, missing-objective, \
        missing-resource-item, missing-team-spawn, sealed-spawn, spawn-at-enemy-flag, spawn-under-fire, \
        swapped-objectives, unbalanced-teams, unreachable-object and unreachable-objective were skipped because the \
        script may add walls and objects, and maplint does not run it";
    assert_eq!(list_messages(&source, Format::Bitfighter, &build_settings()), [expected]);
    assert_eq!(
        list_messages(&source, Format::Bitfighter, &Settings { has_sibling: None, ..build_settings() }),
        [expected]
    );
    let unaffected = select_rules(&["spawn-in-wall", "unchecked-playability"]);
    assert_eq!(list_messages(&source, Format::Bitfighter, &unaffected), [""; 0]);
}

#[test]
fn a_rule_that_exceeds_its_own_budget_is_reported_as_skipped() {
    let walls = "BarrierMaker 20 0 0 400 0\n".repeat(3000);
    let source = format!("LevelFormat 2\nGameType 10 8\n{walls}{}", "Turret -2 200 30\n".repeat(1000));
    let messages =
        list_messages(&source, Format::Bitfighter, &select_rules(&["unmounted-defense", "unchecked-playability"]));
    let [message] = &messages[..] else { panic!("expected one finding, found {messages:?}") };
    assert!(message.starts_with("unmounted-defense was skipped"), "{message}");
}
