//! Sums of the observables at a few settings, and paired per-seed differences between the settings.

use super::cost::{Cost, mean_work};
use super::grid::GridSweep;
use super::plane::Endings;
use super::seeds::Seeds;
use crate::stats::{Estimate, Interval, Moments, Sum};
use crate::system::{Observable, Runs, System};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Up to four points, each with a weight of 1 or −1. `[(1, 1), (0, -1)]` is the second point minus the first.
pub(crate) type Contrast = Vec<(usize, i64)>;

/// There is at least one point, and they all have the same observables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PointSweep {
    pub points: Vec<System>,
    pub contrasts: Vec<Contrast>,
    pub seeds: Seeds,
}

/// Sums over every seed at one setting.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Observation {
    pub endings: Endings,
    sums: Vec<(Observable, i128)>,
    /// How many runs were affected by a limit, such as the cap on a turn's plays.
    pub capped: u64,
    /// Whether it is over every shuffle.
    pub exact: bool,
}

impl Observation {
    /// The interval of the win rate. It has zero width if the rate is exact.
    pub fn interval(&self) -> Interval {
        let rate = self.endings.win_permille();
        if self.exact { (rate, rate) } else { self.endings.interval() }
    }

    /// Zero for an observable that the system does not have.
    pub fn sum(&self, observable: Observable) -> i128 {
        self.sums.iter().find(|&&(known, _)| known == observable).map_or(0, |&(_, sum)| sum)
    }
}

/// A point's counters are its endings, its capped runs, and a sum for each observable.
const CAPPED: usize = Endings::COUNTERS;
const SUMS: usize = CAPPED + 1;
/// Exact sums are scaled up by this, so that rounding is not mistaken for a difference between points.
const EXACT_PARTS: i128 = 1024;

fn point_counters(observables: usize) -> usize {
    SUMS + observables * Sum::COUNTERS
}

/// A point sweep's tally, ready to be read.
pub struct Observed<'a> {
    observables: Vec<Observable>,
    sweep: &'a PointSweep,
    points: &'a [u64],
    /// For each contrast, one for each observable.
    contrasts: &'a [[u64; Moments::COUNTERS]],
}

impl Observed<'_> {
    fn counters(&self, point: usize) -> &[u64] {
        &self.points[point * point_counters(self.observables.len())..]
    }

    fn sum(&self, point: usize, column: usize) -> i128 {
        Sum::read(&self.counters(point)[SUMS..].as_chunks().0[column]).0
    }

    fn rounded(&self, sum: i128) -> i128 {
        if self.sweep.seeds.is_all() { (sum + sum.signum() * EXACT_PARTS / 2) / EXACT_PARTS } else { sum }
    }

    pub fn at(&self, point: usize) -> Observation {
        let counters = self.counters(point);
        let exact = self.sweep.seeds.is_all();
        let sums = self.observables.iter().copied().zip((0..).map(|column| self.rounded(self.sum(point, column))));
        Observation { endings: Endings::read(counters), sums: sums.collect(), capped: counters[CAPPED], exact }
    }

    pub fn contrast(&self, index: usize, observable: Observable) -> Estimate {
        let column = self.observables.iter().position(|&known| known == observable);
        let seeds = &self.sweep.seeds;
        match column {
            Some(column) if seeds.is_all() => {
                let term = |&(point, weight): &(usize, i64)| i128::from(weight) * self.sum(point, column);
                Estimate::exact(self.rounded(self.sweep.contrasts[index].iter().map(term).sum()), seeds.count() as u64)
            }
            Some(column) => {
                Moments::read(&self.contrasts[index * self.observables.len() + column]).estimate(seeds.count() as u64)
            }
            None => Moments::default().estimate(seeds.count() as u64),
        }
    }
}

impl PointSweep {
    /// A sweep of one point, to which others can be added.
    pub fn of(system: System, seeds: Seeds) -> PointSweep {
        PointSweep { points: vec![system], contrasts: Vec::new(), seeds }
    }

    /// The first point, as a grid of one cell.
    pub fn subject(&self) -> GridSweep {
        GridSweep::new(vec![self.points[0].clone()], Vec::new(), self.seeds.clone())
    }

