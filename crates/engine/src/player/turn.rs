//! Searches the current turn with the cards in the hand. It never sees the order of a pile.

use crate::battle::piles::{ListPiles, Piles};
use crate::battle::{Action, Card, CardId, Enemy, Game, Standing, State};
use crate::blind::greedy_action;
use crate::limits::SEARCH_NODES;
use std::borrow::Borrow;

/// What trying a play costs, in the units of [`super::WorkEstimate::work`].
const NODE_EFFORT: u64 = 8;

/// A line of play to be scored, and the state that it leads to.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub(crate) standing: &'a Standing,
    /// The attack at the end of this turn.
    pub(crate) attack: u32,
    pub(crate) cards: &'a [CardId],
    /// How many cards the line draws. Which ones is unknown.
    pub(crate) drawn: u32,
}

/// Scores lines of play. A kill beats any score.
pub trait Evaluator {
    type Score: Copy + Default + PartialOrd;
    /// The extra work of scoring a line.
    const EFFORT: u64 = 0;

    /// Whether dominated lines are skipped. This changes which of several equal lines is kept.
    const PRUNES: bool = false;

    /// Called before each search. An evaluator may count the piles' contents, but must not use their order.
    fn prepare(&mut self, _piles: &ListPiles) {}

    /// Whether the card's draw would cause a reshuffle, if that matters to the score.
    fn reshuffles(&self, _card: &Card) -> bool {
        false
    }

    /// Whether a plain card should always be played if there is spare energy. Lines that keep one are then not scored.
    fn never_holds(&self, _card: &Card) -> bool {
        false
    }

    fn score(&mut self, candidate: Candidate) -> Self::Score;
}

/// Hashes an id, so that a sum of hashes identifies a multiset of cards.
fn card_hash(id: CardId) -> u64 {
    let spread = u64::from(id).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (spread ^ spread >> 32).wrapping_mul(spread)
}

/// A kind of card in the hand, and how many copies the current line has not played.
#[derive(Clone, Copy)]
struct HandKind {
    id: CardId,
    card: Card,
    left: u8,
    never_held: bool,
}

#[derive(Default)]
pub struct TurnSearch<S> {
    turn: u32,
    attack: u32,
    nodes_left: u32,
    /// False at the start of a turn, and after a draw.
    has_plan: bool,
    /// The cards still to play, the next one last.
    plan: Vec<CardId>,
    /// The best score so far. `None` until a line has been scored.
    score: Option<S>,
    kills: bool,
    /// The kinds of card in the hand. Those that set up others come first.
    kinds: Vec<HandKind>,
    /// By id. All zero between searches.
    copies: Vec<u8>,
    cheapest: u32,
    may_reshuffle: bool,
    line: Vec<CardId>,
    /// For each line so far that ended in a set-up: the hash of its cards, and the enemy health left.
    set_ups: Vec<(u64, u32)>,
    /// How many steps its searches have taken in this battle.
    pub(crate) effort: u64,
}

