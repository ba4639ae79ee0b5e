//! Keeps the keyboard's place in the author's text when what had the focus goes out of it.

use crate::browser::document;
use crate::look::ancestors;
use crate::surface::focus_in_place;
use gloo_events::EventListener;
use web_sys::Element;

fn is_displayed(element: &Element) -> bool {
    let bounds = element.get_bounding_client_rect();
    bounds.width() > 0.0 || bounds.height() > 0.0
}

/// Runs a change that may hide some of the page. If that had the focus, the text around it gets it.
pub(crate) fn keep_through(change: impl FnOnce()) {
    let focused = document().active_element().filter(|focused| focused.local_name() != "body");
    change();
    focused.filter(|focused| !is_displayed(focused)).and_then(|hidden| give_to_text_around(&hidden));
}

/// A paragraph, and no knob, which would bring up a phone's keyboard.
pub(crate) fn give_to_text_around(part: &Element) -> Option<()> {
    let text = ancestors(part).find(|around| !around.local_name().starts_with("ash-") && is_displayed(around))?;
    if !text.has_attribute("tabindex") {
        text.set_attribute("tabindex", "-1").ok()?;
        let lent = text.clone();
        EventListener::once(&text, "blur", move |_| drop(lent.remove_attribute("tabindex"))).forget();
    }
    focus_in_place(&text);
    Some(())
}
