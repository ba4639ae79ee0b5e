//! The little that an `<ash-scope>` shows itself: what went wrong, the way back, and the verdict for a screen reader.

use super::colors::Colors;
use crate::markup::el;
use crate::session::command::Command;
use crate::text::{Lang, parts as text};
use crate::web::scope::Scope;
use crate::web::surface::{Surface, button};
use crate::web::{look, styles, ui};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsValue;

pub struct ScopeFace {
    surface: Rc<Surface>,
    look: Cell<(Lang, Colors)>,
}

fn look_of(scope: &Scope) -> (Lang, Colors) {
    (look::lang_of(&scope.host, &scope.host), Colors::around(&scope.host, &scope.host, false))
}

impl ScopeFace {
    pub fn new(scope: &Rc<Scope>) -> Result<ScopeFace, JsValue> {
        let root = scope.host.shadow_root().ok_or("the element has no shadow root")?;
        styles::adopt(&root);
        Ok(ScopeFace { surface: Surface::new(scope, root, "span")?, look: Cell::new(look_of(scope)) })
    }

    pub fn take_look(&self) {
        self.look.set(look_of(&self.surface.scope));
    }

    /// `spoken` is the language to say the verdict in, if it is to be said.
    pub fn draw(&self, spoken: Option<Lang>, is_in_sight: impl Fn() -> bool) {
        let (scope, (lang, colors)) = (&self.surface.scope, self.look.get());
        let alerts = match scope.failure() {
            Some(failure) => Some(el("div").class("alerts").set("role", "alert").child(ui::complaint(lang, failure))),
            None => scope.read(|lab| ui::scope_alerts(lang, lab)).flatten(),
        };
        let verdict = spoken.and_then(|lang| scope.read(|lab| lab.session.view(lang).verdict));
        let has_way_back = scope.read(|lab| lab.can_reset()) == Some(true) && is_in_sight();
        let own = el("span").set("lang", lang.tag()).set("data-theme", colors.theme.name()).children([
            el("span").children(alerts),
            el("span").class("unseen").set("aria-live", "polite").text(&verdict.unwrap_or_default()),
            el("span").children(has_way_back.then(|| button(&Command::Reset, text::BACK.get(lang)).class("back"))),
        ]);
        self.surface.show(el("span").child(own).child(el("slot")), Vec::new(), lang);
        colors.apply(&self.surface);
    }
}
