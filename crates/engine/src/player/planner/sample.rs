//! What a deck offers in a turn, found by playing some sample battles.

use crate::battle::piles::{ListPiles, Piles};
use crate::battle::{Action, Card, Game, Param, State};
use crate::chance::Rng;
use crate::player::turn::{Judge, Prospect, TurnSearch};
use std::cmp::Reverse;

/// Estimates of damage are in parts of a point.
pub const FINE: i64 = 16;
const MOST_BATTLES: u32 = 32;
/// No sample battle starts after this much work, which only a deck with very long turns takes.
const MOST_WORK: u64 = 2_000_000;
const MOST_OFFERS: usize = 6;
/// More than the sample turns can deal.
const ENDLESS: u32 = u32::MAX;

/// One way to play a hand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offer {
    pub damage: u32,
    pub block: u32,
}

/// The ways to play one hand, none of which is worse than another in both respects.
pub type Menu = Vec<Offer>;

/// What a card does beyond its own turn's damage and block, as damage.
pub struct Worths {
    /// The deck's mean damage and block for a card, in fine points.
    card: i64,
    /// The damage of an all-out turn, likewise.
    turn: i64,
}

/// A dear card crowds out others, so it counts for less than its numbers.
fn worth(card: &Card) -> i64 {
    FINE * i64::from(card.damage + card.block) * 2 / (1 + i64::from(card.cost.max(1)))
}

impl Worths {
    pub fn new(game: &Game) -> Worths {
        let total = |number: fn(&Card) -> u32| game.deck().map(|card| i64::from(number(card))).sum::<i64>();
        let (cards, damage) = (game.order.len().max(1) as i64, FINE * total(|card| card.damage));
        let by_hand = damage * cards.min(game.params[Param::HandSize].into()) / cards;
        let by_energy = damage * i64::from(game.params[Param::EnergyMax]) / total(|card| card.cost).max(1);
        Worths { card: game.deck().map(worth).sum::<i64>() / cards, turn: by_hand.min(by_energy) }
    }

    pub fn turn_damage(&self) -> i64 {
        self.turn
    }

    /// In fine points: what a line's draws, its vulnerable and the cards that it uses up will be worth later.
    pub fn promise(&self, game: &Game, &Prospect { standing, drawn, cards, .. }: &Prospect) -> i64 {
        let playable = if game.discard_hand { drawn.min(standing.energy + 1) } else { drawn.min(standing.energy + 2) };
        let draws = self.card * i64::from(playable.min(8)) / if standing.energy == 0 { 8 } else { 2 };
        let vulnerable = self.turn * 2 / 5 * i64::from(standing.vulnerable.saturating_sub(1).min(2));
        // Where the hand is kept, a card that is played gives way to an average one.
        let renewed = cards.iter().filter(|_| !game.discard_hand).map(|&id| self.card - worth(game.card(id)));
        draws + vulnerable + renewed.sum::<i64>() / 4
    }
}

/// Blocks up to a target first, and notes what every line that it is shown offers.
struct Aim<'a> {
    game: &'a Game,
    worths: &'a Worths,
    block: u32,
    seen: Menu,
}

impl Judge for Aim<'_> {
    type Merit = (u32, i64, usize);

    fn merit(&mut self, prospect: Prospect) -> Self::Merit {
        let (damage, block) = (ENDLESS - prospect.standing.enemy_hp, prospect.standing.block);
        self.seen.push(Offer { damage, block });
        let gain = FINE * i64::from(damage) + self.worths.promise(self.game, &prospect);
        (block.min(self.block), gain, prospect.cards.len())
    }
}

fn best_of(mut offers: Menu) -> Menu {
    offers.sort_unstable_by_key(|&offer| Reverse(offer));
    offers.dedup_by(|later, kept| later.block <= kept.block);
    let count = offers.len();
    if count <= MOST_OFFERS {
        return offers;
    }
    (0..MOST_OFFERS).map(|step| offers[step * (count - 1) / (MOST_OFFERS - 1)]).collect()
}

struct Sampler<'a> {
    aim: Aim<'a>,
    search: TurnSearch<(u32, i64, usize)>,
    work: u64,
}

impl Sampler<'_> {
    /// Plays a turn up to its end, for a target of block.
    fn play(&mut self, mut state: State, mut luck: Rng, block: u32) -> (Offer, State, Rng) {
        let game = self.aim.game;
        self.aim.block = block;
        self.aim.seen.clear();
        self.search.new_battle(game);
        while let action @ Action::Play(_) = self.search.act(game, &state, &mut self.aim) {
            state.apply(game, action, &mut luck);
            self.work += u64::from(state.piles.hand_size());
        }
        self.work += 100 + 2 * self.search.effort;
        (Offer { damage: ENDLESS - state.standing.enemy_hp, block: state.standing.block }, state, luck)
    }

    /// The menu of a turn. The battle goes on by one of its offers, picked at random.
    fn turn(&mut self, state: &mut State, luck: &mut Rng) -> Menu {
        (state.standing.enemy_hp, state.standing.turn) = (ENDLESS, 1);
        self.play(state.clone(), *luck, u32::MAX);
        let targets = best_of(std::mem::take(&mut self.aim.seen));
        let mut played: Vec<_> = targets.iter().map(|offer| self.play(state.clone(), *luck, offer.block)).collect();
        let menu = best_of(played.iter().map(|&(offer, ..)| offer).collect());
        (_, *state, *luck) = played.swap_remove(luck.below(played.len() as u32) as usize);
        state.apply(self.aim.game, Action::EndTurn, luck);
        menu
    }
}

/// For each of the first `turns`, the menus that sample battles met in it. Also gives the work that they took.
pub fn menus(game: &Game, worths: &Worths, turns: usize) -> (Vec<Vec<Menu>>, u64) {
    let mut drill = game.clone();
    drill.enemy = Default::default();
    for (param, value) in [(Param::EnemyAttack, 0), (Param::PlayerHp, 1), (Param::TurnLimit, 2)] {
        drill.params[param] = value;
    }
    let aim = Aim { game: &drill, worths, block: 0, seen: Vec::new() };
    let (mut sampler, mut menus) = (Sampler { aim, search: TurnSearch::default(), work: 0 }, vec![Vec::new(); turns]);
    // Sorted, so that not even the order in which the spec lists the deck plays a part.
    let mut deck = game.order.clone();
    deck.sort_unstable();
    let mut luck = Rng::new(0x5EED_1E55);
    for _ in 0..MOST_BATTLES {
        let mut state = State::start(&drill, ListPiles::new(&deck), &mut luck);
        menus.iter_mut().for_each(|menus| menus.push(sampler.turn(&mut state, &mut luck)));
        if sampler.work > MOST_WORK {
            break;
        }
    }
    (menus, sampler.work)
}
