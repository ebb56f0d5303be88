//! Reachability in polygon maps.

use maplint_formats::Format;

use super::checked_map::{CheckedMap, check_map};

/// Checks a map of 1400 x 1400 pixels, with each of `options` set to `yes`.
fn check_polygon_map(options: &[&str], body: &str) -> CheckedMap {
    let option_elements: String =
        options.iter().map(|name| format!(r#"<Option name="{name}" value="yes"/>"#)).collect();
    let text = format!(
        r#"<XPilotMap version="1.2"><GeneralOptions>{option_elements}
        <Option name="mapWidth" value="1400"/><Option name="mapHeight" value="1400"/></GeneralOptions>
        <Edgestyle id="line" width="1" color="4E7CFF"/><Polystyle id="rock" color="203040" defedge="line"/>
        {body}</XPilotMap>"#
    );
    check_map(&text, Format::Xp2)
}

fn format_position(x: i32, y: i32) -> String {
    format!(r#"x="{}" y="{}""#, 64 * x, 64 * y)
}

fn format_polygon(x: i32, y: i32, offsets: [(i32, i32); 4]) -> String {
    let offsets = offsets.map(|(x, y)| format!("<Offset {}/>", format_position(x, y))).concat();
    format!("<Polygon {} style=\"rock\">{offsets}</Polygon>\n", format_position(x, y))
}

fn format_solid(x: i32, y: i32, width: i32, height: i32) -> String {
    format_polygon(x, y, [(width, 0), (0, height), (-width, 0), (0, -height)])
}

fn format_hole(x: i32, y: i32, width: i32, height: i32) -> String {
    format_polygon(x, y, [(0, height), (width, 0), (0, -height), (-width, 0)])
}

fn format_base(team: i32, x: i32, y: i32) -> String {
    format!("<Base team=\"{team}\" {}/>\n", format_position(x, y))
}

#[test]
fn ships_and_walls_both_cross_the_border() {
    let bases = format_base(1, 100, 700) + &format_base(1, 600, 700);
    check_polygon_map(&[], &(format_solid(400, 0, 50, 1400) + &bases)).assert_no_findings();
    let check_two_walls = |height| {
        check_polygon_map(&[], &(format_solid(400, 900, 50, height) + &format_solid(800, 300, 50, 1400) + &bases))
    };
    assert_eq!(check_two_walls(1400).list_rules(), ["sealed-spawn"]);
    assert!(check_two_walls(1386).get_single_finding().message.ends_with("is 14 pixels wide and a ship needs 16"));
    check_two_walls(1383).assert_no_findings();
}

#[test]
fn a_base_can_be_in_the_part_of_a_wall_that_wraps() {
    assert_eq!(
        check_polygon_map(&[], &(format_solid(1300, 1300, 200, 200) + &format_base(1, 50, 50))).list_rules(),
        ["spawn-in-wall"]
    );
}

#[test]
fn a_hole_is_a_region_that_wormholes_can_connect() {
    let cave = format_solid(500, 500, 400, 400)
        + &format_hole(550, 550, 300, 300)
        + &format_base(1, 100, 100)
        + &format_base(1, 700, 700);
    assert_eq!(check_polygon_map(&[], &cave).list_rules(), ["sealed-spawn"]);
    let entrance = format_solid(600, 600, 30, 30);
    check_polygon_map(
        &[],
        &format!("{cave}<Wormhole type=\"fixed\" {}>{entrance}</Wormhole>", format_position(200, 200)),
    )
    .assert_no_findings();
    let exit = format!("<Wormhole type=\"out\" {}/>", format_position(200, 200));
    check_polygon_map(
        &[],
        &format!("{cave}<Wormhole type=\"in\" {}>{entrance}</Wormhole>{exit}", format_position(615, 615)),
    )
    .assert_no_findings();
}

#[test]
fn a_clockwise_arena_contains_its_bases() {
    let checked = check_polygon_map(
        &[],
        &(format_hole(100, 100, 1000, 1000) + &format_base(1, 300, 300) + &format_base(1, 900, 900)),
    );
    checked.assert_no_findings();
    let is_reachable = checked.build_overlay_predicate(None);
    assert!(is_reachable(600.0, 600.0) && !is_reachable(50.0, 50.0));
}

#[test]
fn a_wall_blocks_a_ball_target_but_a_ball_area_does_not() {
    let game = format!(
        "{}<Ball team=\"2\" {}/><BallTarget team=\"1\">{}</BallTarget>",
        format_base(1, 100, 100),
        format_position(300, 100),
        format_solid(690, 690, 20, 20)
    );
    let cover = format_solid(650, 650, 100, 100);
    assert_eq!(check_polygon_map(&["teamPlay"], &format!("{game}{cover}")).list_rules(), ["unreachable-objective"]);
    check_polygon_map(&["teamPlay"], &format!("{game}<BallArea>{cover}</BallArea>")).assert_no_findings();
}

#[test]
fn the_default_ship_needs_more_than_8_pixels_behind_it_and_14_ahead() {
    let check_base_above_wall = |clicks: i32, dir: i32| {
        check_polygon_map(
            &[],
            &format!(
                r#"{}<Base team="1" x="19200" y="{}" dir="{dir}"/>"#,
                format_solid(200, 200, 200, 100),
                19200 + clicks
            ),
        )
    };
    for (clicks, dir) in [(0, 32), (400, 32), (512, 32), (880, 96)] {
        assert_eq!(check_base_above_wall(clicks, dir).list_rules(), ["spawn-in-wall"], "{clicks}");
    }
    assert!(
        check_base_above_wall(400, 32)
            .get_single_finding()
            .message
            .contains("at pixel (300, 306.25) is too close to a wall")
    );
    check_base_above_wall(513, 32).assert_no_findings();
    check_base_above_wall(900, 96).assert_no_findings();
}
