//! The surface that a chart is drawn on, and text on it.

use super::palette::{Color, Palette};
use super::type_size::SMALL;
use crate::markup::{Node, Px, el};

const FONTS: &str =
    "system-ui, -apple-system, 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";

/// A chart is drawn at the size it is shown, so its type stays legible on a phone.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub width: f64,
    pub height: f64,
    pub palette: &'static Palette,
    /// Off where a tab already names the chart.
    pub titled: bool,
}

impl Canvas {
    pub fn svg(&self) -> Node {
        let svg = el("svg").attr("viewBox", format_args!("0 0 {} {}", Px(self.width), Px(self.height)));
        svg.set("font-family", FONTS).px("font-size", SMALL).set("stroke-linejoin", "round")
    }
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Text whose middle is at the height `y`.
pub fn label(text: &str, (x, y): (f64, f64), anchor: Anchor, color: Color) -> Node {
    let node = el("text").px("x", x).px("y", y + 4.0).attr("fill", color).text(text);
    match anchor {
        Anchor::Start => node,
        Anchor::Middle => node.set("text-anchor", "middle"),
        Anchor::End => node.set("text-anchor", "end"),
    }
}
