//! What `www/embed.js` calls to start and stop a lab. These exports are not public API.

use super::attributes::Attributes;
use super::browser::{Loader, locate, use_loader};
use super::functions::read_bytes;
use super::instance::{Complaint, Instance, LoadedLab};
use super::{store, styles};
use crate::input::file;
use crate::input::link::{parse_pairs, write_pairs};
use crate::input::overrides::Inputs;
use crate::lab::{Lab, SPEC_FILE};
use crate::schema::{Error, Notice, Problem, Result};
use crate::session::Session;
use crate::session::lesson::Lesson;
use crate::session::settings::Settings;
use crate::text::shell;
use js_sys::Array;
use serde_json::Map;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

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
pub fn fetched_bytes(fetched: &JsValue) -> Result<Vec<u8>> {
    match fetched.as_f64() {
        Some(status) => Err(Problem::FetchFailed { status: status as u16 }.at("")),
        None => read_bytes(fetched),
    }
}

fn open(attributes: &Attributes, fetched: &Array, saved: &str) -> std::result::Result<LoadedLab, Complaint> {
    let lab = attributes.lab().map_err(|error| Complaint { intro: None, file: None, error })?;
    let sources = sources(attributes, lab);
    let blame = |index: usize| {
        let file = sources[index].as_ref().map(|source| source.name.clone());
        move |error: Error| Complaint { intro: None, file, error }
    };
    let bytes = |index: usize| fetched_bytes(&fetched.get(index as u32));
    let file::LoadedSpec { spec, mut notices } =
        bytes(0).and_then(|bytes| file::load_spec(&bytes)).map_err(blame(0))?;
    // The view says this itself, for as long as it is true.
    notices.retain(|notice| *notice != Notice::TURN_CAPPED);
    let config = sources[1].as_ref().map(|_| lab.read_config(&bytes(1)?, &mut notices));
    let files = Inputs { spec, config: config.transpose().map_err(blame(1))?.unwrap_or_else(|| Map::new().into()) };
    lab.plan(&files).map_err(blame(1))?;

    let mut settings = Settings::new(lab, files).map_err(blame(0))?;
    let mut errors = [attributes.link_errors(), settings.start_from(&attributes.preset(lab))].concat();
    let listed = ["knobs", "locked"].into_iter().filter_map(|name| attributes.paths(name)).flatten();
    errors.extend(listed.filter_map(|path| settings.docs().knob(&lab.config_knobs(), &path).err()));
    let intro = Some(if attributes.is_framed() { shell::FROM_LINK } else { shell::FROM_ATTRIBUTE });
    let mut complaints: Vec<Complaint> =
        errors.into_iter().map(|error| Complaint { intro, file: None, error }).collect();

    // A lab is still of use without its lessons.
    let lessons = sources[2]
        .as_ref()
        .map(|_| Lesson::read_all(&file::parse_relaxed(&file::read_text(&bytes(2)?, &mut notices)?)?, &settings));
    let lessons = lessons.transpose().unwrap_or_else(|error| {
        complaints.push(blame(2)(error));
        None
    });
    settings.apply(&parse_pairs(saved));
    // An author's own deck is what the reader came to see, and a page's link has a say too.
    let is_plain = saved.is_empty()
        && !settings.has_preset()
        && ["spec", "shared"].iter().all(|name| attributes.get(name).is_none());
    if lab.has_editor() && is_plain {
        store::restore(&mut settings);
    }
    let mut loaded = LoadedLab::new(Session::new(settings), lessons.unwrap_or_default(), complaints);
    loaded.notices = notices;
    loaded.look_up_deck();
    Ok(loaded)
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
        styles::adopt(&root);
        let loaded = open(&Attributes::of(&host), fetched, saved);
        Instance::start(host, root, loaded).map(Handle)
    }

    /// Call when an attribute that affects only the look changes.
    pub fn refresh(&self) {
        self.0.follow_host();
    }

    /// Frees the lab, and gives the reader's changes.
    pub fn stop(self) -> String {
        self.0.peek(|loaded| write_pairs(&loaded.session.own_settings().changes())).unwrap_or_default()
    }
}
