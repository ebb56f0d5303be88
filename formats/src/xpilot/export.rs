//! The JSON export of a block map.

use serde::Serialize;

use super::BlockMap;
use super::blocks::Block;
use super::grid::Position;
use crate::Format;
use crate::options::OptionsExport;
use crate::text::decode_lossy;

const NG_MAX_CANNON_COUNT: usize = 10_000;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Export {
    format: &'static str,
    target: &'static str,
    loaded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    width: usize,
    height: usize,
    team_play: bool,
    edge_wrap: bool,
    timing: bool,
    #[serde(flatten)]
    options: OptionsExport,
    bases: Vec<Object>,
    checkpoints: Vec<Object>,
    treasures: Vec<Object>,
    targets: Vec<Object>,
    cannons: Vec<Object>,
    fuels: Vec<Object>,
    wormholes: Vec<Object>,
    grid: Vec<String>,
}

#[derive(Serialize)]
struct Object {
    x: i32,
    y: i32,
    #[serde(flatten)]
    details: Details,
}

impl Object {
    fn new(Position { x, y }: Position, details: Details) -> Self {
        Self { x, y, details }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details {
    Owned {
        team: Option<u8>,
    },
    Directed {
        team: Option<u8>,
        #[serde(rename = "dir")]
        direction: i32,
    },
    Treasure {
        team: Option<u8>,
        empty: bool,
    },
    Checkpoint {
        letter: char,
    },
    Wormhole {
        r#type: &'static str,
    },
}

/// Builds the JSON representation of `map`.
pub(crate) fn build_export(map: &BlockMap) -> Export {
    let options = &map.options;
    let failure = map.find_failure();
    let mut export = Export {
        format: Format::Xpilot.language_id(),
        target: options.target.name(),
        loaded: failure.is_none(),
        reason: failure.map(|failure| failure.get_reason()),
        width: map.grid.world_width(),
        height: map.grid.world_height(),
        team_play: map.team_play,
        edge_wrap: map.edge_wrap,
        timing: map.timing,
        options: OptionsExport::from_options(options),
        grid: map
            .compute_loaded_cells()
            .chunks(map.grid.world_width().max(1))
            .map(|row| decode_lossy(row).into_owned())
            .collect(),
        ..Export::default()
    };
    add_objects(map, &mut export);
    export
}

fn add_objects(map: &BlockMap, export: &mut Export) {
    let mut owner_finder = map.create_owner_finder();
    let base_headings = map.compute_base_headings();
    for cell in map.iter_cells() {
        let team = owner_finder.find_team(cell);
        let create_object = |details| Object::new(cell.position, details);
        match Block::from_byte(map.get_loaded_byte(cell.byte)) {
            Block::Base => {
                let direction = base_headings.get_heading(cell.position).to_direction();
                export.bases.push(create_object(Details::Directed { team, direction }));
            }
            Block::Cannon(heading) => {
                export.cannons.push(create_object(Details::Directed { team, direction: heading.to_direction() }));
            }
            Block::Treasure => export.treasures.push(create_object(Details::Treasure { team, empty: false })),
            Block::EmptyTreasure => export.treasures.push(create_object(Details::Treasure { team, empty: true })),
            Block::Target => export.targets.push(create_object(Details::Owned { team })),
            Block::Fuel => export.fuels.push(create_object(Details::Owned { team })),
            Block::Wormhole(kind) => export.wormholes.push(create_object(Details::Wormhole { r#type: kind.name() })),
            _ => {}
        }
    }
    let Export { bases, cannons, treasures, targets, fuels, wormholes, .. } = export;
    for objects in [bases, cannons, treasures, targets, fuels, wormholes] {
        objects.sort_unstable_by_key(|object| Position { x: object.x, y: object.y });
    }
    if map.is_ng() {
        export.cannons.truncate(NG_MAX_CANNON_COUNT);
    }
    for (letter, cell) in ('A'..).zip(map.list_checkpoints()) {
        let position = cell.map_or(map.get_missing_checkpoint_position(), |cell| cell.position);
        export.checkpoints.push(Object::new(position, Details::Checkpoint { letter }));
    }
}
