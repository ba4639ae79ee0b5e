//! The frame of a chart: title, axes, ticks and legend, around the marks that are added to it.

use super::canvas::{Anchor, Canvas, label};
use super::hits::Hits;
use super::legend::{Key, legend};
use super::palette::{Color, Palette};
use super::pen::Pen;
use super::scale::{Scale, between};
use super::type_size::{self, NORMAL, SMALL, TITLE};
use crate::markup::{Node, PathData, el};

#[derive(Clone)]
pub struct Drawing {
    pub svg: Node,
    pub hits: Hits,
}

pub struct Plot<'a> {
    pub(super) canvas: &'a Canvas,
    pub(super) x: Scale,
    pub(super) y: Scale,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    svg: Node,
}

impl<'a> Plot<'a> {
    pub fn new(canvas: &'a Canvas, title: &str, x: Scale, y: Scale, keys: &[Key]) -> Self {
        let Palette { ink, muted, grid, .. } = *canvas.palette;
        let (legend, legend_height) = legend(keys, canvas);
        let top = if canvas.titled { 46.0 } else { 25.0 };
        let bottom = (canvas.height - legend_height - 36.0).max(top + 20.0);
        let y_ticks = y.ticks(bottom - top, if y.cell_count().is_some() { 17.0 } else { 27.0 });
        let left = type_size::widest(y_ticks.iter().map(|(_, text)| text), SMALL).max(20.0) + 10.0;
        let right = (canvas.width - 14.0).max(left + 20.0);
        let digits = (x.low.abs().max(x.high.abs()) as u64).max(10).ilog10() + 1;
        let x_ticks = x.ticks(right - left, x.widest_name().unwrap_or(f64::from(digits.clamp(3, 8)) * 7.0 + 12.0));

        let svg = canvas.svg().set("role", "img").set("aria-label", title);
        let mut plot = Plot { canvas, x, y, left, right, top, bottom, svg };
        if canvas.titled {
            plot.add(label(title, (4.0, 11.0), Anchor::Start, ink).px("font-size", TITLE).set("font-weight", "600"));
        }
        plot.add(label(&plot.y.title, (4.0, top - 14.0), Anchor::Start, muted));
        plot.add(label(&plot.x.title, (right, bottom + 27.0), Anchor::End, muted));
        let (mut rules, mut ticks) = (PathData::default(), PathData::default());
        for (position, text) in y_ticks {
            let y = plot.pixel((0.0, position)).1;
            rules.push('M', (left, y));
            rules.push('L', (right, y));
            plot.add(label(&text, (left - 6.0, y), Anchor::End, muted));
        }
        for (position, text) in x_ticks {
            let x = plot.pixel((position, 0.0)).0;
            ticks.push('M', (x, bottom));
            ticks.push('L', (x, bottom + 3.0));
            let inside = x.min(canvas.width - type_size::width(&text, SMALL) / 2.0);
            plot.add(label(&text, (inside, bottom + 12.0), Anchor::Middle, muted));
        }
        if plot.y.cell_count().is_none() || plot.x.cell_count().is_none() {
            ticks.push('M', (left, bottom));
            ticks.push('L', (right, bottom));
            plot.add(Pen::solid(grid, 1.0).stroke(&rules));
        }
        plot.add(Pen::solid(grid.mix(muted, 0.6), 1.0).stroke(&ticks));
        plot.add(legend);
        plot
    }

    pub fn add(&mut self, node: Node) {
        self.svg.children.push(node);
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn pixel(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let share = |value: f64, scale: &Scale| (value - scale.low) / (scale.high - scale.low);
        (self.left + share(x, &self.x) * self.width(), self.bottom - share(y, &self.y) * (self.bottom - self.top))
    }

    /// Text `offset` pixels from a data point, haloed so that it reads over anything, and kept inside the plot.
    pub fn note(&mut self, text: &str, point: (f64, f64), offset: (f64, f64), color: Color) {
        let ((x, y), half) = (self.pixel(point), type_size::width(text, NORMAL) / 2.0);
        let x = between(x + offset.0, self.left + half, self.right - half);
        let place = (x, between(y + offset.1, self.top + 4.0, self.bottom - 6.0));
        let text = label(text, place, Anchor::Middle, color).px("font-size", NORMAL).set("font-weight", "600");
        self.add(text.attr("stroke", self.canvas.palette.paper).set("stroke-width", "3").set("paint-order", "stroke"));
    }

    /// Text on a plate, to name an area of a map.
    pub fn tag(&mut self, text: &str, point: (f64, f64), color: Color) {
        let ((x, y), half) = (self.pixel(point), type_size::width(text, NORMAL) / 2.0 + 7.0);
        let (x, y) = (
            between(x, self.left + half + 2.0, self.right - half - 2.0),
            between(y, self.top + 12.0, self.bottom - 12.0),
        );
        let plate = el("rect").px("x", x - half).px("y", y - 10.0).px("width", 2.0 * half).px("height", 20.0);
        self.add(plate.set("rx", "10").attr("fill", self.canvas.palette.paper).set("opacity", "0.88"));
        self.add(label(text, (x, y), Anchor::Middle, color).set("font-weight", "600"));
    }

    /// For a line chart with data at the first `cols` integers of its x axis.
    pub fn with_columns(self, cols: usize) -> Drawing {
        let (Plot { left, top, bottom, .. }, spacing) = (&self, self.width() / (self.x.high - self.x.low));
        Drawing {
            hits: Hits::Columns { left: *left, top: *top, bottom: *bottom, spacing, cols: cols.max(1) },
            svg: self.svg,
        }
    }

    pub fn with_cells(self) -> Drawing {
        let ((cols, rows), (width, height)) = (self.grid_size(), self.cell_size());
        Drawing { hits: Hits::Cells { left: self.left, bottom: self.bottom, width, height, cols, rows }, svg: self.svg }
    }

    pub fn with_points(self, points: &[(f64, f64)]) -> Drawing {
        Drawing { hits: Hits::Points(points.iter().map(|&point| self.pixel(point)).collect()), svg: self.svg }
    }
}
