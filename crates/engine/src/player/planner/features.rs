//! Features of the state that a line of play leaves, for the planner's linear model.

use super::reward::POINT;
use crate::battle::piles::ListPiles;
use crate::battle::{Card, CardId, Game, Param, Standing, card_damage, unblocked};
use crate::player::turn::Candidate;
use std::array::from_fn;
use std::ops::{AddAssign, Range, SubAssign};

/// The value 1 in a feature's fixed point.
pub(crate) const UNIT: i32 = 256;

// The effects that are summed over cards. Each is scaled by the deck's largest.
/// The cost, minus the energy that the card gives.
const COST: usize = 0;
/// The damage, with a bonus for each turn of vulnerable.
const DAMAGE: usize = 1;
const BLOCK: usize = 2;
const DRAW: usize = 3;
const EFFECTS: usize = 4;

/// `usual` is the damage of an average card.
fn effects(&Card { cost, damage, block, draw, energy, vulnerable, exhaust: _ }: &Card, usual: i64) -> [i64; EFFECTS] {
    let damage = i64::from(damage) + usual * i64::from(vulnerable.min(3)) / POINT;
    [i64::from(cost) - i64::from(energy), damage, block.into(), draw.into()]
}

/// How far the next hand differs from an average one. The cards that come before the next reshuffle count for half.
const NEXT_HAND: usize = 0;
pub(crate) const KEPT: usize = EFFECTS;
/// Grows with the square of the cards kept, since the last free slots in a hand matter most.
const CROWDING: usize = KEPT + 1;
const RESHUFFLES: usize = KEPT + 2;
/// Three features: vulnerable in the next turn, in the two after it, and later.
pub(crate) const VULNERABLE: usize = KEPT + 3;
const DAMAGE_WHILE_VULNERABLE: usize = KEPT + 6;
const BLOCK_AGAINST_ATTACK: usize = KEPT + 7;
const EXHAUSTED_CARDS: usize = KEPT + 8;
const EXHAUSTED: usize = KEPT + 9;
pub(crate) const DRAWN: usize = EXHAUSTED + EFFECTS;
/// These three count only the share of the drawn cards that the remaining energy can pay for.
pub(crate) const DRAWN_DAMAGE: usize = DRAWN + 1;
pub(crate) const DRAWN_BLOCK: usize = DRAWN + 2;
const DRAWN_DRAWS: usize = DRAWN + 3;
pub(crate) const FEATURES: usize = DRAWN + 4;

/// The features that bear on later turns, and those that bear on the rest of this one.
pub(crate) const LATER: Range<usize> = 0..DRAWN;
pub(crate) const THIS_TURN: Range<usize> = DRAWN..FEATURES;

/// No deck is large enough for a feature to exceed 2¹⁸.
pub(crate) type Features = [i32; FEATURES];

/// The summed effects of some cards. An unknown card counts as the average of its pile.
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
    /// The expected totals of this many of the cards, or of all if there are fewer.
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

/// The totals of each pile. Sums carry no information about a pile's order.
#[derive(Clone, Copy, Default)]
pub(crate) struct PileTotals {
    hand: Totals,
    draw_pile: Totals,
    discard_pile: Totals,
}

impl PileTotals {
    pub(crate) fn reshuffles(&self, cards: u32) -> bool {
        cards > self.draw_pile.size
    }

    /// Returns the cards drawn. The caller adds them to the hand.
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

/// Computes features for one game.
pub(crate) struct FeatureExtractor {
    /// By id.
    cards: Vec<Totals>,
    whole: Totals,
    average_hand: Totals,
    largest: [i64; EFFECTS],
    /// By turn, the attack of the turn after it, as a share of a usual one.
    next_attacks: Vec<i32>,
}

impl FeatureExtractor {
    /// `usual_damage` is that of an average card, in fixed point.
    pub(crate) fn new(game: &Game, usual_damage: i64, usual_attack: u32) -> FeatureExtractor {
        let effects = |card: &Card| effects(card, usual_damage);
        let largest = from_fn(|effect| game.deck().map(|card| effects(card)[effect].abs()).fold(1, i64::max));
        let shares = |id| from_fn(|effect| (effects(game.card(id))[effect] * i64::from(UNIT) / largest[effect]) as i32);
        let card_totals = game.card_ids().map(|id| Totals { effects: shares(id), size: 1 });
        let cards: Vec<_> = [Totals::default()].into_iter().chain(card_totals).collect();
        let whole = add_up(&cards, &game.order);
        let next_attacks =
            (1..=game.params[Param::TurnLimit] + 1).map(|turn| ratio(game.attack(turn), usual_attack, 3)).collect();
        FeatureExtractor {
            cards,
            whole,
            average_hand: whole.share(game.params[Param::HandSize]),
            largest,
            next_attacks,
        }
    }

    /// The damage and the block that a feature value of 1 stands for.
    pub(crate) fn largest(&self) -> [i64; 2] {
        [self.largest[DAMAGE], self.largest[BLOCK]]
    }

