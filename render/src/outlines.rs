//! Merges grid blocks into outlines, so that the size of a display list depends on wall perimeter and not on area.

use maplint_formats::geometry::Point;
use maplint_formats::scene::Grid;
use maplint_formats::xpilot::blocks::{Block, Corner, Heading};

/// The `[x, y]` offsets from a grid vertex to its eight neighbors, counterclockwise from the right.
const DIRECTIONS: [[isize; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// The part of its cell that a block covers.
#[derive(Clone, Copy)]
pub(crate) enum Coverage {
    Full,
    Triangle(Corner),
}

/// The counterclockwise boundary of the covered part of a cell.
struct CellBoundary {
    /// The x offset of the first vertex from the cell's lower left corner.
    start_x: usize,
    /// One index into [`DIRECTIONS`] for each edge.
    directions: &'static [usize],
}

impl Coverage {
    fn to_boundary(self) -> CellBoundary {
        match self {
            Self::Full => CellBoundary { start_x: 0, directions: &[0, 2, 4, 6] },
            Self::Triangle(Corner(Heading::Up, Heading::Left)) => CellBoundary { start_x: 0, directions: &[1, 4, 6] },
            Self::Triangle(Corner(Heading::Up, _)) => CellBoundary { start_x: 1, directions: &[2, 4, 7] },
            Self::Triangle(Corner(_, Heading::Left)) => CellBoundary { start_x: 0, directions: &[0, 3, 6] },
            Self::Triangle(_) => CellBoundary { start_x: 0, directions: &[0, 2, 5] },
        }
    }
}

pub(crate) fn get_wall_coverage(block: Block) -> Option<Coverage> {
    match block {
        Block::Wall | Block::Fuel => Some(Coverage::Full),
        Block::Slope(corner) => Some(Coverage::Triangle(corner)),
        _ => None,
    }
}

pub(crate) fn get_decoration_coverage(block: Block) -> Option<Coverage> {
    match block {
        Block::Decoration(None) => Some(Coverage::Full),
        Block::Decoration(Some(corner)) => Some(Coverage::Triangle(corner)),
        _ => None,
    }
}

pub(crate) fn get_friction_coverage(block: Block) -> Option<Coverage> {
    match block {
        Block::Friction => Some(Coverage::Full),
        _ => None,
    }
}

/// Returns the outlines of the union of all covered cell parts. The outlines of holes are clockwise.
pub(crate) fn trace_outlines(grid: &Grid, get_coverage: impl Fn(Block) -> Option<Coverage>) -> Vec<Vec<Point>> {
    let coverage_by_byte: Vec<Option<Coverage>> =
        (0..=u8::MAX).map(|byte| get_coverage(Block::from_byte(byte))).collect();
    if grid.cells.iter().all(|&byte| coverage_by_byte[usize::from(byte)].is_none()) {
        return Vec::new();
    }
    let mut graph = EdgeGraph::new(grid);
    for (y, row) in grid.cells.chunks(grid.width).rev().enumerate() {
        for (x, &byte) in row.iter().enumerate() {
            if let Some(coverage) = coverage_by_byte[usize::from(byte)] {
                graph.add_cell(x, y, coverage.to_boundary());
            }
        }
    }
    let mut outlines = Vec::new();
    for vertex in 0..graph.edge_masks.len() {
        if graph.edge_masks[vertex] != 0 {
            outlines.push(graph.remove_cycle(vertex));
        }
    }
    outlines
}

/// Directed edges between grid vertices. The index of vertex (x, y) is `y * stride + x`.
struct EdgeGraph {
    stride: usize,
    /// The change in vertex index for each of [`DIRECTIONS`].
    index_offsets: [isize; 8],
    /// For each vertex, one bit for each direction that has an outgoing edge.
    edge_masks: Vec<u8>,
}

impl EdgeGraph {
    fn new(grid: &Grid) -> Self {
        let stride = grid.width + 1;
        let index_offsets = DIRECTIONS.map(|[x, y]| x + y * stride as isize);
        Self { stride, index_offsets, edge_masks: vec![0; stride * (grid.height + 1)] }
    }

    /// Adds the edges of `boundary`. An edge and its reverse, from an adjacent cell, cancel each other.
    fn add_cell(&mut self, x: usize, y: usize, boundary: CellBoundary) {
        let mut vertex = y * self.stride + x + boundary.start_x;
        for &direction in boundary.directions {
            let next_vertex = vertex.wrapping_add_signed(self.index_offsets[direction]);
            let reverse_bit = 1 << ((direction + 4) % 8);
            if self.edge_masks[next_vertex] & reverse_bit == 0 {
                self.edge_masks[vertex] |= 1 << direction;
            }
            self.edge_masks[next_vertex] &= !reverse_bit;
            vertex = next_vertex;
        }
    }

    /// Follows and removes edges from `start`, and returns the vertices at which the direction changes.
    ///
    /// Every vertex has equal in-degree and out-degree, so the traversal ends at `start`.
    fn remove_cycle(&mut self, start: usize) -> Vec<Point> {
        let mut outline = Vec::new();
        let mut vertex = start;
        let mut previous_direction = None;
        while self.edge_masks[vertex] != 0 {
            let direction = self.edge_masks[vertex].trailing_zeros() as usize;
            if previous_direction != Some(direction) {
                outline.push(Point::new((vertex % self.stride) as f64, (vertex / self.stride) as f64));
            }
            previous_direction = Some(direction);
            self.edge_masks[vertex] &= !(1 << direction);
            vertex = vertex.wrapping_add_signed(self.index_offsets[direction]);
        }
        outline
    }
}

#[cfg(test)]
mod tests {
    use maplint_formats::geometry::polygon_contains;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn build_grid(width: usize, cells: &[u8]) -> Grid {
        Grid { width, height: cells.len() / width, cells: cells.into(), rows: Vec::new(), margin: 0 }
    }

    #[test]
    fn adjacent_blocks_merge_without_collinear_vertices() {
        let count_vertices =
            |grid: Grid| trace_outlines(&grid, get_wall_coverage).iter().map(Vec::len).collect::<Vec<_>>();
        assert_eq!(count_vertices(build_grid(50, &[b'x'; 2500])), [4]);
        assert_eq!(count_vertices(build_grid(3, b"qxwxxxaxs")), [8]);
        assert_eq!(count_vertices(build_grid(3, b"xxxx xxxx")), [4, 4]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn outlines_enclose_the_closed_sides_of_each_block(cells in "[ xxsawq#]{30}") {
            let outlines = trace_outlines(&build_grid(6, cells.as_bytes()), get_wall_coverage);
            for (index, byte) in cells.bytes().enumerate() {
                let center = Point::new((index % 6) as f64 + 0.5, 4.5 - (index / 6) as f64);
                for side in Heading::ALL {
                    let probe = center + side.to_vector() * 0.4;
                    let is_inside = outlines.iter().filter(|outline| polygon_contains(outline, probe)).count() % 2 == 1;
                    prop_assert_eq!(is_inside, !Block::from_byte(byte).is_open(side));
                }
            }
        }
    }
}
