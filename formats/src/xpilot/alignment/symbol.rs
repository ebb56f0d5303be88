//! The alphabet of the context model: block characters, reduced to the classes that matter for shape.

use crate::xpilot::blocks::{Block, Heading, Mirror, mirror_block};

/// One representative character for each symbol. The NUL stands for a cell outside the grid.
const REPRESENTATIVES: &[u8] = b"\0 .xsawq#rcdf_*%bhgytz";

/// A class of block characters. It fits in [`Symbol::BITS`] bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Symbol(u8);

impl Symbol {
    pub(super) const BITS: u32 = 5;
    pub(super) const OUTSIDE: Self = Self(0);
    pub(super) const EMPTY: Self = Self::from_byte(b' ');

    pub(super) const fn from_byte(byte: u8) -> Self {
        let representative = match Block::from_byte(byte) {
            Block::Unknown => b' ',
            Block::Empty
            | Block::Wall
            | Block::Slope(_)
            | Block::Decoration(_)
            | Block::Friction
            | Block::Cannon(_) => byte,
            Block::Fuel | Block::Target => b'#',
            Block::Base => b'_',
            Block::Treasure | Block::EmptyTreasure => b'*',
            Block::Attractor
            | Block::ItemConcentrator
            | Block::AsteroidConcentrator
            | Block::Gravity(_)
            | Block::Wormhole(_)
            | Block::Checkpoint => b'%',
        };
        let mut index = 0;
        while REPRESENTATIVES[index] != representative {
            index += 1;
        }
        Self(index as u8)
    }

    /// Every symbol that a row can contain.
    pub(super) fn all() -> impl ExactSizeIterator<Item = Self> {
        (1..REPRESENTATIVES.len() as u8).map(Self)
    }

    pub(super) fn to_byte(self) -> u8 {
        REPRESENTATIVES[usize::from(self.0)]
    }

    pub(super) fn to_bits(self) -> u64 {
        self.0.into()
    }

    pub(super) fn mirror(self, mirror: Mirror) -> Self {
        if self == Self::OUTSIDE { self } else { Self::from_byte(mirror_block(self.to_byte(), mirror)) }
    }

    pub(super) fn is_solid_on(self, side: Heading) -> bool {
        !Block::from_byte(self.to_byte()).is_open(side)
    }
}
