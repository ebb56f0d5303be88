//! The rules that compare flight distances, with the near misses of each condition.

use maplint_formats::{Edit, Format};
use maplint_rules::Finding;
use maplint_test_support::{lint_document, parse_document, read_fixture};

/// An arena without symmetry, so that `broken-symmetry` does not apply.
const ARENA: &str = "Team Blue 0 0 1\nTeam Red 1 0 0\n\
    BarrierMaker 50 -1500 -1000 1500 -700 1700 1000 -1200 1100 -1500 -1000\n\
    LoadoutZone -1 300 800 500 800 500 900 300 900";

fn lint_level(source: &str) -> Vec<Finding> {
    lint_document(&parse_document(source, Format::Bitfighter))
}

fn list_rule_names(game_type: &str, objects: &str) -> Vec<&'static str> {
    let findings = lint_level(&format!("LevelFormat 2\n{game_type} 10 3\n{ARENA}\n{objects}\n"));
    findings.iter().map(|finding| finding.rule.name).collect()
}

#[test]
fn swapped_objectives_are_one_finding_whose_fix_restores_the_level() {
    for (name, expected_lines) in [("flags-swapped", [18, 29]), ("goals-swapped", [12, 13])] {
        let source = String::from_utf8(read_fixture(&format!("gameplay/{name}.level"))).unwrap();
        let findings = lint_level(&source);
        let [finding] = &findings[..] else { panic!("{name} should have one finding: {findings:#?}") };
        assert_eq!(finding.rule.name, "swapped-objectives");
        let lines = [finding.span, finding.labels[0].span].map(|span| source[..span.start].matches('\n').count() + 1);
        assert_eq!(lines, expected_lines);
        let fixed = Edit::apply_all(source.as_bytes(), &finding.fixes[0].edits);
        assert!(lint_level(str::from_utf8(&fixed).unwrap()).is_empty());
    }
}

#[test]
fn objectives_are_swapped_only_for_every_spawn_and_by_flying() {
    let is_swapped = |extra_line: &str| {
        let objects = format!("Spawn 0 -700 0\nSpawn 1 -900 300\nFlagItem 1 -1000 0\nFlagItem 0 200 0\n{extra_line}");
        list_rule_names("CTFGameType", &objects).contains(&"swapped-objectives")
    };
    assert!(is_swapped(""));
    assert!(!is_swapped("Spawn 0 100 0"));
    assert!(!is_swapped("BarrierMaker 50 -800 -600 -800 700"));
}

#[test]
fn a_detour_unbalances_teams_whose_straight_distances_are_equal() {
    let objects = "Spawn 0 -500 0\nSpawn 1 500 0\nFlagItem -1 0 0\n\
        GoalZone 0 -700 -50 -600 0 -700 50\nGoalZone 1 600 0 750 -90 700 50";
    assert!(list_rule_names("RetrieveGameType", objects).is_empty());
    let with_wall = |half_length: i32| format!("{objects}\nBarrierMaker 50 250 -{half_length} 250 {half_length}");
    assert!(list_rule_names("RetrieveGameType", &with_wall(100)).is_empty());
    assert_eq!(list_rule_names("RetrieveGameType", &with_wall(400)), ["unbalanced-teams"]);
}
