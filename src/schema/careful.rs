//! The careful player. It searches the current turn with the cards that it holds, and never sees the draw pile.

use super::action::Action;
use super::battle::Battle;
use super::card::CardId;
use super::game::Game;
use super::limits::SEARCH_NODES;
use super::player::Hand;

/// A line of play so far. The fields are in order of importance, so the greatest line is the best.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Line {
    kills: bool,
    /// Block past the coming attack is worth nothing.
    blocked: u32,
    dealt: u32,
    drawn: u32,
    vulnerable: u32,
    played: u32,
    energy: u32,
}

#[derive(Default)]
pub struct Careful {
    turn: u32,
    nodes_left: u32,
    /// The cards still to play, in order. `None` when a draw has made the plan stale.
    plan: Option<Vec<CardId>>,
    /// Each kind in the hand, and how many of it are left. Those that set up others come first.
    kinds: Vec<(CardId, u32)>,
    path: Vec<CardId>,
    best: Line,
}

/// How many nodes a turn can search, with `held` cards in hand.
pub fn most_nodes(game: &Game, held: u64, draws: bool) -> u64 {
    let ordered = held.min(game.count(&|_, card| card.sets_up()) as u64);
    if draws || held > 10 {
        SEARCH_NODES.into()
    } else {
        ((1..=ordered).product::<u64>() << held).min(SEARCH_NODES.into())
    }
}

impl Careful {
    pub fn act(&mut self, battle: &Battle) -> Action {
        if self.turn != battle.turn {
            (self.turn, self.nodes_left, self.plan) = (battle.turn, SEARCH_NODES, None);
        }
        if self.plan.is_none() {
            if self.nodes_left == 0 {
                return Hand::new().of(battle).strongest();
            }
            self.search(battle);
        }
        let Some(id) = self.plan.as_mut().filter(|plan| !plan.is_empty()).map(|plan| plan.remove(0)) else {
            return Action::EndTurn;
        };
        // The kill is already in hand, and a second search might run out of nodes.
        if battle.game.card(id).draw > 0 && !self.best.kills {
            self.plan = None;
        }
        Action::Play(battle.piles.hand.iter().position(|&held| held == id).unwrap_or(0) as u8)
    }

    fn search(&mut self, battle: &Battle) {
        self.kinds.clear();
        for &id in &battle.piles.hand {
            match self.kinds.iter_mut().find(|(known, _)| *known == id) {
                Some((_, count)) => *count += 1,
                None => self.kinds.insert(if battle.game.card(id).sets_up() { 0 } else { self.kinds.len() }, (id, 1)),
            }
        }
        let (attack, energy, vulnerable) = (battle.coming_attack(), battle.energy, battle.vulnerable);
        self.best = Line { blocked: battle.block.min(attack), vulnerable, energy, ..Line::default() };
        self.plan = Some(Vec::new());
        self.extend(battle, attack, self.best, 0);
    }

    /// Plain cards do best after every set-up, and their order makes no difference, so each set of them is tried once.
    fn extend(&mut self, battle: &Battle, attack: u32, line: Line, first_kind: usize) {
        if line > self.best {
            self.best = line;
            self.plan.iter_mut().for_each(|plan| plan.clone_from(&self.path));
        }
        for kind in first_kind..self.kinds.len() {
            let (id, count) = self.kinds[kind];
            let card = battle.game.card(id);
            if self.best.kills || self.nodes_left == 0 || line.played == battle.plays_left {
                return;
            }
            if count == 0 || card.cost > line.energy {
                continue;
            }
            let dealt = line.dealt + card.damage_when(line.vulnerable);
            let next = Line {
                kills: dealt >= battle.enemy_hp,
                blocked: (line.blocked + card.block).min(attack),
                dealt,
                drawn: line.drawn + card.draw,
                vulnerable: line.vulnerable.saturating_add(card.vulnerable),
                played: line.played + 1,
                energy: line.energy - card.cost + card.energy,
            };
            self.nodes_left -= 1;
            self.kinds[kind].1 -= 1;
            self.path.push(id);
            self.extend(battle, attack, next, if card.sets_up() { 0 } else { kind });
            self.path.pop();
            self.kinds[kind].1 += 1;
        }
    }
}
