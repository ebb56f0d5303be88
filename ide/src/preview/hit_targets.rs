//! The data with which the page maps the pointer to text, and the editor's cursor to geometry.

use maplint_formats::Game;
use maplint_formats::scene::{Geometry, Grid, ObjectKind, Owner, Scene, SceneObject, WallKind};
use maplint_formats::text::escape_control_chars;
use maplint_formats::xpilot::blocks::BLOCKS;
use maplint_render::{flatten_points, get_display_name, get_symbol_radius, is_area};
use serde::Serialize;

use super::position::{Position, TextRange};

/// The geometry and source text of an object, a wall or a link's destination.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct HitTarget {
    name: String,
    /// `[x0, y0, x1, y1, ...]` of a circle's center, a polyline or a polygon.
    coordinates: Vec<f32>,
    /// Zero unless the target is a circle.
    radius: f32,
    is_closed: bool,
    range: TextRange,
}

/// The blocks of a grid map. The page derives their hit targets on demand.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BlockGrid {
    width: usize,
    height: usize,
    /// The number of blocks that the game adds to the left of each row's text.
    margin: usize,
    /// One ASCII character per block, top row first.
    cells: String,
    /// The text of each row. Absent for a row that the game adds.
    rows: Vec<Option<TextRange>>,
    names: Vec<BlockName>,
}

/// The name of a block type, and the characters that denote it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BlockName {
    characters: &'static str,
    name: &'static str,
}

impl BlockGrid {
    pub(super) fn new(grid: &Grid, convert_offset: &mut impl FnMut(usize) -> Position) -> Self {
        let mut rows = Vec::new();
        for &row in &grid.rows {
            rows.push(if row.end > 0 { Some(TextRange::from_span(row, convert_offset)) } else { None });
        }
        let decode_cell = |&byte: &u8| if byte.is_ascii_graphic() { char::from(byte) } else { ' ' };
        Self {
            width: grid.width,
            height: grid.height,
            margin: grid.margin,
            cells: grid.cells.iter().map(decode_cell).collect(),
            rows,
            names: BLOCKS.iter().map(|info| BlockName { characters: info.characters, name: info.name }).collect(),
        }
    }
}

/// Returns the targets from back to front: decorations, walls, areas, link destinations, then all other objects.
pub(super) fn build_hit_targets(scene: &Scene, convert_offset: &mut impl FnMut(usize) -> Position) -> Vec<HitTarget> {
    let mut decorations = Vec::new();
    let mut areas = Vec::new();
    let mut others = Vec::new();
    for object in &scene.objects {
        // `BlockGrid` describes a block completely, except for its team.
        if scene.grid.is_some() && object.owner == Owner::Neutral {
            continue;
        }
        if object.kind == ObjectKind::Decoration {
            decorations.push(object);
        } else if is_area(object) {
            areas.push(object);
        } else {
            others.push(object);
        }
    }

    let mut targets = Vec::new();
    targets.extend(decorations.into_iter().map(|object| build_object_target(scene, object, convert_offset)));
    for solid in &scene.solids {
        let wall = &scene[solid.wall];
        targets.push(HitTarget {
            name: if wall.kind == WallKind::Destructible { "destructible wall" } else { "wall" }.into(),
            coordinates: flatten_points(&solid.outline),
            radius: 0.0,
            is_closed: true,
            range: TextRange::from_span(wall.span, convert_offset),
        });
    }
    targets.extend(areas.into_iter().map(|object| build_object_target(scene, object, convert_offset)));
    for link in &scene.links {
        targets.push(HitTarget {
            name: format!("{} exit", scene[link.source].name),
            coordinates: flatten_points(&[link.destination]),
            radius: scene.ship_radius as f32,
            is_closed: false,
            range: TextRange::from_span(link.span, convert_offset),
        });
    }
    targets.extend(others.into_iter().map(|object| build_object_target(scene, object, convert_offset)));
    targets
}

fn build_object_target(
    scene: &Scene,
    object: &SceneObject,
    convert_offset: &mut impl FnMut(usize) -> Position,
) -> HitTarget {
    let name = describe_object(scene, object);
    let range = TextRange::from_span(object.span, convert_offset);
    let coordinates = match &object.geometry {
        Geometry::Polygon { outline } => flatten_points(outline),
        Geometry::Polyline { points } => flatten_points(points),
        Geometry::Text { baseline, .. } => flatten_points(baseline),
        _ => flatten_points(&[object.position]),
    };
    HitTarget { name, coordinates, radius: get_symbol_radius(scene, object) as f32, is_closed: is_area(object), range }
}

/// Formats the name, label and owner of `object` for a tooltip.
fn describe_object(scene: &Scene, object: &SceneObject) -> String {
    let owner = match object.owner {
        Owner::Neutral => String::new(),
        Owner::Hostile => "hostile".into(),
        Owner::Team(number) => format_team_name(scene, number),
    };
    let label = match &object.geometry {
        Geometry::Text { text, .. } => text,
        Geometry::Checkpoint { label, .. } => label,
        Geometry::Turret { weapon: Some(weapon), .. } => *weapon,
        _ => "",
    };
    let mut parts = vec![get_display_name(object), label, &owner];
    parts.retain(|part| !part.is_empty());
    escape_control_chars(&parts.join(" · ")).into()
}

fn format_team_name(scene: &Scene, team_number: i32) -> String {
    if scene.game == Game::Bitfighter
        && let Ok(index) = usize::try_from(team_number)
        && let Some(team) = scene.teams.get(index)
    {
        return team.name.clone();
    }
    format!("team {team_number}")
}
