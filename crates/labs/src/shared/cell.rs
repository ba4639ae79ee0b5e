//! What the two plane labs share: a cell's read-out, and the win and the loss that open when it is selected.

use crate::shared::board::STEP;
use crate::shared::ending::{self, EndingZones};
use crate::shared::measure::{Measure, Ramp, tell};
use crate::shared::rivals::PlayerBoundaries;
use crate::subject::{self, Run, Wording};
use crate::view::{Context, DETAILS, Row, Tone, View};
use ashlab_analysis::examples::Cell;
use ashlab_charts::markup::{Node, el};
use ashlab_charts::{Canvas, Color, Key, Marker, Pen, Plot, Scale, Spot, Swatch};
use ashlab_engine::sweep::{Endings, GridSweep, Plane};
use ashlab_engine::system::Dial;
use ashlab_input::link::Pairs;
use ashlab_schema::knob::{ANY_INTEGER, Knob};
use ashlab_text::battle as text;
use ashlab_text::exact;
use ashlab_text::{measure, noise, say, shell, work};

/// The selected cell's row value and column value, or nothing.
pub const CELL: Knob = Knob::ints("view.cell", ANY_INTEGER, (0, 2));
/// The chart part that the selected cell opens under, by its place among the lab's charts, from 1. With 0 it is none.
pub const CELL_CHART: Knob = Knob::int("view.cellChart", (0, 9)).or(0);
const WIN_STEP: Knob = Knob { path: "view.winStep", ..STEP };
const LOSS_STEP: Knob = Knob { path: "view.lossStep", ..STEP };
pub(crate) const MARK_SETTING: Knob = Knob::flag("view.markSetting");
pub(crate) static VIEW_KNOBS: &[&Knob] = &[&CELL, &CELL_CHART, &WIN_STEP, &LOSS_STEP, &MARK_SETTING, &DETAILS];

/// How deep a map of win rates is coloured.
const STRENGTH: f64 = 0.5;

/// A measured plane. Its spots are the sweep's columns and rows.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    pub sweep: &'a GridSweep,
    pub plane: &'a Plane,
}

