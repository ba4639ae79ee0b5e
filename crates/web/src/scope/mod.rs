//! One lab's live state. It has no look of its own: any number of views show it.

mod address;
mod drawing;
mod effects;
mod open;
mod publish;
mod schedule;
mod sharing;

pub use address::release;
pub(crate) use open::urls;

use super::attributes::Attributes;
use super::browser::Browser;
use super::scheduler;
use ashlab_input::link::{parse_pairs, write_pairs};
use ashlab_session::Computed;
use ashlab_session::command::Command;
use ashlab_session::editor::EditorFactory;
use ashlab_session::effect::{Effect, ScrollTarget};
use ashlab_session::loaded::{InputError, LoadedLab, Status};
use ashlab_session::page::{Effects, InitialState, LabKey, Page};
use gloo_timers::callback::Timeout;
use js_sys::Array;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use web_sys::{Element, HtmlElement};

pub(crate) use super::scheduler::Progress;

/// Something that shows a scope: a whole lab, or all its parts.
pub trait View {
    /// A scope whose views are all out of sight waits for the others.
    fn is_in_sight(&self) -> bool;
    /// Such a view is drawn only once the reader pauses, even if no other is in sight.
    fn is_folded_away(&self) -> bool {
        false
    }
    /// Call [`Scope::read`] for what to draw.
    fn draw(&self);
    /// What is on screen is for earlier settings, until the next draw.
    fn mark_stale(&self, _is_in_sight: bool) {}
    fn is_marked_stale(&self) -> bool {
        false
    }
    fn show_progress(&self, _progress: Progress) {}
    /// More cells of the pending map have arrived.
    fn draw_sketch(&self) {}
    fn show(&self, _place: ScrollTarget) {}
}

thread_local! {
    /// It is never borrowed while the DOM changes or a host's listener runs, since either can send a command.
    static PAGE: RefCell<Page> = RefCell::new(Page::new(Box::new(Browser)));
    static SCOPES: RefCell<Vec<Weak<Scope>>> = RefCell::default();
}

pub(crate) fn install_editors(factory: EditorFactory) {
    PAGE.with_borrow_mut(|page| page.install_editors(factory));
}

fn scopes() -> Vec<Rc<Scope>> {
    SCOPES.with_borrow(|scopes| scopes.iter().filter_map(Weak::upgrade).collect())
}

pub struct Scope {
    /// The element that has the attributes, and gets `state`, `report` and `change`.
    pub host: HtmlElement,
    lab: Result<LabKey, InputError>,
    views: RefCell<Vec<Weak<dyn View>>>,
    /// Each `<ash-lab for>` on it, which gets the same.
    mirrors: RefCell<Vec<HtmlElement>>,
    /// The result that the host page was last told of.
    published: RefCell<Option<Rc<Computed>>>,
    toast_timer: RefCell<Option<Timeout>>,
    undrawn: RefCell<drawing::Undrawn>,
    /// The progress of the pending job when its cells so far were last drawn.
    sketched: Cell<Option<Progress>>,
}

impl Scope {
    /// `fetched` holds the files at [`urls`], and `kept` is what [`Scope::stop`] last gave for this element.
    /// Attach the first views, and then call [`Scope::start`].
    pub(crate) fn open(host: HtmlElement, fetched: &Array, kept: &str) -> Rc<Scope> {
        let arrive = |lab: LoadedLab| {
            let entry = lab.is_shared.then(address::watch).unwrap_or_default();
            (lab, InitialState { entry, kept: parse_pairs(kept) })
        };
        let scope = Scope::join(host.clone(), open::load(&host, fetched).map(arrive));
        sharing::join_partners(&scope);
        scope
    }

    /// As [`Scope::open`], for a lab that does not come from attributes.
    pub fn join(host: HtmlElement, loaded: Result<(LoadedLab, InitialState), InputError>) -> Rc<Scope> {
        let (lab, effects) = match loaded {
            Ok((lab, arrival)) => {
                let (key, effects) = PAGE.with_borrow_mut(|page| page.add(lab, arrival));
                (Ok(key), Some(effects))
            }
            Err(failure) => (Err(failure), None),
        };
        let scope = Rc::new(Scope {
            host,
            lab,
            views: RefCell::default(),
            mirrors: RefCell::default(),
            published: RefCell::default(),
            toast_timer: RefCell::default(),
            undrawn: RefCell::default(),
            sketched: Cell::default(),
        });
        SCOPES.with_borrow_mut(|scopes| {
            scopes.retain(|scope| scope.strong_count() > 0);
            scopes.push(Rc::downgrade(&scope));
        });
        effects.into_iter().for_each(apply);
        scope
    }

