//! A report, with everything needed to compute it again.

use ashlab_input::file::{EXPORT_FORMAT, EXPORT_VERSION};
use ashlab_input::overrides::Inputs;
use serde_json::{Value, json};

pub fn document(lab: &str, inputs: &Inputs, report: &Value) -> Value {
    json!({
        "format": EXPORT_FORMAT,
        "version": EXPORT_VERSION,
        "ashlab": env!("CARGO_PKG_VERSION"),
        "lab": lab,
        "spec": inputs.spec,
        "config": inputs.config,
        "report": report,
    })
}
