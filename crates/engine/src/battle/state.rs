//! The rules of a battle: which actions are legal, and what one does.

use super::action::Action;
use super::card::{Card, CardId};
use super::outcome::Ending;
use super::params::Param;
use super::piles::{ListPiles, Piles};
use super::rules::Rules;
use super::standing::Standing;
use crate::chance::Chance;

/// A battle's state between two actions. It holds neither the game nor the generator, so it can be a key in a search.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State<P = ListPiles> {
    pub standing: Standing,
    pub piles: P,
}

/// What an action did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The opening hand was dealt.
    Start,
    Played {
        card: CardId,
        dealt: u32,
    },
    Unaffordable {
        card: CardId,
    },
    /// The play was refused, because the turn has reached the cap on plays.
    Capped,
    EmptySlot {
        slot: u8,
    },
    /// The turn ended, with this much block against the attack.
    Attacked {
        block: u32,
        lost: u32,
    },
}

/// The result of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub event: Event,
    pub ending: Option<Ending>,
}

/// A card in the hand.
#[derive(Clone, Copy, Debug)]
pub struct HandCard {
    pub slot: u8,
    pub card: Card,
    pub playable: bool,
}

impl<P: Piles> State<P> {
    // These methods are always inlined so that the state stays in registers. Otherwise a greedy battle is 10% slower.

    /// Deals the opening hand from piles that hold the whole deck.
    #[inline(always)]
    pub fn start(rules: &impl Rules, piles: P, chance: &mut impl Chance) -> State<P> {
        let mut state = State { standing: Standing::opening(rules.params()), piles };
        state.refill(rules, chance);
        state
    }

    pub fn hand<'a>(&'a self, rules: &'a impl Rules) -> impl Iterator<Item = HandCard> + Clone + 'a {
        self.piles.hand().enumerate().map(|(slot, id)| {
            let card = rules.card(id);
            HandCard { slot: slot as u8, card, playable: self.standing.can_play(rules, &card) }
        })
    }

    /// The actions that have an effect: each playable card from the left, then ending the turn.
    pub(crate) fn legal_actions<'a>(&'a self, rules: &'a impl Rules) -> impl Iterator<Item = Action> + 'a {
        self.hand(rules).filter(|held| held.playable).map(|held| Action::Play(held.slot)).chain([Action::EndTurn])
    }

    /// Applies an action to a battle that has not ended. An illegal action changes nothing, and its event says why.
    #[inline(always)]
    pub fn apply(&mut self, rules: &impl Rules, action: Action, chance: &mut impl Chance) -> Step {
        match action {
            Action::Play(slot) => self.play(rules, slot, chance),
            Action::EndTurn => self.end_turn(rules, chance),
        }
    }

    #[inline(always)]
    fn play(&mut self, rules: &impl Rules, slot: u8, chance: &mut impl Chance) -> Step {
        let refused = |event| Step { event, ending: None };
        let Some(id) = self.piles.card_at(slot) else { return refused(Event::EmptySlot { slot }) };
        let card = rules.card(id);
        if !self.standing.can_play(rules, &card) {
            return refused(if self.standing.is_capped(rules) {
                Event::Capped
            } else {
                Event::Unaffordable { card: id }
            });
        }
        self.piles.take(slot);
        let dealt = self.standing.play(&card);
        // The card is discarded last, so it cannot draw itself.
        if card.draw > 0 {
            self.piles.draw(card.draw, chance);
        }
        if !card.exhaust {
            self.piles.discard(id);
        }
        Step { event: Event::Played { card: id, dealt }, ending: (self.standing.enemy_hp == 0).then_some(Ending::Won) }
    }

    #[inline(always)]
    fn end_turn(&mut self, rules: &impl Rules, chance: &mut impl Chance) -> Step {
        let Standing { block, player_hp, turn, .. } = self.standing;
        let ending = self.standing.end_turn(rules.attack(turn), rules.params());
        if rules.discards_hand() {
            self.piles.discard_hand();
        }
        if ending.is_none() {
            self.refill(rules, chance);
        }
        Step { event: Event::Attacked { block, lost: player_hp - self.standing.player_hp }, ending }
    }

    #[inline]
    fn refill(&mut self, rules: &impl Rules, chance: &mut impl Chance) {
        self.piles.draw(rules.params()[Param::HandSize].saturating_sub(self.piles.hand_size()), chance);
    }
}
