//! A blind player's odds across a plane, in one pass.
//!
//! The cards fall the same way in every cell. So a battle is followed against the toughest enemy, with its health under
//! each *setting* of the attack, and where it ends it is lost to every enemy with more health than it dealt.

use super::flow::{Course, Flow, Parcel, WHOLE};
use super::graph::{Graph, Line, Span};
use super::meter::{Halt, Meter, Unsolvable};
use super::odds::Mass;
use super::position::Foe;
use crate::battle::{Ending, Game, Param};
use crate::blind::Blind;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::rc::Rc;

/// In a long battle with varied blocks, few battles agree under every setting. Then a pass for each is quicker.
const MOST_HEALTHS_PER_SETTING: usize = 24;

pub struct Reach<'a> {
    graph: Graph,
    /// Ascending.
    enemy_hps: &'a [u32],
    meter: &'a Rc<Meter>,
}

impl<'a> Reach<'a> {
    /// How many settings to ask for at once. A pass keeps each of its healths under them all.
    pub const MOST_SETTINGS: usize = 64;

    pub fn new(game: &Game, player: &Blind, enemy_hps: &'a [u32], meter: &'a Rc<Meter>) -> Result<Self, Unsolvable> {
        Ok(Reach { graph: Graph::new(game, Some(player), meter)?, enemy_hps, meter })
    }

    /// For each setting and each enemy, how many of [`super::GAMES`] end in each way.
    /// A setting differs from the game only in the player's health, the attack and the turn limit.
    pub async fn endings(&mut self, settings: &[Game]) -> Result<Vec<Vec<[u64; 4]>>, Unsolvable> {
        let mut rows = Vec::new();
        for size in [settings.len(), 1] {
            for together in settings[rows.len()..].chunks(size) {
                let found = pass(&mut self.graph, together, self.enemy_hps, self.meter).await?;
                rows.extend(found.into_iter().flatten().inspect(|_| self.meter.finish_step()));
            }
        }
        Ok(rows)
    }
}

/// `None` if the settings had better go one by one.
async fn pass(
    graph: &mut Graph,
    settings: &[Game],
    enemy_hps: &[u32],
    meter: &Rc<Meter>,
) -> Result<Option<Vec<Vec<[u64; 4]>>>, Unsolvable> {
    let opening: Vec<u32> = settings.iter().map(|game| game.params[Param::PlayerHp]).collect();
    let mut plane = Plane {
        graph,
        foes: settings.iter().map(Foe::new).collect(),
        enemy_hps,
        healths: IndexSet::from_iter([opening.clone()]),
        next_healths: IndexSet::default(),
        strikes: FxHashMap::default(),
        last_strike: None,
        endings: Vec::new(),
        first_losses: vec![[0; 4]; settings.len() * enemy_hps.len()],
        most_healths: if settings.len() > 1 { MOST_HEALTHS_PER_SETTING * settings.len() } else { usize::MAX },
    };
    plane.endings.extend((0..opening.len()).filter(|&at| opening[at] == 0).map(|at| (at, Ending::Died)));
    plane.lose(0..plane.endings.len(), Parcel { health: 0, dealt: 0, chance: WHOLE });
    let mut flow = Flow::new(plane, 0, meter);
    while meter.persist(|| flow.run_turn()).await? && !flow.course.is_crowded() {
        meter.charge(flow.course.start_turn());
    }
    let plane = flow.course;
    Ok((!plane.is_crowded()).then(|| plane.first_losses.chunks(enemy_hps.len()).map(accumulate).collect()))
}

/// A loss that begins at one enemy goes on through every tougher one.
fn accumulate(first_losses: &[[u64; 4]]) -> Vec<[u64; 4]> {
    let mut chances = [WHOLE, 0, 0, 0];
    let cell = |first: &[u64; 4]| {
        chances = std::array::from_fn(|ending| chances[ending] + first[ending]);
        chances[Ending::Won as usize] -= first.iter().sum::<u64>();
        let mut games = Mass::apportion(chances.map(|chance| Mass::of(chance, 1)));
        std::array::from_fn(|_| games.next().unwrap_or(0))
    };
    first_losses.iter().map(cell).collect()
}

