//! The world that the game builds from a block map.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::BLOCK_PIXELS;
use super::blocks::{Block, Heading, WormholeKind};
use super::grid::{Cell, Grid, Position};
use super::grid_recovery::recover_grid;
use super::reader::Reader;
use super::statement::{Statement, StatementKind, StatementList};
use super::syntax::{Entry, Pair, Syntax};
use crate::options::{OptionId, Options, World};
use crate::{Compression, LoadMode, Target, Text};

/// The reason why the server does not start with a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadFailure {
    /// The first byte of the file is a digit.
    LeadingDigit,
    /// A macro expands itself.
    RecursiveMacro,
    /// `framesPerSecond` is invalid or less than 1.
    FrameRate,
    /// `mapWidth` or `mapHeight` is out of range.
    Size,
    /// `mapData` is not set.
    NoGrid,
    /// A long row has no line ending.
    Overrun,
    /// The map has no bases, in NG or in a race.
    NoBases,
    /// A wormhole has no exit or no entrance, in NG.
    WormholeCounts,
    /// No block is open, in version 4.5.5.
    NoOpenSpace,
}

impl LoadFailure {
    /// Returns the text of the `reason` key in an export.
    pub const fn get_reason(self) -> &'static str {
        match self {
            Self::LeadingDigit => "the file starts with a digit, so the server reads none of it",
            Self::RecursiveMacro => "a macro expands itself, which crashes the server",
            Self::FrameRate => "framesPerSecond is not a number from 1 up, so the server exits",
            Self::Size => "mapWidth or mapHeight is out of range",
            Self::NoGrid => "there is no mapData",
            Self::Overrun => "a row is too long and has no line end, which crashes the server",
            Self::NoBases => "there are no bases, so the server exits",
            Self::WormholeCounts => "the wormholes do not match up, so the server exits",
            Self::NoOpenSpace => "there is no open block, so the server hangs",
        }
    }
}

/// The number of wormholes, indexed by [`WormholeKind`].
pub type WormholeCounts = [usize; 3];

/// Whether every entrance has an exit and every exit has an entrance.
pub fn are_wormholes_consistent([normal, entrances, exits]: WormholeCounts) -> bool {
    if normal > 0 { normal + exits >= 2 } else { (entrances > 0) == (exits > 0) }
}

/// A loaded block map.
#[derive(Debug)]
pub struct BlockMap {
    /// The text and its parsed lines.
    pub syntax: Arc<Syntax>,
    /// The statements that the reader found.
    pub statement_list: StatementList,
    /// The settings and their effective values.
    pub options: Options,
    /// Empty if there is no grid, or its size is out of range.
    pub grid: Grid,
    /// The bases, in the order in which the game numbers them.
    pub bases: Vec<Cell>,
    /// The number of written wormholes of each kind.
    pub wormhole_counts: WormholeCounts,
    /// Whether team play is in effect. The `timing` option disables it.
    pub team_play: bool,
    /// Whether the map is a race: `timing` is on and there is a checkpoint.
    pub timing: bool,
    /// The value of `edgeWrap`.
    pub edge_wrap: bool,
}

impl BlockMap {
    pub(crate) fn load(syntax: &Arc<Syntax>, target: Target, compression: Compression, load_mode: LoadMode) -> Self {
        let Reader { statement_list, mut options, .. } = Reader::read(syntax, target, compression, load_mode);
        let grid = load_grid(syntax, &options, load_mode);
        let mut bases = Vec::new();
        let mut wormhole_counts = WormholeCounts::default();
        let mut has_checkpoints = false;
        for &cell in &grid.special_cells {
            match cell.block() {
                Block::Base => bases.push(cell),
                Block::Wormhole(kind) => wormhole_counts[kind as usize] += 1,
                Block::Checkpoint => has_checkpoints = true,
                _ => {}
            }
        }
        bases.sort_unstable_by_key(|base| base.position);
        options.world = World {
            width_px: grid.world_width() as f64 * BLOCK_PIXELS,
            height_px: grid.world_height() as f64 * BLOCK_PIXELS,
            base_count: bases.len(),
        };
        Self {
            syntax: Arc::clone(syntax),
            team_play: options.get_bool(OptionId::TeamPlay) && !options.get_bool(OptionId::Timing),
            timing: options.get_bool(OptionId::Timing) && has_checkpoints,
            edge_wrap: options.get_bool(OptionId::EdgeWrap),
            statement_list,
            options,
            grid,
            bases,
            wormhole_counts,
        }
    }

