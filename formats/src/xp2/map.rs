//! The world that the server builds from a polygon map.

use std::borrow::Cow;
use std::sync::Arc;

use super::elements::{StyleKind, Tag};
use super::styles::Styles;
use super::tree::{Attribute, Node, NodeId, Tree};
use super::{CLICKS_PER_PIXEL, Clicks, Edge, LoadError, LoadErrorKind, Polygon, SIGNATURE, SIZE_RANGE, Syntax};
use crate::number::atoi;
use crate::options::Options;
use crate::xpilot::{BLOCK_PIXELS, WormholeCounts};
use crate::{Compression, LoadMode, Span, Text};

const WORMHOLE_TYPES: [&str; 3] = ["normal", "in", "out"];

/// Multiplies `coordinate` by `scale` and truncates toward zero. As on x86, overflow gives `i32::MIN`.
pub(super) fn scale_coordinate(coordinate: i32, scale: f64) -> i64 {
    if scale == 1.0 {
        return coordinate.into();
    }
    let scaled = f64::from(coordinate) * scale;
    if scaled.abs() < -f64::from(i32::MIN) { scaled as i64 } else { i32::MIN.into() }
}

/// A positioned object or a group of polygons.
#[derive(Clone, Debug)]
pub struct Object {
    /// The defining element.
    pub node: NodeId,
    /// The element type.
    pub tag: Tag,
    /// The scaled `x` and `y`.
    pub position: Clicks,
    /// The team that the server stores. It validates the range only for bases and balls.
    pub team: Option<i32>,
    /// The `dir` attribute, in 128ths of a turn.
    pub direction: i32,
    /// The `type` of a `Wormhole` or `Grav`, or an empty string.
    pub subtype: &'static str,
    /// The `force` of a `Grav`.
    pub force: f64,
    /// The number of polygons in a group.
    pub polygon_count: usize,
}

/// A loaded polygon map.
#[derive(Debug)]
pub struct PolygonMap {
    /// The source text and its tree.
    pub syntax: Arc<Syntax>,
    /// The compression of the source file.
    pub compression: Compression,
    /// Whether misspelled names were corrected during loading.
    pub load_mode: LoadMode,
    /// The settings in `GeneralOptions`.
    pub options: Options,
    /// The first `GeneralOptions`, whose end tag creates the world.
    pub world: Option<NodeId>,
    /// `mapWidth` in pixels, possibly outside [`SIZE_RANGE`].
    pub width: i64,
    /// `mapHeight` in pixels, possibly outside [`SIZE_RANGE`].
    pub height: i64,
    /// Whether team play is in effect. The `timing` option disables it.
    pub team_play: bool,
    /// Whether race mode is in effect, which requires a checkpoint.
    pub timing: bool,
    /// The effective value of `edgeWrap`.
    pub edge_wrap: bool,
    pub(super) styles: [Styles; 3],
    /// The polygons, in document order.
    pub polygons: Vec<Polygon>,
    /// The objects and groups, in document order.
    pub objects: Vec<Object>,
    /// Each `Scale` that has an effect, with its factor.
    pub scales: Vec<(NodeId, f64)>,
    /// The errors found during loading.
    pub errors: Vec<LoadError>,
    /// The offset from which an XML error makes the structure unreliable, or `usize::MAX`.
    pub valid_prefix_end: usize,
    pub(super) secondary_errors: foldhash::HashMap<NodeId, LoadErrorKind>,
}

impl PolygonMap {
    /// The server drops cannons beyond this count.
    pub const MAX_CANNON_COUNT: usize = 10_000;

    /// Whether the whole tree is reliable, which checks for missing elements require.
    pub fn is_structure_valid(&self) -> bool {
        self.valid_prefix_end == usize::MAX
    }

    /// The error that a missing or invalid coordinate of element `id` causes.
    pub fn get_secondary_error(&self, id: NodeId) -> Option<LoadErrorKind> {
        self.secondary_errors.get(&id).copied()
    }

    /// The source text.
    pub fn text(&self) -> &Text {
        &self.syntax.text
    }

    /// The XML tree.
    pub fn tree(&self) -> &Tree {
        self.syntax.tree()
    }

