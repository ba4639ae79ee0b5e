//! The chance to win after each move that a real battle offered.

use super::meter::{Meter, Unsolvable};
use super::optimal::{Goal, Optimal};
use crate::battle::piles::ListPiles;
use crate::battle::{Action, Game, Param, State};
use crate::chance::{Rng, Seed};
use std::rc::Rc;

/// Chances are out of [`super::GAMES`], with the best play from there on.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// Before the opening hand is dealt.
    pub before_deal: u64,
    /// Before each action, and after the last if the battle goes on: each legal action, and the chance that it leaves.
    pub moves: Vec<Vec<(Action, u64)>>,
}

pub async fn advise(game: &Game, seed: Seed, actions: &[Action], meter: &Rc<Meter>) -> Result<Advice, Unsolvable> {
    let (mut solver, mut rng) = (Optimal::new(game, Goal::Wins, meter)?, Rng::new(seed));
    let (player_hp, enemy_hp) = (game.params[Param::PlayerHp], game.params[Param::EnemyHp]);
    let (before_deal, _) = meter.persist(|| solver.endings(player_hp, enemy_hp)).await?;
    let mut state = State::start(game, ListPiles::new(&game.order), &mut rng);
    let (mut moves, mut actions, mut ending) = (Vec::new(), actions.iter(), state.standing.ending());
    while ending.is_none() {
        let mut by_card = Vec::new();
        for (card, line) in solver.first_steps(&state.standing, &state.piles)? {
            by_card.push((card, meter.persist(|| solver.wins_after(line, &state.standing)).await?));
        }
        let chance = |action| {
            let card = if let Action::Play(slot) = action { Some(state.piles.held()[usize::from(slot)]) } else { None };
            Some((action, by_card.iter().find(|&&(known, _)| known == card)?.1))
        };
        moves.push(state.legal_actions(game).filter_map(chance).collect());
        let Some(&action) = actions.next() else { break };
        ending = state.apply(game, action, &mut rng).ending;
    }
    Ok(Advice { before_deal, moves })
}
