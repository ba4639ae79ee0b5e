//! A lab in a dialog over the page, with a state of its own.

use super::browser::{document, window};
use super::look::Look;
use super::scope::Scope;
use super::{dom, styles};
use ashlab_charts::markup::el;
use ashlab_input::link::{Pairs, write_pairs};
use ashlab_labs::Lab;
use ashlab_text::{Lang, shell};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use js_sys::Reflect;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{Element, EventTarget, HtmlDialogElement, ShadowRootInit, ShadowRootMode};

/// A new dialog ignores clicks for this long, since it may have been opened by a double click.
const DOUBLE_CLICK_MS: u32 = 500;

/// Where the tab's session storage keeps the dialogs that were open when the page was left.
const STORAGE_KEY: &str = "ashlab.visits";

/// All that it takes to open a dialog.
#[derive(Clone, Deserialize, Serialize)]
struct DialogState {
    lab: String,
    set: String,
    spec: Option<String>,
    theme: String,
    lang: Lang,
}

#[derive(Deserialize, Serialize)]
struct SavedDialogs {
    address: String,
    visits: Vec<DialogState>,
}

thread_local! {
    /// The open dialogs, lowest first, each with its `<ash-lab>`.
    static OPEN: RefCell<Vec<(DialogState, Element)>> = RefCell::default();
}

/// The lab takes its look from `view`, and its spec file from `scope`.
pub(crate) fn open(view: &Element, scope: &Element, lab: &Lab, overrides: &Pairs, lang: Lang) -> Result<(), JsValue> {
    let theme = Look::of(view, scope).theme.name().to_owned();
    show(DialogState {
        lab: lab.id.to_owned(),
        set: write_pairs(overrides),
        spec: scope.get_attribute("spec"),
        theme,
        lang,
    })
}

/// After a reload, opens the dialogs again as they were.
pub(crate) fn reopen() -> Option<()> {
    let storage = window().session_storage().ok()??;
    let saved: SavedDialogs = serde_json::from_str(&storage.get_item(STORAGE_KEY).ok()??).ok()?;
    if saved.address != window().location().href().ok()? {
        return None;
    }
    storage.remove_item(STORAGE_KEY).ok()?;
    saved.visits.into_iter().try_for_each(show).ok()
}

fn save() -> Option<()> {
    let as_shown = |(state, inner): (DialogState, Element)| {
        let set = Scope::of(&inner).and_then(|scope| scope.read(|lab| write_pairs(&lab.shown_pairs())));
        DialogState { set: set.unwrap_or(state.set), ..state }
    };
    let visits = OPEN.with_borrow(Clone::clone).into_iter().map(as_shown).collect();
    let saved = SavedDialogs { address: window().location().href().ok()?, visits };
    window().session_storage().ok()??.set_item(STORAGE_KEY, &serde_json::to_string(&saved).ok()?).ok()
}

fn show(state: DialogState) -> Result<(), JsValue> {
    let theme = &state.theme;
    let lang = state.lang;
    let lab = Lab::find(&state.lab).ok_or(JsValue::NULL)?;
    let mut inner = el("ash-lab").set("lab", lab.id).set("set", &state.set).set("loading", "eager");
    inner = inner.set("lang", lang.tag()).set("theme", theme).flag("inert", true);
    if let Some(url) = &state.spec {
        inner = inner.set("spec", url);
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
    OPEN.with_borrow_mut(|open| open.push((state, inner.clone())));
    let waiting = inner.clone();
    Timeout::new(DOUBLE_CLICK_MS, move || drop(waiting.remove_attribute("inert"))).forget();
    let clicked = dialog.clone();
    let on_click = EventListener::new(&dialog, "click", move |event| {
        let is_repeat = event.dyn_ref::<web_sys::MouseEvent>().is_some_and(|click| click.detail() > 1);
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        if !is_repeat && target.is_some_and(|target| target.local_name() == "button") {
            clicked.close();
        }
    });
    let on_back = close_on_back(&dialog, &holder);
    let on_leave = EventListener::new(&window(), "pagehide", |_| _ = save());
    let on_close = move |_: &_| {
        drop((on_click, on_back, on_leave));
        holder.remove();
        OPEN.with_borrow_mut(|open| open.retain(|(_, other)| *other != inner));
        // A page that Back brought out of the cache has left its dialogs in the storage.
        window().session_storage().ok().flatten().inspect(|storage| _ = storage.remove_item(STORAGE_KEY));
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
        let dialog = dialog.clone();
        let holder = holder.clone();
        let options = EventListenerOptions::enable_prevent_default();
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
