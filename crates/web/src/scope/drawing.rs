//! Draws a scope's views: at once if that is quick, and otherwise one to a task, so that the page can hear input.
//! Those that the reader is not looking at wait for a pause.

use super::{Scope, View, publish};
use crate::scheduler;
use crate::watch::weakly;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use std::rc::{Rc, Weak};

/// A task that has run this long draws no more views.
const TASK_MS: f64 = 60.0;
/// How long a view that nobody looks at waits for a pause.
const PAUSE_MS: u32 = 150;

/// The views that still show an earlier state.
#[derive(Default)]
pub struct Undrawn {
    /// The next to draw is last. The flag is set for a view that can wait for a pause.
    views: Vec<(Weak<dyn View>, bool)>,
    task_began: f64,
    timer: Option<Timeout>,
}

/// Every view is measured before any is marked, so that the page is not laid out again for each.
pub fn mark_stale<'a>(scopes: impl Iterator<Item = &'a Rc<Scope>>) {
    let unmarked = scopes.flat_map(|scope| scope.views()).filter(|view| !view.is_marked_stale());
    let measured: Vec<_> = unmarked.map(|view| (view.is_in_sight(), view)).collect();
    measured.iter().for_each(|(is_in_sight, view)| view.mark_stale(*is_in_sight));
}

impl Scope {
    /// Call before a command, since the time that it takes counts too.
    pub(super) fn begin_turn(&self) {
        self.undrawn.borrow_mut().task_began = Date::now();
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
        self.draw_in_turn(false);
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

    fn draw_in_turn(self: &Rc<Self>, has_paused: bool) {
        while let Some((view, can_wait)) = self.next_undrawn() {
            let is_late = Date::now() - self.undrawn.borrow().task_began > TASK_MS;
            // The reader may have gone on in another lab.
            let has_paused = has_paused && scheduler::quiet_ms() >= f64::from(PAUSE_MS);
            if !is_late && (has_paused || !can_wait) {
                self.draw_next(&*view);
                continue;
            }
            let resume = weakly(self, move |scope| {
                scope.begin_turn();
                scope.draw_in_turn(has_paused || can_wait);
            });
            self.undrawn.borrow_mut().timer = Some(Timeout::new(if can_wait { PAUSE_MS } else { 0 }, resume));
            // The host hears of a result only once the reader can see it.
            return if can_wait { publish::publish(self) } else { publish::publish_busy(self) };
        }
        publish::publish(self);
    }
}
