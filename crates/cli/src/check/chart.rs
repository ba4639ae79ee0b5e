//! The chart that `--write` puts inside an `<ash-chart>`. It needs no script or style sheet.

use super::page::Element;
use ashlab_charts::markup::{Node, el};
use ashlab_charts::{Canvas, Theme};
use ashlab_labs::view::Figure;
use ashlab_session::{Session, parts};
use ashlab_text::Lang;

const DEFAULT_WIDTH: u32 = 600;
const MIN_WIDTH: u32 = 200;
const MAX_WIDTH: u32 = 1600;

/// The attributes by which a later run recognises the chart as its own.
pub(crate) const MARKS: [(&str, &str); 3] = [("width", "100%"), ("display", "block"), ("direction", "ltr")];

/// It paints its own background, since the page's may differ. A battle's board has no static form.
pub(crate) fn static_chart(session: &Session, figure: &Figure, lang: Lang, element: &Element) -> Option<Node> {
    let outcome = &session.current().filter(|_| figure.board.is_none())?.outcome;
    let width = element.attribute("width").and_then(|width| width.parse().ok()).unwrap_or(DEFAULT_WIDTH);
    let height = parts::chart_height(element.attribute("height"));
    let theme = element.attribute("theme").and_then(Theme::parse).unwrap_or_default();
    let canvas = Canvas {
        width: width.clamp(MIN_WIDTH, MAX_WIDTH).into(),
        height: height.into(),
        palette: theme.palette(),
        titled: true,
    };
    let mut svg = outcome.draw(figure.id, &session.context(lang), &canvas).svg;
    let paper = el("rect").px("width", canvas.width).px("height", canvas.height).attr("fill", canvas.palette.paper);
    svg.children.insert(0, paper);
    Some(MARKS.into_iter().fold(svg.attr("height", height), |svg, (name, value)| svg.set(name, value)))
}
