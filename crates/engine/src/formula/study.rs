//! A formula over many seeds: each stock's median and spread, how the runs end, and what becomes of a head start.

use super::behaviour::Behaviour;
use super::truncation;
use super::twin::{Difference, Twin};
use super::{Ending, Formula, HeadStart, Run};
use crate::limits::SAFE_INTEGER;
use crate::stats::{Gain, Lead};

/// Operations in a study, and values that it keeps. Both hold it to a few frames.
const MOST_WORK: u64 = 20_000_000;
const MOST_VALUES: u64 = 1_000_000;
/// A lead is summed in millionths of the head start.
const LEAD_UNIT: f64 = 1e6;

#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    pub runs: Vec<Run>,
    pub courses: Vec<Course>,
    /// The last turn that at least half of the runs complete. Behaviours are judged up to it.
    pub judged_turns: usize,
}

/// One stock, turn by turn. A run that has ended keeps its last value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Course {
    pub median: Vec<i64>,
    /// A tenth of the runs lie below `low`, and a tenth above `high`.
    pub low: Vec<i64>,
    pub high: Vec<i64>,
    /// `None` if no run could start.
    pub behaviour: Option<Behaviour>,
    /// Where it would be with no fraction dropped, if truncation holds it still or hides that it compounds.
    pub untruncated: Option<i64>,
}

/// The same seeds played again with a head start, on the same luck and the same rounding.
#[derive(Clone, Debug, PartialEq)]
pub struct Chase {
    pub head_start: HeadStart,
    /// Each turn's mean gap, in per mille of the head start, over the seeds whose two runs both reach it.
    pub gaps: Vec<i64>,
    pub gain: Option<Gain>,
}

impl Formula {
    /// How many seeds a study has room for. Without chance, one stands for all.
    pub fn most_seeds_studied(&self) -> usize {
        let (program, turns) = (self.program(), u64::from(self.program().turns()) + 1);
        let by_work = MOST_WORK / (2 * turns * program.turn_cost());
        let by_memory = MOST_VALUES / (turns * program.stocks().len().max(1) as u64);
        if program.has_chance() { by_work.min(by_memory).max(1) as usize } else { 1 }
    }
}

impl Study {
    pub fn new(formula: &Formula, seeds: &[u32]) -> Study {
        let runs = formula.runs(seeds.iter().copied());
        let started: Vec<&Run> = runs.iter().filter(|run| run.has_started()).collect();
        let mut lengths: Vec<i64> = started.iter().map(|run| run.turn.into()).collect();
        let judged_turns = if lengths.is_empty() { 0 } else { deciles(&mut lengths)[1] as usize };
        let courses = (0..formula.program().stocks().len()).map(|stock| Course::of(&started, stock, judged_turns));
        let mut study = Study { courses: courses.collect(), runs, judged_turns };
        study.look_past_truncation(formula, seeds);
        study
    }

    /// Whole numbers can hide what a loop does, so a stock that rests or drifts is judged again without truncation.
    fn look_past_truncation(&mut self, formula: &Formula, seeds: &[u32]) {
        let is_in_doubt = |course: &Course| course.behaviour.is_some_and(truncation::may_hide);
        if !self.courses.iter().any(is_in_doubt) {
            return;
        }
        let has_lasted = |run: &Run| run.has_started() && run.turn as usize >= self.judged_turns;
        let lasting = seeds.iter().zip(&self.runs).filter(|(_, run)| has_lasted(run)).map(|(&seed, _)| seed);
        let outlines = truncation::outlines(formula, lasting, self.judged_turns);
        for (course, outlines) in self.courses.iter_mut().zip(outlines) {
            if let Some(behaviour) = &mut course.behaviour {
                (*behaviour, course.untruncated) = truncation::judge(*behaviour, &outlines);
            }
        }
    }

    pub fn count(&self, ends_so: impl Fn(Ending) -> bool) -> usize {
        self.runs.iter().filter(|run| ends_so(run.ending)).count()
    }

    /// A round head start that is no larger than the stock itself.
    pub fn fitting_head_start(&self, stock: usize) -> i64 {
        let Course { low, high, .. } = &self.courses[stock];
        let mut sizes: Vec<i64> = low.iter().zip(high).map(|(low, high)| low.abs().max(high.abs())).collect();
        let first = sizes.first().copied().unwrap_or(0);
        let size = if first > 0 || sizes.is_empty() { first } else { deciles(&mut sizes)[1] };
        10_i64.pow(size.max(1).ilog10())
    }

    /// `formula` and `seeds` are those of the study.
    pub fn chase(&self, formula: &Formula, seeds: &[u32], head_start: HeadStart) -> Chase {
        let mut twin = Twin::new(formula, Difference::HeadStart(head_start));
        let mut leads = Vec::with_capacity(seeds.len());
        // For each turn, the sum of its gaps and their number.
        let mut totals = Vec::<(f64, f64)>::new();
        let mut gaps = Vec::new();
        for (&seed, run) in seeds.iter().zip(&self.runs).filter(|(_, run)| run.has_started()) {
            gaps.clear();
            twin.start(seed);
            loop {
                gaps.push(twin.stock(head_start.stock).gap / head_start.amount as f64);
                if gaps.len() > run.turn as usize || twin.has_ended() || !twin.play_turn() {
                    break;
                }
            }
            totals.resize(totals.len().max(gaps.len()), (0.0, 0.0));
            for ((sum, count), gap) in totals.iter_mut().zip(&gaps) {
                *sum += gap;
                *count += 1.0;
            }
            let sum = |gaps: &[f64]| (LEAD_UNIT * gaps.iter().sum::<f64>()).round() as i128;
            leads.push(Lead { before: sum(&gaps[..gaps.len() - 1]), after: sum(&gaps[1..]) });
        }
        let share =
            |(sum, count): &(f64, f64)| ((1000.0 * sum / count).round() as i64).clamp(-SAFE_INTEGER, SAFE_INTEGER);
        let gain = match leads[..] {
            // With no chance in it, one run is every run.
            [only] if !formula.program().has_chance() => Gain::nearest(&[only, only]),
            _ => Gain::nearest(&leads),
        };
        Chase { head_start, gaps: totals.iter().map(share).collect(), gain }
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

impl Course {
    fn of(runs: &[&Run], stock: usize, judged_turns: usize) -> Course {
        let (mut course, mut values) = (Course::default(), Vec::with_capacity(runs.len()));
        for turn in 0..runs.iter().map(|run| run.turn as usize + 1).max().unwrap_or(0) {
            values.clear();
            values.extend(runs.iter().map(|run| run.stocks[stock][turn.min(run.turn as usize)]));
            let [low, median, high] = deciles(&mut values);
            course.low.push(low);
            course.median.push(median);
            course.high.push(high);
        }
        let overflowed = runs.iter().filter(|run| matches!(run.ending, Ending::Overflow { .. })).count();
        course.behaviour = (!runs.is_empty()).then(|| match course.judge(judged_turns, runs.len()) {
            // An overflow can come before a shape has had time to show.
            Behaviour::Brief { to } if 2 * overflowed > runs.len() && to.abs() / 1000 > course.median[0].abs() => {
                Behaviour::RunsAway { to, swinging: false }
            }
            behaviour => behaviour,
        });
        course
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
