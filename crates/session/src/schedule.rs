//! The scheduling policy: what runs next, on the main thread and in workers.
//!
//! A job that fits in half a frame runs inside the command that needs it, so that a drag is answered in the same frame.
//! All other work waits in one queue, and [`decide`] says whose turn it is. The web crate's scheduler holds that queue,
//! with the timers and the workers.

use crate::Session;
use crate::work::Stage;
use ashlab_engine::sweep::Job;

/// About half a frame.
const MAX_INLINE_WORK: u64 = 1_500_000;
/// A second or two.
const MAX_PRINT_WORK: u64 = 600_000_000;
/// For this long after the reader's last input to a lab, it is in use even if it is out of sight.
const IN_USE_MS: f64 = 1000.0;

/// Whether a stage runs inside the command that needs it.
fn runs_inline(stage: Stage) -> bool {
    !stage.is_large && stage.job.fits_in(MAX_INLINE_WORK)
}

/// A printout is laid out before a worker could answer, so a job this short is run on the spot.
pub fn runs_before_printing(job: &Job) -> bool {
    job.fits_in(MAX_PRINT_WORK)
}

/// Runs a session's quick jobs, and stops at the first that has to queue.
pub(crate) fn run_inline(session: &mut Session) {
    while let Some(stage) = session.next_stage().filter(|&stage| runs_inline(stage)) {
        let tally = stage.job.run_all();
        session.complete_stage(tally);
    }
    session.trim_tallies();
}

/// Highest first.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Priority {
    /// Views on screen whose result is ready, and that did not fit in the last task.
    DrawInSight,
    /// The lab that the reader is using.
    InUse,
    /// Elements on screen that have not started.
    StartInSight,
    /// Other labs on screen, and the classroom's grading and checks.
    InSight,
    StartOutOfSight,
    DrawOutOfSight,
    OutOfSight,
}

impl Priority {
    /// `quiet_ms` is the time since the reader's last input. `is_in_sight` lays out the page, so it is called only
    /// when the answer matters.
    pub fn of_lab(had_last_input: bool, quiet_ms: f64, is_in_sight: impl Fn() -> bool) -> Priority {
        match had_last_input {
            true if quiet_ms < IN_USE_MS || is_in_sight() => Priority::InUse,
            false if quiet_ms >= Priority::InSight.pause_ms() && is_in_sight() => Priority::InSight,
            _ => Priority::OutOfSight,
        }
    }

    /// How long the reader must have paused, since the next move of a drag would make the work useless.
    fn pause_ms(self) -> f64 {
        match self {
            Priority::InSight => 120.0,
            Priority::OutOfSight => 400.0,
            _ => 0.0,
        }
    }

    /// Drawing and starting an element need no workers, so they neither wait for a job nor pause one.
    fn is_main_thread_only(self) -> bool {
        !matches!(self, Priority::InUse | Priority::InSight | Priority::OutOfSight)
    }
}

/// One client in the queue.
#[derive(Clone, Copy, Debug)]
pub struct Waiting {
    pub priority: Priority,
    /// Whether it has a short task for the main thread, as opposed to only a job.
    pub has_task: bool,
}

#[derive(Debug, PartialEq)]
pub struct Decision {
    /// For each client, whether its job may use the workers.
    pub may_run_job: Vec<bool>,
    /// The client whose task runs now. There is one at a time, so that input is handled between them.
    pub task: Option<usize>,
}

/// Only the highest priority in the queue runs its jobs. Among equals, the first in the queue runs its task.
pub fn decide(queue: &[Waiting], quiet_ms: f64) -> Decision {
    let highest = queue.iter().map(|client| client.priority).filter(|priority| !priority.is_main_thread_only()).min();
    let has_turn = |priority: Priority| Some(priority) == highest && quiet_ms >= priority.pause_ms();
    // A lab in sight does not wait out a long job beside it, because its own work may be quick.
    let may_run_task = |priority: Priority| {
        priority.is_main_thread_only() || has_turn(priority) || priority == Priority::InSight && quiet_ms >= IN_USE_MS
    };
    let ready = (0..queue.len()).filter(|&at| queue[at].has_task && may_run_task(queue[at].priority));
    Decision {
        may_run_job: queue.iter().map(|client| has_turn(client.priority)).collect(),
        task: ready.min_by_key(|&at| queue[at].priority),
    }
}

#[cfg(test)]
mod tests {
    use super::Priority::*;
    use super::*;

    const fn job(priority: Priority) -> Waiting {
        Waiting { priority, has_task: false }
    }

    const fn task(priority: Priority) -> Waiting {
        Waiting { priority, has_task: true }
    }

    #[track_caller]
    fn check(queue: &[Waiting], quiet_ms: f64, may_run_job: &[bool], task: Option<usize>) {
        assert_eq!(decide(queue, quiet_ms), Decision { may_run_job: may_run_job.to_vec(), task });
    }

    #[test]
    fn during_a_drag_only_the_lab_in_use_works() {
        check(&[task(OutOfSight), task(InSight), job(InUse)], 16.0, &[false, false, true], None);
        check(&[task(OutOfSight), task(InSight)], 16.0, &[false, false], None);
    }

    #[test]
    fn a_lab_out_of_sight_waits_for_a_pause_and_for_every_lab_in_sight() {
        check(&[task(OutOfSight)], 399.0, &[false], None);
        check(&[task(OutOfSight)], 400.0, &[true], Some(0));
        check(&[task(OutOfSight), job(InSight)], 60_000.0, &[false, true], None);
    }

    #[test]
    fn a_lab_in_sight_gets_its_task_beside_a_long_job() {
        check(&[job(InUse), task(InSight)], 999.0, &[true, false], None);
        check(&[job(InUse), task(InSight)], 1000.0, &[true, false], Some(1));
    }

    #[test]
    fn equals_share_the_workers_and_take_tasks_in_order() {
        check(&[job(InSight), task(InSight), task(InSight)], 120.0, &[true; 3], Some(1));
    }

    #[test]
    fn drawing_and_starting_neither_wait_for_a_job_nor_pause_one() {
        check(&[task(InUse), task(DrawInSight)], 0.0, &[true, false], Some(1));
        check(&[task(InSight), task(StartInSight)], 500.0, &[true, false], Some(1));
        check(&[job(InUse), task(StartOutOfSight)], 0.0, &[true, false], Some(1));
    }

    #[test]
    fn the_page_is_not_measured_during_a_drag() {
        let measure = || panic!("measured");
        assert_eq!(Priority::of_lab(true, 16.0, measure), InUse);
        assert_eq!(Priority::of_lab(false, 16.0, measure), OutOfSight);
        assert_eq!(Priority::of_lab(true, 1000.0, || false), OutOfSight);
        assert_eq!(Priority::of_lab(false, 120.0, || true), InSight);
    }
}
