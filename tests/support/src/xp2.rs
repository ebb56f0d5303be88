//! Builds, lints and exports polygon maps. Coordinates are `[x, y]` in clicks.

use maplint_formats::{Document, Format};
use maplint_rules::{Finding, Settings, lint};
use serde_json::Value;

use crate::documents::{export_json, parse_document};

/// An example map without findings.
pub const GEODE: &str = include_str!("../../../fixtures/examples/geode.xp2");
/// An example map with many findings.
pub const BROKEN_ARENA: &str = include_str!("../../../fixtures/broken/arena.xp2");

const DEFAULT_OPTIONS: [(&str, &str); 3] = [("mapWidth", "1400"), ("mapHeight", "1400"), ("edgeWrap", "yes")];

/// Builds a map of 1400 x 1400 pixels with `options`, the styles `rim` and `rock`, one base, and then `body`.
pub fn build_map_with_options(options: &[(&str, &str)], body: &str) -> String {
    let defaults =
        DEFAULT_OPTIONS.iter().filter(|(default_name, _)| options.iter().all(|(name, _)| name != default_name));
    let format_option = |(name, value): &(&str, &str)| format!("<Option name=\"{name}\" value=\"{value}\"/>\n");
    let options: String = options.iter().chain(defaults).map(format_option).collect();
    format!(
        "<XPilotMap version=\"1.2\">\n<GeneralOptions>\n{options}</GeneralOptions>\n\
        <Edgestyle id=\"rim\" color=\"4E7CFF\"/>\n<Polystyle id=\"rock\" defedge=\"rim\"/>\n\
        <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n{body}\n</XPilotMap>\n"
    )
}

/// Calls [`build_map_with_options`] with the default options.
pub fn build_map(body: &str) -> String {
    build_map_with_options(&[], body)
}

/// Builds a `Polygon` element with one `Offset` child for each of `offsets`.
pub fn build_polygon([x, y]: [i64; 2], offsets: &[[i64; 2]]) -> String {
    let offsets: String = offsets.iter().map(|[x, y]| format!("  <Offset x=\"{x}\" y=\"{y}\"/>\n")).collect();
    format!("<Polygon x=\"{x}\" y=\"{y}\" style=\"rock\">\n{offsets}</Polygon>\n")
}

/// Builds a counterclockwise square, which is solid.
pub fn build_square(origin: [i64; 2], side: i64) -> String {
    build_polygon(origin, &[[side, 0], [0, side], [-side, 0], [0, -side]])
}

/// Builds a clockwise square, which is a hole.
pub fn build_clockwise_square(origin: [i64; 2], side: i64) -> String {
    build_polygon(origin, &[[0, side], [side, 0], [0, -side], [-side, 0]])
}

/// Builds a regular polygon at the center of the map.
pub fn build_circle(radius: f64, vertex_count: usize) -> String {
    let compute_vertex = |index: usize| {
        let angle = std::f64::consts::TAU * (index % vertex_count) as f64 / vertex_count as f64;
        [angle.cos(), angle.sin()].map(|component| 44800 + (radius * component).round() as i64)
    };
    let compute_offset =
        |index: usize| [0, 1].map(|axis| compute_vertex(index + 1)[axis] - compute_vertex(index)[axis]);
    build_polygon(compute_vertex(0), &(0..vertex_count).map(compute_offset).collect::<Vec<_>>())
}

/// Parses `source` as a polygon map.
pub fn parse_map(source: impl AsRef<[u8]>) -> Document {
    parse_document(source, Format::Xp2)
}

/// Returns the JSON of `maplint export`.
pub fn export_map(source: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&export_json(&parse_map(source)).unwrap()).unwrap()
}

/// Runs every rule with the default settings.
pub fn lint_map(source: impl AsRef<[u8]>) -> Vec<Finding> {
    lint(&parse_map(source), &Settings::default()).unwrap()
}

/// Returns each finding as `severity rule`.
pub fn list_findings(source: impl AsRef<[u8]>) -> Vec<String> {
    lint_map(source).iter().map(|finding| format!("{} {}", finding.severity, finding.rule.name)).collect()
}
