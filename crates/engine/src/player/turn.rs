//! Searches the current turn with the cards in the hand. It never sees the order of a pile.

use crate::battle::piles::{ListPiles, Piles};
use crate::battle::{Action, Card, CardId, Enemy, Game, Standing, State};
use crate::blind::strongest;
use crate::limits::SEARCH_NODES;
use std::borrow::Borrow;

/// What trying a play costs, in the units of [`super::Measure::work`].
const NODE_EFFORT: u64 = 8;

/// Where a line of play would leave the turn.
#[derive(Clone, Copy)]
pub struct Prospect<'a> {
    pub standing: &'a Standing,
    /// The one that ends this turn.
    pub attack: u32,
    pub cards: &'a [CardId],
    /// How many cards they draw. Which ones is not known.
    pub drawn: u32,
}

/// Ranks lines of play. A kill outranks them all.
pub trait Judge {
    type Merit: Copy + Default + PartialOrd;
    /// What judging a line adds to the cost of trying it.
    const EFFORT: u64 = 0;

    /// Whether lines that are sure to be no better than another are passed over. It changes which of equal lines is kept.
    const PRUNES: bool = false;

    /// Called before each search. A judge may count what the piles hold.
    fn look(&mut self, _piles: &ListPiles) {}

    /// Whether the card's draw would shuffle the discard pile in, for a judge who cares.
    fn reshuffles(&self, _card: &Card) -> bool {
        false
    }

    /// Whether a plain card is always worth spare energy. Lines that leave one unplayed are then not judged.
    fn never_holds(&self, _card: &Card) -> bool {
        false
    }

    fn merit(&mut self, prospect: Prospect) -> Self::Merit;
}

/// Spreads an id over 64 bits, so that a sum tells a set of cards from any other.
fn mix(id: CardId) -> u64 {
    let spread = u64::from(id).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (spread ^ spread >> 32).wrapping_mul(spread)
}

/// A kind of card in the hand, and how many of it the line being searched has left.
#[derive(Clone, Copy)]
struct Kind {
    id: CardId,
    card: Card,
    left: u8,
    never_held: bool,
}

#[derive(Default)]
pub struct TurnSearch<M> {
    turn: u32,
    attack: u32,
    nodes_left: u32,
    /// False at the start of a turn, and after a draw.
    has_plan: bool,
    /// The cards still to play, the next one last.
    plan: Vec<CardId>,
    /// `None` until a line has been judged.
    merit: Option<M>,
    kills: bool,
    /// The kinds of card in the hand. Those that set up others come first.
    kinds: Vec<Kind>,
    /// By id. All zero between searches.
    copies: Vec<u8>,
    cheapest: u32,
    may_reshuffle: bool,
    line: Vec<CardId>,
    /// For each line so far that ended in a set-up: its cards in any order, and the enemy health that it left.
    set_ups: Vec<(u64, u32)>,
    /// How many steps its searches have taken in this battle.
    pub effort: u64,
}

impl<M: Copy + PartialOrd> TurnSearch<M> {
    pub fn new_battle(&mut self, game: &Game) {
        // The search stays within one turn, so it meets the enemy only through `Game::attack`, and never discards.
        let Game { params: _, order: _, discard_hand: _, enemy: Enemy { pattern: _, growth: _ }, cards, labels: _ } =
            game;
        self.turn = 0;
        self.effort = 0;
        self.copies.resize(cards.len() + 1, 0);
    }

    pub fn act(
        &mut self,
        game: &Game,
        state: &State<impl Piles + Borrow<ListPiles>>,
        judge: &mut impl Judge<Merit = M>,
    ) -> Action {
        if self.turn != state.standing.turn {
            (self.turn, self.nodes_left, self.has_plan) = (state.standing.turn, SEARCH_NODES, false);
            self.attack = game.attack(self.turn);
        }
        if !self.has_plan {
            if self.nodes_left == 0 {
                return strongest(state.hand(game));
            }
            self.search(game, state, judge);
        }
        let Some(id) = self.plan.pop() else { return Action::EndTurn };
        // With the kill in hand, a second search might run out of nodes.
        self.has_plan = game.card(id).draw == 0 || self.kills;
        Action::Play(state.piles.hand().position(|held| held == id).unwrap_or(0) as u8)
    }

