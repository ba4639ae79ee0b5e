//! The charts that go fight by fight.

use super::Chart;
use super::gauge::regime_color;
use super::prose::is_peak;
use crate::shared::loops::within;
use crate::view::Context;
use crate::view::Shown;
use ashlab_analysis::campaign::{Recurrence, Report, Series};
use ashlab_charts::{Canvas, Color, Drawing, Key, Marker, Pen, Plot, Scale, Swatch};
use ashlab_engine::recurrence::UNIT_GAIN;
use ashlab_engine::stats::wilson;
use ashlab_engine::sweep::CampaignPath;
use ashlab_text::{Text, campaign as text, noise, or_dash, say, shell};

/// Values at x = `first`, `first` + 1…
fn points(first: usize, values: impl IntoIterator<Item = Option<i64>>) -> Vec<Option<(f64, f64)>> {
    values.into_iter().zip(first..).map(|(value, x)| Some((x as f64, value? as f64))).collect()
}

fn lost_fights(path: &CampaignPath) -> impl Iterator<Item = (f64, f64)> {
    let fights = path.finishes.iter().zip(&path.worths[1..]).zip(1_u32..);
    fights.filter(|((finish, _), _)| !finish.won).map(|((_, &worth), x)| (x.into(), worth as f64))
}

/// Beside the bar that measures the gap, or else on the side where rising lines leave room.
fn label_gap(plot: &mut Plot, step: usize, (plain, ahead): (i64, i64), is_last: bool, color: Color) {
    let x = step as f64;
    let low = plain.min(ahead) as f64;
    let high = plain.max(ahead) as f64;
    let is_roomy = plot.pixel((x, low)).1 - plot.pixel((x, high)).1 > 56.0;
    let (y, offset) = match (is_roomy, is_last) {
        (true, true) => ((low + high) / 2.0, (-24.0, 8.0)),
        (true, false) => ((low + high) / 2.0, (24.0, -8.0)),
        (false, true) => (low, (0.0, 24.0)),
        (false, false) => (high, (0.0, -22.0)),
    };
    plot.note(&format!("{:+}", ahead - plain), (x, y), offset, color);
}

