//! Charts as an SVG file that stands alone.

use crate::markup::{Node, el, markup};
use crate::{Anchor, Canvas, label};

/// Charts drawn on `canvas`, one under another, with lines of small print below. Also gives the sheet's size.
pub fn sheet(canvas: &Canvas, charts: Vec<Node>, captions: &[String]) -> (String, (f64, f64)) {
    const MARGIN: f64 = 16.0;
    const LINE: f64 = 17.0;
    let mut top = MARGIN;
    let mut parts = Vec::new();
    for chart in charts {
        parts.push(chart.px("x", MARGIN).px("y", top).px("width", canvas.width).px("height", canvas.height));
        top += canvas.height + MARGIN;
    }
    for caption in captions {
        parts.push(label(caption, (MARGIN + 4.0, top), Anchor::Start, canvas.palette.muted));
        top += LINE;
    }
    let page = Canvas { width: canvas.width + 2.0 * MARGIN, height: top, ..*canvas };
    let sized = |node: Node| node.px("width", page.width).px("height", page.height);
    let root = sized(page.svg()).set("xmlns", "http://www.w3.org/2000/svg");
    let root = root.child(sized(el("rect")).attr("fill", canvas.palette.paper)).children(parts);
    (format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", markup(&root)), (page.width, page.height))
}
