//! Findings on polygon maps.

use maplint_formats::Edit;
use maplint_test_support::xp2::{
    BROKEN_ARENA, GEODE, build_clockwise_square, build_map, build_map_with_options, build_polygon, build_square,
    export_map, lint_map, list_findings, parse_map,
};

use crate::process::run_on_polygon_map;

#[test]
fn the_example_has_no_findings() {
    assert_eq!(list_findings(GEODE), [""; 0]);
}

#[test]
fn the_broken_arena_matches_its_snapshot() {
    insta::assert_snapshot!("broken-arena", run_on_polygon_map("check", BROKEN_ARENA).stdout);
}

#[test]
fn syntax_errors_are_located_at_the_typo() {
    let typos = [
        "<Fuel x=\"9\" y=\"9\"",
        "<Fuel x=\"9\" y=\"9\">",
        "<Fuel x=\"9 y=\"9\"/>",
        "<Fuel x=\"9\" y=\"9/>",
        "<Fuel x=9 y=\"9\"/>",
        "<Fuel x=\"9\"y=\"9\"/>",
        "<Fuel x y=\"9\"/>",
        "<Fuel x=\"9\", y=\"9\"/>",
        "<Bmpstyle id=\"a<b\" filename=\"a&b\"/>",
        "<Decor></decor>",
        "</Decor>",
        "<!-- unfinished",
        "<",
    ];
    let format_findings = |typo: &str| {
        format!("{typo}\n{}", run_on_polygon_map("check --output-format concise", &build_map(typo)).stdout)
    };
    insta::assert_snapshot!("syntax-errors", typos.map(format_findings).join("\n"));
}

#[test]
fn a_clockwise_hole_is_valid_across_the_world_boundary() {
    let hole = build_clockwise_square([1000, 34000], 2000);
    assert_eq!(list_findings(build_map(&hole)), ["warning clockwise-polygon"]);
    assert_eq!(list_findings(build_map(&(build_square([85000, 32000], 10000) + &hole))), [""; 0]);
}

#[test]
fn an_island_in_a_hole_is_no_overlap() {
    let (outer, island) = (build_square([32000, 32000], 20000), build_square([40000, 40000], 2000));
    assert_eq!(list_findings(build_map(&format!("{outer}{island}"))), ["info overlapping-walls"]);
    assert_eq!(
        list_findings(build_map(&format!("{outer}{}{island}", build_clockwise_square([36000, 36000], 12000)))),
        [""; 0]
    );
}

#[test]
fn an_internal_edge_is_valid_between_adjacent_polygons() {
    let left = build_square([32000, 32000], 6400)
        .replace("x=\"0\" y=\"6400\"", "x=\"0\" y=\"6400\" style=\"internal\"")
        .replace("x=\"-6400\" y=\"0\"", "x=\"-6400\" y=\"0\" style=\"rim\"");
    assert_eq!(list_findings(build_map(&left)), ["warning exposed-internal-edge"]);
    assert_eq!(list_findings(build_map(&(left + &build_square([38400, 32000], 6400)))), [""; 0]);
}

#[test]
fn a_clockwise_polygon_is_an_arena_only_if_it_encloses_all_bases() {
    let arena = build_clockwise_square([3200, 3200], 64000);
    assert_eq!(list_findings(build_map(&arena)), ["info clockwise-polygon"]);
    let in_a_corner = build_clockwise_square([3200, 3200], 25600);
    assert_eq!(list_findings(build_map(&in_a_corner)), ["info clockwise-polygon"]);
    let with_outsider = list_findings(build_map(&format!("{arena}<Base x=\"80000\" y=\"80000\" team=\"1\"/>")));
    assert!(with_outsider.contains(&"warning clockwise-polygon".into()));
}

#[test]
fn without_edge_wrap_the_border_needs_walls() {
    let list_frame_findings = |gap: i64| {
        let frame =
            build_polygon([0, 0], &[[89600, 0], [0, 640], [-88960, 0], [0, 88960 - gap], [-640, 0], [0, gap - 89600]]);
        list_findings(build_map_with_options(&[("edgeWrap", "no")], &frame))
    };
    assert_eq!(list_frame_findings(0), [""; 0]);
    assert_eq!(list_frame_findings(15 * 64), [""; 0]);
    assert_eq!(list_frame_findings(30 * 64), ["warning unwalled-border"]);
}

#[test]
fn a_self_intersecting_polygon_is_one_finding() {
    let self_intersecting = build_polygon([32000, 32000], &[[6400, 6400], [0, -6400], [-9000, 9000], [2600, -9000]]);
    assert_eq!(list_findings(build_map(&self_intersecting)), ["warning degenerate-polygon"]);
}

#[test]
fn a_comment_covers_the_next_element_and_its_children() {
    let wall = build_square([32000, 32000], 6400).replace("</Polygon>", "<Offset x=\"0\" y=\"0\"/></Polygon>");
    let comment = "<!-- maplint: ignore degenerate-polygon -->\n";
    assert_eq!(list_findings(build_map(&format!("{comment}{wall}"))), [""; 0]);
    assert_eq!(
        list_findings(build_map(&format!("{comment}<Fuel x=\"9\" y=\"9\"/>{wall}"))),
        ["warning unused-suppression", "info degenerate-polygon"]
    );
}

#[test]
fn suppression_edits_hide_the_finding_and_preserve_the_export() {
    let multiline_source =
        build_map_with_options(&[("alowShields", "no")], "<Ball x=\"9\" y=\"-9\"/>").replace("1.2", "9");
    for source in [multiline_source.replace('\n', ""), multiline_source] {
        let findings = lint_map(&source);
        assert_eq!(findings.len(), 3);
        for finding in &findings {
            let edits = maplint_rules::SuppressionEdits::new(&parse_map(&source), finding);
            for edit in edits.local.into_iter().chain([edits.file]) {
                let edited = Edit::apply_all(source.as_bytes(), [&edit]);
                assert_eq!(lint_map(&edited).len(), 2, "{}", String::from_utf8_lossy(&edited));
                assert_eq!(export_map(&edited), export_map(&source));
            }
        }
    }
}
