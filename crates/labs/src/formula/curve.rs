//! One observable against one knob.

use super::controls::curve_observable;
use super::distribution::Variable;
use super::units::{self, Unit};
use crate::view::{Context, Shown};
use ashlab_analysis::formula::{Analysis, Curve, Level};
use ashlab_charts::{Canvas, Drawing, Key, Marker, Pen, Plot, Scale, Swatch};
use ashlab_engine::system::Observable;
use ashlab_schema::formula::knob_path;
use ashlab_text::formula as text;
use ashlab_text::{names, say};

fn levels(curve: &Curve, observable: Observable) -> &[Level] {
    curve.levels.iter().find(|(known, _)| *known == observable).map_or(&[], |(_, levels)| levels)
}

impl Shown<Analysis> {
    pub(super) fn knob_unit(&self, cx: &Context) -> Unit {
        Unit::of(self.against.map_or("", |knob| names::knob(cx.lang, self.program(), knob)), cx)
    }

    pub(super) fn observable_unit(&self, observable: Observable, cx: &Context) -> Unit {
        match observable {
            Observable::Stock(stock) => self.stock_unit(stock, cx),
            Observable::Turn => self.unit_of(Variable::Turn, cx),
            _ => Unit::of(text::WIN_RATE.get(cx.lang), cx),
        }
    }

    pub(super) fn draw_curve(&self, cx: &Context, canvas: &Canvas) -> Drawing {
        let lang = cx.lang;
        let palette = canvas.palette;
        let knob = self.against.unwrap_or(0);
        let observable = curve_observable(&self.formula, cx.inputs);
        let x_unit = self.knob_unit(cx);
        let y_unit = self.observable_unit(observable, cx);
        let own_value = self.formula.knobs().get(knob).copied().unwrap_or(0);
        let curve = self.curve.get();
        let values = curve.map_or(&[][..], |curve| &curve.values);
        let levels = curve.map_or(&[][..], |curve| levels(curve, observable));
        let line = |height: fn(&Level) -> f64| -> Vec<(f64, f64)> {
            let point = |(&value, level)| (x_unit.scaled(value as f64), y_unit.scaled(height(level)));
            values.iter().zip(levels).map(point).collect()
        };
        let points = line(|level| level.mean);
        let lows = line(|level| level.interval.0);
        let band: Vec<(f64, f64)> = lows.into_iter().chain(line(|level| level.interval.1).into_iter().rev()).collect();
        let stops = curve.iter().flat_map(|curve| &curve.stops);
        let stopped: Vec<(f64, f64)> =
            points.iter().zip(stops).filter(|(_, stops)| **stops).map(|(&point, _)| point).collect();
        let is_sampled = curve.is_some_and(|curve| !curve.exact);

        let color = palette.series(if let Observable::Stock(stock) = observable { stock } else { 0 });
        let own_key = say!(lang, text::OWN_VALUE_KEY, value = x_unit.whole(own_value));
        let mut keys = vec![Key(Swatch::Mark(Marker::Diamond, palette.ink), own_key)];
        if is_sampled {
            keys.push(Key(Swatch::Fill(vec![palette.tint(color, 0.2)]), cx.say(text::INTERVAL_KEY)));
        }
        if !stopped.is_empty() {
            keys.push(Key(Swatch::Mark(Marker::Ring, palette.ink), cx.say(text::STOPS_KEY)));
        }
        let range = self.program().knobs().get(knob).map_or((0, 0), |knob| knob.range);
        let x = Scale::decimal(units::across(&x_unit.label), [range.0, range.1].map(|end| x_unit.scaled(end as f64)));
        let x = if x_unit.converts { x } else { x.with_whole_ticks() };
        let title = match observable {
            Observable::Win => units::upward(&y_unit.label),
            _ => {
                say!(lang, if self.has_spread() { text::LAST_MEAN_AXIS } else { text::LAST_AXIS }, name = y_unit.label)
            }
        };
        let y = Scale::decimal(title, band.iter().map(|&(_, height)| height).chain([0.0]));

        let mut plot = Plot::new(canvas, text::CURVE.get(lang), x, y, &keys);
        let Some(own) = values.iter().position(|&value| value == own_value) else {
            plot.tag(text::WORKING.get(lang), (x_unit.scaled((range.0 + range.1) as f64 / 2.0), 0.0), palette.muted);
            return plot.with_columns(1);
        };
        if is_sampled {
            plot.area(&band, color, "0.16");
        }
        plot.line(&points.iter().copied().map(Some).collect::<Vec<_>>(), Pen::solid(color, 2.0));
        if !stopped.is_empty() {
            plot.marks(&stopped, Marker::Ring, 3.4, palette.ink);
        }
        plot.marks(&[points[own]], Marker::Diamond, 4.6, palette.ink);
        plot.note(&y_unit.decimal(levels[own].mean), points[own], (0.0, -16.0), palette.ink);
        plot.with_points(&points)
    }

    pub(super) fn curve_readout(&self, position: usize, cx: &Context) -> Vec<String> {
        let x_unit = self.knob_unit(cx);
        let Some((curve, &value)) = self.curve.get().and_then(|curve| Some((curve, curve.values.get(position)?)))
        else {
            return vec![x_unit.label, cx.say(text::WORKING)];
        };
        let observable = curve_observable(&self.formula, cx.inputs);
        let unit = self.observable_unit(observable, cx);
        let Level { mean, interval } = levels(curve, observable)[position];
        let mut lines = vec![
            cx.pair(&x_unit.label, &x_unit.whole(value)),
            cx.pair(&unit.label, &unit.mean(cx.lang, mean, interval)),
        ];
        lines.extend(curve.stops[position].then(|| cx.say(text::STOPS_KEY)));
        lines
    }

    /// The knob's path, and its value at a point of the curve.
    pub(super) fn curve_setting(&self, position: usize) -> Option<(String, String)> {
        let value = self.curve.get()?.values.get(position)?;
        Some((knob_path(&self.program().knobs()[self.against?].name), value.to_string()))
    }
}
