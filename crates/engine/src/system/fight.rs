//! A battle as a system.

use super::{Dial, Observable, Runs, Simulation, System};
use crate::battle::{CardNumber, Game, Outcome, Param, Script};
use crate::chance::Seed;
use crate::limits;
use crate::player::{Player, Table};
use serde::{Deserialize, Serialize};

const GROWTH: &str = "enemy.growth";

/// A game, and who plays it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub game: Game,
    pub player: Player,
}

impl From<Fight> for System {
    fn from(fight: Fight) -> System {
        System::Battle(fight)
    }
}

impl Fight {
    pub const OBSERVABLES: [Observable; 5] =
        [Observable::Dealt, Observable::Played, Observable::Turn, Observable::PlayerHp, Observable::Win];
    /// In the order of [`Fight::OBSERVABLES`].
    pub const OBSERVABLE_NAMES: [&'static str; 5] = ["dealt", "played", "turn", "playerHp", "winPermille"];

    /// In the order of [`Fight::OBSERVABLES`].
    pub(super) fn observe(&Outcome { dealt, played, turn, player_hp, won, .. }: &Outcome) -> [i64; 5] {
        [dealt.into(), played.into(), turn.into(), player_hp.into(), Observable::WON * i64::from(won)]
    }

    pub fn table(&self) -> Table<'_> {
        Table::new(&self.game, &self.player)
    }
}

impl Simulation for Fight {
    fn dials(&self) -> Vec<Dial> {
        let cards = self.game.card_ids().flat_map(|id| CardNumber::ALL.map(|number| Dial::Card(id, number)));
        Param::ALL.map(Dial::Param).into_iter().chain([Dial::EnemyGrowth]).chain(cards).collect()
    }

    fn name(&self, dial: Dial) -> String {
        match dial {
            Dial::Param(param) => param.name().to_owned(),
            Dial::Card(id, number) => format!("cards.{}.{}", self.game.label(id).id, number.name()),
            Dial::EnemyGrowth => GROWTH.to_owned(),
            _ => String::new(),
        }
    }

    /// A param can also be named by its path in the spec.
    fn find_dial(&self, name: &str) -> Option<Dial> {
        // An id may hold dots.
        if let Some((id, number)) = name.strip_prefix("cards.").and_then(|rest| rest.rsplit_once('.')) {
            let number = CardNumber::ALL.into_iter().find(|known| known.name() == number)?;
            return Some(Dial::Card(self.game.find_card(id)?, number));
        }
        let param = Param::ALL.into_iter().find(|param| name == param.name() || name == param.path());
        param.map(Dial::Param).or((name == GROWTH).then_some(Dial::EnemyGrowth))
    }

    fn range(&self, dial: Dial) -> (i64, i64) {
        if let Dial::Param(param) = dial { param.range() } else { (0, limits::NUMBER) }
    }

    fn reads(&self, dial: Dial) -> bool {
        !matches!(dial, Dial::Param(Param::RewardGold | Param::PunishHp))
    }

    fn get(&self, dial: Dial) -> i64 {
        i64::from(match dial {
            Dial::Param(param) => self.game.params[param],
            Dial::Card(id, number) => self.game.card(id)[number],
            Dial::EnemyGrowth => self.game.enemy.growth,
            _ => 0,
        })
    }

    fn set(&mut self, dial: Dial, value: i64) {
        let number = match dial {
            Dial::Param(param) => &mut self.game.params[param],
            Dial::Card(id, number) => &mut self.game.card_mut(id)[number],
            Dial::EnemyGrowth => &mut self.game.enemy.growth,
            _ => return,
        };
        *number = value as u32;
    }

    fn observables(&self) -> Vec<Observable> {
        Self::OBSERVABLES.into()
    }

    fn observable_name(&self, observable: Observable) -> &str {
        let position = Self::OBSERVABLES.iter().position(|&known| known == observable);
        position.map_or("", |at| Self::OBSERVABLE_NAMES[at])
    }

    fn run(&self, seeds: &[Seed], runs: &mut Runs) {
        self.table().with_memory(&runs.memory).fight_each(seeds, |outcome| {
            runs.push(outcome.ending, Fight::observe(&outcome));
            runs.capped += u64::from(outcome.capped);
        });
    }

    fn work(&self, trials: u32) -> u64 {
        self.table().measure(trials).work
    }

    fn script(&self) -> Option<&Script> {
        self.player.script()
    }

    fn set_script(&mut self, script: Script) {
        if self.player.script().is_some() {
            self.player = Player::scripted(script);
        }
    }

    fn fight(&self) -> Option<&Fight> {
        Some(self)
    }

    fn fight_mut(&mut self) -> Option<&mut Fight> {
        Some(self)
    }
}
