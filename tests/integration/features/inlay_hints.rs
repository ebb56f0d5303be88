//! Inlay hints. An expected text shows each one as `⟨label⟩`.

use maplint_formats::Edit;
use maplint_test_support::xp2::build_square;
use maplint_test_support::{apply_text_edits, assert_contains};

use super::fixture::{Input, LEVEL_WALLS};

fn render_hints(input: Input) -> String {
    let hints = input.get_features().get_inlay_hints(input.selection);
    let edits: Vec<Edit> = hints.iter().map(|hint| Edit::insert(hint.offset, format!("⟨{}⟩", hint.label))).collect();
    apply_text_edits(&input.text, &edits)
}

#[test]
fn arguments_are_labeled_except_in_point_lists() {
    let actual = render_hints(Input::from_level_lines(&format!(
        "{LEVEL_WALLS}Turret -1 5 6 10\nSpeedZone 0 0 1 1 9000\nCoreItem 1 40 5 6\n"
    )));
    assert_contains(
        &actual,
        &[
            "⟨blue:⟩0⟨team 1⟩\n",
            "BarrierMaker ⟨width:⟩20 0 0 1000 0 1000 600 0 600 0 0\n",
            "Turret ⟨team: neutral⟩-1 5 6 ⟨heal:⟩10⟨starts dead⟩\n",
            "SpeedZone 0 0 ⟨to:⟩1 1 ⟨speed:⟩9000⟨= 5000⟩\n",
            "CoreItem ⟨team: Red⟩1 ⟨health:⟩40 ⟨at:⟩5 6\n",
        ],
    );
}

#[test]
fn options_show_an_effective_value_that_differs() {
    let actual = render_hints(Input::from_options("initialMines: 99\nshotLife: 010\ngravity: 0\n"));
    assert_eq!(actual, "initialMines: 99⟨= 10⟩\nshotLife: 010⟨= 8⟩\ngravity: 0\n");
}

#[test]
fn polygon_map_positions_are_shown_in_pixels() {
    let input = Input::from_xp2_body(&format!("<Target team=\"2\">\n{}</Target>", build_square([6400, 640], 64)));
    insta::assert_snapshot!("polygon-map", render_hints(input));
}
