//! A grid whose cells share their battles.
//!
//! A *group* is the cells that play the same cards, and so share a trace. Within it, a *line* is the cells that differ
//! only in `enemyHp`. One replay finds the first cell of a line that is lost. The loss is counted only there, and
//! carried along the line when the tally is read.

use super::trace::{LineSetting, Role, Trace, Traceable};
use super::{GridSweep, Losses, SQUARES, Side};
use crate::battle::Param;
use crate::system::{Dial, Fight, Observable, Simulation};
use std::ops::Range;

pub(crate) struct SharedGrid<'a> {
    grid: &'a GridSweep,
    fights: Vec<Traceable<'a>>,
}

impl<'a> SharedGrid<'a> {
    /// `None` where a trace would be wrong, or would save nothing.
    pub(crate) fn new(grid: &'a GridSweep) -> Option<SharedGrid<'a>> {
        let fights = grid.systems.iter().map(Traceable::new).collect::<Option<_>>()?;
        let shared = SharedGrid { grid, fights };
        (grid.measure == Observable::Win && !grid.seeds.is_all() && shared.groups() < grid.cells()).then_some(shared)
    }

    fn sides(&self, role: Role) -> impl Iterator<Item = (usize, &'a Side)> {
        self.grid.sides.iter().enumerate().filter(move |(_, side)| Role::of(side.dial) == role)
    }

    fn count(&self, role: Role) -> usize {
        self.sides(role).map(|(_, side)| side.values().len()).product()
    }

    pub(crate) fn groups(&self) -> usize {
        self.count(Role::Groups)
    }

    /// Sets the dials of one role to their `index`-th combination, and returns its offset in cells.
    fn choose(&self, role: Role, mut index: usize, fight: &mut Fight) -> usize {
        let mut offset = 0;
        for (position, side) in self.sides(role) {
            let values = side.values();
            fight.set(side.dial, values[index % values.len()]);
            offset += index % values.len() * self.grid.stride(position);
            index /= values.len();
        }
        offset
    }

    /// The `enemyHp` values along a line, and how far apart its cells lie.
    fn line_shape(&self) -> (Vec<u32>, usize) {
        match self.sides(Role::Cells).next() {
            Some((at, side)) => (side.values().iter().map(|&hp| hp as u32).collect(), self.grid.stride(at)),
            None => (vec![self.fights[0].fight().game.params[Param::EnemyHp]], 1),
        }
    }

    /// Each player's battle in a group, at the setting under which it lasts longest; and the group's first cell.
    fn longest(&self, group: usize) -> (Vec<Fight>, usize) {
        let mut fights: Vec<Fight> = self.fights.iter().map(|one| one.fight().clone()).collect();
        let mut first_cell = 0;
        for fight in &mut fights {
            for side in &self.grid.sides {
                let shortens = matches!(side.dial, Dial::Param(Param::EnemyAttack) | Dial::EnemyGrowth);
                fight.set(side.dial, side.values()[if shortens { 0 } else { side.values().len() - 1 }]);
            }
            first_cell = self.choose(Role::Groups, group, fight);
        }
        (fights, first_cell)
    }

    pub(crate) fn work(&self, group: usize, trials: u32) -> u64 {
        let lines = self.count(Role::Lines) as u64;
        let players = self.fights.len() as u64;
        let work = |fight: &Fight| {
            let measure = fight.table().measure(trials);
            measure.work + lines * (measure.turns + players / 2)
        };
        self.longest(group).0.iter().map(work).sum()
    }

    pub(crate) fn run(&self, group: usize, positions: Range<usize>, losses: &mut [Losses]) {
        let (longest, first_cell) = self.longest(group);
        let (enemy_hps, stride) = self.line_shape();
        let mut setting = longest[0].clone();
        let lines: Vec<LineSetting> = (0..self.count(Role::Lines))
            .map(|line| {
                let first_cell = first_cell + self.choose(Role::Lines, line, &mut setting);
                LineSetting::new(&setting.game, first_cell)
            })
            .collect();
        let mut traces: Vec<Trace> =
            self.fights.iter().zip(&longest).map(|(proof, fight)| proof.trace(fight)).collect();
        // For each line and player, the first cell that is lost.
        let mut first_losses = vec![0; lines.len() * traces.len()];
        for seeds in self.grid.seeds.blocks(positions) {
            tally_block(&mut traces, &seeds, &lines, (&enemy_hps, stride), &mut first_losses, losses);
        }
    }

    /// Prefix sums along each line: a loss in one cell is also a loss in every later one.
    pub(crate) fn carry_along_lines(&self, losses: &mut [Losses]) {
        let (enemy_hps, stride) = self.line_shape();
        for cell in (0..losses.len()).filter(|cell| cell / stride % enemy_hps.len() > 0) {
            let before = losses[cell - stride];
            losses[cell].iter_mut().zip(before).for_each(|(count, earlier)| *count += earlier);
        }
    }
}

/// Not inlined, because browsers switch to optimised wasm only between calls.
#[inline(never)]
fn tally_block(
    traces: &mut [Trace],
    seeds: &[u32],
    lines: &[LineSetting],
    (enemy_hps, stride): (&[u32], usize),
    first_losses: &mut [usize],
    losses: &mut [Losses],
) {
    let players = traces.len();
    for &seed in seeds {
        for (player, trace) in traces.iter_mut().enumerate() {
            trace.record(seed);
            // Neighbouring lines usually deal the same damage, so the last search is reused.
            let mut last_reach = u32::MAX;
            let mut beaten = 0;
            for (line, first_losses) in lines.iter().zip(first_losses.chunks_exact_mut(players)) {
                let (reach, ending) = trace.replay(line);
                if reach != last_reach {
                    last_reach = reach;
                    beaten = enemy_hps.partition_point(|&hp| hp <= reach);
                }
                if beaten < enemy_hps.len() {
                    losses[line.first_cell + beaten * stride][ending as usize] += 1;
                }
                first_losses[player] = beaten;
            }
        }
        if players > 1 {
            for (line, first_losses) in lines.iter().zip(first_losses.chunks_exact_mut(players)) {
                first_losses.sort_unstable();
                // n² is the sum of the first n odd numbers, so the prefix sums give the squares.
                for (earlier, &cell) in first_losses.iter().enumerate().filter(|&(_, &cell)| cell < enemy_hps.len()) {
                    losses[line.first_cell + cell * stride][SQUARES] += 2 * earlier as u64 + 1;
                }
            }
        }
    }
}
