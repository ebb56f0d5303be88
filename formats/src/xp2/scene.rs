//! Converts a polygon map to a scene. The unit is one pixel.

use std::f64::consts::TAU;

use super::elements::StyleKind;
use super::elements::Tag;
use super::{DIRECTION_COUNT, Object, Polygon, PolygonMap, TEAMS, WallIndex, Winding};
use crate::Game;
use crate::geometry::{Point, Rect, compute_signed_area};
use crate::options::OptionId;
use crate::scene::{
    Boundary, Direction, Geometry, GravityKind, Link, LinkId, ObjectId, ObjectKind, Owner, Paint, Scene, SceneDetail,
    SceneObject, Solid, Team, Vertex, Wall, WallId, WallKind, WormholeKind,
};
use crate::xpilot::{BLOCK_PIXELS, get_team_color, select_game_mode};

const DEFAULT_SHIP_HULL: [Point; 3] = [Point::new(14.0, 0.0), Point::new(-8.0, 8.0), Point::new(-8.0, -8.0)];
const SHIP_RADIUS: f64 = 8.0;
const BALL_RADIUS: f64 = 10.0;
const FILLED_OR_TEXTURED_FLAGS: i32 = 1 | 2;
const INVISIBLE_FLAG: i32 = 4;

pub(crate) fn build_scene(map: &PolygonMap, detail: SceneDetail) -> Scene {
    let scene = Scene {
        game: Game::Xpilot,
        name: map.options.get_truncated_string(OptionId::MapName),
        author: map.options.get_truncated_string(OptionId::MapAuthor),
        mode: select_game_mode(map.timing, map.team_play),
        max_player_count: Some(map.objects_of(Tag::Base).count()),
        unit: "pixels",
        y_up: true,
        bounds: Rect { min: Point::default(), max: map.extent().to_pixels() },
        boundary: Boundary::Wraps,
        ship_radius: SHIP_RADIUS,
        ship_hull: &DEFAULT_SHIP_HULL,
        teams: TEAMS.filter_map(|number| build_team(map, number)).collect(),
        grid: None,
        walls: Vec::new(),
        solids: Vec::new(),
        objects: Vec::new(),
        links: Vec::new(),
        has_script: false,
    };
    let mut builder = SceneBuilder { map, detail, scene };
    builder.add_walls();
    if detail >= SceneDetail::Rendering {
        builder.add_decorations();
    }
    builder.add_objects();
    builder.scene
}

/// Returns `None` if the team has no base.
fn build_team(map: &PolygonMap, number: i32) -> Option<Team> {
    let base = map.objects_of(Tag::Base).find(|base| base.team == Some(number))?;
    Some(Team {
        number,
        name: format!("team {number}"),
        color: get_team_color(number as u8),
        span: map.node(base.node).start_tag,
    })
}

struct SceneBuilder<'a> {
    map: &'a PolygonMap,
    detail: SceneDetail,
    scene: Scene,
}

