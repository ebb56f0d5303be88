//! Each file in `fixtures/fuzz` is a minimized input that violated an invariant, and is named for its defect.

use maplint_formats::Format;
use maplint_test_support::{check_edit_invariants, check_map_invariants, list_fixture_paths};

#[test]
fn invariants_hold_for_every_fuzz_regression() {
    for path in list_fixture_paths("fuzz") {
        println!("{}", path.display());
        let bytes = std::fs::read(&path).unwrap();
        match Format::from_file_name(&path.to_string_lossy()) {
            Some(format) => check_map_invariants(&bytes, format),
            None => check_edit_invariants(&bytes),
        }
    }
}
