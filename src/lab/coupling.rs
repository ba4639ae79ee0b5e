//! 12.1: the coupling matrix, a heat map for each direction.

use super::panel::{Fit, Panel};
use super::view::{Context, Figure, Layout, Outcome, Row, Tone, View, row};
use super::{Lab, shown};
use crate::analysis::coupling::{self, Effect, OBSERVABLE_NAMES, POINT_PARAM, POINT_VALUE, Report, Silence};
use crate::chart::{Anchor, Canvas, Drawing, Key, Plot, Scale, Spot, Swatch, label};
use crate::input::typed;
use crate::model::knob::Knob;
use crate::model::params::Param;
use crate::text::coupling as text;
use crate::text::{Lang, Text, battle, names, or_dash, say, shell};
use serde_json::{Value, json};

const UNIT: Knob = Knob::choice("view.unit", &["difference", "permille", "exact"]).or(0);
const DIFFERENCE: usize = 0;
const PERMILLE: usize = 1;

pub static LAB: Lab = Lab {
    id: "coupling",
    chapter: "12.1",
    title: text::TITLE,
    try_this: text::TRY,
    config_file: Some("gd_mech_12_coupling.json"),
    file_stem: "mech12_coupling",
    has_battles: true,
    knobs: coupling::KNOBS,
    view_knobs: &[&UNIT],
    controls,
    follow_up: |edit| {
        let mut pairs = edit.refit(&[Fit { param: &POINT_PARAM, others: &[&POINT_VALUE], suit: |_| Vec::new() }]);
        // A newly chosen parameter starts from the value that it has in the spec.
        if let (1, Some(name)) = (pairs.len(), edit.value.as_str()) {
            pairs.push((POINT_VALUE.path.to_owned(), typed::show(&edit.before.spec["params"][name])));
        }
        pairs
    },
    analyse: |spec, config| Ok(shown(coupling::plan(spec, config)?)),
};

fn controls(panel: &mut Panel) {
    let (param, lang) = (panel.param_at(&POINT_PARAM), panel.lang);
    // A probe outlasts the five-turn script, so its telling range is wider.
    panel.add_for(param, &POINT_VALUE, text::POINT_VALUE).knob.slider.1 *= 2;
    panel.add(&coupling::STEP, text::STEP);
    panel.add(&POINT_PARAM, text::POINT_PARAM);
    panel.add(&UNIT, text::UNIT);
    panel.seed_source();
    panel.fold(shell::MORE);
    panel.add(&coupling::ROWS, text::ROWS);
    for (key, label) in &mut panel.add(&coupling::OBSERVABLES, text::OBSERVABLES).options {
        names::observable(lang, key).clone_into(label);
    }
    panel.add(&coupling::PROBE_PATTERN, text::PROBE_PATTERN);
    panel.add(&coupling::PROBE_TURNS, text::PROBE_TURNS);
    panel.add(&coupling::SEEDS, battle::SEED_POOL);
    panel.rules(&[param]);
    panel.cards();
}

fn signed(number: i64) -> String {
    if number > 0 { format!("+{number}") } else { number.to_string() }
}

fn knob_name(lang: Lang, param: Param) -> String {
    names::name(lang, param.name()).to_owned()
}

impl Report {
    fn change(&self, direction: usize) -> i64 {
        i64::from(self.step) * if direction == 0 { 1 } else { -1 }
    }

    fn column_name(&self, lang: Lang, column: usize) -> String {
        names::observable(lang, OBSERVABLE_NAMES[self.observables[column]]).to_owned()
    }

    /// The unrounded change in the mean, to two places.
    fn exact(&self, effect: &Effect) -> String {
        let seeds = self.seeds as i64;
        let hundredths = (200 * effect.sum_delta.abs() + seeds) / (2 * seeds);
        let sign = if effect.sum_delta < 0 { '-' } else { '+' };
        if effect.sum_delta == 0 {
            "0".to_owned()
        } else {
            format!("{sign}{}.{:02}", hundredths / 100, hundredths % 100)
        }
    }

    fn cell_text(&self, effect: &Effect, unit: usize) -> String {
        match unit {
            DIFFERENCE | PERMILLE if effect.delta == 0 && effect.sum_delta != 0 => "≈0".to_owned(),
            DIFFERENCE => signed(effect.delta),
            PERMILLE => or_dash(effect.permille.map(signed)),
            _ => self.exact(effect),
        }
    }

    /// Rows are drawn from the top down.
    fn row_at(&self, (_, row): Spot) -> &coupling::Row {
        &self.rows[self.rows.len() - 1 - row]
    }

    fn effect(&self, param: Param, direction: usize, observable: usize) -> Option<&Effect> {
        let effects = self.rows.iter().find(|row| row.param == param)?.effects[direction].as_ref()?;
        effects.get(self.observables.iter().position(|&known| known == observable)?)
    }

    /// What stands across a row that has no numbers worth showing.
    fn row_label(row: &coupling::Row, direction: usize) -> Option<Text> {
        match (&row.effects[direction], row.silence()) {
            (None, _) => Some(text::OUT_OF_RANGE),
            (_, Some(Silence::Inactive)) => Some(text::INACTIVE),
            (_, Some(Silence::Unread)) => Some(text::UNREAD),
            _ => None,
        }
    }

