//! Builds the entries of a legend.

use std::collections::BTreeMap;

use maplint_formats::Game;
use maplint_formats::geometry::{Point, Rect};
use maplint_formats::scene::{Scene, SceneObject};
use serde::Serialize;

use crate::display_list::{SYMBOL_UNIT, Shape};
use crate::objects::{get_display_name, is_area, is_foreground};
use crate::path::{Path, build_square};
use crate::{palette, symbols};

/// The name, count and icon of one kind of object or terrain.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LegendEntry {
    pub(crate) name: String,
    /// Absent for terrain, which is not counted.
    pub(crate) count: Option<usize>,
    /// Extends at most `SYMBOL_UNIT` from the origin along each axis.
    pub(crate) icon: Vec<Shape>,
}

impl LegendEntry {
    /// Creates an entry whose icon is a square with the fill and stroke of `shape`.
    pub(crate) fn from_terrain(name: &str, shape: &Shape) -> Self {
        Self { name: name.into(), count: None, icon: vec![Shape { path: build_icon_square(), ..*shape }] }
    }
}

/// The objects that have the same display name.
struct ObjectGroup<'a> {
    first: &'a SceneObject,
    count: usize,
}

/// Returns one entry for each display name in `scene`, in case-insensitive alphabetical order.
pub(crate) fn build_object_entries(scene: &Scene) -> Vec<LegendEntry> {
    let mut groups = BTreeMap::new();
    for run in scene.objects.chunk_by(|a, b| a.kind == b.kind && a.name == b.name) {
        let first = &run[0];
        groups.entry(get_display_name(first)).or_insert(ObjectGroup { first, count: 0 }).count += run.len();
    }
    let mut entries = Vec::new();
    for (name, group) in groups {
        let name = if scene.game == Game::Xpilot { name.to_lowercase() } else { name.into() };
        entries.push(LegendEntry { name, count: Some(group.count), icon: build_icon(scene.game, group.first) });
    }
    entries.sort_by_key(|entry| entry.name.to_lowercase());
    entries
}

fn build_icon(game: Game, object: &SceneObject) -> Vec<Shape> {
    let color = palette::get_kind_color(object.kind);
    let mut shapes = if is_area(object) && !is_foreground(object.kind) {
        vec![symbols::style_area(object.kind, color, build_icon_square())]
    } else {
        let direction = if object.facing.is_some() { Point::new(0.0, -1.0) } else { symbols::RIGHT };
        symbols::build_symbol(game, object.kind, color, 1.0, direction).shapes
    };
    let bounds = Rect::from_points(shapes.iter().flat_map(|shape| shape.path.iter_points()));
    let scale = (2.0 * SYMBOL_UNIT / bounds.max_side_length()).min(1.0);
    for shape in &mut shapes {
        shape.path.transform_points(|point| (point - bounds.center()) * scale);
    }
    shapes
}

fn build_icon_square() -> Path {
    Path::from_polygons([build_square(0.85 * SYMBOL_UNIT)])
}
