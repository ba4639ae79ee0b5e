//! A glow that fades on what has just changed.

use ashlab_charts::markup::Node;
use js_sys::{Date, JSON};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use web_sys::Element;

const FADE_MS: f64 = 1100.0;
/// A glow this young is not lit again, which spares a drag most of its cost.
const STILL_LIT_MS: f64 = 400.0;
/// With more changed cells than this, a glow would point at nothing.
const MAX_CELLS: usize = 60;

#[wasm_bindgen]
extern "C" {
    type Animatable;
    #[wasm_bindgen(method)]
    fn animate(this: &Animatable, keyframes: &JsValue, duration: f64) -> Animation;
    type Animation;
    #[wasm_bindgen(method)]
    fn cancel(this: &Animation);
}

thread_local! {
    static KEYFRAMES: JsValue =
        JSON::parse(r#"[{ "offset": 0, "backgroundColor": "var(--ash-highlight, #f5a62359)" }]"#).unwrap_or_default();
}

#[derive(Default)]
pub(crate) struct Highlight {
    glows: RefCell<Vec<Animation>>,
    lit_at: Cell<f64>,
}

impl Highlight {
    /// Ends the last glow, so that a drag does not pile them up.
    pub(crate) fn flash(&self, elements: impl IntoIterator<Item = Element>) {
        if (Date::now() - self.lit_at.get()).abs() < STILL_LIT_MS {
            return;
        }
        self.lit_at.set(Date::now());
        self.glows.take().iter().for_each(Animation::cancel);
        let glow =
            |element: Element| KEYFRAMES.with(|frames| element.unchecked_ref::<Animatable>().animate(frames, FADE_MS));
        self.glows.replace(elements.into_iter().map(glow).collect());
    }

    /// `host` holds the table `new`.
    pub(crate) fn changed_cells(&self, host: &Element, old: &Node, new: &Node) {
        fn cells(table: &Node) -> impl Iterator<Item = &Node> {
            table
                .children
                .iter()
                .filter(|part| part.tag == "tbody")
                .flat_map(|body| &body.children)
                .flat_map(|row| &row.children)
        }
        let children =
            |parent: Element| std::iter::successors(parent.first_element_child(), Element::next_element_sibling);
        let shown = host.query_selector("tbody").ok().flatten().into_iter().flat_map(children).flat_map(children);
        let differs: Vec<bool> = cells(old).zip(cells(new)).map(|(old, new)| old != new).collect();
        if differs.iter().filter(|&&differs| differs).count() <= MAX_CELLS {
            self.flash(differs.into_iter().zip(shown).filter_map(|(differs, cell)| differs.then_some(cell)));
        }
    }
}
