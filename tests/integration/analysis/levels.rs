//! Reachability in levels.

use super::checked_map::{ARENA, CheckedMap, check_level};

const SPAWNS: &str = "Spawn 0 -800 0\nSpawn 1 -600 0\n";
/// A wall that isolates the region where x > 500.
const DIVIDER: &str = "BarrierMaker 50 500 -1000 500 1000\n";
const ZONE_BEYOND: &str = "700 -100 900 -100 900 100 700 100";

fn check_divided_level(game_type: &str, objects: &str) -> CheckedMap {
    check_level(game_type, &format!("{ARENA}{DIVIDER}{SPAWNS}{objects}\n"))
}

#[test]
fn each_game_type_has_its_own_objectives() {
    let format_goal = |team| format!("GoalZone {team} {ZONE_BEYOND}");
    for (game_type, object, subject, objective) in [
        ("CTFGameType", "FlagItem 1 800 0".into(), "no team can", "Red's flag"),
        ("HTFGameType", "FlagItem 1 800 0".into(), "Red cannot", "Red's flag"),
        ("RetrieveGameType", format_goal(0), "Blue cannot", "Blue's goal zone"),
        ("ZoneControlGameType", format_goal(-1), "no team can", "the goal zone"),
        ("SoccerGameType", format_goal(0), "Red cannot", "Blue's goal zone"),
        ("SoccerGameType", "SoccerBallItem 800 0".into(), "no team can", "the ball"),
        ("NexusGameType", format!("NexusZone {ZONE_BEYOND}"), "no team can", "the nexus"),
        ("CoreGameType", "CoreItem 0 40 800 0".into(), "Red cannot", "Blue's core"),
    ] {
        let expected = format!(
            "error[unreachable-objective]: {subject} fly to {objective} at (800, 0): walls close every way there"
        );
        assert_eq!(check_divided_level(game_type, &object).format_findings(), [expected]);
        check_divided_level("GameType", &object).assert_no_findings();
    }
}

#[test]
fn a_zone_is_reachable_at_any_point_and_with_either_winding() {
    check_divided_level("NexusGameType", "NexusZone 400 0 900 0 900 100 400 100").assert_no_findings();
    check_divided_level("NexusGameType", "NexusZone 400 100 900 100 900 0 400 0").assert_no_findings();
    assert_eq!(
        check_divided_level("NexusGameType", "NexusZone 480 0 900 0 900 100 480 100").list_rules(),
        ["unreachable-objective"]
    );
}

#[test]
fn teleporters_are_directed_and_can_be_chained() {
    check_divided_level("CTFGameType", "FlagItem 0 800 0\nTeleporter 0 0 800 500").assert_no_findings();
    assert_eq!(
        check_divided_level("CTFGameType", "FlagItem 0 800 0\nTeleporter 800 500 0 0").list_rules(),
        ["unreachable-objective"]
    );
    let far = "BarrierMaker 50 500 0 1000 0\nFlagItem 0 800 -500\nTeleporter 0 0 700 300\n";
    assert_eq!(check_divided_level("CTFGameType", far).list_rules(), ["unreachable-objective"]);
    check_divided_level("CTFGameType", &format!("{far}Teleporter 800 800 700 -300")).assert_no_findings();
}

#[test]
fn destructible_walls_and_force_fields_are_open() {
    let flag = format!("{SPAWNS}FlagItem 0 800 0\n");
    check_level("CTFGameType", &format!("{ARENA}BarrierMaker D 50 500 -1000 500 1000\n{flag}")).assert_no_findings();
    check_level(
        "CTFGameType",
        &format!("{ARENA}BarrierMaker 50 500 -1000 500 700\nForceFieldProjector -2 500 710\n{flag}"),
    )
    .assert_no_findings();
}

#[test]
fn an_impassable_route_names_its_widest_gap_and_the_walls() {
    let walls =
        ["BarrierMaker 50 500 -1000 500 -30", "BarrierMaker 50 500 0 500 600", "BarrierMaker 50 500 645 500 1000"];
    let checked = check_level("CTFGameType", &format!("{ARENA}{}\n{SPAWNS}FlagItem 0 800 0\n", walls.join("\n")));
    let message = &checked.get_single_finding().message;
    assert!(message.ends_with(", 623) is 45 units wide and a ship needs 48"), "{message}");
    assert_eq!(checked.list_label_texts(), walls[1..]);
}

#[test]
fn an_isolated_team_is_reported_once() {
    let checked =
        check_level("RabbitGameType", &format!("{ARENA}{DIVIDER}Spawn 0 0 0\nSpawn 1 800 0\nFlagItem -1 0 500\n"));
    assert!(checked.get_single_finding().message.starts_with("Red cannot fly to the flag"));
}

