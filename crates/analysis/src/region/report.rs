//! What 15.2 reports about a measured plane.

use super::Measured;
use super::config::Target;
use crate::follow_up::Later;
use crate::intervals::{self, Certainty, TargetBand};
use crate::level;
use crate::skill::Boundaries;
use ashlab_engine::stats;
use ashlab_engine::sweep::{Endings, Plane};
use ashlab_engine::system::System;
use ashlab_schema::{Notice, kind};
use serde::Serialize;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Whether it is over every shuffle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub exact: bool,
    pub(crate) row_param: String,
    pub(crate) col_param: String,
    pub row_values: Vec<i64>,
    pub col_values: Vec<i64>,
    pub target: Target,
    pub(crate) seeds: usize,
    /// Whether the seeds were fitted, so that the intervals only illustrate.
    pub illustrative: bool,
    /// These three are by row and coarse column.
    pub(crate) win_permille: Vec<Vec<i64>>,
    pub(crate) intervals: Vec<Vec<stats::Interval>>,
    pub(crate) certainty: Vec<Vec<Certainty>>,
    /// At step 1: the cells that are surely in the band, and those that the seeds cannot place yet.
    pub sure_area: usize,
    pub unsure_area: usize,
    pub total_cells: usize,
    pub band_cells: usize,
    pub band_frac_permille: usize,
    pub stable_cells: Option<usize>,
    pub refined_rows: Vec<Interval>,
    pub(crate) feasible_rows: usize,
    /// Over the grid's own rows, with the columns at step 1.
    pub refined_area: i64,
    pub stable_area: Option<usize>,
    /// What the book's bisection would cost, not what was executed here.
    pub refine_evals: usize,
    /// Row values for which that bisection gives other intervals than the exact ones.
    pub bisection_misses: Vec<i64>,
    pub bbox: Option<Bbox>,
    pub(crate) endings: Endings,
    pub robustness: Sensitivity,
    /// With other `players`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boundaries: Option<Later<Boundaries>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Notice>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Interval {
    pub row_value: i64,
    pub col_from: i64,
    pub col_to: i64,
    pub width: i64,
    /// It reaches the first or last column, so that end is the grid's and not the region's.
    pub touches_edge: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Bbox {
    pub row_from: i64,
    pub row_to: i64,
    pub col_from: i64,
    pub col_to: i64,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sensitivity {
    pub(crate) grid_rows: i64,
    pub(crate) grid_cols: i64,
    pub(crate) grid_units: i64,
    pub(crate) large_frac_permille: i64,
    pub width_rows: Vec<WidthRow>,
    pub seed_rows: Vec<SeedRow>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WidthRow {
    pub band_width: i64,
    pub effective_width: i64,
    #[serde(flatten)]
    pub band: TargetBand,
    pub area: i64,
    pub rows: usize,
    pub frac_permille: i64,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SeedRow {
    /// How many seeds ran, which is at most the pool.
    pub seed_count: usize,
    pub asked_seed_count: usize,
    pub area: i64,
    pub rows: usize,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Warning {
    BandTooTight { band_width: i64 },
    BandTooLoose { band_width: i64, frac_permille: i64, large_frac_permille: i64 },
}

fn area(intervals: &[Interval]) -> i64 {
    intervals.iter().map(|interval| interval.width).sum()
}

fn row_count(intervals: &[Interval]) -> usize {
    intervals.chunk_by(|one, other| one.row_value == other.row_value).count()
}

fn bbox(intervals: &[Interval]) -> Option<Bbox> {
    Some(Bbox {
        row_from: intervals.first()?.row_value,
        row_to: intervals.last()?.row_value,
        col_from: intervals.iter().map(|interval| interval.col_from).min()?,
        col_to: intervals.iter().map(|interval| interval.col_to).max()?,
    })
}

impl Measured {
    fn intervals(&self, plane: &Plane, band: TargetBand) -> Vec<Interval> {
        let cols = self.config.col;
        let mut found = Vec::new();
        for (row, row_value) in self.config.row.values().enumerate() {
            for (col_from, col_to) in intervals::runs(cols, band, &|value| self.level(plane, row, self.column(value))) {
                let touches_edge = col_from == cols.from() || col_to == cols.to();
                found.push(Interval { row_value, col_from, col_to, width: col_to - col_from + 1, touches_edge });
            }
        }
        found
    }

    /// How many cells pass a test, among the columns that `step` lands on.
    fn count(&self, step: i64, test: fn(&Measured, usize, usize) -> bool) -> usize {
        let cols = self.config.col.with_step(step);
        let in_row = |row| cols.values().filter(|&value| test(self, row, self.column(value))).count();
        (0..self.config.row.count()).map(in_row).sum()
    }

    fn sensitivity(&self) -> Sensitivity {
        let config = &self.config;
        let grid_units = self.plane.cells().len() as i64;
        let mut width_rows = Vec::new();
        let mut warnings = Vec::new();
        let large_frac_permille = config.large_fraction;
        for &band_width in &config.band_widths {
            let band = config.target.band.with_width(band_width, config.measure);
            let found = self.intervals(&self.plane, band);
            let area = area(&found);
            let rows = row_count(&found);
            let effective_width = band.band_hi - band.band_lo;
            let frac_permille = 1000 * area / grid_units;
            if area == 0 {
                warnings.push(Warning::BandTooTight { band_width });
            } else if frac_permille > large_frac_permille {
                warnings.push(Warning::BandTooLoose { band_width, frac_permille, large_frac_permille });
            }
            width_rows.push(WidthRow { band_width, effective_width, band, area, rows, frac_permille });
        }
        let seed_row = |(&asked_seed_count, plane): (&usize, &Plane)| {
            let found = self.intervals(plane, config.target.band);
            let seed_count = config.pool.seeds.count().min(asked_seed_count);
            SeedRow { seed_count, asked_seed_count, area: area(&found), rows: row_count(&found) }
        };
        let seed_rows = config.seed_counts.iter().zip(&self.prefixes).map(seed_row).collect();
        let grid_rows = config.row.values().count() as i64;
        Sensitivity {
            grid_rows,
            grid_cols: grid_units / grid_rows,
            grid_units,
            large_frac_permille,
            width_rows,
            seed_rows,
            warnings,
        }
    }
}

impl Report {
    pub fn new(system: &System, measured: &Measured) -> Report {
        let config = &measured.config;
        let band = measured.config.target.band;
        let mut refine_evals = 0;
        let mut bisection_misses = Vec::new();
        for (row, row_value) in config.row.values().enumerate() {
            let rate = |value| measured.level(&measured.plane, row, measured.column(value));
            let bisected = intervals::bisect_row(config.col, band, &rate);
            refine_evals += bisected.evals;
            if bisected.interval.as_slice() != intervals::runs(config.col, band, &rate) {
                bisection_misses.push(row_value);
            }
        }
        let refined_rows = measured.intervals(&measured.plane, band);
        let total_cells = config.row.count() * config.col.count();
        let band_cells = measured.count(config.col.step(), Measured::in_band);
        let stable = |step| measured.spreads.as_ref().map(|_| measured.count(step, Measured::is_stable));
        let (win_permille, intervals) = measured.plane.rates(config.col.step() as usize);
        let judge_row = |(row, intervals): (usize, Vec<stats::Interval>)| -> Vec<Certainty> {
            intervals.into_iter().enumerate().map(|(col, interval)| measured.judge(row, col, interval)).collect()
        };
        let refined: Vec<_> = measured.plane.rates(1).1.into_iter().enumerate().map(judge_row).collect();
        let judged = |wanted| refined.iter().flatten().filter(|&&certainty| certainty == wanted).count();
        Report {
            exact: config.pool.seeds.is_all(),
            notices: level::notices_of_plane(system, &measured.plane),
            boundaries: None,
            row_param: system.name(config.row.dial),
            col_param: system.name(config.col.dial),
            row_values: config.row.to_vec(),
            col_values: config.col.to_vec(),
            target: config.target,
            seeds: config.pool.seeds.count(),
            illustrative: kind::of(system).was_fitted_on(&config.pool.seeds),
            certainty: refined
                .iter()
                .map(|row| row.iter().copied().step_by(config.col.step() as usize).collect())
                .collect(),
            win_permille,
            intervals,
            sure_area: judged(Certainty::In),
            unsure_area: judged(Certainty::CannotTell),
            total_cells,
            band_cells,
            band_frac_permille: 1000 * band_cells / total_cells,
            stable_cells: stable(config.col.step()),
            feasible_rows: row_count(&refined_rows),
            refined_area: area(&refined_rows),
            stable_area: stable(1),
            refine_evals,
            bisection_misses,
            bbox: bbox(&refined_rows),
            refined_rows,
            endings: measured.plane.total(),
            robustness: measured.sensitivity(),
        }
    }
}
