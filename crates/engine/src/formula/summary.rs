//! A formula over many seeds: each stock's median and spread, and how the runs end.

use super::behaviour::Behaviour;
use super::truncation;
use super::{Ending, Formula, Run};

/// Operations in a study, and values that it keeps. Both hold it to a fraction of a second.
const MOST_WORK: u64 = 20_000_000;
const MOST_VALUES: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub runs: Vec<Run>,
    pub trajectories: Vec<Trajectory>,
    /// The last turn that at least half of the runs complete. Behaviours are judged up to it.
    pub judged_turns: usize,
}

/// One stock, turn by turn. A run that has ended keeps its last value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trajectory {
    pub median: Vec<i64>,
    /// A tenth of the runs lie below `low`, and a tenth above `high`.
    pub low: Vec<i64>,
    pub high: Vec<i64>,
    /// `None` if no run could start.
    pub behaviour: Option<Behaviour>,
    /// Where it would be with no fraction dropped, if truncation holds it still or hides that it compounds.
    pub untruncated: Option<i64>,
}

impl Formula {
    /// How many seeds a study has room for. Without chance, one stands for all.
    pub fn most_seeds_summarised(&self) -> usize {
        let (program, turns) = (self.program(), u64::from(self.program().turns()) + 1);
        let by_work = MOST_WORK / (2 * turns * program.turn_cost());
        let by_memory = MOST_VALUES / (turns * program.stocks().len().max(1) as u64);
        if program.has_chance() { by_work.min(by_memory).max(1) as usize } else { 1 }
    }
}

impl Summary {
    pub fn new(formula: &Formula, seeds: &[u32]) -> Summary {
        let runs = formula.runs(seeds.iter().copied());
        let started: Vec<&Run> = runs.iter().filter(|run| run.has_started()).collect();
        let mut lengths: Vec<i64> = started.iter().map(|run| run.turn.into()).collect();
        let judged_turns = if lengths.is_empty() { 0 } else { deciles(&mut lengths)[1] as usize };
        let trajectories =
            (0..formula.program().stocks().len()).map(|stock| Trajectory::of(&started, stock, judged_turns));
        let mut study = Summary { trajectories: trajectories.collect(), runs, judged_turns };
        study.look_past_truncation(formula, seeds);
        study
    }

    /// Whole numbers can hide what a loop does, so a stock that rests or drifts is judged again without truncation.
    fn look_past_truncation(&mut self, formula: &Formula, seeds: &[u32]) {
        let is_in_doubt = |trajectory: &Trajectory| trajectory.behaviour.is_some_and(truncation::may_hide);
        if !self.trajectories.iter().any(is_in_doubt) {
            return;
        }
        let has_lasted = |run: &Run| run.has_started() && run.turn as usize >= self.judged_turns;
        let lasting: Vec<_> = seeds.iter().copied().zip(&self.runs).filter(|(_, run)| has_lasted(run)).collect();
        let outlines = truncation::outlines(formula, &lasting, self.judged_turns);
        for (trajectory, outlines) in self.trajectories.iter_mut().zip(outlines) {
            if let Some(behaviour) = &mut trajectory.behaviour {
                (*behaviour, trajectory.untruncated) = truncation::judge(*behaviour, &outlines);
            }
        }
    }

    pub fn count(&self, ends_so: impl Fn(Ending) -> bool) -> usize {
        self.runs.iter().filter(|run| ends_so(run.ending)).count()
    }

    /// A round head start that is no larger than the stock itself.
    pub fn fitting_head_start(&self, stock: usize) -> i64 {
        let Trajectory { low, high, .. } = &self.trajectories[stock];
        let mut sizes: Vec<i64> = low.iter().zip(high).map(|(low, high)| low.abs().max(high.abs())).collect();
        let first = sizes.first().copied().unwrap_or(0);
        let size = if first > 0 || sizes.is_empty() { first } else { deciles(&mut sizes)[1] };
        10_i64.pow(size.max(1).ilog10())
    }
}

/// The first, fifth and ninth, each a value that some run had.
fn deciles(values: &mut [i64]) -> [i64; 3] {
    let tenth = values.len() / 10;
    let (below, &mut median, above) = values.select_nth_unstable(values.len() / 2);
    let ranked =
        |side: &mut [i64], rank: usize| if rank < side.len() { *side.select_nth_unstable(rank).1 } else { median };
    let from_top = above.len().saturating_sub(tenth + 1);
    [ranked(below, tenth), median, ranked(above, from_top)]
}

impl Trajectory {
    fn of(runs: &[&Run], stock: usize, judged_turns: usize) -> Trajectory {
        let (mut trajectory, mut values) = (Trajectory::default(), Vec::with_capacity(runs.len()));
        for turn in 0..runs.iter().map(|run| run.turn as usize + 1).max().unwrap_or(0) {
            values.clear();
            values.extend(runs.iter().map(|run| run.stocks[stock][turn.min(run.turn as usize)]));
            let [low, median, high] = deciles(&mut values);
            trajectory.low.push(low);
            trajectory.median.push(median);
            trajectory.high.push(high);
        }
        let overflowed = runs.iter().filter(|run| matches!(run.ending, Ending::Overflow { .. })).count();
        trajectory.behaviour = (!runs.is_empty()).then(|| match trajectory.judge(judged_turns, runs.len()) {
            // An overflow can come before a shape has had time to show.
            Behaviour::Brief { to } if 2 * overflowed > runs.len() && to.abs() / 1000 > trajectory.median[0].abs() => {
                Behaviour::RunsAway { to, swinging: false }
            }
            behaviour => behaviour,
        });
        trajectory
    }

    fn judge(&self, turns: usize, runs: usize) -> Behaviour {
        let widest =
            |from: usize, to: usize| (from..=to).map(|turn| self.high[turn] - self.low[turn]).max().unwrap_or(0);
        // A median's standard error is near half the band over √runs. It wanders over about six of them.
        let band = widest(0, turns);
        let noise = (3 * band / runs.isqrt() as i64).max(band.signum());
        match Behaviour::of(&self.median[..=turns], noise) {
            Behaviour::Settles { .. } if 3 * widest(turns, turns) > 4 * widest(0, turns / 3) + 3 => {
                Behaviour::Spreads { low: self.low[turns], high: self.high[turns] }
            }
            Behaviour::Settles { at, .. } if band > 0 && widest(turns, turns) > 0 => {
                Behaviour::Settles { at, from: None }
            }
            other => other,
        }
    }
}
