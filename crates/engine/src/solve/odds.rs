//! All that can be said of one setting, over every shuffle.

use super::GAMES;
use super::flow::{Course, Flow, Parcel, WHOLE};
use super::graph::{Graph, Line, Span};
use super::meter::{Halt, Meter, Unsolvable};
use super::optimal::{Goal, Optimal, Vitals};
use super::position::Foe;
use crate::battle::{Ending, Game, Param, Standing};
use crate::blind::Blind;
use std::collections::BTreeMap;
use std::ops::AddAssign;
use std::rc::Rc;

/// A chance, or a mean: a sum of chances times values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mass(u128);

impl Mass {
    pub(super) fn of(chance: u64, value: u32) -> Mass {
        Mass(u128::from(chance) * u128::from(value))
    }

    /// Scaled to [`GAMES`] times `parts`, and rounded to the nearest.
    pub fn scaled(self, parts: u64) -> u64 {
        ((self.0 * u128::from(GAMES * parts) + u128::from(WHOLE / 2)) / u128::from(WHOLE)) as u64
    }

    /// Scales the chances of some cases to [`GAMES`]. Rounding the running total keeps their sum right.
    pub fn apportion(cases: impl IntoIterator<Item = Mass>) -> impl Iterator<Item = u64> {
        cases.into_iter().scan(Mass::default(), |total, case| {
            let before = total.scaled(1);
            *total += case;
            Some(total.scaled(1) - before)
        })
    }
}

impl AddAssign for Mass {
    fn add_assign(&mut self, other: Mass) {
        self.0 += other.0;
    }
}

#[derive(Debug, Default)]
pub struct Odds {
    /// In the order of [`Ending`].
    pub endings: [Mass; 4],
    pub dealt: Mass,
    pub played: Mass,
    pub turn: Mass,
    pub player_hp: Mass,
    /// By card id, the mean number of plays.
    pub plays: Vec<Mass>,
    /// By whether the battle was won, and its last turn.
    pub turns: BTreeMap<(bool, u32), Mass>,
    /// By whether the battle was won, and the health left.
    pub health: BTreeMap<(bool, u32), Mass>,
}

impl Odds {
    /// With no blind player, they are the optimal player's.
    pub async fn of(game: &Game, player: Option<&Blind>, meter: &Rc<Meter>) -> Result<Odds, Unsolvable> {
        let mut odds = Odds { plays: vec![Mass::default(); game.kinds() + 1], ..Odds::default() };
        let (health, enemy_hp) = (game.params[Param::PlayerHp], game.params[Param::EnemyHp]);
        if let Some(ending) = Standing::opening(&game.params).ending() {
            odds.end(ending, 1, Parcel { health, dealt: 0, chance: WHOLE });
            return Ok(odds);
        }
        let mind = match player {
            Some(_) => Mind::Blind(Graph::new(game, player, meter)?),
            None => Mind::Optimal(Optimal::new(game, Goal::WinsThenHealth, meter)?),
        };
        let mut flow = Flow::new(Battles { mind, foe: Foe::new(game), enemy_hp, odds }, health, meter);
        while meter.persist(|| flow.run_turn()).await? {}
        let mut odds = flow.course.odds;
        odds.plays.iter().for_each(|&plays| odds.played += plays);
        Ok(odds)
    }

    fn end(&mut self, ending: Ending, turn: u32, Parcel { health, dealt, chance }: Parcel) {
        let (won, mass) = (ending == Ending::Won, Mass::of(chance, 1));
        self.endings[ending as usize] += mass;
        self.dealt += Mass::of(chance, dealt);
        self.turn += Mass::of(chance, turn);
        self.player_hp += Mass::of(chance, health);
        *self.turns.entry((won, turn)).or_default() += mass;
        *self.health.entry((won, health)).or_default() += mass;
    }
}

#[expect(clippy::large_enum_variant, reason = "a solve has only one")]
enum Mind {
    Blind(Graph),
    Optimal(Optimal),
}

/// A parcel's health is the player's.
struct Battles {
    mind: Mind,
    foe: Foe,
    enemy_hp: u32,
    odds: Odds,
}

impl Course for Battles {
    fn graph(&mut self) -> &mut Graph {
        match &mut self.mind {
            Mind::Blind(graph) => graph,
            Mind::Optimal(solver) => &mut solver.graph,
        }
    }

    fn choose(&mut self, choice: Span, turn: u32, parcel: Parcel) -> Result<Line, Halt> {
        let vitals = Vitals { turn, player_hp: parcel.health, enemy_hp: self.enemy_hp - parcel.dealt };
        match &mut self.mind {
            Mind::Blind(graph) => Ok(graph.lines[choice.start as usize]),
            Mind::Optimal(solver) => solver.best_line(choice, vitals),
        }
    }

    fn advance(&mut self, line: &Line, turn: u32, mut parcel: Parcel) -> Option<Parcel> {
        for play in line.plays.indices() {
            let play = self.graph().plays[play];
            self.odds.plays[usize::from(play.card)] += Mass::of(parcel.chance, 1);
            if parcel.dealt + play.dealt >= self.enemy_hp {
                self.odds.end(Ending::Won, turn, Parcel { dealt: self.enemy_hp, ..parcel });
                return None;
            }
        }
        parcel.dealt += line.dealt;
        let Some(block) = line.block else { return Some(parcel) };
        let (health, ending) = self.foe.strike(turn, parcel.health, block);
        parcel.health = health;
        let Some(ending) = ending else { return Some(parcel) };
        self.odds.end(ending, turn, parcel);
        None
    }

    fn run_out(&mut self, line: &Line, turn: u32, parcel: Parcel) {
        self.odds.end(Ending::OutOfActions, turn + u32::from(line.block.is_some()), parcel);
    }
}
