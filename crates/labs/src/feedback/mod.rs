//! 7.1: three gains side by side.

use crate::LabPlan;
use crate::named::{Named, named};
use crate::panel::Panel;
use crate::shared::loops::{self, Shade, band_text, fate_text, mark_overflow, state_plot, within};
use crate::view::Shown;
use crate::view::{Context, DETAILS, Figure, Presentation, Row, Tone, View, row};
use crate::{Lab, shown};
use ashlab_analysis::feedback::{self, GAINS, Regime, Report};
use ashlab_analysis::plan::Plan;
use ashlab_charts::{Canvas, Color, Drawing, Key, Marker, Pen, Plot, Scale, Spot, Swatch};
use ashlab_engine::recurrence::{Band, Loop, STATE, UNIT_GAIN};
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::spec::SystemSpec;
use ashlab_text::loops as text;
use ashlab_text::{figures, names, or_dash, say, shell};
use serde::Serialize;

named!(
    /// One of the three loops, in the report's order.
    enum Curve {
        Divergent = "divergent",
        Critical = "critical",
        Convergent = "convergent",
    }
);

const COBWEB_REGIME: Knob = Knob::choice("view.cobweb", Curve::NAMES).or(Curve::Convergent as i64);
/// The loops to draw. All of them, if absent.
const CURVES: Knob = Knob::choices("view.curves", Curve::NAMES);

named!(
    pub(crate) enum Chart {
        States = "states",
        Band = "band",
        Ratios = "ratios",
        Cobweb = "cobweb",
    }
);
named!(
    enum TableName {
        Regimes = "regimes",
        Turns = "turns",
    }
);

