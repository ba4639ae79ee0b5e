//! One part's element: its look, and keeping its DOM in step with what it should show.

mod block;
mod chart;
mod claim;
mod expression;
mod float;
mod knob;
mod phrase;
mod room;
mod text;

use super::Parts;
use super::colors::Colors;
use super::highlight::Highlight;
use super::scene::{Content, Drawn, PartLook, Scene};
use super::{focus, templated};
use crate::browser::share_in_sight;
use crate::scope::Progress;
use crate::surface::Surface;
use crate::watch::{SizeWatch, weakly};
use crate::{dom, look, styles, ui};
use ashlab_charts::markup::el;
use ashlab_session::command::Command;
use ashlab_session::loaded::Status;
use ashlab_session::parts::Kind;
use ashlab_text::Lang;
use float::Float;
use gloo_events::{EventListener, EventListenerOptions};
use room::Room;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlButtonElement, HtmlElement};

const BROKEN: &str = "broken";
const DIM: &str = "data-dim";

/// What to show, or the sentence about the author's mistake. `None` leaves the part as it is.
pub(crate) type Rendering = Result<Option<Drawn>, String>;

pub(crate) struct Part {
    pub(super) host: HtmlElement,
    kind: Kind,
    parts: Rc<Parts>,
    surface: Rc<Surface>,
    look: Cell<PartLook>,
    content: RefCell<Content>,
    room: RefCell<Room>,
    float: RefCell<Option<Float>>,
    /// A knob's ends, which do not shrink under a dragging finger.
    ends: Cell<Option<(i64, i64)>>,
    /// Whether, of the parts for its knob, it is the one that the reader last used. Only that one shows a refusal.
    is_edited: Cell<bool>,
    /// Whether it has changed since the reader took hold of a knob.
    pub(super) has_answered: Cell<bool>,
    highlight: Highlight,
    /// Those that the shadow root has been given.
    colors: Cell<Option<Colors>>,
    watches: OnceCell<(Option<SizeWatch>, Vec<EventListener>)>,
}

impl Part {
    /// Takes over the host's shadow root. The part lasts for as long as the caller holds it.
    pub(crate) fn attach(parts: &Rc<Parts>, host: HtmlElement) -> Result<Rc<Part>, JsValue> {
        let kind = Kind::of(&host.local_name()).ok_or("the element is no part")?;
        let root = host.shadow_root().ok_or("the element has no shadow root")?;
        styles::adopt(&root);
        let part = Rc::new(Part {
            host,
            kind,
            parts: parts.clone(),
            surface: Surface::new(&parts.scope, root, "span")?,
            look: Cell::new(PartLook { lang: Lang::default(), colors: None, size: None }),
            content: RefCell::default(),
            room: RefCell::default(),
            float: RefCell::default(),
            ends: Cell::default(),
            is_edited: Cell::default(),
            has_answered: Cell::default(),
            highlight: Highlight::default(),
            colors: Cell::default(),
            watches: OnceCell::new(),
        });
        part.put(Drawn::written());
        part.take_look();
        parts.add(&part);
        let watches = part.watch()?;
        part.watches.get_or_init(|| watches);
        // A shared scope waits for its turn, but the first chart on screen should not.
        if kind == Kind::Chart && parts.scope.read(|lab| lab.is_behind()) == Some(true) && part.is_in_sight() {
            parts.scope.send(Command::Compute);
        }
        Ok(part)
    }

    fn watch(self: &Rc<Self>) -> Result<(Option<SizeWatch>, Vec<EventListener>), JsValue> {
        let resized = weakly(self, |part| {
            if part.take_look() {
                part.redraw();
            }
        });
        let size = (self.kind == Kind::Chart).then(|| SizeWatch::new(&self.host, resized)).transpose()?;
        let mut listeners = match self.kind {
            Kind::Try => phrase::listen(self),
            Kind::Knob => {
                let root = &self.surface.root;
                let first = EventListenerOptions::run_in_capture_phase();
                let hold = weakly(self, Part::take_hold);
                let redraw = weakly(self, Part::redraw_soon);
                vec![
                    EventListener::new_with_options(root, "input", first, move |_| hold()),
                    knob::on_step(root, weakly(self, Part::take_hold)),
                    EventListener::new(root, "focusout", move |_| redraw()),
                ]
            }
            _ => Vec::new(),
        };
        if self.takes_input() && self.parts.scope.is_idle() {
            listeners.extend(self.wake_on_reach());
        }
        Ok((size, listeners))
    }

    /// A pointer crosses a chart on its way to anything, so there only a press counts.
    fn wake_on_reach(self: &Rc<Self>) -> Vec<EventListener> {
        let names: &[_] = if self.kind == Kind::Chart { &["click"] } else { &["pointermove", "focusin"] };
        let listen = |&name| {
            let wake = weakly(self, |part| part.parts.scope.wake());
            EventListener::new(&self.surface.root, name, move |event| {
                // A button sends its own command, which may be Cancel.
                if !event.target().is_some_and(|target| target.has_type::<HtmlButtonElement>()) {
                    wake();
                }
            })
        };
        names.iter().map(listen).collect()
    }

