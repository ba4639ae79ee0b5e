//! Text among the marks: notes on points, names of areas and the last values of curves.

use super::Plot;
use crate::canvas::{Anchor, label};
use crate::markup::{Node, el};
use crate::palette::Color;
use crate::scale::{Scale, between};
use crate::type_size::{self, NORMAL};

/// Two labels that are this far apart in height do not touch.
const LINE: f64 = 13.0;
/// From a curve's last marker to its label.
const END_GAP: f64 = 6.0;
/// A longer number would take too much of a phone's chart, and goes above its curve.
const WIDEST_END: f64 = 52.0;

fn bold_width(text: &str) -> f64 {
    type_size::bold_width(text, NORMAL)
}

/// The margin past the axis `x` that holds the curves' last values, if they are short enough.
pub(super) fn end_margin(x: &Scale) -> Option<f64> {
    let (low, high) = x.ends?;
    let width = bold_width(&low.to_string()).max(bold_width(&high.to_string()));
    (width <= WIDEST_END).then_some(END_GAP + width + 2.0)
}

/// Where a note is written.
#[derive(Clone, Copy)]
pub(super) struct Place {
    middle: (f64, f64),
    width: f64,
}

impl Place {
    fn covers(&self, other: &Place) -> bool {
        (self.middle.0 - other.middle.0).abs() < (self.width + other.width) / 2.0
            && (self.middle.1 - other.middle.1).abs() < LINE
    }
}

fn bold(text: &str, at: (f64, f64), anchor: Anchor, color: Color) -> Node {
    label(text, at, anchor, color).px("font-size", NORMAL).set("font-weight", "600")
}

impl Plot<'_> {
    fn place(&self, text: &str, point: (f64, f64), offset: (f64, f64)) -> Place {
        let (x, y) = self.pixel(point);
        let width = bold_width(text);
        let x = between(x + offset.0, self.left + width / 2.0, self.right - width / 2.0);
        Place { middle: (x, between(y + offset.1, self.top + 4.0, self.bottom - 6.0)), width }
    }

    /// Text `offset` pixels from a data point, haloed so that it reads over anything, and kept inside the plot.
    pub fn note(&mut self, text: &str, point: (f64, f64), offset: (f64, f64), color: Color) {
        let place = self.place(text, point, offset);
        let text = bold(text, place.middle, Anchor::Middle, color);
        self.add(text.attr("stroke", self.canvas.palette.paper).set("stroke-width", "3").set("paint-order", "stroke"));
        self.notes.push(place);
    }

    /// A note that is left out where it would cover an earlier one.
    pub fn note_if_room(&mut self, text: &str, point: (f64, f64), offset: (f64, f64), color: Color) {
        let place = self.place(text, point, offset);
        if !self.notes.iter().any(|earlier| earlier.covers(&place)) {
            self.note(text, point, offset, color);
        }
    }

    /// Writes the last value of each series. It goes beside the end if the x axis [left room](Scale::before_ends).
    pub fn label_ends<'s>(&mut self, series: impl Iterator<Item = (&'s [i64], Color)>) {
        let mut ends: Vec<_> =
            series.filter_map(|(values, color)| Some((*values.last()?, values.len(), color))).collect();
        // Highest first. Of curves that end together, the last is drawn on top, and gives its colour.
        ends.sort_by_key(|&(value, ..)| value);
        ends.reverse();
        ends.dedup_by_key(|&mut (value, ..)| value);
        let has_margin = end_margin(&self.x).is_some();
        let mut free = f64::MIN;
        for (value, count, color) in ends {
            let text = value.to_string();
            let end = ((count - 1) as f64, value as f64);
            let (x, y) = self.pixel(end);
            if !has_margin {
                self.note_if_room(&text, end, (0.0, -LINE), color);
            } else if free <= (y + LINE).min(self.bottom) {
                // Pushed down by more than a line, it would seem to belong to another curve.
                self.add(bold(&text, (x + END_GAP, y.max(free)), Anchor::Start, color));
                free = y.max(free) + LINE;
            }
        }
    }

    /// Text on a plate, to name an area of a map.
    pub fn tag(&mut self, text: &str, point: (f64, f64), color: Color) {
        let (x, y) = self.pixel(point);
        let half = type_size::width(text, NORMAL) / 2.0 + 7.0;
        let x = between(x, self.left + half + 2.0, self.right - half - 2.0);
        let y = between(y, self.top + 12.0, self.bottom - 12.0);
        let plate = el("rect").px("x", x - half).px("y", y - 10.0).px("width", 2.0 * half).px("height", 20.0);
        self.add(plate.set("rx", "10").attr("fill", self.canvas.palette.paper).set("opacity", "0.88"));
        self.add(label(text, (x, y), Anchor::Middle, color).set("font-weight", "600"));
    }
}