impl Shown<Report> {
    /// Another preset's result is not a meaningful baseline, so it shows only when pinned.
    fn ghost<'a>(&self, cx: &'a Context) -> Option<&'a Self> {
        let is_pinned = cx.ghost_name == shell::GHOST_PINNED;
        cx.ghost::<Report>().filter(|ghost| is_pinned || ghost.preset == self.preset)
    }

    /// Adds the ghost's legend entry to `keys`, if the chart has a ghost.
    fn plot<'a>(&self, cx: &Context, canvas: &'a Canvas, chart: Chart, values: &[i64], mut keys: Vec<Key>) -> Plot<'a> {
        let (title, y_title, first) = match chart {
            Chart::Series => (text::SERIES_TITLE, text::WORTH_AXIS, 0),
            Chart::Worth => (text::WORTH_TITLE, text::WORTH_AXIS, 0),
            Chart::Wins => (text::WINS_TITLE, text::WINS_AXIS, 1),
            Chart::Gains => (text::GAINS_TITLE, text::GAINS_AXIS, 1),
            Chart::Lead | Chart::Map | Chart::Run => (text::LEAD_TITLE, text::WORTH_AXIS, 0),
        };
        if matches!(chart, Chart::Worth | Chart::Wins | Chart::Gains) && self.ghost(cx).is_some() {
            // The book has no values for this lab.
            let name = if cx.ghost_name == shell::GHOST_BOOK { shell::GHOST_PRESET } else { cx.ghost_name };
            keys.push(Key(Swatch::Line(Pen::ghost(canvas.palette.ink)), cx.say(name)));
        }
        let x_title = if first == 0 { text::FIGHTS_AXIS } else { text::FIGHT_AXIS };
        let x = Scale::exact(cx.say(x_title), first, self.fights() as i64);
        let x = if matches!(chart, Chart::Series | Chart::Worth) { x.before_ends(values) } else { x };
        Plot::new(canvas, title.get(cx.lang), x, Scale::around(cx.say(y_title), values), &keys)
    }

    pub(super) fn seed_name(&self, cx: &Context) -> String {
        let seed = self.followed(cx).seed;
        let is_typical = seed == self.typical_seed && self.kept.len() > 1;
        say!(cx.lang, if is_typical { text::TYPICAL_SEED } else { text::SEED }, seed)
    }

    pub(super) fn draw_lead(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let race = self.followed(cx);
        let palette = canvas.palette;
        let color = regime_color(palette, self.regime);
        let plain = &race.plain.worths;
        let ahead = &race.ahead.worths;
        let ahead_pen = Pen::series(color, 0);
        let plain_pen = Pen::series(palette.muted, 1);
        let losses: Vec<_> = lost_fights(&race.plain).chain(lost_fights(&race.ahead)).collect();
        let mut keys =
            vec![Key(Swatch::Line(ahead_pen), cx.say(text::AHEAD)), Key(Swatch::Line(plain_pen), cx.say(text::PLAIN))];
        keys.extend((!losses.is_empty()).then(|| Key(Swatch::Mark(Marker::Ring, palette.ink), cx.say(text::LOST_KEY))));
        keys.push(Key(Swatch::Fill(Vec::new()), self.seed_name(cx)));
        let mut plot = self.plot(cx, canvas, Chart::Lead, &[&plain[..], ahead].concat(), keys);

        let spans: Vec<_> = plain.iter().copied().zip(ahead.iter().copied()).collect();
        plot.ribbon(&(0..=self.fights() as i64).collect::<Vec<_>>(), &spans, color);
        let gaps = race.gaps();
        let last = self.fights();
        let widest = (0..=last).max_by_key(|&step| gaps[step]).filter(|&step| is_peak(&gaps, gaps[step]));
        let clear_of_ends = |&step: &usize| step.min(last - step) as f64 * plot.width() / last as f64 > 60.0;
        let measured: Vec<usize> = [0, last].into_iter().chain(widest.filter(clear_of_ends)).collect();
        for &step in &measured {
            let ends = [plain[step], ahead[step]].map(|worth| Some((step as f64, worth as f64)));
            plot.line(&ends, Pen::solid(color, 3.0));
        }
        plot.series(plain, plain_pen);
        plot.series(ahead, ahead_pen);
        plot.marks(&losses, Marker::Ring, 4.5, palette.ink);
        for step in measured {
            label_gap(&mut plot, step, spans[step], step == last, color);
        }
        plot.with_columns(self.fights() + 1)
    }

    pub(super) fn draw_series(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let pens =
            [palette.ember, palette.gold, palette.blue].into_iter().zip(0..).map(|(color, at)| Pen::series(color, at));
        let curves: Vec<_> = self.series.iter().zip(pens).collect();
        let key = |&(series, pen): &(&Series, Pen)| Key(Swatch::Line(pen), format!("G = {}", series.gain_permille));
        let mut keys: Vec<Key> = curves.iter().map(key).collect();
        keys.push(Key(Swatch::Line(Pen::ghost(palette.ink)), cx.say(text::BOOK_LOOP)));
        let values: Vec<i64> =
            self.series.iter().flat_map(|series| series.worths.iter().chain(&series.xs)).copied().collect();
        let mut plot = self.plot(cx, canvas, Chart::Series, &values, keys);
        for &(series, pen) in &curves {
            plot.series(&series.xs, Pen::ghost(pen.color));
            plot.series(&series.worths, pen);
        }
        plot.label_ends(curves.iter().map(|(series, pen)| (&series.worths[..], pen.color)));
        plot.with_columns(self.fights() + 1)
    }

    pub(super) fn draw_worth(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let mean = Pen::series(palette.blue, 0);
        let fitted = Pen::guide(palette.ink);
        let ghost = self.ghost(cx).map_or(&[][..], |ghost| within(&ghost.mean_worths, self.fights() + 1));
        let mut keys = vec![
            Key(Swatch::Line(mean), cx.say(text::MEAN_WORTH)),
            Key(
                Swatch::Fill(vec![palette.tint(palette.blue, 0.16)]),
                say!(cx.lang, text::SPREAD, seeds = self.kept.len()),
            ),
        ];
        let mut xs = &[][..];
        if let Some((Recurrence { injection, xs: own }, gain)) = self.recurrence.as_ref().zip(self.gain_permille) {
            keys.push(Key(Swatch::Line(fitted), say!(cx.lang, text::RECURRENCE, gain, injection)));
            xs = own;
        }
        let spread = self.worth_spread.iter().flat_map(|&(low, high)| [low, high]);
        let mut values: Vec<i64> = spread.chain(self.mean_worths.iter().chain(ghost).copied()).collect();
        // A loop that fits badly can run far off, and would flatten the rest.
        let (low, high) = Scale::extent(&values);
        let xs = &xs[..xs.iter().take_while(|x| (2 * low - high..=2 * high - low).contains(x)).count()];
        values.extend(xs);
        let mut plot = self.plot(cx, canvas, Chart::Worth, &values, keys);
        plot.ribbon(&(0..=self.fights() as i64).collect::<Vec<_>>(), &self.worth_spread, palette.blue);
        if !ghost.is_empty() {
            plot.series(ghost, Pen::ghost(palette.ink));
        }
        plot.series(&self.mean_worths, mean);
        plot.series(xs, fitted);
        plot.label_ends([(&self.mean_worths[..], palette.blue)].into_iter());
        plot.with_columns(self.fights() + 1)
    }

    fn win_points(&self, wins: &[u64]) -> Vec<Option<(f64, f64)>> {
        points(1, wins.iter().map(|&wins| Some(self.win_rate(wins))))
    }

    pub(super) fn draw_wins(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let ahead = Pen::series(regime_color(palette, self.regime), 0);
        let plain = Pen::series(palette.muted, 1);
        let keys = vec![
            Key(Swatch::Line(ahead), cx.say(text::AHEAD)),
            Key(Swatch::Line(plain), cx.say(text::PLAIN)),
            Key(Swatch::Fill(vec![palette.tint(palette.muted, 0.16)]), cx.say(noise::INTERVAL)),
        ];
        let mut plot = self.plot(cx, canvas, Chart::Wins, &[0, 1000], keys);
        let intervals: Vec<_> = self.wins.iter().map(|&wins| wilson(wins, self.seeds as u64)).collect();
        plot.ribbon(&(1..=self.fights() as i64).collect::<Vec<_>>(), &intervals, palette.muted);
        if let Some(ghost) = self.ghost(cx) {
            plot.line(&ghost.win_points(within(&ghost.wins, self.fights())), Pen::ghost(palette.ink));
        }
        plot.line(&self.win_points(&self.wins), plain);
        plot.line(&self.win_points(&self.ahead_wins), ahead);
        plot.with_columns(self.fights())
    }

    /// Each fight's gain. Fights that start from a very small gap are left out, since their ratio is mostly noise.
    pub(super) fn reliable_gains(&self) -> Vec<Option<i64>> {
        let gains = self.fight_gains.iter().zip(&self.gap_sums);
        gains.map(|(gain, &before)| gain.filter(|_| before >= self.gap_sums[0] / 10)).collect()
    }

    pub(super) fn draw_gains(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let gains = self.reliable_gains();
        let color = regime_color(palette, self.regime);
        let each = Pen::series(color, 0);
        let mean = Pen::guide(color);
        let unit = Pen::solid(palette.ink, 1.0);
        let ghost = self.ghost(cx).map(Self::reliable_gains).unwrap_or_default();
        let ghost = within(&ghost, self.fights());
        let mut keys = vec![Key(Swatch::Line(each), cx.say(text::FIGHT_GAIN))];
        keys.extend(self.gain_permille.map(|gain| Key(Swatch::Line(mean), say!(cx.lang, text::MEASURED, gain))));
        let values = gains.iter().chain(ghost).chain([&self.gain_permille]).flatten().copied();
        let values: Vec<i64> = values.chain([UNIT_GAIN - 50, UNIT_GAIN + 50]).collect();
        let mut plot = self.plot(cx, canvas, Chart::Gains, &values, keys);
        plot.level(UNIT_GAIN, unit);
        self.gain_permille.into_iter().for_each(|gain| plot.level(gain, mean));
        if !ghost.is_empty() {
            plot.line(&points(1, ghost.iter().copied()), Pen::ghost(palette.ink));
        }
        plot.line(&points(1, gains), each);
        plot.with_columns(self.fights())
    }

    pub(super) fn column_readout(&self, chart: Chart, column: usize, cx: &Context) -> Vec<String> {
        let lang = cx.lang;
        let race = self.followed(cx);
        let pair = |name: Text, value: &dyn std::fmt::Display| cx.pair(name.get(lang), value);
        let rate = |wins: u64| noise::rate(lang, self.win_rate(wins), wilson(wins, self.seeds as u64));
        let fight = say!(lang, text::FIGHT_N, n = column + 1);
        let step = if column == 0 { cx.say(text::AT_START) } else { say!(lang, text::AFTER_FIGHT, n = column) };
        match chart {
            Chart::Wins => vec![
                fight,
                pair(text::AHEAD, &rate(self.ahead_wins[column])),
                pair(text::PLAIN, &rate(self.wins[column])),
            ],
            Chart::Gains => vec![
                fight,
                pair(text::FIGHT_GAIN, &or_dash(self.fight_gains[column].map(|gain| format!("{gain}‰")))),
                pair(text::MEAN_GAP, &format!("{} → {}", self.mean_gaps[column], self.mean_gaps[column + 1])),
            ],
            Chart::Series => {
                let lines =
                    self.series.iter().map(|one| cx.pair(&format!("G = {}", one.gain_permille), &one.worths[column]));
                [step].into_iter().chain(lines).collect()
            }
            Chart::Worth => {
                let (low, high) = self.worth_spread[column];
                vec![
                    step,
                    pair(text::MEAN_WORTH, &self.mean_worths[column]),
                    cx.pair(&say!(lang, text::SPREAD, seeds = self.kept.len()), &format!("{low}–{high}")),
                    pair(text::BOOK_LOOP, &or_dash(self.recurrence.as_ref().and_then(|fitted| fitted.xs.get(column)))),
                ]
            }
            Chart::Lead | Chart::Map | Chart::Run => {
                let ahead = race.ahead.worths[column];
                let plain = race.plain.worths[column];
                let lines = [
                    (text::AHEAD, ahead),
                    (text::PLAIN, plain),
                    (text::GAP, ahead - plain),
                    (text::MEAN_GAP, self.mean_gaps[column]),
                ];
                [step].into_iter().chain(lines.map(|(name, value)| pair(name, &value))).collect()
            }
        }
    }
}
