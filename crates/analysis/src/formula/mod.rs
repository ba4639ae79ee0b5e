//! What a formula does: its stocks over many seeds, and the gain of one of them.

pub mod run;

use ashlab_engine::chance::Seed;
use ashlab_engine::formula::{Behaviour, Ending, Formula, HeadStart, LeadHistory, Summary, Trajectory};
use ashlab_engine::stats::{self, Interval, Regime};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::{Result, limits};
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;

/// Seeds count up from the spec's. A formula with no chance in it needs only one.
pub const RUNS: Knob = Knob::int("runs", (1, 10_000)).slider(1, 1000).or(200);
/// The stock whose gain is measured. The first, if this names none.
pub const STOCK: Knob = Knob::new("stock", Shape::Name);
/// 0 picks a round amount near the stock's own size.
pub const HEAD_START: Knob = Knob::int("headStart", (0, limits::SAFE_INTEGER)).slider(0, 1000).or(0);
pub static KNOBS: &[&Knob] = &[&RUNS, &STOCK, &HEAD_START];

pub struct Studied {
    pub formula: Formula,
    pub seeds: Vec<Seed>,
    /// More than there are seeds, if the formula is too long for so many.
    pub runs_asked: usize,
    /// A name in the config that no stock has. The text may be halfway through an edit, so it is no error.
    pub missing_stock: Option<String>,
    pub study: Summary,
    pub lead: LeadHistory,
}

/// The run of the first seed, as `run_formula` gives it, and then what all the seeds show.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report<'a> {
    #[serde(flatten)]
    first: run::Report,
    runs: usize,
    medians: BTreeMap<&'a str, &'a [i64]>,
    lows: BTreeMap<&'a str, &'a [i64]>,
    highs: BTreeMap<&'a str, &'a [i64]>,
    behaviours: BTreeMap<&'a str, Option<Behaviour>>,
    untruncated: BTreeMap<&'a str, Option<i64>>,
    win_permille: i64,
    win_interval: Interval,
    stock: &'a str,
    head_start: i64,
    gaps_permille: &'a [i64],
    gain_permille: Option<i64>,
    gain_interval: Option<Interval>,
    regime: Option<Regime>,
}

pub fn study(formula: &Formula, seed: Seed, config: &Value) -> Result<Studied> {
    let (config, program) = (JsonCursor::root(config), formula.program());
    let runs_asked = Some(RUNS.read_int(&config)? as usize).filter(|_| program.has_chance()).unwrap_or(1);
    let named = config.find(STOCK.path)?.map(|name| name.text()).transpose()?;
    let stock = program.stocks().iter().position(|stock| Some(stock.name.as_str()) == named);
    let (missing_stock, stock) = (named.filter(|_| stock.is_none()).map(str::to_owned), stock.unwrap_or(0));
    let amount = HEAD_START.read_int(&config)?;

    let runs = runs_asked.min(formula.most_seeds_summarised()) as u32;
    let seeds: Vec<Seed> = (0..runs).map(|run| seed.wrapping_add(run)).collect();
    let study = Summary::new(formula, &seeds);
    let amount = if amount == 0 { study.fitting_head_start(stock) } else { amount };
    let lead = study.follow_lead(formula, &seeds, HeadStart { stock, amount });
    Ok(Studied { formula: formula.clone(), seeds, runs_asked, missing_stock, study, lead })
}

impl Studied {
    /// The win rate and its interval, which is exact where nothing is left to chance.
    pub fn wins(&self) -> (i64, Interval) {
        let (won, runs) = (self.study.count(|ending| ending == Ending::Won) as u64, self.seeds.len() as u64);
        let rate = (1000 * won / runs) as i64;
        (rate, if self.formula.program().has_chance() { stats::wilson(won, runs) } else { (rate, rate) })
    }

    /// Whether the lead becomes a lag of a twentieth of the head start or more. A mean growth hides such swings.
    pub fn lead_flips(&self) -> bool {
        let judged = self.lead.gaps.iter().take(self.study.judged_turns + 1);
        judged.copied().min().is_some_and(|gap| gap <= -50)
    }

    fn by_stock<'a, T>(&'a self, value: impl Fn(&'a Trajectory) -> T) -> BTreeMap<&'a str, T> {
        let names = self.formula.program().stocks().iter().map(|stock| stock.name.as_str());
        names.zip(self.study.trajectories.iter().map(value)).collect()
    }

    pub fn report(&self) -> Report<'_> {
        let ((win_permille, win_interval), LeadHistory { head_start, gaps, gain }) = (self.wins(), &self.lead);
        Report {
            first: run::Report::new(self.formula.program(), self.study.runs[0].clone()),
            runs: self.seeds.len(),
            medians: self.by_stock(|trajectory| trajectory.median.as_slice()),
            lows: self.by_stock(|trajectory| trajectory.low.as_slice()),
            highs: self.by_stock(|trajectory| trajectory.high.as_slice()),
            behaviours: self.by_stock(|trajectory| trajectory.behaviour),
            untruncated: self.by_stock(|trajectory| trajectory.untruncated),
            win_permille,
            win_interval,
            stock: &self.formula.program().stocks()[head_start.stock].name,
            head_start: head_start.amount,
            gaps_permille: gaps,
            gain_permille: gain.map(|gain| gain.permille),
            gain_interval: gain.and_then(|gain| gain.interval),
            regime: gain.filter(|_| !self.lead_flips()).map(|gain| gain.regime()),
        }
    }
}
