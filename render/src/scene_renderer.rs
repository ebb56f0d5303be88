//! Converts a scene to a display list and a legend.

use foldhash::HashMap;
use maplint_formats::Game;
use maplint_formats::geometry::{Point, Rect, compute_signed_area};
use maplint_formats::scene::{Boundary, Color, Geometry, Grid, ObjectKind, Paint, Scene, SceneObject, Solid, WallKind};

use crate::color::Rgba;
use crate::display_list::{
    BASELINE_OFFSET, CHARACTER_WIDTH, DEFAULT_STROKE_WIDTH_PX, DisplayList, Label, Shape, StrokeStyle,
};
use crate::legend::{LegendEntry, build_object_entries};
use crate::objects::{get_symbol_radius, is_foreground};
use crate::outlines::{get_decoration_coverage, get_friction_coverage, get_wall_coverage, trace_outlines};
use crate::path::{Path, build_rectangle};
use crate::{palette, symbols};

/// The maximum font size of a Bitfighter text item, in scene units.
const MAX_TEXT_SIZE: f64 = 255.0;

/// The display list of a scene, with its bounds and legend.
#[derive(Debug)]
pub struct RenderedScene {
    /// In scene units.
    pub display_list: DisplayList,
    /// The scene's bounds with a margin. Never empty.
    pub bounds: Rect,
    /// Terrain in paint order, then objects in alphabetical order.
    pub legend: Vec<LegendEntry>,
}

impl RenderedScene {
    /// Renders the terrain and all objects of `scene`.
    pub fn new(scene: &Scene) -> Self {
        let mut renderer = SceneRenderer {
            scene,
            bounds: compute_padded_bounds(scene),
            display_list: DisplayList::default(),
            legend: Vec::new(),
        };
        renderer.draw_areas(|kind| !is_foreground(kind));
        if let Some(grid) = &scene.grid {
            renderer.draw_grid(grid);
        }
        renderer.draw_solids();
        renderer.draw_areas(is_foreground);
        renderer.draw_boundary();
        renderer.draw_lines_and_labels();
        renderer.draw_links();
        renderer.draw_symbols();
        renderer.legend.extend(build_object_entries(scene));
        Self { display_list: renderer.display_list, bounds: renderer.bounds, legend: renderer.legend }
    }
}

/// Adds a margin of 2.5% to the scene's bounds, and enlarges them to at least 8 ship radii.
fn compute_padded_bounds(scene: &Scene) -> Rect {
    let bounds = if scene.bounds.is_empty() { Rect::from_points([Point::default()]) } else { scene.bounds };
    let missing_length = (8.0 * scene.ship_radius - bounds.max_side_length()).max(0.0);
    bounds.inflate(bounds.max_side_length() * 0.025 + missing_length / 2.0)
}

struct SceneRenderer<'a> {
    scene: &'a Scene,
    bounds: Rect,
    display_list: DisplayList,
    legend: Vec<LegendEntry>,
}

/// The symbol of one object.
struct SymbolPlacement {
    kind: ObjectKind,
    position: Point,
    radius: f64,
}

/// Objects with equal keys share an instanced symbol. Numbers are stored as the bits of an `f32`.
#[derive(PartialEq, Eq, Hash)]
struct SymbolKey {
    kind: ObjectKind,
    rgb: Color,
    radius_bits: u32,
    direction_bits: [u32; 2],
}

