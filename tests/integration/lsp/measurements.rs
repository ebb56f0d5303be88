//! The measurements in hovers, and the `maplint/routes` request.

use maplint_test_support::xp2::build_map_with_options;
use maplint_test_support::{assert_contains, build_grid_map};
use serde_json::json;

use super::editor::Editor;

const LEVEL: &str = "LevelFormat 2\nCTFGameType 10 3\nTeam <b> 0 0 1\nTeam Red 1 0 0
BarrierMaker 50 -600 -300 600 -300 600 300 -600 300 -600 -300
Spawn 0 -400 0\nSpawn 1 400 0\nFlagItem 0 -200 0\nFlagItem 1 200 0\n";

/// Returns the hover after the worker has measured the distances.
fn wait_for_hover(editor: &mut Editor) -> String {
    editor.get_hover_text();
    // The worker runs its jobs in order, so this request ends after the job of the first hover.
    editor.client.request_result("maplint/routes", editor.params.clone());
    editor.get_hover_text()
}

#[track_caller]
fn check_hover(language: &str, marked_text: &str, expected_substrings: &[&str]) {
    assert_contains(&wait_for_hover(&mut Editor::open(language, marked_text)), expected_substrings);
}

#[test]
fn level_hovers_have_measurements() {
    let check_level = |marked_text: String, expected: &[&str]| check_hover("bitfighter", &marked_text, expected);
    check_level(LEVEL.replace("Spawn 0", "‸Spawn 0"), &[r"Red FlagItem\, line 9: **600** units"]);
    check_level(LEVEL.replace("FlagItem 1", "‸FlagItem 1"), &[r"\<b\>: **600** units", "Red: **200** units"]);
    check_level(LEVEL.replace("Barrier", "‸Barrier"), &["Length: **3600** units"]);
    check_level(format!("{LEVEL}‸PolyWall 0 0 30 0 30 40"), &["Perimeter: **120** units"]);
    check_level(format!("{LEVEL}‸Turret 0 0 270"), &["Range: **800** units", "fly 960"]);
    check_level(format!("{LEVEL}‸Turret 0 0 270 0 W=Burst"), &["Range: **500** units"]);
}

#[test]
fn block_map_hovers_have_measurements() {
    let check_rows = |options: &str, rows: &[&str], expected: &str| {
        check_hover("xpilot", &build_grid_map(options, rows), &[expected]);
    };
    check_rows("timing: yes\n", &["‸_ A   B  ", "         "], "**2.0** blocks");
    check_rows("", &["x‸xx ", " x  "], "**3** along this row, **2** along this column");
    check_rows("edgeWrap: yes\n", &["x‸xxx", "    "], "**4** along this row, **1** along this column");
    check_rows("", &["‸r"], "**500** pixels (14.3 blocks)");
}

#[test]
fn polygon_map_hovers_have_measurements() {
    let check_body = |body: &str, expected: &str| {
        check_hover("xp2", &build_map_with_options(&[("timing", "yes")], body), &[expected]);
    };
    let checkpoint = r#"<Check x="32000" y="12800"/>"#;
    check_body(&format!(r#"<‸Base x="12800" y="12800" dir="0"/>{checkpoint}"#), "**300** pixels");
    check_body(r#"<‸Cannon x="640" y="640"/>"#, "**500** pixels");
    let offsets = r#"<Offset x="192" y="0"/><Offset x="0" y="256"/><Offset x="-192" y="-256"/>"#;
    check_body(&format!(r#"<‸Polygon x="640" y="640">{offsets}</Polygon>"#), "**12** pixels long");
}

#[test]
fn distances_of_an_earlier_revision_are_not_shown() {
    let mut editor = Editor::open("bitfighter", &LEVEL.replace("Spawn 0", "‸Spawn 0"));
    assert_contains(&wait_for_hover(&mut editor), &["**600**"]);
    editor.client.change_document(&editor.uri, 2, json!({ "text": LEVEL.replace("1 200 0", "1 300 0") }));
    assert!(!editor.get_hover_text().contains("**600**"));
    assert_contains(&wait_for_hover(&mut editor), &["**700**"]);
}

#[test]
fn routes_request_returns_shapes_and_a_legend() {
    let mut editor = Editor::open("bitfighter", &format!("‸{LEVEL}"));
    let overlay = &editor.client.request_result("maplint/routes", editor.params.clone())["overlay"];
    assert_eq!(overlay["shapes"].as_array().unwrap().len(), 6);
    assert_eq!(overlay["legend"][0]["name"], "reached first");
}
