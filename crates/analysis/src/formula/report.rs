//! The formula lab's report.

use super::{Analysis, Curve, Level, permille, run};
use ashlab_engine::formula::{Behaviour, Cause, Distribution, Ending, EndingOdds, Series};
use ashlab_engine::limits::SAFE_INTEGER;
use ashlab_engine::stats::{Interval, Regime};
use ashlab_engine::system::Simulation;
use ashlab_schema::Error;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// By the name of a stock, or of another observable.
type Named<'a, T> = BTreeMap<&'a str, T>;

/// Written to 12 digits, which leaves out the rounding error of a long sum. A whole value is written as an integer.
#[derive(Clone, Copy)]
struct Decimal(f64);

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_whole = |value: f64| value.fract() == 0.0 && value.abs() <= SAFE_INTEGER as f64;
        let rounded = match self.0 {
            value if is_whole(value) || value.abs() >= 1e11 => value.round(),
            value => format!("{value:.11e}").parse().unwrap_or(value),
        };
        if is_whole(rounded) { serializer.serialize_i64(rounded as i64) } else { serializer.serialize_f64(rounded) }
    }
}

fn decimals(values: &[f64]) -> Vec<Decimal> {
    values.iter().copied().map(Decimal).collect()
}

fn around(mean: f64, margin: f64) -> [Decimal; 2] {
    [mean - margin, mean + margin].map(Decimal)
}

/// The run of the first seed, as `run_formula` gives it, and then what all the runs show.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    #[serde(flatten)]
    first: run::Report,
    exact: bool,
    refusal: Option<&'a Error>,
    runs: usize,
    medians: Named<'a, &'a [i64]>,
    lows: Named<'a, &'a [i64]>,
    highs: Named<'a, &'a [i64]>,
    means: Named<'a, Vec<Decimal>>,
    mean_intervals: Option<Named<'a, Vec<[Decimal; 2]>>>,
    behaviours: Named<'a, Option<Behaviour>>,
    untruncated: Named<'a, Option<i64>>,
    win_permille: i64,
    win_interval: Interval,
    win_probability: Decimal,
    error_probability: Decimal,
    endings: Vec<EndingReport>,
    distributions: Named<'a, Option<DistributionReport>>,
    threshold: i64,
    curve: Option<CurveReport<'a>>,
    stock: &'a str,
    head_start: i64,
    gaps_permille: &'a [i64],
    gain_permille: Option<i64>,
    gain_interval: Option<Interval>,
    regime: Option<Regime>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct EndingReport {
    ending: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
    probability: Decimal,
    earliest_turn: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DistributionReport {
    mean: Decimal,
    mean_interval: Option<[Decimal; 2]>,
    low: i64,
    median: i64,
    high: i64,
    values: Vec<i64>,
    /// Where neighbouring values are grouped, the last of each group.
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to: Option<Vec<i64>>,
    probabilities: Vec<Decimal>,
    at_least: Vec<Decimal>,
    at_most: Vec<Decimal>,
    /// The odds of the threshold or more, and of it or less.
    at_least_permille: Option<i64>,
    at_most_permille: Option<i64>,
}

#[derive(Serialize)]
struct CurveReport<'a> {
    knob: &'a str,
    values: &'a [i64],
    exact: bool,
    means: Named<'a, Vec<Decimal>>,
    intervals: Option<Named<'a, Vec<[Decimal; 2]>>>,
}

impl From<&EndingOdds> for EndingReport {
    fn from(odds: &EndingOdds) -> EndingReport {
        let (ending, line) = run::name_and_line(odds.ending);
        let cause = if let Ending::Undefined { cause, .. } = odds.ending { Some(cause) } else { None };
        EndingReport { ending, line, cause, probability: Decimal(odds.probability), earliest_turn: odds.earliest_turn }
    }
}