impl<S: Copy + PartialOrd> TurnSearch<S> {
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
        evaluator: &mut impl Evaluator<Score = S>,
    ) -> Action {
        if self.turn != state.standing.turn {
            self.turn = state.standing.turn;
            self.nodes_left = SEARCH_NODES;
            self.has_plan = false;
            self.attack = game.attack(self.turn);
        }
        if !self.has_plan {
            if self.nodes_left == 0 {
                return greedy_action(state.hand(game));
            }
            self.search(game, state, evaluator);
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
        evaluator: &mut impl Evaluator<Score = S>,
    ) {
        evaluator.prepare(state.piles.borrow());
        self.list_kinds(game, &state.piles, evaluator);
        self.may_reshuffle = self.kinds.iter().any(|kind| evaluator.reshuffles(&kind.card));
        self.effort += u64::from(state.piles.hand_size());
        self.plan.clear();
        self.set_ups.clear();
        self.kills = false;
        self.has_plan = true;
        self.score = self.score_line(game, evaluator, &state.standing, 0);
        self.extend(game, evaluator, &state.standing, 0, 0);
    }

    /// Set-ups from the right of the hand, then plain cards from the left. Among equal lines the first is kept.
    fn list_kinds<E: Evaluator>(&mut self, game: &Game, piles: &impl Piles, evaluator: &E) {
        self.kinds.clear();
        piles.hand().for_each(|id| self.copies[usize::from(id)] += 1);
        for set_ups in [true, false] {
            for id in piles.hand() {
                let left = self.copies[usize::from(id)];
                let card = *game.card(id);
                if (left > 0) & (card.sets_up() == set_ups) {
                    self.kinds.push(HandKind { id, card, left, never_held: !set_ups && evaluator.never_holds(&card) });
                    self.copies[usize::from(id)] = 0;
                }
            }
            if set_ups {
                self.kinds.reverse();
                if E::PRUNES {
                    // A draw may change the rest of the line, so try it first.
                    self.kinds.sort_by_key(|kind| kind.card.draw == 0);
                }
            }
        }
        self.cheapest = self.kinds.iter().map(|kind| kind.card.cost).min().unwrap_or(0);
    }

    /// Scores the current line. `None` if one more card would improve it. Energy left after a draw does not count as
    /// spare.
    #[inline]
    fn score_line<E: Evaluator<Score = S>>(
        &mut self,
        game: &Game,
        evaluator: &mut E,
        standing: &Standing,
        drawn: u32,
    ) -> Option<S> {
        let spare = if drawn == 0 { standing.energy } else { 0 };
        let improves = |kind: &HandKind| kind.never_held & (kind.left > 0) & (kind.card.cost <= spare);
        if E::PRUNES && self.kinds.iter().any(improves) && self.nodes_left > 0 && !standing.is_capped(game) {
            return None;
        }
        self.effort += E::EFFORT;
        Some(evaluator.score(Candidate { standing, attack: self.attack, cards: &self.line, drawn }))
    }

    /// Whether another order of the line's cards plus `last` dealt at least as much. If not, records this one.
    fn is_dominated(&mut self, last: CardId, enemy_hp: u32) -> bool {
        let cards = self.line.iter().fold(card_hash(last), |sum, &id| sum.wrapping_add(card_hash(id)));
        let is_dominated = self.set_ups.iter().any(|&(others, left)| others == cards && left <= enemy_hp);
        if !is_dominated {
            self.set_ups.push((cards, enemy_hp));
        }
        is_dominated
    }

    /// Searches depth first. Plain cards do best after all set-ups and commute with each other, so each set of them is
    /// tried once. A card that reshuffles is also tried after them, since it may draw them again.
    fn extend<E: Evaluator<Score = S>>(
        &mut self,
        game: &Game,
        evaluator: &mut E,
        standing: &Standing,
        drawn: u32,
        first_kind: usize,
    ) {
        let start = if self.may_reshuffle && drawn == 0 { 0 } else { first_kind };
        self.effort += (self.kinds.len() - start) as u64;
        for at in start..self.kinds.len() {
            let HandKind { id, card, left, .. } = self.kinds[at];
            if (left == 0) | !standing.can_play(game, &card) || (at < first_kind && !evaluator.reshuffles(&card)) {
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
            if E::PRUNES && sets_up && !self.line.is_empty() && self.is_dominated(id, next.enemy_hp) {
                continue;
            }
            self.line.push(id);
            self.kinds[at].left -= 1;
            let score = self.score_line(game, evaluator, &next, drawn);
            if next.enemy_hp == 0 || score > self.score {
                self.score = score;
                self.kills = next.enemy_hp == 0;
                self.plan.clear();
                self.plan.extend(self.line.iter().rev());
            }
            if next.energy >= self.cheapest {
                self.extend(game, evaluator, &next, drawn, if sets_up { 0 } else { at });
            }
            self.kinds[at].left += 1;
            self.line.pop();
        }
    }
}
