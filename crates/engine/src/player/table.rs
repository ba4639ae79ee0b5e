//! Fights battles of one game, one after another, without allocating.

use super::Player;
use super::blind::{Blind, Whim, strongest};
use super::careful::Careful;
use crate::battle::piles::{ListPiles, PackedPiles, Piles};
use crate::battle::{Action, Ending, Event, Game, Outcome, Param, PlainGame, Rules, Standing, State, Step};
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

impl<P: Piles> Chooser<P> for (&mut Careful, &Game) {
    fn choose(&mut self, state: &State<P>) -> Option<Action> {
        Some(self.0.act(self.1, state))
    }

    fn effort(&self) -> u64 {
        self.0.effort
    }
}

/// Plays to the end, unless `watch` breaks off and leaves the battle undecided.
#[inline]
fn fight_out<P: Piles>(
    rules: &impl Rules,
    piles: P,
    seed: Seed,
    mut chooser: impl Chooser<P>,
    mut watch: impl FnMut(Moment<P>) -> ControlFlow<()>,
) -> Outcome {
    let mut rng = Rng::new(seed);
    let mut state = State::start(rules, piles, &mut rng);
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
    seed: Seed,
    watch: impl FnMut(Moment<P>) -> ControlFlow<()>,
) -> Outcome {
    match player {
        Blind::Script(script) => {
            let mut actions = script.actions().iter().copied();
            fight_out(rules, piles, seed, move |_: &State<P>| actions.next(), watch)
        }
        Blind::Random => {
            let mut whim = Whim::new(seed);
            fight_out(rules, piles, seed, move |state: &State<P>| Some(whim.choose(state.hand(rules))), watch)
        }
        Blind::Greedy => fight_out(rules, piles, seed, |state: &State<P>| Some(strongest(state.hand(rules))), watch),
    }
}

/// A game and its player, with the room that their battles need.
pub struct Table<'a> {
    pub(super) game: &'a Game,
    pub(super) player: &'a Player,
    plain: Option<PlainGame>,
    piles: ListPiles,
    careful: Careful,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Game, player: &'a Player) -> Table<'a> {
        Table { game, player, plain: PlainGame::new(game), piles: ListPiles::new(&[]), careful: Careful::default() }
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
                fight_blind(blind, plain, PackedPiles::new(plain), seed, |now| tell(now.event, &now.state.standing))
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
        let (game, piles) = (self.game, &mut self.piles);
        piles.reset(&game.order);
        match self.player {
            Player::Blind(blind) => fight_blind(blind, game, piles, seed, watch),
            Player::Careful => {
                self.careful.new_battle(game);
                fight_out(game, piles, seed, (&mut self.careful, game), watch)
            }
        }
    }
}
