//! How a formula's runs turn out, over some seeds or over every outcome.

use super::{Ending, Run};
use crate::stats;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A distribution of more values than this groups its neighbours.
pub(crate) const MAX_BINS: usize = 2_000;
/// The first, fifth and ninth decile are the least values whose cumulative probabilities pass these. The nudges
/// settle a tie, whatever the rounding error, as a sorted sample does.
pub(super) const DECILES: [f64; 3] = [0.1 + 1e-12, 0.5 + 1e-12, 0.9 - 1e-12];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// How many runs it rests on. `None` if it is exact.
    pub sample: Option<usize>,
    /// Those that can happen, in the order of [`Ending`].
    pub endings: Vec<EndingOdds>,
    /// The last turn that a run completes.
    pub last_turn: Distribution,
    /// By turn, the probability of winning on it.
    pub wins_by_turn: Vec<f64>,
    /// By stock, over the runs that could start.
    pub series: Vec<Series>,
    pub last_values: Vec<Distribution>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EndingOdds {
    pub ending: Ending,
    pub probability: f64,
    /// The fewest turns that a run completes before it ends so.
    pub earliest_turn: u32,
}

/// One stock, turn by turn. A run that has ended keeps its last value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub median: Vec<i64>,
    /// A tenth of the runs lie below `low`, and a tenth above `high`.
    pub low: Vec<i64>,
    pub high: Vec<i64>,
    pub mean: Vec<f64>,
    /// Half the width of the mean's 95% interval.
    pub margin: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    /// In rising order. It is empty if no run could start.
    pub bins: Vec<Bin>,
    pub mean: f64,
    /// Half the width of the mean's 95% interval.
    pub margin: f64,
    /// The first, the fifth and the ninth.
    pub deciles: [i64; 3],
}

/// One value, or in a large distribution a few neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    pub low: i64,
    pub high: i64,
    pub probability: f64,
}

/// Gathers how runs end, and when.
#[derive(Default)]
pub(super) struct Endings {
    kinds: BTreeMap<Ending, EndingOdds>,
    /// By turn, the weight of all the runs that end on it, and of those that win.
    turns: Vec<(f64, f64)>,
}

impl Endings {
    pub(crate) fn add(&mut self, turn: u32, ending: Ending, weight: f64) {
        let kind = self.kinds.entry(ending).or_insert(EndingOdds { ending, probability: 0.0, earliest_turn: turn });
        kind.probability += weight;
        kind.earliest_turn = kind.earliest_turn.min(turn);
        self.turns.resize(self.turns.len().max(turn as usize + 1), (0.0, 0.0));
        let (ended, won) = &mut self.turns[turn as usize];
        *ended += weight;
        if ending == Ending::Won {
            *won += weight;
        }
    }
}

impl Odds {
    pub(super) fn new(
        sample: Option<usize>,
        endings: Endings,
        stocks: impl Iterator<Item = (Series, Distribution)>,
    ) -> Odds {
        let Endings { kinds, turns } = endings;
        let total: f64 = kinds.values().map(|kind| kind.probability).sum();
        let (mut series, last_values): (Vec<Series>, _) = stocks.unzip();
        // A turn that stops every run on a fault is completed by none.
        series.iter_mut().for_each(|series| series.truncate(turns.len()));
        let last_turns = (0..).zip(turns.iter().map(|&(ended, _)| ended)).filter(|&(_, ended)| ended > 0.0);
        Odds {
            sample,
            endings: kinds
                .into_values()
                .map(|kind| EndingOdds { probability: kind.probability / total, ..kind })
                .collect(),
            last_turn: Distribution::with_bins(last_turns.collect(), sample, usize::MAX),
            wins_by_turn: turns.iter().map(|&(_, won)| won / total).collect(),
            series,
            last_values,
        }
    }

    /// There is at least one run.
    pub fn of_runs(runs: &[Run]) -> Odds {
        let mut endings = Endings::default();
        runs.iter().for_each(|run| endings.add(run.turn, run.ending, 1.0));
        let started: Vec<&Run> = runs.iter().filter(|run| run.has_started()).collect();
        let stocks = (0..runs[0].stocks.len()).map(|stock| sample_stock(&started, stock));
        Odds::new(Some(runs.len()), endings, stocks)
    }

    pub fn probability(&self, ends_so: impl Fn(Ending) -> bool) -> f64 {
        self.endings.iter().filter(|kind| ends_so(kind.ending)).fold(0.0, |sum, kind| sum + kind.probability)
    }
}

