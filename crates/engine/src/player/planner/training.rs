//! Training: rounds of self-play that learn the feature weights, and the price of health in damage.

use super::features::FeatureExtractor;
use super::reward::{POINT, ParetoFront, Price, Reward};
use super::self_play::{Round, SelfPlay};
use super::weights::{Equations, Weights};
use crate::battle::{Card, Enemy, Game, Param};
use crate::chance::Rng;

/// A longer fight is trained and solved in steps of several turns.
const MAX_STEPS: u32 = 32;
const ROUNDS: usize = 3;
const TURNS_IN_ROUND: usize = 256;
/// The number of battles sampled for the simplified fight.
const SAMPLE_BATTLES: usize = 32;
const FITTING_WORK: u64 = 20_000;

/// The turns that a fight may take, in steps.
#[derive(Clone, Copy)]
pub(crate) struct Horizon {
    pub turns: u32,
    /// The turns in one step.
    pub stride: u32,
    /// The turns after which the enemy's pattern repeats.
    pub period: u32,
}

impl Horizon {
    /// The horizon ends at the turn limit, or well after an all-out attack would have won.
    fn of(game: &Game) -> Horizon {
        let param = |param| i64::from(game.params[param]);
        let hand = mean(game, |card| card.damage) * param(Param::HandSize).min(game.order.len() as i64);
        let energy =
            mean(game, |card| card.damage) * param(Param::EnergyMax) * POINT / mean(game, |card| card.cost).max(1);
        let all_out = POINT * param(Param::EnemyHp) / hand.min(energy).max(1);
        let turns = param(Param::TurnLimit).clamp(1, 4 * all_out + 16) as u32;
        Horizon { turns, stride: turns.div_ceil(MAX_STEPS), period: game.enemy.pattern.len().max(1) as u32 }
    }

    /// A turn from about each step, chosen so that they go through the enemy's pattern in order.
    fn sample_turns(self) -> Vec<u32> {
        let turn = |step| 1 + step * self.stride / self.period * self.period + step % self.period;
        (0..self.turns.div_ceil(self.stride)).map(turn).collect()
    }
}

/// The mean over the deck's cards, in fixed point.
fn mean(game: &Game, number: fn(&Card) -> u32) -> i64 {
    POINT * game.deck().map(|card| i64::from(number(card))).sum::<i64>() / game.order.len().max(1) as i64
}

/// What the planner has learned against one enemy.
pub(crate) struct LearnedModel {
    pub extractor: FeatureExtractor,
    pub weights: Weights,
    pub price: Price,
    /// A round played with these weights and this price.
    pub sample: Round,
}

pub(crate) struct Training {
    pub horizon: Horizon,
    pub model: LearnedModel,
    /// The model for an enemy that never attacks, if training continued past it.
    pub earlier: Option<LearnedModel>,
    /// About how many turns the fight takes.
    pub length: u32,
    pub work: u64,
}

/// How an average battle goes at some price.
#[derive(Clone, Copy)]
struct Forecast {
    price: Price,
    /// The damage dealt before death or the horizon, in fixed point.
    dealt: i64,
    steps_alive: usize,
    steps_to_end: usize,
}

struct Trainer {
    game: Game,
    horizon: Horizon,
    turns: Vec<u32>,
    /// The mean attack over those turns.
    attack: u32,
    /// The damage and block of an average card.
    card: Reward,
    rng: Rng,
    work: u64,
}

impl Training {
    /// The planner first learns to deal damage to an enemy that never attacks, and learns to defend only if that would
    /// get it killed. So it plays alike against all the enemies that are too weak to matter.
    pub(crate) fn new(game: &Game) -> Training {
        let mut trainer = Trainer::new(game);
        let offence = trainer.offence();
        let forecast = trainer.best_forecast(&offence.sample.fronts);
        let (model, earlier) = match forecast.price {
            0 => (offence, None),
            _ => (trainer.defence(&offence.weights, forecast), Some(offence)),
        };
        let length = trainer.best_forecast(&model.sample.fronts).steps_to_end as u32 * trainer.horizon.stride;
        Training { horizon: trainer.horizon, model, earlier, length, work: trainer.work }
    }
}

impl Trainer {
    fn new(game: &Game) -> Trainer {
        let horizon = Horizon::of(game);
        let turns = horizon.sample_turns();
        let mut game = game.clone();
        game.params[Param::TurnLimit] = horizon.turns.max(2);
        let attack = turns.iter().map(|&turn| u64::from(game.attack(turn))).sum::<u64>() / turns.len() as u64;
        let card = Reward { damage: mean(&game, |card| card.damage), health: mean(&game, |card| card.block) };
        Trainer { game, horizon, turns, attack: attack as u32, card, rng: Rng::new(0x5EED_1E55), work: 0 }
    }

