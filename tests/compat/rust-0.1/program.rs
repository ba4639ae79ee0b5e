//! A program as one was written against the first release. It compiles against that release too.

use ashlab::analysis::{coupling, scan};
use ashlab::api;
use ashlab::input::overrides::Docs;
use ashlab::lab::{Lab, session::Session, settings::Settings};
use ashlab::model::action::Action;
use ashlab::model::battle::{Battle, Ending};
use ashlab::model::error::{Expected, Refusal};
use ashlab::model::params::Param;
use ashlab::model::player::{Blind, Player};
use ashlab::model::recurrence::{Band, Loop};
use ashlab::model::rng::Rng;
use ashlab::model::spec::Spec;
use ashlab::model::uncertainty::wilson;
use ashlab::model::{Error, Notice, Problem, Result};
use ashlab::text::{Lang, errors};
use serde_json::{Value, json};

const SPEC: &[u8] = include_bytes!("../../../config/play_spec.json");
const SCAN: &[u8] = include_bytes!("../../../config/gd_play_06_scan.json");
const COUPLING: &[u8] = include_bytes!("../../../config/gd_mech_12_coupling.json");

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
    assert!(errors::message(Lang::En, &error, None).contains("some"));
    assert_eq!(json!(Notice::TURN_CAPPED), json!({ "code": "turnCapped", "max": 250 }));
}

#[test]
fn the_models_run_by_themselves() -> Result<()> {
    assert_eq!(Loop { gain: 500, injection: 10 }.fixed_band(), Band::Span(19, 20));
    assert_eq!((Rng::new(301).draw(), wilson(16, 32)), (2120825190, (336, 664)));

    let mut spec = Spec::read(&spec()?)?;
    assert_eq!(spec.player.run(&spec.game, spec.seed).turn, 4);
    spec.game.params[Param::EnemyHp] = 999;
    assert_eq!(Player::Blind(Blind::Greedy).run(&spec.game, 1).ending, Ending::Died);
    let idle = Battle::new(&spec.game, 1).fight(|battle| (battle.turn < 3).then_some(Action::EndTurn));
    assert_eq!((idle.player_hp, idle.ending), (48, Ending::OutOfActions));
    Ok(())
}

#[test]
fn analyses_and_labs_run_on_a_spec() -> Result<()> {
    let typed = Spec::read(&spec()?)?;
    assert!(scan::plan(&typed, &config(SCAN)?)?.run().report.agree);
    assert_eq!(coupling::plan(&typed, &config(COUPLING)?)?.run().seeds, 16);

    let docs = Docs { spec: spec()?, config: config(SCAN)? };
    let mut session = Session::new(Settings::new(Lab::find("scan").unwrap(), docs)?);
    session.update();
    while let Some((job, _)) = session.owed() {
        session.deliver(job.clone(), job.run_all());
    }
    assert_eq!(session.current().unwrap().report["agree"], true);
    Ok(())
}
