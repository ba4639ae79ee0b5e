//! What a formula does: how its runs turn out, the gain of one stock, and its observables against one knob.
#![expect(clippy::float_arithmetic, reason = "probabilities and means are real")]

mod curve;
mod report;
pub mod run;

pub use curve::{Curve, Level};

use crate::follow_up::Later;
use crate::plan::Plan;
use ashlab_engine::chance::Seed;
use ashlab_engine::formula::{Ending, Formula, HeadStart, LeadHistory, Odds, Summary};
use ashlab_engine::stats::{self, Interval};
use ashlab_engine::sweep::{Job, OddsSweep, Sweep};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::{ANY_INTEGER, Knob, Shape};
use ashlab_schema::{Error, Result, limits, seeds};

/// A number of seeds, which count up from the spec's, or `all`. With 0 the odds are exact if that is quick.
pub const RUNS: Knob = Knob { shape: Shape::SeedCount, ..Knob::int("runs", (0, 10_000)).slider(0, 1000).or(0) };
/// The stock whose gain is measured, and whose last values are drawn. The first, if this names none.
pub const STOCK: Knob = Knob::new("stock", Shape::Name);
/// 0 picks a round amount near the stock's own size.
pub const HEAD_START: Knob = Knob::int("headStart", (0, limits::SAFE_INTEGER)).slider(0, 1000).or(0);
/// The knob that the curve runs along. The first that the text reads, if this names none.
pub const AGAINST: Knob = Knob::new("against", Shape::Name);
/// The report gives the odds of ending on at least this much, and on at most this much.
pub const THRESHOLD: Knob = Knob::int("threshold", ANY_INTEGER).slider(0, 100).or(0);
pub static KNOBS: &[&Knob] = &[&RUNS, &STOCK, &HEAD_START, &AGAINST, &THRESHOLD];

/// The seeds that are run where [`RUNS`] gives no number. Even exact odds need some, for the gain.
const DEFAULT_RUNS: usize = 200;
/// The seeds that stand in for every outcome, where that was asked for and refused.
const FALLBACK_RUNS: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum Runs {
    Automatic,
    Seeds(usize),
    All,
}

/// A config, read.
struct Request {
    formula: Formula,
    seed: Seed,
    runs: Runs,
    stock: usize,
    missing_stock: Option<String>,
    head_start: i64,
    against: Option<usize>,
    threshold: i64,
}

pub struct Analysis {
    pub formula: Formula,
    pub seeds: Vec<Seed>,
    /// More than there are seeds, if the formula is too long for so many.
    pub runs_asked: usize,
    /// A name in the config that no stock has. The text may be halfway through an edit, so it is no error.
    pub missing_stock: Option<String>,
    /// Why the odds are sampled, although every outcome was asked for.
    pub refusal: Option<Error>,
    /// Whether the odds are sampled only because exact ones would not have been quick.
    pub could_solve: bool,
    pub summary: Summary,
    pub lead: LeadHistory,
    /// The position of the curve's knob, if the text reads any.
    pub against: Option<usize>,
    pub curve: Later<Curve>,
    pub threshold: i64,
    runs: Runs,
}

pub fn analyse(formula: &Formula, seed: Seed, config: &JsonCursor) -> Result<Plan<Analysis>> {
    let request = Request::read(formula, seed, config)?;
    if !formula.program().has_chance() || matches!(request.runs, Runs::Seeds(_)) {
        return Ok(Plan::ready(request.answer(None, None)));
    }
    let quick = Odds::exact_if_quick(formula);
    if quick.is_some() || request.runs == Runs::Automatic {
        return Ok(Plan::ready(request.answer(quick, None)));
    }
    let sweep = OddsSweep(formula.clone());
    let job = Job::from_iter([Sweep::Odds(sweep.clone())]);
    let solved = Plan::attempt(Ok(Plan::new(job, None, move |counters| sweep.read(counters[0]))));
    Ok(solved.map(|solved| match solved {
        Ok(odds) => request.answer(odds, None),
        Err(refusal) => request.answer(None, Some(refusal)),
    }))
}

