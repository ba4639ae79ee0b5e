//! The outline of an SVG shape.

use super::node::{Node, Px, el};

/// The `d` attribute of a path.
#[derive(Default)]
pub(crate) struct PathData(pub String);

impl PathData {
    pub(crate) fn push(&mut self, command: char, (x, y): (f64, f64)) {
        self.0 += &format!("{command}{} {}", Px(x), Px(y));
    }

    pub(crate) fn polygon(&mut self, corners: &[(f64, f64)]) {
        for (index, &corner) in corners.iter().enumerate() {
            self.push(if index == 0 { 'M' } else { 'L' }, corner);
        }
        self.0.push('Z');
    }

    pub(crate) fn rectangle(&mut self, (left, top): (f64, f64), (right, bottom): (f64, f64)) {
        self.polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)]);
    }

    pub(crate) fn node(&self) -> Node {
        el("path").set("d", &self.0)
    }
}
