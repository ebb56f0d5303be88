//! The level template: a symmetric arena with the teams' spawns on a ring, and obstacles between them.

use std::fmt::Display;

use maplint_formats::GameMode;
use maplint_formats::bitfighter::{Class, NEUTRAL, edit};
use maplint_formats::geometry::{Point, Rect};

use super::{TemplateOptions, build_octagon, compute_ring_direction};

/// The distance of flags, cores and goals from the center, as a fraction of the distance to the edge.
const OBJECTIVE_RING_RADIUS: f64 = 0.72;

/// The arguments of each `Team` statement: a name and a color.
const TEAMS: [&str; 9] = [
    "Blue 0 0 1",
    "Red 1 0 0",
    "Yellow 1 1 0",
    "Green 0 1 0",
    "Pink 1 0.45 0.875",
    "Orange 1 0.67 0",
    "Violet 0.6 0.4 1",
    "Cyan 0 1 1",
    "Ruby 0.67 0 0",
];

/// Whether no rectangle has symmetries that map each of `team_count` teams onto each other team.
pub(super) fn needs_round_arena(team_count: usize) -> bool {
    !matches!(team_count, 1 | 2 | 4)
}

/// Returns the text of a level with `options`.
pub(super) fn render_template(options: &TemplateOptions) -> String {
    let mut walls = format_line(Class::BarrierMaker, &[&50], &build_border(options));
    let mut spawn_areas = String::new();
    let mut objectives = String::new();
    let spawn_count = options.count_spawn_areas();
    // Four teams are in the corners, which the reflections of a rectangle exchange.
    let ring_offset = if options.team_count == 4 { 0.5 } else { 0.0 };
    for spawn_index in 0..spawn_count {
        let ring_index = spawn_index as f64 + ring_offset;
        // Returns `shape` rotated to face the center, at `index_offset` along the ring of `radius`.
        let transform_shape = |index_offset: f64, radius: f64, shape: &[Point]| -> Vec<Point> {
            let center = options.compute_ring_point(ring_index + index_offset, spawn_count, radius);
            let axis = compute_ring_direction(ring_index + index_offset, spawn_count);
            shape.iter().map(|vertex| center + axis * vertex.x - axis.outward_normal() * vertex.y).collect()
        };
        let point = [Point::default()];
        let team = if options.team_count > 1 { spawn_index as i32 } else { 0 };
        let obstacle = build_octagon(Point::new(40.0, 40.0), 20.0);
        walls += &format_line(Class::PolyWall, &[], &transform_shape(0.5, 0.58, &obstacle));
        spawn_areas += &format_line(Class::Spawn, &[&team], &transform_shape(0.0, 0.4, &point));
        spawn_areas += &format_line(Class::LoadoutZone, &[&team], &transform_shape(0.0, 0.4, &build_square(55.0)));
        spawn_areas += &format_line(Class::RepairItem, &[], &transform_shape(0.5, 0.82, &point));
        let position = options.compute_ring_point(ring_index, spawn_count, OBJECTIVE_RING_RADIUS);
        let zone = transform_shape(0.0, OBJECTIVE_RING_RADIUS, &build_square(100.0));
        objectives += &format_team_objective(options.mode, team, position, &zone);
    }
    objectives += &format_central_objective(options);
    let teams: String = TEAMS[..options.team_count].iter().map(|team| format_line(Class::Team, &[team], &[])).collect();
    format!(
        "{}\n{}{}{teams}\n\
        # Walls come first, so that turrets and projectors can snap to them.\n{walls}\n\
        # Where ships start, change their loadout and find repairs\n{spawn_areas}\n\
        # What they fight over\n{objectives}",
        edit::CURRENT_FORMAT_STATEMENT,
        format_game_type(options.mode),
        format_line(Class::LevelName, &[&edit::quote_text(&options.title)], &[]),
    )
}

fn format_line(class: Class, leading_arguments: &[&dyn Display], points: &[Point]) -> String {
    edit::format_statement(class, leading_arguments, points) + "\n"
}

/// Returns the center line of the outer wall, which ends at its start.
fn build_border(options: &TemplateOptions) -> Vec<Point> {
    let half_size = options.size.to_point() * 0.5;
    let mut border = if needs_round_arena(options.team_count) {
        build_regular_polygon(half_size.x, 8_usize.next_multiple_of(options.team_count))
    } else {
        build_octagon(half_size, half_size.x.min(half_size.y) / 4.0).into()
    };
    border.push(border[0]);
    border
}

fn build_square(half_side: f64) -> [Point; 4] {
    Rect::from_points([Point::default()]).inflate(half_side).corners()
}

/// Returns a regular polygon around the origin, with a vertex on the negative x axis.
fn build_regular_polygon(radius: f64, vertex_count: usize) -> Vec<Point> {
    (0..vertex_count).map(|index| compute_ring_direction(index as f64, vertex_count) * radius).collect()
}

fn format_game_type(mode: GameMode) -> String {
    match mode {
        GameMode::Ctf => format_line(Class::Ctf, &[&10, &3], &[]),
        GameMode::Soccer => format_line(Class::Soccer, &[&10, &5], &[]),
        GameMode::Retrieve => format_line(Class::Retrieve, &[&10, &8], &[]),
        GameMode::ZoneControl => format_line(Class::ZoneControl, &[&10, &12], &[]),
        GameMode::Htf => format_line(Class::Htf, &[&10, &50, &12], &[]),
        GameMode::Rabbit => format_line(Class::Rabbit, &[&10, &50, &30, &12], &[]),
        GameMode::Nexus => format_line(Class::Nexus, &[&10, &1, &15, &500], &[]),
        GameMode::Core => format_line(Class::Core, &[&10], &[]),
        _ => format_line(Class::Bitmatch, &[&10, &8], &[]),
    }
}

/// Formats the objective of `team`: an item at `position`, the outline `zone`, or nothing, depending on `mode`.
fn format_team_objective(mode: GameMode, team: i32, position: Point, zone: &[Point]) -> String {
    match mode {
        GameMode::Ctf => format_line(Class::FlagItem, &[&team], &[position]),
        GameMode::Core => format_line(Class::CoreItem, &[&team, &40], &[position]),
        GameMode::Soccer | GameMode::Htf | GameMode::Retrieve => format_line(Class::GoalZone, &[&team], zone),
        GameMode::ZoneControl => format_line(Class::GoalZone, &[&NEUTRAL], zone),
        _ => String::new(),
    }
}

fn format_central_objective(options: &TemplateOptions) -> String {
    let center = Point::default();
    match options.mode {
        GameMode::Soccer => format_line(Class::SoccerBallItem, &[], &[center]),
        GameMode::Nexus => {
            let outline = build_regular_polygon(150.0, 4_usize.next_multiple_of(options.team_count));
            format_line(Class::NexusZone, &[], &outline)
        }
        GameMode::Htf | GameMode::Retrieve | GameMode::ZoneControl | GameMode::Rabbit => {
            format_line(Class::FlagItem, &[&NEUTRAL], &[center])
        }
        _ => format_line(Class::EnergyItem, &[], &[center]),
    }
}
