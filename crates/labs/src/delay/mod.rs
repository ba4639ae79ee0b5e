//! 7.2: a chart per gain, a curve per delay.

use crate::LabPlan;
use crate::named::{Named, named};
use crate::panel::Panel;
use crate::shared::loops::{self, Shade, fate_text, mark_overflow, state_plot, within};
use crate::view::Shown;
use crate::view::{Context, DETAILS, Figure, Layout, Presentation, Row, Tone, View, row};
use crate::{Lab, shown};
use ashlab_analysis::delay::{self, Curve, Fate, Report};
use ashlab_analysis::feedback::X0;
use ashlab_analysis::plan::Plan;
use ashlab_charts::{Canvas, Drawing, Key, Pen, Scale, Spot, Swatch};
use ashlab_engine::recurrence::UNIT_GAIN;
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::limits;
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::value::KnobValue;
use ashlab_text::loops as text;
use ashlab_text::{Lang, figures, or_dash, say, shell};
use serde::Serialize;

/// The chart of the gain at this place in `delay.gains`.
#[derive(Clone, Copy)]
pub(crate) struct GainChart(usize);

impl Named for GainChart {
    const ALL: &'static [Self] = &[Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    const NAMES: &'static [&'static str] = &["gain1", "gain2", "gain3", "gain4", "gain5", "gain6", "gain7", "gain8"];

    fn name(self) -> &'static str {
        Self::NAMES[self.0]
    }
}

const _: () = assert!(GainChart::ALL.len() == delay::GAINS.length.1);

named!(
    enum TableName {
        Curves = "curves",
        Turns = "turns",
    }
);

