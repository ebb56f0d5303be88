//! Strict comparison of a record with an export.

use serde_json::{Value, json};

/// The records hold 32-bit floats, printed to 6 digits or so.
const RELATIVE_TOLERANCE: f64 = 1e-6;

pub struct Comparison<'a> {
    /// The absolute difference by which two numbers may differ.
    pub tolerance: f64,
    /// Paths such as `objects.radius`, without array indexes.
    pub ignored_keys: &'a [&'a str],
}

impl Comparison<'_> {
    /// Describes each key of `expected` that `actual` lacks or has another value for. `actual` may have more keys.
    pub fn find_differences(&self, expected: &Value, actual: &Value) -> Vec<String> {
        self.compare_values("", expected, actual)
    }

    fn compare_values(&self, path: &str, expected: &Value, actual: &Value) -> Vec<String> {
        let mut differences = Vec::new();
        match (expected, actual) {
            (Value::Object(expected), Value::Object(actual)) => {
                for (key, expected) in expected {
                    let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                    match actual.get(key) {
                        _ if self.ignored_keys.contains(&path.as_str()) => {}
                        Some(actual) => differences.extend(self.compare_values(&path, expected, actual)),
                        None => differences.push(format!("{path}: missing")),
                    }
                }
            }
            (Value::Array(expected), Value::Array(actual)) if expected.len() == actual.len() => {
                for (expected, actual) in expected.iter().zip(actual) {
                    differences.extend(self.compare_values(path, expected, actual));
                }
            }
            _ if self.is_equal_scalar(expected, actual) => {}
            _ => differences.push(format!("{path}: expected {expected}, actual {actual}")),
        }
        differences
    }

    fn is_equal_scalar(&self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            (Value::Number(expected), Value::Number(actual)) => {
                let expected = expected.as_f64().unwrap();
                (expected - actual.as_f64().unwrap()).abs() <= self.tolerance + RELATIVE_TOLERANCE * expected.abs()
            }
            // JSON has no non-finite numbers: a record has a string for one, and an export `null`.
            (Value::String(expected), Value::Null) => ["inf", "nan"].contains(&expected.trim_start_matches('-')),
            // A record decodes the game's bytes as Latin-1, and an export as UTF-8.
            (Value::String(expected), Value::String(actual)) => {
                let bytes: Result<Vec<u8>, _> = expected.chars().map(u8::try_from).collect();
                expected == actual || bytes.is_ok_and(|bytes| String::from_utf8_lossy(&bytes) == *actual)
            }
            _ => expected == actual,
        }
    }
}

const COMPARISON: Comparison = Comparison { tolerance: 0.02, ignored_keys: &["bases.order"] };

#[test]
fn a_missing_key_is_a_difference() {
    let record = json!({ "name": "Yard", "script": null, "bases": [{ "x": 1, "order": 0 }], "order": 0 });
    let mut differences = COMPARISON.find_differences(&record, &json!({ "bases": [{}], "extra": 1 }));
    differences.sort();
    assert_eq!(differences, ["bases.x: missing", "name: missing", "order: missing", "script: missing"]);
}

#[test]
fn a_changed_value_is_a_difference() {
    for (expected, actual) in [
        (json!(1), json!(1.03)),
        (json!(0), json!(null)),
        (json!(true), json!(false)),
        (json!("Søren"), json!("Soren")),
        (json!("inf"), json!(1)),
        (json!([1, 2]), json!([1])),
        (json!([1]), json!([1, 2])),
        (json!([{ "x": 1 }]), json!([{ "x": 2 }])),
        (json!({}), json!(null)),
    ] {
        assert_eq!(COMPARISON.find_differences(&expected, &actual).len(), 1, "{expected} and {actual}");
        assert_eq!(COMPARISON.find_differences(&expected, &expected), [""; 0]);
    }
}
