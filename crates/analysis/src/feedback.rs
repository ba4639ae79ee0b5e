//! 7.1: one loop under three gains.

use ashlab_engine::battle::Param;
use ashlab_engine::recurrence::{self, Band, LongRun, Loop, STATE, TERM, UNIT_GAIN, permille};
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::spec::Spec;
use serde::Serialize;
use std::cmp::Ordering;

pub const INJECTION: Knob = Knob::int("injection", TERM).slider(-40, 40);
pub const X0: Knob = Knob::int("x0", STATE).slider(-300, 300);
pub const TURNS: Knob = Knob::int("turns", recurrence::TURNS).slider(0, 60);
pub(crate) const REGIMES: &[&str] = &["divergent", "critical", "convergent"];
pub static GAINS: [Knob; 3] = [
    Knob::int("regimes.divergent", TERM).slider(700, 1300),
    Knob::int("regimes.critical", TERM).slider(700, 1300),
    Knob::int("regimes.convergent", TERM).slider(-1200, 1200),
];
pub static KNOBS: &[&Knob] = &[&GAINS[0], &GAINS[1], &GAINS[2], &INJECTION, &X0, &TURNS];

#[derive(Debug, Serialize)]
pub struct Report {
    pub injection: i64,
    pub turns: usize,
    pub x0: i64,
    pub regimes: Vec<Regime>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Regime {
    pub(crate) regime: &'static str,
    pub gain_permille: i64,
    pub(crate) x0: i64,
    pub xs: Vec<i64>,
    pub ratios: Vec<Option<i64>>,
    pub x_end: i64,
    pub ratio_end_permille: Option<i64>,
    pub fixed_band: Band,
    /// Whether states near the band move away from it.
    pub repelling: bool,
    pub kind: &'static str,
    pub long_run: LongRun,
    pub overflow_at: Option<usize>,
}

/// The config's own injection, or else the spec's `rewardGold`.
pub(crate) fn read_injection(spec: &Spec, config: &JsonCursor) -> Result<i64> {
    INJECTION.or(spec.game.params[Param::RewardGold].into()).read_int(config)
}

/// The book's rule, which compares the gain with 1000 and nothing else.
pub(crate) fn kind(gain: i64) -> &'static str {
    match gain.cmp(&UNIT_GAIN) {
        Ordering::Greater => REGIMES[0],
        Ordering::Equal => REGIMES[1],
        Ordering::Less => REGIMES[2],
    }
}

pub fn ratios(xs: &[i64]) -> Vec<Option<i64>> {
    xs.windows(2).map(|pair| permille(pair[1], pair[0])).collect()
}

pub fn report<'a>(spec: &Spec, config: impl Into<JsonCursor<'a>>) -> Result<Report> {
    let config = config.into();
    let injection = read_injection(spec, &config)?;
    let x0 = X0.read_int(&config)?;
    let turns = TURNS.read_int(&config)? as usize;
    let mut regimes = Vec::new();
    for (&regime, knob) in REGIMES.iter().zip(&GAINS) {
        let rule = Loop { gain: knob.read_int(&config)?, injection };
        let series = rule.run(&[x0], 0, turns);
        let ratios = ratios(&series.xs);
        let fixed_band = rule.fixed_band();
        regimes.push(Regime {
            regime,
            gain_permille: rule.gain,
            x0,
            x_end: series.xs.last().copied().unwrap_or(x0),
            ratio_end_permille: ratios.last().copied().flatten(),
            ratios,
            fixed_band,
            repelling: fixed_band != Band::None && rule.gain.abs() > UNIT_GAIN,
            kind: kind(rule.gain),
            long_run: rule.long_run(x0),
            overflow_at: series.overflow_at,
            xs: series.xs,
        });
    }
    Ok(Report { injection, turns, x0, regimes })
}