/// Rounded down, as every win rate is. One of exactly 300 may have been summed to a hair less.
fn permille(probability: f64) -> i64 {
    (1000.0 * probability + 1e-9) as i64
}

impl Request {
    fn read(formula: &Formula, seed: Seed, config: &JsonCursor) -> Result<Request> {
        let program = formula.program();
        let runs = match config.find(RUNS.path)? {
            Some(runs) if *runs.value == seeds::ALL => Runs::All,
            _ => match RUNS.read_int(config)? {
                0 => Runs::Automatic,
                count => Runs::Seeds(count as usize),
            },
        };
        let stock_name = config.find(STOCK.path)?.map(|name| name.text()).transpose()?;
        let stock = program.stocks().iter().position(|stock| Some(stock.name.as_str()) == stock_name);
        let knob_name = config.find(AGAINST.path)?.map(|name| name.text()).transpose()?;
        let knob = program.knobs().iter().position(|knob| Some(knob.name.as_str()) == knob_name);
        Ok(Request {
            formula: formula.clone(),
            seed,
            runs,
            stock: stock.unwrap_or(0),
            missing_stock: stock_name.filter(|_| stock.is_none()).map(str::to_owned),
            head_start: HEAD_START.read_int(config)?,
            against: knob.or_else(|| program.knobs().iter().position(|knob| knob.is_read)),
            threshold: THRESHOLD.read_int(config)?,
        })
    }

    fn answer(self, exact: Option<Odds>, refusal: Option<Error>) -> Analysis {
        let Request { formula, seed, runs, stock, missing_stock, head_start, against, threshold } = self;
        let most_runs = formula.most_seeds_summarised();
        let runs_asked = match runs {
            _ if !formula.program().has_chance() => 1,
            Runs::Seeds(count) => count,
            _ if refusal.is_some() => FALLBACK_RUNS.min(most_runs),
            _ if exact.is_some() => DEFAULT_RUNS.min(most_runs),
            _ => DEFAULT_RUNS,
        };
        let seeds: Vec<Seed> = (0..runs_asked.min(most_runs) as u32).map(|run| seed.wrapping_add(run)).collect();
        let could_solve = runs == Runs::Automatic && exact.is_none() && formula.program().has_chance();
        let summary = Summary::new(&formula, &seeds, exact);
        let lead = match head_start {
            0 => summary.follow_fitting_lead(&formula, &seeds, stock),
            amount => summary.follow_lead(&formula, &seeds, HeadStart { stock, amount }),
        };
        let curve = Later::default();
        Analysis {
            formula,
            seeds,
            runs_asked,
            missing_stock,
            refusal,
            could_solve,
            summary,
            lead,
            against,
            curve,
            runs,
            threshold,
        }
    }
}

impl Analysis {
    pub fn odds(&self) -> &Odds {
        &self.summary.odds
    }

    /// Without chance, one run is every outcome.
    pub fn is_exact(&self) -> bool {
        self.odds().sample.is_none() || !self.formula.program().has_chance()
    }

    pub fn win_probability(&self) -> f64 {
        self.odds().probability(|ending| ending == Ending::Won)
    }

    /// The win rate in per mille, rounded down, and its interval.
    pub(crate) fn wins(&self) -> (i64, Interval) {
        let rate = permille(self.win_probability());
        if self.is_exact() {
            return (rate, (rate, rate));
        }
        (rate, stats::wilson(self.summary.count(|ending| ending == Ending::Won) as u64, self.seeds.len() as u64))
    }

    /// Whether the lead becomes a lag of a twentieth of the head start or more. A mean growth hides such swings.
    pub fn lead_flips(&self) -> bool {
        let judged = self.lead.gaps.iter().take(self.summary.judged_turns + 1);
        judged.copied().min().is_some_and(|gap| gap <= -50)
    }

    /// The curve takes a solve or a sample for each of its points, so it follows the rest.
    pub fn follow_up(&self) -> Option<Plan<()>> {
        let knob = self.against?;
        self.curve.fill(|| curve::plan(self, knob))
    }
}
