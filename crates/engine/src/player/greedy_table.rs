//! A fast path for the greedy player: each card's rank is looked up instead of computed.

use crate::battle::piles::Piles;
use crate::battle::{Action, Card, Game, Rules, Standing, State};
use crate::blind::{greedy_rank, slot_of};

/// The rank of a card that cannot be played. It stays negative when a slot is subtracted.
const UNPLAYABLE: i32 = -1;
/// A deck with a higher cost gets no table, which would take too long to fill.
const MAX_COST: u32 = 15;

/// Chooses exactly as [`crate::blind::greedy_action`] does.
pub(crate) struct GreedyTable {
    /// By energy, then by card id. The last row also serves any higher energy.
    ranks: Vec<[i32; 256]>,
    /// With less energy than this, no card can be played.
    min_cost: u32,
}

impl GreedyTable {
    pub(crate) fn new(game: &Game) -> Option<GreedyTable> {
        // The table assumes that, short of the cap, only energy decides whether a card is playable. The patterns name
        // every field, so a new rule does not compile until it is considered here.
        let Game { params, order: _, discard_hand: _, enemy: _, cards, labels: _ } = game;
        let cost = |&Card { cost, damage: _, block: _, draw: _, energy: _, vulnerable: _, exhaust: _ }: &Card| cost;
        let Standing { turn, energy: _, block, player_hp, enemy_hp, vulnerable, plays_left } =
            Standing::opening(params);

        let min_cost = cards.iter().map(cost).min()?;
        let max_cost = cards.iter().map(cost).max().filter(|&cost| cost <= MAX_COST)?;
        let mut ranks = vec![[UNPLAYABLE; 256]; max_cost as usize + 1];
        for (energy, row) in (0..).zip(&mut ranks) {
            let standing = Standing { turn, energy, block, player_hp, enemy_hp, vulnerable, plays_left };
            for (rank, card) in row[1..].iter_mut().zip(cards).filter(|(_, card)| standing.can_play(game, card)) {
                *rank = greedy_rank(card, 0) as i32;
            }
        }
        Some(GreedyTable { ranks, min_cost })
    }

    #[inline(always)]
    pub(crate) fn choose(&self, rules: &impl Rules, State { standing, piles }: &State<impl Piles>) -> Action {
        if standing.energy < self.min_cost || standing.is_capped(rules) {
            return Action::EndTurn;
        }
        let ranks = &self.ranks[(standing.energy as usize).min(self.ranks.len() - 1)];
        let best = piles.hand().zip(0..).map(|(id, slot)| ranks[usize::from(id)] - slot).fold(UNPLAYABLE, i32::max);
        if best < 0 { Action::EndTurn } else { Action::Play(slot_of(best as u32)) }
    }
}