impl<'a> Cells<'a> {
    pub(crate) fn measure(self) -> Measure<'a> {
        Measure::of(self.sweep)
    }

    /// The colours of a measure other than wins, which go by how a cell's runs end.
    pub(crate) fn ramp(self, strength: f64) -> Option<Ramp> {
        (!self.measure().is_win_rate()).then(|| Ramp::new(self.plane, strength))
    }

    pub(crate) fn color(self, (col, row): Spot, canvas: &Canvas, ramp: Option<&Ramp>, strength: f64) -> Color {
        match ramp {
            Some(ramp) => ramp.color(canvas.palette, self.plane.level(row, col)),
            None => ending::shade(canvas.palette, self.at((col, row)), strength),
        }
    }

    /// A count of one exact cell, out of [`ashlab_engine::solve::GAMES`] however many players share it.
    fn scaled(self, count: u64) -> i64 {
        (count / self.sweep.systems.len() as u64) as i64
    }

    pub(crate) fn win_rates(self) -> Vec<i64> {
        self.plane.levels().filter(|_| self.measure().is_win_rate()).collect()
    }

    pub(crate) fn unit(self) -> &'static str {
        if self.measure().is_win_rate() { "‰" } else { "" }
    }

    fn wording(self) -> &'static Wording {
        subject::of(self.sweep.system()).wording()
    }

    pub(crate) fn at(self, (col, row): Spot) -> Endings {
        self.plane.at(row, col)
    }

    /// Whether the plane is the one row of a system with one dial.
    pub(crate) fn is_line(self) -> bool {
        self.sweep.rows().dial == Dial::Unused
    }

    /// Names a row by its dial and value. With only one dial, the single row is named by what it measures.
    pub(crate) fn row_label(self, value: i64, cx: &Context) -> String {
        if self.is_line() { self.measure().title(cx.lang) } else { format!("{} {value}", self.row_name(cx)) }
    }

    /// A table row that starts with the row dial's value. With only one dial, that column is left out.
    pub(crate) fn keyed(self, row: Row) -> Row {
        row.into_iter().skip(usize::from(self.is_line())).collect()
    }

    pub(crate) fn row_name(self, cx: &Context) -> String {
        subject::of(self.sweep.system()).dial_label(cx.lang, self.sweep.rows().dial)
    }

    pub(crate) fn col_name(self, cx: &Context) -> String {
        subject::of(self.sweep.system()).dial_label(cx.lang, self.sweep.cols().dial)
    }

    pub(crate) fn rate(self, (col, row): Spot, cx: &Context) -> String {
        self.measure().figure(cx.lang, self.plane.level(row, col), self.plane.interval(row, col))
    }

    /// Whether the seeds cannot yet tell which side of a level the cell is on.
    pub(crate) fn straddles(self, (col, row): Spot, level: i64) -> bool {
        let (low, high) = self.plane.interval(row, col);
        low < level && level <= high && !self.measure().is_certain()
    }

    /// The same settings on another plane with the same two dials. A row between two of its rows takes the lower.
    pub(crate) fn locate(self, (col, row): Spot, other: Cells) -> Option<Spot> {
        let index = |wanted: usize| {
            let side = &other.sweep.sides[wanted];
            let own = &self.sweep.sides;
            let position = own.iter().position(|known| known.dial == side.dial)?;
            let value = own[position].values()[[row, col][position]];
            side.values()
                .partition_point(|&known| known <= value)
                .checked_sub(1)
                .filter(|_| side.values().last() >= Some(&value))
        };
        Some((index(1)?, index(0)?))
    }

    /// An empty heat map. `col_values` may be fewer than the plane's.
    pub(crate) fn plot<'c>(
        self,
        cx: &Context,
        canvas: &'c Canvas,
        title: &str,
        col_values: Vec<i64>,
        keys: &[Key],
    ) -> Plot<'c> {
        let x = Scale::cells(format!("{} →", self.col_name(cx)), col_values);
        let y = if self.is_line() {
            Scale::names(String::new(), vec![String::new()])
        } else {
            Scale::cells(format!("↑ {}", self.row_name(cx)), self.sweep.rows().values().to_vec())
        };
        Plot::new(canvas, title, x, y, keys)
    }

    /// The plane coloured by how its battles end, hatched on request where a cell could lie on either side of `level`.
    /// The caller draws over it, then labels the zones.
    pub(crate) fn map<'c>(
        self,
        cx: &Context,
        canvas: &'c Canvas,
        title: &str,
        level: i64,
        own_keys: Vec<Key>,
        rivals: PlayerBoundaries,
    ) -> (Plot<'c>, EndingZones) {
        let cols = self.sweep.cols().values();
        let rows = self.sweep.rows().values();
        let zones = EndingZones::new(self.measure(), (cols.len(), rows.len()), |spot| Some(self.at(spot)));
        let mut keys = own_keys;
        keys.extend(rivals.keys(cx, canvas));
        keys.extend(zones.keys(cx, canvas, STRENGTH));
        let ramp = self.ramp(STRENGTH);
        keys.extend(ramp.as_ref().map(|ramp| ramp.key(cx.lang, canvas.palette, self.measure())));
        keys.extend((ramp.is_none() && !self.measure().is_certain()).then(|| rate_key(cx, canvas)));
        keys.extend(cx.shows_details().then(|| Key(Swatch::Hatch, cx.say(noise::CANNOT_TELL))));
        let mut plot = self.plot(cx, canvas, title, cols.to_vec(), &keys);
        plot.cells(|spot| {
            rivals.shade(canvas, spot).unwrap_or_else(|| self.color(spot, canvas, ramp.as_ref(), STRENGTH))
        });
        rivals.draw(&mut plot, canvas, |spot| spot);
        if cx.shows_details() {
            plot.hatch(|spot| self.straddles(spot, level));
        }
        (plot, zones)
    }

    pub(crate) fn selected(self, cx: &Context) -> Option<Spot> {
        let &[row, col] = &CELL.read_ints(&cx.inputs.config_reader()).ok()?[..] else { return None };
        Some((self.sweep.cols().index_of(col)?, self.sweep.rows().index_of(row)?))
    }

    pub(crate) fn select(self, (col, row): Spot) -> Pairs {
        let cell = format!("{},{}", self.sweep.rows().values()[row], self.sweep.cols().values()[col]);
        [(&CELL, cell.as_str()), (&CELL_CHART, "0"), (&WIN_STEP, "0"), (&LOSS_STEP, "0")]
            .map(|(knob, text)| (knob.path.to_owned(), text.to_owned()))
            .into()
    }

    pub(crate) fn heading(self, (col, row): Spot, cx: &Context) -> [String; 2] {
        let x = self.sweep.cols().values()[col];
        let y = self.sweep.rows().values()[row];
        let cell = self.at((col, row));
        let place = if self.is_line() {
            format!("{} {x}", self.col_name(cx))
        } else {
            say!(cx.lang, text::CELL, first = self.col_name(cx), x, second = self.row_name(cx), y)
        };
        [
            place,
            match self.measure().is_win_rate() {
                true if self.plane.is_exact() => {
                    say!(cx.lang, self.wording().exact.cell_rate, rate = exact::percent(self.scaled(cell.won)))
                }
                true => say!(
                    cx.lang,
                    text::CELL_RATE,
                    rate = self.rate((col, row), cx),
                    won = cell.won,
                    games = cell.games()
                ),
                false => tell!(self.measure(), cx.lang, measure::CELL, figure = self.rate((col, row), cx)),
            },
        ]
    }

    /// `extra` is what the lab itself knows about the cell.
    pub(crate) fn readout(self, spot: Spot, cx: &Context, extra: Vec<String>) -> Vec<String> {
        let cell = self.at(spot);
        let mut lines = self.heading(spot, cx).to_vec();
        if !self.measure().is_win_rate() {
            return [lines, extra].concat();
        }
        let losses = self.wording().loss_counts.into_iter().zip([cell.died, cell.out_of_actions, cell.turn_limit]);
        let shown =
            |count| if self.plane.is_exact() { exact::percent(self.scaled(count)) + "%" } else { count.to_string() };
        lines.extend(
            losses.filter(|(_, count)| *count > 0).map(|(name, count)| cx.pair(name.get(cx.lang), &shown(count))),
        );
        lines.extend(extra);
        lines.extend((self.selected(cx) != Some(spot)).then(|| cx.say(self.wording().select_hint)));
        lines
    }

    /// Adds the split of losses, and the selected cell's battles.
    pub(crate) fn describe(self, view: &mut View, cx: &Context) {
        let all = self.plane.total();
        let lost = all.games() - all.won;
        let script = all.out_of_actions;
        let died = all.died;
        let limit = all.turn_limit;
        let has_split =
            lost > 0 && self.measure().is_win_rate() && subject::of(self.sweep.system()).tells_losses_apart(all);
        if has_split && self.plane.is_exact() {
            let [script, died, limit] = [script, died, limit].map(|count| exact::share((1000 * count / lost) as usize));
            view.note(Tone::Plain, say!(cx.lang, self.wording().exact.loss_split, script, died, limit));
        } else if has_split {
            view.note(Tone::Plain, say!(cx.lang, self.wording().loss_split, lost, script, died, limit));
        }
        view.selection = self.selected(cx).map(|spot| {
            let [place, rate] = self.heading(spot, cx);
            let closed = format!("{}=&{}=0", CELL.path, CELL_CHART.path);
            let close = el("button").set("type", "button").set("data-set", &closed);
            let head = el("div")
                .class("selection-head")
                .child(el("b").text(&place))
                .child(close.text(shell::CLOSE.get(cx.lang)));
            let runs = match self.own_view(spot, cx) {
                Some(own) => vec![own],
                None if self.measure().is_win_rate() => vec![self.example(true, cx), self.example(false, cx)],
                None => Vec::new(),
            };
            let parts = [head, el("p").text(&rate)].into_iter().chain(runs);
            el("div").class("selection").set("role", "group").set("aria-label", &place).children(parts)
        });
    }

    pub(crate) fn selected_cell(self, cx: &Context) -> Option<Cell> {
        let spot =
            self.selected(cx).filter(|&spot| self.measure().is_win_rate() && self.own_view(spot, cx).is_none())?;
        Some(Cell { runs: self.runs_at(spot), endings: self.at(spot) })
    }

    fn runs_at(self, (col, row): Spot) -> GridSweep {
        let systems = self.sweep.systems_at(row * self.sweep.cols().values().len() + col);
        GridSweep::new(systems, Vec::new(), self.sweep.seeds.clone())
    }

    fn own_view(self, spot: Spot, cx: &Context) -> Option<Node> {
        subject::of(self.sweep.system()).show_cell(&self.runs_at(spot), cx.lang)
    }

    /// Marks where the spec's own values lie, once a setting has been opened. `cols` are the columns drawn.
    pub(crate) fn mark_setting(self, plot: &mut Plot, cx: &Context, canvas: &Canvas, cols: &[i64]) {
        let system = self.sweep.system();
        let rows = self.sweep.rows();
        let at = position(cols, system.get(self.sweep.cols().dial)).zip(position(rows.values(), system.get(rows.dial)));
        if let Some(at) = at.filter(|_| cx.index(&MARK_SETTING) == 1) {
            plot.marks(&[at], Marker::Diamond, 6.5, canvas.palette.ink);
            let side = if 2.0 * at.0 < cols.len() as f64 { 1.0 } else { -1.0 };
            plot.note(work::THIS_SETTING.get(cx.lang), at, (side * 46.0, 0.0), canvas.palette.ink);
        }
    }

    fn example(self, won: bool, cx: &Context) -> Node {
        let (title, absent, step) = match won {
            true => (text::A_WIN, self.wording().no_win, WIN_STEP),
            false => (text::A_LOSS, self.wording().no_loss, LOSS_STEP),
        };
        let example = el("div").class(if won { "example win" } else { "example loss" });
        let Some(found) = cx.examples.filter(|found| self.selected_cell(cx).as_ref() == Some(&found.cell)) else {
            return example.children(won.then(|| el("p").text(work::NO_EXAMPLES_YET.get(cx.lang))));
        };
        let Some(run) = if won { &found.win } else { &found.loss }.as_ref() else {
            return example.child(el("p").text(absent.get(cx.lang)));
        };
        let title = say!(cx.lang, title, seed = run.seed);
        let run = Run { example: run, title, step: &step, has_rivals: self.sweep.systems.len() > 1 };
        subject::of(self.sweep.system()).show_run(example, run, cx)
    }
}

