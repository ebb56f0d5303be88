//! Finds the fuel stations that are out of range of every ship.

use maplint_formats::geometry::Point;
use maplint_formats::scene::{ObjectKind, Scene};
use maplint_formats::xpilot::BLOCK_PIXELS;
use maplint_formats::xpilot::blocks::Heading;

use crate::blocks::{Location, get_block_length, get_location};
use crate::budget::{Budget, Budgeted};
use crate::region_graph::{NodeSet, RegionGraph};

/// A map with more buried stations than this uses them as walls.
pub(super) const MAX_BURIED_STATION_COUNT: usize = 3;
/// The maximum distance between the centers of a ship and the station from which it refuels. Walls do not matter.
const REFUEL_RANGE_PIXELS: f64 = 90.0;
/// Added to the range in a polygon map. There, a station just out of range is more likely a decoration than an error.
const POLYGON_MARGIN_PIXELS: f64 = BLOCK_PIXELS;
const FUEL_BYTE: u8 = b'#';

/// Returns the stations that are out of range of `reachable`. Stops after one more than [`MAX_BURIED_STATION_COUNT`].
pub(super) fn find_buried_stations(
    graph: &RegionGraph,
    reachable: &NodeSet,
    budget: &Budget,
) -> Budgeted<Vec<Location>> {
    let mut buried_stations = Vec::new();
    for station in list_stations(&graph.terrain.scene) {
        if !is_in_range(graph, reachable, station.position, budget)? {
            buried_stations.push(station);
        }
        if buried_stations.len() > MAX_BURIED_STATION_COUNT {
            break;
        }
    }
    Ok(buried_stations)
}

fn list_stations(scene: &Scene) -> Vec<Location> {
    if let Some(grid) = &scene.grid {
        return memchr::memchr_iter(FUEL_BYTE, &grid.cells).map(|cell_index| get_location(grid, cell_index)).collect();
    }
    let stations = scene.objects_of(ObjectKind::Fuel);
    stations.map(|station| Location { position: station.position, span: station.span }).collect()
}

/// Whether a ship in `reachable` can refuel from a station at `position`.
pub(super) fn is_in_range(
    graph: &RegionGraph,
    reachable: &NodeSet,
    position: Point,
    budget: &Budget,
) -> Budgeted<bool> {
    let terrain = &graph.terrain;
    let block_length = get_block_length(&terrain.scene);
    // Most stations are at the surface of a wall, and need no search.
    let is_side_reachable = |side: Heading| {
        let region = terrain.space.find_region(position + side.to_vector() * block_length);
        region.is_some_and(|region| reachable.contains(region))
    };
    if Heading::ALL.into_iter().any(is_side_reachable) {
        return Ok(true);
    }
    let margin = if terrain.scene.grid.is_some() { 0.0 } else { POLYGON_MARGIN_PIXELS };
    let range = (REFUEL_RANGE_PIXELS + margin) / BLOCK_PIXELS * block_length;
    let points = terrain.find_points_within(position, range, budget)?;
    Ok(points.iter().any(|point| reachable.contains(point.region)))
}
