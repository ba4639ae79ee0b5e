//! Tournament battles on the planner's own shuffles. They select a style, and find where an exact solve is worth its cost.

use super::band::HealthBand;
use super::style::{Searches, Style};
use crate::battle::piles::ListPiles;
use crate::battle::{Game, Outcome, Param};
use crate::player::fight::{StartPoint, fight_out};
use std::ops::{ControlFlow, Range};

/// The battles between two checks of the scores.
const BATCH: u32 = 16;
/// Two heuristics are often close, and then the choice matters little.
const MAX_BATTLES: u32 = 64;
const MAX_BATTLES_AGAINST_SIMPLE: u32 = 256;
/// The work budget of one comparison. Only a deck with very long turns reaches it.
const MAX_WORK: u64 = 6_000_000;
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

pub(crate) struct Tournament {
    game: Game,
    player: HealthBand,
    enemy: HealthBand,
    piles: ListPiles,
    searches: Searches,
    pub work: u64,
}

impl Tournament {
    pub(crate) fn new(game: &Game) -> Tournament {
        let [player, enemy] = HealthBand::pair(game);
        Tournament {
            game: game.clone(),
            player,
            enemy,
            piles: ListPiles::new(&[]),
            searches: Searches::default(),
            work: 0,
        }
    }

    /// Compares the styles at the band's enemy health closest to an even fight, where play matters most.
    pub(crate) fn best(&mut self, mut favourite: Style, rivals: impl Iterator<Item = Style>) -> Style {
        let mut pilot = self.battles(&mut favourite, self.enemy.top, 0..BATCH);
        pilot.sort_by_key(|outcome| outcome.dealt);
        let even = pilot[pilot.len() / 2].dealt.max(self.enemy.bottom());
        rivals.fold(Entrant::from(favourite), |favourite, rival| self.better(favourite, rival.into(), even)).style
    }

    /// The enemy healths at which the style neither always wins nor falls far short.
    pub(crate) fn uncertain_range(&mut self, style: &mut Style) -> Range<u32> {
        let outcomes = self.battles(style, self.enemy.top, 0..MAX_BATTLES);
        let dealt = outcomes.iter().map(|outcome| outcome.dealt);
        let min = dealt.clone().fold(self.enemy.top, u32::min);
        let max = dealt.fold(0, u32::max);
        min + 1..max + max / 2 + 1
    }

    fn better(&mut self, mut favourite: Entrant, mut rival: Entrant, enemy_hp: u32) -> Entrant {
        // Wins alone would take many more battles to tell a weak style from a strong one.
        let score = |outcome: &Outcome| i64::from(outcome.dealt + u32::from(outcome.won) * enemy_hp.div_ceil(8));
        let max = if let Style::Heuristic(_) = rival.style { MAX_BATTLES } else { MAX_BATTLES_AGAINST_SIMPLE };
        let max_work = self.work + MAX_WORK;
        let mut is_upset = false;
        for count in (BATCH..=max).step_by(BATCH as usize) {
            for Entrant { style, outcomes } in [&mut favourite, &mut rival] {
                outcomes.extend(self.battles(style, enemy_hp, outcomes.len() as u32..count));
            }
            let leads = favourite.outcomes.iter().zip(&rival.outcomes).map(|(own, other)| score(own) - score(other));
            let variance: i64 = leads.clone().map(|lead| lead * lead).sum();
            let lead: i64 = leads.sum();
            // Within a standard error the favourite stays, so that neighbouring fights are played alike.
            is_upset = lead < 0 && lead * lead > variance;
            let clear = if lead < 0 { CLEAR_UPSET } else { CLEAR_LEAD };
            if lead * lead >= clear * clear * variance || self.work > max_work {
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
            let start_point = StartPoint::opening(FIRST_SEED + number);
            let outcome = fight_out(&self.game, &mut self.piles, start_point, chooser, |_| ControlFlow::Continue(()));
            self.work += self.searches.take_work(&outcome) + style.take_work();
            outcome
        };
        numbers.map(battle).collect()
    }
}
