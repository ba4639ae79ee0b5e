//! What the deck editor's buttons, files and pastes do.

use super::browser::{property, read_file};
use super::element::fetched_bytes;
use super::events::edit;
use super::instance::{Complaint, Instance, LoadedLab};
use super::share::toast;
use crate::schema::Result;
use crate::session::editing::EXAMPLES;
use crate::text::deck as text;
use js_sys::Function;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event};

fn complain(loaded: &mut LoadedLab, file: Option<String>, result: Result<()>) {
    loaded.complaints.extend(result.err().map(|error| Complaint { intro: None, file, error }));
}

pub fn act(instance: &Rc<Instance>, action: &str, index: usize) -> Option<()> {
    let change: fn(&mut LoadedLab, usize) -> Result<()> = match action {
        "add-card" => |loaded, _| loaded.session.settings.add_card(),
        "remove-card" => |loaded, index| loaded.session.settings.remove_card(index),
        "undo" => |loaded, _| {
            loaded.session.settings.undo();
            Ok(())
        },
        "open-saved" => |loaded, index| loaded.store.open(index, &mut loaded.session.settings),
        "forget-saved" => {
            instance.show(|loaded| loaded.store.forget(index));
            return Some(());
        }
        "example" => {
            let name = format!("config/{}", EXAMPLES.get(index)?);
            import_from(instance, &name.as_str().into(), name);
            return Some(());
        }
        _ => return None,
    };
    edit(instance, action, &mut |loaded| {
        let result = change(loaded, index);
        complain(loaded, None, result);
    });
    Some(())
}

fn import(instance: &Rc<Instance>, name: &str, bytes: &Result<Vec<u8>>) {
    let mut imported = false;
    edit(instance, "import", &mut |loaded| {
        let notices = bytes.as_ref().map_err(Clone::clone).and_then(|bytes| loaded.session.settings.import(bytes));
        imported = notices.is_ok();
        let result = notices.map(|notices| {
            // The deck that it replaces stays on the shelf.
            loaded.store.let_go();
            loaded.notices = notices;
        });
        complain(loaded, Some(name.to_owned()), result);
    });
    instance.find(".panel").iter().for_each(|panel| panel.set_scroll_top(0));
    if imported {
        toast(instance, text::IMPORTED, None);
    }
}

/// `source` is a `File`, or the name of one of the site's files.
fn import_from(instance: &Rc<Instance>, source: &JsValue, name: String) {
    let instance = instance.clone();
    read_file(source, move |fetched| import(&instance, &name, &fetched_bytes(&fetched)));
}

/// A file that was picked, dropped or pasted, or a table that was pasted or typed.
pub fn on_transfer(instance: &Rc<Instance>, event: &Event, target: &Element) -> Option<()> {
    let lang = instance.state.try_borrow().ok().filter(|state| state.takes_decks())?.lang();
    let (kind, in_box) = (event.type_(), target.has_attribute("data-paste"));
    let carrier = match kind.as_str() {
        "change" => JsValue::from(target),
        "paste" => property(event, "clipboardData"),
        _ => property(event, "dataTransfer"),
    };
    let file = property(&property(&carrier, "files"), "0");
    let text = match property(&carrier, "getData").dyn_into::<Function>() {
        Ok(read) => read.call1(&carrier, &"text/plain".into()).ok()?,
        Err(_) => property(target, if in_box { "value" } else { "" }),
    };
    // Excel offers a picture of the cells as well as their text. One line pasted into a cell is that cell's.
    match text.as_string().filter(|text| text.trim().contains(['\n', '\r']) || in_box && !text.trim().is_empty()) {
        _ if kind == "dragover" => {}
        Some(text) => import(instance, text::PASTED.get(lang), &Ok(text.into_bytes())),
        None if kind == "paste" && !in_box => return None,
        None => import_from(instance, &file, property(&file, "name").as_string()?),
    }
    event.prevent_default();
    Some(())
}
