//! The gameplay rules for levels: each defect with its line and severity, and the near misses of each condition.

use maplint_formats::Format;
use maplint_rules::Finding;
use maplint_test_support::{lint_document, parse_document, read_fixture};

/// The rules that compare teams with each other. A one-sided edit of a symmetric level may trigger them.
const BALANCE_RULES: [&str; 2] = ["broken-symmetry", "unbalanced-teams"];

/// Ten lines without findings. The inner faces of the border are at x = ±1475 and y = ±975.
const CTF_ARENA: &str = "LevelFormat 2\nCTFGameType 10 3\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
    BarrierMaker 50 -1500 -1000 1500 -1000 1500 1000 -1500 1000 -1500 -1000\n\
    LoadoutZone -1 -100 800 100 800 100 900 -100 900\n\
    Spawn 0 -1300 300\nSpawn 1 1300 300\nFlagItem 0 -1400 800\nFlagItem 1 1400 800\n";

/// A closed room around (0, 0), whose inner faces are at ±190.
const ROOM: &str = "BarrierMaker 20 -200 -200 200 -200 200 200 -200 200 -200 -200";

fn lint_level(source: &str) -> Vec<Finding> {
    let mut findings = lint_document(&parse_document(source, Format::Bitfighter));
    findings.retain(|finding| !BALANCE_RULES.contains(&finding.rule.name));
    findings
}

fn compute_line_number(source: &str, offset: usize) -> usize {
    source[..offset].matches('\n').count() + 1
}

/// Asserts that the findings of `source`, formatted as `line severity rule` and joined by commas, are `expected`.
#[track_caller]
fn assert_findings(source: &str, expected: &str) {
    let format_finding = |finding: &Finding| {
        format!("{} {} {}", compute_line_number(source, finding.span.start), finding.severity, finding.rule.name)
    };
    let actual: Vec<String> = lint_level(source).iter().map(format_finding).collect();
    assert_eq!(actual.join(", "), expected, "{source}");
}

/// Calls [`assert_findings`] for [`CTF_ARENA`] followed by `lines`, which start on line 11.
#[track_caller]
fn assert_arena_findings(lines: &str, expected: &str) {
    assert_findings(&format!("{CTF_ARENA}{lines}\n"), expected);
}

fn read_level(name: &str) -> String {
    String::from_utf8(read_fixture(&format!("gameplay/{name}.level"))).unwrap()
}

#[test]
fn each_fixture_has_one_finding_on_the_line_of_its_cause() {
    for (name, expected) in [
        ("pinwheel", ""),
        ("spawn-under-enemy-turret", "27 warning spawn-under-fire"),
        ("turret-of-wrong-team", "58 warning spawn-under-fire"),
        ("spawn-on-enemy-flag", "17 warning spawn-at-enemy-flag"),
        ("goal-gap-too-narrow-for-ball", "13 error unreachable-objective"),
        ("speed-zone-in-wall", "23 warning unreachable-object"),
        ("teleporter-entrance-in-wall", "58 warning unreachable-object"),
        ("teleporter-entrance-outside-arena", "58 warning unreachable-object"),
        ("pickup-outside-arena", "22 warning unreachable-object"),
        ("pickup-in-sealed-room", "59 warning unreachable-object"),
        ("loadout-zone-outside-arena", "19 warning missing-loadout-zone"),
        ("loadout-zone-in-wall", "19 warning missing-loadout-zone"),
        ("turret-outside-arena", "20 warning harmless-defense"),
        ("enemy-force-field-at-only-door", "21 warning confining-beam"),
        ("same-team-colour", "7 warning same-team-color"),
        ("engineer-without-resource", "10 warning missing-resource-item"),
        ("spawn-on-mine", "17 info stacked-objects"),
        ("spawn-on-teleporter", "17 info stacked-objects"),
        ("max-players-below-team-count", "11 info team-count"),
    ] {
        assert_findings(&read_level(name), expected);
    }
}