    /// Returns the point's index. An equal point is reused, so it is not run twice.
    pub fn add(&mut self, system: System) -> usize {
        self.points.iter().position(|known| *known == system).unwrap_or_else(|| {
            self.points.push(system);
            self.points.len() - 1
        })
    }

    /// Adds a contrast, and returns its index.
    pub fn compare(&mut self, contrast: &[(usize, i64)]) -> usize {
        self.contrasts.push(contrast.to_vec());
        self.contrasts.len() - 1
    }

    pub fn read<'a>(&'a self, counters: &'a [u64]) -> Observed<'a> {
        let observables = self.points[0].observables();
        let (points, contrasts) = counters.split_at(self.points.len() * point_counters(observables.len()));
        Observed { observables, sweep: self, points, contrasts: contrasts.as_chunks().0 }
    }

    /// A unit is one seed at every point, so a chunk holds whole pairs.
    pub(super) fn cost(&self) -> Cost {
        let points = self.points.len();
        let width = self.points[0].observables().len();
        let runs = points as u64 * mean_work(points, |point, trials| self.points[point].work(trials));
        Cost {
            units: self.seeds.count() as u64,
            work_per_unit: runs + (width * self.contrasts.len()) as u64,
            counters: self.counters(),
        }
    }

    pub(super) fn counters(&self) -> usize {
        let width = self.points[0].observables().len();
        self.points.len() * point_counters(width) + self.contrasts.len() * width * Moments::COUNTERS
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64]) {
        let mut results: Vec<Runs> = self.points.iter().map(|_| Runs::default()).collect();
        for seeds in self.seeds.blocks(units.start as usize..units.end as usize) {
            for (system, runs) in self.points.iter().zip(&mut results) {
                runs.clear();
                system.run(&seeds, runs);
            }
            self.tally(&results, counters);
        }
    }

    /// `results` holds each point's runs on the same seeds.
    pub(super) fn tally(&self, results: &[Runs], counters: &mut [u64]) {
        let width = self.points[0].observables().len();
        let (totals, contrasts) = counters.split_at_mut(self.points.len() * point_counters(width));
        results
            .iter()
            .zip(totals.chunks_mut(point_counters(width)))
            .for_each(|(runs, totals)| tally_point(runs, totals));
        for (contrast, moments) in self.contrasts.iter().zip(contrasts.as_chunks_mut().0.chunks_mut(width)) {
            tally_contrast(contrast, results, moments);
        }
    }

    /// Stores one point's exact result. `sums(scale)` returns its observables' sums, multiplied by `scale`.
    pub(super) fn record_exact<S: IntoIterator<Item: Into<i128>>>(
        &self,
        point: usize,
        endings: impl Iterator<Item = u64>,
        sums: impl FnOnce(u64) -> S,
        counters: &mut [u64],
    ) {
        let size = point_counters(self.points[0].observables().len());
        let own = &mut counters[point * size..][..size];
        own.iter_mut().zip(endings).for_each(|(counter, games)| *counter = games);
        for (sum, limbs) in sums(EXACT_PARTS as u64).into_iter().zip(own[SUMS..].as_chunks_mut().0) {
            Sum(sum.into()).tally(limbs);
        }
    }
}

fn tally_point(runs: &Runs, counters: &mut [u64]) {
    // 128-bit sums are slow in wasm, and this many observables cannot overflow 64 bits.
    const RUNS_PER_SUM: usize = (i64::MAX / crate::limits::OBSERVED) as usize;
    runs.endings.iter().for_each(|&ending| counters[ending as usize] += 1);
    counters[CAPPED] += runs.capped;
    let sums = counters[SUMS..].as_chunks_mut().0;
    let width = sums.len();
    for (column, limbs) in sums.iter_mut().enumerate() {
        let sum = |block: &[i64]| block.chunks_exact(width).map(|values| values[column]).sum::<i64>();
        Sum(runs.values.chunks(RUNS_PER_SUM * width).map(sum).map(i128::from).sum()).tally(limbs);
    }
}

/// `moments` has an entry for each observable.
fn tally_contrast(contrast: &Contrast, results: &[Runs], moments: &mut [[u64; Moments::COUNTERS]]) {
    for (at, column) in (0..results[0].values.len()).zip((0..moments.len()).cycle()) {
        let difference = contrast.iter().map(|&(point, weight)| weight * results[point].values[at]).sum();
        Moments::tally(difference, &mut moments[column]);
    }
}