    pub(super) fn take_hold(self: &Rc<Self>) {
        self.parts.hold(self);
    }

    /// Call on every part of the scope when the reader takes hold of `held`.
    pub(super) fn note_hold(&self, held: &Part) {
        let knob = |part: &Part| Some(part.attribute("path")?.split('[').next()?.trim().to_owned());
        if self.is_knob() && held.is_knob() && knob(self) == knob(held) {
            self.is_edited.set(std::ptr::eq(self, held));
        }
    }

    /// To a browser that selects or copies text, a box is a paragraph of its own. So the box steps aside meanwhile.
    pub(super) fn set_text_only(&self, is_text_only: bool) {
        if self.is_knob() {
            self.surface.toggle("data-text-only", is_text_only && !self.has_focus());
        }
    }

    pub(super) fn send(&self, command: Command) {
        self.parts.scope.send(command);
    }

    /// Call when one of its attributes has changed.
    pub(crate) fn refresh(self: &Rc<Self>) {
        self.room.take();
        self.ends.take();
        self.take_look();
        self.redraw();
    }

    fn redraw(self: &Rc<Self>) {
        self.parts.draw_some(std::slice::from_ref(self));
    }

    /// Focus can leave in the middle of a draw.
    fn redraw_soon(self: &Rc<Self>) {
        let part = self.clone();
        wasm_bindgen_futures::spawn_local(async move { part.redraw() });
    }

    /// Says whether its look has changed.
    pub(super) fn take_look(&self) -> bool {
        let host = &self.host;
        let scope = &self.parts.scope.host;
        let has_colors = matches!(self.kind, Kind::Chart | Kind::Knob);
        let look = PartLook {
            lang: look::lang_of(host, scope),
            colors: has_colors.then(|| Colors::around(host, scope, self.parts.is_printing.get())),
            size: (self.kind == Kind::Chart).then(|| chart::room(host)).flatten(),
        };
        self.look.replace(look) != look
    }

    pub(super) fn attribute(&self, name: &str) -> Option<String> {
        self.host.get_attribute(name)
    }

    pub(super) fn lang(&self) -> Lang {
        self.look.get().lang
    }

    pub(super) fn is_knob(&self) -> bool {
        self.kind == Kind::Knob
    }

    pub(super) fn speaks_verdict(&self) -> bool {
        self.kind == Kind::Verdict
    }

    /// A verdict that lost a line in the middle of a drag would move all that is under it.
    pub(super) fn keep_height(&self, is_kept: bool) {
        if let Some(top) = (self.kind == Kind::Verdict).then(|| self.surface.find(".lines")).flatten() {
            let height = if is_kept { format!("{}px", top.get_bounding_client_rect().height()) } else { String::new() };
            let _ = top.unchecked_ref::<HtmlElement>().style().set_property("min-height", &height);
        }
    }

    pub(super) fn is_in_sight(&self) -> bool {
        share_in_sight(&self.host) > 0.0
    }

    pub(super) fn is_under_pointer(&self) -> bool {
        self.surface.find("[data-held]").is_some()
    }

    pub(super) fn has_focus(&self) -> bool {
        self.surface.root.active_element().is_some()
    }

    pub(super) fn render(&self, scene: &Scene) -> (Rendering, Status) {
        let rendering = match self.kind {
            _ if scene.lab.session.current().is_none() && !self.works_without_result(scene) => {
                Ok(Some(Drawn::written().outdated_if(scene.lab.can_reset())))
            }
            Kind::Knob => knob::render(self, scene),
            Kind::Value => text::value(self, scene),
            Kind::When => text::when(self, scene),
            Kind::Block => block::render(self, scene),
            Kind::Claim => claim::render(self, scene),
            Kind::Try => phrase::render(self, scene),
            Kind::Chart => chart::render(self, scene),
            Kind::Table => text::table(self, scene),
            Kind::Verdict => Ok(Some(text::verdict(self, scene))),
        };
        if let Ok(Some(drawn)) = &rendering {
            let is_news = match self.kind {
                Kind::Knob | Kind::Try => false,
                Kind::Chart => !self.surface.shows(&drawn.tree),
                _ => *self.content.borrow() != drawn.content,
            };
            self.has_answered.set(self.has_answered.get() || is_news);
        }
        (rendering, scene.status)
    }

    /// Where the first result is slow to come, the reader can move knobs meanwhile, and a chart shows the progress.
    fn works_without_result(&self, scene: &Scene) -> bool {
        let is_printed_json = self.kind == Kind::Block && self.host.has_attribute("source");
        (self.takes_input() || is_printed_json) && !scene.lab.session.settings.runs_in_process()
    }

    fn takes_input(&self) -> bool {
        matches!(self.kind, Kind::Knob | Kind::Try | Kind::Chart)
    }

    /// Whether it is the part that shows an error about this knob.
    pub(super) fn was_used_for(&self, path: &str) -> bool {
        self.is_edited.get() && self.attribute("path").is_some_and(|own| own.trim() == path)
    }

