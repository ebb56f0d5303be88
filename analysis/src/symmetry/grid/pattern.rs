//! A grid of blocks, and how isometries act on its cells.

use maplint_formats::geometry::Point;
use maplint_formats::scene::Grid;
use maplint_formats::xpilot::blocks::{BLOCKS, Block, Corner, GravityKind, Heading};
use maplint_formats::xpilot::grid::Position;

use crate::symmetry::group::Transform;
use crate::symmetry::isometry::Isometry;

/// The cells of a grid, without those that do not affect play.
pub(in crate::symmetry) struct Pattern<'a> {
    grid: &'a Grid,
    pub(super) wraps: bool,
}

/// For each block character, the character that is compared in its place.
static CANONICAL_BYTES: [u8; 256] = {
    let mut bytes = [0; 256];
    let mut byte = 0;
    while byte < bytes.len() {
        // The order of checkpoints gives a race course a direction, so their letters cannot be symmetric.
        let is_ignored = matches!(Block::from_byte(byte as u8), Block::Decoration(_) | Block::Checkpoint);
        bytes[byte] = if is_ignored { b' ' } else { byte as u8 };
        byte += 1;
    }
    bytes
};

impl<'a> Pattern<'a> {
    pub(in crate::symmetry) fn new(grid: &'a Grid, wraps: bool) -> Self {
        Self { grid, wraps }
    }

    pub(super) fn width(&self) -> i32 {
        self.grid.width as i32
    }

    pub(super) fn height(&self) -> i32 {
        self.grid.height as i32
    }

    pub(super) fn center(&self) -> Point {
        Point::new(self.width().into(), self.height().into()) * 0.5
    }

    /// The row at `y`, which must be in the grid, with its decorations and checkpoints.
    pub(super) fn get_row(&self, y: i32) -> &'a [u8] {
        &self.grid.cells[(self.grid.height - 1 - y as usize) * self.grid.width..][..self.grid.width]
    }

    /// The canonical character at `position`, which must be in the grid.
    pub(super) fn get_byte(&self, position: Position) -> u8 {
        to_canonical_byte(self.get_row(position.y)[position.x as usize])
    }

    pub(super) fn contains(&self, position: Position) -> bool {
        (0..self.width()).contains(&position.x) && (0..self.height()).contains(&position.y)
    }

    /// The larger of the distances along x and y, across the edges if the world wraps.
    pub(super) fn measure_distance(&self, first: Position, second: Position) -> i32 {
        let measure = |distance: i32, size: i32| if self.wraps { distance.min(size - distance) } else { distance };
        measure((first.x - second.x).abs(), self.width()).max(measure((first.y - second.y).abs(), self.height()))
    }

    /// Whether `isometry` maps the wrapping world onto itself. A quarter turn does so only if the world is square.
    pub(super) fn wraps_under(&self, isometry: Isometry) -> bool {
        self.wraps && (self.width() == self.height() || isometry.map_vector(Point::new(1.0, 0.0)).y == 0.0)
    }
}

pub(super) fn to_canonical_byte(byte: u8) -> u8 {
    CANONICAL_BYTES[usize::from(byte)]
}

/// The character of a base of any team, or else `byte`.
pub(super) fn remove_team(byte: u8) -> u8 {
    if byte.is_ascii_digit() { b'_' } else { byte }
}

pub(super) fn get_cell_center(position: Position) -> Point {
    Point::new(f64::from(position.x) + 0.5, f64::from(position.y) + 0.5)
}

/// An isometry that maps cells to cells, in integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CellMap {
    x_step: Position,
    y_step: Position,
    origin: Position,
    wraps: bool,
}

impl CellMap {
    pub(super) fn new(pattern: &Pattern, isometry: Isometry) -> Self {
        let to_position = |point: Point| Position { x: point.x.floor() as i32, y: point.y.floor() as i32 };
        let mut map = Self {
            x_step: to_position(isometry.map_vector(Point::new(1.0, 0.0))),
            y_step: to_position(isometry.map_vector(Point::new(0.0, 1.0))),
            origin: to_position(isometry.map_point(Point::new(0.5, 0.5))),
            wraps: pattern.wraps_under(isometry),
        };
        if map.wraps {
            map.origin = wrap_position(pattern, map.origin);
        }
        map
    }

    /// The image of `position`, or `None` if that is outside the grid.
    pub(super) fn map_position(&self, pattern: &Pattern, position: Position) -> Option<Position> {
        let image = Position {
            x: self.origin.x + position.x * self.x_step.x + position.y * self.y_step.x,
            y: self.origin.y + position.x * self.x_step.y + position.y * self.y_step.y,
        };
        if pattern.contains(image) { Some(image) } else { self.wraps.then(|| wrap_position(pattern, image)) }
    }
}

fn wrap_position(pattern: &Pattern, position: Position) -> Position {
    Position { x: position.x.rem_euclid(pattern.width()), y: position.y.rem_euclid(pattern.height()) }
}

/// What a transform makes of each block character: it turns slopes, cannons and currents, and permutes teams.
pub(super) struct ByteMap([u8; 256]);

impl ByteMap {
    pub(super) fn new(transform: &Transform) -> Self {
        let mut images: [u8; 256] = std::array::from_fn(|byte| byte as u8);
        for info in BLOCKS {
            let image = transform_block(info.block, transform.isometry);
            if image != info.block
                && let Some(image_info) = BLOCKS.iter().find(|other| other.block == image)
            {
                images[usize::from(info.characters.as_bytes()[0])] = image_info.characters.as_bytes()[0];
            }
        }
        for team in 0..10 {
            images[usize::from(b'0' + team)] = b'0' + transform.teams.map_team(team.into()) as u8;
        }
        Self(images)
    }

    pub(super) fn map_byte(&self, byte: u8) -> u8 {
        self.0[usize::from(byte)]
    }
}

fn transform_block(block: Block, isometry: Isometry) -> Block {
    let turn = |heading: Heading| {
        let image = isometry.map_vector(heading.to_vector());
        Heading::ALL.into_iter().find(|other| other.to_vector() == image).unwrap_or(heading)
    };
    match block {
        Block::Slope(Corner(vertical, horizontal)) => match turn(vertical) {
            Heading::Up | Heading::Down => Block::Slope(Corner(turn(vertical), turn(horizontal))),
            Heading::Left | Heading::Right => Block::Slope(Corner(turn(horizontal), turn(vertical))),
        },
        Block::Cannon(heading) => Block::Cannon(turn(heading)),
        Block::Gravity(GravityKind::Current(heading)) => Block::Gravity(GravityKind::Current(turn(heading))),
        Block::Gravity(GravityKind::Clockwise) if isometry.is_reflection() => {
            Block::Gravity(GravityKind::Counterclockwise)
        }
        Block::Gravity(GravityKind::Counterclockwise) if isometry.is_reflection() => {
            Block::Gravity(GravityKind::Clockwise)
        }
        _ => block,
    }
}
