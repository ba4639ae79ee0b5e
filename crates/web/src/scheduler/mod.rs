//! The page's one queue of work, for the main thread and for the workers.
//!
//! A [`Client`] says what it needs: a short task on the main thread, a job, or both. The clients are each lab, its
//! deferred drawing, the classroom, and the elements that wait to start.
//! [`ashlab_session::schedule`] has the priorities.

mod engine_pool;
mod engine_worker;
mod pool;
mod protocol;
mod run;
mod starts;

pub use ashlab_session::schedule::Priority;
pub(crate) use engine_pool::{engine_at, is_python, stop_unneeded_downloads};
pub(crate) use engine_worker::Phase;
pub use protocol::run_chunk;
pub(crate) use run::Progress;

use ashlab_engine::PLAYS_GAMES;
use ashlab_engine::sweep::{Job, Tally};
use ashlab_session::schedule::{Waiting, decide};
use gloo_timers::callback::Timeout;
use js_sys::Date;
use run::Run;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

/// How often to look again while clients wait, since the reader may have paused or scrolled.
const TICK_MS: u32 = 50;

/// The scheduler holds a client weakly, so dropping one cancels its work.
pub trait Client {
    /// The arguments are for [`Priority::of_lab`].
    fn priority(&self, had_last_input: bool, quiet_ms: f64) -> Priority;

    /// Whether it has work for the main thread. A client with neither a task nor a job leaves the queue.
    fn has_task(&self) -> bool;

    /// False to keep a task in the queue without running it yet.
    fn is_ready(&self) -> bool {
        true
    }

    /// Must return soon: input waits for it.
    fn run_task(self: Rc<Self>);

    /// Takes the result of the job that it gave to [`set_job`].
    fn deliver(self: Rc<Self>, _job: Job, _tally: Tally) {}

    fn show_progress(&self, _progress: Progress) {}
}

#[derive(Clone)]
struct Entry {
    client: Weak<dyn Client>,
    run: Option<Rc<Run>>,
}

impl Entry {
    fn is_of(&self, client: &dyn Client) -> bool {
        std::ptr::addr_eq(self.client.as_ptr(), client)
    }
}

#[derive(Default)]
struct Scheduler {
    /// A client goes to the back when it runs a task or sets a new job.
    queue: Vec<Entry>,
    last_input: Option<Weak<dyn Client>>,
    last_input_at: f64,
    /// The next tick, and its delay.
    timer: Option<(Timeout, u32)>,
}

thread_local! {
    /// Never borrowed while a client runs, since a client may call back.
    static SCHEDULER: RefCell<Scheduler> = RefCell::default();
}

impl Scheduler {
    /// Adds the client if it is not in the queue.
    fn move_to_back(&mut self, client: &Rc<dyn Client>) -> &mut Entry {
        let run = self.queue.extract_if(.., |entry| entry.is_of(&**client)).next().and_then(|entry| entry.run);
        let back = self.queue.len();
        self.queue.push(Entry { client: Rc::downgrade(client), run });
        &mut self.queue[back]
    }
}

/// A copy of the queue, to go through while clients run.
fn entries() -> Vec<Entry> {
    SCHEDULER.with_borrow(|scheduler| scheduler.queue.clone())
}

fn run_of(client: &dyn Client) -> Option<Rc<Run>> {
    entries().into_iter().find(|entry| entry.is_of(client))?.run
}

/// Newest first.
fn live_runs() -> Vec<Rc<Run>> {
    let live = entries().into_iter().rev().filter(|entry| entry.client.strong_count() > 0);
    live.filter_map(|entry| entry.run).collect()
}

/// The runs that may use the workers, newest first.
fn active_runs() -> Vec<Rc<Run>> {
    live_runs().into_iter().filter(|run| !run.is_paused()).collect()
}

fn dispatch() {
    if PLAYS_GAMES {
        pool::dispatch();
        engine_pool::dispatch();
    }
}

fn had_last_input(client: &dyn Client) -> bool {
    SCHEDULER.with_borrow(|scheduler| {
        scheduler.last_input.as_ref().is_some_and(|last| std::ptr::addr_eq(last.as_ptr(), client))
    })
}

/// The time since the reader's last input to any lab.
pub(crate) fn quiet_ms() -> f64 {
    SCHEDULER.with_borrow(|scheduler| (Date::now() - scheduler.last_input_at).abs())
}

/// Pauses every other client's job.
pub(crate) fn note_input(client: Rc<dyn Client>) {
    SCHEDULER.with_borrow_mut(|scheduler| {
        scheduler.last_input = Some(Rc::downgrade(&client));
        scheduler.last_input_at = Date::now();
        let others = scheduler.queue.iter().filter(|entry| !entry.is_of(&*client));
        others.filter_map(|entry| entry.run.as_ref()).for_each(|run| run.set_paused(true));
    });
}

