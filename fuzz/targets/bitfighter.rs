//! Fuzzes the level parser, rules, fixes and formatter.

#![no_main]

use maplint_formats::Format;
use maplint_test_support::check_map_invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_map_invariants(bytes, Format::Bitfighter));