    fn offence(&mut self) -> LearnedModel {
        let mut harmless = self.game.clone();
        harmless.params[Param::EnemyAttack] = 0;
        harmless.enemy = Enemy::default();
        let extractor = FeatureExtractor::new(&harmless, self.card.damage, 1);
        let prior = Weights::prior(&extractor, self.card.damage);
        let mut weights = prior.clone();
        let mut equations = Equations::default();
        for _ in 0..ROUNDS {
            self.learn(&harmless, &extractor, &weights, 0, self.turns.len(), &mut equations);
            weights = equations.fit(&prior);
        }
        self.conclude(extractor, weights, 0)
    }

    /// Trains only on the turns that the player is expected to survive.
    fn defence(&mut self, prior: &Weights, mut forecast: Forecast) -> LearnedModel {
        let game = self.game.clone();
        let extractor = FeatureExtractor::new(&game, self.card.damage, self.attack);
        let mut weights = prior.clone();
        let mut price = forecast.price;
        let mut equations = Equations::default();
        for _ in 0..ROUNDS {
            let steps = (forecast.steps_alive + 1).max(3).min(self.turns.len());
            let round = self.learn(&game, &extractor, &weights, price, steps, &mut equations);
            weights = equations.fit(prior);
            forecast = self.best_forecast(&round.fronts);
            price = (price + forecast.price) / 2;
        }
        self.conclude(extractor, weights, price)
    }

    fn learn(
        &mut self,
        game: &Game,
        extractor: &FeatureExtractor,
        weights: &Weights,
        price: Price,
        steps: usize,
        equations: &mut Equations,
    ) -> Round {
        let bias = self.card.at(price.min(2 * POINT)) * 3 / 2;
        equations.decay();
        let self_play = SelfPlay {
            game,
            extractor,
            weights,
            price,
            turns: &self.turns[..steps],
            battles: TURNS_IN_ROUND / steps,
            bias,
        };
        let round = self_play.run(&mut self.rng, Some(equations));
        self.work += round.work + FITTING_WORK;
        round
    }

    /// Plays the sample battles, against the real enemy.
    fn conclude(&mut self, extractor: FeatureExtractor, weights: Weights, price: Price) -> LearnedModel {
        let Trainer { game, turns, rng, .. } = self;
        let self_play =
            SelfPlay { game, extractor: &extractor, weights: &weights, price, turns, battles: SAMPLE_BATTLES, bias: 0 };
        let sample = self_play.run(rng, None);
        self.work += sample.work;
        LearnedModel { extractor, weights, price, sample }
    }

    /// The forecast at the price that deals the most damage. Ties go to the lowest price.
    fn best_forecast(&self, fronts: &[Vec<ParetoFront>]) -> Forecast {
        const EIGHTHS: [i64; 12] = [72, 48, 32, 22, 16, 11, 8, 6, 4, 2, 1, 0];
        // At this price a turn's damage is worth about as much as its attack.
        let fair_price = (3 * self.card.damage / i64::from(self.attack.max(1))).max(1);
        let forecasts = EIGHTHS.map(|eighths| self.forecast(fronts, fair_price * eighths / 8));
        forecasts
            .into_iter()
            .fold(forecasts[0], |best, forecast| if forecast.dealt >= best.dealt { forecast } else { best })
    }

    fn forecast(&self, fronts: &[Vec<ParetoFront>], price: Price) -> Forecast {
        let mean = |fronts: &Vec<ParetoFront>| {
            fronts.iter().map(|front| front.best_at(price)).sum::<Reward>() / fronts.len() as i64
        };
        let rewards: Vec<Reward> = fronts.iter().map(|fronts| mean(fronts) * self.horizon.stride.into()).collect();
        // If self-play stopped early, its last turns are repeated.
        let period = rewards.len().min(self.horizon.period as usize);
        let all = rewards.iter().chain(rewards[rewards.len() - period..].iter().cycle()).take(self.turns.len());
        // A safety margin: health was rounded up to its band, and draws can be bad.
        let health = POINT * i64::from(self.game.params[Param::PlayerHp]) * 7 / 8;
        let enemy = POINT * i64::from(self.game.params[Param::EnemyHp]);
        let mut forecast = Forecast { price, dealt: 0, steps_alive: 0, steps_to_end: 0 };
        let mut left = health;
        let mut lost = 0;
        for reward in all {
            forecast.steps_alive += 1;
            forecast.steps_to_end += usize::from(forecast.dealt < enemy);
            if lost > left {
                // The fatal attack counts as partly survived, so that the forecast is continuous in health.
                forecast.dealt += reward.damage * (POINT * left / lost) / POINT;
                break;
            }
            forecast.dealt += reward.damage;
            left -= lost;
            lost = -reward.health;
        }
        forecast
    }
}