impl Analysis {
    fn by_stock<'a, T, U>(&'a self, items: &'a [T], value: impl Fn(&'a T) -> U) -> Named<'a, U> {
        let names = self.formula.program().stocks().iter().map(|stock| stock.name.as_str());
        names.zip(items.iter().map(value)).collect()
    }

    /// One run alone has no spread to measure.
    fn has_intervals(&self) -> bool {
        self.odds().sample.is_some_and(|runs| runs > 1)
    }

    fn distribution(&self, distribution: &Distribution) -> Option<DistributionReport> {
        let Distribution { bins, mean, margin, deciles: [low, median, high] } = distribution;
        let is_grouped = bins.iter().any(|bin| bin.low < bin.high);
        (!bins.is_empty()).then(|| DistributionReport {
            mean: Decimal(*mean),
            mean_interval: self.has_intervals().then(|| around(*mean, *margin)),
            low: *low,
            median: *median,
            high: *high,
            values: bins.iter().map(|bin| bin.low).collect(),
            up_to: is_grouped.then(|| bins.iter().map(|bin| bin.high).collect()),
            probabilities: bins.iter().map(|bin| Decimal(bin.probability)).collect(),
            at_least: decimals(&distribution.at_least()),
            at_most: decimals(&distribution.at_most()),
            at_least_permille: distribution.between(self.threshold, i64::MAX).map(permille),
            at_most_permille: distribution.between(i64::MIN, self.threshold).map(permille),
        })
    }

    fn by_observable<'a, T>(&'a self, curve: &Curve, value: impl Fn(&Level) -> T) -> Named<'a, Vec<T>> {
        let named = curve.levels.iter().map(|(observable, levels)| (self.formula.observable_name(*observable), levels));
        named.map(|(name, levels)| (name, levels.iter().map(&value).collect())).collect()
    }

    fn curve_report(&self) -> Option<CurveReport<'_>> {
        let curve = self.curve.get()?;
        let interval = |level: &Level| <[f64; 2]>::from(level.interval).map(Decimal);
        Some(CurveReport {
            knob: &self.formula.program().knobs()[self.against?].name,
            values: &curve.values,
            exact: curve.exact,
            means: self.by_observable(curve, |level| Decimal(level.mean)),
            intervals: (!curve.exact).then(|| self.by_observable(curve, interval)),
        })
    }

    pub fn report(&self) -> impl Serialize {
        let odds = self.odds();
        let gain = self.lead.gain;
        let (win_permille, win_interval) = self.wins();
        let intervals = |series: &Series| {
            series.mean.iter().zip(&series.margin).map(|(&mean, &margin)| around(mean, margin)).collect()
        };
        let mut distributions = self.by_stock(&odds.last_values, |values| self.distribution(values));
        distributions.insert("turn", self.distribution(&odds.last_turn));
        Report {
            first: run::Report::new(self.formula.program(), self.summary.runs[0].clone()),
            exact: self.is_exact(),
            refusal: self.refusal.as_ref(),
            runs: self.seeds.len(),
            medians: self.by_stock(&odds.series, |series| series.median.as_slice()),
            lows: self.by_stock(&odds.series, |series| series.low.as_slice()),
            highs: self.by_stock(&odds.series, |series| series.high.as_slice()),
            means: self.by_stock(&odds.series, |series| decimals(&series.mean)),
            mean_intervals: self.has_intervals().then(|| self.by_stock(&odds.series, intervals)),
            behaviours: self.by_stock(&self.summary.trends, |trend| trend.behaviour),
            untruncated: self.by_stock(&self.summary.trends, |trend| trend.untruncated),
            win_permille,
            win_interval,
            win_probability: Decimal(self.win_probability()),
            error_probability: Decimal(odds.probability(Ending::is_fault)),
            endings: odds.endings.iter().map(EndingReport::from).collect(),
            distributions,
            threshold: self.threshold,
            curve: self.curve_report(),
            stock: &self.formula.program().stocks()[self.lead.head_start.stock].name,
            head_start: self.lead.head_start.amount,
            gaps_permille: &self.lead.gaps,
            gain_permille: gain.map(|gain| gain.permille),
            gain_interval: gain.and_then(|gain| gain.interval),
            regime: gain.filter(|_| !self.lead_flips()).map(|gain| gain.regime()),
        }
    }
}
