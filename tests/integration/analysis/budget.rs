//! The work budget of the analysis.

use super::checked_map::{ARENA, check_level};

#[test]
fn sixteen_thousand_ordinary_walls_are_checked() {
    let format_wall = |index: i32| {
        let (x, y) = (index % 128 * 300, index / 128 * 300);
        format!("BarrierMaker 50 {x} {y} {} {}\n", x + 150, y + index % 7 * 25)
    };
    let walls: String = (0..16_000).map(format_wall).collect();
    let frame = "BarrierMaker 50 -500 -500 39000 -500 39000 39000 -500 39000 -500 -500\n";
    assert_eq!(
        check_level("CTFGameType", &format!("{frame}{walls}Spawn -1 -200 -200\nFlagItem 0 50000 0\n")).list_rules(),
        ["unreachable-objective"]
    );
}

#[test]
fn an_exhausted_budget_is_one_info() {
    let intersecting_walls: String =
        (0..20_000).map(|index| format!("BarrierMaker 50 {index} -9000 -{index} 9000\n")).collect();
    for walls in [
        &intersecting_walls,
        "BarrierMaker 50 0 0 1e30 0\n",
        "BarrierMaker 50 0 0 0 -1e9\n",
        "PolyWall 0 0 3e38 0 0 3e38\n",
    ] {
        let checked = check_level("GameType", &format!("{ARENA}{walls}Spawn -1 500 500\n"));
        assert_eq!(
            (checked.get_single_finding().rule.name, checked.get_single_finding().severity.name()),
            ("unchecked-playability", "info")
        );
    }
}

#[test]
fn a_distant_object_does_not_exhaust_the_budget() {
    let checked = check_level(
        "NexusGameType",
        &format!("{ARENA}Spawn -1 0 0\nNexusZone 1e30 0 2e30 0 1e30 1e30\nRepairItem -3e38 3e38\n"),
    );
    assert_eq!(checked.list_rules(), ["unreachable-objective"]);
}
