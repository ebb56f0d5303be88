//! Determines which team reaches a point first.

use std::sync::Arc;

use maplint_formats::geometry::Point;
use maplint_formats::scene::Scene;

use super::flights::Flights;
use super::graph::Node;
use super::network::{Endpoint, Network, Side};
use super::result::{TeamShare, Territory};
use super::search::SearchTree;
use super::terminal::ContactFinder;
use crate::budget::{Budget, Budgeted};
use crate::gameplay::{Gameplay, is_spawn_for};

/// The number of cells along the longer side of the raster. A block map has at most this many.
const RASTER_SIZE: f64 = 96.0;
/// Distances that differ by less than this number of ship radii are a tie.
const TIE_TOLERANCE: f64 = 0.05;
/// In ship radii. It exceeds the distance from the center of a solid block to a ship that touches its side.
const MAX_CONTACT_DISTANCE: f64 = 4.0;

/// The shortest flights from the spawns of one team.
struct TeamTree {
    team: i32,
    tree: SearchTree,
}

/// The distance from the spawns of each team to every point.
pub(crate) struct DistanceField {
    network: Arc<Network>,
    teams: Vec<TeamTree>,
}

/// The result of comparing the teams' distances to one point.
#[derive(Clone, Copy)]
struct Arrival {
    is_reachable: bool,
    /// `None` for a tie.
    first_team: Option<i32>,
    /// A lower bound of the distance by which the first team leads, less the tie tolerance.
    lead: f64,
}

impl DistanceField {
    /// Returns `None` unless at least two teams have spawns. Reuses the network of `flights`.
    pub(crate) fn new(gameplay: Gameplay, flights: &Flights, budget: &Budget) -> Budgeted<Option<Self>> {
        let scene = gameplay.scene;
        let has_spawn = |&team: &i32| gameplay.iter_objects().any(|object| is_spawn_for(object, Some(team)));
        let team_numbers: Vec<i32> = scene.teams.iter().map(|team| team.number).filter(has_spawn).collect();
        if team_numbers.len() < 2 {
            return Ok(None);
        }
        let network = match &flights.network {
            Some(network) => Arc::clone(network),
            None => Arc::new(Network::new(gameplay, &[], budget)?),
        };
        let mut teams = Vec::new();
        for team in team_numbers {
            let spawns = network.spawns.iter().filter(|spawn| is_spawn_for(&scene[spawn.object], Some(team)));
            let endpoints = spawns.flat_map(|spawn| &spawn.endpoints);
            let sources: Vec<Endpoint> = endpoints.map(|&endpoint| Endpoint { rank: 0, ..endpoint }).collect();
            teams.push(TeamTree { team, tree: SearchTree::new(&network, &sources, Some(Side::Entrance), budget)? });
        }
        Ok(Some(Self { network, teams }))
    }

    /// Returns the team that is first at `position`, or at the nearest reachable points if no ship can be there.
    pub(crate) fn find_first_team(&self, position: Point, budget: &Budget) -> Budgeted<Option<i32>> {
        let grid = &self.network.graph.grid;
        let finder = ContactFinder { grid, budget };
        let mut contacts = finder.find_contacts_within(position, MAX_CONTACT_DISTANCE * grid.ship_radius)?;
        contacts.sort_by_key(|contact| contact.rank);
        for group in contacts.chunk_by(|a, b| a.rank == b.rank) {
            let nodes: Vec<Node> = group.iter().map(|contact| Node::from_point(contact.position)).collect();
            let arrival = self.compare_teams(&nodes, budget)?;
            if arrival.is_reachable {
                return Ok(arrival.first_team);
            }
        }
        Ok(None)
    }

