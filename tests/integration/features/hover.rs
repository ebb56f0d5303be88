//! Hover and status text, which describe what the game loads.

use maplint_formats::{Format, LoadMode};
use maplint_ide::features::get_features;
use maplint_test_support::assert_contains;
use maplint_test_support::xp2::{build_map, build_map_with_options};

use super::fixture::{Input, LEVEL_WALLS, TEAM_PLAY, UNCLOSED_POLYGON};

fn get_hover_text(input: Input) -> String {
    let hover = get_features(&input.document, LoadMode::Exact).get_hover(input.selection.start);
    hover.map(|hover| hover.text.into()).unwrap_or_default()
}

#[track_caller]
fn check_hover(input: Input, expected_substrings: &[&str]) {
    assert_contains(&get_hover_text(input), expected_substrings);
}

#[track_caller]
fn check_status_text(input: Input, expected: Option<&str>) {
    let actual = get_features(&input.document, LoadMode::Exact).get_status_text(input.selection.start);
    assert_eq!(actual.as_deref(), expected);
}

#[test]
fn directives_and_arguments_are_described() {
    check_hover(Input::from_level_lines("‸Spawn 1 5 6"), &["`Spawn team x y`", "Team: Red", "(5, 6)"]);
    check_hover(Input::from_level_lines("Spawn ‸1 5 6"), &["Team 1 is Red"]);
    check_hover(Input::from_level_lines("Spawn ‸7 5 6"), &["No `Team` line"]);
    check_hover(Input::from_level_lines("SpeedZone 0 0 1 1 ‸9000"), &["**speed**", "The game uses `5000`"]);
    check_hover(
        Input::from_level_lines(&format!("{LEVEL_WALLS}‸Turret 0 500 40")),
        &["Snaps from (500, 40)", "line 5"],
    );
    check_hover(Input::from_level_lines("‸Spawn 1 5"), &["drops this line"]);
    check_hover(Input::from_level_lines("‸Spwan 1 5 6"), &["not a keyword", "Spawn team x y"]);
    check_hover(Input::from_level_lines("Team <b>[a](b) 0 0 0\nSpawn ‸2 0 0"), &[r"\<b\>\[a\]\(b\)"]);
}

#[test]
fn coordinates_of_a_legacy_level_are_scaled() {
    let source = "GameType\nPolyWall 0 0 1 ‸2 3 0\n";
    check_hover(Input::new(Format::Bitfighter, source), &["y of point 2", "(255, 510)", "scaling by 255"]);
    check_status_text(Input::new(Format::Bitfighter, source), Some("PolyWall (255, 510)"));
}

#[test]
fn blocks_are_described_as_loaded() {
    assert!(get_hover_text(Input::from_grid("", &["x‸+x", "   "])).starts_with("**Positive gravity**: repels"));
    check_hover(Input::from_grid("", &["x‸-x", "   "]), &["attracts", "(1, 1)"]);
    check_hover(Input::from_grid("", &["‸q"]), &["····██\n··████\n██████"]);
    check_hover(Input::from_grid(TEAM_PLAY, &["$‸2 1"]), &["team 2", "faces left"]);
    check_hover(Input::from_grid(TEAM_PLAY, &["1   ‸*2"]), &["team 2", "(5, 0)"]);
    check_hover(Input::from_grid("timing: yes\n", &["A‸BC_"]), &["Checkpoint 2 of 3"]);
    check_hover(Input::from_grid("", &["A‸BC_"]), &["`timing` is off"]);
    check_hover(Input::from_grid("", &["‸( ) )"]), &["one of 2 exits"]);
    check_hover(Input::from_grid("", &["xx", "xx‸x"]), &["Outside the world"]);
}

#[test]
fn status_text_names_the_block_at_the_cursor() {
    check_status_text(Input::from_grid("", &["x‸#", "xx"]), Some("Fuel station (1, 1)"));
    check_status_text(Input::from_grid("‸", &["x"]), None);
}

#[test]
fn options_show_their_effective_value() {
    check_hover(
        Input::from_options("initial‸Mines: 99\n"),
        &["default `0`", "range `0..maxMines`", "The game uses `10`"],
    );
    check_hover(Input::from_options("‸gravity: 1\ngravity: 2\n"), &["Another setting", "The game uses `2`"]);
    check_hover(Input::from_options("‸gravty: 1\n"), &["not an option", "`gravity`"]);
    check_hover(Input::from_options("‸mapName: `![a](b)\n"), &["`` `![a](b) ``"]);
}

#[test]
fn elements_and_attributes_are_described() {
    let sources = [
        build_map(&format!("{UNCLOSED_POLYGON}<Off‸set x=\"0\" y=\"40\"/></Polygon>")),
        build_map(&format!("{UNCLOSED_POLYGON}<Offset x=\"0\" y=\"40\"/></Poly‸gon>")),
        build_map("<Ball x=\"6‸40\" y=\"96\"/>"),
        build_map("<Ball x=\"9\" y=\"9\" style=\"ro‸ck\"/>"),
        build_map("<Ball x=\"9\" y=\"9\" style=\"[a](b‸)`\"/>"),
        build_map("<Grav x=\"9\" y=\"9\" type=\"do‸wn\"/>"),
        build_map("<Cannon dir=\"9‸6\"/>"),
        build_map("<Cannon><Option name=\"cannonSmart‸ness\" value=\"1\"/></Cannon>"),
        build_map("<Fe‸ul/>"),
        build_map_with_options(&[("max‸Robots", "010")], ""),
    ];
    let hovers = sources.map(|source| get_hover_text(Input::new(Format::Xp2, &source)));
    insta::assert_snapshot!("polygon-map", hovers.join("\n\n---\n\n"));
}

#[test]
fn incomplete_offset_shows_its_vertex() {
    let input = Input::from_xp2_body(&format!("{UNCLOSED_POLYGON}<Offset x=\"0\" y=\"40‸"));
    check_hover(input, &["Reaches **(590, 540)** pixels"]);
}
