//! The results of the flight distance analysis.
//!
//! Positions and lengths are in the scene's units and axes, like those of `export`. A team is given by its number, or
//! by `None` for all players of a game without teams.

use maplint_formats::Span;
use maplint_formats::geometry::Point;
use maplint_formats::scene::{ObjectId, Owner};

/// The path of a ship's center.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FlightPath {
    /// The parts of the path, in flight order. A new one starts after each teleport and each wrapping edge.
    pub polylines: Vec<Vec<Point>>,
}

/// The object at which a [`Route`] ends. A ball with its treasure is one objective.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RouteObjective {
    /// The object in the analyzed scene.
    pub object: ObjectId,
    /// The game's name for the object, such as "FlagItem".
    pub name: &'static str,
    /// The team that the object belongs to.
    pub owner: Owner,
    /// The object's statement, element or block.
    pub span: Span,
    /// The object's center.
    pub position: Point,
}

/// The flight distance from one spawn to the objective of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpawnDistance {
    /// The spawn in the analyzed scene.
    pub spawn: ObjectId,
    /// `None` if the objective is unreachable from `spawn`.
    pub distance: Option<f64>,
}

/// The shortest flights from the spawns of one team to the center of one objective, or to the outline of a zone.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The team whose spawns the route starts at.
    pub team: Option<i32>,
    /// Where the route ends.
    pub objective: RouteObjective,
    /// The distance from the nearest spawn. `None` if the objective is unreachable.
    pub shortest_distance: Option<f64>,
    /// The mean distance over the spawns that reach the objective. `None` if the objective is unreachable.
    pub mean_distance: Option<f64>,
    /// The path from the nearest spawn. Empty if the objective is unreachable.
    pub path: FlightPath,
    /// One element for each of the team's spawns, in scene order.
    pub spawn_distances: Vec<SpawnDistance>,
}

/// The shortest flight with which one team scores, such as from a spawn to an enemy flag and on to its own flag.
#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    /// The team that makes the trip.
    pub team: Option<i32>,
    /// The length from the best spawn. `None` if the team cannot complete a trip.
    pub length: Option<f64>,
    /// The mean length over the spawns from which a trip is possible. `None` if `length` is.
    pub mean_length: Option<f64>,
    /// The best spawn. `None` if `length` is.
    pub spawn: Option<ObjectId>,
    /// The objectives of the trip from the best spawn, in flight order.
    pub stops: Vec<ObjectId>,
    /// The path from the best spawn. Empty if `length` is `None`.
    pub path: FlightPath,
}

/// The scoring trips of all teams.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trips {
    /// One element for each team that has objectives, in scene order. Empty if only kills score.
    pub teams: Vec<Trip>,
}

impl Trips {
    /// Computes by what fraction the longest [`Trip::length`] exceeds the shortest: 0.25 for 400 and 500.
    ///
    /// Returns `None` unless at least two teams have a trip of positive length.
    pub fn compute_spread(&self) -> Option<f64> {
        let lengths: Vec<f64> = self.teams.iter().filter_map(|trip| trip.length).collect();
        let shortest = lengths.iter().copied().reduce(f64::min)?;
        let longest = lengths.iter().copied().reduce(f64::max)?;
        (lengths.len() >= 2 && shortest > 0.0).then(|| longest / shortest - 1.0)
    }
}

/// The part of the reachable area that one team reaches before all others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TeamShare {
    /// The team's number.
    pub team: i32,
    /// A fraction from 0 to 1. Ties belong to no team, so the sum over all teams can be less than 1.
    pub share: f64,
}

/// A raster of the team that reaches each point first. It is empty unless at least two teams have spawns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Territory {
    /// One element for each team that has a spawn, in scene order.
    pub shares: Vec<TeamShare>,
    /// The corner of cell (0, 0) that has the smallest coordinates.
    pub origin: Point,
    /// The width and height of a cell.
    pub cell_size: Point,
    /// The number of cells along x.
    pub column_count: usize,
    /// The number of cells along y.
    pub row_count: usize,
    /// The team number at index `row * column_count + column`, with rows in order of increasing y.
    ///
    /// `None` for a cell that no ship reaches, or that several teams reach at the same distance.
    pub cells: Vec<Option<i32>>,
}

impl Territory {
    /// Returns the team of the cell that contains `position`.
    ///
    /// For the position of an object, [`Analysis::find_first_team`](crate::Analysis::find_first_team) is exact.
    pub fn find_team(&self, position: Point) -> Option<i32> {
        let column = (position.x - self.origin.x) / self.cell_size.x;
        let row = (position.y - self.origin.y) / self.cell_size.y;
        if !(0.0..self.column_count as f64).contains(&column) || !(0.0..self.row_count as f64).contains(&row) {
            return None;
        }
        self.cells[row as usize * self.column_count + column as usize]
    }
}
