//! Lines, markers and shaded bands.

use super::marker::Marker;
use super::palette::Color;
use super::pen::Pen;
use super::plot::Plot;
use crate::markup::PathData;

/// A longer line is thinned to what its pixels can show.
const MAX_POINTS: usize = 4000;

impl Plot<'_> {
    /// The pixels of a run of points. Of many in one column, the first, the last and the extremes draw the same.
    fn thinned<'p>(&self, points: impl IntoIterator<Item = &'p (f64, f64)>) -> Vec<(f64, f64)> {
        let pixels: Vec<_> = points.into_iter().map(|&point| self.pixel(point)).collect();
        if pixels.len() <= MAX_POINTS {
            return pixels;
        }
        let mut kept = Vec::new();
        for column in pixels.chunk_by(|one, next| one.0 as i32 == next.0 as i32) {
            match *column {
                [first, _, _, _, .., last] => {
                    let (top, bottom) =
                        column.iter().fold((first.1, first.1), |(top, bottom), &(_, y)| (top.min(y), bottom.max(y)));
                    kept.extend([first, (first.0, top), (first.0, bottom), last]);
                }
                _ => kept.extend(column),
            }
        }
        kept
    }

    /// `None` leaves a gap.
    pub fn line(&mut self, points: &[Option<(f64, f64)>], pen: Pen) {
        let mut path = PathData::default();
        for piece in points.split(Option::is_none) {
            for (index, pixel) in self.thinned(piece.iter().flatten()).into_iter().enumerate() {
                path.push(if index == 0 { 'M' } else { 'L' }, pixel);
            }
        }
        self.add(pen.stroke(&path));
        if let Some(marker) = pen.marker {
            // Markers thin out once they would touch.
            let stride = (points.len() as f64 * 11.0 / self.width()) as usize + 1;
            let marked: Vec<_> =
                points.iter().step_by(if stride > 1 { 2 * stride + 1 } else { 1 }).flatten().copied().collect();
            self.marks(&marked, marker, 2.8, pen.color);
        }
    }

    /// Values at x = 0, 1, 2…
    pub fn series(&mut self, values: &[i64], pen: Pen) {
        self.line(&values.iter().enumerate().map(|(x, &y)| Some((x as f64, y as f64))).collect::<Vec<_>>(), pen);
    }

    pub fn marks(&mut self, points: &[(f64, f64)], marker: Marker, radius: f64, color: Color) {
        let centers: Vec<_> = points.iter().map(|&point| self.pixel(point)).collect();
        self.add(marker.draw(&centers, radius, color, self.canvas.palette));
    }

    /// Fills the outline through some points.
    pub fn area(&mut self, outline: &[(f64, f64)], color: Color, opacity: &str) {
        let mut path = PathData::default();
        path.polygon(&self.thinned(outline));
        self.add(path.node().attr("fill", color).set("opacity", opacity));
    }

    /// A horizontal bar from 0 to `length`, centred on the height `y`.
    pub fn bar(&mut self, length: f64, (y, thickness): (f64, f64), color: Color, opacity: &str) {
        let low = y - thickness / 2.0;
        let high = y + thickness / 2.0;
        self.area(&[(0.0, low), (length, low), (length, high), (0.0, high)], color, opacity);
    }

    /// Shades between the low and the high y at each x.
    pub fn ribbon(&mut self, xs: &[i64], spans: &[(i64, i64)], color: Color) {
        let mut outline = vec![(0.0, 0.0); 2 * xs.len()];
        for (at, (&x, &(low, high))) in xs.iter().zip(spans).enumerate() {
            outline[at] = (x as f64, low as f64);
            outline[2 * xs.len() - 1 - at] = (x as f64, high as f64);
        }
        self.area(&outline, color, "0.16");
    }

    /// Estimates and their intervals. Each is its low end, its point and its high end.
    pub fn whiskers(&mut self, estimates: &[[(f64, f64); 3]], marker: Marker, color: Color) {
        let mut lines = Vec::new();
        let mut points = Vec::new();
        for &[low, point, high] in estimates {
            lines.extend([Some(low), Some(high), None]);
            points.push(point);
        }
        self.line(&lines, Pen::solid(color, 1.6));
        self.marks(&points, marker, 3.8, color);
    }

    /// A horizontal line, if the axis reaches it.
    pub fn level(&mut self, y: i64, pen: Pen) {
        if self.reaches(y, y) {
            self.line(&[Some((self.x.low, y as f64)), Some((self.x.high, y as f64))], pen);
        }
    }

    /// Shades a range of y, at least thickly enough to see.
    pub fn band(&mut self, low: i64, high: i64, color: Color) {
        if self.reaches(low, high) {
            let (left, top) = self.pixel((self.x.low, (high as f64).min(self.y.high)));
            let (right, bottom) = self.pixel((self.x.high, (low as f64).max(self.y.low)));
            let mut path = PathData::default();
            path.rectangle((left, top - 1.5), (right, bottom + 1.5));
            self.add(path.node().class("band").attr("fill", color).set("opacity", "0.24"));
        }
    }

    fn reaches(&self, low: i64, high: i64) -> bool {
        low as f64 <= self.y.high && high as f64 >= self.y.low
    }
}
