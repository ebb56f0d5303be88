//! `arena-leak` in levels.

use maplint_formats::geometry::{Point, intersect_segments};

use super::checked_map::{ARENA, CheckedMap, check_level};

const THREE_SIDES: &str = "BarrierMaker 50 1000 -1000 -1000 -1000 -1000 1000 1000 1000\n";

fn check_bitmatch(body: &str) -> CheckedMap {
    check_level("GameType", &format!("{body}\nSpawn 0 -800 0\nSpawn 1 -600 0\n"))
}

fn list_gap_widths(checked: &CheckedMap) -> Vec<&str> {
    let mut widths: Vec<&str> =
        checked.findings.iter().map(|finding| finding.message.rsplit(" is ").next().unwrap()).collect();
    widths.sort();
    widths
}

#[test]
fn a_leak_labels_both_walls_and_has_an_escape_path() {
    let (upper, lower) = ("BarrierMaker 50 1000 -1000 1000 300", "BarrierMaker 50 1000 400 1000 1000");
    let checked = check_bitmatch(&format!("{THREE_SIDES}{upper}\n{lower}"));
    let finding = checked.get_single_finding();
    assert!(finding.message.ends_with(", 350) is 100 units wide"), "{}", finding.message);
    assert_eq!(checked.get_text(finding.span), upper);
    assert_eq!(checked.list_label_texts(), [lower, "Spawn 0 -800 0"]);
    let hole = (Point::new(1000.0, 323.0), Point::new(1000.0, 377.0));
    assert!(finding.scene_path.windows(2).any(|segment| intersect_segments((segment[0], segment[1]), hole).is_some()));
    assert!(finding.scene_path.len() < 12, "{:?}", finding.scene_path);
}

#[test]
fn each_hole_is_reported_once() {
    let right =
        "BarrierMaker 50 1000 -1000 1000 -600\nBarrierMaker 50 1000 -400 1000 300\nBarrierMaker 50 1000 400 1000 1000";
    assert_eq!(
        list_gap_widths(&check_bitmatch(&format!("{THREE_SIDES}{right}"))),
        ["100 units wide", "200 units wide"]
    );
}

#[test]
fn the_hole_is_neither_an_inner_door_nor_a_gap_outside() {
    let right = "BarrierMaker 50 1000 -1000 1000 -150\nBarrierMaker 50 1000 150 1000 1000\n";
    let inner_door = "BarrierMaker 50 -400 -1000 -400 900\n";
    let rock = "PolyWall 1250 -600 1400 -600 1400 600 1250 600\n";
    for extra in [inner_door, rock] {
        assert_eq!(
            list_gap_widths(&check_bitmatch(&format!("{THREE_SIDES}{right}{extra}"))),
            ["300 units wide"],
            "{extra}"
        );
    }
}

#[test]
fn many_holes_are_one_finding_about_the_widest() {
    let segments = [(-1000, -800), (-700, -500), (-300, 0), (100, 400), (500, 1000)];
    let right = segments.map(|(from, to)| format!("BarrierMaker 50 1000 {from} 1000 {to}\n")).concat();
    assert_eq!(
        list_gap_widths(&check_bitmatch(&format!("{THREE_SIDES}{right}"))),
        ["200 units wide (and 3 more like it)"]
    );
}

#[test]
fn a_missing_side_is_a_hole() {
    assert_eq!(list_gap_widths(&check_bitmatch(THREE_SIDES)), ["1950 units wide"]);
}

#[test]
fn scattered_walls_are_not_an_arena_with_holes() {
    let pillars = [(-1000, -300), (-1000, 300), (-400, -300), (-400, 300)]
        .map(|(x, y)| format!("BarrierMaker 40 {x} {y} {} {y}", x + 40));
    assert_eq!(
        check_bitmatch(&pillars.join("\n")).format_findings(),
        ["warning[arena-leak]: the walls do not enclose Blue's spawn at (-800, 0), \
            so ships can fly away for ever (and 1 more like it)"]
    );
}

#[test]
fn a_spawn_or_teleporter_exit_outside_the_arena_is_one_finding() {
    for line in ["Spawn 1 5000 0", "Spawn 1 1060 0", "Teleporter 0 0 1200 0"] {
        let checked = check_level("CTFGameType", &format!("{ARENA}FlagItem 0 0 500\nSpawn 0 0 -500\n{line}\n"));
        assert_eq!(checked.get_text(checked.get_single_finding().span), line);
        assert!(checked.get_single_finding().message.contains("is outside the arena"));
    }
    check_bitmatch(&format!("{ARENA}Teleporter 2000 0 3000 0")).assert_no_findings();
}

#[test]
fn no_walls_or_only_a_destructible_one_is_an_info() {
    assert_eq!(
        check_bitmatch("").format_findings(),
        ["info[arena-leak]: the level has no walls, so ships can fly away for ever"]
    );
    let checked = check_bitmatch(&format!("{THREE_SIDES}BarrierMaker D 50 1000 -1000 1000 1000"));
    assert_eq!(checked.get_single_finding().severity.name(), "info");
}