    fn verdict(&self, lang: Lang) -> String {
        let (point, value) = (knob_name(lang, self.point.0), self.point.1);
        let Some(row) = self.most_sensitive() else { return say!(lang, text::NOTHING_MOVES, point, value) };
        let unit = if row.is_hidden() { PERMILLE + 1 } else { DIFFERENCE };
        let clause = |direction: usize| {
            let effects = row.effects[direction].as_ref()?.iter().enumerate();
            let moved = effects.filter(|(_, effect)| effect.delta != 0 || (row.is_hidden() && effect.sum_delta != 0));
            let cell =
                |(column, effect)| format!("{} {}", self.column_name(lang, column), self.cell_text(effect, unit));
            let cells: Vec<String> = moved.map(cell).collect();
            (!cells.is_empty())
                .then(|| say!(lang, text::EFFECTS, change = signed(self.change(direction)), cells = lang.list(&cells)))
        };
        let effects = lang.sentence(&[0, 1].into_iter().filter_map(clause).collect::<Vec<_>>());
        say!(lang, text::VERDICT, point, value, knob = knob_name(lang, row.param), effects)
    }

    fn notes(&self, view: &mut View, lang: Lang) {
        let asymmetric = self.asymmetric_rows();
        if asymmetric.is_empty() {
            view.note(Tone::Plain, say!(lang, text::SYMMETRIC));
        }
        let rows = |test: &dyn Fn(&coupling::Row) -> bool| -> Vec<String> {
            self.rows.iter().filter(|row| test(row)).map(|row| knob_name(lang, row.param)).collect()
        };
        let columns =
            self.silent_columns().into_iter().map(|at| names::observable(lang, OBSERVABLE_NAMES[at]).to_owned());
        for (note, listed) in [
            (text::ASYMMETRIC, rows(&|row| asymmetric.contains(&row.param))),
            (text::SILENT_COLUMNS, columns.collect()),
            (text::INACTIVE_ROWS, rows(&|row| row.silence() == Some(Silence::Inactive))),
            (text::UNREAD_ROWS, rows(&|row| row.silence() == Some(Silence::Unread))),
            (text::HIDDEN_ROWS, rows(&|row| row.is_hidden())),
        ] {
            if !listed.is_empty() {
                view.note(Tone::Plain, say!(lang, note, knobs = lang.list(&listed), columns = lang.list(&listed)));
            }
        }
        let ends = self.endings;
        let (games, won, died, limit, script) =
            (ends.games(), ends.won, ends.died, ends.turn_limit, ends.out_of_actions);
        view.note(Tone::Plain, say!(lang, text::ENDINGS, games, won, died, limit, script));
    }

    /// Row `index` of the long form, in the book's order: each knob down, then up.
    fn long_row(&self, index: usize, name: &dyn Fn(Param) -> String, cell: &dyn Fn(Option<&Effect>) -> String) -> Row {
        let (row, direction) = (&self.rows[index / 2], 1 - index % 2);
        let cells = self.observables.iter().map(|&observable| cell(self.effect(row.param, direction, observable)));
        row![name(row.param), self.change(direction)].into_iter().chain(cells).collect()
    }

    fn table(
        &self,
        view: &mut View,
        cx: &Context,
        title: String,
        base: fn(&Report, usize) -> i64,
        cell: &dyn Fn(&Effect) -> String,
    ) {
        let columns = (0..self.observables.len()).map(|column| self.column_name(cx.lang, column));
        let head = cx.head(&[text::KNOB, text::CHANGE]).into_iter().chain(columns).collect();
        view.table(title, head, 2 * self.rows.len() + 1, &|index| match index.checked_sub(1) {
            Some(index) => {
                self.long_row(index, &|param| knob_name(cx.lang, param), &|effect| or_dash(effect.map(cell)))
            }
            None => {
                let bases = self.observables.iter().map(|&observable| base(self, observable).to_string());
                row![cx.say(text::BASE), "—"].into_iter().chain(bases).collect()
            }
        });
    }

    fn write_cells(&self, plot: &mut Plot, direction: usize, cx: &Context, canvas: &Canvas) {
        let (palette, unit, (cols, rows)) = (canvas.palette, cx.choice(&UNIT), plot.grid_size());
        let (width, height) = plot.cell_size();
        for y in 0..rows {
            let row = self.row_at((0, y));
            if let Some(text) = Self::row_label(row, direction) {
                plot.banner(y, text.get(cx.lang));
                continue;
            }
            for (x, effect) in row.effects[direction].iter().flatten().enumerate().take(cols) {
                let (text, (left, top)) = (self.cell_text(effect, unit), plot.pixel((x as f64, y as f64)));
                let before = cx.ghost::<Report>().and_then(|ghost| {
                    Some(ghost.cell_text(ghost.effect(row.param, direction, self.observables[x])?, unit))
                });
                let before = before.filter(|before| *before != text);
                let lift = if before.is_some() { (height * 0.2).min(7.0) } else { 0.0 };
                let size = (width * 1.6 / text.chars().count() as f64).min(if height < 32.0 { 12.0 } else { 14.0 });
                let (color, weight) = if effect.sum_delta == 0 { (palette.muted, "400") } else { (palette.ink, "600") };
                plot.add(
                    label(&text, (left, top - lift), Anchor::Middle, color)
                        .px("font-size", size)
                        .set("font-weight", weight),
                );
                if let Some(before) = before {
                    let ghost = label(&format!("({before})"), (left, top + lift), Anchor::Middle, palette.ink);
                    plot.add(ghost.class("ghost").set("font-size", "9.5").set("opacity", "0.7"));
                }
            }
        }
    }
}