    /// Returns the source text.
    pub fn text(&self) -> &Text {
        &self.syntax.text
    }

    /// Returns each statement once, in the order in which the game first reads it.
    pub fn statements(&self) -> &[Statement] {
        &self.statement_list.statements
    }

    /// Returns `line` parsed as `key: value`, even if the game reads it as part of a value.
    pub fn find_pair(&self, line: usize) -> Option<Pair> {
        let Entry::Pair { key, colon, value, name } = self.syntax.records.get(line)?.entry else { return None };
        let start = self.text().line_span(line).start;
        Some(Pair { key: key.offset_by(start), colon_offset: start + colon, value: value.offset_by(start), name })
    }

    /// Whether `line` has the syntax of a comment, even if the game reads it as part of a value.
    pub fn is_comment_line(&self, line: usize) -> bool {
        matches!(self.syntax.records[line].entry, Entry::Comment)
    }

    /// Iterates over the bases, goals, checkpoints, wormholes, attractors and unknown characters, in text order.
    pub fn iter_special_cells(&self) -> impl Iterator<Item = Cell> {
        self.grid.special_cells.iter().copied()
    }

    /// Iterates over the capital letters in text order, whether or not `timing` is on.
    pub fn iter_checkpoint_cells(&self) -> impl Iterator<Item = Cell> {
        self.iter_special_cells().filter(|cell| cell.block() == Block::Checkpoint)
    }

    /// Whether the capital letters are a plausible race course, rather than lettering or walls in the wrong case.
    pub fn has_course_letters(&self) -> bool {
        let count_letter = |letter: u8| self.iter_checkpoint_cells().filter(|cell| cell.byte == letter).count();
        count_letter(b'A') > 0
            && count_letter(b'B') > 0
            && count_letter(b'X') <= 1
            && self.iter_checkpoint_cells().count() <= 26
    }

    /// Returns the cell at the text `offset`, if it is part of the world.
    pub fn find_cell(&self, offset: usize) -> Option<Cell> {
        let index = self.grid.find_index(offset)?;
        let position = self.grid.get_position(index.row, index.column);
        (self.grid.get_offset(position) == Some(offset)).then(|| Cell {
            position,
            byte: self.text().bytes()[offset],
            offset,
        })
    }

    /// Returns the position next to `position` toward `heading`, across the edge if the world wraps.
    pub fn find_neighbor(&self, position: Position, heading: Heading) -> Option<Position> {
        let width = self.grid.world_width() as i32;
        let height = self.grid.world_height() as i32;
        let x = position.x + heading.dx();
        let y = position.y + heading.dy();
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        (is_inside || self.edge_wrap).then(|| Position { x: x.rem_euclid(width), y: y.rem_euclid(height) })
    }

    /// Whether the map is loaded for XPilot NG.
    pub fn is_ng(&self) -> bool {
        self.options.target == Target::XpilotNg
    }

    /// Returns the widths and heights, in blocks, that `target` accepts.
    pub fn get_size_range(target: Target) -> RangeInclusive<i64> {
        if target == Target::XpilotNg { 32..=900 } else { 1..=900 }
    }

    /// Returns the statement of the effective `mapData` setting.
    pub fn find_grid_statement(&self) -> Option<&Statement> {
        let span = self.options.find_setting(OptionId::MapData)?.span;
        self.statements().iter().find(|statement| statement.span == span)
    }

    /// Returns the first error that stops the server from starting.
    pub fn find_failure(&self) -> Option<LoadFailure> {
        let is_recursive =
            |statement: &Statement| matches!(statement.kind, StatementKind::Expand { is_recursive: true, .. });
        let is_in_range =
            |id: OptionId| Self::get_size_range(self.options.target).contains(&(self.options.get_number(id) as i64));
        if self.statement_list.is_rejected {
            Some(LoadFailure::LeadingDigit)
        } else if self.statements().iter().any(is_recursive) {
            Some(LoadFailure::RecursiveMacro)
        } else if self.options.has_fatal_frame_rate() {
            Some(LoadFailure::FrameRate)
        } else if !is_in_range(OptionId::MapWidth) || !is_in_range(OptionId::MapHeight) {
            Some(LoadFailure::Size)
        } else if self.options.find_setting(OptionId::MapData).is_none() {
            Some(LoadFailure::NoGrid)
        } else if self.grid.has_buffer_overrun {
            Some(LoadFailure::Overrun)
        } else if self.bases.is_empty() && (self.is_ng() || self.timing) {
            Some(LoadFailure::NoBases)
        } else if self.is_ng() && !are_wormholes_consistent(self.wormhole_counts) {
            Some(LoadFailure::WormholeCounts)
        } else if self.hangs_server() {
            Some(LoadFailure::NoOpenSpace)
        } else {
            None
        }
    }

