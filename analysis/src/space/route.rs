//! Weighted A* search through the runs of a free space. Routes are short, but not necessarily the shortest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use foldhash::HashMap;
use maplint_formats::geometry::{Point, Rect};

use super::free_space::FreeSpace;
use super::run::Side;
use crate::budget::{Budget, Budgeted};

const STEPS_PER_RUN: usize = 16;
/// A weight above 1 expands fewer runs, at the cost of a slightly longer route.
const HEURISTIC_WEIGHT: f64 = 1.5;

/// Finds a route from `start` to the edge of the grid.
pub(crate) fn find_route_to_border(space: &FreeSpace, start: Point, budget: &Budget) -> Budgeted<Option<Vec<Point>>> {
    search_route(space, &[start], &BorderTarget { space, bounds: space.grid.bounds() }, budget)
}

/// Finds a route from any of `starts` to `goal` that does not cross the edge of the world.
pub(crate) fn find_route(
    space: &FreeSpace,
    starts: &[Point],
    goal: Point,
    budget: &Budget,
) -> Budgeted<Option<Vec<Point>>> {
    let Some(run_index) = space.find_run(goal) else { return Ok(None) };
    budget.spend(STEPS_PER_RUN * starts.len())?;
    let is_connected = |start: &Point| space.find_region(*start) == Some(space.get_region(run_index));
    let connected_starts: Vec<Point> = starts.iter().copied().filter(is_connected).collect();
    search_route(space, &connected_starts, &PointTarget { run_index, position: goal }, budget)
}

/// The destination of a search.
trait Target {
    /// Returns a lower bound of the distance from `position` to the target.
    fn estimate_distance(&self, position: Point) -> f64;

    /// Returns the route's last point, if it can be reached from `position` within the run at `run_index`.
    fn find_endpoint(&self, run_index: usize, position: Point) -> Option<Point>;
}

struct PointTarget {
    run_index: usize,
    position: Point,
}

impl Target for PointTarget {
    fn estimate_distance(&self, position: Point) -> f64 {
        position.distance(self.position)
    }

    fn find_endpoint(&self, run_index: usize, _: Point) -> Option<Point> {
        (run_index == self.run_index).then_some(self.position)
    }
}

struct BorderTarget<'a> {
    space: &'a FreeSpace,
    bounds: Rect,
}

impl Target for BorderTarget<'_> {
    fn estimate_distance(&self, position: Point) -> f64 {
        let Rect { min, max } = self.bounds;
        (position.x - min.x).min(max.x - position.x).min(position.y - min.y).min(max.y - position.y)
    }

    fn find_endpoint(&self, run_index: usize, position: Point) -> Option<Point> {
        let run = self.space.runs[run_index];
        let touches_left = run.start == 0;
        let touches_right = run.end == self.space.grid.column_count;
        if touches_left && touches_right {
            // The row is entirely free, so the route continues to the nearest edge.
            return (self.estimate_distance(position) < self.space.grid.row_height).then_some(position);
        }
        if !touches_left && !touches_right {
            return None;
        }
        let border_x = if touches_left { self.bounds.min.x } else { self.bounds.max.x };
        Some(Point::new(self.space.clamp_to_run(run_index, border_x), position.y))
    }
}

