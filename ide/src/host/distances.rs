//! The flight distances that hovers show. A background thread computes them for one revision, on demand.

use std::collections::BTreeMap;

use maplint_analysis::{Analysis, OverBudget, Route};
use maplint_formats::scene::{ObjectId, Scene};
use maplint_formats::{Span, Text};

use super::revision::Revision;
use crate::features::markdown::escape_markdown;
use crate::summary::format_distance;
use crate::summary::labels::{format_object_label, format_team_name};

const MAX_ITEM_COUNT: usize = 10;

/// The flight distances of the spawns and objectives in one revision of a map.
pub struct DistanceReport {
    pub(super) revision: Revision,
    entries: Result<Vec<Entry>, OverBudget>,
}

/// The distances of one spawn or objective.
struct Entry {
    span: Span,
    markdown: String,
}

/// The distance from a spawn to one objective.
struct Destination {
    objective: ObjectId,
    distance: Option<f64>,
}

impl DistanceReport {
    /// Formats the routes of `analysis`, whose spans refer to `text`.
    pub(super) fn new(revision: Revision, analysis: &Analysis, text: &Text) -> Self {
        let entries = analysis.routes().map(|routes| build_entries(analysis.scene(), text, routes));
        Self { revision, entries }
    }

    /// Returns the Markdown for the spawn or objective whose text contains `offset`.
    pub(super) fn find_markdown(&self, offset: usize) -> Option<&str> {
        let Ok(entries) = &self.entries else {
            return Some("Flight distances are not measured, because the map's geometry exceeds the work budget.");
        };
        let containing_entries = entries.iter().filter(|entry| entry.span.contains(offset));
        Some(&containing_entries.min_by_key(|entry| entry.span.len())?.markdown)
    }
}

fn build_entries(scene: &Scene, text: &Text, routes: &[Route]) -> Vec<Entry> {
    let mut items_by_objective: BTreeMap<ObjectId, Vec<String>> = BTreeMap::new();
    let mut destinations_by_spawn: BTreeMap<ObjectId, Vec<Destination>> = BTreeMap::new();
    for route in routes {
        let objective = route.objective.object;
        let item = format_item(scene, &format_team_name(scene, route.team), route.shortest_distance);
        items_by_objective.entry(objective).or_default().push(item);
        for start in &route.spawn_distances {
            let destination = Destination { objective, distance: start.distance };
            destinations_by_spawn.entry(start.spawn).or_default().push(destination);
        }
    }
    let mut entries = Vec::new();
    for (objective, items) in items_by_objective {
        let markdown = format!("Flight distance from the nearest spawn of:\n{}", items.concat());
        entries.push(Entry { span: scene[objective].span, markdown });
    }
    for (spawn, destinations) in destinations_by_spawn {
        entries.push(Entry { span: scene[spawn].span, markdown: format_destinations(scene, text, destinations) });
    }
    entries
}

/// Lists the nearest of `destinations`, in order of distance.
fn format_destinations(scene: &Scene, text: &Text, mut destinations: Vec<Destination>) -> String {
    let get_sort_key = |destination: &Destination| destination.distance.unwrap_or(f64::INFINITY);
    destinations.sort_by(|a, b| get_sort_key(a).total_cmp(&get_sort_key(b)).then(a.objective.cmp(&b.objective)));
    // A neutral spawn occurs in the routes of every team.
    destinations.dedup_by_key(|destination| destination.objective);
    let mut markdown = String::from("Flight distance to:\n");
    for destination in destinations.iter().take(MAX_ITEM_COUNT) {
        let label = format_object_label(scene, text, &scene[destination.objective]);
        markdown += &format_item(scene, &label, destination.distance);
    }
    if destinations.len() > MAX_ITEM_COUNT {
        markdown += &format!("\n- and {} more", destinations.len() - MAX_ITEM_COUNT);
    }
    markdown
}

/// Formats a list item, with a leading line break.
fn format_item(scene: &Scene, label: &str, distance: Option<f64>) -> String {
    let label = escape_markdown(label);
    match distance {
        Some(distance) => format!("\n- {label}: **{}** {}", format_distance(distance, scene.unit), scene.unit),
        None => format!("\n- {label}: **unreachable**"),
    }
}
