//! The critical point on one slice, with the phase map around it and the exponent's fit.

mod charts;

use super::cell::{Cells, MARK_SETTING};
use super::centre::Centring;
use super::finding::{Claim, Finding};
use super::measure::Measure;
use super::named::{Named, named};
use super::panel::{Fit, Panel, suitable_range};
use super::view::{Context, DETAILS, Figure, Presentation, Row, Tone, View, row};
use super::{Edit, Lab, shown};
use crate::view::Shown;
use ashlab_analysis::critical::{self, Critical, Disagreement, FIXED, SLICE, SWEEP};
use ashlab_analysis::region::config::{COL, ROW};
use ashlab_analysis::scan;
use ashlab_analysis::scanner::Direction;
use ashlab_charts::{Canvas, Drawing, Spot};
use ashlab_engine::battle::Param;
use ashlab_engine::system::Dial;
use ashlab_input::link::Pairs;
use ashlab_schema::axis::has_one_dial;
use ashlab_text::critical as text;
use ashlab_text::{battle, names, noise, or_dash, region as region_text, say, scan as scan_text};
use serde_json::{Value, json};

named!(
    pub enum Chart {
        Slice = "slice",
        Map = "map",
        Fit = "fit",
    }
);
named!(
    enum Sheet {
        Slice = "slice",
        Windows = "windows",
        Pools = "pools",
        Map = "map",
    }
);

pub static LAB: Lab = Lab {
    id: "critical",
    chapter: "",
    title: text::TITLE,
    try_this: text::TRY,
    config_file: Some(super::scan::CONFIG_FILE),
    file_stem: "critical",
    has_battles: true,
    knobs: critical::KNOBS,
    figures: Chart::NAMES,
    tables: Sheet::NAMES,
    view_knobs: &[&MARK_SETTING, &DETAILS],
    controls,
    linked_changes,
    centre: Some(centre),
    analyse: |spec, config| Ok(shown(critical::plan(spec, config)?)),
};

fn controls(panel: &mut Panel) {
    let mut taken = vec![panel.dial_at(&SLICE.param)];
    for (knob, dial) in FIXED.iter().zip(Param::ALL.map(Dial::Param)) {
        if !panel.inputs.get(knob.path).is_null() && dial != taken[0] {
            panel.add_for(dial, knob, text::FIXED_AT);
            taken.push(dial);
        }
    }
    panel.levels(&SLICE, &[(&scan::CROSS, scan_text::CROSS)]);
    panel.player_and_seeds();
    panel.details();
    panel.fold(text::AXES);
    panel.axis(&SLICE, scan_text::SWEPT);
    panel.add_for(taken[0], &SWEEP.from, text::SWEEP_FROM);
    panel.add_for(taken[0], &SWEEP.to, text::SWEEP_TO);
    if !has_one_dial(panel.system) {
        panel.stepped_axis(&ROW, region_text::ROW);
    }
    panel.stepped_axis(&COL, region_text::COL);
    panel.fold(text::METHOD);
    for (knob, label) in [
        (&critical::WINDOW_MIN, text::WINDOW_MIN),
        (&critical::WINDOW_MAX, text::WINDOW_MAX),
        (&critical::WINDOWS, text::WINDOWS),
        (&critical::LOG_BASE, text::LOG_BASE),
        (&scan::SEEDS_PER_CELL, scan_text::SEEDS_PER_CELL),
        (&scan::SEED_POOL, battle::SEED_POOL),
        (&critical::OFFSETS, text::OFFSETS),
        (&critical::CRITICAL_DRIFT, text::CRITICAL_LIMIT),
        (&critical::WIN_SPREAD, text::SPREAD_LIMIT),
        (&critical::EXPONENT_DRIFT, text::EXPONENT_LIMIT),
    ] {
        panel.add(knob, label);
    }
    panel.rules(&taken);
    panel.cards();
}

fn linked_changes(edit: &Edit) -> Pairs {
    let twice = |(low, high): (i64, i64)| [low, high, low, high].map(Value::from).into();
    let along = edit.refit(&[Fit {
        name: &SLICE.param,
        others: &[&SLICE.from, &SLICE.to, &SWEEP.from, &SWEEP.to],
        suit: twice,
    }]);
    let across = edit.refit(&[
        Fit { name: &ROW.param, others: &[&ROW.from, &ROW.to, &ROW.step], suit: suitable_range },
        Fit { name: &COL.param, others: &[&COL.from, &COL.to, &COL.step], suit: suitable_range },
    ]);
    [along, across].concat()
}

