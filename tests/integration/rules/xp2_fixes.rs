//! Fixes for polygon maps.

use maplint_formats::Format;
use maplint_rules::Applicability;
use maplint_test_support::fix_source;
use maplint_test_support::xp2::{BROKEN_ARENA, build_map, build_map_with_options, build_polygon, build_square};

use crate::process::run_on_polygon_map;

fn fix_map(source: impl AsRef<[u8]>) -> String {
    fix_source(source, Format::Xp2, Applicability::Unsafe)
}

#[test]
fn the_broken_arena_matches_its_snapshot() {
    insta::assert_snapshot!("broken-arena", run_on_polygon_map("check --diff --unsafe-fixes", BROKEN_ARENA).stdout);
}

#[test]
fn a_polygon_is_closed_in_the_units_of_its_scale() {
    let build_scaled_map = |polygon: String| build_map(&format!("<Scale value=\"64\"/>\n{polygon}"));
    assert_eq!(
        fix_map(build_scaled_map(build_polygon([500, 500], &[[90, 0], [0, 90], [-90, 0]]))),
        build_scaled_map(build_square([500, 500], 90))
    );
}

#[test]
fn a_reversed_polygon_keeps_the_style_of_each_edge() {
    let build_styled_map = |offsets: &str| {
        build_map(&format!(
            "<Edgestyle id=\"hot\"/><Polygon x=\"32000\" y=\"32000\" style=\"rock\">{offsets}</Polygon>"
        ))
    };
    assert_eq!(
        fix_map(build_styled_map(
            r#"<Offset x="0" y="900"/><Offset x="900" y="0" style="hot"/><Offset x="-900" y="-900"/>"#
        )),
        build_styled_map(
            r#"<Offset x="900" y="900" style="hot"/><Offset x="-900" y="0"/><Offset x="0" y="-900" style="rim"/>"#
        )
    );
}

#[test]
fn the_prolog_is_removed_and_its_comments_move_into_the_root() {
    let expected = build_map("").replacen('\n', "\n<!-- by me -->\n", 1);
    assert_eq!(fix_map(format!("\u{FEFF}<?xml version=\"1.0\"?>\n<!-- by me -->\n{}", build_map(""))), expected);
}

#[test]
fn styles_declared_after_their_use_are_moved_up() {
    let (wall, styles) = (
        build_square([32000, 32000], 900).replace("rock", "ice"),
        "<Edgestyle id=\"frost\"/>\n<Polystyle id=\"ice\" defedge=\"frost\"/>\n",
    );
    assert_eq!(fix_map(build_map(&format!("{wall}{styles}"))), build_map(&format!("{styles}{wall}")));
}

#[test]
fn general_options_are_moved_to_the_top() {
    let (options, base) = ("  <GeneralOptions>\n  </GeneralOptions>\n", "  <Base x=\"9\" y=\"9\" team=\"1\"/>\n");
    let build_root = |first: &str, second: &str| format!("<XPilotMap version=\"1\">\n{first}{second}</XPilotMap>\n");
    assert_eq!(fix_map(build_root(base, options)), build_root(options, base));
}

#[test]
fn sizes_in_blocks_become_pixels() {
    let build_sized_map = |side: &str| build_map_with_options(&[("mapWidth", side), ("mapHeight", side)], "");
    assert_eq!(fix_map(build_sized_map("40")), build_sized_map("1400"));
}

#[test]
fn latin_1_becomes_utf_8() {
    let source = build_map_with_options(&[("mapAuthor", "Åsa Öberg")], "");
    assert_eq!(fix_map(source.chars().map(|character| character as u8).collect::<Vec<u8>>()), source);
}

#[test]
fn crlf_line_ends_are_kept() {
    let build_crlf_map =
        |offsets: &[[i64; 2]]| build_map(&build_polygon([32000, 32000], offsets)).replace('\n', "\r\n");
    assert_eq!(fix_map(build_crlf_map(&[[900, 0], [0, 900]])), build_crlf_map(&[[900, 0], [0, 900], [-900, -900]]));
}
