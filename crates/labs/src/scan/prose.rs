//! The scan's verdict, notes and tables.

use super::TableName;
use crate::shared::measure::tell;
use crate::view::Shown;
use crate::view::{Context, Tone, View, row};
use ashlab_analysis::scan::{Scan, Warning};
use ashlab_analysis::scanner::{Direction, FullPoint, Miss, ScanPoint};
use ashlab_text::scan as text;
use ashlab_text::{Lang, noise, or_dash, say};

fn criticals(lang: Lang, values: impl Iterator<Item = Option<i64>>) -> String {
    lang.list(&values.map(or_dash).collect::<Vec<_>>())
}

fn crossings(truth: &FullPoint, cx: &Context) -> String {
    if truth.crossings.is_empty() {
        return cx.say(if truth.starts_above { text::ALWAYS_ABOVE } else { text::ALWAYS_BELOW });
    }
    let arrow = |direction| if direction == Direction::Falling { '↓' } else { '↑' };
    cx.lang.list(
        &truth
            .crossings
            .iter()
            .map(|crossing| format!("{}{}", arrow(crossing.direction), crossing.at))
            .collect::<Vec<_>>(),
    )
}

impl Shown<Scan> {
    /// A sentence about some slices, led by their names unless the plane has no others.
    fn on_slices(&self, values: &[i64], sentence: String, cx: &Context) -> String {
        if self.cells().is_line() {
            return cx.lang.sentence(&[sentence]);
        }
        say!(cx.lang, text::ON_SLICES, name = self.cells().row_name(cx), values = cx.lang.numbers(values), sentence)
    }

    fn why_missed(&self, point: &ScanPoint, truth: &FullPoint, cx: &Context) -> Option<String> {
        let lang = cx.lang;
        let swept = self.config.swept;
        let at = truth.critical?;
        let (low, high) = point.bracket.unwrap_or_default();
        let (cause, remedy) = match point.miss? {
            Miss::Tail => {
                return Some(say!(
                    lang,
                    text::MISS_TAIL,
                    step = swept.step(),
                    first = swept.last() + 1,
                    last = swept.to()
                ));
            }
            Miss::SteppedOver => {
                (tell!(self.cells().measure(), lang, text::MISS_STEPPED_OVER, at), text::USE_FINER_STEP)
            }
            Miss::RoundsOut => (say!(lang, text::MISS_ROUNDS, at, low, high), text::ALLOW_MORE_ROUNDS),
        };
        Some(lang.paragraph(&[self.on_slices(&[point.fixed], cause, cx), cx.say(remedy)]))
    }

    /// The book's critical point is a fall, so the sentence says when it is a rise.
    fn rise(&self, cx: &Context) -> Option<String> {
        let crossing = self.report.full_points.iter().filter(|truth| truth.critical.is_some());
        let (rising, falling): (Vec<_>, Vec<_>) = crossing.partition(|truth| truth.direction == Direction::Rising);
        let at = rising.first()?.critical?;
        let name = self.cells().col_name(cx);
        let wording = if self.cells().is_line() { text::RISES_AT } else { text::RISES };
        let clause = tell!(self.cells().measure(), cx.lang, wording, name, cross = self.config.cross, at);
        if falling.is_empty() {
            return Some(cx.lang.sentence(&[clause]));
        }
        Some(self.on_slices(&rising.iter().map(|truth| truth.fixed).collect::<Vec<_>>(), clause, cx))
    }

    pub(super) fn verdict(&self, cx: &Context) -> String {
        let lang = cx.lang;
        let report = &self.report;
        let config = &self.config;
        let pairs = report.scan_points.iter().zip(&report.full_points);
        let misses: Vec<String> = pairs.filter_map(|(point, truth)| self.why_missed(point, truth, cx)).collect();
        let slices = report.scan_points.len();
        let found = if let Some(why) = misses.first() {
            say!(lang, text::DISAGREES, missed = misses.len(), slices, cells = report.scan_cells, why)
        } else if report.full_points.iter().all(|truth| truth.critical.is_none()) {
            let cross = config.cross;
            let from = config.swept.from();
            let to = config.swept.to();
            tell!(self.cells().measure(), lang, text::NO_BOUNDARY, cross, from, to)
        } else {
            let critical = criticals(lang, report.scan_points.iter().map(|point| point.critical));
            let budget = cx.say(if report.over_budget { text::OVER_BUDGET } else { text::WITHIN_BUDGET });
            say!(lang, text::AGREES, slices, critical, cells = report.scan_cells, full = report.full_cells, budget)
        };
        lang.paragraph(&self.rise(cx).into_iter().chain([found]).collect::<Vec<_>>())
    }