    /// Returns the element `id`.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node {
        self.tree().node(id)
    }

    /// Returns the type of element `id` in this map's load mode.
    pub fn tag(&self, id: NodeId) -> Option<Tag> {
        self.node(id).tag(self.load_mode)
    }

    /// Finds the attribute `name` of element `id` in this map's load mode.
    pub fn find_attribute(&self, id: NodeId, name: &str) -> Option<Attribute> {
        self.tree().find_attribute(id, name, self.load_mode)
    }

    /// Returns the decoded value of the attribute `name` of element `id`.
    pub fn get_attribute_value(&self, id: NodeId, name: &str) -> Option<Cow<'_, [u8]>> {
        self.find_attribute(id, name).map(|attribute| self.syntax.decode_value(attribute))
    }

    /// Returns the value span of the attribute `name` or, if it is missing, the name span of element `id`.
    pub fn get_value_span(&self, id: NodeId, name: &str) -> Span {
        self.find_attribute(id, name).map_or(self.node(id).name, |attribute| attribute.value)
    }

    /// The declared styles of `kind`.
    pub fn styles(&self, kind: StyleKind) -> &Styles {
        &self.styles[kind as usize]
    }

    /// Returns the index of the edge style that the first edge of `polygon` inherits.
    pub(super) fn find_default_edge_style(&self, polygon: &Polygon) -> Option<usize> {
        self.styles(StyleKind::Polygon).all[polygon.style?].edge
    }

    /// Iterates over the objects with `tag`.
    pub fn objects_of(&self, tag: Tag) -> impl Iterator<Item = &Object> + Clone {
        self.objects.iter().filter(move |object| object.tag == tag)
    }

    /// Returns the `Scale` factor that applies to element `id`.
    pub fn get_scale(&self, id: NodeId) -> f64 {
        self.scales[..self.scales.partition_point(|&(scale, _)| scale < id)].last().map_or(1.0, |&(_, factor)| factor)
    }

    /// Returns the polygon, edge index and edge that the `Offset` element `id` defines.
    pub fn find_edge(&self, id: NodeId) -> Option<(&Polygon, usize, &Edge)> {
        let polygon = self.polygons[..self.polygons.partition_point(|polygon| polygon.node < id)].last()?;
        let index = polygon.edges.binary_search_by_key(&id, Edge::node).ok()?;
        Some((polygon, index, &polygon.edges[index]))
    }

    /// Returns the scaled `x` and `y` of element `id`. A missing coordinate is -1.
    pub fn get_position(&self, id: NodeId) -> Clicks {
        let [x, y] = ["x", "y"].map(|name| {
            self.get_attribute_value(id, name).map_or(-1, |text| scale_coordinate(atoi(&text), self.get_scale(id)))
        });
        Clicks { x, y }
    }

    /// The `GeneralOptions`, `Base` or `Cannon` that an `Option` belongs to.
    pub fn find_option_owner(&self, id: NodeId) -> Option<Tag> {
        let is_within = |tag: &Tag| self.tree().ancestors(id).any(|ancestor| self.tag(ancestor) == Some(*tag));
        [Tag::GeneralOptions, Tag::Base, Tag::Cannon].into_iter().find(is_within)
    }

    /// Whether the world exists and both of its dimensions are in [`SIZE_RANGE`].
    pub fn has_size(&self) -> bool {
        self.world.is_some() && SIZE_RANGE.contains(&self.width) && SIZE_RANGE.contains(&self.height)
    }

    /// The size of the world in clicks, after clamping to [`SIZE_RANGE`].
    pub fn extent(&self) -> Clicks {
        let to_clicks = |pixels: i64| pixels.clamp(*SIZE_RANGE.start(), *SIZE_RANGE.end()) * CLICKS_PER_PIXEL;
        Clicks { x: to_clicks(self.width), y: to_clicks(self.height) }
    }

    /// Whether `position` is inside the world.
    pub fn contains(&self, position: Clicks) -> bool {
        (0..self.extent().x).contains(&position.x) && (0..self.extent().y).contains(&position.y)
    }

    /// Returns `position` modulo the size of the world.
    pub fn wrap_position(&self, position: Clicks) -> Clicks {
        let extent = self.extent();
        if self.contains(position) {
            position
        } else {
            Clicks { x: position.x.rem_euclid(extent.x), y: position.y.rem_euclid(extent.y) }
        }
    }

    /// Whether `position` maps to a valid block. The server's division truncates toward zero, and the last block
    /// can extend beyond the map.
    pub fn is_on_grid(&self, position: Clicks) -> bool {
        const BLOCK_CLICKS: i64 = BLOCK_PIXELS as i64 * CLICKS_PER_PIXEL;
        let is_in_range =
            |coordinate: i64, size: i64| (0..=(size - 1) / BLOCK_CLICKS).contains(&(coordinate / BLOCK_CLICKS));
        is_in_range(position.x, self.extent().x) && is_in_range(position.y, self.extent().y)
    }

    /// The zero translation, followed by those to the eight adjacent tiles of a wrapping world.
    pub fn iter_tile_offsets(&self) -> impl Iterator<Item = Clicks> + use<> {
        let extent = self.extent();
        [0, -1, 1].into_iter().flat_map(move |x| [0, -1, 1].map(|y| Clicks { x: x * extent.x, y: y * extent.y }))
    }

    /// Counts the wormholes of each type except `fixed`.
    pub fn count_wormholes(&self) -> WormholeCounts {
        WORMHOLE_TYPES
            .map(|subtype| self.objects_of(Tag::Wormhole).filter(|wormhole| wormhole.subtype == subtype).count())
    }

    /// Whether the server detects the file as a polygon map.
    pub fn is_recognized(&self) -> bool {
        self.compression == Compression::Gzip || self.text().bytes().starts_with(SIGNATURE.as_bytes())
    }

    /// Whether the first element is `XPilotMap`.
    pub fn has_root(&self) -> bool {
        self.tree().node_count() > 0 && self.tag(0) == Some(Tag::XPilotMap)
    }

    /// Returns the span of the element whose start tag contains `offset`, or else of the next element.
    pub fn find_statement_from(&self, offset: usize) -> Option<Span> {
        let tree = self.tree();
        tree.iter_nodes_from(tree.partition_point(|node| node.start_tag.end <= offset)).next().map(|node| node.span)
    }
}
