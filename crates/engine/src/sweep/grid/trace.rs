//! One battle, recorded so that any shorter battle with the same cards can be read off it.

use crate::battle::{Card, Ending, Enemy, Event, Game, Param, Params, Standing};
use crate::chance::Seed;
use crate::player::{Player, Table};
use crate::system::{Dial, Fight, System};

/// The proof that a battle's cards fall the same way whatever the health, the attack and the turn limit.
#[derive(Clone, Copy)]
pub struct Traceable<'a>(&'a Fight);

impl<'a> Traceable<'a> {
    /// These patterns name every system, player and rule, so a new one does not compile until it is ruled in or out.
    pub fn new(system: &'a System) -> Option<Traceable<'a>> {
        let fight = match system {
            System::Battle(fight) => fight,
            System::Formula(_) | System::Campaign(_) => return None,
        };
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

    pub fn fight(self) -> &'a Fight {
        self.0
    }

    /// `longest` is this battle with its dials turned, so that it lasts at least as long as any that is replayed.
    pub fn trace(self, longest: &Fight) -> Trace<'_> {
        Trace { table: longest.table(), enemy_hp: longest.game.params[Param::EnemyHp], turns: Vec::new(), dealt: 0 }
    }
}

/// What a dial's values tell apart in a grid of traces.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It changes which cards are played.
    Groups,
    /// It changes only how long the player lasts.
    Lines,
    /// It changes only when the enemy falls.
    Cells,
}

impl Role {
    pub fn of(dial: Dial) -> Role {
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
pub struct Line {
    params: Params,
    enemy: Enemy,
    pub first_cell: usize,
}

impl Line {
    pub fn new(game: &Game, first_cell: usize) -> Line {
        Line { params: game.params, enemy: game.enemy.clone(), first_cell }
    }
}

/// A turn that the player ended.
#[derive(Clone, Copy)]
struct Turn {
    /// Since the battle began.
    dealt: u32,
    block: u32,
}

pub struct Trace<'a> {
    table: Table<'a>,
    enemy_hp: u32,
    turns: Vec<Turn>,
    dealt: u32,
}

impl Trace<'_> {
    pub fn record(&mut self, seed: Seed) {
        self.turns.clear();
        let outcome = self.table.fight_watched(seed, |event, standing| {
            if let Event::Attacked { block, .. } = event {
                self.turns.push(Turn { dealt: self.enemy_hp - standing.enemy_hp, block });
            }
        });
        self.dealt = outcome.dealt;
    }

    /// The toughest enemy that the player beats on a line, and how the battle ends against a tougher one.
    #[inline]
    pub fn replay(&self, Line { params, enemy, .. }: &Line) -> (u32, Ending) {
        let mut standing = Standing::opening(params);
        if standing.player_hp == 0 {
            return (0, Ending::Died);
        }
        for &Turn { dealt, block } in &self.turns {
            standing.block = block;
            if let Some(ending) = standing.end_turn(enemy.attack(params[Param::EnemyAttack], standing.turn), params) {
                return (dealt, ending);
            }
        }
        (self.dealt, Ending::OutOfActions)
    }
}
