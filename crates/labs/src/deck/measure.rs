//! What a card's worth is counted in.

use ashlab_analysis::deck::Change;
use ashlab_engine::stats::Estimate;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    Wins,
    Health,
}

impl Measure {
    /// A fight that is nearly always won leaves only health to tell cards apart.
    pub(crate) fn suiting(win_permille: i64) -> Measure {
        if win_permille < 950 { Measure::Wins } else { Measure::Health }
    }

    pub(crate) fn observable(self) -> &'static str {
        match self {
            Measure::Wins => "winPermille",
            Measure::Health => "playerHp",
        }
    }

    pub(crate) fn of(self, change: Change) -> Estimate {
        match self {
            Measure::Wins => change.win_permille,
            Measure::Health => change.player_hp,
        }
    }
}
