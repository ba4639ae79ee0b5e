//! 12.1: the coupling matrix, a heat map for each direction.

use crate::LabPlan;
use crate::finding::{Claim, Finding};
use crate::named::{Named, named};
use crate::shared::defaults::Defaults;
use crate::shared::measure::Measure;
use crate::shared::operating_point;
use crate::subject;
use crate::view::Shown;
use crate::view::{Context, DETAILS, Figure, Note, Presentation, Row, Tone, View, or_blank, row};
use crate::visit::Visits;
use crate::{Lab, shown};
use ashlab_analysis::coupling::{self, Effect, Report, Silence};
use ashlab_charts::{Canvas, Drawing, Key, Plot, Scale, Spot, Swatch};
use ashlab_engine::system::{Dial, Observable};
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::value::KnobValue;
use ashlab_text::coupling as text;
use ashlab_text::{Lang, Text, errors, figures, noise, or_dash, say};
use serde::Serialize;

named!(
    enum Unit {
        Difference = "difference",
        Permille = "permille",
        Exact = "exact",
    }
);

const UNIT: Knob = Knob::choice("view.unit", Unit::NAMES).or(Unit::Difference as i64);
/// The direction whose matrix the lab opens on.
const FIRST: Knob = Knob::choice("view.first", Chart::NAMES).or(Chart::Up as i64);

named!(
    /// The matrix of one direction, in the order of a row's effects.
    pub(crate) enum Chart {
        Up = "up",
        Down = "down",
    }
);
named!(
    enum TableName {
        Matrix = "matrix",
        Sums = "sums",
        Intervals = "intervals",
    }
);

