//! The gain over two dials, and the line where it crosses 1000.

use super::Chart;
use super::prose::gain_sentence;
use crate::shared::cell::mark_selected;
use crate::subject;
use crate::view::Shown;
use crate::view::{Context, Figure};
use ashlab_analysis::campaign::config::{MAP_COL, MAP_ROW, MAP_SHOW};
use ashlab_analysis::campaign::{GainMap, Report};
use ashlab_charts::markup::el;
use ashlab_charts::{Canvas, Drawing, Key, Pen, Plot, Scale, Spot, Swatch};
use ashlab_engine::recurrence::UNIT_GAIN;
use ashlab_engine::stats::Regime;
use ashlab_engine::system::campaign::{Campaign, Term};
use ashlab_engine::system::{Dial, Simulation, System};
use ashlab_input::link::{Pairs, write_pairs};
use ashlab_schema::dial;
use ashlab_text::{campaign as text, noise, or_dash, say};

/// The colour deepens by one step for each of these, in per mille away from 1000.
const SHADE_STEP: i64 = 40;
const DEEPEST: i64 = 5;

impl Shown<Report> {
    /// The map, or the button that asks for it.
    pub(super) fn map_figure(&self, cx: &Context) -> Figure {
        if self.map.is_some() {
            return Figure::chart(Chart::Map, cx.say(text::MAP_TAB));
        }
        let mut pairs = vec![(MAP_SHOW.path.to_owned(), true.to_string())];
        for (axis, term, to) in [(&MAP_ROW, Term::Tax, 300), (&MAP_COL, Term::Loot, 1200)] {
            if cx.inputs.value(&axis.param).is_unset() {
                pairs.push((axis.param.path.to_owned(), term.name().to_owned()));
                let range = [(&axis.from, 0), (&axis.to, to), (&axis.step, to / 12)];
                pairs.extend(range.map(|(knob, value)| (knob.path.to_owned(), value.to_string())));
            }
        }
        let button = el("button").class("primary").set("type", "button").set("data-set", &write_pairs(&pairs));
        let parts = [el("p").text(text::MAP_OFFER.get(cx.lang)), button.text(text::MAP_SHOW.get(cx.lang))];
        Figure::board(Chart::Map, cx.say(text::MAP_TAB), el("div").class("offer").children(parts))
    }
}

/// The position of the value nearest to `wanted`, if the values reach it.
fn nearest(values: &[i64], wanted: i64) -> Option<usize> {
    let is_within = (*values.first()?..=*values.last()?).contains(&wanted);
    (0..values.len()).min_by_key(|&at| values[at].abs_diff(wanted)).filter(|_| is_within)
}

impl Shown<&GainMap> {
    /// The names of the dials across and up.
    fn names(&self, campaign: &Campaign, cx: &Context) -> [String; 2] {
        let system = System::from(campaign.clone());
        [self.col_dial, self.row_dial].map(|dial| subject::of(&system).dial_label(cx.lang, dial))
    }

    pub(super) fn draw(&self, campaign: &Campaign, cx: &Context, canvas: &Canvas) -> Drawing {
        let palette = canvas.palette;
        let gain_at = |(col, row): Spot| self.trusted_gain(row, col);
        let shade = |gain: i64| {
            let depth = (((gain - UNIT_GAIN).abs() + SHADE_STEP - 1) / SHADE_STEP).min(DEEPEST);
            palette.tint(if gain > UNIT_GAIN { palette.ember } else { palette.blue }, 0.1 * depth as f64)
        };
        let ramp = |steps: [i64; 3]| Swatch::Fill(steps.map(|step| shade(UNIT_GAIN + step * SHADE_STEP)).into());
        let is_unclear = |(col, row): Spot| self.regimes[row][col] == Regime::Unclear;
        let line = Pen::solid(palette.ink, 2.2);
        let mut keys = vec![
            Key(ramp([-5, -3, -1]), cx.say(text::CONVERGENT)),
            Key(Swatch::Line(line), cx.say(text::UNIT_LINE)),
            Key(ramp([1, 3, 5]), cx.say(text::DIVERGENT)),
        ];
        let any_unclear = self.regimes.iter().flatten().any(|&regime| regime == Regime::Unclear);
        keys.extend(any_unclear.then(|| Key(Swatch::Hatch, cx.say(noise::CANNOT_TELL))));
        keys.push(Key(Swatch::Fill(Vec::new()), say!(cx.lang, text::MAP_SEEDS_KEY, seeds = self.seeds)));

        let [across, up] = self.names(campaign, cx);
        let x = Scale::cells(format!("{across} →"), self.col_values.clone());
        let y = Scale::cells(format!("↑ {up}"), self.row_values.clone());
        let mut plot = Plot::new(canvas, text::MAP_GROUP.get(cx.lang), x, y, &keys);
        plot.cells(|spot| gain_at(spot).map_or(palette.grid, shade));
        plot.hatch(is_unclear);
        if plot.cell_size().0 >= 32.0 {
            let spots =
                (0..self.row_values.len()).flat_map(|row| (0..self.col_values.len()).map(move |col| (col, row)));
            spots.for_each(|spot| plot.write(spot, [&or_dash(gain_at(spot)), "", ""], false));
        }
        plot.contour(|spot| gain_at(spot).map(|gain| gain >= UNIT_GAIN), line);
        let here = |values: &[i64], dial| nearest(values, campaign.get(dial));
        mark_selected(
            &mut plot,
            canvas,
            here(&self.col_values, self.col_dial).zip(here(&self.row_values, self.row_dial)),
        );
        plot.with_cells()
    }

    pub(super) fn readout(&self, campaign: &Campaign, (col, row): Spot, cx: &Context) -> Vec<String> {
        let [first, second] = self.names(campaign, cx);
        let x = self.col_values[col];
        let y = self.row_values[row];
        vec![
            say!(cx.lang, text::MAP_CELL, first, x, second, y),
            gain_sentence(
                cx.lang,
                self.regimes[row][col],
                self.gains[row][col],
                self.intervals[row][col],
                &self.doubts[row][col],
            ),
            cx.say(text::MAP_HINT),
        ]
    }

    pub(super) fn select(&self, campaign: &Campaign, (col, row): Spot) -> Pairs {
        // In this lab the campaign's own dials are in the config, under their names.
        let path = |dial| match dial {
            Dial::Term(_) | Dial::Price(_) => campaign.name(dial),
            _ => dial::path(&campaign.fight.clone().into(), dial),
        };
        let values = [(self.col_dial, self.col_values[col]), (self.row_dial, self.row_values[row])];
        values.map(|(dial, value)| (path(dial), value.to_string())).into()
    }
}
