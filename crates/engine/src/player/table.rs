//! Fights battles of one game, one after another, without allocating.

use super::Player;
use super::careful::{self, Careful};
use super::memory::Memory;
use super::planner::{self, Planner};
use super::turn::{Judge, TurnSearch};
use crate::battle::piles::{ListPiles, PackedPiles, Piles};
use crate::battle::{Action, CardId, Ending, Event, Game, Outcome, Param, PlainGame, Rules, Standing, State, Step};
use crate::blind::{Blind, Whim, strongest};
use crate::chance::{Rng, Seed};
use std::ops::ControlFlow;

/// A battle just after something has happened in it.
pub struct Moment<'a, P> {
    /// `None` for the opening deal.
    pub action: Option<Action>,
    pub event: Event,
    pub state: &'a State<P>,
    /// How many steps the player has spent on searching so far.
    pub effort: u64,
}

/// Chooses a battle's actions.
trait Chooser<P> {
    /// `None` when it has no more.
    fn choose(&mut self, state: &State<P>) -> Option<Action>;

    fn effort(&self) -> u64 {
        0
    }
}

impl<P, F: FnMut(&State<P>) -> Option<Action>> Chooser<P> for F {
    fn choose(&mut self, state: &State<P>) -> Option<Action> {
        self(state)
    }
}

struct Searching<'a, J: Judge> {
    game: &'a Game,
    search: &'a mut TurnSearch<J::Merit>,
    judge: J,
}

impl<'a, J: Judge> Searching<'a, J> {
    fn new(game: &'a Game, search: &'a mut TurnSearch<J::Merit>, judge: J) -> Self {
        search.new_battle(game);
        Searching { game, search, judge }
    }
}

impl<P: Piles, J: Judge> Chooser<P> for Searching<'_, J> {
    fn choose(&mut self, state: &State<P>) -> Option<Action> {
        Some(self.search.act(self.game, state, &mut self.judge))
    }

    fn effort(&self) -> u64 {
        self.search.effort
    }
}

/// Follows the solver's best line to its end, and then asks for the next.
struct Solving<'a> {
    game: &'a Game,
    memory: &'a Memory,
    /// The next one last. `None` ends the turn.
    plan: Vec<Option<CardId>>,
}

impl Chooser<&mut ListPiles> for Solving<'_> {
    fn choose(&mut self, State { standing, piles }: &State<&mut ListPiles>) -> Option<Action> {
        if self.plan.is_empty() {
            let (cards, ends_turn) = self.memory.ask(self.game, |solver| solver.plan(standing, piles))?;
            self.plan.extend(ends_turn.then_some(None).into_iter().chain(cards.into_iter().rev().map(Some)));
        }
        let Some(card) = self.plan.pop()? else { return Some(Action::EndTurn) };
        Some(Action::Play(piles.held().iter().position(|&held| held == card)? as u8))
    }
}

/// Where a battle is taken up.
#[derive(Clone, Copy)]
struct Outset<'a> {
    seed: Seed,
    /// That of a battle under way. Without one, the opening hand is still to be dealt.
    standing: Option<&'a Standing>,
}

impl Outset<'_> {
    fn opening(seed: Seed) -> Self {
        Outset { seed, standing: None }
    }
}

/// Plays to the end, unless `watch` breaks off and leaves the battle undecided.
#[inline]
fn fight_out<P: Piles>(
    rules: &impl Rules,
    piles: P,
    Outset { seed, standing }: Outset,
    mut chooser: impl Chooser<P>,
    mut watch: impl FnMut(Moment<P>) -> ControlFlow<()>,
) -> Outcome {
    let mut rng = Rng::new(seed);
    let mut state = match standing {
        Some(&standing) => State { standing, piles },
        None => State::start(rules, piles, &mut rng),
    };
    let mut flow = watch(Moment { action: None, event: Event::Start, state: &state, effort: 0 });
    let (mut played, mut capped) = (0, false);
    let ending = match state.standing.ending() {
        Some(ending) => ending,
        None => loop {
            let Some(action) = flow.continue_value().and_then(|()| chooser.choose(&state)) else {
                break Ending::OutOfActions;
            };
            let Step { event, ending } = state.apply(rules, action, &mut rng);
            if let Event::Played { .. } = event {
                played += 1;
                capped |= state.standing.is_capped(rules);
            }
            flow = watch(Moment { action: Some(action), event, state: &state, effort: chooser.effort() });
            if let Some(ending) = ending {
                break ending;
            }
        },
    };
    let Standing { turn, player_hp, enemy_hp, .. } = state.standing;
    let dealt = rules.params()[Param::EnemyHp] - enemy_hp;
    Outcome { dealt, played, turn, player_hp, enemy_hp, won: ending == Ending::Won, ending, capped }
}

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
            let mut whim = Whim::new(outset.seed);
            fight_out(rules, piles, outset, move |state: &State<P>| Some(whim.choose(state.hand(rules))), watch)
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
    planner: TurnSearch<planner::Merit>,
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
            planner: TurnSearch::default(),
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
                let outlook = &mut *memory.outlook(game);
                let planner = Searching::new(game, &mut self.planner, Planner { game, outlook });
                let outcome = fight_out(game, piles, outset, planner, watch);
                let steps = 2 * self.planner.effort + 8 * u64::from(outcome.played + outcome.turn);
                memory.meter().charge(steps + std::mem::take(&mut outlook.work));
                outcome
            }
            Player::Optimal => {
                let memory = self.memory.get_or_insert_default();
                fight_out(game, piles, outset, Solving { game, memory, plan: Vec::new() }, watch)
            }
        }
    }
}
