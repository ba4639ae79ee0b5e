//! A node tree as markup, and charts as an SVG file that stands alone.

use crate::chart::{Anchor, Canvas, Node, el, label};

/// Safe in text and in quoted attributes, in XML and in HTML.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            // XML cannot hold these at all.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            other => escaped.push(other),
        }
    }
    escaped
}

/// One element to a line, so that a snapshot's diff is readable.
pub fn markup(node: &Node) -> String {
    let mut text = format!("<{}", node.tag);
    for (name, value) in &node.attributes {
        text += &format!(" {name}=\"{}\"", escape(value));
    }
    text += if node.children.is_empty() { ">" } else { ">\n" };
    text += &escape(&node.text);
    node.children.iter().for_each(|child| text += &markup(child));
    text + "</" + node.tag + ">\n"
}

/// Charts drawn on `canvas`, one under another, with lines of small print below. Also gives the sheet's size.
pub fn sheet(canvas: &Canvas, charts: Vec<Node>, captions: &[String]) -> (String, (f64, f64)) {
    const MARGIN: f64 = 16.0;
    const LINE: f64 = 17.0;
    let (mut top, mut parts) = (MARGIN, Vec::new());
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
