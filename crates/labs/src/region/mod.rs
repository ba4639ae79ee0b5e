//! 15.2: the cells that meet a target band.

mod chart;
mod prose;

use crate::LabPlan;
use crate::finding::{Claim, Finding};
use crate::named::{Named, named};
use crate::panel::{AxisRule, Panel, suitable_range};
use crate::presets::preset;
use crate::shared::cell::{self, Cells};
use crate::shared::defaults::Defaults;
use crate::shared::measure::tell;
use crate::shared::rivals::{self, PlayerBoundaries};
use crate::view::Shown;
use crate::view::{Context, Figure, Presentation, Row, View, row};
use crate::{Lab, shown};
use ashlab_analysis::examples::Cell;
use ashlab_analysis::intervals::Certainty;
use ashlab_analysis::plan::Plan;
use ashlab_analysis::region::config::{self as knobs, COL, ROW};
use ashlab_analysis::region::{self, Region};
use ashlab_charts::{Canvas, Drawing, Spot};
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_schema::axis::{Axis, has_one_dial};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::value::KnobValue;
use ashlab_schema::{kind, limits};
use ashlab_text::region as text;
use ashlab_text::{figures, noise, or_dash};
use serde::Serialize;

named!(
    pub(crate) enum Chart {
        Coarse = "coarse",
        Refined = "refined",
    }
);
named!(
    enum TableName {
        Rows = "rows",
        Summary = "summary",
        BandWidths = "bandWidths",
        SeedCounts = "seedCounts",
        Cells = "cells",
    }
);

pub(crate) static LAB: Lab = Lab {
    chapter: "15.2",
    preset: Some(preset!("gd_play_15_2_region.json")),
    file_stem: "play15_region",
    analyses_system: true,
    knobs: knobs::KNOBS,
    figures: Chart::NAMES,
    tables: TableName::NAMES,
    report_labels: &[
        ("refinedArea", figures::AREA),
        ("bandCells", figures::BAND_CELLS),
        ("stableCells", figures::STABLE_CELLS),
        ("feasibleRows", figures::FEASIBLE_ROWS),
        ("bbox.rowTo", figures::TOP_ROW),
        ("bbox.colTo", figures::LAST_COLUMN),
    ],
    view_knobs: cell::VIEW_KNOBS,
    controls,
    linked_changes: |edit| {
        let suit_rows = if kind::of(edit.system).has_declared_ranges() { every_value } else { suitable_range };
        let axes = edit.refit(&[
            AxisRule { name: &ROW.param, others: &[&ROW.from, &ROW.to, &ROW.step], values: suit_rows },
            AxisRule { name: &COL.param, others: &[&COL.from, &COL.to, &COL.step], values: suitable_range },
        ]);
        [axes, edit.relevel(&COL)].concat()
    },
    centre: Some(|centring| [&ROW, &COL].into_iter().for_each(|axis| _ = centring.axis(axis, 200, 14))),
    defaults: Some(set_defaults),
    ..Lab::new("region", text::TITLE, text::TRY, analyse)
};

fn analyse(spec: &SystemSpec, config: &JsonCursor) -> Result<LabPlan> {
    Ok(shown(region::plan(spec, config)?))
}

/// Only the columns are refined, so the area is whole only if no row is skipped.
fn every_value((low, high): (i64, i64)) -> Vec<KnobValue> {
    vec![low.into(), high.into(), 1.into()]
}

fn set_defaults(defaults: &mut Defaults) {
    let (low, high) = defaults.levels.band;
    defaults.set_grid();
    defaults.set_band();
    defaults.set(&knobs::SPREAD_MAX, (high - low).min(limits::SAFE_INTEGER));
    defaults.set(&knobs::SUB_POOLS, 2);
    defaults.set(&knobs::BAND_WIDTHS, KnobValue::List(Vec::new()));
    defaults.set(&knobs::SEED_COUNTS, KnobValue::List(Vec::new()));
    defaults.set(&knobs::LARGE_FRACTION, 1000);
}

fn controls(panel: &mut Panel) {
    let axes = [panel.dial_at(&ROW.param), panel.dial_at(&COL.param)];
    panel.observable();
    panel.levels(
        &COL,
        &[(&knobs::BAND_LO, text::BAND_LO), (&knobs::BAND_HI, text::BAND_HI), (&knobs::SPREAD_MAX, text::SPREAD_MAX)],
    );
    panel.first_free_param(&axes);
    panel.player_and_seeds();
    panel.details();
    rivals::control(panel);
    panel.fold(text::AXES);
    if !has_one_dial(panel.system) {
        panel.stepped_axis(&ROW, text::ROW);
    }
    panel.stepped_axis(&COL, text::COL);
    let has_strategies = panel.plays_script(&knobs::STRATEGIES);
    panel.fold(if has_strategies { text::METHOD } else { text::SEEDS_GROUP });
    if has_strategies {
        panel.add(&knobs::TURNS, text::TURNS);
        panel.knob(&knobs::SLOTS_PER_TURN);
        panel.knob(&knobs::STRATEGIES);
    }
    panel.knob(&knobs::SUB_POOLS);
    panel.knob(&knobs::SEED_POOL);
    panel.knob(&knobs::BAND_WIDTHS);
    panel.knob(&knobs::SEED_COUNTS);
    panel.knob(&knobs::LARGE_FRACTION);
    panel.rules(&axes);
    panel.cards();
}

