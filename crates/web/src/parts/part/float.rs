//! A small chart beside the knob that the reader holds, for when nothing else on screen answers it.

use super::{Kind, Part};
use crate::browser::{share_in_sight, window};
use crate::parts::scene::Scene;
use crate::surface::Surface;
use crate::ui::verdict_line;
use ashlab_charts::Canvas;
use ashlab_charts::markup::{Node, el};
use ashlab_session::parts;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

const CHART_SIZE: (f64, f64) = (330.0, 230.0);
/// Between the float and its knob or the edge of the screen, in pixels.
const GAP: f64 = 10.0;

pub(crate) struct Float {
    /// The name of the chart to show; `None` for the main one.
    chart: Option<String>,
}

/// `is_waiting` says that the result is still being computed, so that any figure in sight may yet answer.
pub(crate) fn needed(others: &[Rc<Part>], is_waiting: bool) -> Option<Float> {
    let shows_result = |part: &&Rc<Part>| !matches!(part.kind, Kind::Knob | Kind::Try);
    let mut answers = others.iter().filter(shows_result).filter(|part| is_waiting || part.has_answered.get());
    let is_seen = answers.clone().any(|part| share_in_sight(&part.host) >= 0.5);
    (!is_seen)
        .then(|| Float { chart: answers.find(|part| part.kind == Kind::Chart).and_then(|part| part.attribute("name")) })
}

/// A `refusal` takes the chart's place.
pub(crate) fn node(part: &Part, scene: &Scene, refusal: Option<&str>) -> Option<Node> {
    let look = part.look.get();
    let session = &scene.lab.session;
    // It repeats what a screen reader is told elsewhere.
    let float = el("div").class("piece float").set("popover", "manual").set("aria-hidden", "true");
    if let Some(refusal) = refusal {
        return Some(float.child(el("p").class("error").text(refusal)));
    }
    let name = part.float.borrow().as_ref()?.chart.clone();
    let view = scene.view(look.lang);
    let named = parts::find_chart(session.lab(), view, name.as_deref()).ok().flatten();
    let figure = named.into_iter().chain(&view.figures).find(|figure| figure.board.is_none());
    let canvas = Canvas { width: CHART_SIZE.0, height: CHART_SIZE.1, palette: look.colors?.palette, titled: false };
    let outcome = &session.current()?.outcome;
    let chart = figure.map(|figure| outcome.draw(figure.id, &session.context(look.lang), &canvas).svg);
    Some(float.children(chart).child(verdict_line(&view.verdict)))
}

#[wasm_bindgen]
extern "C" {
    type Popover;
    /// Older browsers lack it, and show the element where it is.
    #[wasm_bindgen(method, catch, js_name = showPopover)]
    fn show_popover(this: &Popover) -> Result<(), JsValue>;
}

/// Above the knob, clear of the finger, unless it fits only below.
pub(crate) fn place(surface: &Surface, knob: &Element) -> Option<()> {
    let float: HtmlElement = surface.find(".float")?.unchecked_into();
    let _ = float.unchecked_ref::<Popover>().show_popover();
    let anchor = knob.get_bounding_client_rect();
    let style = float.style();
    let width = window().inner_width().ok()?.as_f64()?;
    let height = window().inner_height().ok()?.as_f64()?;
    let above = anchor.top() - 2.0 * GAP;
    let below = height - anchor.bottom() - 3.0 * GAP;
    let is_above = above >= below.min(CHART_SIZE.1);
    style.set_property("max-height", &format!("{}px", if is_above { above } else { below })).ok()?;
    let own = float.get_bounding_client_rect();
    let top = if is_above { anchor.top() - own.height() - GAP } else { anchor.bottom() + 2.0 * GAP };
    let left = (anchor.left() + (anchor.width() - own.width()) / 2.0).min(width - own.width() - GAP).max(GAP / 2.0);
    style.set_property("top", &format!("{top}px")).ok()?;
    style.set_property("left", &format!("{left}px")).ok()
}
