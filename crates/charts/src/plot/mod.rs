//! The frame of a chart: title, axes, ticks and legend, around the marks that are added to it.

mod labels;

use self::labels::{Place, end_margin};
use super::canvas::{Anchor, Canvas, label};
use super::hits::Hits;
use super::legend::{Key, legend};
use super::palette::Palette;
use super::pen::Pen;
use super::scale::Scale;
use super::type_size::{self, SMALL, TITLE};
use crate::markup::{Node, PathData};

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
    notes: Vec<Place>,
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
        let right = (canvas.width - end_margin(&x).unwrap_or(14.0)).max(left + 20.0);
        let x_ticks = x.ticks(right - left, x.label_width());

        let svg = canvas.svg().set("role", "img").set("aria-label", title);
        let mut plot = Plot { canvas, x, y, left, right, top, bottom, notes: Vec::new(), svg };
        if canvas.titled {
            plot.add(label(title, (4.0, 11.0), Anchor::Start, ink).px("font-size", TITLE).set("font-weight", "600"));
        }
        plot.add(label(&plot.y.title, (4.0, top - 14.0), Anchor::Start, muted));
        plot.add(label(&plot.x.title, (right, bottom + 27.0), Anchor::End, muted));
        let mut rules = PathData::default();
        let mut ticks = PathData::default();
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

    pub(crate) fn add(&mut self, node: Node) {
        self.svg.children.push(node);
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn pixel(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let share = |value: f64, scale: &Scale| (value - scale.low) / (scale.high - scale.low);
        (self.left + share(x, &self.x) * self.width(), self.bottom - share(y, &self.y) * (self.bottom - self.top))
    }

    /// For a line chart with data at the first `cols` integers of its x axis.
    pub fn with_columns(self, cols: usize) -> Drawing {
        let Plot { left, top, bottom, .. } = &self;
        let spacing = self.width() / (self.x.high - self.x.low);
        Drawing {
            hits: Hits::Columns { left: *left, top: *top, bottom: *bottom, spacing, cols: cols.max(1) },
            svg: self.svg,
        }
    }

    pub fn with_cells(self) -> Drawing {
        let (cols, rows) = self.grid_size();
        let (width, height) = self.cell_size();
        Drawing { hits: Hits::Cells { left: self.left, bottom: self.bottom, width, height, cols, rows }, svg: self.svg }
    }

    pub fn with_points(self, points: &[(f64, f64)]) -> Drawing {
        Drawing { hits: Hits::Points(points.iter().map(|&point| self.pixel(point)).collect()), svg: self.svg }
    }
}
