//! XPilot maps that load as written and play wrongly, and the near misses that must stay clean.

use maplint_formats::{Document, Format, Target};
use maplint_rules::lint;
use maplint_test_support::xp2::{build_clockwise_square, build_map_with_options, build_square};
use maplint_test_support::{build_grid_map, parse_for_target, read_fixture, select_rules};

const RULE_NAMES: [&str; 7] = [
    "base-facing-treasure",
    "excessive-gravity",
    "missing-fuel",
    "spawn-under-fire",
    "unreachable-object",
    "unreachable-objective",
    "wormhole-trap",
];
const CLEAN: &str = "";
const TEAM_PLAY: &str = "teamPlay: yes\n";
const OPEN_ROWS: [&str; 3] = ["xxxxx", "x_ _x", "xxxxx"];

/// Returns the findings of the gameplay rules as `severity rule`, separated by commas.
fn summarize_document(document: &Document) -> String {
    let findings = lint(document, &select_rules(&RULE_NAMES)).unwrap();
    let summaries: Vec<String> =
        findings.iter().map(|finding| format!("{} {}", finding.severity, finding.rule.name)).collect();
    summaries.join(", ")
}

fn lint_grid(options: &str, rows: &[&str]) -> String {
    summarize_document(&parse_for_target(build_grid_map(options, rows), Format::Xpilot, None))
}

fn lint_ng_grid(options: &str, rows: &[&str]) -> String {
    summarize_document(&parse_for_target(build_grid_map(options, rows), Format::Xpilot, Some(Target::XpilotNg)))
}

fn lint_polygons(options: &[(&str, &str)], body: &str) -> String {
    summarize_document(&parse_for_target(build_map_with_options(options, body), Format::Xp2, None))
}

#[test]
fn each_fixture_has_its_finding_on_the_line_of_the_cause() {
    let cases: [(&str, &[&str]); 8] = [
        ("duel", &[]),
        ("gravity-stronger-than-thrust", &["3 error excessive-gravity"]),
        ("no-fuel", &["2 error missing-fuel"]),
        ("base-faces-treasure", &["39 warning base-facing-treasure"]),
        ("wormhole-exit-in-sealed-cell", &["38 warning wormhole-trap"]),
        ("only-target-sealed", &["38 warning unreachable-objective"]),
        ("cannon-aimed-at-base", &["37 info spawn-under-fire"]),
        ("fuel-buried", &["39 info unreachable-object"]),
    ];
    for (name, expected) in cases {
        let document = parse_for_target(read_fixture(&format!("gameplay/{name}.xp")), Format::Xpilot, None);
        let mut actual = Vec::new();
        for finding in lint(&document, &select_rules(&RULE_NAMES)).unwrap() {
            let line = document.text().find_line_index(finding.span.start) + 1;
            actual.push(format!("{line} {} {}", finding.severity, finding.rule.name));
        }
        assert_eq!(actual, expected, "{name}");
    }
}

#[test]
fn gravity_is_compared_with_the_loaded_and_the_empty_ship() {
    for (options, expected) in [
        ("gravity: -2.19\n", CLEAN),
        ("gravity: -2.2\n", "warning excessive-gravity"),
        ("gravity: 2.74\n", "warning excessive-gravity"),
        ("gravity: -2.75\n", "error excessive-gravity"),
        ("shipMass: 400\n", "error excessive-gravity"),
        ("gravity: -3\nshipMass: 10\n", CLEAN),
        ("gravity: -3\ninitialAfterburners: 2\n", CLEAN),
        ("gravity: -3\ninitialAfterburners: 2\nmaxAfterburners: 0\n", "error excessive-gravity"),
        ("gravity: -8.7\ninitialEmergencyThrusts: 1\n", CLEAN),
        ("gravity: -11\ninitialEmergencyThrusts: 1\n", "error excessive-gravity"),
        ("gravity: -1.6\ninitialFuel: 10000\n", CLEAN),
    ] {
        assert_eq!(lint_grid(options, &OPEN_ROWS), expected, "{options}");
    }
}

#[test]
fn ng_ships_are_lighter_and_their_afterburners_are_scaled() {
    assert_eq!(lint_ng_grid("gravity: -2.5\n", &OPEN_ROWS), CLEAN);
    assert_eq!(lint_ng_grid("gravity: -5\ninitialAfterburners: 1\nafterburnerPowerMult: 2\n", &OPEN_ROWS), CLEAN);
    assert_eq!(lint_polygons(&[("gravity", "-5"), ("afterburnerPowerMult", "2")], ""), "error excessive-gravity");
}

