//! The text output of `maplint analyze`.

use std::collections::BTreeMap;
use std::io::{Result, Write};

use maplint_formats::text::{escape_control_chars, format_count};
use maplint_ide::summary::{MapSummary, Measurement, RouteSummary, TeamSummary, format_distance};

use super::table::Table;

const MAX_OBJECTIVE_ROW_COUNT: usize = 30;
const MAX_LISTED_STOP_COUNT: usize = 4;
const NO_VALUE: &str = "-";

/// Writes `summary` as text. `file_name` is the title of a map that has no name.
pub fn write_analysis(writer: &mut impl Write, summary: &MapSummary, file_name: &str) -> Result<()> {
    let title = if summary.name.is_empty() { file_name } else { &summary.name };
    writeln!(writer, "{} · {} · distances in {}", escape_control_chars(title), summary.mode, summary.unit)?;
    for note in &summary.notes {
        writeln!(writer, "{note}")?;
    }
    write_symmetries(writer, summary)?;
    write!(writer, "\nTeams\n{}", build_team_table(summary))?;
    write_trips(writer, summary)?;
    write_routes(writer, summary)
}

fn write_symmetries(writer: &mut impl Write, summary: &MapSummary) -> Result<()> {
    writeln!(writer, "\nSymmetry")?;
    if summary.over_budget.contains(&Measurement::Symmetries) {
        writeln!(writer, "  Not measured")?;
    } else if summary.symmetries.is_empty() {
        writeln!(writer, "  None")?;
    }
    for symmetry in &summary.symmetries {
        writeln!(writer, "  {}", escape_control_chars(&symmetry.description))?;
    }
    Ok(())
}

/// How the values of a column are formatted and compared.
#[derive(Clone, Copy)]
enum Quantity {
    Count,
    Distance,
    Fraction,
}

/// A column of the team table.
struct Column {
    heading: &'static str,
    quantity: Quantity,
    get_value: fn(&TeamSummary) -> Option<f64>,
}

const COLUMNS: [Column; 6] = [
    Column { heading: "Trip", quantity: Quantity::Distance, get_value: |team| team.trip.as_ref()?.shortest_distance },
    Column { heading: "Mean trip", quantity: Quantity::Distance, get_value: |team| team.trip.as_ref()?.mean_distance },
    Column { heading: "Spawns", quantity: Quantity::Count, get_value: |team| Some(team.spawn_count as f64) },
    Column { heading: "Defenses", quantity: Quantity::Count, get_value: |team| Some(team.defense_count as f64) },
    Column { heading: "Pickups", quantity: Quantity::Count, get_value: |team| Some(team.pickup_count? as f64) },
    Column { heading: "Territory", quantity: Quantity::Fraction, get_value: |team| team.territory_share },
];

impl Column {
    fn format_value(&self, value: f64, unit: &str) -> String {
        match self.quantity {
            Quantity::Count => value.to_string(),
            Quantity::Distance => format_distance(value, unit),
            Quantity::Fraction => format_percent(value),
        }
    }

    fn format_cell(&self, team: &TeamSummary, unit: &str) -> String {
        (self.get_value)(team).map_or(NO_VALUE.into(), |value| self.format_value(value, unit))
    }

    /// Formats the excess of the largest value over the smallest: relative for a distance, and otherwise absolute.
    fn format_spread(&self, summary: &MapSummary) -> String {
        let mut values: Vec<f64> = summary.teams.iter().filter_map(self.get_value).collect();
        values.sort_by(f64::total_cmp);
        let [min, .., max] = values[..] else { return NO_VALUE.into() };
        match self.quantity {
            Quantity::Distance if min > 0.0 => format_percent(max / min - 1.0),
            Quantity::Distance => NO_VALUE.into(),
            Quantity::Count | Quantity::Fraction => self.format_value(max - min, summary.unit),
        }
    }
}

fn format_percent(fraction: f64) -> String {
    format!("{:.1}%", fraction * 100.0)
}

/// Builds a table with a row for each team. A column in which no team has a value is omitted.
fn build_team_table(summary: &MapSummary) -> Table {
    let has_value = |column: &&Column| summary.teams.iter().any(|team| (column.get_value)(team).is_some());
    let columns: Vec<&Column> = COLUMNS.iter().filter(has_value).collect();
    let mut table = Table::default();
    table.add_row("", columns.iter().map(|column| column.heading.into()));
    for team in &summary.teams {
        table.add_row(&team.name, columns.iter().map(|column| column.format_cell(team, summary.unit)));
    }
    if summary.teams.len() >= 2 {
        table.add_row("Spread", columns.iter().map(|column| column.format_spread(summary)));
    }
    table
}

fn write_trips(writer: &mut impl Write, summary: &MapSummary) -> Result<()> {
    if summary.teams.iter().any(|team| team.trip.is_some()) {
        writeln!(writer, "\nShortest scoring trips")?;
    }
    for team in &summary.teams {
        let Some(trip) = &team.trip else { continue };
        let mut stops = vec!["spawn".to_owned()];
        stops.extend(trip.stops.iter().take(MAX_LISTED_STOP_COUNT).map(|stop| stop.label.clone()));
        if trip.stops.len() > MAX_LISTED_STOP_COUNT {
            stops.push(format!("{} more", trip.stops.len() - MAX_LISTED_STOP_COUNT));
        }
        let description = if trip.shortest_distance.is_some() { &stops.join(" → ") } else { "no trip is possible" };
        writeln!(writer, "  {}", escape_control_chars(&format!("{}: {description}", team.name)))?;
    }
    Ok(())
}

fn write_routes(writer: &mut impl Write, summary: &MapSummary) -> Result<()> {
    let mut routes_by_objective: BTreeMap<usize, Vec<&RouteSummary>> = BTreeMap::new();
    for route in &summary.routes {
        routes_by_objective.entry(route.objective.object_index).or_default().push(route);
    }
    if routes_by_objective.is_empty() {
        return Ok(());
    }
    let mut table = Table::default();
    table.add_row("", summary.teams.iter().map(|team| team.name.clone()));
    for routes in routes_by_objective.values().take(MAX_OBJECTIVE_ROW_COUNT) {
        let format_cell = |team: &TeamSummary| {
            let route = routes.iter().find(|route| route.team == team.team);
            route.map_or(NO_VALUE.into(), |route| format_route(route, summary.unit))
        };
        table.add_row(&routes[0].objective.label, summary.teams.iter().map(format_cell));
    }
    write!(writer, "\nFlight distance from the nearest spawn (mean over spawns)\n{table}")?;
    let omitted_count = routes_by_objective.len().saturating_sub(MAX_OBJECTIVE_ROW_COUNT);
    if omitted_count > 0 {
        let omitted = format_count(omitted_count, "more objective");
        writeln!(writer, "  and {omitted}, which `--output-format json` lists")?;
    }
    Ok(())
}

fn format_route(route: &RouteSummary, unit: &str) -> String {
    let (Some(shortest), Some(mean)) = (route.shortest_distance, route.mean_distance) else {
        return "unreachable".into();
    };
    format!("{} ({})", format_distance(shortest, unit), format_distance(mean, unit))
}
