//! Draws a scope's views: at once if that is quick, and otherwise one to a task, so that the page can handle input.
//! Those that the reader is not looking at wait for a pause.

use super::{Scope, View, publish};
use crate::scheduler::{self, Client, Priority};
use js_sys::Date;
use std::rc::{Rc, Weak};

/// A task that has run this long draws no more views.
const TASK_MS: f64 = 60.0;
/// How long a view that nobody looks at waits for a pause.
const PAUSE_MS: f64 = 150.0;

/// The views that still show an earlier state.
#[derive(Default)]
pub(crate) struct Undrawn {
    /// The next to draw is last. The flag is set for a view that can wait for a pause.
    views: Vec<(Weak<dyn View>, bool)>,
    /// When the current task stops drawing.
    deadline: f64,
    /// Replacing it cancels the earlier request.
    deferred: Option<Rc<DeferredDraw>>,
}

/// The rest of a scope's drawing, as a client of the scheduler.
struct DeferredDraw {
    scope: Weak<Scope>,
    since: f64,
    /// Whether the next view waits for the reader to pause.
    needs_pause: bool,
    /// Whether an earlier task has waited for that pause.
    has_paused: bool,
}

impl Client for DeferredDraw {
    fn priority(&self, _had_last_input: bool, _quiet_ms: f64) -> Priority {
        if self.needs_pause { Priority::DrawOutOfSight } else { Priority::DrawInSight }
    }

    fn has_task(&self) -> bool {
        true
    }

    fn is_ready(&self) -> bool {
        !self.needs_pause || (Date::now() - self.since).abs().min(scheduler::quiet_ms()) >= PAUSE_MS
    }

    fn run_task(self: Rc<Self>) {
        if let Some(scope) = self.scope.upgrade() {
            scope.begin_task();
            scope.draw_some(self.has_paused || self.needs_pause);
        }
    }
}

/// Every view is measured before any is marked, so that the page is not laid out again for each.
pub(crate) fn mark_stale<'a>(scopes: impl Iterator<Item = &'a Rc<Scope>>) {
    let unmarked = scopes.flat_map(|scope| scope.views()).filter(|view| !view.is_marked_stale());
    let measured: Vec<_> = unmarked.map(|view| (view.is_in_sight(), view)).collect();
    measured.iter().for_each(|(is_in_sight, view)| view.mark_stale(*is_in_sight));
}

impl Scope {
    /// Call before a command, since the time that it takes counts too.
    pub(super) fn begin_task(&self) {
        self.undrawn.borrow_mut().deadline = Date::now() + TASK_MS;
    }

    /// Call after a command from a control whose next one is read off the DOM, as a checkbox's is.
    pub(crate) fn finish_drawing_in_sight(self: &Rc<Self>) {
        if self.next_undrawn().is_some_and(|(_, can_wait)| !can_wait) {
            self.undrawn.borrow_mut().deadline = f64::INFINITY;
            self.draw_some(false);
        }
    }

    pub(super) fn redraw(self: &Rc<Self>) {
        self.run_pending_job();
        let views: Vec<_> = self.views().into_iter().map(|view| (view.is_in_sight(), view)).collect();
        // With none in sight the change came from a script, which may read any of them next.
        let is_watched = views.iter().any(|&(is_in_sight, _)| is_in_sight);
        let mut undrawn = Vec::new();
        for (is_in_sight, view) in views.iter().rev() {
            let can_wait = !is_in_sight && (is_watched || view.is_folded_away());
            if can_wait {
                view.mark_stale(false);
            }
            undrawn.push((Rc::downgrade(view), can_wait));
        }
        undrawn.sort_by_key(|&(_, can_wait)| !can_wait);
        self.undrawn.borrow_mut().views = undrawn;
        self.draw_some(false);
    }

    /// For when a view is about to be looked at, as by a printer.
    pub(super) fn draw_the_rest(self: &Rc<Self>) {
        if !self.undrawn.borrow().views.is_empty() {
            while let Some((view, _)) = self.next_undrawn() {
                self.draw_next(&*view);
            }
            publish::publish(self);
        }
    }

    fn next_undrawn(&self) -> Option<(Rc<dyn View>, bool)> {
        let views = &mut self.undrawn.borrow_mut().views;
        views.retain(|(view, _)| view.strong_count() > 0);
        views.last().and_then(|(view, can_wait)| Some((view.upgrade()?, *can_wait)))
    }

    fn draw_next(&self, view: &dyn View) {
        self.undrawn.borrow_mut().views.pop();
        view.draw();
        scheduler::progress_of(self).inspect(|&progress| view.show_progress(progress));
    }

    /// Draws until the task has run long, and leaves the rest to the scheduler.
    fn draw_some(self: &Rc<Self>, has_paused: bool) {
        self.undrawn.borrow_mut().deferred = None;
        while let Some((view, can_wait)) = self.next_undrawn() {
            let is_late = Date::now() > self.undrawn.borrow().deadline;
            // The reader may have gone on in another lab.
            let has_paused = has_paused && scheduler::quiet_ms() >= PAUSE_MS;
            if !is_late && (has_paused || !can_wait) {
                self.draw_next(&*view);
                continue;
            }
            let scope = Rc::downgrade(self);
            let deferred = Rc::new(DeferredDraw { scope, since: Date::now(), needs_pause: can_wait, has_paused });
            self.undrawn.borrow_mut().deferred = Some(deferred.clone());
            // The host page is notified of a result only after it is drawn.
            if can_wait {
                scheduler::enqueue(deferred);
                return publish::publish(self);
            }
            scheduler::enqueue_now(deferred);
            return publish::publish_busy(self);
        }
        publish::publish(self);
    }
}
