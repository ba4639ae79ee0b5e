//! Draws a scope's views: at once if that is quick, and otherwise one to a task, so that the page can hear input.

use super::{Scope, View, publish};
use crate::web::watch::weakly;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use std::rc::{Rc, Weak};

/// A task that has run this long draws no more views.
const TURN_MS: f64 = 60.0;
/// How long a view that is folded away waits for a pause.
const PAUSE_MS: u32 = 150;

/// The views that still show an earlier state.
#[derive(Default)]
pub struct Undrawn {
    /// The next to draw is last.
    views: Vec<Weak<dyn View>>,
    turn_begun: f64,
    timer: Option<Timeout>,
}

impl Scope {
    /// Call before a command, since the time that it takes counts too.
    pub(super) fn begin_turn(&self) {
        self.undrawn.borrow_mut().turn_begun = Date::now();
    }

    pub(super) fn redraw(self: &Rc<Self>) {
        self.run_pending_job();
        let mut views = self.views();
        views.sort_by_cached_key(|view| view.is_folded_away());
        self.undrawn.borrow_mut().views = views.iter().rev().map(Rc::downgrade).collect();
        self.draw_in_turn(false);
    }

    /// For when a view is about to be looked at, as by a printer.
    pub(super) fn draw_the_rest(self: &Rc<Self>) {
        if !self.undrawn.borrow().views.is_empty() {
            while let Some(view) = self.next_undrawn() {
                self.draw_next(&*view);
            }
            publish::publish(self);
        }
    }

    fn next_undrawn(&self) -> Option<Rc<dyn View>> {
        let views = &mut self.undrawn.borrow_mut().views;
        views.retain(|view| view.strong_count() > 0);
        views.last()?.upgrade()
    }

    fn draw_next(&self, view: &dyn View) {
        self.undrawn.borrow_mut().views.pop();
        view.draw();
        let progress = self.run.borrow().as_ref().map(|run| run.progress());
        progress.inspect(|&progress| view.show_progress(progress));
    }

    fn draw_in_turn(self: &Rc<Self>, has_paused: bool) {
        while let Some(view) = self.next_undrawn() {
            let is_folded = view.is_folded_away();
            let is_late = Date::now() - self.undrawn.borrow().turn_begun > TURN_MS;
            if !is_late && (has_paused || !is_folded) {
                self.draw_next(&*view);
                continue;
            }
            let resume = weakly(self, move |scope| {
                scope.begin_turn();
                scope.draw_in_turn(has_paused || is_folded);
            });
            self.undrawn.borrow_mut().timer = Some(Timeout::new(if is_folded { PAUSE_MS } else { 0 }, resume));
            // The host hears of a result only once the reader can see it.
            return if is_folded { publish::publish(self) } else { publish::publish_busy(self) };
        }
        publish::publish(self);
    }
}
