//! The appearance of each object kind, modeled on its appearance in the game.
//!
//! Symbols are defined with a radius of 1 and the y axis pointing down. Directional symbols point right.

use std::f64::consts::{PI, TAU};

use maplint_formats::Game;
use maplint_formats::geometry::Point;
use maplint_formats::scene::{GravityKind, ObjectKind, WormholeKind};

use crate::color::Rgba;
use crate::display_list::{InstancedSymbol, SYMBOL_UNIT, Shape, StrokeStyle};
use crate::palette::WallColors;
use crate::path::{Path, build_circle, build_regular_polygon, build_square};

const ORIGIN: Point = Point::new(0.0, 0.0);
pub(crate) const RIGHT: Point = Point::new(1.0, 0.0);

/// Builds a symbol without positions. `direction` is a unit vector with the y axis pointing down.
pub(crate) fn build_symbol(
    game: Game,
    kind: ObjectKind,
    color: Rgba,
    radius: f64,
    direction: Point,
) -> InstancedSymbol {
    let mut shapes = build_shapes(game, kind, color);
    for shape in &mut shapes {
        shape.path.transform_points(|point| rotate_point(point, direction) * SYMBOL_UNIT);
    }
    let min_radius_px = match kind {
        ObjectKind::Flag
        | ObjectKind::Treasure
        | ObjectKind::EmptyTreasure
        | ObjectKind::Target
        | ObjectKind::Checkpoint => 6.0,
        ObjectKind::Spawn | ObjectKind::Ball | ObjectKind::Core => 5.0,
        ObjectKind::Mine | ObjectKind::SpyBug => 3.0,
        _ => 0.0,
    };
    InstancedSymbol { shapes, radius, min_radius_px, color, positions: Vec::new() }
}

/// Applies the fill and stroke of `kind` to the outline of an area.
pub(crate) fn style_area(kind: ObjectKind, color: Rgba, outline: Path) -> Shape {
    let shape = Shape::from_stroke(outline, color);
    match kind {
        ObjectKind::GoalZone | ObjectKind::NexusZone | ObjectKind::Target | ObjectKind::Cannon => {
            shape.with_fill(color.scale_opacity(0.4))
        }
        ObjectKind::ScriptZone => shape.with_style(StrokeStyle::Dashed),
        ObjectKind::Decoration => Shape::from_stroke(shape.path, color.scale_opacity(0.6))
            .with_fill(color.scale_opacity(0.14))
            .with_width(1.0),
        ObjectKind::ServiceZone => shape.with_fill(color.scale_opacity(0.14)).with_style(StrokeStyle::Dashed),
        _ => shape.with_fill(color.scale_opacity(0.16)).with_width(1.0),
    }
}

/// Applies a fill and stroke that merge overlapping `outlines` visually.
pub(crate) fn style_wall(colors: WallColors, outlines: Path) -> Shape {
    let shape = Shape::from_stroke(outlines, colors.stroke).with_fill(colors.fill);
    shape.with_width(3.0).with_style(StrokeStyle::BehindFill)
}

/// Builds a V-shaped polyline that points in the unit vector `direction` and has its apex at `tip`.
pub(crate) fn build_arrowhead(tip: Point, direction: Point, length: f64) -> Vec<Point> {
    let points = [Point::new(-1.0, -0.6), ORIGIN, Point::new(-1.0, 0.6)];
    points.map(|point| tip + rotate_point(point, direction) * length).into()
}

