//! A lab in a dialog over the page, with a state of its own.

use super::browser::{document, window};
use super::look::Look;
use super::{dom, styles};
use crate::input::link::{Pairs, write_pairs};
use crate::lab::Lab;
use crate::markup::el;
use crate::text::{Lang, shell};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{Element, EventTarget, HtmlDialogElement, ShadowRootInit, ShadowRootMode};

/// Until then, in milliseconds, a click is the second half of the double click that opened the dialog.
const DOUBLE_CLICK: u32 = 500;

/// The lab takes its look from `view`, and its spec file from `scope`.
pub fn open(view: &Element, scope: &Element, lab: &Lab, overrides: &Pairs, lang: Lang) -> Result<(), JsValue> {
    let theme = Look::of(view, scope).theme.name();
    let mut inner = el("ash-lab").set("lab", lab.id).set("set", &write_pairs(overrides)).set("loading", "eager");
    inner = inner.set("lang", lang.tag()).set("theme", theme).flag("inert", true);
    if let Some(url) = scope.get_attribute("spec") {
        inner = inner.set("spec", &url);
    }
    let close = el("button").set("type", "button").text(shell::CLOSE.get(lang));
    let bar = el("div").class("visit-bar").child(el("p").text(shell::VISITING.get(lang))).child(close);
    let tree = el("dialog").class("lab visit").set("data-theme", theme).set("lang", lang.tag());
    let tree = tree.set("aria-label", &lab.heading(lang)).child(bar).child(inner);
    let dialog: HtmlDialogElement = dom::create(&tree, false)?.unchecked_into();

    let holder = document().create_element("ash-visit")?;
    let root = holder.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Open))?;
    styles::adopt(&root);
    root.append_child(&dialog)?;
    document().body().ok_or(JsValue::NULL)?.append_child(&holder)?;

    let inner = dialog.last_element_child().ok_or(JsValue::NULL)?;
    Timeout::new(DOUBLE_CLICK, move || drop(inner.remove_attribute("inert"))).forget();
    let clicked = dialog.clone();
    let on_click = EventListener::new(&dialog, "click", move |event| {
        let is_repeat = event.dyn_ref::<web_sys::MouseEvent>().is_some_and(|click| click.detail() > 1);
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        if !is_repeat && target.is_some_and(|target| target.local_name() == "button") {
            clicked.close();
        }
    });
    let on_back = close_on_back(&dialog, &holder);
    let on_close = move |_: &_| {
        drop((on_click, on_back));
        holder.remove();
    };
    EventListener::once(&dialog, "close", on_close).forget();
    dialog.show_modal()
}

/// Back closes the topmost dialog and goes nowhere, so a dialog needs no entry in the history. Where the browser does
/// not let a page cancel Back, the lab behind changes, and every dialog closes.
fn close_on_back(dialog: &HtmlDialogElement, holder: &Element) -> Vec<EventListener> {
    let left = dialog.clone();
    let mut listeners = vec![EventListener::new(&window(), "popstate", move |_| left.close())];
    let navigation = Reflect::get(&window(), &"navigation".into()).and_then(JsCast::dyn_into::<EventTarget>);
    if let Ok(navigation) = navigation {
        let (dialog, holder, options) =
            (dialog.clone(), holder.clone(), EventListenerOptions::enable_prevent_default());
        listeners.push(EventListener::new_with_options(&navigation, "navigate", options, move |event| {
            let is_traversal = Reflect::get(event, &"navigationType".into()).is_ok_and(|kind| kind == "traverse");
            if is_traversal && event.cancelable() && holder.matches(":last-of-type") == Ok(true) {
                event.prevent_default();
                dialog.close();
            }
        }));
    }
    listeners
}
