//! The charts by turn: each stock's median, its mean, and the gap that a head start leaves.

use super::controls::{VALUE_TITLE, drawn_stocks};
use super::units::{self, Unit};
use crate::shared::loops::within;
use crate::view::{Context, Shown};
use ashlab_analysis::formula::Analysis;
use ashlab_charts::{Canvas, Drawing, Key, Pen, Plot, Scale, Swatch};
use ashlab_engine::formula::Series;
use ashlab_text::formula as text;
use ashlab_text::{Lang, Text, noise, or_dash, say};

/// A longer series is thinned to about this many stretches, which is as many as a chart has pixels for.
const MAX_STRETCHES: usize = 400;

/// The points worth drawing: each stretch's lowest and highest, so that no swing is lost.
fn points(values: impl Iterator<Item = f64>) -> Vec<Option<(f64, f64)>> {
    let all: Vec<(usize, f64)> = values.enumerate().collect();
    let mut kept: Vec<&(usize, f64)> = all.first().into_iter().chain(all.last()).collect();
    for stretch in all.chunks(all.len().div_ceil(MAX_STRETCHES).max(1)) {
        kept.extend(stretch.iter().min_by(|a, b| a.1.total_cmp(&b.1)));
        kept.extend(stretch.iter().max_by(|a, b| a.1.total_cmp(&b.1)));
    }
    kept.sort_by_key(|(turn, _)| turn);
    kept.dedup();
    kept.into_iter().map(|&(turn, value)| Some((turn as f64, value))).collect()
}

fn whole_points(series: &[i64], unit: &Unit) -> Vec<Option<(f64, f64)>> {
    points(series.iter().map(|&value| unit.scaled(value as f64)))
}

/// The outline of the area between two lines.
fn between(low: Vec<Option<(f64, f64)>>, high: Vec<Option<(f64, f64)>>) -> Vec<(f64, f64)> {
    low.into_iter().chain(high.into_iter().rev()).flatten().collect()
}

/// The mean, moved by so many margins.
fn mean_points(series: &Series, margins: f64, unit: &Unit) -> Vec<Option<(f64, f64)>> {
    points(series.mean.iter().zip(&series.margin).map(|(mean, margin)| unit.scaled(mean + margins * margin)))
}

impl Shown<Analysis> {
    fn turn_axis(&self, cx: &Context) -> Scale {
        Scale::exact(units::across(&units::turn_heading(cx.lang, self.program())), 0, (self.length() as i64 - 1).max(1))
    }

    /// The unit of an axis that some stocks share. It converts only if they are all in per mille.
    fn shared_unit(&self, stocks: &[usize], default_title: Text, cx: &Context) -> Unit {
        let converts = stocks.iter().all(|&stock| Unit::of(self.name(cx.lang, stock), cx).converts);
        let label = match cx.inputs.value(&VALUE_TITLE).as_str().filter(|title| !title.is_empty()) {
            Some(title) => units::upward(title),
            None => say!(cx.lang, default_title, runs = self.seeds.len()),
        };
        Unit { label, converts }
    }

    fn stock_keys(&self, stocks: &[usize], unit: &Unit, cx: &Context, canvas: &Canvas) -> Vec<Key> {
        let key = |&stock: &usize| {
            let name = self.name(cx.lang, stock);
            let label = if unit.converts { Unit::of(name, cx).label } else { name.to_owned() };
            Key(Swatch::Line(Pen::series(canvas.palette.series(stock), stock)), label)
        };
        stocks.iter().map(key).collect()
    }

    pub(super) fn draw_stocks(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let series = &self.odds().series;
        let stocks = drawn_stocks(self.program(), cx.inputs);
        let ghost = self.ghost(cx);
        let ghost_of =
            |stock: usize| ghost.map_or(&[][..], |ghost| within(&ghost.odds().series[stock].median, self.length()));
        let title = match self.odds().sample {
            Some(1) => text::VALUE_AXIS,
            Some(_) => text::MEDIAN_AXIS,
            None => text::EXACT_MEDIAN_AXIS,
        };
        let unit = self.shared_unit(&stocks, title, cx);

        let mut keys = self.stock_keys(&stocks, &unit, cx, canvas);
        if self.has_spread() {
            keys.push(Key(Swatch::Fill(vec![palette.tint(palette.muted, 0.2)]), cx.say(text::BAND_KEY)));
        }
        keys.extend(ghost.and(cx.ghost_key(canvas)));
        let all = stocks.iter().flat_map(|&stock| [&series[stock].low, &series[stock].high, ghost_of(stock)]);
        let values: Vec<i64> = all.flatten().copied().chain([0]).collect();
        let y = match unit.converts {
            true => Scale::decimal(unit.label.clone(), values.iter().map(|&value| unit.scaled(value as f64))),
            false => Scale::around(unit.label.clone(), &values),
        };

        let mut plot = Plot::new(canvas, text::STOCKS.get(cx.lang), self.turn_axis(cx), y, &keys);
        for &stock in stocks.iter().filter(|_| self.length() > 0) {
            if self.has_spread() {
                let band = between(whole_points(&series[stock].low, &unit), whole_points(&series[stock].high, &unit));
                plot.area(&band, palette.series(stock), "0.16");
            }
            if ghost.is_some() {
                plot.line(&whole_points(ghost_of(stock), &unit), Pen::ghost(palette.series(stock)));
            }
        }
        // The first stock is the one that the verdict leads with, so it goes on top.
        for &stock in stocks.iter().rev() {
            plot.line(&whole_points(&series[stock].median, &unit), Pen::series(palette.series(stock), stock));
        }
        plot.with_columns(self.length().max(1))
    }

