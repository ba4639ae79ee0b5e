//! What a line of play leaves for later, as numbers whose worth can be learnt.

use super::gain::FINE;
use crate::battle::piles::ListPiles;
use crate::battle::{Card, CardId, Game, Param, Standing, card_damage, unblocked};
use crate::player::turn::Prospect;
use std::array::from_fn;
use std::ops::{AddAssign, Range, SubAssign};

/// A feature's 1.
pub const UNIT: i32 = 256;

// What is added up over some cards. Each effect is a share of the deck's largest.
/// Less the energy that the card gives.
const COST: usize = 0;
/// With some for each turn of vulnerable.
const DAMAGE: usize = 1;
const BLOCK: usize = 2;
const DRAW: usize = 3;
const EFFECTS: usize = 4;

/// `usual` is the damage of an average card.
fn effects(&Card { cost, damage, block, draw, energy, vulnerable, exhaust: _ }: &Card, usual: i64) -> [i64; EFFECTS] {
    let damage = i64::from(damage) + usual * i64::from(vulnerable.min(3)) / FINE;
    [i64::from(cost) - i64::from(energy), damage, block.into(), draw.into()]
}

/// How far the next hand differs from an average one. The cards that come before the next reshuffle count for half.
const NEXT_HAND: usize = 0;
pub const KEPT: usize = EFFECTS;
/// It grows with the square of the cards kept, since the last free places in a hand matter most.
const CROWDING: usize = KEPT + 1;
const RESHUFFLES: usize = KEPT + 2;
/// In the next turn, in the two after it, and later.
pub const VULNERABLE: usize = KEPT + 3;
const DAMAGE_WHILE_VULNERABLE: usize = KEPT + 6;
const BLOCK_AGAINST_ATTACK: usize = KEPT + 7;
const EXHAUSTED_CARDS: usize = KEPT + 8;
const EXHAUSTED: usize = KEPT + 9;
pub const DRAWN: usize = EXHAUSTED + EFFECTS;
/// These three count as much of the drawn cards as the energy left can pay for.
pub const DRAWN_DAMAGE: usize = DRAWN + 1;
pub const DRAWN_BLOCK: usize = DRAWN + 2;
const DRAWN_DRAWS: usize = DRAWN + 3;
pub const FEATURES: usize = DRAWN + 4;

/// The features that bear on later turns, and those that bear on the rest of this one.
pub const LATER: Range<usize> = 0..DRAWN;
pub const THIS_TURN: Range<usize> = DRAWN..FEATURES;

/// No deck has enough cards to take one beyond 2¹⁸.
pub type Features = [i32; FEATURES];

/// Some cards, added up. One that is not known counts as the average of its pile.
#[derive(Clone, Copy, Default)]
struct Totals {
    effects: [i32; EFFECTS],
    size: u32,
}

impl AddAssign for Totals {
    #[inline(always)]
    fn add_assign(&mut self, other: Totals) {
        self.effects.iter_mut().zip(other.effects).for_each(|(total, more)| *total += more);
        self.size += other.size;
    }
}

impl SubAssign for Totals {
    #[inline(always)]
    fn sub_assign(&mut self, other: Totals) {
        self.effects.iter_mut().zip(other.effects).for_each(|(total, less)| *total -= less);
        self.size -= other.size;
    }
}

impl Totals {
    /// What this many of the cards hold on average, or all of them if there are no more.
    #[inline(always)]
    fn share(mut self, cards: u32) -> Totals {
        const BITS: u32 = 14;
        if cards < self.size {
            let share = ((cards << BITS) / self.size) as i32;
            self.effects.iter_mut().for_each(|total| *total = (*total * share + (1 << (BITS - 1))) >> BITS);
            self.size = cards;
        }
        self
    }
}

/// What each pile holds. Sums keep nothing of a pile's order.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    hand: Totals,
    draw_pile: Totals,
    discard_pile: Totals,
}

impl Layout {
    pub fn reshuffles(&self, cards: u32) -> bool {
        cards > self.draw_pile.size
    }

    /// Gives the cards, which are in no pile until the caller adds them to the hand.
    #[inline(always)]
    fn draw(&mut self, cards: u32) -> Totals {
        let mut drawn = Totals::default();
        if self.reshuffles(cards) {
            drawn = std::mem::replace(&mut self.draw_pile, std::mem::take(&mut self.discard_pile));
        }
        let rest = self.draw_pile.share(cards - drawn.size);
        self.draw_pile -= rest;
        drawn += rest;
        drawn
    }
}

/// A game's cards, ready to be added up.
pub struct Deck {
    /// By id.
    cards: Vec<Totals>,
    whole: Totals,
    average_hand: Totals,
    largest: [i64; EFFECTS],
    /// By turn, the attack of the turn after it, as a share of a usual one.
    next_attacks: Vec<i32>,
}

impl Deck {
    /// `usual_damage` is that of an average card, in fine points.
    pub fn new(game: &Game, usual_damage: i64, usual_attack: u32) -> Deck {
        let effects = |card: &Card| effects(card, usual_damage);
        let largest = from_fn(|effect| game.deck().map(|card| effects(card)[effect].abs()).fold(1, i64::max));
        let shares = |id| from_fn(|effect| (effects(game.card(id))[effect] * i64::from(UNIT) / largest[effect]) as i32);
        let totals = game.card_ids().map(|id| Totals { effects: shares(id), size: 1 });
        let cards: Vec<_> = [Totals::default()].into_iter().chain(totals).collect();
        let whole = add_up(&cards, &game.order);
        let next_attacks =
            (1..=game.params[Param::TurnLimit] + 1).map(|turn| part(game.attack(turn), usual_attack, 3)).collect();
        Deck { cards, whole, average_hand: whole.share(game.params[Param::HandSize]), largest, next_attacks }
    }

