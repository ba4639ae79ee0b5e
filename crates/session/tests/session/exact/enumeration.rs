//! The odds, against playing out every permutation of every shuffle on real piles.

use super::*;
use ashlab_engine::battle::piles::ListPiles;
use ashlab_engine::battle::{Action, Ending, Event, State};
use ashlab_engine::chance::Chance;
use ashlab_engine::solve::{Goal, Optimal};
use ashlab_schema::spec::Spec;
use std::rc::Rc;

/// Gives every sequence of picks in turn, like an odometer.
#[derive(Default)]
struct EveryPick {
    /// Each pick so far, and out of how many.
    picks: Vec<(u32, u32)>,
    used: usize,
}

impl Chance for EveryPick {
    fn pick(&mut self, size: u32) -> u32 {
        if self.used == self.picks.len() {
            self.picks.push((0, size));
        }
        self.used += 1;
        self.picks[self.used - 1].0
    }
}

impl EveryPick {
    fn advance(&mut self) -> bool {
        self.used = 0;
        while self.picks.pop_if(|(pick, size)| *pick + 1 == *size).is_some() {}
        self.picks.last_mut().map(|(pick, _)| *pick += 1).is_some()
    }
}

/// The chance of each ending, then the mean of dealt, played, turn and health.
fn enumerate(spec: &Spec, player: &str) -> [f64; 8] {
    let game = &spec.game;
    let mut chance = EveryPick::default();
    let mut totals = [0.0; 8];
    let mut solver = Optimal::new(game, Goal::WinsThenHealth, &Rc::default()).unwrap();
    loop {
        let mut state = State::start(game, ListPiles::new(&game.order), &mut chance);
        let full = state.standing.enemy_hp;
        let mut script = spec.script.actions().iter();
        let mut plan = Vec::new();
        let mut played = 0;
        let ending = loop {
            let playable: Vec<_> = state.hand(game).filter(|held| held.playable).collect();
            let slot = match player {
                "script" => match script.next() {
                    Some(&Action::Play(slot)) => Some(slot),
                    Some(Action::EndTurn) => None,
                    None => break Ending::OutOfActions,
                },
                "random" => (!playable.is_empty()).then(|| playable[chance.pick(playable.len() as u32) as usize].slot),
                "greedy" => playable.iter().rev().max_by_key(|held| held.card.damage).map(|held| held.slot),
                _ => {
                    if plan.is_empty() {
                        let (cards, ends_turn) = solver.plan(&state.standing, &state.piles).unwrap();
                        plan.extend(cards.into_iter().map(Some).chain(ends_turn.then_some(None)));
                    }
                    plan.remove(0).map(|card| state.piles.held().iter().position(|&held| held == card).unwrap() as u8)
                }
            };
            let step = state.apply(game, slot.map_or(Action::EndTurn, Action::Play), &mut chance);
            played += u32::from(matches!(step.event, Event::Played { .. }));
            if let Some(ending) = step.ending {
                break ending;
            }
        };
        let weight: f64 = chance.picks.iter().map(|&(_, size)| 1.0 / f64::from(size)).product();
        let values = [full - state.standing.enemy_hp, played, state.standing.turn, state.standing.player_hp];
        totals[ending as usize] += weight;
        totals[4..].iter_mut().zip(values).for_each(|(total, value)| *total += weight * f64::from(value));
        if !chance.advance() {
            return totals;
        }
    }
}

#[test]
fn the_odds_are_those_of_every_permutation() {
    let mut undecided = 0;
    for game in (0..150).map(|seed| random_game(seed, 4, 3)) {
        for player in ["script", "random", "greedy", "optimal"] {
            let seen = exact(&game, player);
            let endings = ["won", "died", "turnLimit", "outOfActions"].map(|key| &seen["endings"][key]);
            let sums = ["dealt", "played", "turn", "playerHp"].map(|key| &seen["sums"][key]);
            let truth = enumerate(&Spec::read(&game).unwrap(), player);
            for (found, truth) in endings.into_iter().chain(sums).zip(truth) {
                assert!(
                    (number(found) - truth * GAMES).abs() <= 1.01,
                    "{player}: {found} for {truth} in {seen} of {game}"
                );
            }
            undecided += usize::from((0.01..0.99).contains(&truth[0]));
        }
    }
    assert!(undecided > 60, "only {undecided} fights could go either way");
}
