//! The values that an `<ash-try>` would set.

use super::mistake::{Mistake, nearest};
use crate::Session;
use ashlab_input::link::Pairs;
use ashlab_input::typed;
use ashlab_schema::spec;

/// Whether the knobs hold these values already. A phrase that `resets` needs none.
pub fn is_applied(session: &Session, pairs: &Pairs, resets: bool) -> Result<bool, Mistake> {
    if pairs.is_empty() {
        return if resets { Ok(false) } else { Err(Mistake::Lacks("set")) };
    }
    let inputs = session.settings.inputs();
    let knobs = session.lab().config_knobs();
    let holds = |(path, text): &(String, String)| {
        // A card that the reader has taken out of the deck is not the author's mistake.
        let knob = inputs
            .find_knob(&knobs, path)
            .or_else(|_| session.settings.start().find_knob(&knobs, path))
            .map_err(|_| {
                let known = knobs.iter().chain(spec::KNOBS.iter()).map(|knob| knob.path);
                Mistake::NoKnob { path: path.clone(), near: nearest(path, known) }
            })?;
        Ok(typed::read(&knob, path, text).map_err(Mistake::Refused)? == inputs.effective_value(&knob, path))
    };
    pairs.iter().try_fold(true, |all, pair| Ok(holds(pair)? && all))
}
