//! The careful player. It searches the current turn with the cards that it holds, and never sees the draw pile.

use super::blind::strongest;
use crate::battle::piles::Piles;
use crate::battle::{Action, CardId, Game, Standing, State};
use crate::limits::SEARCH_NODES;
use std::cmp::Reverse;

/// How good a line of play is. The fields are in order of importance, and a kill outranks them all.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Merit {
    /// Block past the coming attack is worth nothing.
    blocked: u32,
    enemy_hp: Reverse<u32>,
    drawn: u32,
    vulnerable: u32,
    plays_left: Reverse<u32>,
    energy: u32,
}

#[derive(Default)]
pub struct Careful {
    turn: u32,
    attack: u32,
    nodes_left: u32,
    /// False at the start of a turn, and after a draw.
    has_plan: bool,
    /// The cards still to play, the next one last.
    plan: Vec<CardId>,
    merit: Merit,
    kills: bool,
    /// The kinds of card in the hand. Those that set up others come first.
    kinds: Vec<CardId>,
    /// By id: how many of each the line being searched has left.
    left: Vec<u8>,
    line: Vec<CardId>,
    /// How many steps its searches have taken in this battle.
    pub effort: u64,
}

impl Careful {
    pub fn new_battle(&mut self, game: &Game) {
        (self.turn, self.effort) = (0, 0);
        self.left.resize(game.kinds() + 1, 0);
    }

    pub fn act(&mut self, game: &Game, state: &State<impl Piles>) -> Action {
        if self.turn != state.standing.turn {
            (self.turn, self.nodes_left, self.has_plan) = (state.standing.turn, SEARCH_NODES, false);
            self.attack = game.attack(self.turn);
        }
        if !self.has_plan {
            if self.nodes_left == 0 {
                return strongest(state.hand(game));
            }
            self.search(game, state);
        }
        let Some(id) = self.plan.pop() else { return Action::EndTurn };
        // With the kill in hand, a second search might run out of nodes.
        self.has_plan = game.card(id).draw == 0 || self.kills;
        Action::Play(state.piles.hand().position(|held| held == id).unwrap_or(0) as u8)
    }

    fn search(&mut self, game: &Game, state: &State<impl Piles>) {
        self.kinds.clear();
        for id in state.piles.hand() {
            let left = &mut self.left[usize::from(id)];
            if *left == 0 {
                self.kinds.insert(if game.card(id).sets_up() { 0 } else { self.kinds.len() }, id);
            }
            *left += 1;
        }
        self.effort += u64::from(state.piles.hand_size());
        self.plan.clear();
        (self.merit, self.kills, self.has_plan) = (self.merit_of(&state.standing, 0), false, true);
        self.extend(game, &state.standing, 0, 0);
        self.kinds.iter().for_each(|&id| self.left[usize::from(id)] = 0);
    }

    fn merit_of(&self, standing: &Standing, drawn: u32) -> Merit {
        let &Standing { block, enemy_hp, vulnerable, plays_left, energy, .. } = standing;
        let (enemy_hp, plays_left) = (Reverse(enemy_hp), Reverse(plays_left));
        Merit { blocked: block.min(self.attack), enemy_hp, drawn, vulnerable, plays_left, energy }
    }

    /// Plain cards do best after every set-up, and their order makes no difference, so each set of them is tried once.
    fn extend(&mut self, game: &Game, standing: &Standing, drawn: u32, first_kind: usize) {
        self.effort += 8 + (self.kinds.len() - first_kind) as u64;
        for at in first_kind..self.kinds.len() {
            let id = self.kinds[at];
            let card = game.card(id);
            if self.left[usize::from(id)] == 0 || !standing.can_play(game, card) {
                continue;
            }
            if self.kills || self.nodes_left == 0 {
                return;
            }
            let (mut next, drawn) = (*standing, drawn + card.draw);
            next.play(card);
            self.nodes_left -= 1;
            self.line.push(id);
            let merit = self.merit_of(&next, drawn);
            if next.enemy_hp == 0 || merit > self.merit {
                (self.merit, self.kills) = (merit, next.enemy_hp == 0);
                self.plan.clear();
                self.plan.extend(self.line.iter().rev());
            }
            self.left[usize::from(id)] -= 1;
            self.extend(game, &next, drawn, if card.sets_up() { 0 } else { at });
            self.left[usize::from(id)] += 1;
            self.line.pop();
        }
    }
}
