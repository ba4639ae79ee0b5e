//! What the tests of several crates share. Paths start at the repository's root.

use ashlab_charts::{Canvas, Drawing, Theme};
use ashlab_input::link::parse_pairs;
use ashlab_input::overrides::Inputs;
use ashlab_labs::{Lab, view::View};
use ashlab_schema::Result;
use ashlab_session::{Session, settings::Settings};
use ashlab_text::Lang;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

pub fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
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

/// A lab on the presets, as the page would start it.
pub fn settings(lab: &str) -> Settings {
    let lab = Lab::find(lab).unwrap();
    let config = lab.config_file().map_or(json!({}), |file| json_file(&format!("config/{file}")));
    Settings::new(lab, Inputs::new(spec(), config)).unwrap()
}

/// A lab after a link's overrides, with all its work done.
pub fn session(lab: &str, overrides: &str) -> Session {
    let mut session = Session::new(settings(lab));
    assert_eq!(session.settings.apply(&parse_pairs(overrides)), []);
    settle(&mut session);
    assert_eq!(session.conflict, None);
    session
}

pub fn settle(session: &mut Session) {
    session.update();
    while let Some(job) = session.pending_job() {
        session.deliver(job.clone(), job.run_all());
    }
}

pub fn report(session: &Session) -> &Value {
    &session.current().unwrap().report
}

pub fn view(session: &Session, lang: Lang) -> View {
    session.view(lang)
}

pub fn draw(session: &Session, figure: usize, lang: Lang, (width, height): (f64, f64)) -> Drawing {
    let canvas = Canvas { width, height, palette: Theme::Light.palette(), titled: true };
    session.current().unwrap().outcome.draw(session.view(lang).figures[figure].id, &session.context(lang), &canvas)
}
