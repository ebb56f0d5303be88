//! Assertions on text.

/// Asserts that `text` contains each of `substrings`.
#[track_caller]
pub fn assert_contains(text: &str, substrings: &[&str]) {
    for substring in substrings {
        assert!(text.contains(substring), "expected {substring:?} in:\n{text}");
    }
}
