//! 7.2: the same loop, reading a state from some turns ago.

use super::feedback::{INJECTION, X0, kind, read_injection};
use ashlab_engine::recurrence::{self, Band, LongRun, Loop, STATE, TERM};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::spec::Spec;
use ashlab_schema::{Result, limits};
use serde::Serialize;

pub const DELAYS: Knob = Knob::ints("delay.delays", recurrence::DELAY, (1, 32)).slider(0, 10);
pub const GAINS: Knob = Knob::ints("delay.gains", TERM, (1, 8)).slider(-1200, 1300);
pub const HISTORY: Knob = Knob::ints("delay.history", STATE, (0, limits::HISTORY)).slider(0, 200);
pub const TURNS: Knob = Knob::int("delay.turns", recurrence::TURNS).slider(0, 80);
pub const THRESHOLD: Knob = Knob::int("delay.threshold", STATE).slider(0, 1000).or(200);
pub static KNOBS: &[&Knob] = &[&DELAYS, &GAINS, &HISTORY, &TURNS, &THRESHOLD, &INJECTION, &X0];

/// How far `settle` and `reachEventually` look.
const HORIZON: usize = limits::LOOP_TURNS as usize;

#[derive(Debug, Serialize)]
pub struct Report {
    pub injection: i64,
    pub turns: usize,
    pub threshold: i64,
    pub history: Vec<i64>,
    pub gains: Vec<i64>,
    pub delays: Vec<i64>,
    /// Every delay of the first gain, then of the next.
    pub series: Vec<Curve>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Curve {
    pub gain: i64,
    pub delay: usize,
    pub xs: Vec<i64>,
    pub x_end: i64,
    pub fixed_band: Band,
    /// From the first state to the band. `settle` waits for half of it.
    pub(crate) start_distance: Option<i64>,
    pub settle: Option<usize>,
    pub(crate) within_window: bool,
    pub reversals: usize,
    pub(crate) shape: &'static str,
    pub(crate) reach_turns: Option<usize>,
    pub reach_eventually: Option<usize>,
    pub kind: &'static str,
    /// Delay d is d+1 interleaved copies of the undelayed loop, each with its own fate.
    pub(crate) chains: Vec<LongRun>,
    pub long_run: Fate,
    pub overflow_at: Option<usize>,
}

/// The chains' fates, taken together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Fate {
    /// Every chain stays bounded, but not at one value.
    Periodic { low: i64, high: i64 },
    /// Some chain is unbounded, and another does something else.
    Split,
    #[serde(untagged)]
    Shared(LongRun),
}

fn fate(chains: &[LongRun]) -> Fate {
    if chains.iter().all(|chain| *chain == chains[0]) {
        return Fate::Shared(chains[0]);
    }
    let mut lowest = i64::MAX;
    let mut highest = i64::MIN;
    for chain in chains {
        let (low, high) = match *chain {
            LongRun::Fixed { at } => (at, at),
            LongRun::Cycle { low, high } => (low, high),
            _ => return Fate::Split,
        };
        lowest = lowest.min(low);
        highest = highest.max(high);
    }
    Fate::Periodic { low: lowest, high: highest }
}

fn reversals(xs: &[i64]) -> usize {
    let rising: Vec<bool> = xs.windows(2).filter(|pair| pair[0] != pair[1]).map(|pair| pair[1] > pair[0]).collect();
    rising.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

/// The turn from which the distance to the band stays within half of the first state's.
fn settle(xs: &[i64], band: Band) -> Option<usize> {
    let half = band.distance(xs[0])? / 2;
    let turn = xs.iter().rposition(|&x| band.distance(x) > Some(half)).map_or(0, |last| last + 1);
    (turn <= HORIZON).then_some(turn)
}

impl Report {
    /// `fates` holds the long run from each value of the history.
    fn curve(&self, rule: Loop, delay: usize, fates: &[LongRun]) -> Curve {
        // Two more rounds of every chain show a rebound that falls just past the horizon.
        let long = rule.run(&self.history, delay, HORIZON + 2 * (delay + 1));
        let xs = long.xs[..long.xs.len().min(self.turns + 1)].to_vec();
        let chains: Vec<LongRun> = (0..=delay).rev().map(|age| fates[(fates.len() - 1).saturating_sub(age)]).collect();
        let bounded = chains.iter().all(|chain| matches!(chain, LongRun::Fixed { .. } | LongRun::Cycle { .. }));
        let settle = settle(&long.xs, rule.fixed_band()).filter(|_| bounded && long.overflow_at.is_none());
        let reach_eventually = long.xs.iter().take(HORIZON + 1).position(|&x| x >= self.threshold);
        let reversals = reversals(&xs);
        Curve {
            gain: rule.gain,
            delay,
            x_end: xs[xs.len() - 1],
            start_distance: rule.fixed_band().distance(xs[0]),
            xs,
            fixed_band: rule.fixed_band(),
            settle,
            within_window: settle.is_some_and(|turn| turn <= self.turns),
            reversals,
            shape: if reversals == 0 { "monotone" } else { "oscillatory" },
            reach_turns: reach_eventually.filter(|&turn| turn <= self.turns),
            reach_eventually,
            kind: kind(rule.gain),
            long_run: fate(&chains),
            chains,
            overflow_at: long.overflow_at.filter(|&turn| turn <= self.turns),
        }
    }

    /// The curves of the gain at `index`.
    pub fn curves(&self, index: usize) -> &[Curve] {
        self.series.chunks(self.delays.len()).nth(index).unwrap_or_default()
    }
}

pub fn report<'a>(spec: &Spec, config: impl Into<JsonCursor<'a>>) -> Result<Report> {
    let config = config.into();
    let mut history = HISTORY.read_optional_ints(&config)?;
    if history.is_empty() {
        history.push(X0.read_int(&config)?);
    }
    let mut report = Report {
        injection: read_injection(spec, &config)?,
        turns: TURNS.read_int(&config)? as usize,
        threshold: THRESHOLD.read_int(&config)?,
        history,
        gains: GAINS.read_ints(&config)?,
        delays: DELAYS.read_ints(&config)?,
        series: Vec::new(),
    };
    let mut series = Vec::new();
    for &gain in &report.gains {
        let rule = Loop { gain, injection: report.injection };
        let fates: Vec<LongRun> = report.history.iter().map(|&start| rule.long_run(start)).collect();
        series.extend(report.delays.iter().map(|&delay| report.curve(rule, delay as usize, &fates)));
    }
    report.series = series;
    Ok(report)
}
