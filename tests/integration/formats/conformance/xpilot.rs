//! Block maps and polygon maps.

use maplint_test_support::get_fixture_path;
use serde_json::{Value, json};

use super::{Suite, check_suite, export_file};

pub const CLASSIC: Suite = Suite {
    directory: "xpilot",
    record_suffix: ".engine.json",
    target: "xpilot-classic",
    tolerance: 1e-9,
    ignored_keys: &[
        ("a summary of `grid`, which is compared block by block", &["counts"]),
        ("the state of a running game", &["treasures.hasBall"]),
    ],
    normalize: normalize_block_map,
};

pub const NG: Suite = Suite { record_suffix: ".ng.json", target: "xpilot-ng", ..CLASSIC };

pub const POLYGON_MAPS: Suite = Suite {
    directory: "xp2",
    record_suffix: ".engine.json",
    target: "xpilot-ng",
    tolerance: 1e-9,
    ignored_keys: &[
        (
            "the server's collision tables; a group's polygons are compared, with their `kind` and `team`",
            &["collisionEdges", "polygons.group", "cannons.group", "targets.group", "wormholes.group"],
        ),
        ("lists of groups, which `export` gives as polygons", &["ballAreas", "ballTargets", "frictionAreas"]),
        (
            "appearance, of which `export` has only each polygon's style id",
            &["edgeStyles", "bmpStyles", "polyStyles", "polygons.destroyedStyleIndex", "balls.styleIndex"],
        ),
        ("collision tests that the recorder ran", &["bases.centreInside", "bases.defaultShipTouches"]),
        (
            "attributes that `export` does not have",
            &["bases.order", "bases.initialItems", "cannons.initialItems", "cannons.smartness", "cannons.shotSpeed"],
        ),
    ],
    normalize: normalize_polygon_map,
};

fn normalize_block_map(record: &mut Value, export: &mut Value) {
    export["numChecks"] = export["checkpoints"].as_array().unwrap().len().into();
    // A record has `?` for a checkpoint that is not on the course, where an export keeps the letter.
    let recorded_rows = record["grid"].as_array().into_iter().flatten();
    for (recorded_row, row) in recorded_rows.zip(export["grid"].as_array_mut().unwrap()) {
        let recorded_blocks = recorded_row.as_str().unwrap().as_bytes();
        let mask_block = |(column, block): (usize, char)| {
            if block.is_ascii_uppercase() && recorded_blocks.get(column) == Some(&b'?') { '?' } else { block }
        };
        *row = row.as_str().unwrap().chars().enumerate().map(mask_block).collect::<String>().into();
    }
}

fn normalize_polygon_map(record: &mut Value, export: &mut Value) {
    let styles = record["polyStyles"].as_array().unwrap().clone();
    for polygon in export["polygons"].as_array_mut().unwrap() {
        polygon["vertices"] = polygon["edges"].as_array().unwrap().len().into();
        // The server uses its first style for an undeclared one.
        polygon["styleIndex"] = styles.iter().position(|style| style["id"] == polygon["style"]).unwrap_or(0).into();
    }
}

#[test]
fn block_maps_load_as_in_xpilot_classic() {
    check_suite(&CLASSIC);
}

#[test]
fn block_maps_load_as_in_xpilot_ng() {
    check_suite(&NG);
}

#[test]
fn polygon_maps_load_as_in_xpilot_ng() {
    check_suite(&POLYGON_MAPS);
}

#[test]
fn unknown_keys_are_kept() {
    let map = export_file(&get_fixture_path("cases/xpilot/key-unknown-is-silent.xp"), "xpilot-classic");
    assert_eq!(
        map["unknownOptions"],
        json!({ "edgeWarp": "yes", "edge_wrap": "yes", "onePlayerOnly": "no", "include": "other.xp" })
    );
}
