//! Trial battles, on shuffles of the planner's own. They choose a style, and tell where a solve is worth its cost.

use super::band::Band;
use super::style::{Searches, Style};
use crate::battle::piles::ListPiles;
use crate::battle::{Game, Outcome, Param};
use crate::player::fight::{Outset, fight_out};
use std::ops::{ControlFlow, Range};

/// The battles between two looks at the scores.
const BATCH: u32 = 16;
/// Two estimates are often close, and then it matters little which is chosen.
const MOST_BATTLES: u32 = 64;
const MOST_BATTLES_AGAINST_SIMPLE: u32 = 256;
/// No comparison goes on after this much work, which only a deck with very long turns takes.
const MOST_WORK: u64 = 6_000_000;
/// In standard errors, the lead that ends a comparison early, for the favourite and for its rival.
const CLEAR_LEAD: i64 = 2;
const CLEAR_UPSET: i64 = 3;
/// Far from the seeds that people ask for.
const FIRST_SEED: u32 = 0x7E57_0000;

/// A style, and how its battles went.
struct Entrant {
    style: Style,
    outcomes: Vec<Outcome>,
}

impl From<Style> for Entrant {
    fn from(style: Style) -> Entrant {
        Entrant { style, outcomes: Vec::new() }
    }
}

pub struct Trial {
    game: Game,
    player: Band,
    enemy: Band,
    piles: ListPiles,
    searches: Searches,
    pub work: u64,
}

impl Trial {
    pub fn new(game: &Game) -> Trial {
        let [player, enemy] = Band::pair(game);
        Trial { game: game.clone(), player, enemy, piles: ListPiles::new(&[]), searches: Searches::default(), work: 0 }
    }

    /// Compares them against the band's enemy that comes nearest to an even fight, where play matters most.
    pub fn best(&mut self, mut favourite: Style, rivals: impl Iterator<Item = Style>) -> Style {
        let mut pilot = self.battles(&mut favourite, self.enemy.top, 0..BATCH);
        pilot.sort_by_key(|outcome| outcome.dealt);
        let even = pilot[pilot.len() / 2].dealt.max(self.enemy.bottom());
        rivals.fold(Entrant::from(favourite), |favourite, rival| self.better(favourite, rival.into(), even)).style
    }

    /// The enemy healths that the style neither always beats nor finds far out of reach.
    pub fn in_doubt(&mut self, style: &mut Style) -> Range<u32> {
        let outcomes = self.battles(style, self.enemy.top, 0..MOST_BATTLES);
        let dealt = outcomes.iter().map(|outcome| outcome.dealt);
        let least = dealt.clone().fold(self.enemy.top, u32::min);
        let most = dealt.fold(0, u32::max);
        least + 1..most + most / 2 + 1
    }

    fn better(&mut self, mut favourite: Entrant, mut rival: Entrant, enemy_hp: u32) -> Entrant {
        // Wins alone would take many more battles to tell a weak style from a strong one.
        let score = |outcome: &Outcome| i64::from(outcome.dealt + u32::from(outcome.won) * enemy_hp.div_ceil(8));
        let most = if let Style::Estimate(_) = rival.style { MOST_BATTLES } else { MOST_BATTLES_AGAINST_SIMPLE };
        let most_work = self.work + MOST_WORK;
        let mut is_upset = false;
        for count in (BATCH..=most).step_by(BATCH as usize) {
            for Entrant { style, outcomes } in [&mut favourite, &mut rival] {
                outcomes.extend(self.battles(style, enemy_hp, outcomes.len() as u32..count));
            }
            let leads = favourite.outcomes.iter().zip(&rival.outcomes).map(|(own, other)| score(own) - score(other));
            let variance: i64 = leads.clone().map(|lead| lead * lead).sum();
            let lead: i64 = leads.sum();
            // Within a standard error the favourite stays, so that neighbouring fights are played alike.
            is_upset = lead < 0 && lead * lead > variance;
            let clear = if lead < 0 { CLEAR_UPSET } else { CLEAR_LEAD };
            if lead * lead >= clear * clear * variance || self.work > most_work {
                break;
            }
        }
        if is_upset { rival } else { favourite }
    }

    /// A battle's number gives its seed, and the player's health within its band.
    fn battles(&mut self, style: &mut Style, enemy_hp: u32, numbers: Range<u32>) -> Vec<Outcome> {
        self.game.params[Param::EnemyHp] = enemy_hp;
        let battle = |number| {
            self.game.params[Param::PlayerHp] = self.player.spread(number);
            self.piles.reset(&self.game.order);
            let chooser = style.chooser(&self.game, &mut self.searches);
            let outset = Outset::opening(FIRST_SEED + number);
            let outcome = fight_out(&self.game, &mut self.piles, outset, chooser, |_| ControlFlow::Continue(()));
            self.work += self.searches.take_work(&outcome) + style.take_work();
            outcome
        };
        numbers.map(battle).collect()
    }
}
