//! A shadow root that shows a node tree, and the dispatch of its events. Labs and the classroom both use it.
//!
//! One listener per event type serves the whole root. A handler finds what to do in the target's attributes, where a
//! button carries its message as JSON.

use crate::dom;
use ashlab_charts::markup::{Node, el};
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget, MouseEvent, ShadowRoot};

pub const MESSAGE: &str = "data-command";

/// It gives `None` when the event was not for it.
pub type Handler<T> = fn(&T, &Event, &Element) -> Option<()>;

pub struct Root {
    pub shadow: ShadowRoot,
    pub(crate) top: Element,
    /// What the DOM shows. Patching it can fire events, which find this borrowed and are dropped.
    pub(crate) tree: RefCell<Node>,
    /// The message of the last button clicked, as JSON.
    last_click: RefCell<Option<String>>,
}

/// A click on a button.
pub struct Click<M> {
    pub message: M,
    /// 2 for the second click of a double click, and so on. 0 from the keyboard.
    pub count: i32,
    /// False if the previous click was on another button, such as one that this button then replaced.
    pub is_same_button: bool,
}

impl Root {
    /// Replaces what is in `shadow` with one empty element. Every tree that it shows must have that `tag` at its top.
    pub fn new(shadow: ShadowRoot, tag: &'static str) -> Result<Root, JsValue> {
        let top = dom::create(&el(tag), false)?;
        shadow.replace_children_with_node_1(&top);
        Ok(Root { shadow, top, tree: RefCell::new(el(tag)), last_click: RefCell::default() })
    }

    pub fn find(&self, selector: &str) -> Option<Element> {
        self.shadow.query_selector(selector).ok().flatten()
    }

    /// Makes the DOM match `tree`. Events are dropped until `after_patch` returns. `None` if a patch is under way.
    pub fn show(&self, tree: Node, after_patch: impl FnOnce()) -> Option<()> {
        let mut shown = self.tree.try_borrow_mut().ok()?;
        if *shown != tree {
            let _ = dom::update(&self.top, &shown, &tree, false);
            *shown = tree;
            after_patch();
        }
        Some(())
    }

    /// `None` unless the target is in a [`button`].
    pub fn click<M: DeserializeOwned>(&self, event: &Event, target: &Element) -> Option<Click<M>> {
        let json = closest(target, MESSAGE).map(|(_, json)| json);
        let is_same_button = self.last_click.replace(json.clone()) == json;
        let message = serde_json::from_str(&json?).ok()?;
        Some(Click { message, count: event.dyn_ref::<MouseEvent>()?.detail(), is_same_button })
    }
}

/// Something that has a [`Root`], and handles its events.
pub trait Owner: Sized + 'static {
    fn root(&self) -> &Root;
}

/// Calls `handler` with the innermost target of each event, for as long as the owner and the listener live.
pub fn listen<T: Owner>(
    owner: Weak<T>,
    source: &EventTarget,
    name: &'static str,
    phase: EventListenerPhase,
    handler: impl Fn(&Rc<T>, &Event, &Element) + 'static,
) -> EventListener {
    EventListener::new_with_options(source, name, EventListenerOptions { phase, passive: false }, move |event| {
        let Some(owner) = owner.upgrade().filter(|owner| owner.root().tree.try_borrow().is_ok()) else { return };
        let target = event.composed_path().get(0).dyn_into::<Element>().ok();
        handler(&owner, event, target.as_ref().unwrap_or(&owner.root().top));
    })
}

/// The nearest element around `target` that has an attribute, and its value.
pub(crate) fn closest(target: &Element, attribute: &str) -> Option<(Element, String)> {
    let element = target.closest(&format!("[{attribute}]")).ok()??;
    element.get_attribute(attribute).map(|value| (element, value))
}

/// A button that sends `message`. Its `data-act` is a hook for styles and tests.
pub fn button(message: &impl Serialize, act: &str, label: &str) -> Node {
    carrying(el("button").set("type", "button").set("data-act", act), MESSAGE, message).text(label)
}

/// Puts a value in an attribute, for [`carried`] to read.
pub fn carrying(node: Node, attribute: &'static str, value: &impl Serialize) -> Node {
    node.attr(attribute, json!(value))
}

pub fn carried<T: DeserializeOwned>(target: &Element, attribute: &str) -> Option<T> {
    serde_json::from_str(&closest(target, attribute)?.1).ok()
}

/// The name that serde gives an enum's variant.
pub fn variant_name(message: &impl Serialize) -> String {
    match json!(message) {
        Value::Object(variant) => variant.into_iter().next().map(|(name, _)| name).unwrap_or_default(),
        name => name.as_str().unwrap_or_default().to_owned(),
    }
}
