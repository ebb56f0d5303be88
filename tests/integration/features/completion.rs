//! Completion items and the text that they insert.

use maplint_formats::Edit;
use maplint_ide::EmptyFileSystem;
use maplint_ide::features::{Completions, Cursor};
use maplint_test_support::xp2::build_map;
use maplint_test_support::{apply_text_edits, assert_contains};

use super::fixture::{Input, LEVEL_HEADER, UNCLOSED_POLYGON};

fn get_completions(input: &Input, is_requested: bool) -> Option<Completions> {
    input.get_features().get_completions(Cursor {
        offset: input.selection.start,
        is_requested,
        files: &EmptyFileSystem,
    })
}

fn list_labels(input: Input) -> Vec<String> {
    let items = get_completions(&input, true).into_iter().flat_map(|completions| completions.items);
    items.map(|item| item.label).collect()
}

#[track_caller]
fn check_labels(input: Input, expected: &[&str]) {
    assert_eq!(list_labels(input), expected);
}

/// Returns the text after the item with `label` is accepted in an editor that supports snippets.
#[track_caller]
fn accept_item(input: Input, label: &str) -> String {
    let completions = get_completions(&input, true).unwrap();
    let item = completions.items.into_iter().find(|item| item.label == label).expect(label);
    let new_text = item.snippet.or(item.insert_text).unwrap_or(item.label);
    apply_text_edits(&input.text, &[Edit::replace(completions.span, new_text)])
}

#[track_caller]
fn check_xp2_edit(body: &str, label: &str, expected_body: &str) {
    assert_eq!(accept_item(Input::from_xp2_body(body), label), build_map(expected_body));
}

#[test]
fn level_keywords_and_values_are_inserted() {
    for (line, label, expected) in [
        ("Tur‸", "Turret", "Turret ${1:team} ${2:x} ${3:y} ${4:0}"),
        ("Tur‸!4 0 1 2", "Turret", "Turret!4 0 1 2"),
        ("Spawn R‸ 5 6", "Red", "Spawn 1 5 6"),
        ("Turret 0 1 2 10 Se‸", "Seeker", "Turret 0 1 2 10 Seeker"),
    ] {
        assert_eq!(accept_item(Input::from_level_lines(line), label), format!("{LEVEL_HEADER}{expected}"));
    }
}

#[test]
fn level_values_match_their_parameter() {
    check_labels(Input::from_level_lines("Spawn ‸"), &["Blue", "Red", "neutral", "hostile"]);
    check_labels(Input::from_level_lines("FlagItem 0 1 2 ‸"), &["SpawnLock"]);
    check_labels(Input::from_level_lines("Specials ‸"), &["Engineer", "EngineerUnrestricted", "NoBots"]);
    assert!(get_completions(&Input::from_level_lines("Turret 0 1 2 ‸"), false).unwrap().items.is_empty());
}

#[test]
fn comments_have_no_completions() {
    assert!(get_completions(&Input::from_level_lines("# Spa‸"), true).is_none());
    assert!(get_completions(&Input::from_options("# edgew‸\n"), true).is_none());
    check_labels(Input::from_xp2_body("<!-- <‸ -->"), &[]);
}

#[test]
fn option_keys_values_and_macros_are_completed() {
    assert_eq!(accept_item(Input::from_options("edgew‸\n"), "edgeWrap"), "edgeWrap: ${1|yes,no|}\n");
    assert_eq!(accept_item(Input::from_options("edgew‸: on\n"), "edgeWrap"), "edgeWrap: on\n");
    check_labels(Input::from_options("edgeWrap: ‸\n"), &["yes", "no"]);
    check_labels(Input::from_options("define: calm gravity: 0\nexpand: ‸\n"), &["calm"]);
}

#[test]
fn blocks_are_offered_only_on_request() {
    let input = Input::from_grid("", &["x‸x"]);
    assert!(get_completions(&input, false).is_none());
    assert_contains(&accept_item(input, "# Fuel station"), &["\nx#x\n"]);
}

#[test]
fn map_data_inserts_a_walled_grid_of_the_declared_size() {
    let completed = accept_item(Input::from_options("mapWidth: 4\nmapHeight: 4\nmapDa‸"), "mapData");
    assert!(completed.ends_with("EndOfMapdata\nxxxx\nx  x\nx$0  x\nxxxx\nEndOfMapdata\n"), "{completed}");
}

#[test]
fn elements_match_their_parent() {
    for typed in ["<‸", "<Of‸", "‸", "<‸>", "<Offset x=\"1\" y=\"1\"/>‸"] {
        for end_tag in ["\n</Polygon>", ""] {
            check_labels(Input::from_xp2_body(&format!("{UNCLOSED_POLYGON}{typed}{end_tag}")), &["Offset", "Style"]);
        }
    }
    assert!(list_labels(Input::from_xp2_body("<Group><‸</Group>")).contains(&"Polygon".into()));
}

#[test]
fn inserted_xml_is_well_formed() {
    check_xp2_edit("<Fu‸", "Fuel", "<Fuel x=\"$1\" y=\"$2\"/>");
    check_xp2_edit("<Fu‸>", "Fuel", "<Fuel x=\"$1\" y=\"$2\"/>");
    check_xp2_edit("<Fu‸ x=\"1\"/>", "Fuel", "<Fuel x=\"1\"/>");
    check_xp2_edit("<Decor>\n</‸", "Decor", "<Decor>\n</Decor>");
    check_xp2_edit("<Decor>\n</De‸>", "Decor", "<Decor>\n</Decor>");
    check_xp2_edit("<Fuel x=\"1\" te‸/>", "team", "<Fuel x=\"1\" team=\"$1\"/>");
    check_xp2_edit("<Fuel te‸=\"1\"/>", "team", "<Fuel team=\"1\"/>");
    check_xp2_edit("<Ball style=\"r‸", "rock", "<Ball style=\"rock\"");
    check_xp2_edit("<Ball style=\"‸ x=\"1\"/>", "rock", "<Ball style=\"rock\" x=\"1\"/>");
}

#[test]
fn attributes_and_values_match_their_element() {
    check_labels(Input::from_xp2_body("<Base x=\"1\" y=\"1\" ‸"), &["team", "dir", "order"]);
    check_labels(Input::from_xp2_body("<Wormhole type=\"‸\"/>"), &["normal", "in", "out", "fixed"]);
    check_labels(
        Input::from_xp2_body(&format!("{UNCLOSED_POLYGON}<Offset style=\"‸\"/></Polygon><Edgestyle id=\"late\"/>")),
        &["rim", "internal"],
    );
    check_labels(Input::from_xp2_body("<GeneralOptions><Option name=\"timing\" value=\"‸"), &["yes", "no"]);
    assert!(list_labels(Input::from_xp2_body("<GeneralOptions><Option name=\"‸")).contains(&"teamPlay".into()));
    let cannon_options = list_labels(Input::from_xp2_body("<Cannon><Option name=\"‸"));
    assert_eq!(cannon_options[..3], ["smartness", "shotSpeed", "initialFuel"]);
}
