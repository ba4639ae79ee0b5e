//! The critical point on one slice, with the phase map around it and the exponent's fit.

mod charts;

use crate::LabPlan;
use crate::finding::{Claim, Finding};
use crate::named::{Named, named};
use crate::panel::{AxisRule, Panel, suitable_range};
use crate::presets::preset;
use crate::shared::cell::{Cells, MARK_SETTING};
use crate::shared::centre::Centring;
use crate::shared::defaults::Defaults;
use crate::shared::measure::Measure;
use crate::subject;
use crate::view::Shown;
use crate::view::{Context, DETAILS, Figure, Presentation, Row, Tone, View, row};
use crate::{Edit, Lab, shown};
use ashlab_analysis::critical::{self, Critical, Disagreement, FIXED, SLICE, SWEEP};
use ashlab_analysis::region::config::{COL, ROW};
use ashlab_analysis::scan;
use ashlab_analysis::scanner::Direction;
use ashlab_charts::{Canvas, Drawing, Spot};
use ashlab_engine::battle::Param;
use ashlab_engine::system::Dial;
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_schema::axis::has_one_dial;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::value::KnobValue;
use ashlab_text::critical as text;
use ashlab_text::{battle, figures, noise, or_dash, region as region_text, say, scan as scan_text};
use serde::Serialize;

named!(
    pub(crate) enum Chart {
        Slice = "slice",
        Map = "map",
        Fit = "fit",
    }
);
named!(
    enum TableName {
        Slice = "slice",
        Windows = "windows",
        Pools = "pools",
        Map = "map",
    }
);

