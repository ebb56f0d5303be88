//! Builds a [`PolygonMap`] by visiting the elements in document order, as the server's SAX handlers do.
//!
//! Where the server would exit or crash, the loader records a [`LoadError`](super::LoadError) and continues.

mod loader;
mod objects;
mod options;
mod polygons;
mod styles;

use std::sync::Arc;

use loader::Loader;

use super::compact_offset::CompactOffset;
use super::elements::{StyleKind, Tag};
use super::tree::NodeId;
use super::{PolygonMap, Syntax};
use crate::options::Options;
use crate::{Compression, LoadMode};

impl PolygonMap {
    pub(crate) fn load(syntax: &Arc<Syntax>, compression: Compression, load_mode: LoadMode) -> Self {
        let tree = syntax.tree();
        let map = Self {
            syntax: Arc::clone(syntax),
            compression,
            load_mode,
            options: Options::for_polygon_map(),
            world: tree
                .full_nodes
                .iter()
                .find(|node| node.tag(load_mode) == Some(Tag::GeneralOptions))
                .map(|node| node.id),
            width: 0,
            height: 0,
            team_play: false,
            timing: false,
            edge_wrap: false,
            styles: Default::default(),
            polygons: Vec::new(),
            objects: Vec::new(),
            scales: Vec::new(),
            errors: Vec::new(),
            valid_prefix_end: 0,
            secondary_errors: Default::default(),
        };
        let mut loader = Loader::new(map, syntax);
        loader.create_world();
        loader.visit_elements();
        let mut map = loader.map;
        let has_checkpoints = map.objects_of(Tag::Check).next().is_some();
        map.valid_prefix_end = if map.has_root() { tree.find_valid_prefix_end().unwrap_or(usize::MAX) } else { 0 };
        map.secondary_errors = map.errors.iter().filter_map(|error| Some((error.cause?, error.kind))).collect();
        map.timing &= has_checkpoints;
        map.options.world.base_count = map.objects_of(Tag::Base).count();
        map
    }
}

struct OpenElement {
    id: NodeId,
    tag: Tag,
    end: usize,
}

impl Loader<'_> {
    fn visit_elements(&mut self) {
        let mut stack: Vec<OpenElement> = Vec::new();
        for id in 0..self.tree.node_count() {
            let compact = self.tree.get_compact_offset(id);
            let start = compact.map_or_else(|| self.tree.node(id).span, CompactOffset::span).start;
            while let Some(element) = stack.pop_if(|element| element.end <= start) {
                self.leave_element(element.id, element.tag);
            }
            if let Some(compact) = compact {
                self.add_edge(id, self.scale_position(compact.x, compact.y), None, None);
            } else if let node = self.tree.node(id)
                && let Some(tag) = node.tag(self.map.load_mode)
            {
                self.enter_element(id, tag);
                stack.push(OpenElement { id, tag, end: node.span.end });
            }
        }
        while let Some(element) = stack.pop() {
            self.leave_element(element.id, element.tag);
        }
    }

    fn enter_element(&mut self, id: NodeId, tag: Tag) {
        match tag {
            Tag::XPilotMap | Tag::GeneralOptions => {}
            Tag::Offset => self.load_offset(id),
            Tag::Polygon => self.start_polygon(id),
            Tag::Option => self.load_option(id),
            Tag::Style => self.check_destroyed_style(id),
            Tag::Scale => self.set_scale(id),
            Tag::Edgestyle => self.declare_style(id, StyleKind::Edge),
            Tag::Bmpstyle => self.declare_style(id, StyleKind::Bitmap),
            Tag::Polystyle => self.declare_style(id, StyleKind::Polygon),
            Tag::Decor => self.is_decor = true,
            _ => self.load_object(id, tag),
        }
    }

    fn leave_element(&mut self, id: NodeId, tag: Tag) {
        match tag {
            Tag::Polygon if self.open_polygon.as_ref().is_some_and(|open| open.polygon.node == id) => {
                self.end_polygon()
            }
            Tag::Decor => self.is_decor = false,
            _ => self.open_group = self.open_group.filter(|&index| self.map.objects[index].node != id),
        }
    }
}
