//! The parts: a scope shown in pieces, spread over an author's page.
//!
//! [`ashlab_session::parts`] decides what each one says. [`Parts`] draws all those of one scope in one pass.

mod colors;
mod corner;
mod focus;
mod highlight;
mod part;
mod scene;
mod scope_face;
mod templated;

pub(crate) use part::Part;

use super::browser::{document, share_in_sight, window};
use super::scope::{Progress, Scope, View};
use super::watch::{LookWatch, weakly};
use ashlab_session::loaded::Status;
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use part::Rendering;
use scene::Scene;
use scope_face::ScopeFace;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, MouseEvent};

/// A knob counts as held for this long after its last move.
const HOLD_MS: u32 = 2000;

/// The knob or phrase that the reader is using.
struct Hold {
    part: Weak<Part>,
    _release: Timeout,
}

pub(crate) struct Parts {
    scope: Rc<Scope>,
    members: RefCell<Vec<Weak<Part>>>,
    /// Only an `<ash-scope>` has one. A lab shows its own messages and its own reset.
    face: Option<ScopeFace>,
    /// Parts arrive one by one, and the face waits for the last.
    face_timer: RefCell<Option<Timeout>>,
    hold: RefCell<Option<Hold>>,
    last_used: RefCell<Weak<Part>>,
    is_printing: Cell<bool>,
    /// Whether all were out of sight when last drawn. They then do not glow, since animations take time even there.
    was_unseen: Cell<bool>,
    /// Whether they have been marked stale since.
    is_stale: Cell<bool>,
    watches: OnceCell<(LookWatch, [EventListener; 7])>,
}

impl Parts {
    pub(crate) fn attach(scope: &Rc<Scope>) -> Result<Rc<Parts>, JsValue> {
        let face = (scope.host.local_name() == "ash-scope").then(|| ScopeFace::new(scope)).transpose()?;
        let parts = Rc::new(Parts {
            scope: scope.clone(),
            members: RefCell::default(),
            face,
            face_timer: RefCell::default(),
            hold: RefCell::default(),
            last_used: RefCell::default(),
            is_printing: Cell::default(),
            was_unseen: Cell::default(),
            is_stale: Cell::default(),
            watches: OnceCell::new(),
        });
        scope.attach(Rc::<Parts>::downgrade(&parts));
        let watches = parts.watch()?;
        parts.watches.get_or_init(|| watches);
        parts.draw();
        Ok(parts)
    }

    fn watch(self: &Rc<Self>) -> Result<(LookWatch, [EventListener; 7]), JsValue> {
        let print = |name, is_printing| {
            let restyle = weakly(self, move |parts| {
                parts.is_printing.set(is_printing);
                parts.follow_page();
            });
            EventListener::new(&window(), name, move |_| restyle())
        };
        // Scrolling and folding bring parts into sight. Neither event bubbles.
        let moved = |name| {
            let follow = weakly(self, |parts| parts.follow_sight());
            let capture = EventListenerOptions::run_in_capture_phase();
            EventListener::new_with_options(&document(), name, capture, move |_| follow())
        };
        let resized = weakly(self, |parts| parts.draw_face());
        let text_only = |name, is_wanted: fn(&Event) -> bool| {
            let hide_boxes = weakly(self, Parts::hide_boxes);
            EventListener::new(&document(), name, move |event| {
                if is_wanted(event) {
                    hide_boxes();
                }
            })
        };
        let listeners = [
            print("ashlab-paper", true),
            print("afterprint", false),
            moved("scroll"),
            moved("toggle"),
            EventListener::new(&window(), "resize", move |_| resized()),
            text_only("copy", |_| true),
            text_only("mousedown", is_triple_click),
        ];
        Ok((LookWatch::new(weakly(self, |parts| parts.follow_page()))?, listeners))
    }

    /// Only for this task: the browser selects, or copies, as soon as the event has been dispatched.
    fn hide_boxes(self: &Rc<Self>) {
        self.members().iter().for_each(|part| part.set_text_only(true));
        let restore = weakly(self, |parts| parts.members().iter().for_each(|part| part.set_text_only(false)));
        Timeout::new(0, restore).forget();
    }

    fn members(&self) -> Vec<Rc<Part>> {
        self.members.borrow().iter().filter_map(Weak::upgrade).collect()
    }

    fn add(self: &Rc<Self>, part: &Rc<Part>) {
        self.members.borrow_mut().retain(|member| member.strong_count() > 0);
        self.members.borrow_mut().push(Rc::downgrade(part));
        self.draw_some(std::slice::from_ref(part));
        self.face_timer.replace(Some(Timeout::new(0, weakly(self, |parts| parts.draw_face()))));
    }

    /// Call when the language, the colours or the scope's attributes may have changed.
    pub(crate) fn follow_page(&self) {
        let restyled: Vec<Rc<Part>> = self.members().into_iter().filter(|part| part.take_look()).collect();
        self.draw_some(&restyled);
        self.face.iter().for_each(ScopeFace::take_look);
        self.draw_face();
    }

