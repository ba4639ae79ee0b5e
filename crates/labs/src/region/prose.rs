//! The region's verdict, notes and tables.

use super::TableName;
use crate::shared::measure::tell;
use crate::subject;
use crate::view::Shown;
use crate::view::{Context, Row, Tone, View, row};
use ashlab_analysis::region::{Region, Warning};
use ashlab_text::region as text;
use ashlab_text::{Lang, Text, noise, or_dash, say};

/// A plane at step 1 can have hundreds of rows, which no sentence should list.
fn some_of(lang: Lang, values: &[i64]) -> String {
    const MAX_SHOWN: usize = 16;
    if values.len() <= MAX_SHOWN {
        return lang.numbers(values);
    }
    say!(lang, noise::LONG_LIST, first = lang.numbers(&values[..MAX_SHOWN / 4]), count = values.len())
}

impl Shown<Region> {
    pub(super) fn verdict(&self, cx: &Context) -> String {
        let lang = cx.lang;
        let report = &self.report;
        let low = report.target.band.band_lo;
        let high = report.target.band.band_hi;
        let area = report.refined_area;
        let stable =
            report.stable_cells.map_or_else(|| cx.say(text::UNMEASURED), |count| say!(lang, text::STABLE_COUNT, count));
        let skips_rows = self.measured.config.row.count() < self.measured.config.row.with_step(1).count();
        let finding = match (area, skips_rows) {
            (0, false) => text::EMPTY,
            (0, true) => text::EMPTY_ON_ROWS,
            (_, false) => text::VERDICT,
            (_, true) => text::VERDICT_ON_ROWS,
        };
        let finding = tell!(
            self.cells().measure(),
            lang,
            finding,
            cells = report.band_cells,
            total = report.total_cells,
            band = self.cells().measure().band(lang, low, high),
            stable,
            area,
            rows = report.row_values.len(),
            name = self.cells().col_name(cx)
        );
        lang.paragraph(&[finding, cx.say(text::PROXY)])
    }

    pub(super) fn bounding_box(&self) -> String {
        let bbox = self.report.bbox;
        let spans = bbox.map(|bbox| [(bbox.row_from, bbox.row_to), (bbox.col_from, bbox.col_to)]);
        let sides = spans.map(|spans| spans.map(|(from, to)| format!("[{from}, {to}]")));
        or_dash(sides.map(|sides| self.cells().keyed(sides.into()).join(" × ")))
    }

    pub(super) fn notes(&self, view: &mut View, cx: &Context) {
        let lang = cx.lang;
        let report = &self.report;
        let name = self.cells().row_name(cx);
        self.cells().measure().notes(view, lang, &report.notices);
        for warning in &report.robustness.warnings {
            let sentence = match warning {
                Warning::BandTooTight { band_width: width } => say!(lang, text::TOO_TIGHT, width),
                Warning::BandTooLoose { band_width: width, frac_permille: share, large_frac_permille: max } => {
                    say!(lang, text::TOO_LOOSE, width, share, max)
                }
            };
            view.note(Tone::Warning, sentence);
        }
        let first = self.measured.config.row.from();
        let last = self.measured.config.row.last();
        let of_book = subject::of(self.sweep.system()).is_from_book();
        if let Some(bbox) = report.bbox.filter(|bbox| of_book && (bbox.row_from, bbox.row_to) != (first, last)) {
            view.note(
                Tone::Erratum,
                say!(lang, text::BBOX_ERRATUM, from = bbox.row_from, to = bbox.row_to, first, last),
            );
        }
        let mut at_edge: Vec<i64> =
            report.refined_rows.iter().filter(|run| run.touches_edge).map(|run| run.row_value).collect();
        at_edge.dedup();
        let notes = if self.cells().is_line() {
            [text::EDGE_OF_LINE, text::BISECTION_MISSES_LINE]
        } else {
            [text::EDGE_NOTE, text::BISECTION_MISSES]
        };
        for (note, rows) in notes.into_iter().zip([&at_edge, &report.bisection_misses]) {
            if !rows.is_empty() {
                view.note(Tone::Plain, tell!(self.cells().measure(), lang, note, name, values = some_of(lang, rows)));
            }
        }
        if !report.exact {
            view.note(
                Tone::Plain,
                say!(lang, text::CERTAINTY_NOTE, sure = report.sure_area, unsure = report.unsure_area),
            );
        }
        match report.stable_area {
            Some(_) if report.refined_area == 0 => {}
            Some(stable) => view.note(Tone::Plain, say!(lang, text::STABLE_NOTE, area = report.refined_area, stable)),
            None => view.note(Tone::Warning, cx.say(text::ONE_POOL)),
        }
    }