    /// The scope of an element that has started.
    pub(crate) fn of(host: &Element) -> Option<Rc<Scope>> {
        scopes().into_iter().find(|scope| *scope.host == *host)
    }

    /// Computes the first result: at once, unless the lab is one of a page's many, which take turns.
    pub fn start(self: &Rc<Self>) {
        schedule::watch_printing();
        if self.waits_for_reader() {
            self.send(Command::Idle);
        } else if self.read(|lab| lab.is_shared) == Some(true) {
            scheduler::enqueue(self.clone());
        } else {
            self.send(Command::Compute);
        }
        publish::publish(self);
    }

    /// Python is a large download, which a reader who only reads should not pay for.
    fn waits_for_reader(&self) -> bool {
        let is_python = self.read(|lab| lab.session.settings.inputs().engine().is_some_and(scheduler::is_python));
        is_python == Some(true) && self.host.get_attribute("loading").as_deref() != Some("eager")
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.read(LoadedLab::status) == Some(Status::Idle)
    }

    /// Call when the reader reaches for it.
    pub(crate) fn wake(self: &Rc<Self>) {
        if self.is_idle() {
            self.send(Command::Compute);
        }
    }

    /// The view is drawn after each change, for as long as it lives.
    pub fn attach(&self, view: Weak<dyn View>) {
        let mut views = self.views.borrow_mut();
        views.retain(|view| view.strong_count() > 0);
        views.push(view);
    }

    fn views(&self) -> Vec<Rc<dyn View>> {
        self.views.borrow().iter().filter_map(Weak::upgrade).collect()
    }

    /// Why the lab could not start.
    pub(crate) fn failure(&self) -> Option<&InputError> {
        self.lab.as_ref().err()
    }

    /// `None` for a lab that failed or has stopped. `read` must not touch the DOM or send a command.
    pub fn read<T>(&self, read: impl FnOnce(&LoadedLab) -> T) -> Option<T> {
        PAGE.with_borrow(|page| page.lab(*self.lab.as_ref().ok()?).map(read))
    }

    /// Carries out a command, and all that follows from it in this lab and in the others.
    pub fn send(self: &Rc<Self>, command: Command) {
        let Ok(key) = self.lab else { return };
        if !command.is_background() && command != Command::EndGesture {
            scheduler::note_input(self.clone());
        }
        self.begin_task();
        let is_cancel = command == Command::Cancel;
        apply(PAGE.with_borrow_mut(|page| page.update(key, command)));
        if is_cancel {
            scheduler::stop_unneeded_downloads();
        }
    }

    /// Call when `knobs` or `locked` may have changed.
    pub(crate) fn follow_attributes(self: &Rc<Self>) {
        let restrictions = Attributes::of(&self.host).restrictions();
        if self.read(|lab| lab.restrictions != restrictions) == Some(true) {
            self.send(Command::Restrict(restrictions));
        }
    }

    /// The reader's changes, as [`Scope::open`] takes them.
    pub(crate) fn changes(&self) -> String {
        self.read(|lab| write_pairs(&lab.to_pairs())).unwrap_or_default()
    }

    /// Frees the lab, and gives the reader's changes.
    pub fn stop(&self) -> String {
        scheduler::cancel_job(self);
        self.lab.as_ref().map(|&key| write_pairs(&PAGE.with_borrow_mut(|page| page.remove(key)))).unwrap_or_default()
    }

    fn is_in_sight(&self) -> bool {
        self.views().iter().any(|view| view.is_in_sight())
    }

    fn fall_behind(self: &Rc<Self>) {
        scheduler::cancel_job(&**self);
        publish::publish(self);
        scheduler::enqueue(self.clone());
    }
}

fn apply(effects: Effects) {
    if let Some((write, entry)) = effects.address {
        address::write(write, entry);
    }
    let scopes = scopes();
    let scope_of = |key| scopes.iter().find(|scope| scope.lab.as_ref().is_ok_and(|own| *own == key));
    let behind = effects.labs.iter().filter(|(_, effect)| matches!(effect, Effect::FellBehind));
    drawing::mark_stale(behind.filter_map(|(key, _)| scope_of(*key)));
    for (key, effect) in effects.labs {
        if let Some(scope) = scope_of(key) {
            effects::carry_out(scope, effect);
        }
    }
    if let Some((lab, occasion)) = effects.chapter {
        address::reveal(lab, occasion);
    }
}
