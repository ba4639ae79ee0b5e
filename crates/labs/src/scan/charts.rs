//! The plane with the scanner's probes on it, and the slices as curves.

use crate::shared::cell::{curve, mark_selected};
use crate::shared::measure::tell;
use crate::view::Context;
use crate::view::Shown;
use ashlab_analysis::scan::Scan;
use ashlab_charts::{Canvas, Drawing, Key, Marker, Pen, Plot, Scale, Spot, Swatch};
use ashlab_text::scan as text;
use ashlab_text::{noise, say};

impl Shown<Scan> {
    fn ghost<'a>(&self, cx: &'a Context) -> Option<&'a Self> {
        cx.ghost::<Scan>().filter(|ghost| self.cells().measure().is_like(ghost.cells().measure()))
    }

    fn is_above(&self, spot: Spot) -> bool {
        self.plane.level(spot.1, spot.0) >= self.config.cross
    }

    pub(super) fn draw_plane(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let cells = self.cells();
        let report = &self.report;
        let boundary = Pen::solid(palette.ink, 1.8);
        let mut keys = vec![
            Key(
                Swatch::Line(boundary),
                tell!(self.cells().measure(), cx.lang, text::BOUNDARY_KEY, cross = self.config.cross),
            ),
            Key(Swatch::Mark(Marker::Ring, palette.ink), cx.say(text::COARSE_KEY)),
            Key(Swatch::Mark(Marker::Diamond, palette.ink), cx.say(text::BISECT_KEY)),
        ];
        keys.extend((!report.agree).then(|| Key(Swatch::Mark(Marker::Down, palette.violet), cx.say(text::MISSED_KEY))));
        keys.extend(self.ghost(cx).and(cx.ghost_key(canvas)));
        let (mut plot, zones) = cells.map(cx, canvas, text::PLANE.get(cx.lang), self.config.cross, keys, self.rivals());
        if let Some(ghost) = self.ghost(cx) {
            let side = |spot| Some(ghost.is_above(cells.locate(spot, ghost.cells())?));
            plot.contour(side, Pen::ghost(palette.ink));
        }
        plot.contour(|spot| Some(self.is_above(spot)), boundary);

        let mut coarse = Vec::new();
        let mut bisected = Vec::new();
        let mut missed = Vec::new();
        for (point, truth) in report.scan_points.iter().zip(&report.full_points) {
            coarse.extend(self.config.swept.values().map(|swept| self.spot(point.fixed, swept)));
            bisected.extend(point.probes.iter().map(|&swept| self.spot(point.fixed, swept)));
            missed.extend(point.miss.and(truth.critical).map(|swept| self.spot(point.fixed, swept)));
        }
        plot.mark_cells(&coarse, Marker::Ring, 1.0, palette.ink);
        plot.mark_cells(&bisected, Marker::Diamond, 1.0, palette.ink);
        plot.mark_cells(&missed, Marker::Down, 1.7, palette.violet);
        let lift = (plot.cell_size().1 / 2.0 + 8.0).min(16.0);
        for truth in &report.full_points {
            if let Some(critical) = truth.critical {
                let (col, row) = self.spot(truth.fixed, critical);
                plot.note_if_room(&critical.to_string(), (col as f64, row as f64), (8.0, -lift), palette.ink);
            }
        }
        // A slice's row holds its probes, and the row above it their label.
        let slice_rows: Vec<usize> =
            report.full_points.iter().map(|truth| self.spot(truth.fixed, self.config.swept.from()).1).collect();
        zones.label(&mut plot, cx, canvas, |row| slice_rows.iter().all(|slice| slice.abs_diff(row) > 1));
        cells.mark_setting(&mut plot, cx, canvas, self.sweep.cols().values());
        mark_selected(&mut plot, canvas, cells.selected(cx));
        plot.with_cells()
    }

    pub(super) fn draw_slices(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let config = &self.config;
        let pen = |index| Pen::series(palette.series(index), index);
        let level = Pen::guide(palette.ink);
        let key = |(index, &fixed)| Key(Swatch::Line(pen(index)), self.cells().row_label(fixed, cx));
        let mut keys: Vec<Key> = config.fixed_values.iter().enumerate().map(key).collect();
        keys.push(Key(
            Swatch::Line(level),
            tell!(self.cells().measure(), cx.lang, text::BOUNDARY_KEY, cross = config.cross),
        ));
        if cx.shows_details() {
            keys.push(Key(Swatch::Fill(vec![palette.tint(palette.muted, 0.2)]), cx.say(noise::INTERVAL)));
        }
        keys.extend(self.ghost(cx).and(cx.ghost_key(canvas)));
        let from = config.swept.from();
        let to = config.swept.to();
        let x = Scale::exact(format!("{} →", self.cells().col_name(cx)), from, to);
        let ghost = self.ghost(cx).filter(|ghost| ghost.report.swept == self.report.swept);
        let slices = self.report.slices.iter().chain(ghost.iter().flat_map(|ghost| &ghost.report.slices));
        let levels = match self.cells().measure().is_win_rate() {
            true => vec![0, 1000],
            false => slices.flat_map(|slice| slice.win_permille.iter().copied()).chain([config.cross]).collect(),
        };
        let y = Scale::around(tell!(self.cells().measure(), cx.lang, text::RATE_AXIS), &levels);
        let mut plot = Plot::new(canvas, &tell!(self.cells().measure(), cx.lang, text::SLICES), x, y, &keys);
        if let Some(ghost) = ghost {
            for (index, slice) in ghost.report.slices.iter().enumerate() {
                plot.line(&curve(&slice.values, &slice.win_permille, (from, to)), Pen::ghost(palette.series(index)));
            }
        }
        plot.level(config.cross, level);
        for (index, slice) in self.report.slices.iter().enumerate() {
            if cx.shows_details() {
                plot.ribbon(&slice.values, &slice.intervals, palette.series(index));
            }
            plot.line(&curve(&slice.values, &slice.win_permille, (from, to)), pen(index));
        }
        plot.with_columns(self.sweep.cols().values().len())
    }

    pub(super) fn cell_readout(&self, spot: Spot, cx: &Context) -> Vec<String> {
        let swept = self.sweep.cols().values()[spot.0];
        let fixed = self.sweep.rows().values()[spot.1];
        let slice = self.report.scan_points.iter().find(|point| point.fixed == fixed);
        let probed = slice.and_then(|point| match point.probes.iter().position(|&probe| probe == swept) {
            Some(round) => Some(say!(cx.lang, text::PROBED_ROUND, round = round + 1)),
            None => self.config.swept.index_of(swept).map(|_| cx.say(text::PROBED_COARSE)),
        });
        self.cells().readout(
            spot,
            cx,
            [self.rivals().readout(spot, cx, self.cells().unit()), probed.into_iter().collect()].concat(),
        )
    }

    pub(super) fn slice_readout(&self, col: usize, cx: &Context) -> Vec<String> {
        let swept = self.sweep.cols().values()[col];
        let line = |&fixed: &i64| {
            let rate = self.cells().rate(self.spot(fixed, swept), cx);
            cx.pair(&self.cells().row_label(fixed, cx), &rate)
        };
        [format!("{} {swept}", self.cells().col_name(cx))]
            .into_iter()
            .chain(self.config.fixed_values.iter().map(line))
            .collect()
    }
}
