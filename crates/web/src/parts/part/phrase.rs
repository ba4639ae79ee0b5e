//! `<ash-try>`: a phrase that sets knobs, or goes back.

use super::{Part, Rendering};
use crate::parts::scene::{Content, Drawn, Scene};
use ashlab_charts::markup::el;
use ashlab_input::link::{Pairs, parse_pairs};
use ashlab_session::command::Command;
use ashlab_session::loaded::Borrowing;
use ashlab_session::parts;
use gloo_events::{EventListener, EventListenerOptions};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

fn pairs(part: &Part) -> Pairs {
    parse_pairs(&part.attribute("set").unwrap_or_default())
}

pub(crate) fn render(part: &Part, scene: &Scene) -> Rendering {
    let lang = part.lang();
    let resets = part.host.has_attribute("reset");
    let is_current =
        parts::is_applied(&scene.lab.session, &pairs(part), resets).map_err(|mistake| mistake.message(lang))?;
    // A span, since a button cannot break across lines.
    let phrase = el("span").class("phrase").set("role", "button").set("tabindex", "0");
    Ok(Some(Drawn::new(phrase.attr("aria-current", is_current).child(el("slot")), Content::Written)))
}

/// It listens on the element itself, since a click may land on the author's markup inside it.
pub(crate) fn listen(part: &Rc<Part>) -> Vec<EventListener> {
    let listen = |name, is_press: fn(&Event) -> bool| {
        let weak = Rc::downgrade(part);
        let options = EventListenerOptions { passive: false, ..EventListenerOptions::run_in_capture_phase() };
        EventListener::new_with_options(&part.host, name, options, move |event| {
            if let Some(part) = weak.upgrade().filter(|_| is_press(event)) {
                event.prevent_default();
                apply(&part);
            }
        })
    };
    let is_key =
        |event: &Event| event.dyn_ref::<KeyboardEvent>().is_some_and(|key| matches!(&*key.key(), "Enter" | " "));
    vec![listen("click", |_| true), listen("keydown", is_key)]
}

fn apply(part: &Rc<Part>) {
    part.take_hold();
    if part.host.has_attribute("reset") {
        // The text around it was written for the scope's own deck, so a borrowed one goes too.
        let has_borrowed = part.parts.scope.read(|lab| matches!(lab.borrowing, Borrowing::Taken { .. })) == Some(true);
        part.send(if has_borrowed { Command::LeaveDeck } else { Command::Reset });
    }
    let pairs = pairs(part);
    if !pairs.is_empty() {
        part.send(Command::Set(pairs));
    }
}
