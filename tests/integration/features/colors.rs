//! Document colors.

use maplint_formats::scene::Color;
use maplint_test_support::{assert_contains, mark_spans};

use super::fixture::Input;

#[test]
fn team_colors_are_found() {
    let input = Input::from_level_lines("");
    let colors = input.get_features().get_document_colors();
    assert_contains(&mark_spans(&input.text, colors.iter().map(|color| color.span)), &["Blue «0 0 1»", "Red «1 0 0»"]);
}

#[test]
fn style_colors_are_formatted_with_six_digits() {
    let input = Input::from_xp2_body("<Edgestyle id=\"a\" color=\"FF\"/>");
    let color: Color = input.get_features().get_document_colors()[1].color;
    assert_eq!(input.get_features().format_color(color).as_deref(), Some("0000FF"));
}
