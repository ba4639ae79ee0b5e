//! A report, with everything needed to compute it again.

use crate::input::overrides::Docs;
use serde_json::{Value, json};

pub const FORMAT_VERSION: u32 = 1;

pub fn write(lab: &str, docs: &Docs, report: &Value) -> String {
    let export = json!({
        "format": "ashlab-export",
        "version": FORMAT_VERSION,
        "ashlab": env!("CARGO_PKG_VERSION"),
        "lab": lab,
        "spec": docs.spec,
        "config": docs.config,
        "report": report,
    });
    format!("{export:#}\n")
}
