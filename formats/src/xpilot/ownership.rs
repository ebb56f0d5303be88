//! Treasures, targets, fuel and cannons belong to the team of the nearest base.

use foldhash::HashMap;

use super::blocks::{Block, Heading};
use super::grid::{Cell, Position};
use super::map::BlockMap;
use crate::options::OptionId;

/// Distances are in the game's clicks, so that ties are exact.
const BLOCK_CLICKS: i64 = 2240;

/// The result of a search for the nearest base.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NearestBase {
    /// The nearest base. In a tie, it is the one with the lowest number.
    pub base: Cell,
    /// A base of another team at the same distance.
    pub tied_base: Option<Cell>,
}

/// A treasure or a target, with the base that determines its team.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnedGoal {
    /// The treasure or target.
    pub cell: Cell,
    /// The base that is nearest to `cell`.
    pub nearest: NearestBase,
}

/// A base that is the nearest in its column to a given y coordinate.
struct Candidate {
    x: i64,
    dy_squared: i64,
    base_index: usize,
}

/// A point in clicks.
struct ClickPoint {
    x: i64,
    y: i64,
}

/// Finds the teams of blocks. It caches per row, so queries are fastest in row order.
pub struct OwnerFinder<'a> {
    map: &'a BlockMap,
    team_cannons: bool,
    cached_row: i32,
    /// The candidates for the cells of `cached_row`, by y coordinate in clicks.
    candidates: HashMap<i64, Vec<Candidate>>,
}

impl BlockMap {
    /// Iterates over the treasures and targets of a team map in text order, each with its nearest base.
    pub fn iter_owned_goals(&self) -> impl Iterator<Item = OwnedGoal> {
        let mut owner_finder = self.create_owner_finder();
        let is_goal = |cell: &Cell| matches!(cell.block(), Block::Treasure | Block::EmptyTreasure | Block::Target);
        let goals = self.iter_special_cells().filter(is_goal);
        goals.filter_map(move |cell| Some(OwnedGoal { cell, nearest: owner_finder.find_nearest_base(cell)? }))
    }

    /// Creates an [`OwnerFinder`] for this map.
    pub fn create_owner_finder(&self) -> OwnerFinder<'_> {
        OwnerFinder {
            map: self,
            team_cannons: self.options.get_bool(OptionId::TeamCannons),
            cached_row: -1,
            candidates: HashMap::default(),
        }
    }
}

impl OwnerFinder<'_> {
    /// Returns the team that the game assigns to `cell`.
    pub fn find_team(&mut self, cell: Cell) -> Option<u8> {
        match cell.block() {
            Block::Base => self.map.get_base_team(cell.byte),
            Block::Treasure | Block::EmptyTreasure | Block::Target if !self.map.team_play => {
                (!self.map.is_ng()).then_some(0)
            }
            _ => self.map.get_base_team(self.find_nearest_base(cell)?.base.byte),
        }
    }

    /// Returns the base that determines the team of `cell`, or `None` if the block has no such base.
    pub fn find_nearest_base(&mut self, cell: Cell) -> Option<NearestBase> {
        let map = self.map;
        let point = self.find_reference_point(cell)?;
        if self.cached_row != cell.position.y {
            self.cached_row = cell.position.y;
            self.candidates.clear();
        }
        let candidates = self.candidates.entry(point.y).or_insert_with(|| list_candidates(map, point.y));
        let period = get_wrap_period(map, map.grid.world_width());
        let get_squared_distance =
            |candidate: &Candidate| candidate.dy_squared + get_wrapped_distance(candidate.x, point.x, period).pow(2);
        let count_left_of = |x: i64| candidates.partition_point(|candidate| candidate.x < x);
        // The distance to any one candidate bounds the horizontal distance to the nearest.
        let radius = get_squared_distance(candidates.get(count_left_of(point.x)).or(candidates.last())?).isqrt() + 1;

        let mut nearest = None;
        let mut min_distance = i64::MAX;
        let mut end_index = 0;
        for center in [point.x - period, point.x, point.x + period] {
            let start_index = count_left_of(center - radius).max(end_index);
            end_index = count_left_of(center + radius).max(start_index);
            for candidate in &candidates[start_index..end_index] {
                let distance = get_squared_distance(candidate);
                let base = &map.bases[candidate.base_index];
                if distance < min_distance {
                    min_distance = distance;
                    nearest = Some(NearestBase { base: *base, tied_base: None });
                } else if distance == min_distance
                    && let Some(nearest) = &mut nearest
                    && map.get_base_team(base.byte) != map.get_base_team(nearest.base.byte)
                {
                    nearest.tied_base.get_or_insert(*base);
                }
            }
        }
        nearest
    }

    /// Returns the point from which the game measures distances to bases, or `None` if `cell` gets no team that way.
    fn find_reference_point(&self, cell: Cell) -> Option<ClickPoint> {
        if !self.map.team_play {
            return None;
        }
        let mut point =
            ClickPoint { x: i64::from(cell.position.x) * BLOCK_CLICKS, y: i64::from(cell.position.y) * BLOCK_CLICKS };
        match cell.block() {
            // NG measures from the cannon's mount, at 0.333 or 0.667 of the block, truncated to whole clicks.
            Block::Cannon(heading) if self.team_cannons && self.map.is_ng() => match heading {
                Heading::Right => point.x -= 375,
                Heading::Up => point.y -= 375,
                Heading::Left => point.x += 374,
                Heading::Down => point.y += 374,
            },
            Block::Cannon(_) if self.team_cannons => {}
            Block::Treasure | Block::EmptyTreasure | Block::Target | Block::Fuel => {}
            _ => return None,
        }
        Some(point)
    }
}

/// Returns the length in clicks of an axis of `block_count` blocks, or a very large value if the world does not wrap.
fn get_wrap_period(map: &BlockMap, block_count: usize) -> i64 {
    if map.edge_wrap { block_count as i64 * BLOCK_CLICKS } else { i64::from(i32::MAX) }
}

fn get_wrapped_distance(from: i64, to: i64, period: i64) -> i64 {
    let distance = (from - to).abs();
    distance.min(period - distance)
}

/// Lists the bases that are nearest in their column to the height `y`, in the order of their numbers.
fn list_candidates(map: &BlockMap, y: i64) -> Vec<Candidate> {
    let period = get_wrap_period(map, map.grid.world_height());
    let get_y = |base: &Cell| i64::from(base.position.y) * BLOCK_CLICKS;
    let get_distance = |index: usize| get_wrapped_distance(get_y(&map.bases[index]), y, period);
    let mut candidates = Vec::new();
    let mut first_index = 0;
    while let Some(Position { x, .. }) = map.bases.get(first_index).map(|base| base.position) {
        let remaining = &map.bases[first_index..];
        let column = &remaining[..remaining.partition_point(|base| base.position.x == x)];
        let above_index = first_index + column.partition_point(|base| get_y(base) < y);
        let below_index = above_index.saturating_sub(1).max(first_index);
        let last_index = first_index + column.len() - 1;
        // The first and last bases of the column can be nearest across the edge of the world.
        let mut indices = vec![first_index, below_index, above_index.min(last_index), last_index];
        indices.dedup();
        let min_distance = indices.iter().map(|&index| get_distance(index)).min().unwrap_or_default();
        for base_index in indices {
            if get_distance(base_index) == min_distance {
                candidates.push(Candidate {
                    x: i64::from(x) * BLOCK_CLICKS,
                    dy_squared: min_distance.pow(2),
                    base_index,
                });
            }
        }
        first_index = last_index + 1;
    }
    candidates
}
