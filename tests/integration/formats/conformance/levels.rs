//! Bitfighter levels.

use maplint_formats::bitfighter::directives;
use maplint_formats::geometry::{Point, iter_edges};
use maplint_test_support::get_fixture_path;
use serde_json::{Value, json};

use super::{Suite, check_suite, export_file};

pub const RELEASE_022: Suite = Suite {
    directory: "bitfighter",
    record_suffix: ".engine.json",
    target: "bitfighter-022",
    tolerance: 0.02,
    ignored_keys: &[
        ("made by the level list and the bot navigation, not by the loader", &["listing", "botZonesBuilt"]),
        ("follows from the class and `size`", &["objects.radius"]),
        ("the size of a zone's fill, which `export` does not have", &["objects.triangles"]),
    ],
    normalize: normalize_level,
};

pub const DEVELOPMENT: Suite =
    Suite { directory: "bitfighter-dev", record_suffix: ".dev.json", target: "bitfighter-dev", ..RELEASE_022 };

/// An object's keys in an export, each with its name in a record.
const RENAMED_KEYS: [(&str, &str); 3] = [("heal", "healRate"), ("rotation", "rotationSpeed"), ("snapEnabled", "snap")];
const MAX_ASTEROID_SIZE: i64 = 5;
/// How far a corner may be from the other side's outline, in world units.
const CORNER_TOLERANCE: f64 = 0.1;

fn normalize_level(record: &mut Value, export: &mut Value) {
    remove_script_effects(record);
    for level in [&mut *record, &mut *export] {
        // Whether a robot loads depends on the server's script files.
        level["objects"].as_array_mut().unwrap().retain(|object| object["class"] != "Robot");
        // A wall without solids does not exist in the game, and a record lists only some of them.
        level["walls"].as_array_mut().unwrap().retain(|wall| wall["solids"] != json!([]));
    }
    record["objects"].as_array_mut().unwrap().iter_mut().for_each(normalize_recorded_object);
    export["objects"].as_array_mut().unwrap().iter_mut().for_each(normalize_exported_object);
    export["gameParams"] = convert_game_arguments(export);
    if export["script"].is_object() {
        export["script"] = json!({ "name": export["script"]["file"], "args": export["script"]["arguments"] });
    }
    for (recorded_wall, wall) in record["walls"].as_array().unwrap().iter().zip(export["walls"].as_array_mut().unwrap())
    {
        let recorded_solids = recorded_wall["solids"].as_array().unwrap();
        for (recorded_solid, solid) in recorded_solids.iter().zip(wall["solids"].as_array_mut().unwrap()) {
            if is_same_outline(recorded_solid, solid) {
                solid.clone_from(recorded_solid);
            }
        }
    }
}

/// maplint never runs a script, which can add walls, spawns and other objects, and set the time limit.
fn remove_script_effects(record: &mut Value) {
    let mut has_script_run = false;
    for key in ["objects", "walls"] {
        let items = record[key].as_array_mut().unwrap();
        has_script_run |= items.iter().any(|item| item["line"].is_null());
        items.retain(|item| !item["line"].is_null());
    }
    if has_script_run {
        record.as_object_mut().unwrap().remove("timeLimit");
        for team in record["teams"].as_array_mut().unwrap() {
            team.as_object_mut().unwrap().remove("usableSpawns");
        }
    }
}

fn normalize_recorded_object(object: &mut Value) {
    match object["class"].as_str().unwrap() {
        // The game keeps a team for a slip zone, and never uses it.
        "SlipZone" => object["team"] = json!(-1),
        // The game limits the size only when it spawns an asteroid.
        "AsteroidSpawn" => object["size"] = object["size"].as_i64().unwrap().min(MAX_ASTEROID_SIZE).into(),
        _ => {}
    }
}

fn normalize_exported_object(object: &mut Value) {
    for (exported_key, recorded_key) in RENAMED_KEYS {
        if let Some(value) = object.get(exported_key).cloned() {
            object[recorded_key] = value;
        }
    }
    if let Some(seconds) = object["delay"].as_f64() {
        object["delayMs"] = json!(seconds * 1000.0);
    }
    // A neutral turret or projector starts with no health.
    if object.get("heal").is_some() {
        object["health"] = json!(u8::from(object["team"] != -1));
    }
}