pub(crate) static LAB: Lab = Lab {
    chapter: "12.1",
    preset: Some(operating_point::PRESET),
    file_stem: "mech12_coupling",
    analyses_system: true,
    knobs: coupling::KNOBS,
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[("base.winPermille", figures::WIN_RATE)],
    view_knobs: &[&UNIT, &FIRST, &DETAILS],
    controls: |panel| {
        operating_point::controls(
            panel,
            |panel| _ = panel.knob(&UNIT),
            |panel| _ = panel.add_observables(&coupling::OBSERVABLES, text::OBSERVABLES),
        );
    },
    linked_changes: operating_point::linked_changes,
    centre: Some(operating_point::centre),
    defaults: Some(set_defaults),
    ..Lab::new("coupling", text::TITLE, text::TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    Ok(shown(coupling::plan(spec, config)?))
}

fn set_defaults(defaults: &mut Defaults) {
    operating_point::set_defaults(defaults);
    let subject = subject::of(defaults.system);
    if !subject.runs_in_process() {
        return;
    }
    let varying = subject.observables().into_iter().filter(|&observable| subject.varies(observable));
    defaults.set(&coupling::OBSERVABLES, KnobValue::from_iter(varying.map(|one| subject.observable_name(one))));
}

fn signed(number: impl Into<i128>) -> String {
    let number = number.into();
    if number > 0 { format!("+{number}") } else { number.to_string() }
}

impl Shown<Report> {
    fn knob_name(&self, lang: Lang, dial: Dial) -> String {
        subject::of(&self.point.system).dial_label(lang, dial)
    }

    fn row_names(&self, lang: Lang, test: impl Fn(&coupling::Row) -> bool) -> Vec<String> {
        self.rows.iter().filter(|row| test(row)).map(|row| self.knob_name(lang, row.dial)).collect()
    }

    fn silent_names(&self, lang: Lang) -> Vec<String> {
        self.silent_columns().into_iter().map(|at| subject::of(&self.point.system).observable_label(lang, at)).collect()
    }

    fn change(&self, dial: Dial, direction: Chart) -> String {
        signed(self.point.step_of(dial) * if direction == Chart::Up { 1 } else { -1 })
    }

    fn has_one_step(&self) -> bool {
        self.rows.iter().all(|row| self.point.step_of(row.dial) == self.point.step_of(self.rows[0].dial))
    }

    fn title(&self, lang: Lang, direction: Chart) -> String {
        match direction {
            _ if self.has_one_step() => say!(lang, text::NUDGE, change = self.change(self.rows[0].dial, direction)),
            Chart::Up => say!(lang, text::NUDGE_UP),
            Chart::Down => say!(lang, text::NUDGE_DOWN),
        }
    }

    /// A row's name on a chart. It carries the nudge where the title cannot.
    fn tick(&self, lang: Lang, dial: Dial, direction: Chart) -> String {
        let name = self.knob_name(lang, dial);
        if self.has_one_step() { name } else { format!("{} {name}", self.change(dial, direction)) }
    }

    fn column_name(&self, lang: Lang, column: usize) -> String {
        subject::of(&self.point.system).observable_label(lang, self.observables[column])
    }

    fn cell_text(&self, effect: &Effect, unit: Unit) -> String {
        match unit {
            Unit::Difference | Unit::Permille if effect.delta == 0 && effect.sum_delta != 0 => "≈0".to_owned(),
            Unit::Difference => signed(effect.delta),
            Unit::Permille => or_dash(effect.permille.map(signed)),
            Unit::Exact => noise::signed(effect.estimate.mean),
        }
    }

    /// Rows are drawn from the top down.
    fn row_at(&self, (_, row): Spot) -> &coupling::Row {
        &self.rows[self.rows.len() - 1 - row]
    }

    fn effect(&self, dial: Dial, direction: Chart, observable: Observable) -> Option<&Effect> {
        let effects = self.rows.iter().find(|row| row.dial == dial)?.effects[direction as usize].as_ref()?;
        effects.get(self.observables.iter().position(|&known| known == observable)?)
    }

    /// The label drawn across a row that has no numbers worth showing.
    fn row_label(row: &coupling::Row, direction: Chart) -> Option<Text> {
        match (&row.effects[direction as usize], row.silence()) {
            (None, _) => Some(text::OUT_OF_RANGE),
            (_, Some(Silence::Inactive)) => Some(text::INACTIVE),
            (_, Some(Silence::Unread)) => Some(text::UNREAD),
            (_, Some(Silence::StepTooSmall)) => Some(text::STEP_TOO_SMALL),
            _ => None,
        }
    }

    fn verdict(&self, lang: Lang) -> String {
        let point = self.knob_name(lang, self.point.dial);
        let value = self.point.system.get(self.point.dial);
        let Some(row) = self.most_sensitive() else { return say!(lang, text::NOTHING_MOVES, point, value) };
        let unit = if row.is_hidden() { Unit::Exact } else { Unit::Difference };
        let clause = |direction: Chart| {
            let effects = row.effects[direction as usize].as_ref()?.iter().enumerate();
            let moved = effects.filter(|(_, effect)| effect.delta != 0 || (row.is_hidden() && effect.sum_delta != 0));
            let cell = |(column, effect)| {
                subject::of(&self.point.system).amount(lang, self.observables[column], &self.cell_text(effect, unit))
            };
            let cells: Vec<String> = moved.map(cell).collect();
            (!cells.is_empty()).then(|| {
                say!(lang, text::EFFECTS, change = self.change(row.dial, direction), cells = lang.list(&cells))
            })
        };
        let effects = lang.sentence(&[Chart::Up, Chart::Down].into_iter().filter_map(clause).collect::<Vec<_>>());
        let wording = if self.is_tied(row) { text::VERDICT_BY_SIZE } else { text::VERDICT };
        let verdict = say!(lang, wording, point, value, knob = self.knob_name(lang, row.dial), effects);
        let decisive =
            self.moves_win_rate_most().filter(|(dial, ..)| *dial != row.dial).map(|(dial, direction, effect)| {
                let change = self.change(dial, direction);
                let effect = noise::signed(effect.estimate.mean);
                say!(lang, text::MOVES_WINS, knob = self.knob_name(lang, dial), change, effect)
            });
        lang.paragraph(&[verdict].into_iter().chain(decisive).chain(self.larger_change(lang, row)).collect::<Vec<_>>())
    }

    /// Names a knob that moves fewer cells than `first` but one of them more than twice as far, as a share of its base.
    fn larger_change(&self, lang: Lang, first: &coupling::Row) -> Option<String> {
        let largest = |row: &coupling::Row| {
            let others = self.observables.iter().filter(|&&observable| observable != Observable::Win);
            let cells =
                others.flat_map(|&observable| [Chart::Down, Chart::Up].map(|direction| (direction, observable)));
            let shares = cells
                .filter_map(|(direction, at)| Some((self.effect(row.dial, direction, at)?.share(), direction, at)));
            shares.max_by_key(|&(share, ..)| share).map(|cell| (row.dial, cell))
        };
        let (dial, (share, direction, observable)) =
            self.rows.iter().filter_map(largest).max_by_key(|(_, cell)| cell.0)?;
        let effect = self
            .effect(dial, direction, observable)
            .filter(|_| largest(first).is_some_and(|(_, own)| share > 2 * own.0))?;
        let cell = subject::of(&self.point.system).amount(lang, observable, &signed(effect.delta));
        Some(say!(
            lang,
            text::MOVES_FURTHEST,
            knob = self.knob_name(lang, dial),
            change = self.change(dial, direction),
            cell
        ))
    }

    /// The nudge with the largest effect on the win rate, which a count of cells can overlook.
    fn moves_win_rate_most(&self) -> Option<(Dial, Chart, &Effect)> {
        let nudges =
            self.rows.iter().rev().flat_map(|row| [Chart::Down, Chart::Up].map(|direction| (row.dial, direction)));
        let effects = nudges
            .filter_map(|(dial, direction)| Some((dial, direction, self.effect(dial, direction, Observable::Win)?)));
        effects.filter(|(.., effect)| effect.sum_delta != 0).max_by_key(|(.., effect)| effect.sum_delta.abs())
    }

    /// Whether a chart marks the row's effects that flooring hides, where the book prints 0.
    fn marks_rounding(row: &coupling::Row, cx: &Context) -> bool {
        cx.shows_details() || row.is_hidden()
    }

    fn notes(&self, view: &mut View, lang: Lang) {
        let asymmetric = self.asymmetric_rows();
        let subject = subject::of(&self.point.system);
        let unread_rows = subject.wording().unread_dials;
        for notice in &self.notices {
            view.note(Tone::Warning, errors::notice(lang, notice));
        }
        if asymmetric.is_empty() {
            view.note(Tone::Plain, say!(lang, text::SYMMETRIC));
        }
        let rows = |test: &dyn Fn(&coupling::Row) -> bool| self.row_names(lang, test);
        for (note, listed) in [
            (text::ASYMMETRIC, rows(&|row| asymmetric.contains(&row.dial))),
            (text::SILENT_COLUMNS, self.silent_names(lang)),
            (text::INACTIVE_ROWS, rows(&|row| row.silence() == Some(Silence::Inactive))),
            (unread_rows, rows(&|row| row.silence() == Some(Silence::Unread))),
            (text::STEP_TOO_SMALL_ROWS, rows(&|row| row.silence() == Some(Silence::StepTooSmall))),
            (text::HIDDEN_ROWS, rows(&|row| row.is_hidden())),
        ] {
            if listed.is_empty() {
                continue;
            }
            let said = say!(lang, note, knobs = lang.list(&listed), columns = lang.list(&listed));
            let dials: Vec<Dial> = self.rows.iter().map(|row| row.dial).collect();
            match (note == unread_rows).then(|| subject.links_for_unread_dials(lang, &dials)).flatten() {
                Some(Visits { intro, list }) => {
                    view.notes.push(Note { tone: Tone::Plain, text: lang.paragraph(&[said, intro]), visits: list });
                }
                None => view.note(Tone::Plain, said),
            }
        }
        if !subject.can_win() {
            return;
        }
        let ends = self.base.endings;
        let games = ends.games();
        let won = ends.won;
        let died = ends.died;
        let limit = ends.turn_limit;
        let script = ends.out_of_actions;
        let wins = Measure { system: &self.point.system, observable: Observable::Win };
        let split = say!(lang, subject.wording().endings, games, won, died, limit, script);
        let rate = say!(lang, text::WIN_AT_POINT, rate = wins.figure(lang, ends.win_permille(), ends.interval()));
        view.note(Tone::Plain, if subject.tells_losses_apart(ends) { lang.paragraph(&[split, rate]) } else { rate });
    }

    /// Row `index` of the long form, in the book's order: each knob down, then up.
    fn long_row(&self, index: usize, name: impl Fn(Dial) -> String, cell: impl Fn(Option<&Effect>) -> String) -> Row {
        let row = &self.rows[index / 2];
        let direction = [Chart::Down, Chart::Up][index % 2];
        let cells = self.observables.iter().map(|&observable| cell(self.effect(row.dial, direction, observable)));
        let change = self.point.step_of(row.dial) * [-1, 1][index % 2];
        row![name(row.dial), change].into_iter().chain(cells).collect()
    }

    fn table(
        &self,
        view: &mut View,
        cx: &Context,
        (table, title): (TableName, String),
        base: fn(&Report, Observable) -> i128,
        cell: impl Fn(&Effect) -> String,
    ) {
        let columns = (0..self.observables.len()).map(|column| self.column_name(cx.lang, column));
        let head = cx.head(&[text::KNOB, text::CHANGE]).into_iter().chain(columns).collect();
        view.table(table, title, head, 2 * self.rows.len() + 1, |index| match index.checked_sub(1) {
            Some(index) => {
                self.long_row(index, |dial| self.knob_name(cx.lang, dial), |effect| or_dash(effect.map(&cell)))
            }
            None => {
                let bases = self.observables.iter().map(|&observable| base(self, observable).to_string());
                row![cx.say(text::BASE), "—"].into_iter().chain(bases).collect()
            }
        });
    }

    fn write_cells(&self, plot: &mut Plot, direction: Chart, cx: &Context) {
        let unit = cx.choice(&UNIT);
        for y in 0..self.rows.len() {
            let row = self.row_at((0, y));
            if let Some(text) = Self::row_label(row, direction) {
                plot.banner(y, text.get(cx.lang));
                continue;
            }
            for (x, effect) in row.effects[direction as usize].iter().flatten().enumerate() {
                let figure = |effect: &Effect| match unit {
                    Unit::Difference | Unit::Permille if effect.delta == 0 && !Self::marks_rounding(row, cx) => {
                        "0".to_owned()
                    }
                    _ => self.cell_text(effect, unit),
                };
                let text = figure(effect);
                let observable = self.observables[x];
                let before =
                    cx.ghost::<Report>().and_then(|ghost| ghost.effect(row.dial, direction, observable).map(figure));
                let scale = if unit == Unit::Permille { self.base(observable) } else { 1000 };
                // The interval lies around the true mean, which a difference of floored means can miss by 1.
                let mean = (1000 * i128::from(effect.estimate.mean)).checked_div(scale.into());
                let mean = effect.estimate.interval.and(mean).and_then(|mean| i64::try_from(mean).ok());
                let mean = mean.filter(|_| unit != Unit::Exact).map(noise::decimal).unwrap_or_default();
                let aside =
                    if cx.shows_details() { mean + &Context::spread(&effect.estimate, scale) } else { String::new() };
                let strong = if cx.shows_details() { effect.estimate.exceeds_noise() } else { effect.delta != 0 };
                plot.write((x, y), [&text, &Context::ghost_figure(before, &text), &aside], strong);
            }
        }
    }
}

impl Presentation for Shown<Report> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        &self.0
    }

    fn view(&self, cx: &Context) -> View {
        let figure = |direction| Figure::chart(direction, self.title(cx.lang, direction));
        let mut figures = vec![figure(Chart::Up), figure(Chart::Down)];
        if cx.choice::<Chart>(&FIRST) == Chart::Down {
            figures.reverse();
        }
        let mut view = View { verdict: self.verdict(cx.lang), figures, ..View::default() };
        self.notes(&mut view, cx.lang);
        let base = |report: &Report, observable| report.base(observable).into();
        view.interval_note(cx, self.point.is_illustrative());
        self.table(&mut view, cx, (TableName::Matrix, cx.say(text::MATRIX)), base, |effect| {
            self.cell_text(effect, cx.choice(&UNIT))
        });
        let sums = say!(cx.lang, text::SUMS, seeds = self.seeds);
        self.table(&mut view, cx, (TableName::Sums, sums), Report::base_sum, |effect| signed(effect.sum_delta));
        self.table(&mut view, cx, (TableName::Intervals, cx.say(text::INTERVALS)), base, |effect| {
            noise::estimate(cx.lang, &effect.estimate, self.seeds)
        });
        view
    }

    fn draw(&self, direction: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        let lang = cx.lang;
        let palette = canvas.palette;
        let shade = |color, permille: i128| palette.tint(color, 0.2 + 0.08 * (permille.abs() / 50).min(4) as f64);
        let ramp = |color| Swatch::Fill([0, 100, 200].map(|permille| shade(color, permille)).into());
        let mut keys = vec![Key(ramp(palette.gold), cx.say(text::RISES)), Key(ramp(palette.blue), cx.say(text::FALLS))];
        if self.rows.iter().any(|row| Self::marks_rounding(row, cx)) {
            keys.push(Key(Swatch::Fill(Vec::new()), cx.say(text::HIDDEN_KEY)));
        }
        keys.extend(cx.shows_details().then(|| cx.spread_key(self.point.is_illustrative())));
        keys.extend(cx.ghost_figure_key());
        let x_title =
            if cx.choice::<Unit>(&UNIT) == Unit::Permille { text::PERMILLE_AXIS } else { text::DIFFERENCE_AXIS };
        let x = Scale::names(
            cx.say(x_title),
            (0..self.observables.len()).map(|column| self.column_name(lang, column)).collect(),
        );
        let y = Scale::names(
            cx.say(text::KNOB_AXIS),
            self.rows.iter().rev().map(|row| self.tick(lang, row.dial, direction)).collect(),
        );
        let mut plot = Plot::new(canvas, &self.title(lang, direction), x, y, &keys);
        let exact = cx.choice::<Unit>(&UNIT) == Unit::Exact;
        plot.cells(|spot| {
            match self.row_at(spot).effects[direction as usize].as_ref().map(|effects| effects[spot.0]) {
                Some(effect)
                    if effect.delta != 0
                        || (effect.sum_delta != 0 && (exact || Self::marks_rounding(self.row_at(spot), cx))) =>
                {
                    let color = if effect.sum_delta > 0 { palette.gold } else { palette.blue };
                    if effect.delta == 0 {
                        palette.tint(color, 0.11)
                    } else {
                        shade(color, effect.permille.unwrap_or(1000))
                    }
                }
                _ => palette.tint(palette.grid, 0.55),
            }
        });
        self.write_cells(&mut plot, direction, cx);
        plot.with_cells()
    }

    fn readout(&self, direction: Chart, spot: Spot, cx: &Context) -> Vec<String> {
        let lang = cx.lang;
        let row = self.row_at(spot);
        let observable = self.observables[spot.0];
        let knob = self.knob_name(lang, row.dial);
        let change = self.change(row.dial, direction);
        let mut lines = vec![say!(lang, text::CELL, knob, change, observable = self.column_name(lang, spot.0))];
        match (Self::row_label(row, direction), self.effect(row.dial, direction, observable)) {
            (None, Some(effect)) => lines.extend([
                say!(lang, text::CELL_MEAN, base = self.base(observable), moved = self.base(observable) + effect.delta),
                noise::estimate(lang, &effect.estimate, self.seeds),
                say!(lang, text::CELL_SUM, seeds = self.seeds, sum = signed(effect.sum_delta)),
            ]),
            (label, effect) => {
                lines.extend(label.map(|label| cx.say(label)));
                lines.extend(effect.map(|effect| noise::estimate(lang, &effect.estimate, self.seeds)));
            }
        }
        lines
    }

    fn findings(&self, cx: &Context) -> Vec<Finding> {
        let lang = cx.lang;
        let asymmetric = self.asymmetric_rows();
        let first = self.most_sensitive().map(|row| row.dial);
        let list = |claim, label, names: Vec<String>| Finding::list(lang, claim, cx.say(label), &names);
        vec![
            list(
                Claim::new("mostSensitiveKnob"),
                text::MOST_SENSITIVE,
                self.row_names(lang, |row| Some(row.dial) == first),
            ),
            list(
                Claim::new("asymmetricKnobs"),
                text::ASYMMETRIC_CLAIM,
                self.row_names(lang, |row| asymmetric.contains(&row.dial)),
            ),
            list(
                Claim::new("inactiveKnobs"),
                text::INACTIVE_CLAIM,
                self.row_names(lang, |row| row.silence() == Some(Silence::Inactive)),
            ),
            list(Claim::new("silentObservables"), text::SILENT_CLAIM, self.silent_names(lang)),
        ]
    }

    fn win_rates(&self) -> Vec<i64> {
        vec![self.base.endings.win_permille()]
    }

    fn csv(&self) -> Vec<Row> {
        let head = ["param", "step"]
            .into_iter()
            .chain(self.observables.iter().map(|&at| self.point.system.observable_name(at)));
        let cell = |effect: Option<&Effect>| or_blank(effect.map(|effect| effect.delta));
        let rows =
            (0..2 * self.rows.len()).map(|index| self.long_row(index, |dial| self.point.system.name(dial), cell));
        [head.map(str::to_owned).collect()].into_iter().chain(rows).collect()
    }
}
