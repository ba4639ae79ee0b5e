//! The classroom as a client of the scheduler: reading files, grading, and checking lessons.

use super::ClassroomElement;
use crate::action::Action;
use crate::{MAX_FILE_BYTES, Screen};
use ashlab_engine::sweep::{Job, Tally};
use ashlab_schema::{Problem, Result};
use ashlab_web::scheduler::{self, Client, Priority};
use js_sys::{Date, Uint8Array};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::Poll;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::File;

/// The length of one task.
const TASK_MS: f64 = 8.0;
/// Starting a read takes about a millisecond, and so does handling its result.
const READS_PER_TASK: usize = 2;
const DRAW_EVERY_MS: f64 = 250.0;

#[derive(Default)]
pub(crate) struct Work {
    /// Whether the model may have something to do.
    is_due: Cell<bool>,
    unread_files: RefCell<VecDeque<File>>,
    drawn_at: Cell<f64>,
    needs_draw: Cell<bool>,
}

impl Client for ClassroomElement {
    /// Never above the lab beside it, which a long search would otherwise hold up.
    fn priority(&self, _had_last_input: bool, _quiet_ms: f64) -> Priority {
        Priority::InSight
    }

    fn has_task(&self) -> bool {
        self.work.is_due.get() || !self.work.unread_files.borrow().is_empty()
    }

    fn run_task(self: Rc<Self>) {
        let work = &self.work;
        let began = Date::now();
        self.start_reads();
        let state = loop {
            let state = self.model.borrow_mut().work();
            let did_work = state == Poll::Ready(true);
            work.needs_draw.set(work.needs_draw.get() || did_work);
            if !did_work || (Date::now() - began).abs() >= TASK_MS {
                break state;
            }
        };
        work.is_due.set(state == Poll::Ready(true));
        match state {
            Poll::Pending => scheduler::set_job(self.clone(), self.model.borrow().evaluator.pending_job()),
            Poll::Ready(true) => {}
            Poll::Ready(false) => scheduler::cancel_job(&*self),
        }
        let is_draw_due = state == Poll::Ready(false) || (began - work.drawn_at.get()).abs() >= DRAW_EVERY_MS;
        if is_draw_due && work.needs_draw.take() {
            self.draw();
            work.drawn_at.set(Date::now());
        }
    }

    fn deliver(self: Rc<Self>, job: Job, tally: Tally) {
        self.model.borrow_mut().evaluator.deliver(job, tally);
        self.wake();
    }
}

impl ClassroomElement {
    pub(super) fn wake(self: &Rc<Self>) {
        self.work.is_due.set(true);
        scheduler::enqueue_now(self.clone());
    }

    pub(super) fn read_files(self: &Rc<Self>, files: impl Iterator<Item = File>) {
        self.work.unread_files.borrow_mut().extend(files);
        self.wake();
    }

    fn start_reads(self: &Rc<Self>) {
        for file in std::iter::from_fn(|| self.work.unread_files.borrow_mut().pop_front()).take(READS_PER_TASK) {
            let element = self.clone();
            spawn_local(async move { element.take_file(Some(file.name()), read(&file).await) });
        }
    }

    /// A class's hand-ins come by the hundred, so the gradebook is not drawn for each.
    pub(super) fn take_file(self: &Rc<Self>, name: Option<String>, bytes: Result<Vec<u8>>) {
        let is_grading = matches!(self.model.borrow().screen, Screen::Grade(_));
        let effects = self.update(Action::Take(name, bytes));
        if is_grading {
            self.work.needs_draw.set(true);
            self.wake();
        } else {
            self.carry_out(effects);
        }
    }
}

/// It stops one byte past the limit, which is enough to refuse the file.
async fn read(file: &File) -> Result<Vec<u8>> {
    let unreadable = |_| Problem::FetchFailed { status: 0 }.at("");
    let start = file.slice_with_i32_and_i32(0, MAX_FILE_BYTES as i32 + 1).map_err(unreadable)?;
    let buffer = JsFuture::from(start.array_buffer()).await.map_err(unreadable)?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
