//! Refactorings at a cursor or a selection.

use maplint_formats::Format;
use maplint_test_support::{apply_text_edits, build_grid_map};

use super::fixture::{Input, LEVEL_WALLS, TEAM_PLAY};

/// Returns the text after the first refactoring whose title starts with `title_prefix`.
#[track_caller]
fn apply_refactoring(input: &Input, title_prefix: &str) -> String {
    let actions = input.get_features().list_refactorings(input.selection);
    let action = actions.into_iter().find(|action| action.title.starts_with(title_prefix)).expect(title_prefix);
    apply_text_edits(&input.text, &(action.edits)())
}

#[test]
fn removing_a_team_renumbers_the_later_teams() {
    let text = "GameType\nTeam A 0 0 1\n‸Team B 1 0 0\nTeam C 0 1 0\n\
        Spawn 0 1 1\nSpawn 1 2 2\nSpawn 2 3 3\nSpawn -1 4 4\nAsteroid 1 1 Team=2\n";
    let expected =
        "GameType\nTeam A 0 0 1\nTeam C 0 1 0\nSpawn 0 1 1\nSpawn 1 3 3\nSpawn -1 4 4\nAsteroid 1 1 Team=1\n";
    assert_eq!(apply_refactoring(&Input::new(Format::Bitfighter, text), "Remove team B"), expected);
}

#[test]
fn selected_lines_are_copied_for_the_next_team() {
    let input = Input::from_level_lines(&format!(
        "{LEVEL_WALLS}‸Spawn!3 0  100 50\n# note\nTextItem -1 10 20 90 20 30 Hi\n‸Mine 9 9\n"
    ));
    for (transform, copies) in [
        ("mirrored about x = 500", "Spawn 1  900 50\nTextItem -1 910 20 990 20 30 Hi\n"),
        ("mirrored about y = 300", "Spawn 1  100 550\nTextItem -1 10 580 90 580 30 Hi\n"),
        ("turned by 180° about (500, 300)", "Spawn 1  900 550\nTextItem -1 910 580 990 580 30 Hi\n"),
    ] {
        assert_eq!(
            apply_refactoring(&input, &format!("Copy for the next team, {transform}")),
            input.text.replace("Mine", &format!("{copies}Mine"))
        );
    }
    let scaled = Input::new(Format::Bitfighter, "GameType\nBarrierMaker 20 0 0 4 2\n‸Mine 0.5 1‸");
    assert!(apply_refactoring(&scaled, "Copy, mirrored about x = 2").ends_with("Mine 0.5 1\nMine 3.5 1\n"));
}

#[test]
fn mirroring_reflects_blocks_and_swaps_teams() {
    let input = Input::from_grid(TEAM_PLAY, &["‸sd1#   ", "wj>A B3"]);
    assert_eq!(
        apply_refactoring(&input, "Mirror the left half onto the right, with team 1 as 3"),
        build_grid_map(TEAM_PLAY, &["sd1#3fa", "wj>A<Bq"])
    );
    assert_eq!(
        apply_refactoring(&input, "Mirror the left half onto the right, keeping"),
        build_grid_map(TEAM_PLAY, &["sd1#1fa", "wj>A<Bq"])
    );
    let input = Input::from_grid(TEAM_PLAY, &["xxxx", "‸wri1"]);
    assert_eq!(
        apply_refactoring(&input, "Mirror the bottom half onto the top"),
        build_grid_map(TEAM_PLAY, &["scm2", "wri1"])
    );
}

#[test]
fn column_and_row_edits_update_the_size_and_preserve_line_endings() {
    for (title, rows) in [
        ("Repeat this column", &["xssx", "x__x"][..]),
        ("Delete this column", &["xx", "xx"]),
        ("Repeat this row", &["xsx", "x_x", "x_x"]),
        ("Delete this row", &["xsx"]),
    ] {
        for line_ending in ["\n", "\r\n"] {
            let input = Input::new(Format::Xpilot, &build_grid_map("", &["xsx", "x‸_x"]).replace('\n', line_ending));
            assert_eq!(apply_refactoring(&input, title), build_grid_map("", rows).replace('\n', line_ending));
        }
    }
}