#[test]
fn findings_give_the_measurement_and_label_the_counterparts() {
    for (name, expected_text, expected_lines) in [
        ("spawn-under-enemy-turret", "109 units away", &[20][..]),
        ("turret-of-wrong-team", "278 units away", &[16, 17]),
        ("spawn-on-enemy-flag", "10 units from Blue's flag", &[18]),
        ("goal-gap-too-narrow-for-ball", "54 units wide and the ball needs 60", &[7, 8, 14]),
        ("speed-zone-in-wall", "inside a wall", &[15]),
        ("enemy-force-field-at-only-door", "Blue to 8%", &[16, 17]),
        ("same-team-colour", "same color as team Blue", &[6]),
    ] {
        let source = read_level(name);
        let finding = &lint_level(&source)[0];
        assert!(finding.message.contains(expected_text), "{}", finding.message);
        let lines: Vec<usize> =
            finding.labels.iter().map(|label| compute_line_number(&source, label.span.start)).collect();
        assert_eq!(lines, expected_lines, "{name}");
    }
}

#[test]
fn a_script_or_tainted_terrain_skips_the_geometric_checks() {
    for name in [
        "turret-of-wrong-team",
        "spawn-on-enemy-flag",
        "goal-gap-too-narrow-for-ball",
        "pickup-outside-arena",
        "loadout-zone-in-wall",
        "turret-outside-arena",
        "enemy-force-field-at-only-door",
    ] {
        let source = read_level(name).trim_end().to_owned();
        let line = source.lines().count() + 1;
        assert_findings(&format!("{source}\nScript maze\n"), &format!("{line} info unchecked-playability"));
        assert_findings(&format!("{source}\nBarierMaker 9 0 0 9 0\n"), &format!("{line} error unknown-directive"));
    }
}

#[test]
fn a_turret_covers_a_spawn_only_within_its_range() {
    // The turret aims from (0, -959).
    for (weapon, covered_y, safe_y) in
        [("", -160, -158), ("Burst", -460, -458), ("Triple", -493, -491), ("Seeker", -160, -158)]
    {
        let turret = format!("Turret -2 0 -970 0 {weapon}");
        assert_arena_findings(&format!("{turret}\nSpawn 1 0 {covered_y}"), "12 warning spawn-under-fire");
        assert_arena_findings(&format!("{turret}\nSpawn 1 0 {safe_y}"), "");
    }
}

#[test]
fn a_diagonal_turret_covers_only_the_front_of_its_search_box() {
    let turret = "BarrierMaker 20 -60 60 60 -60\nTurret -2 12 12";
    assert_arena_findings(&format!("{turret}\nSpawn 1 550 0"), "13 warning spawn-under-fire");
    assert_arena_findings(&format!("{turret}\nSpawn 1 620 0"), "");
    assert_arena_findings(&format!("{turret}\nSpawn 1 -400 300"), "");
}

#[test]
fn a_turret_attacks_only_the_spawns_of_other_teams() {
    assert_arena_findings("Turret 0 0 -970\nSpawn 0 0 -600", "");
    assert_arena_findings("Turret 0 0 -970\nSpawn -1 0 -600", "12 warning spawn-under-fire");
    assert_arena_findings("Turret -1 0 -970\nSpawn 0 0 -600", "11 info harmless-defense");
    assert_arena_findings("Turret 5 0 -970\nSpawn 0 0 -600", "11 error undefined-team");
    assert_arena_findings("Turret -2 0 -700\nSpawn 0 200 -700", "11 warning unmounted-defense");
}

#[test]
fn a_wall_or_an_active_beam_shields_a_spawn() {
    let exposed = "Turret -2 0 -970\nSpawn 1 0 -500";
    assert_arena_findings(&format!("{exposed}\nBarrierMaker 2 -5 -700 5 -700"), "");
    assert_arena_findings(&format!("{exposed}\nBarrierMaker 2 5 -700 15 -700"), "12 warning spawn-under-fire");
    let posts = "BarrierMaker 20 -200 -750 -200 -650\nBarrierMaker 20 200 -750 200 -650";
    assert_arena_findings(&format!("{exposed}\n{posts}\nForceFieldProjector 1 -185 -700"), "");
    assert_arena_findings(
        &format!("{exposed}\n{posts}\nForceFieldProjector -1 -185 -700"),
        "12 warning spawn-under-fire, 15 info harmless-defense",
    );
}

