//! Cells, drawn as one path per colour, and the outlines between them.

use super::canvas::{Anchor, label};
use super::hits::Spot;
use super::marker::Marker;
use super::palette::Color;
use super::pen::Pen;
use super::plot::Plot;
use super::scale::between;
use super::type_size;
use crate::markup::PathData;
use std::collections::BTreeSet;

impl Plot<'_> {
    pub(crate) fn grid_size(&self) -> Spot {
        (self.x.cell_count().unwrap_or(0), self.y.cell_count().unwrap_or(0))
    }

    /// A cell's width and height in pixels.
    pub fn cell_size(&self) -> (f64, f64) {
        let (left, bottom) = self.corner((0, 0));
        let (right, top) = self.corner((1, 1));
        (right - left, bottom - top)
    }

    /// The bottom-left corner of a cell.
    fn corner(&self, (col, row): Spot) -> (f64, f64) {
        self.pixel((col as f64 - 0.5, row as f64 - 0.5))
    }

    pub fn cells(&mut self, color_at: impl Fn(Spot) -> Color) {
        let (cols, rows) = self.grid_size();
        let mut paths: Vec<(Color, PathData)> = Vec::new();
        for row in 0..rows {
            let colors: Vec<Color> = (0..cols).map(|col| color_at((col, row))).collect();
            let mut col = 0;
            for run in colors.chunk_by(|one, next| one == next) {
                let known = paths.iter().position(|(color, _)| *color == run[0]).unwrap_or(paths.len());
                if known == paths.len() {
                    paths.push((run[0], PathData::default()));
                }
                paths[known].1.rectangle(self.corner((col, row + 1)), self.corner((col + run.len(), row)));
                col += run.len();
            }
        }
        for (color, path) in paths {
            self.add(path.node().class("cells").attr("fill", color).set("shape-rendering", "crispEdges"));
        }
        self.rule_cells();
    }

    /// Hairlines between cells that are large enough to be told apart.
    fn rule_cells(&mut self) {
        let (cols, rows) = self.grid_size();
        let (width, height) = self.cell_size();
        if width.min(height) < 7.0 {
            return;
        }
        let mut path = PathData::default();
        let verticals = (1..cols).map(|col| ((col, 0), (col, rows)));
        for (from, to) in verticals.chain((1..rows).map(|row| ((0, row), (cols, row)))) {
            path.push('M', self.corner(from));
            path.push('L', self.corner(to));
        }
        let large = width.min(height) > 24.0;
        let lines = Pen::solid(self.canvas.palette.paper, if large { 2.0 } else { 0.6 }).stroke(&path);
        self.add(lines.set("opacity", if large { "1" } else { "0.45" }));
    }

    /// A cell's figure, with a fainter one beside it and a smaller one under it. Cells too small to read get none.
    pub fn write(&mut self, (col, row): Spot, [figure, ghost, aside]: [&str; 3], strong: bool) {
        let palette = self.canvas.palette;
        let (width, height) = self.cell_size();
        let (x, y) = self.pixel((col as f64, row as f64));
        let fit = |text: &str, size: f64| size.min((width - 5.0) / type_size::width(text, 1.0));
        let lift = if aside.is_empty() || height < 20.0 { 0.0 } else { (height * 0.2).min(8.0) };
        let size = fit(&format!("{figure}{ghost}"), if height < 34.0 { 12.0 } else { 14.0 });
        if size.min(height) >= 7.0 {
            let half = |text| type_size::width(text, size) / 2.0;
            let at = |text, x| label(text, (x, y - lift), Anchor::Middle, palette.ink);
            self.add(
                at(figure, x - half(ghost))
                    .px("font-size", size)
                    .set("font-weight", if strong { "700" } else { "400" }),
            );
            if !ghost.is_empty() {
                self.add(at(ghost, x + half(figure)).px("font-size", size * 0.8).set("opacity", "0.75"));
            }
        }
        if lift > 0.0 && fit(aside, 10.5) >= 6.0 {
            self.add(
                label(aside, (x, y + lift), Anchor::Middle, palette.ink)
                    .px("font-size", fit(aside, 10.5))
                    .set("opacity", "0.8"),
            );
        }
    }

    /// Rules a diagonal across each cell that passes a test.
    pub fn hatch(&mut self, test: impl Fn(Spot) -> bool) {
        let (cols, rows) = self.grid_size();
        let (width, height) = self.cell_size();
        let mut path = PathData::default();
        // Tiny cells share one stroke, or the hatching would be solid.
        let across = (5.0 / width) as usize + 1;
        let down = (5.0 / height) as usize + 1;
        for (col, row) in (0..cols * rows).map(|index| (index % cols, index / cols)) {
            if col % across == 0 && row % down == 0 && test((col, row)) {
                path.push('M', self.corner((col, row)));
                path.push('L', self.corner((cols.min(col + across), rows.min(row + down))));
            }
        }
        self.add(Pen::solid(self.canvas.palette.ink, 0.8).stroke(&path).class("hatch").set("opacity", "0.5"));
    }

    /// Covers a row of cells with one label.
    pub fn banner(&mut self, row: usize, text: &str) {
        let palette = self.canvas.palette;
        let cols = self.grid_size().0;
        let (left, top) = self.corner((0, row + 1));
        let (right, bottom) = self.corner((cols, row));
        let mut cover = PathData::default();
        cover.rectangle((left, top + 1.0), (right, bottom - 1.0));
        self.add(cover.node().attr("fill", palette.tint(palette.grid, 0.55)));
        self.add(label(text, ((left + right) / 2.0, (top + bottom) / 2.0), Anchor::Middle, palette.muted));
    }

    /// Draws the edges between cells that answer differently. `None` is a cell with no answer.
    pub fn contour(&mut self, side_at: impl Fn(Spot) -> Option<bool>, pen: Pen) {
        let (cols, rows) = self.grid_size();
        let mut path = PathData::default();
        let sides: Vec<Option<bool>> = (0..cols * rows).map(|index| side_at((index % cols, index / cols))).collect();
        for (index, side) in sides.iter().enumerate() {
            let col = index % cols;
            let row = index / cols;
            for (exists, before, end) in [(col > 0, 1, (col, row + 1)), (row > 0, cols, (col + 1, row))] {
                if exists && side.zip(sides[index - before]).is_some_and(|(here, there)| here != there) {
                    path.push('M', self.corner((col, row)));
                    path.push('L', self.corner(end));
                }
            }
        }
        self.add(pen.stroke(&path));
    }

    /// A box around the cells from one corner to the other.
    pub fn frame(&mut self, (first_col, first_row): Spot, (last_col, last_row): Spot, pen: Pen) {
        let mut path = PathData::default();
        path.rectangle(self.corner((first_col, last_row + 1)), self.corner((last_col + 1, first_row)));
        self.add(pen.stroke(&path));
    }

    /// A marker in each cell, `scale` times the size that suits the cells.
    pub fn mark_cells(&mut self, spots: &[Spot], marker: Marker, scale: f64, color: Color) {
        let (width, height) = self.cell_size();
        // Where cells are thinner than a marker, neighbours share one, or their outlines would hide them all.
        let slot = |at: usize, size: f64| if size < 2.5 { (at as f64 * size / 8.0) as usize } else { at };
        let mut taken = BTreeSet::new();
        let spaced = spots.iter().filter(|&&(col, row)| taken.insert((slot(col, width), slot(row, height))));
        let centers: Vec<_> = spaced.map(|&(col, row)| (col as f64, row as f64)).collect();
        self.marks(&centers, marker, scale * between(width.min(height) * 0.3, 2.0, 4.0), color);
    }
}
