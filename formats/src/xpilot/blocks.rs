//! The table of block characters.

use crate::geometry::Point;

/// A direction along an axis, or a side of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// Toward positive x.
    Right,
    /// Toward positive y.
    Up,
    /// Toward negative x.
    Left,
    /// Toward negative y.
    Down,
}

impl Heading {
    /// The headings in the game's order: counterclockwise from the right.
    pub const ALL: [Self; 4] = [Self::Right, Self::Up, Self::Left, Self::Down];

    /// Returns the angle in the game's unit, 1/128 of a turn.
    pub const fn to_direction(self) -> i32 {
        self as i32 * 32
    }

    /// Returns the name in lower case.
    pub const fn name(self) -> &'static str {
        ["right", "up", "left", "down"][self as usize]
    }

    /// Returns the x component of a unit step.
    pub const fn dx(self) -> i32 {
        [1, 0, -1, 0][self as usize]
    }

    /// Returns the y component of a unit step, with y up.
    pub const fn dy(self) -> i32 {
        [0, 1, 0, -1][self as usize]
    }

    /// Returns the unit vector, with y up.
    pub fn to_vector(self) -> Point {
        Point::new(self.dx().into(), self.dy().into())
    }

    /// Returns the heading rotated by half a turn.
    pub const fn to_opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    fn reflect(self, mirror: Mirror) -> Self {
        if matches!(self, Self::Left | Self::Right) == (mirror == Mirror::LeftRight) {
            self.to_opposite()
        } else {
            self
        }
    }
}

/// A reflection of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    /// Swaps left and right.
    LeftRight,
    /// Swaps top and bottom.
    TopBottom,
}

/// The filled corner of a half block, as the two sides that meet there: up or down, then left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Corner(pub Heading, pub Heading);

/// The force that a gravity block exerts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GravityKind {
    /// Away from the block.
    Repels,
    /// Toward the block.
    Attracts,
    /// Clockwise around the block.
    Clockwise,
    /// Counterclockwise around the block.
    Counterclockwise,
    /// In a fixed direction.
    Current(Heading),
}

/// The directions in which ships pass through a wormhole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WormholeKind {
    /// Both an entrance and an exit.
    Normal,
    /// An entrance only.
    In,
    /// An exit only.
    Out,
}

impl WormholeKind {
    /// Returns the name that exports and polygon maps use.
    pub const fn name(self) -> &'static str {
        ["normal", "in", "out"][self as usize]
    }
}

/// The meaning of a character in the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    /// Empty space.
    Empty,
    /// An undefined character, which the game loads as empty space.
    Unknown,
    /// A solid square.
    Wall,
    /// A solid triangle.
    Slope(Corner),
    /// A square or a triangle that has no collision.
    Decoration(Option<Corner>),
    /// An area in which `blockFriction` applies.
    Friction,
    /// A solid fuel station.
    Fuel,
    /// A cannon that fires toward the heading.
    Cannon(Heading),
    /// A spawn point.
    Base,
    /// Sets the heading of adjacent bases.
    Attractor,
    /// A goal that holds a ball.
    Treasure,
    /// A goal without a ball.
    EmptyTreasure,
    /// A team's destructible block.
    Target,
    /// A point around which items spawn.
    ItemConcentrator,
    /// A point around which asteroids spawn.
    AsteroidConcentrator,
    /// A source of gravity.
    Gravity(GravityKind),
    /// A teleporter.
    Wormhole(WormholeKind),
    /// A checkpoint of a race.
    Checkpoint,
}

/// An entry of [`BLOCKS`].
pub struct BlockInfo {
    /// The characters that denote the block.
    pub characters: &'static str,
    /// The meaning of `characters`.
    pub block: Block,
    /// The display name.
    pub name: &'static str,
    /// The description for hovers and the reference.
    pub effect: &'static str,
}

const fn define_block(characters: &'static str, block: Block, name: &'static str, effect: &'static str) -> BlockInfo {
    BlockInfo { characters, block, name, effect }
}

