//! Copying links and embed code, and saving files.

use super::attributes::Attributes;
use super::browser::{document, locate, once, property, set_property, shorten, window};
use super::dom;
use super::functions::to_json_text;
use super::instance::Instance;
use crate::export::svg::escape;
use crate::input::link::{Link, Pairs, write_pairs};
use crate::input::overrides::addresses_spec;
use crate::lab::download;
use crate::markup::el;
use crate::session::settings::Settings;
use crate::text::{Lang, Text, shell};
use gloo_timers::callback::Timeout;
use js_sys::{Array, Function};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, Element, HtmlCanvasElement, HtmlElement, HtmlImageElement, Url,
};

/// The lab that best shows one setting.
pub const SETTING_LAB: &str = "deck";

const PNG_SCALE: f64 = 2.0;
const FRAME_HEIGHT: u32 = 720;

pub struct Toast {
    pub message: Text,
    /// Text for the reader to copy by hand.
    pub manual: Option<String>,
    _expiry: Option<Timeout>,
}

/// A link holds only differences from the presets, so it cannot stand for a lab on an author's own files.
pub fn can_link(host: &Element) -> bool {
    !host.has_attribute("spec") && !host.has_attribute("config") && !locate("index.html").is_empty()
}

/// The single file and the npm package have no `embed.js` or `frame.html` to point at.
pub fn can_embed() -> bool {
    !locate("embed.js").is_empty()
}

fn link(settings: &Settings) -> Link {
    let mut link = Link::to(settings.lab.id);
    link.add(settings.lab.id, settings.differences());
    link
}

fn page_url(fragment: &str) -> String {
    format!("{}#{fragment}", locate("index.html"))
}

/// A browser opens a tab only during the click, so there is no time to compress this link.
pub fn open_playground(instance: &Instance, setting: &Pairs) -> Option<()> {
    let mut pairs = instance.peek(|loaded| loaded.session.settings.differences())?;
    pairs.retain(|(path, _)| addresses_spec(path));
    let mut link = Link::to(SETTING_LAB);
    link.add(SETTING_LAB, [pairs, setting.clone()].concat());
    window().open_with_url_and_target_and_features(&page_url(&link.fragment()), "_blank", "noopener").ok().map(drop)
}

fn carried(attributes: &Attributes, names: &[&str]) -> Vec<(String, String)> {
    names.iter().filter_map(|&name| Some((name.to_owned(), attributes.get(name)?))).collect()
}

fn embed_code(settings: &Settings, attributes: &Attributes, lang: Lang, fragment: &str) -> String {
    let mut pairs = vec![("lab".to_owned(), settings.lab.id.to_owned())];
    pairs.extend(
        Some(write_pairs(&settings.differences())).filter(|set| !set.is_empty()).map(|set| ("set".to_owned(), set)),
    );
    pairs.extend(carried(attributes, &["knobs", "locked"]));
    let base = document().base_uri().ok().flatten().unwrap_or_default();
    let own_files = carried(attributes, &["spec", "config"]);
    let fallback = match own_files.is_empty() {
        true => format!("<a href=\"{}\">{}</a>", escape(&page_url(fragment)), shell::FALLBACK.get(lang)),
        false => settings.lab.heading(lang),
    };
    pairs.extend(
        own_files.into_iter().map(|(name, url)| (name, Url::new_with_base(&url, &base).map_or(url, |url| url.href()))),
    );
    let attributes: String = pairs.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect();
    format!(
        "<script type=\"module\" src=\"{}\"></script>\n<ash-lab{attributes}>{fallback}</ash-lab>",
        escape(&locate("embed.js"))
    )
}

fn frame_code(settings: &Settings, lang: Lang, fragment: &str) -> String {
    let (url, title) = (escape(&format!("{}#{fragment}", locate("frame.html"))), settings.lab.heading(lang));
    format!(
        "<iframe src=\"{url}\" title=\"{title}\" width=\"100%\" height=\"{FRAME_HEIGHT}\" frameborder=\"0\" loading=\"lazy\" allow=\"clipboard-write\"></iframe>"
    )
}

pub fn toast(instance: &Rc<Instance>, message: Text, manual: Option<String>) {
    let expire = instance.weakly(|instance| instance.show(|loaded| loaded.toast = None));
    let _expiry = manual.is_none().then(|| Timeout::new(3000, expire));
    instance.show(|loaded| loaded.toast = Some(Toast { message, manual, _expiry }));
    if let Some(field) = instance.find(".toast textarea") {
        let _ = field.unchecked_ref::<HtmlElement>().focus();
        let _ = property(&field, "select").unchecked_into::<Function>().call0(&field);
    }
}

