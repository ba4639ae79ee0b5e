//! The read-out under a pointer or the keyboard's cursor. It draws on an overlay, so moving it redraws no chart.

use super::focus::focus_by_touch;
use super::{Surface, closest};
use crate::browser::scroll_into_sight;
use crate::dom;
use ashlab_charts::{Canvas, Hits, Spot, tooltip};
use ashlab_labs::named::FigureId;
use ashlab_session::command::Command;
use ashlab_session::parts;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, PointerEvent};

/// A chart on screen. Its element holds an `.overlay` SVG for the read-out.
pub(crate) struct Chart {
    /// Its element's `data-figure`.
    pub(crate) figure: usize,
    pub(crate) id: FigureId,
    pub(crate) canvas: Canvas,
    pub(crate) hits: Hits,
}

#[derive(Default)]
pub(crate) struct Readout {
    charts: Vec<Chart>,
    /// The figure and the spot being read.
    at: Option<(usize, Spot)>,
    /// Whether a screen reader announces it, which it does only for the keyboard's cursor.
    is_spoken: bool,
    is_pressed: bool,
    /// Whether the pointer's last lift selected a cell.
    has_selected: bool,
    /// Whether a selected cell is still to be drawn.
    is_opening: bool,
}

impl Readout {
    fn chart(&self, figure: usize) -> Option<&Chart> {
        self.charts.iter().find(|chart| chart.figure == figure)
    }
}

impl Surface {
    pub(super) fn set_charts(&self, charts: Vec<Chart>) {
        let mut readout = self.readout.borrow_mut();
        let was_shown = readout.at.is_some();
        readout.charts = charts;
        readout.at =
            readout.at.filter(|&(figure, spot)| readout.chart(figure).is_some_and(|chart| chart.hits.holds(spot)));
        if was_shown {
            self.draw_readout(&readout);
        }
    }

    pub(super) fn read_out(&self, at: Option<(usize, Spot)>, is_spoken: bool) {
        let mut readout = self.readout.borrow_mut();
        if readout.at != at {
            readout.at = at;
            readout.is_spoken = is_spoken;
            self.draw_readout(&readout);
        }
    }

    fn draw_readout(&self, readout: &Readout) -> Option<()> {
        self.find(".readout").inspect(|old| old.remove());
        let (figure, spot) = readout.at?;
        let lang = self.lang.get();
        let chart = readout.chart(figure)?;
        let lines = self
            .scope
            .read(|lab| Some(lab.session.current()?.outcome.readout(chart.id, spot, &lab.session.context(lang))))??;
        let tip = dom::create(&tooltip(&chart.canvas, &chart.hits, spot, &lines), true).ok()?;
        self.find(&format!("[data-figure='{figure}'] .overlay"))?.append_with_node_1(&tip).ok()?;
        if readout.is_spoken {
            self.find(".spoken")?.set_text_content(Some(&lang.sentence(&lines)));
        }
        Some(())
    }

    /// Moves the keyboard's cursor, which starts at the first spot.
    pub(super) fn step_readout(&self, figure: usize, step: (isize, isize)) -> Option<()> {
        let spot = {
            let readout = self.readout.borrow();
            let hits = &readout.chart(figure)?.hits;
            let from = readout.at.filter(|at| at.0 == figure);
            Some(from.map_or((0, 0), |(_, spot)| hits.step(spot, step))).filter(|&spot| hits.holds(spot))
        };
        self.read_out(spot.map(|spot| (figure, spot)), true);
        Some(())
    }

    pub(super) fn select(&self) -> Option<()> {
        let (id, spot) = {
            let readout = self.readout.borrow();
            let (figure, spot) = readout.at?;
            (readout.chart(figure)?.id, spot)
        };
        let pairs = self.scope.read(|lab| {
            let mut pairs = lab.session.current()?.outcome.select(id, spot);
            if self.root.host().local_name() == "ash-chart" {
                parts::open_under(lab.session.lab(), id, &mut pairs);
            }
            Some(pairs)
        })??;
        if pairs.is_empty() {
            return None;
        }
        self.readout.borrow_mut().is_opening = true;
        self.scope.send(Command::Set(pairs));
        self.find(".panel").inspect(|panel| panel.set_scroll_top(0));
        Some(())
    }

    /// Call after each draw. On a phone a cell may open below the screen, or behind a chart that sticks.
    pub(super) fn reveal_selection(&self) {
        if std::mem::take(&mut self.readout.borrow_mut().is_opening) {
            self.find(".selection-head").inspect(scroll_into_sight);
        }
    }
}

/// A finger can slide along a chart to the exact cell, and selects the one that it lifts from.
pub(crate) fn on_pointer(surface: &Surface, event: &Event, target: &Element) -> Option<()> {
    let pointer = event.dyn_ref::<PointerEvent>()?;
    let (element, figure) = closest(target, "data-figure")?;
    let figure = figure.parse().ok()?;
    let bounds = element.get_bounding_client_rect();
    let kind = event.type_();
    let x = (f64::from(pointer.client_x()) - bounds.left()) / bounds.width();
    let y = (f64::from(pointer.client_y()) - bounds.top()) / bounds.height();
    let (spot, was_pressed) = {
        let mut readout = surface.readout.borrow_mut();
        let was_pressed = readout.is_pressed;
        if kind != "pointermove" {
            readout.is_pressed = kind == "pointerdown" && pointer.button() == 0;
        }
        let chart = readout.chart(figure)?;
        (chart.hits.find(x * chart.canvas.width, y * chart.canvas.height), was_pressed)
    };
    surface.read_out(spot.map(|spot| (figure, spot)), false);
    let has_selected = kind == "pointerup" && was_pressed && surface.select().is_some();
    surface.readout.borrow_mut().has_selected = has_selected;
    Some(())
}

/// A cell that opens may move the page, and the tap's click would then land on whatever had come under the finger.
pub(crate) fn on_touch_end(surface: &Surface, event: &Event, target: &Element) -> Option<()> {
    let (chart, _) = closest(target, "data-figure")?;
    let has_selected = surface.readout.borrow().has_selected;
    if has_selected && event.cancelable() {
        event.prevent_default();
        focus_by_touch(&chart);
    }
    Some(())
}

pub(crate) fn on_leave(surface: &Surface, event: &Event, target: &Element) -> Option<()> {
    target.get_attribute("data-figure")?;
    // A lifted finger also leaves, and its read-out should stay.
    if event.type_() == "pointerleave" && event.dyn_ref::<PointerEvent>()?.pointer_type() == "touch" {
        return None;
    }
    surface.readout.borrow_mut().is_pressed &= event.type_() == "focusout";
    surface.read_out(None, false);
    Some(())
}