/// Where a value lies along a side, in cells. `None` beyond its ends.
fn position(values: &[i64], value: i64) -> Option<f64> {
    let below = values.partition_point(|&known| known <= value).checked_sub(1)?;
    let past = match value - values[below] {
        0 => 0.0,
        past => past as f64 / (values.get(below + 1)? - values[below]) as f64,
    };
    Some(below as f64 + past)
}

fn rate_key(cx: &Context, canvas: &Canvas) -> Key {
    let palette = canvas.palette;
    let ramp = (5..=10).rev().map(|tenth| palette.rate(100 * tenth, palette.blue, STRENGTH)).collect();
    Key(Swatch::Fill(ramp), cx.say(text::RATE_KEY))
}

pub(crate) fn mark_selected(plot: &mut Plot, canvas: &Canvas, spot: Option<Spot>) {
    if let Some(spot) = spot {
        plot.frame(spot, spot, Pen::solid(canvas.palette.paper, 5.0));
        plot.frame(spot, spot, Pen::solid(canvas.palette.ink, 2.5));
    }
}

/// Values along a slice as a line's points, leaving out those beyond the chart's ends.
pub(crate) fn curve(xs: &[i64], ys: &[i64], (from, to): (i64, i64)) -> Vec<Option<(f64, f64)>> {
    xs.iter().zip(ys).map(|(&x, &y)| (from..=to).contains(&x).then_some((x as f64, y as f64))).collect()
}
