//! The players, and the loop that plays a battle to its end.

mod careful;
mod chooser;
mod fight;
mod greedy_table;
mod memory;
mod planner;
mod replay;
mod table;
mod turn;
mod work;

pub use crate::blind::Blind;
pub use careful::Careful;
pub use fight::Moment;
pub use memory::Memory;
pub use replay::{Frame, Replay};
pub use table::Table;
pub use turn::TurnSearch;

use crate::battle::{Card, Game, Outcome, Param, Script};
use crate::chance::Seed;
use crate::limits;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    Blind(Blind),
    Careful,
    /// Trains on the fight first, then solves it or a simplified version. Works with any deck.
    Planner,
    /// Maximises the win probability, then the health left. Works only with small decks.
    Optimal,
}

impl Player {
    /// As a spec writes them, in the order of [`Player::all`].
    pub const NAMES: [&'static str; 6] = ["script", "random", "greedy", "careful", "planner", "optimal"];

    pub fn scripted(script: Script) -> Player {
        Player::Blind(Blind::Script(script))
    }

    pub fn all(script: &Script) -> [Player; 6] {
        let [script, random, greedy] = [Blind::Script(script.clone()), Blind::Random, Blind::Greedy].map(Player::Blind);
        [script, random, greedy, Player::Careful, Player::Planner, Player::Optimal]
    }

    pub fn name(&self) -> &'static str {
        let [script, random, greedy, careful, planner, optimal] = Self::NAMES;
        match self {
            Player::Blind(Blind::Script(_)) => script,
            Player::Blind(Blind::Random) => random,
            Player::Blind(Blind::Greedy) => greedy,
            Player::Careful => careful,
            Player::Planner => planner,
            Player::Optimal => optimal,
        }
    }

    /// Whether it precomputes before playing. Such battles should share a [`Memory`] and run in a job.
    pub fn solves(&self) -> bool {
        matches!(self, Player::Planner | Player::Optimal)
    }

    /// Whether its odds over every shuffle can be worked out.
    pub fn has_exact_odds(&self) -> bool {
        matches!(self, Player::Blind(_) | Player::Optimal)
    }

    pub fn script(&self) -> Option<&Script> {
        if let Player::Blind(Blind::Script(script)) = self { Some(script) } else { None }
    }

    /// Plays one battle. For many battles of one game, reuse a [`Table`].
    pub fn run(&self, game: &Game, seed: Seed) -> Outcome {
        Table::new(game, self).fight(seed)
    }
}

/// Whether any of a few trial battles, with maximum health on both sides, reaches the cap on a turn's plays.
pub fn can_loop(game: &Game) -> bool {
    // Without a draw, a turn ends when the hand does.
    let draws = |&Card { cost: _, damage: _, block: _, draw, energy: _, vulnerable: _, exhaust: _ }: &Card| draw > 0;
    if !game.deck().any(draws) {
        return false;
    }
    let mut trial = game.clone();
    let lasting = limits::NUMBER as u32;
    for (param, value) in [(Param::EnemyHp, lasting), (Param::PlayerHp, lasting), (Param::TurnLimit, 6)] {
        trial.params[param] = value;
    }
    let players = [Blind::Greedy, Blind::Random].map(Player::Blind);
    (0..24).zip(players.iter().cycle()).any(|(seed, player)| player.run(&trial, seed).capped)
}
