//! One live lab: it ties a session to its element, and keeps the DOM, the workers and the host page in step.

use super::browser::{document, set_property, window};
use super::functions::to_js;
use super::look::{Look, PREFERS_DARK};
use super::readout::Readout;
use super::runner::Run;
use super::share::Toast;
use super::store::Store;
use super::{dom, events, page, ui};
use crate::chart::{Node, Theme};
use crate::schema::{Error, Notice};
use crate::session::lesson::Lesson;
use crate::session::{Computed, Session};
use crate::text::{Lang, Text};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::{
    CustomEvent, CustomEventInit, Element, HtmlElement, MutationObserver, MutationObserverInit, ResizeObserver,
    ShadowRoot,
};

/// Something in a file, an attribute or a link that could not be used.
pub struct Complaint {
    pub intro: Option<Text>,
    pub file: Option<String>,
    pub error: Error,
}

/// The state of a lab whose files loaded.
pub struct LoadedLab {
    pub session: Session,
    pub lessons: Vec<Lesson>,
    pub complaints: Vec<Complaint>,
    /// What was accepted from a file, but is worth knowing.
    pub notices: Vec<Notice>,
    /// Used only by a lab with an editor.
    pub store: Store,
    pub tab: usize,
    pub choosing_lesson: bool,
    /// Whether a group of knobs is open.
    pub unfolded: bool,
    pub toast: Option<Toast>,
    pub readout: Readout,
    /// Set while a change from another lab waits to be computed.
    pub stale: Option<Timeout>,
    run: Option<Rc<Run>>,
    announced: Option<Rc<Computed>>,
}

impl LoadedLab {
    pub fn new(session: Session, lessons: Vec<Lesson>, complaints: Vec<Complaint>) -> LoadedLab {
        let (notices, store, toast, readout, stale, run, announced) = Default::default();
        LoadedLab {
            session,
            lessons,
            complaints,
            notices,
            store,
            tab: 0,
            choosing_lesson: false,
            unfolded: false,
            toast,
            readout,
            stale,
            run,
            announced,
        }
    }

    pub fn look_up_deck(&mut self) {
        if self.session.lab().has_editor() {
            self.store.look_up(&self.session.settings);
        }
    }

    pub fn save_deck(&mut self, edited_here: bool) {
        if self.session.lab().has_editor() && self.session.attempt.is_none() {
            self.store.save(&self.session.settings, edited_here);
        }
    }

    fn status(&self) -> &'static str {
        let session = &self.session;
        if self.stale.is_some() || session.owed().is_some() {
            "busy"
        } else if session.conflict.is_some() || session.settings.has_refusal() || !self.complaints.is_empty() {
            "error"
        } else {
            "ready"
        }
    }
}

pub struct State {
    pub loaded: Result<LoadedLab, Complaint>,
    pub look: Look,
    /// The lab's own switch, which outranks the page.
    pub chosen_lang: Option<Lang>,
    pub printing: bool,
    /// The room for charts, in pixels.
    pub size: (f64, f64),
    tree: Node,
}

impl State {
    pub fn lang(&self) -> Lang {
        self.chosen_lang.unwrap_or(self.look.lang)
    }

    pub fn has_editor(&self) -> bool {
        self.loaded.as_ref().is_ok_and(|loaded| loaded.session.lab().has_editor())
    }

    pub fn takes_decks(&self) -> bool {
        self.has_editor() && self.look.allows_other_decks()
    }

    /// On the page every lab has the reader's deck, and only the editor's reset gives it up.
    pub fn reset_keeps_deck(&self) -> bool {
        self.look.on_page
            && !self.has_editor()
            && self.loaded.as_ref().is_ok_and(|loaded| loaded.session.settings.has_made_deck())
    }

    pub fn theme(&self) -> Theme {
        if self.printing { Theme::Light } else { self.look.theme }
    }
}

