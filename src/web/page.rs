//! Labs marked `shared`: they have one spec between them, and the URL's fragment holds their state.

use super::attributes::current_link;
use super::browser::{document, hold, shorten, window};
use super::instance::{Complaint, Instance, LoadedLab};
use super::{events, share, store};
use crate::input::link::{Link, Pairs};
use crate::input::overrides::addresses_spec;
use crate::lab::{LABS, deck};
use crate::schema::spec::Spec;
use crate::text::{seek, shell};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use js_sys::Date;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, MouseEvent};

/// Safari refuses more than 100 history writes in 30 seconds.
const WRITE_EVERY_MS: f64 = 500.0;
/// A pause this long ends a gesture, and the next change gets a history entry of its own.
const GESTURE_GAP_MS: f64 = 1200.0;
/// The other labs are mostly off screen, so they wait for a drag to pause.
const CATCH_UP_MS: u32 = 120;

#[derive(Default)]
struct Page {
    labs: Vec<Weak<Instance>>,
    listeners: Vec<EventListener>,
    /// The lab that the link opens.
    current: String,
    gesture: (String, f64),
    push_due: bool,
    written_at: f64,
    write_due: Option<Timeout>,
    /// Changes are numbered, so that a slow write cannot undo a later one.
    changed: u32,
    written: u32,
}

thread_local! {
    static PAGE: RefCell<Page> = RefCell::default();
}

fn labs() -> Vec<Rc<Instance>> {
    PAGE.with_borrow(|page| page.labs.iter().filter_map(Weak::upgrade).collect())
}

/// A fragment that names an element is an ordinary anchor.
fn is_anchor() -> bool {
    let fragment = window().location().hash().unwrap_or_default();
    document().get_element_by_id(fragment.trim_start_matches('#')).is_some()
}

fn open(link: &Link, loaded: &mut LoadedLab) {
    let id = loaded.session.lab().id;
    let opened = link.lab.as_deref().unwrap_or(LABS[0].id) == id;
    loaded.session.end_lesson();
    let mut errors = loaded.session.settings.undoably("", |settings| {
        settings.reset();
        settings.apply(&link.changes_for(id, opened))
    });
    errors.retain(|error| opened || !addresses_spec(&error.path));
    errors.extend(link.errors.iter().filter(|_| opened).cloned());
    loaded.complaints.retain(|complaint| complaint.intro.is_none());
    loaded.complaints.extend(errors.into_iter().map(|error| Complaint {
        intro: Some(shell::FROM_LINK),
        file: None,
        error,
    }));
}

fn scroll_to(lab: &str) {
    document().get_element_by_id(&format!("chapter-{lab}")).iter().for_each(Element::scroll_into_view);
}

/// Moves the labs whose own config would hide a setting of the spec, and goes to the one that shows it best.
pub fn show_setting(setting: &Pairs) {
    for instance in labs() {
        let Some((id, pairs)) =
            instance.peek(|loaded| (loaded.session.lab().id, loaded.session.settings.to_show(setting)))
        else {
            continue;
        };
        events::set_all(&instance, &pairs);
        if id == share::SETTING_LAB {
            share::toast(&instance, seek::OPENED, None);
        }
    }
    scroll_to(share::SETTING_LAB);
}

pub fn join(instance: &Rc<Instance>) {
    let link = if is_anchor() { Link::default() } else { current_link() };
    // A link to a chapter shows what its sender saw. One that asks for nothing in particular resumes the reader's deck.
    let resumes = !link.has_changes()
        && link.lab.as_ref().is_none_or(|lab| lab == deck::LAB.id)
        && document().get_element_by_id("chapter-deck").is_some();
    let resumed_in_editor = instance.peek(|loaded| {
        open(&link, loaded);
        let resumed = resumes && store::restore(&mut loaded.session.settings);
        loaded.session.settings.forget_undo();
        loaded.look_up_deck();
        resumed && loaded.session.lab().has_editor()
    });
    PAGE.with_borrow_mut(|page| {
        page.labs.retain(|lab| lab.strong_count() > 0);
        page.labs.push(Rc::downgrade(instance));
        page.current = link.lab.clone().unwrap_or_default();
        if page.listeners.is_empty() {
            let options = EventListenerOptions::enable_prevent_default();
            page.listeners.push(EventListener::new(&window(), "ashlab-link", |_| follow_link()));
            page.listeners.push(EventListener::new(&window(), "pagehide", |_| {
                if PAGE.with_borrow(|page| page.written != page.changed) {
                    hold(&fragment());
                }
            }));
            page.listeners.push(EventListener::new_with_options(&document(), "click", options, |event| {
                navigate(event);
            }));
        }
    });
    if resumed_in_editor == Some(true) {
        PAGE.with_borrow_mut(|page| deck::LAB.id.clone_into(&mut page.current));
        write();
    }
    // Each lab that starts moves the ones below it.
    if let Some(lab) = link.lab {
        Timeout::new(0, move || scroll_to(&lab)).forget();
    }
}