/// What an attack does under every setting.
#[derive(Clone, Copy)]
struct Strike {
    /// `None` if the battle is over under them all.
    health: Option<u32>,
    /// Where in [`Plane::endings`] those that it ends begin and stop.
    ended: (usize, usize),
}

/// A parcel's health is a place in `healths`.
struct Plane<'a> {
    graph: &'a mut Graph,
    foes: Vec<Foe>,
    enemy_hps: &'a [u32],
    /// In this turn, by setting. It is zero where the battle is over.
    healths: IndexSet<Vec<u32>, FxBuildHasher>,
    next_healths: IndexSet<Vec<u32>, FxBuildHasher>,
    most_healths: usize,
    /// In this turn, by health and block.
    strikes: FxHashMap<(u32, u32), Strike>,
    last_strike: Option<((u32, u32), Strike)>,
    endings: Vec<(usize, Ending)>,
    /// By setting, then by the weakest enemy that the battles are lost to, then by ending.
    first_losses: Vec<[u64; 4]>,
}

impl Plane<'_> {
    fn is_crowded(&self) -> bool {
        self.next_healths.len() > self.most_healths
    }

    /// Gives the work that the last turn's attacks took.
    fn start_turn(&mut self) -> u64 {
        let work = self.strikes.len() * (40 + 2 * self.foes.len());
        (self.healths, self.last_strike) = (std::mem::take(&mut self.next_healths), None);
        self.strikes.clear();
        self.endings.clear();
        work as u64
    }

    fn strike(&mut self, turn: u32, health: u32, block: u32) -> Strike {
        if let Some((_, strike)) = self.last_strike.filter(|&(key, _)| key == (health, block)) {
            return strike;
        }
        let strike = *self.strikes.entry((health, block)).or_insert_with(|| {
            let (start, mut left) = (self.endings.len(), self.healths[health as usize].clone());
            for (setting, hp) in left.iter_mut().enumerate().filter(|(_, hp)| **hp > 0) {
                let (after, ending) = self.foes[setting].strike(turn, *hp, block);
                self.endings.extend(ending.map(|ending| (setting, ending)));
                *hp = if ending.is_some() { 0 } else { after };
            }
            let health = left.iter().any(|&hp| hp > 0).then(|| self.next_healths.insert_full(left).0 as u32);
            Strike { health, ended: (start, self.endings.len()) }
        });
        self.last_strike = Some(((health, block), strike));
        strike
    }

    fn beaten(&self, dealt: u32) -> usize {
        self.enemy_hps.partition_point(|&hp| hp <= dealt)
    }

    fn lose(&mut self, ended: std::ops::Range<usize>, parcel: Parcel) {
        let (beaten, width) = (self.beaten(parcel.dealt), self.enemy_hps.len());
        for &(setting, ending) in self.endings[ended].iter().filter(|_| beaten < width) {
            self.first_losses[setting * width + beaten][ending as usize] += parcel.chance;
        }
    }
}

impl Course for Plane<'_> {
    fn graph(&mut self) -> &mut Graph {
        self.graph
    }

    fn choose(&mut self, choice: Span, _: u32, _: Parcel) -> Result<Line, Halt> {
        Ok(self.graph.lines[choice.start as usize])
    }

    fn advance(&mut self, line: &Line, turn: u32, mut parcel: Parcel) -> Option<Parcel> {
        parcel.dealt += line.dealt;
        if parcel.dealt >= *self.enemy_hps.last()? || self.is_crowded() {
            return None;
        }
        let Some(block) = line.block else { return Some(parcel) };
        let Strike { health, ended: (start, end) } = self.strike(turn, parcel.health, block);
        if start < end {
            self.lose(start..end, parcel);
        }
        Some(Parcel { health: health?, ..parcel })
    }

    fn run_out(&mut self, line: &Line, _: u32, parcel: Parcel) {
        let (beaten, width) = (self.beaten(parcel.dealt), self.enemy_hps.len());
        let healths = if line.block.is_some() { &self.next_healths } else { &self.healths };
        for (setting, _) in healths[parcel.health as usize].iter().enumerate().filter(|&(_, &hp)| hp > 0) {
            self.first_losses[setting * width + beaten][Ending::OutOfActions as usize] += parcel.chance;
        }
    }
}
