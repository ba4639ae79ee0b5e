//! Rounds of practice, from which the planner learns what its cards promise and what health is worth.

use super::features::Deck;
use super::gain::{FINE, Gain, Menu, Price};
use super::practice::{Practice, Round};
use super::worths::{Evidence, Worths};
use crate::battle::{Card, Enemy, Game, Param};
use crate::chance::Rng;

/// A longer fight is practised, and solved, in steps of several turns.
const MOST_STEPS: u32 = 32;
const ROUNDS: usize = 3;
const TURNS_IN_ROUND: usize = 256;
/// The battles whose hands make up the simplified fight.
const SAMPLE_BATTLES: usize = 32;
const FITTING_WORK: u64 = 20_000;

/// The turns that a fight may take, in steps.
#[derive(Clone, Copy)]
pub struct Horizon {
    pub turns: u32,
    /// The turns in one step.
    pub stride: u32,
    /// The turns after which the enemy's pattern repeats.
    pub period: u32,
}

impl Horizon {
    /// It ends at the turn limit, or well after an all-out attack would have won.
    fn of(game: &Game) -> Horizon {
        let param = |param| i64::from(game.params[param]);
        let hand = mean(game, |card| card.damage) * param(Param::HandSize).min(game.order.len() as i64);
        let energy =
            mean(game, |card| card.damage) * param(Param::EnergyMax) * FINE / mean(game, |card| card.cost).max(1);
        let all_out = FINE * param(Param::EnemyHp) / hand.min(energy).max(1);
        let turns = param(Param::TurnLimit).clamp(1, 4 * all_out + 16) as u32;
        Horizon { turns, stride: turns.div_ceil(MOST_STEPS), period: game.enemy.pattern.len().max(1) as u32 }
    }

    /// A turn from about each step, chosen so that they go through the enemy's pattern in order.
    fn sample_turns(self) -> Vec<u32> {
        let turn = |step| 1 + step * self.stride / self.period * self.period + step % self.period;
        (0..self.turns.div_ceil(self.stride)).map(turn).collect()
    }
}

/// Over the deck's cards, in fine points.
fn mean(game: &Game, number: fn(&Card) -> u32) -> i64 {
    FINE * game.deck().map(|card| i64::from(number(card))).sum::<i64>() / game.order.len().max(1) as i64
}

/// What the planner has learnt against one enemy.
pub struct Lesson {
    pub deck: Deck,
    pub worths: Worths,
    pub price: Price,
    /// Played with those worths, at that price.
    pub sample: Round,
}

pub struct Training {
    pub horizon: Horizon,
    pub lesson: Lesson,
    /// What it learnt against an enemy that never attacks, if it went on from there.
    pub earlier: Option<Lesson>,
    /// About how many turns the fight takes.
    pub length: u32,
    pub work: u64,
}

/// How an average battle goes at some price.
#[derive(Clone, Copy)]
struct Forecast {
    price: Price,
    /// Before death or the horizon, in fine points.
    dealt: i64,
    steps_alive: usize,
    steps_to_end: usize,
}

struct Trainer {
    game: Game,
    horizon: Horizon,
    turns: Vec<u32>,
    /// The mean over those turns.
    attack: u32,
    /// The damage and block of an average card.
    card: Gain,
    luck: Rng,
    work: u64,
}

impl Training {
    /// The planner first learns to deal damage to an enemy that never attacks, and learns to defend only if that would
    /// get it killed. So it plays alike against all the enemies that are too weak to matter.
    pub fn new(game: &Game) -> Training {
        let mut trainer = Trainer::new(game);
        let offence = trainer.offence();
        let forecast = trainer.best_forecast(&offence.sample.menus);
        let (lesson, earlier) = match forecast.price {
            0 => (offence, None),
            _ => (trainer.defence(&offence.worths, forecast), Some(offence)),
        };
        let length = trainer.best_forecast(&lesson.sample.menus).steps_to_end as u32 * trainer.horizon.stride;
        Training { horizon: trainer.horizon, lesson, earlier, length, work: trainer.work }
    }
}

impl Trainer {
    fn new(game: &Game) -> Trainer {
        let horizon = Horizon::of(game);
        let turns = horizon.sample_turns();
        let mut game = game.clone();
        game.params[Param::TurnLimit] = horizon.turns.max(2);
        let attack = turns.iter().map(|&turn| u64::from(game.attack(turn))).sum::<u64>() / turns.len() as u64;
        let card = Gain { damage: mean(&game, |card| card.damage), health: mean(&game, |card| card.block) };
        Trainer { game, horizon, turns, attack: attack as u32, card, luck: Rng::new(0x5EED_1E55), work: 0 }
    }

