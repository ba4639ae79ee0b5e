//! A shadow root that shows a node tree, and turns what a reader does in it into commands.
//!
//! One listener per event type serves the whole root, and finds what to do in the target's attributes:
//! `name` on a field, `data-command`, `data-set` or `data-open` on a button, and `data-figure` on a chart.

mod buttons;
mod charts;
mod fields;
mod focus;
mod keys;

pub use buttons::button;
pub(crate) use charts::Chart;
pub(crate) use focus::focus_in_place;

use super::editors;
use super::events::{self, Handler, Owner, Root, closest};
use super::scope::Scope;
use ashlab_charts::markup::Node;
use ashlab_text::Lang;
use charts::Readout;
use focus::Focus;
use gloo_events::{EventListener, EventListenerPhase};
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::{Element, ShadowRoot};

const HANDLERS: &[(&str, Handler<Surface>)] = &[
    ("input", fields::on_input),
    ("compositionend", fields::on_input),
    ("change", fields::on_change),
    ("focusout", fields::on_leave),
    ("pointerdown", fields::on_press),
    ("click", buttons::on_click),
    ("keydown", keys::on_key),
    ("pointerdown", charts::on_pointer),
    ("pointermove", charts::on_pointer),
    ("pointerup", charts::on_pointer),
    ("touchend", charts::on_touch_end),
    ("pointerleave", charts::on_leave),
    ("pointercancel", charts::on_leave),
    ("focusout", charts::on_leave),
];

pub struct Surface {
    pub scope: Rc<Scope>,
    pub(crate) root: ShadowRoot,
    dom: Root,
    lang: Cell<Lang>,
    readout: RefCell<Readout>,
    /// The field whose `input` event has been sent, until its `change` event follows.
    last_input: Cell<Option<Element>>,
    /// Whether a key, and not a pointer, was the last to be pressed.
    is_keyboard: Cell<bool>,
    /// When an arrow key last went down, in milliseconds.
    stepped_at: Cell<f64>,
    _listeners: Vec<EventListener>,
}

impl Owner for Surface {
    fn root(&self) -> &Root {
        &self.dom
    }
}

fn listen(
    root: &ShadowRoot,
    surface: Weak<Surface>,
    (name, handler): (&'static str, Handler<Surface>),
) -> EventListener {
    let phase = if name == "pointerleave" { EventListenerPhase::Capture } else { EventListenerPhase::Bubble };
    events::listen(surface, root, name, phase, move |surface, event, target| {
        // What is slotted into the root is the page's own.
        if surface.root.contains(Some(target)) {
            handler(surface, event, target);
        }
    })
}

impl Surface {
    /// Replaces what is in `root` with one empty element. Every tree that it shows must have that `tag` at its top.
    pub(crate) fn new(scope: &Rc<Scope>, root: ShadowRoot, tag: &'static str) -> Result<Rc<Surface>, JsValue> {
        let dom = Root::new(root.clone(), tag)?;
        let handlers = editors::handlers().iter().chain(HANDLERS);
        Ok(Rc::new_cyclic(|surface| Surface {
            _listeners: handlers.map(|&handler| listen(&root, surface.clone(), handler)).collect(),
            scope: scope.clone(),
            root,
            dom,
            lang: Cell::default(),
            readout: RefCell::default(),
            last_input: Cell::default(),
            is_keyboard: Cell::default(),
            stepped_at: Cell::default(),
        }))
    }

    /// The language of what it shows.
    pub fn lang(&self) -> Lang {
        self.lang.get()
    }

    pub(crate) fn find(&self, selector: &str) -> Option<Element> {
        self.dom.find(selector)
    }

    /// Makes the DOM match `tree`. `charts` are those in it that answer a pointer.
    pub(crate) fn show(&self, tree: Node, charts: Vec<Chart>, lang: Lang) {
        let focus = Focus::within(&self.root);
        let Some(()) = self.dom.show(tree, || _ = focus.recover(&self.root)) else { return };
        self.lang.set(lang);
        self.set_charts(charts);
        self.reveal_selection();
    }

    pub(crate) fn shows(&self, tree: &Node) -> bool {
        self.dom.tree.try_borrow().is_ok_and(|shown| *shown == *tree)
    }

    /// Sets a flag on the top element, until a tree without it is shown.
    pub(crate) fn mark(&self, flag: &'static str) {
        if let Some(mut shown) = self.dom.tree.try_borrow_mut().ok().filter(|shown| shown.get(flag).is_none()) {
            shown.attributes.push((flag, String::new()));
            let _ = self.dom.top.set_attribute(flag, "");
        }
    }

    /// Sets a flag that no tree has, and so outlasts a draw.
    pub(crate) fn toggle(&self, flag: &str, is_on: bool) {
        let _ = self.dom.top.toggle_attribute_with_force(flag, is_on);
    }

    pub(crate) fn is_marked(&self, flag: &str) -> bool {
        self.dom.top.has_attribute(flag)
    }
}
