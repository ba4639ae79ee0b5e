//! What a grid's cells measure: the win rate, or the mean of another observable.

use crate::schema::cursor::JsonCursor;
use crate::schema::knob::{Knob, Shape};
use crate::schema::{Notice, Result, dial, limits};
use ashlab_engine::sweep::{Observed, Plane, PointSweep};
use ashlab_engine::system::{Observable, System};

pub const OBSERVABLE: Knob = Knob::new("observable", Shape::Name);

pub fn read_measure(system: &System, config: &JsonCursor) -> Result<Observable> {
    Ok(dial::find_observable(system, &OBSERVABLE, config)?.unwrap_or(Observable::Win))
}

/// The levels that a cell can have.
pub fn range(measure: Observable) -> (i64, i64) {
    if measure == Observable::Win { (0, Observable::WON) } else { (-limits::OBSERVED, limits::OBSERVED) }
}

/// Widens a knob that is declared for win rates to hold a level of any measure.
pub fn bound(measure: Observable, knob: &Knob) -> Knob {
    Knob { range: range(measure), ..*knob }
}

/// What a reader should know of a formula's runs: that `capped` of them reached the bound on an observable, and
/// that `stopped` ended on an overflow or an undefined value.
pub fn notices(system: &System, capped: u64, stopped: u64) -> Vec<Notice> {
    let all =
        [(capped, Notice::ValueCapped { max: limits::OBSERVED }), (stopped, Notice::RunsStopped { count: stopped })];
    all.into_iter().filter(|(count, _)| *count > 0 && system.as_formula().is_some()).map(|(_, notice)| notice).collect()
}

pub fn notices_of_plane(system: &System, plane: &Plane) -> Vec<Notice> {
    notices(system, plane.at_bound(), plane.total().out_of_actions)
}

/// Over every point of a sweep.
pub fn notices_of_points(sweep: &PointSweep, seen: &Observed) -> Vec<Notice> {
    let points = || (0..sweep.points.len()).map(|point| seen.at(point));
    notices(
        &sweep.points[0],
        points().map(|seen| seen.capped).sum(),
        points().map(|seen| seen.endings.out_of_actions).sum(),
    )
}
