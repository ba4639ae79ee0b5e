//! The distribution of a stock's last value, or of the turn on which a run ends.

use super::controls::{TAIL, Tail};
use super::units::{self, Unit};
use crate::named::Named;
use crate::view::{Context, Shown};
use ashlab_analysis::formula::Analysis;
use ashlab_charts::{Canvas, Drawing, Key, Pen, Plot, Scale, Swatch};
use ashlab_engine::formula::{Distribution, Odds};
use ashlab_text::formula as text;
use ashlab_text::{Lang, say};

/// A wider distribution puts several values in a bar.
const MAX_BARS: i64 = 120;
/// Each tail of less than this is left off the chart, or a rare long run would squeeze the rest into a corner.
const HIDDEN_TAIL: f64 = 0.0005;
/// More bars than this touch each other.
const MAX_SPACED_BARS: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variable {
    Turn,
    Stock(usize),
}

/// The values from `low` to `high`.
#[derive(Clone, Copy)]
pub(crate) struct Bar {
    pub low: i64,
    pub high: i64,
    probability: f64,
    at_least: f64,
    at_most: f64,
}

impl Variable {
    pub(crate) fn of(self, odds: &Odds) -> &Distribution {
        match self {
            Variable::Turn => &odds.last_turn,
            Variable::Stock(stock) => &odds.last_values[stock],
        }
    }
}

impl Bar {
    pub(crate) fn height(&self, tail: Tail) -> f64 {
        match tail {
            Tail::Exactly => self.probability,
            Tail::AtLeast => self.at_least,
            Tail::AtMost => self.at_most,
        }
    }

    pub(crate) fn label(&self, lang: Lang, unit: &Unit) -> String {
        let [low, high] = [self.low, self.high].map(|value| unit.whole(value));
        if low == high { low } else { say!(lang, text::RANGE, low, high) }
    }

    fn middle(&self) -> f64 {
        (self.low + self.high) as f64 / 2.0
    }
}

/// One for each bin.
pub(crate) fn bins(distribution: &Distribution) -> Vec<Bar> {
    let tails = distribution.at_least().into_iter().zip(distribution.at_most());
    let bins = distribution.bins.iter().zip(tails);
    bins.map(|(bin, (at_least, at_most))| Bar {
        low: bin.low,
        high: bin.high,
        probability: bin.probability,
        at_least,
        at_most,
    })
    .collect()
}

/// Ranges of equal width that cover all but the thin tails.
fn ranges(distribution: &Distribution) -> Vec<(i64, i64)> {
    let bins = bins(distribution);
    let first = bins.iter().find(|bin| bin.at_most > HIDDEN_TAIL);
    let last = bins.iter().rfind(|bin| bin.at_least > HIDDEN_TAIL);
    let Some((first, last)) = first.zip(last) else { return Vec::new() };
    let width = (last.high - first.low) / MAX_BARS + 1;
    let starts = (0..=(last.high - first.low) / width).map(|bar| first.low + bar * width);
    starts.map(|low| (low, low + width - 1)).collect()
}

/// A bin of several values counts toward the range that holds its lowest.
fn bars(distribution: &Distribution, ranges: &[(i64, i64)]) -> Vec<Bar> {
    let bins = bins(distribution);
    let bar = |&(low, high): &(i64, i64)| {
        let from = bins.partition_point(|bin| bin.low < low);
        let to = bins.partition_point(|bin| bin.low <= high);
        Bar {
            low,
            high,
            probability: bins[from..to].iter().fold(0.0, |sum, bin| sum + bin.probability),
            at_least: bins.get(from).map_or(0.0, |bin| bin.at_least),
            at_most: bins[..to].last().map_or(0.0, |bin| bin.at_most),
        }
    };
    ranges.iter().map(bar).collect()
}

/// The outline of some bars that stand on 0.
fn outline(bars: &[Bar], unit: &Unit, height: impl Fn(&Bar) -> f64) -> Vec<(f64, f64)> {
    let fill = if bars.len() > MAX_SPACED_BARS { 1.0 } else { 0.84 };
    let corners = |bar: &Bar| {
        let half = fill * (bar.high - bar.low + 1) as f64 / 2.0;
        let [left, right] = [bar.middle() - half, bar.middle() + half].map(|x| unit.scaled(x));
        [(left, 0.0), (left, height(bar)), (right, height(bar)), (right, 0.0)]
    };
    bars.iter().flat_map(corners).collect()
}

impl Shown<Analysis> {
    pub(super) fn unit_of(&self, variable: Variable, cx: &Context) -> Unit {
        match variable {
            Variable::Turn => Unit { label: units::turn_heading(cx.lang, self.program()), converts: false },
            Variable::Stock(stock) => self.stock_unit(stock, cx),
        }
    }

    fn bars_of(&self, variable: Variable) -> Vec<Bar> {
        let distribution = variable.of(self.odds());
        bars(distribution, &ranges(distribution))
    }

    /// The probability of a win on a bar's turns, where some runs are won and some are not.
    fn wins_in(&self, variable: Variable, bar: &Bar) -> Option<f64> {
        let is_mixed = self.win_probability() > 0.0 && self.odds().endings.len() > 1;
        let turns = self.odds().wins_by_turn.iter().take(bar.high as usize + 1).skip(bar.low as usize);
        (variable == Variable::Turn && is_mixed).then(|| turns.fold(0.0, |sum, wins| sum + wins))
    }

