//! Fuzzes incremental parsing.

#![no_main]

use maplint_test_support::check_edit_invariants;

libfuzzer_sys::fuzz_target!(|input: &[u8]| check_edit_invariants(input));
