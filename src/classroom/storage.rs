//! What the classroom keeps in the browser. A value that this version cannot read is never overwritten.

use crate::session::platform::{Denied, Platform};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Versioned<T> {
    version: u32,
    value: T,
}

/// `None` if nothing is stored yet.
pub fn load<T: DeserializeOwned>(key: &str, platform: &dyn Platform) -> Result<Option<T>, Denied> {
    let read = |text: String| serde_json::from_str::<Versioned<T>>(&text).ok().filter(|read| read.version == VERSION);
    platform.load(key)?.map(|text| read(text).map(|read| read.value).ok_or(Denied)).transpose()
}

/// Changes what is stored now, which another tab may have written.
pub fn change<T: Default + DeserializeOwned + Serialize>(
    key: &str,
    platform: &dyn Platform,
    change: impl FnOnce(&mut T),
) -> Result<(), Denied> {
    let mut value = load(key, platform)?.unwrap_or_default();
    change(&mut value);
    platform.store(key, &serde_json::to_string(&Versioned { version: VERSION, value }).map_err(|_| Denied)?)
}
