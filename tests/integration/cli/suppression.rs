//! Suppression comments are stored in users' maps, so these forms must keep their meaning in every release.

use maplint_test_support::{LEVEL, build_block_map};

use crate::process::Project;

fn list_findings(name: &str, content: &str) -> Vec<String> {
    Project::new(&[(name, content)]).list_findings("")
}

#[test]
fn ignore_covers_the_next_statement_only() {
    let level = format!(
        "{LEVEL}# maplint: ignore unquoted-string -- an old name\n\nLevelName Small Yard\nLevelCredits Two Words\n"
    );
    assert_eq!(list_findings("a.level", &level), ["a.level:10 info unquoted-string"]);
    let map = build_block_map(
        "# maplint: ignore unknown-option\nweather: rain\n\
        season: spring  # maplint: ignore unknown-option\nmood: calm\n",
    );
    assert_eq!(list_findings("a.xp", &map), ["a.xp:4 warning unknown-option"]);
}

#[test]
fn ignore_file_covers_the_whole_file() {
    let level = format!(
        "{LEVEL}LevelName Small Yard\nSpwan 0 0 0\n# maplint: ignore-file unquoted-string, unknown-directive\n"
    );
    assert_eq!(list_findings("a.level", &level), [""; 0]);
}

#[test]
fn a_comment_above_map_data_covers_the_grid_or_one_block() {
    let build_commented_map = |comment: &str| {
        build_block_map("")
            .replace("mapData", &format!("# maplint: ignore unknown-block{comment}\nmapData"))
            .replace("_ _    ", "_ _ o e")
    };
    assert_eq!(list_findings("a.xp", &build_commented_map("")), [""; 0]);
    assert_eq!(list_findings("a.xp", &build_commented_map(" at 6,30")), ["a.xp:6 warning unknown-block"]);
}

#[test]
fn an_unused_or_invalid_comment_is_reported() {
    let level = format!("{LEVEL}# maplint: ignore vertex-limit, vertx-limit\nLevelName Yard\n# maplint: skip all\n");
    let expected = [
        "a.level:7 warning unused-suppression",
        "a.level:7 warning invalid-suppression",
        "a.level:9 warning invalid-suppression",
    ];
    assert_eq!(list_findings("a.level", &level), expected);
    assert_eq!(
        Project::new(&[("a.level", &level)]).list_findings("--ignore vertex-limit,invalid-suppression"),
        [""; 0]
    );
}

#[test]
fn ignoring_a_cause_reports_its_consequences() {
    let project = Project::new(&[("a.level", &LEVEL.replace("Spawn", "Spwan"))]);
    let list_rules = |arguments| -> Vec<String> {
        project.list_findings(arguments).iter().map(|finding| finding.rsplit(' ').next().unwrap().into()).collect()
    };
    assert_eq!(list_rules(""), ["unknown-directive"]);
    assert_eq!(list_rules("--ignore unknown-directive"), ["missing-team-spawn"]);
    assert_eq!(list_rules("--select missing-team-spawn"), ["missing-team-spawn"]);
}

#[test]
fn a_script_beside_the_level_is_reported_as_not_run() {
    let level = format!("{LEVEL}Script maze.levelgen\n");
    assert_eq!(list_findings("a.level", &level), ["a.level:7 warning missing-script"]);
    let project = Project::new(&[("a.level", &level), ("maze.levelgen", "")]);
    assert_eq!(project.list_findings(""), ["a.level:7 info unchecked-playability"]);
}
