//! The loader's state and attribute access. The sibling modules implement the element handlers on it.

use std::borrow::Cow;

use crate::LoadMode;
use crate::number::{Radix, atoi, strtod, strtol};
use crate::xp2::map::scale_coordinate;
use crate::xp2::tree::{NodeId, Tree};
use crate::xp2::{Clicks, LoadError, LoadErrorKind, Polygon, PolygonMap, Syntax};

/// The style of an edge. It applies to all later edges of the polygon until an `Offset` changes it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct EdgeStyle {
    /// An index into the edge styles. `None` if the style is `internal` or undeclared.
    pub index: Option<usize>,
    pub is_internal: bool,
}

/// The polygon whose offsets are being loaded.
pub(super) struct OpenPolygon {
    pub polygon: Polygon,
    pub edge_style: EdgeStyle,
    /// The first `Offset` with a missing or invalid coordinate.
    pub first_invalid_offset: Option<NodeId>,
}

pub(super) struct ParsedPosition {
    pub clicks: Clicks,
    /// The element itself if a coordinate is missing or invalid, for [`LoadError::cause`].
    pub cause: Option<NodeId>,
}

pub(super) struct Loader<'a> {
    pub map: PolygonMap,
    pub tree: &'a Tree,
    pub is_decor: bool,
    /// The index in `map.objects` of the enclosing group.
    pub open_group: Option<usize>,
    pub open_polygon: Option<OpenPolygon>,
    syntax: &'a Syntax,
    scale: f64,
}

impl<'a> Loader<'a> {
    pub(super) fn new(map: PolygonMap, syntax: &'a Syntax) -> Self {
        Self { map, tree: syntax.tree(), is_decor: false, open_group: None, open_polygon: None, syntax, scale: 1.0 }
    }

    pub(super) fn add_error(&mut self, node: NodeId, kind: LoadErrorKind) {
        self.add_error_with_cause(node, kind, None);
    }

    pub(super) fn add_error_with_cause(&mut self, node: NodeId, kind: LoadErrorKind, cause: Option<NodeId>) {
        self.map.errors.push(LoadError { node, kind, cause });
    }

    /// Returns the decoded value of the attribute `name` of element `id`.
    pub(super) fn get_value(&self, id: NodeId, name: &str) -> Option<Cow<'a, [u8]>> {
        let attribute = self.tree.find_attribute(id, name, self.map.load_mode)?;
        Some(self.syntax.decode_value(attribute))
    }

    pub(super) fn parse_integer(&self, id: NodeId, name: &str) -> Option<i32> {
        self.get_value(id, name).map(|value| atoi(&value))
    }

    /// Returns the value of the attribute `name`. Records an error if it is missing.
    pub(super) fn require_attribute(&mut self, id: NodeId, name: &'static str) -> Option<Cow<'a, [u8]>> {
        let value = self.get_value(id, name);
        if value.is_none() {
            self.add_error(id, LoadErrorKind::MissingAttribute(name));
        }
        value
    }

    pub(super) fn scale_position(&self, x: i32, y: i32) -> Clicks {
        Clicks { x: scale_coordinate(x, self.scale), y: scale_coordinate(y, self.scale) }
    }

    /// Parses and scales the `x` and `y` of element `id`. A missing coordinate is -1.
    pub(super) fn parse_position(&self, id: NodeId) -> ParsedPosition {
        let get_cached_integer = |name| self.tree.find_attribute(id, name, self.map.load_mode)?.integer;
        if let Some(x) = get_cached_integer("x")
            && let Some(y) = get_cached_integer("y")
        {
            return ParsedPosition { clicks: self.scale_position(x, y), cause: None };
        }
        let mut is_exact = true;
        let [x, y] = ["x", "y"].map(|name| {
            let Some(text) = self.get_value(id, name) else {
                is_exact = false;
                return -1;
            };
            let parsed = strtol(&text, Radix::Ten);
            is_exact &= parsed.length > 0
                && text[parsed.length..].trim_ascii().is_empty()
                && i32::try_from(parsed.value).is_ok();
            scale_coordinate(parsed.value as i32, self.scale)
        });
        ParsedPosition { clicks: Clicks { x, y }, cause: (!is_exact).then_some(id) }
    }

    /// Records an error if element `id` starts before the first `GeneralOptions` ends.
    pub(super) fn require_world(&mut self, id: NodeId) {
        let start = self.tree.node(id).span.start;
        if self.map.world.is_some_and(|world| start < self.tree.node(world).span.end) {
            self.add_error(id, LoadErrorKind::BeforeWorld);
        }
    }

    /// Loads a `Scale`. The server reads only its first attribute.
    pub(super) fn set_scale(&mut self, id: NodeId) {
        let mut attributes = self.tree.attributes(self.tree.node(id));
        let value = match self.map.load_mode {
            LoadMode::Exact => attributes.next().filter(|first| first.info.is_some() && !first.is_misspelled),
            LoadMode::Recovered => attributes.find(|attribute| attribute.info.is_some()),
        };
        if let Some(value) = value {
            self.scale = strtod(&self.syntax.decode_value(value)).value;
            self.map.scales.push((id, self.scale));
        }
    }
}