#[test]
fn a_single_line_of_fire_is_reported_on_the_object_farther_from_its_team() {
    assert_arena_findings("Turret 1 -1470 300", "11 warning spawn-under-fire");
    assert_arena_findings("Turret 0 -1470 300\nSpawn 1 -1100 300", "12 warning spawn-under-fire");
}

#[test]
fn a_spawn_is_at_a_flag_only_if_it_is_near_visible_and_of_another_team() {
    assert_arena_findings("Spawn 1 -1301 800", "11 warning spawn-at-enemy-flag");
    assert_arena_findings("Turret 0 -1470 600\nSpawn 1 -1301 800", "12 warning spawn-at-enemy-flag");
    for lines in [
        "Spawn 1 -1299 800",
        "Spawn 0 -1390 800",
        "Spawn -1 -1390 800",
        "Spawn 1 -1310 800\nBarrierMaker 10 -1355 750 -1355 850",
    ] {
        assert_arena_findings(lines, "");
    }
}

#[test]
fn the_ball_needs_a_gap_of_60_and_cannot_use_teleporters() {
    let narrow = read_level("goal-gap-too-narrow-for-ball");
    let expected = "13 error unreachable-objective";
    assert_findings(&narrow.replace("27.0", "29"), expected);
    assert_findings(&narrow.replace("27.0", "30"), "");
    assert_findings(&format!("{narrow}Teleporter 900 400 1250 400\n"), expected);
    assert_findings(&format!("{narrow}FlagSpawn -1 1200 500 0\n"), "");
    assert_findings(&format!("{narrow}GoalZone 1 800 500 900 500 900 600\n"), "13 warning unreachable-objective");
    // A gap that stops ships too is reported once.
    assert_findings(&narrow.replace("27.0", "20"), expected);
}

#[test]
fn a_ship_touches_objects_through_a_thin_wall() {
    // The center of a ship gets to x = 1451, and the outer face of the border is at x = 1502.
    let arena = CTF_ARENA.replace("BarrierMaker 50", "BarrierMaker 4").replace("1500", "1477");
    for (touchable, untouchable) in [
        ("RepairItem 1491 0", "RepairItem 1496 0"),
        ("ResourceItem 1493 0", "ResourceItem 1498 0"),
        ("Teleporter 1500 0 0 0", "Teleporter 1505 0 0 0"),
        ("SpeedZone 1560 0 1500 0", "SpeedZone 1560 0 1600 0"),
    ] {
        assert_findings(&format!("{arena}{touchable}\n"), "");
        assert_findings(&format!("{arena}{untouchable}\n"), "11 warning unreachable-object");
    }
}

#[test]
fn a_room_is_reachable_through_a_teleporter_or_a_gap_of_48() {
    assert_arena_findings(&format!("{ROOM}\nEnergyItem 0 0\nTeleporter 0 500 100 100"), "");
    for (half_width, expected) in [(24, ""), (20, "12 warning unreachable-object")] {
        let room = format!("BarrierMaker 20 200 {half_width} 200 200 -200 200 -200 -200 200 -200 200 -{half_width}");
        assert_arena_findings(&format!("{room}\nEnergyItem 0 0"), expected);
    }
}

#[test]
fn an_entrance_near_an_exit_is_not_reported() {
    assert_arena_findings("Teleporter 0 -500 1430 0\nTeleporter 1525 0 0 500", "");
    assert_arena_findings("Teleporter 0 -500 1415 0\nTeleporter 1525 0 0 500", "12 warning unreachable-object");
}

