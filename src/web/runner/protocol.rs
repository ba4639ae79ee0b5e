//! What the page and a worker send each other. The loader's worker script passes a message to [`run_chunk`].

use crate::input::overrides::Inputs;
use crate::lab::{Lab, Request};
use crate::schema::json;
use crate::sweep::Tally;
use js_sys::{Array, BigUint64Array};
use serde_json::Value;
use std::ops::Range;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent};

pub enum Reply {
    Ready,
    Tally(Tally),
    Failed,
}

/// What a worker needs to plan the same job.
pub fn describe(lab: &Lab, request: &Request) -> JsValue {
    let mut parts = vec![lab.id.into()];
    for docs in [&request.docs].into_iter().chain(&request.pinned) {
        parts.extend([docs.spec.clone(), docs.config.clone()]);
    }
    Value::Array(parts).to_string().into()
}

pub fn message(description: &JsValue, chunk: &Range<u64>) -> JsValue {
    Array::of3(description, &(chunk.start as f64).into(), &(chunk.end as f64).into()).into()
}

/// A worker sends `true` when it is ready, and then a tally for each chunk. Anything else is a failure.
pub fn read_reply(event: &Event) -> Reply {
    let data = event.dyn_ref().map(MessageEvent::data).unwrap_or_default();
    match data.dyn_ref::<BigUint64Array>() {
        Some(counters) => Reply::Tally(Tally(counters.to_vec())),
        None if data == true => Reply::Ready,
        None => Reply::Failed,
    }
}

/// The worker's side.
#[wasm_bindgen(js_name = _runChunk)]
pub fn run_chunk(request: &str, start: f64, end: f64) -> Option<Vec<u64>> {
    let mut parts = json::parse(request, "").ok()?;
    let mut docs = |at: usize| Some(Inputs { spec: parts.get_mut(at)?.take(), config: parts.get_mut(at + 1)?.take() });
    let request = Request { docs: docs(1)?, pinned: docs(3) };
    let job = Lab::find(parts[0].as_str()?)?.plan_request(&request).ok()?.job;
    let mut tally = job.empty_tally();
    job.run(start as u64..end as u64, &mut tally);
    Some(tally.0)
}