    pub(crate) fn totals(&self, piles: &ListPiles) -> PileTotals {
        PileTotals {
            hand: add_up(&self.cards, piles.held()),
            draw_pile: add_up(&self.cards, piles.draw_pile()),
            discard_pile: add_up(&self.cards, piles.discard_pile()),
        }
    }

    /// The features after playing a line from these piles and ending the turn.
    #[inline(always)]
    pub(crate) fn features(&self, game: &Game, mut totals: PileTotals, candidate: &Candidate) -> Features {
        // This repeats how `State` moves cards, on sums instead of cards. The patterns name every field, so a new rule
        // must be considered here.
        let Game { params, order: _, discard_hand, enemy: _, cards: _, labels: _ } = game;
        let mut features = [0; FEATURES];
        let mut drawn = Totals::default();
        for &id in candidate.cards {
            let &Card { cost: _, damage: _, block: _, draw, energy: _, vulnerable: _, exhaust } = game.card(id);
            let card_totals = self.cards[usize::from(id)];
            totals.hand -= card_totals;
            if draw > 0 {
                drawn += totals.draw(draw);
            }
            if !exhaust {
                totals.discard_pile += card_totals;
            }
        }
        if drawn.size > 0 {
            totals.hand += drawn;
            self.describe_draws(drawn, candidate, &mut features);
        }
        if *discard_hand {
            totals.discard_pile += std::mem::take(&mut totals.hand);
        }
        let kept = totals.hand.size;
        let hand_size = params[Param::HandSize];
        let refill = hand_size.saturating_sub(kept);
        features[KEPT] = kept as i32 * UNIT;
        features[CROWDING] = (kept * kept * UNIT as u32 / hand_size.max(1)).min(64 * UNIT as u32) as i32;
        features[RESHUFFLES] = i32::from(totals.reshuffles(refill)) * UNIT;
        let dealt = totals.draw(refill);
        totals.hand += dealt;
        self.describe_next_turn(totals, candidate.standing, &mut features);
        features
    }

    /// Replaces the expected next hand with the one really dealt. `standing` is from before the turn ended.
    pub(crate) fn with_deal(&self, mut features: Features, piles: &ListPiles, standing: &Standing) -> Features {
        self.describe_next_turn(self.totals(piles), standing, &mut features);
        features
    }

    #[inline(always)]
    fn describe_draws(&self, drawn: Totals, candidate: &Candidate, features: &mut Features) {
        let Candidate { standing, attack, .. } = candidate;
        let cost = i64::from(drawn.effects[COST]) * self.largest[COST];
        let energy = i64::from(standing.energy) * i64::from(UNIT);
        let affordable = if energy >= cost { UNIT } else { (energy * i64::from(UNIT) / cost) as i32 };
        let played = |effect: usize| drawn.effects[effect] * affordable / UNIT;
        let useful_block = ratio(unblocked(*attack, standing.block), self.largest[BLOCK] as u32, 8);
        features[DRAWN] = drawn.size.min(4) as i32 * UNIT;
        features[DRAWN_DAMAGE] = card_damage(played(DAMAGE) as u32, standing.vulnerable) as i32;
        features[DRAWN_BLOCK] = played(BLOCK).min(useful_block);
        features[DRAWN_DRAWS] = played(DRAW);
    }

    /// `card_totals` are those at the start of the next turn.
    #[inline(always)]
    fn describe_next_turn(&self, totals: PileTotals, standing: &Standing, features: &mut Features) {
        let mut coming = totals.hand;
        coming += totals.draw_pile;
        let mut in_play = coming;
        in_play += totals.discard_pile;
        let mut next_hand = totals.hand.effects;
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
        let turns_after = |first: u32, max: u32| vulnerable.saturating_sub(first).min(max) as i32;
        features[VULNERABLE] = turns_after(1, 1) * UNIT;
        features[VULNERABLE + 1] = turns_after(2, 2) * UNIT;
        features[VULNERABLE + 2] = turns_after(4, 6) * UNIT / 2;
        features[DAMAGE_WHILE_VULNERABLE] = turns_after(1, 1) * next_hand[DAMAGE];
        let next_attack = self.next_attacks.get(turn as usize).unwrap_or(&0);
        features[BLOCK_AGAINST_ATTACK] = next_attack * next_hand[BLOCK] / UNIT;
    }
}

fn add_up(cards: &[Totals], pile: &[CardId]) -> Totals {
    let mut card_totals = Totals::default();
    pile.iter().for_each(|&id| card_totals += cards[usize::from(id)]);
    card_totals
}

/// `amount / whole` as a feature, capped at `max`.
fn ratio(amount: u32, whole: u32, max: u64) -> i32 {
    (u64::from(amount) * UNIT as u64 / u64::from(whole.max(1))).min(max * UNIT as u64) as i32
}
