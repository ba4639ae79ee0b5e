//! Random games, the same on every run. Those of even seeds keep the hand.

use ashlab_engine::battle::{Card, CardNumber, Enemy, Game, Label, Param, Params};
use ashlab_engine::chance::Rng;
use ashlab_engine::limits;

struct Dice(Rng);

impl Dice {
    fn roll(&mut self, low: u32, high: u32) -> u32 {
        low + self.0.below(high - low + 1)
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.0.below(count) == 0
    }

    /// Zero, but for one time in `count`.
    fn rarely(&mut self, count: u32, low: u32, high: u32) -> u32 {
        if self.one_in(count) { self.roll(low, high) } else { 0 }
    }

    /// It may use every optional rule. One that draws costs energy or is exhausted, so that few decks can loop.
    fn card(&mut self) -> Card {
        let cost = [0, 1, 1, 1, 2, 2, 3][self.roll(0, 6) as usize];
        let damage = self.roll(2 + 2 * cost, 4 + 6 * cost);
        let block = self.roll(2 + cost, 4 + 4 * cost);
        let (damage, block) = match self.roll(0, 7) {
            0..=3 => (damage, 0),
            4 | 5 => (0, block),
            6 => (damage * 2 / 3, block * 2 / 3),
            _ => (0, 0),
        };
        let draw = self.rarely(5, 1, 2);
        let energy = self.rarely(8, 1, 2);
        let vulnerable = self.rarely(6, 1, 2);
        let exhaust = self.one_in(8) || (draw > 0 && energy >= cost);
        Card { cost, damage, block, draw, energy, vulnerable, exhaust }
    }

    /// The first two kinds are a plain strike and a plain block.
    fn cards(&mut self, kinds: u32) -> Vec<Card> {
        let strike = Card { cost: 1, damage: self.roll(4, 8), ..Card::default() };
        let defend = Card { cost: self.roll(0, 3).min(1), block: self.roll(3, 8), ..Card::default() };
        [strike, defend].into_iter().chain((2..kinds).map(|_| self.card())).collect()
    }

    fn enemy(&mut self) -> Enemy {
        let pattern = if self.one_in(2) { vec![self.roll(0, 1000), self.roll(1000, 2000)] } else { Vec::new() };
        Enemy { pattern: pattern.into(), growth: self.rarely(3, 1, 2) }
    }

    /// Every kind is in the deck. `params` gives the range of each.
    fn game(&mut self, seed: u32, kinds: u32, size: u32, params: [(Param, u32, u32); 5]) -> Game {
        let label = |at| Label { id: format!("c{at}"), name: String::new() };
        let mut game = Game::new(Params::default(), (0..).map(label).zip(self.cards(kinds)).collect());
        game.order = (1..=size).map(|at| if at <= kinds { at } else { self.roll(1, kinds) } as u8).collect();
        for (param, low, high) in params {
            game.params[param] = self.roll(low, high);
        }
        game.discard_hand = seed % 2 == 1;
        game.enemy = self.enemy();
        game
    }
}

/// One that the optimal player can solve. The enemy's health is left to the caller.
pub(crate) fn small(seed: u32) -> Game {
    let mut dice = Dice(Rng::new(seed));
    let kinds = dice.roll(3, 5);
    let size = dice.roll(7, 10);
    let params = [
        (Param::EnergyMax, 2, 3),
        (Param::HandSize, 3, 5),
        (Param::PlayerHp, 15, 45),
        (Param::EnemyAttack, 4, 14),
        (Param::TurnLimit, 6, 12),
    ];
    dice.game(seed, kinds, size, params)
}

/// One whose numbers are none, few or the most allowed.
pub(crate) fn extreme(seed: u32) -> Game {
    let mut game = small(seed);
    let mut dice = Dice(Rng::new(!seed));
    let mut strain = |number: u32, most: i64| [0, 1, most as u32, number, number, number][dice.roll(0, 5) as usize];
    for id in game.card_ids() {
        for number in CardNumber::ALL {
            game.card_mut(id)[number] = strain(game.card(id)[number], limits::NUMBER);
        }
    }
    game.params[Param::EnemyHp] = 60;
    for param in Param::ALL {
        let most = if param == Param::TurnLimit { 40 } else { limits::NUMBER };
        game.params[param] = strain(game.params[param], most);
    }
    let size = strain(game.order.len() as u32, limits::DECK as i64);
    game.order = game.order.iter().copied().cycle().take(size as usize).collect();
    game
}

/// One of the size that a designer brings.
pub(crate) fn large(seed: u32) -> Game {
    let mut dice = Dice(Rng::new(seed));
    let kinds = dice.roll(6, 18);
    let size = dice.roll(18, 30);
    let params = [
        (Param::EnergyMax, 2, 4),
        (Param::HandSize, 4, 6),
        (Param::PlayerHp, 40, 80),
        (Param::EnemyAttack, 6, 14),
        (Param::TurnLimit, 12, 25),
    ];
    dice.game(seed, kinds, size, params)
}
