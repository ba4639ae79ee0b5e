//! What a grid's cells measure: the win rate, or the mean of another observable.

use ashlab_engine::sweep::{Endings, Observed, Plane, PointSweep};
use ashlab_engine::system::{Observable, System};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::{Notice, Result, dial, kind, limits};

pub const OBSERVABLE: Knob = Knob::new("observable", Shape::Name);

pub fn read_measure(system: &System, config: &JsonCursor) -> Result<Observable> {
    Ok(dial::find_observable(system, &OBSERVABLE, config)?.unwrap_or(Observable::Win))
}

/// The levels that a cell can have.
pub(crate) fn range(measure: Observable) -> (i64, i64) {
    if measure == Observable::Win { (0, Observable::WON) } else { (-limits::OBSERVED, limits::OBSERVED) }
}

/// Widens a knob that is declared for win rates to hold a level of any measure.
pub fn bound(measure: Observable, knob: &Knob) -> Knob {
    Knob { range: range(measure), ..*knob }
}

/// Whether a cell has a level to speak of. A run that stopped on an error has no last value.
pub(crate) fn is_measured(system: &System, measure: Observable, cell: Endings) -> bool {
    measure == Observable::Win || cell.out_of_actions == 0 || !kind::of(system).stops_on_errors()
}

/// Tells the reader that `stopped` runs ended on an error, where that is what running out of actions means.
pub(crate) fn notices(system: &System, stopped: u64) -> Vec<Notice> {
    let is_told = stopped > 0 && kind::of(system).stops_on_errors();
    is_told.then_some(Notice::RunsStopped { count: stopped }).into_iter().collect()
}

pub(crate) fn notices_of_plane(system: &System, plane: &Plane) -> Vec<Notice> {
    notices(system, plane.total().out_of_actions)
}

/// Over every point of a sweep.
pub(crate) fn notices_of_points(sweep: &PointSweep, seen: &Observed) -> Vec<Notice> {
    notices(&sweep.points[0], (0..sweep.points.len()).map(|point| seen.at(point).endings.out_of_actions).sum())
}
