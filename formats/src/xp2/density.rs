//! Detects overflow of the server's collision tables, which have a fixed capacity per grid cell.
//!
//! All distances use the server's metric, the Chebyshev distance, and are in clicks.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::tree::NodeId;
use super::{Clicks, PolygonMap};
use crate::geometry::{BoxIndex, Point, Rect};

/// The server exits if this many edges are near one cell.
pub const MAX_EDGES_PER_CELL: usize = 100;
/// The server exits if this many corners are near one cell.
pub const MAX_CORNERS_PER_CELL: usize = 350;
/// The approximate edge limit: indexes have 16 bits, and the server reserves some of them.
pub const MAX_EDGE_COUNT: u64 = 65_400;
const CELL_SIZE: i64 = 2048;
/// An edge counts for a cell if it is within this distance of the cell's center.
const EDGE_RADIUS: i64 = 1344;
/// A corner counts up to this distance beyond the nearest edge or [`EDGE_RADIUS`], whichever is farther.
const CORNER_MARGIN: i64 = 3008;
/// The distance to the nearest edge is clamped to this value, so the corner radius is never overestimated.
const MAX_FREE_DISTANCE: i64 = 4096;

/// A grid cell whose collision table overflows.
#[derive(Clone, Copy, Debug)]
pub struct CellOverflow {
    /// The center of the cell.
    pub center: Clicks,
    /// The distance from `center` within which edges or corners count.
    pub radius: i64,
    /// The number of edges or corners within `radius`.
    pub count: usize,
    /// Whether the corner table overflows rather than the edge table.
    pub is_corner_overflow: bool,
    /// One of the `Offset` elements that count for the cell.
    pub node: NodeId,
}

#[derive(Clone, Copy)]
struct Line {
    node: NodeId,
    from: Clicks,
    offset: Clicks,
}

/// The cells on one axis that are near the periodic image of a line that is translated by `shift`.
struct CellRange {
    indexes: RangeInclusive<i64>,
    shift: i64,
}

/// The center of a cell near a line.
#[derive(Clone, Copy)]
struct CellCenter {
    position: Clicks,
    /// The periodic image of `position` that is near the line.
    image: Clicks,
}

struct CellUsage {
    edge_count: usize,
    first_node: NodeId,
}

/// Counts the edges that take part in collisions, after the server has split long ones.
pub fn count_colliding_edges(map: &PolygonMap) -> u64 {
    iter_colliding_lines(map).map(|line| line.offset.count_edges()).sum()
}

fn iter_colliding_lines(map: &PolygonMap) -> impl Iterator<Item = Line> {
    let edges = map.polygons.iter().filter(|polygon| !polygon.is_decor).flat_map(|polygon| &polygon.edges);
    edges.filter(|edge| !edge.is_internal).map(|edge| Line {
        node: edge.node(),
        from: edge.from,
        offset: edge.offset(),
    })
}

/// Finds a cell whose table overflows. Skips a map with more than [`MAX_EDGE_COUNT`] edges.
pub fn find_cell_overflow(map: &PolygonMap) -> Option<CellOverflow> {
    let count = count_colliding_edges(map);
    if !(MAX_EDGES_PER_CELL as u64..=MAX_EDGE_COUNT).contains(&count) {
        return None;
    }
    let split_line = |line: Line| {
        line.offset.split_edges().scan(line.from, move |from, offset| {
            let start = map.wrap_position(*from);
            *from = *from + offset;
            Some(Line { node: line.node, from: start, offset })
        })
    };
    let mut lines = Vec::with_capacity(count as usize);
    iter_colliding_lines(map).flat_map(split_line).for_each(|line| lines.push(line));
    find_edge_overflow(map, &lines).or_else(|| find_corner_overflow(map, &lines))
}

/// Returns the cells on an axis of length `size` whose centers are within `radius` of a periodic image of the
/// interval from `from` to `from + offset`.
fn find_nearby_cells(from: i64, offset: i64, size: i64, radius: i64) -> impl Iterator<Item = CellRange> {
    let compute_range = move |shift: i64| {
        let low = from + offset.min(0) - radius + shift;
        let high = from + offset.max(0) + radius + shift;
        let first = (low + CELL_SIZE / 2 - 1).div_euclid(CELL_SIZE).max(0);
        let last = (high - CELL_SIZE / 2).div_euclid(CELL_SIZE).min((size - 1) / CELL_SIZE);
        CellRange { indexes: first..=last, shift }
    };
    [0, -size, size].into_iter().map(compute_range).filter(|range| !range.indexes.is_empty())
}

/// Returns the cell centers within `radius` of the bounding box of `line`.
fn find_nearby_centers(map: &PolygonMap, line: Line, radius: i64) -> impl Iterator<Item = CellCenter> {
    let iter_axis = move |from: i64, offset: i64, size: i64| {
        find_nearby_cells(from, offset, size, radius).flat_map(|CellRange { indexes, shift }| {
            indexes.map(move |index| (index * CELL_SIZE + CELL_SIZE / 2, shift))
        })
    };
    let extent = map.extent();
    iter_axis(line.from.x, line.offset.x, extent.x).flat_map(move |(x, shift_x)| {
        iter_axis(line.from.y, line.offset.y, extent.y).map(move |(y, shift_y)| CellCenter {
            position: Clicks { x, y },
            image: Clicks { x: x - shift_x, y: y - shift_y },
        })
    })
}

