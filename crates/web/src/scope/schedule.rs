//! Decides which lab works next: the one in the reader's hand, then those in sight, then the rest.

use super::{Scope, scopes};
use crate::browser::window;
use ashlab_engine::sweep::Job;
use ashlab_session::command::Command;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

/// How often to look again, while any lab has work to do.
const TICK_MS: u32 = 50;
/// A lab that the reader moved this lately comes first even when it is out of sight.
const IN_HAND_MS: f64 = 1000.0;
/// The largest job that printing waits for, which takes a second or two, and how long it goes on starting them.
const PRINT_WORK: u64 = 600_000_000;
const PRINT_MS: f64 = 5000.0;

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Rank {
    InHand,
    InSight,
    OutOfSight,
}

impl Rank {
    /// How long the reader must have paused, since the next move of a drag would make the work useless.
    fn pause_ms(self) -> f64 {
        match self {
            Rank::InHand => 0.0,
            Rank::InSight => 120.0,
            Rank::OutOfSight => 400.0,
        }
    }
}

#[derive(Default)]
struct Schedule {
    /// The lab that the reader last used, and when.
    in_hand: Weak<Scope>,
    input_at: f64,
    timer: Option<Timeout>,
    print_listeners: Vec<EventListener>,
}

thread_local! {
    static SCHEDULE: RefCell<Schedule> = RefCell::default();
}

fn is_in_hand(scope: &Rc<Scope>) -> bool {
    SCHEDULE.with_borrow(|schedule| schedule.in_hand.as_ptr() == Rc::as_ptr(scope))
}

fn is_behind(scope: &Scope) -> bool {
    scope.read(|lab| lab.is_behind()) == Some(true)
}

fn set_paused(scope: &Scope, is_paused: bool) {
    if let Some(run) = scope.run.borrow().as_ref() {
        run.set_paused(is_paused);
    }
}

/// How long the reader has left every lab alone.
pub fn quiet_ms() -> f64 {
    SCHEDULE.with_borrow(|schedule| (Date::now() - schedule.input_at).abs())
}

/// Clears the way for the lab that the reader is using.
pub fn note_input(scope: &Rc<Scope>) {
    SCHEDULE.with_borrow_mut(|schedule| (schedule.in_hand, schedule.input_at) = (Rc::downgrade(scope), Date::now()));
    scopes().iter().filter(|other| !Rc::ptr_eq(other, scope)).for_each(|other| set_paused(other, true));
}

/// Call when a lab has a run. It begins at once if nothing could come before it, and otherwise at the next tick.
pub fn admit(scope: &Rc<Scope>) {
    let is_alone = || scopes().iter().all(|other| Rc::ptr_eq(other, scope) || other.run.borrow().is_none());
    if is_in_hand(scope) || is_alone() {
        set_paused(scope, false);
    }
    wake();
}

/// Call when a lab has work to do.
pub fn wake() {
    SCHEDULE.with_borrow_mut(|schedule| {
        schedule.timer.get_or_insert_with(|| Timeout::new(TICK_MS, tick));
    });
}

/// Call when a lab starts.
pub fn watch_printing() {
    SCHEDULE.with_borrow_mut(|schedule| {
        if schedule.print_listeners.is_empty() {
            let listen = |name, action: fn()| EventListener::new(&window(), name, move |_| action());
            schedule.print_listeners = vec![listen("ashlab-print", catch_up_all), listen("ashlab-paper", finish_all)];
        }
    });
}

/// On paper every lab is in sight.
fn catch_up_all() {
    scopes().iter().filter(|scope| is_behind(scope)).for_each(|scope| scope.send(Command::Compute));
    scopes().iter().for_each(Scope::draw_the_rest);
}

/// A printout is laid out before any worker could answer, so whatever is short is run here and now.
fn finish_all() {
    catch_up_all();
    let deadline = Date::now() + PRINT_MS;
    for scope in scopes() {
        let is_short = |job: &&Job| job.work() <= PRINT_WORK && Date::now() < deadline;
        while let Some(job) = scope.read(|lab| lab.session.pending_job().filter(is_short).cloned()).flatten() {
            let tally = job.run_all();
            scope.send(Command::Deliver(job, tally));
        }
    }
}

fn tick() {
    SCHEDULE.with_borrow_mut(|schedule| schedule.timer = None);
    let quiet_ms = quiet_ms();
    let rank = |scope: &Rc<Scope>| match is_in_hand(scope) {
        true if quiet_ms < IN_HAND_MS || scope.is_in_sight() => Rank::InHand,
        // In the middle of a drag none of the others gets a turn, so it is no use measuring where they are.
        false if quiet_ms >= Rank::InSight.pause_ms() && scope.is_in_sight() => Rank::InSight,
        _ => Rank::OutOfSight,
    };
    let working = scopes().into_iter().filter(|scope| scope.run.borrow().is_some() || is_behind(scope));
    let mut working: Vec<(Rank, Rc<Scope>)> = working.map(|scope| (rank(&scope), scope)).collect();
    working.sort_by_key(|(rank, _)| *rank);
    let Some(&(first, _)) = working.first() else { return };
    let has_turn = |rank: Rank| rank == first && quiet_ms >= rank.pause_ms();
    for (rank, scope) in &working {
        set_paused(scope, !has_turn(*rank));
        // One unit of a job can take long, and Cancel must show before it ends.
        let progress = scope.run.borrow().as_ref().filter(|_| has_turn(*rank)).map(|run| run.progress());
        progress.inspect(|&progress| scope.views().iter().for_each(|view| view.show_progress(progress)));
    }
    // A lab in sight does not sit out a long run beside it: what it has to do may be quick.
    let may_compute = |rank: Rank| has_turn(rank) || rank == Rank::InSight && quiet_ms >= IN_HAND_MS;
    let next = working.iter().find(|(rank, scope)| may_compute(*rank) && is_behind(scope));
    // One lab at a time, so that input is heard between them.
    let timer = Timeout::new(if next.is_some() { 0 } else { TICK_MS }, tick);
    SCHEDULE.with_borrow_mut(|schedule| schedule.timer = Some(timer));
    if let Some((_, scope)) = next {
        scope.send(Command::Compute);
    }
}
