//! The objects of a scene: everything that is not a wall.

use super::id::{LinkId, ObjectId};
use super::source::Vertex;
use super::style::Paint;
use crate::Span;
use crate::geometry::{Point, Rect};

/// A spawn, objective, defense, pickup, zone or decoration.
#[derive(Clone, Debug)]
pub struct SceneObject {
    /// The object's id in its scene.
    pub id: ObjectId,
    /// The object's function in the game.
    pub kind: ObjectKind,
    /// The game's name for the object, such as "base" or "FlagItem".
    pub name: &'static str,
    /// The team that the object belongs to.
    pub owner: Owner,
    /// The center, the first point of a line or text, or the mount point of a defense.
    pub position: Point,
    /// A unit vector, if the object has a direction.
    pub facing: Option<Point>,
    /// The object's shape.
    pub geometry: Geometry,
    /// An element with several polygons becomes consecutive objects, which this numbers from 0.
    pub part_index: u32,
    /// The whole statement, element or block.
    pub span: Span,
    /// The written points. Empty below [`SceneDetail::Source`](super::SceneDetail::Source).
    pub vertices: Vec<Vertex>,
    /// `None` if the map specifies no style.
    pub paint: Option<Paint>,
}

impl SceneObject {
    /// Creates a neutral object of radius 0.
    pub(crate) fn new(id: ObjectId, kind: ObjectKind, name: &'static str, position: Point, span: Span) -> Self {
        Self {
            id,
            kind,
            name,
            owner: Owner::Neutral,
            position,
            facing: None,
            geometry: Geometry::Circle { radius: 0.0 },
            part_index: 0,
            span,
            vertices: Vec::new(),
            paint: None,
        }
    }

    /// Computes the bounding box of the object's position and geometry.
    pub fn compute_bounds(&self) -> Rect {
        let body = Rect::from_points([self.position]).inflate(self.geometry.body_radius());
        let points: &[Point] = match &self.geometry {
            Geometry::Polygon { outline } => outline,
            Geometry::Polyline { points } => points,
            Geometry::Text { baseline, .. } => baseline,
            Geometry::Projector { beam: Some(beam), .. } => beam,
            _ => &[],
        };
        body.union(Rect::from_points(points.iter().copied()))
    }
}

/// The shape of an object. Circles are centered on [`SceneObject::position`].
#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// A circular body.
    Circle {
        /// The radius of the body.
        radius: f64,
    },
    /// An area.
    Polygon {
        /// The vertices, in either winding order.
        outline: Vec<Point>,
    },
    /// An open line.
    Polyline {
        /// The vertices.
        points: Vec<Point>,
    },
    /// Text that is scaled to fit a segment.
    Text {
        /// The start and end of the text.
        baseline: [Point; 2],
        /// The displayed characters.
        text: String,
    },
    /// A race checkpoint, which has no body.
    Checkpoint {
        /// The distance within which a ship passes the checkpoint. In a grid, the game measures it from the block's
        /// lower left corner.
        trigger_radius: f64,
        /// The checkpoint's letter or number.
        label: String,
    },
    /// A turret.
    Turret {
        /// The radius of the body.
        radius: f64,
        /// The weapon's name, if the map specifies one.
        weapon: Option<&'static str>,
    },
    /// A force field projector.
    Projector {
        /// The radius of the body.
        radius: f64,
        /// The ends of the beam that is active at the start of the game.
        beam: Option<[Point; 2]>,
    },
}

impl Geometry {
    /// The radius of the circular body, or 0 if there is none.
    pub fn body_radius(&self) -> f64 {
        match *self {
            Self::Circle { radius } | Self::Turret { radius, .. } | Self::Projector { radius, .. } => radius,
            Self::Polygon { .. } | Self::Polyline { .. } | Self::Text { .. } | Self::Checkpoint { .. } => 0.0,
        }
    }

