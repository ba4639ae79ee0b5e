//! The functions that `ashlab.js` exports. `docs/reference/api.md` describes them.

use crate::api::{self, Analysis};
use ashlab_schema::error::{Expected, excerpt};
use ashlab_schema::{Error, Problem, Result, external, limits};
use ashlab_text::{Lang, errors};
use ashlab_web::values::{read_bytes, to_js, wrong_type};
use js_sys::{Array, Function, JSON, Object, Reflect};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
// Naming the crate links in its exports, which the loader calls.
use ashlab_classroom as _;

type Returned = std::result::Result<JsValue, JsValue>;

#[wasm_bindgen(start)]
fn _start() {
    // Without the hook, a panic shows in the console only as `unreachable`.
    console_error_panic_hook::set_once();
    ashlab_workshop::install();
}

/// The wasm's memory never shrinks, so a list of seeds that is too long is refused before it is copied in.
fn refuse_long_lists(options: &JsValue) -> Result<()> {
    for key in ["seeds", "seedPool"] {
        let list = Reflect::get(options, &key.into()).ok().and_then(|value| value.dyn_into::<Array>().ok());
        if let Some(length) = list.map(|list| list.length() as usize).filter(|&length| length > limits::SEEDS) {
            return Err(Problem::WrongLength { length, min: 1, max: limits::SEEDS }.at(key));
        }
    }
    Ok(())
}

/// JSON would write NaN as `null` and drop a function, and either would read as a value that was left out.
/// As text, each is refused by its path wherever a number belongs.
fn keep_non_numbers(_key: JsValue, value: JsValue) -> JsValue {
    match value.as_f64() {
        Some(number) if number.is_nan() => "NaN".into(),
        Some(f64::INFINITY) => "Infinity".into(),
        Some(f64::NEG_INFINITY) => "-Infinity".into(),
        None if value.is_function() || value.is_symbol() => value.js_typeof(),
        _ => value,
    }
}

/// Going through JSON text lets the engine's own guards catch cycles, BigInts and throwing getters.
fn to_json_text(value: &JsValue, name: &str) -> Result<String> {
    refuse_long_lists(value)?;
    let replacer = Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(keep_non_numbers);
    let text = JSON::stringify_with_replacer(value, replacer.as_ref()).ok().and_then(|text| text.as_string());
    text.ok_or_else(|| wrong_type(Expected::PlainData, value, name))
}

fn read(value: &JsValue, name: &str) -> Result<Value> {
    if value.is_undefined() { Ok(Value::Null) } else { ashlab_schema::json::parse(&to_json_text(value, name)?, name) }
}

#[wasm_bindgen(module = "/www/engine/runner.mjs")]
extern "C" {
    #[wasm_bindgen(js_name = runBatch, catch)]
    fn run_batch(run_spec: &Function, request: &str, url: &str) -> std::result::Result<String, JsValue>;
}

/// The function in `{ engine }`. Any other last argument is refused, since passing over it would answer for our rules.
fn read_engine(last: &JsValue) -> Result<Option<Function>> {
    if last.is_undefined() || last.is_null() {
        return Ok(None);
    }
    let options = last.dyn_ref::<Object>().filter(|_| !last.is_function());
    let options = options.ok_or_else(|| wrong_type(Expected::Object, last, external::KEY))?;
    let keys: Vec<String> = Object::keys(options).iter().filter_map(|key| key.as_string()).collect();
    if let Some(other) = keys.iter().find(|key| *key != external::KEY) {
        return Err(Problem::UnknownKey { nearest: external::KEY.to_owned() }.at(&excerpt(other)));
    }
    let engine = |_| {
        let given = Reflect::get(options, &external::KEY.into()).unwrap_or_default();
        given.dyn_into().map_err(|given| wrong_type(Expected::Function, &given, external::KEY))
    };
    keys.first().map(engine).transpose()
}

fn analyse(analysis: &Analysis, spec: &JsValue, (config, name): (&JsValue, &str), last: &JsValue) -> Result<Value> {
    if Reflect::get(config, &external::KEY.into()).is_ok_and(|misplaced| misplaced.is_function()) {
        return Err(Problem::MisplacedEngine.at(&format!("{name}.{}", external::KEY)));
    }
    let Some(engine) = read_engine(last)? else { return analysis.run(&read(spec, "spec")?, &read(config, name)?) };
    let engine_name = engine.name().as_string().filter(|name| !name.is_empty()).unwrap_or_else(|| "run_spec".into());
    let run = |request: &str| run_batch(&engine, request, "").unwrap_or_default();
    analysis.run_on_engine(&engine_name, &to_json_text(spec, "spec")?, read(config, name)?, run)
}

fn to_exception(error: &Error) -> JsValue {
    let exception = js_sys::Error::new(&errors::message(Lang::En, error, None));
    Object::assign(&exception, to_js(&json!(error)).unchecked_ref());
    exception.set_name("AshlabError");
    exception.into()
}

fn finish(result: Result<Value>) -> Returned {
    result.map(|value| to_js(&value)).map_err(|error| to_exception(&error))
}

/// Exports functions of `api` whose arguments are all JSON.
macro_rules! export {
    ($($name:ident($($argument:ident),*);)*) => {$(
        #[wasm_bindgen]
        pub fn $name($($argument: &JsValue),*) -> Returned {
            let call = || api::$name($(&read($argument, stringify!($argument))?),*);
            finish(call())
        }
    )*};
}

export! {
    run_loop(gain, injection, turns, x0, delay, history);
    fixed_band(gain, injection);
    run_spec(spec, actions);
    run_formula(spec);
    observe(spec, options);
    win_plane(spec, options);
    feedback(spec, config);
    delay(spec, config);
    stability_map(spec, config);
    deck_report(spec, options);
    campaign(spec, config);
}

/// Exports analyses of `api` that take `{ engine }` as a last argument.
macro_rules! export_analyses {
    ($($name:ident($config:ident) = $analysis:ident;)*) => {$(
        #[wasm_bindgen]
        pub fn $name(spec: &JsValue, $config: &JsValue, last: &JsValue) -> Returned {
            finish(analyse(&api::$analysis, spec, ($config, stringify!($config)), last))
        }
    )*};
}

export_analyses! {
    coupling_matrix(config) = COUPLING_MATRIX;
    phase_scan(config) = PHASE_SCAN;
    phase_scan_warn(config) = PHASE_SCAN_WARN;
    region_scan(config) = REGION_SCAN;
    region_scan_warn(config) = REGION_SCAN_WARN;
    critical_point(config) = CRITICAL_POINT;
    synergy_matrix(config) = SYNERGY_MATRIX;
    goal_seek(options) = GOAL_SEEK;
}

#[wasm_bindgen]
pub fn load_spec(bytes: &JsValue) -> Returned {
    finish(read_bytes(bytes).and_then(|bytes| api::load_spec(&bytes)))
}

#[wasm_bindgen]
pub fn load_config(bytes: &JsValue) -> Returned {
    finish(read_bytes(bytes).and_then(|bytes| api::load_config(&bytes)))
}

#[wasm_bindgen]
pub fn import_deck(spec: &JsValue, bytes: &JsValue, columns: &JsValue) -> Returned {
    finish(
        read(spec, "spec").and_then(|spec| api::import_columns(&spec, &read_bytes(bytes)?, &read(columns, "columns")?)),
    )
}
