//! A recording of one battle, from which any shorter battle with the same cards can be replayed.

use crate::battle::{Card, Ending, Enemy, EnemyTurn, Event, Game, Param, Params};
use crate::chance::Seed;
use crate::player::{Player, Table};
use crate::system::{Dial, Fight, System};

/// Proof that a battle's cards are played the same way whatever the health, the attack and the turn limit.
#[derive(Clone, Copy)]
pub(crate) struct Traceable<'a>(&'a Fight);

impl<'a> Traceable<'a> {
    /// These patterns name every player and rule, so a new one does not compile until it is considered here.
    pub(crate) fn new(system: &'a System) -> Option<Traceable<'a>> {
        let fight = system.as_battle()?;
        let Fight { game, player } = fight;
        // None of these reads either side's health or the attack, and only `enemy` changes the attack.
        let Game { params: _, order: _, discard_hand: _, enemy: Enemy { pattern: _, growth: _ }, cards, labels: _ } =
            game;
        for Card { cost: _, damage: _, block: _, draw: _, energy: _, vulnerable: _, exhaust: _ } in cards {}
        match player {
            Player::Blind(_) => Some(Traceable(fight)),
            Player::Careful | Player::Planner | Player::Optimal => None,
        }
    }

    pub(crate) fn fight(self) -> &'a Fight {
        self.0
    }

    /// `longest` is this battle with its dials set so that it lasts at least as long as any that will be replayed.
    pub(crate) fn trace(self, longest: &Fight) -> Trace<'_> {
        Trace { table: longest.table(), enemy_hp: longest.game.params[Param::EnemyHp], turns: Vec::new(), dealt: 0 }
    }
}

/// What a dial affects in a grid of traces.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// It changes which cards are played.
    Groups,
    /// It changes only how long the player lasts. `SharedGrid::longest` must know in which direction.
    Lines,
    /// It changes only when the enemy dies.
    Cells,
}

impl Role {
    pub(crate) fn of(dial: Dial) -> Role {
        use Param::*;
        match dial {
            Dial::Card(..) | Dial::Param(EnergyMax | HandSize) | Dial::Knob(_) | Dial::Term(_) | Dial::Price(_) => {
                Role::Groups
            }
            Dial::Param(PlayerHp | EnemyAttack | TurnLimit | RewardGold | PunishHp) | Dial::EnemyGrowth => Role::Lines,
            Dial::Param(EnemyHp) => Role::Cells,
            Dial::Unused => Role::Groups,
        }
    }
}

/// The settings under which a trace is replayed.
pub(crate) struct LineSetting {
    params: Params,
    enemy: Enemy,
    pub first_cell: usize,
}

impl LineSetting {
    pub(crate) fn new(game: &Game, first_cell: usize) -> LineSetting {
        LineSetting { params: game.params, enemy: game.enemy.clone(), first_cell }
    }
}

/// A turn that the player ended.
#[derive(Clone, Copy)]
struct RecordedTurn {
    turn: u32,
    /// Total damage since the battle began.
    dealt: u32,
    block: u32,
}

pub(crate) struct Trace<'a> {
    table: Table<'a>,
    enemy_hp: u32,
    turns: Vec<RecordedTurn>,
    dealt: u32,
}

impl Trace<'_> {
    pub(crate) fn record(&mut self, seed: Seed) {
        self.turns.clear();
        let outcome = self.table.fight_watched(seed, |event, standing| {
            if let Event::Attacked { block, lost: _ } = event {
                let turn = self.turns.len() as u32 + 1;
                self.turns.push(RecordedTurn { turn, dealt: self.enemy_hp - standing.enemy_hp, block });
            }
        });
        self.dealt = outcome.dealt;
    }

    /// The most enemy health that the player beats on a line, and how the battle ends against more.
    #[inline]
    pub(crate) fn replay(&self, LineSetting { params, enemy, .. }: &LineSetting) -> (u32, Ending) {
        let base = params[Param::EnemyAttack];
        // Testing this once keeps the pattern out of the common case's loop.
        if enemy.is_steady() {
            self.replay_against(params, |_| base)
        } else {
            self.replay_against(params, |turn| enemy.attack(base, turn))
        }
    }

    #[inline]
    fn replay_against(&self, params: &Params, attack: impl Fn(u32) -> u32) -> (u32, Ending) {
        let mut player_hp = params[Param::PlayerHp];
        if player_hp == 0 {
            return (0, Ending::Died);
        }
        for &RecordedTurn { turn, dealt, block } in &self.turns {
            match (EnemyTurn { turn, attack: attack(turn), block, player_hp }).resolve(params) {
                (_, Some(ending)) => return (dealt, ending),
                (left, None) => player_hp = left,
            }
        }
        (self.dealt, Ending::OutOfActions)
    }
}
