//! Runs a job on every core, and shows progress once it has taken a moment.

use crate::engine::EngineHost;
use ashlab_engine::sweep::{Job, Tally};
use ashlab_session::Session;
use ashlab_text::{Lang, shell};
use std::io::{IsTerminal, Write, stderr};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

const CHUNK_WORK: u64 = 5_000_000;
const PROGRESS_DELAY: Duration = Duration::from_millis(300);
/// Each thread holds a whole tally, and together they hold at most this many counters.
const MAX_COUNTERS: usize = 32_000_000;
/// A search can take a lot of memory.
const MAX_SEARCHES: usize = 8;

/// Computes the session's settings to the end. `host` runs its engine, if it has an author's.
pub(crate) fn finish(
    session: &mut Session,
    mut host: Option<&mut EngineHost>,
    lang: Lang,
) -> ashlab_schema::Result<()> {
    session.update();
    while let Some(job) = session.pending_job().filter(|_| session.conflict.is_none()) {
        let tally = match &mut host {
            Some(host) if job.engine().is_some() => host.run(job, lang),
            _ => run(job, lang),
        };
        session.deliver(job.clone(), tally);
    }
    session.conflict.take().map_or(Ok(()), Err)
}

fn run(job: &Job, lang: Lang) -> Tally {
    let cores = thread::available_parallelism().map_or(1, usize::from).min(MAX_COUNTERS / job.counters().max(1)).max(1);
    let cores = if job.searches() { cores.min(MAX_SEARCHES) } else { cores };
    let next = Mutex::new(0);
    let total = Mutex::new(job.empty_tally());
    let (finished, finishes) = mpsc::channel();
    let take = || {
        let mut next = next.lock().ok()?;
        let chunk = job.chunk(*next, CHUNK_WORK);
        *next = chunk.end;
        (!chunk.is_empty()).then_some(chunk)
    };
    thread::scope(|scope| {
        for finished in vec![finished; cores] {
            let take = &take;
            let total = &total;
            scope.spawn(move || {
                let mut tally = job.empty_tally();
                while let Some(chunk) = take() {
                    job.run(chunk.clone(), &mut tally);
                    let _ = finished.send(chunk.end - chunk.start);
                }
                total.lock().map(|mut total| total.merge(&tally)).ok()
            });
        }
        let mut progress = Progress::new(lang);
        let mut done = 0;
        for count in finishes {
            done += count;
            progress.show(done, job.units());
        }
    });
    total.into_inner().unwrap_or_default()
}

/// A terminal's line is rewritten. A log gets a line for every 20%.
pub(crate) struct Progress {
    lang: Lang,
    start: Instant,
    shown: Option<u64>,
}

impl Progress {
    pub(crate) fn new(lang: Lang) -> Progress {
        Progress { lang, start: Instant::now(), shown: None }
    }

    pub(crate) fn show(&mut self, done: u64, total: u64) {
        let (stride, end) = if stderr().is_terminal() { (1, "\r") } else { (20, "\n") };
        let percent = 100 * done / total / stride * stride;
        if done > 0 && self.start.elapsed() > PROGRESS_DELAY && self.shown.replace(percent) != Some(percent) {
            let end = if percent == 100 { "\n" } else { end };
            let _ = write!(stderr(), "{} {percent}%{end}", shell::WORKING.get(self.lang));
        }
    }
}
