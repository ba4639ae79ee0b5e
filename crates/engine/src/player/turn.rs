//! Searches the current turn with the cards in the hand. It never sees the draw pile.

use crate::battle::piles::Piles;
use crate::battle::{Action, Card, CardId, Game, Standing, State};
use crate::blind::strongest;
use crate::limits::SEARCH_NODES;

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

    fn merit(&mut self, prospect: Prospect) -> Self::Merit;
}

/// A kind of card in the hand, and how many of it the line being searched has left.
#[derive(Clone, Copy)]
struct Kind {
    id: CardId,
    card: Card,
    left: u8,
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
    merit: M,
    kills: bool,
    /// The kinds of card in the hand. Those that set up others come first.
    kinds: Vec<Kind>,
    /// By id. All zero between searches.
    copies: Vec<u8>,
    cheapest: u32,
    line: Vec<CardId>,
    /// How many steps its searches have taken in this battle.
    pub effort: u64,
}

impl<M: Copy + PartialOrd> TurnSearch<M> {
    pub fn new_battle(&mut self, game: &Game) {
        (self.turn, self.effort) = (0, 0);
        self.copies.resize(game.kinds() + 1, 0);
    }

    pub fn act(&mut self, game: &Game, state: &State<impl Piles>, judge: &mut impl Judge<Merit = M>) -> Action {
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

    fn search(&mut self, game: &Game, state: &State<impl Piles>, judge: &mut impl Judge<Merit = M>) {
        self.list_kinds(game, &state.piles);
        self.effort += u64::from(state.piles.hand_size());
        self.plan.clear();
        (self.merit, self.kills, self.has_plan) = (judge.merit(self.prospect(&state.standing, 0)), false, true);
        self.extend(game, judge, &state.standing, 0, 0);
    }

    /// Set-ups from the right of the hand, then plain cards from the left. Among equal lines the first is kept.
    fn list_kinds(&mut self, game: &Game, piles: &impl Piles) {
        self.kinds.clear();
        piles.hand().for_each(|id| self.copies[usize::from(id)] += 1);
        for set_ups in [true, false] {
            for id in piles.hand() {
                let (left, card) = (self.copies[usize::from(id)], *game.card(id));
                if (left > 0) & (card.sets_up() == set_ups) {
                    self.kinds.push(Kind { id, card, left });
                    self.copies[usize::from(id)] = 0;
                }
            }
            if set_ups {
                self.kinds.reverse();
            }
        }
        self.cheapest = self.kinds.iter().map(|kind| kind.card.cost).min().unwrap_or(0);
    }

    fn prospect<'a>(&'a self, standing: &'a Standing, drawn: u32) -> Prospect<'a> {
        Prospect { standing, attack: self.attack, cards: &self.line, drawn }
    }

    /// Plain cards do best after every set-up, and their order makes no difference, so each set of them is tried once.
    fn extend(
        &mut self,
        game: &Game,
        judge: &mut impl Judge<Merit = M>,
        standing: &Standing,
        drawn: u32,
        first_kind: usize,
    ) {
        self.effort += (self.kinds.len() - first_kind) as u64;
        for at in first_kind..self.kinds.len() {
            let Kind { id, ref card, left } = self.kinds[at];
            if (left == 0) | !standing.can_play(game, card) {
                continue;
            }
            if self.kills || self.nodes_left == 0 {
                return;
            }
            let (mut next, drawn) = (*standing, drawn + card.draw);
            next.play(card);
            let sets_up = card.sets_up();
            self.nodes_left -= 1;
            self.effort += NODE_EFFORT;
            self.line.push(id);
            let merit = judge.merit(self.prospect(&next, drawn));
            if next.enemy_hp == 0 || merit > self.merit {
                (self.merit, self.kills) = (merit, next.enemy_hp == 0);
                self.plan.clear();
                self.plan.extend(self.line.iter().rev());
            }
            if next.energy >= self.cheapest {
                self.kinds[at].left -= 1;
                self.extend(game, judge, &next, drawn, if sets_up { 0 } else { at });
                self.kinds[at].left += 1;
            }
            self.line.pop();
        }
    }
}
