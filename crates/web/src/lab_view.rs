//! A scope shown as a whole lab: its charts, its knobs, its tables and its tools.

use super::browser::{scroll_into_sight, share_in_sight, window};
use super::look::Look;
use super::scope::{Progress, Scope, View};
use super::surface::Surface;
use super::ui::{self, LabLayout, LabScreen};
use super::watch::{LookWatch, SightWatch, SizeWatch, weakly};
use super::{dom, share, styles};
use ashlab_session::command::Command;
use ashlab_session::effect::ScrollTarget;
use ashlab_text::Lang;
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlElement, HtmlTextAreaElement};

const STALE: &str = "data-stale";

/// Flags for the style sheets, each set while the lab holds such an element. Firefox 115 has no `:has()`.
const CONTENT_FLAGS: [(&str, &str); 3] =
    [("data-has-lesson", ".lesson"), ("data-has-alerts", ".panel .alerts > *"), ("data-has-honesty", ".honesty")];

pub struct LabView {
    host: HtmlElement,
    surface: Rc<Surface>,
    layout: RefCell<LabLayout>,
    watches: OnceCell<(Option<SizeWatch>, LookWatch, Vec<EventListener>)>,
    sight: OnceCell<SightWatch>,
}

impl LabView {
    /// Takes over the host's shadow root. The view lasts for as long as the caller holds it.
    pub fn attach(scope: &Rc<Scope>, host: HtmlElement) -> Result<Rc<LabView>, JsValue> {
        let root = host.shadow_root().ok_or("the element has no shadow root")?;
        styles::adopt(&root);
        let layout = LabLayout { look: Look::of(&host, &scope.host), ..LabLayout::default() };
        let surface = Surface::new(scope, root, "section")?;
        let view = Rc::new(LabView {
            host,
            surface,
            layout: RefCell::new(layout),
            watches: OnceCell::new(),
            sight: OnceCell::new(),
        });
        scope.attach(Rc::<LabView>::downgrade(&view));
        let can_wait = view.layout.borrow().look.on_page && !view.is_in_sight();
        // The first pass lays out the stage, so that the next can draw at its real size.
        view.draw();
        if can_wait {
            // Laying out a long table of cards is slow, so it gets a task of its own.
            Timeout::new(0, weakly(&view, |view| view.measure())).forget();
        } else {
            view.measure();
        }
        let watches = view.watch()?;
        view.watches.get_or_init(|| watches);
        let sight = SightWatch::new(&view.host, weakly(&view, |view| view.wake_if_open()))?;
        view.sight.get_or_init(|| sight);
        Ok(view)
    }

    fn watch(self: &Rc<Self>) -> Result<(Option<SizeWatch>, LookWatch, Vec<EventListener>), JsValue> {
        let figures = self.surface.find(".figures");
        let size = figures.map(|figures| SizeWatch::new(&figures, weakly(self, |view| view.measure()))).transpose()?;
        let print = |name, is_printing| {
            let restyle = weakly(self, move |view| view.change(|layout| layout.is_printing = is_printing));
            EventListener::new(&window(), name, move |_| restyle())
        };
        let toggled = weakly(self, |view| {
            let is_unfolded = view.surface.find("details.group[open] > .controls").is_some();
            let opened = view.surface.find("details[open][data-emptied]").map(|fold| ui::path_to(&fold));
            view.change(|layout| {
                layout.is_unfolded = is_unfolded;
                layout.opened.extend(opened);
            });
        });
        let capture = EventListenerOptions::run_in_capture_phase();
        let toggle = EventListener::new_with_options(&self.surface.root, "toggle", capture, move |_| toggled());
        let picker = |name| {
            let view = Rc::downgrade(self);
            EventListener::new(&self.surface.root, name, move |event| {
                view.upgrade().and_then(|view| view.on_picker(event));
            })
        };
        // The browser scrolls to the focused element only after the focus event.
        let focus = |name| {
            let moved = weakly(self, |view| drop(Timeout::new(0, weakly(view, |view| view.follow_focus())).forget()));
            EventListener::new(&self.surface.root, name, move |_| moved())
        };
        let look = LookWatch::new(weakly(self, |view| view.follow_host()))?;
        Ok((
            size,
            look,
            vec![
                print("ashlab-paper", true),
                print("afterprint", false),
                toggle,
                picker("click"),
                picker("input"),
                focus("focusin"),
                focus("focusout"),
            ],
        ))
    }

    fn wake_if_open(&self) {
        if self.surface.scope.is_idle() && self.is_in_sight() {
            self.surface.scope.wake();
        }
    }

    fn follow_focus(&self) {
        let edited = self.surface.find("[data-writing-area] :focus");
        self.surface.toggle("data-writing", edited.is_some());
        self.uncover_focus();
    }

    /// On a phone the chart sticks to the top of the screen, and the browser does not allow for it.
    /// Nor does it scroll to a control that is barely visible.
    fn uncover_focus(&self) {
        const CLEARANCE: f64 = 48.0;
        self.surface.find(":is(.tabs button, .editor [type='checkbox']):focus-visible").inspect(scroll_into_sight);
        let (Some(stage), Some(focused)) =
            (self.surface.find(".stage"), self.surface.find(":is(.editor, .panel) :focus"))
        else {
            return;
        };
        let position = window()
            .get_computed_style(&stage)
            .ok()
            .flatten()
            .and_then(|style| style.get_property_value("position").ok());
        let focused = focused.get_bounding_client_rect();
        let covered = stage.get_bounding_client_rect().bottom() - focused.top();
        // A control that is half visible may be under a finger, so it must not move.
        if position.as_deref() == Some("sticky") && covered > focused.height() / 2.0 {
            window().scroll_by_with_x_and_y(0.0, -covered - CLEARANCE);
        }
    }

