//! Turns what a reader does into changes to the lab. One listener per event type serves the whole shadow root.

use super::browser::property;
use super::instance::{Instance, LoadedLab};
use super::{editor, page, share};
use crate::chart::Spot;
use crate::input::link::{Pairs, parse_pairs};
use crate::input::typed;
use crate::session::settings::Settings;
use crate::text::{Lang, battle};
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, PointerEvent};

type Handler = fn(&Rc<Instance>, &Event, &Element) -> Option<()>;

pub fn listen(instance: &Rc<Instance>) -> Vec<EventListener> {
    let handlers: [(&str, Handler); 17] = [
        ("change", editor::on_transfer),
        ("paste", editor::on_transfer),
        ("drop", editor::on_transfer),
        ("dragover", editor::on_transfer),
        ("input", on_field),
        ("change", on_field),
        ("compositionend", on_field),
        ("click", on_click),
        ("keydown", on_key),
        ("keyup", on_key),
        ("toggle", on_toggle),
        ("pointerdown", on_pointer),
        ("pointermove", on_pointer),
        ("pointerup", on_pointer),
        ("pointerleave", on_leave),
        ("pointercancel", on_leave),
        ("focusout", on_leave),
    ];
    let listener = |(name, handler): (&'static str, Handler)| {
        let phase = if matches!(name, "toggle" | "pointerleave") {
            EventListenerPhase::Capture
        } else {
            EventListenerPhase::Bubble
        };
        let weak = Rc::downgrade(instance);
        EventListener::new_with_options(
            &instance.root,
            name,
            EventListenerOptions { phase, passive: false },
            move |event| {
                if let Some((instance, target)) =
                    weak.upgrade().zip(event.target().and_then(|target| target.dyn_into().ok()))
                {
                    handler(&instance, event, &target);
                }
            },
        )
    };
    handlers.into_iter().map(listener).collect()
}

fn closest(target: &Element, attribute: &str) -> Option<(Element, String)> {
    let element = target.closest(&format!("[{attribute}]")).ok()??;
    element.get_attribute(attribute).map(|value| (element, value))
}

/// A change by the reader, which the page's link and its other labs follow. `gesture` groups it in the history.
pub fn edit(instance: &Rc<Instance>, gesture: &str, action: &mut dyn FnMut(&mut LoadedLab)) {
    instance.change(&mut |loaded| {
        loaded.complaints.clear();
        action(loaded);
        loaded.save_deck(true);
    });
    page::edited(instance, gesture);
}

pub fn set_all(instance: &Rc<Instance>, pairs: &Pairs) -> Option<()> {
    edit(instance, &pairs.first()?.0, &mut |loaded| {
        for (path, text) in pairs {
            loaded.session.settings.edit(path, text);
        }
    });
    Some(())
}

fn unlocked(instance: &Instance, mut pairs: Pairs) -> Pairs {
    instance.state.try_borrow().iter().for_each(|state| pairs.retain(|(path, _)| !state.look.locked.contains(path)));
    pairs
}

fn on_field(instance: &Rc<Instance>, event: &Event, field: &Element) -> Option<()> {
    let (name, mut text) = (field.get_attribute("name")?, property(field, "value").as_string()?);
    let (kind, committed) = (field.get_attribute("type").unwrap_or_default(), event.type_() == "change");
    // A checkbox's value is the list after toggling it, so reading it a second time would toggle it back.
    if property(event, "isComposing").is_truthy() || (committed && kind == "checkbox") {
        return None;
    }
    let (path, item) = match field.get_attribute("data-item").and_then(|index| index.parse::<usize>().ok()) {
        Some(index) => (name.rsplit_once('[')?.0, Some(index)),
        None => (name.as_str(), None),
    };
    let unfinished = !committed && kind == "text" && matches!(text.trim(), "" | "-" | "－");
    let repeated = instance.peek(|loaded| {
        let settings = &mut loaded.session.settings;
        if let Some(index) = item {
            let mut list = settings.docs().get(path).clone();
            *list.get_mut(index)? = text.as_str().into();
            text = typed::show(&list);
        }
        if kind == "range" {
            settings.pin_slider(path);
        }
        settings.note_typing(path, (kind == "text").then_some(&text));
        Some(committed && settings.draft(path).is_some_and(|draft| draft.text == text && !draft.unfinished))
    })??;
    if unfinished {
        instance.show(|loaded| loaded.session.settings.hold(path, &text));
    } else if !repeated {
        set_all(instance, &vec![(path.to_owned(), text)]);
    }
    if committed {
        instance.peek(|loaded| loaded.session.settings.note_typing(path, None));
    }
    Some(())
}

