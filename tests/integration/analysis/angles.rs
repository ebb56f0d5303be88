//! Passability depends only on the width of a gap, and not on its shape, angle or position.

use std::f64::consts::TAU;

use maplint_formats::geometry::Point;
use maplint_test_support::create_runner;
use proptest::prelude::*;

use super::checked_map::{CheckedMap, check_level};

#[derive(Clone, Copy, Debug)]
struct Arena {
    angle: f64,
    center: Point,
    /// The wall ends at the gap: 0 is flat, 1 is a long corridor, 2 is pointed, and 3 is one pointed and one flat.
    shape: usize,
    thickness: u32,
}

fn generate_arena() -> impl Strategy<Value = Arena> {
    // Scanlines are horizontal, so nearly axis-aligned gaps are the worst case.
    let nearly_aligned = (0..8, -0.02..0.02).prop_map(|(eighth, skew)| f64::from(eighth) * TAU / 8.0 + skew);
    let angle = prop_oneof![0.0..TAU, nearly_aligned, (0..4).prop_map(|quarter| f64::from(quarter) * TAU / 4.0)];
    (angle, -9000.0..9000.0, -9000.0..9000.0, 0..4usize, 1..60u32).prop_map(|(angle, x, y, shape, thickness)| Arena {
        angle,
        center: Point::new(x, y),
        shape,
        thickness,
    })
}

impl Arena {
    fn transform_point(self, x: f64, y: f64) -> Point {
        self.center + Point::from_angle(self.angle) * x - Point::from_angle(self.angle).outward_normal() * y
    }

    fn format_statement(self, start: &str, points: &[(f64, f64)]) -> String {
        let points = points.iter().map(|&(x, y)| self.transform_point(x, y));
        points.fold(start.to_owned(), |line, point| format!("{line} {:.3} {:.3}", point.x, point.y)) + "\n"
    }

    /// Checks a room whose right wall has a gap of width `gap`. A second room beyond the gap has a flag.
    fn check_gap(self, gap: f64, has_second_room: bool) -> CheckedMap {
        let format_gap_wall = |side: f64, is_pointed: bool| match (is_pointed, self.shape) {
            (true, _) => self
                .format_statement("PolyWall", &[(0.0, side * gap / 2.0), (-40.0, side * 320.0), (60.0, side * 320.0)]),
            (_, 1) => self.format_statement("BarrierMaker 300", &[(0.0, side * gap / 2.0), (0.0, side * 320.0)]),
            _ => self.format_statement(
                &format!("BarrierMaker {}", self.thickness),
                &[(0.0, side * gap / 2.0), (0.0, side * 320.0)],
            ),
        };
        let format_room =
            |x: f64| self.format_statement("BarrierMaker 20", &[(0.0, -300.0), (x, -300.0), (x, 300.0), (0.0, 300.0)]);
        let mut body =
            format_gap_wall(1.0, self.shape >= 2) + &format_gap_wall(-1.0, self.shape == 2) + &format_room(-500.0);
        body += &self.format_statement("Spawn -1", &[(-350.0, 120.0)]);
        if has_second_room {
            body += &(format_room(500.0) + &self.format_statement("FlagItem -1", &[(350.0, -170.0)]));
        }
        check_level("RabbitGameType 10 100 30 12", &body)
    }
}

fn parse_gap_width(message: &str) -> f64 {
    message.split(" units wide").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn a_narrow_gap_makes_the_flag_unreachable_and_is_measured() {
    let check_case = |(arena, gap): (Arena, f64)| {
        let checked = arena.check_gap(gap, true);
        prop_assert_eq!(checked.list_rules(), ["unreachable-objective"]);
        let finding = checked.get_single_finding();
        prop_assert!(finding.message.contains("units wide"), "{}", finding.message);
        prop_assert!((parse_gap_width(&finding.message) - gap).abs() < 0.03, "{}", finding.message);
        prop_assert!(finding.scene_path[0].distance(arena.center) < 151.0);
        prop_assert_eq!(finding.labels.len(), 2);
        Ok(())
    };
    create_runner(100).run(&(generate_arena(), prop_oneof![Just(46.5), Just(46.95), 20.0..46.5]), check_case).unwrap();
}

#[test]
fn a_gap_as_wide_as_a_ship_lets_it_reach_the_flag() {
    let check_case = |(arena, gap): (Arena, f64)| {
        prop_assert_eq!(arena.check_gap(gap, true).format_findings(), [""; 0]);
        Ok(())
    };
    create_runner(150).run(&(generate_arena(), prop_oneof![Just(49.5), Just(48.0), 48.0..52.0]), check_case).unwrap();
}

#[test]
fn a_narrow_gap_is_no_leak() {
    let check_case = |(arena, gap): (Arena, f64)| {
        prop_assert_eq!(arena.check_gap(gap, false).format_findings(), [""; 0]);
        Ok(())
    };
    create_runner(150).run(&(generate_arena(), prop_oneof![Just(46.5), 46.0..47.9]), check_case).unwrap();
}

#[test]
fn a_wide_gap_is_a_leak_and_is_measured() {
    let check_case = |(arena, gap): (Arena, f64)| {
        let checked = arena.check_gap(gap, false);
        prop_assert_eq!(checked.list_rules(), ["arena-leak"]);
        let finding = checked.get_single_finding();
        prop_assert!(finding.message.contains("units wide"), "{}", finding.message);
        prop_assert!((parse_gap_width(&finding.message) - gap).abs() < 0.03, "{}", finding.message);
        prop_assert!(finding.scene_path[0].distance(arena.transform_point(-350.0, 120.0)) < 0.1);
        Ok(())
    };
    create_runner(100).run(&(generate_arena(), prop_oneof![Just(49.5), 49.5..400.0]), check_case).unwrap();
}
