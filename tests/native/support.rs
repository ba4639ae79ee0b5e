use ashlab::model::Result;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn json_file(path: &str) -> Value {
    serde_json::from_str(&read(path)).unwrap()
}

pub fn spec() -> Value {
    json_file("config/play_spec.json")
}

pub const LOOP: &str = "gd_mech_07_feedback.json";
pub const COUPLING: &str = "gd_mech_12_coupling.json";
pub const SCAN: &str = "gd_play_06_scan.json";
pub const REGION: &str = "gd_play_15_2_region.json";

/// A preset with changes such as `{ "boundary.to": 70 }`.
pub fn config(file: &str, changes: Value) -> Value {
    changed(json_file(&format!("config/{file}")), changes)
}

pub fn changed(mut doc: Value, changes: Value) -> Value {
    for (path, value) in changes.as_object().unwrap() {
        *path.split('.').fold(&mut doc, |place, key| &mut place[key]) = value.clone();
    }
    doc
}

/// Objects in `actual` may hold more keys; everything else must be equal.
#[track_caller]
pub fn assert_holds(actual: &Value, expected: &Value, at: &str) {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            for (key, value) in expected {
                let found = actual.get(key).unwrap_or_else(|| panic!("{at}.{key} is missing"));
                assert_holds(found, value, &format!("{at}.{key}"));
            }
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            for (index, (found, value)) in actual.iter().zip(expected).enumerate() {
                assert_holds(found, value, &format!("{at}[{index}]"));
            }
        }
        _ => assert_eq!(actual, expected, "at {at}"),
    }
}

/// A refusal as `code at path`, or `ok`.
pub fn verdict<T>(result: Result<T>) -> String {
    match result {
        Ok(_) => "ok".to_owned(),
        Err(error) => format!("{} at {}", serde_json::json!(error)["code"].as_str().unwrap(), error.path),
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(301), failure_persistence: None, ..Config::default() }
}