    pub(super) fn tables(&self, view: &mut View, cx: &Context) {
        let lang = cx.lang;
        let report = &self.report;
        let told =
            |texts: &[Text]| -> Row { texts.iter().map(|&text| tell!(self.cells().measure(), lang, text)).collect() };
        let row_name = self.cells().row_name(cx);
        let col_name = self.cells().col_name(cx);
        let head = [row![row_name, col_name], cx.head(&[text::WIDTH, text::EDGE])].concat();
        view.table(
            TableName::Rows,
            cx.say(text::INTERVAL_TABLE),
            self.cells().keyed(head),
            report.refined_rows.len(),
            |index| {
                let run = &report.refined_rows[index];
                let interval = format!("[{}, {}]", run.col_from, run.col_to);
                self.cells().keyed(row![run.row_value, interval, run.width, cx.yes_no(run.touches_edge)])
            },
        );

        let figures = [
            (
                text::BAND_CELLS,
                format!("{}/{} ({}‰)", report.band_cells, report.total_cells, report.band_frac_permille),
            ),
            (text::STABLE_CELLS, or_dash(report.stable_cells)),
            (text::AREA, report.refined_area.to_string()),
            (text::STABLE_AREA, or_dash(report.stable_area)),
            (text::BBOX, self.bounding_box()),
            (text::EVALS, report.refine_evals.to_string()),
        ];
        let head = cx.head(&[text::MEASURE, text::VALUE]);
        view.table(TableName::Summary, cx.say(text::SUMMARY_TABLE), head, figures.len(), |index| {
            row![figures[index].0.get(lang), figures[index].1]
        });

        let widths = &report.robustness.width_rows;
        let counts = &report.robustness.seed_rows;
        let ran =
            |used: i64, asked: i64| if used == asked { used.to_string() } else { say!(lang, text::ASKED, used, asked) };
        let head = told(&[text::BAND_WIDTH, text::BAND, text::AREA, text::ROWS, text::SHARE]);
        view.table(TableName::BandWidths, cx.say(text::WIDTH_TABLE), head, widths.len(), |index| {
            let width = &widths[index];
            let band = format!("[{}, {}]", width.band.band_lo, width.band.band_hi);
            row![ran(width.effective_width, width.band_width), band, width.area, width.rows, width.frac_permille]
        });
        view.table(
            TableName::SeedCounts,
            cx.say(text::SEED_TABLE),
            cx.head(&[text::SEEDS, text::AREA, text::ROWS]),
            counts.len(),
            |index| {
                let count = &counts[index];
                row![ran(count.seed_count as i64, count.asked_seed_count as i64), count.area, count.rows]
            },
        );

        let head =
            [row![row_name, col_name], told(&[text::RATE, text::SPREAD, text::IN_BAND, text::STABLE, text::CERTAINTY])]
                .concat();
        view.table(
            TableName::Cells,
            tell!(self.cells().measure(), cx.lang, text::RATE_TABLE),
            self.cells().keyed(head),
            report.total_cells,
            |index| {
                let mut row = self.coarse_row(index, |flag| cx.yes_no(flag));
                let spot = self.coarse_spot(index);
                row[2] = self.cells().rate(spot, cx);
                row.push(self.certainty(spot, cx));
                self.cells().keyed(row)
            },
        );
    }
}
