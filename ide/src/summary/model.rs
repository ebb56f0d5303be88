//! The summary's types. They are the JSON of `maplint analyze`, and the source of its schema.

use serde::Serialize;

/// The output of `maplint analyze`. Positions and distances are in the units and axes of `maplint export`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct MapSummary {
    /// The map's title. May be empty.
    pub name: String,
    /// The name of the game mode.
    pub mode: &'static str,
    /// The plural name of the unit of length.
    pub unit: &'static str,
    /// The symmetries that the map has exactly or with a few differences.
    pub symmetries: Vec<SymmetrySummary>,
    /// One element for each team, or one for all players of a game without teams.
    pub teams: Vec<TeamSummary>,
    /// The fraction by which the longest trip exceeds the shortest. Null unless two teams have a trip.
    pub trip_spread: Option<f64>,
    /// The number of pickups in the map, including those that no single team reaches first.
    pub pickup_count: usize,
    /// One element for each team and objective, ordered by team.
    pub routes: Vec<RouteSummary>,
    /// The results that are missing because their computation exceeded the work budget.
    pub over_budget: Vec<Measurement>,
    /// The reasons why the results may differ from the game, in English.
    pub notes: Vec<String>,
}

/// A result that has its own work budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Measurement {
    /// The symmetries.
    Symmetries,
    /// The routes.
    Routes,
    /// The trips and their spread.
    Trips,
    /// Each team's territory and pickups.
    Territory,
}

impl Measurement {
    /// The name in JSON and in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Symmetries => "symmetries",
            Self::Routes => "routes",
            Self::Trips => "trips",
            Self::Territory => "territory",
        }
    }
}

/// A transform that leaves the map unchanged, or nearly so.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct SymmetrySummary {
    /// The type of the transform, with its parameters.
    #[serde(flatten)]
    pub transform: TransformSummary,
    /// The center of a rotation, a point on the axis of a reflection, or for a translation the center of the world.
    pub center: [f64; 2],
    /// The number of differences. A difference and its counterparts count once.
    pub difference_count: usize,
    /// The cycles of team numbers: each team maps to the next, and the last to the first. Other teams are fixed.
    pub team_cycles: Vec<Vec<i32>>,
    /// The other properties, in English.
    pub description: String,
}

/// The type of a transform. Angles run from the x axis toward the y axis.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum TransformSummary {
    /// A reflection in a line.
    Reflection {
        /// The direction of the line, from 0 up to 180.
        axis_degrees: f64,
    },
    /// A rotation about the center.
    Rotation {
        /// The angle of the rotation.
        degrees: f64,
    },
    /// A translation of a world that wraps.
    Translation {
        /// The displacement of each point.
        offset: [f64; 2],
    },
}

/// The measurements of one team.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct TeamSummary {
    /// The team's number. Null in a game without teams.
    pub team: Option<i32>,
    /// The team's display name.
    pub name: String,
    /// The number of spawns that the team's ships start at, including neutral ones.
    pub spawn_count: usize,
    /// The number of the team's cannons, turrets and force field projectors.
    pub defense_count: usize,
    /// The number of pickups that the team reaches first. Null unless two teams have spawns.
    pub pickup_count: Option<usize>,
    /// The fraction of the reachable area that the team reaches first. Null unless two teams have spawns.
    pub territory_share: Option<f64>,
    /// Null if the team has no objectives.
    pub trip: Option<TripSummary>,
}

/// The shortest flight with which a team scores.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct TripSummary {
    /// The length from the best spawn. Null if the team cannot complete a trip.
    pub shortest_distance: Option<f64>,
    /// The mean length over the spawns from which a trip is possible.
    pub mean_distance: Option<f64>,
    /// The objectives of the trip from the best spawn, in flight order.
    pub stops: Vec<ObjectiveSummary>,
    /// The path from the best spawn.
    #[serde(flatten)]
    pub path: PathSummary,
}

/// The shortest flights from a team's spawns to the center of an objective, or to the outline of a zone.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct RouteSummary {
    /// The team's number. Null in a game without teams.
    pub team: Option<i32>,
    /// Where the route ends.
    pub objective: ObjectiveSummary,
    /// The distance from the nearest spawn. Null if the objective is unreachable.
    pub shortest_distance: Option<f64>,
    /// The mean distance over the spawns that reach the objective. Null if the objective is unreachable.
    pub mean_distance: Option<f64>,
    /// The path from the nearest spawn.
    #[serde(flatten)]
    pub path: PathSummary,
}

/// An object that ships fly to in order to score.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ObjectiveSummary {
    /// The game's name for the object.
    pub name: &'static str,
    /// The owner's number. Without a team it is null in XPilot, and -1 (neutral) or -2 (hostile) in Bitfighter.
    pub team: Option<i32>,
    /// The line of the map's text, counted from 1.
    pub line: usize,
    /// The object's center.
    pub position: [f64; 2],
    /// The object's index in the scene.
    #[serde(skip)]
    pub object_index: usize,
    /// The name with its owner and location, in English.
    #[serde(skip)]
    pub label: String,
}

/// The path of a ship's center.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct PathSummary {
    /// The vertices in flight order. Empty if there is no path.
    pub path: Vec<[f64; 2]>,
    /// The indices of the vertices at which a ship arrives through a teleporter, a wormhole or a wrapping edge.
    pub jump_indices: Vec<usize>,
}

#[cfg(test)]
mod tests {
    use schemars::generate::SchemaSettings;

    use super::*;

    #[test]
    fn docs_are_current() {
        let schema = SchemaSettings::draft07().for_serialize().into_generator().into_root_schema_for::<MapSummary>();
        let expected = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/analyze.schema.json");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &expected).unwrap();
        }
        let is_current = std::fs::read_to_string(path).is_ok_and(|actual| actual == expected);
        assert!(is_current, "{path} is out of date: run `UPDATE_DOCS=1 cargo test docs_are_current`");
    }
}
