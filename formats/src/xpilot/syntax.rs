//! Parses each line of a block map independently of the others.
//!
//! Whether a line is an option or a row of the grid depends on the lines above it, so its record supports both.

use std::sync::OnceLock;

use super::blocks::Block;
use crate::options::{OptionId, OptionKey};
use crate::text::lines::{Grammar, Lines};
use crate::text::{is_space, trim};
use crate::{Span, Text};

/// The text of a block map, with a record for each line.
pub type Syntax = Lines<BlockGrammar>;

/// The line grammar of block maps.
#[derive(Clone, Copy, Debug)]
pub struct BlockGrammar;

impl Grammar for BlockGrammar {
    type Record = Line;

    fn parse_line(&self, line: &[u8], _: bool) -> Line {
        Line { entry: Entry::parse(line), special_columns: OnceLock::new() }
    }
}

/// Parses every line of `text`.
pub(crate) fn parse(text: Text) -> Syntax {
    Lines::parse(BlockGrammar, text)
}

/// Whether a line of `content` sets an option that is specific to XPilot maps.
pub(crate) fn has_map_option(content: &[u8]) -> bool {
    const DISTINCTIVE_OPTIONS: [OptionId; 5] =
        [OptionId::MapData, OptionId::MapWidth, OptionId::MapHeight, OptionId::MapName, OptionId::MapAuthor];
    content.split(|&byte| matches!(byte, b'\n' | b'\r')).any(|line| {
        let line = line.strip_prefix(crate::text::BOM).unwrap_or(line);
        let Entry::Pair { name: OptionKey::Known { option, spelling }, .. } = Entry::parse(line) else { return false };
        // Aliases such as `name` also occur in unrelated files.
        DISTINCTIVE_OPTIONS.contains(&option.id) && spelling == option.name
    })
}

/// The record of one line.
#[derive(Clone, Debug)]
pub struct Line {
    /// The line, parsed as a statement.
    pub entry: Entry,
    special_columns: OnceLock<Box<[u32]>>,
}

impl Line {
    /// Returns the columns of `line` that hold a special block if the line is a row. The result is cached.
    pub(super) fn get_special_columns(&self, line: &[u8]) -> &[u32] {
        const CHUNK_LENGTH: usize = 16;
        static IS_SPECIAL: [bool; 256] = {
            let mut table = [false; 256];
            let mut byte = 0;
            while byte < 256 {
                table[byte] = Block::from_byte(byte as u8).is_special();
                byte += 1;
            }
            table
        };
        self.special_columns.get_or_init(|| {
            let mut columns = Vec::new();
            for (chunk_index, chunk) in line.chunks(CHUNK_LENGTH).enumerate() {
                // Nearly all of a grid is wall and space, and testing a whole chunk compiles to a few instructions.
                if !chunk.iter().fold(true, |is_plain, &byte| is_plain & ((byte == b' ') | (byte == b'x'))) {
                    let special = chunk.iter().enumerate().filter(|&(_, &byte)| IS_SPECIAL[usize::from(byte)]);
                    columns.extend(special.map(|(column, _)| (chunk_index * CHUNK_LENGTH + column) as u32));
                }
            }
            columns.into()
        })
    }
}

/// A line, parsed as a statement. Spans and offsets are relative to the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    /// Only white space.
    Blank,
    /// A line that starts with `#`.
    Comment,
    /// A line that does not start with a letter.
    BadStart,
    /// A line with no colon before its end or comment.
    NoColon,
    /// A `key: value` line.
    Pair {
        /// The key, without surrounding white space.
        key: Span,
        /// The offset of the colon.
        colon: usize,
        /// The value. If it is empty, the game parses the next line as the value.
        value: Span,
        /// The option that `key` names.
        name: OptionKey,
    },
}

/// A `key: value` line, with spans relative to the file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    /// The key, without surrounding white space.
    pub key: Span,
    /// The offset of the colon.
    pub colon_offset: usize,
    /// The value, without surrounding white space or a comment.
    pub value: Span,
    /// The option that `key` names.
    pub name: OptionKey,
}

impl Entry {
    /// Parses `line`, which has no LF.
    pub fn parse(line: &[u8]) -> Self {
        let skip_space = |from: usize| from + line[from..].iter().take_while(|&&byte| is_space(byte)).count();
        let start = skip_space(0);
        match line.get(start) {
            None => return Self::Blank,
            Some(b'#') => return Self::Comment,
            Some(byte) if !byte.is_ascii_alphabetic() => return Self::BadStart,
            Some(_) => {}
        }
        let Some(colon) = memchr::memchr2(b':', b'#', line).filter(|&index| line[index] == b':') else {
            return Self::NoColon;
        };
        let key = trim(line, Span::new(start, colon));
        let value = match skip_space(colon + 1) {
            end if end == line.len() => Span::empty(colon + 1),
            // The first byte is always part of the value, even if it is `#`.
            first => trim(line, Span::new(first, find_comment_start(line, first + 1))),
        };
        Self::Pair { key, colon, value, name: OptionKey::from_bytes(&line[key.range()]) }
    }
}

/// Returns the index of the first `#` in `line` at or after `from`, or else the length of `line`.
pub fn find_comment_start(line: &[u8], from: usize) -> usize {
    memchr::memchr(b'#', &line[from..]).map_or(line.len(), |index| from + index)
}
