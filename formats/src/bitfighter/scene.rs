//! Converts a level to a scene.

use std::cell::LazyCell;

use super::{Class, HOSTILE, Level, MountFinder, NEUTRAL, ParameterId, SHIP_RADIUS, Statement};
use crate::geometry::{Point, Rect};
use crate::scene::{
    Boundary, Geometry, Link, LinkId, ObjectId, ObjectKind, Owner, Scene, SceneDetail, SceneObject, Solid, Team,
    Vertex, Wall, WallId, WallKind,
};
use crate::{Game, GameMode, Span};

/// The radius of an asteroid of size 0. Each size step doubles it.
const ASTEROID_BASE_RADIUS: f64 = 8.9;

impl Level {
    /// The mode that the effective game type line selects.
    pub fn game_mode(&self) -> GameMode {
        match self.rules.mode.class {
            Class::Ctf => GameMode::Ctf,
            Class::Soccer => GameMode::Soccer,
            Class::Retrieve => GameMode::Retrieve,
            Class::ZoneControl => GameMode::ZoneControl,
            Class::Htf => GameMode::Htf,
            Class::Rabbit => GameMode::Rabbit,
            Class::Nexus => GameMode::Nexus,
            Class::Core => GameMode::Core,
            _ => GameMode::Bitmatch,
        }
    }
}

impl Statement<'_> {
    /// The object's team, as a scene represents it.
    pub fn owner(&self) -> Owner {
        match self.team() {
            NEUTRAL => Owner::Neutral,
            HOSTILE => Owner::Hostile,
            number => Owner::Team(number),
        }
    }
}

pub(crate) fn build_scene(level: &Level, detail: SceneDetail) -> Scene {
    let mut scene = Scene {
        game: Game::Bitfighter,
        name: level.get_header_text(Class::LevelName),
        author: level.get_header_text(Class::LevelCredits),
        mode: level.game_mode(),
        max_player_count: usize::try_from(level.get_player_limit(Class::MaxPlayers)).ok().filter(|&limit| limit > 0),
        unit: "units",
        y_up: false,
        bounds: Rect::EMPTY,
        boundary: Boundary::Open,
        ship_radius: SHIP_RADIUS,
        ship_hull: &[],
        teams: if level.is_team_game() { build_teams(level) } else { Vec::new() },
        grid: None,
        walls: Vec::with_capacity(level.walls().len()),
        solids: Vec::new(),
        objects: Vec::new(),
        links: Vec::new(),
        has_script: level.find_script().is_some(),
    };
    add_walls(&mut scene, level, detail);
    add_objects(&mut scene, level, detail);
    add_teleporters(&mut scene, level, detail);
    scene.bounds = compute_bounds(&scene);
    scene
}

fn build_teams(level: &Level) -> Vec<Team> {
    let mut teams = Vec::new();
    for (number, team) in (0..).zip(&level.teams) {
        teams.push(Team {
            number,
            name: team.name.clone(),
            color: team.color.map(|channel| (channel * 255.0).round() as u8),
            span: team.line.map_or(Span::default(), |line| level.statement(line).span()),
        });
    }
    teams
}

fn add_walls(scene: &mut Scene, level: &Level, detail: SceneDetail) {
    for statement in level.walls() {
        let id = WallId::from_index(scene.walls.len());
        let is_destructible = statement.find_argument(ParameterId::Destructible).is_some();
        let kind = if is_destructible { WallKind::Destructible } else { WallKind::Permanent };
        scene.walls.push(Wall { id, kind, span: statement.span(), vertices: list_vertices(&statement, detail) });
        for outline in statement.build_solids() {
            if are_finite(&outline) {
                scene.solids.push(Solid { wall: id, outline, paint: None });
            }
        }
    }
}