impl Outcome for Report {
    fn report(&self) -> Value {
        json!(self)
    }

    fn view(&self, cx: &Context) -> View {
        let figure = |direction| Figure::chart(say!(cx.lang, text::NUDGE, change = signed(self.change(direction))));
        let figures = vec![figure(0), figure(1)];
        let mut view = View { verdict: self.verdict(cx.lang), figures, layout: Layout::Pair, ..View::default() };
        self.notes(&mut view, cx.lang);
        self.table(&mut view, cx, cx.say(text::MATRIX), Report::base, &|effect| {
            self.cell_text(effect, cx.choice(&UNIT))
        });
        let sums = say!(cx.lang, text::SUMS, seeds = self.seeds);
        self.table(&mut view, cx, sums, Report::base_sum, &|effect| signed(effect.sum_delta));
        view
    }

    fn draw(&self, direction: usize, cx: &Context, canvas: &Canvas) -> Drawing {
        let (lang, palette) = (cx.lang, canvas.palette);
        let shade = |color, permille: i64| palette.tint(color, 0.2 + 0.08 * (permille.abs() / 50).min(4) as f64);
        let ramp = |color| Swatch::Fill([0, 100, 200].map(|permille| shade(color, permille)).into());
        let mut keys = vec![Key(ramp(palette.gold), cx.say(text::RISES)), Key(ramp(palette.blue), cx.say(text::FALLS))];
        keys.push(Key(Swatch::Fill(Vec::new()), cx.say(text::HIDDEN_KEY)));
        keys.extend(
            cx.ghost.map(|_| Key(Swatch::Fill(Vec::new()), say!(lang, text::GHOST_KEY, ghost = cx.say(cx.ghost_name)))),
        );
        let x_title = if cx.choice(&UNIT) == PERMILLE { text::PERMILLE_AXIS } else { text::DIFFERENCE_AXIS };
        let x = Scale::names(
            cx.say(x_title),
            (0..self.observables.len()).map(|column| self.column_name(lang, column)).collect(),
        );
        let y = Scale::names(
            cx.say(text::KNOB_AXIS),
            self.rows.iter().rev().map(|row| knob_name(lang, row.param)).collect(),
        );
        let mut plot =
            Plot::new(canvas, &say!(lang, text::NUDGE, change = signed(self.change(direction))), x, y, &keys);
        plot.cells(&|spot| match self.row_at(spot).effects[direction].as_ref().map(|effects| effects[spot.0]) {
            Some(effect) if effect.sum_delta != 0 => {
                let color = if effect.sum_delta > 0 { palette.gold } else { palette.blue };
                if effect.delta == 0 {
                    palette.tint(color, 0.11)
                } else {
                    shade(color, effect.permille.unwrap_or(1000))
                }
            }
            _ => palette.tint(palette.grid, 0.55),
        });
        self.write_cells(&mut plot, direction, cx, canvas);
        plot.with_cells()
    }

    fn readout(&self, direction: usize, spot: Spot, cx: &Context) -> Vec<String> {
        let (lang, row, observable) = (cx.lang, self.row_at(spot), self.observables[spot.0]);
        let (knob, change) = (knob_name(lang, row.param), signed(self.change(direction)));
        let mut lines = vec![say!(lang, text::CELL, knob, change, observable = self.column_name(lang, spot.0))];
        match (Self::row_label(row, direction), self.effect(row.param, direction, observable)) {
            (None, Some(effect)) => lines.extend([
                say!(lang, text::CELL_MEAN, base = self.base(observable), moved = self.base(observable) + effect.delta),
                say!(lang, text::CELL_EXACT, exact = self.exact(effect)),
                say!(lang, text::CELL_SUM, seeds = self.seeds, sum = signed(effect.sum_delta)),
            ]),
            (label, _) => lines.extend(label.map(|label| cx.say(label))),
        }
        lines
    }

    fn csv(&self) -> Vec<Row> {
        let head = ["param", "step"].into_iter().chain(self.observables.iter().map(|&at| OBSERVABLE_NAMES[at]));
        let cell = |effect: Option<&Effect>| effect.map(|effect| effect.delta.to_string()).unwrap_or_default();
        let rows = (0..2 * self.rows.len()).map(|index| self.long_row(index, &|param| param.name().to_owned(), &cell));
        [head.map(str::to_owned).collect()].into_iter().chain(rows).collect()
    }
}
