//! Computes the heading of bases from gravity. Rounding decides diagonal cases, so the arithmetic matches the game's.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use super::BLOCK_PIXELS;
use super::blocks::{Block, GravityKind, Heading};
use super::grid::Position;
use super::map::BlockMap;
use crate::options::{OptionId, Options, Value};

/// The range of a gravity block along each axis, in blocks.
const RANGE: i32 = 10;
/// The strength of a gravity block.
const STRENGTH: f32 = 2.7;

/// A force in the game's single precision.
#[derive(Clone, Copy, Default, PartialEq)]
struct Force {
    x: f32,
    y: f32,
}

/// The gravity that the options set for the whole world.
#[derive(Clone, Copy)]
enum GlobalField {
    Uniform(Force),
    Point { center: Position, strength: f64, rotation: Option<GravityKind> },
}

impl GlobalField {
    fn from_options(options: &Options) -> Self {
        let strength = options.get_number(OptionId::Gravity);
        if let Some(Value::Position(x, y)) = options.get_value(OptionId::GravityPoint.info())
            && options.get_bool(OptionId::GravityPointSource)
        {
            let rotation = if options.get_bool(OptionId::GravityClockwise) {
                Some(GravityKind::Clockwise)
            } else {
                options.get_bool(OptionId::GravityAnticlockwise).then_some(GravityKind::Counterclockwise)
            };
            return Self::Point { center: Position { x, y }, strength, rotation };
        }
        let angle = options.get_number(OptionId::GravityAngle) * PI / 180.0;
        Self::Uniform(Force { x: (angle.cos() * strength) as f32, y: (angle.sin() * strength) as f32 })
    }
}

/// A gravity block in a column of the world.
#[derive(Clone, Copy)]
struct GravitySource {
    y: i32,
    kind: GravityKind,
}

/// One axis of the world.
#[derive(Clone, Copy)]
struct Axis {
    size: i32,
    /// The multiples of `size` by which a coordinate repeats: only 0 if the world does not wrap.
    wrap_counts: &'static [i32],
}

impl Axis {
    /// Iterates over the offsets from `base` to each repetition of `source` that is within [`RANGE`].
    fn iter_offsets(self, source: i32, base: i32) -> impl Iterator<Item = i32> {
        let offsets = self.wrap_counts.iter().map(move |wrap_count| source - base - wrap_count * self.size);
        offsets.filter(|offset| offset.abs() <= RANGE)
    }

    /// Iterates over the coordinates within [`RANGE`] of `base`, as disjoint ascending ranges.
    fn iter_ranges(self, base: i32) -> impl Iterator<Item = Range<i32>> {
        let mut previous_end = 0;
        self.wrap_counts.iter().map(move |wrap_count| {
            let center = base + wrap_count * self.size;
            let range = (center - RANGE).max(previous_end)..(center + RANGE + 1).clamp(previous_end, self.size);
            previous_end = range.end;
            range
        })
    }
}

/// An index of a map's gravity, from which the heading of any base can be computed.
pub struct BaseHeadings<'a> {
    map: &'a BlockMap,
    global_field: GlobalField,
    /// The gravity blocks of each column of the world, by ascending `y`.
    columns: Vec<Vec<GravitySource>>,
    /// The factor of a force component, by distance along that component's axis and along the other axis.
    falloff: [[f32; RANGE as usize + 1]; RANGE as usize + 1],
}

impl BlockMap {
    /// Indexes the gravity of the whole world.
    pub fn compute_base_headings(&self) -> BaseHeadings<'_> {
        BaseHeadings::new(self, 0..self.grid.world_height() as i32)
    }

    /// Computes the heading of the base at `base`, reading only the rows within range of it.
    pub fn compute_base_heading(&self, base: Position) -> Heading {
        let height = self.grid.world_height() as i32;
        let is_in_range = |y: &i32| (y - base.y).abs().min(height - (y - base.y).abs()) <= RANGE;
        BaseHeadings::new(self, (0..height).filter(is_in_range)).get_heading(base)
    }
}

impl<'a> BaseHeadings<'a> {
    /// Indexes the gravity blocks at the ascending `y_coordinates`.
    fn new(map: &'a BlockMap, y_coordinates: impl Iterator<Item = i32>) -> Self {
        let grid = &map.grid;
        let mut columns = vec![Vec::new(); grid.world_width()];
        for y in y_coordinates {
            let row_start = Position { x: grid.border as i32, y };
            if grid.get_offset(row_start).is_none() {
                continue;
            }
            let row = grid.rows[grid.get_index(row_start).row];
            for (column, &byte) in map.text()[row.span].iter().take(grid.width).enumerate() {
                if let Block::Gravity(kind) = Block::from_byte(byte) {
                    columns[column + grid.border].push(GravitySource { y, kind });
                }
            }
        }
        let falloff = std::array::from_fn(|along| std::array::from_fn(|across| compute_falloff(along, across)));
        Self { map, global_field: GlobalField::from_options(&map.options), columns, falloff }
    }

