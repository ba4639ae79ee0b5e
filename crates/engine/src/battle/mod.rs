//! The card battle: a reconstruction, calibrated to the book's tables. `docs/reference/battle-model.md` has the rules in words.

mod action;
mod card;
mod damage;
mod game;
mod outcome;
mod params;
pub mod piles;
mod rules;
mod standing;
mod state;

pub use action::{Action, Script};
pub use card::{Card, CardId, CardNumber, Label};
pub(crate) use damage::{EnemyTurn, card_damage, unblocked};
pub use game::{Enemy, Game};
pub use outcome::{Ending, Outcome};
pub use params::{Param, Params};
pub use rules::PlainGame;
pub(crate) use rules::Rules;
pub(crate) use standing::Standing;
pub use state::{Event, State};
pub(crate) use state::{HandCard, Step};
