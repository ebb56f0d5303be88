//! Draws the flight routes and the territory of each team.

use maplint_analysis::{Analysis, Budgeted, FlightPath, Route, Territory, Trip};
use maplint_formats::geometry::Point;
use maplint_formats::scene::{Grid, Scene};
use serde::Serialize;

use crate::color::Rgba;
use crate::display_list::{SYMBOL_UNIT, Shape};
use crate::legend::LegendEntry;
use crate::outlines::{get_wall_coverage, trace_outlines};
use crate::palette;
use crate::path::Path;

const TERRITORY_OPACITY: f64 = 0.18;
const ROUTE_OPACITY: f64 = 0.6;
const ROUTE_WIDTH_PX: f64 = 1.0;
const MIN_TRIP_WIDTH_PX: f64 = 2.5;
const MAX_TRIP_WIDTH_PX: f64 = 7.0;
/// The maximum difference between the widths of consecutive trips.
const TRIP_WIDTH_STEP_PX: f64 = 3.0;

/// Each team's territory, routes and scoring trip, to be painted between a scene's terrain and its symbols.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RouteOverlay {
    /// In scene units and paint order.
    pub(crate) shapes: Vec<Shape>,
    pub(crate) legend: Vec<LegendEntry>,
}

impl RouteOverlay {
    /// Draws the results of `analysis`, and computes those that it has not cached.
    pub fn new(analysis: &Analysis) -> Budgeted<Self> {
        let scene = analysis.scene();
        let mut overlay = Self::default();
        let square = LegendEntry::from_terrain("reached first", &style_territory(Path::default(), palette::TEXT));
        overlay.add_layer(draw_territory(scene, analysis.territory()?), square);
        let thin_line = build_line_entry("route to an objective", ROUTE_WIDTH_PX);
        overlay.add_layer(draw_routes(scene, analysis.routes()?), thin_line);
        let thick_line = build_line_entry("shortest scoring trip", MIN_TRIP_WIDTH_PX);
        overlay.add_layer(draw_trips(scene, &analysis.trips()?.teams), thick_line);
        Ok(overlay)
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// Adds `shapes` and `entry`, unless all paths are empty.
    fn add_layer(&mut self, mut shapes: Vec<Shape>, entry: LegendEntry) {
        shapes.retain(|shape| !shape.path.subpaths.is_empty());
        if !shapes.is_empty() {
            self.shapes.extend(shapes);
            self.legend.push(entry);
        }
    }
}

fn get_team_color(scene: &Scene, team: Option<i32>) -> Rgba {
    let team = team.and_then(|number| scene.find_team(number));
    team.map_or(palette::ROUTE, |team| palette::ensure_contrast(team.color))
}

fn build_line_entry(name: &str, width_px: f64) -> LegendEntry {
    let path = Path::from_polylines([vec![Point::new(-SYMBOL_UNIT, 0.0), Point::new(SYMBOL_UNIT, 0.0)]]);
    let icon = vec![Shape::from_stroke(path, palette::TEXT).with_width(width_px)];
    LegendEntry { name: name.into(), count: None, icon }
}

fn style_territory(path: Path, color: Rgba) -> Shape {
    Shape::from_fill(path, color.scale_opacity(TERRITORY_OPACITY))
}

fn draw_territory(scene: &Scene, territory: &Territory) -> Vec<Shape> {
    let Territory { origin, cell_size, .. } = *territory;
    let mut shapes = Vec::new();
    for share in &territory.shares {
        let mut path = Path::from_polygons(trace_outlines(&build_mask(territory, share.team), get_wall_coverage));
        path.transform_points(|point| origin + Point::new(point.x * cell_size.x, point.y * cell_size.y));
        shapes.push(style_territory(path, get_team_color(scene, Some(share.team))));
    }
    shapes
}

/// Builds a grid with a wall block for each cell of `team`, as the input for [`trace_outlines`].
fn build_mask(territory: &Territory, team: i32) -> Grid {
    let rows = territory.cells.chunks(territory.column_count.max(1)).rev();
    let cells = rows.flatten().map(|&owner| if owner == Some(team) { b'x' } else { b' ' }).collect();
    Grid { width: territory.column_count, height: territory.row_count, cells, rows: Vec::new(), margin: 0 }
}

fn merge_paths<'a>(paths: impl IntoIterator<Item = &'a FlightPath>) -> Path {
    Path::from_polylines(paths.into_iter().flat_map(|path| path.polylines.iter().cloned()))
}

fn draw_routes(scene: &Scene, routes: &[Route]) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for team_routes in routes.chunk_by(|a, b| a.team == b.team) {
        let path = merge_paths(team_routes.iter().map(|route| &route.path));
        let color = get_team_color(scene, team_routes[0].team).scale_opacity(ROUTE_OPACITY);
        shapes.push(Shape::from_stroke(path, color).with_width(ROUTE_WIDTH_PX));
    }
    shapes
}

/// Draws each trip narrower than the previous one, so that trips along the same line all stay visible.
fn draw_trips(scene: &Scene, trips: &[Trip]) -> Vec<Shape> {
    let step_count = trips.len().saturating_sub(1).max(1);
    let width_step = ((MAX_TRIP_WIDTH_PX - MIN_TRIP_WIDTH_PX) / step_count as f64).min(TRIP_WIDTH_STEP_PX);
    let mut shapes = Vec::new();
    for (index, trip) in trips.iter().enumerate() {
        let width = MIN_TRIP_WIDTH_PX + width_step * (trips.len() - 1 - index) as f64;
        shapes.push(Shape::from_stroke(merge_paths([&trip.path]), get_team_color(scene, trip.team)).with_width(width));
    }
    shapes
}