fn on_click(instance: &Rc<Instance>, _: &Event, target: &Element) -> Option<()> {
    if let Some((_, overrides)) = closest(target, "data-set") {
        return set_all(instance, &parse_pairs(&overrides));
    }
    if let Some((_, overrides)) = closest(target, "data-open") {
        return open_setting(instance, &parse_pairs(&overrides));
    }
    let (button, action) = closest(target, "data-act")?;
    let index = button.get_attribute("data-index").and_then(|index| index.parse().ok()).unwrap_or(0);
    match action.as_str() {
        "reset" => {
            let has_battles = instance.peek(|loaded| loaded.session.lab().has_battles)?;
            let keeps_spec = !has_battles || instance.state.try_borrow().ok()?.reset_keeps_deck();
            let reset = if keeps_spec { Settings::reset_config } else { Settings::reset };
            edit(instance, "reset", &mut |loaded| loaded.session.settings.undoably("", reset));
        }
        "pin" => instance.show(|loaded| loaded.session.toggle_pin()),
        "recheck" => {
            instance.show(|loaded| loaded.session.ask_recheck());
            let top = property(instance.find(".checks")?.as_ref(), "offsetTop").as_f64()?;
            instance.find(".panel")?.set_scroll_top(top as i32 - 8);
        }
        "centre" => match instance.peek(|loaded| loaded.session.centred())? {
            Some(pairs) => set_all(instance, &unlocked(instance, pairs))?,
            None => share::toast(instance, battle::NO_CENTRE, None),
        },
        "language" => instance
            .restyle(|state| state.chosen_lang = Some(if state.lang() == Lang::En { Lang::Zh } else { Lang::En })),
        "tab" => instance.show(|loaded| loaded.tab = index),
        "dismiss" => instance.show(|loaded| {
            loaded.toast = None;
            loaded.complaints.clear();
            loaded.notices.clear();
        }),
        "lessons" => instance.show(|loaded| loaded.choosing_lesson ^= true),
        "lesson" => edit(instance, "lesson", &mut |loaded| {
            loaded.lessons.get(index).into_iter().for_each(|lesson| loaded.session.begin_lesson(lesson.clone()));
            (loaded.choosing_lesson, loaded.tab) = (false, 0);
        }),
        "predict" => instance.show(|loaded| {
            loaded
                .session
                .attempt
                .iter_mut()
                .filter(|attempt| !attempt.revealed)
                .for_each(|attempt| attempt.prediction = Some(index));
        }),
        "reveal" => edit(instance, "reveal", &mut |loaded| loaded.session.reveal()),
        "end-lesson" => edit(instance, "lesson", &mut |loaded| loaded.session.end_lesson()),
        other => return editor::act(instance, other, index).or_else(|| share::act(instance, other)),
    }
    if action.ends_with("lesson") || action == "lessons" {
        instance.find(".panel")?.set_scroll_top(0);
        let next = instance.find(".lesson button").or_else(|| instance.find("[data-act='lessons']"))?;
        next.unchecked_into::<web_sys::HtmlElement>().focus().ok()?;
    }
    Some(())
}

/// On the page the other labs take the setting at once. From anywhere else, the page opens with it.
fn open_setting(instance: &Rc<Instance>, pairs: &Pairs) -> Option<()> {
    if !instance.host.has_attribute("shared") && share::can_link(&instance.host) {
        return share::open_playground(instance, pairs);
    }
    set_all(instance, pairs)?;
    page::show_setting(pairs);
    Some(())
}

fn on_toggle(instance: &Rc<Instance>, _: &Event, _: &Element) -> Option<()> {
    let unfolded = instance.find("details.group[open] > .controls").is_some();
    if instance.peek(|loaded| std::mem::replace(&mut loaded.unfolded, unfolded))? != unfolded {
        instance.render();
    }
    Some(())
}

