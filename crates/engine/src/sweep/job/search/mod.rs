//! Sweeps that search: those over every shuffle, and those whose player solves the fight first.
//!
//! What one costs is known only afterwards. So its unit is not a seed but a task, which keeps what it has solved, can
//! pause, and can fail. Each starts from an empty memory, and so ends the same way on every machine.

mod advice;
mod exact;
mod formula;
mod odds;
mod seeded;

pub use advice::AdviceSweep;
pub use odds::OddsSweep;

use super::Sweep;
use crate::player::{Memory, Player, can_loop};
use crate::solve::Unsolvable;
use crate::sweep::cost::Cost;
use crate::sweep::gain_map::GainMapSweep;
use crate::sweep::grid::{GridSweep, Role};
use crate::sweep::seeds::Seeds;
use crate::system::{Fight, Observable, System};

/// What solving one game is taken to cost beforehand. The real cost is counted as it runs.
pub(super) const SOLVE_WORK: u64 = 4_000_000;

/// What one unit adds to its sweep's counters.
pub(super) type Found = Result<Vec<u64>, Unsolvable>;

fn thinks(system: &System) -> bool {
    system.fight().is_some_and(|fight| fight.player.solves())
}

impl GridSweep {
    /// How far each combination of the sides in these roles moves a cell.
    fn offsets(&self, roles: &[Role]) -> Vec<usize> {
        let sides = self.sides.iter().enumerate().filter(|(_, side)| roles.contains(&Role::of(side.dial)));
        sides.fold(vec![0], |offsets, (index, side)| {
            let steps = (0..side.values().len()).map(|step| step * self.stride(index));
            offsets.iter().flat_map(|offset| steps.clone().map(move |step| offset + step)).collect()
        })
    }

    /// The first cell of each line. A line's cells differ only in `enemyHp`, so one solution serves them all.
    fn line_starts(&self) -> Vec<usize> {
        self.offsets(&[Role::Groups, Role::Lines])
    }

    fn line(&self, start: usize) -> Vec<usize> {
        self.offsets(&[Role::Cells]).iter().map(|offset| start + offset).collect()
    }
}

impl Sweep {
    /// Its seeds, and every system that it runs but for the dials of a grid.
    fn parts(&self) -> (Option<&Seeds>, Vec<System>) {
        match self {
            Sweep::Grid(grid) | Sweep::Probe(grid) => (Some(&grid.seeds), grid.systems.clone()),
            Sweep::Points(sweep) => (Some(&sweep.seeds), sweep.points.clone()),
            Sweep::Profile(sweep) => (Some(&sweep.seeds), vec![sweep.fight.clone().into()]),
            Sweep::Versus(sweep) => (Some(&sweep.0[0].seeds), [&sweep.0[0].systems[..], &sweep.0[1].systems].concat()),
            Sweep::HeadStart(sweep) | Sweep::GainMap(GainMapSweep { centre: sweep, .. }) => {
                (Some(&sweep.seeds), vec![System::Campaign(sweep.campaign.clone())])
            }
            Sweep::Odds(sweep) => (Some(&Seeds::All), vec![sweep.0.clone().into()]),
            Sweep::Moves(sweep) => (None, vec![sweep.fight.clone().into()]),
            Sweep::Advice(sweep) => (None, vec![Fight { game: sweep.game.clone(), player: sweep.player() }.into()]),
        }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.parts().0 == Some(&Seeds::All)
    }

    pub(super) fn solves_formula(&self) -> bool {
        self.is_exact() && self.parts().1.iter().any(|system| system.as_formula().is_some())
    }

    pub(super) fn searches(&self) -> bool {
        self.is_exact() || self.parts().1.iter().any(thinks)
    }

    /// How many units it has if it searches, and how many games they solve.
    fn units_and_solves(&self) -> (usize, usize) {
        match self {
            Sweep::Advice(_) => (1, 1),
            _ if self.is_exact() => (exact::units(self), exact::units(self)),
            _ => seeded::units_and_solves(self),
        }
    }

    pub(super) fn solves(&self) -> u64 {
        if self.searches() { self.units_and_solves().1 as u64 } else { 0 }
    }

    /// Why it cannot be solved, where a few trial battles show that.
    pub(super) fn obstacle(&self) -> Option<Unsolvable> {
        if self.solves_formula() {
            return None;
        }
        let (seeds, systems) = self.parts();
        let is_exact = seeds.is_some_and(Seeds::is_all);
        let lacks_odds = systems.iter().filter(|_| is_exact).find_map(|system| exact::solvable(system).err());
        let solved = systems
            .first()
            .and_then(|system| system.fight())
            .filter(|fight| fight.player == Player::Optimal || (is_exact && fight.player.script().is_none()));
        lacks_odds.or_else(|| solved.filter(|fight| can_loop(&fight.game)).map(|_| Unsolvable::Loops))
    }

    /// `plain` gives the cost that it would have on its seeds if nothing had to be solved.
    pub(super) fn search_cost(&self, plain: impl FnOnce() -> Cost) -> Cost {
        let (units, solves) = self.units_and_solves();
        let runs = if self.is_exact() { 0 } else { plain().work() };
        let work = runs.saturating_add(SOLVE_WORK * solves as u64);
        Cost { units: units as u64, work_per_unit: work.div_ceil(units as u64), counters: self.counters() }
    }

    pub(super) async fn search(self, unit: usize, memory: Memory) -> Found {
        self.obstacle().map_or(Ok(()), Err)?;
        let mut counters = vec![0; self.counters()];
        memory.meter().expect_steps(1);
        match &self {
            Sweep::Advice(sweep) => sweep.search(&memory, &mut counters).await?,
            _ if self.is_exact() => exact::search(&self, unit, memory.meter(), &mut counters).await?,
            _ => seeded::search(&self, unit, &memory, &mut counters).await?,
        }
        Ok(counters)
    }
}

/// Where an observable stands among a system's.
fn column(system: &System, observable: Observable) -> usize {
    system.observables().iter().position(|&known| known == observable).unwrap_or(0)
}