/// The state in which the search first entered a run.
#[derive(Clone, Copy)]
struct SearchNode {
    run_index: usize,
    position: Point,
    route_length: f64,
    parent_run_index: Option<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueueEntry {
    /// The estimated length of the whole route, in columns.
    cost: u64,
    run_index: usize,
}

fn search_route(
    space: &FreeSpace,
    starts: &[Point],
    target: &impl Target,
    budget: &Budget,
) -> Budgeted<Option<Vec<Point>>> {
    let grid = &space.grid;
    let mut nodes: HashMap<usize, SearchNode> = HashMap::default();
    let mut queue = BinaryHeap::new();
    let mut discovered = Vec::new();
    for &position in starts {
        if let Some(run_index) = space.find_run(position) {
            discovered.push(SearchNode { run_index, position, route_length: 0.0, parent_run_index: None });
        }
    }
    loop {
        budget.spend(STEPS_PER_RUN * discovered.len())?;
        for node in discovered.drain(..) {
            if let Entry::Vacant(entry) = nodes.entry(node.run_index) {
                let length = node.route_length + HEURISTIC_WEIGHT * target.estimate_distance(node.position);
                queue
                    .push(Reverse(QueueEntry { cost: (length / grid.column_width) as u64, run_index: node.run_index }));
                entry.insert(node);
            }
        }
        let Some(Reverse(QueueEntry { run_index, .. })) = queue.pop() else { return Ok(None) };
        let node = nodes[&run_index];
        if let Some(endpoint) = target.find_endpoint(run_index, node.position) {
            return smooth_route(space, &reconstruct_route(&nodes, run_index, endpoint), budget).map(Some);
        }
        let row = grid.y_to_row(grid.wrap_point(node.position).y);
        for side in [Side::Low, Side::High] {
            let y = grid.row_to_y(side.get_adjacent_row(row));
            for neighbor_index in space.iter_neighbors(run_index, row, side) {
                let position = Point::new(space.clamp_to_run(neighbor_index, node.position.x), y);
                discovered.push(SearchNode {
                    run_index: neighbor_index,
                    position,
                    route_length: node.route_length + node.position.distance(position),
                    parent_run_index: Some(run_index),
                });
            }
        }
    }
}

/// Follows the parent links from `last_run_index`. Returns a route of axis-aligned segments to `endpoint`.
fn reconstruct_route(nodes: &HashMap<usize, SearchNode>, last_run_index: usize, endpoint: Point) -> Vec<Point> {
    let mut points = vec![endpoint];
    let mut previous_x = endpoint.x;
    let mut next_run_index = Some(last_run_index);
    while let Some(run_index) = next_run_index {
        let node = nodes[&run_index];
        points.extend([Point::new(previous_x, node.position.y), node.position]);
        previous_x = node.position.x;
        next_run_index = node.parent_run_index;
    }
    points.dedup();
    points.reverse();
    points
}

/// Removes the points of a route that a straight segment through free space can bypass.
fn smooth_route(space: &FreeSpace, mut points: &[Point], budget: &Budget) -> Budgeted<Vec<Point>> {
    let mut corners = vec![points[0]];
    while points.len() > 1 {
        let is_visible = |index: usize| is_segment_free(space, points[0], points[index], budget) == Ok(true);
        let visible_index = search_exponentially(1, points.len(), is_visible);
        budget.spend(1)?;
        points = &points[visible_index..];
        corners.push(points[0]);
    }
    Ok(corners)
}

/// Whether the segment stays within one run in each row that it crosses.
fn is_segment_free(space: &FreeSpace, start: Point, end: Point, budget: &Budget) -> Budgeted<bool> {
    let grid = &space.grid;
    let [low, high] = if start.y < end.y { [start, end] } else { [end, start] };
    let first_row = grid.y_to_row(low.y);
    let last_row = grid.y_to_row(high.y);
    budget.spend(2 * (last_row - first_row + 1) as usize)?;
    let mut entry_x = low.x;
    for row in first_row..=last_row {
        let y = grid.row_to_y(row);
        let fraction = if row == last_row { 1.0 } else { (y + grid.row_height / 2.0 - low.y) / (high.y - low.y) };
        let exit_x = low.x + (high.x - low.x) * fraction;
        let entry_run = space.find_run(Point::new(entry_x, y));
        if entry_run.is_none() || entry_run != space.find_run(Point::new(exit_x, y)) {
            return Ok(false);
        }
        entry_x = exit_x;
    }
    Ok(true)
}

/// Returns the last index in `start..end` that satisfies `predicate`, assuming that `start` does and that the
/// predicate is monotonic. The step doubles until the first failure, and then halves.
fn search_exponentially(start: usize, end: usize, predicate: impl Fn(usize) -> bool) -> usize {
    let mut index = start;
    let mut step = 1;
    let mut has_failed = false;
    while step > 0 {
        if index + step < end && predicate(index + step) {
            index += step;
        } else {
            has_failed = true;
        }
        step = if has_failed { step / 2 } else { step * 2 };
    }
    index
}
