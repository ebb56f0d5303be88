//! The defects that the reachability analysis reports.

use maplint_formats::Span;
use maplint_formats::geometry::Point;
use maplint_formats::scene::{LinkId, ObjectId, Scene, WallId};

use crate::blocks::Location;
use crate::space::gap::Gap;

/// The placement and reachability defects of a map. Each cause appears in only one of the lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReachabilityResult {
    /// Spawns, pickups, objectives and exits inside walls.
    pub inside_walls: Vec<InsideWall>,
    /// Spawns whose ships cannot meet the other players.
    pub isolated_spawns: Vec<IsolatedSpawns>,
    /// Objectives that a team cannot reach.
    pub unreachable_objectives: Vec<UnreachableObjectives>,
    /// The ways in which ships can leave the arena of an unbounded world.
    pub leaks: Vec<Leak>,
    /// The unusable targets, fuel stations and wormhole exits of an XPilot map.
    pub facilities: FacilityDefects,
}

/// An object, or the destination of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectRef {
    /// An object.
    Object(ObjectId),
    /// The destination of a link.
    Exit(LinkId),
}

impl ObjectRef {
    /// Returns the source text of the object or link in `scene`.
    pub fn get_span(self, scene: &Scene) -> Span {
        match self {
            Self::Object(id) => scene[id].span,
            Self::Exit(id) => scene[id].span,
        }
    }
}

/// An object or exit inside a wall.
#[derive(Clone, Debug, PartialEq)]
pub struct InsideWall {
    /// The object or exit.
    pub object: ObjectRef,
    /// The first wall that contains it.
    pub wall: WallId,
    /// Whether a ship can still touch the object. For a spawn, whether only the ship's hull is in the wall.
    pub is_touchable: bool,
    /// Whether some team cannot score without the object.
    pub prevents_scoring: bool,
}

/// The spawns of one region from which ships can never meet the other players.
#[derive(Clone, Debug, PartialEq)]
pub struct IsolatedSpawns {
    /// Not empty.
    pub spawns: Vec<ObjectId>,
    /// A spawn of the other players. `None` if the surrounding walls leave no room for a ship at all.
    pub main_spawn: Option<ObjectId>,
    /// Whether all of `spawns` belong to teams that do not take part in the game.
    pub is_for_spectators: bool,
    /// Whether some team has only spawns from which it cannot move or cannot score.
    pub excludes_team: bool,
    /// The narrowest gap on the best route, if a smaller ship could pass it.
    pub bottleneck: Option<Gap>,
}

/// The objectives of one region that the same teams cannot reach.
#[derive(Clone, Debug, PartialEq)]
pub struct UnreachableObjectives {
    /// Not empty.
    pub objectives: Vec<ObjectId>,
    /// The numbers of the affected teams. Empty in a game without teams.
    pub teams: Vec<i32>,
    /// Whether one of those teams cannot reach a substitute either.
    pub prevents_scoring: bool,
    /// The narrowest gap on the best route, if a smaller ship could pass it.
    pub bottleneck: Option<Gap>,
}

/// The targets, fuel stations and wormhole exits of an XPilot map that walls make unusable.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FacilityDefects {
    /// For each team none of whose targets a ship can reach, those targets.
    pub unreachable_targets: Vec<Vec<ObjectId>>,
    /// The fuel stations that are out of range of every ship. Empty if they are so many that they are used as walls.
    pub buried_fuel: Vec<Location>,
    /// The wormhole exits from which ships cannot return. Empty if that is true of every exit.
    pub wormhole_traps: Vec<ObjectId>,
}

/// An opening in the outer walls.
#[derive(Clone, Debug, PartialEq)]
pub struct Hole {
    /// The opening.
    pub gap: Gap,
    /// A route that leaves the arena through `gap`.
    pub route: Vec<Point>,
}

/// A way in which ships can leave the arena. An origin is a spawn or exit at which such ships appear.
#[derive(Clone, Debug, PartialEq)]
pub enum Leak {
    /// The map has no walls.
    NoWalls {
        /// The first spawn.
        origin: ObjectRef,
    },
    /// The outer walls have holes.
    Holes {
        /// The holes that must all be closed to contain ships from `origin`.
        holes: Vec<Hole>,
        /// The first origin from which ships reach the holes.
        origin: ObjectRef,
    },
    /// Some ships appear outside an arena that contains at least half of the spawns.
    Outside {
        /// The origins outside the arena.
        origins: Vec<ObjectRef>,
    },
    /// The walls do not enclose most spawns.
    Unenclosed {
        /// The origins that are not enclosed.
        origins: Vec<ObjectRef>,
        /// A route away from the first origin. Empty if the search exceeded its budget.
        route: Vec<Point>,
    },
    /// The arena is closed until destructible walls are destroyed.
    Destructible {
        /// The first origin from which ships can then leave.
        origin: ObjectRef,
        /// A route out of the arena. Empty if the search exceeded its budget.
        route: Vec<Point>,
    },
}