    pub(super) fn draw_distribution(&self, variable: Variable, cx: &Context, canvas: &Canvas) -> Drawing {
        let lang = cx.lang;
        let palette = canvas.palette;
        let distribution = variable.of(self.odds());
        let ranges = ranges(distribution);
        let own = bars(distribution, &ranges);
        let ghost = self.ghost(cx).map(|ghost| bars(variable.of(ghost.odds()), &ranges));
        let tail: Tail = cx.choice(&TAIL);
        let unit = self.unit_of(variable, cx);
        let odds_unit = Unit::of_odds(cx);
        let scaled = |probability: f64| odds_unit.scaled(1000.0 * probability);
        let top_of = |bar: &Bar| (unit.scaled(bar.middle()), scaled(bar.height(tail)));
        let splits = tail == Tail::Exactly && own.first().is_some_and(|bar| self.wins_in(variable, bar).is_some());
        let (title, color) = match variable {
            Variable::Turn => (text::DURATION, palette.series(0)),
            Variable::Stock(stock) => (text::VALUES, palette.series(stock)),
        };

        let mean_pen = Pen::solid(palette.ink, 1.6);
        let median_pen = Pen::guide(palette.ink);
        let mut keys = Vec::new();
        if splits {
            keys.push(Key(Swatch::Fill(vec![palette.tint(color, 0.75)]), cx.say(text::WON)));
            keys.push(Key(Swatch::Fill(vec![palette.tint(palette.muted, 0.45)]), cx.say(text::NOT_WON_KEY)));
        }
        keys.push(Key(Swatch::Line(mean_pen), say!(lang, text::MEAN_KEY, mean = unit.decimal(distribution.mean))));
        keys.push(Key(
            Swatch::Line(median_pen),
            say!(lang, text::MEDIAN_KEY, median = unit.whole(distribution.median())),
        ));
        keys.extend(ghost.as_ref().and(cx.ghost_key(canvas)));

        let edges = ranges.iter().flat_map(|&(low, high)| [low as f64 - 0.5, high as f64 + 0.5]);
        let x = Scale::decimal(units::across(&unit.label), edges.map(|edge| unit.scaled(edge)));
        let x = if unit.converts { x } else { x.with_whole_ticks() };
        let tallest = own.iter().chain(ghost.iter().flatten()).map(|bar| top_of(bar).1).fold(0.0, f64::max);
        let odds_title = match ranges.first().map_or(1, |(low, high)| high - low + 1) {
            _ if tail != Tail::Exactly => say!(lang, text::TAIL_AXIS, odds = tail.label(lang), unit = odds_unit.label),
            1 => say!(lang, text::ODDS_AXIS, unit = odds_unit.label),
            width => say!(lang, text::GROUPED_ODDS_AXIS, width = unit.whole(width), unit = odds_unit.label),
        };
        let y = Scale::decimal(odds_title, [0.0, tallest]).standing_on_zero();

        let mut plot = Plot::new(canvas, title.get(lang), x, y, &keys);
        if own.is_empty() {
            return plot.with_columns(1);
        }
        if splits {
            plot.area(&outline(&own, &unit, |bar| scaled(bar.probability)), palette.tint(palette.muted, 0.45), "1");
            let wins = |bar: &Bar| scaled(self.wins_in(variable, bar).unwrap_or(0.0));
            plot.area(&outline(&own, &unit, wins), palette.tint(color, 0.75), "1");
        } else {
            plot.area(&outline(&own, &unit, |bar| top_of(bar).1), palette.tint(color, 0.75), "1");
        }
        if let Some(ghost) = &ghost {
            plot.line(&ghost.iter().map(top_of).map(Some).collect::<Vec<_>>(), Pen::ghost(palette.ink));
        }
        let shown = own[0].low as f64..=own[own.len() - 1].high as f64;
        for (value, pen) in [(distribution.mean, mean_pen), (distribution.median() as f64, median_pen)] {
            if shown.contains(&value) {
                plot.line(&[0.0, 1.05 * tallest].map(|y| Some((unit.scaled(value), y))), pen);
            }
        }
        plot.with_points(&own.iter().map(top_of).collect::<Vec<_>>())
    }

    pub(super) fn bar_readout(&self, variable: Variable, position: usize, cx: &Context) -> Vec<String> {
        let unit = self.unit_of(variable, cx);
        let bars = self.bars_of(variable);
        let Some(bar) = bars.get(position) else { return vec![unit.label, cx.say(text::NO_RUN_STARTS)] };
        let odds = |tail: &Tail| cx.pair(tail.label(cx.lang), &units::probability(bar.height(*tail), cx));
        let wins =
            self.wins_in(variable, bar).map(|wins| cx.pair(text::WON.get(cx.lang), &units::probability(wins, cx)));
        [cx.pair(&unit.label, &bar.label(cx.lang, &unit))]
            .into_iter()
            .chain(Tail::ALL.iter().map(odds))
            .chain(wins)
            .collect()
    }
}
