//! What a grid's cells measure: the win rate, or the mean of another observable.

use crate::schema::cursor::JsonCursor;
use crate::schema::knob::{Knob, Shape};
use crate::schema::{Result, dial, limits};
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