fn centre(centring: &mut Centring) {
    let enemy_hp = centring.held(Dial::ENEMY_HP);
    centring.set(&FIXED[Param::EnemyHp as usize], &enemy_hp);
    for (axis, count) in [(&ROW, 12), (&COL, 12), (&SLICE, 400), (&SWEEP, 400)] {
        centring.axis(axis, 200, count);
    }
}

impl Shown<Critical> {
    fn cells(&self) -> Cells<'_> {
        Cells { sweep: &self.map, plane: &self.plane }
    }

    fn slice_name(&self, cx: &Context) -> String {
        names::dial(cx.lang, self.slice.system(), self.slice.cols().dial)
    }

    /// The main window's slope, where it means something.
    fn slope(&self) -> Option<i64> {
        self.report.exponent.main.slope_permille.filter(|_| !self.report.exponent.cliff)
    }

    /// The report's `cliff` looks only just before the critical point, where a gentle slope can end in one small step.
    fn is_sheer(&self) -> bool {
        let (report, rates) = (&self.report, &self.report.slice.win_permille);
        let whole_fall = rates.iter().max().zip(rates.iter().min()).map_or(0, |(top, bottom)| top - bottom);
        report.exponent.cliff && report.largest_drop.is_some_and(|fall| 2 * fall.permille >= whole_fall)
    }

    fn verdict(&self, cx: &Context) -> String {
        let (lang, report) = (cx.lang, &self.report);
        let Some((critical, fall)) = report.slice.critical.zip(report.largest_drop) else {
            let can_win = self.slice.system().as_formula().is_none_or(|formula| formula.program().can_win());
            let sentence = if can_win { text::NO_CRITICAL } else { text::NO_WIN_LINE };
            return say!(lang, sentence, cross = report.cross_permille);
        };
        let (name, drop, from, to) = (self.slice_name(cx), fall.permille, fall.from, fall.to);
        let [verdict, sheer, steepest] = match report.slice.direction {
            Direction::Falling => [text::VERDICT, text::SHEER, text::STEEPEST],
            Direction::Rising => [text::VERDICT_RISING, text::SHEER_RISING, text::STEEPEST_RISING],
        };
        let step = if self.is_sheer() { sheer } else { steepest };
        let mut sentences =
            vec![say!(lang, verdict, name, critical, cross = report.cross_permille), say!(lang, step, drop, from, to)];
        sentences.extend(self.slope().map(|slope| say!(lang, text::FITS, slope)));
        lang.paragraph(&sentences)
    }

    fn tables(&self, view: &mut View, cx: &Context) {
        let (report, slice, exponent) = (&self.report, &self.report.slice, &self.report.exponent);
        let head = cx.head(&[text::WINDOW, text::POINTS, text::SLOPE]);
        view.table(Sheet::Windows, cx.say(text::WINDOW_TABLE), head, exponent.windows.len(), |index| {
            let fit = &exponent.windows[index];
            row![format!("[{}, {}]", fit.from, fit.to), fit.points, or_dash(fit.slope_permille)]
        });
        let head = cx.head(&[text::OFFSET, scan_text::CRITICAL, noise::RANGE, text::SLOPE]);
        view.table(Sheet::Pools, cx.say(text::POOL_TABLE), head, report.pools.len() + 1, |index| {
            let pool = index.checked_sub(1).map(|index| &report.pools[index]);
            let (offset, slice, slope) = pool.map_or((0, slice, exponent.main.slope_permille), |pool| {
                (pool.offset, &pool.slice, pool.slope_permille)
            });
            row![offset, or_dash(slice.critical), noise::range(slice.critical_range), or_dash(slope)]
        });
        let head = [row![self.slice_name(cx)], cx.head(&[battle::WIN_RATE, text::SUSCEPTIBILITY])].concat();
        view.table(Sheet::Slice, cx.say(text::SLICE), head, slice.values.len(), |at| {
            row![
                slice.values[at],
                noise::rate(cx.lang, slice.win_permille[at], slice.intervals[at]),
                report.susceptibility[at]
            ]
        });
        let (map, cols) = (&report.map, report.map.col_values.len());
        let head = row![self.cells().row_name(cx), self.cells().col_name(cx), cx.say(battle::WIN_RATE)];
        view.table(Sheet::Map, cx.say(text::MAP), self.cells().keyed(head), self.map.cells(), |cell| {
            self.cells().keyed(row![
                map.row_values[cell / cols],
                map.col_values[cell % cols],
                self.cells().rate((cell % cols, cell / cols), cx)
            ])
        });
    }
}

