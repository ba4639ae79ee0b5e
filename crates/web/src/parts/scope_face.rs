//! The little that an `<ash-scope>` shows itself: what went wrong, the way back, and the verdict for a screen reader.

use super::colors::Colors;
use super::corner::Claim;
use crate::scope::Scope;
use crate::surface::{Surface, button};
use crate::{look, styles, ui};
use ashlab_charts::markup::{Node, el};
use ashlab_session::command::Command;
use ashlab_text::{Lang, parts as text, shell};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsValue;

pub struct ScopeFace {
    surface: Rc<Surface>,
    look: Cell<(Lang, Colors)>,
    corner: Rc<Claim>,
}

fn look_of(scope: &Scope) -> (Lang, Colors) {
    (look::lang_of(&scope.host, &scope.host), Colors::around(&scope.host, &scope.host, false))
}

fn reset_button(lang: Lang) -> Node {
    let button = button(&Command::Reset, shell::RESET.get(lang)).class("back").set("part", "reset");
    button.set("aria-label", text::BACK.get(lang)).set("title", text::BACK.get(lang))
}

impl ScopeFace {
    pub fn new(scope: &Rc<Scope>) -> Result<ScopeFace, JsValue> {
        let root = scope.host.shadow_root().ok_or("the element has no shadow root")?;
        styles::adopt(&root);
        let surface = Surface::new(scope, root, "span")?;
        Ok(ScopeFace { corner: Claim::new(&surface), surface, look: Cell::new(look_of(scope)) })
    }

    pub fn take_look(&self) {
        self.look.set(look_of(&self.surface.scope));
    }

    pub fn has_focus(&self) -> bool {
        self.surface.root.active_element().is_some()
    }

    /// `spoken` is the language to say the verdict in, if it is to be said. `sight` is how much of the parts is on screen.
    pub fn draw(&self, spoken: Option<Lang>, sight: impl Fn() -> f64) {
        let (scope, (lang, colors)) = (&self.surface.scope, self.look.get());
        let alerts = match scope.failure() {
            Some(failure) => Some(el("div").class("alerts").set("role", "alert").child(ui::input_error(lang, failure))),
            None => scope.read(|lab| ui::scope_alerts(lang, lab)).flatten(),
        };
        let verdict = spoken.and_then(|lang| scope.read(|lab| lab.session.view(lang).verdict));
        let sight = if scope.read(|lab| lab.can_reset()) == Some(true) { sight() } else { 0.0 };
        let own = el("span").set("lang", lang.tag()).set("data-theme", colors.theme.name()).children([
            el("span").children(alerts),
            el("span").class("unseen").set("aria-live", "polite").text(&verdict.unwrap_or_default()),
            el("span").children((sight > 0.0).then(|| reset_button(lang))),
        ]);
        self.surface.show(el("span").child(own).child(el("slot")), Vec::new(), lang);
        colors.apply(&self.surface);
        self.corner.renew(sight);
    }
}
