//! A battle that holds its own game and luck, on top of the engine's [`State`].
#![allow(deprecated)]

use ashlab_engine::battle::piles::ListPiles;
use ashlab_engine::battle::{Action, CardId, Ending, Event, Game, Outcome, Param, Params, Standing, State};
use ashlab_engine::chance::{Rng, Seed};
use std::ops::Deref;

#[deprecated = "use `ashlab_engine::battle::State`"]
pub struct Battle<'a> {
    pub game: &'a Game,
    pub played: u32,
    state: State,
    rng: Rng,
}

impl Deref for Battle<'_> {
    type Target = Standing;

    fn deref(&self) -> &Standing {
        &self.state.standing
    }
}

impl<'a> Battle<'a> {
    pub fn new(game: &'a Game, seed: Seed) -> Self {
        let mut rng = Rng::new(seed);
        Battle { game, played: 0, state: State::start(game, ListPiles::new(&game.order), &mut rng), rng }
    }

    pub fn dealt(&self) -> u32 {
        self.game.params[Param::EnemyHp] - self.enemy_hp
    }

    pub fn coming_attack(&self) -> u32 {
        self.game.attack(self.turn)
    }

    pub fn can_play(&self, id: CardId) -> bool {
        self.game.card_ids().contains(&id) && self.state.standing.can_play(self.game, self.game.card(id))
    }

    /// Plays to the end. `act` gives each action, or `None` when it has no more.
    pub fn fight(&mut self, mut act: impl FnMut(&Self) -> Option<Action>) -> Outcome {
        let (mut ending, mut capped) = (self.ending(), false);
        while let Some(action) = ending.is_none().then(|| act(self)).flatten() {
            let step = self.state.apply(self.game, action, &mut self.rng);
            self.played += u32::from(matches!(step.event, Event::Played { .. }));
            capped |= self.is_capped(self.game);
            ending = step.ending;
        }
        let (Standing { turn, player_hp, enemy_hp, .. }, ending) = (**self, ending.unwrap_or(Ending::OutOfActions));
        Outcome {
            dealt: self.dealt(),
            played: self.played,
            turn,
            player_hp,
            enemy_hp,
            won: enemy_hp == 0,
            ending,
            capped,
        }
    }
}

#[deprecated = "use `Standing::end_turn`"]
pub fn take_attack(
    player_hp: u32,
    block: u32,
    turn: u32,
    params: &Params,
    rhythm: Option<&Game>,
) -> (u32, Option<Ending>) {
    let (mut standing, base) =
        (Standing { player_hp, block, turn, ..Standing::opening(params) }, params[Param::EnemyAttack]);
    let ending = standing.end_turn(rhythm.map_or(base, |game| game.enemy.attack(base, turn)), params);
    (standing.player_hp, ending)
}
