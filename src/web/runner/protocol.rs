//! What the page and a worker send each other. The loader's worker script passes a message to [`run_chunk`].

use ashlab_engine::sweep::{Job, Tally};
use js_sys::{Array, BigUint64Array, Uint8Array};
use std::ops::Range;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent};

pub enum Reply {
    Ready,
    Tally(Tally),
    Failed,
}

pub fn describe(job: &Job) -> JsValue {
    Uint8Array::from(postcard::to_allocvec(job).unwrap_or_default().as_slice()).into()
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
pub fn run_chunk(description: &[u8], start: f64, end: f64) -> Option<Vec<u64>> {
    let job: Job = postcard::from_bytes(description).ok()?;
    let mut tally = job.empty_tally();
    job.run(start as u64..end as u64, &mut tally);
    Some(tally.0)
}
