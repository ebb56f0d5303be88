//! A map file in any format: its syntax, and the maps loaded from it.

use std::io;
use std::sync::{Arc, OnceLock};

use crate::options::Options;
use crate::scene::{Scene, SceneDetail};
use crate::{Compression, Edit, Format, LimitError, LoadMode, Span, Target, Text, bitfighter, json, xp2, xpilot};

#[derive(Clone, Debug)]
enum Syntax {
    Xpilot(Arc<xpilot::Syntax>),
    Bitfighter(Arc<bitfighter::Syntax>),
    Xp2(Arc<xp2::Syntax>),
}

/// A loaded map. Each object in it has the span that defines it.
#[derive(Debug)]
pub enum Map {
    /// An XPilot block map.
    Xpilot(Box<xpilot::BlockMap>),
    /// A Bitfighter level.
    Bitfighter(Box<bitfighter::Level>),
    /// An XPilot NG polygon map.
    Xp2(Box<xp2::PolygonMap>),
}

impl Map {
    /// The options of a block map or a polygon map. A level has none.
    pub fn options(&self) -> Option<&Options> {
        match self {
            Self::Xpilot(map) => Some(&map.options),
            Self::Xp2(map) => Some(&map.options),
            Self::Bitfighter(_) => None,
        }
    }

    /// Returns the statement that contains `offset`, or else the next one. A grid is part of its `mapData` statement.
    pub fn find_statement_from(&self, offset: usize) -> Option<Span> {
        match self {
            Self::Xpilot(map) => {
                let spans = map.statement_list.statements.iter().map(|statement| statement.span);
                spans.filter(|span| span.end >= offset).min_by_key(|span| span.end)
            }
            Self::Bitfighter(level) => {
                let text = level.text();
                let mut line_indices = text.find_line_index(offset)..text.line_count();
                let line_index = line_indices.find(|&index| !level.statement(index).tokens().is_empty())?;
                Some(text.line_content_span(line_index))
            }
            Self::Xp2(map) => map.find_statement_from(offset),
        }
    }

    /// Builds the format-neutral scene of the map.
    pub fn build_scene(&self, detail: SceneDetail) -> Scene {
        match self {
            Self::Xpilot(map) => xpilot::build_scene(map, detail),
            Self::Bitfighter(level) => bitfighter::build_scene(level, detail),
            Self::Xp2(map) => xp2::build_scene(map, detail),
        }
    }
}

/// A parsed map file.
#[derive(Debug)]
pub struct Document {
    syntax: Syntax,
    target: Target,
    compression: Compression,
    /// Indexed by [`LoadMode`]. Each is loaded on demand and dropped by an edit.
    maps: [OnceLock<Map>; 2],
    /// Whether [`Document::unload_maps`] has dropped a map since the last edit.
    was_loaded: bool,
}

impl Document {
    /// Parses `bytes`. If `target` is `None` or cannot load `format`, the format's default target is used.
    pub fn parse(
        bytes: Vec<u8>,
        format: Format,
        target: Option<Target>,
        compression: Compression,
    ) -> Result<Self, LimitError> {
        LimitError::check(bytes.len(), count_line_breaks(&bytes))?;
        let target = target.filter(|target| format.targets().contains(target)).unwrap_or(format.targets()[0]);
        let text = Text::new(bytes);
        let syntax = match format {
            Format::Xpilot => Syntax::Xpilot(Arc::new(xpilot::parse(text))),
            Format::Bitfighter => Syntax::Bitfighter(Arc::new(bitfighter::parse(text, target))),
            Format::Xp2 => Syntax::Xp2(Arc::new(xp2::Syntax::new(text))),
        };
        Ok(Self { syntax, target, compression, maps: Default::default(), was_loaded: false })
    }