fn follow_link() {
    if is_anchor() {
        return;
    }
    let link = current_link();
    let lab = link.lab.clone().unwrap_or_default();
    let moved = PAGE.with_borrow_mut(|page| {
        (page.write_due, page.push_due, page.gesture) = Default::default();
        page.changed += 1;
        page.written = page.changed;
        std::mem::replace(&mut page.current, lab.clone()) != lab
    });
    for instance in labs() {
        instance.change(&mut |loaded| {
            open(&link, loaded);
            loaded.look_up_deck();
        });
    }
    if moved {
        scroll_to(&lab);
    }
}

/// A chapter link moves to its lab and keeps every knob.
fn navigate(event: &Event) -> Option<()> {
    let click =
        event.dyn_ref::<MouseEvent>().filter(|click| !click.ctrl_key() && !click.meta_key() && !click.shift_key())?;
    let lab = click.target()?.dyn_into::<Element>().ok()?.closest("a[data-lab]").ok()??.get_attribute("data-lab")?;
    event.prevent_default();
    scroll_to(&lab);
    record(&lab, "navigate");
    Some(())
}

/// Passes a reader's change on to the other labs and to the link.
pub fn edited(instance: &Rc<Instance>, gesture: &str) {
    let all = labs();
    if !all.iter().any(|lab| Rc::ptr_eq(lab, instance)) {
        return;
    }
    let edited = instance.peek(|loaded| {
        let session = &loaded.session;
        let valid = session.attempt.is_none() && Spec::read(&session.settings.docs().spec).is_ok();
        (session.lab().id, valid.then(|| session.settings.spec_changes()), session.conflict.is_none())
    });
    let Some((id, spec_changes, runnable)) = edited else { return };
    for other in all.iter().filter(|lab| !Rc::ptr_eq(lab, instance)) {
        let changed = other.peek(|loaded| {
            let changed =
                spec_changes.as_ref().is_some_and(|changes| loaded.session.own_settings().share_spec(changes));
            if changed {
                loaded.save_deck(false);
                loaded.stale = Some(Timeout::new(CATCH_UP_MS, other.weakly(|other| other.change(&mut |_| {}))));
            }
            changed
        });
        if changed == Some(true) {
            let _ = other.host.set_attribute("state", "busy");
        }
    }
    // A deck that an axis no longer fits is still the reader's work.
    if runnable || spec_changes.is_some_and(|changes| !changes.is_empty()) {
        record(id, gesture);
    }
}

fn record(lab: &str, gesture: &str) {
    let (now, gesture) = (Date::now(), format!("{lab} {gesture}"));
    let wait = PAGE.with_borrow_mut(|page| {
        lab.clone_into(&mut page.current);
        page.push_due |= page.gesture.0 != gesture || now - page.gesture.1 > GESTURE_GAP_MS;
        page.gesture = (gesture, now);
        page.changed += 1;
        let wait = (page.written_at + WRITE_EVERY_MS - now).min(WRITE_EVERY_MS);
        page.write_due = (wait > 0.0).then(|| Timeout::new(wait as u32, write));
        wait
    });
    if wait <= 0.0 {
        write();
    }
}

fn fragment() -> String {
    let mut link = PAGE.with_borrow(|page| Link::to(&page.current));
    for instance in labs() {
        instance.peek(|loaded| link.add(loaded.session.lab().id, loaded.session.settings.differences()));
    }
    link.fragment()
}

fn write() {
    let change = PAGE.with_borrow_mut(|page| {
        page.written_at = Date::now();
        page.changed
    });
    shorten(&fragment(), move |fragment| {
        let push = PAGE.with_borrow_mut(|page| {
            (page.written <= change).then(|| {
                page.written = change;
                std::mem::take(&mut page.push_due)
            })
        });
        let fragment = format!("#{fragment}");
        if let Some(push) = push.filter(|_| window().location().hash().is_ok_and(|shown| shown != fragment)) {
            let _ = window().history().and_then(|history| match push {
                true => history.push_state_with_url(&JsValue::NULL, "", Some(&fragment)),
                false => history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment)),
            });
        }
    });
}