pub struct Instance {
    pub host: HtmlElement,
    pub root: ShadowRoot,
    top: Element,
    /// Patching the DOM can fire events. They find this borrowed, and are dropped.
    pub state: RefCell<State>,
    watchers: RefCell<Option<Watchers>>,
}

struct Watchers {
    _listeners: Vec<EventListener>,
    _callbacks: [Closure<dyn Fn()>; 2],
    resize: ResizeObserver,
    mutations: MutationObserver,
}

impl Drop for Watchers {
    fn drop(&mut self) {
        self.resize.disconnect();
        self.mutations.disconnect();
    }
}

impl Instance {
    pub fn start(
        host: HtmlElement,
        root: ShadowRoot,
        loaded: Result<LoadedLab, Complaint>,
    ) -> Result<Rc<Instance>, JsValue> {
        let tree = crate::markup::el("section");
        let top = dom::create(&tree, false)?;
        root.replace_children_with_node_1(&top);
        let state = State { loaded, look: Look::of(&host), chosen_lang: None, printing: false, size: (0.0, 0.0), tree };
        let instance = Rc::new(Instance { host, root, top, state: RefCell::new(state), watchers: RefCell::new(None) });
        if instance.host.has_attribute("shared") {
            page::join(&instance);
        }
        // The first pass lays out an empty stage, so that the second can draw at its real size.
        instance.draw();
        instance.measure();
        instance.change(&mut |_| {});
        instance.watchers.replace(Some(instance.watch()?));
        Ok(instance)
    }

    /// A callback that does not keep the lab alive.
    pub fn weakly(self: &Rc<Self>, action: fn(&Rc<Instance>)) -> Box<dyn Fn()> {
        let weak: Weak<Instance> = Rc::downgrade(self);
        Box::new(move || weak.upgrade().iter().for_each(action))
    }

    fn watch(self: &Rc<Self>) -> Result<Watchers, JsValue> {
        let resized = Closure::wrap(self.weakly(|instance| {
            if instance.measure() {
                instance.render();
            }
        }));
        let resize = ResizeObserver::new(resized.as_ref().unchecked_ref())?;
        self.find(".figures").iter().for_each(|figures| resize.observe(figures));

        // Sites switch language and theme by an attribute or a class on one of these two.
        let restyled = Closure::wrap(self.weakly(Self::follow_host));
        let (mutations, options) =
            (MutationObserver::new(restyled.as_ref().unchecked_ref())?, MutationObserverInit::new());
        options.set_attributes(true);
        let outermost: Vec<Element> =
            document().document_element().into_iter().chain(document().body().map(Into::into)).collect();
        let mut listeners = events::listen(self);
        let mut on = |target: &web_sys::EventTarget, name, action| {
            let callback = self.weakly(action);
            listeners.push(EventListener::new(target, name, move |_| callback()));
        };
        for element in &outermost {
            mutations.observe_with_options(element, &options)?;
        }
        on(&document(), "transitionend", Self::follow_host);
        window().match_media(PREFERS_DARK)?.iter().for_each(|query| on(query, "change", Self::follow_host));
        on(&window(), "beforeprint", |instance| instance.restyle(|state| state.printing = true));
        on(&window(), "afterprint", |instance| instance.restyle(|state| state.printing = false));
        Ok(Watchers { _listeners: listeners, _callbacks: [resized, restyled], resize, mutations })
    }

    pub fn find(&self, selector: &str) -> Option<Element> {
        self.root.query_selector(selector).ok().flatten()
    }

    /// Says whether the room for charts has changed. A hidden lab keeps its last size.
    fn measure(&self) -> bool {
        let Some(figures) = self.find(".figures") else { return false };
        let size = (f64::from(figures.client_width()), f64::from(figures.client_height()));
        self.state
            .try_borrow_mut()
            .is_ok_and(|mut state| size.0 > 0.0 && std::mem::replace(&mut state.size, size) != size)
    }