    fn follow_sight(&self) {
        if self.is_stale.get() && self.is_in_sight() {
            self.members().iter().for_each(|part| part.mark_stale(true));
        }
        self.draw_face();
    }

    fn held(&self) -> Option<Rc<Part>> {
        self.hold.borrow().as_ref()?.part.upgrade()
    }

    /// Call before a part's command is sent.
    fn hold(self: &Rc<Self>, part: &Rc<Part>) {
        if self.held().is_none_or(|held| !Rc::ptr_eq(&held, part)) {
            self.members().iter().for_each(|member| member.has_answered.set(false));
            self.members().iter().for_each(|member| member.note_hold(part));
        }
        self.last_used.replace(Rc::downgrade(part));
        self.members().iter().for_each(|member| member.keep_height(true));
        let release = weakly(self, |parts| match parts.held() {
            Some(part) if part.is_under_pointer() => parts.hold(&part),
            _ => {
                parts.hold.take();
                parts.members().iter().for_each(|member| member.keep_height(false));
                parts.draw();
            }
        });
        self.hold.replace(Some(Hold { part: Rc::downgrade(part), _release: Timeout::new(HOLD_MS, release) }));
    }

    fn draw_some(&self, parts: &[Rc<Part>]) {
        if !parts.is_empty() {
            self.is_stale.set(false);
        }
        let is_held = self.held().is_some_and(|part| part.is_knob());
        let drawn = self.scope.read(|lab| {
            let scene = Scene::new(lab, is_held);
            parts.iter().map(|part| part.render(&scene)).collect::<Vec<_>>()
        });
        show(parts, drawn);
    }

    fn draw_face(&self) {
        let speaker = self.held().filter(|_| !self.members().iter().any(|part| part.speaks_verdict()));
        let Some(face) = &self.face else { return };
        let had_focus = face.has_focus();
        let sight = || self.members().iter().map(|part| share_in_sight(&part.host)).sum();
        let hides_progress = || sight() > 0.0 && !self.members().iter().any(|part| part.is_chart_in_sight());
        let edited = self.scope.read(|lab| lab.session.settings.last_edited().map(str::to_owned)).flatten();
        let knob_shows_conflict = edited.is_some_and(|path| self.members().iter().any(|part| part.was_used_for(&path)));
        face.draw(speaker.map(|part| part.lang()), knob_shows_conflict, sight, hides_progress);
        if had_focus && !face.has_focus() {
            let successors: Vec<_> = self.last_used.borrow().upgrade().into_iter().chain(self.members()).collect();
            // None is in sight if the phrase that was used hid itself, and the other parts have yet to start.
            let successor = successors.iter().find(|part| part.is_in_sight()).or(successors.first());
            successor.and_then(|part| focus::give_to_text_around(&part.host));
        }
    }
}

fn is_triple_click(event: &Event) -> bool {
    event.dyn_ref::<MouseEvent>().is_some_and(|click| click.detail() > 2)
}

/// `drawn` has an entry for each part, unless the scope could not start.
fn show(parts: &[Rc<Part>], drawn: Option<Vec<(Rendering, Status)>>) {
    match drawn {
        Some(drawn) => parts.iter().zip(drawn).for_each(|(part, drawn)| part.show(drawn)),
        None => parts.iter().for_each(|part| part.show_fallback()),
    }
}

impl View for Parts {
    fn is_in_sight(&self) -> bool {
        self.members().iter().any(|part| part.is_in_sight())
    }

    /// Whatever is in sight is found out before the first change to the DOM, so that the page is laid out only once.
    fn draw(&self) {
        self.was_unseen.set(!self.is_in_sight());
        self.is_stale.set(false);
        let held = self.held();
        let mut order = self.members();
        order.retain(|part| held.as_ref().is_none_or(|held| !Rc::ptr_eq(held, part)));
        let drawn = self.scope.read(|lab| {
            let scene = Scene::new(lab, held.as_ref().is_some_and(|part| part.is_knob()));
            order.iter().for_each(|part| part.choose_float(None, &scene));
            let mut drawn: Vec<_> = order.iter().map(|part| part.render(&scene)).collect();
            // The held part goes last, since it shows what it does only if no other has.
            if let Some(held) = &held {
                held.choose_float(Some(&order), &scene);
                drawn.push(held.render(&scene));
            }
            drawn
        });
        self.draw_face();
        order.extend(held);
        show(&order, drawn);
    }

    fn mark_stale(&self, is_in_sight: bool) {
        if !self.is_stale.replace(true) {
            self.members().iter().for_each(|part| part.mark_stale(is_in_sight));
        }
    }

    fn is_marked_stale(&self) -> bool {
        self.is_stale.get()
    }

    fn show_progress(&self, progress: Progress) {
        self.members().iter().for_each(|part| part.show_progress(progress));
        self.face.iter().for_each(|face| face.show_progress(progress));
    }

    fn draw_sketch(&self) {
        self.members().iter().for_each(Part::draw_sketch);
    }
}
