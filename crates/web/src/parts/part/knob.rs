//! `<ash-knob>`: a number or a menu in a sentence, or a labelled slider. `www/embed/steer.js` does the dragging.

use super::float;
use super::{Part, Rendering};
use crate::parts::scene::{Content, Drawn, Scene};
use crate::ui::Field;
use ashlab_charts::markup::el;
use ashlab_input::typed;
use ashlab_schema::knob::Shape;
use ashlab_session::parts::{self, Picked};
use ashlab_text::{or_dash, parts as text, say};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{KeyboardEvent, ShadowRoot};

pub(crate) fn render(part: &Part, scene: &Scene) -> Rendering {
    let lang = part.lang();
    let session = &scene.lab.session;
    let path = part.attribute("path").unwrap_or_default();
    let found = parts::find_knob(session, scene.panel(lang), lang, &path).map_err(|mistake| mistake.message(lang))?;
    let Some(Picked { mut control, item }) = found else {
        return Ok(Some(Drawn::new(el("span").child(el("slot")), Content::Text(or_dash(None::<i64>)))));
    };
    let bound = |name| typed::number(&part.attribute(name)?).as_i64();
    let (low, high) = control.knob.slider;
    let value = control.value.as_i64();
    let low = bound("min").unwrap_or(low);
    let high = bound("max").unwrap_or(high);
    let (low, high) = part.ends.get().filter(|_| scene.is_held).unwrap_or((low, high));
    control.knob.slider = value.map_or((low, high), |value| (low.min(value), high.max(value)));
    part.ends.set(Some(control.knob.slider));
    control.label = part.attribute("label").unwrap_or(control.label);

    let locked = scene.lab.restrictions.is_locked(&control.path);
    let field = Field { lang, control: &control, item, locked, shows_draft: part.is_edited.get() };
    if !scene.is_held && !part.has_focus() && field.refusal(session, scene.panel(lang)).is_none() {
        part.is_edited.set(false);
    }
    let theme = part.look.get().colors.map(|colors| colors.theme).unwrap_or_default();
    let top = el("span").set("data-theme", theme.name());
    if part.host.has_attribute("slider") {
        let top = top.class("piece").set("lang", lang.tag()).child(field.node(session, scene.panel(lang)));
        return Ok(Some(Drawn::new(top.children(float::node(part, scene, None)), Content::Written)));
    }

    let written = field.text(session);
    let refusal = field.refusal(session, scene.panel(lang));
    let is_menu = !control.options.is_empty() && !field.picks_several();
    let mut input = if is_menu { field.menu(&written) } else { field.text_box(&written).class("") };
    if control.knob.shape == Shape::Int && !is_menu {
        let hint = say!(lang, text::DRAG_HINT, label = control.label);
        input =
            input.attr("data-min", control.knob.slider.0).attr("data-max", control.knob.slider.1).set("title", &hint);
    }
    let input = input.set("aria-label", &control.label).attr("aria-invalid", refusal.is_some());
    let label = control.options.iter().find(|(value, _)| is_menu && *value == written).map(|(_, label)| label.clone());
    let pad = if is_menu { String::new() } else { part.room.borrow_mut().pad(&written, scene.is_held) };
    let knob = el("span")
        .class("knob")
        .flag("data-menu", is_menu)
        .flag("data-changed", session.settings.is_changed(&control.path))
        .flag("data-locked", field.locked)
        .flag("data-refused", refusal.is_some())
        .child(el("span").set("aria-hidden", "true").set("data-pad", &pad).child(el("slot")))
        .child(input.set("aria-describedby", "refusal"));
    let said = el("span").set("id", "refusal").set("aria-live", "assertive");
    // While the box has the focus, the float says it without moving the text.
    let floated = refusal.as_deref().filter(|_| part.has_focus());
    let class = if floated.is_some() { "unseen" } else { "slip refusal" };
    let said = said.children(refusal.as_ref().map(|refusal| el("span").class(class).text(refusal)));
    let float = float::node(part, scene, floated);
    Ok(Some(Drawn::new(top.child(knob).child(said).children(float), Content::Text(label.unwrap_or(written)))))
}

/// An arrow key steps a number with no `input` event.
pub(crate) fn on_step(root: &ShadowRoot, stepped: impl Fn() + 'static) -> EventListener {
    EventListener::new_with_options(root, "keydown", EventListenerOptions::run_in_capture_phase(), move |event| {
        if event.dyn_ref::<KeyboardEvent>().is_some_and(|key| matches!(&*key.key(), "ArrowUp" | "ArrowDown")) {
            stepped();
        }
    })
}