    fn search(
        &mut self,
        game: &Game,
        state: &State<impl Piles + Borrow<ListPiles>>,
        judge: &mut impl Judge<Merit = M>,
    ) {
        judge.look(state.piles.borrow());
        self.list_kinds(game, &state.piles, judge);
        self.may_reshuffle = self.kinds.iter().any(|kind| judge.reshuffles(&kind.card));
        self.effort += u64::from(state.piles.hand_size());
        self.plan.clear();
        self.set_ups.clear();
        (self.kills, self.has_plan) = (false, true);
        self.merit = self.judge(game, judge, &state.standing, 0);
        self.extend(game, judge, &state.standing, 0, 0);
    }

    /// Set-ups from the right of the hand, then plain cards from the left. Among equal lines the first is kept.
    fn list_kinds<J: Judge>(&mut self, game: &Game, piles: &impl Piles, judge: &J) {
        self.kinds.clear();
        piles.hand().for_each(|id| self.copies[usize::from(id)] += 1);
        for set_ups in [true, false] {
            for id in piles.hand() {
                let (left, card) = (self.copies[usize::from(id)], *game.card(id));
                if (left > 0) & (card.sets_up() == set_ups) {
                    self.kinds.push(Kind { id, card, left, never_held: !set_ups && judge.never_holds(&card) });
                    self.copies[usize::from(id)] = 0;
                }
            }
            if set_ups {
                self.kinds.reverse();
                if J::PRUNES {
                    // What a draw brings may change the rest of the line, so it is best seen early.
                    self.kinds.sort_by_key(|kind| kind.card.draw == 0);
                }
            }
        }
        self.cheapest = self.kinds.iter().map(|kind| kind.card.cost).min().unwrap_or(0);
    }

    /// `None` for a line that one more card would improve. Energy that is left after a draw is not spare.
    #[inline]
    fn judge<J: Judge<Merit = M>>(&mut self, game: &Game, judge: &mut J, standing: &Standing, drawn: u32) -> Option<M> {
        let spare = if drawn == 0 { standing.energy } else { 0 };
        let improves = |kind: &Kind| kind.never_held & (kind.left > 0) & (kind.card.cost <= spare);
        if J::PRUNES && self.kinds.iter().any(improves) && self.nodes_left > 0 && !standing.is_capped(game) {
            return None;
        }
        self.effort += J::EFFORT;
        Some(judge.merit(Prospect { standing, attack: self.attack, cards: &self.line, drawn }))
    }

    /// Whether the line's cards and one more have dealt as much in another order. If not, it notes them.
    fn is_outdone(&mut self, last: CardId, enemy_hp: u32) -> bool {
        let cards = self.line.iter().fold(mix(last), |sum, &id| sum.wrapping_add(mix(id)));
        let is_outdone = self.set_ups.iter().any(|&(others, left)| others == cards && left <= enemy_hp);
        if !is_outdone {
            self.set_ups.push((cards, enemy_hp));
        }
        is_outdone
    }

    /// Plain cards do best after every set-up, and their order makes no difference, so each set of them is tried once.
    /// But a card that reshuffles is tried after them too, since it may draw them again.
    fn extend<J: Judge<Merit = M>>(
        &mut self,
        game: &Game,
        judge: &mut J,
        standing: &Standing,
        drawn: u32,
        first_kind: usize,
    ) {
        let start = if self.may_reshuffle && drawn == 0 { 0 } else { first_kind };
        self.effort += (self.kinds.len() - start) as u64;
        for at in start..self.kinds.len() {
            let Kind { id, card, left, .. } = self.kinds[at];
            if (left == 0) | !standing.can_play(game, &card) || (at < first_kind && !judge.reshuffles(&card)) {
                continue;
            }
            if self.kills || self.nodes_left == 0 {
                return;
            }
            // `Standing::play` resolves the numbers. The search has no piles: it counts draws, and ignores `exhaust`.
            let Card { cost: _, damage: _, block: _, draw, energy: _, vulnerable: _, exhaust: _ } = card;
            let drawn = drawn + draw;
            let mut next = *standing;
            next.play(&card);
            let sets_up = card.sets_up();
            self.nodes_left -= 1;
            self.effort += NODE_EFFORT;
            if J::PRUNES && sets_up && !self.line.is_empty() && self.is_outdone(id, next.enemy_hp) {
                continue;
            }
            self.line.push(id);
            self.kinds[at].left -= 1;
            let merit = self.judge(game, judge, &next, drawn);
            if next.enemy_hp == 0 || merit > self.merit {
                (self.merit, self.kills) = (merit, next.enemy_hp == 0);
                self.plan.clear();
                self.plan.extend(self.line.iter().rev());
            }
            if next.energy >= self.cheapest {
                self.extend(game, judge, &next, drawn, if sets_up { 0 } else { at });
            }
            self.kinds[at].left += 1;
            self.line.pop();
        }
    }
}