fn build_shapes(game: Game, kind: ObjectKind, color: Rgba) -> Vec<Shape> {
    let stroke_polyline = |points: Vec<Point>| Shape::from_stroke(Path::from_polylines([points]), color);
    let stroke_polygon = |points: Vec<Point>| Shape::from_stroke(Path::from_polygons([points]), color);
    let shade_polygon = |points: Vec<Point>| stroke_polygon(points).with_fill(color.scale_brightness(0.3));
    let fill_polygon = |points: Vec<Point>| Shape::from_fill(Path::from_polygons([points]), color);
    let build_flag = |scale: f64| {
        let scale_points = |coordinates| to_points(coordinates).into_iter().map(|point| point * scale).collect();
        let pennant = shade_polygon(scale_points(&[(-0.6, -0.75), (0.85, -0.3), (-0.6, 0.15)]));
        let pole = stroke_polyline(scale_points(&[(-0.6, -0.75), (-0.6, 0.85)]));
        [pennant, pole]
    };
    match kind {
        ObjectKind::Spawn if game == Game::Xpilot => vec![
            shade_polygon(to_points(&[(0.9, 0.0), (-0.5, 0.55), (-0.5, -0.55)])),
            stroke_polyline(to_points(&[(-0.92, -0.95), (-0.92, 0.95)])).with_width(2.2),
        ],
        ObjectKind::Spawn => vec![
            stroke_polygon(build_circle(ORIGIN, 1.0)),
            shade_polygon(to_points(&[(0.0, -0.7), (0.55, 0.5), (0.0, 0.25), (-0.55, 0.5)])),
        ],
        ObjectKind::Ship => vec![shade_polygon(to_points(&[(0.0, -1.0), (0.8, 0.6), (-0.8, 0.6)]))],
        ObjectKind::Flag => build_flag(1.0).into(),
        ObjectKind::FlagSpawn => {
            [vec![stroke_polygon(build_circle(ORIGIN, 1.0)).with_width(0.8)], build_flag(0.55).into()].concat()
        }
        ObjectKind::Ball => {
            vec![shade_polygon(build_circle(ORIGIN, 1.0)), fill_polygon(build_regular_polygon(ORIGIN, 0.45, 5))]
        }
        ObjectKind::Treasure => {
            vec![shade_polygon(build_chest()), fill_polygon(build_circle(Point::new(0.0, 0.25), 0.45))]
        }
        ObjectKind::EmptyTreasure => vec![shade_polygon(build_chest())],
        ObjectKind::Target => {
            vec![shade_polygon(build_square(0.92)), stroke_polygon(build_square(0.5)), fill_polygon(build_square(0.18))]
        }
        ObjectKind::Core => {
            vec![
                shade_polygon(build_regular_polygon(ORIGIN, 1.0, 10)).with_width(2.2),
                stroke_polygon(build_star(5, 0.3)),
                fill_polygon(build_circle(ORIGIN, 0.2)),
            ]
        }
        ObjectKind::Checkpoint => vec![shade_polygon(build_regular_polygon(ORIGIN, 1.0, 4))],
        ObjectKind::Fuel => vec![fill_polygon(build_square(0.72))],
        ObjectKind::Repair => vec![
            stroke_polygon(build_square(0.95)),
            Shape::from_fill(Path::from_polygons([build_cross(0.7, 0.22)]), Rgba::from_hex(0xFF3030)),
        ],
        ObjectKind::Energy => vec![
            stroke_polygon(build_square(0.95)),
            fill_polygon(to_points(&[
                (0.3, -0.8),
                (-0.5, 0.15),
                (-0.05, 0.15),
                (-0.3, 0.8),
                (0.5, -0.15),
                (0.05, -0.15),
            ])),
        ],
        ObjectKind::Resource => vec![stroke_polygon(build_star(4, 0.55))],
        ObjectKind::TestItem => vec![stroke_polygon(build_regular_polygon(ORIGIN, 1.0, 7))],
        ObjectKind::Asteroid => vec![shade_polygon(build_asteroid(1.0))],
        ObjectKind::AsteroidSpawn => {
            vec![stroke_polygon(build_circle(ORIGIN, 1.0)).with_width(0.8), shade_polygon(build_asteroid(0.6))]
        }
        ObjectKind::ItemConcentrator => {
            vec![
                stroke_polygon(build_regular_polygon(ORIGIN, 0.95, 3)),
                stroke_polygon(build_regular_polygon(ORIGIN, -0.95, 3)),
            ]
        }
        ObjectKind::Mine => vec![stroke_polygon(build_circle(ORIGIN, 1.0)), fill_polygon(build_circle(ORIGIN, 0.5))],
        ObjectKind::SpyBug => {
            vec![stroke_polygon(build_regular_polygon(ORIGIN, 1.0, 4)), fill_polygon(build_circle(ORIGIN, 0.3))]
        }
        ObjectKind::Cannon => {
            vec![
                stroke_polygon(to_points(&[(-1.0, -1.0), (-1.0 / 3.0, 0.0), (-1.0, 1.0)]))
                    .with_fill(color.scale_brightness(0.7)),
            ]
        }
        ObjectKind::Turret => vec![
            shade_polygon(to_points(&[(0.0, -1.0), (1.2, -0.4), (1.2, 0.4), (0.0, 1.0)])),
            stroke_polyline(to_points(&[(0.7, 0.0), (1.8, 0.0)])).with_width(2.4),
        ],
        ObjectKind::Projector => vec![
            stroke_polygon(to_points(&[(0.0, -1.0), (1.25, 0.0), (0.0, 1.0)])).with_fill(color.scale_brightness(0.6)),
        ],
        ObjectKind::SpeedZone => vec![fill_polygon(build_chevron(0.16)), fill_polygon(build_chevron(2.24))],
        ObjectKind::Teleporter => vec![
            Shape::from_fill(Path::from_polygons([build_circle(ORIGIN, 1.0)]), color.scale_opacity(0.12)),
            Shape::from_stroke(Path::from_polylines(build_spiral_arms()), color),
        ],
        ObjectKind::Wormhole(WormholeKind::Normal) => {
            vec![
                stroke_polygon(build_circle(ORIGIN, 0.95)),
                stroke_polygon(build_circle(Point::new(0.2, 0.2), 0.55)),
                fill_polygon(build_circle(Point::new(0.3, 0.3), 0.2)),
            ]
        }
        ObjectKind::Wormhole(WormholeKind::In) => {
            vec![stroke_polygon(build_circle(ORIGIN, 0.95)), fill_polygon(build_circle(ORIGIN, 0.5))]
        }
        ObjectKind::Wormhole(WormholeKind::Out) => vec![stroke_polygon(build_star(6, 0.5))],
        ObjectKind::Gravity(GravityKind::Repels) => {
            vec![stroke_polygon(build_circle(ORIGIN, 0.85)), fill_polygon(build_cross(0.55, 0.12))]
        }
        ObjectKind::Gravity(GravityKind::Attracts) => {
            vec![stroke_polygon(build_circle(ORIGIN, 0.85)), stroke_polyline(to_points(&[(-0.45, 0.0), (0.45, 0.0)]))]
        }
        ObjectKind::Gravity(GravityKind::Current(heading)) => {
            let direction = Point::new(heading.to_vector().x, -heading.to_vector().y);
            vec![
                stroke_polyline(vec![direction * -0.7, direction * 0.7]),
                stroke_polyline(build_arrowhead(direction * 0.7, direction, 0.65)),
            ]
        }
        ObjectKind::Gravity(rotation) => {
            let sign = if rotation == GravityKind::Clockwise { 1.0 } else { -1.0 };
            let arrowhead = build_arrowhead(Point::new(0.15 * sign, -0.65), RIGHT * sign, 0.5);
            vec![
                stroke_polyline(build_arc(ORIGIN, 0.65, -PI / 2.0, -PI / 2.0 - 5.0 * sign)),
                stroke_polyline(arrowhead),
            ]
        }
        ObjectKind::Text => vec![
            stroke_polyline(to_points(&[(-0.7, -0.8), (0.7, -0.8)])),
            stroke_polyline(to_points(&[(0.0, -0.8), (0.0, 0.8)])),
        ],
        ObjectKind::Line => vec![stroke_polyline(to_points(&[(-1.0, 0.6), (-0.3, -0.6), (0.3, 0.6), (1.0, -0.6)]))],
        ObjectKind::GoalZone
        | ObjectKind::NexusZone
        | ObjectKind::LoadoutZone
        | ObjectKind::SlipZone
        | ObjectKind::ServiceZone
        | ObjectKind::ScriptZone
        | ObjectKind::Decoration => vec![style_area(kind, color, Path::from_polygons([build_square(0.95)]))],
    }
}