impl SceneRenderer<'_> {
    fn add_shape(&mut self, shape: Shape) {
        if !shape.path.subpaths.is_empty() {
            self.display_list.shapes.push(shape);
        }
    }

    /// Adds `shape` and a legend entry for it, unless its path is empty.
    fn add_terrain(&mut self, name: &str, shape: Shape) {
        if !shape.path.subpaths.is_empty() {
            self.legend.push(LegendEntry::from_terrain(name, &shape));
            self.display_list.shapes.push(shape);
        }
    }

    /// Returns `outline`, or in a wrapping world each of its periodic copies that overlaps the world.
    fn wrap_outline(&self, outline: &[Point]) -> Vec<Vec<Point>> {
        if self.scene.boundary != Boundary::Wraps {
            return vec![outline.into()];
        }
        let world = self.scene.bounds;
        let outline_bounds = Rect::from_points(outline.iter().copied());
        let mut copies = Vec::new();
        for column in -2..=2 {
            for row in -2..=2 {
                let offset = Point::new(f64::from(column) * world.size().x, f64::from(row) * world.size().y);
                if outline_bounds.translate(offset).overlaps(world.inflate(-0.01)) {
                    copies.push(outline.iter().map(|&point| point + offset).collect());
                }
            }
        }
        copies
    }

    fn build_solids_path<'a>(&self, solids: impl IntoIterator<Item = &'a Solid>) -> Path {
        Path::from_polygons(solids.into_iter().flat_map(|solid| self.wrap_outline(&solid.outline)))
    }

    fn draw_grid(&mut self, grid: &Grid) {
        let friction = Path::from_polygons(trace_outlines(grid, get_friction_coverage));
        self.add_terrain("friction area", symbols::style_area(ObjectKind::SlipZone, palette::FRICTION, friction));
        let decoration = Path::from_polygons(trace_outlines(grid, get_decoration_coverage));
        self.add_terrain("decoration", symbols::style_area(ObjectKind::Decoration, palette::DECORATION, decoration));
        // Traced outlines are already merged, and a wide stroke would hide the narrow passages of a large map.
        let walls = Path::from_polygons(trace_outlines(grid, get_wall_coverage));
        let shape = symbols::style_wall(palette::get_wall_colors(Game::Xpilot), walls);
        self.add_terrain("wall", shape.with_style(StrokeStyle::Solid).with_width(DEFAULT_STROKE_WIDTH_PX));
    }

    fn draw_solids(&mut self) {
        let scene = self.scene;
        let solids = &scene.solids;
        let is_destructible = |solid: &&Solid| scene[solid.wall].kind == WallKind::Destructible;
        let walls = self.build_solids_path(solids.iter().filter(|solid| !is_destructible(solid)));
        self.add_terrain("wall", symbols::style_wall(palette::get_wall_colors(self.scene.game), walls));
        let walls = self.build_solids_path(solids.iter().filter(is_destructible));
        self.add_terrain("destructible wall", symbols::style_wall(palette::get_destructible_wall_colors(), walls));

        for run in solids.chunk_by(|a, b| a.paint == b.paint) {
            let Some(Paint { fill, edge }) = run[0].paint else { continue };
            let path = self.build_solids_path(run);
            if let Some(rgb) = fill {
                self.add_shape(Shape::from_fill(remove_isolated_holes(&path), Rgba { rgb, opacity: 0.3 }));
            }
            if let Some(rgb) = edge {
                self.add_shape(Shape::from_stroke(path, palette::ensure_contrast(rgb)));
            }
        }
    }

    fn draw_areas(&mut self, predicate: impl Fn(ObjectKind) -> bool) {
        for object in &self.scene.objects {
            let Some(outline) = object.geometry.outline() else { continue };
            if !predicate(object.kind) {
                continue;
            }
            let color = match object.paint.and_then(|paint| paint.fill.or(paint.edge)) {
                Some(rgb) if object.kind == ObjectKind::Decoration => palette::ensure_contrast(rgb),
                _ => palette::get_object_color(self.scene, object),
            };
            let path = Path::from_polygons(self.wrap_outline(outline));
            self.add_shape(symbols::style_area(object.kind, color, path));
        }
    }

    fn draw_boundary(&mut self) {
        let world = self.scene.bounds;
        if self.scene.boundary == Boundary::Open || world.is_empty() {
            return;
        }
        let points = self.display_list.shapes.iter().flat_map(|shape| shape.path.iter_points());
        let drawn_bounds = Rect::from_points(points).union(world);
        if drawn_bounds.size() != world.size() {
            // Masks the geometry outside the world. `wrap_outline` has copied it to the opposite side.
            let hole = build_rectangle(world).into_iter().rev().collect();
            let mask = build_rectangle(drawn_bounds.inflate(world.max_side_length()));
            self.add_shape(Shape::from_fill(Path::from_polygons([mask, hole]), palette::BACKGROUND));
        }
        let boundary = Path::from_rect(world);
        if self.scene.boundary == Boundary::Wraps {
            let shape = Shape::from_stroke(boundary, palette::WRAPPING_BOUNDARY).with_style(StrokeStyle::Dashed);
            self.add_terrain("edge that wraps", shape);
        } else {
            self.add_terrain("edge of the world", Shape::from_stroke(boundary, palette::MUTED_TEXT));
        }
    }

    fn draw_lines_and_labels(&mut self) {
        for object in &self.scene.objects {
            match &object.geometry {
                Geometry::Polyline { points } => self.draw_polyline(object, points),
                Geometry::Projector { beam: Some(beam), .. } => self.draw_beam(object, beam),
                Geometry::Text { baseline, text } => self.draw_text(object, *baseline, text),
                Geometry::Checkpoint { trigger_radius, label } => self.draw_checkpoint(object, *trigger_radius, label),
                _ => {}
            }
        }
    }

    fn draw_polyline(&mut self, object: &SceneObject, points: &[Point]) {
        let color = palette::get_object_color(self.scene, object);
        self.add_shape(Shape::from_stroke(Path::from_polylines([points.to_vec()]), color));
    }

    fn draw_beam(&mut self, projector: &SceneObject, beam: &[Point]) {
        let glow_color = palette::get_object_color(self.scene, projector).scale_opacity(0.25);
        let path = Path::from_polylines([beam.to_vec()]);
        self.add_shape(Shape::from_stroke(path, glow_color).with_width(5.0));
        self.draw_polyline(projector, beam);
    }

    fn draw_text(&mut self, object: &SceneObject, [start, end]: [Point; 2], text: &str) {
        let character_count = text.chars().count().max(1) as f64;
        let font_size = (start.distance(end) / character_count / CHARACTER_WIDTH).min(MAX_TEXT_SIZE);
        let angle = (end.y - start.y).atan2(end.x - start.x);
        // The game uses the segment from `start` to `end` as the baseline.
        let position = start + Point::new(angle.sin(), -angle.cos()) * (font_size * BASELINE_OFFSET);
        let color = palette::get_object_color(self.scene, object);
        self.display_list.labels.push(Label { angle, ..Label::new(text, position, font_size, color) });
    }

    /// Draws the trigger circle and the label of `checkpoint`.
    fn draw_checkpoint(&mut self, checkpoint: &SceneObject, trigger_radius: f64, label: &str) {
        let color = palette::get_object_color(self.scene, checkpoint);
        // In a grid, the game measures the trigger distance from the block's lower left corner.
        let center =
            if self.scene.grid.is_some() { checkpoint.position - Point::new(0.5, 0.5) } else { checkpoint.position };
        let trigger = Path::from_circle(center, trigger_radius);
        self.add_shape(Shape::from_stroke(trigger, color.scale_opacity(0.35)).with_width(1.0));
        let font_size = (get_symbol_radius(self.scene, checkpoint) * 2.0).max(self.bounds.max_side_length() / 80.0);
        let position = checkpoint.position + Point::new(0.7, 0.7) * font_size;
        self.display_list.labels.push(Label::new(label, position, font_size, color));
    }

    fn draw_links(&mut self) {
        let mut segments = Vec::new();
        let mut arrowheads = Vec::new();
        for link in &self.scene.links {
            let start = self.scene[link.source].position;
            segments.push(vec![start, link.destination]);
            if start != link.destination {
                let direction = (link.destination - start).normalize();
                arrowheads.push(symbols::build_arrowhead(link.destination, direction, self.scene.ship_radius * 1.5));
            }
        }
        let color = palette::get_kind_color(ObjectKind::Teleporter);
        let shape = Shape::from_stroke(Path::from_polylines(segments), color.scale_opacity(0.45));
        self.add_shape(shape.with_width(1.0).with_style(StrokeStyle::Dashed));
        self.add_shape(Shape::from_stroke(Path::from_polylines(arrowheads), color));
    }

    fn draw_symbols(&mut self) {
        let scene = self.scene;
        let instanced_symbols = &mut self.display_list.symbols;
        let mut index_by_key = HashMap::default();
        for object in &scene.objects {
            let Some(SymbolPlacement { kind, position, radius }) = compute_symbol_placement(scene, object) else {
                continue;
            };
            let color = palette::get_object_color(scene, object);
            let direction = match object.facing {
                Some(facing) if scene.y_up => Point::new(facing.x, -facing.y),
                Some(facing) => facing,
                None => symbols::RIGHT,
            };
            let key = SymbolKey {
                kind,
                rgb: color.rgb,
                radius_bits: (radius as f32).to_bits(),
                direction_bits: [(direction.x as f32).to_bits(), (direction.y as f32).to_bits()],
            };
            let index = *index_by_key.entry(key).or_insert_with(|| {
                instanced_symbols.push(symbols::build_symbol(scene.game, kind, color, radius, direction));
                instanced_symbols.len() - 1
            });
            instanced_symbols[index].positions.push(position);
        }
        // Objectives and spawns have the largest minimum radii, so this order paints them on top.
        instanced_symbols.sort_by(|a, b| a.min_radius_px.total_cmp(&b.min_radius_px));
    }
}