    /// Parses `bytes` with this document's format, target and compression.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Result<Self, LimitError> {
        Self::parse(bytes, self.format(), Some(self.target), self.compression)
    }

    /// Replaces `span` with `new_bytes` and reparses incrementally. It does not check the limits.
    pub fn edit(&mut self, span: Span, new_bytes: &[u8]) {
        // The maps share the syntax, so `make_mut` would copy it while they exist.
        self.unload_maps();
        let was_loaded = std::mem::take(&mut self.was_loaded);
        match &mut self.syntax {
            Syntax::Xpilot(syntax) => Arc::make_mut(syntax).edit(span, new_bytes),
            Syntax::Bitfighter(syntax) => Arc::make_mut(syntax).edit(span, new_bytes),
            Syntax::Xp2(syntax) => Arc::make_mut(syntax).edit(span, new_bytes, was_loaded),
        }
    }

    /// Like [`Document::edit`], but fails and changes nothing if the result would exceed a limit.
    pub fn try_edit(&mut self, span: Span, new_bytes: &[u8]) -> Result<(), LimitError> {
        let text = self.text();
        let byte_count = text.bytes().len() - span.len() + new_bytes.len();
        let line_break_count = text.line_count() - text.find_line_range(span).len() + count_line_breaks(new_bytes);
        LimitError::check(byte_count, line_break_count)?;
        self.edit(span, new_bytes);
        Ok(())
    }

    /// Frees the loaded maps. The syntax is kept, so the next edit is still parsed incrementally.
    pub fn unload_maps(&mut self) {
        for map in &mut self.maps {
            self.was_loaded |= map.take().is_some();
        }
    }

    /// The file's format.
    pub fn format(&self) -> Format {
        match self.syntax {
            Syntax::Xpilot(_) => Format::Xpilot,
            Syntax::Bitfighter(_) => Format::Bitfighter,
            Syntax::Xp2(_) => Format::Xp2,
        }
    }

    /// The game version that the map is loaded for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// How the file is stored.
    pub fn compression(&self) -> Compression {
        self.compression
    }

    /// The file's bytes and line index.
    pub fn text(&self) -> &Text {
        match &self.syntax {
            Syntax::Xpilot(syntax) => &syntax.text,
            Syntax::Bitfighter(syntax) => &syntax.text,
            Syntax::Xp2(syntax) => &syntax.text,
        }
    }

    /// The map in `load_mode`. It is loaded by the first call.
    pub fn map(&self, load_mode: LoadMode) -> &Map {
        self.maps[load_mode as usize].get_or_init(|| match &self.syntax {
            Syntax::Xpilot(syntax) => {
                Map::Xpilot(Box::new(xpilot::BlockMap::load(syntax, self.target, self.compression, load_mode)))
            }
            Syntax::Bitfighter(syntax) => Map::Bitfighter(Box::new(bitfighter::Level::load(syntax, load_mode))),
            Syntax::Xp2(syntax) => Map::Xp2(Box::new(xp2::PolygonMap::load(syntax, self.compression, load_mode))),
        })
    }

    /// Fails if loading the map exceeded a limit, in which case the map is incomplete.
    pub fn check_limits(&self, load_mode: LoadMode) -> Result<(), LimitError> {
        match self.map(load_mode) {
            Map::Xpilot(map) => map.statement_list.limit.map_or(Ok(()), Err),
            Map::Bitfighter(_) => Ok(()),
            Map::Xp2(map) => map.tree().limit.map_or(Ok(()), Err),
        }
    }

    /// Writes the map as the game loads it, as JSON.
    pub fn export(&self, writer: impl io::Write) -> io::Result<()> {
        self.check_limits(LoadMode::Exact).map_err(io::Error::other)?;
        match self.map(LoadMode::Exact) {
            Map::Xpilot(map) => json::write_value(writer, &xpilot::build_export(map), 2),
            Map::Bitfighter(level) => {
                json::write_value(writer, &bitfighter::export_level(level).map_err(io::Error::other)?, 2)
            }
            Map::Xp2(map) => json::write_value(writer, &xp2::export_map(map).map_err(io::Error::other)?, 2),
        }
    }

    /// Returns the edits that normalize spacing. They never change what any version of the game loads.
    pub fn compute_format_edits(&self) -> Vec<Edit> {
        let mut edits = match self.map(LoadMode::Exact) {
            Map::Xpilot(map) => xpilot::compute_format_edits(map),
            Map::Bitfighter(level) => bitfighter::compute_format_edits(level),
            Map::Xp2(map) => xp2::compute_format_edits(map),
        };
        edits.retain(|edit| self.text()[edit.span] != *edit.text);
        edits
    }
}

fn count_line_breaks(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}
