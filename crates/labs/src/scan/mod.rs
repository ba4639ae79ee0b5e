//! 6.3: the phase boundary, and how a cheap scan finds or misses it.

mod charts;
mod prose;

use crate::LabPlan;
use crate::finding::{Claim, Finding};
use crate::named::{Named, named};
use crate::panel::{AxisRule, Panel, suitable_range};
use crate::presets::preset;
use crate::shared::cell::{self, Cells};
use crate::shared::centre::Centring;
use crate::shared::defaults::Defaults;
use crate::shared::measure::tell;
use crate::shared::rivals::{self, PlayerBoundaries};
use crate::view::Shown;
use crate::view::{Context, Figure, Presentation, Row, View, row};
use crate::{Edit, Lab, shown};
use ashlab_analysis::examples::Cell;
use ashlab_analysis::plan::Plan;
use ashlab_analysis::scan::{self, FIXED, FIXED_VALUES, SWEPT, Scan};
use ashlab_charts::{Canvas, Drawing, Spot};
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_schema::axis::has_one_dial;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::seeds::FRESH;
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::value::KnobValue;
use ashlab_text::figures;
use ashlab_text::say;
use ashlab_text::scan as text;
use serde::Serialize;

named!(
    pub(crate) enum Chart {
        Plane = "plane",
        Slices = "slices",
    }
);
named!(
    enum TableName {
        Critical = "critical",
        Steps = "steps",
        Costs = "costs",
        Rates = "rates",
    }
);

pub(crate) static LAB: Lab = Lab {
    chapter: "6.3",
    preset: Some(preset!("gd_play_06_scan.json")),
    file_stem: "play06_scan",
    analyses_system: true,
    knobs: scan::KNOBS,
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[
        ("scanPoints[].critical", figures::CRITICAL),
        ("scanCells", figures::SCAN_CELLS),
        ("fullCells", figures::FULL_CELLS),
        ("agree", figures::AGREE),
    ],
    view_knobs: cell::VIEW_KNOBS,
    controls,
    linked_changes,
    centre: Some(centre),
    defaults: Some(set_defaults),
    ..Lab::new("scan", text::TITLE, text::TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    Ok(shown(scan::plan(spec, config)?))
}

fn controls(panel: &mut Panel) {
    let axes = [panel.dial_at(&SWEPT.param), panel.dial_at(&FIXED.param)];
    panel.add(&SWEPT.step, text::COARSE_STEP);
    panel.knob(&scan::MAX_ROUNDS);
    panel.observable();
    panel.levels(&SWEPT, &[(&scan::CROSS, text::CROSS)]);
    panel.first_free_param(&axes);
    panel.player_and_seeds();
    panel.details();
    rivals::control(panel);
    panel.fold(text::AXES);
    panel.axis(&SWEPT, text::SWEPT);
    if !has_one_dial(panel.system) {
        let fixed = panel.axis(&FIXED, text::FIXED);
        panel.add_for(fixed, &FIXED_VALUES, text::FIXED_VALUES).item_sliders = true;
    }
    panel.fold(text::BUDGET);
    panel.knob(&scan::MAX_CELLS);
    panel.knob(&scan::MAX_RUNS);
    panel.knob(&scan::STEP_CANDIDATES);
    if panel.inputs.value(&FRESH).is_unset() || panel.inputs.value(&FRESH) == 0 {
        panel.knob(&scan::SEEDS_PER_CELL);
        panel.knob(&scan::SEED_POOL);
    }
    panel.rules(&axes);
    panel.script();
    panel.cards();
}

fn linked_changes(edit: &Edit) -> Pairs {
    let slices = |(low, high): (i64, i64)| {
        vec![low.into(), high.into(), (1..=5).map(|part| low + (high - low) * part / 6).collect()]
    };
    let axes = edit.refit(&[
        AxisRule { name: &SWEPT.param, others: &[&SWEPT.from, &SWEPT.to, &SWEPT.step], values: suitable_range },
        AxisRule { name: &FIXED.param, others: &[&FIXED.from, &FIXED.to, &FIXED_VALUES], values: slices },
    ]);
    [axes, edit.relevel(&SWEPT)].concat()
}

fn set_defaults(defaults: &mut Defaults) {
    let (_, (from, to)) = defaults.along;
    defaults.set_span(&SWEPT, defaults.along);
    defaults.set(&SWEPT.step, defaults.coarse_step());

    let (fixed, (first, last)) = defaults.across;
    let mut slices: Vec<i64> = (1..=5).map(|part| first + (last - first) * part / 6).collect();
    // The trial runs used the dial's current value, so one slice is at that value.
    let own = defaults.surveyed.get(fixed).clamp(first, last);
    if let Some(nearest) = slices.iter_mut().min_by_key(|slice| slice.abs_diff(own)) {
        *nearest = own;
    }
    slices.dedup();
    defaults.set_span(&FIXED, defaults.across);
    defaults.set(&FIXED_VALUES, slices);

    let seeds = defaults.grid_seeds();
    let most_cells = 6 * (to - from + 1);
    defaults.set(&scan::SEED_POOL, KnobValue::seed_range(1, seeds));
    defaults.set(&scan::SEEDS_PER_CELL, seeds);
    defaults.set(&scan::CROSS, defaults.levels.middle);
    defaults.set(&scan::MAX_ROUNDS, 10);
    defaults.set(&scan::MAX_CELLS, most_cells);
    defaults.set(&scan::MAX_RUNS, most_cells * seeds);
    defaults.set(&scan::STEP_CANDIDATES, KnobValue::List(Vec::new()));
}

fn centre(centring: &mut Centring) {
    if let Some((low, high)) = centring.axis(&SWEPT, 200, 8) {
        let step = ((high - low) / 8).max(1);
        centring.set(&scan::STEP_CANDIDATES, &format!("{step},{},{}", 2 * step, 3 * step));
    }
    if let Some((low, high)) = centring.axis(&FIXED, 200, 400) {
        let slices: Vec<String> = (1..=5).map(|part| (low + (high - low) * part / 6).to_string()).collect();
        centring.set(&FIXED_VALUES, &slices.join(","));
    }
}

impl Shown<Scan> {
    fn rivals(&self) -> PlayerBoundaries<'_> {
        PlayerBoundaries::new(&self.report.boundaries, self.sweep.cols().values().len())
    }

    fn cells(&self) -> Cells<'_> {
        Cells { sweep: &self.sweep, plane: &self.plane }
    }

    fn spot(&self, fixed: i64, swept: i64) -> Spot {
        ((swept - self.config.swept.from()) as usize, self.sweep.rows().index_of(fixed).unwrap_or(0))
    }
}