    /// The vertices of an area.
    pub fn outline(&self) -> Option<&[Point]> {
        if let Self::Polygon { outline } = self { Some(outline) } else { None }
    }
}

/// The team that an object belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// No team.
    Neutral,
    /// An enemy of all teams.
    Hostile,
    /// A team number, which need not occur in [`Scene::teams`](super::Scene::teams).
    Team(i32),
}

/// An object's function in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    /// Where ships start: a base in XPilot.
    Spawn,
    /// A flag that ships carry.
    Flag,
    /// Where flags and balls return to.
    FlagSpawn,
    /// A ball that ships push or tow.
    Ball,
    /// A block that holds a team's ball and receives the balls of others.
    Treasure,
    /// A treasure without a ball.
    EmptyTreasure,
    /// A destructible XPilot team objective.
    Target,
    /// A destructible Bitfighter team objective.
    Core,
    /// A point of a race course.
    Checkpoint,
    /// An area in which flags or balls score.
    GoalZone,
    /// The area in which flags score in a Nexus game.
    NexusZone,
    /// An area in which ships change their loadout.
    LoadoutZone,
    /// An area with modified friction.
    SlipZone,
    /// An area that heals, refuels, reloads or protects ships.
    ServiceZone,
    /// An invisible area for scripts.
    ScriptZone,
    /// A fuel station.
    Fuel,
    /// A pickup that restores health.
    Repair,
    /// A pickup that restores energy.
    Energy,
    /// A movable block that engineers build with.
    Resource,
    /// A large movable ball.
    TestItem,
    /// A drifting asteroid.
    Asteroid,
    /// Where asteroids appear.
    AsteroidSpawn,
    /// Where items appear.
    ItemConcentrator,
    /// A mine or another hostile projectile.
    Mine,
    /// A sensor that reveals its surroundings to its team.
    SpyBug,
    /// An XPilot gun.
    Cannon,
    /// A Bitfighter gun.
    Turret,
    /// A force field projector.
    Projector,
    /// An entrance whose destinations are [`Link`]s.
    Teleporter,
    /// An entrance that leads to a random wormhole, or an exit.
    Wormhole(WormholeKind),
    /// A pad that launches ships.
    SpeedZone,
    /// A source of gravity.
    Gravity(GravityKind),
    /// Displayed text.
    Text,
    /// A displayed line.
    Line,
    /// A displayed polygon.
    Decoration,
    /// A ship without a pilot.
    Ship,
}

/// The directions in which ships can use a wormhole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WormholeKind {
    /// An entrance and an exit.
    Normal,
    /// Only an entrance.
    In,
    /// Only an exit.
    Out,
}

/// The shape and sign of a gravity field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GravityKind {
    /// Accelerates ships away from the source.
    Repels,
    /// Accelerates ships toward the source.
    Attracts,
    /// Accelerates ships clockwise around the source.
    Clockwise,
    /// Accelerates ships counterclockwise around the source.
    Counterclockwise,
    /// Accelerates ships in one direction.
    Current(Direction),
}

/// An axis-aligned direction on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward the right edge.
    Right,
    /// Toward the top edge.
    Up,
    /// Toward the left edge.
    Left,
    /// Toward the bottom edge.
    Down,
}

impl Direction {
    /// Converts to a unit vector, with y up.
    pub const fn to_vector(self) -> Point {
        match self {
            Self::Right => Point::new(1.0, 0.0),
            Self::Up => Point::new(0.0, 1.0),
            Self::Left => Point::new(-1.0, 0.0),
            Self::Down => Point::new(0.0, -1.0),
        }
    }
}

/// A one-way jump that a ship makes by touching a teleporter.
#[derive(Clone, Debug)]
pub struct Link {
    /// The link's id in its scene.
    pub id: LinkId,
    /// The teleporter.
    pub source: ObjectId,
    /// Where the ship appears.
    pub destination: Point,
    /// The statement or tag that specifies `destination`.
    pub span: Span,
}