    pub(super) fn draw_means(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let series = &self.odds().series;
        let stocks = drawn_stocks(self.program(), cx.inputs);
        let unit = self.shared_unit(&stocks, if self.is_exact() { text::EXACT_MEAN_AXIS } else { text::MEAN_AXIS }, cx);
        let interval =
            |stock: usize| between(mean_points(&series[stock], -1.0, &unit), mean_points(&series[stock], 1.0, &unit));
        let median = |stock: usize| whole_points(&series[stock].median, &unit);

        let mut keys = self.stock_keys(&stocks, &unit, cx, canvas);
        keys.push(Key(Swatch::Line(Pen::guide(palette.muted)), cx.say(text::MEDIAN)));
        if !self.is_exact() {
            keys.push(Key(Swatch::Fill(vec![palette.tint(palette.muted, 0.2)]), cx.say(text::INTERVAL_KEY)));
        }
        let all =
            stocks.iter().flat_map(|&stock| interval(stock).into_iter().chain(median(stock).into_iter().flatten()));
        // Without 0, so that a mean and a median near 1500 can be told apart.
        let y = Scale::decimal(unit.label.clone(), all.map(|(_, value)| value));

        let mut plot = Plot::new(canvas, text::MEANS.get(cx.lang), self.turn_axis(cx), y, &keys);
        for &stock in stocks.iter().rev().filter(|_| self.length() > 0) {
            let color = palette.series(stock);
            if !self.is_exact() {
                plot.area(&interval(stock), color, "0.16");
            }
            plot.line(&median(stock), Pen::guide(color));
            plot.line(&mean_points(&series[stock], 0.0, &unit), Pen::series(color, stock));
        }
        plot.with_columns(self.length().max(1))
    }

    pub(super) fn draw_lead(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let lang = cx.lang;
        let stock = self.chosen_stock();
        let amount = self.lead.head_start.amount;
        let pen = Pen::series(canvas.palette.series(stock), stock);
        let level = Pen::guide(canvas.palette.muted);
        let keys = [
            Key(Swatch::Line(pen), cx.say(if self.seeds.len() > 1 { text::MEAN_GAP_KEY } else { text::GAP_KEY })),
            Key(Swatch::Line(level), say!(lang, text::HEAD_START_KEY, amount)),
        ];
        let points = points(self.lead.gaps.iter().map(|&gap| gap as f64 * (amount as f64 / 1000.0)));
        let ends = points.iter().flatten().flat_map(|&(_, gap)| [gap.floor() as i64, gap.ceil() as i64]);
        let values: Vec<i64> = ends.chain([0, amount]).map(|gap| gap.clamp(-(1 << 55), 1 << 55)).collect();
        let y = Scale::around(say!(lang, text::GAP_AXIS, stock = self.quoted(lang, stock)), &values);
        let mut plot = Plot::new(canvas, text::LEAD.get(lang), self.turn_axis(cx), y, &keys);
        plot.level(amount, level);
        plot.line(&points, pen);
        plot.with_columns(self.length().max(1))
    }

    pub(super) fn stock_unit(&self, stock: usize, cx: &Context) -> Unit {
        Unit::of(self.name(cx.lang, stock), cx)
    }

    /// A stock's median on one turn, with its spread if it has one.
    pub(super) fn median_on(&self, lang: Lang, stock: usize, unit: &Unit, turn: usize) -> String {
        let Series { median, low, high, .. } = &self.odds().series[stock];
        match median.get(turn).map(|&median| unit.whole(median)) {
            Some(median) if low[turn] < high[turn] => {
                say!(lang, text::SPREAD, median, low = unit.whole(low[turn]), high = unit.whole(high[turn]))
            }
            value => or_dash(value),
        }
    }

    /// A stock's mean on one turn, with its interval if it is sampled.
    pub(super) fn mean_on(&self, lang: Lang, stock: usize, unit: &Unit, turn: usize) -> String {
        let Series { mean, margin, .. } = &self.odds().series[stock];
        or_dash(mean.get(turn).map(|&mean| unit.mean(lang, mean, (mean - margin[turn], mean + margin[turn]))))
    }

    fn turn_readout(&self, turn: usize, cx: &Context, figure: impl Fn(usize, &Unit) -> String) -> Vec<String> {
        let line = |stock| {
            let unit = self.stock_unit(stock, cx);
            cx.pair(&unit.label, &figure(stock, &unit))
        };
        let lines = drawn_stocks(self.program(), cx.inputs).into_iter().map(line);
        [self.turn_title(turn, cx)].into_iter().chain(lines).collect()
    }

    fn turn_title(&self, turn: usize, cx: &Context) -> String {
        match self.program().turn_label() {
            Some(_) => cx.pair(&units::turn_heading(cx.lang, self.program()), &turn),
            None => say!(cx.lang, ashlab_text::loops::TURN_N, turn),
        }
    }

    pub(super) fn stocks_readout(&self, turn: usize, cx: &Context) -> Vec<String> {
        self.turn_readout(turn, cx, |stock, unit| self.median_on(cx.lang, stock, unit, turn))
    }

    pub(super) fn means_readout(&self, turn: usize, cx: &Context) -> Vec<String> {
        self.turn_readout(turn, cx, |stock, unit| {
            let median = or_dash(self.odds().series[stock].median.get(turn).map(|&median| unit.whole(median)));
            say!(cx.lang, text::MEAN_AND_MEDIAN, mean = self.mean_on(cx.lang, stock, unit, turn), median)
        })
    }

    pub(super) fn lead_readout(&self, turn: usize, cx: &Context) -> Vec<String> {
        let gap = self.lead.gaps.get(turn).map(|gap| gap.saturating_mul(self.lead.head_start.amount));
        vec![self.turn_title(turn, cx), cx.pair(text::GAP_KEY.get(cx.lang), &or_dash(gap.map(noise::decimal)))]
    }
}
