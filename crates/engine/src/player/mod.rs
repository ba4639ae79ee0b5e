//! Who chooses the actions, and the loop that lets them fight a battle out.

mod blind;
mod careful;
mod log;
mod table;
mod work;

pub use blind::Blind;
pub use careful::Careful;
pub use log::{Frame, Replay};
pub use table::{Moment, Table};
pub use work::Measure;

use crate::battle::{Game, Outcome, Param, Script};
use crate::chance::Seed;
use crate::limits;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    Blind(Blind),
    Careful,
}

impl Player {
    /// As a spec writes them, in the order of [`Player::all`].
    pub const NAMES: [&'static str; 4] = ["script", "random", "greedy", "careful"];

    pub fn scripted(script: Script) -> Player {
        Player::Blind(Blind::Script(script))
    }

    pub fn all(script: &Script) -> [Player; 4] {
        [Player::scripted(script.clone()), Player::Blind(Blind::Random), Player::Blind(Blind::Greedy), Player::Careful]
    }

    pub fn name(&self) -> &'static str {
        let [script, random, greedy, careful] = Self::NAMES;
        match self {
            Player::Blind(Blind::Script(_)) => script,
            Player::Blind(Blind::Random) => random,
            Player::Blind(Blind::Greedy) => greedy,
            Player::Careful => careful,
        }
    }

    pub fn script(&self) -> Option<&Script> {
        if let Player::Blind(Blind::Script(script)) = self { Some(script) } else { None }
    }

    /// One battle, start to finish. For many of one game, keep a [`Table`].
    pub fn run(&self, game: &Game, seed: Seed) -> Outcome {
        Table::new(game, self).fight(seed)
    }
}

/// Whether a few trial battles, against an enemy that lasts, reach the cap on a turn's plays.
pub fn can_loop(game: &Game) -> bool {
    if game.deck().all(|card| card.draw == 0) {
        return false;
    }
    let (mut trial, lasting) = (game.clone(), limits::NUMBER as u32);
    for (param, value) in [(Param::EnemyHp, lasting), (Param::PlayerHp, lasting), (Param::TurnLimit, 6)] {
        trial.params[param] = value;
    }
    let players = [Blind::Greedy, Blind::Random].map(Player::Blind);
    (0..24).zip(players.iter().cycle()).any(|(seed, player)| player.run(&trial, seed).capped)
}
