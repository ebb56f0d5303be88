//! `maplint analyze`.

use maplint_test_support::{assert_contains, build_grid_map, get_fixture_path, list_fixture_paths};
use serde_json::{Value, json};

use crate::process::Project;

/// Each team spawns 200 from its own flag and 600 from the other, so both trips are 600 + 400.
const LEVEL: &str = "LevelFormat 2
CTFGameType 10 3
LevelName Duel
Team Blue 0 0 1
Team Red 1 0 0
BarrierMaker 50 -600 -300 600 -300 600 300 -600 300 -600 -300
Spawn 0 -400 0
Spawn 1 400 0
FlagItem 0 -200 0
FlagItem 1 200 0
RepairItem -300 100
RepairItem 300 -100
";

fn analyze_as_json(name: &str, source: &str) -> Value {
    Project::new(&[(name, source)]).run_command(&format!("analyze {name} --output-format json")).parse_json()
}

fn analyze_as_text(name: &str, source: &str) -> String {
    Project::new(&[(name, source)]).run_command(&format!("analyze {name}")).stdout
}

#[track_caller]
fn assert_close(actual: &Value, expected: f64) {
    assert!((actual.as_f64().unwrap() - expected).abs() <= 0.02 * expected, "{actual} is not {expected}");
}

#[test]
fn text_has_the_symmetry_the_teams_and_the_routes() {
    insta::assert_snapshot!("duel", analyze_as_text("a.level", LEVEL));
}

#[test]
fn json_has_symmetries_routes_and_teams() {
    let summary = analyze_as_json("a.level", LEVEL);
    let symmetries = summary["symmetries"].as_array().unwrap();
    let rotation = symmetries.iter().find(|symmetry| symmetry["kind"] == "rotation").unwrap();
    assert_eq!(rotation["center"], json!([0.0, 0.0]));
    assert_eq!(rotation["differenceCount"], 0);
    assert_eq!(rotation["teamCycles"], json!([[0, 1]]));

    let route = &summary["routes"][1];
    assert_eq!(route["team"], 0);
    assert_eq!(route["objective"], json!({ "name": "FlagItem", "team": 1, "line": 10, "position": [200.0, 0.0] }));
    assert_close(&route["shortestDistance"], 600.0);
    assert_eq!(route["path"][0], json!([-400.0, 0.0]));
    assert_close(&summary["teams"][1]["trip"]["shortestDistance"], 1000.0);
    assert_eq!(summary["teams"][1]["pickupCount"], 1);
}

#[test]
fn spread_compares_the_longest_trip_with_the_shortest() {
    let level = LEVEL.replace("Spawn 1 400 0", "Spawn 1 300 0");
    assert_close(&analyze_as_json("a.level", &level)["tripSpread"], 1000.0 / 900.0 - 1.0);
    assert_contains(&analyze_as_text("a.level", &level), &["11.1%"]);
}

#[test]
fn an_unreachable_objective_has_no_distance() {
    let map = build_grid_map("teamPlay: yes\n", &["    x    ", "1 * x * 2", "    x    "]);
    assert_contains(&analyze_as_text("a.xp", &map), &["unreachable", "no trip is possible"]);
    let route = &analyze_as_json("a.xp", &map)["routes"][1];
    assert_eq!([&route["shortestDistance"], &route["meanDistance"]], [&Value::Null; 2]);
}

#[test]
fn json_of_each_example_matches_the_schema() {
    let schema_path = get_fixture_path("../docs/analyze.schema.json");
    let mut schemas = boon::Schemas::new();
    let schema = boon::Compiler::new().compile(schema_path.to_str().unwrap(), &mut schemas).unwrap();
    let project = Project::new(&[]);
    for path in list_fixture_paths("examples") {
        let output = project.run_with_arguments(&["analyze", "--output-format", "json", path.to_str().unwrap()]);
        let mut summary = output.parse_json();
        output.expect_status(0);
        schemas.validate(&summary, schema).unwrap_or_else(|error| panic!("{}: {error:#}", path.display()));
        summary["teams"][0]["spawnCount"] = json!("four");
        assert!(schemas.validate(&summary, schema).is_err());
    }
}

#[test]
fn control_characters_of_the_map_are_escaped() {
    let text = analyze_as_text("a.level", &LEVEL.replace("Duel", "\x1b[2J").replace("Blue", "B\x1b[2J"));
    assert!(text.contains("B␛[2J") && !text.contains('\x1b'), "{text}");
}

#[test]
fn an_exceeded_budget_is_reported() {
    let project = Project::new(&[("a.level", &format!("{LEVEL}BarrierMaker 50 0 100 1e30 100\n"))]);
    let output = project.run_command("analyze a.level --output-format json");
    assert!(output.parse_json()["overBudget"].as_array().unwrap().contains(&json!("routes")));
    assert_contains(&output.expect_status(2), &["a.level", "work budget", "routes"]);
    assert_contains(&project.run_command("render a.level --routes -o a.svg").expect_status(2), &["omit --routes"]);
}

#[test]
fn a_file_that_does_not_load_is_reported() {
    let project = Project::new(&[("a.xp.gz", "not gzip data"), ("b.xp2", "<XPilotMap><Polygon")]);
    assert_contains(&project.run_command("analyze a.xp.gz").expect_status(2), &["a.xp.gz"]);
    assert_contains(&project.run_command("analyze b.xp2").stdout, &["maplint check", "no spawns"]);
}
