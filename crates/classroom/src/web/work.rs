//! Does the classroom's long work in slices between frames, and sends its heavy jobs to the workers.

use super::Room;
use ashlab_web::runner::Run;
use ashlab_web::watch::weakly;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::task::Poll;

const SLICE_MS: f64 = 8.0;
const DRAW_EVERY_MS: f64 = 250.0;

#[derive(Default)]
pub struct Work {
    timer: RefCell<Option<Timeout>>,
    run: RefCell<Option<Rc<Run>>>,
    drawn_at: Cell<f64>,
    is_undrawn: Cell<bool>,
}

impl Room {
    pub(super) fn wake(self: &Rc<Self>) {
        self.work.timer.borrow_mut().get_or_insert_with(|| Timeout::new(0, weakly(self, Room::slice)));
    }

    /// For changes that come in floods, such as a class's files.
    pub(super) fn draw_soon(self: &Rc<Self>) {
        self.work.is_undrawn.set(true);
        self.wake();
    }

    fn slice(self: &Rc<Self>) {
        let (work, began) = (&self.work, Date::now());
        work.timer.take();
        let left = loop {
            let state = self.model.borrow_mut().work();
            work.is_undrawn.set(work.is_undrawn.get() || state == Poll::Ready(true));
            if state != Poll::Ready(true) || (Date::now() - began).abs() >= SLICE_MS {
                break state;
            }
        };
        match left {
            Poll::Pending => self.run_pending_job(),
            Poll::Ready(true) => self.wake(),
            Poll::Ready(false) => drop(work.run.take()),
        }
        let is_due = left == Poll::Ready(false) || (began - work.drawn_at.get()).abs() >= DRAW_EVERY_MS;
        if is_due && work.is_undrawn.take() {
            self.draw();
            work.drawn_at.set(Date::now());
        }
    }

    /// Dropping a run cancels it. One that still does the right job goes on.
    fn run_pending_job(self: &Rc<Self>) {
        let Some(job) = self.model.borrow().replayer.pending_job().cloned() else { return };
        if self.work.run.borrow().as_ref().is_none_or(|run| run.job != job) {
            let run = Run::start(&job, Box::new(weakly(self, Room::on_progress)));
            self.work.run.replace(Some(run.clone()));
            run.set_paused(false);
        }
    }

    fn on_progress(self: &Rc<Self>) {
        let Some(run) = self.work.run.borrow().clone() else { return };
        if let Some(tally) = run.take_result() {
            self.work.run.take();
            self.model.borrow_mut().replayer.deliver(run.job.clone(), tally);
            self.wake();
        }
    }
}