#[test]
fn one_closed_room_is_one_finding() {
    let contents = format!("{ROOM}\nEnergyItem 0 0\nRepairItem 0 100\nTurret -2 -185 0");
    assert_arena_findings(&contents, "12 warning unreachable-object");
    assert_arena_findings(&format!("{contents}\nTeleporter 2000 0 100 0"), "15 warning unreachable-object");
    let flag_in_room = CTF_ARENA.replace("FlagItem 1 1400 800", "FlagItem 1 100 -100");
    assert_findings(&format!("{flag_in_room}{contents}\n"), "10 error unreachable-objective");
    assert_arena_findings("RepairItem 0 -1000", "11 warning spawn-in-wall");
}

#[test]
fn one_reachable_loadout_zone_is_enough() {
    assert_arena_findings("LoadoutZone 0 2000 0 2100 0 2100 100", "");
    let without_zone = CTF_ARENA.replace("LoadoutZone -1 -100 800 100 800 100 900 -100 900\n", "");
    assert_findings(&format!("{without_zone}LoadoutZone -1 1470 0 1600 -50 1600 50\n"), "");
    assert_findings(
        &format!("{without_zone}LoadoutZone -1 1480 0 1600 -50 1600 50\n"),
        "10 warning missing-loadout-zone",
    );
}

#[test]
fn a_turret_that_sees_through_a_slit_has_a_view() {
    let turret = "Turret -2 -185 -150";
    assert_arena_findings(&format!("{ROOM}\n{turret}"), "12 warning harmless-defense");
    let room_with_slit = "BarrierMaker 2 200 -41 200 200 -200 200 -200 -200 200 -200 200 -43";
    assert_arena_findings(&format!("{room_with_slit}\n{turret}"), "");
}

#[test]
fn only_the_beams_of_other_teams_confine_a_team() {
    let confined = read_level("enemy-force-field-at-only-door");
    for team in [0, -2] {
        assert_findings(&confined.replace("Projector 1 -1200", &format!("Projector {team} -1200")), "");
    }
    assert_findings(&confined.replace("-1200 100 -1200 600", "-1200 100 -1200 400"), "");
    assert_findings(&format!("{confined}Teleporter -1400 0 0 0\n"), "");
    assert_arena_findings("ForceFieldProjector 1 -780 -970", "11 warning confining-beam");
    assert_arena_findings("ForceFieldProjector 1 -660 -970", "");
}

#[test]
fn team_colors_must_differ_by_a_tenth_in_one_channel() {
    let recolor = |colors: &str| CTF_ARENA.replace("Team Blue 0 0 1\nTeam Red 1 0 0", colors);
    assert_findings(&recolor("Team A 0.6 0 1\nTeam B 0.69 0.09 0.91"), "4 warning same-team-color");
    assert_findings(&recolor("Team A 0.6 0 1\nTeam B 0.7 0 1"), "");
    assert_findings(&recolor("Team A 0 0 1\nTeam B 0 0 1\nTeamChange 1 B 1 0 0"), "");
    assert_arena_findings("TeamChange 1 Navy 0 0 1", "11 warning same-team-color");
}

#[test]
fn engineer_needs_a_resource_item_or_a_script() {
    assert_arena_findings("Specials NoBots EngineerUnrestricted", "11 warning missing-resource-item");
    assert_arena_findings("Specials NoBots", "");
    assert_arena_findings("Specials Engineer\nResourceItem 0 0", "");
    assert_arena_findings("Specials Engineer\nScript maze", "12 info unchecked-playability");
}

#[test]
fn a_spawn_activates_a_trigger_only_within_its_radius() {
    assert_arena_findings("Mine -1227 300", "7 info stacked-objects");
    assert_arena_findings("Mine -1225 300", "");
    assert_arena_findings("Teleporter -1250 300 0 0", "7 info stacked-objects");
    assert_arena_findings("Teleporter -1248 300 0 0", "");
}

#[test]
fn max_players_must_allow_one_player_for_each_team() {
    assert_arena_findings("MaxPlayers 1", "11 info team-count");
    assert_arena_findings("MaxPlayers 2", "");
    assert_arena_findings("MaxPlayers 0", "");
    assert_arena_findings("MinPlayers 2\nMaxPlayers 1", "11 warning conflicting-options");
}
