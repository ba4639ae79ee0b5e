//! Keeps the keyboard's place when the control that had it goes away.

use js_sys::JSON;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, ShadowRoot};

/// Text boxes are left out, since they would bring up a phone's keyboard.
const FOCUSABLE: &str = "button:enabled, summary, [tabindex]";

#[wasm_bindgen]
extern "C" {
    type Focusable;
    #[wasm_bindgen(method)]
    fn focus(this: &Focusable, options: &JsValue);
}

/// Moves the focus without scrolling.
pub(crate) fn focus_in_place(element: &Element) {
    focus_with(element, r#"{ "preventScroll": true }"#);
}

/// Focuses as a tap would, with no focus ring.
pub(crate) fn focus_by_touch(element: &Element) {
    focus_with(element, r#"{ "preventScroll": true, "focusVisible": false }"#);
}

fn focus_with(element: &Element, options: &str) {
    element.unchecked_ref::<Focusable>().focus(&JSON::parse(options).unwrap_or_default());
}

/// The focused element, and its ancestors.
pub(crate) struct Focus(Vec<Element>);

impl Focus {
    pub(crate) fn within(root: &ShadowRoot) -> Focus {
        Focus(std::iter::successors(root.active_element(), |element| element.parent_element()).collect())
    }

    /// Call after a patch. A closed cell hands focus back to its chart, and anything else to its nearest neighbour.
    pub(crate) fn recover(&self, root: &ShadowRoot) -> Option<()> {
        self.0.first().filter(|focused| !focused.is_connected())?;
        let was_in_cell = self.0.iter().any(|element| element.class_name() == "selection");
        let chart = root.query_selector(".chart").ok()?.filter(|_| was_in_cell);
        let successor = |around: &Element| {
            let last = around.last_element_child().and_then(|last| last.query_selector(FOCUSABLE).ok()?);
            // The patch keeps rows by position, so the one that goes is the last.
            last.filter(|_| around.local_name() == "tbody").or_else(|| around.query_selector(FOCUSABLE).ok()?)
        };
        let successor = chart.or_else(|| self.0.iter().filter(|around| around.is_connected()).find_map(successor))?;
        successor.dyn_into::<HtmlElement>().ok()?.focus().ok()
    }
}
