//! Self-play: training battles on the planner's own shuffles, in which neither side can die.

use super::features::{FEATURES, FeatureExtractor, Features, PileTotals};
use super::reward::{POINT, ParetoFront, Price, Reward};
use super::weights::{Equations, Weights};
use crate::battle::piles::{ListPiles, Piles};
use crate::battle::{Action, Card, Game, State, unblocked};
use crate::chance::Rng;
use crate::player::turn::{Candidate, Evaluator, TurnSearch};

/// Health that no single turn can use up.
const UNLIMITED: u32 = u32::MAX;
/// The work budget of one round. Only a deck with very long turns reaches it, and then plays fewer battles.
const MAX_WORK: u64 = 1_000_000;
/// The work of learning from one search.
const LEARNING_WORK: u64 = 300;

/// A line of play, with what learning needs from it.
#[derive(Clone, Copy)]
struct ScoredLine {
    features: Features,
    /// Since the turn began.
    reward: Reward,
    score: (i64, usize),
}

/// The state at the end of a turn.
struct TurnEnd {
    /// The predicted future reward, before the next hand was dealt.
    future: Reward,
    /// The features with the hand really dealt. These vary far more than expected hands do, so the weights converge
    /// faster.
    dealt: Features,
}

/// Maximises damage plus health at a fixed price, and records the lines that it scores.
struct Learner<'a> {
    game: &'a Game,
    extractor: &'a FeatureExtractor,
    weights: &'a Weights,
    price: Price,
    /// Exploration noise: a bonus for each card id in this turn. It reaches hands that the current policy would not.
    biases: Vec<i64>,
    totals: PileTotals,
    /// From the last search: the best line, the line chosen with the biases, and every line's reward.
    best: Option<ScoredLine>,
    chosen: Option<ScoredLine>,
    options: Vec<Reward>,
}

impl Evaluator for Learner<'_> {
    type Score = (i64, usize);
    const EFFORT: u64 = super::SCORING_EFFORT;
    const PRUNES: bool = true;

    fn prepare(&mut self, piles: &ListPiles) {
        self.totals = self.extractor.totals(piles);
        self.best = None;
        self.chosen = None;
        self.options.clear();
    }

    fn reshuffles(&self, card: &Card) -> bool {
        self.totals.reshuffles(card.draw)
    }

    fn never_holds(&self, card: &Card) -> bool {
        super::never_holds(self.game, card)
    }

    fn score(&mut self, candidate: Candidate) -> Self::Score {
        let Candidate { standing, attack, cards, .. } = candidate;
        let features = self.extractor.features(self.game, self.totals, &candidate);
        let dealt = UNLIMITED - standing.enemy_hp;
        let lost = unblocked(attack, standing.block);
        let reward = Reward { damage: dealt.into(), health: -i64::from(lost) } * POINT;
        let option = reward + self.weights.this_turn(&features) + self.weights.later(&features);
        self.options.push(option);
        let bias: i64 = cards.iter().map(|&id| self.biases[usize::from(id)]).sum();
        let scores = [0, bias].map(|bias| (option.at(self.price).saturating_add(bias), cards.len()));
        for (kept, score) in [&mut self.best, &mut self.chosen].into_iter().zip(scores) {
            if kept.as_ref().is_none_or(|line| score > line.score) {
                *kept = Some(ScoredLine { features, reward, score });
            }
        }
        scores[1]
    }
}

/// The settings of one round.
pub(crate) struct SelfPlay<'a> {
    pub game: &'a Game,
    pub extractor: &'a FeatureExtractor,
    pub weights: &'a Weights,
    pub price: Price,
    /// The turns of the real fight that each training battle plays.
    pub turns: &'a [u32],
    pub battles: usize,
    /// The largest bias, in fixed point.
    pub bias: i64,
}

/// The results of a round.
pub(crate) struct Round {
    /// By turn, a Pareto front for each battle. Each option includes its effect on the predicted future reward.
    pub fronts: Vec<Vec<ParetoFront>>,
    /// The mean predicted future reward at the end of a turn.
    pub usual: Reward,
    pub work: u64,
}

/// A round in progress. Its battles advance in lockstep, a turn at a time.
struct RoundInProgress<'a> {
    learner: Learner<'a>,
    search: TurnSearch<(i64, usize)>,
    rng: &'a mut Rng,
    equations: Option<&'a mut Equations>,
    work: u64,
}

