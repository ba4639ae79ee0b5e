//! Runs battles of one game, one after another, without allocating.

use super::Player;
use super::careful::{self, Careful};
use super::chooser::{SearchChooser, SolverChooser};
use super::fight::{Moment, StartPoint, fight_out};
use super::greedy_table::GreedyTable;
use super::memory::Memory;
use super::planner;
use super::turn::TurnSearch;
use crate::battle::piles::{ListPiles, PackedPiles, Piles};
use crate::battle::{Event, Game, Outcome, PlainGame, Rules, Standing, State};
use crate::blind::{Blind, PlayerRng, greedy_action};
use crate::chance::Seed;
use std::ops::ControlFlow;

fn unwatched<P>(_: Moment<P>) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// The dynamic call keeps each battle loop in a function of its own. Otherwise `wasm-opt` merges them into one, in
/// which a browser allocates registers worse.
#[inline(never)]
fn for_each_seed(seeds: &[Seed], record: impl FnMut(Outcome), battle: &mut dyn FnMut(Seed) -> Outcome) {
    seeds.iter().copied().map(battle).for_each(record);
}

fn fight_blind<P: Piles>(
    player: &Blind,
    rules: &impl Rules,
    piles: P,
    start_point: StartPoint,
    watch: impl FnMut(Moment<P>) -> ControlFlow<()>,
) -> Outcome {
    match player {
        Blind::Script(script) => {
            let mut actions = script.actions().iter().copied();
            fight_out(rules, piles, start_point, move |_: &State<P>| actions.next(), watch)
        }
        Blind::Random => {
            let mut player_rng = PlayerRng::new(start_point.seed);
            fight_out(
                rules,
                piles,
                start_point,
                move |state: &State<P>| Some(player_rng.choose(state.hand(rules))),
                watch,
            )
        }
        Blind::Greedy => {
            fight_out(rules, piles, start_point, |state: &State<P>| Some(greedy_action(state.hand(rules))), watch)
        }
    }
}

/// A game and its player, with reusable buffers for their battles.
pub struct Table<'a> {
    pub(super) game: &'a Game,
    pub(super) player: &'a Player,
    plain: Option<PlainGame>,
    piles: ListPiles,
    careful: TurnSearch<careful::Score>,
    planner: planner::Searches,
    memory: Option<Memory>,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Game, player: &'a Player) -> Table<'a> {
        let plain = PlainGame::new(game);
        let piles = ListPiles::new(&[]);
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

    /// Runs a single battle. For a blind player it skips building a [`Table`], which costs half as much as a battle.
    pub(crate) fn fight_once(game: &Game, player: &Player, seed: Seed, memory: &Memory) -> Outcome {
        match (player, &PlainGame::new(game)) {
            (Player::Blind(blind), Some(plain)) => {
                fight_blind(blind, plain, PackedPiles::new(plain), StartPoint::opening(seed), unwatched)
            }
            (Player::Blind(blind), None) => {
                fight_blind(blind, game, &mut *memory.piles(game), StartPoint::opening(seed), unwatched)
            }
            _ => Table::new(game, player).with_memory(memory).fight(seed),
        }
    }

    /// Shares a cache. Without one, a player that solves starts afresh for each [`Table`], and its failures are not
    /// reported.
    #[must_use]
    pub fn with_memory(mut self, memory: &Memory) -> Table<'a> {
        self.memory = self.player.solves().then(|| memory.clone());
        self
    }

    pub fn fight(&mut self, seed: Seed) -> Outcome {
        self.fight_watched(seed, |_, _| {})
    }

    /// Runs a battle for each seed. It gives the same outcomes as [`Table::fight`], faster for a script or greedy player.
    pub fn fight_each(&mut self, seeds: &[Seed], record: impl FnMut(Outcome)) {
        let game = self.game;
        let greedy = matches!(self.player, Player::Blind(Blind::Greedy)).then(|| GreedyTable::new(game)).flatten();
        match (&self.plain, self.player.script(), &greedy) {
            (Some(plain), Some(script), _) => for_each_seed(seeds, record, &mut |seed| {
                let mut actions = script.actions().iter().copied();
                let chooser = move |_: &State<_>| actions.next();
                fight_out(plain, PackedPiles::new(plain), StartPoint::opening(seed), chooser, unwatched)
            }),
            (Some(plain), _, Some(greedy)) => for_each_seed(seeds, record, &mut |seed| {
                let chooser = |state: &State<_>| Some(greedy.choose(plain, state));
                fight_out(plain, PackedPiles::new(plain), StartPoint::opening(seed), chooser, unwatched)
            }),
            (None, _, Some(greedy)) => for_each_seed(seeds, record, &mut |seed| {
                self.piles.reset(&game.order);
                let chooser = |state: &State<_>| Some(greedy.choose(game, state));
                fight_out(game, &mut self.piles, StartPoint::opening(seed), chooser, unwatched)
            }),
            _ => for_each_seed(seeds, record, &mut |seed| self.fight(seed)),
        }
    }

    /// `watch` gets each event, and the battle's numbers after it.
    pub(crate) fn fight_watched(&mut self, seed: Seed, mut watch: impl FnMut(Event, &Standing)) -> Outcome {
        let mut tell = |event, standing: &Standing| {
            watch(event, standing);
            ControlFlow::Continue(())
        };
        match (&self.plain, self.player) {
            (Some(plain), Player::Blind(blind)) => {
                fight_blind(blind, plain, PackedPiles::new(plain), StartPoint::opening(seed), |now| {
                    tell(now.event, &now.state.standing)
                })
            }
            _ => self.fight_on_lists(seed, |now| tell(now.event, &now.state.standing)),
        }
    }

    /// `watch` also gets the piles, and may stop the battle.
    pub fn fight_on_lists(
        &mut self,
        seed: Seed,
        watch: impl FnMut(Moment<&mut ListPiles>) -> ControlFlow<()>,
    ) -> Outcome {
        self.piles.reset(&self.game.order);
        self.fight_from(StartPoint::opening(seed), watch)
    }

    /// Resumes a battle in progress, even mid-turn, and plays it to the end. `seed` decides the remaining draws. A
    /// script restarts from its first action.
    pub(crate) fn fight_on(&mut self, state: &State<ListPiles>, seed: Seed) -> Outcome {
        self.piles.clone_from(&state.piles);
        self.fight_from(StartPoint { seed, standing: Some(&state.standing) }, |_| ControlFlow::Continue(()))
    }

    fn fight_from(
        &mut self,
        start_point: StartPoint,
        watch: impl FnMut(Moment<&mut ListPiles>) -> ControlFlow<()>,
    ) -> Outcome {
        let game = self.game;
        let piles = &mut self.piles;
        match self.player {
            Player::Blind(blind) => fight_blind(blind, game, piles, start_point, watch),
            _ if !crate::PLAYS_GAMES => unreachable!("no lab of this build has a player"),
            Player::Careful => {
                fight_out(game, piles, start_point, SearchChooser::new(game, &mut self.careful, Careful), watch)
            }
            Player::Planner => {
                let memory = self.memory.get_or_insert_default();
                let strategy = &mut *memory.strategy(game);
                let outcome = fight_out(game, piles, start_point, strategy.chooser(game, &mut self.planner), watch);
                memory.meter().charge(self.planner.take_work(&outcome) + strategy.take_work());
                outcome
            }
            Player::Optimal => {
                let memory = self.memory.get_or_insert_default();
                let solving =
                    SolverChooser::new(|standing, piles| memory.ask(game, |solver| solver.plan(standing, piles)));
                fight_out(game, piles, start_point, solving, watch)
            }
        }
    }
}