/// Rotates `point` about the origin by the angle of the unit vector `direction`.
fn rotate_point(point: Point, direction: Point) -> Point {
    direction * point.x + Point::new(-direction.y, direction.x) * point.y
}

fn to_points(coordinates: &[(f64, f64)]) -> Vec<Point> {
    coordinates.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

fn build_arc(center: Point, radius: f64, start_angle: f64, end_angle: f64) -> Vec<Point> {
    let angles = (0..=24).map(|step| start_angle + (end_angle - start_angle) * f64::from(step) / 24.0);
    angles.map(|angle| center + Point::from_angle(angle) * radius).collect()
}

fn build_star(tip_count: u32, inner_radius: f64) -> Vec<Point> {
    let mut vertices = build_regular_polygon(ORIGIN, 1.0, 2 * tip_count);
    for vertex in vertices.iter_mut().skip(1).step_by(2) {
        *vertex = *vertex * inner_radius;
    }
    vertices
}

fn build_cross(arm_length: f64, half_width: f64) -> Vec<Point> {
    let arm = to_points(&[(half_width, -half_width), (arm_length, -half_width), (arm_length, half_width)]);
    let mut vertices = Vec::new();
    for direction in build_regular_polygon(ORIGIN, 1.0, 4) {
        vertices.extend(arm.iter().map(|&point| rotate_point(point, direction)));
    }
    vertices
}

fn build_chest() -> Vec<Point> {
    [build_arc(ORIGIN, 0.95, PI, TAU), to_points(&[(0.95, 0.95), (-0.95, 0.95)])].concat()
}

fn build_asteroid(radius: f64) -> Vec<Point> {
    let radius_factors = [1.0, 0.8, 1.0, 0.95, 0.65, 1.0, 0.9, 1.0, 0.7, 0.95, 0.85];
    let vertices = build_regular_polygon(ORIGIN, radius, 11);
    vertices.into_iter().zip(radius_factors).map(|(vertex, factor)| vertex * factor).collect()
}

fn build_chevron(left: f64) -> Vec<Point> {
    to_points(&[(left, -1.0), (left + 1.4, -1.0), (left + 2.6, 0.0), (left + 1.4, 1.0), (left, 1.0), (left + 1.2, 0.0)])
}

fn build_spiral_arms() -> Vec<Vec<Point>> {
    let mut arms = Vec::new();
    for arm_index in 0..5 {
        let start_angle = TAU * f64::from(arm_index) / 5.0;
        let fractions = (0..=16).map(|step| f64::from(step) / 16.0);
        let compute_point = |fraction: f64| Point::from_angle(start_angle + 2.6 * fraction) * (0.12 + 0.88 * fraction);
        arms.push(fractions.map(compute_point).collect());
    }
    arms
}