    fn on_picker(&self, event: &Event) -> Option<()> {
        let target: Element = event.target()?.dyn_into().ok()?;
        self.change(|layout| layout.picker.handle_event(&target));
        match target.get_attribute("data-act")?.as_str() {
            "pick" => scroll_into_sight(&self.surface.find(".part-picker")?),
            "copy-tag" => self.surface.scope.clone().copy(dom::value_of(&self.surface.find(".part-picker textarea")?)?),
            _ => {}
        }
        Some(())
    }

    /// Draws again if that changes anything.
    fn change(&self, change: impl FnOnce(&mut LabLayout)) {
        let mut layout = self.layout.borrow().clone();
        change(&mut layout);
        if self.layout.replace(layout.clone()) != layout {
            self.draw();
        }
    }

    /// A hidden lab keeps its last size.
    fn measure(&self) {
        let Some(figures) = self.surface.find(".figures").filter(|figures| figures.client_width() > 0) else { return };
        let size = Some((f64::from(figures.client_width()), f64::from(figures.client_height())));
        if self.surface.scope.read(|lab| lab.session.current().is_some()) == Some(true) {
            self.change(|layout| layout.size = size);
        } else {
            self.layout.borrow_mut().size = size;
        }
    }

    pub(crate) fn follow_host(&self) {
        let look = Look::of(&self.host, &self.surface.scope.host);
        let is_translated = look.lang != self.layout.borrow().look.lang;
        self.change(|layout| layout.look = look);
        if is_translated && self.surface.scope.read(|lab| lab.showing.lang.is_some()) == Some(true) {
            self.surface.scope.send(Command::Language(None));
        }
    }

    fn lang(&self) -> Lang {
        self.surface.scope.read(|lab| lab.showing.lang).flatten().unwrap_or(self.layout.borrow().look.lang)
    }

    fn focus(&self, selector: &str) -> Option<Element> {
        self.surface.find(selector).inspect(|element| drop(element.unchecked_ref::<HtmlElement>().focus()))
    }
}

impl View for LabView {
    fn is_in_sight(&self) -> bool {
        share_in_sight(&self.host) > 0.0
    }

    fn is_folded_away(&self) -> bool {
        self.host.closest("details:not([open])").is_ok_and(|fold| fold.is_some())
    }

    fn draw(&self) {
        let scope = &self.surface.scope;
        let lang = self.lang();
        let layout = self.layout.borrow().clone();
        let snippets = share::SnippetSupport::of(&scope.host);
        let drawn = match scope.failure() {
            Some(failure) => Some((ui::failed(lang, &layout, failure), Vec::new())),
            None => scope.read(|lab| ui::lab(&LabScreen { lab, layout: &layout, lang, snippets, host: &scope.host })),
        };
        if let Some((tree, charts)) = drawn {
            self.surface.show(tree, charts, lang);
            for (flag, selector) in CONTENT_FLAGS {
                self.surface.toggle(flag, self.surface.find(selector).is_some());
            }
        }
    }

    fn mark_stale(&self, _is_in_sight: bool) {
        self.surface.mark(STALE);
    }

    fn is_marked_stale(&self) -> bool {
        self.surface.is_marked(STALE)
    }

    fn draw_sketch(&self) {
        if self.is_in_sight() {
            self.draw();
        }
    }

    fn show_progress(&self, progress: Progress) {
        ui::show_progress(&self.surface.root, self.lang(), progress);
    }

    fn show(&self, place: ScrollTarget) {
        let scroll_panel = |top| self.surface.find(".panel").inspect(|panel| panel.set_scroll_top(top));
        match place {
            ScrollTarget::PanelTop => {
                scroll_panel(0);
                // The box that was pasted into may be at the very bottom of the screen.
                self.surface.find(".editor .alerts .error").inspect(scroll_into_sight);
            }
            ScrollTarget::Checks => {
                let checks = self.surface.find(".checks").map(JsCast::unchecked_into::<HtmlElement>);
                checks.and_then(|checks| scroll_panel(checks.offset_top() - 8));
            }
            ScrollTarget::Lesson => {
                scroll_panel(0);
                self.focus(".lesson button").or_else(|| self.focus("[data-act='lessons']"));
            }
            ScrollTarget::Explanation => {
                let lesson = self.surface.find(".lesson").map(JsCast::unchecked_into::<HtmlElement>);
                let overflow = |(lesson, panel): (HtmlElement, Element)| {
                    lesson.offset_top() + lesson.offset_height() - panel.client_height()
                };
                lesson.zip(self.surface.find(".panel")).map(overflow).and_then(scroll_panel);
            }
            ScrollTarget::LastRow => {
                let name = ".editor tbody tr:last-child input";
                self.surface.find(name).inspect(scroll_into_sight);
                self.focus(name);
            }
            ScrollTarget::ToastText => {
                self.focus(".toast textarea").inspect(|area| area.unchecked_ref::<HtmlTextAreaElement>().select());
            }
        }
    }
}