impl SceneBuilder<'_> {
    fn add_walls(&mut self) {
        let map = self.map;
        let wall_index = WallIndex::new(map);
        let windings = wall_index.classify_windings();
        let mut is_world_filled = false;
        for ((polygon, mut outline), winding) in map.polygons.iter().zip(wall_index.outlines).zip(windings) {
            if !polygon.is_wall() || outline.len() < 2 {
                continue;
            }
            let id = WallId::from_index(self.scene.walls.len());
            let is_ball_area = matches!(polygon.group, Some((_, Tag::BallArea)));
            self.scene.walls.push(Wall {
                id,
                kind: if is_ball_area { WallKind::BallArea } else { WallKind::Permanent },
                span: map.node(polygon.node).span,
                vertices: self.list_vertices(polygon),
            });
            // An arena is a hole in an invisible solid that covers the whole world.
            if winding == Winding::Arena && !is_world_filled {
                is_world_filled = true;
                let paint = Some(Paint { fill: None, edge: None });
                self.scene.solids.push(Solid { wall: id, outline: self.scene.bounds.corners().into(), paint });
            }
            // The author intended a wall, and `clockwise-polygon` reports the winding.
            if winding == Winding::Reversed {
                outline.reverse();
            }
            self.scene.solids.push(Solid { wall: id, outline, paint: compute_paint(map, polygon) });
        }
    }

    fn add_decorations(&mut self) {
        let map = self.map;
        for polygon in map.polygons.iter().filter(|polygon| polygon.is_decor && !polygon.edges.is_empty()) {
            let span = map.node(polygon.node).span;
            let mut object = SceneObject::new(self.next_id(), ObjectKind::Decoration, "decor", Point::default(), span);
            self.set_outline(&mut object, polygon);
            self.scene.objects.push(object);
        }
    }

    fn add_objects(&mut self) {
        let map = self.map;
        let trigger_radius = map.options.get_number(OptionId::CheckpointRadius) * BLOCK_PIXELS;
        let mut checkpoint_count = 0;
        for (element, polygons) in map.objects.iter().zip(group_polygons_by_object(map)) {
            let Some(mut object) = self.build_object(element) else { continue };
            if object.kind == ObjectKind::Checkpoint {
                checkpoint_count += 1;
                object.geometry = Geometry::Checkpoint { trigger_radius, label: checkpoint_count.to_string() };
            }
            for (part_index, polygon) in (0..).zip(&polygons) {
                let mut part = SceneObject { id: self.next_id(), part_index, ..object.clone() };
                self.set_outline(&mut part, polygon);
                self.push_object(part, element);
            }
            if polygons.is_empty() && !requires_polygon(object.kind) {
                self.push_object(object, element);
            }
        }
    }

    /// Appends `object`, and its link if `element` is a wormhole with a fixed destination.
    fn push_object(&mut self, object: SceneObject, element: &Object) {
        if object.kind == ObjectKind::Teleporter {
            self.scene.links.push(Link {
                id: LinkId::from_index(self.scene.links.len()),
                source: object.id,
                destination: element.position.to_pixels(),
                span: self.map.node(element.node).start_tag,
            });
        }
        self.scene.objects.push(object);
    }

    fn next_id(&self) -> ObjectId {
        ObjectId::from_index(self.scene.objects.len())
    }

    fn build_object(&self, element: &Object) -> Option<SceneObject> {
        let (kind, name) = match (element.tag, element.subtype) {
            (Tag::Base, _) => (ObjectKind::Spawn, "base"),
            (Tag::Fuel, _) => (ObjectKind::Fuel, "fuel station"),
            (Tag::Ball, _) => (ObjectKind::Ball, "ball"),
            (Tag::BallTarget, _) => (ObjectKind::GoalZone, "ball target"),
            (Tag::Target, _) => (ObjectKind::Target, "target"),
            (Tag::Cannon, _) => (ObjectKind::Cannon, "cannon"),
            (Tag::FrictionArea, _) => (ObjectKind::SlipZone, "friction area"),
            (Tag::Check, _) => (ObjectKind::Checkpoint, "checkpoint"),
            (Tag::ItemConcentrator, _) => (ObjectKind::ItemConcentrator, "item concentrator"),
            (Tag::AsteroidConcentrator, _) => (ObjectKind::AsteroidSpawn, "asteroid concentrator"),
            (Tag::Grav, _) => (ObjectKind::Gravity(classify_gravity(element)?), "gravity"),
            (Tag::Wormhole, "fixed") => (ObjectKind::Teleporter, "wormhole"),
            (Tag::Wormhole, "in") => (ObjectKind::Wormhole(WormholeKind::In), "wormhole"),
            (Tag::Wormhole, "out") => (ObjectKind::Wormhole(WormholeKind::Out), "wormhole"),
            (Tag::Wormhole, _) => (ObjectKind::Wormhole(WormholeKind::Normal), "wormhole"),
            _ => return None,
        };
        let node = self.map.node(element.node);
        let position = element.position.to_pixels();
        let mut object = SceneObject::new(self.next_id(), kind, name, position, node.span);
        let radius = if kind == ObjectKind::Ball { BALL_RADIUS } else { BLOCK_PIXELS / 2.0 };
        object.geometry = Geometry::Circle { radius };
        if self.map.team_play {
            object.owner = element.team.map_or(Owner::Neutral, Owner::Team);
        }
        if matches!(kind, ObjectKind::Spawn | ObjectKind::Cannon) {
            let angle = f64::from(element.direction) / f64::from(DIRECTION_COUNT) * TAU;
            object.facing = Some(Point::from_angle(angle));
        }
        if self.detail >= SceneDetail::Source {
            object.vertices.push(Vertex { position, span: node.start_tag });
        }
        Some(object)
    }

    /// Makes `polygon` the geometry of `object`.
    fn set_outline(&self, object: &mut SceneObject, polygon: &Polygon) {
        let mut outline = polygon.compute_outline();
        if compute_signed_area(&outline) < 0.0 {
            outline.reverse();
        }
        // A wormhole's position is where ships arrive, and a cannon's is where it fires from.
        if !matches!(object.kind, ObjectKind::Wormhole(_) | ObjectKind::Cannon) {
            object.position = Rect::from_points(outline.iter().copied()).center();
        }
        object.geometry = Geometry::Polygon { outline };
        object.vertices = self.list_vertices(polygon);
        object.paint = compute_paint(self.map, polygon);
    }

    /// Returns the start of `polygon` and the end of each `Offset`. A closed polygon therefore repeats its start.
    fn list_vertices(&self, polygon: &Polygon) -> Vec<Vertex> {
        if self.detail < SceneDetail::Source {
            return Vec::new();
        }
        let start = Vertex { position: polygon.start.to_pixels(), span: self.map.node(polygon.node).start_tag };
        let mut vertices = vec![start];
        for edge in &polygon.edges {
            vertices.push(Vertex { position: edge.to.to_pixels(), span: self.map.node(edge.node()).start_tag });
        }
        vertices
    }
}

