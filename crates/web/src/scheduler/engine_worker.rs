//! One worker that runs an author's engine. `www/engine/worker.js` is the other end.

use super::run::Run;
use ashlab_engine::external::{Batch, FaultKind, Reply};
use ashlab_schema::external;
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use js_sys::Array;
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, Event, MessageEvent, Worker};

/// With a second batch in hand, a worker does not wait while the page reads its last reply.
const MAX_BATCHES: usize = 2;
/// For the engine's own file. Downloading and starting Python take as long as they take.
const IMPORT_TIMEOUT_MS: u32 = 15_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    /// Python's files, and the share of them that has arrived.
    Downloading(f64),
    StartingPython,
    /// The engine's own file is being loaded.
    Importing,
    Ready,
}

pub(crate) enum Message {
    Entered(Phase),
    Replied(Reply),
    /// The worker is of no more use.
    Failed(Reply),
}

impl Message {
    fn failed(kind: FaultKind, message: &str) -> Message {
        Message::Failed(Reply::failed(kind, message))
    }

    /// `None` for anything that the engine's own code posted.
    fn read(event: &Event) -> Option<Message> {
        let data: Array = event.dyn_ref::<MessageEvent>()?.data().dyn_into().ok()?;
        let detail = data.get(1);
        let text = || detail.as_string().unwrap_or_default();
        Some(match data.get(0).as_string()?.as_str() {
            "downloading" => Message::Entered(Phase::Downloading(detail.as_f64()?)),
            "downloaded" => Message::Entered(Phase::StartingPython),
            "importing" => Message::Entered(Phase::Importing),
            "ready" => Message::Entered(Phase::Ready),
            "reply" => Message::Replied(external::read_reply(&text())),
            "unavailable" => Message::failed(FaultKind::NoPython, &text()),
            "exited" => Message::failed(FaultKind::Exited, &text()),
            _ => return None,
        })
    }
}

/// Dropping it terminates the worker, which is the only way to stop an engine that hangs.
pub(crate) struct EngineWorker {
    pub id: u32,
    pub phase: Phase,
    /// Oldest first. A cancelled run is kept until its batch is answered, since the answer fills the cache.
    sent: VecDeque<(Rc<Run>, Batch)>,
    worker: Worker,
    listener: fn(u32, Message),
    watchdog: Option<Timeout>,
    _listeners: [EventListener; 2],
}

impl EngineWorker {
    pub(crate) fn new(worker: Worker, id: u32, phase: Phase, listener: fn(u32, Message)) -> EngineWorker {
        let on_message = EventListener::new(&worker, "message", move |event| {
            if let Some(message) = Message::read(event) {
                listener(id, message);
            }
        });
        let options = EventListenerOptions::enable_prevent_default();
        let on_error = EventListener::new_with_options(&worker, "error", options, move |event| {
            event.prevent_default();
            // A worker that could not start gives a plain event, and one whose code threw gives the message.
            let thrown = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
            let kind = if thrown.is_some() { FaultKind::Exited } else { FaultKind::NoWorker };
            listener(id, Message::failed(kind, &thrown.unwrap_or_default()));
        });
        let _listeners = [on_message, on_error];
        EngineWorker { id, phase, sent: VecDeque::new(), worker, listener, watchdog: None, _listeners }
    }

    pub(crate) fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.watchdog = None;
        if phase == Phase::Importing {
            self.watch(IMPORT_TIMEOUT_MS, FaultKind::LoadHung);
        }
    }

    fn watch(&mut self, timeout_ms: u32, kind: FaultKind) {
        let listener = self.listener;
        let id = self.id;
        self.watchdog = Some(Timeout::new(timeout_ms, move || listener(id, Message::failed(kind, ""))));
    }

    /// The clock runs only for the batch that the worker is on.
    fn watch_oldest(&mut self) {
        match self.sent.front() {
            Some((_, batch)) => self.watch(batch.timeout_ms(), FaultKind::Hung),
            None => self.watchdog = None,
        }
    }

    /// How many batches it has, if it can take another.
    pub(crate) fn load(&self) -> Option<usize> {
        Some(self.sent.len()).filter(|&count| self.phase == Phase::Ready && count < MAX_BATCHES)
    }

    pub(crate) fn send(&mut self, run: Rc<Run>, batch: Batch) {
        let _ = self.worker.post_message(&external::request(&batch).into());
        self.sent.push_back((run, batch));
        if self.sent.len() == 1 {
            self.watch_oldest();
        }
    }

    /// The batch that the next reply answers.
    pub(crate) fn take_oldest(&mut self) -> Option<(Rc<Run>, Batch)> {
        let oldest = self.sent.pop_front();
        self.watch_oldest();
        oldest
    }
}

impl Drop for EngineWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
