//! A lab in a dialog over the page, with a state of its own.

use super::browser::document;
use super::look::Look;
use super::{dom, styles};
use crate::input::link::{Pairs, write_pairs};
use crate::lab::Lab;
use crate::markup::el;
use crate::text::{Lang, shell};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlDialogElement, ShadowRootInit, ShadowRootMode};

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
    let on_close = move |_: &_| {
        drop(on_click);
        holder.remove();
    };
    EventListener::once(&dialog, "close", on_close).forget();
    dialog.show_modal()
}
