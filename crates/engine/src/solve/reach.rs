//! A blind player's odds across a plane, in one pass.
//!
//! The cards are played the same way in every cell. So each battle is followed once, against the enemy with the most
//! health, tracking the player's health under each *setting* of the attack. When it ends under a setting, it is a loss
//! against every enemy with more health than the damage dealt so far.

use super::enemy::EnemyAttacks;
use super::flow::{Flow, Transitions, WeightedState};
use super::graph::{Graph, IndexRange, Line};
use super::meter::{Halt, Meter, Unsolvable};
use super::probability::{Mass, PROBABILITY_ONE};
use crate::battle::{Ending, Game, Param};
use crate::blind::Blind;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::rc::Rc;

/// In a long battle with varied blocks, few states merge under all settings at once. Past this many health vectors per
/// setting, one pass per setting is faster.
const MAX_HEALTHS_PER_SETTING: usize = 24;

pub(crate) struct Reach<'a> {
    graph: Graph,
    /// Ascending.
    enemy_hps: &'a [u32],
    meter: &'a Rc<Meter>,
}

impl<'a> Reach<'a> {
    /// The most settings to pass at once, since each health vector has an entry per setting.
    pub(crate) const MAX_SETTINGS: usize = 64;

    pub(crate) fn new(
        game: &Game,
        player: &Blind,
        enemy_hps: &'a [u32],
        meter: &'a Rc<Meter>,
    ) -> Result<Self, Unsolvable> {
        Ok(Reach { graph: Graph::new(game, Some(player), meter)?, enemy_hps, meter })
    }

    /// For each setting and each enemy, how many of [`super::GAMES`] end in each way.
    /// A setting differs from the game only in the player's health, the attack and the turn limit.
    pub(crate) async fn endings(&mut self, settings: &[Game]) -> Result<Vec<Vec<[u64; 4]>>, Unsolvable> {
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

/// `None` if there are too many health vectors, and the settings should be run one by one.
async fn pass(
    graph: &mut Graph,
    settings: &[Game],
    enemy_hps: &[u32],
    meter: &Rc<Meter>,
) -> Result<Option<Vec<Vec<[u64; 4]>>>, Unsolvable> {
    let opening: Vec<u32> = settings.iter().map(|game| game.params[Param::PlayerHp]).collect();
    let mut plane = PlanePass {
        graph,
        enemies: settings.iter().map(EnemyAttacks::new).collect(),
        enemy_hps,
        healths: IndexSet::from_iter([opening.clone()]),
        next_healths: IndexSet::default(),
        attack_cache: FxHashMap::default(),
        last_attack: None,
        endings: Vec::new(),
        first_losses: vec![[0; 4]; settings.len() * enemy_hps.len()],
        max_healths: if settings.len() > 1 { MAX_HEALTHS_PER_SETTING * settings.len() } else { usize::MAX },
    };
    plane.endings.extend((0..opening.len()).filter(|&at| opening[at] == 0).map(|at| (at, Ending::Died)));
    plane.lose(0..plane.endings.len(), WeightedState { health: 0, dealt: 0, probability: PROBABILITY_ONE });
    let mut flow = Flow::new(plane, 0, meter);
    while meter.persist(|| flow.run_turn()).await? && !flow.transitions.has_too_many_healths() {
        meter.charge(flow.transitions.start_turn());
    }
    let plane = flow.transitions;
    Ok((!plane.has_too_many_healths()).then(|| plane.first_losses.chunks(enemy_hps.len()).map(accumulate).collect()))
}

/// Turns first losses into endings per cell: a loss to one enemy is also a loss to every enemy with more health.
fn accumulate(first_losses: &[[u64; 4]]) -> Vec<[u64; 4]> {
    let mut probabilities = [PROBABILITY_ONE, 0, 0, 0];
    let cell = |first: &[u64; 4]| {
        probabilities = std::array::from_fn(|ending| probabilities[ending] + first[ending]);
        probabilities[Ending::Won as usize] -= first.iter().sum::<u64>();
        let mut games = Mass::apportion(probabilities.map(|probability| Mass::of(probability, 1)));
        std::array::from_fn(|_| games.next().unwrap_or(0))
    };
    first_losses.iter().map(cell).collect()
}

/// What an attack does under every setting.
#[derive(Clone, Copy)]
struct AttackResult {
    /// The index of the new health vector. `None` if the battle is over under every setting.
    health: Option<u32>,
    /// The range of [`PlanePass::endings`] that this attack caused.
    ended: (usize, usize),
}

/// The forward pass for a plane. A state's `health` is an index into `healths`.
struct PlanePass<'a> {
    graph: &'a mut Graph,
    enemies: Vec<EnemyAttacks>,
    enemy_hps: &'a [u32],
    /// This turn's health vectors. Each has the player's health per setting, or zero where the battle is over.
    healths: IndexSet<Vec<u32>, FxBuildHasher>,
    next_healths: IndexSet<Vec<u32>, FxBuildHasher>,
    max_healths: usize,
    /// This turn's cached results, by health vector and block.
    attack_cache: FxHashMap<(u32, u32), AttackResult>,
    last_attack: Option<((u32, u32), AttackResult)>,
    endings: Vec<(usize, Ending)>,
    /// By setting, then by the weakest enemy that the battles are lost to, then by ending.
    first_losses: Vec<[u64; 4]>,
}

impl PlanePass<'_> {
    fn has_too_many_healths(&self) -> bool {
        self.next_healths.len() > self.max_healths
    }

