//! A shadow root that shows a node tree, and turns what a reader does in it into commands.
//!
//! One listener per event type serves the whole root, and finds what to do in the target's attributes:
//! `name` on a field, `data-command`, `data-set` or `data-open` on a button, and `data-figure` on a chart.

mod buttons;
mod charts;
mod fields;
mod focus;
mod keys;
mod transfers;

pub use buttons::button;
pub use charts::Chart;
pub use focus::focus_in_place;

use super::dom;
use super::scope::Scope;
use ashlab_charts::markup::{Node, el};
use ashlab_session::command::Command;
use ashlab_text::Lang;
use charts::Readout;
use focus::Focus;
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, ShadowRoot};

/// It gives `None` when the event was not for it.
type Handler = fn(&Surface, &Event, &Element) -> Option<()>;

const HANDLERS: [(&str, Handler); 21] = [
    ("change", transfers::on_change),
    ("paste", transfers::on_paste),
    ("drop", transfers::on_drop),
    ("dragover", transfers::on_drag_over),
    ("beforeinput", fields::on_before_input),
    ("input", fields::on_input),
    ("compositionend", fields::on_input),
    ("change", fields::on_change),
    ("change", fields::on_deck_name),
    ("change", transfers::on_column),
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
    pub root: ShadowRoot,
    top: Element,
    /// What the DOM shows. Patching it can fire events, which find this borrowed and are dropped.
    tree: RefCell<Node>,
    lang: Cell<Lang>,
    readout: RefCell<Readout>,
    /// The command of the last click, to tell a double click whose button changed under it.
    last_click: RefCell<Option<Command>>,
    /// Whether a key, and not a pointer, was the last to be pressed.
    is_keyboard: Cell<bool>,
    /// When an arrow key last went down, in milliseconds.
    stepped_at: Cell<f64>,
    _listeners: Vec<EventListener>,
}

fn listen(root: &ShadowRoot, surface: Weak<Surface>, (name, handler): (&'static str, Handler)) -> EventListener {
    let phase = if name == "pointerleave" { EventListenerPhase::Capture } else { EventListenerPhase::Bubble };
    EventListener::new_with_options(root, name, EventListenerOptions { phase, passive: false }, move |event| {
        let surface = surface.upgrade().filter(|surface| surface.tree.try_borrow().is_ok());
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        // What is slotted into the root is the page's own.
        if let Some((surface, target)) =
            surface.zip(target).filter(|(surface, target)| surface.root.contains(Some(target)))
        {
            handler(&surface, event, &target);
        }
    })
}

/// The nearest element around `target` that has an attribute, and its value.
fn closest(target: &Element, attribute: &str) -> Option<(Element, String)> {
    let element = target.closest(&format!("[{attribute}]")).ok()??;
    element.get_attribute(attribute).map(|value| (element, value))
}

impl Surface {
    /// Replaces what is in `root` with one empty element. Every tree that it shows must have that `tag` at its top.
    pub fn new(scope: &Rc<Scope>, root: ShadowRoot, tag: &'static str) -> Result<Rc<Surface>, JsValue> {
        let top = dom::create(&el(tag), false)?;
        root.replace_children_with_node_1(&top);
        Ok(Rc::new_cyclic(|surface| Surface {
            _listeners: HANDLERS.map(|handler| listen(&root, surface.clone(), handler)).into(),
            scope: scope.clone(),
            root,
            top,
            tree: RefCell::new(el(tag)),
            lang: Cell::default(),
            readout: RefCell::default(),
            last_click: RefCell::default(),
            is_keyboard: Cell::default(),
            stepped_at: Cell::default(),
        }))
    }

    pub fn find(&self, selector: &str) -> Option<Element> {
        self.root.query_selector(selector).ok().flatten()
    }

    /// Makes the DOM match `tree`. `charts` are those in it that answer a pointer.
    pub fn show(&self, tree: Node, charts: Vec<Chart>, lang: Lang) {
        let Ok(mut shown) = self.tree.try_borrow_mut() else { return };
        if *shown != tree {
            let focus = Focus::within(&self.root);
            let _ = dom::update(&self.top, &shown, &tree, false);
            *shown = tree;
            focus.recover(&self.root);
        }
        self.lang.set(lang);
        self.set_charts(charts);
        self.reveal_selection();
    }

    pub fn shows(&self, tree: &Node) -> bool {
        self.tree.try_borrow().is_ok_and(|shown| *shown == *tree)
    }

    /// Sets a flag on the top element, until a tree without it is shown.
    pub fn mark(&self, flag: &'static str) {
        if let Some(mut shown) = self.tree.try_borrow_mut().ok().filter(|shown| shown.get(flag).is_none()) {
            shown.attributes.push((flag, String::new()));
            let _ = self.top.set_attribute(flag, "");
        }
    }

    /// Sets a flag that no tree has, and so outlasts a draw.
    pub fn toggle(&self, flag: &str, is_on: bool) {
        let _ = self.top.toggle_attribute_with_force(flag, is_on);
    }

    pub fn is_marked(&self, flag: &str) -> bool {
        self.top.has_attribute(flag)
    }
}
