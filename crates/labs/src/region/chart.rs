//! The region over the win-rate plane.

use super::Chart;
use crate::shared::cell::mark_selected;
use crate::shared::ending::EndingZones;
use crate::view::Context;
use crate::view::Shown;
use ashlab_analysis::intervals::Certainty;
use ashlab_analysis::region::Region;
use ashlab_charts::{Canvas, Drawing, Key, Marker, Pen, Plot, Spot, Swatch};
use ashlab_text::region as text;
use ashlab_text::{noise, say};

/// The plane is only a backdrop here.
const STRENGTH: f64 = 0.3;

impl Shown<Region> {
    pub(super) fn draw_map(&self, chart: Chart, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let cells = self.cells();
        let measured = &self.measured;
        let columns = self.columns(chart);
        let band_color = palette.tint(palette.green, 0.62);
        let refined = chart == Chart::Refined;
        let on_plane = |spot| self.on_plane(chart, spot);
        let in_band = |spot: Spot| measured.in_band(spot.1, on_plane(spot).0);
        let cols = columns.values().count();
        let rows = self.report.row_values.len();
        let spots = (0..rows).flat_map(|row| (0..cols).map(move |col| (col, row)));
        let stable: Vec<Spot> = spots.clone().filter(|&spot| measured.is_stable(spot.1, on_plane(spot).0)).collect();
        let zones =
            EndingZones::new(cells.measure(), (cols, rows), |spot| (!in_band(spot)).then(|| cells.at(on_plane(spot))));

        let count = spots.filter(|&spot| in_band(spot)).count();
        let mut keys = vec![Key(Swatch::Fill(vec![band_color]), say!(cx.lang, text::IN_BAND_KEY, count))];
        if self.report.stable_cells.is_some() {
            keys.push(Key(
                Swatch::Mark(Marker::Dot, palette.ink),
                say!(cx.lang, text::STABLE_KEY, count = stable.len()),
            ));
        }
        if refined && self.report.refined_rows.iter().any(|run| run.touches_edge) {
            keys.push(Key(Swatch::Mark(Marker::Left, palette.violet), cx.say(text::EDGE)));
        }
        let ramp = cells.ramp(STRENGTH);
        let ghost = cx.ghost::<Region>().filter(|ghost| cells.measure().is_like(ghost.cells().measure()));
        keys.extend(self.rivals().keys(cx, canvas));
        keys.extend(zones.keys(cx, canvas, STRENGTH));
        keys.extend(ramp.as_ref().map(|ramp| ramp.key(cx.lang, palette, cells.measure())));
        if cx.shows_details() {
            let unsure = if self.report.illustrative { text::UNSURE_ILLUSTRATIVE } else { noise::CANNOT_TELL };
            keys.push(Key(Swatch::Hatch, cx.say(unsure)));
            keys.extend(refined.then(|| Key(Swatch::Line(Pen::guide(palette.ink)), cx.say(text::BBOX))));
        }
        keys.extend(ghost.and(cx.ghost_key(canvas)));
        let title = cx.say(if refined { text::REFINED } else { text::COARSE });
        let mut plot = cells.plot(cx, canvas, &title, columns.to_vec(), &keys);

        plot.cells(|spot| {
            let marked = in_band(spot).then_some(band_color).or_else(|| self.rivals().shade(canvas, on_plane(spot)));
            marked.unwrap_or_else(|| cells.color(on_plane(spot), canvas, ramp.as_ref(), STRENGTH))
        });
        self.rivals().draw(&mut plot, canvas, on_plane);
        if cx.shows_details() {
            plot.hatch(|spot| measured.certainty(spot.1, on_plane(spot).0) == Certainty::CannotTell);
        }
        if let Some(ghost) = ghost {
            let was_in_band = |spot| {
                let there = cells.locate(on_plane(spot), ghost.cells());
                Some(there.is_some_and(|(col, row)| ghost.measured.in_band(row, col)))
            };
            plot.contour(was_in_band, Pen::ghost(palette.ink));
        }
        plot.contour(|spot| Some(in_band(spot)), Pen::solid(palette.green.mix(palette.ink, 0.45), 1.4));
        plot.mark_cells(&stable, Marker::Dot, 0.9, palette.ink);
        if refined {
            self.mark_extent(&mut plot, cx, canvas);
        }
        zones.label(&mut plot, cx, canvas, |_| true);
        let selected =
            cells.selected(cx).and_then(|(col, row)| Some((columns.index_of(self.sweep.cols().values()[col])?, row)));
        cells.mark_setting(&mut plot, cx, canvas, &columns.to_vec());
        mark_selected(&mut plot, canvas, selected);
        plot.with_cells()
    }

    /// The bounding box, and arrows where an interval runs off the grid.
    fn mark_extent(&self, plot: &mut Plot, cx: &Context, canvas: &Canvas) {
        let measured = &self.measured;
        let cols = self.measured.config.col;
        let row_of = |value| self.sweep.rows().index_of(value).unwrap_or(0);
        if let Some(bbox) = self.report.bbox.filter(|_| cx.shows_details()) {
            let corner = |col, row| (measured.column(col), row_of(row));
            plot.frame(
                corner(bbox.col_from, bbox.row_from),
                corner(bbox.col_to, bbox.row_to),
                Pen::guide(canvas.palette.ink),
            );
        }
        for (edge, outward, marker) in [(cols.from(), -0.5, Marker::Left), (cols.to(), 0.5, Marker::Right)] {
            let touching = self.report.refined_rows.iter().filter(|run| (run.col_from..=run.col_to).contains(&edge));
            let places: Vec<_> =
                touching.map(|run| (measured.column(edge) as f64 + outward, row_of(run.row_value) as f64)).collect();
            plot.marks(&places, marker, 4.5, canvas.palette.violet);
        }
    }
}