    pub fn follow_host(self: &Rc<Self>) {
        let look = Look::of(&self.host);
        if self.state.try_borrow().is_ok_and(|state| state.look != look) {
            self.restyle(|state| {
                state.chosen_lang = state.chosen_lang.filter(|_| state.look.lang == look.lang);
                state.look = look;
            });
        }
    }

    pub fn restyle(self: &Rc<Self>, action: impl FnOnce(&mut State)) {
        if self.state.try_borrow_mut().map(|mut state| action(&mut state)).is_ok() {
            self.render();
        }
    }

    /// Reads or changes the loaded lab without showing the change.
    pub fn peek<T>(&self, action: impl FnOnce(&mut LoadedLab) -> T) -> Option<T> {
        self.state.try_borrow_mut().ok()?.loaded.as_mut().ok().map(action)
    }

    /// Changes what is shown, but not the settings.
    pub fn show(self: &Rc<Self>, action: impl FnOnce(&mut LoadedLab)) {
        self.peek(action);
        self.render();
    }

    /// Changes the settings, and computes what follows.
    pub fn change(self: &Rc<Self>, action: &mut dyn FnMut(&mut LoadedLab)) {
        self.show(|loaded| {
            action(loaded);
            loaded.stale = None;
            loaded.session.update();
        });
    }

    fn draw(&self) {
        let Ok(mut state) = self.state.try_borrow_mut() else { return };
        let (tree, charts) = ui::lab(&state, &self.host);
        let _ = dom::update(&self.top, &state.tree, &tree, false);
        state.tree = tree;
        let lang = state.lang();
        if let Ok(loaded) = &mut state.loaded {
            loaded.readout.set_charts(charts);
            loaded.readout.draw(self, &loaded.session, lang);
        }
    }

    pub fn render(self: &Rc<Self>) {
        self.peek(|loaded| self.run_owed(loaded));
        self.draw();
        self.publish();
    }

    /// Dropping a run cancels it. One that still does the right job goes on.
    fn run_owed(self: &Rc<Self>, loaded: &mut LoadedLab) {
        let owed = loaded.session.owed();
        if loaded.run.as_ref().map(|run| &run.job) != owed.map(|(job, _)| job) {
            loaded.run = owed
                .map(|(job, request)| Run::start(loaded.session.lab(), job, request, self.weakly(Self::on_progress)));
        }
    }

    fn on_progress(self: &Rc<Self>) {
        let Some(run) = self.peek(|loaded| loaded.run.clone()).flatten() else { return };
        match run.take_result() {
            Some(tally) => self.show(|loaded| {
                loaded.run = None;
                loaded.session.deliver(run.job.clone(), tally);
            }),
            None => {
                self.find("progress.work").iter().for_each(|bar| set_property(bar, "value", &run.share_done().into()))
            }
        }
    }

    /// Tells the host page. It runs with nothing borrowed, since a listener may call back in.
    fn publish(&self) {
        let Ok(status) = self.state.try_borrow().map(|state| state.loaded.as_ref().map_or("error", LoadedLab::status))
        else {
            return;
        };
        let fresh = self.peek(|loaded| {
            let current = loaded.session.current()?;
            let before = loaded.announced.replace(current.clone());
            before
                .is_none_or(|before| !Rc::ptr_eq(&before, current) && before.report != current.report)
                .then(|| to_js(&current.report))
        });
        let fresh = fresh.flatten();
        fresh.iter().for_each(|report| set_property(&self.host, "report", report));
        if self.host.get_attribute("state").as_deref() != Some(status) {
            let _ = self.host.set_attribute("state", status);
        }
        if let Some(report) = fresh {
            let init = CustomEventInit::new();
            init.set_bubbles(true);
            init.set_detail(&report);
            let _ = CustomEvent::new_with_event_init_dict("change", &init)
                .and_then(|event| self.host.dispatch_event(&event));
        }
    }
}