fn copy(instance: &Rc<Instance>, text: String) {
    let (accepted, refused, clipboard) = (instance.clone(), instance.clone(), window().navigator().clipboard());
    // Outside a secure context there is no clipboard at all.
    let write = clipboard.is_object().then(|| {
        property(&clipboard, "writeText").unchecked_into::<Function>().call1(&clipboard, &text.as_str().into())
    });
    let by_hand = move |_| toast(&refused, shell::COPY_BY_HAND, Some(text));
    match write.and_then(Result::ok).filter(|promise| promise.is_object()) {
        Some(promise) => {
            let then = property(&promise, "then").unchecked_into::<Function>();
            let _ = then.call2(&promise, &once(move |_| toast(&accepted, shell::COPIED, None)), &once(by_hand));
        }
        None => by_hand(JsValue::NULL),
    }
}

fn blob(text: &str, media_type: &str) -> Result<Blob, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options)
}

fn save(blob: &Blob, name: &str) -> Result<(), JsValue> {
    let url = Url::create_object_url_with_blob(blob)?;
    dom::create(&el("a").set("href", &url).set("download", name), false)?.unchecked_into::<HtmlElement>().click();
    Timeout::new(60_000, move || drop(Url::revoke_object_url(&url))).forget();
    Ok(())
}

fn save_png(instance: &Rc<Instance>, svg: &Blob, (width, height): (f64, f64), name: String) -> Result<(), JsValue> {
    let (image, url, instance) = (HtmlImageElement::new()?, Url::create_object_url_with_blob(svg)?, instance.clone());
    image.set_src(&url);
    let loaded = image.clone();
    let settled = once(move |_| {
        let _ = Url::revoke_object_url(&url);
        let rasterize = || {
            let size = el("canvas").px("width", (width * PNG_SCALE).round()).px("height", (height * PNG_SCALE).round());
            let canvas: HtmlCanvasElement = dom::create(&size, false)?.unchecked_into();
            let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
            // This throws if the image failed to load.
            context.draw_image_with_html_image_element_and_dw_and_dh(
                &loaded,
                0.0,
                0.0,
                width * PNG_SCALE,
                height * PNG_SCALE,
            )?;
            canvas.to_blob(&once(move |png| drop(save(png.unchecked_ref(), &name))))
        };
        if rasterize().is_err() {
            toast(&instance, shell::PNG_FAILED, None);
        }
    });
    ["onload", "onerror"].into_iter().for_each(|event| set_property(&image, event, &settled));
    Ok(())
}

fn share(instance: &Rc<Instance>, action: &'static str) -> Option<()> {
    let (lang, host) = (instance.state.try_borrow().ok()?.lang(), instance.host.clone());
    let settings = instance.peek(|loaded| loaded.session.settings.clone())?;
    let (mut link, instance) = (link(&settings), instance.clone());
    if action == "frame" {
        link.attributes = carried(&Attributes::of(&host), &["knobs", "locked"]);
        link.attributes.insert(0, ("lang".to_owned(), lang.tag().to_owned()));
    }
    shorten(&link.fragment(), move |fragment| {
        let text = match action {
            "link" => page_url(&fragment),
            "embed" => embed_code(&settings, &Attributes::of(&host), lang, &fragment),
            _ => frame_code(&settings, lang, &fragment),
        };
        copy(&instance, text);
    });
    Some(())
}

/// `action` is what to copy, or the extension of the file to save.
pub fn act(instance: &Rc<Instance>, action: &str) -> Option<()> {
    if let Some(copied) = ["link", "embed", "frame"].into_iter().find(|&known| known == action) {
        return share(instance, copied);
    }
    let state = instance.state.try_borrow().ok()?;
    let session = &state.loaded.as_ref().ok()?.session;
    let (lab, current) = (session.lab(), session.current()?);
    let (outcome, name) = (&*current.outcome, format!("{}.{action}", lab.file_stem));
    let (text, media_type) = match action {
        "csv" => (download::csv(outcome), "text/csv"),
        "json" => (to_json_text(&download::json(lab, outcome, &current.docs), 2), "application/json"),
        _ => {
            let (text, size) = download::svg(lab, outcome, &session.context(state.lang()));
            if action == "png" {
                return save_png(instance, &blob(&text, "image/svg+xml").ok()?, size, name).ok();
            }
            (text, "image/svg+xml")
        }
    };
    save(&blob(&text, media_type).ok()?, &name).ok()
}