impl Presentation for Shown<Scan> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        &self.report
    }

    fn view(&self, cx: &Context) -> View {
        let slices = tell!(self.cells().measure(), cx.lang, text::SLICES);
        let mut figures = vec![Figure::chart(Chart::Plane, cx.say(text::PLANE)), Figure::chart(Chart::Slices, slices)];
        if self.cells().is_line() {
            figures.reverse();
        }
        let mut view = View { verdict: self.verdict(cx), figures, ..View::default() };
        self.rivals().describe(&mut view, cx, self.cells().unit());
        self.notes(&mut view, cx);
        self.cells().describe(&mut view, cx);
        view.interval_note(cx, false);
        self.tables(&mut view, cx);
        view
    }

    fn draw(&self, chart: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        if chart == Chart::Plane { self.draw_plane(cx, canvas) } else { self.draw_slices(cx, canvas) }
    }

    fn readout(&self, chart: Chart, spot: Spot, cx: &Context) -> Vec<String> {
        if chart == Chart::Plane { self.cell_readout(spot, cx) } else { self.slice_readout(spot.0, cx) }
    }

    fn selected_cell(&self, cx: &Context) -> Option<Cell> {
        self.cells().selected_cell(cx)
    }

    fn select(&self, chart: Chart, spot: Spot) -> Pairs {
        if chart == Chart::Plane { self.cells().select(spot) } else { Vec::new() }
    }

    fn findings(&self, cx: &Context) -> Vec<Finding> {
        let mut findings =
            vec![Finding::new(Claim::new("scanAgrees"), cx.say(text::AGREES_CLAIM), cx.yes_no(self.report.agree))];
        for (slice, value) in self.report.slices.iter().zip(&self.config.fixed_values) {
            let claim =
                Claim::new("criticalOnSlice").about(&self.report.swept).about(&self.report.fixed_param).about(value);
            let label = if self.cells().is_line() { text::CRITICAL } else { text::CRITICAL_AT };
            let label = say!(cx.lang, label, name = self.cells().row_name(cx), value);
            findings.push(Finding::critical(claim, label, slice.critical, slice.critical_range));
        }
        findings
    }

    fn follow_up(&self) -> Option<Plan<()>> {
        Scan::follow_up(self)
    }

    fn win_rates(&self) -> Vec<i64> {
        self.cells().win_rates()
    }

    fn csv(&self) -> Vec<Row> {
        let mut rows =
            vec![row!["fixed", "swept", self.cells().measure().column(), "won", "died", "turnLimit", "outOfActions"]];
        for (fixed, cells) in self.sweep.rows().values().iter().zip(self.plane.rows()) {
            for (swept, cell) in self.sweep.cols().values().iter().zip(cells) {
                rows.push(row![
                    fixed,
                    swept,
                    self.plane.level(self.spot(*fixed, *swept).1, self.spot(*fixed, *swept).0),
                    cell.won,
                    cell.died,
                    cell.turn_limit,
                    cell.out_of_actions
                ]);
            }
        }
        rows.into_iter().map(|row| self.cells().keyed(row)).collect()
    }
}