    pub(super) fn notes(&self, view: &mut View, cx: &Context) {
        let lang = cx.lang;
        let report = &self.report;
        let max_cells = report.budget.max_cells;
        let max_runs = report.budget.max_runs;
        self.cells().measure().notes(view, lang, &report.notices);
        if report.over_budget {
            let cells = report.scan_cells;
            let runs = report.scan_runs;
            view.note(Tone::Warning, say!(lang, text::BUDGET_OVER, cells, runs, max_cells, max_runs));
        }
        for warning in &report.robustness.warnings {
            let sentence = match warning {
                Warning::StepTooFine { coarse_step: step, cells, max_cells: max } => {
                    say!(lang, text::TOO_FINE, step, cells, max)
                }
                Warning::StepTooCoarse { coarse_step: step, missed, slices } => {
                    say!(lang, text::TOO_COARSE, step, missed, slices)
                }
                Warning::RoundsTooFew { coarse_step: step, missed, max_rounds: rounds } => {
                    say!(lang, text::TOO_FEW_ROUNDS, step, missed, rounds)
                }
                Warning::NoCrossingInRange { fixed_values, .. } => {
                    let flat = tell!(self.cells().measure(), lang, text::NO_CROSSING);
                    lang.paragraph(&[self.on_slices(fixed_values, flat, cx), cx.say(text::WIDEN_RANGE)])
                }
            };
            view.note(Tone::Warning, sentence);
        }
        let sampling = if report.need_sampling { text::NEEDS_SAMPLING } else { text::NO_SAMPLING };
        view.note(Tone::Plain, say!(lang, sampling, runs = report.full2d_runs, max = max_runs));
    }

    pub(super) fn tables(&self, view: &mut View, cx: &Context) {
        let lang = cx.lang;
        let report = &self.report;
        let swept = self.cells().col_name(cx);
        let fixed = self.cells().row_name(cx);
        let head = [row![fixed], cx.head(&[text::BY_SCAN, text::BY_GRID, noise::RANGE, text::AGREE, text::CROSSINGS])]
            .concat();
        view.table(
            TableName::Critical,
            say!(lang, text::SLICE_TABLE, name = swept),
            self.cells().keyed(head),
            report.scan_points.len(),
            |index| {
                let point = &report.scan_points[index];
                let truth = &report.full_points[index];
                let found = match point.bracket {
                    Some((low, high)) if high - low > 1 => format!("({low}, {high}]"),
                    _ => or_dash(point.critical),
                };
                self.cells().keyed(row![
                    point.fixed,
                    found,
                    or_dash(truth.critical),
                    noise::range(report.slices[index].critical_range),
                    cx.yes_no(point.miss.is_none()),
                    crossings(truth, cx)
                ])
            },
        );

        let steps = &report.robustness.rows;
        let head = cx.head(&[text::COARSE_STEP, text::CELLS, text::FOUND, text::CRITICAL]);
        view.table(TableName::Steps, cx.say(text::STEP_TABLE), head, steps.len(), |index| {
            let step = &steps[index];
            let found = format!("{}/{}", step.found, step.critical.len());
            row![step.coarse_step, step.cells, found, criticals(lang, step.critical.iter().copied())]
        });

        let costs = [
            (text::BY_SCAN, report.scan_cells, report.scan_runs),
            (text::BY_GRID, report.full_cells, report.full_runs),
            (text::WHOLE_PLANE, report.full2d_cells, report.full2d_runs),
        ];
        view.table(
            TableName::Costs,
            cx.say(text::COST_TABLE),
            cx.head(&[text::METHOD, text::CELLS, text::RUNS, text::SHARE]),
            costs.len(),
            |index| {
                let (method, cells, runs) = costs[index];
                row![method.get(lang), cells, runs, 1000 * runs / report.full_runs]
            },
        );

        let slices = &self.config.fixed_values;
        let values = self.sweep.cols().values();
        let head =
            row![swept].into_iter().chain(slices.iter().map(|&value| self.cells().row_label(value, cx))).collect();
        view.table(
            TableName::Rates,
            tell!(self.cells().measure(), cx.lang, text::RATE_TABLE),
            head,
            values.len(),
            |col| {
                let rates = slices.iter().map(|&fixed| self.cells().rate(self.spot(fixed, values[col]), cx));
                row![values[col]].into_iter().chain(rates).collect()
            },
        );
    }
}
