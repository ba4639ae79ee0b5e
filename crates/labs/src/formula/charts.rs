//! The stocks by turn, and the gap that a head start leaves.

use super::{Chart, SHOWN, drawn};
use crate::shared::loops::within;
use crate::view::Context;
use crate::view::Shown;
use ashlab_analysis::formula::Studied;
use ashlab_charts::{Canvas, Drawing, Key, Pen, Plot, Scale, Swatch};
use ashlab_engine::formula::Trajectory;
use ashlab_text::formula as text;
use ashlab_text::{Lang, loops, noise, or_dash, say};

/// A longer series is thinned to about this many stretches, which is as many as a chart has pixels for.
const MOST_STRETCHES: usize = 400;

/// The turns worth drawing: each stretch's lowest and highest, so that no swing is lost.
fn telling_turns(series: &[i64]) -> Vec<usize> {
    let turns: Vec<usize> = (0..series.len()).collect();
    let mut kept: Vec<usize> = turns.first().into_iter().chain(turns.last()).copied().collect();
    for stretch in turns.chunks(series.len().div_ceil(MOST_STRETCHES).max(1)) {
        kept.extend(stretch.iter().min_by_key(|&&turn| series[turn]));
        kept.extend(stretch.iter().max_by_key(|&&turn| series[turn]));
    }
    kept.sort_unstable();
    kept.dedup();
    kept
}

fn curve(series: &[i64], scale: f64) -> Vec<Option<(f64, f64)>> {
    telling_turns(series).into_iter().map(|turn| Some((turn as f64, series[turn] as f64 * scale))).collect()
}

fn band(trajectory: &Trajectory) -> Vec<(f64, f64)> {
    curve(&trajectory.low, 1.0).into_iter().chain(curve(&trajectory.high, 1.0).into_iter().rev()).flatten().collect()
}

impl Shown<Studied> {
    /// The result that the knobs started from, unless it is of another formula altogether.
    fn ghost<'a>(&self, cx: &'a Context) -> Option<&'a Self> {
        let names = |studied: &Self| -> Vec<String> {
            studied.program().stocks().iter().map(|stock| stock.name.clone()).collect()
        };
        cx.ghost::<Studied>().filter(|ghost| names(ghost) == names(self))
    }

    fn turn_axis(&self, cx: &Context) -> Scale {
        Scale::exact(cx.say(loops::TURN_AXIS), 0, (self.length() as i64 - 1).max(1))
    }

    pub(super) fn draw_stocks(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let (lang, palette, trajectories) = (cx.lang, canvas.palette, &self.study.trajectories);
        let (stocks, ghost) = (drawn(self.program(), &cx.inputs.value(&SHOWN)), self.ghost(cx));
        let pen = |stock: usize| Pen::series(palette.series(stock), stock);
        let ghost_of = |stock: usize| {
            ghost.map_or(&[][..], |ghost| within(&ghost.study.trajectories[stock].median, self.length()))
        };

        let key = |&stock: &usize| Key(Swatch::Line(pen(stock)), self.name(lang, stock).to_owned());
        let mut keys: Vec<Key> = stocks.iter().map(key).collect();
        if self.is_sampled() {
            keys.push(Key(Swatch::Fill(vec![palette.tint(palette.muted, 0.2)]), cx.say(text::BAND_KEY)));
        }
        keys.extend(ghost.and(cx.ghost_key(canvas)));
        let all =
            stocks.iter().flat_map(|&stock| [&trajectories[stock].low, &trajectories[stock].high, ghost_of(stock)]);
        let values: Vec<i64> = all.flatten().copied().chain([0]).collect();
        let title = if self.is_sampled() { text::MEDIAN_AXIS } else { text::VALUE_AXIS };
        let y = Scale::around(say!(lang, title, runs = self.seeds.len()), &values);

        let mut plot = Plot::new(canvas, text::STOCKS.get(lang), self.turn_axis(cx), y, &keys);
        for &stock in stocks.iter().filter(|_| self.length() > 0) {
            if self.is_sampled() {
                plot.area(&band(&trajectories[stock]), palette.series(stock), "0.16");
            }
            if ghost.is_some() {
                plot.line(&curve(ghost_of(stock), 1.0), Pen::ghost(palette.series(stock)));
            }
        }
        // The first stock is the one that the verdict leads with, so it goes on top.
        for &stock in stocks.iter().rev() {
            plot.line(&curve(&trajectories[stock].median, 1.0), pen(stock));
        }
        plot.with_columns(self.length().max(1))
    }

    pub(super) fn draw_lead(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let (lang, palette, lead) = (cx.lang, canvas.palette, &self.lead);
        let (stock, amount) = (lead.head_start.stock, lead.head_start.amount);
        let (pen, level) = (Pen::series(palette.series(stock), stock), Pen::guide(palette.muted));
        let keys = [
            Key(Swatch::Line(pen), cx.say(if self.is_sampled() { text::MEAN_GAP_KEY } else { text::GAP_KEY })),
            Key(Swatch::Line(level), say!(lang, text::HEAD_START_KEY, amount)),
        ];
        let points = curve(&lead.gaps, amount as f64 / 1000.0);
        let ends = points.iter().flatten().flat_map(|&(_, gap)| [gap.floor() as i64, gap.ceil() as i64]);
        let values: Vec<i64> = ends.chain([0, amount]).map(|gap| gap.clamp(-(1 << 55), 1 << 55)).collect();
        let y = Scale::around(say!(lang, text::GAP_AXIS, stock = self.quoted(lang, stock)), &values);
        let mut plot = Plot::new(canvas, text::LEAD.get(lang), self.turn_axis(cx), y, &keys);
        plot.level(amount, level);
        plot.line(&points, pen);
        plot.with_columns(self.length().max(1))
    }

    /// A stock on one turn, with its spread if it has one.
    pub(super) fn figure(&self, lang: Lang, stock: usize, turn: usize) -> String {
        let Trajectory { median, low, high, .. } = &self.study.trajectories[stock];
        match median.get(turn) {
            Some(median) if low[turn] < high[turn] => {
                say!(lang, text::SPREAD, median, low = low[turn], high = high[turn])
            }
            value => or_dash(value),
        }
    }

    pub(super) fn readout_at(&self, chart: Chart, turn: usize, cx: &Context) -> Vec<String> {
        let mut lines = vec![say!(cx.lang, loops::TURN_N, turn)];
        match chart {
            Chart::Stocks => {
                let line = |stock| cx.pair(self.name(cx.lang, stock), &self.figure(cx.lang, stock, turn));
                lines.extend(drawn(self.program(), &cx.inputs.value(&SHOWN)).into_iter().map(line));
            }
            Chart::Lead => {
                let gap = self.lead.gaps.get(turn).map(|gap| gap.saturating_mul(self.lead.head_start.amount));
                lines.push(cx.pair(text::GAP_KEY.get(cx.lang), &or_dash(gap.map(noise::decimal))));
            }
        }
        lines
    }
}