fn add_objects(scene: &mut Scene, level: &Level, detail: SceneDetail) {
    let mount_finder = LazyCell::new(|| MountFinder::new(level));
    for statement in level.objects().filter(|statement| !statement.is(Class::Teleporter)) {
        let id = ObjectId::from_index(scene.objects.len());
        let Some(mut object) = build_object(id, &statement, detail) else { continue };
        if matches!(object.kind, ObjectKind::Turret | ObjectKind::Projector)
            && let Ok(mount) = mount_finder.find_mount(&statement)
        {
            object.position = mount.position;
            object.facing = Some(mount.facing);
            if let Geometry::Projector { beam, .. } = &mut object.geometry {
                *beam = mount.get_active_beam(&statement);
            }
        }
        scene.objects.push(object);
    }
}

/// Adds one object for each entrance, and one link for each statement that uses the entrance.
fn add_teleporters(scene: &mut Scene, level: &Level, detail: SceneDetail) {
    for statements in level.group_teleporters() {
        let source = ObjectId::from_index(scene.objects.len());
        let Some(entrance) = build_object(source, &statements[0], detail) else { continue };
        scene.objects.push(entrance);
        for statement in &statements {
            let destination = statement.points()[1];
            if destination.is_finite() {
                let id = LinkId::from_index(scene.links.len());
                scene.links.push(Link { id, source, destination, span: statement.span() });
            }
        }
    }
}

/// Returns `None` if the statement has no representation in a scene, or a coordinate is not finite.
fn build_object(id: ObjectId, statement: &Statement, detail: SceneDetail) -> Option<SceneObject> {
    let directive = statement.directive()?;
    let (kind, radius) = directive.scene_style?;
    let points = statement.points();
    let position =
        if directive.is_zone() { Rect::from_points(points.iter().copied()).center() } else { *points.first()? };
    if !position.is_finite() || !are_finite(&points) {
        return None;
    }
    let mut object = SceneObject::new(id, kind, directive.name, position, statement.span());
    object.owner = statement.owner();
    object.vertices = list_vertices(statement, detail);
    if kind == ObjectKind::SpeedZone {
        let direction = (points[1] - position).normalize();
        object.facing = Some(if direction.is_finite() { direction } else { Point::new(1.0, 0.0) });
    }
    object.geometry = match kind {
        ObjectKind::Turret => Geometry::Turret { radius, weapon: statement.get_word(ParameterId::Weapon) },
        ObjectKind::Projector => Geometry::Projector { radius, beam: None },
        ObjectKind::Asteroid => {
            let size = statement.get_number(ParameterId::KeyedSize)?.clamp(-4.0, 10.0);
            Geometry::Circle { radius: ASTEROID_BASE_RADIUS * size.exp2() }
        }
        ObjectKind::Text => {
            Geometry::Text { baseline: *points.first_chunk()?, text: statement.get_text(ParameterId::Text) }
        }
        ObjectKind::Line => Geometry::Polyline { points },
        _ if directive.is_zone() => Geometry::Polygon { outline: points },
        _ => Geometry::Circle { radius },
    };
    Some(object)
}

fn list_vertices(statement: &Statement, detail: SceneDetail) -> Vec<Vertex> {
    let mut vertices = Vec::new();
    if detail < SceneDetail::Source {
        return vertices;
    }
    let mut tokens = statement.coordinates().map(|(token, _)| token);
    while let Some(x_token) = tokens.next()
        && let Some(y_token) = tokens.next()
    {
        vertices.push(Vertex {
            position: Point::new(statement.scale_coordinate(x_token), statement.scale_coordinate(y_token)),
            span: Span::new(statement.get_token_span(x_token).start, statement.get_token_span(y_token).end),
        });
    }
    vertices
}

fn are_finite(points: &[Point]) -> bool {
    points.iter().all(|point| point.is_finite())
}

fn compute_bounds(scene: &Scene) -> Rect {
    let wall_points = scene.solids.iter().flat_map(|solid| solid.outline.iter().copied());
    let destinations = scene.links.iter().map(|link| link.destination);
    let bounds = Rect::from_points(wall_points.chain(destinations));
    scene.objects.iter().map(SceneObject::compute_bounds).fold(bounds, Rect::union)
}