impl Presentation for Shown<Critical> {
    type Chart = Chart;

    fn report(&self) -> Value {
        json!(self.report)
    }

    fn view(&self, cx: &Context) -> View {
        let (lang, figures) = (
            cx.lang,
            Figure::charts(cx, &[(Chart::Slice, text::SLICE), (Chart::Map, text::MAP), (Chart::Fit, text::FIT)]),
        );
        let mut view = View { verdict: self.verdict(cx), figures, ..View::default() };
        Measure::of(&self.slice).notes(&mut view, lang, &self.report.notices);
        for warning in &self.report.warnings {
            let figure = match warning.code {
                Disagreement::CriticalDrift => text::CRITICAL_POINT,
                Disagreement::WinSpread => text::WIN_RATE,
                Disagreement::ExponentDrift => text::EXPONENT,
            };
            let sentence = warning.spread.map_or(text::COMES_AND_GOES, |_| text::DRIFTS);
            view.note(
                Tone::Warning,
                say!(
                    lang,
                    sentence,
                    figure = figure.get(lang),
                    spread = or_dash(warning.spread),
                    limit = warning.limit
                ),
            );
        }
        if self.report.slice.critical.is_some() && self.slope().is_none() {
            let reason = match self.report.exponent.cliff {
                true if self.is_sheer() => text::CLIFF,
                true => text::ONE_STEP,
                false => text::TOO_FEW,
            };
            view.note(Tone::Plain, cx.say(reason));
        }
        view.note(Tone::Plain, cx.say(text::DEFINITION));
        view.note(Tone::Plain, cx.say(noise::OURS_NOTE));
        self.tables(&mut view, cx);
        view
    }

    fn draw(&self, chart: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        match chart {
            Chart::Slice => self.draw_slice(cx, canvas),
            Chart::Map => self.draw_map(cx, canvas),
            Chart::Fit => self.draw_fit(cx, canvas),
        }
    }

    fn readout(&self, chart: Chart, spot: Spot, cx: &Context) -> Vec<String> {
        let (slice, at) = (&self.report.slice, spot.0);
        match chart {
            Chart::Slice => vec![
                format!("{} {}", self.slice_name(cx), slice.values[at]),
                cx.pair(
                    battle::WIN_RATE.get(cx.lang),
                    &noise::rate(cx.lang, slice.win_permille[at], slice.intervals[at]),
                ),
                cx.pair(text::SUSCEPTIBILITY.get(cx.lang), &self.report.susceptibility[at]),
            ],
            Chart::Map => self.cells().heading(spot, cx).into(),
            Chart::Fit => {
                let point = self.report.exponent.points[at];
                vec![format!("δ = {}", point.delta), cx.pair(text::RISE.get(cx.lang), &point.rise)]
            }
        }
    }

    fn findings(&self, cx: &Context) -> Vec<Finding> {
        let slice = &self.report.slice;
        vec![
            Finding::critical(
                Claim::CriticalPoint { swept: self.report.slice_param.clone() },
                cx.say(text::CRITICAL_POINT),
                slice.critical,
                slice.critical_range,
            ),
            Finding::new(Claim::ExponentFits, cx.say(text::FITS_CLAIM), cx.yes_no(self.slope().is_some())),
        ]
    }

    fn win_rates(&self) -> Vec<i64> {
        self.plane.levels().collect()
    }

    fn csv(&self) -> Vec<Row> {
        let (slice, mut rows) =
            (&self.report.slice, vec![row!["value", "winratePermille", "low", "high", "susceptibility"]]);
        for (at, (low, high)) in slice.intervals.iter().enumerate() {
            rows.push(row![slice.values[at], slice.win_permille[at], low, high, self.report.susceptibility[at]]);
        }
        rows
    }
}
