//! Converts a block map to a scene. The unit is one block.

use super::blocks::{self, Block, Heading};
use super::grid::Cell;
use super::{BLOCK_PIXELS, BlockMap};
use crate::geometry::{Point, Rect};
use crate::options::OptionId;
use crate::scene::{
    Boundary, Color, Direction, Geometry, GravityKind, Grid, ObjectId, ObjectKind, Owner, Scene, SceneDetail,
    SceneObject, Team, Vertex, WormholeKind,
};
use crate::{Game, GameMode, Span};

const SHIP_RADIUS_PIXELS: f64 = 8.0;
/// The game has no team colors, so maplint defines these.
const TEAM_COLORS: [u32; 10] =
    [0xB8C0CC, 0xFF5A52, 0x4DD2FF, 0x5FE07A, 0xFFD34D, 0xD98CFF, 0xFF9A3D, 0x3DE8C8, 0xFF8AC2, 0xC2E84D];

/// Returns the color in which maplint draws `team`.
pub fn get_team_color(team: u8) -> Color {
    let [_, red, green, blue] = TEAM_COLORS[usize::from(team) % TEAM_COLORS.len()].to_be_bytes();
    [red, green, blue]
}

/// Returns the mode that the options `timing` and `teamPlay` select.
pub fn select_game_mode(timing: bool, team_play: bool) -> GameMode {
    if timing {
        GameMode::Race
    } else if team_play {
        GameMode::Team
    } else {
        GameMode::FreeForAll
    }
}

impl Block {
    /// Converts to the kind of scene object. Returns `None` for terrain.
    pub fn to_object_kind(self) -> Option<ObjectKind> {
        Some(match self {
            Self::Base => ObjectKind::Spawn,
            Self::Treasure => ObjectKind::Treasure,
            Self::EmptyTreasure => ObjectKind::EmptyTreasure,
            Self::Target => ObjectKind::Target,
            Self::Fuel => ObjectKind::Fuel,
            Self::Cannon(_) => ObjectKind::Cannon,
            Self::ItemConcentrator => ObjectKind::ItemConcentrator,
            Self::AsteroidConcentrator => ObjectKind::AsteroidSpawn,
            Self::Gravity(kind) => ObjectKind::Gravity(convert_gravity_kind(kind)),
            Self::Wormhole(blocks::WormholeKind::Normal) => ObjectKind::Wormhole(WormholeKind::Normal),
            Self::Wormhole(blocks::WormholeKind::In) => ObjectKind::Wormhole(WormholeKind::In),
            Self::Wormhole(blocks::WormholeKind::Out) => ObjectKind::Wormhole(WormholeKind::Out),
            Self::Checkpoint => ObjectKind::Checkpoint,
            _ => return None,
        })
    }
}

fn convert_gravity_kind(kind: blocks::GravityKind) -> GravityKind {
    match kind {
        blocks::GravityKind::Repels => GravityKind::Repels,
        blocks::GravityKind::Attracts => GravityKind::Attracts,
        blocks::GravityKind::Clockwise => GravityKind::Clockwise,
        blocks::GravityKind::Counterclockwise => GravityKind::Counterclockwise,
        blocks::GravityKind::Current(Heading::Right) => GravityKind::Current(Direction::Right),
        blocks::GravityKind::Current(Heading::Up) => GravityKind::Current(Direction::Up),
        blocks::GravityKind::Current(Heading::Left) => GravityKind::Current(Direction::Left),
        blocks::GravityKind::Current(Heading::Down) => GravityKind::Current(Direction::Down),
    }
}

