//! A lab as a client of the scheduler, and the catching up that printing needs.

use super::{Scope, scopes};
use crate::browser::window;
use crate::scheduler::{self, Client, Priority, Progress};
use ashlab_engine::sweep::{Job, Tally};
use ashlab_session::Session;
use ashlab_session::command::Command;
use ashlab_session::schedule::runs_before_printing;
use gloo_events::EventListener;
use js_sys::Date;
use std::cell::OnceCell;
use std::rc::Rc;

/// Printing starts no more jobs after this long.
const PRINT_MS: f64 = 5000.0;
/// Drawing a pending map more often would take time from the engine. A quicker job leaves the last result on show.
const SKETCH_SECONDS: f64 = 0.25;

thread_local! {
    static PRINT_LISTENERS: OnceCell<[EventListener; 2]> = const { OnceCell::new() };
}

impl Client for Scope {
    fn priority(&self, had_last_input: bool, quiet_ms: f64) -> Priority {
        Priority::of_lab(had_last_input, quiet_ms, || self.is_in_sight())
    }

    fn has_task(&self) -> bool {
        self.read(|lab| lab.is_behind()) == Some(true)
    }

    fn run_task(self: Rc<Self>) {
        self.send(Command::Compute);
    }

    fn deliver(self: Rc<Self>, job: Job, tally: Tally) {
        self.send(Command::Deliver(job, tally));
    }

    fn show_progress(&self, progress: Progress) {
        if self.is_sketch_due(progress) {
            self.sketched.set(Some(progress));
            self.views().iter().for_each(|view| view.draw_sketch());
        }
        self.views().iter().for_each(|view| view.show_progress(progress));
    }
}

impl Scope {
    fn is_sketch_due(&self, now: Progress) -> bool {
        let last = self.sketched.get().filter(|last| last.seconds <= now.seconds);
        let has_news = now.share > last.map_or(0.0, |last| last.share);
        let has_waited = now.seconds - last.map_or(0.0, |last| last.seconds) >= SKETCH_SECONDS;
        let is_due = |session: &Session| {
            // With nothing on show, the first whole cell should not wait.
            let is_blank = session.current().is_none() && (last.is_none() || now.seconds < SKETCH_SECONDS);
            !session.settings.runs_in_process() && has_news && (has_waited || is_blank)
        };
        self.read(|lab| is_due(&lab.session)) == Some(true)
    }

    /// Call after each change to the lab.
    pub(super) fn run_pending_job(self: &Rc<Self>) {
        self.sketched.take();
        self.read(|lab| scheduler::set_job(self.clone(), lab.session.pending_job().filter(|_| !lab.is_behind())));
    }
}

/// Call when a lab starts.
pub(crate) fn watch_printing() {
    let listen = |name, action: fn()| EventListener::new(&window(), name, move |_| action());
    PRINT_LISTENERS.with(|listeners| {
        listeners.get_or_init(|| [listen("ashlab-print", catch_up_all), listen("ashlab-paper", finish_all)]);
    });
}

/// Printing shows every lab, so all of them must be up to date.
fn catch_up_all() {
    scopes().into_iter().filter(|scope| scope.has_task()).for_each(Scope::run_task);
    scopes().iter().for_each(Scope::draw_the_rest);
}

fn finish_all() {
    catch_up_all();
    let deadline = Date::now() + PRINT_MS;
    let is_short = |job: &&Job| runs_before_printing(job) && Date::now() < deadline;
    for scope in scopes() {
        while let Some(job) = scope.read(|lab| lab.session.pending_job().filter(is_short).cloned()).flatten() {
            let tally = job.run_all();
            scope.send(Command::Deliver(job, tally));
        }
    }
}
