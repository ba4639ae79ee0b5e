//! The measured gain, written and drawn in a strip above a chart.

use super::prose::regime_name;
use crate::view::Context;
use ashlab_analysis::campaign::Report;
use ashlab_charts::markup::{Node, el};
use ashlab_charts::type_size::{self, SMALL, TITLE};
use ashlab_charts::{Anchor, Canvas, Color, Drawing, Hits, Palette, label};
use ashlab_engine::recurrence::UNIT_GAIN;
use ashlab_engine::stats::Regime;
use ashlab_text::{campaign as text, say};

const HEIGHT: f64 = 54.0;
const FIGURE_SIZE: f64 = 24.0;
/// A shorter chart has no room to spare, and the verdict says the same.
const LEAST_CANVAS: f64 = 220.0;
/// The scale reaches at least this far to either side of 1000.
const LEAST_REACH: i64 = 200;

/// The colours of the three loops in 7.1's own chart.
pub(crate) fn regime_color(palette: &Palette, regime: Regime) -> Color {
    match regime {
        Regime::Divergent => palette.ember,
        Regime::Critical => palette.gold,
        Regime::Convergent => palette.blue,
        Regime::Unclear => palette.violet,
    }
}

fn bar((left, right): (f64, f64), (middle, thickness): (f64, f64), color: Color) -> Node {
    let bar = el("rect").px("x", left).px("y", middle - thickness / 2.0).attr("fill", color);
    bar.px("width", right - left).px("height", thickness)
}

/// A number line around 1000, with the gain and its interval on it.
fn scale(report: &Report, cx: &Context, palette: &Palette, (left, right): (f64, f64)) -> Option<Node> {
    let gain = report.trusted_gain()?;
    let color = regime_color(palette, report.regime);
    let (low, high) = report.gain_interval.unwrap_or((gain, gain));
    let reach = 1.08 * LEAST_REACH.max((gain - UNIT_GAIN).abs()) as f64;
    let centre = (left + right) / 2.0;
    let y = 26.0;
    let x = |gain: i64| centre + ((gain - UNIT_GAIN) as f64 / reach).clamp(-1.0, 1.0) * (right - left) / 2.0;
    let dot = el("circle").px("cx", x(gain)).px("cy", y).px("r", 5.5).attr("fill", color);
    Some(el("g").children([
        bar((left, centre), (y, 8.0), palette.tint(palette.blue, 0.22)),
        bar((centre, right), (y, 8.0), palette.tint(palette.ember, 0.22)),
        bar((centre - 0.75, centre + 0.75), (y, 18.0), palette.ink),
        bar((x(low), x(high)), (y, 4.0), color),
        dot.attr("stroke", palette.paper).px("stroke-width", 1.5),
        label(&UNIT_GAIN.to_string(), (centre, y - 17.0), Anchor::Middle, palette.muted),
        label(text::CLOSES.get(cx.lang), (left, y + 15.0), Anchor::Start, palette.blue),
        label(text::WIDENS.get(cx.lang), (right, y + 15.0), Anchor::End, palette.ember),
    ]))
}

fn strip(report: &Report, cx: &Context, canvas: &Canvas) -> Node {
    let lang = cx.lang;
    let palette = canvas.palette;
    let figure = report.trusted_gain().map_or_else(|| cx.say(text::NO_GAIN), |gain| say!(lang, text::MEASURED, gain));
    let interval =
        report.trusted_gain().and(report.gain_interval).map(|(low, high)| say!(lang, text::INTERVAL, low, high));
    let words = [cx.say(regime_name(report.regime))].into_iter().chain(interval).collect::<Vec<_>>().join(" · ");
    let used = type_size::width(&figure, FIGURE_SIZE).max(type_size::width(&words, SMALL + 1.0)) + 30.0;
    let ends = (used.max(canvas.width - 334.0).max(canvas.width / 2.0), canvas.width - 14.0);
    let figure = label(&figure, (4.0, 20.0), Anchor::Start, regime_color(palette, report.regime));
    el("g")
        .class("gauge")
        .child(figure.px("font-size", FIGURE_SIZE).set("font-weight", "700"))
        .child(label(&words, (4.0, 39.0), Anchor::Start, palette.ink).px("font-size", SMALL + 1.0))
        .children(scale(report, cx, palette, ends).filter(|_| ends.1 - ends.0 >= 100.0))
}

/// The chart that `draw` gives, with the strip above it.
pub(crate) fn over(report: &Report, cx: &Context, canvas: &Canvas, draw: impl Fn(&Canvas) -> Drawing) -> Drawing {
    if canvas.height < LEAST_CANVAS {
        return draw(canvas);
    }
    let title = text::LEAD_TITLE.get(cx.lang);
    let title_height = if canvas.titled { 22.0 } else { 5.0 };
    let shift = title_height + HEIGHT;
    let Drawing { svg: chart, mut hits } = draw(&Canvas { height: canvas.height - shift, titled: false, ..*canvas });
    if let Hits::Columns { top, bottom, .. } = &mut hits {
        *top += shift;
        *bottom += shift;
    }
    let lowered = |by: f64| el("g").attr("transform", format_args!("translate(0 {by})"));
    let heading = label(title, (4.0, 11.0), Anchor::Start, canvas.palette.ink).px("font-size", TITLE);
    let svg = canvas.svg().set("role", "img").set("aria-label", title);
    let svg = svg.children(canvas.titled.then(|| heading.set("font-weight", "600")));
    let parts = [lowered(title_height).child(strip(report, cx, canvas)), lowered(shift).children(chart.children)];
    Drawing { svg: svg.children(parts), hits }
}