#[test]
fn ships_need_initial_fuel_or_a_station() {
    assert_eq!(lint_grid("maxFuel: 0\n", &OPEN_ROWS), "error missing-fuel");
    assert_eq!(lint_ng_grid("initialFuel: 0\n", &OPEN_ROWS), "warning missing-fuel");
    assert_eq!(lint_grid("initialFuel: 1\n", &OPEN_ROWS), CLEAN);
    assert_eq!(lint_grid("initialFuel: 0\n", &["xxxxx", "x_ _x", "xx#xx"]), CLEAN);
    assert_eq!(lint_polygons(&[("initialFuel", "0")], ""), "warning missing-fuel");
    assert_eq!(lint_polygons(&[("initialFuel", "0")], "<Fuel x=\"9000\" y=\"6400\"/>"), CLEAN);
    // A polygon map does not apply the cap.
    assert_eq!(lint_polygons(&[("maxFuel", "0")], ""), CLEAN);
}

#[test]
fn a_tainted_option_skips_the_checks_that_read_it() {
    let source = build_grid_map("gravity: -3\nshipMas: 10\n", &OPEN_ROWS);
    let settings = select_rules(&["excessive-gravity", "unknown-option"]);
    let findings = lint(&parse_for_target(source, Format::Xpilot, None), &settings).unwrap();
    assert_eq!(findings.iter().map(|finding| finding.rule.name).collect::<Vec<_>>(), ["unknown-option"]);
}

#[test]
fn only_a_treasure_in_the_block_ahead_of_a_base_is_reported() {
    const REPORTED: &str = "warning base-facing-treasure";
    let above = ["   ", " ^ ", " _ ", "   "];
    assert_eq!(lint_grid("", &above), REPORTED);
    assert_eq!(lint_grid("", &["   ", "$_*", "   "]), CLEAN);
    assert_eq!(lint_grid("", &[" * ", " _$", "   "]), CLEAN);
    assert_eq!(lint_grid("", &[" * ", "   ", " _ "]), CLEAN);
    assert_eq!(lint_grid("gravity: 0.1\n", &above), CLEAN);
    assert_eq!(lint_grid("gravityAngle: 0\n", &["   ", " _*", "   "]), REPORTED);
    assert_eq!(lint_grid("edgeWrap: yes\n", &[" _ ", "   ", " * "]), REPORTED);
    assert_eq!(lint_ng_grid("", &above), REPORTED);
    assert_eq!(lint_ng_grid("treasureCollisionKills: no\n", &above), CLEAN);

    let build_ball_area = |y: i64| format!("<BallArea>{}</BallArea>", build_square([5400, y], 2000));
    assert_eq!(lint_polygons(&[], &build_ball_area(7600)), REPORTED);
    assert_eq!(lint_polygons(&[], &build_ball_area(9700)), CLEAN);
}

#[test]
fn a_wormhole_exit_is_a_trap_only_if_another_exit_is_not() {
    const REPORTED: &str = "warning wormhole-trap";
    for (row, expected) in [
        ("_ @ @x)", REPORTED),
        ("_ ( )x)x)", REPORTED),
        ("_ @ @x) (", CLEAN),
        ("_ @ @x@", CLEAN),
        ("_ @ @x) _", CLEAN),
        ("_ @ @!)", CLEAN),
        ("_ (x)x)", CLEAN),
        ("_ )x(x)", CLEAN),
    ] {
        assert_eq!(lint_grid("", &[row]), expected, "{row}");
    }
    assert_eq!(lint_grid("initialPhasings: 1\n", &["_ @ @x)"]), CLEAN);
}

#[test]
fn a_team_needs_one_reachable_target() {
    const REPORTED: &str = "warning unreachable-objective";
    for (row, expected) in [
        ("!1   2x!", REPORTED),
        ("!1   2a!", REPORTED),
        ("!1   2x!!", REPORTED),
        ("!1  !2x!", CLEAN),
        ("!1   2f!", CLEAN),
        ("!1 @ 2x!@", CLEAN),
        ("!1   2", CLEAN),
    ] {
        assert_eq!(lint_grid(TEAM_PLAY, &[row]), expected, "{row}");
    }
    assert_eq!(lint_grid("", &["!1   2x!"]), CLEAN);
}

