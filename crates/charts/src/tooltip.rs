//! The cursor on a datum, and its read-out.

use super::canvas::{Anchor, Canvas, label};
use super::hits::{Hits, Spot};
use super::pen::Pen;
use super::type_size::{self, NORMAL};
use crate::markup::{Node, PathData, el};

const LINE: f64 = 17.0;
const PADDING: f64 = 9.0;

/// The first line is the heading. The box keeps clear of the spot, so a finger hides neither.
pub fn tooltip(canvas: &Canvas, hits: &Hits, spot: Spot, lines: &[String]) -> Node {
    let palette = canvas.palette;
    let ((left, top), (right, bottom)) = hits.bounds(spot);
    let lines = &lines[..lines.len().min((canvas.height / LINE) as usize - 1)];
    let heading = lines.first().map_or(0.0, |heading| type_size::bold_width(heading, NORMAL));
    let widest = type_size::widest(lines.iter(), NORMAL).max(heading);
    // Lines too long for a narrow chart are set smaller, and not cut.
    let shrink = ((canvas.width - 2.0 * PADDING - 2.0) / widest).min(1.0);
    let width = widest * shrink + 2.0 * PADDING;
    let height = lines.len() as f64 * LINE + 10.0;
    let beside = [right + 12.0, left - 12.0 - width].into_iter().find(|&x| x >= 0.0 && x + width <= canvas.width);
    let (x, y) = match beside {
        Some(x) => (x, top),
        None => (
            (left - width / 2.0).min(canvas.width - width - 1.0),
            if top > height + 10.0 { top - height - 10.0 } else { bottom + 10.0 },
        ),
    };
    let x = x.max(1.0);
    let y = y.min(canvas.height - height - 1.0).max(1.0);

    let mut cursor = PathData::default();
    cursor.rectangle((left, top), (right, bottom));
    let card = el("rect").px("x", x).px("y", y).px("width", width).px("height", height).set("rx", "6");
    let text = lines.iter().enumerate().map(|(index, line)| {
        let text = label(line, (x + PADDING, y + 13.5 + index as f64 * LINE), Anchor::Start, palette.paper);
        text.px("font-size", NORMAL * shrink).set("font-weight", if index == 0 { "600" } else { "400" })
    });
    let cursor = Pen::solid(palette.ink, if left == right { 1.0 } else { 2.0 }).stroke(&cursor);
    el("g").class("readout").child(cursor).child(card.attr("fill", palette.ink).set("opacity", "0.94")).children(text)
}