fn on_key(instance: &Rc<Instance>, event: &Event, target: &Element) -> Option<()> {
    let event: &KeyboardEvent = event.dyn_ref()?;
    let key = property(event, "key").as_string()?;
    // A host sees only `<ash-lab>` as the target, and would take an arrow or a typed letter for its own shortcut.
    let typing = (target.has_attribute("name") || target.has_attribute("data-paste"))
        && key.chars().count() == 1
        && !event.ctrl_key()
        && !event.meta_key();
    if typing || key.starts_with("Arrow") {
        event.stop_propagation();
    }
    if event.type_() != "keydown" || event.is_composing() || event.alt_key() {
        return None;
    }
    // A text box has its own undo.
    if key == "z" && (event.ctrl_key() || event.meta_key()) && target.get_attribute("type").as_deref() != Some("text") {
        return editor::act(instance, "undo", 0);
    }
    let stride = if event.shift_key() { 10 } else { 1 };
    let (right, up) = match key.as_str() {
        "ArrowRight" => (stride, 0),
        "ArrowLeft" => (-stride, 0),
        "ArrowUp" => (0, stride),
        "ArrowDown" => (0, -stride),
        "Home" => (isize::MIN, 0),
        "End" => (isize::MAX, 0),
        _ => (0, 0),
    };
    if target.get_attribute("role").as_deref() == Some("spinbutton") && up != 0 {
        let number = |name| target.get_attribute(name)?.parse::<i64>().ok();
        let value = (number("aria-valuenow")? + up as i64).min(number("aria-valuemax")?).max(number("aria-valuemin")?);
        event.prevent_default();
        return set_all(instance, &vec![(target.get_attribute("name")?, value.to_string())]);
    }
    let figure: usize = target.get_attribute("data-figure")?.parse().ok()?;
    match key.as_str() {
        "Enter" | " " => select(instance)?,
        "Escape" => readout(instance, None, true)?,
        _ if (right, up) == (0, 0) => return None,
        _ => {
            let spot = instance.peek(|loaded| {
                let (hits, from) = (&loaded.readout.chart(figure)?.hits, loaded.readout.at.filter(|at| at.0 == figure));
                Some(from.map_or((0, 0), |(_, spot)| hits.step(spot, (right, up)))).filter(|&spot| hits.holds(spot))
            })?;
            readout(instance, spot.map(|spot| (figure, spot)), true)?;
        }
    }
    event.prevent_default();
    Some(())
}

fn readout(instance: &Instance, at: Option<(usize, Spot)>, spoken: bool) -> Option<()> {
    let mut state = instance.state.try_borrow_mut().ok()?;
    let lang = state.lang();
    let loaded = state.loaded.as_mut().ok()?;
    if loaded.readout.at != at {
        (loaded.readout.at, loaded.readout.spoken) = (at, spoken);
        loaded.readout.draw(instance, &loaded.session, lang);
    }
    Some(())
}

fn select(instance: &Rc<Instance>) -> Option<()> {
    let pairs = instance.peek(|loaded| {
        let (figure, spot) = loaded.readout.at?;
        Some(loaded.session.current()?.outcome.select(loaded.readout.chart(figure)?.id, spot))
    })??;
    set_all(instance, &pairs)?;
    instance.find(".panel")?.set_scroll_top(0);
    Some(())
}

/// A finger can slide along a chart to the exact cell, and selects the one that it lifts from.
fn on_pointer(instance: &Rc<Instance>, event: &Event, target: &Element) -> Option<()> {
    let (pointer, (element, figure)) = (event.dyn_ref::<PointerEvent>()?, closest(target, "data-figure")?);
    let (figure, bounds, kind) = (figure.parse().ok()?, element.get_bounding_client_rect(), event.type_());
    let coordinate = |name| property(pointer, name).as_f64();
    let (x, y) = (
        (coordinate("clientX")? - bounds.left()) / bounds.width(),
        (coordinate("clientY")? - bounds.top()) / bounds.height(),
    );
    let (spot, was_pressed) = instance.peek(|loaded| {
        let was_pressed = loaded.readout.pressed;
        if kind != "pointermove" {
            loaded.readout.pressed = kind == "pointerdown" && pointer.button() == 0;
        }
        let chart = loaded.readout.chart(figure)?;
        Some((chart.hits.find(x * chart.canvas.width, y * chart.canvas.height), was_pressed))
    })??;
    readout(instance, spot.map(|spot| (figure, spot)), false)?;
    if kind == "pointerup" && was_pressed { select(instance) } else { None }
}

fn on_leave(instance: &Rc<Instance>, event: &Event, target: &Element) -> Option<()> {
    target.get_attribute("data-figure")?;
    // A lifted finger also leaves, and its read-out should stay.
    if event.type_() == "pointerleave" && property(event, "pointerType") == "touch" {
        return None;
    }
    instance.peek(|loaded| loaded.readout.pressed &= event.type_() == "focusout");
    readout(instance, None, false)
}