/// Call when a client has a task. It is considered at the next tick, which leaves time to paint.
pub(crate) fn enqueue(client: Rc<dyn Client>) {
    SCHEDULER.with_borrow_mut(|scheduler| {
        if !scheduler.queue.iter().any(|entry| entry.is_of(&*client)) {
            scheduler.move_to_back(&client);
        }
    });
    wake_within(TICK_MS);
}

/// Call when a client has a task that should not wait for the next tick. Its priority still applies.
pub fn enqueue_now(client: Rc<dyn Client>) {
    enqueue(client);
    wake_now();
}

/// Says which job a client needs now. The same job goes on running, and any other is cancelled.
pub fn set_job(client: Rc<dyn Client>, job: Option<&Job>) {
    let Some(job) = job else { return cancel_job(&*client) };
    let run = run_of(&*client).filter(|run| run.job == *job).unwrap_or_else(|| {
        let run = Rc::new(Run::new(job));
        SCHEDULER.with_borrow_mut(|scheduler| scheduler.move_to_back(&client).run = Some(run.clone()));
        pool::grow_for(job);
        run
    });
    // No other client can take priority, so it need not wait for a tick.
    let is_alone = entries().iter().all(|entry| entry.is_of(&*client) || entry.run.is_none());
    if is_alone || had_last_input(&*client) {
        run.set_paused(false);
        dispatch();
    }
    let needs_main_thread = run.is_finished() || !run.is_paused() && !pool::has_worker();
    wake_within(if needs_main_thread { 0 } else { TICK_MS });
}

/// A chunk that a worker already has runs to its end, and its result is dropped.
pub fn cancel_job(client: &dyn Client) {
    SCHEDULER.with_borrow_mut(|scheduler| {
        scheduler.queue.iter_mut().filter(|entry| entry.is_of(client)).for_each(|entry| entry.run = None);
    });
}

/// `None` if the client has no job.
pub(crate) fn progress_of(client: &dyn Client) -> Option<Progress> {
    run_of(client).map(|run| run.progress())
}

/// Gives a run's client its progress, or its result.
fn report(run: &Rc<Run>) {
    let entry = entries().into_iter().find(|entry| entry.run.as_ref().is_some_and(|own| Rc::ptr_eq(own, run)));
    let Some(client) = entry.and_then(|entry| entry.client.upgrade()) else { return };
    if run.is_finished() {
        cancel_job(&*client);
        client.deliver(run.job.clone(), run.take_tally());
    } else {
        client.show_progress(run.progress());
    }
}

fn wake_now() {
    wake_within(0);
}

fn wake_within(delay_ms: u32) {
    SCHEDULER.with_borrow_mut(|scheduler| {
        if scheduler.timer.as_ref().is_none_or(|(_, pending_ms)| *pending_ms > delay_ms) {
            scheduler.timer = Some((Timeout::new(delay_ms, tick), delay_ms));
        }
    });
}

/// Drops the clients that need nothing, and gives the others in order.
fn waiting_clients() -> Vec<Rc<dyn Client>> {
    let mut queue = entries();
    queue.retain(|entry| entry.client.upgrade().is_some_and(|client| entry.run.is_some() || client.has_task()));
    let clients = queue.iter().filter_map(|entry| entry.client.upgrade()).collect();
    SCHEDULER.with_borrow_mut(|scheduler| scheduler.queue = queue);
    clients
}

fn tick() {
    SCHEDULER.with_borrow_mut(|scheduler| scheduler.timer = None);
    let clients = waiting_clients();
    if clients.is_empty() {
        return;
    }
    wake_within(TICK_MS);
    // A job with no runs is finished from the start. It only gives the page a chance to handle input.
    if let Some(run) = entries().into_iter().filter_map(|entry| entry.run).find(|run| run.is_finished()) {
        wake_now();
        return report(&run);
    }

    let quiet_ms = quiet_ms();
    let describe = |client: &Rc<dyn Client>| Waiting {
        priority: client.priority(had_last_input(&**client), quiet_ms),
        has_task: client.has_task() && client.is_ready(),
    };
    let decision = decide(&clients.iter().map(describe).collect::<Vec<_>>(), quiet_ms);
    for (client, may_run) in clients.iter().zip(decision.may_run_job) {
        let Some(run) = run_of(&**client) else { continue };
        run.set_paused(!may_run);
        // One unit of a job can take long, and Cancel must show before it ends.
        if may_run {
            client.show_progress(run.progress());
        }
    }
    dispatch();
    if pool::run_on_main_thread() {
        wake_now();
    }
    if let Some(client) = decision.task.map(|at| &clients[at]).filter(|client| client.has_task()) {
        SCHEDULER.with_borrow_mut(|scheduler| _ = scheduler.move_to_back(client));
        client.clone().run_task();
        wake_now();
    }
}