    /// Whether version 4.5.5 loops forever, searching for an open block from which to measure wall distances.
    pub fn hangs_server(&self) -> bool {
        if self.is_ng() {
            return false;
        }
        let margin = i32::from(!self.edge_wrap);
        for y in margin..self.grid.world_height() as i32 - margin {
            for x in margin..self.grid.world_width() as i32 - margin {
                let byte = self.get_loaded_byte(self.get_written_byte(Position { x, y }));
                if !is_obstacle(Block::from_byte(byte)) {
                    return false;
                }
            }
        }
        true
    }

    /// Whether the grid has fewer rows than `mapHeight` only because it ends at its last block, as some map editors
    /// write it. That is not the case if the rows that the game adds would open a border or cut a wall.
    pub fn omits_only_empty_rows(&self) -> bool {
        let text = self.text();
        let [first_row, .., last_row] = self.grid.rows[..] else { return false };
        let last_cells = &text[last_row.span];
        let is_bordered = last_cells.starts_with(b"x") && last_cells.ends_with(b"x");
        let continues_at_top = |(&last, &first): (&u8, &u8)| {
            !Block::from_byte(last).is_open(Heading::Down) && !Block::from_byte(first).is_open(Heading::Up)
        };
        let has_wrapping_wall = self.edge_wrap && last_cells.iter().zip(&text[first_row.span]).any(continues_at_top);
        self.grid.rows.len() < self.grid.height
            && self.options.find_setting(OptionId::MapHeight).is_some()
            && last_row.span.end < text.span().end
            && !text.trim(last_row.span).is_empty()
            && self.grid.defects.iter().all(|defect| defect.kind.is_harmless())
            && !is_bordered
            && !has_wrapping_wall
    }

    /// Returns the character at `position`: `x` in the extra border, and a space in the padding of a short row.
    pub fn get_written_byte(&self, position: Position) -> u8 {
        let is_on_edge = |coordinate: i32, size: usize| coordinate == 0 || coordinate + 1 == size as i32;
        let grid = &self.grid;
        match grid.get_offset(position) {
            Some(offset) => self.text().bytes()[offset],
            None if grid.border > 0
                && (is_on_edge(position.x, grid.world_width()) || is_on_edge(position.y, grid.world_height())) =>
            {
                b'x'
            }
            None => b' ',
        }
    }

    /// Returns the character of the block that the game loads for the written `byte`.
    pub fn get_loaded_byte(&self, byte: u8) -> u8 {
        match Block::from_byte(byte) {
            Block::Empty | Block::Unknown | Block::Attractor => b' ',
            Block::Checkpoint if !self.timing => b' ',
            Block::Wormhole(_) if !are_wormholes_consistent(self.wormhole_counts) => b' ',
            Block::Base => self.get_base_team(byte).map_or(b'_', |team| b'0' + team),
            _ => byte,
        }
    }

    /// Computes the character of every loaded block, top row first.
    pub fn compute_loaded_cells(&self) -> Vec<u8> {
        let grid = &self.grid;
        let mut cells = vec![b'x'; grid.world_width() * grid.world_height()];
        for index in 0..grid.height {
            let loaded_row = &mut cells[(index + grid.border) * grid.world_width() + grid.border..][..grid.width];
            let written = grid.rows.get(index).map_or(&[][..], |row| &self.text()[row.span]);
            let (written_cells, padding) = loaded_row.split_at_mut(written.len().min(grid.width));
            // Only `.` and the special cells differ from what is written.
            for (cell, &byte) in written_cells.iter_mut().zip(written) {
                *cell = if byte == b'.' { b' ' } else { byte };
            }
            padding.fill(b' ');
        }
        for cell in &grid.special_cells {
            let row = grid.world_height() - 1 - cell.position.y as usize;
            cells[row * grid.world_width() + cell.position.x as usize] = self.get_loaded_byte(cell.byte);
        }
        cells
    }

