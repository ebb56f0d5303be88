//! A playability defect is an error exactly when a team cannot start or score.

use maplint_formats::Format;
use maplint_test_support::{CTF_LEVEL, select_rules, summarize_findings};

const DIVIDER: &str = "BarrierMaker 50 500 -600 500 600\n";

#[track_caller]
fn check_severities(source: &str, format: Format, expected: &[&str]) {
    let settings = select_rules(&["missing-team-spawn", "sealed-spawn", "spawn-in-wall", "unreachable-objective"]);
    assert_eq!(summarize_findings(source, format, &settings), expected);
}

#[test]
fn an_unreachable_objective_is_an_error_unless_it_has_a_substitute() {
    let source = format!("{CTF_LEVEL}{DIVIDER}");
    check_severities(&source, Format::Bitfighter, &["error[unreachable-objective]"]);
    check_severities(&format!("{source}FlagItem 1 300 0\n"), Format::Bitfighter, &["warning[unreachable-objective]"]);
}

#[test]
fn an_objective_in_a_wall_is_an_error_unless_it_has_a_substitute() {
    let source = format!("{CTF_LEVEL}PolyWall 550 -200 850 -200 850 200 550 200\n");
    check_severities(&source, Format::Bitfighter, &["error[spawn-in-wall]"]);
    check_severities(&format!("{source}FlagItem 1 300 0\n"), Format::Bitfighter, &["warning[spawn-in-wall]"]);
}

#[test]
fn a_sealed_spawn_is_an_error_unless_its_team_has_another() {
    let source = CTF_LEVEL.replace("CTFGameType", "GameType").replace("Spawn 1 300", "Spawn 1 700") + DIVIDER;
    check_severities(&source, Format::Bitfighter, &["error[sealed-spawn]"]);
    check_severities(&format!("{source}Spawn 1 300 0\n"), Format::Bitfighter, &["warning[sealed-spawn]"]);
}

#[test]
fn bases_that_only_robots_can_use_are_an_error() {
    let source =
        "teamPlay: yes\nmapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\n";
    check_severities(source, Format::Xpilot, &["error[missing-team-spawn]"]);
    check_severities(&source.replace('_', "2"), Format::Xpilot, &["warning[missing-team-spawn]"]);
}
