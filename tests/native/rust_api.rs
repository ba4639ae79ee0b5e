//! The Rust paths that `docs/reference/compatibility.md` shows, used as a program would use them.

use ashlab::api;
use ashlab::model::error::{Expected, Refusal};
use ashlab::model::recurrence::{Band, Loop};
use ashlab::model::rng::Rng;
use ashlab::model::spec::Spec;
use ashlab::model::uncertainty::wilson;
use ashlab::model::{Error, Notice, Problem, Result};
use serde_json::{Value, json};

const SPEC: &[u8] = include_bytes!("../../config/play_spec.json");
const SCAN: &[u8] = include_bytes!("../../config/gd_play_06_scan.json");

fn spec() -> Result<Value> {
    Ok(api::load_spec(SPEC)?["spec"].take())
}

fn config(bytes: &[u8]) -> Result<Value> {
    Ok(api::load_config(bytes)?["config"].take())
}

#[test]
fn the_functions_give_their_reports() -> Result<()> {
    let null = &Value::Null;
    assert_eq!(api::run_loop(&json!(900), &json!(12), &json!(2), &json!(100), null, null)?, json!([100, 102, 103]));
    assert_eq!(api::run_spec(&spec()?, null)?["playerHp"], 48);
    assert_eq!(api::observe(&spec()?, &json!({ "seeds": [301], "player": "script" }))?["sums"]["dealt"], 50);
    assert_eq!(api::phase_scan(&spec()?, &config(SCAN)?)?["scanPoints"][0]["critical"], 79);
    Ok(())
}

#[test]
fn errors_can_be_matched() {
    let error: Error = api::observe(&spec().unwrap(), &json!({ "seeds": "some" })).unwrap_err();
    let Refusal { path, problem } = &*error;
    assert_eq!(path, "seeds");
    assert!(matches!(problem, Problem::WrongType { expected: Expected::Seeds, value } if value == "some"));
    assert_eq!(json!(Notice::TURN_CAPPED), json!({ "code": "turnCapped", "max": 250 }));
}

#[test]
fn the_models_run_by_themselves() -> Result<()> {
    assert_eq!(Loop { gain: 500, injection: 10 }.fixed_band(), Band::Span(19, 20));
    assert_eq!((Rng::new(301).draw(), wilson(16, 32)), (2120825190, (336, 664)));

    let spec = Spec::read(&spec()?)?;
    assert_eq!(spec.player.run(&spec.game, spec.seed).turn, 4);
    Ok(())
}
