//! Which datum lies under a point. A grid answers by arithmetic, so a heat map needs no element per cell.

use super::scale::between;

/// A datum's column and row. Rows count upward.
pub type Spot = (usize, usize);

#[derive(Clone, Debug, PartialEq)]
pub enum Hits {
    Cells {
        left: f64,
        bottom: f64,
        width: f64,
        height: f64,
        cols: usize,
        rows: usize,
    },
    /// Evenly spaced positions along a line chart.
    Columns {
        left: f64,
        top: f64,
        bottom: f64,
        spacing: f64,
        cols: usize,
    },
    Points(Vec<(f64, f64)>),
}

impl Hits {
    pub fn size(&self) -> Spot {
        match *self {
            Hits::Cells { cols, rows, .. } => (cols, rows),
            Hits::Columns { cols, .. } => (cols, 1),
            Hits::Points(ref points) => (points.len(), 1),
        }
    }

    pub fn holds(&self, (col, row): Spot) -> bool {
        col < self.size().0 && row < self.size().1
    }

    pub fn find(&self, x: f64, y: f64) -> Option<Spot> {
        let (col, row) = match *self {
            Hits::Cells { left, bottom, width, height, .. } => ((x - left) / width, (bottom - y) / height),
            Hits::Columns { left, top, bottom, spacing, cols } => {
                (between((x - left) / spacing + 0.5, 0.0, cols as f64 - 0.5), (bottom - y) / (bottom - top))
            }
            Hits::Points(ref points) => {
                let distance = |&(px, py): &(f64, f64)| ((px - x) * (px - x) + (py - y) * (py - y)) as u64;
                return points.iter().enumerate().min_by_key(|(_, point)| distance(point)).map(|(index, _)| (index, 0));
            }
        };
        Some((col as usize, row as usize)).filter(|&spot| col >= 0.0 && row >= 0.0 && self.holds(spot))
    }

    /// The spot some cells away, stopping at the edges.
    pub fn step(&self, (col, row): Spot, (right, up): (isize, isize)) -> Spot {
        let (cols, rows) = self.size();
        let moved = |at: usize, by, count: usize| at.saturating_add_signed(by).min(count.saturating_sub(1));
        (moved(col, right, cols), moved(row, up, rows))
    }

    /// The top-left and bottom-right corners of the cursor on a spot.
    pub fn bounds(&self, (col, row): Spot) -> ((f64, f64), (f64, f64)) {
        match *self {
            Hits::Cells { left, bottom, width, height, .. } => {
                let x = left + col as f64 * width;
                let y = bottom - row as f64 * height;
                ((x, y - height), (x + width, y))
            }
            Hits::Columns { left, top, bottom, spacing, .. } => {
                let x = left + col as f64 * spacing;
                ((x, top), (x, bottom))
            }
            Hits::Points(ref points) => {
                let (x, y) = points.get(col).copied().unwrap_or_default();
                ((x - 4.0, y - 4.0), (x + 4.0, y + 4.0))
            }
        }
    }
}
