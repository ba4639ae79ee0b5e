//! Runs an author's engine in `python3` or `node`: one long-lived process a core, fed in batches.

mod hosts;
mod process;

pub(crate) use hosts::EngineHosts;

use crate::threads::Progress;
use crate::{Result, files};
use ashlab_engine::external::{Batch, BatchQueue, Engine, FaultKind, Reply};
use ashlab_engine::sweep::{Job, Tally};
use ashlab_schema::external;
use ashlab_text::{Lang, cli as text, say};
use clap::builder::TypedValueParser;
use process::{Event, Interpreter, Prints, Process};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// Python interrupts itself at a batch's timeout, to find the line. It gets this long to say so.
const GRACE: Duration = Duration::from_millis(1000);
/// Loading may take as long as one run, and at least this long.
const LEAST_LOAD_TIME: Duration = Duration::from_secs(30);

pub(crate) const TIMEOUT_HELP: &str = "How long one run of an engine may take before it counts as hung [default: 10]";

pub(crate) fn timeout_parser() -> impl TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=86_400)
}

struct Worker {
    /// Tells its events from those of a process that was ended before it.
    number: u64,
    process: Process,
    is_loaded: bool,
    /// What it runs, or will once it has loaded, and by when it must have answered or loaded.
    task: Option<(Batch, Instant)>,
}

impl Worker {
    fn begin(&mut self, batch: Batch) {
        let mut time = Duration::from_millis(batch.timeout_ms().into());
        if self.is_loaded {
            self.process.send(batch.timeout_ms(), &external::request(&batch));
        } else {
            time = time.max(LEAST_LOAD_TIME);
        }
        self.task = Some((batch, Instant::now() + time + GRACE));
    }
}

/// Its processes start when a job first needs them, and end when it is dropped.
pub(crate) struct EngineHost {
    pub engine: Engine,
    path: PathBuf,
    interpreter: &'static Interpreter,
    workers: Vec<Worker>,
    started: u64,
    sender: Sender<Event>,
    events: Receiver<Event>,
    prints: Prints,
}

impl EngineHost {
    /// Reads the file, and runs nothing yet.
    pub(crate) fn open(path: &Path, timeout_seconds: Option<u32>, lang: Lang) -> Result<EngineHost> {
        let interpreter = Interpreter::of(path).ok_or_else(|| say!(lang, text::NOT_ENGINE, path = path.display()))?;
        let source = fs::read(path).map_err(|error| files::io_message(lang, path, &error))?;
        // Only the file's name, since a download or a page may be passed on.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut engine = external::engine(&name, &source);
        if let Some(seconds) = timeout_seconds {
            engine = engine.with_timeout_ms(1000 * seconds);
        }
        let (sender, events) = mpsc::channel();
        Ok(EngineHost {
            engine,
            // Node reports a module by its real path.
            path: fs::canonicalize(path).ok().filter(|_| cfg!(unix)).unwrap_or_else(|| path.to_owned()),
            interpreter,
            workers: Vec::new(),
            started: 0,
            sender,
            events,
            prints: Prints::new(&name),
        })
    }

    /// Fetches the answers that a job lacks, and tallies it.
    pub(crate) fn run(&mut self, job: &Job, lang: Lang) -> Tally {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let mut queue = BatchQueue::new(job);
        let mut progress = Progress::new(lang);
        loop {
            self.dispatch(&mut queue, cores);
            if queue.is_finished() {
                break;
            }
            self.await_event(&mut queue);
            progress.show(queue.share().into(), 1000);
        }
        // After a fault, what is still running is of no use.
        self.workers.retain(|worker| worker.task.is_none());
        queue.tally()
    }

    fn dispatch(&mut self, queue: &mut BatchQueue, cores: usize) {
        while self.workers.iter().filter(|worker| worker.task.is_some()).count() < cores
            && let Some(batch) = queue.take()
        {
            match self.idle_worker() {
                Some(worker) => worker.begin(batch),
                None => queue.answer(batch, Reply::failed(FaultKind::NoInterpreter, self.interpreter.program)),
            }
        }
    }

    /// `None` if there is none, and the interpreter cannot be started.
    fn idle_worker(&mut self) -> Option<&mut Worker> {
        if self.workers.iter().all(|worker| worker.task.is_some()) {
            self.started += 1;
            let number = self.started;
            let process =
                Process::start(self.interpreter, &self.path, number, self.sender.clone(), &self.prints).ok()?;
            self.workers.push(Worker { number, process, is_loaded: false, task: None });
        }
        self.workers.iter_mut().find(|worker| worker.task.is_none())
    }

    /// Handles the next thing that a process sends, or else the first deadline.
    fn await_event(&mut self, queue: &mut BatchQueue) {
        let deadlines = self.workers.iter().enumerate().filter_map(|(at, worker)| Some((worker.task.as_ref()?.1, at)));
        let Some((deadline, late)) = deadlines.min() else { return };
        let left = deadline.saturating_duration_since(Instant::now());
        let Ok((number, sent)) = self.events.recv_timeout(left) else {
            return self.end_worker(late, FaultKind::Hung, queue);
        };
        let Some(at) = self.workers.iter().position(|worker| worker.number == number) else { return };
        let Some(text) = sent else { return self.end_worker(at, FaultKind::Exited, queue) };
        let worker = &mut self.workers[at];
        let Some((batch, _)) = worker.task.take() else { return };
        if text.is_empty() {
            worker.is_loaded = true;
            return worker.begin(batch);
        }
        let reply = external::read_reply(&text);
        // An engine that was cut off may have left its own state broken.
        if reply.failure.is_some() {
            self.workers.remove(at);
        }
        queue.answer(batch, reply);
    }

    fn end_worker(&mut self, at: usize, kind: FaultKind, queue: &mut BatchQueue) {
        let Worker { process, is_loaded, task, .. } = self.workers.remove(at);
        let status = process.end();
        let reply = match kind {
            FaultKind::Hung if !is_loaded => Reply::failed(FaultKind::LoadHung, ""),
            FaultKind::Hung => Reply::failed(kind, ""),
            _ => Reply::failed(if is_loaded { kind } else { FaultKind::Load }, &status),
        };
        if let Some((batch, _)) = task {
            queue.answer(batch, reply);
        }
    }
}