const UPPER_LEFT: Corner = Corner(Heading::Up, Heading::Left);
const UPPER_RIGHT: Corner = Corner(Heading::Up, Heading::Right);
const LOWER_LEFT: Corner = Corner(Heading::Down, Heading::Left);
const LOWER_RIGHT: Corner = Corner(Heading::Down, Heading::Right);

/// Every block. The first entry applies to the characters that no other lists.
pub const BLOCKS: &[BlockInfo] = &[
    define_block("", Block::Unknown, "Empty space", "the character means nothing to the game, so ships fly through it"),
    define_block(" .", Block::Empty, "Empty space", "ships fly through it"),
    define_block("x", Block::Wall, "Wall", "a solid block"),
    define_block("s", Block::Slope(UPPER_LEFT), "Slope", "a solid half wall, filled at the upper left"),
    define_block("a", Block::Slope(UPPER_RIGHT), "Slope", "a solid half wall, filled at the upper right"),
    define_block("w", Block::Slope(LOWER_LEFT), "Slope", "a solid half wall, filled at the lower left"),
    define_block("q", Block::Slope(LOWER_RIGHT), "Slope", "a solid half wall, filled at the lower right"),
    define_block("b", Block::Decoration(None), "Decoration", "a full square that ships fly through"),
    define_block(
        "h",
        Block::Decoration(Some(UPPER_LEFT)),
        "Decoration",
        "filled at the upper left; ships fly through it",
    ),
    define_block(
        "g",
        Block::Decoration(Some(UPPER_RIGHT)),
        "Decoration",
        "filled at the upper right; ships fly through it",
    ),
    define_block(
        "y",
        Block::Decoration(Some(LOWER_LEFT)),
        "Decoration",
        "filled at the lower left; ships fly through it",
    ),
    define_block(
        "t",
        Block::Decoration(Some(LOWER_RIGHT)),
        "Decoration",
        "filled at the lower right; ships fly through it",
    ),
    define_block("z", Block::Friction, "Friction area", "blockFriction replaces friction for ships inside it"),
    define_block(
        "#",
        Block::Fuel,
        "Fuel station",
        "a solid block that refuels ships within 90 pixels, even through walls",
    ),
    define_block("r", Block::Cannon(Heading::Up), "Cannon", "fires up; deadly to touch, and can be destroyed"),
    define_block("c", Block::Cannon(Heading::Down), "Cannon", "fires down; deadly to touch, and can be destroyed"),
    define_block("d", Block::Cannon(Heading::Left), "Cannon", "fires left; deadly to touch, and can be destroyed"),
    define_block("f", Block::Cannon(Heading::Right), "Cannon", "fires right; deadly to touch, and can be destroyed"),
    define_block("_", Block::Base, "Base", "one player starts and respawns here"),
    define_block(
        "0123456789",
        Block::Base,
        "Team base",
        "one player starts and respawns here; with teamPlay, the digit is the team",
    ),
    define_block(
        "$",
        Block::Attractor,
        "Base attractor",
        "turns a base next to it towards itself, and exerts no force",
    ),
    define_block("*", Block::Treasure, "Treasure", "holds a team's ball and takes enemy balls; kills a ship on touch"),
    define_block(
        "^",
        Block::EmptyTreasure,
        "Empty treasure",
        "a team's drop-off for enemy balls; kills a ship on touch",
    ),
    define_block("!", Block::Target, "Target", "a team's solid block, which enemies can destroy until it returns"),
    define_block("%", Block::ItemConcentrator, "Item concentrator", "new items appear round it"),
    define_block("&", Block::AsteroidConcentrator, "Asteroid concentrator", "new asteroids appear round it"),
    define_block("+", Block::Gravity(GravityKind::Repels), "Positive gravity", "repels everything within 10 blocks"),
    define_block(
        "-",
        Block::Gravity(GravityKind::Attracts),
        "Negative gravity",
        "attracts everything within 10 blocks",
    ),
    define_block(
        ">",
        Block::Gravity(GravityKind::Clockwise),
        "Clockwise gravity",
        "swirls everything within 10 blocks clockwise",
    ),
    define_block(
        "<",
        Block::Gravity(GravityKind::Counterclockwise),
        "Anticlockwise gravity",
        "swirls everything within 10 blocks anticlockwise",
    ),
    define_block(
        "i",
        Block::Gravity(GravityKind::Current(Heading::Up)),
        "Current",
        "pushes everything within 10 blocks up",
    ),
    define_block(
        "m",
        Block::Gravity(GravityKind::Current(Heading::Down)),
        "Current",
        "pushes everything within 10 blocks down",
    ),
    define_block(
        "j",
        Block::Gravity(GravityKind::Current(Heading::Left)),
        "Current",
        "pushes everything within 10 blocks left",
    ),
    define_block(
        "k",
        Block::Gravity(GravityKind::Current(Heading::Right)),
        "Current",
        "pushes everything within 10 blocks right",
    ),
    define_block(
        "@",
        Block::Wormhole(WormholeKind::Normal),
        "Wormhole",
        "teleports a ship to another `@` or `)`, and is an exit too",
    ),
    define_block("(", Block::Wormhole(WormholeKind::In), "Wormhole entrance", "teleports a ship to any `@` or `)`"),
    define_block(")", Block::Wormhole(WormholeKind::Out), "Wormhole exit", "ships come out here, but cannot go in"),
    define_block(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        Block::Checkpoint,
        "Checkpoint",
        "with timing on, racers pass these in alphabetical order",
    ),
];

