//! Finds the spawns from which ships can never meet the other players.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::bottleneck::BottleneckFinder;
use super::result::{IsolatedSpawns, UnreachableObjectives};
use super::start::{Start, iter_team_points};
use crate::gameplay::{Gameplay, TeamId, is_spawn_for, iter_teams};
use crate::region_graph::{NodeSet, RegionGraph};
use crate::space::free_space::RegionId;

/// The number of largest regions that are candidates for the main region. Each costs one graph traversal.
const MAX_CANDIDATE_COUNT: usize = 16;

/// The starts of a map, grouped by region, and the main region among them.
pub(super) struct SpawnPartition {
    /// In order of first appearance. No group is empty.
    groups: Vec<Vec<Start>>,
    /// The first start of the region in which the game takes place.
    main_start: Start,
    /// The nodes from which a ship can meet one from `main_start`.
    connected: NodeSet,
    outside_region: Option<RegionId>,
}

impl SpawnPartition {
    /// Returns `None` if `starts` is empty.
    pub(super) fn new(graph: &RegionGraph, starts: &[Start]) -> Option<Self> {
        let mut starts_by_region: IndexMap<RegionId, Vec<Start>> = IndexMap::new();
        for &start in starts {
            starts_by_region.entry(start.point.region).or_default().push(start);
        }
        let groups: Vec<Vec<Start>> = starts_by_region.into_values().collect();
        let main_start = select_main_start(graph, &groups)?;
        let reachable = graph.find_reachable_from([main_start.point.region]);
        let connected = graph.find_leading_to(graph.iter_regions(&reachable));
        Some(Self { groups, main_start, connected, outside_region: graph.terrain.space.outside_region() })
    }

    /// Whether `start` is in the outside region, and that region is not connected to the main one.
    pub(super) fn is_outside_arena(&self, start: &Start) -> bool {
        Some(start.point.region) == self.outside_region && !self.connected.contains(start.point.region)
    }

    /// `excludes_team` is false in all results.
    pub(super) fn find_isolated_spawns(
        &self,
        gameplay: Gameplay,
        starts: &[Start],
        unreachable_objectives: &[UnreachableObjectives],
        bottleneck_finder: &BottleneckFinder,
    ) -> Vec<IsolatedSpawns> {
        let scene = gameplay.scene;
        let reported_teams = self.list_reported_teams(gameplay, starts, unreachable_objectives);
        let spectator_teams: Vec<TeamId> = iter_teams(scene).filter(|&team| !gameplay.is_playing(team)).collect();
        let is_used_by =
            |start: &Start, teams: &[TeamId]| teams.iter().any(|&team| is_spawn_for(&scene[start.spawn], team));
        let is_for_spectators = |start: &Start| is_used_by(start, &spectator_teams);

        let mut defects = Vec::new();
        for group in &self.groups {
            let first = &group[0];
            if self.connected.contains(first.point.region)
                || self.is_outside_arena(first)
                || is_used_by(first, &reported_teams)
            {
                continue;
            }
            let bottleneck = bottleneck_finder.find_bottleneck(&[self.main_start.point.position], first.point.position);
            // Scanlines can miss a gap that is barely wide enough, so its exact width takes precedence.
            if bottleneck.is_some_and(|gap| gap.is_passable(scene.ship_radius)) {
                continue;
            }
            defects.push(IsolatedSpawns {
                spawns: group.iter().map(|start| start.spawn).collect(),
                main_spawn: Some(self.main_start.spawn),
                is_for_spectators: !is_for_spectators(&self.main_start) && group.iter().all(is_for_spectators),
                excludes_team: false,
                bottleneck,
            });
        }
        defects
    }

    /// Returns the teams that are isolated as a whole, and for which an unreachable objective already reports that.
    fn list_reported_teams(
        &self,
        gameplay: Gameplay,
        starts: &[Start],
        unreachable_objectives: &[UnreachableObjectives],
    ) -> Vec<TeamId> {
        let mut teams = Vec::new();
        for team in &gameplay.scene.teams {
            let is_reported = unreachable_objectives.iter().any(|defect| defect.teams.contains(&team.number));
            let mut points = iter_team_points(gameplay.scene, starts, Some(team.number));
            if is_reported && !points.any(|point| self.connected.contains(point.region)) {
                teams.push(Some(team.number));
            }
        }
        teams
    }
}

/// Returns the first start of the group from which ships can reach the largest area.
fn select_main_start(graph: &RegionGraph, groups: &[Vec<Start>]) -> Option<Start> {
    let space = &graph.terrain.space;
    let is_outside = |group: &[Start]| Some(group[0].point.region) == space.outside_region();
    // The outside region is unbounded, but it is the arena only if most ships start there.
    let start_count: usize = groups.iter().map(Vec::len).sum();
    if let Some(group) = groups.iter().find(|group| is_outside(group))
        && 2 * group.len() > start_count
    {
        return Some(group[0]);
    }
    let mut candidates: Vec<&Vec<Start>> = groups.iter().filter(|group| !is_outside(group)).collect();
    candidates.sort_by_key(|group| (Reverse(space.get_region_area(group[0].point.region)), Reverse(group.len())));
    candidates.truncate(MAX_CANDIDATE_COUNT);
    candidates.iter().map(|group| group[0]).min_by_key(|start| Reverse(compute_reachable_area(graph, start)))
}

/// Returns the number of cells that ships can reach from `start`.
fn compute_reachable_area(graph: &RegionGraph, start: &Start) -> u64 {
    let reachable = graph.find_reachable_from([start.point.region]);
    graph.iter_regions(&reachable).map(|region| graph.terrain.space.get_region_area(region)).sum()
}