impl SelfPlay<'_> {
    /// Plays a round, and learns from it if `equations` is given.
    pub(crate) fn run(&self, rng: &mut Rng, equations: Option<&mut Equations>) -> Round {
        let &SelfPlay { game, extractor, weights, price, .. } = self;
        let biases = vec![0; game.kinds() + 1];
        let totals = PileTotals::default();
        let options = Vec::new();
        let learner = Learner { game, extractor, weights, price, biases, totals, best: None, chosen: None, options };
        let mut battles: Vec<_> =
            (0..self.battles).map(|_| (State::start(game, ListPiles::new(&game.order), rng), None)).collect();
        let mut round = RoundInProgress { learner, search: TurnSearch::default(), rng, equations, work: 0 };
        let mut fronts = Vec::new();
        let mut futures = Vec::new();
        for &turn in self.turns {
            let usual = mean(
                battles.iter().filter_map(|(_, previous)| previous.as_ref()).map(|previous: &TurnEnd| &previous.dealt),
            );
            let mut fronts_of_turn = Vec::new();
            let max_work = round.work + MAX_WORK / self.turns.len() as u64;
            for (state, previous) in &mut battles {
                round.roll_biases(self.bias);
                fronts_of_turn.push(round.play_turn(state, turn, previous.as_ref(), &usual));
                futures.push(previous.insert(round.end_turn(state)).future);
                if round.work > max_work && fronts_of_turn.len() > 1 {
                    break;
                }
            }
            battles.truncate(fronts_of_turn.len());
            fronts.push(fronts_of_turn);
        }
        let count = futures.len().max(1) as i64;
        let usual = futures.into_iter().sum::<Reward>() / count;
        fronts.iter_mut().take(1).flatten().for_each(|front| front.shift(usual * -1));
        Round { fronts, usual, work: round.work }
    }
}

impl RoundInProgress<'_> {
    /// Half of the turns get no bias.
    fn roll_biases(&mut self, largest: i64) {
        self.learner.biases.fill(0);
        if largest > 0 && self.rng.below(2) == 0 {
            self.learner.biases.fill_with(|| largest * (i64::from(self.rng.below(65)) - 32) / 32);
        }
    }

    /// Plays a turn's cards and returns its Pareto front. `previous` is how the last turn ended, and `usual` is the
    /// mean of those features over all battles.
    fn play_turn(&mut self, state: &mut State, turn: u32, previous: Option<&TurnEnd>, usual: &Features) -> ParetoFront {
        let game = self.learner.game;
        state.standing.turn = turn;
        state.standing.enemy_hp = UNLIMITED;
        state.standing.player_hp = UNLIMITED;
        self.search.new_battle(game);
        let mut action = self.search.act(game, state, &mut self.learner);
        let mut front = ParetoFront::of(self.learner.options.clone());
        if let (Some(previous), Some(best)) = (previous, self.learner.best.take()) {
            front.shift(previous.future * -1);
            self.learn(|equations| equations.add_turn(&previous.dealt, usual, best.reward, &best.features));
        }
        let mut planned = self.learner.chosen.take();
        while let Action::Play(_) = action {
            state.apply(game, action, self.rng);
            self.work += u64::from(state.piles.hand_size());
            self.learner.best = None;
            action = self.search.act(game, state, &mut self.learner);
            if let (Some(before), Some(best)) = (&planned, self.learner.best) {
                self.learn(|equations| {
                    equations.add_draw(&before.features, best.reward - before.reward, &best.features)
                });
                planned = self.learner.chosen;
            }
        }
        self.work += 100 + 2 * self.search.effort;
        front
    }

    fn learn(&mut self, update: impl FnOnce(&mut Equations)) {
        if let Some(equations) = &mut self.equations {
            update(equations);
            self.work += LEARNING_WORK;
        }
    }

    fn end_turn(&mut self, state: &mut State) -> TurnEnd {
        let Learner { game, extractor, weights, .. } = self.learner;
        let standing = state.standing;
        let candidate = Candidate { standing: &standing, attack: 0, cards: &[], drawn: 0 };
        let features = extractor.features(game, extractor.totals(&state.piles), &candidate);
        // Reset the turn, so that the turn limit never ends a training battle.
        state.standing.turn = 1;
        state.apply(game, Action::EndTurn, self.rng);
        TurnEnd { future: weights.later(&features), dealt: extractor.with_deal(features, &state.piles, &standing) }
    }
}

fn mean<'a>(all: impl Iterator<Item = &'a Features> + Clone) -> Features {
    let mut sums = [0; FEATURES];
    for features in all.clone() {
        sums.iter_mut().zip(features).for_each(|(sum, feature)| *sum += feature);
    }
    let count = all.count().max(1) as i32;
    sums.map(|sum| sum / count)
}
