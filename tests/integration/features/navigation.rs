//! Definitions, references and renaming.

use maplint_test_support::xp2::build_map;
use maplint_test_support::{apply_text_edits, assert_contains, build_grid_map, mark_spans};

use super::fixture::{Input, TEAM_PLAY};

const MACROS: &str = "define: calm gravity: 0\ndefine: unused \\multiline: E\nexpand: calm\nE\nexpand: Ca‸lm\n";
const STYLES: &str = "<Edgestyle id=\"rock\"/>\n<Ball style=\"ro‸ck\"/>\n<Polygon style=\"rock\"";

fn mark_definitions(input: Input) -> String {
    let mut occurrences = input.get_features().find_occurrences(input.selection.start);
    occurrences.retain(|occurrence| occurrence.is_definition);
    mark_spans(&input.text, occurrences.iter().map(|occurrence| occurrence.span))
}

fn mark_occurrences(input: Input) -> String {
    let occurrences = input.get_features().find_occurrences(input.selection.start);
    mark_spans(&input.text, occurrences.iter().map(|occurrence| occurrence.span))
}

fn rename_symbol(input: &Input, new_name: &str) -> Result<String, String> {
    assert!(input.get_features().prepare_rename(input.selection.start).is_some());
    Ok(apply_text_edits(&input.text, &input.get_features().rename(input.selection.start, new_name)?))
}

#[test]
fn team_number_refers_to_its_team_line() {
    let lines = "Spawn ‸1 0 0\nSpawn 0 1 1\nAsteroid 1 1 Team=1\n";
    assert_contains(&mark_definitions(Input::from_level_lines(lines)), &["Team «Red»", "Spawn 1"]);
    assert_contains(
        &mark_occurrences(Input::from_level_lines(lines)),
        &["Team «Red»", "Spawn «1» 0 0\nSpawn 0 1 1\nAsteroid 1 1 Team=«1»"],
    );
}

#[test]
fn blocks_refer_to_related_blocks() {
    for (options, row, expected) in [
        ("", "‸( ) ( @", "( «)» ( «@»"),
        ("timing: yes\n", "A ‸C B _", "«A» C B _"),
        (TEAM_PLAY, "1 1‸* 2", "1 «1»* 2"),
    ] {
        assert_eq!(mark_definitions(Input::from_grid(options, &[row])), build_grid_map(options, &[expected]));
    }
    for (options, row, expected) in [("", "( ‸) ) @", "«(» «)» ) «@»"), (TEAM_PLAY, "‸1*  !2 1", "«1»«*»  !2 «1»")]
    {
        assert_eq!(mark_occurrences(Input::from_grid(options, &[row])), build_grid_map(options, &[expected]));
    }
}

#[test]
fn macro_names_match_case_insensitively() {
    assert_contains(&mark_definitions(Input::from_options(MACROS)), &["define: «calm»", "expand: Calm"]);
    let expected = MACROS.replace("Ca‸lm", "still").replace("calm", "still");
    assert_eq!(rename_symbol(&Input::from_options(MACROS), "still"), Ok(expected));
}

#[test]
fn each_style_kind_has_its_own_namespace() {
    let text = build_map(STYLES).replace('‸', "");
    let expected_definition = text.replace("Polystyle id=\"rock\"", "Polystyle id=\"«rock»\"");
    let expected_occurrences = expected_definition.replace("style=\"rock\"", "style=\"«rock»\"");
    assert_eq!(mark_definitions(Input::from_xp2_body(STYLES)), expected_definition);
    assert_eq!(mark_occurrences(Input::from_xp2_body(STYLES)), expected_occurrences);
    assert_eq!(
        rename_symbol(&Input::from_xp2_body(STYLES), "slate"),
        Ok(expected_occurrences.replace("«rock»", "slate"))
    );
}

#[test]
fn invalid_or_conflicting_names_are_rejected() {
    for name in ["gravity", "two words", "unused", ""] {
        assert!(rename_symbol(&Input::from_options(MACROS), name).is_err(), "{name}");
    }
    for name in ["rim", "internal", "a\"b", "", &"x".repeat(100)] {
        assert!(rename_symbol(&Input::from_xp2_body("<Edgestyle id=\"h‸ot\"/>"), name).is_err(), "{name}");
    }
}

#[test]
fn option_cannot_be_renamed() {
    assert_eq!(Input::from_options("gravity: 0\n").get_features().prepare_rename(0), None);
}
