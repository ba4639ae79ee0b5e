//! Scores a line of play by the value table, adding its predicted future reward to both sides' health.

use super::features::{FeatureExtractor, PileTotals};
use super::reward::{POINT, Price, Reward};
use super::training::{Horizon, LearnedModel};
use super::value_table::ValueTable;
use super::weights::Weights;
use crate::battle::piles::ListPiles;
use crate::battle::{Card, CardId, Ending, Game, Param, Standing};
use crate::player::turn::{Candidate, Evaluator};

/// The fields are in order of importance.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct Score {
    value: u64,
    /// Damage plus health. It breaks ties when the value table rates every line as lost.
    reward: i64,
    /// A card that leaves the hand makes room for a new one.
    plays: usize,
}

pub(crate) struct Heuristic {
    extractor: FeatureExtractor,
    weights: Weights,
    price: Price,
    /// The mean future reward, which the value table already includes.
    usual: Reward,
    pub value_table: ValueTable,
}

impl Heuristic {
    pub(crate) fn new(
        game: &Game,
        horizon: Horizon,
        LearnedModel { extractor, weights, price, sample }: LearnedModel,
    ) -> Heuristic {
        Heuristic {
            extractor,
            weights,
            price,
            usual: sample.usual,
            value_table: ValueTable::new(game, horizon, &sample.fronts),
        }
    }

    pub(crate) fn evaluator<'a>(&'a mut self, game: &'a Game) -> HeuristicEvaluator<'a> {
        HeuristicEvaluator { game, heuristic: self, totals: PileTotals::default(), cached: None }
    }
}

pub(crate) struct HeuristicEvaluator<'a> {
    game: &'a Game,
    heuristic: &'a mut Heuristic,
    totals: PileTotals,
    /// A cache: the enemy's vulnerable and the future reward, for the last line that only discarded cards.
    cached: Option<(u32, Reward)>,
}

impl HeuristicEvaluator<'_> {
    /// The predicted reward of a line's draws in this turn, and of later turns beyond the mean.
    fn predict(&mut self, candidate: &Candidate) -> (Reward, Reward) {
        let game = self.game;
        // The cache is keyed by `vulnerable` alone. These patterns name every field, so a new rule must be considered.
        let &Standing { turn, energy: _, block: _, player_hp: _, enemy_hp: _, vulnerable, plays_left: _ } =
            candidate.standing;
        let only_discards = |&id: &CardId| {
            let &Card { cost: _, damage: _, block: _, draw, energy: _, vulnerable: _, exhaust } = game.card(id);
            draw == 0 && !exhaust
        };
        let is_cacheable = game.discard_hand && candidate.cards.iter().all(only_discards);
        if let Some((_, later)) = self.cached.filter(|cached| is_cacheable && cached.0 == vulnerable) {
            return (Reward::default(), later);
        }
        let Heuristic { extractor, weights, usual, .. } = &*self.heuristic;
        let features = extractor.features(game, self.totals, candidate);
        // Near the turn limit there is less time to collect future reward.
        let turns_left = game.params[Param::TurnLimit].saturating_sub(turn).max(1);
        let later = (weights.later(&features) - *usual) * i64::from(32 - 13 / turns_left) / 32;
        if is_cacheable {
            self.cached = Some((vulnerable, later));
        }
        (weights.this_turn(&features), later)
    }
}

impl Evaluator for HeuristicEvaluator<'_> {
    type Score = Score;
    const EFFORT: u64 = super::SCORING_EFFORT;
    const PRUNES: bool = true;

    fn prepare(&mut self, piles: &ListPiles) {
        self.totals = self.heuristic.extractor.totals(piles);
        self.cached = None;
    }

    fn reshuffles(&self, card: &Card) -> bool {
        self.totals.reshuffles(card.draw)
    }

    fn never_holds(&self, card: &Card) -> bool {
        super::never_holds(self.game, card)
    }

    fn score(&mut self, candidate: Candidate) -> Score {
        let (this_turn, later) = self.predict(&candidate);
        let mut after = *candidate.standing;
        let plays = candidate.cards.len();
        let ending = after.end_turn(candidate.attack, &self.game.params);
        let drawn = Reward { damage: -i64::from(after.enemy_hp), health: after.player_hp.into() } * POINT + this_turn;
        match ending {
            None => {
                let expected = drawn + later;
                let value = 1 + self.heuristic.value_table.at(after.turn, expected.health, -expected.damage);
                Score { value, reward: expected.at(self.heuristic.price), plays }
            }
            // The cards being drawn may yet kill the enemy, or block enough.
            Some(Ending::Died) if candidate.drawn > 0 && after.turn < self.game.params[Param::TurnLimit] => {
                let blocked = POINT * i64::from(candidate.standing.block);
                Score { value: 0, reward: drawn.at(POINT) + blocked, plays }
            }
            Some(_) => Score { value: 0, reward: drawn.damage, plays },
        }
    }
}
