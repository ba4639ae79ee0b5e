//! The key under a chart, wrapped to its width.

use super::canvas::{Anchor, Canvas, label};
use super::marker::Marker;
use super::palette::Color;
use super::pen::Pen;
use super::type_size::{self, SMALL};
use crate::markup::{Node, PathData, el};

pub enum Swatch {
    Line(Pen),
    Mark(Marker, Color),
    Hatch,
    /// One colour, a ramp of several, or none for a key that is only words.
    Fill(Vec<Color>),
}

pub struct Key(pub Swatch, pub String);

const ROW: f64 = 17.0;
/// Past this the chart itself would vanish. Read-outs and the table still name every series.
const MAX_ROWS: f64 = 4.0;

impl Swatch {
    fn width(&self) -> f64 {
        match self {
            Swatch::Line(_) => 20.0,
            Swatch::Mark(..) | Swatch::Hatch => 10.0,
            Swatch::Fill(colors) if colors.is_empty() => 0.0,
            Swatch::Fill(colors) => (5.0 * colors.len() as f64).max(12.0),
        }
    }

    fn draw(&self, x: f64, y: f64, canvas: &Canvas) -> Node {
        match self {
            Swatch::Line(pen) => {
                let mut line = PathData::default();
                line.push('M', (x, y));
                line.push('L', (x + self.width(), y));
                let marker = pen.marker.map(|marker| marker.draw(&[(x + 10.0, y)], 3.0, pen.color, canvas.palette));
                el("g").child(pen.stroke(&line)).children(marker)
            }
            Swatch::Hatch => {
                let mut cell = PathData::default();
                cell.rectangle((x, y + 5.0), (x + 10.0, y - 5.0));
                cell.push('L', (x + 10.0, y - 5.0));
                Pen::solid(canvas.palette.muted, 0.8).stroke(&cell)
            }
            Swatch::Mark(marker, color) => marker.draw(&[(x + 5.0, y)], 3.5, *color, canvas.palette),
            Swatch::Fill(colors) => el("g").children(colors.iter().enumerate().map(|(index, color)| {
                let mut patch = PathData::default();
                let each = self.width() / colors.len() as f64;
                patch.rectangle((x + index as f64 * each, y - 5.0), (x + (index + 1) as f64 * each, y + 5.0));
                patch.node().attr("fill", color)
            })),
        }
    }
}

/// The legend, resting on the canvas's bottom edge, and its height.
pub(super) fn legend(keys: &[Key], canvas: &Canvas) -> (Node, f64) {
    let mut x = f64::MAX;
    let mut rows = 0.0;
    let mut places = Vec::new();
    for Key(swatch, text) in keys {
        let width = swatch.width() + 5.0 + type_size::width(text, SMALL);
        if x + width > canvas.width - 2.0 {
            if rows == MAX_ROWS {
                break;
            }
            x = 4.0;
            rows += 1.0;
        }
        places.push((x, rows));
        x += width + 12.0;
    }
    let mut group = el("g").class("legend");
    for (Key(swatch, text), (x, row)) in keys.iter().zip(places) {
        let y = canvas.height - (rows - row) * ROW - 10.0;
        let name = label(text, (x + swatch.width() + 5.0, y), Anchor::Start, canvas.palette.muted);
        group = group.child(swatch.draw(x, y, canvas)).child(name);
    }
    (group, rows * ROW + 2.0)
}