/// The index in [`BLOCKS`] of each byte.
static BLOCK_INDICES: [u8; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < BLOCKS.len() {
        let mut characters = BLOCKS[index].characters.as_bytes();
        while let [first, rest @ ..] = characters {
            table[*first as usize] = index as u8;
            characters = rest;
        }
        index += 1;
    }
    table
};

/// Returns the entry of [`BLOCKS`] for `byte`.
pub const fn get_block_info(byte: u8) -> &'static BlockInfo {
    &BLOCKS[BLOCK_INDICES[byte as usize] as usize]
}

/// Returns the character of the block `byte` after the reflection `mirror`.
pub fn mirror_block(byte: u8, mirror: Mirror) -> u8 {
    let reflect_corner = |Corner(vertical, horizontal)| Corner(vertical.reflect(mirror), horizontal.reflect(mirror));
    let image = match Block::from_byte(byte) {
        Block::Slope(corner) => Block::Slope(reflect_corner(corner)),
        Block::Decoration(corner) => Block::Decoration(corner.map(reflect_corner)),
        Block::Cannon(heading) => Block::Cannon(heading.reflect(mirror)),
        Block::Gravity(GravityKind::Current(heading)) => Block::Gravity(GravityKind::Current(heading.reflect(mirror))),
        Block::Gravity(GravityKind::Clockwise) => Block::Gravity(GravityKind::Counterclockwise),
        Block::Gravity(GravityKind::Counterclockwise) => Block::Gravity(GravityKind::Clockwise),
        _ => return byte,
    };
    BLOCKS.iter().find(|info| info.block == image).map_or(byte, |info| info.characters.as_bytes()[0])
}

/// Whether `bytes` contains a letter that is not a block, as words do and rows do not.
pub fn contains_words(bytes: &[u8]) -> bool {
    bytes.iter().any(|&byte| byte.is_ascii_alphabetic() && Block::from_byte(byte) == Block::Unknown)
}

impl Block {
    /// Returns the block that `byte` denotes.
    pub const fn from_byte(byte: u8) -> Self {
        get_block_info(byte).block
    }

    /// Whether a ship can cross this side of the block. Cannons and targets are open, as they can be destroyed.
    pub const fn is_open(self, side: Heading) -> bool {
        match self {
            Self::Wall | Self::Fuel | Self::Treasure | Self::EmptyTreasure => false,
            Self::Slope(Corner(vertical, horizontal)) => side as u8 != vertical as u8 && side as u8 != horizontal as u8,
            _ => true,
        }
    }

    /// Whether the block affects spawning or scoring, or may be a typo. These are rare, so each line caches its own.
    pub(super) const fn is_special(self) -> bool {
        matches!(
            self,
            Self::Unknown
                | Self::Base
                | Self::Attractor
                | Self::Treasure
                | Self::EmptyTreasure
                | Self::Target
                | Self::Wormhole(_)
                | Self::Checkpoint
        )
    }
}
