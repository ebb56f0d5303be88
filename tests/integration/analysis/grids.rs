//! Reachability in block maps.

use maplint_formats::Format;
use maplint_formats::xpilot::blocks::{Block, Heading};
use maplint_test_support::{build_grid_map, create_runner};
use proptest::prelude::*;

use super::checked_map::{CheckedMap, check_map};

fn check_grid(options: &str, rows: &[impl AsRef<str>]) -> CheckedMap {
    check_map(&build_grid_map(&format!("{options}\n"), rows), Format::Xpilot)
}

#[test]
fn the_base_in_the_smaller_region_is_reported_as_sealed() {
    let checked = check_grid("", &["xxxxxxxxxxx", "x_     x__x", "xxxxxxxxxxx"]);
    assert_eq!(
        checked.format_findings(),
        ["warning[sealed-spawn]: the base at (8, 1) is walled off, \
            so a ship that starts there can never meet the others (and 1 more like it)"]
    );
}

#[test]
fn corners_seal_but_parallel_slopes_do_not() {
    assert_eq!(check_grid("", &["_ xxxx", "xx   _"]).list_rules(), ["sealed-spawn"]);
    check_grid("", &["xxxs _", "xxsqxx", "_ qxxx"]).assert_no_findings();
    assert_eq!(check_grid("", &["xxxs _", "xxqsxx", "_ qxxx"]).list_rules(), ["sealed-spawn"]);
}

#[test]
fn destructible_blocks_are_passable_and_fuel_stations_are_not() {
    check_grid("", &["_ r ! _"]).assert_no_findings();
    assert_eq!(check_grid("", &["_  # _"]).list_rules(), ["sealed-spawn"]);
}

#[test]
fn edges_join_only_when_they_wrap() {
    for rows in [&["_  x _"][..], &["_ ", "  ", "xx", " _"]] {
        assert_eq!(check_grid("edgeWrap: no", rows).list_rules(), ["sealed-spawn"]);
        check_grid("edgeWrap: yes", rows).assert_no_findings();
        assert_eq!(check_grid("edgeWrap: yes\nextraBorder: yes", rows).list_rules(), ["sealed-spawn"]);
    }
}

#[test]
fn wormholes_are_directed() {
    let check_race = |row| check_grid("timing: yes\ncheckpointRadius: 1", &[row]);
    check_race("_ A ( xxx ) B").assert_no_findings();
    check_race("_ A @ xxx @ B").assert_no_findings();
    assert_eq!(
        check_race("_ A ) xxx ( B").format_findings(),
        ["error[unreachable-objective]: no ship can fly to checkpoint B at (12, 0): walls close every way there"]
    );
    check_grid("", &["_(x_(x  )  "]).assert_no_findings();
}

#[test]
fn a_checkpoint_counts_through_walls_within_its_radius() {
    check_grid("timing: yes", &["_ A xxx B"]).assert_no_findings();
    assert_eq!(check_grid("timing: yes", &["_ A xxxxxxxx B"]).list_rules(), ["unreachable-objective"]);
}

#[test]
fn each_team_needs_its_own_treasure_and_another() {
    check_grid("teamPlay: yes", &["*1      2*"]).assert_no_findings();
    assert_eq!(
        check_grid("teamPlay: yes", &["*1     2x*"]).format_findings(),
        ["error[unreachable-objective]: no team can fly to team 2's treasure at (9, 0): walls close every way there"]
    );
    check_grid("teamPlay: no", &["*1     2x*"]).assert_no_findings();
}

#[test]
fn a_sealed_spectator_base_is_an_info() {
    let messages = check_grid("teamPlay: yes", &["*1  2*", "      ", "xxxxxx", "xx00xx"]).format_findings();
    assert!(matches!(&messages[..], [only] if only.starts_with("info[sealed-spawn]: team 0's base")), "{messages:?}");
}

#[test]
fn no_finding_is_reported_if_reachability_is_indeterminate() {
    check_grid("initialPhasings: 1", &["_  x _"]).assert_no_findings();
    check_grid("edgeWarp: yes", &["_  x _"]).assert_no_findings();
    check_grid("", &["_ @x _"]).assert_no_findings();
}

/// Returns the blocks that a breadth-first search from `start` reaches, as a reference implementation.
fn flood_fill(rows: &[Vec<u8>], start: [i32; 2], wraps: bool) -> Vec<[i32; 2]> {
    let width = rows[0].len() as i32;
    let height = rows.len() as i32;
    let get_block = |[x, y]: [i32; 2]| Block::from_byte(rows[(height - 1 - y) as usize][x as usize]);
    let mut reached = vec![start];
    let mut next = 0;
    while let Some(&from) = reached.get(next) {
        next += 1;
        for side in Heading::ALL {
            let (step_x, step_y) = (side.dx(), side.dy());
            let unwrapped = [from[0] + step_x, from[1] + step_y];
            let to = [unwrapped[0].rem_euclid(width), unwrapped[1].rem_euclid(height)];
            if (wraps || to == unwrapped)
                && get_block(from).is_open(side)
                && get_block(to).is_open(side.to_opposite())
                && !reached.contains(&to)
            {
                reached.push(to);
            }
        }
    }
    reached
}

#[test]
fn the_overlay_equals_a_reference_flood_fill() {
    let run = (prop::sample::select(&b"     xxsawq#r"[..]), prop_oneof![9 => Just(1), 1 => 1..24usize]);
    let row = prop::collection::vec(run, 40)
        .prop_map(|runs| runs.into_iter().flat_map(|(byte, count)| vec![byte; count]).take(40).collect::<Vec<u8>>());
    let check_case = |(mut rows, wraps): (Vec<Vec<u8>>, bool)| {
        rows[3][20] = b'_';
        let text: Vec<String> = rows.iter().map(|row| String::from_utf8(row.clone()).unwrap()).collect();
        let is_reachable = check_grid(&format!("edgeWrap: {wraps}"), &text).build_overlay_predicate(None);
        let reached = flood_fill(&rows, [20, 4], wraps);
        for (x, y, side) in (0..40).flat_map(|x| (0..8).flat_map(move |y| Heading::ALL.map(|side| (x, y, side)))) {
            let expected =
                reached.contains(&[x, y]) && Block::from_byte(rows[7 - y as usize][x as usize]).is_open(side);
            let offset = side.to_vector() * 0.4;
            prop_assert_eq!(
                is_reachable(f64::from(x) + 0.5 + offset.x, f64::from(y) + 0.5 + offset.y),
                expected,
                "{} {}\n{}",
                x,
                y,
                text.join("\n")
            );
        }
        Ok(())
    };
    create_runner(100).run(&(prop::collection::vec(row, 8), any::<bool>()), check_case).unwrap();
}