/// The `gameArguments` of `export`, or their defaults, in the names and units of a record's `gameParams`.
fn convert_game_arguments(export: &Value) -> Value {
    let game_type = directives::match_keyword(export["gameType"].as_str().unwrap().as_bytes()).unwrap().directive;
    let arguments = &export["gameArguments"];
    let get_number = |key: &str, name: &str| {
        let parameter = game_type.parameters.iter().find(|parameter| parameter.name == name)?;
        arguments[key].as_f64().or(parameter.default)
    };
    let rate = get_number("pointsPerMinute", "points per minute");
    json!({
        "closedMs": get_number("minutesClosed", "minutes closed").map(|minutes| minutes * 60_000.0),
        "openMs": get_number("secondsOpen", "seconds open").map(|seconds| seconds * 1000.0),
        "flagReturnMs": get_number("flagReturn", "flag return").map(|seconds| seconds * 1000.0),
        "msPerPoint": rate.map(|rate| if rate == 0.0 { 0.0 } else { 60_000.0 / rate }),
        "redist": arguments["redistribution"],
    })
}

/// Whether each corner of one outline lies on the other, so that winding, first corner and collinear corners are free.
fn is_same_outline(recorded: &Value, exported: &Value) -> bool {
    let parse_outline = |outline: &Value| -> Option<Vec<Point>> {
        let corners: Vec<(f64, f64)> = serde_json::from_value(outline.clone()).ok()?;
        Some(corners.into_iter().map(|(x, y)| Point::new(x, y)).collect())
    };
    let lies_on = |corners: &[Point], outline: &[Point]| {
        corners.iter().all(|&corner| iter_edges(outline).any(|edge| is_on_edge(corner, edge)))
    };
    match (parse_outline(recorded), parse_outline(exported)) {
        (Some(recorded), Some(exported)) => lies_on(&recorded, &exported) && lies_on(&exported, &recorded),
        // Both have a non-finite corner.
        (None, None) => true,
        _ => false,
    }
}

fn is_on_edge(point: Point, (start, end): (Point, Point)) -> bool {
    let direction = end - start;
    let fraction = (point - start).dot(direction) / direction.dot(direction).max(f64::MIN_POSITIVE);
    point.distance(start + direction * fraction.clamp(0.0, 1.0)) <= CORNER_TOLERANCE + 1e-6 * point.length()
}

#[test]
fn levels_load_as_in_release_022() {
    check_suite(&RELEASE_022);
}

#[test]
fn levels_load_as_in_the_development_version() {
    check_suite(&DEVELOPMENT);
}

#[test]
fn outlines_are_compared_by_shape() {
    let square = json!([[0, 0], [10, 0], [10, 10], [0, 10]]);
    assert!(is_same_outline(&square, &json!([[10, 10], [10, 5], [10, 0], [0, 0], [0, 10]])));
    assert!(!is_same_outline(&square, &json!([[0, 0], [10, 0], [10, 10]])));
    assert!(!is_same_outline(&square, &json!([[0, 0], [10, 0], [10, 10], [0, 10.5]])));
    assert!(!is_same_outline(&square, &json!([[0, 0], [10, 0], [10, 10], [0, null]])));
}

#[test]
fn release_022_keeps_its_own_behavior_on_the_development_cases() {
    let export_case =
        |name: &str| export_file(&get_fixture_path(&format!("cases/bitfighter-dev/{name}.level")), "bitfighter-022");
    let walls = &export_case("destructible-walls")["walls"];
    assert_eq!(
        json!([walls[0]["destructible"], walls[0]["width"], walls[0]["points"][0]]),
        json!([false, 1, [40.0, 0.0]])
    );
    assert_eq!(export_case("fog-of-war-yes")["fogOfWar"], "Default");
    assert_eq!(export_case("new-zones")["objects"].as_array().unwrap().len(), 1);
    assert_eq!(export_case("quotes")["name"], "The  Big One\"");
    assert_eq!(export_case("polywall-far-small")["walls"][0]["solids"], json!([]));
    assert_eq!(export_case("bom-twice")["gridSize"], 1.0);
    assert_eq!(export_case("bom-only")["loaded"], false);
    assert_eq!(export_case("wall-tile-count-overflow")["loaded"], true);
}