/// Returns the non-empty polygons of each element of `map.objects`.
fn group_polygons_by_object(map: &PolygonMap) -> Vec<Vec<&Polygon>> {
    let mut groups = vec![Vec::new(); map.objects.len()];
    for polygon in map.polygons.iter().filter(|polygon| !polygon.is_decor && !polygon.edges.is_empty()) {
        if let Some((object_index, _)) = polygon.group {
            groups[object_index].push(polygon);
        }
    }
    groups
}

/// Whether an object of this kind has no effect without a polygon.
fn requires_polygon(kind: ObjectKind) -> bool {
    matches!(kind, ObjectKind::GoalZone | ObjectKind::SlipZone | ObjectKind::Target | ObjectKind::Teleporter)
}

fn compute_paint(map: &PolygonMap, polygon: &Polygon) -> Option<Paint> {
    let style = &map.styles(StyleKind::Polygon).all[polygon.style?];
    if style.flags & INVISIBLE_FLAG != 0 {
        return Some(Paint { fill: None, edge: None });
    }
    let edge_styles = &map.styles(StyleKind::Edge).all;
    let mut used_styles = polygon.edges.iter().filter_map(|edge| Some(&edge_styles[edge.style()?]));
    Some(Paint {
        fill: (style.flags & FILLED_OR_TEXTURED_FLAGS != 0).then_some(style.color),
        edge: used_styles.find(|style| style.width >= 0).map(|style| style.color),
    })
}

/// The `type` of a `Grav` element selects only the shape of the field. The sign of `force` selects its direction.
fn classify_gravity(element: &Object) -> Option<GravityKind> {
    let [positive, negative] = match element.subtype {
        "pos" | "neg" => [GravityKind::Attracts, GravityKind::Repels],
        "cwise" | "acwise" => [GravityKind::Clockwise, GravityKind::Counterclockwise],
        "up" | "down" => [Direction::Up, Direction::Down].map(GravityKind::Current),
        "left" | "right" => [Direction::Right, Direction::Left].map(GravityKind::Current),
        _ => return None,
    };
    Some(if element.force < 0.0 { negative } else { positive })
}
