//! Fights battles of one game, one after another, without allocating.

use super::Player;
use super::careful::{self, Careful};
use super::chooser::{Searching, Solving};
use super::fight::{Moment, Outset, fight_out};
use super::memory::Memory;
use super::planner;
use super::turn::TurnSearch;
use crate::battle::piles::{ListPiles, PackedPiles, Piles};
use crate::battle::{Event, Game, Outcome, PlainGame, Rules, Standing, State};
use crate::blind::{Blind, PlayerRng, strongest};
use crate::chance::Seed;
use std::ops::ControlFlow;

fn fight_blind<P: Piles>(
    player: &Blind,
    rules: &impl Rules,
    piles: P,
    outset: Outset,
    watch: impl FnMut(Moment<P>) -> ControlFlow<()>,
) -> Outcome {
    match player {
        Blind::Script(script) => {
            let mut actions = script.actions().iter().copied();
            fight_out(rules, piles, outset, move |_: &State<P>| actions.next(), watch)
        }
        Blind::Random => {
            let mut player_rng = PlayerRng::new(outset.seed);
            fight_out(rules, piles, outset, move |state: &State<P>| Some(player_rng.choose(state.hand(rules))), watch)
        }
        Blind::Greedy => fight_out(rules, piles, outset, |state: &State<P>| Some(strongest(state.hand(rules))), watch),
    }
}

/// A game and its player, with the room that their battles need.
pub struct Table<'a> {
    pub(super) game: &'a Game,
    pub(super) player: &'a Player,
    plain: Option<PlainGame>,
    piles: ListPiles,
    careful: TurnSearch<careful::Merit>,
    planner: planner::Searches,
    memory: Option<Memory>,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Game, player: &'a Player) -> Table<'a> {
        let (plain, piles) = (PlainGame::new(game), ListPiles::new(&[]));
        Table {
            game,
            player,
            plain,
            piles,
            careful: TurnSearch::default(),
            planner: planner::Searches::default(),
            memory: None,
        }
    }

    /// One battle of a game that the next will not share. A blind player needs no table, which would cost half a battle.
    pub fn fight_once(game: &Game, player: &Player, seed: Seed, memory: &Memory) -> Outcome {
        match (player, &PlainGame::new(game)) {
            (Player::Blind(blind), Some(plain)) => {
                fight_blind(blind, plain, PackedPiles::new(plain), Outset::opening(seed), |_| ControlFlow::Continue(()))
            }
            (Player::Blind(blind), None) => {
                fight_blind(blind, game, &mut *memory.piles(game), Outset::opening(seed), |_| ControlFlow::Continue(()))
            }
            _ => Table::new(game, player).with_memory(memory).fight(seed),
        }
    }

    /// Without one, a player that solves its fight starts afresh at each table, and a failure goes untold.
    #[must_use]
    pub fn with_memory(mut self, memory: &Memory) -> Table<'a> {
        self.memory = self.player.solves().then(|| memory.clone());
        self
    }

    pub fn fight(&mut self, seed: Seed) -> Outcome {
        self.fight_watched(seed, |_, _| {})
    }

    /// `watch` is told each event, and the standing after it.
    pub fn fight_watched(&mut self, seed: Seed, mut watch: impl FnMut(Event, &Standing)) -> Outcome {
        let mut tell = |event, standing: &Standing| {
            watch(event, standing);
            ControlFlow::Continue(())
        };
        match (&self.plain, self.player) {
            (Some(plain), Player::Blind(blind)) => {
                fight_blind(blind, plain, PackedPiles::new(plain), Outset::opening(seed), |now| {
                    tell(now.event, &now.state.standing)
                })
            }
            _ => self.fight_on_lists(seed, |now| tell(now.event, &now.state.standing)),
        }
    }

    /// `watch` is shown the piles too, and may break off the battle.
    pub fn fight_on_lists(
        &mut self,
        seed: Seed,
        watch: impl FnMut(Moment<&mut ListPiles>) -> ControlFlow<()>,
    ) -> Outcome {
        self.piles.reset(&self.game.order);
        self.fight_from(Outset::opening(seed), watch)
    }

    /// Plays a battle under way to its end, even from the middle of a turn. The seed decides the draws still to come.
    /// A script starts again from its first action.
    pub fn fight_on(&mut self, state: &State<ListPiles>, seed: Seed) -> Outcome {
        self.piles.clone_from(&state.piles);
        self.fight_from(Outset { seed, standing: Some(&state.standing) }, |_| ControlFlow::Continue(()))
    }

    fn fight_from(&mut self, outset: Outset, watch: impl FnMut(Moment<&mut ListPiles>) -> ControlFlow<()>) -> Outcome {
        let (game, piles) = (self.game, &mut self.piles);
        match self.player {
            Player::Blind(blind) => fight_blind(blind, game, piles, outset, watch),
            Player::Careful => fight_out(game, piles, outset, Searching::new(game, &mut self.careful, Careful), watch),
            Player::Planner => {
                let memory = self.memory.get_or_insert_default();
                let strategy = &mut *memory.strategy(game);
                let outcome = fight_out(game, piles, outset, strategy.chooser(game, &mut self.planner), watch);
                memory.meter().charge(self.planner.take_work(&outcome) + strategy.take_work());
                outcome
            }
            Player::Optimal => {
                let memory = self.memory.get_or_insert_default();
                let solving = Solving::new(|standing, piles| memory.ask(game, |solver| solver.plan(standing, piles)));
                fight_out(game, piles, outset, solving, watch)
            }
        }
    }
}