#[test]
fn a_polygon_target_can_be_hit_at_the_surface_of_a_wall_or_through_a_slit() {
    let lint_target = |walls: &str, x: i64| {
        let body = format!("{walls}<Target team=\"1\">{}</Target>", build_square([x, 44000], 2000));
        lint_polygons(&[("teamPlay", "yes")], &body)
    };
    let rock = build_square([32000, 32000], 25600);
    assert_eq!(lint_target(&rock, 44000), "warning unreachable-objective");
    assert_eq!(lint_target(&rock, 32000), CLEAN);

    let build_room = |slit_width: i64| {
        build_square([38000, 42000], 5000)
            + &build_square([47000, 42000], 5000)
            + &build_square([42000, 36000], 6000)
            + &build_square([42000, 47000 + slit_width], 6000)
    };
    assert_eq!(lint_target(&build_room(0), 44000), "warning unreachable-objective");
    assert_eq!(lint_target(&build_room(640), 44000), CLEAN);
}

#[test]
fn a_closed_room_with_several_defects_is_one_finding() {
    assert_eq!(lint_grid(TEAM_PLAY, &["* 1     2xxx * ! #", "         xxx      "]), "error unreachable-objective");
}

#[test]
fn a_cannon_must_point_at_the_base_from_within_three_blocks() {
    const REPORTED: &str = "info spawn-under-fire";
    for (row, expected) in [
        ("f_", REPORTED),
        ("f b_", REPORTED),
        ("_  d", REPORTED),
        ("f   _", CLEAN),
        ("d _", CLEAN),
        ("r _", CLEAN),
        ("fx_", CLEAN),
        ("f#_", CLEAN),
        ("f!_", CLEAN),
        ("_    f", CLEAN),
    ] {
        assert_eq!(lint_grid("", &[row]), expected, "{row}");
    }
    assert_eq!(lint_grid("", &["f  ", "  _"]), CLEAN);
    assert_eq!(lint_grid("edgeWrap: yes\n", &["_    f"]), REPORTED);
    assert_eq!(lint_grid(TEAM_PLAY, &["f 1     2"]), REPORTED);
    assert_eq!(lint_grid("teamPlay: yes\nteamCannons: yes\n", &["f 1     2"]), CLEAN);
    assert_eq!(lint_grid("teamPlay: yes\nteamCannons: yes\n", &["2f  1"]), REPORTED);
}

#[test]
fn a_polygon_cannon_needs_a_clear_line_to_the_base() {
    let build_cannon = |x: i64, attributes: &str| format!("<Cannon x=\"{x}\" y=\"6400\" {attributes}/>");
    let aimed_cannon = build_cannon(12000, "dir=\"64\" team=\"1\"");
    assert_eq!(lint_polygons(&[], &aimed_cannon), "info spawn-under-fire");
    assert_eq!(lint_polygons(&[("teamPlay", "yes")], &aimed_cannon), CLEAN);
    assert_eq!(lint_polygons(&[], &build_cannon(14000, "dir=\"64\"")), CLEAN);
    assert_eq!(lint_polygons(&[], &build_cannon(12000, "dir=\"56\"")), CLEAN);
    assert_eq!(lint_polygons(&[], &(build_square([8000, 5400], 2000) + &aimed_cannon)), CLEAN);
    assert_eq!(lint_polygons(&[], &(build_square([11000, 5400], 2000) + &aimed_cannon)), CLEAN);
}

#[test]
fn up_to_three_fuel_stations_out_of_range_are_reported() {
    const REPORTED: &str = "info unreachable-object";
    for (row, expected) in
        [("_ xxx#", REPORTED), ("_ xxx###", REPORTED), ("_ xxx #", REPORTED), ("_ xx#", CLEAN), ("_ xxx####", CLEAN)]
    {
        assert_eq!(lint_grid("", &[row]), expected, "{row}");
    }
    assert_eq!(lint_grid("", &["_ xxx", "xxxx#"]), CLEAN);
    assert_eq!(lint_grid("", &["_ xxx", "xxxxx", "xxxx#"]), REPORTED);
    assert_eq!(lint_grid("edgeWrap: yes\n", &["_ xxx#x"]), CLEAN);
    assert_eq!(lint_grid("extraBorder: yes\n", &["_ xxx#"]), REPORTED);

    let rock = build_square([32000, 32000], 25600);
    let build_station = |x: i64| format!("<Fuel x=\"{x}\" y=\"44800\"/>");
    assert_eq!(lint_polygons(&[], &(rock.clone() + &build_station(44800))), REPORTED);
    assert_eq!(lint_polygons(&[], &(rock.clone() + &build_station(37000))), CLEAN);
    assert_eq!(
        lint_polygons(&[], &(rock + &build_clockwise_square([42000, 42000], 5600) + &build_station(44800))),
        REPORTED
    );
}