    /// Compares the teams' distances to the nearest of `points`.
    fn compare_teams(&self, points: &[Node], budget: &Budget) -> Budgeted<Arrival> {
        let mut first_team = None;
        let mut shortest = f64::INFINITY;
        let mut second_shortest = f64::INFINITY;
        for TeamTree { team, tree } in &self.teams {
            let mut distance = f64::INFINITY;
            for point in points {
                distance = distance.min(tree.measure_point(&self.network, point, budget)?.unwrap_or(f64::INFINITY));
            }
            second_shortest = second_shortest.min(distance.max(shortest));
            if distance < shortest {
                shortest = distance;
                first_team = Some(*team);
            }
        }
        if first_team.is_none() {
            return Ok(Arrival { is_reachable: false, first_team, lead: f64::INFINITY });
        }
        let lead = second_shortest - shortest - TIE_TOLERANCE * self.network.graph.grid.ship_radius;
        Ok(Arrival { is_reachable: true, first_team: if lead > 0.0 { first_team } else { None }, lead })
    }

    /// Evaluates the field at the center of each cell of a raster over `scene`.
    pub(crate) fn compute_territory(&self, scene: &Scene, budget: &Budget) -> Budgeted<Territory> {
        let mut territory = create_raster(scene);
        let Territory { origin, cell_size, column_count, row_count, .. } = territory;
        let mut samples: Vec<Sample> = Vec::with_capacity(column_count * row_count);
        for row in 0..row_count {
            for column in 0..column_count {
                let position =
                    origin + Point::new((column as f64 + 0.5) * cell_size.x, (row as f64 + 0.5) * cell_size.y);
                let left = (column > 0).then(|| samples[samples.len() - 1]);
                let below = (row > 0).then(|| samples[samples.len() - column_count]);
                let arrival = self.evaluate_point(position, left.into_iter().chain(below), budget)?;
                samples.push(Sample { position, arrival });
            }
        }
        territory.cells = samples.iter().map(|sample| sample.arrival?.first_team).collect();
        let reachable_count =
            samples.iter().filter_map(|sample| sample.arrival).filter(|arrival| arrival.is_reachable).count();
        for &TeamTree { team, .. } in &self.teams {
            let cell_count = territory.cells.iter().filter(|&&cell| cell == Some(team)).count();
            territory.shares.push(TeamShare { team, share: cell_count as f64 / reachable_count.max(1) as f64 });
        }
        Ok(territory)
    }

    /// Returns `None` if a ship at `position` overlaps a wall edge.
    fn evaluate_point(
        &self,
        position: Point,
        neighbors: impl Iterator<Item = Sample>,
        budget: &Budget,
    ) -> Budgeted<Option<Arrival>> {
        let grid = &self.network.graph.grid;
        if !grid.is_point_clear(position, budget)? {
            return Ok(None);
        }
        // Along a clear segment, a lead changes by at most twice its length. So most points need no visibility scan.
        let mut inherited: Option<Arrival> = None;
        for neighbor in neighbors {
            let Some(arrival) = neighbor.arrival else { continue };
            let lead = arrival.lead - 2.0 * position.distance(neighbor.position);
            if lead > inherited.map_or(0.0, |best| best.lead)
                && grid.is_segment_clear((neighbor.position, position), budget)?
            {
                inherited = Some(Arrival { lead, ..arrival });
            }
        }
        if inherited.is_some() {
            return Ok(inherited);
        }
        self.compare_teams(&[Node::from_point(position)], budget).map(Some)
    }
}

/// The center of a raster cell.
#[derive(Clone, Copy)]
struct Sample {
    position: Point,
    arrival: Option<Arrival>,
}

/// Returns a territory with the dimensions for `scene`, and no cells.
fn create_raster(scene: &Scene) -> Territory {
    let size = scene.bounds.size();
    let min_cell_size = if scene.grid.is_some() { 1.0 } else { scene.ship_radius / 2.0 };
    let preferred_cell_size = (scene.bounds.max_side_length() / RASTER_SIZE).max(min_cell_size);
    let [column_count, row_count] = [size.x, size.y].map(|length| (length / preferred_cell_size).round().max(1.0));
    Territory {
        origin: scene.bounds.min,
        cell_size: Point::new(size.x / column_count, size.y / row_count),
        column_count: column_count as usize,
        row_count: row_count as usize,
        ..Territory::default()
    }
}
