//! `maplint new`. Every template must load for every target, without findings.

use std::fs;
use std::ops::RangeInclusive;

use serde_json::Value;

use crate::process::Project;

fn export_file(project: &Project, file: &str) -> Value {
    project.run_with_arguments(&["export", file]).parse_json()
}

#[track_caller]
fn assert_no_findings(project: &Project) {
    for (xpilot, bitfighter) in [("xpilot-classic", "bitfighter-dev"), ("xpilot-ng", "bitfighter-022")] {
        let output = project.run_with_arguments(&[
            "check",
            "--output-format=concise",
            "--fail-on=info",
            "--target",
            xpilot,
            "--target",
            bitfighter,
        ]);
        assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
    }
    let output = project.run_with_arguments(&["format", "--diff"]);
    assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
}

/// Checks every team count at `sizes[0]`, the smallest size, and only the minimum and maximum at the others.
fn check_combinations(extension: &str, modes: &[Mode], sizes: &[&str]) {
    let project = Project::new(&[]);
    for Mode { name, team_counts } in modes {
        for &size in sizes {
            let is_extreme = |count: &usize| count == team_counts.start() || count == team_counts.end();
            for team_count in team_counts.clone().filter(|count| size == sizes[0] || is_extreme(count)) {
                let file = format!("{name}-{team_count}-{size}.{extension}");
                project
                    .run_command(&format!("new {file} --mode {name} --size {size} --teams {team_count}"))
                    .expect_status(0);
                assert_eq!(export_file(&project, &file)["loaded"], true, "{file}");
            }
        }
    }
    assert_no_findings(&project);
}

#[derive(Clone)]
struct Mode {
    name: &'static str,
    team_counts: RangeInclusive<usize>,
}

const XPILOT_MODES: &[Mode] = &[
    Mode { name: "free-for-all", team_counts: 1..=1 },
    Mode { name: "race", team_counts: 1..=1 },
    Mode { name: "team", team_counts: 2..=9 },
];

#[test]
fn block_map_templates_have_no_findings() {
    check_combinations("xp", XPILOT_MODES, &["32", "33x35", "60x40", "32x900", "900x32", "900"]);
}

#[test]
fn polygon_map_templates_have_no_findings() {
    check_combinations("xp2", XPILOT_MODES, &["1120", "1121x1333", "1120x31500", "31500x1120", "31500"]);
}

#[test]
fn level_templates_have_no_findings() {
    let solo_modes = ["bitmatch", "rabbit", "nexus"].map(|name| Mode { name, team_counts: 1..=9 });
    let team_modes =
        ["ctf", "soccer", "retrieve", "zone-control", "htf", "core"].map(|name| Mode { name, team_counts: 2..=9 });
    check_combinations(
        "level",
        &[&solo_modes[..], &team_modes].concat(),
        &["1500", "3001x2000", "1500x60000", "60000x1500"],
    );
}

#[test]
fn any_file_name_with_a_map_extension_is_accepted() {
    let project = Project::new(&[]);
    let long_name = format!("{}.level", "long name ".repeat(9));
    for file in
        ["a.xp", "B.MAP", "c.xp2", "d.level", "e.xp.gz", "f.xp2.gz", "é#'&.xp", "#1 & ü.xp2", "☆.level", &long_name]
    {
        assert_eq!(project.run_with_arguments(&["new", file]).status, 0);
        assert_eq!(export_file(&project, file)["loaded"], true, "{file}");
    }
    // XPilot NG misreads every gzipped block map, so `check` reports this one.
    fs::remove_file(project.get_path("e.xp.gz")).unwrap();
    assert_no_findings(&project);
}

#[test]
fn the_map_matches_the_arguments() {
    let project = Project::new(&[]);
    let output = project.run_with_arguments(&["new", "dark-star.xp", "--teams", "3", "--size", "50x70"]);
    assert_eq!(output.stdout, "Created dark-star.xp: team, 50x70 blocks, 3 teams.\n");
    let map = export_file(&project, "dark-star.xp");
    assert_eq!((&map["width"], &map["height"], &map["teamPlay"]), (&50.into(), &70.into(), &true.into()));
    assert_eq!(map["options"]["mapName"], "Dark Star");
    assert_eq!((map["bases"].as_array().unwrap().len(), map["treasures"].as_array().unwrap().len()), (6, 3));

    project.run_with_arguments(&["new", "a.level", "--teams", "4", "--mode", "CTF"]);
    let level = export_file(&project, "a.level");
    let flags = level["objects"].as_array().unwrap().iter().filter(|object| object["class"] == "FlagItem");
    assert_eq!(flags.map(|flag| &flag["team"]).collect::<Vec<_>>(), [0, 1, 2, 3]);
}

#[test]
fn an_existing_file_is_not_overwritten() {
    let project = Project::new(&[]);
    project.write_file("a.xp", "mine");
    let output = project.run_with_arguments(&["new", "a.xp"]);
    assert_eq!(output.status, 2);
    assert!(output.stderr.contains("a.xp already exists"), "{}", output.stderr);
    assert_eq!(project.read_text("a.xp"), "mine");
}

#[test]
fn invalid_arguments_are_reported_and_create_no_file() {
    let project = Project::new(&[]);
    for (arguments, expected_message) in [
        ("a.txt", "must end in .xp, .map, .xp2 or .level"),
        ("a.xp --mode ctf", "its modes are free-for-all, team, race"),
        ("a.xp --mode race --teams 2", "has no teams"),
        ("a.level --mode ctf --teams 1", "takes 2 to 9 teams"),
        ("a.level --teams 10", "takes 1 to 9 teams"),
        ("a.xp --size 31", "32 to 900 blocks"),
        ("a.level --size 40", "1500 to 60000 units"),
        ("a.xp --size 40x", "WIDTHxHEIGHT as in 60x40"),
        ("missing/a.xp", "cannot create missing/a.xp"),
    ] {
        let output = project.run_command(&format!("new {arguments}"));
        assert!(output.status == 2 && output.stderr.contains(expected_message), "{arguments}: {}", output.stderr);
    }
    assert_eq!(project.count_files(), 0);
}

#[test]
fn the_title_is_the_file_name_transliterated_to_ascii() {
    let project = Project::new(&[]);
    for (stem, expected) in [
        ("Łódź", "Lodz"),
        ("cafe\u{301}-noir", "Cafe Noir"),
        ("большая_арена", "Bolshaia Arena"),
        ("北京", "Bei Jing"),
        ("st. john's", "St Johns"),
        ("---", "Untitled"),
    ] {
        for extension in ["xp", "XP2", "xp2.gz", "level"] {
            let file = format!("./{stem}.{extension}");
            project.run_with_arguments(&["new", &file]);
            assert_eq!(export_file(&project, &file)["name"], expected, "{file}");
        }
    }
    assert_no_findings(&project);
}
