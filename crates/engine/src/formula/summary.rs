//! A formula's runs on some seeds, their odds, and what each stock does.

use super::behaviour::Behaviour;
use super::odds::{Odds, Series, deciles};
use super::truncation;
use super::{Ending, Formula, Run};

/// Operations in a summary, and values that it keeps. Both hold it to a fraction of a second.
const MAX_WORK: u64 = 20_000_000;
const MAX_VALUES: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub runs: Vec<Run>,
    /// Those of the runs, unless exact ones were given.
    pub odds: Odds,
    /// By stock.
    pub trends: Vec<Trend>,
    /// The last turn that at least half of the runs complete. Behaviours are judged up to it.
    pub judged_turns: usize,
}

/// What a stock's median does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    /// `None` if no run could start.
    pub behaviour: Option<Behaviour>,
    /// Where it would be with no fraction dropped, if truncation holds it still or hides that it compounds.
    pub untruncated: Option<i64>,
}

impl Formula {
    /// How many seeds a summary has room for. Without chance, one stands for all.
    pub fn most_seeds_summarised(&self) -> usize {
        let program = self.program();
        let turns = u64::from(program.turns()) + 1;
        let by_work = MAX_WORK / (2 * turns * program.turn_cost());
        let by_memory = MAX_VALUES / (turns * program.stocks().len().max(1) as u64);
        if program.has_chance() { by_work.min(by_memory).max(1) as usize } else { 1 }
    }
}

impl Summary {
    /// There is at least one seed.
    pub fn new(formula: &Formula, seeds: &[u32], exact: Option<Odds>) -> Summary {
        let runs = formula.runs(seeds.iter().copied());
        let odds = exact.unwrap_or_else(|| Odds::of_runs(&runs));
        let judged_turns = odds.last_turn.median() as usize;
        let trend = |series| Trend { behaviour: behaviour(&odds, series, judged_turns), untruncated: None };
        let trends = odds.series.iter().map(trend).collect();
        let mut summary = Summary { runs, odds, trends, judged_turns };
        summary.look_past_truncation(formula, seeds);
        summary
    }

    /// Whole numbers can hide what a loop does, so a stock that rests or drifts is judged again without truncation.
    fn look_past_truncation(&mut self, formula: &Formula, seeds: &[u32]) {
        if !self.trends.iter().any(|trend| trend.behaviour.is_some_and(truncation::may_hide)) {
            return;
        }
        let has_lasted = |run: &Run| run.has_started() && run.turn as usize >= self.judged_turns;
        let lasting: Vec<_> = seeds.iter().copied().zip(&self.runs).filter(|(_, run)| has_lasted(run)).collect();
        let outlines = truncation::outlines(formula, &lasting, self.judged_turns);
        for (trend, outlines) in self.trends.iter_mut().zip(outlines) {
            if let Some(behaviour) = &mut trend.behaviour {
                (*behaviour, trend.untruncated) = truncation::judge(*behaviour, &outlines);
            }
        }
    }

    pub fn count(&self, ends_so: impl Fn(Ending) -> bool) -> usize {
        self.runs.iter().filter(|run| ends_so(run.ending)).count()
    }

    /// The largest power of ten that is no larger than the stock itself.
    pub(super) fn round_size(&self, stock: usize) -> i64 {
        let Series { low, high, .. } = &self.odds.series[stock];
        let mut sizes: Vec<i64> = low.iter().zip(high).map(|(low, high)| low.abs().max(high.abs())).collect();
        let first = sizes.first().copied().unwrap_or(0);
        let size = if first > 0 || sizes.is_empty() { first } else { deciles(&mut sizes)[1] };
        10_i64.pow(size.max(1).ilog10())
    }
}

fn behaviour(odds: &Odds, series: &Series, turns: usize) -> Option<Behaviour> {
    let &start = series.median.first()?;
    let mostly_overflows = odds.probability(|ending| matches!(ending, Ending::Overflow { .. })) > 0.5;
    Some(match judge(series, turns, odds.sample) {
        // An overflow can come before a shape has had time to show.
        Behaviour::Brief { to } if mostly_overflows && to.abs() / 1000 > start.abs() => {
            Behaviour::RunsAway { to, swinging: false }
        }
        behaviour => behaviour,
    })
}

fn judge(series: &Series, turns: usize, sample: Option<usize>) -> Behaviour {
    let widest =
        |from: usize, to: usize| (from..=to).map(|turn| series.high[turn] - series.low[turn]).max().unwrap_or(0);
    // A median's standard error is near half the band over √runs. It wanders over about six of them.
    let band = widest(0, turns);
    let noise = sample.map_or(0, |runs| 3 * band / runs.isqrt() as i64).max(band.signum());
    match Behaviour::of(&series.median[..=turns], noise) {
        Behaviour::Settles { .. } if 3 * widest(turns, turns) > 4 * widest(0, turns / 3) + 3 => {
            Behaviour::Spreads { low: series.low[turns], high: series.high[turns] }
        }
        Behaviour::Settles { at, .. } if band > 0 && widest(turns, turns) > 0 => Behaviour::Settles { at, from: None },
        other => other,
    }
}
