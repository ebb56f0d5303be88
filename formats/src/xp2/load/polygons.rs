//! Loads `Polygon` and `Offset` elements.

use super::loader::{EdgeStyle, Loader, OpenPolygon, ParsedPosition};
use crate::xp2::elements::{StyleKind, Tag};
use crate::xp2::styles::INTERNAL;
use crate::xp2::tree::NodeId;
use crate::xp2::{Clicks, Edge, LoadErrorKind, Polygon};

impl Loader<'_> {
    pub(super) fn start_polygon(&mut self, id: NodeId) {
        if let Some(outer) = self.open_polygon.take() {
            self.add_error(id, LoadErrorKind::Nested(outer.polygon.node));
            self.map.polygons.push(Polygon { is_invalid: true, ..outer.polygon });
        }
        self.require_world(id);
        let ParsedPosition { clicks: start, cause } = self.parse_position(id);
        if self.map.has_size() && !self.map.contains(start) {
            self.add_error_with_cause(id, LoadErrorKind::Outside, cause);
        }
        self.require_attribute(id, "style");
        let style = self.resolve_style(id, "style", StyleKind::Polygon);
        if let Some(index) = self.open_group {
            self.map.objects[index].polygon_count += 1;
        }
        let polygon = Polygon {
            node: id,
            start,
            edges: Vec::with_capacity(self.count_leading_compact_offsets(id)),
            style,
            group: self.open_group.map(|index| (index, self.map.objects[index].tag)),
            is_decor: self.is_decor,
            is_invalid: cause.is_some(),
        };
        let edge_style = EdgeStyle { index: self.map.find_default_edge_style(&polygon), is_internal: false };
        self.open_polygon = Some(OpenPolygon { polygon, edge_style, first_invalid_offset: None });
    }

    /// Counts the compact offsets at the start of the polygon `id`, which is usually its edge count.
    fn count_leading_compact_offsets(&self, id: NodeId) -> usize {
        let end = self.tree.node(id).span.end;
        let offsets = (id + 1..self.tree.node_count()).map_while(|id| self.tree.get_compact_offset(id));
        offsets.take_while(|offset| offset.span().start < end).count()
    }

    /// Loads an `Offset` that is stored as a full node.
    pub(super) fn load_offset(&mut self, id: NodeId) {
        let offset = self.parse_position(id);
        let new_style = self.get_value(id, "style").map(|style_id| match &*style_id {
            INTERNAL => EdgeStyle { index: None, is_internal: true },
            _ => EdgeStyle { index: self.resolve_style(id, "style", StyleKind::Edge), is_internal: false },
        });
        self.add_edge(id, offset.clicks, offset.cause, new_style);
    }

    /// Appends an edge to the open polygon. `new_style` is `None` if the edge inherits the previous style.
    #[inline]
    pub(super) fn add_edge(&mut self, id: NodeId, offset: Clicks, cause: Option<NodeId>, new_style: Option<EdgeStyle>) {
        let Some(open) = &mut self.open_polygon else {
            // An `Offset` after a nested polygon is covered by the `Nested` error.
            if !self.tree.ancestors(id).any(|ancestor| self.map.tag(ancestor) == Some(Tag::Polygon)) {
                self.add_error(id, LoadErrorKind::Orphan);
            }
            return;
        };
        open.first_invalid_offset = open.first_invalid_offset.or(cause);
        let style = new_style.unwrap_or(open.edge_style);
        if offset == Clicks::ZERO {
            let kind =
                if style == open.edge_style { LoadErrorKind::ZeroEdge } else { LoadErrorKind::RestylingZeroEdge };
            return self.add_error_with_cause(id, kind, cause);
        }
        open.edge_style = style;
        let from = open.polygon.end();
        open.polygon.edges.push(Edge {
            node: id as u32,
            from,
            to: from + offset,
            // The server accepts at most 255 edge styles, so an index that overflows `u16` is irrelevant.
            style: style.index.and_then(|index| index.try_into().ok()),
            is_internal: style.is_internal,
        });
    }

    pub(super) fn end_polygon(&mut self) {
        let Some(OpenPolygon { mut polygon, first_invalid_offset, .. }) = self.open_polygon.take() else { return };
        if let Some(kind) = find_shape_error(&polygon, self.map.polygons.len()) {
            polygon.is_invalid = true;
            self.add_error_with_cause(polygon.node, kind, first_invalid_offset);
        }
        self.map.polygons.push(polygon);
    }
}

/// Checks that `polygon`, which has `index` in the map, is closed and has at least 3 edges after splitting.
fn find_shape_error(polygon: &Polygon, index: usize) -> Option<LoadErrorKind> {
    let edge_count: u64 = polygon.edges.iter().take(3).map(|edge| edge.offset().count_edges()).sum();
    let is_unclosed = polygon.end() != polygon.start && !polygon.is_decor;
    // Two edges and a gap are an unclosed triangle.
    if is_unclosed && (polygon.edges.len() >= 2 || edge_count >= 3) {
        return Some(LoadErrorKind::Unclosed(index));
    }
    (edge_count < 3).then_some(LoadErrorKind::TooFewEdges(index))
}