    /// Iterates over the written cells that are part of the world, in text order.
    pub fn iter_cells(&self) -> impl Iterator<Item = Cell> {
        let rows = self.grid.rows.iter().take(self.grid.height).enumerate();
        rows.flat_map(move |(index, row)| {
            self.text()[row.span].iter().take(self.grid.width).enumerate().map(move |(column, &byte)| Cell {
                position: self.grid.get_position(index, column),
                byte,
                offset: row.span.start + column,
            })
        })
    }

    /// Returns the team of a base that is written as `byte`, or `None` without team play.
    pub fn get_base_team(&self, byte: u8) -> Option<u8> {
        self.team_play.then(|| if byte.is_ascii_digit() { byte - b'0' } else { 0 })
    }

    /// Lists the number of each team that has bases, with its first base in the text.
    pub fn list_teams(&self) -> Vec<(u8, Cell)> {
        let mut first_bases: [Option<Cell>; 10] = [None; 10];
        for &base in &self.bases {
            let Some(team) = self.get_base_team(base.byte) else { continue };
            let first_base = &mut first_bases[usize::from(team)];
            if first_base.is_none_or(|other| base.offset < other.offset) {
                *first_base = Some(base);
            }
        }
        (0..).zip(first_bases).filter_map(|(team, base)| Some((team, base?))).collect()
    }

    /// Lists the checkpoints of the race from A. An element is `None` if its letter is not in the grid.
    pub fn list_checkpoints(&self) -> Vec<Option<Cell>> {
        if !self.timing {
            return Vec::new();
        }
        let mut checkpoints: [Option<Cell>; 26] = [None; 26];
        let mut cell_count = 0;
        for cell in self.iter_checkpoint_cells() {
            cell_count += 1;
            let checkpoint = &mut checkpoints[usize::from(cell.byte - b'A')];
            // Of the cells with one letter, NG uses the first by position and version 4.5.5 the last.
            if checkpoint.is_none_or(|other| (cell.position < other.position) == self.is_ng()) {
                *checkpoint = Some(cell);
            }
        }
        let course_length = if self.is_ng() { checkpoints.iter().flatten().count() } else { cell_count };
        checkpoints.into_iter().take(course_length).collect()
    }

    /// Returns the position that the game gives to a checkpoint whose letter is not in the grid.
    pub fn get_missing_checkpoint_position(&self) -> Position {
        if self.is_ng() { Position { x: -1, y: -1 } } else { Position { x: 0, y: 0 } }
    }
}

/// Whether version 4.5.5 treats `block` as a wall when it measures wall distances.
fn is_obstacle(block: Block) -> bool {
    matches!(
        block,
        Block::Wall
            | Block::Slope(_)
            | Block::Fuel
            | Block::Cannon(_)
            | Block::Treasure
            | Block::EmptyTreasure
            | Block::Target
            | Block::Checkpoint
            | Block::Wormhole(WormholeKind::Normal | WormholeKind::In)
    )
}

fn load_grid(syntax: &Syntax, options: &Options, load_mode: LoadMode) -> Grid {
    let Some(value) = options.find_setting(OptionId::MapData).map(|setting| setting.value_span) else {
        return Grid::default();
    };
    let mut grid = Grid { rows: Grid::split_rows(syntax, value, load_mode), ..Grid::default() };
    let get_size = |id: OptionId| {
        let size = options.get_number(id) as i64;
        BlockMap::get_size_range(Target::XpilotClassic).contains(&size).then_some(size as usize)
    };
    let stated_width = get_size(OptionId::MapWidth);
    let stated_height = get_size(OptionId::MapHeight);
    if load_mode == LoadMode::Recovered {
        recover_grid(syntax, &mut grid, stated_width, stated_height);
    } else if let Some((width, height)) = stated_width.zip(stated_height) {
        grid.width = width;
        grid.height = height;
    }
    if grid.width > 0 {
        grid.border = options.get_bool(OptionId::ExtraBorder).into();
        grid.load_cells(syntax, value, load_mode);
    }
    grid
}