    pub(super) fn is_chart_in_sight(&self) -> bool {
        self.kind == Kind::Chart && share_in_sight(&self.host) >= 0.9
    }

    pub(super) fn draw_sketch(self: &Rc<Self>) {
        if self.kind == Kind::Chart && self.is_in_sight() {
            self.redraw();
        }
    }

    /// Call once the others have been rendered. `None` for a part that is not held.
    pub(super) fn choose_float(&self, others: Option<&[Rc<Part>]>, scene: &Scene) {
        let is_waiting = scene.status == Status::Busy && scene.lab.is_stale();
        self.float.replace(others.and_then(|others| float::needed(others, is_waiting)));
    }

    pub(super) fn show(&self, (rendering, status): (Rendering, Status)) {
        match rendering {
            Ok(drawn) => {
                drawn.into_iter().for_each(|drawn| self.put(drawn));
                self.set_state(status);
            }
            Err(message) => {
                let note = el("span").class("slip").set("role", "alert").set("lang", self.lang().tag()).text(&message);
                let content = if self.kind == Kind::When { Content::Shown(true) } else { Content::Written };
                let keeps_content =
                    matches!(self.kind, Kind::Try | Kind::Block | Kind::Claim) || self.host.has_attribute("expr");
                self.put(Drawn::new(el("span").children(keeps_content.then(|| el("slot"))).child(note), content));
                self.set_state(Status::Error);
            }
        }
    }

    /// For a scope that could not start. It says why itself.
    pub(super) fn show_fallback(&self) {
        self.put(Drawn::written());
        self.set_state(Status::Error);
    }

    fn put(&self, Drawn { tree, content, charts }: Drawn) {
        if self.kind == Kind::Chart {
            chart::make_way_for_selection(&self.host, &tree);
        }
        self.surface.show(tree, charts, self.lang());
        if let Some(colors) = self.look.get().colors.filter(|&colors| self.colors.get() != Some(colors)) {
            self.colors.set(colors.apply(&self.surface).map(|()| colors));
        }
        if *self.content.borrow() != content {
            self.write(&self.content.replace(content.clone()), &content);
        }
        if self.kind == Kind::Knob {
            float::place(&self.surface, &self.host);
        }
    }

    fn write(&self, before: &Content, content: &Content) {
        let host = &self.host;
        let may_glow = !self.parts.was_unseen.get();
        match (before, content) {
            (_, Content::Written) => {
                if let Some(block) = templated::block_content(host) {
                    block.restore();
                }
                let _ = host.remove_attribute(BROKEN);
                return;
            }
            (_, Content::Holds(holds)) => drop(host.toggle_attribute_with_force(BROKEN, !holds)),
            (_, Content::Knobs(numbers)) => {
                if let Some(block) = templated::block_content(host) {
                    block.show_knobs(numbers);
                }
                return;
            }
            (_, Content::Output(output)) => {
                if let Some(block) = templated::block_content(host) {
                    block.show(output, may_glow && *before != Content::Written);
                }
                return;
            }
            (_, Content::Shown(is_shown)) if host.hidden() != *is_shown => {}
            (_, Content::Shown(is_shown)) => focus::keep_through(|| host.set_hidden(!is_shown)),
            (_, Content::Text(text)) => host.set_text_content(Some(text)),
            (Content::Table(old), Content::Table(new)) if host.child_element_count() == 1 => {
                host.first_element_child().inspect(|table| drop(dom::update(table, old, new, false)));
                if may_glow {
                    self.highlight.changed_cells(host, old, new);
                }
                return;
            }
            (_, Content::Table(table)) => {
                drop(dom::create(table, false).map(|table| host.replace_children_with_node_1(&table)))
            }
        }
        let is_own_doing = self.kind == Kind::Knob && (self.has_focus() || self.is_under_pointer());
        if may_glow && *before != Content::Written && !is_own_doing {
            // A whole block would glare, so a verdict glows line by line.
            let lines = (self.kind == Kind::Verdict).then(|| self.surface.find(".figure-text")).flatten();
            self.highlight.flash([lines.unwrap_or_else(|| host.clone().into())]);
        }
    }

    /// One that is out of sight is not dimmed: restyling hundreds would slow the lab in the reader's hand.
    pub(super) fn mark_stale(&self, is_in_sight: bool) {
        self.tell_state(Status::Busy);
        self.surface.toggle(DIM, is_in_sight);
    }

    fn set_state(&self, status: Status) {
        self.tell_state(status);
        self.surface.toggle(DIM, matches!(status, Status::Busy | Status::Error));
    }

    fn tell_state(&self, status: Status) {
        if self.attribute("state").as_deref() != Some(status.name()) {
            let _ = self.host.set_attribute("state", status.name());
        }
    }

    pub(super) fn show_progress(&self, progress: Progress) {
        if self.kind == Kind::Chart {
            ui::show_progress(&self.surface.root, self.lang(), progress);
        }
    }
}
