//! What the analyses study. A system has dials, and turns a seed into a win or a loss and some observables.

pub mod campaign;
pub(crate) mod external;
mod fight;
mod formula;

pub use fight::Fight;

use crate::battle::{CardId, CardNumber, Ending, Param, Script};
use crate::chance::Seed;
use crate::formula::Formula;
use crate::player::Memory;
use campaign::{Campaign, Term};
use external::External;
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut};

/// A number of a system that an axis, a coupling row or a free variable can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Dial {
    Param(Param),
    Card(CardId, CardNumber),
    EnemyGrowth,
    /// A formula's knob, or an integer of an author's spec, by its position.
    Knob(usize),
    Term(Term),
    /// Of an item in a campaign's shop, by its position.
    Price(u8),
    /// A placeholder for the second axis when a system has only one dial. It has no name and no effect.
    Unused,
}

impl Dial {
    pub const ENEMY_HP: Dial = Dial::Param(Param::EnemyHp);
}

/// A number that is read off a finished run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Observable {
    /// 1000 for a win and 0 for a loss, so that its mean is the win rate in per mille. Every system has it.
    Win,
    Turn,
    Dealt,
    Played,
    PlayerHp,
    /// The last value of a formula's stock, or an integer that an author's engine returns, by its position.
    Stock(usize),
    /// The total gold earned in a campaign's run.
    Worth,
    FightsWon,
}

impl Observable {
    pub const WON: i64 = 1000;
}

/// The results of a system's runs, in the order of their seeds.
#[derive(Debug, Default)]
pub struct Runs {
    pub(crate) endings: Vec<Ending>,
    /// For each run in turn, a value for each of the system's observables.
    pub values: Vec<i64>,
    /// How many runs were affected by a limit.
    pub(crate) capped: u64,
    /// The players' caches, shared by these runs.
    pub(crate) memory: Memory,
}

impl Runs {
    /// Each value lies within ±[`crate::limits::OBSERVED`].
    pub(crate) fn push(&mut self, ending: Ending, values: impl IntoIterator<Item = i64>) {
        self.endings.push(ending);
        self.values.extend(values);
    }

    pub(crate) fn append(&mut self, other: &mut Runs) {
        self.endings.append(&mut other.endings);
        self.values.append(&mut other.values);
        self.capped += std::mem::take(&mut other.capped);
    }

    pub(crate) fn clear(&mut self) {
        self.endings.clear();
        self.values.clear();
        self.capped = 0;
    }
}

/// The interface of every kind of system. Callers pass only the system's own dials and observables.
pub trait Simulation {
    fn dials(&self) -> Vec<Dial>;
    /// As configs and reports write it: `enemyHp`, or `cards.jab.damage`.
    fn name(&self, dial: Dial) -> String;
    fn range(&self, dial: Dial) -> (i64, i64);
    /// Whether any rule depends on it.
    fn reads(&self, dial: Dial) -> bool;
    fn get(&self, dial: Dial) -> i64;
    /// `value` lies in the dial's range.
    fn set(&mut self, dial: Dial, value: i64);

    fn observables(&self) -> Vec<Observable>;
    /// As configs and reports write it.
    fn observable_name(&self, observable: Observable) -> &str;

    /// Adds one run for each seed.
    fn run(&self, seeds: &[Seed], runs: &mut Runs);
    /// The work of one run, estimated from up to `trials` runs. It is the same on every machine.
    fn work(&self, trials: u32) -> u64;

    /// The battle that the system is, or is built on.
    fn fight(&self) -> Option<&Fight> {
        None
    }

    fn fight_mut(&mut self) -> Option<&mut Fight> {
        None
    }

    fn find_dial(&self, name: &str) -> Option<Dial> {
        self.dials().into_iter().find(|&dial| self.name(dial) == name)
    }

    fn find_observable(&self, name: &str) -> Option<Observable> {
        self.observables().into_iter().find(|&observable| self.observable_name(observable) == name)
    }

    /// The list of actions that it plays, if an analysis may replace that.
    fn script(&self) -> Option<&Script> {
        None
    }

    /// Changes nothing in a system that chooses its own actions.
    fn set_script(&mut self, _script: Script) {}

    /// For a system whose rules are hidden: one whose observables are 1 where a run reads each of these dials.
    fn watching(&self, _dials: &[Dial]) -> Option<System> {
        None
    }
}

/// A simulation of any kind, as a value that can be cloned, compared and sent to a worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum System {
    Battle(Fight),
    Formula(Formula),
    Campaign(Campaign),
    /// Its jobs are tallied where its answers are kept, so it is never sent.
    #[serde(skip)]
    External(External),
}

impl Deref for System {
    type Target = dyn Simulation;

    fn deref(&self) -> &Self::Target {
        match self {
            System::Battle(fight) => fight,
            System::Formula(formula) => formula,
            System::Campaign(campaign) => campaign,
            System::External(external) => external,
        }
    }
}

impl DerefMut for System {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            System::Battle(fight) => fight,
            System::Formula(formula) => formula,
            System::Campaign(campaign) => campaign,
            System::External(external) => external,
        }
    }
}

impl System {
    /// The battle, if the system is a single battle.
    pub fn as_battle(&self) -> Option<&Fight> {
        match self {
            System::Battle(fight) => Some(fight),
            _ => None,
        }
    }

    pub fn as_campaign(&self) -> Option<&Campaign> {
        if let System::Campaign(campaign) = self { Some(campaign) } else { None }
    }

    pub fn as_formula(&self) -> Option<&Formula> {
        if let System::Formula(formula) = self { Some(formula) } else { None }
    }

    pub fn as_external(&self) -> Option<&External> {
        if let System::External(external) = self { Some(external) } else { None }
    }

    #[must_use]
    pub fn with_script(&self, script: Script) -> System {
        let mut system = self.clone();
        system.set_script(script);
        system
    }

    #[must_use]
    pub fn with(&self, dial: Dial, value: i64) -> System {
        let mut system = self.clone();
        system.set(dial, value);
        system
    }

    /// The system with a dial moved, unless that leaves its range.
    pub fn nudged(&self, dial: Dial, change: i64) -> Option<System> {
        let (min, max) = self.range(dial);
        let value = self.get(dial) + change;
        (min..=max).contains(&value).then(|| self.with(dial, value))
    }

    pub fn wins(&self, seed: Seed) -> bool {
        let mut runs = Runs::default();
        self.run(&[seed], &mut runs);
        runs.endings == [Ending::Won]
    }
}