    /// Returns the heading of the base at `base`: toward an adjacent attractor, or else against gravity.
    pub fn get_heading(&self, base: Position) -> Heading {
        let default_heading = self.compute_opposing_heading(self.compute_gravity(base));
        let has_attractor = |heading: &Heading| {
            self.map.find_neighbor(base, *heading).is_some_and(|neighbor| self.map.get_written_byte(neighbor) == b'$')
        };
        let priority_order = [default_heading, Heading::Up, Heading::Down, Heading::Right, Heading::Left];
        priority_order.into_iter().find(has_attractor).unwrap_or(default_heading)
    }

    /// Rounds the direction opposite to `gravity` to a heading.
    fn compute_opposing_heading(&self, gravity: Force) -> Heading {
        if gravity == Force::default() {
            return Heading::Up;
        }
        let mut turns = (f64::from(-gravity.y).atan2(f64::from(-gravity.x)) / TAU) as f32;
        if turns < 0.0 {
            turns += 1.0;
        }
        // NG rounds to the nearest 128th of a turn, and version 4.5.5 truncates.
        let rounding = if self.map.is_ng() { 0.5 } else { 0.0 };
        let direction = (turns * 128.0 + rounding) as usize;
        Heading::ALL[(direction + 16) / 32 % 4]
    }

    fn compute_global_force(&self, position: Position) -> Force {
        match self.global_field {
            GlobalField::Uniform(force) => force,
            GlobalField::Point { center, strength, rotation } => {
                let dx = self.compute_pixel_offset(center.x, position.x);
                let dy = self.compute_pixel_offset(center.y, position.y);
                if dx == 0.0 && dy == 0.0 {
                    return Force::default();
                }
                let scale = (strength / dx.hypot(dy)) as f32;
                let x = dx as f32 * scale;
                let y = dy as f32 * scale;
                match rotation {
                    None => Force { x, y },
                    Some(GravityKind::Clockwise) => Force { x: y, y: -x },
                    Some(_) => Force { x: -y, y: x },
                }
            }
        }
    }

    /// Returns `to - from` in pixels. The game wraps both axes by the width of the world.
    fn compute_pixel_offset(&self, from: i32, to: i32) -> f64 {
        let width = self.map.grid.world_width() as f64;
        let mut offset = f64::from(to) - f64::from(from);
        if self.map.edge_wrap && offset.abs() > width / 2.0 {
            offset -= width.copysign(offset);
        }
        offset * BLOCK_PIXELS
    }

    /// Sums the forces at `position` in the game's order.
    fn compute_gravity(&self, position: Position) -> Force {
        let wrap_counts: &[i32] = if self.map.edge_wrap { &[-1, 0, 1] } else { &[0] };
        let x_axis = Axis { size: self.map.grid.world_width() as i32, wrap_counts };
        let y_axis = Axis { size: self.map.grid.world_height() as i32, wrap_counts };
        let mut sum = self.compute_global_force(position);
        for x in x_axis.iter_ranges(position.x).flatten() {
            let column = &self.columns[x as usize];
            if column.is_empty() {
                continue;
            }
            for range in y_axis.iter_ranges(position.y) {
                let first_index = column.partition_point(|source| source.y < range.start);
                for source in column[first_index..].iter().take_while(|source| source.y < range.end) {
                    for dx in x_axis.iter_offsets(x, position.x) {
                        for dy in y_axis.iter_offsets(source.y, position.y) {
                            let force = self.compute_block_force(source.kind, dx, dy);
                            sum.x += force.x;
                            sum.y += force.y;
                        }
                    }
                }
            }
        }
        sum
    }

    /// Computes the force of a gravity block that is offset by `dx` and `dy` from the affected position.
    fn compute_block_force(&self, kind: GravityKind, dx: i32, dy: i32) -> Force {
        let x_distance = dx.unsigned_abs() as usize;
        let y_distance = dy.unsigned_abs() as usize;
        let magnitude = if dx != 0 || dy != 0 {
            Force {
                x: STRENGTH * self.falloff[x_distance][y_distance],
                y: STRENGTH * self.falloff[y_distance][x_distance],
            }
        } else if matches!(kind, GravityKind::Current(_)) {
            Force { x: STRENGTH, y: STRENGTH }
        } else {
            return Force::default();
        };
        let x = magnitude.x.copysign(dx as f32);
        let y = magnitude.y.copysign(dy as f32);
        match kind {
            GravityKind::Attracts => Force { x, y },
            GravityKind::Repels => Force { x: -x, y: -y },
            GravityKind::Clockwise => Force { x: -y, y: x },
            GravityKind::Counterclockwise => Force { x: y, y: -x },
            GravityKind::Current(heading) => {
                Force { x: heading.dx() as f32 * magnitude.y, y: heading.dy() as f32 * magnitude.x }
            }
        }
    }
}

/// Computes one component of an inverse-square force, from the distances `along` and `across` that component's axis.
fn compute_falloff(along: usize, across: usize) -> f32 {
    (along as f64 * ((along * along + across * across) as f64).powf(-1.5)) as f32
}
