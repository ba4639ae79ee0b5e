//! Values that cross between JavaScript and Rust.

use ashlab_input::file;
use ashlab_schema::error::Expected;
use ashlab_schema::{Error, Problem, Result};
use js_sys::{ArrayBuffer, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

pub fn wrong_type(expected: Expected, value: &JsValue, name: &str) -> Error {
    Problem::wrong_type(expected, &value.js_typeof().as_string().unwrap_or_default()).at(name)
}

/// Plain objects and `null`, rather than `Map` and `undefined`.
pub fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

/// Copies a `Uint8Array` or an `ArrayBuffer` in, once its size is known to be allowed.
pub fn read_bytes(bytes: &JsValue) -> Result<Vec<u8>> {
    let view = match bytes.dyn_ref::<Uint8Array>() {
        Some(view) => view.clone(),
        None if bytes.is_instance_of::<ArrayBuffer>() => Uint8Array::new(bytes),
        None => return Err(wrong_type(Expected::Bytes, bytes, "bytes")),
    };
    file::check_size(view.length() as usize, "")?;
    Ok(if view.length() == 0 { Vec::new() } else { view.to_vec() })
}