    /// Returns the work that the last turn's attacks took.
    fn start_turn(&mut self) -> u64 {
        let work = self.attack_cache.len() * (40 + 2 * self.enemies.len());
        self.healths = std::mem::take(&mut self.next_healths);
        self.last_attack = None;
        self.attack_cache.clear();
        self.endings.clear();
        work as u64
    }

    fn attack(&mut self, turn: u32, health: u32, block: u32) -> AttackResult {
        if let Some((_, attack)) = self.last_attack.filter(|&(key, _)| key == (health, block)) {
            return attack;
        }
        let attack = *self.attack_cache.entry((health, block)).or_insert_with(|| {
            let start = self.endings.len();
            let mut left = self.healths[health as usize].clone();
            for (setting, hp) in left.iter_mut().enumerate().filter(|(_, hp)| **hp > 0) {
                let (after, ending) = self.enemies[setting].resolve(turn, *hp, block);
                self.endings.extend(ending.map(|ending| (setting, ending)));
                *hp = if ending.is_some() { 0 } else { after };
            }
            let health = left.iter().any(|&hp| hp > 0).then(|| self.next_healths.insert_full(left).0 as u32);
            AttackResult { health, ended: (start, self.endings.len()) }
        });
        self.last_attack = Some(((health, block), attack));
        attack
    }

    fn beaten(&self, dealt: u32) -> usize {
        self.enemy_hps.partition_point(|&hp| hp <= dealt)
    }

    fn lose(&mut self, ended: std::ops::Range<usize>, state: WeightedState) {
        let beaten = self.beaten(state.dealt);
        let width = self.enemy_hps.len();
        for &(setting, ending) in self.endings[ended].iter().filter(|_| beaten < width) {
            self.first_losses[setting * width + beaten][ending as usize] += state.probability;
        }
    }
}

impl Transitions for PlanePass<'_> {
    fn graph(&mut self) -> &mut Graph {
        self.graph
    }

    fn choose(&mut self, choice: IndexRange, _: u32, _: WeightedState) -> Result<Line, Halt> {
        Ok(self.graph.lines[choice.start as usize])
    }

    fn advance(&mut self, line: &Line, turn: u32, mut state: WeightedState) -> Option<WeightedState> {
        state.dealt += line.dealt;
        if state.dealt >= *self.enemy_hps.last()? || self.has_too_many_healths() {
            return None;
        }
        let Some(block) = line.block else { return Some(state) };
        let AttackResult { health, ended: (start, end) } = self.attack(turn, state.health, block);
        if start < end {
            self.lose(start..end, state);
        }
        Some(WeightedState { health: health?, ..state })
    }

    fn run_out(&mut self, line: &Line, _: u32, state: WeightedState) {
        let beaten = self.beaten(state.dealt);
        let width = self.enemy_hps.len();
        let healths = if line.block.is_some() { &self.next_healths } else { &self.healths };
        for (setting, _) in healths[state.health as usize].iter().enumerate().filter(|&(_, &hp)| hp > 0) {
            self.first_losses[setting * width + beaten][Ending::OutOfActions as usize] += state.probability;
        }
    }
}
