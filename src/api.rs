//! The public functions, on JSON values. The wasm exports are thin wrappers, so native tests cover the same code.

use crate::analysis::{coupling, delay as delayed, feedback as undelayed, measure, region, scan};
use crate::input::file;
use crate::model::action::Script;
use crate::model::read::Place;
use crate::model::recurrence::{self, Loop};
use crate::model::spec::Spec;
use crate::model::{Problem, Result, battle, limits};
use serde_json::{Value, json};

/// An absent argument is `null`.
pub fn run_loop(
    gain: &Value,
    injection: &Value,
    turns: &Value,
    x0: &Value,
    delay: &Value,
    history: &Value,
) -> Result<Value> {
    let rule = read_loop(gain, injection)?;
    let turns = Place::named(turns, "turns").int(recurrence::TURNS)?;
    let x0 = Place::named(x0, "x0").int(recurrence::STATE)?;
    let delay = if delay.is_null() { 0 } else { Place::named(delay, "delay").int(recurrence::DELAY)? };
    let mut opening = match history {
        Value::Null => Vec::new(),
        given => Place::named(given, "history").ints(recurrence::STATE, (0, limits::HISTORY))?,
    };
    if opening.is_empty() {
        opening.push(x0);
    }
    let series = rule.run(&opening, delay as usize, turns as usize);
    match series.overflow_at {
        Some(turn) => Err(Problem::Overflow { turn }.at("turns")),
        None => Ok(json!(series.xs)),
    }
}

pub fn fixed_band(gain: &Value, injection: &Value) -> Result<Value> {
    Ok(json!(read_loop(gain, injection)?.fixed_band()))
}

fn read_loop(gain: &Value, injection: &Value) -> Result<Loop> {
    let term = |value, name| Place::named(value, name).int(recurrence::TERM);
    Ok(Loop { gain: term(gain, "gain")?, injection: term(injection, "injection")? })
}

pub fn run_spec(spec: &Value, actions: &Value) -> Result<Value> {
    let spec = Spec::read(spec)?;
    let script = if actions.is_null() { spec.script } else { Script::read(&Place::named(actions, "actions"))? };
    Ok(json!(battle::run(&spec.deck, &spec.params, spec.seed, &script)))
}

pub fn observe(spec: &Value, options: &Value) -> Result<Value> {
    Ok(json!(measure::observe(&Spec::read(spec)?, options)?.run()))
}

pub fn win_plane(spec: &Value, options: &Value) -> Result<Value> {
    Ok(json!(measure::win_plane(&Spec::read(spec)?, options)?.run()))
}

pub fn feedback(spec: &Value, config: &Value) -> Result<Value> {
    Ok(json!(undelayed::report(&Spec::read(spec)?, config)?))
}

pub fn delay(spec: &Value, config: &Value) -> Result<Value> {
    Ok(json!(delayed::report(&Spec::read(spec)?, config)?))
}

pub fn coupling_matrix(spec: &Value, config: &Value) -> Result<Value> {
    Ok(json!(coupling::plan(&Spec::read(spec)?, config)?.run()))
}

pub fn phase_scan(spec: &Value, config: &Value) -> Result<Value> {
    Ok(json!(scan::plan(&Spec::read(spec)?, config)?.run().report))
}

pub fn phase_scan_warn(spec: &Value, config: &Value) -> Result<Value> {
    Ok(phase_scan(spec, config)?["robustness"].take())
}

pub fn region_scan(spec: &Value, config: &Value) -> Result<Value> {
    Ok(json!(region::plan(&Spec::read(spec)?, config)?.run().report))
}

pub fn region_scan_warn(spec: &Value, config: &Value) -> Result<Value> {
    Ok(region_scan(spec, config)?["robustness"].take())
}

pub fn load_spec(bytes: &[u8]) -> Result<Value> {
    Ok(json!(file::load_spec(bytes)?))
}