fn sample_stock(runs: &[&Run], stock: usize) -> (Series, Distribution) {
    let mut series = Series::default();
    let mut values = Vec::with_capacity(runs.len());
    for turn in 0..runs.iter().map(|run| run.turn as usize + 1).max().unwrap_or(0) {
        values.clear();
        values.extend(runs.iter().map(|run| run.stocks[stock][turn.min(run.turn as usize)]));
        let (mean, margin) = mean_and_margin(values.iter().map(|&value| (value, 1.0)), Some(runs.len()));
        series.push(deciles(&mut values), mean, margin);
    }
    values.sort_unstable();
    let counts = values.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as f64));
    (series, Distribution::new(counts.collect(), Some(runs.len())))
}

/// The first, fifth and ninth, each a value that some run had.
pub(super) fn deciles(values: &mut [i64]) -> [i64; 3] {
    let tenth = values.len() / 10;
    let (below, &mut median, above) = values.select_nth_unstable(values.len() / 2);
    let ranked =
        |side: &mut [i64], rank: usize| if rank < side.len() { *side.select_nth_unstable(rank).1 } else { median };
    let from_top = above.len().saturating_sub(tenth + 1);
    [ranked(below, tenth), median, ranked(above, from_top)]
}

/// Of some weighted values, of which there is at least one. In a sample, the weights are counts.
fn mean_and_margin(values: impl Iterator<Item = (i64, f64)> + Clone, sample: Option<usize>) -> (f64, f64) {
    let base = values.clone().next().map_or(0, |(value, _)| value);
    let offsets = values.map(|(value, weight)| ((value - base) as f64, weight));
    let (sum, total) =
        offsets.clone().fold((0.0, 0.0), |(sum, total), (offset, weight)| (sum + weight * offset, total + weight));
    let mean = sum / total;
    let margin = sample.filter(|&runs| runs > 1).map_or(0.0, |runs| {
        let squares: f64 = offsets.map(|(offset, count)| count * (offset - mean) * (offset - mean)).sum();
        stats::student_t(runs as u64 - 1) as f64 / 1000.0 * (squares / (total - 1.0) / total).sqrt()
    });
    (base as f64 + mean, margin)
}

impl Series {
    pub(super) fn push(&mut self, [low, median, high]: [i64; 3], mean: f64, margin: f64) {
        self.low.push(low);
        self.median.push(median);
        self.high.push(high);
        self.mean.push(mean);
        self.margin.push(margin);
    }

    fn truncate(&mut self, length: usize) {
        self.low.truncate(length);
        self.median.truncate(length);
        self.high.truncate(length);
        self.mean.truncate(length);
        self.margin.truncate(length);
    }
}

impl Distribution {
    /// `weights` has each value once, in rising order.
    pub(super) fn new(weights: Vec<(i64, f64)>, sample: Option<usize>) -> Distribution {
        Distribution::with_bins(weights, sample, MAX_BINS)
    }

    fn with_bins(weights: Vec<(i64, f64)>, sample: Option<usize>, most_bins: usize) -> Distribution {
        let Some(&(highest, _)) = weights.last() else { return Distribution::default() };
        let weigh = |values: &[(i64, f64)]| values.iter().map(|&(_, weight)| weight).sum::<f64>();
        let total = weigh(&weights);
        let decile = |share: f64| {
            let mut at_most = 0.0;
            let passes = |&&(_, weight): &&(i64, f64)| {
                at_most += weight;
                at_most > share * total
            };
            weights.iter().find(passes).map_or(highest, |&(value, _)| value)
        };
        let bin = |values: &[(i64, f64)]| Bin {
            low: values[0].0,
            high: values[values.len() - 1].0,
            probability: weigh(values) / total,
        };
        let (mean, margin) = mean_and_margin(weights.iter().copied(), sample);
        let bins = weights.chunks(weights.len().div_ceil(most_bins)).map(bin).collect();
        Distribution { bins, mean, margin, deciles: DECILES.map(decile) }
    }

    pub fn median(&self) -> i64 {
        self.deciles[1]
    }

    /// The probability of a value from `low` to `high`. `None` if either cuts through a bin.
    pub fn between(&self, low: i64, high: i64) -> Option<f64> {
        let mut touched = self.bins.iter().filter(|bin| bin.high >= low && bin.low <= high);
        touched.try_fold(0.0, |sum, bin| (low <= bin.low && bin.high <= high).then_some(sum + bin.probability))
    }

    /// For each bin, the probability of its highest value or less.
    pub fn at_most(&self) -> Vec<f64> {
        running_totals(self.bins.iter())
    }

    /// For each bin, the probability of its lowest value or more. Summing from the top keeps a thin tail accurate.
    pub fn at_least(&self) -> Vec<f64> {
        running_totals(self.bins.iter().rev()).into_iter().rev().collect()
    }
}

/// The last is exactly 1.
fn running_totals<'a>(bins: impl Iterator<Item = &'a Bin> + Clone) -> Vec<f64> {
    let total: f64 = bins.clone().map(|bin| bin.probability).sum();
    let running = bins.scan(0.0, |sum, bin| {
        *sum += bin.probability;
        Some(*sum / total)
    });
    running.collect()
}
