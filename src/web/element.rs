//! What `www/embed.js` calls to start and stop a lab. These exports are not public API.

use super::attributes::Attributes;
use super::browser::{Loader, locate, property, set_property, use_loader};
use super::functions::read_bytes;
use super::instance::{Complaint, Instance, Running};
use crate::input::file::read_json;
use crate::input::link::{parse_pairs, write_pairs};
use crate::input::overrides::Docs;
use crate::lab::lesson::Lesson;
use crate::lab::session::Session;
use crate::lab::settings::Settings;
use crate::lab::{Lab, SPEC_FILE};
use crate::model::spec::Spec;
use crate::model::{Error, Problem, Result};
use crate::text::shell;
use js_sys::Array;
use serde_json::{Map, Value};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleSheet, Element, HtmlElement};

/// A file that a lab needs: what to call it in a message, and where it is.
struct Source {
    name: String,
    url: String,
}

/// The spec, the config and the lessons, where the lab has them.
fn sources(attributes: &Attributes, lab: &Lab) -> [Option<Source>; 3] {
    let own = |attribute| {
        attributes.get(attribute).filter(|url| !url.is_empty()).map(|url| Source { name: url.clone(), url })
    };
    let preset = |file: &str| Source { name: format!("config/{file}"), url: locate(&format!("config/{file}")) };
    let lessons = attributes
        .get("lessons")
        .map(|_| own("lessons").unwrap_or_else(|| preset(&format!("lessons/{}.json", lab.id))));
    [
        Some(own("spec").unwrap_or_else(|| preset(SPEC_FILE))),
        own("config").or_else(|| lab.config_file.map(preset)),
        lessons,
    ]
}

/// `fetched` is the file's bytes, or the HTTP status of its failure.
fn read_fetched(fetched: &JsValue) -> Result<Value> {
    match fetched.as_f64() {
        Some(status) => Err(Problem::FetchFailed { status: status as u16 }.at("")),
        None => read_json(&read_bytes(fetched)?),
    }
}

fn open(attributes: &Attributes, fetched: &Array, saved: &str) -> std::result::Result<Running, Complaint> {
    let lab = attributes.lab().map_err(|error| Complaint { intro: None, file: None, error })?;
    let sources = sources(attributes, lab);
    let blame = |index: usize| {
        let file = sources[index].as_ref().map(|source| source.name.clone());
        move |error: Error| Complaint { intro: None, file, error }
    };
    let read = |index: usize| match sources[index] {
        Some(_) => read_fetched(&fetched.get(index as u32)).map_err(blame(index)),
        None => Ok(Map::new().into()),
    };
    let files = Docs { spec: read(0)?, config: read(1)? };
    Spec::read(&files.spec).map_err(blame(0))?;
    lab.plan(&files).map_err(blame(1))?;

    let mut settings = Settings::new(lab, files);
    let mut errors = [attributes.link_errors(), settings.start_from(&attributes.preset(lab))].concat();
    let listed = ["knobs", "locked"].into_iter().filter_map(|name| attributes.paths(name)).flatten();
    errors.extend(listed.filter_map(|path| settings.docs().knob(&lab.config_knobs(), &path).err()));
    let intro = Some(if attributes.is_framed() { shell::FROM_LINK } else { shell::FROM_ATTRIBUTE });
    let mut complaints: Vec<Complaint> =
        errors.into_iter().map(|error| Complaint { intro, file: None, error }).collect();

    // A lab is still of use without its lessons.
    let lessons = sources[2].as_ref().map(|_| Lesson::read_all(&read(2)?, &settings).map_err(blame(2)));
    let lessons = lessons.transpose().unwrap_or_else(|complaint| {
        complaints.push(complaint);
        None
    });
    settings.apply(&parse_pairs(saved));
    Ok(Running::new(Session::new(settings), lessons.unwrap_or_default(), complaints))
}

const CSS: &str = concat!(
    include_str!("../../www/lab/frame.css"),
    include_str!("../../www/lab/controls.css"),
    include_str!("../../www/lab/board.css"),
    include_str!("../../www/lab/drawer.css"),
);

thread_local! {
    static STYLES: Option<CssStyleSheet> = CssStyleSheet::new().ok().inspect(|sheet| {
        let _ = sheet.replace_sync(CSS);
    });
}

#[wasm_bindgen(js_name = _Lab)]
pub struct Handle(Rc<Instance>);

#[wasm_bindgen(js_class = _Lab)]
impl Handle {
    /// The URLs to fetch before the lab can start; `undefined` for a file that it does not have.
    pub fn urls(host: &Element, loader: Loader) -> Array {
        use_loader(loader);
        let attributes = Attributes::of(host);
        let sources = attributes.lab().into_iter().flat_map(|lab| sources(&attributes, lab));
        sources.map(|source| JsValue::from(source.map(|source| source.url))).collect()
    }

    /// `saved` is what [`Handle::stop`] gave when the element last left the page.
    #[wasm_bindgen(constructor)]
    pub fn start(host: HtmlElement, fetched: &Array, saved: &str) -> std::result::Result<Handle, JsValue> {
        let root = host.shadow_root().ok_or(JsValue::NULL)?;
        let sheets = Array::from(&property(&root, "adoptedStyleSheets"));
        if let Some(styles) = STYLES.with(Clone::clone).filter(|styles| !sheets.includes(styles, 0)) {
            sheets.push(&styles);
        }
        set_property(&root, "adoptedStyleSheets", &sheets);
        let running = open(&Attributes::of(&host), fetched, saved);
        Instance::start(host, root, running).map(Handle)
    }

    /// Call when an attribute that affects only the look changes.
    pub fn refresh(&self) {
        self.0.follow_host();
    }

    /// Frees the lab, and gives the reader's changes.
    pub fn stop(self) -> String {
        self.0.peek(|running| write_pairs(&running.session.own_settings().changes())).unwrap_or_default()
    }
}