    fn offence(&mut self) -> Lesson {
        let mut harmless = self.game.clone();
        harmless.params[Param::EnemyAttack] = 0;
        harmless.enemy = Enemy::default();
        let deck = Deck::new(&harmless, self.card.damage, 1);
        let guess = Worths::guess(&deck, self.card.damage);
        let mut worths = guess.clone();
        let mut evidence = Evidence::default();
        for _ in 0..ROUNDS {
            self.learn(&harmless, &deck, &worths, 0, self.turns.len(), &mut evidence);
            worths = evidence.fit(&guess);
        }
        self.conclude(deck, worths, 0)
    }

    /// It practises only the turns that it expects to live through.
    fn defence(&mut self, guess: &Worths, mut forecast: Forecast) -> Lesson {
        let game = self.game.clone();
        let deck = Deck::new(&game, self.card.damage, self.attack);
        let mut worths = guess.clone();
        let mut price = forecast.price;
        let mut evidence = Evidence::default();
        for _ in 0..ROUNDS {
            let steps = (forecast.steps_alive + 1).max(3).min(self.turns.len());
            let round = self.learn(&game, &deck, &worths, price, steps, &mut evidence);
            worths = evidence.fit(guess);
            forecast = self.best_forecast(&round.menus);
            price = (price + forecast.price) / 2;
        }
        self.conclude(deck, worths, price)
    }

    fn learn(
        &mut self,
        game: &Game,
        deck: &Deck,
        worths: &Worths,
        price: Price,
        steps: usize,
        evidence: &mut Evidence,
    ) -> Round {
        let bias = self.card.at(price.min(2 * FINE)) * 3 / 2;
        evidence.fade();
        let practice =
            Practice { game, deck, worths, price, turns: &self.turns[..steps], battles: TURNS_IN_ROUND / steps, bias };
        let round = practice.run(&mut self.luck, Some(evidence));
        self.work += round.work + FITTING_WORK;
        round
    }

    /// Plays the sample battles, against the real enemy.
    fn conclude(&mut self, deck: Deck, worths: Worths, price: Price) -> Lesson {
        let Trainer { game, turns, luck, .. } = self;
        let practice = Practice { game, deck: &deck, worths: &worths, price, turns, battles: SAMPLE_BATTLES, bias: 0 };
        let sample = practice.run(luck, None);
        self.work += sample.work;
        Lesson { deck, worths, price, sample }
    }

    /// At the price that deals the most in all, and the lowest among equals.
    fn best_forecast(&self, menus: &[Vec<Menu>]) -> Forecast {
        const EIGHTHS: [i64; 12] = [72, 48, 32, 22, 16, 11, 8, 6, 4, 2, 1, 0];
        // At this price a turn's damage is worth about as much as its attack.
        let fair_price = (3 * self.card.damage / i64::from(self.attack.max(1))).max(1);
        let forecasts = EIGHTHS.map(|eighths| self.forecast(menus, fair_price * eighths / 8));
        forecasts
            .into_iter()
            .fold(forecasts[0], |best, forecast| if forecast.dealt >= best.dealt { forecast } else { best })
    }

    fn forecast(&self, menus: &[Vec<Menu>], price: Price) -> Forecast {
        let mean = |menus: &Vec<Menu>| menus.iter().map(|menu| menu.best_at(price)).sum::<Gain>() / menus.len() as i64;
        let gains: Vec<Gain> = menus.iter().map(|menus| mean(menus) * self.horizon.stride.into()).collect();
        // Where practice stopped early, its last turns repeat.
        let period = gains.len().min(self.horizon.period as usize);
        let all = gains.iter().chain(gains[gains.len() - period..].iter().cycle()).take(self.turns.len());
        // Health is rounded up for the fight, and luck can be bad.
        let health = FINE * i64::from(self.game.params[Param::PlayerHp]) * 7 / 8;
        let enemy = FINE * i64::from(self.game.params[Param::EnemyHp]);
        let mut forecast = Forecast { price, dealt: 0, steps_alive: 0, steps_to_end: 0 };
        let (mut left, mut lost) = (health, 0);
        for gain in all {
            forecast.steps_alive += 1;
            forecast.steps_to_end += usize::from(forecast.dealt < enemy);
            if lost > left {
                // The last attack is survived in part, so that a little more health always counts for a little.
                forecast.dealt += gain.damage * (FINE * left / lost) / FINE;
                break;
            }
            forecast.dealt += gain.damage;
            (left, lost) = (left - lost, -gain.health);
        }
        forecast
    }
}
