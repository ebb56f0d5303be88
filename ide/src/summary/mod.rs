//! Summarizes how a map plays: its symmetries, and each team's distances, defenses, pickups and territory.

pub(crate) mod labels;
mod model;
mod rounding;
mod symmetry;

use labels::{format_object_label, format_team_name};
use maplint_analysis::{Analysis, Budgeted, FlightPath, Route, Trip};
use maplint_formats::bitfighter::{HOSTILE, NEUTRAL};
use maplint_formats::scene::{ObjectId, ObjectKind, Owner, Scene, SceneDetail, SceneObject};
use maplint_formats::text::format_count;
use maplint_formats::{Document, Game, LimitError, Text};
use maplint_rules::{Phase, Settings, Severity, analyze, lint_with_analysis};
use rounding::{round_fraction, round_number, round_point};

pub use labels::format_distance;
pub use model::{
    MapSummary, Measurement, ObjectiveSummary, PathSummary, RouteSummary, SymmetrySummary, TeamSummary,
    TransformSummary, TripSummary,
};

/// Measures `document`. A result that exceeds its work budget is listed in [`MapSummary::over_budget`].
pub fn summarize_map(document: &Document, settings: &Settings) -> Result<MapSummary, LimitError> {
    let analysis = analyze(document, settings, SceneDetail::Analysis)?;
    let findings = lint_with_analysis(document, settings, &[Phase::Quick], &analysis)?;
    let error_count = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let scene = analysis.scene();
    let builder = SummaryBuilder { scene, text: document.text() };
    let mut summary = MapSummary {
        name: scene.name.trim().into(),
        mode: scene.mode.title(),
        unit: scene.unit,
        symmetries: Vec::new(),
        teams: list_teams(scene),
        trip_spread: None,
        pickup_count: iter_pickups(scene).count(),
        routes: Vec::new(),
        over_budget: Vec::new(),
        notes: list_notes(&analysis, error_count),
    };
    if let Ok(result) = analysis.symmetry() {
        summary.symmetries = result.symmetries.iter().map(|entry| symmetry::summarize_symmetry(scene, entry)).collect();
    } else {
        summary.over_budget.push(Measurement::Symmetries);
    }
    if let Ok(routes) = analysis.routes() {
        summary.routes = routes.iter().map(|route| builder.summarize_route(route)).collect();
    } else {
        summary.over_budget.push(Measurement::Routes);
    }
    if let Ok(trips) = analysis.trips() {
        summary.trip_spread = trips.compute_spread().map(round_fraction);
        for team in &mut summary.teams {
            team.trip = trips.teams.iter().find(|trip| trip.team == team.team).map(|trip| builder.summarize_trip(trip));
        }
    } else {
        summary.over_budget.push(Measurement::Trips);
    }
    if add_territory(&mut summary.teams, &analysis).is_err() {
        summary.over_budget.push(Measurement::Territory);
    }
    Ok(summary)
}

fn list_notes(analysis: &Analysis, error_count: usize) -> Vec<String> {
    let scene = analysis.scene();
    let mut notes = Vec::new();
    if error_count > 0 {
        let errors = format_count(error_count, "error");
        notes.push(format!(
            "The map has {errors}, so the game may load it differently or reject it. Run `maplint check`."
        ));
    }
    if scene.spawns().next().is_none() {
        notes.push("The map has no spawns to measure distances from.".into());
    }
    if scene.has_script {
        notes.push("The level's script is not run, so the walls and objects that it adds are not measured.".into());
    }
    notes
}

/// Returns the teams of `scene` with their object counts, and without the results of the analysis.
fn list_teams(scene: &Scene) -> Vec<TeamSummary> {
    let numbers = scene.teams.iter().map(|team| Some(team.number)).chain(scene.teams.is_empty().then_some(None));
    let defenses: Vec<&SceneObject> = scene.objects.iter().filter(|object| is_defense(object)).collect();
    let mut teams = Vec::new();
    for team in numbers {
        let is_own = |object: &SceneObject| team.is_none_or(|number| object.owner == Owner::Team(number));
        teams.push(TeamSummary {
            team,
            name: format_team_name(scene, team),
            spawn_count: scene.spawns().filter(|spawn| is_own(spawn) || spawn.owner == Owner::Neutral).count(),
            defense_count: defenses.iter().filter(|defense| is_own(defense)).count(),
            pickup_count: None,
            territory_share: None,
            trip: None,
        });
    }
    teams
}

fn is_defense(object: &SceneObject) -> bool {
    object.part_index == 0 && matches!(object.kind, ObjectKind::Cannon | ObjectKind::Turret | ObjectKind::Projector)
}

fn iter_pickups(scene: &Scene) -> impl Iterator<Item = &SceneObject> {
    use ObjectKind::{Energy, Fuel, ItemConcentrator, Repair, Resource};
    scene.objects.iter().filter(|object| matches!(object.kind, Energy | Fuel | ItemConcentrator | Repair | Resource))
}

/// Sets the territory share and the pickup count of each of `teams` that has a spawn.
fn add_territory(teams: &mut [TeamSummary], analysis: &Analysis) -> Budgeted<()> {
    let shares = &analysis.territory()?.shares;
    if shares.is_empty() {
        return Ok(());
    }
    let first_teams: Vec<Option<i32>> = iter_pickups(analysis.scene())
        .map(|pickup| analysis.find_first_team(pickup.position))
        .collect::<Budgeted<_>>()?;
    for team in teams {
        let Some(entry) = shares.iter().find(|entry| Some(entry.team) == team.team) else { continue };
        team.territory_share = Some(round_fraction(entry.share));
        team.pickup_count = Some(first_teams.iter().filter(|&&first_team| first_team == team.team).count());
    }
    Ok(())
}

/// Converts the results that refer to objects of `scene`.
struct SummaryBuilder<'a> {
    scene: &'a Scene,
    text: &'a Text,
}

impl SummaryBuilder<'_> {
    fn summarize_route(&self, route: &Route) -> RouteSummary {
        RouteSummary {
            team: route.team,
            objective: self.summarize_objective(route.objective.object),
            shortest_distance: route.shortest_distance.map(round_number),
            mean_distance: route.mean_distance.map(round_number),
            path: summarize_path(&route.path),
        }
    }

    fn summarize_trip(&self, trip: &Trip) -> TripSummary {
        TripSummary {
            shortest_distance: trip.length.map(round_number),
            mean_distance: trip.mean_length.map(round_number),
            stops: trip.stops.iter().map(|&id| self.summarize_objective(id)).collect(),
            path: summarize_path(&trip.path),
        }
    }

    fn summarize_objective(&self, id: ObjectId) -> ObjectiveSummary {
        let object = &self.scene[id];
        let team = match object.owner {
            Owner::Team(number) => Some(number),
            _ if self.scene.game == Game::Xpilot => None,
            Owner::Neutral => Some(NEUTRAL),
            Owner::Hostile => Some(HOSTILE),
        };
        ObjectiveSummary {
            name: object.name,
            team,
            line: self.text.find_line_index(object.span.start) + 1,
            position: round_point(object.position),
            object_index: id.index(),
            label: format_object_label(self.scene, self.text, object),
        }
    }
}

fn summarize_path(path: &FlightPath) -> PathSummary {
    let mut summary = PathSummary::default();
    for polyline in &path.polylines {
        if !summary.path.is_empty() {
            summary.jump_indices.push(summary.path.len());
        }
        summary.path.extend(polyline.iter().copied().map(round_point));
    }
    summary
}
