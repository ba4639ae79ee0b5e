//! What the page and a worker send each other. The loader's worker script passes a message to [`run_chunk`].
//!
//! A worker is sent a job with its first chunk, and keeps it. It answers with the counters that are not zero, each
//! after its position: a chunk of a large grid touches few of them. A chunk that is a search runs for a while, and is
//! sent to the same worker until it is finished. Till then the answer is one number, its progress.

use ashlab_engine::PLAYS_GAMES;
use ashlab_engine::sweep::{Job, Slicer, Tally};
use js_sys::{Array, BigUint64Array, Uint8Array};
use std::cell::RefCell;
use std::ops::Range;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent};

/// Roughly 50 ms, which is how long a cancelled search may run on.
const SEARCH_SLICE: u64 = 20_000_000;

pub(crate) enum Reply {
    Ready,
    Counted(Counts),
    /// In per mille.
    Paused(u32),
    Failed,
}

pub(crate) struct Counts(Vec<u64>);

impl Counts {
    pub(crate) fn add_to(&self, tally: &mut Tally) {
        for &[position, count] in self.0.as_chunks().0 {
            if let Some(total) = tally.0.get_mut(position as usize) {
                // A negative sum is in two's complement.
                *total = total.wrapping_add(count);
            }
        }
    }
}

pub(crate) fn describe(job: &Job) -> JsValue {
    Uint8Array::from(postcard::to_allocvec(job).unwrap_or_default().as_slice()).into()
}

/// `description` is `None` for a worker that has the job already.
pub(crate) fn message(description: Option<&JsValue>, chunk: &Range<u64>) -> JsValue {
    let description = description.cloned().unwrap_or_default();
    Array::of3(&description, &(chunk.start as f64).into(), &(chunk.end as f64).into()).into()
}

/// A worker sends `true` when it is ready, and then the counts of each chunk. Anything else is a failure.
pub(crate) fn read_reply(event: &Event) -> Reply {
    let data = event.dyn_ref().map(MessageEvent::data).unwrap_or_default();
    match data.dyn_ref::<BigUint64Array>() {
        Some(counts) if counts.length() == 1 => Reply::Paused(counts.get_index(0) as u32),
        Some(counts) => Reply::Counted(Counts(counts.to_vec())),
        None if data == true => Reply::Ready,
        None => Reply::Failed,
    }
}

/// The worker's side.
#[wasm_bindgen(js_name = _runChunk)]
pub fn run_chunk(description: Option<Vec<u8>>, start: f64, end: f64) -> Option<Vec<u64>> {
    thread_local! {
        static JOB: RefCell<Option<(Job, Slicer)>> = const { RefCell::new(None) };
    }
    if !PLAYS_GAMES {
        return None;
    }
    JOB.with_borrow_mut(|job| {
        if let Some(description) = description {
            *job = postcard::from_bytes(&description).ok().map(|job| (job, Slicer::default()));
        }
        let (job, slicer) = job.as_mut()?;
        let mut tally = job.empty_tally();
        if let Some(progress) = slicer.run(job, start as u64..end as u64, SEARCH_SLICE, &mut tally) {
            return Some(vec![progress.into()]);
        }
        let counted = (0..).zip(tally.0).filter(|&(_, count)| count != 0);
        Some(counted.flat_map(|(position, count)| [position, count]).collect())
    })
}