pub(crate) fn build_scene(map: &BlockMap, detail: SceneDetail) -> Scene {
    let grid = build_grid(map);
    let objects = if detail == SceneDetail::Analysis {
        build_objects(map, map.grid.special_cells.iter().copied(), detail)
    } else {
        build_objects(map, map.iter_cells(), detail)
    };
    Scene {
        game: Game::Xpilot,
        name: map.options.get_truncated_string(OptionId::MapName),
        author: map.options.get_truncated_string(OptionId::MapAuthor),
        mode: select_game_mode(map.timing, map.team_play),
        max_player_count: Some(map.bases.len()),
        unit: "blocks",
        y_up: true,
        bounds: Rect { min: Point::default(), max: Point::new(grid.width as f64, grid.height as f64) },
        // In XPilot NG, ships cross the edge regardless of `edgeWrap`.
        boundary: if map.edge_wrap || map.is_ng() { Boundary::Wraps } else { Boundary::Solid },
        ship_radius: SHIP_RADIUS_PIXELS / BLOCK_PIXELS,
        ship_hull: &[],
        teams: build_teams(map),
        grid: Some(grid),
        walls: Vec::new(),
        solids: Vec::new(),
        objects,
        links: Vec::new(),
        has_script: false,
    }
}

fn build_grid(map: &BlockMap) -> Grid {
    let grid = &map.grid;
    let height = grid.world_height();
    let mut rows = vec![Span::default(); height];
    for (span, row) in rows.iter_mut().skip(grid.border).zip(grid.rows.iter().take(grid.height)) {
        *span = Span::with_length(row.span.start, row.span.len().min(grid.width));
    }
    Grid { width: grid.world_width(), height, cells: map.compute_loaded_cells(), rows, margin: grid.border }
}

fn build_teams(map: &BlockMap) -> Vec<Team> {
    let mut teams = Vec::new();
    for (number, base) in map.list_teams() {
        teams.push(Team {
            number: number.into(),
            name: format!("team {number}"),
            color: get_team_color(number),
            span: base.span(),
        });
    }
    teams
}

fn build_objects(map: &BlockMap, cells: impl Iterator<Item = Cell>, detail: SceneDetail) -> Vec<SceneObject> {
    let mut owner_finder = map.create_owner_finder();
    let checkpoints = map.list_checkpoints();
    let base_headings = (detail >= SceneDetail::Rendering).then(|| map.compute_base_headings());
    let trigger_radius = map.options.get_number(OptionId::CheckpointRadius);
    let mut objects = Vec::new();
    for cell in cells {
        let block = Block::from_byte(map.get_loaded_byte(cell.byte));
        let Some(kind) = block.to_object_kind() else { continue };
        if kind == ObjectKind::Checkpoint && !checkpoints.contains(&Some(cell)) {
            continue;
        }
        let id = ObjectId::from_index(objects.len());
        let position = Point::new(cell.position.x.into(), cell.position.y.into()) + Point::new(0.5, 0.5);
        let mut object = SceneObject::new(id, kind, get_object_name(kind), position, cell.span());
        if map.team_play {
            object.owner = owner_finder.find_team(cell).map_or(Owner::Neutral, |team| Owner::Team(team.into()));
        }
        object.facing = match block {
            Block::Base => base_headings.as_ref().map(|headings| headings.get_heading(cell.position).to_vector()),
            Block::Cannon(heading) => Some(heading.to_vector()),
            _ => None,
        };
        object.geometry = match kind {
            ObjectKind::Checkpoint => Geometry::Checkpoint { trigger_radius, label: char::from(cell.byte).into() },
            _ => Geometry::Circle { radius: 0.5 },
        };
        if detail >= SceneDetail::Source {
            object.vertices.push(Vertex { position, span: cell.span() });
        }
        objects.push(object);
    }
    objects
}

fn get_object_name(kind: ObjectKind) -> &'static str {
    match kind {
        ObjectKind::Spawn => "base",
        ObjectKind::Treasure => "treasure",
        ObjectKind::EmptyTreasure => "empty treasure",
        ObjectKind::Target => "target",
        ObjectKind::Fuel => "fuel station",
        ObjectKind::Cannon => "cannon",
        ObjectKind::ItemConcentrator => "item concentrator",
        ObjectKind::AsteroidSpawn => "asteroid concentrator",
        ObjectKind::Gravity(_) => "gravity",
        ObjectKind::Wormhole(_) => "wormhole",
        ObjectKind::Checkpoint => "checkpoint",
        _ => unreachable!("no block converts to {kind:?}"),
    }
}