pub(crate) static LAB: Lab = Lab {
    chapter: "7.1",
    preset: Some(loops::PRESET),
    file_stem: "mech07_feedback",
    knobs: feedback::KNOBS,
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[
        ("regimes[].xEnd", text::LAST_STATE),
        ("regimes[].ratioEndPermille", text::LAST_RATIO),
        ("regimes[].longRun.at", figures::RESTS_AT),
    ],
    view_knobs: &[&COBWEB_REGIME, &CURVES, &DETAILS],
    controls,
    ..Lab::new("feedback", text::FEEDBACK_TITLE, text::FEEDBACK_TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    Ok(shown(Plan::ready(feedback::report(&spec.battle()?, config)?)))
}

fn controls(panel: &mut Panel) {
    let gain = |panel: &mut Panel, curve: Curve| {
        let label = say!(panel.lang, text::GAIN_OF, regime = names::name(panel.lang, curve.name()));
        let knob = &GAINS[curve as usize];
        panel.add_at(knob.path, knob, label);
    };
    gain(panel, Curve::Convergent);
    gain(panel, Curve::Divergent);
    loops::injection_control(panel);
    panel.knob(&feedback::X0);
    panel.knob(&feedback::TURNS);
    let curves = panel.knob(&CURVES);
    if curves.value.is_unset() {
        curves.value = Curve::NAMES.iter().copied().collect();
    }
    panel.fold(shell::MORE);
    gain(panel, Curve::Critical);
    panel.knob(&COBWEB_REGIME);
    panel.add(&DETAILS, text::SHOW_REPELLING);
}

fn color(canvas: &Canvas, regime: usize) -> Color {
    [canvas.palette.ember, canvas.palette.gold, canvas.palette.blue][regime]
}

fn gain_name(regime: &Regime) -> String {
    format!("G = {}", regime.gain_permille)
}

/// The cobweb's path: for each turn, vertically to the update curve and then horizontally to the diagonal.
fn cobweb_path(xs: &[i64]) -> Vec<Option<(f64, f64)>> {
    let corners = xs.windows(2).flat_map(|pair| [(pair[0], pair[0]), (pair[0], pair[1]), (pair[1], pair[1])]);
    corners.map(|(x, y)| Some((x as f64, y as f64))).collect()
}

impl Shown<Report> {
    fn ghosts<'a>(&self, cx: &'a Context) -> &'a [Regime] {
        cx.ghost::<Report>().map_or(&[], |ghost| &ghost.regimes)
    }

    /// Those of `regimes` that the reader has not hidden, each with its place in the report.
    fn shown<'a>(regimes: &'a [Regime], cx: &Context) -> Vec<(usize, &'a Regime)> {
        let chosen = CURVES.read_choices(&cx.inputs.config_reader()).ok();
        regimes.iter().enumerate().filter(|(index, _)| chosen.as_ref().is_none_or(|all| all.contains(index))).collect()
    }

    fn keys(&self, cx: &Context, canvas: &Canvas) -> Vec<Key> {
        let key = |(index, regime)| Key(Swatch::Line(Pen::series(color(canvas, index), index)), gain_name(regime));
        Self::shown(&self.regimes, cx).into_iter().map(key).collect()
    }

    fn draw_states(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let regimes = Self::shown(&self.regimes, cx);
        let ghosts = Self::shown(self.ghosts(cx), cx);
        let all = regimes.iter().chain(&ghosts);
        let values = all.flat_map(|(_, regime)| within(&regime.xs, self.turns + 1)).copied().collect();
        let shade =
            |&(index, regime): &(usize, &Regime)| Shade::of(regime.fixed_band, color(canvas, index), regime.repelling);
        let shades: Vec<Shade> = regimes.iter().rev().filter_map(shade).collect();
        let mut plot =
            state_plot(cx, canvas, text::STATES.get(cx.lang), self.turns, values, &shades, self.keys(cx, canvas));
        for &(index, ghost) in &ghosts {
            plot.series(within(&ghost.xs, self.turns + 1), Pen::ghost(color(canvas, index)));
        }
        for &(index, regime) in &regimes {
            plot.series(&regime.xs, Pen::series(color(canvas, index), index));
            mark_overflow(&mut plot, cx.lang, &regime.xs, regime.overflow_at, color(canvas, index));
        }
        let finished = regimes.iter().filter(|(_, regime)| regime.overflow_at.is_none());
        plot.label_ends(finished.map(|&(index, regime)| (&regime.xs[..], color(canvas, index))));
        plot.with_columns(self.turns + 1)
    }

    /// The same loop, started as far beyond its band as `x0` falls short of it.
    fn mirrored(&self, regime: &Regime) -> Vec<i64> {
        let start = match regime.fixed_band {
            Band::Span(low, high) if !regime.repelling && !(low..=high).contains(&self.x0) => low + high - self.x0,
            _ => return Vec::new(),
        };
        if !(STATE.0..=STATE.1).contains(&start) {
            return Vec::new();
        }
        Loop { gain: regime.gain_permille, injection: self.injection }.run(&[start], 0, self.turns).xs
    }

    fn draw_band(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let index = cx.choice::<Curve>(&COBWEB_REGIME) as usize;
        let regime = &self.regimes[index];
        let color = color(canvas, index);
        let mirrored = self.mirrored(regime);
        let ghost = self.ghosts(cx).get(index).map_or(&[][..], |ghost| within(&ghost.xs, self.turns + 1));
        let mut curves = vec![(&regime.xs[..], Pen::series(color, index))];
        curves.extend((!mirrored.is_empty()).then(|| (&mirrored[..], Pen::series(canvas.palette.green, 0))));
        let key = |&(xs, pen): &(&[i64], Pen)| Key(Swatch::Line(pen), say!(cx.lang, text::FROM_START, start = xs[0]));
        let title = say!(cx.lang, text::BAND_TITLE, gain = regime.gain_permille);
        let keys = curves.iter().map(key).collect();
        let values = [&regime.xs, &mirrored, ghost].concat();
        let shade = Shade::of(regime.fixed_band, color, regime.repelling);
        let mut plot = state_plot(cx, canvas, &title, self.turns, values, shade.as_slice(), keys);
        if !ghost.is_empty() {
            plot.series(ghost, Pen::ghost(color));
        }
        curves.iter().for_each(|&(xs, pen)| plot.series(xs, pen));
        plot.label_ends(curves.iter().map(|&(xs, pen)| (xs, pen.color)));
        plot.with_columns(self.turns + 1)
    }

    fn draw_ratios(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let mut values = vec![UNIT_GAIN];
        let regimes = Self::shown(&self.regimes, cx);
        let ghosts = Self::shown(self.ghosts(cx), cx);
        for (_, regime) in regimes.iter().chain(&ghosts) {
            values.extend(within(&regime.ratios, self.turns).iter().flatten().chain([&regime.gain_permille]));
        }
        let muted = canvas.palette.muted;
        let mut keys = self.keys(cx, canvas);
        keys.push(Key(Swatch::Line(Pen::guide(muted)), cx.say(text::GAIN_LINE)));
        let x = Scale::exact(cx.say(text::TURN_AXIS), 0, self.turns as i64 - 1);
        let mut plot =
            Plot::new(canvas, text::RATIOS.get(cx.lang), x, Scale::around(cx.say(text::RATIO_AXIS), &values), &keys);
        let points = |regime: &Regime| -> Vec<_> {
            let ratios = within(&regime.ratios, self.turns).iter().enumerate();
            ratios.map(|(turn, ratio)| ratio.map(|ratio| (turn as f64, ratio as f64))).collect()
        };
        for &(index, ghost) in &ghosts {
            plot.line(&points(ghost), Pen::ghost(color(canvas, index)));
        }
        for &(index, regime) in &regimes {
            plot.level(regime.gain_permille, Pen::guide(color(canvas, index)));
            plot.line(&points(regime), Pen::series(color(canvas, index), index));
        }
        plot.with_columns(self.turns)
    }

    fn draw_cobweb(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let index = cx.choice::<Curve>(&COBWEB_REGIME) as usize;
        let regime = &self.regimes[index];
        let color = color(canvas, index);
        let palette = canvas.palette;
        let ghost = self.ghosts(cx).get(index).map_or(&[][..], |ghost| &ghost.xs);
        let (low, high) = Scale::extent(&[&regime.xs, ghost].concat());
        let low = low - 1;
        let high = high + 1;
        let path = Pen::solid(color, 1.6);
        let still = Pen::guide(palette.muted);
        let rule = Pen::solid(palette.ink, 1.2);
        let keys = [(path, text::PATH_LINE), (rule, text::RULE_LINE), (still, text::STILL_LINE)];
        let keys = keys.map(|(pen, name)| Key(Swatch::Line(pen), cx.say(name)));
        let scale = |title| Scale::around(cx.say(title), &[low, high]);
        let title = say!(cx.lang, text::COBWEB_TITLE, gain = regime.gain_permille);
        let mut plot = Plot::new(canvas, &title, scale(text::NOW_AXIS), scale(text::NEXT_AXIS), &keys);

        let low = low as f64;
        let high = high as f64;
        plot.line(&[Some((low, low)), Some((high, high))], still);
        plot.line(&self.rule_line(regime.gain_permille, low, high), rule);
        if !ghost.is_empty() {
            plot.line(&cobweb_path(ghost), Pen::ghost(color));
        }
        plot.line(&cobweb_path(&regime.xs), path);
        plot.marks(&[(self.x0 as f64, self.x0 as f64)], Marker::Ring, 3.5, color);
        plot.marks(&[(regime.x_end as f64, regime.x_end as f64)], Marker::Dot, 4.0, color);
        plot.with_points(&regime.xs.windows(2).map(|pair| (pair[0] as f64, pair[1] as f64)).collect::<Vec<_>>())
    }

    /// The update rule as a curve, including truncation, clipped to the plot.
    fn rule_line(&self, gain: i64, low: f64, high: f64) -> Vec<Option<(f64, f64)>> {
        let samples = ((high - low) as usize).clamp(1, 200);
        let point = |sample: usize| {
            let x = (low + (high - low) * sample as f64 / samples as f64).round();
            let y = (gain as f64 * x / 1000.0).trunc() + self.injection as f64;
            (low..=high).contains(&y).then_some((x, y))
        };
        (0..=samples).map(point).collect()
    }

    fn turn_row(&self, turn: usize, blank: &str) -> Row {
        let states = self.regimes.iter().map(|regime| regime.xs.get(turn).copied());
        let ratios = self.regimes.iter().map(|regime| regime.ratios.get(turn).copied().flatten());
        let cells = [Some(turn as i64)].into_iter().chain(states).chain(ratios);
        cells.map(|cell| cell.map_or_else(|| blank.to_owned(), |number| number.to_string())).collect()
    }
}

