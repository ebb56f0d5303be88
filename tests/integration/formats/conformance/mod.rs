//! `export` against the records of what the real games loaded from the cases.

mod comparison;
mod levels;
mod xpilot;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use maplint_test_support::{get_fixture_path, list_fixture_paths};
use serde_json::{Value, json};

use self::comparison::Comparison;
use crate::process::run_in_directory;

/// The records in one directory of `fixtures/cases` that one version of a game made.
struct Suite {
    directory: &'static str,
    record_suffix: &'static str,
    target: &'static str,
    /// The absolute difference by which two numbers may differ.
    tolerance: f64,
    /// Each reason for not comparing recorded keys, with the paths of those keys.
    ignored_keys: &'static [(&'static str, &'static [&'static str])],
    /// Brings a record and an export to the same names and units.
    normalize: fn(record: &mut Value, export: &mut Value),
}

/// The keys that say how the game's process ended. `is_loaded` reduces them to `loaded`.
const OUTCOME_KEYS: [&str; 6] =
    ["outcome", "stage", "randomMap", "fallbackToDefaultMap", "undefinedBehaviour", "version"];

fn export_file(path: &Path, target: &str) -> Value {
    run_in_directory(&get_fixture_path(""), &["export", "--isolated", "--target", target, path.to_str().unwrap()])
        .parse_json()
}

/// Whether the game played this file's map. After reading past its grid, it survived only by chance.
fn is_loaded(record: &Value) -> bool {
    record["loaded"] == true
        && record["randomMap"] != true
        && record["fallbackToDefaultMap"] != true
        && !record["undefinedBehaviour"].to_string().contains("Grok_map")
}

fn list_files(directory: &str) -> Vec<PathBuf> {
    list_fixture_paths(&format!("cases/{directory}"))
}

fn has_suffix(path: &Path, suffix: &str) -> bool {
    path.to_str().unwrap().ends_with(suffix)
}

fn check_suite(suite: &Suite) {
    let files = list_files(suite.directory);
    let mut differences = Vec::new();
    let mut compared_count = 0;
    for path in files.iter().filter(|path| !has_suffix(path, ".json") && !has_suffix(path, ".levelgen")) {
        let record_name = format!("{}{}", path.file_prefix().unwrap().display(), suite.record_suffix);
        let Ok(bytes) = std::fs::read(path.with_file_name(&record_name)) else { continue };
        let mut record: Value = serde_json::from_slice(&bytes).unwrap();
        let mut export = export_file(path, suite.target);
        assert_eq!(export["reason"].is_string(), export["loaded"] == false, "{record_name}");
        if is_loaded(&record) {
            record.as_object_mut().unwrap().retain(|key, _| !OUTCOME_KEYS.contains(&key.as_str()));
            (suite.normalize)(&mut record, &mut export);
        } else {
            record = json!({ "loaded": false });
        }
        let ignored_keys: Vec<&str> = suite.ignored_keys.iter().flat_map(|(_, keys)| keys.iter().copied()).collect();
        let comparison = Comparison { tolerance: suite.tolerance, ignored_keys: &ignored_keys };
        differences
            .extend(comparison.find_differences(&record, &export).iter().map(|line| format!("{record_name}: {line}")));
        compared_count += 1;
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    let record_count = files.iter().filter(|path| has_suffix(path, suite.record_suffix)).count();
    assert!(record_count > 0);
    assert_eq!(compared_count, record_count, "a record in {} has no map", suite.directory);
}

#[test]
fn every_record_belongs_to_a_suite() {
    let mut on_disk = BTreeSet::new();
    for directory in list_files("").iter().filter(|path| path.is_dir()) {
        let directory = directory.file_name().unwrap().to_str().unwrap();
        for record in list_files(directory).iter().filter(|path| has_suffix(path, ".json")) {
            let name = record.file_name().unwrap().to_str().unwrap();
            on_disk.insert(format!("{directory}/*{}", &name[name.find('.').unwrap()..]));
        }
    }
    let suites = [xpilot::CLASSIC, xpilot::NG, xpilot::POLYGON_MAPS, levels::RELEASE_022, levels::DEVELOPMENT];
    assert_eq!(on_disk, suites.iter().map(|suite| format!("{}/*{}", suite.directory, suite.record_suffix)).collect());
}