#[test]
fn a_spawn_is_sealed_unless_it_has_an_exit() {
    let checked = check_divided_level("GameType", "Spawn 1 800 0");
    assert_eq!(
        (checked.get_single_finding().rule.name, checked.get_text(checked.get_single_finding().span)),
        ("sealed-spawn", "Spawn 1 800 0")
    );
    check_divided_level("GameType", "Spawn 1 800 0\nTeleporter 800 500 0 0").assert_no_findings();
    check_divided_level("GameType", "Spawn -2 800 0").assert_no_findings();
}

#[test]
fn a_spawn_against_a_wall_stays_on_its_own_side() {
    let check_thin_wall =
        |spawn| check_level("GameType", &format!("{ARENA}BarrierMaker 1 500 -1000 500 1000\n{SPAWNS}{spawn}\n"));
    check_thin_wall("Spawn 0 499 974").assert_no_findings();
    assert_eq!(check_thin_wall("Spawn 0 501 974").list_rules(), ["sealed-spawn"]);
}

#[test]
fn a_spawn_between_close_walls_has_no_clearance() {
    let checked = check_divided_level("GameType", "BarrierMaker 50 420 -300 420 300\nSpawn 0 460 0");
    assert!(checked.get_single_finding().message.ends_with("no room to move"));
}

#[test]
fn an_object_in_a_wall_has_only_that_finding() {
    for (object, expected) in [
        ("Spawn 0 500 0", "warning[spawn-in-wall]: Blue's spawn at (500, 0) is inside a wall, so ships appear in it"),
        ("Teleporter 0 0 500 0", "warning[spawn-in-wall]: the teleporter exit at (500, 0) is inside a wall"),
        ("RepairItem 500 0", "warning[spawn-in-wall]: the RepairItem at (500, 0) is inside a wall, where no ship"),
        ("EnergyItem 480 0", "info[spawn-in-wall]: the EnergyItem at (480, 0) is inside a wall, though ships can"),
        ("FlagItem 1 500 0", "error[spawn-in-wall]: Red's flag at (500, 0) is inside a wall, where no ship"),
    ] {
        let checked = check_divided_level("CTFGameType", object);
        assert_eq!(checked.list_label_texts(), [DIVIDER.trim()]);
        assert!(checked.format_findings()[0].starts_with(expected), "{:?}", checked.format_findings());
    }
}

#[test]
fn the_concavity_of_a_wall_is_free_space() {
    let concave_wall = "PolyWall -300 -300 300 -300 300 300 100 300 100 -100 -100 -100 -100 300 -300 300\n";
    check_divided_level("GameType", &format!("{concave_wall}Spawn 0 -90 -90")).assert_no_findings();
    assert_eq!(
        check_divided_level("GameType", &format!("{concave_wall}Spawn 0 200 -100")).list_rules(),
        ["spawn-in-wall"]
    );
}

#[test]
fn a_destructible_wall_may_hide_a_pickup_but_not_a_spawn() {
    check_divided_level("GameType", "BarrierMaker D 100 0 -100 0 100\nRepairItem 0 0").assert_no_findings();
    assert_eq!(
        check_divided_level("GameType", "BarrierMaker D 100 0 -100 0 100\nSpawn 0 0 0").list_rules(),
        ["spawn-in-wall"]
    );
}

#[test]
fn no_defect_is_reported_if_reachability_is_indeterminate() {
    assert_eq!(
        check_divided_level("CTFGameType", "FlagItem 0 800 0\nScript maze").list_rules(),
        ["unchecked-playability"]
    );
    check_divided_level("CTFGameType", "FlagItem 0 800 0\nTeleporter 0 0 800").assert_no_findings();
    check_divided_level("CTFGameType", "FlagItem 0 800 1O0").assert_no_findings();
    let scripted = check_level("GameType", &format!("BarrierMaker 50 0 0 100 0\n{SPAWNS}Script maze\n"));
    assert_eq!(scripted.list_rules(), ["unchecked-playability"]);
}

#[test]
fn each_team_has_its_own_overlay() {
    let checked = check_level(
        "GameType",
        &format!("{ARENA}{DIVIDER}PolyWall 0 0 200 0 200 200 0 200\nSpawn 0 -500 0\nSpawn 1 800 0\n"),
    );
    let (blue, red) = (checked.build_overlay_predicate(Some(0)), checked.build_overlay_predicate(Some(1)));
    assert!(blue(-900.0, 900.0) && blue(449.0, 0.0) && blue(219.0, 219.0) && red(800.0, 500.0));
    assert!(!blue(453.0, 0.0) && !blue(100.0, 100.0) && !blue(215.0, 215.0) && !blue(800.0, 0.0) && !red(0.0, 500.0));
}
