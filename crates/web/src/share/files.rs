//! Hands a file to the browser's downloads.

use crate::dom;
use ashlab_charts::markup::el;
use ashlab_session::effect::File;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, BlobPropertyBag, CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement, HtmlImageElement, Url};

const PNG_SCALE: f64 = 2.0;
/// Safari on iOS draws nothing on a canvas of more than 4096 by 4096 pixels.
const MAX_PIXELS: f64 = 16_000_000.0;

/// `on_png_error` is called if the browser cannot make a picture of an SVG.
pub fn save(file: File, on_png_error: impl FnOnce() + 'static) {
    let options = BlobPropertyBag::new();
    options.set_type(file.media_type);
    let Ok(blob) = Blob::new_with_str_sequence_and_options(&Array::of1(&file.text.into()), &options) else { return };
    match file.raster_size {
        None => drop(download(&blob, &file.name)),
        Some(size) => spawn_local(async move {
            if download_png(&blob, size, file.name).await.is_err() {
                on_png_error();
            }
        }),
    }
}

fn download(blob: &Blob, name: &str) -> Result<(), JsValue> {
    let url = Url::create_object_url_with_blob(blob)?;
    dom::create(&el("a").set("href", &url).set("download", name), false)?.unchecked_into::<HtmlElement>().click();
    Timeout::new(60_000, move || drop(Url::revoke_object_url(&url))).forget();
    Ok(())
}

async fn download_png(svg: &Blob, (width, height): (f64, f64), name: String) -> Result<(), JsValue> {
    let image = HtmlImageElement::new()?;
    let url = Url::create_object_url_with_blob(svg)?;
    image.set_src(&url);
    let decoded = JsFuture::from(image.decode()).await;
    Url::revoke_object_url(&url)?;
    decoded?;
    let scale = PNG_SCALE.min((MAX_PIXELS / (width * height)).sqrt());
    let width = width * scale;
    let height = height * scale;
    let canvas = el("canvas").px("width", width.round()).px("height", height.round());
    let canvas: HtmlCanvasElement = dom::create(&canvas, false)?.unchecked_into();
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let encoded = Promise::new(&mut |resolve, reject| {
        if canvas.to_blob(&resolve).is_err() {
            let _ = reject.call0(&JsValue::NULL);
        }
    });
    // A canvas that could not be encoded gives `null`.
    download(&JsFuture::from(encoded).await?.dyn_into()?, &name)
}
