//! Seeded randomness. The environment variable `MORE_CASES` multiplies every case count.

use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// Multiplies `default_count` by `MORE_CASES`, if that is set.
pub fn scale_case_count(default_count: usize) -> usize {
    let factor = std::env::var("MORE_CASES").map_or(1, |value| value.parse().expect("MORE_CASES must be an integer"));
    default_count * factor
}

/// Creates a generator with a fixed seed.
pub fn create_rng() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

/// Creates a property test runner with a fixed seed.
pub fn create_runner(default_case_count: usize) -> TestRunner {
    let cases = scale_case_count(default_case_count).try_into().unwrap();
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    TestRunner::new_with_rng(config, create_rng())
}
