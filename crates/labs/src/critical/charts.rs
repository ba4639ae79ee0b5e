//! The slice, the coarse phase map, and the log–log fit.

use crate::shared::cell::curve;
use crate::shared::measure::{Measure, tell};
use crate::shared::rivals::PlayerBoundaries;
use crate::view::Context;
use crate::view::Shown;
use ashlab_analysis::critical::Critical;
use ashlab_analysis::exponent::{LOG_BITS, log2};
use ashlab_analysis::scanner::Direction;
use ashlab_charts::{Canvas, Drawing, Key, Marker, Pen, Plot, Scale, Swatch};
use ashlab_text::critical as text;
use ashlab_text::{battle, noise, say, scan as scan_text};

impl Shown<Critical> {
    pub(super) fn draw_slice(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let report = &self.report;
        let slice = &self.report.slice;
        let rate = Pen::series(palette.blue, 0);
        let susceptibility = Pen::series(palette.ember, 1);
        let other = Pen::solid(palette.muted, 0.8);
        let level = Pen::guide(palette.ink);
        let mut keys = vec![
            Key(Swatch::Line(rate), cx.say(battle::WIN_RATE)),
            Key(
                Swatch::Line(level),
                tell!(Measure::of(&self.slice), cx.lang, scan_text::BOUNDARY_KEY, cross = report.cross_permille),
            ),
        ];
        if cx.shows_details() {
            keys.extend([
                Key(Swatch::Fill(vec![palette.tint(palette.blue, 0.16)]), cx.say(noise::INTERVAL)),
                Key(Swatch::Line(other), cx.say(text::OTHER_POOLS)),
                Key(Swatch::Line(susceptibility), cx.say(text::SUSCEPTIBILITY)),
            ]);
        }
        let ghost = cx.ghost::<Critical>().filter(|ghost| ghost.report.slice_param == report.slice_param);
        keys.extend(ghost.and(cx.ghost_key(canvas)));
        let ends = (slice.values[0], slice.values[slice.values.len() - 1]);
        let x = Scale::exact(format!("{} →", self.slice_name(cx)), ends.0, ends.1);
        let y = Scale::around(tell!(Measure::of(&self.slice), cx.lang, scan_text::RATE_AXIS), &[0, 1000]);
        let mut plot = Plot::new(canvas, text::SLICE.get(cx.lang), x, y, &keys);
        if let Some(fall) = report.largest_drop {
            let from = fall.from as f64;
            let to = fall.to as f64;
            plot.area(&[(from, 0.0), (from, 1000.0), (to, 1000.0), (to, 0.0)], palette.ember, "0.14");
            let sign = if slice.direction == Direction::Falling { '−' } else { '+' };
            plot.note(&format!("{sign}{}‰", fall.permille), ((from + to) / 2.0, 1000.0), (0.0, 12.0), palette.ember);
        }
        if let Some(ghost) = ghost {
            plot.line(
                &curve(&ghost.report.slice.values, &ghost.report.slice.win_permille, ends),
                Pen::ghost(palette.blue),
            );
        }
        plot.level(report.cross_permille, level);
        if cx.shows_details() {
            plot.ribbon(&slice.values, &slice.intervals, palette.blue);
            for pool in &report.pools {
                plot.line(&curve(&slice.values, &pool.slice.win_permille, ends), other);
            }
            plot.line(&curve(&slice.values, &report.susceptibility, ends), susceptibility);
        }
        plot.line(&curve(&slice.values, &slice.win_permille, ends), rate);
        if let Some((critical, (from, to))) = slice.critical.zip(slice.critical_range) {
            let at = |value: i64| (value as f64, report.cross_permille as f64);
            let range = if cx.shows_details() { [from, critical, to.unwrap_or(ends.1)] } else { [critical; 3] };
            plot.whiskers(&[range.map(at)], Marker::Diamond, palette.ink);
            plot.note(&say!(cx.lang, text::CRITICAL_MARK, critical), at(critical), (52.0, -13.0), palette.ink);
        }
        plot.with_points(&curve(&slice.values, &slice.win_permille, ends).into_iter().flatten().collect::<Vec<_>>())
    }

    pub(super) fn draw_map(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let cells = self.cells();
        let cross = self.report.cross_permille;
        let (mut plot, zones) =
            cells.map(cx, canvas, text::MAP.get(cx.lang), cross, Vec::new(), PlayerBoundaries::default());
        plot.contour(|spot| Some(cells.at(spot).win_permille() >= cross), Pen::solid(palette.ink, 1.8));
        zones.label(&mut plot, cx, canvas, |_| true);
        cells.mark_setting(&mut plot, cx, canvas, self.map.cols().values());
        plot.with_cells()
    }

    pub(super) fn draw_fit(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let exponent = &self.report.exponent;
        let unit = log2(self.log_base as u32);
        let scaled = |log: i64| 1000 * log / unit;
        let mut xs = vec![0, scaled(1 << LOG_BITS)];
        let mut ys = vec![0, scaled(log2(1000))];
        let mut all = Vec::new();
        let mut inside = Vec::new();
        for point in &exponent.points {
            let x = scaled(log2(point.delta));
            let y = scaled(log2(point.rise));
            xs.push(x);
            ys.push(y);
            all.push((x as f64, y as f64));
            inside
                .extend((exponent.main.from..=exponent.main.to).contains(&point.delta).then_some((x as f64, y as f64)));
        }
        let line = Pen::guide(palette.ink);
        let mut keys = vec![
            Key(Swatch::Mark(Marker::Dot, palette.blue), cx.say(text::IN_WINDOW)),
            Key(Swatch::Mark(Marker::Ring, palette.muted), cx.say(text::OUT_OF_WINDOW)),
        ];
        keys.extend(self.slope().map(|slope| Key(Swatch::Line(line), say!(cx.lang, text::SLOPE_KEY, slope))));
        let x = Scale::around(cx.say(text::DELTA_AXIS), &xs);
        let y = Scale::around(cx.say(text::RISE_AXIS), &ys);
        let mut plot = Plot::new(canvas, text::FIT.get(cx.lang), x, y, &keys);
        plot.marks(&all, Marker::Ring, 2.8, palette.muted);
        plot.marks(&inside, Marker::Dot, 3.8, palette.blue);
        if let Some(slope) = self.slope() {
            let x = scaled(exponent.main.centre.0) as f64;
            let y = scaled(exponent.main.centre.1) as f64;
            let on_line = |end: Option<&(f64, f64)>| end.map(|&(at, _)| (at, y + (at - x) * slope as f64 / 1000.0));
            plot.line(&[on_line(inside.first()), on_line(inside.last())], line);
        } else {
            plot.note(
                text::NO_FIT_MARK.get(cx.lang),
                (Scale::extent(&xs).1 as f64 / 2.0, 0.0),
                (0.0, -14.0),
                palette.muted,
            );
        }
        plot.with_points(&all)
    }
}
