//! Extracts the edges and convex corners of the walls of a scene.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use maplint_formats::geometry::{Point, Segment, iter_edges};
use maplint_formats::scene::{Boundary, Grid, Scene, WallKind};
use maplint_formats::xpilot::blocks::{Block, Heading};

/// A convex vertex of a wall. A ship that touches it has its center on an arc around `position`.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) position: Point,
    /// The unit vector from `position` to the middle of the arc.
    pub(super) bisector: Point,
    /// Half the angle of the arc, in radians.
    pub(super) half_angle: f64,
}

/// The permanent walls. As in the reachability analysis, destructible walls and ball areas are passable.
#[derive(Default)]
pub(super) struct Obstacles {
    pub(super) edges: Vec<Segment>,
    pub(super) corners: Vec<Corner>,
}

impl Obstacles {
    pub(super) fn from_scene(scene: &Scene) -> Self {
        let mut obstacles = Self::default();
        if let Some(grid) = &scene.grid {
            obstacles.add_blocks(grid, scene.boundary);
        }
        for solid in &scene.solids {
            let is_background = scene.boundary == Boundary::Wraps && solid.outline == scene.bounds.corners();
            if scene[solid.wall].kind == WallKind::Permanent && !is_background {
                obstacles.add_outline(&solid.outline);
            }
        }
        obstacles
    }

    /// Adds a polygon that is solid to the left of its edges.
    fn add_outline(&mut self, outline: &[Point]) {
        let first_index = self.edges.len();
        self.edges.extend(iter_edges(outline).filter(|(start, end)| start != end));
        let edges = &self.edges[first_index..];
        for (&(start, position), &(_, end)) in edges.iter().zip(edges.iter().cycle().skip(1)) {
            let incoming = (position - start).normalize();
            let outgoing = (end - position).normalize();
            let sine = incoming.cross(outgoing);
            let cosine = incoming.dot(outgoing);
            let is_reversal = cosine < 0.0 && sine.abs() < 1e-12;
            if sine > 0.0 || is_reversal {
                let half_angle = sine.abs().atan2(cosine) / 2.0;
                let bisector = rotate_vector(incoming.outward_normal(), half_angle);
                self.corners.push(Corner { position, bisector, half_angle });
            }
        }
    }

    /// Adds the outlines of the blocks, by examining the eight octants around each vertex of `grid`.
    fn add_blocks(&mut self, grid: &Grid, boundary: Boundary) {
        let closed_sides = compute_closed_sides(grid, boundary);
        let stride = grid.width + 2;
        // In a wrapping world, the last row and column of vertices equal the first.
        let extra_count = usize::from(boundary != Boundary::Wraps);
        let mut last_vertical_edges = vec![None; grid.width + 1];
        for row in 0..grid.height + extra_count {
            let mut last_horizontal_edge = None;
            let below = &closed_sides[row * stride..][..stride];
            let above = &closed_sides[(row + 1) * stride..][..stride];
            for column in 0..grid.width + extra_count {
                let blocks = [above[column + 1], above[column], below[column], below[column + 1]];
                if blocks == [0; 4] || blocks == [ALL_SIDES; 4] {
                    continue;
                }
                let octants = compute_solid_octants(blocks);
                let position = Point::new(column as f64, row as f64);
                // Bit `k` is set if an edge leaves the vertex at `k` times 45 degrees.
                let edge_directions = octants ^ octants.rotate_left(1);
                if edge_directions & 0b0001 != 0 {
                    self.extend_edge(&mut last_horizontal_edge, position, Point::new(1.0, 0.0));
                }
                if edge_directions & 0b0010 != 0 {
                    self.edges.push((position, position + Point::new(1.0, 1.0)));
                }
                if edge_directions & 0b0100 != 0 {
                    self.extend_edge(&mut last_vertical_edges[column], position, Point::new(0.0, 1.0));
                }
                if edge_directions & 0b1000 != 0 {
                    self.edges.push((position, position + Point::new(-1.0, 1.0)));
                }
                self.corners.extend(find_block_corner(position, octants));
            }
        }
    }

    /// Lengthens the edge at `last_index` by `step` if it ends at `position`. Otherwise starts a new edge there.
    fn extend_edge(&mut self, last_index: &mut Option<usize>, position: Point, step: Point) {
        match *last_index {
            Some(index) if self.edges[index].1 == position => self.edges[index].1 = position + step,
            _ => {
                *last_index = Some(self.edges.len());
                self.edges.push((position, position + step));
            }
        }
    }
}

const ALL_SIDES: u8 = 0b1111;

/// Returns a mask of the closed [`Heading`]s of each block, bottom row first, with a margin of one block.
fn compute_closed_sides(grid: &Grid, boundary: Boundary) -> Vec<u8> {
    let masks: [u8; 256] = std::array::from_fn(|byte| {
        let block = Block::from_byte(byte as u8);
        Heading::ALL.into_iter().map(|side| u8::from(!block.is_open(side)) << side as u8).sum()
    });
    let stride = grid.width + 2;
    let mut closed_sides = vec![ALL_SIDES; stride * (grid.height + 2)];
    for (row, cells) in grid.cells.chunks_exact(grid.width.max(1)).rev().enumerate() {
        let padded_row = &mut closed_sides[(row + 1) * stride..][..stride];
        for (mask, &byte) in padded_row[1..].iter_mut().zip(cells) {
            *mask = masks[usize::from(byte)];
        }
        if boundary == Boundary::Wraps {
            padded_row[0] = padded_row[grid.width];
        }
    }
    if boundary == Boundary::Wraps {
        closed_sides.copy_within(grid.height * stride..(grid.height + 1) * stride, 0);
    }
    closed_sides
}

/// Returns a mask of the solid octants around a vertex. Octants and `blocks` are counterclockwise from the x axis.
fn compute_solid_octants(blocks: [u8; 4]) -> u8 {
    use Heading::{Down, Left, Right, Up};
    let adjacent_sides = [Down, Left, Right, Down, Up, Right, Left, Up];
    (0..8).map(|octant| (blocks[octant / 2] >> adjacent_sides[octant] as u8 & 1) << octant).sum()
}

/// Returns a corner if more than four consecutive octants are free.
fn find_block_corner(position: Point, solid_octants: u8) -> Option<Corner> {
    (0..8).find_map(|first_octant| {
        let rotated = solid_octants.rotate_right(first_octant);
        let follows_solid = rotated & 0x80 != 0;
        let free_count = rotated.trailing_zeros();
        let half_free_angle = f64::from(free_count) * FRAC_PI_4 / 2.0;
        (follows_solid && free_count > 4).then(|| Corner {
            position,
            bisector: Point::from_angle(f64::from(first_octant) * FRAC_PI_4 + half_free_angle),
            half_angle: half_free_angle - FRAC_PI_2,
        })
    })
}

/// Rotates `vector` counterclockwise by `radians`.
pub(super) fn rotate_vector(vector: Point, radians: f64) -> Point {
    vector * radians.cos() - vector.outward_normal() * radians.sin()
}