/// Returns `None` if `object` is drawn without a symbol.
fn compute_symbol_placement(scene: &Scene, object: &SceneObject) -> Option<SymbolPlacement> {
    let kind = object.kind;
    let outline = match &object.geometry {
        Geometry::Text { .. } | Geometry::Polyline { .. } => return None,
        Geometry::Polygon { outline } => outline,
        _ => {
            return Some(SymbolPlacement { kind, position: object.position, radius: get_symbol_radius(scene, object) });
        }
    };
    match kind {
        ObjectKind::Target | ObjectKind::Wormhole(_) | ObjectKind::Teleporter => {
            let bounds = Rect::from_points(outline.iter().copied());
            let radius = bounds.size().x.min(bounds.size().y) / 4.0;
            Some(SymbolPlacement { kind, position: bounds.center(), radius })
        }
        ObjectKind::GoalZone if scene.game == Game::Bitfighter => {
            Some(SymbolPlacement { kind: ObjectKind::FlagSpawn, position: object.position, radius: scene.ship_radius })
        }
        _ => None,
    }
}

/// Removes the holes outside the bounding box of all other subpaths, because the nonzero rule would fill them.
fn remove_isolated_holes(path: &Path) -> Path {
    let is_hole = |subpath: &[Point]| compute_signed_area(subpath) < 0.0;
    let outer_points = path.subpaths.iter().filter(|subpath| !is_hole(subpath)).flatten();
    let outer_bounds = Rect::from_points(outer_points.copied());
    if outer_bounds.is_empty() {
        return Path::default();
    }
    let is_contained = |subpath: &[Point]| {
        Rect::from_points(subpath.iter().copied()).union(outer_bounds).size() == outer_bounds.size()
    };
    Path::from_polygons(path.subpaths.iter().filter(|subpath| is_contained(subpath)).cloned())
}
