//! Compact JSON, as checksums and hand-in codes are made from it. Existing hand-ins depend on its exact bytes.

use ashlab_input::packing::{Framing, pack, unpack};
use data_encoding::BASE32_NOPAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Of a code's JSON, before packing.
const MAX_CODE_BYTES: usize = 1 << 17;

pub(crate) fn checksum(value: &impl Serialize) -> u32 {
    crc32fast::hash(&serde_json::to_vec(value).unwrap_or_default())
}

/// Base 32. `None` if it would be too large to decode.
pub(crate) fn encode(value: &impl Serialize) -> Option<String> {
    let json = serde_json::to_vec(value).ok().filter(|json| json.len() <= MAX_CODE_BYTES)?;
    Some(BASE32_NOPAD.encode(&pack(&json, Framing::Crc32)))
}

/// `None` if it is damaged.
pub(crate) fn decode<T: DeserializeOwned>(code: &str) -> Option<T> {
    let packed = BASE32_NOPAD.decode(code.as_bytes()).ok()?;
    serde_json::from_slice(&unpack(&packed, Framing::Crc32, MAX_CODE_BYTES).ok()?).ok()
}
