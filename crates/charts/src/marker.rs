//! The shapes that mark a point. Each series has its own, so colour is never the only cue.

use super::palette::{Color, Palette};
use crate::markup::{Node, PathData};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Dot,
    Square,
    Up,
    Diamond,
    Down,
    Ring,
    Left,
    Right,
}

impl Marker {
    pub(crate) fn series(index: usize) -> Marker {
        [Marker::Dot, Marker::Square, Marker::Up, Marker::Diamond, Marker::Down, Marker::Ring][index % 6]
    }

    /// The outline at radius 1. A dot has none: it is two arcs.
    fn corners(self) -> &'static [(f64, f64)] {
        match self {
            Marker::Dot | Marker::Ring => &[],
            Marker::Square => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            Marker::Diamond => &[(0.0, -1.35), (1.35, 0.0), (0.0, 1.35), (-1.35, 0.0)],
            Marker::Up => &[(0.0, -1.35), (1.25, 0.9), (-1.25, 0.9)],
            Marker::Down => &[(0.0, 1.35), (1.25, -0.9), (-1.25, -0.9)],
            Marker::Left => &[(-1.35, 0.0), (0.9, 1.25), (0.9, -1.25)],
            Marker::Right => &[(1.35, 0.0), (-0.9, 1.25), (-0.9, -1.25)],
        }
    }

    pub(super) fn draw(self, centers: &[(f64, f64)], radius: f64, color: Color, palette: &Palette) -> Node {
        let mut path = PathData::default();
        for &(x, y) in centers {
            if self.corners().is_empty() {
                path.push('M', (x - radius, y));
                for end in [x + radius, x - radius] {
                    path.push('A', (radius, radius));
                    path.0.push_str(" 0 1 0");
                    path.push(' ', (end, y));
                }
            } else {
                path.polygon(
                    &self.corners().iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius)).collect::<Vec<_>>(),
                );
            }
        }
        let (fill, edge, width) =
            if self == Marker::Ring { (palette.paper, color, 1.2) } else { (color, palette.paper, 0.7) };
        path.node().attr("fill", fill).attr("stroke", edge).px("stroke-width", width)
    }
}
