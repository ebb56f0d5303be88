//! Findings and fixes for Bitfighter levels.

use maplint_test_support::LEVEL;

use crate::process::Project;

/// Returns the findings of `rule` in `text`, each as `line severity`.
fn check_rule(text: &str, rule: &str) -> Vec<String> {
    let findings = Project::new(&[("a.level", text)]).list_findings("");
    let strip_finding =
        |finding: &String| Some(finding.strip_prefix("a.level:")?.strip_suffix(rule)?.trim().to_owned());
    findings.iter().filter_map(strip_finding).collect()
}

#[test]
fn a_renamed_keyword_gets_translated_arguments_or_no_fix() {
    for (line, expected) in [
        ("FootballZone 1 2 100 2 100 90", "GoalZone -1 1 2 100 2 100 90"),
        ("FootballZone 0 1 2 100 2 100 90", "GoalZone 0 1 2 100 2 100 90"),
        ("RabbitFlagItem!4 10 30 47 48", "FlagItem!4 -1 47 48"),
        ("CTFFlagItem 0 6 2", "FlagItem 0 6 2"),
        ("CTFFlagItem 6 2", "CTFFlagItem 6 2"),
        ("Spwan 100 200 300", "Spwan 100 200 300"),
        ("resourceitem 0 200 300", "resourceitem 0 200 300"),
        ("Ship 50 300 0 1 0", "Ship 50 300 0 1 0"),
        ("RepairZone -1 0 0 90 0 90 90", "RepairZone -1 0 0 90 0 90 90"),
    ] {
        let project = Project::new(&[("a.level", &format!("{LEVEL}{line}\n"))]);
        project.run_command("check --fix --unsafe-fixes --ignore unused-object");
        assert_eq!(String::from_utf8(project.read_file("a.level")).unwrap(), format!("{LEVEL}{expected}\n"));
    }
}

#[test]
fn severities_follow_the_consequence_in_the_default_target() {
    for (lines, rule, expected) in [
        ("BarrierMaker 50 100 300 100 300", "degenerate-polygon", "7 error"),
        ("FuelZone 0 0 0 90 0 90 90", "unknown-directive", "7 error"),
        ("BarrierMaker 50 1e7 1e7 10000400 1e7", "level-scale", "7 error"),
        ("BarrierMaker 50 600 600 255000 255000", "level-scale", "7 warning"),
        ("PolyWall 3004.9 3008.2 3007.8 3005.2 3005.1 3008.1", "unportable-feature", "7 info"),
        ("FogOfWar Yes thanks", "argument-count", "7 warning"),
        ("EnergyItem -300 -300", "stacked-objects", "7 info"),
        (
            "BarrierMaker 40 0 0 200 0 200 -200 0 0\nBarrierMaker 40 200 -200 200 0 0 0 200 -200",
            "stacked-objects",
            "8 info",
        ),
        ("BarrierMaker 40 0 0 200 0 200 -200\nBarrierMaker 40 200 -200 200 0 0 0", "stacked-objects", "8 info"),
        ("LevelName Carrot Crazy", "unquoted-string", "7 warning"),
        ("LevelCredits Some One", "unquoted-string", "7 info"),
    ] {
        assert_eq!(check_rule(&format!("{LEVEL}{lines}\n"), rule), [expected], "{lines}");
    }
}

#[test]
fn walls_with_reordered_points_are_not_duplicates() {
    let walls = "BarrierMaker 40 0 0 200 0 200 -200\nBarrierMaker 40 200 0 200 -200 0 0\n";
    assert_eq!(check_rule(&format!("{LEVEL}{walls}"), "stacked-objects"), [""; 0]);
}

#[test]
fn a_repeated_or_lone_byte_order_mark_is_an_error() {
    assert_eq!(check_rule(&format!("\u{FEFF}\u{FEFF}{LEVEL}"), "file-encoding"), ["1 error"]);
    assert_eq!(check_rule("\u{FEFF}", "file-encoding"), ["1 error"]);
    assert_eq!(check_rule(&format!("\u{FEFF}{LEVEL}"), "file-encoding"), [""; 0]);
}

#[test]
fn a_level_of_another_game_is_skipped_in_a_search_and_rejected_when_named() {
    let project = Project::new(&[("a.level", LEVEL), ("cave.level", "columns 40\nrows 30\ncoin 10 4\n")]);
    assert_eq!(project.list_findings(""), [""; 0]);
    assert_eq!(project.run_command("check cave.level").status, 2);
}
