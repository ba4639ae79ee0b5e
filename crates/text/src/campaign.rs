//! The `campaign` lab.

use super::Text;
use ashlab_engine::system::campaign::Term;

pub use crate::catalogue::campaign::*;

pub fn term(term: Term) -> Text {
    match term {
        Term::Loot => LOOT,
        Term::Interest => INTEREST,
        Term::CatchUp => CATCH_UP,
        Term::Tax => TAX,
        Term::Delay => DELAY,
        Term::EnemyGrowth => ENEMY_GROWTH,
        Term::StartGold => START_GOLD,
        Term::Fights => FIGHTS,
    }
}