impl Shown<Region> {
    fn rivals(&self) -> PlayerBoundaries<'_> {
        PlayerBoundaries::new(&self.report.boundaries, self.sweep.cols().values().len())
    }

    fn cells(&self) -> Cells<'_> {
        Cells { sweep: &self.sweep, plane: &self.measured.plane }
    }

    /// The columns that a figure shows.
    fn columns(&self, chart: Chart) -> Axis {
        let cols = self.measured.config.col;
        if chart == Chart::Refined { cols.with_step(1) } else { cols }
    }

    /// Where a figure's spot lies on the measured plane.
    fn on_plane(&self, chart: Chart, (col, row): Spot) -> Spot {
        (col * self.columns(chart).step() as usize, row)
    }

    fn certainty(&self, (col, row): Spot, cx: &Context) -> String {
        cx.say(match self.measured.certainty(row, col) {
            Certainty::In => text::SURELY_IN,
            Certainty::Out => text::SURELY_OUT,
            Certainty::CannotTell => noise::CANNOT_TELL,
        })
    }

    fn coarse_spot(&self, index: usize) -> Spot {
        self.on_plane(Chart::Coarse, (index % self.report.col_values.len(), index / self.report.col_values.len()))
    }

    /// One coarse cell, in the book's CSV columns. `flag` writes a yes or a no.
    fn coarse_row(&self, index: usize, flag: impl Fn(bool) -> String) -> Row {
        let measured = &self.measured;
        let (col, row) = self.coarse_spot(index);
        let rate = measured.plane.level(row, col);
        let spread = measured.spread(row, col);
        let stable = spread.map(|_| flag(measured.is_stable(row, col))).unwrap_or_default();
        let spread = spread.map(|spread| spread.to_string()).unwrap_or_default();
        row![
            self.report.row_values[row],
            self.sweep.cols().values()[col],
            rate,
            spread,
            flag(measured.in_band(row, col)),
            stable
        ]
    }
}

impl Presentation for Shown<Region> {
    type Chart = Chart;

    fn report(&self) -> impl Serialize {
        &self.report
    }

    fn view(&self, cx: &Context) -> View {
        let figures = Figure::charts(cx, &[(Chart::Coarse, text::COARSE), (Chart::Refined, text::REFINED)]);
        let mut view = View { verdict: self.verdict(cx), figures, ..View::default() };
        self.rivals().describe(&mut view, cx, self.cells().unit());
        self.notes(&mut view, cx);
        self.cells().describe(&mut view, cx);
        view.interval_note(cx, self.report.illustrative);
        self.tables(&mut view, cx);
        view
    }

    fn draw(&self, chart: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        self.draw_map(chart, cx, canvas)
    }

    fn readout(&self, chart: Chart, spot: Spot, cx: &Context) -> Vec<String> {
        let (col, row) = self.on_plane(chart, spot);
        let spread = self.measured.spread(row, col);
        let class = match (self.measured.in_band(row, col), self.measured.is_stable(row, col)) {
            (false, _) => text::CELL_OUT,
            (true, true) => text::CELL_STABLE,
            (true, false) => spread.map_or(text::IN_BAND, |_| text::CELL_UNSTABLE),
        };
        let extra = spread
            .map(|spread| tell!(self.cells().measure(), cx.lang, text::CELL_SPREAD, spread))
            .into_iter()
            .chain([cx.say(class), cx.pair(text::CERTAINTY.get(cx.lang), &self.certainty((col, row), cx))]);
        let rivals = self.rivals().readout((col, row), cx, self.cells().unit());
        self.cells().readout((col, row), cx, extra.chain(rivals).collect())
    }

    fn selected_cell(&self, cx: &Context) -> Option<Cell> {
        self.cells().selected_cell(cx)
    }

    fn select(&self, chart: Chart, spot: Spot) -> Pairs {
        self.cells().select(self.on_plane(chart, spot))
    }

    fn findings(&self, cx: &Context) -> Vec<Finding> {
        let report = &self.report;
        let sure = report.sure_area as i64;
        let possible = (report.sure_area + report.unsure_area) as i64;
        vec![
            Finding::figure(
                Claim::new("regionArea"),
                cx.say(text::AREA),
                Some((report.refined_area, (sure, possible))),
            ),
            Finding::new(Claim::new("stableArea"), cx.say(text::STABLE_AREA), or_dash(report.stable_area)),
            Finding::new(Claim::new("boundingBox"), cx.say(text::BBOX), self.bounding_box()),
        ]
    }

    fn follow_up(&self) -> Option<Plan<()>> {
        Region::follow_up(self)
    }

    fn win_rates(&self) -> Vec<i64> {
        self.cells().win_rates()
    }

    fn csv(&self) -> Vec<Row> {
        let head = row!["rowValue", "colValue", self.cells().measure().column(), "spread", "inBand", "stable"];
        let rows = (0..self.report.total_cells).map(|index| self.coarse_row(index, |flag| u8::from(flag).to_string()));
        [head].into_iter().chain(rows).map(|row| self.cells().keyed(row)).collect()
    }
}