/// Returns the `lines` that can be among `limit` or more within `radius` of one cell.
/// Counting per tile of cells is a cheap upper bound that excludes nearly all lines.
fn find_candidate_lines(
    map: &PolygonMap,
    lines: impl Iterator<Item = Line> + Clone,
    radius: i64,
    limit: usize,
) -> Vec<Line> {
    const CELLS_PER_TILE: i64 = 4;
    let extent = map.extent();
    let [column_count, row_count] = [extent.x, extent.y].map(|size| (size / CELL_SIZE / CELLS_PER_TILE + 1) as usize);
    let to_tiles = |cells: &RangeInclusive<i64>| {
        (cells.start() / CELLS_PER_TILE) as usize..(cells.end() / CELLS_PER_TILE) as usize + 1
    };
    let visit_tiles = |line: Line, visit: &mut dyn FnMut(usize)| {
        for rows in find_nearby_cells(line.from.y, line.offset.y, extent.y, radius) {
            for columns in find_nearby_cells(line.from.x, line.offset.x, extent.x, radius) {
                for row in to_tiles(&rows.indexes) {
                    to_tiles(&columns.indexes).for_each(|column| visit(row * column_count + column));
                }
            }
        }
    };
    let mut counts = vec![0_u32; column_count * row_count];
    lines.clone().for_each(|line| visit_tiles(line, &mut |tile| counts[tile] += 1));
    if counts.iter().all(|&count| (count as usize) < limit) {
        return Vec::new();
    }
    let is_candidate = |&line: &Line| {
        let mut max_count = 0;
        visit_tiles(line, &mut |tile| max_count = counts[tile].max(max_count));
        max_count as usize >= limit
    };
    lines.filter(is_candidate).collect()
}

/// Returns the distance from `center` to `line`.
fn compute_distance(line: Line, center: Clicks) -> i64 {
    let start = line.from - center;
    let offset = line.offset;
    let compute_axis_distance =
        |start: i64, offset: i64| start.min(start + offset).max(-start.max(start + offset)).max(0);
    let line_distance = (start.x * offset.y - start.y * offset.x).abs() / (offset.x.abs() + offset.y.abs()).max(1);
    compute_axis_distance(start.x, offset.x).max(compute_axis_distance(start.y, offset.y)).max(line_distance)
}

fn find_edge_overflow(map: &PolygonMap, lines: &[Line]) -> Option<CellOverflow> {
    let mut cells: HashMap<Clicks, CellUsage> = HashMap::default();
    for line in find_candidate_lines(map, lines.iter().copied(), EDGE_RADIUS, MAX_EDGES_PER_CELL) {
        for center in find_nearby_centers(map, line, EDGE_RADIUS) {
            if compute_distance(line, center.image) <= EDGE_RADIUS {
                cells
                    .entry(center.position)
                    .or_insert(CellUsage { edge_count: 0, first_node: line.node })
                    .edge_count += 1;
            }
        }
    }
    let (center, usage) = cells.into_iter().max_by_key(|(center, usage)| (usage.edge_count, center.x, center.y))?;
    (usage.edge_count >= MAX_EDGES_PER_CELL).then_some(CellOverflow {
        center,
        radius: EDGE_RADIUS,
        count: usage.edge_count,
        is_corner_overflow: false,
        node: usage.first_node,
    })
}

fn find_corner_overflow(map: &PolygonMap, lines: &[Line]) -> Option<CellOverflow> {
    const MAX_CORNER_RADIUS: i64 = MAX_FREE_DISTANCE + CORNER_MARGIN;
    let to_corner = |line: Line| Line { offset: Clicks::ZERO, ..line };
    let mut counts: HashMap<Clicks, usize> = HashMap::default();
    let corners =
        find_candidate_lines(map, lines.iter().copied().map(to_corner), MAX_CORNER_RADIUS, MAX_CORNERS_PER_CELL);
    for center in corners.into_iter().flat_map(|vertex| find_nearby_centers(map, vertex, MAX_CORNER_RADIUS)) {
        *counts.entry(center.position).or_default() += 1;
    }
    let mut candidate_centers: Vec<Clicks> =
        counts.into_iter().filter(|&(_, count)| count >= MAX_CORNERS_PER_CELL).map(|(center, _)| center).collect();
    if candidate_centers.is_empty() {
        return None;
    }
    candidate_centers.sort_unstable_by_key(|center| (center.x, center.y));
    let to_point = |center: Clicks| Point::new(center.x as f64, center.y as f64);
    let index = BoxIndex::new(
        lines.iter().map(|line| Rect::from_points([to_point(line.from), to_point(line.from + line.offset)])),
    );
    candidate_centers.into_iter().find_map(|center| {
        let mut nearby_lines = Vec::new();
        for image in map.iter_tile_offsets().map(|shift| center + shift) {
            index.visit(Rect::from_points([to_point(image)]).inflate(MAX_CORNER_RADIUS as f64), |line| {
                nearby_lines.push((lines[line], image))
            });
        }
        let free_distance = nearby_lines.iter().map(|&(line, image)| compute_distance(line, image)).min()?;
        let radius = free_distance.clamp(EDGE_RADIUS, MAX_FREE_DISTANCE) + CORNER_MARGIN;
        nearby_lines.retain(|&(line, image)| compute_distance(to_corner(line), image) <= radius);
        let node = nearby_lines.iter().map(|(line, _)| line.node).min()?;
        (nearby_lines.len() >= MAX_CORNERS_PER_CELL).then_some(CellOverflow {
            center,
            radius,
            count: nearby_lines.len(),
            is_corner_overflow: true,
            node,
        })
    })
}