pub(crate) static LAB: Lab = Lab {
    preset: Some(preset!("gd_play_06_scan.json")),
    analyses_system: true,
    knobs: critical::KNOBS,
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[
        ("slice.critical", figures::CRITICAL),
        ("largestDrop.permille", figures::LARGEST_DROP),
        ("exponent.main.slopePermille", figures::SLOPE),
    ],
    view_knobs: &[&MARK_SETTING, &DETAILS],
    controls,
    linked_changes,
    centre: Some(centre),
    defaults: Some(set_defaults),
    ..Lab::new("critical", text::TITLE, text::TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    Ok(shown(critical::plan(spec, config)?))
}

fn controls(panel: &mut Panel) {
    let mut taken = vec![panel.dial_at(&SLICE.param)];
    for (knob, dial) in FIXED.iter().zip(Param::ALL.map(Dial::Param)) {
        if !panel.inputs.value(knob).is_unset() && dial != taken[0] {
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
    panel.knob(&critical::WINDOW_MIN);
    panel.knob(&critical::WINDOW_MAX);
    panel.knob(&critical::WINDOWS);
    panel.knob(&critical::LOG_BASE);
    panel.knob(&scan::SEEDS_PER_CELL);
    panel.knob(&scan::SEED_POOL);
    panel.knob(&critical::OFFSETS);
    panel.knob(&critical::CRITICAL_DRIFT);
    panel.knob(&critical::WIN_SPREAD);
    panel.knob(&critical::EXPONENT_DRIFT);
    panel.rules(&taken);
    panel.cards();
}

fn linked_changes(edit: &Edit) -> Pairs {
    let twice = |(low, high): (i64, i64)| [low, high, low, high].map(KnobValue::Int).into();
    let along = edit.refit(&[AxisRule {
        name: &SLICE.param,
        others: &[&SLICE.from, &SLICE.to, &SWEEP.from, &SWEEP.to],
        values: twice,
    }]);
    let across = edit.refit(&[
        AxisRule { name: &ROW.param, others: &[&ROW.from, &ROW.to, &ROW.step], values: suitable_range },
        AxisRule { name: &COL.param, others: &[&COL.from, &COL.to, &COL.step], values: suitable_range },
    ]);
    [along, across].concat()
}

fn set_defaults(defaults: &mut Defaults) {
    defaults.set_grid();
    defaults.set_axis(&SWEEP, defaults.along, None);
    defaults.set_axis(&SLICE, defaults.along, Some(60));
    defaults.set(&scan::CROSS, defaults.levels.middle);
    defaults.set(&scan::SEEDS_PER_CELL, defaults.grid_seeds());
    defaults.set(&critical::WINDOW_MIN, 1);
    defaults.set(&critical::WINDOW_MAX, 10);
    defaults.set(&critical::WINDOWS, KnobValue::List(Vec::new()));
    defaults.set(&critical::OFFSETS, vec![1000]);
    defaults.set(&critical::CRITICAL_DRIFT, defaults.coarse_step());
    defaults.set(&critical::WIN_SPREAD, 400);
    defaults.set(&critical::EXPONENT_DRIFT, 1000);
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
        subject::of(self.slice.system()).dial_label(cx.lang, self.slice.cols().dial)
    }

    /// The main window's slope, if the fit is meaningful.
    fn slope(&self) -> Option<i64> {
        self.report.exponent.main.slope_permille.filter(|_| !self.report.exponent.cliff)
    }

    /// The report's `cliff` looks only just before the critical point, where a gentle slope can end in one small step.
    fn is_cliff(&self) -> bool {
        let report = &self.report;
        let rates = &self.report.slice.win_permille;
        let whole_fall = rates.iter().max().zip(rates.iter().min()).map_or(0, |(top, bottom)| top - bottom);
        report.exponent.cliff && report.largest_drop.is_some_and(|fall| 2 * fall.permille >= whole_fall)
    }

    fn verdict(&self, cx: &Context) -> String {
        let lang = cx.lang;
        let report = &self.report;
        let Some((critical, fall)) = report.slice.critical.zip(report.largest_drop) else {
            let can_win = subject::of(self.slice.system()).can_win();
            let sentence = if can_win { text::NO_CRITICAL } else { text::NO_WIN_LINE };
            return say!(lang, sentence, cross = report.cross_permille);
        };
        let name = self.slice_name(cx);
        let drop = fall.permille;
        let from = fall.from;
        let to = fall.to;
        let [verdict, sheer, steepest] = match report.slice.direction {
            Direction::Falling => [text::VERDICT, text::SHEER, text::STEEPEST],
            Direction::Rising => [text::VERDICT_RISING, text::SHEER_RISING, text::STEEPEST_RISING],
        };
        let step = if self.is_cliff() { sheer } else { steepest };
        let mut sentences =
            vec![say!(lang, verdict, name, critical, cross = report.cross_permille), say!(lang, step, drop, from, to)];
        sentences.extend(self.slope().map(|slope| say!(lang, text::FITS, slope)));
        lang.paragraph(&sentences)
    }

    fn tables(&self, view: &mut View, cx: &Context) {
        let report = &self.report;
        let slice = &self.report.slice;
        let exponent = &self.report.exponent;
        let head = cx.head(&[text::WINDOW, text::POINTS, text::SLOPE]);
        view.table(TableName::Windows, cx.say(text::WINDOW_TABLE), head, exponent.windows.len(), |index| {
            let fit = &exponent.windows[index];
            row![format!("[{}, {}]", fit.from, fit.to), fit.points, or_dash(fit.slope_permille)]
        });
        let head = cx.head(&[text::OFFSET, scan_text::CRITICAL, noise::RANGE, text::SLOPE]);
        view.table(TableName::Pools, cx.say(text::POOL_TABLE), head, report.pools.len() + 1, |index| {
            let pool = index.checked_sub(1).map(|index| &report.pools[index]);
            let (offset, slice, slope) = pool.map_or((0, slice, exponent.main.slope_permille), |pool| {
                (pool.offset, &pool.slice, pool.slope_permille)
            });
            row![offset, or_dash(slice.critical), noise::range(slice.critical_range), or_dash(slope)]
        });
        let head = [row![self.slice_name(cx)], cx.head(&[battle::WIN_RATE, text::SUSCEPTIBILITY])].concat();
        view.table(TableName::Slice, cx.say(text::SLICE), head, slice.values.len(), |at| {
            row![
                slice.values[at],
                noise::rate(cx.lang, slice.win_permille[at], slice.intervals[at]),
                report.susceptibility[at]
            ]
        });
        let map = &report.map;
        let cols = report.map.col_values.len();
        let head = row![self.cells().row_name(cx), self.cells().col_name(cx), cx.say(battle::WIN_RATE)];
        view.table(TableName::Map, cx.say(text::MAP), self.cells().keyed(head), self.map.cells(), |cell| {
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

    fn report(&self) -> impl Serialize {
        &self.report
    }

    fn view(&self, cx: &Context) -> View {
        let lang = cx.lang;
        let figures =
            Figure::charts(cx, &[(Chart::Slice, text::SLICE), (Chart::Map, text::MAP), (Chart::Fit, text::FIT)]);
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
                true if self.is_cliff() => text::CLIFF,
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
        let slice = &self.report.slice;
        let at = spot.0;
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
                Claim::new("criticalPoint").about(&self.report.slice_param),
                cx.say(text::CRITICAL_POINT),
                slice.critical,
                slice.critical_range,
            ),
            Finding::new(Claim::new("exponentFits"), cx.say(text::FITS_CLAIM), cx.yes_no(self.slope().is_some())),
        ]
    }

    fn win_rates(&self) -> Vec<i64> {
        self.plane.levels().collect()
    }

    fn csv(&self) -> Vec<Row> {
        let slice = &self.report.slice;
        let mut rows = vec![row!["value", "winratePermille", "low", "high", "susceptibility"]];
        for (at, (low, high)) in slice.intervals.iter().enumerate() {
            rows.push(row![slice.values[at], slice.win_permille[at], low, high, self.report.susceptibility[at]]);
        }
        rows
    }
}