impl Presentation for Shown<Report> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        &self.0
    }

    fn view(&self, cx: &Context) -> View {
        let lang = cx.lang;
        let fate = |regime: &Regime| fate_text(lang, regime.long_run, self.injection);
        let clause = |regime: &Regime| say!(lang, text::GAIN_FATE, gain = regime.gain_permille, fate = fate(regime));
        let mut clauses: Vec<String> =
            Self::shown(&self.regimes, cx).into_iter().map(|(_, regime)| clause(regime)).collect();
        if let Some(first) = clauses.first_mut() {
            *first = say!(lang, text::FEEDBACK_VERDICT, fates = first);
        }
        let figures = Figure::charts(
            cx,
            &[
                (Chart::States, text::STATES),
                (Chart::Band, text::BAND_CHART),
                (Chart::Ratios, text::RATIOS),
                (Chart::Cobweb, text::COBWEB),
            ],
        );
        let mut view = View { verdict: lang.sentence(&clauses), figures, ..View::default() };

        for regime in &self.regimes {
            let gain = regime.gain_permille;
            if let Some(turn) = regime.overflow_at {
                view.note(Tone::Warning, say!(lang, text::OVERFLOWS, gain, turn));
            }
            if matches!(regime.fixed_band, Band::Span(low, high) if high < 0 || low > 1999) {
                view.note(
                    Tone::Erratum,
                    say!(lang, text::BAND_ERRATUM, gain, band = band_text(lang, regime.fixed_band)),
                );
            }
        }
        view.note(Tone::Plain, cx.say(text::RATIO_NOTE));

        let head = cx.head(&[text::GAIN, text::KIND, text::LAST_STATE, text::LAST_RATIO, text::BAND, text::LONG_RUN]);
        view.table(TableName::Regimes, cx.say(text::REGIME_TABLE), head, self.regimes.len(), |index| {
            let regime = &self.regimes[index];
            let band = band_text(lang, regime.fixed_band);
            let band = if regime.repelling { say!(lang, text::REPELLING, band) } else { band };
            let kind = names::name(lang, regime.kind);
            let ratio = or_dash(regime.ratio_end_permille);
            row![regime.gain_permille, kind, regime.x_end, ratio, band, fate(regime)]
        });
        let mut head = cx.head(&[text::TURN]);
        for title in [text::STATE_AT, text::RATIO_AT] {
            head.extend(self.regimes.iter().map(|regime| say!(lang, title, gain = regime.gain_permille)));
        }
        view.table(TableName::Turns, cx.say(text::TURN_TABLE), head, self.turns + 1, |turn| self.turn_row(turn, "—"));
        view
    }

    fn draw(&self, chart: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        match chart {
            Chart::States => self.draw_states(cx, canvas),
            Chart::Band => self.draw_band(cx, canvas),
            Chart::Ratios => self.draw_ratios(cx, canvas),
            Chart::Cobweb => self.draw_cobweb(cx, canvas),
        }
    }

    fn readout(&self, chart: Chart, (turn, _): Spot, cx: &Context) -> Vec<String> {
        let mut lines = vec![say!(cx.lang, text::TURN_N, turn)];
        let close_up = &self.regimes[cx.choice::<Curve>(&COBWEB_REGIME) as usize];
        let shown = Self::shown(&self.regimes, cx).into_iter().map(|(_, regime)| regime);
        match chart {
            Chart::States => {
                lines.extend(shown.map(|regime| cx.pair(&gain_name(regime), &or_dash(regime.xs.get(turn)))))
            }
            Chart::Ratios => lines.extend(shown.map(|regime| {
                let ratio = regime.ratios.get(turn).copied().flatten();
                cx.pair(&gain_name(regime), &or_dash(ratio.map(|ratio| format!("{ratio}‰"))))
            })),
            Chart::Band => {
                for xs in [&close_up.xs, &self.mirrored(close_up)].into_iter().filter(|xs| !xs.is_empty()) {
                    lines.push(cx.pair(&say!(cx.lang, text::FROM_START, start = xs[0]), &or_dash(xs.get(turn))));
                }
            }
            Chart::Cobweb => {
                let step = format!("{} → {}", or_dash(close_up.xs.get(turn)), or_dash(close_up.xs.get(turn + 1)));
                lines.push(cx.pair(&gain_name(close_up), &step));
            }
        }
        lines
    }

    fn csv(&self) -> Vec<Row> {
        let head = row!["turn", "xDivergent", "xCritical", "xConvergent", "gDivergent", "gCritical", "gConvergent"];
        [head].into_iter().chain((0..=self.turns).map(|turn| self.turn_row(turn, ""))).collect()
    }
}
