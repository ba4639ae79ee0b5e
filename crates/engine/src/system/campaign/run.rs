//! The rules of a campaign: shop, fight, and get paid.

use super::{Campaign, Term, Ware};
use crate::battle::{Outcome, Param};
use crate::chance::Seed;
use crate::limits;
use crate::player::{Memory, Table};
use crate::system::{Fight, Simulation};
use std::ops::Range;

/// One fight of a run, about to be fought.
pub struct Encounter<'a> {
    /// Counted from 0.
    pub number: usize,
    pub fight: &'a Fight,
    pub seed: Seed,
    /// The indices of the purchases made just before this fight.
    pub bought: Range<usize>,
}

/// The part of a battle's outcome that a campaign uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    pub won: bool,
    pub hp_left: u32,
}

/// The history of one run.
#[derive(Clone, Debug, PartialEq)]
pub struct RunRecord {
    /// Before each fight, and after the last.
    pub(crate) worths: Vec<i64>,
    pub(crate) finishes: Vec<Finish>,
    /// The gold lost to rounding the tax and the interest, in thousandths.
    pub(crate) rounded_off: i64,
}

impl From<Outcome> for Finish {
    fn from(outcome: Outcome) -> Finish {
        Finish { won: outcome.won, hp_left: outcome.player_hp }
    }
}

impl Encounter<'_> {
    pub(crate) fn fight_out(&self, memory: &Memory) -> Outcome {
        Table::fight_once(&self.fight.game, &self.fight.player, self.seed, memory)
    }
}

/// MurmurHash3's finaliser, so that neighbouring seeds and fights share no shuffle.
pub(crate) fn fight_seed(seed: Seed, fight: usize) -> Seed {
    let mut mixed = seed.wrapping_add((fight as u32).wrapping_mul(0x9E37_79B9));
    mixed = (mixed ^ (mixed >> 16)).wrapping_mul(0x85EB_CA6B);
    mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0xC2B2_AE35);
    mixed ^ (mixed >> 16)
}

/// Rounded down. `amount` is not negative.
fn thousandths(amount: i64) -> i64 {
    // 64-bit division is slow in wasm, and most amounts are small.
    u32::try_from(amount).map_or_else(|_| amount / 1000, |small| (small / 1000).into())
}

impl Ware {
    fn apply(self, fight: &mut Fight) {
        let deck = &mut fight.game.order;
        match self {
            Ware::Add(card) => deck.extend((deck.len() < limits::DECK).then_some(card)),
            Ware::Remove(card) => {
                if let Some(last) = deck.iter().rposition(|&held| held == card) {
                    deck.remove(last);
                }
            }
            Ware::Raise { dial, by } => {
                let (min, max) = fight.range(dial);
                fight.set(dial, (fight.get(dial) + by).clamp(min, max));
            }
        }
    }
}

impl Campaign {
    /// Plays one run. `decide` gives the result of each fight.
    ///
    /// `head_start` lies between 0 and [`limits::WORTH`].
    pub fn play(&self, seed: Seed, head_start: i64, mut decide: impl FnMut(Encounter) -> Finish) -> RunRecord {
        let terms = &self.terms;
        let mut fight = self.fight.clone();
        let mut worths = Vec::with_capacity(self.fights() + 1);
        let mut finishes = Vec::with_capacity(self.fights());
        let mut rounded_off = 0;
        let mut next_items = self.shop.iter().cycle().take(limits::PURCHASES).peekable();
        let mut worth = self.start_worth() + head_start;
        let mut spent = 0;
        let mut purchases = 0;
        for number in 0..self.fights() {
            worths.push(worth);
            let earlier_purchases = purchases;
            while let Some(item) = next_items.next_if(|item| spent + item.price <= worth) {
                item.ware.apply(&mut fight);
                spent += item.price;
                purchases += 1;
            }

            let seen = number.checked_sub(terms[Term::Delay] as usize).map_or(0, |then| worths[then]);
            let base_hp = fight.game.params[Param::EnemyHp];
            let grown = i64::from(base_hp) + terms[Term::EnemyGrowth] * number as i64;
            fight.game.params[Param::EnemyHp] =
                limits::NUMBER.min(grown + thousandths(terms[Term::CatchUp] * seen)) as u32;
            let seed = fight_seed(seed, number);
            let bought = earlier_purchases..purchases;
            let finish @ Finish { won, hp_left } = decide(Encounter { number, fight: &fight, seed, bought });
            finishes.push(finish);

            let params = &mut fight.game.params;
            params[Param::EnemyHp] = base_hp;
            if won {
                let loot = i64::from(params[Param::RewardGold]) + thousandths(terms[Term::Loot] * i64::from(hp_left));
                let tax_thousandths = terms[Term::Tax] * seen;
                let interest_thousandths = terms[Term::Interest] * (worth - spent);
                let pay = (loot - thousandths(tax_thousandths + 999)).max(0) + thousandths(interest_thousandths);
                rounded_off += (1000 * loot - tax_thousandths).max(0) + interest_thousandths - 1000 * pay;
                worth += pay;
            } else {
                params[Param::PlayerHp] = params[Param::PlayerHp].saturating_sub(params[Param::PunishHp]);
            }
            worth = worth.min(limits::WORTH);
        }
        worths.push(worth);
        RunRecord { worths, finishes, rounded_off }
    }

    /// Estimates the work of one run from a few of its fights, since a whole run can take seconds.
    pub(crate) fn work_with(&self, head_start: i64, trials: u32) -> u64 {
        /// The work of setting up each battle, and of the campaign's bookkeeping.
        const BETWEEN_FIGHTS: u64 = 30;
        let mut last = None;
        let mut purchases = 0;
        self.play(0, head_start, |encounter| {
            purchases = encounter.bought.end as u64;
            if encounter.number + 1 == self.fights() {
                last = Some(encounter.fight.clone());
            }
            Finish { won: true, hp_left: encounter.fight.game.params[Param::PlayerHp] / 2 }
        });
        let richest = last.unwrap_or_else(|| self.fight.clone());
        // A run that falls behind meets the last enemy with the first deck, and such fights are long.
        let mut poorest = self.fight.clone();
        poorest.game.params[Param::EnemyHp] = richest.game.params[Param::EnemyHp];
        let sampled = [&self.fight, &richest, &poorest];
        let work: u64 = sampled.iter().map(|fight| fight.work(trials.div_ceil(sampled.len() as u32))).sum();
        (work / sampled.len() as u64 + BETWEEN_FIGHTS).saturating_mul(self.fights() as u64).saturating_add(purchases)
    }
}