    /// The points that make a 1 of damage, and of block.
    pub fn largest(&self) -> [i64; 2] {
        [self.largest[DAMAGE], self.largest[BLOCK]]
    }

    pub fn layout(&self, piles: &ListPiles) -> Layout {
        Layout {
            hand: add_up(&self.cards, piles.held()),
            draw_pile: add_up(&self.cards, piles.draw_pile()),
            discard_pile: add_up(&self.cards, piles.discard_pile()),
        }
    }

    /// The features of playing a line from a layout, and then ending the turn.
    #[inline(always)]
    pub fn features(&self, game: &Game, mut layout: Layout, prospect: &Prospect) -> Features {
        // This repeats how `State` moves cards, on sums instead of cards. The patterns name every field, so a new rule
        // must be considered here.
        let Game { params, order: _, discard_hand, enemy: _, cards: _, labels: _ } = game;
        let mut features = [0; FEATURES];
        let mut drawn = Totals::default();
        for &id in prospect.cards {
            let &Card { cost: _, damage: _, block: _, draw, energy: _, vulnerable: _, exhaust } = game.card(id);
            let totals = self.cards[usize::from(id)];
            layout.hand -= totals;
            if draw > 0 {
                drawn += layout.draw(draw);
            }
            if !exhaust {
                layout.discard_pile += totals;
            }
        }
        if drawn.size > 0 {
            layout.hand += drawn;
            self.describe_draws(drawn, prospect, &mut features);
        }
        if *discard_hand {
            layout.discard_pile += std::mem::take(&mut layout.hand);
        }
        let kept = layout.hand.size;
        let hand_size = params[Param::HandSize];
        let refill = hand_size.saturating_sub(kept);
        features[KEPT] = kept as i32 * UNIT;
        features[CROWDING] = (kept * kept * UNIT as u32 / hand_size.max(1)).min(64 * UNIT as u32) as i32;
        features[RESHUFFLES] = i32::from(layout.reshuffles(refill)) * UNIT;
        let dealt = layout.draw(refill);
        layout.hand += dealt;
        self.describe_next_turn(layout, prospect.standing, &mut features);
        features
    }

    /// Puts the hand that was really dealt in the place of the average one. `standing` is from before the turn ended.
    pub fn with_deal(&self, mut features: Features, piles: &ListPiles, standing: &Standing) -> Features {
        self.describe_next_turn(self.layout(piles), standing, &mut features);
        features
    }

    #[inline(always)]
    fn describe_draws(&self, drawn: Totals, prospect: &Prospect, features: &mut Features) {
        let Prospect { standing, attack, .. } = prospect;
        let cost = i64::from(drawn.effects[COST]) * self.largest[COST];
        let energy = i64::from(standing.energy) * i64::from(UNIT);
        let affordable = if energy >= cost { UNIT } else { (energy * i64::from(UNIT) / cost) as i32 };
        let played = |effect: usize| drawn.effects[effect] * affordable / UNIT;
        let useful_block = part(unblocked(*attack, standing.block), self.largest[BLOCK] as u32, 8);
        features[DRAWN] = drawn.size.min(4) as i32 * UNIT;
        features[DRAWN_DAMAGE] = card_damage(played(DAMAGE) as u32, standing.vulnerable) as i32;
        features[DRAWN_BLOCK] = played(BLOCK).min(useful_block);
        features[DRAWN_DRAWS] = played(DRAW);
    }

    /// `layout` is that at its start.
    #[inline(always)]
    fn describe_next_turn(&self, layout: Layout, standing: &Standing, features: &mut Features) {
        let mut coming = layout.hand;
        coming += layout.draw_pile;
        let mut in_play = coming;
        in_play += layout.discard_pile;
        let mut next_hand = layout.hand.effects;
        let usually_coming = in_play.share(coming.size);
        for effect in 0..EFFECTS {
            next_hand[effect] -= self.average_hand.effects[effect];
            features[NEXT_HAND + effect] =
                next_hand[effect] + (coming.effects[effect] - usually_coming.effects[effect]) / 2;
            features[EXHAUSTED + effect] = self.whole.effects[effect] - in_play.effects[effect];
        }
        features[EXHAUSTED_CARDS] = (self.whole.size - in_play.size) as i32 * UNIT;

        // Of these, only `vulnerable` carries over to the next turn without being health.
        let &Standing { turn, energy: _, block: _, player_hp: _, enemy_hp: _, vulnerable, plays_left: _ } = standing;
        let turns_after = |first: u32, most: u32| vulnerable.saturating_sub(first).min(most) as i32;
        features[VULNERABLE] = turns_after(1, 1) * UNIT;
        features[VULNERABLE + 1] = turns_after(2, 2) * UNIT;
        features[VULNERABLE + 2] = turns_after(4, 6) * UNIT / 2;
        features[DAMAGE_WHILE_VULNERABLE] = turns_after(1, 1) * next_hand[DAMAGE];
        let next_attack = self.next_attacks.get(turn as usize).unwrap_or(&0);
        features[BLOCK_AGAINST_ATTACK] = next_attack * next_hand[BLOCK] / UNIT;
    }
}

fn add_up(cards: &[Totals], pile: &[CardId]) -> Totals {
    let mut totals = Totals::default();
    pile.iter().for_each(|&id| totals += cards[usize::from(id)]);
    totals
}

/// An amount as a feature, where `whole` is 1. It stops at `most`.
fn part(amount: u32, whole: u32, most: u64) -> i32 {
    (u64::from(amount) * UNIT as u64 / u64::from(whole.max(1))).min(most * UNIT as u64) as i32
}
