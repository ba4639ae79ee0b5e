//! How a line is drawn.

use super::marker::Marker;
use super::palette::Color;
use crate::markup::{Node, PathData};

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub color: Color,
    pub(crate) width: f64,
    pub(crate) marker: Option<Marker>,
    dashed: bool,
    ghost: bool,
}

impl Pen {
    pub fn solid(color: Color, width: f64) -> Pen {
        Pen { color, width, marker: None, dashed: false, ghost: false }
    }

    pub fn series(color: Color, index: usize) -> Pen {
        Pen { marker: Some(Marker::series(index)), ..Pen::solid(color, 2.0) }
    }

    /// For a level or a box that the data is compared with.
    pub fn guide(color: Color) -> Pen {
        Pen { dashed: true, ..Pen::solid(color, 1.2) }
    }

    /// For the result that the knobs started from.
    pub fn ghost(color: Color) -> Pen {
        Pen { ghost: true, ..Pen::solid(color, 5.0) }
    }

    pub(super) fn stroke(&self, path: &PathData) -> Node {
        let line = path.node().set("fill", "none").attr("stroke", self.color).px("stroke-width", self.width);
        match (self.ghost, self.dashed) {
            (true, _) => line.class("ghost").set("opacity", "0.24").set("stroke-linecap", "round"),
            (_, true) => line.set("stroke-dasharray", "5 4"),
            _ => line.set("stroke-linecap", "round"),
        }
    }
}
