//! The little that an `<ash-scope>` shows itself: what went wrong, the way back, and the verdict for a screen reader.

use super::colors::Colors;
use super::corner::CornerSlot;
use crate::scope::{Progress, Scope};
use crate::surface::{Surface, button};
use crate::{look, styles, ui};
use ashlab_charts::markup::{Node, el};
use ashlab_session::command::{Command, Toast};
use ashlab_session::loaded::{LoadedLab, Status};
use ashlab_text::{Lang, parts as text, shell};
use gloo_events::EventListener;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlInputElement};

pub(crate) struct ScopeFace {
    surface: Rc<Surface>,
    look: Cell<(Lang, Colors)>,
    corner: Rc<CornerSlot>,
    _clicks: EventListener,
}

fn look_of(scope: &Scope) -> (Lang, Colors) {
    (look::lang_of(&scope.host, &scope.host), Colors::around(&scope.host, &scope.host, false))
}

#[wasm_bindgen]
extern "C" {
    type Host;
    /// Implemented in `www/embed/elements.js`. `None` for a scope that no link can set.
    #[wasm_bindgen(method, js_name = _chapterLink)]
    fn chapter_link(this: &Host) -> Option<String>;
}

/// The way back, and a link to here. A `shared` scope needs no link, since the address is one.
fn corner_buttons(lang: Lang, lab: &LoadedLab) -> Node {
    let reset = button(&Command::Reset, shell::RESET.get(lang)).class("reset");
    let reset = reset.set("aria-label", text::BACK.get(lang)).set("title", text::BACK.get(lang));
    let link = match &lab.showing.toast {
        Some(Toast { to_copy: Some(link), message }) => {
            el("input").set("readonly", "").set("value", link).set("aria-label", message.get(lang))
        }
        toast => {
            let label = toast.as_ref().map_or(text::COPY_LINK, |toast| toast.message).get(lang);
            let button = el("button").set("type", "button").set("title", text::COPY_LINK_HINT.get(lang));
            button.set("aria-live", "polite").text(label)
        }
    };
    el("span").class("back").set("part", "reset").child(reset).children((!lab.is_shared).then(|| link.class("link")))
}

fn copy_link(scope: &Rc<Scope>, event: &Event) -> Option<()> {
    let pressed = event.target()?.dyn_into::<Element>().ok()?.closest(".back > .link").ok()??;
    match pressed.dyn_ref::<HtmlInputElement>() {
        Some(field) => field.select(),
        None => scope.clone().copy(scope.host.unchecked_ref::<Host>().chapter_link()?),
    }
    Some(())
}

/// How a system that has to be waited for is getting on, or why it has stopped.
fn run_status(lang: Lang, lab: &LoadedLab) -> Option<Node> {
    let has_news = lab.status() == Status::Busy || lab.status() == Status::Error && lab.is_stale();
    (has_news && !lab.session.settings.runs_in_process()).then(|| ui::progress(lang, lab))
}

impl ScopeFace {
    pub(crate) fn new(scope: &Rc<Scope>) -> Result<ScopeFace, JsValue> {
        let root = scope.host.shadow_root().ok_or("the element has no shadow root")?;
        styles::adopt(&root);
        let weak = Rc::downgrade(scope);
        let _clicks = EventListener::new(&root, "click", move |event| {
            weak.upgrade().and_then(|scope| copy_link(&scope, event));
        });
        let surface = Surface::new(scope, root, "span")?;
        Ok(ScopeFace { corner: CornerSlot::new(&surface), surface, look: Cell::new(look_of(scope)), _clicks })
    }

    pub(crate) fn take_look(&self) {
        self.look.set(look_of(&self.surface.scope));
    }

    pub(crate) fn show_progress(&self, progress: Progress) {
        ui::show_progress(&self.surface.root, self.look.get().0, progress);
    }

    pub(crate) fn has_focus(&self) -> bool {
        self.surface.root.active_element().is_some()
    }

    /// `spoken` is the language to say the verdict in, if it is to be said. `sight` is how much of the parts is on screen, and
    /// `hides_progress` says that some are, but no chart, which would show the progress itself.
    pub(crate) fn draw(
        &self,
        spoken: Option<Lang>,
        knob_shows_conflict: bool,
        sight: impl Fn() -> f64,
        hides_progress: impl Fn() -> bool,
    ) {
        let scope = &self.surface.scope;
        let (lang, colors) = self.look.get();
        let alerts = match scope.failure() {
            Some(failure) => Some(el("div").class("alerts").set("role", "alert").child(ui::input_error(lang, failure))),
            None => scope.read(|lab| ui::scope_alerts(lang, lab, knob_shows_conflict)).flatten(),
        };
        let verdict = spoken.and_then(|lang| scope.read(|lab| lab.session.view(lang).verdict));
        let sight = if scope.read(|lab| lab.can_reset()) == Some(true) { sight() } else { 0.0 };
        let status = scope.read(|lab| run_status(lang, lab)).flatten().filter(|_| hides_progress());
        let own = el("span").set("lang", lang.tag()).set("data-theme", colors.theme.name()).children([
            el("span").children(alerts),
            el("span").class("engine-status").children(status),
            el("span").class("unseen").set("aria-live", "polite").text(&verdict.unwrap_or_default()),
            el("span").children(scope.read(|lab| (sight > 0.0).then(|| corner_buttons(lang, lab))).flatten()),
        ]);
        self.surface.show(el("span").child(own).child(el("slot")), Vec::new(), lang);
        colors.apply(&self.surface);
        self.corner.renew(sight);
    }
}