pub(crate) static LAB: Lab = Lab {
    chapter: "7.2",
    preset: Some(loops::PRESET),
    file_stem: "mech07_delay",
    knobs: delay::KNOBS,
    figures: GainChart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[
        ("series[].xEnd", text::LAST_STATE),
        ("series[].settle", text::SETTLE),
        ("series[].reversals", text::REVERSALS),
        ("series[].reachEventually", figures::REACHES),
    ],
    view_knobs: &[&DETAILS],
    controls,
    ..Lab::new("delay", text::DELAY_TITLE, text::DELAY_TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    Ok(shown(Plan::ready(delay::report(&spec.battle()?, config)?)))
}

fn controls(panel: &mut Panel) {
    panel.knob(&delay::DELAYS).item_sliders = true;
    panel.knob(&delay::GAINS).item_sliders = true;
    let flatten = text::FLATTEN.get(panel.lang).to_owned();
    let history = panel.knob(&delay::HISTORY);
    let states = history.value.items();
    let flat: KnobValue = states.iter().map(|_| states[0].clone()).collect();
    history.item_sliders = true;
    history.shortcut = Some((flatten, flat.to_string()));
    panel.knob(&delay::TURNS);
    panel.fold(shell::MORE);
    loops::injection_control(panel);
    panel.knob(&delay::THRESHOLD);
    panel.add(&X0, text::EMPTY_HISTORY_START);
    panel.add(&DETAILS, text::SHOW_REPELLING);
}

impl Shown<Report> {
    fn fate(&self, lang: Lang, curve: &Curve) -> String {
        match curve.long_run {
            Fate::Shared(fate) => fate_text(lang, fate, self.injection),
            Fate::Periodic { low, high } => say!(lang, text::PERIODIC, low, high),
            Fate::Split => say!(lang, text::SPLITS),
        }
    }

    /// Compares one gain's shortest and longest delay.
    fn clause(&self, lang: Lang, curves: &[Curve]) -> Option<String> {
        let shortest = curves.iter().min_by_key(|curve| curve.delay)?;
        let longest = curves.iter().max_by_key(|curve| curve.delay)?;
        let gain = shortest.gain;
        let (clause, turn_of): (_, fn(&Curve) -> Option<usize>) = match (shortest.settle, shortest.reach_eventually) {
            (Some(_), _) if longest.settle != Some(0) => (text::SETTLE_CLAUSE, |curve| curve.settle),
            (None, Some(_)) => (text::REACH_CLAUSE, |curve| curve.reach_eventually),
            _ => {
                let fate = self.fate(lang, longest);
                let is_shared = curves.iter().all(|curve| self.fate(lang, curve) == fate);
                let clause = if is_shared { text::GAIN_FATE } else { text::DELAY_FATE };
                return Some(say!(lang, clause, gain, delay = longest.delay, fate));
            }
        };
        let when = |curve: &Curve| match turn_of(curve) {
            Some(turn) => say!(lang, text::WHEN, turn, delay = curve.delay),
            None => say!(lang, text::NEVER, horizon = limits::LOOP_TURNS, delay = curve.delay),
        };
        let when = match shortest.delay == longest.delay {
            true => when(shortest),
            false => say!(lang, text::BOTH, first = when(shortest), last = when(longest)),
        };
        Some(say!(lang, clause, gain, when, threshold = self.threshold))
    }

    fn notes(&self, view: &mut View, lang: Lang) {
        for curves in self.series.chunks(self.delays.len()) {
            if let Some(turn) = curves.iter().filter_map(|curve| curve.overflow_at).min() {
                view.note(Tone::Warning, say!(lang, text::OVERFLOWS, gain = curves[0].gain, turn));
            }
        }
        if let Some(late) = self.series.iter().find(|curve| curve.settle > Some(self.turns + 1)) {
            let gain = late.gain;
            let delay = late.delay;
            let settle = or_dash(late.settle);
            let turns = self.turns;
            view.note(
                Tone::Erratum,
                say!(lang, text::SETTLE_ERRATUM, gain, delay, settle, turns, sentinel = turns + 1),
            );
        }
        view.note(Tone::Plain, say!(lang, text::ECHO_NOTE));
        if self.series.iter().any(|curve| curve.delay >= self.history.len()) {
            view.note(
                Tone::Plain,
                say!(lang, text::PADDING_NOTE, length = self.history.len(), first = self.history[0]),
            );
        }
    }

    fn turn_row(&self, turn: usize, blank: &str) -> Row {
        let states =
            self.series.iter().map(|curve| curve.xs.get(turn).map_or_else(|| blank.to_owned(), i64::to_string));
        [turn.to_string()].into_iter().chain(states).collect()
    }
}

impl Presentation for Shown<Report> {
    type Chart = GainChart;

    fn report(&self) -> impl Serialize {
        &self.0
    }

    fn view(&self, cx: &Context) -> View {
        let lang = cx.lang;
        // There is room for two gains: the first and the last.
        let ends = [0, self.gains.len().max(2) - 1].into_iter();
        let clauses: Vec<String> = ends.filter_map(|index| self.clause(lang, self.curves(index))).collect();
        let figures: Vec<Figure> = GainChart::ALL
            .iter()
            .zip(&self.gains)
            .map(|(&chart, gain)| Figure::chart(chart, say!(lang, text::GAIN_TAB, gain)))
            .collect();
        let layout = if figures.len() == 2 { Layout::Pair } else { Layout::Tabs };
        let mut view = View { verdict: lang.sentence(&clauses), figures, layout, ..View::default() };
        self.notes(&mut view, lang);

        let mut head = cx.head(&[text::GAIN, text::DELAY, text::LAST_STATE, text::REVERSALS, text::SETTLE]);
        head.extend([say!(lang, text::REACH, threshold = self.threshold), cx.say(text::LONG_RUN)]);
        let turn = |turn: Option<usize>| match turn {
            Some(turn) if turn > self.turns => say!(lang, text::PAST_WINDOW, turn),
            other => or_dash(other),
        };
        view.table(TableName::Curves, cx.say(text::CURVE_TABLE), head, self.series.len(), |index| {
            let curve = &self.series[index];
            let settle = turn(curve.settle);
            let reach = turn(curve.reach_eventually);
            row![curve.gain, curve.delay, curve.x_end, curve.reversals, settle, reach, self.fate(lang, curve)]
        });
        let mut head = cx.head(&[text::TURN]);
        head.extend(self.series.iter().map(|curve| format!("G {} · d {}", curve.gain, curve.delay)));
        view.table(TableName::Turns, cx.say(text::TURN_TABLE), head, self.turns + 1, |turn| self.turn_row(turn, "—"));
        view
    }

    fn draw(&self, GainChart(place): GainChart, cx: &Context, canvas: &Canvas) -> Drawing {
        let curves = self.curves(place);
        let palette = canvas.palette;
        let gain = self.gains[place];
        let ghosts = cx.ghost::<Report>().map_or(&[][..], |ghost| ghost.curves(place));
        let all = curves.iter().chain(ghosts);
        let values: Vec<i64> = all.flat_map(|curve| within(&curve.xs, self.turns + 1)).copied().collect();
        let pen = |index| Pen::series(palette.series(index), index);
        let key = |(index, curve): (usize, &Curve)| Key(Swatch::Line(pen(index)), format!("d = {}", curve.delay));
        let mut keys: Vec<Key> = curves.iter().enumerate().map(key).collect();
        let (low, high) = Scale::extent(&values);
        let threshold = (low..=high).contains(&self.threshold).then(|| Pen::guide(palette.muted));
        keys.extend(
            threshold.map(|pen| Key(Swatch::Line(pen), say!(cx.lang, text::THRESHOLD_KEY, threshold = self.threshold))),
        );
        let shade = Shade::of(curves[0].fixed_band, palette.gold, gain.abs() > UNIT_GAIN);
        let title = say!(cx.lang, text::GAIN_TAB, gain);
        let mut plot = state_plot(cx, canvas, &title, self.turns, values, shade.as_slice(), keys);

        if let Some(pen) = threshold {
            plot.level(self.threshold, pen);
        }
        for (index, ghost) in ghosts.iter().enumerate() {
            plot.series(within(&ghost.xs, self.turns + 1), Pen::ghost(palette.series(index)));
        }
        for (index, curve) in curves.iter().enumerate() {
            plot.series(&curve.xs, pen(index));
        }
        if let Some(first) =
            curves.iter().filter(|curve| curve.overflow_at.is_some()).min_by_key(|curve| curve.overflow_at)
        {
            mark_overflow(&mut plot, cx.lang, &first.xs, first.overflow_at, palette.ink);
        }
        let finished = curves.iter().enumerate().filter(|(_, curve)| curve.overflow_at.is_none());
        plot.label_ends(finished.map(|(index, curve)| (&curve.xs[..], palette.series(index))));
        plot.with_columns(self.turns + 1)
    }

    fn readout(&self, GainChart(place): GainChart, (turn, _): Spot, cx: &Context) -> Vec<String> {
        let line = |curve: &Curve| cx.pair(&format!("d = {}", curve.delay), &or_dash(curve.xs.get(turn)));
        [say!(cx.lang, text::TURN_N, turn)].into_iter().chain(self.curves(place).iter().map(line)).collect()
    }

    /// The book's columns are `convD0`, `divD0` and so on. Two gains of one kind need their values to tell them apart.
    fn csv(&self) -> Vec<Row> {
        let column = |curve: &Curve| {
            let shared = self.series.iter().any(|other| other.kind == curve.kind && other.gain != curve.gain);
            let kind = if curve.gain > UNIT_GAIN { "div" } else { &curve.kind[..4] };
            if shared { format!("{kind}G{}D{}", curve.gain, curve.delay) } else { format!("{kind}D{}", curve.delay) }
        };
        let head = ["turn".to_owned()].into_iter().chain(self.series.iter().map(column)).collect();
        [head].into_iter().chain((0..=self.turns).map(|turn| self.turn_row(turn, ""))).collect()
    }
}
